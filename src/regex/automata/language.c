#include "regex/automata/language.h"

#include "base/limits.h"
#include "regex/automata/builder.h"
#include "regex/automata/ordered.h"
#include "regex/automata/spelling.h"
#include "regex/automata/step.h"
#include "regex/syntax/quirk.h"

static const rx_node quote = {
    .kind = RX_NODE_SET, .set = RX_SET('"', '"' + 1), .is_character = true, .code_point = '"'};

static bool splits_quotes(const rx_pattern_reading *reading) {
    return reading->semantics.ungrouped && reading->root->kind == RX_NODE_CHOICE;
}

static const rx_node *with_quotes(rx_arena *arena, const rx_node *node, bool opens, bool closes) {
    rx_node *sequence = rx_node_new(arena, RX_NODE_SEQUENCE, RX_CONSTRUCT_OTHER, node->span);
    if (opens) {
        rx_node_adopt(arena, sequence, &quote);
    }
    rx_node_adopt(arena, sequence, node);
    if (closes) {
        rx_node_adopt(arena, sequence, &quote);
    }
    return sequence;
}

/* The tree of the whole emitted text. */
static const rx_node *emitted_tree(rx_arena *arena, const rx_pattern_reading *reading) {
    const rx_node *root = reading->root;
    if (reading->semantics.json == RX_JSON_VALUE) {
        return root;
    }
    if (!splits_quotes(reading)) {
        return reading->has_quotes ? root : with_quotes(arena, root, true, true);
    }
    rx_node *choice = rx_node_new(arena, RX_NODE_CHOICE, root->construct, root->span);
    bool adds = !reading->has_quotes;
    for (size_t i = 0; i < root->children.count; i++) {
        rx_node_adopt(arena, choice,
                      with_quotes(arena, root->children.items[i], adds && i == 0,
                                  adds && i + 1 == root->children.count));
    }
    const rx_node *emitted = choice;
    RX_FOR_EACH_QUIRK(quirk, rx_semantics_faults(&reading->semantics), split_quotes) {
        emitted = quirk->split_quotes(arena, emitted);
    }
    return emitted;
}

static const rx_term *finish(const rx_builder *builder, const rx_pattern_reading *reading,
                             const rx_term *term) {
    term = rx_term_close(builder->pool, term);
    if (builder->has_bytes) {
        return rx_term_utf8(builder->pool, term);
    }
    return reading->utf16 && builder->sees_surrogates ? rx_term_utf16(builder->pool, term) : term;
}

static const rx_term *ordered_term(rx_builder *builder, const rx_pattern_reading *reading) {
    return rx_build_ordered(builder, emitted_tree(&builder->pool->arena, reading));
}

static bool has_one_length(const rx_pattern_reading *reading) {
    rx_width width = rx_node_width(reading->root);
    return width.min == width.max && width.max != RX_UNBOUNDED && !splits_quotes(reading);
}

static rx_bounded bounded(rx_builder *builder, const rx_pattern_reading *reading,
                          const rx_term *term, bool order_matters) {
    rx_pool *pool = builder->pool;
    const rx_term *loose = finish(builder, reading, term);
    if (!reading->semantics.leftmost_first || !order_matters || has_one_length(reading)) {
        return (rx_bounded){loose, loose, loose};
    }
    const rx_term *ordered = ordered_term(builder, reading);
    bool stops = reading->semantics.stops_after_match;
    const rx_term *exact =
        rx_term_threads(pool, ordered, stops ? RX_STOPS_BYTE_TOKENS : RX_NEVER_STOPS);
    const rx_term *likely = stops ? rx_term_threads(pool, ordered, RX_STOPS_WORD_TOKENS) : exact;
    return (rx_bounded){finish(builder, reading, exact), finish(builder, reading, likely), loose};
}

static const rx_term *quoted(rx_builder *builder, const rx_pattern_reading *reading,
                             const rx_term *body) {
    rx_pool *pool = builder->pool;
    if (splits_quotes(reading)) {
        return rx_build(builder, emitted_tree(&pool->arena, reading));
    }
    if (reading->has_quotes) {
        return body;
    }
    const rx_term *mark = rx_term_set(pool, quote.set);
    return rx_term_cat(pool, mark, rx_term_cat(pool, body, mark));
}

static rx_bounded spelled(rx_pool *pool, rx_bounded texts, bool padded) {
    return (rx_bounded){rx_term_spelled(pool, texts.exact, padded),
                        rx_term_spelled(pool, texts.likely, padded),
                        rx_term_spelled(pool, texts.loose, padded)};
}

static bool is_of_bytes(const rx_node *node) {
    return node->of_bytes;
}

/* A tree without bytes that matches at least as much: each byte is a whole character, or none. */
static const rx_node *without_bytes(rx_arena *arena, const rx_node *node, bool is_optional) {
    rx_node *copy = rx_node_copy(arena, node);
    if (node->of_bytes) {
        copy->of_bytes = false;
        copy->set = rx_set_union(arena, node->set, rx_set_complement(arena, rx_set_ascii));
        return is_optional ? copy : rx_node_of_repeat(arena, copy, 0, 1);
    }
    if (node->kind == RX_NODE_REPEAT && rx_node_find(node, is_of_bytes)) {
        is_optional = rx_node_width(node->children.items[0]).max == 1;
        copy->min = is_optional ? 0 : node->min;
    }
    for (size_t i = 0; node->kind != RX_NODE_SET && i < node->children.count; i++) {
        copy->children.items[i] = without_bytes(arena, node->children.items[i], is_optional);
    }
    return copy;
}

