#include "extract/request_keys.h"

#include "base/limits.h"
#include "extract/collect.h"
#include "extract/detect_schema.h"
#include "extract/json_string.h"
#include "extract/membership.h"
#include "extract/mentions.h"
#include "extract/openapi.h"
#include "extract/other_kinds.h"
#include "extract/request_body.h"
#include "extract/request_tools.h"
#include "extract/schema.h"
#include "extract/schema_sets.h"

typedef struct {
    rx_reading *reading;
    rx_marks entered;
    rx_marks *in_requests; /* the collections that some request has had */
    bool found;
    /* Of the schemas that no key announces. Their roles are worked out when the first is met. */
    const rx_value *root;
    size_t root_pointer_length;
    rx_schema_starts sets;
    rx_marks roles;
} search;

enum { SEARCHED, READ_AS_SCHEMA, IN_SET };

/* A member of a map, and the key under which that map, or its list, stands. */
typedef struct {
    rx_text parent;
    const rx_value *map;
    rx_text name;
    const rx_value *key, *value;
} member;

static bool holds_options(rx_text name) {
    return RX_TEXT_IS_ANY(name, "structured_outputs", "guided_decoding");
}

/* SGLang puts "regex" among a request's own members. Many other files have that key too. */
static bool is_in_request(member m) {
    return RX_TEXT_IS_ANY(m.parent, "extra_body", "sampling_params") ||
           rx_value_is(rx_value_get(m.map, "messages"), RX_VALUE_LIST) ||
           rx_value_get(m.map, "max_new_tokens") || rx_value_get(m.map, "n_predict") ||
           rx_is_bnf_completion(m.map) ||
           (rx_value_get(m.map, "model") &&
            (rx_value_get(m.map, "prompt") || rx_value_get(m.map, "messages") ||
             rx_value_get(m.map, "input")));
}

static bool is_regex(member m) {
    return rx_text_is(m.name, "guided_regex") ||
           (rx_text_is(m.name, "regex") && (holds_options(m.parent) || is_in_request(m)));
}

/* As OpenAI's {name, schema} and Bedrock's {json}. */
static bool is_wrapper(const rx_value *value) {
    return (rx_value_get(value, "schema") || rx_value_get(value, "json")) &&
           !rx_is_evident_schema(value);
}

/* An agent has both schemas too, and its model is held to the second. */
bool rx_describes_tool_result(const rx_value *map, rx_text name) {
    return RX_TEXT_IS_ANY(name, "outputSchema", "output_schema") &&
           (rx_value_get(map, "inputSchema") || rx_value_get(map, "input_schema")) &&
           !rx_value_get(map, "model") && !rx_value_get(map, "messages");
}

/* Whether a server takes the value, whatever it is, as the schema of the whole answer. */
static bool is_answer(member m) {
    if (rx_text_is(m.name, "schema")) {
        return RX_TEXT_IS_ANY(m.parent, "json_schema", "jsonSchema") ||
               rx_has_type(m.map, "json_schema");
    }
    return rx_text_is(m.name, "guided_json") ||
           (rx_text_is(m.name, "json") && holds_options(m.parent)) ||
           (rx_text_is(m.name, "json_schema") && is_in_request(m)) ||
           (rx_text_is(m.name, "format") && rx_value_is(m.value, RX_VALUE_MAP) &&
            rx_value_get(m.map, "model") && is_in_request(m));
}

/* Whether the key alone says that its value is a schema. */
static bool must_be_schema(member m) {
    if (is_answer(m)) {
        return true;
    }
    if (rx_text_is(m.name, "schema")) {
        return rx_has_type(m.map, "json_object");
    }
    if (rx_text_is(m.name, "json")) {
        return rx_text_is(m.parent, "inputSchema");
    }
    return RX_TEXT_IS_ANY(m.name, "json_schema", "input_schema", "inputSchema", "outputSchema",
                          "responseSchema", "responseJsonSchema", "parametersJsonSchema") &&
           !is_wrapper(m.value);
}

/* Under other keys, a string that is no object is as likely the name of a file. */
static bool is_sent_string(member m) {
    return rx_value_is(m.value, RX_VALUE_STRING) && is_answer(m) &&
           (holds_options(m.parent) || is_in_request(m) ||
            rx_mentions_schema(rx_value_text(m.value)));
}

