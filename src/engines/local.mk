librxcompat_a_SOURCES += \
	src/engines/engine.c \
	src/engines/engine.h \
	src/engines/library.h \
	src/engines/oniguruma.c \
	src/engines/pcre2.c \
	src/engines/re2.c \
	src/engines/re2_wrapper.cc \
	src/engines/re2_wrapper.h
