librxcompat_a_SOURCES += \
	src/samples/gather.c \
	src/samples/gather.h \
	src/samples/generate.c \
	src/samples/generate.h \
	src/samples/matrix.c \
	src/samples/matrix.h \
	src/samples/sample.c \
	src/samples/sample.h \
	src/samples/sample_file.c \
	src/samples/walk.c \
	src/samples/walk.h
