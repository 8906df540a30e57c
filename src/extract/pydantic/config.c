/* Merges the configuration of a class from its bases, its body, its header and its decorator. */
#include <ctype.h>

#include "base/buffer.h"
#include "extract/pydantic/builder.h"

static void merge(rx_py_builder *b, rx_draft *config, const rx_draft *more) {
    for (size_t i = 0; more->kind == RX_VALUE_MAP && i < more->members.count; i++) {
        rx_draft_put(b->arena, config, more->members.items[i].key, more->members.items[i].value);
    }
    if (more->kind != RX_VALUE_MAP || more->gains_members) {
        config->gains_members = true;
        config->place = more->place;
    }
}

static rx_py_expression value_in(rx_class_part part, const rx_py_statement *statement) {
    rx_py_range range = statement->range;
    return (rx_py_expression){
        part.m, statement->scope, {rx_py_find(part.m, range, "=") + 1, range.end}, NULL};
}

static void merge_config_class(rx_py_builder *b, rx_draft *config, rx_class_part part) {
    rx_class_statements body = rx_py_class_body(part);
    for (size_t i = 0; i < body.count; i++) {
        const rx_py_statement *statement = body.items[i].statement;
        rx_py_expression value = value_in(part, statement);
        uint32_t first = statement->range.start + (statement->opens != NULL);
        rx_code_place place = rx_py_place(rx_py_part(value, first, first + 1));
        if (statement->opens || !rx_py_is_empty(value)) {
            rx_draft_put(
                b->arena, config,
                rx_draft_scalar(b->arena, RX_VALUE_STRING, rx_py_text(part.m, first), place),
                statement->opens ? rx_draft_unknown(b->arena, place)
                                 : rx_py_constant_of(&b->values, value));
        }
    }
}

static void merge_config_lineage(rx_py_builder *b, rx_draft *config, rx_class_part part) {
    rx_py_class of = rx_py_class_at(b->arena, part);
    if (of.unseen_base.in) {
        merge(b, config, rx_draft_unknown(b->arena, of.unseen_base));
    }
    for (size_t i = 0; i < of.by_fields.count; i++) {
        merge_config_class(b, config, of.by_fields.items[i]);
    }
}

static void merge_body(rx_py_builder *b, rx_draft *config, rx_class_part part) {
    rx_class_statements body = rx_py_class_body(part);
    for (size_t i = 0; i < body.count; i++) {
        const rx_py_statement *statement = body.items[i].statement;
        const rx_py_scope *inner = statement->opens;
        bool is_class = inner && inner->is_class && rx_text_is(inner->name, "Config");
        if (!is_class && !rx_py_is(part.m, statement->range.start, "model_config") &&
            !rx_py_is(part.m, statement->range.start, "__pydantic_config__")) {
            continue;
        }
        rx_py_expression value = value_in(part, statement);
        bool is_value = !is_class && !rx_py_is_empty(value);
        if ((is_class || is_value) && body.items[i].is_conditional) {
            value.range = statement->range;
            merge(b, config, rx_draft_unknown(b->arena, rx_py_place(value)));
        } else if (is_class) {
            merge_config_lineage(b, config, (rx_class_part){part.m, inner, NULL});
        } else if (is_value) {
            merge(b, config, rx_py_constant_of(&b->values, value));
        }
    }
}

static void merge_header(rx_py_builder *b, rx_draft *config, rx_class_part part) {
    rx_py_expression header = {part.m, part.scope->parent, rx_py_header(part.m, part.scope)->range,
                               NULL};
    uint32_t opener = rx_py_find(part.m, header.range, "(");
    if (opener < header.range.end) {
        rx_draft *keywords = rx_py_members_of(&b->values, header, opener);
        rx_draft_remove(keywords, "total");
        merge(b, config, keywords);
    }
    rx_py_expressions decorators = rx_py_decorators(b->arena, part.m, part.scope);
    for (size_t i = 0; i < decorators.count; i++) {
        rx_py_form call = rx_py_form_of(decorators.items[i]);
        bool sets_config =
            call.kind == RX_PY_FORM_CALL && rx_text_is(call.head.known, "with_config");
        rx_py_expression given = rx_py_argument_of(call, "config", sets_config ? 0 : -1);
        if (!rx_py_is_empty(given) && call.head.known.length) {
            merge(b, config, rx_py_constant_of(&b->values, given));
        } else if (sets_config) {
            merge(b, config, rx_py_members_of(&b->values, call.whole, call.opener));
        }
    }
}

