#include "extract/javascript/module.h"

#include "base/limits.h"
#include "extract/javascript/chain.h"
#include "extract/javascript/uses.h"

/* Members of an object that are searched for a key of a tool. */
enum { MAX_SEARCHED_MEMBERS = 64 };

static void release(void *module) {
    rx_js_tokens_free(&((rx_js_module *)module)->tokens);
}

rx_js_module *rx_js_start_module(rx_code_file *code, rx_arena *arena) {
    rx_js_module *module = code->parsed;
    if (!module) {
        module = code->parsed = RX_NEW(code->arena, rx_js_module);
        module->tokens = rx_js_tokenize(code->text, code->allows_jsx);
        module->program.names = rx_js_bind_names(code->arena, &module->tokens);
        code->release = release;
        code->comments = module->tokens.comments.items;
        code->comment_count = module->tokens.comments.count;
    }
    rx_js_tokens tokens = module->tokens;
    rx_js_names names = module->program.names;
    *module = (rx_js_module){.code = code, .arena = arena, .tokens = tokens};
    module->program = (rx_js_program){.arena = arena,
                                      .file_arena = arena,
                                      .tokens = &module->tokens,
                                      .names = names,
                                      .is_built = RX_NEW_ARRAY(arena, bool, tokens.count)};
    rx_js_find_uses(&module->program);
    module->program.imports_zod = rx_js_imports_zod(&module->program);
    return module;
}

rx_js_module *rx_js_module_of(rx_code_file *code) {
    if (!code->parsed) {
        code->base->heap_bytes +=
            rx_js_start_module(code, code->arena)->tokens.count * sizeof(rx_js_token);
    }
    rx_js_index_module(code->parsed);
    return code->parsed;
}

static void add_export(rx_js_module *m, uint32_t name, rx_js_export export) {
    export.name = rx_js_word(&m->tokens, name);
    export.varies = rx_text_map_get(&m->exports, export.name) != NULL;
    rx_js_export *kept = rx_arena_copy(m->arena, &export, 1, sizeof export);
    rx_text_map_put(m->arena, &m->exports, export.name, kept);
    RX_PUSH(m->arena, m->all_exports, kept);
}

static void export_name(rx_js_module *m, uint32_t name) {
    add_export(m, name, (rx_js_export){.value = {name, name + 1}});
}

static uint32_t specifier_at(const rx_js_tokens *tokens, uint32_t from) {
    return rx_js_is(tokens, from, "from") && rx_js_at(tokens, from + 1)->kind == RX_JS_STRING
               ? from + 1
               : 0;
}

static void read_export_list(rx_js_module *m, uint32_t opener) {
    const rx_js_tokens *tokens = &m->tokens;
    uint32_t closer = tokens->items[opener].partner;
    uint32_t specifier = specifier_at(tokens, closer + 1);
    for (uint32_t at = opener + 1; at < closer; at = tokens->items[at].stop + 1) {
        uint32_t name = rx_js_is(tokens, at + 1, "as") ? at + 2 : at;
        if (tokens->items[at].stop == name + 1) {
            add_export(m, name,
                       specifier ? (rx_js_export){.specifier = specifier, .original = at}
                                 : (rx_js_export){.value = {at, at + 1}});
        }
    }
}

static void read_export(rx_js_module *m, uint32_t at) {
    const rx_js_tokens *tokens = &m->tokens;
    at += rx_js_is(tokens, at, "async") || rx_js_is(tokens, at + 1, "enum");
    if (rx_js_is(tokens, at, "{")) {
        read_export_list(m, at);
    } else if (rx_js_is(tokens, at, "*") && specifier_at(tokens, at + 1)) {
        RX_PUSH(m->arena, m->stars, at + 2);
    } else if (rx_js_is(tokens, at, "*") && specifier_at(tokens, at + 3)) {
        add_export(m, at + 2, (rx_js_export){.specifier = at + 4});
    } else if (rx_js_is(tokens, at, "default")) {
        add_export(m, at, (rx_js_export){.value = rx_js_expression(&m->program, at + 1)});
    } else if (rx_js_is_any(tokens, at, "function enum")) {
        export_name(m, at + 1);
    } else if (rx_js_is_any(tokens, at, "const let var")) {
        do {
            const rx_js_binding *binding = m->program.names.bindings[++at];
            if (!binding) {
                return;
            }
            export_name(m, at);
            at = rx_js_at(tokens, binding->value > at ? binding->value : at)->stop;
        } while (rx_js_is(tokens, at, ","));
    }
}

static void read_exported_object(rx_js_module *m, uint32_t opener) {
    const rx_js_tokens *tokens = &m->tokens;
    for (uint32_t at = opener + 1; at < tokens->items[opener].partner;
         at = tokens->items[at].stop + 1) {
        if (rx_js_is(tokens, at + 1, ":")) {
            add_export(m, at, (rx_js_export){.value = rx_js_expression(&m->program, at + 2)});
        } else if (tokens->items[at].stop == at + 1) {
            export_name(m, at);
        }
    }
}

