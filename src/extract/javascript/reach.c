/* A definition is a variable or a parameter, an export, or a module as a whole. Each use of it ends
 * in something harmless, goes into another definition, or counts as sent. */
#include "extract/javascript/reach.h"

#include "base/limits.h"
#include "extract/javascript/chain.h"
#include "extract/javascript/imports.h"
#include "extract/javascript/mentions.h"
#include "extract/javascript/zod_calls.h"
#include "extract/model/definitions.h"
#include "extract/model/words.h"

/* Functions of libraries for forms, routes and settings, which only validate with a schema. */
#define VALIDATORS                                                                                 \
    "zodResolver standardSchemaResolver zValidator sValidator zodValidator toTypedSchema "         \
    "toFormikValidationSchema parseWithZod getZodConstraint createEnv useForm useAppForm "         \
    "superValidate superForm zod zod4 zodClient zod4Client"

typedef enum { GOES_ON, IS_HARMLESS, IS_SENT } fate;

/* An expression that holds the definition, or a part of it. */
typedef struct {
    rx_definition *definition;
    rx_js_module *m;
    const rx_js_tokens *tokens;
    uint32_t start, stop;
    bool is_held; /* in an object or an array that is no schema yet */
} use;

/* Its key is the token that declares it. */
static rx_definition *variable(rx_js_module *m, uint32_t name) {
    return rx_definition_of(m->code, &m->tokens.items[name], rx_js_text(&m->tokens, name));
}

static rx_definition *exported(rx_js_module *m, const rx_js_export *export) {
    return rx_definition_of(m->code, export, export->name);
}

static rx_definition *whole_module(rx_js_module *m) {
    return rx_definition_of(m->code, m, rx_text_of(""));
}

static fate carried_by(const use *u, rx_definition *carrier) {
    if (u->is_held) {
        return IS_SENT;
    }
    rx_add_carrier(u->definition, carrier);
    return IS_HARMLESS;
}

/* Passes the members and the methods that follow the expression. */
static fate pass_chain(use *u) {
    const rx_js_tokens *tokens = u->tokens;
    for (size_t i = 0; i < RX_MAX_MODEL_DEPTH; i++) {
        u->stop += rx_js_is(tokens, u->stop, "!");
        if (rx_js_at(tokens, u->stop + 1)->kind != RX_JS_PROPERTY) {
            return GOES_ON;
        }
        rx_js_step step = rx_js_step_at(tokens, u->stop + 1);
        rx_text name = rx_js_text(tokens, step.name);
        /* As in rows.map(Row.parse). */
        bool is_detached = rx_js_is_among(name, "parse safeParse parseAsync safeParseAsync") &&
                           !rx_js_is(tokens, step.name - 2, "shape") &&
                           rx_js_is(tokens, step.name + 1, ")");
        if (u->is_held || is_detached || (step.arguments && !rx_zod_derives(name))) {
            return !u->is_held && (rx_js_is_among(name, RX_ZOD_VALIDATING_METHODS) ||
                                   rx_js_is_among(name, "test exec"))
                       ? IS_HARMLESS
                       : IS_SENT;
        }
        u->stop = step.arguments ? rx_js_after(tokens, step.arguments) : step.name + 1;
    }
    return IS_SENT;
}

/* Whether the method `name` gives a schema to a procedure of tRPC, an action of next-safe-action or
 * a server function of TanStack. */
static bool is_of_route(const rx_js_tokens *tokens, uint32_t root, uint32_t name) {
    rx_text first = rx_js_text(tokens, root);
    if (rx_js_is_any(tokens, name, "input output")) {
        return rx_text_contains(first, "rocedure") ||
               rx_text_contains(rx_js_text(tokens, root + 2), "rocedure");
    }
    return rx_js_is_any(tokens, name, "schema inputSchema outputSchema validator inputValidator") &&
           (rx_text_ends_with(first, "ctionClient") || rx_text_is(first, "createServerFn"));
}

static fate into_parameter(const use *u, uint32_t root, uint32_t opener) {
    const rx_js_tokens *tokens = u->tokens;
    size_t index = 0;
    for (uint32_t at = opener + 1; at < u->start; at = tokens->items[at].stop + 1) {
        if (rx_js_is(tokens, at, "...") || ++index > RX_MAX_CONSTANT_HOPS) {
            return IS_SENT;
        }
    }
    if (u->is_held || rx_js_is_any(tokens, root - 1, "new") ||
        rx_js_is_any(tokens, u->start - 1, "...")) {
        return IS_SENT;
    }
    rx_arena arena = {0};
    rx_js_evaluator e = {.arena = &arena, .lasting = &arena};
    const rx_js_term *callee =
        rx_js_evaluate(&e, (rx_js_scope){u->m, NULL}, (rx_js_range){root, opener});
    rx_js_module *other = callee->kind == RX_TERM_FUNCTION ? callee->scope.module : NULL;
    uint32_t parameter = other ? rx_js_parameter(callee, index) : 0;
    const rx_js_binding *binding = parameter ? other->program.names.bindings[parameter] : NULL;
    rx_arena_free(&arena);
    return binding && binding->name == parameter && !rx_js_mentions_of(other)->uses_arguments
               ? carried_by(u, variable(other, parameter))
               : IS_SENT;
}

