#include "extract/request_body.h"

#include <ctype.h>
#include <string.h>

#include "base/limits.h"
#include "base/suggest.h"
#include "document/code_value.h"
#include "extract/collect.h"
#include "extract/detect_schema.h"
#include "extract/request_tools.h"

/* A field whose value is a map of others is known by the name of a group of them. */
typedef enum {
    LEAF,
    TOP,
    OPTIONS,
    FORMAT,
    NAMED_SCHEMA,
    WRAPPER,
    CHOICE,
    SAMPLING,
    SETTINGS
} group;

typedef struct {
    const char *name;
    group parent;
    rx_field_role role;
    group members;
} known_field;

#define DESCRIBES RX_FIELD_DESCRIBES
#define CONSTRAINS RX_FIELD_CONSTRAINS
#define ADJUSTS RX_FIELD_ADJUSTS

static const known_field known_fields[] = {
    {"tools", TOP, DESCRIBES, LEAF},
    {"tool_choice", TOP, DESCRIBES, CHOICE},
    {"parallel_tool_calls", TOP, DESCRIBES, LEAF},
    {"response_format", TOP, DESCRIBES, FORMAT},
    {"output_format", TOP, DESCRIBES, FORMAT},
    {"text", TOP, DESCRIBES, WRAPPER},
    {"output_config", TOP, DESCRIBES, WRAPPER},
    {"structured_outputs", TOP, DESCRIBES, OPTIONS},
    {"guided_decoding", TOP, DESCRIBES, OPTIONS},
    {"sampling_params", TOP, DESCRIBES, SAMPLING},
    {"options", TOP, DESCRIBES, SETTINGS},
    {"guided_json", TOP, CONSTRAINS, LEAF},
    {"guided_regex", TOP, CONSTRAINS, LEAF},
    {"guided_choice", TOP, CONSTRAINS, LEAF},
    {"guided_grammar", TOP, CONSTRAINS, LEAF},
    {"structural_tag", TOP, CONSTRAINS, LEAF},
    {"json_schema", TOP, CONSTRAINS, LEAF},
    {"regex", TOP, CONSTRAINS, LEAF},
    {"grammar", TOP, CONSTRAINS, LEAF},
    {"ebnf", TOP, CONSTRAINS, LEAF},
    {"format", TOP, CONSTRAINS, LEAF},
    {"functions", TOP, CONSTRAINS, LEAF},
    {"function_call", TOP, ADJUSTS, LEAF},
    {"guided_whitespace_pattern", TOP, ADJUSTS, LEAF},
    {"guided_decoding_backend", TOP, ADJUSTS, LEAF},
    {"whitespace_pattern", TOP, ADJUSTS, LEAF},
    {"disable_any_whitespace", TOP, ADJUSTS, LEAF},
    {"disable_additional_properties", TOP, ADJUSTS, LEAF},
    {"json", OPTIONS, CONSTRAINS, LEAF},
    {"regex", OPTIONS, CONSTRAINS, LEAF},
    {"choice", OPTIONS, CONSTRAINS, LEAF},
    {"grammar", OPTIONS, CONSTRAINS, LEAF},
    {"json_object", OPTIONS, CONSTRAINS, LEAF},
    {"structural_tag", OPTIONS, CONSTRAINS, LEAF},
    {"whitespace_pattern", OPTIONS, ADJUSTS, LEAF},
    {"disable_any_whitespace", OPTIONS, ADJUSTS, LEAF},
    {"disable_additional_properties", OPTIONS, ADJUSTS, LEAF},
    {"json_schema", SAMPLING, CONSTRAINS, LEAF},
    {"regex", SAMPLING, CONSTRAINS, LEAF},
    {"ebnf", SAMPLING, CONSTRAINS, LEAF},
    {"structural_tag", SAMPLING, CONSTRAINS, LEAF},
    {"grammar", SAMPLING, CONSTRAINS, LEAF},
    {"guided_json", SAMPLING, CONSTRAINS, LEAF},
    {"guided_regex", SAMPLING, CONSTRAINS, LEAF},
    {"guided_choice", SAMPLING, CONSTRAINS, LEAF},
    {"guided_grammar", SAMPLING, CONSTRAINS, LEAF},
    {"structured_outputs", SAMPLING, DESCRIBES, OPTIONS},
    {"guided_decoding", SAMPLING, DESCRIBES, OPTIONS},
    {"response_format", SAMPLING, DESCRIBES, FORMAT},
    {"type", FORMAT, DESCRIBES, LEAF},
    {"name", FORMAT, DESCRIBES, LEAF},
    {"json_schema", FORMAT, DESCRIBES, NAMED_SCHEMA},
    {"schema", FORMAT, CONSTRAINS, LEAF},
    {"name", NAMED_SCHEMA, DESCRIBES, LEAF},
    {"schema", NAMED_SCHEMA, CONSTRAINS, LEAF},
    {"strict", NAMED_SCHEMA, DESCRIBES, LEAF},
    {"format", WRAPPER, DESCRIBES, FORMAT},
    {"format", SETTINGS, CONSTRAINS, LEAF},
    {"type", CHOICE, DESCRIBES, LEAF},
    {"name", CHOICE, DESCRIBES, LEAF},
    {"function", CHOICE, DESCRIBES, LEAF},
};

