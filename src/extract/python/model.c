#include "extract/python/model.h"

#include "extract/python/library.h"
#include "extract/python/value.h"

static rx_py_engine engine_named(const rx_value *name) {
    if (!rx_value_is(name, RX_VALUE_STRING)) {
        return RX_PY_ENGINE_UNSET;
    }
    return rx_text_is(rx_value_text(name), "python-re") ? RX_PY_ENGINE_PYTHON : RX_PY_ENGINE_RUST;
}

/* As a keyword argument, a key or an attribute. */
static rx_py_engine engine_set_at(rx_py_module *m, const rx_py_scope *scope, uint32_t token) {
    if (!rx_text_is(rx_py_word(m, token), "regex_engine") ||
        !(rx_py_is(m, token + 1, "=") || rx_py_is(m, token + 1, ":"))) {
        return RX_PY_ENGINE_UNSET;
    }
    return engine_named(rx_py_evaluate(m, scope, (rx_py_range){token + 2, token + 3}).value);
}

/* `configs` maps the constants that name an engine to their statements. */
static rx_py_engine engine_in(rx_py_module *m, const rx_py_statement *statement,
                              const rx_text_map *configs) {
    rx_py_engine engine = RX_PY_ENGINE_UNSET;
    for (uint32_t at = statement->range.start; at < statement->range.end; at++) {
        rx_py_engine own = engine_set_at(m, statement->scope, at);
        const rx_py_statement *config = rx_text_map_get(configs, rx_py_text(m, at));
        if (own) {
            return own;
        }
        if (config && rx_py_is_variable(m, at) && rx_py_constant(m, statement->scope, at)) {
            engine = config->engine;
        }
    }
    return engine;
}

static bool names_a_base_model(rx_text name) {
    return rx_text_ends_with(name, "BaseModel") ||
           RX_TEXT_IS_ANY(name, "RootModel", "GenericModel", "BaseSettings", "SQLModel");
}

static void inherit_import(const rx_py_module *m, rx_py_scope *model, rx_py_origin base) {
    rx_py_library library = rx_py_library_of(m, base);
    model->has_unseen_base |= library == RX_PY_UNSEEN;
    model->is_model |= library && names_a_base_model(base.name);
    model->is_plain |= RX_TEXT_IS_ANY(base.name, "TypedDict", "NamedTuple", "Protocol", "Enum") ||
                       rx_text_ends_with(base.name, "Error");
}

static void inherit(const rx_py_module *m, const rx_py_statement *header) {
    rx_py_scope *model = header->opens;
    uint32_t opener = rx_py_find(m, header->range, "(");
    rx_py_range rest = opener < header->range.end ? rx_py_inside(m, opener) : (rx_py_range){0, 0};
    for (rx_py_range base; rx_py_take_item(m, &rest, &base);) {
        const rx_py_binding *binding = rx_py_lookup(header->scope, rx_py_text(m, base.start));
        const rx_py_scope *parent = binding && binding->defines != model ? binding->defines : NULL;
        base.end = rx_py_dotted_end(m, base.start);
        if (parent) {
            model->is_model |= rx_py_is_model(parent);
            model->has_unseen_base |= parent->has_unseen_base;
            model->is_plain |= parent->is_plain;
            /* Pydantic lets a later base override an earlier one. */
            model->engine = parent->engine ? parent->engine : model->engine;
        } else if (!rx_py_is(m, base.end, "=")) {
            inherit_import(m, model, rx_py_origin_of(m, header->scope, base));
        }
    }
}

static rx_py_origin origin_at(const rx_py_module *m, const rx_py_statement *statement,
                              uint32_t token) {
    return rx_py_origin_of(m, statement->scope, (rx_py_range){token, rx_py_dotted_end(m, token)});
}

static void apply_decorators(const rx_py_module *m, const rx_py_statement *header) {
    for (const rx_py_statement *below = header;
         below > m->statements.items && rx_py_is(m, below[-1].range.start, "@"); below--) {
        rx_py_origin decorator = origin_at(m, header, below[-1].range.start + 1);
        if (RX_TEXT_IS_ANY(decorator.name, "dataclass", "define", "frozen")) {
            bool is_pydantic = rx_py_library_of(m, decorator) == RX_PY_PYDANTIC;
            header->opens->is_model |= is_pydantic;
            header->opens->is_plain |= !is_pydantic;
        }
    }
}