/* The expression is an argument of the call at `opener`. */
static fate pass_call(use *u, uint32_t opener) {
    const rx_js_tokens *tokens = u->tokens;
    const rx_js_program *program = &u->m->program;
    uint32_t name = opener - 1;
    /* As in (0, module.name)(…). */
    name -= rx_js_is(tokens, name, ")") && rx_js_is(tokens, tokens->items[name].partner + 1, "0");
    uint32_t root = rx_js_root_of(tokens, name);
    rx_js_step step = {name, opener};
    if (rx_js_at(tokens, name)->kind != RX_JS_NAME &&
        rx_js_at(tokens, name)->kind != RX_JS_PROPERTY) {
        return IS_SENT;
    }
    if (rx_js_calls(program, step, VALIDATORS) ||
        (root < name && is_of_route(tokens, root, name))) {
        return IS_HARMLESS;
    }
    bool is_alone =
        u->start == opener + 1 && tokens->items[u->start].stop + 1 >= tokens->items[opener].partner;
    bool is_zod = root < tokens->count && rx_js_is_zod(program, root);
    if (is_zod && rx_js_calls(program, step, "parse safeParse parseAsync safeParseAsync")) {
        return IS_HARMLESS;
    }
    bool derives = rx_zod_derives(rx_js_text(tokens, name));
    if ((is_zod && (derives || rx_js_calls(program, step, RX_ZOD_COMPOUND_TYPES))) ||
        (root < name && rx_js_is_any(tokens, name, "regex")) ||
        (root < name && is_alone &&
         rx_js_is_any(tokens, name, "extend safeExtend merge or and catchall")) ||
        rx_js_is(tokens, name, "RegExp")) {
        *u = (use){u->definition,
                   u->m,
                   tokens,
                   root - rx_js_is(tokens, root - 1, "new"),
                   rx_js_after(tokens, opener),
                   false};
        return GOES_ON;
    }
    return into_parameter(u, name == opener - 1 ? root : tokens->items[opener - 1].partner, opener);
}

/* Takes in the key or the `...` before the expression, and the function that only defers it. */
static fate pass_prefix(use *u) {
    const rx_js_tokens *tokens = u->tokens;
    uint32_t opener = u->m->openers[u->start];
    if (rx_js_is(tokens, u->start - 1, "=>") && rx_js_is(tokens, opener - 1, "lazy")) {
        u->start = opener + 1;
    } else if (rx_js_is(tokens, u->start - 1, "return") && opener == u->start - 2 &&
               rx_js_is(tokens, opener - 4, "get")) {
        u->start = opener - 4;
        u->stop = rx_js_after(tokens, opener);
    } else if (rx_js_is(tokens, u->start - 1, ":") && rx_js_is(tokens, opener, "{") &&
               rx_js_is_any(tokens, u->start - 3, "{ ,")) {
        u->start -= 2;
    } else if (rx_js_is(tokens, u->start - 1, "...") && !rx_js_is(tokens, opener, "(")) {
        u->start--;
    }
    return rx_js_is_tool_result(u->m, u->start) ? IS_HARMLESS : GOES_ON;
}

/* Moves to the expression around it, unless it ends here. */
static fate pass_context(use *u) {
    const rx_js_tokens *tokens = u->tokens;
    const rx_js_export *export = rx_js_mentions_of(u->m)->exported[u->start];
    uint32_t name = u->m->variables[u->start];
    if (u->stop != tokens->items[u->start].stop && !rx_js_is_any(tokens, u->stop, "as satisfies")) {
        return IS_SENT;
    }
    if (name || export) {
        return carried_by(u, name ? variable(u->m, name) : exported(u->m, export));
    }
    if (pass_prefix(u) == IS_HARMLESS) {
        return IS_HARMLESS;
    }
    uint32_t opener = u->m->openers[u->start];
    if (!opener || (u->start != opener + 1 && !rx_js_is(tokens, u->start - 1, ",")) ||
        u->m->program.names.is_pattern[opener]) {
        return IS_SENT;
    }
    bool follows_operand = rx_js_at(tokens, opener - 1)->ends_operand;
    if (rx_js_is(tokens, opener, "(") &&
        (follows_operand || rx_js_is_any(tokens, opener - 1, "> ."))) {
        return pass_call(u, opener);
    }
    u->is_held |= !rx_js_is(tokens, opener, "(");
    u->start = opener;
    u->stop = rx_js_after(tokens, opener);
    return follows_operand ? IS_SENT : GOES_ON;
}