enum { FIELD_COUNT = sizeof known_fields / sizeof *known_fields };
/* A short name at the top is too close to other words. */
enum { SHORTEST_MISSPELT_NAME = 11, MOST_TYPING_ERRORS = 2 };

typedef struct {
    rx_reading *reading;
    rx_arena *arena;
    rx_body *body;
    rx_arena *scratch;                   /* for the lists, until their lengths are known */
    RX_VECTOR(const rx_value *) by_name; /* keys and values in turn */
    bool is_open;                        /* it may have members that are not seen */
    size_t strangers;
    bool is_in_extra_body;
} builder;

static const known_field *field_named(group parent, rx_text name) {
    for (size_t i = 0; i < FIELD_COUNT; i++) {
        if (known_fields[i].parent == parent && rx_text_is(name, known_fields[i].name)) {
            return &known_fields[i];
        }
    }
    return NULL;
}

static bool is_near(rx_text name, const char *known, size_t most_errors) {
    rx_suggestion suggestion = {.wanted = name};
    rx_suggest(&suggestion, known);
    return suggestion.best && suggestion.distance <= most_errors && !rx_text_is(name, known);
}

/* NULL unless it is one of the fields that tools have replaced. */
static const char *successor_of(const char *name) {
    return strcmp(name, "functions") == 0       ? "tools"
           : strcmp(name, "function_call") == 0 ? "tool_choice"
                                                : NULL;
}

static const known_field *field_meant(group parent, rx_text name) {
    if (parent == TOP && name.length && name.data[0] == 't' &&
        is_near(name, "tools", MOST_TYPING_ERRORS)) {
        return field_named(TOP, rx_text_of("tools"));
    }
    rx_suggestion suggestion = {.wanted = name};
    for (size_t i = 0; i < FIELD_COUNT; i++) {
        size_t length = strlen(known_fields[i].name);
        if (known_fields[i].parent == parent && !successor_of(known_fields[i].name) &&
            known_fields[i].members != SAMPLING &&
            ((parent != TOP && parent != SAMPLING) || length >= SHORTEST_MISSPELT_NAME) &&
            length + MOST_TYPING_ERRORS >= name.length &&
            name.length + MOST_TYPING_ERRORS >= length) {
            rx_suggest(&suggestion, known_fields[i].name);
        }
    }
    return suggestion.best && suggestion.distance <= MOST_TYPING_ERRORS
               ? field_named(parent, rx_text_of(suggestion.best))
               : NULL;
}