/* What a statement in the body of a class says of a base that is not seen. */
static void note_member(const rx_py_module *m, const rx_py_statement *statement) {
    rx_py_scope *owner = statement->scope;
    rx_py_range range = statement->range;
    if (statement->opens) {
        owner->is_plain |= rx_text_is(statement->opens->name, "__init__");
    } else if (rx_py_is(m, range.start, "model_config")) {
        owner->is_model |= owner->has_unseen_base;
    } else if (range.start + 2 < range.end && rx_py_is(m, range.start + 1, ":")) {
        uint32_t value = rx_py_find(m, range, "=") + 1;
        rx_py_origin maker = value < range.end && owner->has_unseen_base
                                 ? origin_at(m, statement, value)
                                 : (rx_py_origin){.name = rx_text_of("")};
        owner->is_model |= rx_text_is(maker.name, "Field") && rx_py_library_of(m, maker);
        owner->has_fields |= !rx_text_starts_with(rx_py_text(m, range.start), "_") &&
                             !RX_TEXT_IS_ANY(rx_py_text(m, range.start + 2), "ClassVar", "Mapped");
    }
}

bool rx_py_is_model(const rx_py_scope *scope) {
    return scope->is_model || (scope->has_unseen_base && scope->has_fields && !scope->is_plain);
}

/* The class that a statement in its body configures, or NULL. */
static rx_py_scope *configured_by(const rx_py_module *m, const rx_py_statement *statement) {
    rx_py_scope *scope = statement->scope;
    if (scope->is_class && rx_text_is(scope->name, "Config") && scope->parent->is_class) {
        return scope->parent;
    }
    uint32_t first = statement->range.start;
    return scope->is_class &&
                   (rx_py_is(m, first, "model_config") || rx_py_is(m, first, "__pydantic_config__"))
               ? scope
               : NULL;
}

static bool is_python_re(const rx_py_statement *statement) {
    return (statement->engine ? statement->engine : statement->scope->engine) ==
           RX_PY_ENGINE_PYTHON;
}

/* A type such as `Code = Annotated[...]` takes the engine of the model that uses it. Going
 * backwards reaches the types that such a type uses in turn. */
static void mark_shared_types(const rx_py_module *m) {
    for (size_t i = m->statements.count; i-- > 0;) {
        const rx_py_statement *statement = &m->statements.items[i];
        if (!rx_py_uses_python_re(m, statement)) {
            continue;
        }
        for (uint32_t at = statement->range.start + 1; at < statement->range.end; at++) {
            rx_py_binding *constant = rx_py_constant(m, statement->scope, at);
            if (constant) {
                constant->is_in_python_re_model = true;
            }
        }
    }
}

void rx_py_find_models(rx_py_module *m) {
    rx_text_map configs = {0};
    bool names_engine = rx_text_contains(m->source, "regex_engine");
    rx_py_engine decorated = RX_PY_ENGINE_UNSET;
    for (size_t i = 0; i < m->statements.count; i++) {
        rx_py_statement *statement = &m->statements.items[i];
        uint32_t first = statement->range.start;
        rx_py_engine engine = names_engine ? engine_in(m, statement, &configs) : RX_PY_ENGINE_UNSET;
        statement->engine = engine = engine ? engine : decorated;
        decorated = rx_py_is(m, first, "@") ? engine : RX_PY_ENGINE_UNSET;
        rx_py_scope *model = configured_by(m, statement);
        if (statement->scope->is_class) {
            note_member(m, statement);
        }
        if (statement->opens && statement->opens->is_class) {
            inherit(m, statement);
            apply_decorators(m, statement);
            model = statement->opens;
        }
        if (engine && model) {
            model->engine = engine;
        } else if (engine && !statement->opens && rx_py_constant(m, statement->scope, first)) {
            rx_text_map_put(m->arena, &configs, rx_py_text(m, first), statement);
        }
    }
    if (names_engine) {
        mark_shared_types(m);
    }
}

bool rx_py_uses_python_re(const rx_py_module *m, const rx_py_statement *statement) {
    const rx_py_binding *defined =
        statement->scope == &m->top ? rx_py_constant(m, &m->top, statement->range.start) : NULL;
    return is_python_re(statement) || (defined && defined->is_in_python_re_model);
}
