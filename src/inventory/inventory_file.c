/* Reads an inventory file: lists of regexes and of schemas. It is our own format, so anything
 * unexpected is a mistake. A faulty item is left out, and the others are still read. */
#include "base/suggest.h"
#include "inventory/keywords.h"
#include "inventory/reader.h"

/* Each list of keys ends with NULL. */
static const char *const section_keys[] = {"regexes", "schemas", NULL};
static const char *const regex_keys[] = {"pattern", "id",     "context", "from",
                                         "accept",  "reject", "prompt",  NULL};
static const char *const schema_keys[] = {"schema", "id",     "from", "accept",
                                          "reject", "prompt", NULL};
static const char *const context_names[] = {"regex", "schema", "key", NULL};

static const char *closest(rx_text name, const char *const *known) {
    rx_suggestion suggestion = {.wanted = name};
    for (; *known; known++) {
        rx_suggest(&suggestion, *known);
    }
    return suggestion.best;
}

static void report_unknown(rx_reading *reading, const char *what, const rx_value *name,
                           const char *const *known) {
    rx_buffer advice = {0};
    const char *suggestion = closest(rx_value_text(name), known);
    if (suggestion) {
        rx_buffer_format(&advice, "did you mean '%s'?", suggestion);
    }
    for (size_t i = 0; !suggestion && known[i]; i++) {
        rx_buffer_format(&advice, "%s%s",
                         !i             ? "expected "
                         : known[i + 1] ? ", "
                                        : " or ",
                         known[i]);
    }
    rx_reading_error(reading, rx_value_offset(name), "unknown %s '%.*s'; %s", what,
                     RX_TEXT_ARGS(rx_value_text(name)), advice.data);
    rx_buffer_free(&advice);
}

static bool check_keys(rx_reading *reading, const rx_value *map, const char *const *known) {
    bool valid = true;
    unsigned seen = 0;
    for (size_t i = 0; i < rx_value_count(map); i++) {
        const rx_value *key = rx_value_key_at(map, i);
        size_t index = 0;
        while (known[index] && !rx_text_is(rx_value_text(key), known[index])) {
            index++;
        }
        if (!known[index]) {
            report_unknown(reading, "key", key, known);
        } else if (seen & 1U << index) {
            rx_reading_error(reading, rx_value_offset(key), "'%s' is given twice", known[index]);
        } else {
            seen |= 1U << index;
            continue;
        }
        valid = false;
    }
    return valid;
}

/* Null, which YAML makes of a key left empty, is as good as absent where it changes no result. */
static const rx_value *optional(const rx_value *map, const char *key) {
    const rx_value *value = rx_value_get(map, key);
    return rx_value_is(value, RX_VALUE_NULL) ? NULL : value;
}

static bool check_optional(rx_reading *reading, const rx_value *item, const char *key,
                           rx_value_kind kind) {
    const rx_value *value = optional(item, key);
    return !value || rx_reading_expect(reading, key, value, kind);
}

/* Where only text makes sense, YAML's 007 or true is the text as written. */
static bool check_text(rx_reading *reading, const char *name, const rx_value *value) {
    return rx_value_is(value, RX_VALUE_NUMBER) || rx_value_is(value, RX_VALUE_BOOLEAN) ||
           rx_reading_expect(reading, name, value, RX_VALUE_STRING);
}

static bool check_text_examples(rx_reading *reading, const char *name, const rx_value *examples) {
    bool valid = true;
    for (size_t i = 0; examples && i < rx_value_count(examples); i++) {
        valid = check_text(reading, name, rx_value_at(examples, i)) && valid;
    }
    return valid;
}

static bool read_source(rx_reading *reading, const rx_value *name, rx_entry *entry) {
    const char *error = NULL;
    if (!name || !rx_reading_expect(reading, "from", name, RX_VALUE_STRING)) {
        return !name;
    }
    entry->source =
        reading->client->find_dialect(reading->client->user, rx_value_text(name), &error);
    if (!entry->source) {
        rx_reading_error(reading, rx_value_offset(name), "%s", error);
    }
    return entry->source != NULL;
}

static bool read_context(rx_reading *reading, const rx_value *name, rx_entry *entry) {
    entry->context = reading->client->default_context;
    if (!name || !rx_reading_expect(reading, "context", name, RX_VALUE_STRING)) {
        return !name;
    }
    bool known = rx_context_from_name(rx_value_text(name), &entry->context);
    if (!known) {
        report_unknown(reading, "context", name, context_names);
    }
    return known;
}