bool rx_may_be_request_field(rx_text name) {
    return rx_text_is(name, "extra_body") || field_named(TOP, name) || field_meant(TOP, name);
}

static const char *joined(const builder *b, const char *outer, rx_text name) {
    return rx_format(b->arena, "%s%s%.*s", outer, *outer ? "." : "", RX_TEXT_ARGS(name));
}

/* `name` must last. */
static void list_by_name(builder *b, const char *name, const rx_value *value) {
    RX_PUSH(b->scratch, b->by_name,
            rx_made_scalar(b->scratch, RX_VALUE_STRING, rx_text_of(name), 0));
    RX_PUSH(b->scratch, b->by_name, value);
}

static const rx_value *unknown(const builder *b) {
    return rx_code_scalar(b->arena, RX_VALUE_UNKNOWN, rx_text_of(""), (rx_span){0});
}

static void add_field(builder *b, rx_body_field field, const rx_value *key) {
    field.place = rx_field_of(b->reading, key).span;
    RX_PUSH(b->scratch, b->body->fields, field);
    /* The reader of Python sees through json.dumps, so there a map may be sent as a string. */
    bool may_be_string =
        b->reading->in_code && rx_value_is(field.value, RX_VALUE_MAP) &&
        (rx_text_ends_with(rx_text_of(field.name), "structural_tag") ||
         RX_TEXT_IS_ANY(rx_text_of(field.name), "json_schema", "sampling_params.json_schema"));
    list_by_name(b, field.name, may_be_string ? unknown(b) : field.value);
}

static bool has_capital(rx_text name) {
    for (size_t i = 0; i < name.length; i++) {
        if (isupper((unsigned char)name.data[i])) {
            return true;
        }
    }
    return false;
}

/* Short words are close to "tools", so the value must be tools too. */
static bool holds_tools(const rx_value *value) {
    return rx_first_tool_form(value) != RX_TOOL_OTHER ||
           rx_value_is(rx_value_get(value, "function"), RX_VALUE_MAP);
}

/* Among options every other name is a mistake. Elsewhere only a near miss is. */
static void read_stranger(builder *b, const char *outer, group parent, const rx_value *key,
                          const rx_value *value) {
    rx_text name = rx_value_text(key);
    const known_field *meant = field_meant(parent, name);
    bool means_tools = meant && strcmp(meant->name, "tools") == 0;
    if (means_tools && !holds_tools(value)) {
        return;
    }
    if (meant && b->reading->in_code && has_capital(name)) {
        b->is_open = true; /* a client library spells it so, and converts it */
        return;
    }
    bool holds_constraint = meant && (means_tools || meant->role == CONSTRAINS ||
                                      (meant->members != LEAF && meant->members < CHOICE));
    bool fits = !holds_constraint || parent != TOP ||
                (meant->members == LEAF ? !rx_value_is(value, RX_VALUE_BOOLEAN)
                                        : rx_value_is(value, RX_VALUE_MAP));
    if ((meant ? fits : parent == OPTIONS) && b->strangers++ < RX_MAX_UNKNOWN_FIELDS) {
        add_field(
            b,
            (rx_body_field){.name = joined(b, outer, name),
                            .role = holds_constraint && parent == TOP ? CONSTRAINS : ADJUSTS,
                            .value = value,
                            .meant = meant ? joined(b, outer, rx_text_of(meant->name)) : NULL},
            key);
    }
}

static void read_group(builder *b, const char *outer, group parent, const rx_value *map);

