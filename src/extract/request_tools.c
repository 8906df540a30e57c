#include "extract/request_tools.h"

#include "document/code_value.h"
#include "extract/detect_schema.h"

static rx_tool_form form_of(const rx_value *tool) {
    if (rx_value_get(tool, "function")) {
        return RX_TOOL_CHAT;
    }
    if (!rx_value_get(tool, "name")) {
        return RX_TOOL_OTHER;
    }
    return rx_value_get(tool, "input_schema") ? RX_TOOL_MESSAGES
           : rx_has_type(tool, "function")    ? RX_TOOL_RESPONSES
                                              : RX_TOOL_OTHER;
}

rx_tool_form rx_first_tool_form(const rx_value *tools) {
    rx_tool_form form = RX_TOOL_OTHER;
    for (size_t i = 0;
         form == RX_TOOL_OTHER && rx_value_is(tools, RX_VALUE_LIST) && i < rx_value_count(tools);
         i++) {
        form = form_of(rx_value_at(tools, i));
    }
    return form;
}

const rx_value *rx_function_of(const rx_value *tool, const char **schema_key) {
    rx_tool_form form = form_of(tool);
    *schema_key = form == RX_TOOL_MESSAGES ? "input_schema" : "parameters";
    return form == RX_TOOL_OTHER  ? NULL
           : form == RX_TOOL_CHAT ? rx_value_get(tool, "function")
                                  : tool;
}

/* As in web_search_20250305. */
static bool has_dated_type(const rx_value *tool) {
    enum { DATE_DIGITS = 8 };
    const rx_value *type = rx_value_get(tool, "type");
    rx_text text = rx_value_is(type, RX_VALUE_STRING) ? rx_value_text(type) : rx_text_of("");
    size_t end = text.length;
    while (end && text.data[end - 1] >= '0' && text.data[end - 1] <= '9') {
        end--;
    }
    return end && text.length - end == DATE_DIGITS && text.data[end - 1] == '_';
}

bool rx_has_messages_built_in(const rx_value *tools) {
    bool found = false;
    for (size_t i = 0; !found && rx_value_is(tools, RX_VALUE_LIST) && i < rx_value_count(tools);
         i++) {
        found = has_dated_type(rx_value_at(tools, i));
    }
    return found;
}

static const rx_value *field_value(const rx_body *body, const char *name) {
    const rx_body_field *field = rx_body_field_named(body, rx_text_of(name));
    return field ? field->value : NULL;
}

rx_strictness rx_strictness_of(const rx_value *tool, const rx_value *function) {
    const rx_value *strict = rx_value_get(function, "strict");
    if (rx_value_is(strict, RX_VALUE_BOOLEAN)) {
        return rx_value_is_true(strict) ? RX_STRICT_YES : RX_STRICT_NO;
    }
    if (strict ? !rx_value_is(strict, RX_VALUE_NULL) : rx_value_shares_members(function)) {
        return RX_STRICT_UNKNOWN;
    }
    return rx_value_is_true(rx_value_get(tool, "strict")) ? RX_STRICT_MISPLACED
                                                          : RX_STRICT_UNSTATED;
}

/* Without `is_function` if it is not known to be one. */
static rx_tool read_tool(const rx_value *written, rx_tool_form form) {
    const rx_value *function = form == RX_TOOL_CHAT ? rx_value_get(written, "function") : written;
    if (form == RX_TOOL_OTHER || !rx_value_is(function, RX_VALUE_MAP)) {
        return (rx_tool){.name = rx_text_of("")};
    }
    const rx_value *name = rx_value_get(function, "name");
    const rx_value *schema =
        rx_value_get(function, form == RX_TOOL_MESSAGES ? "input_schema" : "parameters");
    return (rx_tool){.name = name ? rx_value_text(name) : rx_text_of(""),
                     .has_unknown_name = rx_value_is(name, RX_VALUE_UNKNOWN),
                     .schema =
                         rx_value_is(schema, RX_VALUE_MAP) || rx_value_is(schema, RX_VALUE_UNKNOWN)
                             ? schema
                             : NULL,
                     .strict = rx_strictness_of(written, function),
                     .is_function = true};
}

static rx_tool_choice choice_of(const rx_value *choice, bool is_open) {
    if (!choice || rx_value_is(choice, RX_VALUE_NULL)) {
        return choice ? RX_CHOICE_NULL : is_open ? RX_CHOICE_UNKNOWN : RX_CHOICE_UNSTATED;
    }
    const rx_value *word =
        rx_value_is(choice, RX_VALUE_MAP) ? rx_value_get(choice, "type") : choice;
    rx_text text = rx_value_is(word, RX_VALUE_STRING) ? rx_value_text(word) : rx_text_of("");
    if (RX_TEXT_IS_ANY(text, "none", "auto")) {
        return rx_text_is(text, "none") ? RX_CHOICE_NONE : RX_CHOICE_AUTO;
    }
    if (RX_TEXT_IS_ANY(text, "required", "any")) {
        return RX_CHOICE_REQUIRED;
    }
    if (rx_value_get(choice, "function") ||
        (word != choice && RX_TEXT_IS_ANY(text, "function", "tool"))) {
        return RX_CHOICE_NAMED;
    }
    return rx_text_is(text, "allowed_tools") ? RX_CHOICE_ALLOWED : RX_CHOICE_UNKNOWN;
}