/* Reads what regexes and schemas have in common. The first of `keys` is the required one. */
static bool read_item(rx_reading *reading, const rx_value *item, const char *const *keys,
                      rx_entry *entry) {
    if (!rx_value_is(item, RX_VALUE_MAP)) {
        rx_reading_error(reading, rx_value_offset(item),
                         "an item must be a map, not %s; write it as {\"%s\": ...}",
                         rx_value_kind_name(rx_value_kind_of(item)), keys[0]);
        return false;
    }
    bool valid = check_keys(reading, item, keys);
    if (valid && !rx_value_get(item, keys[0])) {
        rx_reading_error(reading, rx_value_offset(item), "this item has no '%s'", keys[0]);
        valid = false;
    }
    const rx_value *id = optional(item, "id");
    *entry = (rx_entry){.id = id ? rx_value_text(id) : rx_text_of(""),
                        .accept = optional(item, "accept"),
                        .reject = optional(item, "reject")};
    valid = (!id || check_text(reading, "id", id)) && valid;
    valid = check_optional(reading, item, "accept", RX_VALUE_LIST) && valid;
    valid = check_optional(reading, item, "reject", RX_VALUE_LIST) && valid;
    valid = check_optional(reading, item, "prompt", RX_VALUE_STRING) && valid;
    return read_source(reading, rx_value_get(item, "from"), entry) && valid;
}

static void read_regex(rx_reading *reading, const rx_value *item) {
    rx_entry entry;
    if (!read_item(reading, item, regex_keys, &entry)) {
        return;
    }
    const rx_value *pattern = rx_value_get(item, "pattern");
    bool valid = rx_reading_expect(reading, "pattern", pattern, RX_VALUE_STRING);
    valid = read_context(reading, rx_value_get(item, "context"), &entry) && valid;
    valid = check_text_examples(reading, "accept[]", entry.accept) && valid;
    valid = check_text_examples(reading, "reject[]", entry.reject) && valid;
    if (valid) {
        size_t entered = rx_reading_enter_key(reading, rx_text_of("pattern"));
        rx_reading_emit(reading, entry, pattern);
        rx_reading_leave(reading, entered);
    }
}

static void read_schema(rx_reading *reading, const rx_value *item) {
    rx_entry owner;
    if (!read_item(reading, item, schema_keys, &owner)) {
        return;
    }
    const rx_value *schema = rx_value_get(item, "schema");
    if (!rx_value_is(schema, RX_VALUE_BOOLEAN) &&
        rx_reading_expect(reading, "schema", schema, RX_VALUE_MAP)) {
        size_t entered = rx_reading_enter_key(reading, rx_text_of("schema"));
        rx_read_schema(reading, schema, &owner);
        rx_reading_leave(reading, entered);
    }
}

static void read_section(rx_reading *reading, const char *name, const rx_value *items,
                         void (*read)(rx_reading *, const rx_value *)) {
    if (rx_value_is(items, RX_VALUE_NULL) ||
        !rx_reading_expect(reading, name, items, RX_VALUE_LIST)) {
        return;
    }
    size_t section = rx_reading_enter_key(reading, rx_text_of(name));
    for (size_t i = 0; i < rx_value_count(items); i++) {
        size_t entered = rx_reading_enter_index(reading, i);
        read(reading, rx_value_at(items, i));
        rx_reading_leave(reading, entered);
    }
    rx_reading_leave(reading, section);
}

static void read_root(rx_reading *reading, const rx_value *root) {
    check_keys(reading, root, section_keys);
    for (size_t i = 0; i < rx_value_count(root); i++) {
        rx_text name = rx_value_text(rx_value_key_at(root, i));
        if (rx_text_is(name, "regexes")) {
            read_section(reading, "regexes", rx_value_at(root, i), read_regex);
        } else if (rx_text_is(name, "schemas")) {
            read_section(reading, "schemas", rx_value_at(root, i), read_schema);
        }
    }
}

/* A misspelt section counts, or its patterns would pass unseen. A schema may have a key of its own
 * called "schemas", to refer into. */
static bool recognises(const rx_value *root) {
    if (!rx_value_is(root, RX_VALUE_MAP)) {
        return false;
    }
    if (rx_value_get(root, "regexes")) {
        return true;
    }
    const rx_value *schemas = rx_value_get(root, "schemas");
    bool has_section = schemas != NULL;
    for (size_t i = 0; i < rx_value_count(root) && !has_section; i++) {
        has_section = rx_value_is(rx_value_at(root, i), RX_VALUE_LIST) &&
                      closest(rx_value_text(rx_value_key_at(root, i)), section_keys);
    }
    return has_section && !rx_looks_like_schema(root);
}

const rx_reader rx_inventory_file_reader = {recognises, read_root};
