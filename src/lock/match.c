#include "lock/match.h"

#include "base/buffer.h"
#include "document/text_map.h"
#include "lock/json_text.h"

/* The parts that must be equal in one round of matching. */
enum {
    CONTENT = 1,
    ID = 2,
    PLACE = 4,
    PARENT = 8,
    SOURCE = 16,
    VERSION = 32,
    RULE = 64,
    BESIDE = 128,
    NAMED = 256, /* only entries that have an id take part */
};

/* The items that share a key, in their order. */
typedef struct {
    RX_VECTOR(void *) items;
    size_t taken;
} queue;

static void enqueue(rx_arena *arena, rx_text_map *queues, rx_text key, void *item) {
    queue *found = rx_text_map_get(queues, key);
    if (!found) {
        found = RX_NEW(arena, queue);
        rx_text_map_put(arena, queues, key, found);
    }
    RX_PUSH(arena, found->items, item);
}

static void *dequeue(const rx_text_map *queues, rx_text key) {
    queue *found = rx_text_map_get(queues, key);
    return found && found->taken < found->items.count ? found->items.items[found->taken++] : NULL;
}

static void add_part(rx_buffer *key, bool counts, rx_text part) {
    if (counts && part.length) {
        rx_buffer_format(key, "%zu:", part.length);
        rx_buffer_add(key, part);
    }
    rx_buffer_add_byte(key, ',');
}

static rx_text parent_of(rx_text pointer) {
    while (pointer.length && pointer.data[--pointer.length] != '/') {
    }
    return pointer;
}

static rx_text entry_key(rx_arena *arena, const rx_lock_entry *entry, unsigned parts) {
    rx_buffer key = {0};
    bool is_json = parts & CONTENT && rx_locked_is_json(entry->kind);
    add_part(&key, true, rx_text_of(rx_locked_kind_names[entry->kind]));
    add_part(&key, parts & (CONTENT | PARENT), entry->context);
    add_part(&key, parts & CONTENT,
             is_json ? rx_lock_canonical_json(arena, entry->content) : entry->content);
    add_part(&key, parts & ID, entry->id);
    add_part(&key, parts & PLACE, entry->pointer);
    /* The pointer of a key of patternProperties ends with the pattern itself. */
    add_part(&key, parts & PARENT, parent_of(entry->pointer));
    add_part(&key, parts & SOURCE, entry->from);
    for (size_t i = 0; parts & BESIDE && i < entry->beside.count; i++) {
        add_part(&key, true, entry->beside.items[i]);
    }
    return rx_buffer_finish(&key, arena);
}

static void match_entries_by(const rx_lock_entries *old, const rx_lock_entries *fresh,
                             unsigned parts) {
    rx_arena arena = {0};
    rx_text_map queues = {0};
    for (size_t i = 0; i < old->count; i++) {
        rx_lock_entry *entry = old->items[i];
        if (!entry->twin && (!(parts & PARENT) || rx_text_is(entry->context, "key")) &&
            (!(parts & NAMED) || entry->id.length)) {
            enqueue(&arena, &queues, entry_key(&arena, entry, parts), entry);
        }
    }
    for (size_t i = 0; queues.count && i < fresh->count; i++) {
        rx_lock_entry *entry = fresh->items[i];
        if (!entry->twin && (entry->twin = dequeue(&queues, entry_key(&arena, entry, parts)))) {
            entry->twin->twin = entry;
            entry->is_edited =
                !(parts & CONTENT) || !rx_texts_equal(&entry->beside, &entry->twin->beside);
        }
    }
    rx_arena_free(&arena);
}

void rx_lock_match_entries(const rx_lock_entries *old, const rx_lock_entries *fresh) {
    static const unsigned rounds[] = {CONTENT | ID | PLACE | SOURCE | BESIDE,
                                      CONTENT | ID | PLACE | SOURCE,
                                      CONTENT | ID | SOURCE,
                                      CONTENT | ID | PLACE,
                                      CONTENT | ID,
                                      NAMED | ID | PLACE,
                                      CONTENT,
                                      ID | PLACE,
                                      ID | PARENT};
    for (size_t i = 0; i < old->count; i++) {
        old->items[i]->twin = NULL;
    }
    for (size_t i = 0; i < sizeof rounds / sizeof *rounds; i++) {
        match_entries_by(old, fresh, rounds[i]);
    }
}

rx_text rx_lock_file_content(rx_arena *arena, const rx_lock_file *file) {
    rx_buffer content = {0};
    for (size_t i = 0; i < file->entries.count; i++) {
        rx_buffer_add(&content, entry_key(arena, file->entries.items[i], CONTENT | ID));
    }
    return rx_buffer_finish(&content, arena);
}

