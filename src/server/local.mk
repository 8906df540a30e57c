libcore_la_SOURCES += \
	src/server/body.c src/server/body.h \
	src/server/calls.c src/server/calls.h \
	src/server/checks.c src/server/checks.h \
	src/server/deployment.c src/server/deployment.h \
	src/server/empty_schema.c src/server/empty_schema.h \
	src/server/fields.c src/server/fields.h \
	src/server/form.c src/server/form.h \
	src/server/made_schemas.c src/server/made_schemas.h \
	src/server/maps.c src/server/maps.h \
	src/server/member.c src/server/member.h \
	src/server/plan.c src/server/plan.h \
	src/server/release.c src/server/release.h \
	src/server/request.h \
	src/server/route.c src/server/route.h \
	src/server/sdk_helper.c src/server/sdk_helper.h \
	src/server/service.c src/server/service.h \
	src/server/shared_references.c src/server/shared_references.h \
	src/server/special_tokens.c \
	src/server/split_characters.c \
	src/server/tool_checks.c src/server/tool_checks.h \
	src/server/tool_types.c src/server/tool_types.h
