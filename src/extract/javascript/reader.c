/* Reads JavaScript and TypeScript in one pass over its tokens: each outermost literal may hold
 * schemas and requests, and each chain of calls may be Zod's. */
#include "extract/javascript/reader.h"

#include <string.h>

#include "base/limits.h"
#include "extract/code.h"
#include "extract/collect.h"
#include "extract/comments.h"
#include "extract/javascript/chain.h"
#include "extract/javascript/models.h"
#include "extract/javascript/zod.h"
#include "extract/mentions.h"
#include "extract/model/model.h"
#include "extract/other_kinds.h"

/* For one pair of brackets, roots of chains: the one whose `check` it holds the arguments of, and
 * the latest directly inside it. */
typedef struct {
    uint32_t checked, latest;
} level;

/* Not an index, a block after its head, a destructuring pattern, or the body of `type T =`. */
static bool may_open_literal(const rx_js_program *program, uint32_t index) {
    const rx_js_tokens *tokens = program->tokens;
    return !program->is_built[index] && !program->names.is_pattern[index] &&
           rx_js_is_any(tokens, index, "{ [") && !rx_js_at(tokens, index - 1)->ends_operand &&
           !(rx_js_is(tokens, index - 1, "=") && rx_js_is(tokens, index - 3, "type"));
}

/* A parenthesis that starts an operand, and no list of arguments. */
static bool opens_group(const rx_js_tokens *tokens, uint32_t index) {
    return rx_js_is(tokens, index, "(") && !rx_js_at(tokens, index - 1)->ends_operand &&
           !rx_js_is(tokens, index - 1, ">");
}

static void note_name_before(rx_reading *reading, const rx_js_tokens *tokens, uint32_t value) {
    if (rx_js_is(tokens, value - 1, "=")) {
        rx_code_note_literal_name(
            reading, rx_js_text(tokens, rx_js_is(tokens, value - 3, ":") ? value - 4 : value - 2));
    }
}

/* As in node-llama-cpp's `createGrammar({grammar})` and `new LlamaGrammar(llama, {grammar})`. */
static void read_grammar_options(rx_reading *reading, const rx_js_tokens *tokens, uint32_t opener,
                                 const rx_value *options) {
    uint32_t call = rx_js_is(tokens, opener - 1, ",") ? opener - 3 : opener - 1;
    const rx_value *grammar = rx_value_get(options, "grammar");
    const rx_value *root = rx_value_get(options, "rootRuleName");
    if (grammar && rx_js_is(tokens, call, "(") &&
        rx_js_is_any(tokens, call - 1, "createGrammar LlamaGrammar") &&
        ((root && !rx_text_is(rx_value_text(root), "root")) ||
         !rx_read_other_kind(reading, RX_CONSTRAINT_GRAMMAR, grammar))) {
        rx_count_runtime_value(reading, grammar);
    }
}

static void read_literal(rx_reading *reading, rx_js_program *program, uint32_t opener) {
    const rx_js_tokens *tokens = program->tokens;
    program->too_deep = 0;
    const rx_value *literal =
        rx_js_value_of(program, (rx_js_range){opener, rx_js_after(tokens, opener)});
    rx_span span = {tokens->items[opener].span.start,
                    tokens->items[tokens->items[opener].partner].span.end};
    if (program->too_deep && !program->has_told_of_depth &&
        rx_mentions_schema(rx_text_slice(tokens->text, span.start, span.end))) {
        program->has_told_of_depth = true;
        rx_reading_error(reading, tokens->items[program->too_deep].span.start,
                         "nested more than %d levels deep, which is the limit",
                         RX_MAX_DOCUMENT_DEPTH);
    }
    /* Zod merges these into the schema that it makes. */
    if (rx_js_is(tokens, opener - 1, "(") && rx_js_is_any(tokens, opener - 2, "meta openapi")) {
        rx_code_note_fragment(reading, span.start);
    }
    if (!rx_value_is(literal, RX_VALUE_UNKNOWN)) {
        note_name_before(reading, tokens, opener);
    }
    if (rx_value_count(literal)) {
        /* As in registerTool("name", {inputSchema}). */
        bool is_named = rx_js_is(tokens, opener - 1, ",") && rx_js_is(tokens, opener - 3, "(") &&
                        rx_js_at(tokens, opener - 2)->kind == RX_JS_STRING &&
                        rx_value_get(literal, "inputSchema");
        reading->name = is_named ? rx_js_word(tokens, opener - 2) : (rx_text){0};
        rx_code_read_literal(reading, literal);
        reading->name = (rx_text){0};
        read_grammar_options(reading, tokens, opener, literal);
    }
}

