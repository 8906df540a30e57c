libcore_la_SOURCES += \
	src/dialect/bnf_rules.h \
	src/dialect/catalog.c src/dialect/catalog.h \
	src/dialect/condition.c src/dialect/condition.h \
	src/dialect/context.c src/dialect/context.h \
	src/dialect/evidence.c src/dialect/evidence.h \
	src/dialect/find.c \
	src/dialect/finder.c src/dialect/finder.h \
	src/dialect/grammar_rules.h \
	src/dialect/handling.h \
	src/dialect/keyword_rules.h \
	src/dialect/keywords.c src/dialect/keywords.h \
	src/dialect/lark_rules.h \
	src/dialect/load_bnf.c \
	src/dialect/load_condition.c \
	src/dialect/load_contexts.c \
	src/dialect/load_escapes.c \
	src/dialect/load_evidence.c \
	src/dialect/load_fields.c \
	src/dialect/load_grammars.c \
	src/dialect/load_keywords.c \
	src/dialect/load_lark.c \
	src/dialect/load_profile.c \
	src/dialect/load_reader.c \
	src/dialect/load_replay.c \
	src/dialect/load_requests.c \
	src/dialect/load_sdks.c \
	src/dialect/load_server.c \
	src/dialect/load_sets.c \
	src/dialect/load_tag.c \
	src/dialect/loader.h \
	src/dialect/lookup.c \
	src/dialect/profile.h \
	src/dialect/reader.c src/dialect/reader.h \
	src/dialect/registry.c src/dialect/registry.h \
	src/dialect/replay_rules.h \
	src/dialect/request_rules.c src/dialect/request_rules.h \
	src/dialect/sdk_rules.h \
	src/dialect/server.c src/dialect/server.h \
	src/dialect/tag_rules.h \
	src/dialect/version.c src/dialect/version.h
