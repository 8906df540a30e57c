libcore_la_SOURCES += \
	src/check/check.c src/check/check.h \
	src/check/ignored_patterns.c src/check/ignored_patterns.h \
	src/check/remarks.c src/check/remarks.h \
	src/check/request.c src/check/request.h \
	src/check/result_cache.c src/check/result_cache.h \
	src/check/routing.c src/check/routing.h
