librxcompat_a_SOURCES += \
	src/fix/ambiguity.c \
	src/fix/characters.c \
	src/fix/draft.c \
	src/fix/draft.h \
	src/fix/edges.c \
	src/fix/eliminate.c \
	src/fix/fix.c \
	src/fix/fix.h \
	src/fix/lengths.c \
	src/fix/machine.c \
	src/fix/machine.h \
	src/fix/obstacle.c \
	src/fix/obstacle.h \
	src/fix/order.c \
	src/fix/proof.c \
	src/fix/proof.h \
	src/fix/rebuild.c \
	src/fix/repeats.c \
	src/fix/respell.c \
	src/fix/respell_set.c \
	src/fix/tidy.c \
	src/fix/tidy.h \
	src/fix/tighten.c \
	src/fix/tree.c