rx_text rx_lock_without_versions(rx_arena *arena, rx_text target) {
    rx_buffer name = {0};
    bool in_version = false;
    for (size_t i = 0; i < target.length; i++) {
        in_version = target.data[i] == '@' || (in_version && target.data[i] != '/');
        if (!in_version) {
            rx_buffer_add_byte(&name, target.data[i]);
        }
    }
    return rx_buffer_finish(&name, arena);
}

static rx_text result_key(rx_arena *arena, const rx_lock_result *result, unsigned parts) {
    rx_buffer key = {0};
    add_part(&key, true,
             parts & VERSION ? result->target : rx_lock_without_versions(arena, result->target));
    add_part(&key, true, result->keyword);
    add_part(&key, parts & CONTENT, result->value);
    add_part(&key, parts & PLACE, result->at);
    for (size_t i = 0; parts & RULE && i < result->rules.count; i++) {
        add_part(&key, true, result->rules.items[i]);
    }
    return rx_buffer_finish(&key, arena);
}

static void match_results_by(rx_lock_entry *old, rx_lock_entry *fresh, unsigned parts) {
    rx_arena arena = {0};
    rx_text_map queues = {0};
    for (size_t i = 0; i < old->results.count; i++) {
        rx_lock_result *result = &old->results.items[i];
        if (!result->twin) {
            enqueue(&arena, &queues, result_key(&arena, result, parts), result);
        }
    }
    for (size_t i = 0; queues.count && i < fresh->results.count; i++) {
        rx_lock_result *result = &fresh->results.items[i];
        if (!result->twin && (result->twin = dequeue(&queues, result_key(&arena, result, parts)))) {
            result->twin->twin = result;
        }
    }
    rx_arena_free(&arena);
}

void rx_lock_match_results(rx_lock_entry *old, rx_lock_entry *fresh) {
    static const unsigned rounds[] = {CONTENT | PLACE | RULE, CONTENT | RULE, PLACE | RULE, PLACE};
    enum { ROUNDS = sizeof rounds / sizeof *rounds };
    for (size_t i = 0; i < old->results.count; i++) {
        old->results.items[i].twin = NULL;
    }
    for (size_t i = 0; i < ROUNDS; i++) {
        match_results_by(old, fresh, rounds[i] | VERSION);
    }
    for (size_t i = 0; i < ROUNDS; i++) {
        match_results_by(old, fresh, rounds[i]);
    }
}

static bool is_equal(rx_text a, rx_text b) {
    return !rx_lock_compare_texts(a, b);
}

/* An edit elsewhere in a schema leaves the difference of one of its parts as it was. */
static bool has_same_subject(const rx_lock_entry *entry, const rx_lock_result *result) {
    bool is_of_part =
        entry->kind == RX_LOCKED_SCHEMA && (result->keyword.length || result->value.length);
    return (!entry->is_edited || is_of_part) && is_equal(result->value, result->twin->value);
}

/* Under the same profiles, another text for a witness is only another choice among many. */
static bool has_no_new_witness(const rx_lock_entry *entry, const rx_lock_result *result) {
    const rx_lock_result *old = result->twin;
    bool is_alike = is_equal(result->target, old->target) &&
                    is_equal(result->backend, old->backend) &&
                    is_equal(entry->from, entry->twin->from);
    size_t known = 0;
    for (size_t i = 0; i < result->witnesses.count; i++) {
        const rx_witness *witness = &result->witnesses.items[i];
        for (size_t j = 0; j < old->witnesses.count; j++) {
            known += old->witnesses.items[j].kind == witness->kind &&
                     (is_alike || is_equal(old->witnesses.items[j].text, witness->text));
        }
    }
    return known == result->witnesses.count;
}

bool rx_lock_is_same_difference(const rx_lock_entry *entry, const rx_lock_result *result) {
    const rx_lock_result *old = result->twin;
    return has_same_subject(entry, result) && is_equal(result->verdict, old->verdict) &&
           rx_texts_equal(&result->rules, &old->rules) && has_no_new_witness(entry, result) &&
           result->witnesses.count == old->witnesses.count;
}

static rx_verdict rank_of(rx_text name) {
    rx_verdict verdict = 0;
    while (verdict < RX_VERDICT_COUNT && !rx_text_is(name, rx_verdict_name(verdict))) {
        verdict++;
    }
    return verdict;
}

bool rx_lock_holds(const rx_lock_entry *entry, const rx_lock_result *result, rx_text rule,
                   rx_severity level) {
    const rx_lock_result *old = result->twin;
    return has_same_subject(entry, result) && rank_of(result->verdict) >= rank_of(old->verdict) &&
           level <= old->level && rx_texts_have(&old->rules, rule) &&
           has_no_new_witness(entry, result);
}