/* Clients write what is not set as null or false, and other files use the shortest names too. */
static bool is_set(const builder *b, const known_field *known, const rx_value *value) {
    if (rx_value_is(value, RX_VALUE_NULL)) {
        return known->members == CHOICE;
    }
    if (successor_of(known->name)) {
        return known->role == CONSTRAINS
                   ? rx_value_is(value, RX_VALUE_LIST) && rx_value_count(value)
                   : rx_value_get(value, "name") != NULL;
    }
    bool is_short = known->parent == TOP && strlen(known->name) < SHORTEST_MISSPELT_NAME;
    if (is_short && known->role == CONSTRAINS && rx_value_is(value, RX_VALUE_UNKNOWN)) {
        return b->is_in_extra_body || (b->body->is_native && strcmp(known->name, "format") == 0);
    }
    if (rx_value_is(value, RX_VALUE_BOOLEAN)) {
        return !is_short && (known->role != ADJUSTS || rx_value_is_true(value));
    }
    bool is_format = known->parent == TOP && strcmp(known->name, "format") == 0;
    if (is_format && rx_value_is(value, RX_VALUE_STRING)) {
        return b->body->may_be_native && rx_value_text(value).length;
    }
    return !(is_format || known->members == WRAPPER) || rx_value_is(value, RX_VALUE_MAP);
}

static void read_field(builder *b, const char *outer, const known_field *known, const rx_value *key,
                       const rx_value *value) {
    rx_body_field field = {.name = joined(b, outer, rx_text_of(known->name)),
                           .role = known->role,
                           .value = value,
                           .successor = successor_of(known->name)};
    bool is_tag = rx_has_type(value, "structural_tag");
    if (known->members == FORMAT && (is_tag || rx_has_type(value, "json_object"))) {
        field.role = CONSTRAINS;
        field.content = value;
        field.kind = is_tag ? RX_CONSTRAINT_STRUCTURAL_TAG : RX_CONSTRAINT_JSON_OBJECT;
    }
    if (known->role == CONSTRAINS && strcmp(field.name, "format") == 0 &&
        rx_value_is(value, RX_VALUE_STRING) && !rx_text_is(rx_value_text(value), "json")) {
        field.role = DESCRIBES;
    }
    add_field(b, field, key);
    if (known->members != LEAF) {
        read_group(b, field.name, known->members, value);
    }
}

/* What may be there unseen is listed as unknown, so that no condition finds it missing. */
static void list_unseen(builder *b, const char *outer, group parent, const rx_value *map) {
    for (size_t i = 0; i < FIELD_COUNT; i++) {
        const known_field *known = &known_fields[i];
        if (known->parent == parent && !rx_value_get(map, known->name)) {
            const char *name = joined(b, outer, rx_text_of(known->name));
            list_by_name(b, name, unknown(b));
            list_unseen(b, name, known->members, NULL);
        }
    }
}

static void read_group(builder *b, const char *outer, group parent, const rx_value *map) {
    bool is_map = rx_value_is(map, RX_VALUE_MAP);
    if (parent == TOP) {
        b->is_open = b->is_open || !is_map || rx_value_shares_members(map);
    } else if (is_map ? rx_value_shares_members(map) : rx_value_is(map, RX_VALUE_UNKNOWN)) {
        list_unseen(b, outer, parent, map);
    }
    /* Of a repeated key the last counts. */
    const rx_value *counting[FIELD_COUNT] = {0};
    for (size_t i = 0; is_map && i < rx_value_count(map); i++) {
        const known_field *known = field_named(parent, rx_value_name_at(map, i));
        if (known) {
            counting[known - known_fields] = rx_value_at(map, i);
        } else if (!rx_value_is(rx_value_at(map, i), RX_VALUE_NULL)) {
            read_stranger(b, outer, parent, rx_value_key_at(map, i), rx_value_at(map, i));
        }
    }
    for (size_t i = 0; i < FIELD_COUNT; i++) {
        if (counting[i] && is_set(b, &known_fields[i], counting[i])) {
            read_field(b, outer, &known_fields[i], rx_value_key(map, known_fields[i].name),
                       counting[i]);
        }
    }
}

