#include "extract/pydantic/alterations.h"

#include "extract/python/mentions.h"

static rx_code_place place_of(rx_class_part part, uint32_t token) {
    return rx_py_place((rx_py_expression){part.m, part.scope, {token, token + 1}, NULL});
}

static rx_code_place in_header(rx_arena *arena, rx_class_part part) {
    rx_py_expressions decorators = rx_py_decorators(arena, part.m, part.scope);
    for (size_t i = 0; i < decorators.count; i++) {
        rx_py_target head = rx_py_form_of(decorators.items[i]).head;
        if (!head.known.length && !rx_text_is(head.name, "deprecated")) {
            return rx_py_place(decorators.items[i]);
        }
    }
    rx_py_expressions bases = rx_py_bases(arena, part);
    for (size_t i = 0; i < bases.count; i++) {
        rx_py_expression e = bases.items[i];
        if (rx_py_is(e.m, e.range.start, "metaclass") &&
            !rx_py_form_of(rx_py_part(e, e.range.start + 2, e.range.end)).head.known.length) {
            return rx_py_place(e);
        }
    }
    return (rx_code_place){0};
}

static rx_code_place in_hook(rx_class_part part, const char *name) {
    const rx_py_binding *hook = rx_text_map_get(&part.scope->bindings, rx_text_of(name));
    if (!hook || !hook->defines) {
        return (rx_code_place){0};
    }
    uint32_t end = part.m->statements.items[rx_py_body_end(part.m, hook->defines) - 1].range.end;
    for (uint32_t at = rx_py_header(part.m, hook->defines)->range.end; at < end; at++) {
        if (RX_TEXT_IS_ANY(rx_py_text(part.m, at), "model_rebuild", "model_config",
                           "__annotations__", "setattr")) {
            return place_of(part, at);
        }
    }
    return (rx_code_place){0};
}

/* The classes that the file rebuilds by force, if it also names their fields or configuration.
 * Otherwise that only resolves forward references. */
static const rx_text_map *rebuilt_in(rx_py_module *m) {
    if (m->rebuilt) {
        return m->rebuilt;
    }
    m->rebuilt = RX_NEW(m->arena, rx_text_map);
    if (!rx_text_contains(m->source, "model_rebuild") ||
        !rx_text_contains_any(m->source, RX_NAMES(".model_fields", ".model_config",
                                                  ".__pydantic_fields__", ".__annotations__"))) {
        return m->rebuilt;
    }
    rx_py_token_list calls = rx_py_mentions_of(m->arena, m, rx_text_of("model_rebuild"));
    for (size_t i = 0; i < calls.count; i++) {
        if (rx_py_is(m, calls.items[i] + 2, "force")) {
            rx_text_map_put(m->arena, m->rebuilt, rx_py_text(m, calls.items[i] - 2),
                            &calls.items[i]);
        }
    }
    return m->rebuilt;
}

rx_code_place rx_py_alteration_of(rx_arena *arena, const rx_py_class *of) {
    rx_code_place found = {0};
    for (size_t i = 0; !found.in && i < of->by_fields.count; i++) {
        rx_class_part part = of->by_fields.items[i];
        const uint32_t *rebuild = rx_text_map_get(rebuilt_in(part.m), part.scope->name);
        found = rebuild ? place_of(part, *rebuild) : in_header(arena, part);
        if (i + 1 < of->by_fields.count) {
            found = found.in ? found : in_hook(part, "__pydantic_init_subclass__");
            found = found.in ? found : in_hook(part, "__init_subclass__");
        }
    }
    return found;
}
