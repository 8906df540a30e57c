#include "project/lock/lock.h"

#include <stdlib.h>
#include <string.h>

#include "base/buffer.h"

const char *const rx_decision_names[] = {"unreviewed", "preserves", "narrows on purpose",
                                         "moved to application validation", NULL};
const char *const rx_locked_kind_names[] = {"pattern", "expression",  "request", "schema",
                                            "choice",  "json_object", "grammar", "structural_tag",
                                            "order",   NULL};

typedef void text_visitor(void *context, rx_text *text);

static void visit_texts(rx_lock_finding *finding, text_visitor *visit, void *context) {
    visit(context, &finding->target);
    visit(context, &finding->backend);
    visit(context, &finding->keyword);
    visit(context, &finding->value);
    visit(context, &finding->verdict);
    for (size_t i = 0; i < finding->rules.count; i++) {
        visit(context, &finding->rules.items[i]);
    }
    for (size_t i = 0; i < finding->witnesses.count; i++) {
        visit(context, &finding->witnesses.items[i].text);
    }
}

static void add_to_key(void *key, rx_text *text) {
    uint32_t length = (uint32_t)text->length;
    rx_buffer_add(key, RX_BYTES_OF(length));
    rx_buffer_add(key, *text);
}

static void copy_text(void *arena, rx_text *text) {
    *text = text->length ? rx_text_copy(arena, *text) : rx_text_of("");
}

const rx_lock_finding *rx_lock_keep_finding(rx_lock_findings *findings,
                                            const rx_lock_finding *finding) {
    rx_lock_finding copy = *finding;
    rx_buffer key = {0};
    rx_buffer_add_byte(&key, (char)copy.level);
    rx_buffer_add_byte(&key, (char)copy.witnesses.count);
    for (size_t i = 0; i < copy.witnesses.count; i++) {
        rx_buffer_add_byte(&key, (char)copy.witnesses.items[i].kind);
    }
    visit_texts(&copy, add_to_key, &key);
    rx_lock_finding *kept = rx_text_map_get(&findings->known, rx_buffer_text(&key));
    if (!kept) {
        copy.rules.capacity = copy.rules.count;
        copy.rules.items =
            rx_arena_copy(findings->arena, copy.rules.items, copy.rules.count, sizeof(rx_text));
        visit_texts(&copy, copy_text, findings->arena);
        kept = rx_arena_copy(findings->arena, &copy, 1, sizeof copy);
        rx_text_map_put(findings->arena, &findings->known, rx_buffer_text(&key), kept);
    }
    rx_buffer_free(&key);
    return kept;
}

bool rx_lock_is_difference(const rx_lock_result *result) {
    return result->finding->rules.count > 0;
}

bool rx_decision_is_made(rx_decision decision) {
    return decision.kind != RX_DECISION_UNREVIEWED || decision.reason.length;
}

static int compare_sizes(size_t a, size_t b) {
    return (a > b) - (a < b);
}

int rx_lock_compare_texts(rx_text a, rx_text b) {
    size_t shared = a.length < b.length ? a.length : b.length;
    int order = shared ? memcmp(a.data, b.data, shared) : 0;
    return order ? order : compare_sizes(a.length, b.length);
}

void rx_texts_insert(rx_arena *arena, rx_texts *texts, rx_text text) {
    if (rx_texts_have(texts, text)) {
        return;
    }
    RX_PUSH(arena, *texts, text);
    for (size_t i = texts->count - 1; i && rx_lock_compare_texts(text, texts->items[i - 1]) < 0;
         i--) {
        texts->items[i] = texts->items[i - 1];
        texts->items[i - 1] = text;
    }
}

bool rx_texts_have(const rx_texts *texts, rx_text text) {
    for (size_t i = 0; i < texts->count; i++) {
        if (rx_text_equal(texts->items[i], text)) {
            return true;
        }
    }
    return false;
}

bool rx_texts_equal(const rx_texts *a, const rx_texts *b) {
    bool is_equal = a->count == b->count;
    for (size_t i = 0; is_equal && i < a->count; i++) {
        is_equal = rx_text_equal(a->items[i], b->items[i]);
    }
    return is_equal;
}

