libapi_la_SOURCES = \
	src/api/accessors.c \
	src/api/adapt.c \
	src/api/answer.h \
	src/api/calls.c \
	src/api/compare.c \
	src/api/context.c src/api/context.h \
	src/api/input.c src/api/input.h \
	src/api/isolation.c src/api/isolation.h \
	src/api/report.c src/api/report.h \
	src/api/text_output.c src/api/text_output.h