static void loosen_bytes(rx_pool *pool, const rx_pattern_reading *reading, rx_language *language) {
    rx_pattern_reading whole = *reading;
    whole.root = without_bytes(&pool->arena, reading->root, false);
    whole.utf16 = false;
    rx_language wider = rx_language_of(pool, &whole);
    language->values.loose = wider.values.loose;
    language->padded_values.loose = wider.padded_values.loose;
}

static const rx_term *build_body(rx_builder *builder, const rx_node *root) {
    RX_FOR_EACH_QUIRK(quirk, rx_semantics_faults(builder->semantics), before_build) {
        root = quirk->before_build(builder, root);
    }
    RX_FOR_EACH_QUIRK(quirk, rx_semantics_faults(builder->semantics), build) {
        return quirk->build(builder, root);
    }
    return rx_build(builder, root);
}

static rx_bounded with_quirks(const rx_builder *builder, const rx_pattern_reading *reading,
                              rx_bounded texts, bool quoted) {
    RX_FOR_EACH_QUIRK(quirk, rx_semantics_faults(builder->semantics), after_build) {
        quirk->after_build(builder, reading->root, &texts, quoted);
    }
    return texts;
}

static bool takes_character(const rx_node *node, const void *character) {
    return node->kind == RX_NODE_SET && rx_set_contains(node->set, *(const uint32_t *)character);
}

static const rx_term *cut_short(rx_pool *pool, const rx_pattern_reading *reading,
                                const rx_term *values) {
    rx_text name = rx_text_of(reading->semantics.end_token);
    const rx_term *word = pool->empty;
    for (size_t offset = 0; offset < name.length;) {
        uint32_t character = rx_utf8_next(name, &offset);
        if (!rx_node_find_with(reading->root, takes_character, &character)) {
            return NULL;
        }
        word = rx_term_cat(pool, word, rx_term_character(pool, character));
    }
    return rx_term_before(pool, values, word);
}

rx_language rx_language_of(rx_pool *pool, const rx_pattern_reading *reading) {
    const rx_semantics *semantics = &reading->semantics;
    rx_builder builder = {.pool = pool,
                          .semantics = semantics,
                          .has_bytes = rx_node_find(reading->root, is_of_bytes) != NULL};
    rx_language language = {.escapes_delete = semantics->escapes_delete};
    rx_pool_allow(pool, RX_MAX_PROOF_STEPS);
    const rx_term *body = build_body(&builder, reading->root);
    bool odd_quotes = reading->has_quotes || splits_quotes(reading);
    bool sees_quotes = builder.has_assertions && semantics->json == RX_JSON_RAW;
    if (semantics->json == RX_JSON_VALUE) {
        const rx_term *match = rx_build_match(pool, body, !semantics->search);
        language.values =
            with_quirks(&builder, reading, bounded(&builder, reading, match, true), false);
    } else if (!builder.needs_escapes && !sees_quotes && !odd_quotes) {
        language.values = bounded(&builder, reading, rx_build_match(pool, body, true), false);
        language.values = with_quirks(&builder, reading, language.values, false);
    } else {
        /* Priorities only count if a match can end before the closing quote. */
        bool order_matters = builder.takes_quote || odd_quotes;
        language.texts = bounded(&builder, reading, quoted(&builder, reading, body), order_matters);
        language.texts = with_quirks(&builder, reading, language.texts, true);
        language.values = spelled(pool, language.texts, false);
    }
    language.padded_values =
        language.texts.exact && odd_quotes ? spelled(pool, language.texts, true) : language.values;
    if (semantics->end_token) {
        language.cut_short = cut_short(pool, reading, language.values.exact);
    }
    language.opaque = !builder.opaque && pool->spent ? reading->root : builder.opaque;
    if (builder.has_bytes && !language.opaque) {
        loosen_bytes(pool, reading, &language);
    }
    return language;
}

static bool can_block(const rx_node *node) {
    return node->kind == RX_NODE_ASSERTION ||
           (node->kind == RX_NODE_SET && !rx_repertoire_overlaps(RX_ALL_CHARACTERS, node->set));
}

rx_presence rx_reading_has_dead_end(rx_pool *pool, const rx_pattern_reading *reading) {
    if (!rx_node_find(reading->root, can_block)) {
        return RX_ABSENT;
    }
    rx_builder builder = {.pool = pool, .semantics = &reading->semantics};
    rx_pool_allow(pool, RX_MAX_PROOF_STEPS);
    const rx_term *matcher =
        rx_term_close(pool, rx_term_threads(pool, ordered_term(&builder, reading), RX_NEVER_STOPS));
    return builder.opaque || pool->spent ? RX_UNDECIDED : rx_find_dead_end(pool, matcher);
}
