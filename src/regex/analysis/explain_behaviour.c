/* Causes that are a way of matching. Each is pinned to the node that brings it into play. */
#include "regex/analysis/explain_cause.h"
#include "regex/automata/spelling.h"
#include "regex/quirks/quirks.h"

/* How many nodes are tried as the place of one behaviour. */
enum { MAX_TRIES = 24 };

typedef struct {
    rx_pool *pool;
    const rx_pattern_reading *reading; /* the side that has the behaviour */
    const rx_difference *difference;
    rx_span whole;
    unsigned tries;
} place_search;

static rx_explanation explained(rx_rule_id rule, rx_span span, const char *reason) {
    return (rx_explanation){rx_rule_at(rule), span, reason, false};
}

static rx_nodes nodes_of(const place_search *s, rx_node_kind kind) {
    return rx_node_list(&s->pool->arena, s->reading->root, kind);
}

static bool is_cured_by(place_search *s, const rx_node *node, const rx_node *changed) {
    if (++s->tries > MAX_TRIES) {
        return false;
    }
    rx_pattern_reading reading = *s->reading;
    reading.semantics.stops_after_match = false;
    reading.root = rx_node_replace(&s->pool->arena, reading.root, node, changed);
    rx_language language = rx_language_of(s->pool, &reading);
    return !rx_target_shows(s->pool, &language, s->difference);
}

static rx_explanation blame_order(place_search *s) {
    rx_nodes repeats = nodes_of(s, RX_NODE_REPEAT);
    rx_nodes choices = nodes_of(s, RX_NODE_CHOICE);
    const rx_node *lazy = NULL;
    for (size_t i = 0; i < repeats.count; i++) {
        rx_node *greedy = rx_node_copy(&s->pool->arena, repeats.items[i]);
        greedy->greed = RX_GREEDY;
        if (repeats.items[i]->greed == RX_LAZY &&
            (choices.count == 0 ? !lazy : is_cured_by(s, repeats.items[i], greedy))) {
            lazy = repeats.items[i];
        }
    }
    if (lazy) {
        return explained(RX_RULE_LAZY_QUANTIFIER, lazy->mark,
                         "this prefers the shortest match, and longer ones are dropped");
    }
    for (size_t i = 0; i < choices.count; i++) {
        const rx_nodes *branches = &choices.items[i]->children;
        rx_node *reversed = rx_node_copy(&s->pool->arena, choices.items[i]);
        for (size_t j = 0; j < branches->count; j++) {
            reversed->children.items[j] = branches->items[branches->count - 1 - j];
        }
        if (choices.count == 1 || is_cured_by(s, choices.items[i], reversed)) {
            return explained(RX_RULE_LEFTMOST_FIRST, choices.items[i]->span,
                             "once an earlier alternative has matched, the later ones are dropped");
        }
    }
    return explained(RX_RULE_LEFTMOST_FIRST, s->whole,
                     "once the preferred way has matched, the other ways are dropped");
}

static bool has_choice(const rx_node *node) {
    return node->kind == RX_NODE_CHOICE || (node->kind == RX_NODE_REPEAT && node->min < node->max);
}

/* The last part that a match may or may not go on with. */
static rx_span open_ending(const place_search *s) {
    const rx_node *root = s->reading->root;
    for (size_t i = root->children.count; root->kind == RX_NODE_SEQUENCE && i-- > 0;) {
        if (rx_node_find(root->children.items[i], has_choice)) {
            return root->children.items[i]->span;
        }
    }
    return s->whole;
}