static void follow(rx_definition *definition, rx_js_module *m, uint32_t start, uint32_t stop) {
    use u = {definition, m, &m->tokens, start, stop, false};
    fate result = GOES_ON;
    for (size_t i = 0; result == GOES_ON && i < RX_MAX_MODEL_DEPTH; i++) {
        result = pass_chain(&u);
        result = result == GOES_ON ? pass_context(&u) : result;
    }
    definition->is_sent |= result != IS_HARMLESS;
}

/* The markup around a script of Vue or Svelte may hand a variable to anything. */
static bool is_in_markup(const rx_code_file *code, rx_text name) {
    rx_text whole = rx_source_file_text(code->file);
    for (size_t at = 0; whole.data != code->text.data && at < whole.length;) {
        if (rx_text_equal(rx_next_word(whole, &at), name) && at <= code->text.length &&
            code->text.data[at - 1] != whole.data[at - 1]) {
            return true;
        }
    }
    return false;
}

static void trace_variable(rx_definition *definition, rx_js_module *m, uint32_t name) {
    const rx_js_mentions *mentions = rx_js_mentions_of(m);
    const rx_js_binding *binding = m->program.names.bindings[name];
    /* Of two declarations in one scope, only one has the mentions. And a `var` may be named outside
     * its block. */
    definition->is_sent |= !binding || binding->name != name || binding->varies ||
                           (m->openers[name] && rx_js_is(&m->tokens, name - 1, "var")) ||
                           is_in_markup(m->code, definition->name);
    if (mentions->exported[name]) {
        rx_add_carrier(definition, exported(m, mentions->exported[name]));
    }
    for (uint32_t at = mentions->next[name]; at && !definition->is_sent; at = mentions->next[at]) {
        if (mentions->exported[at] && rx_js_is(&m->tokens, at + 1, "as")) {
            rx_add_carrier(definition, exported(m, mentions->exported[at]));
        } else if (!rx_js_is_no_value(m, at)) {
            follow(definition, m, at, at + 1);
        }
    }
}

/* Whether the specifier leads to another file that has an export of that name of its own. */
static bool is_namesake(const rx_definition *definition, rx_js_module *m, uint32_t specifier) {
    rx_code_file *file = specifier ? rx_js_imported_file(m->code->base, m->code->path,
                                                         rx_js_word(&m->tokens, specifier))
                                   : m->code;
    return file && file != definition->in &&
           rx_text_map_get(&rx_js_module_of(file)->exports, definition->name);
}

static void trace_import(rx_definition *definition, rx_js_module *m, uint32_t at) {
    const rx_js_tokens *tokens = &m->tokens;
    const rx_js_export *export = rx_js_mentions_of(m)->exported[at];
    uint32_t root = rx_js_root_of(tokens, at);
    const rx_js_binding *binding = m->program.names.bindings[root];
    if (export && export->specifier) {
        if (!is_namesake(definition, m, export->specifier)) {
            rx_add_carrier(definition, exported(m, export));
        }
    } else if (root == at) {
        if (!is_namesake(definition, m, binding->module)) {
            rx_add_carrier(definition, variable(m, at));
        }
    } else if (!rx_js_is(tokens, at + 1, "=") && !rx_js_is(tokens, root - 1, "typeof") &&
               !(at == root + 2 && !(binding && binding->original) &&
                 is_namesake(definition, m, binding ? binding->module : 0))) {
        follow(definition, m, root, at + 1);
    }
}

/* Any import of its name may be of it, whatever aliases and re-exports lead there. */
static void trace_export(rx_definition *definition, rx_js_module *own) {
    rx_code_base *base = definition->in->base;
    rx_arena arena = {0};
    size_t end = 0;
    definition->is_sent = rx_text_is(definition->name, "default") ||
                          rx_next_word(definition->name, &end).length != definition->name.length;
    rx_add_carrier(definition, whole_module(own));
    rx_paths paths = rx_files_with_word(base, &arena, definition->name);
    for (size_t i = 0; i < paths.count && !definition->is_sent; i++) {
        rx_code_file *file = rx_js_may_be_module(rx_text_of(paths.items[i]))
                                 ? rx_code_file_at(base, paths.items[i])
                                 : NULL;
        rx_js_module *m = file ? rx_js_module_of(file) : NULL;
        const rx_js_token_list *tokens =
            m ? rx_text_map_get(&rx_js_mentions_of(m)->imported, definition->name) : NULL;
        for (size_t j = 0; tokens && j < tokens->count; j++) {
            trace_import(definition, m, tokens->items[j]);
        }
    }
    rx_arena_free(&arena);
}

