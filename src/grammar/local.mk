libcore_la_SOURCES += \
	src/grammar/alphabet.c \
	src/grammar/analyze.c src/grammar/analyze.h \
	src/grammar/bnf/as_lark.c \
	src/grammar/bnf/attributes.c \
	src/grammar/bnf/faults.c \
	src/grammar/bnf/from_lark.c \
	src/grammar/bnf/leaves.c \
	src/grammar/bnf/loops.c \
	src/grammar/bnf/macros.c \
	src/grammar/bnf/parser.h \
	src/grammar/bnf/read.c \
	src/grammar/bnf/repeats.c \
	src/grammar/bnf/scan.c \
	src/grammar/check_end_token.c \
	src/grammar/check_examples.c \
	src/grammar/check_lexer.c \
	src/grammar/check_reading.c \
	src/grammar/check_recursion.c \
	src/grammar/check_rules.c \
	src/grammar/checks.c src/grammar/checks.h \
	src/grammar/compiled_grammar.c src/grammar/compiled_grammar.h \
	src/grammar/components.c src/grammar/components.h \
	src/grammar/differences.c src/grammar/differences.h \
	src/grammar/frames.c src/grammar/frames.h \
	src/grammar/grammar.c src/grammar/grammar.h \
	src/grammar/lark/attributes.c \
	src/grammar/lark/build.c \
	src/grammar/lark/common.c \
	src/grammar/lark/cursor.c \
	src/grammar/lark/expressions.c \
	src/grammar/lark/failures.c \
	src/grammar/lark/lazy_rules.c \
	src/grammar/lark/lazy_shapes.c \
	src/grammar/lark/literals.c \
	src/grammar/lark/parameters.c \
	src/grammar/lark/read.c \
	src/grammar/lark/reader.h \
	src/grammar/lark/resolve.c \
	src/grammar/lark/statements.c \
	src/grammar/lark/strings.c \
	src/grammar/lark/substrings.c \
	src/grammar/lark/tokens.c \
	src/grammar/lexer_losses.c src/grammar/lexer_losses.h \
	src/grammar/membership.c src/grammar/membership.h \
	src/grammar/misreadings.c src/grammar/misreadings.h \
	src/grammar/query.h \
	src/grammar/readers.h \
	src/grammar/reading.c src/grammar/reading.h \
	src/grammar/recognizer.c src/grammar/recognizer.h \
	src/grammar/schema_texts.c src/grammar/schema_texts.h \
	src/grammar/shared_terms.c src/grammar/shared_terms.h \
	src/grammar/shortest.c \
	src/grammar/tag/as_lark.c src/grammar/tag/as_lark.h \
	src/grammar/tag/checks.c src/grammar/tag/checks.h \
	src/grammar/tag/formats.c src/grammar/tag/formats.h \
	src/grammar/tag/free_text.c src/grammar/tag/free_text.h \
	src/grammar/tag/read.c \
	src/grammar/tag/reader.c \
	src/grammar/tag/word_search.c src/grammar/tag/word_search.h \
	src/grammar/terminals.c \
	src/grammar/without_large_counts.c
