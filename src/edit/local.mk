librxcompat_a_SOURCES += \
	src/edit/align.c \
	src/edit/align.h \
	src/edit/diff.c \
	src/edit/edit.c \
	src/edit/edit.h \
	src/edit/lengths.c \
	src/edit/lengths.h \
	src/edit/read_back.c \
	src/edit/regexp.c \
	src/edit/regexp.h \
	src/edit/respell.c \
	src/edit/respell.h \
	src/edit/save.c \
	src/edit/site.c \
	src/edit/site.h \
	src/edit/style.c \
	src/edit/style.h \
	src/edit/usage.c \
	src/edit/usage.h
