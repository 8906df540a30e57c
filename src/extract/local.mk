libcore_la_SOURCES += \
	src/extract/code.c src/extract/code.h \
	src/extract/collect.c src/extract/collect.h \
	src/extract/comments.c src/extract/comments.h \
	src/extract/constraint.c src/extract/constraint.h \
	src/extract/detect_schema.c src/extract/detect_schema.h \
	src/extract/entry.c src/extract/entry.h \
	src/extract/examples.c src/extract/examples.h \
	src/extract/file.c src/extract/file.h \
	src/extract/input.c src/extract/input.h \
	src/extract/inventory_file.c src/extract/inventory_file.h \
	src/extract/javascript/chain.c src/extract/javascript/chain.h \
	src/extract/javascript/flags.c src/extract/javascript/flags.h \
	src/extract/javascript/reader.c src/extract/javascript/reader.h \
	src/extract/javascript/resolve.c \
	src/extract/javascript/scope.c src/extract/javascript/scope.h \
	src/extract/javascript/string.c src/extract/javascript/string.h \
	src/extract/javascript/tokenizer.c \
	src/extract/javascript/tokens.c src/extract/javascript/tokens.h \
	src/extract/javascript/value.c src/extract/javascript/value.h \
	src/extract/javascript/zod.c src/extract/javascript/zod.h \
	src/extract/json_string.c src/extract/json_string.h \
	src/extract/mentions.c src/extract/mentions.h \
	src/extract/openapi.c src/extract/openapi.h \
	src/extract/other_kinds.c src/extract/other_kinds.h \
	src/extract/outline.c src/extract/outline.h \
	src/extract/python/embedded.c src/extract/python/embedded.h \
	src/extract/python/flags.c src/extract/python/flags.h \
	src/extract/python/library.c src/extract/python/library.h \
	src/extract/python/model.c src/extract/python/model.h \
	src/extract/python/module.c src/extract/python/module.h \
	src/extract/python/range.c \
	src/extract/python/reader.c src/extract/python/reader.h \
	src/extract/python/string.c src/extract/python/string.h \
	src/extract/python/tokens.c src/extract/python/tokens.h \
	src/extract/python/value.c src/extract/python/value.h \
	src/extract/reader.c src/extract/reader.h \
	src/extract/request_keys.c src/extract/request_keys.h \
	src/extract/schema.c src/extract/schema.h \
	src/extract/schema_sets.c src/extract/schema_sets.h