void rx_lock_append_entries(rx_arena *arena, rx_lock_entries *entries,
                            const rx_lock_entries *more) {
    for (size_t i = 0; i < more->count; i++) {
        RX_PUSH(arena, *entries, more->items[i]);
    }
}

/* Compares pairs of texts until one differs. */
static int compare_pairs(const rx_text *pairs, size_t count) {
    int order = 0;
    for (size_t i = 0; !order && i < count; i += 2) {
        order = rx_lock_compare_texts(pairs[i], pairs[i + 1]);
    }
    return order;
}

#define COMPARE_PAIRS(...)                                                                         \
    compare_pairs((rx_text[]){__VA_ARGS__}, sizeof((rx_text[]){__VA_ARGS__}) / sizeof(rx_text))

static rx_text first_rule(const rx_lock_result *result) {
    return result->finding->rules.count ? result->finding->rules.items[0] : (rx_text){0};
}

static int by_subject(const void *first, const void *second) {
    const rx_lock_result *a = first;
    const rx_lock_result *b = second;
    return COMPARE_PAIRS(a->at, b->at, a->finding->keyword, b->finding->keyword, a->finding->target,
                         b->finding->target, first_rule(a), first_rule(b), a->finding->verdict,
                         b->finding->verdict, a->finding->value, b->finding->value);
}

static int by_name(const void *first, const void *second) {
    const rx_lock_entry *a = *(rx_lock_entry *const *)first;
    const rx_lock_entry *b = *(rx_lock_entry *const *)second;
    int order = COMPARE_PAIRS(a->id, b->id, a->pointer, b->pointer, a->context, b->context,
                              a->content, b->content, a->from, b->from);
    order = order ? order : compare_sizes(a->kind, b->kind);
    return order ? order : compare_sizes(a->number, b->number);
}

static int by_path(const void *first, const void *second) {
    return rx_lock_compare_texts((*(rx_lock_file *const *)first)->path,
                                 (*(rx_lock_file *const *)second)->path);
}

static int by_id(const void *first, const void *second) {
    return rx_lock_compare_texts(((const rx_lock_target *)first)->id,
                                 ((const rx_lock_target *)second)->id);
}

static void sort(void *items, size_t count, size_t size, int (*order)(const void *, const void *)) {
    if (count) {
        qsort(items, count, size, order);
    }
}

void rx_lock_sort_entries(rx_lock_entries *entries) {
    for (size_t i = 0; i < entries->count; i++) {
        rx_lock_entry *entry = entries->items[i];
        entry->number = i;
        sort(entry->results.items, entry->results.count, sizeof(rx_lock_result), by_subject);
    }
    sort((void *)entries->items, entries->count, sizeof(rx_lock_entry *), by_name);
}

void rx_lock_sort(rx_lock *lock) {
    sort(lock->targets.items, lock->targets.count, sizeof(rx_lock_target), by_id);
    sort((void *)lock->files.items, lock->files.count, sizeof(rx_lock_file *), by_path);
    for (size_t i = 0; i < lock->files.count; i++) {
        rx_lock_sort_entries(&lock->files.items[i]->entries);
        rx_lock_sort_entries(&lock->files.items[i]->left_out);
    }
    rx_lock_sort_entries(&lock->order.entries);
}

rx_lock_file *rx_lock_find_file(const rx_lock *lock, rx_text path) {
    const rx_lock_file *wanted = &(rx_lock_file){.path = path};
    rx_lock_file **found =
        lock->files.count
            ? (rx_lock_file **)bsearch((const void *)&wanted, (const void *)lock->files.items,
                                       lock->files.count, sizeof(rx_lock_file *), by_path)
            : NULL;
    return found ? *found : NULL;
}

const rx_lock_target *rx_lock_find_target(const rx_lock *lock, rx_text id) {
    for (size_t i = 0; i < lock->targets.count; i++) {
        if (rx_text_equal(lock->targets.items[i].id, id)) {
            return &lock->targets.items[i];
        }
    }
    return NULL;
}
