librxcompat_a_SOURCES += \
	src/schema/assertions.c \
	src/schema/bundle.c \
	src/schema/bundle.h \
	src/schema/harm.c \
	src/schema/implication.c \
	src/schema/inspection.c \
	src/schema/inspection.h \
	src/schema/keyword_list.c \
	src/schema/keyword_list.h \
	src/schema/links.c \
	src/schema/overlap.c \
	src/schema/place.h \
	src/schema/refusals.c \
	src/schema/results.c \
	src/schema/specimens.c \
	src/schema/survey.c \
	src/schema/survey.h \
	src/schema/treatment.c \
	src/schema/types.c \
	src/schema/validate.c \
	src/schema/vocabulary.c \
	src/schema/vocabulary.h
