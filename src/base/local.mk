libcore_la_SOURCES += \
	src/base/arena.c src/base/arena.h \
	src/base/buffer.c src/base/buffer.h \
	src/base/clock.c src/base/clock.h \
	src/base/embedded.h \
	src/base/limits.h \
	src/base/memory.h \
	src/base/suggest.c src/base/suggest.h \
	src/base/table.c src/base/table.h \
	src/base/text.c src/base/text.h \
	src/base/text_map.c src/base/text_map.h \
	src/base/unicode/fold.c src/base/unicode/fold.h \
	src/base/unicode/generated/case_pairs.inc \
	src/base/unicode/generated/kinds.inc \
	src/base/unicode/generated/properties.inc \
	src/base/unicode/kinds.c src/base/unicode/kinds.h \
	src/base/unicode/property.c src/base/unicode/property.h \
	src/base/unicode/set.c src/base/unicode/set.h \
	src/base/unicode/versions.h \
	src/base/utf8.c src/base/utf8.h \
	src/base/workers.c src/base/workers.h
