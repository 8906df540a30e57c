/* Follows names to their values, through parameters, imports and exports. */
#include "extract/javascript/imports.h"
#include "extract/javascript/packages.h"
#include "extract/javascript/terms.h"

#define LATEST_ZOD RX_RELEASE(4, 999, 999)

/* `specifier` is empty for a `z` that comes from who knows where. */
static rx_js_term *zod_from(rx_js_evaluator *e, const rx_js_module *m, rx_text specifier,
                            rx_code_place place) {
    unsigned release = rx_js_package_release(m->code->base, m->code->path, "zod");
    bool is_fourth = rx_text_contains(specifier, "/v4") || rx_text_contains(specifier, "mini");
    rx_js_term *library = rx_js_new_term(e->arena, RX_TERM_LIBRARY, place);
    if (rx_text_contains(specifier, "/v3") || rx_text_contains(specifier, "zod@3") ||
        (!release && !is_fourth && e->expects_third)) {
        release = RX_RELEASE(3, 25, 0);
    } else if (!release) {
        release = LATEST_ZOD;
    } else if (is_fourth && release < RX_RELEASE(4, 0, 0)) {
        release = RX_RELEASE(4, 0, 0);
    }
    library->release = release;
    library->name = rx_text_of("");
    return library;
}

static bool is_zod(rx_text specifier) {
    rx_text name =
        rx_text_slice(specifier, rx_text_starts_with(specifier, "npm:") ? 4 : 0, specifier.length);
    name.length = rx_text_skip_to(name, 0, "/@");
    return rx_text_is(name, "zod") || RX_TEXT_IS_ANY(specifier, "@hono/zod-openapi", "@zod/mini");
}

rx_js_term *rx_js_import(rx_js_evaluator *e, rx_js_module *from, uint32_t specifier) {
    uintptr_t key[] = {(uintptr_t)from, specifier};
    rx_js_term *term = rx_text_map_get(&e->imports, RX_BYTES_OF(key));
    if (term) {
        return term;
    }
    rx_text name = rx_js_word(&from->tokens, specifier);
    rx_code_place place = rx_js_place(from, specifier);
    if (is_zod(name)) {
        term = zod_from(e, from, name, place);
    } else if (rx_text_ends_with(name, "zod-to-json-schema")) {
        term = rx_js_new_term(e->arena, RX_TERM_LIBRARY, place);
        term->name = rx_text_of("zodToJsonSchema");
    } else {
        rx_code_file *file = rx_js_imported_file(from->code->base, from->code->path, name);
        term = rx_js_new_term(e->arena, file ? RX_TERM_NAMESPACE : RX_TERM_UNKNOWN, place);
        term->scope.module = file ? rx_js_module_of(file) : NULL;
    }
    rx_text_map_put(e->arena, &e->imports, RX_BYTES_OF(key), term);
    return term;
}

/* NULL if the module has no such export. `seen` has the modules that were searched. */
static rx_js_term *find_export(rx_js_evaluator *e, rx_js_module *m, rx_text name,
                               rx_text_map *seen) {
    const rx_js_export *export = rx_text_map_get(&m->exports, name);
    if (export && export->varies) {
        return NULL;
    }
    if (export && !export->specifier) {
        return rx_js_evaluate(e, (rx_js_scope){m, NULL}, export->value);
    }
    if ((!export && !rx_text_map_put(e->arena, seen, RX_BYTES_OF(m), m)) || !rx_js_enter(e)) {
        return NULL;
    }
    rx_js_term *found = export ? rx_js_import(e, m, export->specifier) : NULL;
    if (export && export->original) {
        found = rx_js_export_of(e, found, rx_js_word(&m->tokens, export->original),
                                rx_js_place(m, export->original));
    }
    for (size_t i = 0; !found && i < m->stars.count && rx_js_can_spend(e, 1); i++) {
        const rx_js_term *other = rx_js_import(e, m, m->stars.items[i]);
        if (other->kind == RX_TERM_NAMESPACE) {
            found = find_export(e, other->scope.module, name, seen);
        } else if (other->kind == RX_TERM_LIBRARY && rx_text_is(name, "z")) {
            found = rx_js_export_of(e, other, name, other->place);
        }
    }
    e->depth--;
    return found;
}

rx_js_term *rx_js_export_of(rx_js_evaluator *e, const rx_js_term *module, rx_text name,
                            rx_code_place place) {
    rx_js_term *found = NULL;
    if (module->kind == RX_TERM_NAMESPACE) {
        found = find_export(e, module->scope.module, name, &(rx_text_map){0});
    } else if (module->kind == RX_TERM_LIBRARY) {
        found = rx_arena_copy(e->arena, module, 1, sizeof *module);
        found->place = place;
        found->coerces |= rx_text_is(name, "coerce");
        found->is_iso |= rx_text_is(name, "iso");
        if (!rx_js_is_among(name, "z default coerce iso core")) {
            found->name = name;
        }
    }
    return found ? found : rx_js_unknown(e, place);
}

static rx_js_term *imported(rx_js_evaluator *e, rx_js_module *m, const rx_js_binding *binding,
                            rx_code_place place) {
    const rx_js_tokens *tokens = &m->tokens;
    rx_js_term *term = rx_js_import(e, m, binding->module);
    rx_text name = rx_js_word(tokens, binding->original);
    if (!binding->original && rx_js_is(tokens, binding->module - 1, "from") &&
        !rx_js_is(tokens, binding->name - 1, "as")) {
        name = rx_text_of("default");
    }
    /* Many packages pass Zod on. */
    if (term->kind == RX_TERM_UNKNOWN && rx_text_is(name, "z")) {
        return zod_from(e, m, rx_text_of(""), place);
    }
    return name.length ? rx_js_export_of(e, term, name, place) : term;
}

static rx_js_term *declared(rx_js_evaluator *e, rx_js_scope scope, const rx_js_binding *binding) {
    const rx_js_module *m = scope.module;
    if (rx_js_is(&m->tokens, binding->name - 1, "function") && !binding->varies) {
        return rx_js_function_at(
            e, scope, binding->name - 1 - rx_js_is(&m->tokens, binding->name - 2, "async"));
    }
    if (!binding->value) {
        return rx_js_enum_at(e, scope, binding->name);
    }
    return binding->varies
               ? NULL
               : rx_js_evaluate(e, scope, rx_js_expression(&m->program, binding->value));
}

rx_js_term *rx_js_name_at(rx_js_evaluator *e, rx_js_scope scope, uint32_t name) {
    rx_js_module *m = scope.module;
    const rx_js_binding *binding = m->program.names.bindings[name];
    rx_code_place place = rx_js_place(m, name);
    rx_js_term *term = NULL;
    if (!binding && rx_js_is(&m->tokens, name, "exports")) {
        term = rx_js_new_term(e->arena, RX_TERM_NAMESPACE, place);
        term->scope.module = m;
    } else if (!binding) {
        term = rx_js_is_any(&m->tokens, name, "z zod Zod") ? zod_from(e, m, rx_text_of(""), place)
                                                           : NULL;
    } else if (binding->module) {
        term = imported(e, m, binding, place);
    } else {
        while (scope.frame && (binding->name < scope.frame->function.start ||
                               binding->name >= scope.frame->function.stop)) {
            scope.frame = scope.frame->outer;
        }
        term = scope.frame && !binding->varies
                   ? rx_text_map_get(&scope.frame->arguments, RX_BYTES_OF(binding->name))
                   : NULL;
        term = term ? term : declared(e, scope, binding);
    }
    return term && term->kind != RX_TERM_UNKNOWN ? term : rx_js_unknown(e, place);
}
