#include "extract/javascript/uses.h"

#include "base/limits.h"

/* The opener of the literal that the expression at `start` is or names; 0 if there is none. */
static uint32_t literal_at(rx_js_program *program, uint32_t start) {
    for (size_t hops = 0; start && hops < RX_MAX_CONSTANT_HOPS; hops++) {
        rx_js_range range = rx_js_unwrapped(program, rx_js_expression(program, start));
        if (range.start >= range.stop || rx_js_after(program->tokens, range.start) != range.stop) {
            return 0;
        }
        if (rx_js_is_any(program->tokens, range.start, "{ [")) {
            return range.start;
        }
        const rx_js_binding *binding = program->names.bindings[range.start];
        start = binding ? binding->value : 0;
    }
    return 0;
}

/* The token after the `.name`, `[index]` or `!` at `at`; `at` itself if there is none. */
static uint32_t after_step(const rx_js_tokens *tokens, uint32_t at) {
    uint32_t step = at + rx_js_is(tokens, at, "!");
    if (rx_js_is(tokens, step, "[")) {
        return rx_js_after(tokens, step);
    }
    return rx_js_at(tokens, step + 1)->kind == RX_JS_PROPERTY && !rx_js_is(tokens, step + 2, "(")
               ? step + 2
               : at;
}

/* That of the step that ends before `end`; NULL data if it is computed. */
static rx_text key_before(const rx_js_tokens *tokens, uint32_t end) {
    if (rx_js_at(tokens, end - 1)->kind == RX_JS_PROPERTY) {
        return rx_js_text(tokens, end - 1);
    }
    return rx_js_is(tokens, end - 3, "[") && rx_js_at(tokens, end - 2)->kind == RX_JS_STRING
               ? rx_js_word(tokens, end - 2)
               : (rx_text){0};
}

/* Follows the steps from `name` to `end` as far as they are known. With `sets_last`, the last is
 * the member that is set. */
static void note_change(rx_js_program *program, uint32_t name, uint32_t end, bool sets_last) {
    const rx_js_tokens *tokens = program->tokens;
    uint32_t opener = literal_at(program, program->names.bindings[name]->value);
    for (uint32_t at = name + 1; opener && at < end;) {
        at = after_step(tokens, at);
        rx_text key = key_before(tokens, at);
        rx_js_range object = {opener, rx_js_after(tokens, opener)};
        uint32_t member = key.data ? rx_js_find_member(program, object, key) : 0;
        if (!member || (sets_last && at == end)) {
            rx_mark_changed(&program->changes, opener, key);
            return;
        }
        opener = literal_at(program, member);
    }
    if (opener) {
        rx_mark_changed(&program->changes, opener, (rx_text){0});
    }
}

static void find_change(rx_js_program *program, uint32_t name) {
    const rx_js_tokens *tokens = program->tokens;
    uint32_t end = name + 1;
    while (after_step(tokens, end) > end) {
        end = after_step(tokens, end);
    }
    uint32_t dot = end + rx_js_is(tokens, end, "!");
    bool is_set =
        end > name + 1 && !rx_js_is(tokens, name - 1, ":") &&
        (rx_js_is_any(tokens, end, "= += &&= ||= ?\?=") || rx_js_is(tokens, name - 1, "delete"));
    bool is_filled = (rx_js_is(tokens, dot, ".") &&
                      rx_js_is_any(tokens, dot + 1, "push unshift splice pop shift fill")) ||
                     (rx_js_is(tokens, name - 1, "(") && rx_js_is(tokens, name - 2, "assign"));
    if (is_set || is_filled) {
        note_change(program, name, end, is_set);
    } else if (rx_js_is(tokens, name - 1, "(") ||
               (rx_js_is(tokens, name - 1, ",") && rx_js_is(tokens, name + 1, ")"))) {
        /* An empty array is given to a function to be filled. */
        uint32_t first = program->names.bindings[name]->value;
        if (end == name + 1 && rx_js_is(tokens, first, "[") && rx_js_is(tokens, first + 1, "]")) {
            rx_mark_changed(&program->changes, first, (rx_text){0});
        }
    }
}