/* Reads the string that is assigned, returned or passed at token `at`, if it holds JSON. */
static void read_string(rx_reading *reading, rx_js_program *program, uint32_t at) {
    const rx_js_tokens *tokens = program->tokens;
    rx_text text = rx_js_text(tokens, at);
    bool is_parsed = rx_js_is(tokens, at - 1, "(") && rx_js_is(tokens, at - 2, "parse") &&
                     rx_js_is(tokens, at - 4, "JSON");
    if (is_parsed || (tokens->items[at].kind == RX_JS_STRING &&
                      rx_js_is_any(tokens, at - 1, "= ( return") && rx_text_contains(text, "{"))) {
        note_name_before(reading, tokens, at);
        rx_code_read_string(reading, rx_js_value_of(program, rx_js_expression(program, at)),
                            is_parsed);
    }
}

/* Where what stands under `not` or the like starts, if token `at` says so; otherwise 0. */
static uint32_t negated_value(const rx_js_tokens *tokens, uint32_t at) {
    rx_text name = rx_js_word(tokens, at);
    if (rx_js_is(tokens, at + 1, "(")) {
        return rx_text_is(name, "xor") ? at + 2 : 0;
    }
    return rx_js_is(tokens, at + 1, ":") && rx_js_is_among(name, "not if oneOf") ? at + 2 : 0;
}

/* A named object is read only where it is written, so no schema leads to it. */
static void note_negated_constants(rx_reading *reading, rx_arena *arena,
                                   const rx_js_program *program) {
    const rx_js_tokens *tokens = program->tokens;
    bool *is_seen = RX_NEW_ARRAY(arena, bool, tokens->count);
    RX_VECTOR(uint32_t) starts = {0};
    for (uint32_t at = 1; at < tokens->count; at++) {
        if (negated_value(tokens, at)) {
            RX_PUSH(arena, starts, at + 2);
        }
    }
    while (starts.count) {
        rx_js_range range = rx_js_expression(program, starts.items[--starts.count]);
        for (uint32_t at = range.start; at < range.stop; at++) {
            const rx_js_token *token = &tokens->items[at];
            const rx_js_binding *binding = program->names.bindings[at];
            if (is_seen[at]) {
                at = rx_js_after(tokens, at) - 1;
                continue;
            }
            is_seen[at] = true;
            if (binding && binding->value) {
                RX_PUSH(arena, starts, binding->value);
            } else if (token->kind == RX_JS_STRING || token->kind == RX_JS_REGEX) {
                rx_note_negated(reading, token->span.start + (token->kind == RX_JS_REGEX));
            }
        }
    }
}

static void read_tokens(rx_reading *reading, rx_js_module *module) {
    rx_arena *arena = reading->arena;
    rx_js_program *program = &module->program;
    const rx_js_tokens *tokens = &module->tokens;
    RX_VECTOR(level) levels = {0};
    RX_PUSH(arena, levels, (level){0});
    for (uint32_t i = 0, declared_stop = 0, result_stop = 0; i < tokens->count; i++) {
        if (i >= declared_stop || !reading->declared.name.length) {
            reading->declared = rx_js_declared_subject(program, i, &declared_stop);
        }
        rx_add_models_up_to(reading, tokens->items[i].span.start);
        rx_values_checkpoint checkpoint = rx_checkpoint_values(reading);
        reading->has_unseen_use = program->has_unseen_use[i];
        level *current = &levels.items[levels.count - 1];
        if (tokens->items[i].kind == RX_JS_NAME || tokens->items[i].kind == RX_JS_STRING) {
            read_string(reading, program, i);
        }
        if (opens_group(tokens, i)) {
            rx_js_read_zod_chain(reading, program, (rx_js_chain){i, 0});
        }
        if (tokens->items[i].kind == RX_JS_NAME) {
            current->latest = i;
            if (rx_js_is_tool_result(module, i) && i >= result_stop) {
                result_stop = tokens->items[i].stop;
            } else if (i >= result_stop) {
                rx_js_read_zod_chain(reading, program, (rx_js_chain){i, current->checked});
            }
        } else if (tokens->items[i].kind == RX_JS_CLOSE) {
            levels.count--;
        } else if (tokens->items[i].kind == RX_JS_OPEN) {
            level inner = {.checked = rx_js_is(tokens, i - 1, "check") ? current->latest : 0};
            RX_PUSH(arena, levels, inner);
            if (may_open_literal(program, i)) {
                read_literal(reading, program, i);
            }
        }
        rx_drop_unused_values(reading, checkpoint);
    }
}

static void report_unclosed(rx_reading *reading, const rx_js_tokens *tokens) {
    if (rx_mentions_constraint(
            rx_text_slice(tokens->text, tokens->unclosed.start, tokens->unclosed.end))) {
        rx_reading_error(
            reading, tokens->unclosed.start,
            "this comment or template is never closed; constraints after it may be missed");
    }
}

void rx_read_javascript(rx_reading *reading) {
    rx_js_module *module = rx_js_start_module(reading->code, reading->arena);
    module->program.arena = &reading->input->values;
    for (size_t i = 0; i < module->tokens.comments.count; i++) {
        rx_add_comment(reading, module->tokens.comments.items[i]);
    }
    note_negated_constants(reading, reading->arena, &module->program);
    if (!reading->second_pass) {
        rx_js_propose_models(reading, module);
    }
    read_tokens(reading, module);
    report_unclosed(reading, &module->tokens);
}
