#include "schema/keyword_list.h"

#include <string.h>

#include "base/table.h"

enum { FIRST_RESULTS = 8, RESULTS_PER_PAGE = 1024 };

/* Results share a witness if it is among the latest. */
enum { REMEMBERED_WITNESSES = 256 };

/* All of a result but its place and the text of its witness. It is a key, so it has no padding. */
typedef struct {
    const char *message, *reason, *help;
    const rx_sources *sources;
    uint32_t member; /* of the key, from 1; 0 for none */
    uint16_t rule;   /* RX_RULE_COUNT for none */
    uint16_t witness_kind;
    uint16_t status, severity;
    bool has_long_witness, is_routine, concerns_pattern, repeats_pattern_result;
} wording;

struct rx_worded_result {
    const wording *wording;
    const char *witness; /* may be NULL */
};

struct rx_packed_result {
    const rx_schema_group *group;
    uint32_t index, worded;
};

static const char *keep_words(rx_arena *arena, rx_keyword_list *list, const char *words) {
    return words ? rx_text_map_keep(arena, &list->words, (rx_text){words, strlen(words) + 1})
                 : NULL;
}

static const wording *wording_of(rx_arena *arena, rx_keyword_list *list,
                                 const rx_keyword_result *result) {
    const rx_finding *finding = &result->finding;
    wording own = {.message = keep_words(arena, list, finding->message),
                   .reason = keep_words(arena, list, finding->reason),
                   .help = keep_words(arena, list, finding->help),
                   .sources = finding->sources,
                   .member = rx_member_number(result->schema, result->key),
                   .rule = (uint16_t)(finding->rule ? rx_rule_id_of(finding->rule) : RX_RULE_COUNT),
                   .witness_kind =
                       (uint16_t)(result->has_long_witness ? result->long_witness_kind
                                                           : finding->witnesses.items[0].kind),
                   .status = (uint16_t)result->status,
                   .severity = (uint16_t)finding->severity,
                   .has_long_witness = result->has_long_witness,
                   .is_routine = finding->is_routine,
                   .concerns_pattern = result->concerns_pattern,
                   .repeats_pattern_result = result->repeats_pattern_result};
    return rx_text_map_keep(arena, &list->words, RX_BYTES_OF(own));
}

/* The first page grows with its items, as most schemas are small. */
static void add_item(rx_arena *arena, rx_result_pages *all, size_t size) {
    if (all->count == all->capacity && all->count && all->count < RESULTS_PER_PAGE) {
        all->pages.items[0] = rx_arena_grow(arena, all->pages.items[0], &all->capacity, size);
    } else if (all->count == all->capacity) {
        size_t room = all->count ? RESULTS_PER_PAGE : FIRST_RESULTS;
        RX_PUSH(arena, all->pages, rx_arena_alloc(arena, room, size));
        all->capacity += room;
    }
    all->count++;
}

static struct rx_packed_result *packed_at(const rx_keyword_list *list, size_t index) {
    struct rx_packed_result *page = list->packed.pages.items[index / RESULTS_PER_PAGE];
    return &page[index % RESULTS_PER_PAGE];
}

static struct rx_worded_result *worded_at(const rx_keyword_list *list, size_t index) {
    struct rx_worded_result *page = list->worded.pages.items[index / RESULTS_PER_PAGE];
    return &page[index % RESULTS_PER_PAGE];
}

static uint32_t worded_index(rx_arena *arena, rx_keyword_list *list,
                             const rx_keyword_result *result) {
    const wording *words = wording_of(arena, list, result);
    const rx_witnesses *witnesses = &result->finding.witnesses;
    rx_text witness = witnesses->count ? witnesses->items[0].text : rx_text_of("");
    uint32_t hash = rx_hash_finish(rx_hash_add(rx_text_hash(witness), (uintptr_t)words));
    if (!list->latest) {
        list->latest = RX_NEW_ARRAY(arena, uint32_t, REMEMBERED_WITNESSES);
    }
    uint32_t *latest = &list->latest[hash % REMEMBERED_WITNESSES];
    const struct rx_worded_result *known = *latest ? worded_at(list, *latest - 1) : NULL;
    if (!known || known->wording != words ||
        (witnesses->count ? !known->witness || !rx_text_is(witness, known->witness)
                          : known->witness != NULL)) {
        add_item(arena, &list->worded, sizeof *known);
        *latest = (uint32_t)list->worded.count;
        *worded_at(list, *latest - 1) = (struct rx_worded_result){
            words, witnesses->count ? rx_text_copy(arena, witness).data : NULL};
    }
    return *latest - 1;
}

void rx_keyword_list_set(rx_arena *arena, rx_keyword_list *list, size_t index,
                         const rx_keyword_result *result) {
    *packed_at(list, index) = (struct rx_packed_result){result->group, (uint32_t)result->index,
                                                        worded_index(arena, list, result)};
}

void rx_keyword_list_add(rx_arena *arena, rx_keyword_list *list, const rx_keyword_result *result) {
    if (list->count == list->packed.count) {
        add_item(arena, &list->packed, sizeof(struct rx_packed_result));
    }
    rx_keyword_list_set(arena, list, list->count++, result);
}

rx_keyword_result rx_keyword_at(const rx_keyword_list *list, size_t index) {
    static const rx_keyword_result blank; /* which is copied faster than a struct is zeroed */
    const struct rx_packed_result *packed = packed_at(list, index);
    const struct rx_worded_result *worded = worded_at(list, packed->worded);
    const wording *words = worded->wording;
    const rx_schema_group *group = packed->group;
    rx_keyword_result result = blank;
    result.status = (rx_status)words->status;
    result.schema = group->holds_several ? rx_value_at(group->value, packed->index) : group->value;
    result.group = group;
    result.index = packed->index;
    result.key = words->member ? rx_value_key_at(result.schema, words->member - 1) : NULL;
    result.has_long_witness = words->has_long_witness;
    result.long_witness_kind = (rx_witness_kind)words->witness_kind;
    result.concerns_pattern = words->concerns_pattern;
    result.repeats_pattern_result = words->repeats_pattern_result;
    rx_finding *finding = &result.finding;
    finding->rule = words->rule < RX_RULE_COUNT ? rx_rule_at((rx_rule_id)words->rule) : NULL;
    finding->severity = (rx_severity)words->severity;
    finding->message = words->message;
    finding->reason = words->reason;
    finding->help = words->help;
    finding->sources = words->sources;
    finding->is_routine = words->is_routine;
    if (worded->witness) {
        finding->witnesses.items[finding->witnesses.count++] =
            (rx_witness){(rx_witness_kind)words->witness_kind, rx_text_of(worded->witness)};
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