/* Marks the names and arrays that the tools of a request are read from. */
static void follow_tools(rx_js_program *program, bool *is_followed, uint32_t start, size_t depth) {
    const rx_js_tokens *tokens = program->tokens;
    uint32_t opener = literal_at(program, start);
    if (!opener || depth > RX_MAX_CONSTANT_HOPS) {
        return;
    }
    bool is_new = !is_followed[opener];
    is_followed[start] = is_followed[opener] = true;
    if (is_new && rx_js_is(tokens, opener, "[") && !rx_is_changed(&program->changes, opener)) {
        for (uint32_t at = opener + 1; at < tokens->items[opener].partner;
             at = tokens->items[at].stop + 1) {
            follow_tools(program, is_followed, at, depth + 1);
        }
    }
}

/* Returns where the tools start, if `opener` is that of a request; otherwise 0. */
static uint32_t follow_request(rx_js_program *program, bool *is_followed, uint32_t opener) {
    const rx_js_tokens *tokens = program->tokens;
    bool has_model = false;
    bool has_input = false;
    uint32_t tools = 0;
    for (uint32_t at = opener + 1; at < tokens->items[opener].partner;
         at = rx_js_after(tokens, at)) {
        rx_text key = rx_js_is_any(tokens, at - 1, "{ ,") ? rx_js_word(tokens, at) : rx_text_of("");
        has_model = has_model || rx_text_is(key, "model");
        has_input = has_input || RX_TEXT_IS_ANY(key, "messages", "input");
        if (RX_TEXT_IS_ANY(key, "tools", "functions") &&
            !rx_is_replaced(&program->changes, opener, key, false)) {
            tools = rx_js_is(tokens, at + 1, ":") ? at + 2 : at;
        }
    }
    if (has_model && has_input) {
        follow_tools(program, is_followed, tools, 0);
    }
    return is_followed[tools] ? tools : 0;
}

/* Not a key, and not the place where it is declared, unless it is exported there. */
static bool is_use(const rx_js_tokens *tokens, uint32_t name) {
    if (rx_js_is_any(tokens, name - 1, "const let var")) {
        return rx_js_is(tokens, name - 2, "export");
    }
    return !(rx_js_is(tokens, name + 1, ":") && rx_js_is_any(tokens, name - 1, "{ ,")) &&
           !rx_js_is(tokens, name - 1, "typeof") &&
           !(rx_js_is(tokens, name + 1, ".") && rx_js_is(tokens, name + 2, "length"));
}

/* Marks the literal that `name` may stand for, and those that it is made of. The tools of a request
 * go wherever that goes, so they are passed over. */
static void mark_unseen_use(rx_js_program *program, const bool *starts_tools, uint32_t name,
                            size_t depth) {
    const rx_js_binding *binding = program->names.bindings[name];
    uint32_t opener =
        binding && is_use(program->tokens, name) ? literal_at(program, binding->value) : 0;
    if (!opener || program->has_unseen_use[opener] || depth > RX_MAX_DOCUMENT_DEPTH) {
        return;
    }
    for (uint32_t at = opener; at < program->tokens->items[opener].partner; at++) {
        if (program->has_unseen_use[at] || starts_tools[at]) {
            at = rx_js_after(program->tokens, at) - 1;
        } else {
            program->has_unseen_use[at] = true;
            mark_unseen_use(program, starts_tools, at, depth + 1);
        }
    }
}

void rx_js_find_uses(rx_js_program *program) {
    const rx_js_tokens *tokens = program->tokens;
    program->changes.arena = program->file_arena;
    program->has_unseen_use = RX_NEW_ARRAY(program->file_arena, bool, tokens->count);
    for (uint32_t at = 0; at < tokens->count; at++) {
        if (program->names.bindings[at]) {
            find_change(program, at);
        }
    }
    if (!(rx_text_contains(tokens->text, "tools") || rx_text_contains(tokens->text, "functions"))) {
        return;
    }
    bool *starts_tools = RX_NEW_ARRAY(program->file_arena, bool, tokens->count);
    bool *is_followed = RX_NEW_ARRAY(program->file_arena, bool, tokens->count);
    for (uint32_t at = 0; at < tokens->count; at++) {
        if (rx_js_is(tokens, at, "{")) {
            starts_tools[follow_request(program, is_followed, at)] = true;
        }
    }
    for (uint32_t at = 0; at < tokens->count; at++) {
        if (!is_followed[at]) {
            mark_unseen_use(program, starts_tools, at, 0);
        }
    }
}
