#include "extract/dispatch/inventory_file.h"

#include "base/suggest.h"
#include "extract/collect.h"
#include "extract/detect_schema.h"
#include "extract/grammar.h"
#include "extract/javascript/flags.h"
#include "extract/other_kinds.h"
#include "extract/python/flags.h"
#include "extract/schema.h"
#include "extract/unknown_parts.h"

/* Each list of keys ends with NULL. */
static const char *const section_keys[] = {"regexes", "schemas", "grammars", "structural_tags",
                                           NULL};
/* Only these show an inventory among the files of other tools. */
#define REGEX_KEYS "pattern", "id", "context", "from", "accept", "reject", "prompt", "$comment"
#define SCHEMA_KEYS "schema", "id", "from", "accept", "reject", "prompt"
#define OWNER_KEYS "id", "from", "accept", "reject", "prompt", "name", "sent"
static const char *const grammar_keys[] = {"grammar", OWNER_KEYS, NULL};
static const char *const tag_keys[] = {"structural_tag", OWNER_KEYS, NULL};
static const char *const regex_keys[] = {REGEX_KEYS, "name", "sent", "flags", "beside", NULL};
static const char *const schema_keys[] = {SCHEMA_KEYS, "name",       "sent", "tool",
                                          "partial",   "validators", NULL};
static const char *const context_names[] = {"regex", "schema", "key", "terminal", NULL};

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
    if (!name || !rx_reading_expect(reading, "from", name, RX_VALUE_STRING)) {
        return !name;
    }
    entry->source = rx_reading_dialect(reading, rx_value_text(name), rx_value_offset(name));
    return entry->source != NULL;
}

static bool read_context(rx_reading *reading, const rx_value *name, rx_entry *entry) {
    entry->context = reading->default_context;
    if (!name || !rx_reading_expect(reading, "context", name, RX_VALUE_STRING)) {
        return !name;
    }
    bool known = rx_context_from_name(rx_value_text(name), &entry->context);
    if (!known) {
        rx_reading_unknown(reading, "context", name, context_names);
    }
    return known;
}

/* Those of Python are in upper case. */
static bool read_flags(rx_reading *reading, const rx_value *flags, rx_entry *entry) {
    if (!flags || !rx_reading_expect(reading, "flags", flags, RX_VALUE_STRING)) {
        return !flags;
    }
    rx_arena *arena = &reading->input->arena;
    rx_text letters = rx_value_text(flags);
    if (rx_text_skip(letters, 0, "dgimsuvy") == letters.length) {
        const rx_dialect *ecma =
            rx_reading_dialect(reading, rx_text_of("ecma"), rx_value_offset(flags));
        entry->lost_flags = ecma ? rx_js_lost_flags(arena, ecma, entry->pattern, letters) : NULL;
    } else if (rx_text_skip(letters, 0, "AIMSX?") == letters.length) {
        entry->lost_flags = rx_py_lost_flag_letters(arena, entry->pattern, letters);
    } else {
        rx_reading_error(
            reading, rx_value_offset(flags),
            "'flags' has the letters of JavaScript, such as i, or of Python, such as IM");
        return false;
    }
    return true;
}

/* Reads what all items have in common. The first of `keys` is the required one. */
static bool read_item(rx_reading *reading, const rx_value *item, const char *const *keys,
                      rx_entry *entry) {
    if (!rx_value_is(item, RX_VALUE_MAP)) {
        rx_reading_error(reading, rx_value_offset(item),
                         "an item must be a map, not %s; write it as {\"%s\": ...}",
                         rx_value_kind_name(rx_value_kind_of(item)), keys[0]);
        return false;
    }
    bool valid = rx_reading_check_keys(reading, item, keys);
    if (valid && !rx_value_get(item, keys[0])) {
        rx_reading_error(reading, rx_value_offset(item), "this item has no '%s'", keys[0]);
        valid = false;
    }
    const rx_value *id = optional(item, "id");
    *entry = (rx_entry){.id = id ? rx_value_text(id) : rx_text_of(""),
                        .accept = optional(item, "accept"),
                        .reject = optional(item, "reject"),
                        .prompt = optional(item, "prompt")};
    valid = (!id || check_text(reading, "id", id)) && valid;
    valid = check_optional(reading, item, "accept", RX_VALUE_LIST) && valid;
    valid = check_optional(reading, item, "reject", RX_VALUE_LIST) && valid;
    valid = check_optional(reading, item, "prompt", RX_VALUE_STRING) && valid;
    const rx_value *name = optional(item, "name");
    const rx_value *sent = optional(item, "sent");
    valid = (!name || check_text(reading, "name", name)) && valid;
    valid = check_optional(reading, item, "sent", RX_VALUE_BOOLEAN) && valid;
    reading->declared = (rx_subject){"model", name ? rx_value_text(name) : rx_text_of("")};
    reading->is_unsent = sent && !rx_value_is_true(sent);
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
    valid = check_optional(reading, item, "beside", RX_VALUE_MAP) && valid;
    entry.pattern = rx_value_text(pattern);
    entry.schema = optional(item, "beside");
    if (valid && read_flags(reading, optional(item, "flags"), &entry)) {
        entry.comment = rx_value_get(item, "$comment");
        size_t entered = rx_reading_enter_key(reading, "pattern");
        rx_add_pattern(reading, entry, pattern);
        rx_reading_leave(reading, entered);
    }
}

