librxcompat_a_SOURCES += \
	src/unicode/fold.c \
	src/unicode/fold.h \
	src/unicode/generated/case_pairs.inc \
	src/unicode/generated/kinds.inc \
	src/unicode/generated/properties.inc \
	src/unicode/kinds.c \
	src/unicode/kinds.h \
	src/unicode/property.c \
	src/unicode/property.h \
	src/unicode/set.c \
	src/unicode/set.h \
	src/unicode/versions.h