static bool is_of_function(member m) {
    return rx_text_is(m.name, "parameters") &&
           (RX_TEXT_IS_ANY(m.parent, "function", "functionDeclarations", "function_declarations") ||
            rx_has_type(m.map, "function"));
}

static bool is_sent_schema(member m) {
    return must_be_schema(m) || is_of_function(m) || rx_text_is(m.name, "response_format");
}

static bool is_schema(member m) {
    if (must_be_schema(m)) {
        return rx_value_is(m.value, RX_VALUE_MAP) || rx_is_object_string(m.value) ||
               is_sent_string(m);
    }
    bool is_arguments = rx_text_is(m.name, "parameters");
    if (is_of_function(m) || RX_TEXT_IS_ANY(m.name, "jsonSchema", "args_schema", "argsSchema",
                                            "parameters_json_schema", "response_json_schema")) {
        return rx_looks_like_schema(m.value) || rx_is_object_string(m.value);
    }
    return (is_arguments
                ? rx_value_get(m.map, "name") != NULL
                : RX_TEXT_IS_ANY(m.name, "schema", "format", "response_schema", "output_schema")) &&
           (rx_is_evident_schema(m.value) || rx_is_schema_string(m.value));
}

static void read_regex(search *s, member m) {
    /* Clients write null for each option that is not set. A switch or a section is no regex. */
    if (rx_value_is(m.value, RX_VALUE_NULL) || rx_value_is(m.value, RX_VALUE_BOOLEAN) ||
        rx_value_is(m.value, RX_VALUE_MAP)) {
        return;
    }
    s->found = true;
    const char *name = rx_text_is(m.name, "regex") ? "regex" : "guided_regex";
    if (rx_reading_expect(s->reading, name, m.value, RX_VALUE_STRING)) {
        rx_add_pattern(s->reading, (rx_entry){.comment = rx_value_get(m.map, "$comment")}, m.value);
    }
}

static bool is_new(search *s, const rx_value *value) {
    return rx_marks_set(&s->entered, value, SEARCHED);
}

/* An anchor may have been searched as a plain map before an alias announces it as a schema. */
static bool is_new_schema(search *s, const rx_value *value) {
    is_new(s, value);
    return rx_marks_set(&s->entered, value, READ_AS_SCHEMA);
}

static void visit(search *s, rx_text parent, const rx_value *value);

/* `found` says what the member is, by its key or by the "type" of a response_format. */
static bool is_other_kind(const search *s, member m, rx_constraint_kind *found) {
    const rx_open_body *open = s->reading->body;
    if (open && open->body->may_be_native && rx_text_is(m.name, "format") && is_in_request(m) &&
        rx_value_is(m.value, RX_VALUE_STRING) && rx_text_is(rx_value_text(m.value), "json")) {
        *found = RX_CONSTRAINT_JSON_OBJECT;
        return true;
    }
    if (rx_text_is(m.name, "response_format") ||
        (rx_text_is(m.name, "format") && rx_text_is(m.parent, "text") &&
         rx_has_type(m.value, "json_object"))) {
        bool is_tag = rx_has_type(m.value, "structural_tag");
        *found = is_tag ? RX_CONSTRAINT_STRUCTURAL_TAG : RX_CONSTRAINT_JSON_OBJECT;
        return is_tag || (rx_has_type(m.value, "json_object") && !rx_value_get(m.value, "schema"));
    }
    return rx_option_kind(m.name, found) &&
           (rx_text_starts_with(m.name, "guided_") || holds_options(m.parent) ||
            (*found >= RX_CONSTRAINT_GRAMMAR && is_in_request(m)));
}

/* Responses has the definition in the tool's format, and Chat one level further down. */
static bool defines_custom_tool(member m) {
    const rx_value *syntax =
        rx_text_is(m.name, "definition") ? rx_value_get(m.map, "syntax") : NULL;
    return syntax &&
           (rx_value_is(syntax, RX_VALUE_UNKNOWN) ||
            RX_TEXT_IS_ANY(rx_value_text(syntax), "lark", "regex")) &&
           (rx_has_type(m.map, "grammar") || rx_text_is(m.parent, "grammar"));
}

