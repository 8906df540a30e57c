libcore_la_SOURCES += \
	src/schema/assertions.c \
	src/schema/bundle.c src/schema/bundle.h \
	src/schema/example_document.c src/schema/example_document.h \
	src/schema/ignored_impact.c \
	src/schema/implication.c \
	src/schema/inspection.c src/schema/inspection.h \
	src/schema/instances.c \
	src/schema/invalid_documents.c src/schema/invalid_documents.h \
	src/schema/keyword_list.c src/schema/keyword_list.h \
	src/schema/keyword_support.c src/schema/keyword_support.h \
	src/schema/keywords.c src/schema/keywords.h \
	src/schema/links.c \
	src/schema/overlap.c \
	src/schema/place.h \
	src/schema/reference.c src/schema/reference.h \
	src/schema/refusals.c \
	src/schema/results.c \
	src/schema/roles.c src/schema/roles.h \
	src/schema/treatment.c \
	src/schema/types.c \
	src/schema/validate.c \
	src/schema/vocabulary.c src/schema/vocabulary.h
