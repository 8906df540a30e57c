libcore_la_SOURCES += \
	src/sdk/edits.c \
	src/sdk/findings.c src/sdk/findings.h \
	src/sdk/merge.c \
	src/sdk/run.h \
	src/sdk/sent_schema.h \
	src/sdk/step_conditions.c \
	src/sdk/transform.c src/sdk/transform.h