static void read_custom_tool(search *s, member m) {
    rx_reading *reading = s->reading;
    const rx_value *syntax = rx_value_get(m.map, "syntax");
    s->found = true;
    reading->field = rx_field_of(reading, m.key);
    reading->field.is_of_custom_tool = true;
    if (rx_value_is(m.value, RX_VALUE_UNKNOWN) || rx_value_is(syntax, RX_VALUE_UNKNOWN)) {
        rx_count_runtime_value(reading, m.value);
    } else if (rx_reading_expect(reading, "definition", m.value, RX_VALUE_STRING)) {
        if (rx_text_is(rx_value_text(syntax), "lark")) {
            rx_read_other_kind(reading, RX_CONSTRAINT_GRAMMAR, m.value);
        } else {
            rx_add_pattern(reading, (rx_entry){0}, m.value);
        }
    }
    reading->field = (rx_request_field){0};
}

/* Returns whether the member is a constraint. */
static bool read_member(search *s, member m) {
    if (defines_custom_tool(m)) {
        read_custom_tool(s, m);
        return true;
    }
    rx_constraint_kind kind = RX_CONSTRAINT_SCHEMA;
    bool is_regex_member = is_regex(m);
    bool is_other = is_other_kind(s, m, &kind);
    /* Some servers read the schema beside this type, and others only the type. */
    if (!is_other && kind == RX_CONSTRAINT_JSON_OBJECT && s->reading->body &&
        rx_has_type(m.value, "json_object")) {
        rx_add_constraint(s->reading, (rx_constraint){.kind = kind, .value = m.value});
    }
    if (!is_regex_member && !is_other && !is_schema(m) &&
        !rx_is_misplaced_schema(s->reading, m.value)) {
        /* read_nested_schemas takes the other two keys, wherever they stand. */
        if (rx_value_is(m.value, RX_VALUE_UNKNOWN) && is_sent_schema(m) &&
            !RX_TEXT_IS_ANY(m.name, "guided_json", "json_schema")) {
            rx_add_runtime_constraint(s->reading, RX_CONSTRAINT_SCHEMA, m.value);
        }
        return false;
    }
    s->reading->field = rx_field_of(s->reading, m.key);
    s->reading->field.holder = rx_field_holder(m.parent);
    s->reading->field.holds_answer = is_answer(m);
    s->reading->field.strict = rx_strictness_of(m.map, m.map);
    s->reading->field.has_unknown_name = !rx_value_is(rx_value_get(m.map, "name"), RX_VALUE_STRING);
    s->reading->field.is_of_tool |=
        (rx_text_is(m.name, "json") && rx_text_is(m.parent, "inputSchema")) ||
        rx_is_misplaced_schema(s->reading, m.value);
    if (is_regex_member) {
        read_regex(s, m);
    } else if (is_other) {
        s->found = rx_read_other_kind(s->reading, kind, m.value) || s->found;
    } else {
        s->found = true;
        if (is_new_schema(s, m.value)) {
            rx_read_given_schema(s->reading, m.value);
        }
    }
    s->reading->field = (rx_request_field){0};
    return true;
}

/* A tool has its name beside its schema, or else is listed under that name. */
static rx_text name_for(member m, rx_text outer) {
    if (rx_text_is(m.name, "format") && rx_has_type(m.value, "grammar") &&
        rx_value_get(m.map, "name")) {
        return rx_value_text(rx_value_get(m.map, "name"));
    }
    if (defines_custom_tool(m) ||
        (rx_text_is(m.name, "grammar") && rx_has_type(m.map, "grammar"))) {
        return outer;
    }
    bool is_of_tool = rx_field_named(m.name, (rx_span){0}).is_of_tool;
    if (!is_of_tool && !RX_TEXT_IS_ANY(m.name, "schema", "json_schema", "jsonSchema")) {
        return RX_TEXT_IS_ANY(m.parent, "inputSchema", "input_schema") ? outer : (rx_text){0};
    }
    const rx_value *name = rx_value_get(m.map, "name");
    return name ? rx_value_text(name) : is_of_tool && m.parent.length ? m.parent : outer;
}

static void read_decoded(rx_reading *reading, const rx_value *value) {
    rx_read_constraints(reading, value);
}

/* Logs and queues keep a request, or a part of one, as a string. */
static bool is_encoded_request(member m) {
    return rx_value_is(m.value, RX_VALUE_STRING) &&
           RX_TEXT_IS_ANY(m.name, "body", "extra_body", "response_format", "tools") &&
           (rx_mentions_constraint(rx_value_text(m.value)) ||
            rx_mentions_schema(rx_value_text(m.value))) &&
           rx_is_json_string(m.value);
}

