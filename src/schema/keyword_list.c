#include "schema/keyword_list.h"

#include <string.h>

enum { RESULTS_PER_PAGE = 1024 };

/* Results share a witness if it is among the latest with that wording. */
enum { REMEMBERED_WITNESSES = 127 };

/* All of a result but its place and the text of its witness. */
typedef struct {
    rx_keyword_result result;
    size_t member;                         /* of the key, from 1; 0 for none */
    uint32_t latest[REMEMBERED_WITNESSES]; /* worded results, from 1, by the hash of the witness */
} wording;

struct rx_worded_result {
    const wording *wording;
    const char *witness; /* may be NULL */
};

struct rx_packed_result {
    const rx_schema_group *group;
    uint32_t index, worded;
};

static void add_words(rx_buffer *key, const char *words) {
    rx_buffer_add(key, words ? (rx_text){words, strlen(words) + 1} : rx_text_of("\xFF"));
}

static const char *copy_words(rx_arena *arena, const char *words) {
    return words ? rx_text_copy(arena, rx_text_of(words)).data : NULL;
}

static wording *wording_of(rx_arena *arena, rx_keyword_list *list,
                           const rx_keyword_result *result) {
    const rx_finding *finding = &result->finding;
    size_t member = rx_member_number(result->schema, result->key);
    uint32_t traits[] = {(uint32_t)member,
                         result->status,
                         result->concerns_pattern,
                         result->repeats_pattern_result,
                         finding->rule ? rx_rule_id_of(finding->rule) : RX_RULE_COUNT,
                         finding->severity,
                         finding->is_routine,
                         finding->witnesses.count ? finding->witnesses.items[0].kind + 1 : 0};
    rx_buffer key = {0};
    rx_buffer_add(&key, RX_BYTES_OF(traits));
    uintptr_t sources[] = {(uintptr_t)finding->sources};
    rx_buffer_add(&key, RX_BYTES_OF(sources));
    add_words(&key, finding->message);
    add_words(&key, finding->reason);
    add_words(&key, finding->help);
    wording *known = rx_text_map_get(&list->wordings, rx_buffer_text(&key));
    if (!known) {
        known = rx_arena_copy(arena, &(wording){*result, member, {0}}, 1, sizeof *known);
        known->result.finding.message = copy_words(arena, finding->message);
        known->result.finding.reason = copy_words(arena, finding->reason);
        known->result.finding.help = copy_words(arena, finding->help);
        rx_text_map_put(arena, &list->wordings, rx_buffer_text(&key), known);
    }
    rx_buffer_free(&key);
    return known;
}

static struct rx_packed_result *packed_at(const rx_keyword_list *list, size_t index) {
    return &list->pages.items[index / RESULTS_PER_PAGE][index % RESULTS_PER_PAGE];
}

void rx_keyword_list_set(rx_arena *arena, rx_keyword_list *list, size_t index,
                         const rx_keyword_result *result) {
    wording *known = wording_of(arena, list, result);
    const rx_witnesses *witnesses = &result->finding.witnesses;
    rx_text witness = witnesses->items[0].text;
    uint32_t *latest =
        &known->latest[witnesses->count ? rx_text_hash(witness) % REMEMBERED_WITNESSES : 0];
    if (!*latest ||
        (witnesses->count && !rx_text_is(witness, list->worded.items[*latest - 1].witness))) {
        const char *copy = witnesses->count ? rx_text_copy(arena, witness).data : NULL;
        RX_PUSH(arena, list->worded, (struct rx_worded_result){known, copy});
        *latest = (uint32_t)list->worded.count;
    }
    *packed_at(list, index) =
        (struct rx_packed_result){result->group, (uint32_t)result->index, *latest - 1};
}

void rx_keyword_list_add(rx_arena *arena, rx_keyword_list *list, const rx_keyword_result *result) {
    if (list->count % RESULTS_PER_PAGE == 0) {
        RX_PUSH(arena, list->pages,
                list->count ? RX_NEW_ARRAY(arena, struct rx_packed_result, RESULTS_PER_PAGE)
                            : NULL);
    }
    /* Most schemas are small, so the first page grows with its results. */
    if (list->count < RESULTS_PER_PAGE && list->count == list->first_capacity) {
        list->pages.items[0] = rx_arena_grow(arena, list->pages.items[0], &list->first_capacity,
                                             sizeof(struct rx_packed_result));
    }
    rx_keyword_list_set(arena, list, list->count++, result);
}

rx_keyword_result rx_keyword_at(const rx_keyword_list *list, size_t index) {
    const struct rx_packed_result *packed = packed_at(list, index);
    const struct rx_worded_result *worded = &list->worded.items[packed->worded];
    const rx_schema_group *group = packed->group;
    size_t member = worded->wording->member;
    rx_keyword_result result = worded->wording->result;
    result.group = group;
    result.index = packed->index;
    result.schema = group->holds_several ? rx_value_at(group->value, packed->index) : group->value;
    result.key = member ? rx_value_key_at(result.schema, member - 1) : NULL;
    if (worded->witness) {
        result.finding.witnesses.items[0].text = rx_text_of(worded->witness);
    }
    return result;
}

void rx_add_keyword_pointer(rx_buffer *pointer, const rx_keyword_result *result) {
    rx_buffer_add(pointer, result->group->pointer);
    if (result->group->holds_several) {
        rx_add_member_step(pointer, result->group->value, result->index);
    }
    if (result->key) {
        rx_add_pointer_step(pointer, rx_value_text(result->key));
    }
}