static void read_validator(rx_reading *reading, const rx_value *validator, rx_entry *entry) {
    if (rx_reading_expect(reading, "validators[]", validator, RX_VALUE_MAP) &&
        rx_reading_check_keys(reading, validator, RX_NAMES("from", "flags"))) {
        read_source(reading, optional(validator, "from"), entry);
        read_flags(reading, optional(validator, "flags"), entry);
    }
}

/* For the patterns from item `first` of the input on, which are still the reader's to change. */
static void read_validators(rx_reading *reading, const rx_value *validators, size_t first) {
    const rx_input *input = reading->input;
    rx_arena scratch = {0};
    rx_text_map entries = {0};
    for (size_t i = first; i < input->items.count; i++) {
        const rx_entry *entry = input->items.items[i].entry;
        if (entry) {
            rx_text within = rx_text_slice(entry->pointer, entry->constraint->pointer.length,
                                           entry->pointer.length);
            rx_text_map_put(&scratch, &entries, within, (void *)entry);
        }
    }
    for (size_t i = 0; i < rx_value_count(validators); i++) {
        rx_entry *entry = rx_text_map_get(&entries, rx_value_name_at(validators, i));
        if (entry) {
            read_validator(reading, rx_value_at(validators, i), entry);
        } else {
            rx_reading_error(reading, rx_value_offset(rx_value_key_at(validators, i)),
                             "the schema has no pattern at this pointer");
        }
    }
    rx_arena_free(&scratch);
}

static void add_schema(rx_reading *reading, const rx_value *schema, const rx_entry *owner) {
    size_t entered = rx_reading_enter_key(reading, "schema");
    if (rx_value_is(schema, RX_VALUE_UNKNOWN)) {
        rx_open_constraint open = {.constraint = {.kind = RX_CONSTRAINT_SCHEMA, .value = schema}};
        rx_open_constraint_at(reading, &open, owner);
        rx_close_constraint(reading, &open);
    } else {
        rx_read_schema(reading, schema, owner);
    }
    rx_reading_leave(reading, entered);
}

static void read_schema(rx_reading *reading, const rx_value *item) {
    rx_entry owner;
    if (!read_item(reading, item, schema_keys, &owner)) {
        return;
    }
    const rx_value *schema = rx_value_get(item, "schema");
    bool valid = !rx_value_is(schema, RX_VALUE_BOOLEAN) &&
                 rx_reading_expect(reading, "schema", schema, RX_VALUE_MAP);
    valid = check_optional(reading, item, "tool", RX_VALUE_BOOLEAN) && valid;
    valid = check_optional(reading, item, "partial", RX_VALUE_BOOLEAN) && valid;
    if (!check_optional(reading, item, "validators", RX_VALUE_MAP) || !valid) {
        return;
    }
    if (rx_value_is_true(rx_value_get(item, "tool"))) {
        reading->field.is_of_tool = true;
        reading->name = reading->declared.name;
        reading->declared.kind = "tool";
    }
    if (rx_value_is_true(rx_value_get(item, "partial"))) {
        reading->unknown_part =
            (rx_value_origin){.file = reading->file,
                              .span = rx_field_of(reading, rx_value_key(item, "partial")).span};
        schema = rx_restore_unknown_parts(reading, schema);
    }
    size_t first = reading->input->items.count;
    add_schema(reading, schema, &owner);
    if (optional(item, "validators")) {
        read_validators(reading, rx_value_get(item, "validators"), first);
    }
}

