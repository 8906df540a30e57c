/* Gathers from the profiles what a rewrite has to allow for. */
#include "regex/rewrite/draft.h"

#include <string.h>

#include "base/memory.h"
#include "base/unicode/kinds.h"
#include "document/encoding.h"
#include "regex/automata/spelling.h"

static const rx_set one_unit =
    RX_SET(0, RX_FIRST_HIGH_SURROGATE, RX_LAST_SURROGATE + 1, RX_FIRST_ASTRAL);

static bool sees_surrogates(const rx_node *node) {
    return node->kind == RX_NODE_SET && rx_set_overlaps(node->set, rx_set_surrogates);
}

/* A pattern that is read in code units stays so, unless that makes a difference. */
static const rx_reader *author_of(const rx_draft *draft) {
    const rx_query *query = &draft->request->query;
    const rx_handlings *handlings = rx_dialect_handlings(query->source, query->context);
    const rx_pattern_reading *reading = &draft->source->reading;
    bool in_units = reading->utf16 && !rx_node_find(reading->root, sees_surrogates);
    for (size_t i = 0; i < handlings->count; i++) {
        if (handlings->items[i].reader && handlings->items[i].reader->utf16 == in_units) {
            return handlings->items[i].reader;
        }
    }
    return handlings->items[0].reader;
}

static void add_target(rx_draft *draft, const rx_dialect *target) {
    const rx_handlings *handlings = rx_dialect_handlings(target, draft->request->query.context);
    rx_readers readers = {0};
    for (size_t i = 0; i < handlings->count; i++) {
        const rx_handling *handling = &handlings->items[i];
        const rx_semantics *semantics = &handling->semantics;
        if (handling->action != RX_HANDLE_ENFORCE) {
            continue;
        }
        if (readers.count == 0 || !handling->reader->utf16) {
            RX_PUSH(draft->arena, readers, handling->reader);
        }
        if (semantics->json != RX_JSON_VALUE) {
            draft->allowed = rx_set_difference(draft->arena, draft->allowed, rx_needs_escape);
        }
        draft->in_place = semantics->repeats_in_place ? semantics : draft->in_place;
        draft->searches |= semantics->search;
        draft->translates |= handling->reader->translation != RX_TRANSLATION_NONE;
        draft->leaks_quotes |= semantics->leaks_quotes;
        /* A closing quote leaves only one way to end. */
        draft->leftmost_first |= semantics->leftmost_first && semantics->json == RX_JSON_VALUE;
    }
    RX_PUSH(draft->arena, draft->targets.engines, readers);
}

void rx_draft_open(rx_draft *draft, rx_pool *pool, const rx_fix_request *request,
                   const rx_model *source) {
    *draft = (rx_draft){.pool = pool,
                        .arena = &pool->arena,
                        .request = request,
                        .source = source,
                        .allowed = rx_set_scalars,
                        .searches = source->reading.semantics.search};
    const rx_reader *author = author_of(draft);
    const rx_set minor[] = {rx_foreign_digits_and_spaces, rx_controls_and_line_separators,
                            rx_version_dependent};
    draft->targets = rx_print_targets_of(draft->arena, author);
    draft->targets.universe = author->utf16 ? one_unit : rx_set_scalars;
    draft->targets.slack = rx_set_union_all(draft->arena, minor, RX_COUNT(minor));
    draft->targets.keeps_non_ascii = !rx_is_ascii(request->query.pattern);
    for (size_t i = 0; i < request->target_count; i++) {
        add_target(draft, request->targets[i]);
    }
    draft->targets.only_captures =
        draft->translates &&
        !rx_all_read_opener(&draft->targets, "(?:", &(rx_node){.kind = RX_NODE_GROUP});
}

void rx_set_manner(rx_draft *draft, rx_manner manner) {
    draft->manner = manner;
    draft->has_letters = false;
    draft->spellings.count = 0;
}

void rx_note_change(rx_draft *draft, const char *change) {
    if (!rx_strings_contain(&draft->changes, rx_text_of(change))) {
        RX_PUSH(draft->arena, draft->changes, change);
    }
}

const rx_term *rx_texts_of(rx_draft *draft, const rx_node *tree) {
    return tree ? rx_language_of(draft->pool, &(rx_pattern_reading){.root = tree}).values.exact
                : draft->pool->nothing;
}

const char *rx_written_in(rx_draft *draft, rx_span span) {
    rx_text text = rx_text_in(draft->request->query.pattern, span);
    bool usable = text.length > 0 && !memchr(text.data, 0, text.length) &&
                  rx_utf8_valid_length(text) == text.length;
    return usable ? rx_text_copy(draft->arena, text).data : NULL;
}