static void visit_member(search *s, member m) {
    rx_text outer = s->reading->name;
    s->reading->name = name_for(m, outer);
    if (is_encoded_request(m)) {
        s->found = true;
        rx_read_json_string(s->reading, m.value, RX_CONSTRAINT_SCHEMA, read_decoded);
    } else if (!rx_describes_tool_result(m.map, m.name) && !read_member(s, m) &&
               !RX_TEXT_IS_ANY(m.name, "const", "enum", "example", "examples")) {
        visit(s, m.name, m.value);
    }
    s->reading->name = outer;
}

static void read_set_member(search *s, const rx_value *schema) {
    s->found = true;
    if (rx_value_is(schema, RX_VALUE_STRING)) {
        rx_read_given_schema(s->reading, schema);
        return;
    }
    if (!s->roles.arena) {
        s->roles = rx_find_schema_roles(s->entered.arena, s->root, s->sets);
    }
    s->reading->outer_roles = &s->roles;
    s->reading->outer_root = s->root;
    s->reading->outer_pointer_length = s->root_pointer_length;
    rx_read_unannounced_schema(s->reading, schema);
    s->reading->outer_roles = NULL;
    s->reading->outer_root = NULL;
}

/* Returns false once the limit is passed. */
static bool count_rereading(search *s, rx_marks *met, const rx_value *value) {
    if (!rx_value_count(value) || !rx_marks_set(met, value, 0)) {
        return true;
    }
    if (!rx_marks_set(s->in_requests, value, 0)) {
        s->reading->reread_count += rx_value_count(value);
    }
    bool has_room = s->reading->reread_count <= RX_MAX_REREAD_VALUES;
    for (size_t i = 0; has_room && i < rx_value_count(value); i++) {
        has_room = count_rereading(s, met, rx_value_at(value, i));
    }
    return has_room;
}

static void visit_child(search *s, rx_text parent, const rx_value *value, size_t index) {
    size_t entered = rx_reading_enter(s->reading, value, index);
    if (rx_value_is(value, RX_VALUE_MAP)) {
        visit_member(s, (member){parent, value, rx_value_name_at(value, index),
                                 rx_value_key_at(value, index), rx_value_at(value, index)});
    } else {
        visit(s, parent, rx_value_at(value, index));
    }
    rx_reading_leave(s->reading, entered);
}

/* What an alias or a constant brings into a request is read anew, as each use has its own fate. */
static void visit_anew(search *s, rx_text parent, const rx_value *value, size_t index) {
    if (s->reading->reread_count > RX_MAX_REREAD_VALUES) {
        return;
    }
    rx_arena scratch = {0};
    search own = {.reading = s->reading, .entered.arena = &scratch, .in_requests = s->in_requests};
    if (count_rereading(s, &(rx_marks){.arena = &scratch}, rx_value_at(value, index))) {
        visit_child(&own, parent, value, index);
    } else {
        rx_reading_error(s->reading, rx_value_offset(value),
                         "the requests of this file repeat more than %d values, which is the limit",
                         RX_MAX_REREAD_VALUES);
    }
    s->found = s->found || own.found;
    rx_arena_free(&scratch);
}

static void visit_request_member(search *s, rx_text parent, const rx_value *map, size_t index) {
    rx_text name = rx_value_name_at(map, index);
    const rx_value *value = rx_value_at(map, index);
    if (!s->reading->shares_values || !rx_may_be_request_field(name)) {
        visit_child(s, parent, map, index);
    } else if (rx_text_is(name, "tools") && rx_value_is(value, RX_VALUE_LIST)) {
        size_t entered = rx_reading_enter(s->reading, map, index);
        for (size_t i = 0; i < rx_value_count(value); i++) {
            visit_anew(s, name, value, i);
        }
        rx_reading_leave(s->reading, entered);
    } else {
        visit_anew(s, parent, map, index);
    }
}

static size_t number_of(rx_reading *reading, const rx_body *body) {
    enum { FIRST_NUMBER = 2 };
    if (!reading->in_code) {
        return FIRST_NUMBER;
    }
    rx_buffer traits = {0};
    rx_add_body_traits(&traits, body);
    size_t *number = rx_text_map_get(&reading->request_numbers, rx_buffer_text(&traits));
    if (!number) {
        number = RX_NEW(reading->arena, size_t);
        *number = FIRST_NUMBER + reading->request_numbers.count;
        rx_text_map_put(reading->arena, &reading->request_numbers, rx_buffer_text(&traits), number);
    }
    rx_buffer_free(&traits);
    return *number;
}