/* A base is that of many classes. */
static const rx_draft *own_config(rx_py_builder *b, rx_class_part part) {
    uintptr_t key = (uintptr_t)part.scope;
    rx_draft *config = rx_text_map_get(&b->configs, RX_BYTES_OF(key));
    if (!config) {
        config = rx_draft_new(b->arena, RX_VALUE_MAP, b->current->place);
        merge_body(b, config, part);
        merge_header(b, config, part);
        /* What goes into a schema may be changed there, and a limit may have cut it short. */
        if (!rx_draft_get(config, "json_schema_extra") && !b->values.depth &&
            b->values.steps < b->values.most_steps) {
            rx_text_map_put(b->arena, &b->configs, RX_BYTES_OF(key), config);
        }
    }
    return config;
}

const rx_draft *rx_py_config_of(rx_py_builder *b, const rx_py_class *of, const rx_draft *outer) {
    rx_draft *config = rx_draft_new(b->arena, RX_VALUE_MAP, b->current->place);
    if (of->is_settings) {
        rx_draft_set(b->arena, config, "extra", rx_draft_string(b->arena, "forbid", config->place));
    }
    for (size_t i = 0; i < of->by_config.count; i++) {
        merge(b, config, own_config(b, of->by_config.items[i]));
    }
    if (outer && !config->members.count && !config->gains_members) {
        merge(b, config, outer);
        rx_draft_remove(config, "title");
        rx_draft_remove(config, "json_schema_extra");
    }
    if (config->gains_members) {
        rx_py_doubt(b, config->place);
    }
    for (const char *const *name =
             RX_NAMES("regex_engine", "extra", "json_schema_mode_override", "validate_by_alias");
         *name; name++) {
        const rx_draft *value = rx_draft_get(config, *name);
        if (rx_draft_is(value, RX_VALUE_UNKNOWN) || rx_draft_is_text(value, "serialization")) {
            rx_py_doubt(b, value->place);
        }
    }
    return config;
}

static bool names_pydantics(const rx_draft *generator, const char *function) {
    const rx_py_module *m = rx_py_module_of(generator->place.in);
    rx_text code = generator->text;
    const rx_py_binding *binding =
        rx_text_map_get(&m->top.bindings, rx_text_slice(code, 0, rx_text_skip_to(code, 0, ".")));
    return rx_text_ends_with(code, function) && binding && binding->path &&
           rx_text_starts_with(rx_text_of(binding->path), "pydantic");
}

/* Only for names in lower snake case, where each underscore stands before a letter. */
static bool is_plain_snake_case(rx_text name) {
    bool is_plain = name.length && islower((unsigned char)*name.data);
    for (size_t i = 1; is_plain && i < name.length; i++) {
        unsigned char byte = (unsigned char)name.data[i];
        is_plain = name.data[i - 1] == '_' ? isalnum(byte) && !isupper(byte)
                                           : byte == '_' || (isalnum(byte) && !isupper(byte));
    }
    return is_plain && !rx_text_ends_with(name, "_");
}

rx_text rx_py_generated_alias(rx_py_builder *b, rx_text name) {
    const rx_draft *generator = rx_draft_get(b->config, "alias_generator");
    if (!generator || generator->kind == RX_VALUE_NULL) {
        return name;
    }
    bool is_pascal = names_pydantics(generator, "to_pascal");
    bool is_camel = names_pydantics(generator, "to_camel");
    if (!(is_pascal || is_camel) || !is_plain_snake_case(name)) {
        if (!is_camel || rx_text_contains(name, "_") || !islower((unsigned char)*name.data)) {
            rx_py_doubt(b, generator->place);
        }
        return name;
    }
    rx_buffer alias = {0};
    for (size_t i = 0; i < name.length; i++) {
        bool is_first = i ? !isalpha((unsigned char)name.data[i - 1]) : is_pascal;
        if (name.data[i] != '_') {
            rx_buffer_add_byte(
                &alias, (char)(is_first ? toupper((unsigned char)name.data[i]) : name.data[i]));
        }
    }
    return rx_buffer_finish(&alias, b->arena);
}
