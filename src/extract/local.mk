libcore_la_SOURCES += \
	src/extract/changes.c src/extract/changes.h \
	src/extract/code.c src/extract/code.h \
	src/extract/collect.c src/extract/collect.h \
	src/extract/comments.c src/extract/comments.h \
	src/extract/constraint.c src/extract/constraint.h \
	src/extract/detect_schema.c src/extract/detect_schema.h \
	src/extract/dispatch/embedded_code.c src/extract/dispatch/embedded_code.h \
	src/extract/dispatch/exports.c src/extract/dispatch/exports.h \
	src/extract/dispatch/file.c src/extract/dispatch/file.h \
	src/extract/dispatch/grammar_file.c src/extract/dispatch/grammar_file.h \
	src/extract/dispatch/inventory_file.c src/extract/dispatch/inventory_file.h \
	src/extract/dispatch/reach.c src/extract/dispatch/reach.h \
	src/extract/entry.c src/extract/entry.h \
	src/extract/examples.c src/extract/examples.h \
	src/extract/grammar.c src/extract/grammar.h \
	src/extract/input.c src/extract/input.h \
	src/extract/javascript/chain.c src/extract/javascript/chain.h \
	src/extract/javascript/expression.c \
	src/extract/javascript/flags.c src/extract/javascript/flags.h \
	src/extract/javascript/functions.c \
	src/extract/javascript/imports.c src/extract/javascript/imports.h \
	src/extract/javascript/literals.c \
	src/extract/javascript/mentions.c src/extract/javascript/mentions.h \
	src/extract/javascript/models.c src/extract/javascript/models.h \
	src/extract/javascript/module.c src/extract/javascript/module.h \
	src/extract/javascript/names.c \
	src/extract/javascript/packages.c src/extract/javascript/packages.h \
	src/extract/javascript/reach.c src/extract/javascript/reach.h \
	src/extract/javascript/reader.c src/extract/javascript/reader.h \
	src/extract/javascript/resolve.c src/extract/javascript/resolve.h \
	src/extract/javascript/scope.c src/extract/javascript/scope.h \
	src/extract/javascript/senders.c src/extract/javascript/senders.h \
	src/extract/javascript/string.c src/extract/javascript/string.h \
	src/extract/javascript/terms.c src/extract/javascript/terms.h \
	src/extract/javascript/tokenizer.c \
	src/extract/javascript/tokens.c src/extract/javascript/tokens.h \
	src/extract/javascript/uses.c src/extract/javascript/uses.h \
	src/extract/javascript/value.c src/extract/javascript/value.h \
	src/extract/javascript/zod.c src/extract/javascript/zod.h \
	src/extract/javascript/zod3.c src/extract/javascript/zod3.h \
	src/extract/javascript/zod4.c src/extract/javascript/zod4.h \
	src/extract/javascript/zod_calls.h \
	src/extract/javascript/zod_checks.c \
	src/extract/javascript/zod_export.c src/extract/javascript/zod_export.h \
	src/extract/javascript/zod_formats.c src/extract/javascript/zod_formats.h \
	src/extract/javascript/zod_functions.c \
	src/extract/javascript/zod_intersection.c src/extract/javascript/zod_intersection.h \
	src/extract/javascript/zod_keywords.c \
	src/extract/javascript/zod_methods.c \
	src/extract/javascript/zod_type.c src/extract/javascript/zod_type.h \
	src/extract/javascript/zod_writer.c src/extract/javascript/zod_writer.h \
	src/extract/json_string.c src/extract/json_string.h \
	src/extract/membership.c src/extract/membership.h \
	src/extract/mentions.c src/extract/mentions.h \
	src/extract/model/code_base.c src/extract/model/code_base.h \
	src/extract/model/definitions.c src/extract/model/definitions.h \
	src/extract/model/draft.c src/extract/model/draft.h \
	src/extract/model/llm_calls.c src/extract/model/llm_calls.h \
	src/extract/model/model.c src/extract/model/model.h \
	src/extract/model/uses.c src/extract/model/uses.h \
	src/extract/model/words.c src/extract/model/words.h \
	src/extract/openapi.c src/extract/openapi.h \
	src/extract/other_kinds.c src/extract/other_kinds.h \
	src/extract/outline.c src/extract/outline.h \
	src/extract/pydantic/alterations.c src/extract/pydantic/alterations.h \
	src/extract/pydantic/builder.h \
	src/extract/pydantic/class_schema.c \
	src/extract/pydantic/classes.c src/extract/pydantic/classes.h \
	src/extract/pydantic/config.c \
	src/extract/pydantic/definitions.c \
	src/extract/pydantic/destination.c src/extract/pydantic/destination.h \
	src/extract/pydantic/find_models.c src/extract/pydantic/find_models.h \
	src/extract/pydantic/frameworks.c src/extract/pydantic/frameworks.h \
	src/extract/pydantic/known_types.c \
	src/extract/pydantic/limits.c \
	src/extract/pydantic/listed.c src/extract/pydantic/listed.h \
	src/extract/pydantic/members.c \
	src/extract/pydantic/metadata.c \
	src/extract/pydantic/run_time_picks.c src/extract/pydantic/run_time_picks.h \
	src/extract/pydantic/sent.c src/extract/pydantic/sent.h \
	src/extract/pydantic/tool_schemas.c src/extract/pydantic/tool_schemas.h \
	src/extract/pydantic/tools.c src/extract/pydantic/tools.h \
	src/extract/pydantic/types.c \
	src/extract/python/constant.c src/extract/python/constant.h \
	src/extract/python/embedded.c src/extract/python/embedded.h \
	src/extract/python/expression.c src/extract/python/expression.h \
	src/extract/python/field_pattern.c src/extract/python/field_pattern.h \
	src/extract/python/flags.c src/extract/python/flags.h \
	src/extract/python/grammars.c src/extract/python/grammars.h \
	src/extract/python/import_roots.c src/extract/python/import_roots.h \
	src/extract/python/imports.c src/extract/python/imports.h \
	src/extract/python/library.c src/extract/python/library.h \
	src/extract/python/mentions.c src/extract/python/mentions.h \
	src/extract/python/model.c src/extract/python/model.h \
	src/extract/python/module.c src/extract/python/module.h \
	src/extract/python/parse.c src/extract/python/parse.h \
	src/extract/python/range.c \
	src/extract/python/reader.c src/extract/python/reader.h \
	src/extract/python/string.c src/extract/python/string.h \
	src/extract/python/tokens.c src/extract/python/tokens.h \
	src/extract/python/trim.c src/extract/python/trim.h \
	src/extract/python/uses.c src/extract/python/uses.h \
	src/extract/python/value.c src/extract/python/value.h \
	src/extract/reader.c src/extract/reader.h \
	src/extract/request_body.c src/extract/request_body.h \
	src/extract/request_keys.c src/extract/request_keys.h \
	src/extract/request_tools.c src/extract/request_tools.h \
	src/extract/schema.c src/extract/schema.h \
	src/extract/schema_sets.c src/extract/schema_sets.h \
	src/extract/unknown_parts.c src/extract/unknown_parts.h
