#include "project/lock/match.h"

#include <ctype.h>
#include <stdlib.h>

#include "base/buffer.h"
#include "base/text_map.h"
#include "project/lock/format.h"
#include "project/lock/json_text.h"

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
    NAME = 256,
    KEYS = 512,   /* the place, but for the positions in lists */
    SHAPE = 1024, /* the content, but for its descriptions */
    /* These limit what takes part. */
    WITH_ID = 2048,
    BY_KEY = 4096, /* what is found by a name, and not by its position */
    WHOLE = 8192,  /* schemas with a name */
    NO_TOOL = 16384,
    ALONE = 32768, /* what no other entry of the lock could be taken for */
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

static void *dequeue(const rx_text_map *queues, rx_text key, unsigned parts) {
    queue *found = rx_text_map_get(queues, key);
    bool has_one =
        found && found->taken < found->items.count && !(parts & ALONE && found->items.count > 1);
    return has_one ? found->items.items[found->taken++] : NULL;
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

static rx_text without_indices(rx_arena *arena, rx_text pointer) {
    rx_buffer keys = {0};
    for (size_t start = 0, end = 0; start < pointer.length; start = end) {
        bool is_index = true;
        while (++end < pointer.length && pointer.data[end] != '/') {
            is_index = is_index && isdigit((unsigned char)pointer.data[end]);
        }
        rx_buffer_add(&keys, rx_text_slice(pointer, start, is_index ? start + 1 : end));
    }
    return rx_buffer_finish(&keys, arena);
}

static bool has_only_keys(rx_arena *arena, rx_text pointer) {
    return pointer.length && without_indices(arena, pointer).length == pointer.length;
}

/* `json` has a member to a line. */
static rx_text without_descriptions(rx_arena *arena, rx_text json) {
    rx_buffer shape = {0};
    for (size_t start = 0; start < json.length;) {
        rx_text line = rx_lock_line_at(json, start);
        start += line.length + 1;
        line = rx_lock_without_blanks(line);
        line.length -= rx_text_ends_with(line, ",");
        if (!rx_text_starts_with(line, "\"description\": \"") &&
            !rx_text_starts_with(line, "\"title\": \"")) {
            rx_buffer_add(&shape, line);
        }
    }
    return rx_buffer_finish(&shape, arena);
}

static rx_text entry_key(rx_arena *arena, const rx_lock_entry *entry, unsigned parts) {
    rx_buffer key = {0};
    bool is_json = parts & CONTENT && rx_locked_is_json(entry->kind);
    add_part(&key, true, rx_text_of(rx_locked_kind_names[entry->kind]));
    add_part(&key, parts & (CONTENT | PARENT), entry->context);
    add_part(&key, parts & CONTENT,
             is_json ? rx_lock_canonical_json(arena, entry->content) : entry->content);
    add_part(&key, parts & ID, entry->id);
    add_part(&key, parts & NAME, entry->name);
    add_part(&key, true,
             parts & SHAPE ? without_descriptions(arena, entry->content) : (rx_text){0});
    rx_text place = entry->former_pointer.data ? entry->former_pointer : entry->pointer;
    place = parts & KEYS ? without_indices(arena, place) : place;
    /* The pointer of a key of patternProperties ends with the pattern itself. */
    add_part(&key, parts & (PLACE | KEYS | PARENT), parts & PARENT ? parent_of(place) : place);
    add_part(&key, parts & SOURCE, entry->from);
    for (size_t i = 0; parts & BESIDE && i < entry->beside.count; i++) {
        add_part(&key, true, entry->beside.items[i]);
    }
    return rx_buffer_finish(&key, arena);
}

static bool takes_part(rx_arena *arena, const rx_lock_entry *entry, unsigned parts) {
    return !entry->twin && (!(parts & PARENT) || rx_text_is(entry->context, "key")) &&
           (!(parts & WITH_ID) || entry->id.length) &&
           (!(parts & BY_KEY) || entry->name.length || has_only_keys(arena, entry->pointer)) &&
           (!(parts & WHOLE) || (entry->name.length && entry->kind == RX_LOCKED_SCHEMA)) &&
           !(parts & NO_TOOL && entry->is_of_tool);
}

static void match_entries_by(const rx_lock_entries *old, const rx_lock_entries *fresh,
                             unsigned parts) {
    rx_arena arena = {0};
    rx_text_map queues = {0};
    for (size_t i = 0; fresh->count && i < old->count; i++) {
        rx_lock_entry *entry = old->items[i];
        if (takes_part(&arena, entry, parts)) {
            enqueue(&arena, &queues, entry_key(&arena, entry, parts), entry);
        }
    }
    for (size_t i = 0; queues.count && i < fresh->count; i++) {
        rx_lock_entry *entry = fresh->items[i];
        if (takes_part(&arena, entry, parts) &&
            (entry->twin = dequeue(&queues, entry_key(&arena, entry, parts), parts))) {
            entry->twin->twin = entry;
            entry->is_edited =
                !(parts & CONTENT) || !rx_texts_equal(&entry->beside, &entry->twin->beside);
        }
    }
    rx_arena_free(&arena);
}

static rx_lock_entries with_names(rx_arena *arena, const rx_lock_entries *entries,
                                  bool are_schemas) {
    rx_lock_entries found = {0};
    for (size_t i = 0; i < entries->count; i++) {
        rx_lock_entry *entry = entries->items[i];
        if (entry->name.length && !entry->is_of_model &&
            (entry->kind == RX_LOCKED_SCHEMA) == are_schemas) {
            RX_PUSH(arena, found, entry);
        }
    }
    return found;
}

/* Of several edited schemas, each could be the one that stood in another's place. */
static void match_schemas_without_names(const rx_lock_entries *old,
                                        const rx_lock_entries *schemas) {
    match_entries_by(old, schemas, CONTENT | ID | PLACE);
    match_entries_by(old, schemas, CONTENT | ID);
    match_entries_by(old, schemas, SHAPE | ID | ALONE);
    size_t left = 0;
    for (size_t i = 0; i < schemas->count; i++) {
        left += !schemas->items[i]->twin;
    }
    for (size_t i = 0; i < schemas->count; i++) {
        schemas->items[i]->is_doubtful = left > 1 && !schemas->items[i]->twin;
    }
    match_entries_by(old, schemas, ID | PLACE);
}

/* NULL if none of `schemas` holds the pattern. */
static const rx_lock_entry *schema_of(rx_arena *arena, const rx_text_map *schemas,
                                      const rx_lock_entry *pattern) {
    rx_lock_entry wanted = {.kind = RX_LOCKED_SCHEMA,
                            .id = pattern->id,
                            .name = pattern->name,
                            .pointer = pattern->pointer};
    const rx_lock_entry *found = NULL;
    while (!found && wanted.pointer.length) {
        wanted.pointer = parent_of(wanted.pointer);
        found = rx_text_map_get(schemas, entry_key(arena, &wanted, ID | NAME | PLACE));
    }
    return found;
}

/* Where the lock has no names, a tool is known by its schema, and its patterns follow that. */
static void match_without_names(rx_arena *arena, const rx_lock_entries *old,
                                const rx_lock_entries *fresh) {
    rx_lock_entries schemas = with_names(arena, fresh, true);
    rx_lock_entries patterns = with_names(arena, fresh, false);
    match_schemas_without_names(old, &schemas);
    rx_text_map by_place = {0};
    for (size_t i = 0; i < schemas.count; i++) {
        rx_text_map_put(arena, &by_place, entry_key(arena, schemas.items[i], ID | NAME | PLACE),
                        schemas.items[i]);
    }
    rx_lock_entries following = {0};
    for (size_t i = 0; i < patterns.count; i++) {
        rx_lock_entry *pattern = patterns.items[i];
        const rx_lock_entry *schema = schema_of(arena, &by_place, pattern);
        if (schema && schema->twin) {
            rx_buffer pointer = {0};
            rx_buffer_add(&pointer, schema->twin->pointer);
            rx_buffer_add(&pointer, rx_text_slice(pattern->pointer, schema->pointer.length,
                                                  pattern->pointer.length));
            pattern->former_pointer = rx_buffer_finish(&pointer, arena);
            pattern->is_doubtful = schema->is_doubtful;
        }
        if (!schema || schema->twin) {
            RX_PUSH(arena, following, pattern);
        }
    }
    match_entries_by(old, &following, CONTENT | ID | PLACE);
    match_entries_by(old, &patterns, CONTENT | ID | KEYS | ALONE);
    match_entries_by(old, &following, ID | PLACE);
    for (size_t i = 0; i < patterns.count; i++) {
        patterns.items[i]->former_pointer = (rx_text){0};
    }
}

rx_text rx_lock_pattern_key(rx_arena *arena, const rx_lock_entry *entry) {
    return entry_key(arena, entry, CONTENT | SOURCE | BESIDE);
}

rx_text rx_lock_origin_key(rx_arena *arena, const rx_lock_entry *entry) {
    rx_buffer key = {0};
    rx_buffer_format(&key, "%u %s\n", entry->origin.offset, entry->origin.path);
    rx_buffer_add(&key, rx_lock_pattern_key(arena, entry));
    return rx_buffer_finish(&key, arena);
}

/* A pattern that was recorded without its schema. */
static bool is_lone(const rx_lock_entry *entry) {
    return entry->kind <= RX_LOCKED_EXPRESSION && !entry->pointer.length && !entry->name.length;
}

static int by_origin(const void *first, const void *second) {
    const rx_lock_entry *a = *(rx_lock_entry *const *)first;
    const rx_lock_entry *b = *(rx_lock_entry *const *)second;
    if (a->origin.offset != b->origin.offset) {
        return a->origin.offset < b->origin.offset ? -1 : 1;
    }
    return a->is_left_out != b->is_left_out ? a->is_left_out - b->is_left_out
                                            : (a->number > b->number) - (a->number < b->number);
}

/* Those of `fields` whose written pattern has no twin in any model; with `once`, one of each. */
static rx_lock_entries without_twins(rx_arena *arena, const rx_lock_entries *fields, bool once) {
    rx_text_map met = {0};
    for (size_t i = 0; i < fields->count; i++) {
        if (fields->items[i]->twin) {
            rx_text_map_put(arena, &met, rx_lock_origin_key(arena, fields->items[i]), arena);
        }
    }
    rx_lock_entries left = {0};
    for (size_t i = 0; i < fields->count; i++) {
        rx_text key = rx_lock_origin_key(arena, fields->items[i]);
        if (!rx_text_map_get(&met, key)) {
            RX_PUSH(arena, left, fields->items[i]);
            rx_text_map_put(arena, &met, key, once ? arena : NULL);
        }
    }
    return left;
}

/* A lone pattern may now be part of models. It goes to the class that it names, and otherwise to
 * the next such pattern of the file, which tells equal ones apart. */
static void match_fields(rx_arena *arena, const rx_lock_entries *old, const rx_lock_entries *fresh,
                         unsigned exact) {
    rx_lock_entries with_id = {0};
    rx_lock_entries without_id = {0};
    for (size_t i = 0; i < old->count; i++) {
        if (is_lone(old->items[i])) {
            rx_lock_entries *list = old->items[i]->id.length ? &with_id : &without_id;
            RX_PUSH(arena, *list, old->items[i]);
        }
    }
    rx_lock_entries placed = {0};
    rx_lock_entries fields = {0};
    rx_lock_entries inline_fields = {0};
    for (size_t i = 0; i < fresh->count; i++) {
        rx_lock_entry *entry = fresh->items[i];
        if (!entry->origin.path || entry->pointer.length) {
            RX_PUSH(arena, placed, entry);
        }
        if (entry->origin.path && !entry->origin.other_file) {
            RX_PUSH(arena, fields, entry);
        }
    }
    if (!fields.count || (!with_id.count && !without_id.count)) {
        return;
    }
    match_entries_by(old, &placed, exact);
    qsort((void *)fields.items, fields.count, sizeof(rx_lock_entry *), by_origin);
    for (size_t i = 0; i < fields.count; i++) {
        if (fields.items[i]->origin.is_inline) {
            RX_PUSH(arena, inline_fields, fields.items[i]);
        }
    }
    match_entries_by(&with_id, &inline_fields, CONTENT | ID | BESIDE);
    rx_lock_entries left = without_twins(arena, &fields, false);
    match_entries_by(&with_id, &left, CONTENT | ID | BESIDE);
    left = without_twins(arena, &fields, true);
    match_entries_by(&without_id, &left, CONTENT | BESIDE);
    match_entries_by(&without_id, &left, CONTENT);
}

static bool is_given_by(const rx_lock_entry *pattern, const rx_lock_entry *expression) {
    rx_text code = pattern->origin.code;
    size_t length = expression->content.length;
    return length < code.length &&
           rx_text_equal(rx_text_slice(code, 0, length), expression->content) &&
           rx_byte_is_among(rx_byte_at(code, length), " \t\r\n,)") &&
           (!expression->id.length || rx_text_equal(expression->id, pattern->id));
}

/* What could not be followed may now be known, and the decision on it stays as the previous one. */
static void match_expressions(const rx_lock_entries *old, const rx_lock_entries *fresh) {
    for (size_t i = 0; i < old->count; i++) {
        rx_lock_entry *expression = old->items[i];
        bool is_open = expression->kind == RX_LOCKED_EXPRESSION && is_lone(expression);
        for (size_t j = 0; is_open && !expression->twin && j < fresh->count; j++) {
            rx_lock_entry *pattern = fresh->items[j];
            if (!pattern->twin && is_given_by(pattern, expression)) {
                expression->twin = pattern;
                pattern->twin = expression;
                pattern->is_edited = true;
            }
        }
    }
}

void rx_lock_match_entries(const rx_lock_entries *old, const rx_lock_entries *fresh) {
    static const unsigned rounds[] = {NAME | CONTENT | ID | PLACE | SOURCE | BESIDE,
                                      NAME | CONTENT | ID | PLACE | SOURCE,
                                      NAME | CONTENT | ID | KEYS | SOURCE,
                                      NAME | CONTENT | ID | PLACE,
                                      NAME | CONTENT | ID | KEYS,
                                      NAME | BY_KEY | ID | KEYS,
                                      NAME | CONTENT | ID | SOURCE,
                                      NAME | CONTENT | ID,
                                      NAME | WITH_ID | ID | PLACE,
                                      NAME | CONTENT,
                                      NAME | ID | PLACE,
                                      NAME | ID | PARENT,
                                      NAME | BY_KEY | ID | PARENT | KEYS,
                                      NAME | WHOLE | ID,
                                      NO_TOOL | CONTENT | ID | PLACE,
                                      NO_TOOL | CONTENT};
    bool has_names = false;
    for (size_t i = 0; i < old->count; i++) {
        old->items[i]->twin = NULL;
        has_names = has_names || old->items[i]->name.length;
    }
    rx_arena arena = {0};
    match_fields(&arena, old, fresh, rounds[0]);
    if (!has_names) {
        match_without_names(&arena, old, fresh);
    }
    rx_arena_free(&arena);
    for (size_t i = 0; i < sizeof rounds / sizeof *rounds; i++) {
        match_entries_by(old, fresh, rounds[i]);
    }
    match_expressions(old, fresh);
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
             parts & VERSION ? result->finding->target
                             : rx_lock_without_versions(arena, result->finding->target));
    add_part(&key, true, result->finding->keyword);
    add_part(&key, parts & CONTENT, result->finding->value);
    add_part(&key, parts & PLACE, result->at);
    for (size_t i = 0; parts & RULE && i < result->finding->rules.count; i++) {
        add_part(&key, true, result->finding->rules.items[i]);
    }
    return rx_buffer_finish(&key, arena);
}