/* SGLang's own API names no model, and has the constraint among the settings of the sampler. */
static bool is_generate_request(const rx_value *map) {
    return rx_value_is(rx_value_get(map, "sampling_params"), RX_VALUE_MAP) &&
           (rx_value_get(map, "text") || rx_value_get(map, "input_ids")) &&
           !rx_value_get(map, "messages") && !rx_value_get(map, "input") &&
           !rx_value_get(map, "prompt");
}

static bool is_request(const rx_value *map) {
    const rx_value *messages = rx_value_get(map, "messages");
    /* llama-server has one model, its own name for the number of tokens, and GBNF. */
    bool has_model = rx_value_get(map, "model") || rx_value_get(map, "n_predict") ||
                     rx_is_bnf_completion(map) || (messages && rx_value_shares_members(map));
    return rx_value_is(messages, RX_VALUE_LIST) || is_generate_request(map) ||
           (has_model && (messages || rx_value_get(map, "input") || rx_value_get(map, "prompt")));
}

static bool has_request_field(const rx_value *map) {
    for (size_t i = 0; i < rx_value_count(map); i++) {
        if (rx_may_be_request_field(rx_value_name_at(map, i))) {
            return true;
        }
    }
    return false;
}

static rx_api api_of(const rx_value *map) {
    if (is_generate_request(map)) {
        return RX_API_GENERATE;
    }
    if (!rx_value_get(map, "messages")) {
        return rx_value_get(map, "input") ? RX_API_RESPONSES : RX_API_COMPLETIONS;
    }
    const rx_value *choice = rx_value_get(map, "tool_choice");
    rx_tool_form form = rx_first_tool_form(rx_value_get(map, "tools"));
    if (form != RX_TOOL_OTHER) {
        return form == RX_TOOL_MESSAGES ? RX_API_MESSAGES : RX_API_CHAT;
    }
    bool is_messages = rx_value_get(map, "output_config") ||
                       rx_has_messages_built_in(rx_value_get(map, "tools")) ||
                       rx_value_is(rx_value_get(map, "output_format"), RX_VALUE_MAP) ||
                       rx_has_type(choice, "any") || rx_has_type(choice, "tool") ||
                       rx_has_type(choice, "auto") || rx_has_type(choice, "none");
    return is_messages ? RX_API_MESSAGES : RX_API_CHAT;
}

/* Ollama's own API has the settings of the sampler in `options`. */
static bool looks_native(const rx_value *map) {
    bool has_settings = false;
    for (const char *const *name = RX_NAMES("input", "max_tokens", "max_completion_tokens",
                                            "temperature", "response_format");
         *name; name++) {
        has_settings = has_settings || rx_value_get(map, *name);
    }
    return rx_value_is(rx_value_get(map, "options"), RX_VALUE_MAP) ||
           (rx_value_get(map, "format") && !has_settings);
}

static bool may_mean_schema(rx_text name, const rx_value *value) {
    return (rx_value_is(value, RX_VALUE_MAP) || rx_value_is(value, RX_VALUE_UNKNOWN)) &&
           (RX_TEXT_IS_ANY(name, "parameters", "params", "arguments", "schema", "json_schema",
                           "input_schema", "inputSchema", "args_schema") ||
            is_near(name, "parameters", MOST_TYPING_ERRORS) ||
            is_near(name, "input_schema", MOST_TYPING_ERRORS));
}

/* `map` is a tool, or the function in it, and `outer` its name. `schema_key` is where the schema
 * belongs. */
static void read_tool_strangers(builder *b, const char *outer, const rx_value *map,
                                const char *schema_key) {
    for (size_t i = 0; rx_value_is(map, RX_VALUE_MAP) && i < rx_value_count(map); i++) {
        rx_text name = rx_value_name_at(map, i);
        const rx_value *value = rx_value_at(map, i);
        bool is_schema = !rx_text_is(name, schema_key) && may_mean_schema(name, value);
        bool is_strict =
            rx_value_is(value, RX_VALUE_BOOLEAN) && is_near(name, "strict", MOST_TYPING_ERRORS);
        if ((is_schema || is_strict) && b->strangers++ < RX_MAX_UNKNOWN_FIELDS) {
            add_field(b,
                      (rx_body_field){.name = joined(b, outer, name),
                                      .role = is_schema ? CONSTRAINS : ADJUSTS,
                                      .value = value,
                                      .meant = is_schema ? schema_key : "strict"},
                      rx_value_key_at(map, i));
        }
    }
}

