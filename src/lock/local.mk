librxcompat_a_SOURCES += \
	src/lock/comments.c \
	src/lock/comments.h \
	src/lock/decisions.c \
	src/lock/decisions.h \
	src/lock/drift.c \
	src/lock/drift.h \
	src/lock/format.h \
	src/lock/json_text.c \
	src/lock/json_text.h \
	src/lock/line.c \
	src/lock/line.h \
	src/lock/lock.c \
	src/lock/lock.h \
	src/lock/match.c \
	src/lock/match.h \
	src/lock/path.c \
	src/lock/path.h \
	src/lock/read.c \
	src/lock/scalar.c \
	src/lock/scalar.h \
	src/lock/wording.c \
	src/lock/wording.h \
	src/lock/write.c