static void count_runtime_tools(rx_reading *reading, const rx_body *body) {
    const rx_body_field *field = rx_body_field_named(body, rx_text_of("tools"));
    const rx_value *tools = field ? field->value : NULL;
    if (rx_value_is(tools, RX_VALUE_UNKNOWN)) {
        rx_add_runtime_constraint(reading, RX_CONSTRAINT_SCHEMA, tools);
    }
    for (size_t i = 0; rx_value_is(tools, RX_VALUE_LIST) && i < rx_value_count(tools); i++) {
        const rx_value *tool = rx_value_at(tools, i);
        const rx_value *function = rx_value_get(tool, "function");
        if (rx_value_is(function ? function : tool, RX_VALUE_UNKNOWN)) {
            rx_add_runtime_constraint(reading, RX_CONSTRAINT_SCHEMA, function ? function : tool);
        }
    }
}

static void visit_request(search *s, rx_text parent, const rx_value *map, rx_body *body) {
    rx_reading *reading = s->reading;
    rx_open_body open = {body, reading->pointer.length, number_of(reading, body), 0};
    reading->body = &open;
    for (size_t i = 0; i < rx_value_count(map); i++) {
        visit_request_member(s, parent, map, i);
    }
    count_runtime_tools(reading, body);
    if (!open.first_member && rx_is_doubtful_body(body)) {
        s->found = true;
        rx_add_constraint(reading, (rx_constraint){.kind = RX_CONSTRAINT_REQUEST, .value = map});
    }
    reading->body = NULL;
}

static void visit(search *s, rx_text parent, const rx_value *value) {
    if (s->sets.count && rx_marks_test(&s->entered, value, IN_SET) && is_new_schema(s, value)) {
        read_set_member(s, value);
    }
    if (!rx_value_count(value) || !is_new(s, value)) {
        return;
    }
    rx_body *body = s->reading->body ? NULL : rx_read_body(s->reading, value);
    if (body) {
        visit_request(s, parent, value, body);
    }
    for (size_t i = 0; !body && i < rx_value_count(value); i++) {
        visit_child(s, parent, value, i);
    }
}

/* A document, or an item of a list that is one, needs no key to announce a schema. */
static void visit_top(search *s, const rx_value *value) {
    if (rx_has_type(value, "structural_tag")) {
        s->found = rx_read_other_kind(s->reading, RX_CONSTRAINT_STRUCTURAL_TAG, value);
    } else if (rx_is_schema_string(value) && !s->reading->in_code) {
        read_set_member(s, value);
    } else if (!rx_is_evident_schema(value)) {
        s->root = value;
        s->root_pointer_length = s->reading->pointer.length;
        s->sets = rx_find_schema_sets(s->entered.arena, value);
        s->roles = (rx_marks){0};
        for (size_t i = 0; i < s->sets.count; i++) {
            rx_marks_set(&s->entered, s->sets.items[i].schema, IN_SET);
        }
        visit(s, rx_text_of(""), value);
    } else if (is_new_schema(s, value)) {
        s->found = true;
        rx_read_unannounced_schema(s->reading, value);
    }
}

static void visit_root(search *s, const rx_value *root) {
    if (rx_is_openapi(root)) {
        s->found = true;
        rx_read_schemas(s->reading, root, rx_openapi_schemas(s->entered.arena, root));
    } else if (!rx_value_is(root, RX_VALUE_LIST)) {
        visit_top(s, root);
    }
    for (size_t i = 0; rx_value_is(root, RX_VALUE_LIST) && i < rx_value_count(root); i++) {
        size_t entered = rx_reading_enter(s->reading, root, i);
        visit_top(s, rx_value_at(root, i));
        rx_reading_leave(s->reading, entered);
    }
}

bool rx_read_constraints(rx_reading *reading, const rx_value *value) {
    rx_arena scratch = {0};
    search s = {.reading = reading,
                .entered = {.arena = &scratch},
                .in_requests = &(rx_marks){.arena = &scratch}};
    visit_root(&s, value);
    rx_arena_free(&scratch);
    return s.found;
}
