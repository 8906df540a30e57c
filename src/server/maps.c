#include "server/maps.h"

#include <string.h>

#include "base/table.h"

/* To measure a smaller collection again is cheaper than to remember it. */
enum { REMEMBERED_SIZE = 64 };

typedef struct {
    const rx_strings *keywords;
    rx_map_visitor *visit;
    void *user;
    rx_marks entered; /* by address, as each alias is a map of its own to a server */
    rx_buffer pointer;
    bool starts_at_root;
    rx_schemas referring;
} walk;

/* `around` is the nearest map, or NULL if references are not followed. `is_holder` says that
 * `value` is a map of schemas, and is none itself. */
static bool enter(walk *w, const rx_schema *around, const rx_value *value, bool is_holder) {
    if (!rx_marks_set_at(&w->entered, (uintptr_t)value, 0)) {
        return true;
    }
    bool is_map = rx_value_is(value, RX_VALUE_MAP);
    around = around && is_map ? rx_subschema(around, value) : around;
    if (is_map && rx_schema_get(around, RX_KW_REF)) {
        RX_PUSH(w->entered.arena, w->referring, around);
    }
    bool goes_on = !is_map || is_holder ||
                   w->visit(w->user, &(rx_schema_group){value, rx_buffer_text(&w->pointer),
                                                        w->starts_at_root, false});
    size_t length = w->pointer.length;
    for (size_t i = 0; goes_on && i < rx_value_count(value); i++) {
        const rx_value *child = rx_value_at(value, i);
        bool chooses = w->keywords->count && is_map && !is_holder;
        if (chooses && !rx_strings_contain(w->keywords, rx_value_name_at(value, i))) {
            continue;
        }
        /* A list within a list is not searched. */
        if (rx_value_is(child, RX_VALUE_MAP) || (is_map && rx_value_count(child))) {
            rx_add_member_step(&w->pointer, value, i);
            goes_on = enter(w, around, child,
                            chooses && rx_holds_map(rx_keyword_named(rx_value_name_at(value, i))));
            w->pointer.length = length;
        }
    }
    return goes_on;
}

bool rx_visit_maps(const rx_schema_query *query, rx_map_visitor *visit, void *user) {
    return rx_visit_subschemas(query, &(rx_strings){0}, visit, user);
}

bool rx_visit_subschemas(const rx_schema_query *query, const rx_strings *keywords,
                         rx_map_visitor *visit, void *user) {
    rx_arena arena = {0};
    walk w = {.keywords = keywords, .visit = visit, .user = user, .entered.arena = &arena};
    const rx_schema *top = NULL;
    if (query->root && query->root != query->schema) {
        top = rx_schema_for(query->index ? query->index : rx_index_schemas(&arena, query->root),
                            query->schema);
    }
    bool goes_on =
        !rx_value_is(query->schema, RX_VALUE_MAP) || enter(&w, top, query->schema, false);
    w.starts_at_root = true;
    /* The list grows while it is read, so references in what they lead to are followed too. */
    for (size_t i = 0; goes_on && i < w.referring.count; i++) {
        rx_link link = rx_schema_link(w.referring.items[i], RX_KW_REF);
        if (rx_schema_is_object(link.schema)) {
            w.pointer.length = 0;
            rx_buffer_add(&w.pointer, link.pointer);
            goes_on = enter(&w, link.schema, link.schema->value, false);
        }
    }
    rx_buffer_free(&w.pointer);
    rx_arena_free(&arena);
    return goes_on;
}

static bool has_nul(rx_text text) {
    return text.length && memchr(text.data, '\0', text.length);
}

static bool holds_nul(rx_marks *entered, const rx_value *value) {
    if (!rx_value_count(value)) {
        return rx_value_is(value, RX_VALUE_STRING) && has_nul(rx_value_text(value));
    }
    bool is_map = rx_value_is(value, RX_VALUE_MAP);
    bool is_new = rx_marks_set_at(entered, (uintptr_t)rx_value_at(value, 0), 0);
    bool found = false;
    for (size_t i = 0; is_new && !found && i < rx_value_count(value); i++) {
        found = (is_map && has_nul(rx_value_name_at(value, i))) ||
                holds_nul(entered, rx_value_at(value, i));
    }
    return found;
}

bool rx_holds_nul(const rx_value *value) {
    rx_arena scratch = {0};
    bool found = holds_nul(&(rx_marks){.arena = &scratch}, value);
    rx_arena_free(&scratch);
    return found;
}

typedef struct {
    rx_table heights; /* by address; aliases share collections */
    size_t met;
} measuring;

static uint32_t height_of(measuring *m, const rx_value *value) {
    m->met++;
    if (!rx_value_count(value)) {
        return rx_value_is(value, RX_VALUE_MAP) || rx_value_is(value, RX_VALUE_LIST);
    }
    uint64_t address = (uintptr_t)rx_value_at(value, 0);
    rx_key key = {(uint32_t)address, (uint32_t)(address >> 32), 0};
    uint32_t height = rx_table_get(&m->heights, key);
    if (height) {
        return height;
    }
    size_t met_before = m->met;
    for (size_t i = 0; i < rx_value_count(value); i++) {
        uint32_t below = height_of(m, rx_value_at(value, i));
        height = below > height ? below : height;
    }
    if (m->met - met_before > REMEMBERED_SIZE) {
        rx_table_put(&m->heights, key, height + 1);
    }
    return height + 1;
}

size_t rx_nesting_depth(const rx_value *schema) {
    measuring m = {0};
    size_t depth = rx_value_is(schema, RX_VALUE_MAP) ? height_of(&m, schema) : 0;
    rx_table_free(&m.heights);
    return depth;
}