/* Whether only members of the namespace `name` are used, which are traced by their own names. */
static bool is_only_indexed(rx_js_module *m, uint32_t name) {
    const rx_js_mentions *mentions = rx_js_mentions_of(m);
    uint32_t at = mentions->next[name];
    while (at && ((rx_js_at(&m->tokens, at + 2)->kind == RX_JS_PROPERTY &&
                   !rx_js_is(&m->tokens, at + 2, "default")) ||
                  rx_js_is_no_value(m, at))) {
        at = mentions->next[at];
    }
    return !at && !mentions->exported[name];
}

static void trace_whole_import(rx_definition *definition, rx_js_module *m, uint32_t specifier) {
    const rx_js_tokens *tokens = &m->tokens;
    bool is_static = rx_js_is(tokens, specifier - 1, "from");
    if (is_static ? rx_js_is(tokens, specifier - 2, "*")
                  : rx_js_is(tokens, specifier - 4, "__exportStar")) {
        rx_add_carrier(definition, whole_module(m));
        return;
    }
    /* The name of `import * as a`, `const a = require()` or `const a = helper(require())`. */
    uint32_t name = specifier - (is_static ? 2 : rx_js_is(tokens, specifier - 3, "=") ? 4 : 6);
    const rx_js_binding *binding = name < tokens->count ? m->program.names.bindings[name] : NULL;
    if (rx_js_is(tokens, name, "}") && name == specifier - 4 &&
        rx_js_is(tokens, specifier - 2, "require")) {
        for (uint32_t at = tokens->items[name].partner; at < name; at++) {
            definition->is_sent |= rx_js_is_any(tokens, at, "... [");
        }
    } else if (!binding || binding->module != specifier ||
               rx_js_is(tokens, specifier - 2, "import") ||
               (!binding->original && !is_only_indexed(m, name))) {
        definition->is_sent = true;
    }
}

static void trace_module(rx_definition *definition) {
    rx_code_base *base = definition->in->base;
    rx_paths paths = {0};
    definition->is_sent = !rx_js_whole_importers(definition->in, &paths);
    for (size_t i = 0; i < paths.count && !definition->is_sent; i++) {
        rx_code_file *file = rx_code_file_at(base, paths.items[i]);
        rx_js_module *m = file ? rx_js_module_of(file) : NULL;
        for (size_t j = 0; m && j < rx_js_mentions_of(m)->specifiers.count; j++) {
            uint32_t specifier = m->mentions->specifiers.items[j];
            rx_text name = rx_js_word(&m->tokens, specifier);
            const rx_code_file *taken = rx_js_imported_file(base, file->path, name);
            if (taken ? taken == definition->in : rx_js_may_name(name, definition->in)) {
                trace_whole_import(definition, m, specifier);
            }
        }
    }
}

static void trace(rx_definition *definition) {
    rx_js_module *m = rx_js_module_of(definition->in);
    uintptr_t token =
        ((uintptr_t)definition->key - (uintptr_t)m->tokens.items) / sizeof(rx_js_token);
    if (definition->key == m) {
        trace_module(definition);
    } else if (token < m->tokens.count) {
        trace_variable(definition, m, (uint32_t)token);
    } else {
        trace_export(definition, m);
    }
}

static uint32_t token_at(const rx_js_tokens *tokens, size_t offset) {
    uint32_t low = 1;
    for (uint32_t high = tokens->count - 1; low < high;) {
        uint32_t middle = low + (high - low) / 2;
        if (tokens->items[middle].span.end <= offset) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low;
}

bool rx_js_is_sent(rx_code_file *file, size_t offset) {
    rx_js_module *m = rx_js_module_of(file);
    const rx_js_tokens *tokens = &m->tokens;
    uint32_t at = token_at(tokens, offset);
    const rx_js_binding *binding = m->program.names.bindings[at];
    if (binding && binding->name == at) {
        return rx_is_sent(variable(m, at), trace);
    }
    /* An expression is a definition without mentions. Its key is not that of a variable. */
    rx_definition *own = rx_definition_of(file, &tokens->items[at].stop, rx_text_of(""));
    if (!own->is_traced) {
        rx_js_step first =
            tokens->items[at].kind == RX_JS_NAME ? rx_js_first_call(tokens, at) : (rx_js_step){0};
        uint32_t opener =
            rx_js_calls(&m->program, first, RX_ZOD_COMPOUND_TYPES) ? first.arguments : 0;
        own->is_traced = true;
        follow(own, m, at, rx_js_after(tokens, opener ? opener : at));
    }
    return rx_is_sent(own, trace);
}