static void read_strangers_of_tools(builder *b, const rx_value *tools) {
    for (size_t i = 0; tools && i < b->body->tools.count; i++) {
        const rx_value *tool = rx_value_at(tools, i);
        const char *schema_key = NULL;
        const rx_value *function = rx_function_of(tool, &schema_key);
        if (!b->body->tools.items[i].is_function) {
            continue;
        }
        const char *outer = rx_format(b->arena, "tools.%zu", i);
        if (function != tool) {
            read_tool_strangers(b, outer, tool, "function.parameters");
            outer = joined(b, outer, rx_text_of("function"));
        }
        read_tool_strangers(b, outer, function, schema_key);
    }
}

static void read_tools(builder *b, const rx_value *map) {
    rx_body *body = b->body;
    rx_tool_facts facts = rx_read_tools(b->arena, body, b->is_open, rx_value_get(map, "model"));
    list_by_name(b, "tool_forms", facts.forms);
    if (facts.has_bare_tool) {
        list_by_name(b, "bare_tool", rx_code_implied(b->arena, "", (rx_span){0}));
    }
    if (facts.lacks_named) {
        list_by_name(b, "missing_tool", rx_code_implied(b->arena, "", (rx_span){0}));
    }
    const rx_body_field *place = rx_body_field_named(body, rx_text_of("tools"));
    body->tools_place = place ? place->place : body->place;
    read_strangers_of_tools(b, place ? place->value : NULL);
}

rx_body *rx_read_body(rx_reading *reading, const rx_value *map) {
    if (!is_request(map) || !has_request_field(map)) {
        return NULL;
    }
    rx_arena *arena = &reading->input->arena;
    rx_text file = rx_source_file_text(reading->file);
    rx_arena scratch = {0};
    builder b = {reading,  arena, RX_NEW(arena, rx_body),
                 &scratch, {0},   reading->adds_request_fields,
                 0,        false};
    b.body->api = api_of(map);
    b.body->is_native =
        reading->in_native_call || (reading->names_native_api && rx_value_get(map, "format"));
    b.body->may_be_native = b.body->is_native || looks_native(map);
    b.body->file_length = file.length;
    b.body->place = rx_constraint_locate(
        &(rx_constraint){.file = reading->file, .enclosing = reading->enclosing}, map);
    read_group(&b, "", TOP, map);
    const rx_value *extra = rx_value_get(map, "extra_body");
    if (extra && !rx_value_is(extra, RX_VALUE_NULL)) {
        bool was_open = b.is_open;
        b.is_in_extra_body = true;
        read_group(&b, "", TOP, extra);
        b.is_open = was_open; /* a client has its own arguments for tools */
    }
    for (const char *const *name = RX_NAMES("tools", "tool_choice"); b.is_open && *name; name++) {
        if (!rx_body_field_named(b.body, rx_text_of(*name))) {
            list_by_name(&b, *name, unknown(&b));
        }
    }
    read_tools(&b, map);
    b.body->by_name =
        rx_code_collection(arena, RX_VALUE_MAP, file.length, b.by_name.items, b.by_name.count);
    b.body->fields.capacity = b.body->fields.count;
    b.body->fields.items =
        rx_arena_copy(arena, b.body->fields.items, b.body->fields.count, sizeof(rx_body_field));
    rx_arena_free(&scratch);
    return b.body;
}