static void read_grammar_item(rx_reading *reading, const rx_value *item, const char *const *keys,
                              rx_value_kind kind) {
    rx_entry owner;
    if (!read_item(reading, item, keys, &owner)) {
        return;
    }
    const rx_value *value = rx_value_get(item, keys[0]);
    bool valid = rx_reading_expect(reading, keys[0], value, kind);
    valid = check_text_examples(reading, "accept[]", owner.accept) && valid;
    if (check_text_examples(reading, "reject[]", owner.reject) && valid) {
        size_t entered = rx_reading_enter_key(reading, keys[0]);
        (kind == RX_VALUE_MAP ? rx_read_structural_tag : rx_read_grammar_string)(reading, value,
                                                                                 &owner);
        rx_reading_leave(reading, entered);
    }
}

static void read_grammar(rx_reading *reading, const rx_value *item) {
    read_grammar_item(reading, item, grammar_keys, RX_VALUE_STRING);
}

static void read_tag(rx_reading *reading, const rx_value *item) {
    read_grammar_item(reading, item, tag_keys, RX_VALUE_MAP);
}

static void forget_item(rx_reading *reading) {
    reading->field = (rx_request_field){0};
    reading->name = (rx_text){0};
    reading->declared = (rx_subject){0};
    reading->unknown_part = (rx_value_origin){0};
    reading->is_unsent = false;
}

static void read_section(rx_reading *reading, const char *name, const rx_value *items,
                         void (*read)(rx_reading *, const rx_value *)) {
    if (rx_value_is(items, RX_VALUE_NULL) ||
        !rx_reading_expect(reading, name, items, RX_VALUE_LIST)) {
        return;
    }
    size_t section = rx_reading_enter_key(reading, name);
    for (size_t i = 0; i < rx_value_count(items); i++) {
        size_t entered = rx_reading_enter(reading, items, i);
        read(reading, rx_value_at(items, i));
        forget_item(reading);
        rx_reading_leave(reading, entered);
    }
    rx_reading_leave(reading, section);
}

void rx_read_inventory(rx_reading *reading, const rx_value *root) {
    rx_reading_check_keys(reading, root, section_keys);
    for (size_t i = 0; i < rx_value_count(root); i++) {
        rx_text name = rx_value_name_at(root, i);
        if (rx_text_is(name, "regexes")) {
            read_section(reading, "regexes", rx_value_at(root, i), read_regex);
        } else if (rx_text_is(name, "schemas")) {
            read_section(reading, "schemas", rx_value_at(root, i), read_schema);
        } else if (rx_text_is(name, "grammars")) {
            read_section(reading, "grammars", rx_value_at(root, i), read_grammar);
        } else if (rx_text_is(name, "structural_tags")) {
            read_section(reading, "structural_tags", rx_value_at(root, i), read_tag);
        }
    }
}

static size_t count_keys_like(const rx_value *map, const char *const *known) {
    size_t count = 0;
    for (size_t i = 0; rx_value_is(map, RX_VALUE_MAP) && i < rx_value_count(map); i++) {
        count += rx_closest(rx_value_name_at(map, i), known) != NULL;
    }
    return count;
}

/* Whether an item has the first of `keys`, and unless `is_lenient`, nothing foreign. */
static bool has_item(const rx_value *items, const char *const *keys, bool is_lenient) {
    for (size_t i = 0; rx_value_is(items, RX_VALUE_LIST) && i < rx_value_count(items); i++) {
        const rx_value *item = rx_value_at(items, i);
        if (count_keys_like(item, (const char *const[]){keys[0], NULL}) &&
            (is_lenient || count_keys_like(item, keys) == rx_value_count(item))) {
            return true;
        }
    }
    return false;
}

/* A misspelt section counts, or its patterns would pass unseen. But other tools have "regexes" and
 * "schemas" too, so beside foreign keys a section must look just like ours. */
bool rx_is_inventory(const rx_value *root) {
    size_t sections = count_keys_like(root, section_keys);
    if (!sections || rx_is_evident_schema(root)) {
        return false;
    }
    bool is_alone = sections == rx_value_count(root);
    for (size_t i = 0; i < rx_value_count(root); i++) {
        const char *section = rx_closest(rx_value_name_at(root, i), section_keys);
        const rx_value *items = rx_value_at(root, i);
        bool of_regexes = section == section_keys[0];
        const char *const *keys = of_regexes                   ? RX_NAMES(REGEX_KEYS)
                                  : section == section_keys[1] ? RX_NAMES(SCHEMA_KEYS)
                                  : section == section_keys[2] ? grammar_keys
                                                               : tag_keys;
        if ((of_regexes && is_alone) || (section && has_item(items, keys, is_alone))) {
            return true;
        }
    }
    return false;
}
