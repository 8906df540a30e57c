libcore_la_SOURCES += \
	src/server/checks.c src/server/checks.h \
	src/server/empty_schema.c src/server/empty_schema.h \
	src/server/form.c src/server/form.h \
	src/server/maps.c src/server/maps.h \
	src/server/release.c src/server/release.h \
	src/server/request.h \
	src/server/route.c src/server/route.h \
	src/server/special_tokens.c
