#include "extract/javascript/chain.h"

#include <string.h>

#include "base/limits.h"

/* Tokens of type arguments, outside brackets, that are searched for their end. */
enum { MAX_TYPE_TOKENS = 128 };

#define ZOD_STRING_METHODS                                                                         \
    "brand check describe email endsWith includes length lowercase max meta min nonempty "         \
    "normalize openapi refine regex startsWith superRefine toLowerCase toUpperCase trim unwrap "   \
    "uppercase url uuid"

uint32_t rx_js_pass_type_arguments(const rx_js_tokens *tokens, uint32_t start) {
    uint32_t at = start;
    int depth = 0;
    for (size_t i = 0; i < MAX_TYPE_TOKENS && (depth || rx_js_is(tokens, at, "<")); i++) {
        if (rx_js_at(tokens, at)->kind == RX_JS_CLOSE || rx_js_is_any(tokens, at, "; && ||")) {
            break;
        }
        depth += rx_js_is(tokens, at, "<") - rx_js_is(tokens, at, ">");
        at = rx_js_after(tokens, at);
        if (!depth) {
            return at;
        }
    }
    return start;
}

rx_js_step rx_js_step_at(const rx_js_tokens *tokens, uint32_t name) {
    uint32_t next = rx_js_pass_type_arguments(tokens, rx_js_after(tokens, name));
    return (rx_js_step){name, rx_js_is(tokens, next, "(") ? next : 0};
}

rx_js_step rx_js_next_step(const rx_js_tokens *tokens, rx_js_step current) {
    uint32_t dot = rx_js_after(tokens, current.arguments ? current.arguments : current.name);
    dot += rx_js_is(tokens, dot, "!");
    return rx_js_at(tokens, dot + 1)->kind == RX_JS_PROPERTY ? rx_js_step_at(tokens, dot + 1)
                                                             : (rx_js_step){0};
}

/* Also for packages that pass it on, such as @hono/zod-openapi. */
static bool names_zod(const rx_js_tokens *tokens, uint32_t module) {
    rx_text text = rx_js_text(tokens, module);
    return rx_text_find(text, "zod") + strlen("zod") < text.length;
}

static bool is_imported_from_zod(const rx_js_program *program, uint32_t name) {
    const rx_js_binding *binding = program->names.bindings[name];
    return binding && binding->module && names_zod(program->tokens, binding->module);
}

/* The token that says what a step does: for `import {regex as r}`, not its local name. */
static uint32_t meaning_of(const rx_js_program *program, uint32_t name) {
    const rx_js_binding *binding = program->names.bindings[name];
    return binding && binding->module && binding->original ? binding->original : name;
}

bool rx_js_calls(const rx_js_program *program, rx_js_step s, const char *names) {
    return s.arguments && rx_js_is_any(program->tokens, meaning_of(program, s.name), names);
}

rx_js_step rx_js_first_call(const rx_js_tokens *tokens, uint32_t root) {
    rx_js_step s = rx_js_step_at(tokens, root);
    while (s.name && !s.arguments) {
        s = rx_js_next_step(tokens, s);
    }
    return s;
}

uint32_t rx_js_base_of(const rx_js_program *program, uint32_t name) {
    uint32_t value = program->names.bindings[name] ? program->names.bindings[name]->value : 0;
    return rx_js_at(program->tokens, value)->kind == RX_JS_NAME ? value : 0;
}

/* Whatever is called z counts if it is used like Zod, as many projects import it from a file of
 * their own. */
bool rx_js_is_zod(const rx_js_program *program, uint32_t root) {
    const rx_js_tokens *tokens = program->tokens;
    rx_js_step call = {0};
    for (size_t hops = 0; root && hops < RX_MAX_CONSTANT_HOPS; hops++) {
        if (rx_js_is(tokens, root, "(")) {
            root++;
            continue;
        }
        rx_js_step own = rx_js_first_call(tokens, root);
        call = own.name ? own : call;
        if (is_imported_from_zod(program, root) ||
            (rx_js_is(tokens, root, "require") && names_zod(tokens, root + 2))) {
            return true;
        }
        if (rx_js_is_any(tokens, meaning_of(program, root), "z zod Zod") ||
            (call.name > root + 2 && rx_js_is(tokens, root + 2, "z"))) {
            return rx_js_calls(program, call, RX_ZOD_STRING_TYPES " regex " RX_ZOD_OTHER_TYPES);
        }
        root = rx_js_base_of(program, root);
    }
    return false;
}

bool rx_js_imports_zod(const rx_js_program *program) {
    const rx_js_tokens *tokens = program->tokens;
    for (uint32_t at = 1; at < tokens->count; at++) {
        if (rx_js_is(tokens, at, "z") || is_imported_from_zod(program, at)) {
            const rx_js_binding *binding = program->names.bindings[at];
            if (binding && binding->module) {
                return true;
            }
        }
    }
    return false;
}

/* Such as "joi", whose strings have a `regex` too. "@/x", "~/x" and "#x" are the project's own. */
static bool is_from_package(const rx_js_program *program, uint32_t root) {
    for (size_t hops = 0; root && hops < RX_MAX_CONSTANT_HOPS; hops++) {
        const rx_js_binding *binding = program->names.bindings[root];
        if (binding && binding->module) {
            rx_text module = rx_js_word(program->tokens, binding->module);
            return rx_text_contains(module, "joi") ||
                   (module.length && !strchr("./~#$", *module.data) &&
                    !rx_text_starts_with(module, "@/") && !rx_text_starts_with(module, "src/"));
        }
        root = rx_js_base_of(program, root);
    }
    return false;
}

bool rx_js_is_on_wrapped_zod(const rx_js_program *program, uint32_t root, rx_js_step s) {
    const rx_js_tokens *tokens = program->tokens;
    if (!program->imports_zod || s.name == root || !rx_js_calls(program, s, "regex") ||
        rx_js_is(tokens, root, "this") || is_from_package(program, root)) {
        return false;
    }
    /* The first call is the wrapper, whatever its name. A query has `where(...).regex(...)`. */
    rx_js_step step = rx_js_first_call(tokens, root);
    if (rx_js_calls(program, step, "where string")) {
        return false;
    }
    while (step.name != s.name && (step = rx_js_next_step(tokens, step)).name) {
        if (step.arguments && !rx_js_calls(program, step, ZOD_STRING_METHODS)) {
            return false;
        }
    }
    return true;
}
