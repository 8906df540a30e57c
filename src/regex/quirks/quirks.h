/* The models of faults, each named after the engine that has it. rxcompat-dialect(5) describes the
 * faults, and rx_quirk the contracts. */
#ifndef RX_REGEX_QUIRKS_QUIRKS_H
#define RX_REGEX_QUIRKS_QUIRKS_H

#include "regex/automata/builder.h"
#include "regex/automata/spelling.h"
#include "regex/syntax/quirk.h"

rx_members_hook rx_lmfe_merged_negations, rx_pcre2_wide_members, rx_rust_surrogate_gap,
    rx_xgrammar_cut_ranges;
rx_set_hook rx_xgrammar_byte_classes, rx_xgrammar_byte_negation, rx_xgrammar_cut_sets;
rx_tree_hook rx_ecma_unit_search, rx_llama_empty_loops, rx_lmfe_enclosed_ahead,
    rx_lmfe_padded_ahead, rx_oniguruma_empty_at_end, rx_oniguruma_leading_dot,
    rx_oniguruma_line_breaks, rx_oniguruma_long_folds, rx_outlines_listed_characters,
    rx_outlines_unsplit_characters, rx_pcre2_first_ahead, rx_pcre2_unsound_repeats,
    rx_python_possessive_captures, rx_re2_byte_search, rx_xgrammar_crossed_branches,
    rx_xgrammar_partial_rounds;
rx_node_test rx_oniguruma_cut_behind, rx_oniguruma_dropped_groups, rx_oniguruma_empty_rounds,
    rx_oniguruma_failure_behind, rx_pcre2_skipped_branches, rx_re2_case_pairs;
rx_build_hook rx_guidance_cut, rx_lmfe_note_spaces;
const rx_node *rx_llama_grammar_text(rx_parser *parser);
rx_node *rx_xgrammar_respelled_classes(rx_parser *parser);
const char *rx_oniguruma_optional_behind(const rx_node *body);
const rx_term *rx_xgrammar_repeats_in_place(rx_builder *builder, const rx_node *node);
const rx_node *rx_xgrammar_shared_starts(rx_arena *arena, uint32_t max_safe_count,
                                         const rx_node *root);
const rx_node *rx_xgrammar_pasted_keys(rx_arena *arena, const rx_node *choice);
rx_set rx_guidance_leak_into_set(rx_arena *arena, rx_set set);
const rx_term *rx_guidance_leak_into_choice(rx_pool *pool, const rx_term *choice);
void rx_lmfe_spaces(const rx_builder *builder, const rx_node *root, rx_bounded *texts, bool quoted);

/* For messages: the first character that brings about a cut, or else the span of `root`. */
rx_span rx_guidance_first_cut(rx_arena *arena, const rx_node *root);

#endif
