librxcompat_a_SOURCES += \
	src/probe/cases.c \
	src/probe/cases.h \
	src/probe/child.c \
	src/probe/child.h \
	src/probe/instance.c \
	src/probe/instance.h \
	src/probe/negatives.c \
	src/probe/negatives.h \
	src/probe/probe.c \
	src/probe/probe.h \
	src/probe/trial.c \
	src/probe/trial.h \
	src/probe/validate.c \
	src/probe/validate.h \
	src/probe/verify.c \
	src/probe/verify.h