static bool is_ordinary(const rx_body *body, const rx_body_field *field) {
    rx_text name = rx_text_of(field->name);
    const rx_value *value = field->value;
    if (rx_text_is(name, "format")) {
        return false;
    }
    if (field->role != DESCRIBES) {
        return field->role == CONSTRAINS && rx_value_is(value, RX_VALUE_UNKNOWN) &&
               RX_TEXT_IS_ANY(name, "response_format.json_schema.schema", "structured_outputs.json",
                              "structured_outputs.regex", "structured_outputs.choice",
                              "structured_outputs.grammar", "structured_outputs.structural_tag",
                              "text.format.schema", "output_config.format.schema",
                              "sampling_params.json_schema", "sampling_params.regex",
                              "sampling_params.ebnf", "sampling_params.structural_tag");
    }
    if (RX_TEXT_IS_ANY(name, "tools", "tool_choice")) {
        return body->has_unknown_tools || body->choice == RX_CHOICE_UNKNOWN ||
               (!rx_text_is(name, "tools") && body->choice <= RX_CHOICE_NONE);
    }
    if (!rx_value_is(value, RX_VALUE_MAP) || rx_value_shares_members(value)) {
        return true;
    }
    if (rx_text_is(name, "response_format")) {
        return rx_has_type(value, "text") || rx_value_get(value, "json_schema");
    }
    if (RX_TEXT_IS_ANY(name, "response_format.json_schema", "text.format")) {
        const rx_value *schema = rx_value_get(value, "schema");
        return rx_has_type(value, "text") ||
               (rx_value_get(value, "name") && rx_value_is(schema, RX_VALUE_UNKNOWN));
    }
    bool has_unknown = false;
    for (size_t i = 0; i < rx_value_count(value); i++) {
        has_unknown = has_unknown || rx_value_is(rx_value_at(value, i), RX_VALUE_UNKNOWN);
    }
    return has_unknown || !rx_text_is(name, "structured_outputs");
}

bool rx_is_doubtful_body(const rx_body *body) {
    for (size_t i = 0; i < body->fields.count; i++) {
        if (!is_ordinary(body, &body->fields.items[i])) {
            return true;
        }
    }
    return false;
}

static size_t identity_of(const rx_value *value) {
    return value && !rx_value_is(value, RX_VALUE_UNKNOWN) ? rx_value_offset(value) + 1 : 0;
}

void rx_add_body_traits(rx_buffer *out, const rx_body *body) {
    rx_buffer_format(out, "%d %d %d %d %d %d %td", body->may_be_native, body->is_native,
                     (int)body->api, (int)body->choice, body->has_unknown_tools,
                     body->forbids_parallel_calls,
                     body->named ? body->named - body->tools.items : -1);
    rx_buffer_format(out, " %.*s", (int)body->missing_name.length,
                     body->missing_name.length ? body->missing_name.data : "");
    for (size_t i = 0; i < body->fields.count; i++) {
        const rx_body_field *field = &body->fields.items[i];
        rx_text name = rx_text_of(field->name);
        /* A field that some server ignores is reported at each place. */
        bool is_placed = field->role == ADJUSTS || (field->role == CONSTRAINS &&
                                                    !strchr(field->name, '.') && !field->content);
        rx_buffer_format(out, ",%s %d %zu %u ", field->name, (int)rx_value_kind_of(field->value),
                         field->role == CONSTRAINS ? identity_of(field->value) : 0,
                         is_placed ? field->place.start : 0);
        if (rx_text_ends_with(name, ".type") || rx_text_ends_with(name, ".strict") ||
            rx_text_is(name, "tool_choice")) {
            rx_buffer_add(out, rx_value_text(field->value));
        }
    }
    for (size_t i = 0; i < body->tools.count; i++) {
        rx_buffer_format(out, ",%zu %d", identity_of(body->tools.items[i].schema),
                         (int)body->tools.items[i].strict);
    }
}