/* Of tools with one name, the last counts. Returns whether the tool is surely missing. */
static bool find_named(rx_body *body, const rx_value *choice, bool has_unknown_names) {
    const rx_value *function = rx_value_get(choice, "function");
    const rx_value *name = rx_value_get(function ? function : choice, "name");
    for (size_t i = 0; rx_value_is(name, RX_VALUE_STRING) && i < body->tools.count; i++) {
        const rx_tool *tool = &body->tools.items[i];
        body->named = rx_text_equal(tool->name, rx_value_text(name)) ? tool : body->named;
    }
    if (!body->named && (has_unknown_names || rx_value_is(name, RX_VALUE_UNKNOWN) ||
                         rx_value_is(function, RX_VALUE_UNKNOWN))) {
        body->choice = RX_CHOICE_UNKNOWN;
    }
    bool is_missing = !body->named && body->choice == RX_CHOICE_NAMED;
    if (is_missing && rx_value_is(name, RX_VALUE_STRING)) {
        body->missing_name = rx_value_text(name);
    }
    return is_missing;
}

static bool has_unknown_name(const rx_value *tool) {
    const rx_value *function = rx_value_get(tool, "function");
    return rx_value_is(rx_value_get(function ? function : tool, "name"), RX_VALUE_UNKNOWN) ||
           rx_value_get(tool, "tools") || rx_has_type(tool, "custom");
}

static bool is_bare(const rx_value *tool) {
    const char *schema_key = NULL;
    const rx_value *function = rx_function_of(tool, &schema_key);
    return !rx_value_shares_members(function) &&
           !(rx_value_get(function, "description") && rx_value_get(function, schema_key));
}

rx_tool_facts rx_read_tools(rx_arena *arena, rx_body *body, bool is_open, bool has_model) {
    static const char *const names[] = {"chat", "responses", "messages", "built-in"};
    const rx_value *tools = field_value(body, "tools");
    bool is_list = rx_value_is(tools, RX_VALUE_LIST) && body->api != RX_API_COMPLETIONS;
    bool has_unknown_names = false;
    bool has_bare_tool = false;
    rx_members forms = 0;
    body->has_unknown_tools = tools ? !is_list : is_open;
    for (size_t i = 0; is_list && i < rx_value_count(tools); i++) {
        const rx_value *written = rx_value_at(tools, i);
        rx_tool_form form = form_of(written);
        bool is_taken = has_model || (unsigned)form == body->api;
        bool is_built_in = is_taken && form == RX_TOOL_OTHER && !rx_value_shares_members(written) &&
                           rx_value_is(rx_value_get(written, "type"), RX_VALUE_STRING);
        rx_tool tool = read_tool(written, is_taken ? form : RX_TOOL_OTHER);
        RX_PUSH(arena, body->tools, tool);
        has_bare_tool = has_bare_tool || (tool.is_function && is_bare(written));
        forms |= tool.is_function || is_built_in ? 1U << form : 0;
        body->has_unknown_tools |=
            !tool.is_function && (!is_built_in || rx_value_get(written, "tools"));
        has_unknown_names = has_unknown_names || has_unknown_name(written);
    }
    const rx_value *choice = field_value(body, "tool_choice");
    const rx_value *parallel = field_value(body, "parallel_tool_calls");
    body->choice = choice_of(choice, is_open);
    body->forbids_parallel_calls =
        body->api == RX_API_MESSAGES
            ? rx_value_is_true(rx_value_get(choice, "disable_parallel_tool_use"))
            : rx_value_is(parallel, RX_VALUE_BOOLEAN) && !rx_value_is_true(parallel);
    RX_VECTOR(const rx_value *) listed = {0};
    for (rx_tool_form form = 0; form <= RX_TOOL_OTHER; form++) {
        if (rx_has_member(forms, form)) {
            RX_PUSH(arena, listed, rx_code_implied(arena, names[form], (rx_span){0}));
        }
    }
    return (rx_tool_facts){
        rx_code_collection(arena, RX_VALUE_LIST, body->file_length + 1, listed.items, listed.count),
        body->choice == RX_CHOICE_NAMED &&
            find_named(body, choice, has_unknown_names || body->has_unknown_tools),
        has_bare_tool};
}