static void match_results_by(rx_lock_entry *old, rx_lock_entry *fresh, unsigned parts) {
    rx_arena arena = {0};
    rx_text_map queues = {0};
    for (size_t i = 0; i < old->results.count; i++) {
        rx_lock_result *result = &old->results.items[i];
        if (!result->twin && (!(parts & BY_KEY) || has_only_keys(&arena, result->at))) {
            enqueue(&arena, &queues, result_key(&arena, result, parts), result);
        }
    }
    for (size_t i = 0; queues.count && i < fresh->results.count; i++) {
        rx_lock_result *result = &fresh->results.items[i];
        if (!result->twin &&
            (result->twin = dequeue(&queues, result_key(&arena, result, parts), parts))) {
            result->twin->twin = result;
        }
    }
    rx_arena_free(&arena);
}

void rx_lock_match_results(rx_lock_entry *old, rx_lock_entry *fresh) {
    static const unsigned rounds[] = {CONTENT | PLACE | RULE, BY_KEY | PLACE | RULE, CONTENT | RULE,
                                      PLACE | RULE, PLACE};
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

/* An edit elsewhere in a schema leaves the difference of one of its parts as it was. */
static bool has_same_subject(const rx_lock_entry *entry, const rx_lock_result *result) {
    bool is_of_part = entry->kind == RX_LOCKED_SCHEMA &&
                      (result->finding->keyword.length || result->finding->value.length);
    return !entry->is_doubtful && (!entry->is_edited || is_of_part) &&
           rx_text_equal(result->finding->value, result->twin->finding->value);
}

/* Under the same profiles, another text for a witness is only another choice among many. */
static bool has_no_new_witness(const rx_lock_entry *entry, const rx_lock_result *result) {
    const rx_lock_result *old = result->twin;
    bool is_alike = rx_text_equal(result->finding->target, old->finding->target) &&
                    rx_text_equal(result->finding->backend, old->finding->backend) &&
                    rx_text_equal(entry->from, entry->twin->from);
    size_t known = 0;
    for (size_t i = 0; i < result->finding->witnesses.count; i++) {
        const rx_witness *witness = &result->finding->witnesses.items[i];
        for (size_t j = 0; j < old->finding->witnesses.count; j++) {
            known +=
                old->finding->witnesses.items[j].kind == witness->kind &&
                (is_alike || rx_text_equal(old->finding->witnesses.items[j].text, witness->text));
        }
    }
    return known == result->finding->witnesses.count;
}

bool rx_lock_is_same_difference(const rx_lock_entry *entry, const rx_lock_result *result) {
    const rx_lock_result *old = result->twin;
    return has_same_subject(entry, result) &&
           rx_text_equal(result->finding->verdict, old->finding->verdict) &&
           rx_texts_equal(&result->finding->rules, &old->finding->rules) &&
           has_no_new_witness(entry, result) &&
           result->finding->witnesses.count == old->finding->witnesses.count;
}

void rx_lock_take_decision(const rx_lock_entry *entry, rx_lock_result *result) {
    const rx_lock_result *old = result->twin;
    if (rx_lock_is_same_difference(entry, result)) {
        result->decision = old->decision;
        result->previous = old->previous;
    } else if (rx_lock_is_difference(result) || entry->kind != entry->twin->kind) {
        result->previous = rx_decision_is_made(old->decision) ? old->decision : old->previous;
    }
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
    return has_same_subject(entry, result) &&
           rank_of(result->finding->verdict) >= rank_of(old->finding->verdict) &&
           level <= old->finding->level && rx_texts_have(&old->finding->rules, rule) &&
           has_no_new_witness(entry, result);
}
