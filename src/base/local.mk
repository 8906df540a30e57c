librxcompat_a_SOURCES += \
	src/base/arena.c \
	src/base/arena.h \
	src/base/atomic_file.c \
	src/base/atomic_file.h \
	src/base/buffer.c \
	src/base/buffer.h \
	src/base/embedded.h \
	src/base/limits.h \
	src/base/memory.c \
	src/base/memory.h \
	src/base/suggest.c \
	src/base/suggest.h \
	src/base/table.c \
	src/base/table.h \
	src/base/text.c \
	src/base/text.h \
	src/base/utf8.c \
	src/base/utf8.h \
	src/base/workers.c \
	src/base/workers.h