/* Object.defineProperty(exports, "a", { enumerable: true, get: function () { return m.a; } }) */
static void read_defined_export(rx_js_module *m, uint32_t exports) {
    const rx_js_tokens *tokens = &m->tokens;
    uint32_t getter = rx_js_key_in(m, exports + 4, "get");
    if (getter && rx_js_is(tokens, getter + 6, "return")) {
        add_export(m, exports + 2,
                   (rx_js_export){.value = rx_js_expression(&m->program, getter + 7)});
    }
}

static void read_common_export(rx_js_module *m, uint32_t at) {
    const rx_js_tokens *tokens = &m->tokens;
    if (rx_js_is(tokens, at + 1, ".") && rx_js_is(tokens, at + 3, "=")) {
        rx_js_range value = rx_js_expression(&m->program, at + 4);
        /* tsc first sets all to `void 0`, and writes `exports.E = E = {}` for an enum. */
        value.stop = rx_js_is(tokens, at + 5, "=") ? at + 5 : value.stop;
        if (!rx_js_is(tokens, value.stop - 2, "void")) {
            add_export(m, at + 2, (rx_js_export){.value = value});
        }
    } else if (rx_js_is(tokens, at + 1, "=") && rx_js_is(tokens, at + 2, "{") &&
               rx_js_is(tokens, at - 2, "module")) {
        read_exported_object(m, at + 2);
    } else if (rx_js_is(tokens, at - 2, "defineProperty")) {
        read_defined_export(m, at);
    } else if (rx_js_is(tokens, at - 7, "__exportStar") && rx_js_is(tokens, at - 5, "require")) {
        RX_PUSH(m->arena, m->stars, at - 3);
    }
}

void rx_js_index_module(rx_js_module *m) {
    const rx_js_tokens *tokens = &m->tokens;
    if (m->openers) {
        return;
    }
    m->names_mcp = rx_text_contains(tokens->text, "@modelcontextprotocol/");
    m->names_mcp_sdk = rx_text_contains(tokens->text, "@modelcontextprotocol/sdk");
    m->openers = RX_NEW_ARRAY(m->arena, uint32_t, tokens->count);
    m->variables = RX_NEW_ARRAY(m->arena, uint32_t, tokens->count);
    for (uint32_t at = 1, opener = 0; at < tokens->count; at++) {
        const rx_js_binding *binding = m->program.names.bindings[at];
        rx_js_token_kind kind = tokens->items[at].kind;
        opener = kind == RX_JS_CLOSE ? m->openers[opener] : opener;
        m->openers[at] = opener;
        opener = kind == RX_JS_OPEN ? at : opener;
        if (binding && binding->name == at && binding->value) {
            m->variables[binding->value] = at;
        } else if (kind == RX_JS_NAME && !opener && rx_js_is(tokens, at, "export")) {
            read_export(m, at + 1);
        } else if (!binding && rx_js_is(tokens, at, "exports") &&
                   (kind == RX_JS_NAME || rx_js_is(tokens, at - 2, "module"))) {
            read_common_export(m, at);
        }
    }
}

rx_code_place rx_js_place(const rx_js_module *module, uint32_t token) {
    return (rx_code_place){module->code, rx_js_at(&module->tokens, token)->span};
}

uint32_t rx_js_key_in(const rx_js_module *module, uint32_t opener, const char *names) {
    const rx_js_tokens *tokens = &module->tokens;
    uint32_t closer = rx_js_is(tokens, opener, "{") ? tokens->items[opener].partner : 0;
    for (uint32_t at = opener + 1, i = 0; at < closer && i < MAX_SEARCHED_MEMBERS;
         at = tokens->items[at].stop + 1, i++) {
        uint32_t key = at + rx_js_is(tokens, at, "async");
        if (rx_js_is_among(rx_js_word(tokens, key), names)) {
            return key;
        }
    }
    return 0;
}

bool rx_js_is_tool_result(rx_js_module *module, uint32_t key) {
    const rx_js_tokens *tokens = &module->tokens;
    if (!rx_js_is(tokens, key, "outputSchema") || !rx_js_is_any(tokens, key - 1, "{ ,")) {
        return false;
    }
    rx_js_index_module(module);
    uint32_t opener = module->openers[key];
    uint32_t call = module->openers[opener];
    /* An agent has both schemas too, and its model is held to the second. */
    return (call && rx_js_is_any(tokens, call - 1, "registerTool addTool tool")) ||
           (rx_js_key_in(module, opener, "inputSchema") &&
            !rx_js_key_in(module, opener, "model messages prompt instruction instructions output"));
}

uint32_t rx_js_root_of(const rx_js_tokens *tokens, uint32_t token) {
    for (size_t i = 0; i < RX_MAX_MODEL_DEPTH; i++) {
        const rx_js_token *at = rx_js_at(tokens, token);
        if (at->kind == RX_JS_PROPERTY) {
            token -= 2;
        } else if (at->kind == RX_JS_CLOSE && rx_js_at(tokens, at->partner - 1)->ends_operand) {
            token = at->partner - 1;
        } else {
            return at->kind == RX_JS_CLOSE ? at->partner : token;
        }
    }
    return token;
}