/* The set that takes a character which JSON escapes: if we can tell, the one in the witness. */
static rx_span find_unsafe_set(place_search *s, bool tries_each) {
    rx_arena *arena = &s->pool->arena;
    rx_nodes sets = nodes_of(s, RX_NODE_SET);
    const rx_node *best = NULL;
    bool best_in_witness = false;
    for (size_t i = 0; i < sets.count; i++) {
        const rx_node *node = sets.items[i];
        if (!rx_set_overlaps(node->set, rx_needs_escape)) {
            continue;
        }
        rx_node *safe = rx_node_copy(&s->pool->arena, node);
        safe->set = rx_set_difference(arena, node->set, rx_needs_escape);
        if (tries_each && is_cured_by(s, node, safe)) {
            return node->span;
        }
        uint32_t member = 0;
        bool in_witness = rx_text_find_member(
            s->difference->text, rx_set_intersection(arena, node->set, rx_needs_escape), &member);
        if (!best || (in_witness && !best_in_witness)) {
            best = node;
            best_in_witness = in_witness;
        }
    }
    return best ? best->span : s->whole;
}

static rx_explanation blame_json(place_search *s, bool emits_more) {
    if (emits_more) {
        return explained(
            RX_RULE_UNESCAPED_JSON, find_unsafe_set(s, true),
            s->difference->kind == RX_WITNESS_BROKEN_JSON
                ? "this is matched on the raw JSON text, so nothing escapes it"
                : "this is matched on the raw JSON text, where it can spell an escape");
    }
    rx_nodes assertions = nodes_of(s, RX_NODE_ASSERTION);
    uint32_t member = 0;
    if (assertions.count > 0 &&
        !rx_text_find_member(s->difference->text, rx_needs_escape, &member)) {
        return explained(RX_RULE_ANCHOR, assertions.items[0]->span,
                         "this ends up inside the quotes, where it cannot match");
    }
    return explained(RX_RULE_JSON_ESCAPE, find_unsafe_set(s, false),
                     "this cannot match a character that JSON has to escape");
}

static rx_span find_leaking_set(const place_search *s) {
    rx_nodes sets = nodes_of(s, RX_NODE_SET);
    for (size_t i = 0; i < sets.count; i++) {
        rx_set set = sets.items[i]->set;
        if (rx_set_contains(set, 0) && !(rx_set_contains(set, '"') && rx_set_contains(set, '\\'))) {
            return sets.items[i]->span;
        }
    }
    return s->whole;
}

/* The optional or open-ended repeat that is sound once it is written with both counts. */
static rx_explanation blame_in_place(place_search *s) {
    rx_nodes repeats = nodes_of(s, RX_NODE_REPEAT);
    const rx_node *best = NULL;
    const rx_node *large = NULL;
    for (size_t i = repeats.count; i-- > 0;) {
        const rx_node *node = repeats.items[i];
        if (rx_is_large_repeat(&s->reading->semantics, node)) {
            large = node;
        }
        if (node->max != (node->braced ? RX_UNBOUNDED : 1) ||
            node->children.items[0]->kind == RX_NODE_SET) {
            continue;
        }
        rx_node *sound = rx_node_copy(&s->pool->arena, node);
        sound->braced = true;
        sound->max = node->braced ? node->min + (uint32_t)s->difference->text.length : 1;
        best = node;
        if (is_cured_by(s, node, sound)) {
            large = NULL;
            break;
        }
    }
    if (large) {
        return explained(
            RX_RULE_LEAKY_GROUP, large->mark,
            "after a round of this large repeat, the text can turn into another branch");
    }
    return explained(RX_RULE_LEAKY_GROUP, best ? best->span : s->whole,
                     "a repeat at the edge of this group can match without the rest of the group");
}

/* The first set that has one of `members`. */
static rx_span find_set_with(const place_search *s, rx_set members) {
    rx_nodes sets = nodes_of(s, RX_NODE_SET);
    for (size_t i = 0; i < sets.count; i++) {
        if (rx_set_overlaps(sets.items[i]->set, members)) {
            return sets.items[i]->span;
        }
    }
    return s->whole;
}

static rx_explanation blame_spaces(const place_search *s) {
    const rx_semantics *semantics = &s->reading->semantics;
    rx_text text = s->difference->text;
    bool leads = text.length > 0 && rx_set_contains(rx_json_spaces, (unsigned char)text.data[0]);
    return explained(RX_RULE_SPACE_CLASS, find_set_with(s, rx_json_spaces),
                     semantics->skips_leading_spaces && leads
                         ? "white space at the start of the string is emitted, but not matched"
                         : rx_format(&s->pool->arena,
                                     "no more than %u spaces can follow one another",
                                     semantics->max_spaces));
}

