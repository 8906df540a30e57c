libcore_la_SOURCES += \
	src/check/check.c src/check/check.h \
	src/check/find_fix.c src/check/find_fix.h \
	src/check/ignored_patterns.c src/check/ignored_patterns.h \
	src/check/migration.c src/check/migration.h \
	src/check/outcome.c src/check/outcome.h \
	src/check/pattern.c src/check/pattern.h \
	src/check/remedy.h \
	src/check/request.c src/check/request.h \
	src/check/resolution.c src/check/resolution.h \
	src/check/result_cache.c src/check/result_cache.h \
	src/check/routing.c src/check/routing.h \
	src/check/schema_examples.c src/check/schema_examples.h \
	src/check/terminal_fix.c src/check/terminal_fix.h \
	src/check/whole.c src/check/whole.h
