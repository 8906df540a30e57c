libcore_la_SOURCES += \
	src/adapt/adapt.c src/adapt/adapt.h \
	src/adapt/adaptation.h \
	src/adapt/arrays.c \
	src/adapt/combinators.c \
	src/adapt/conjoin.c \
	src/adapt/counts.c \
	src/adapt/drop.c \
	src/adapt/faults.c src/adapt/faults.h \
	src/adapt/formats.c \
	src/adapt/input_tree.c \
	src/adapt/json.c \
	src/adapt/keywords.c \
	src/adapt/last_level.c \
	src/adapt/limits.c \
	src/adapt/lone_pattern.c \
	src/adapt/members.c \
	src/adapt/name_index.c \
	src/adapt/notation.c \
	src/adapt/numbers.c \
	src/adapt/objects.c \
	src/adapt/records.c \
	src/adapt/references.c \
	src/adapt/repair.c \
	src/adapt/rules.h \
	src/adapt/service.c src/adapt/service.h \
	src/adapt/shared_root.c \
	src/adapt/simplify.c \
	src/adapt/strict_objects.c \
	src/adapt/strict_types.c \
	src/adapt/strings.c \
	src/adapt/subtract.c \
	src/adapt/top.c \
	src/adapt/tree.c src/adapt/tree.h \
	src/adapt/trial.c \
	src/adapt/types.c