static bool spells_escapes(const rx_semantics *semantics) {
    return semantics->json == RX_JSON_RAW && !semantics->omits_quotes;
}

/* Of two backends that match raw JSON, only the source may have let a value through as escapes. */
static bool is_json_of_source(const rx_causes *causes, const rx_difference *difference) {
    const rx_semantics *source = &causes->source->semantics;
    const rx_semantics *target = &causes->target->semantics;
    return target->json == RX_JSON_VALUE || (difference->kind == RX_WITNESS_LOST &&
                                             spells_escapes(source) && !spells_escapes(target));
}

bool rx_is_of_source(const rx_causes *causes, rx_cause cause, const rx_difference *difference) {
    const rx_semantics *target = &causes->target->semantics;
    return (cause == RX_CAUSE_JSON && is_json_of_source(causes, difference)) ||
           (cause == RX_CAUSE_GROUPING && !target->ungrouped) ||
           (cause == RX_CAUSE_STOPPING && !target->stops_after_match) ||
           (cause == RX_CAUSE_QUOTE_LEAK && !target->leaks_quotes) ||
           (cause == RX_CAUSE_SPACES && !target->skips_leading_spaces && !target->max_spaces) ||
           (cause == RX_CAUSE_ORDER && !target->leftmost_first) ||
           (cause == RX_CAUSE_CUT && !target->cuts_after_escapes) ||
           (cause == RX_CAUSE_IN_PLACE && !target->repeats_in_place) ||
           (cause == RX_CAUSE_UTF16 && !causes->target->utf16);
}

rx_explanation rx_explain_behaviour(rx_pool *pool, const rx_causes *causes, rx_cause cause,
                                    const rx_difference *difference) {
    rx_difference seen = *difference;
    place_search s = {pool, causes->target, &seen, {0, (uint32_t)causes->pattern.length}, 0};
    if (rx_is_of_source(causes, cause, difference)) {
        s.reading = causes->source;
        seen.kind = seen.kind == RX_WITNESS_LOST ? RX_WITNESS_GAINED : RX_WITNESS_LOST;
    }
    switch (cause) {
    case RX_CAUSE_SEARCH:
        return explained(RX_RULE_WHOLE_MATCH, s.whole,
                         causes->source->semantics.search
                             ? "this must match the whole value there, not just a part of it"
                             : "this need only match a part of the value there");
    case RX_CAUSE_JSON:
        return blame_json(&s, seen.kind != RX_WITNESS_LOST);
    case RX_CAUSE_GROUPING:
        return explained(RX_RULE_UNGROUPED_ALTERNATION, s.reading->root->mark,
                         "pasted between quotes without a group, so each branch gets one quote");
    case RX_CAUSE_ORDER:
        return blame_order(&s);
    case RX_CAUSE_STOPPING:
        return explained(RX_RULE_STOPS_AFTER_MATCH, open_ending(&s),
                         "once the text matches, going on needs a token of more than one byte");
    case RX_CAUSE_IN_PLACE:
        return blame_in_place(&s);
    case RX_CAUSE_SPACES:
        return blame_spaces(&s);
    case RX_CAUSE_CUT:
        return explained(RX_RULE_CUT_AFTER_ESCAPE,
                         rx_guidance_first_cut(&pool->arena, s.reading->root),
                         "JSON escapes this, and what follows its literal text is dropped");
    case RX_CAUSE_QUOTE_LEAK:
        return explained(RX_RULE_QUOTE_LEAK, find_leaking_set(&s),
                         "this takes all control characters, and \\\" and \\\\ come in with them");
    default:
        return explained(
            RX_RULE_UTF16_UNITS, find_set_with(&s, rx_set_surrogates),
            "one side reads half of a surrogate pair here, the other a whole character");
    }
}
