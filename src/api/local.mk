libapi_la_SOURCES = \
	src/api/accessors.c \
	src/api/calls.c \
	src/api/isolation.c src/api/isolation.h \
	src/api/report.c src/api/report.h
