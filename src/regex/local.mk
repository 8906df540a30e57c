libcore_la_SOURCES += \
	src/regex/analysis/analyze.c src/regex/analysis/analyze.h \
	src/regex/analysis/backend_checks.c \
	src/regex/analysis/blame.c src/regex/analysis/blame.h \
	src/regex/analysis/bounds.c \
	src/regex/analysis/causes.c src/regex/analysis/causes.h \
	src/regex/analysis/check_examples.c \
	src/regex/analysis/checks.h \
	src/regex/analysis/compare.c src/regex/analysis/compare.h \
	src/regex/analysis/counts.c \
	src/regex/analysis/difference.c src/regex/analysis/difference.h \
	src/regex/analysis/explain_behaviour.c \
	src/regex/analysis/explain_cause.h \
	src/regex/analysis/explain_construct.c \
	src/regex/analysis/explain_doubt.c \
	src/regex/analysis/explain_slowness.c \
	src/regex/analysis/findings.c src/regex/analysis/findings.h \
	src/regex/analysis/lengths.c src/regex/analysis/lengths.h \
	src/regex/analysis/membership.c \
	src/regex/analysis/model.c src/regex/analysis/model.h \
	src/regex/analysis/preprocess.c \
	src/regex/analysis/server_checks.c \
	src/regex/analysis/tracked_counts.c \
	src/regex/automata/alphabet.c src/regex/automata/alphabet.h \
	src/regex/automata/alphabet_escapes.c \
	src/regex/automata/boolean.c \
	src/regex/automata/build.c \
	src/regex/automata/build_assertion.c \
	src/regex/automata/build_atomic.c \
	src/regex/automata/build_match.c \
	src/regex/automata/build_ordered.c \
	src/regex/automata/builder.h \
	src/regex/automata/covers.c src/regex/automata/covers.h \
	src/regex/automata/language.c src/regex/automata/language.h \
	src/regex/automata/large_counts.c src/regex/automata/large_counts.h \
	src/regex/automata/move.c src/regex/automata/move.h \
	src/regex/automata/ordered.c src/regex/automata/ordered.h \
	src/regex/automata/pairs.c src/regex/automata/pairs.h \
	src/regex/automata/pool.c \
	src/regex/automata/repertoire.c src/regex/automata/repertoire.h \
	src/regex/automata/search.c src/regex/automata/search.h \
	src/regex/automata/size.c \
	src/regex/automata/spelling.c src/regex/automata/spelling.h \
	src/regex/automata/step.c src/regex/automata/step.h \
	src/regex/automata/term.c src/regex/automata/term.h \
	src/regex/quirks/guidance_cut.c \
	src/regex/quirks/guidance_quote_leak.c \
	src/regex/quirks/llama_grammar.h \
	src/regex/quirks/llama_grammar_repeats.c \
	src/regex/quirks/llama_grammar_text.c \
	src/regex/quirks/lmfe_merged_negations.c \
	src/regex/quirks/lmfe_padded_ahead.c \
	src/regex/quirks/lmfe_spaces.c \
	src/regex/quirks/oniguruma.c \
	src/regex/quirks/oniguruma_long_folds.c \
	src/regex/quirks/oniguruma_search.c \
	src/regex/quirks/outlines_characters.c \
	src/regex/quirks/pcre2.c \
	src/regex/quirks/python_possessive_captures.c \
	src/regex/quirks/quirks.h \
	src/regex/quirks/re2_case_pairs.c \
	src/regex/quirks/re2_ecma_search.c \
	src/regex/quirks/rust_surrogate_gap.c \
	src/regex/quirks/table.c \
	src/regex/quirks/xgrammar_classes.c \
	src/regex/quirks/xgrammar_crossed_branches.c \
	src/regex/quirks/xgrammar_merge_rounds.c src/regex/quirks/xgrammar_merge_rounds.h \
	src/regex/quirks/xgrammar_partial_rounds.c \
	src/regex/quirks/xgrammar_pasted_keys.c \
	src/regex/quirks/xgrammar_repeats_in_place.c \
	src/regex/quirks/xgrammar_respelled_classes.c \
	src/regex/quirks/xgrammar_shared_starts.c \
	src/regex/rewrite/ambiguity.c \
	src/regex/rewrite/characters.c \
	src/regex/rewrite/choose.c \
	src/regex/rewrite/draft.c src/regex/rewrite/draft.h \
	src/regex/rewrite/edges.c \
	src/regex/rewrite/eliminate.c \
	src/regex/rewrite/fix.h \
	src/regex/rewrite/flags.c \
	src/regex/rewrite/lengths.c \
	src/regex/rewrite/machine.c src/regex/rewrite/machine.h \
	src/regex/rewrite/obstacle.c \
	src/regex/rewrite/order.c \
	src/regex/rewrite/proof.c src/regex/rewrite/proof.h \
	src/regex/rewrite/rebuild.c \
	src/regex/rewrite/repeats.c \
	src/regex/rewrite/respell.c \
	src/regex/rewrite/respell_set.c \
	src/regex/rewrite/tidy.c \
	src/regex/rewrite/tighten.c \
	src/regex/rewrite/tree.c \
	src/regex/rewrite/try_edits.c \
	src/regex/syntax/ast.c src/regex/syntax/ast.h \
	src/regex/syntax/characters.c \
	src/regex/syntax/check_size.c \
	src/regex/syntax/check_structure.c \
	src/regex/syntax/parse.h \
	src/regex/syntax/parse_capture.c \
	src/regex/syntax/parse_class.c \
	src/regex/syntax/parse_code.c \
	src/regex/syntax/parse_conditional.c \
	src/regex/syntax/parse_directive.c \
	src/regex/syntax/parse_escape.c \
	src/regex/syntax/parse_flags.c \
	src/regex/syntax/parse_group.c \
	src/regex/syntax/parse_pattern.c \
	src/regex/syntax/parse_posix.c \
	src/regex/syntax/parse_property.c \
	src/regex/syntax/parse_quantifier.c \
	src/regex/syntax/parser.c src/regex/syntax/parser.h \
	src/regex/syntax/print.c src/regex/syntax/print.h \
	src/regex/syntax/print_set.c \
	src/regex/syntax/print_targets.c src/regex/syntax/print_targets.h \
	src/regex/syntax/quirk.h \
	src/regex/syntax/symbols.c src/regex/syntax/symbols.h
