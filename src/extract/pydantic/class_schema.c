/* The schema of a model, a dataclass, a TypedDict, a NamedTuple or an enum. */
#include <ctype.h>
#include <stdlib.h>

#include "base/buffer.h"
#include "extract/pydantic/alterations.h"
#include "extract/pydantic/builder.h"

typedef struct {
    rx_py_members members;
    rx_text_map positions; /* by name, counting from 1 */
    rx_py_expression extra_values;
} fields;

static rx_py_expression whole_of(rx_class_part part, const rx_py_statement *statement) {
    return (rx_py_expression){part.m, part.scope, statement->range, part.arguments};
}

static rx_class_part own_part(const rx_py_class *of) {
    return of->by_fields.items[of->by_fields.count - 1];
}

bool rx_py_has_method(const rx_py_class *of, const char *const *names) {
    for (size_t i = 0; i < of->by_fields.count; i++) {
        rx_class_statements body = rx_py_class_body(of->by_fields.items[i]);
        for (size_t j = 0; j < body.count; j++) {
            const rx_py_scope *method = body.items[j].statement->opens;
            if (method && rx_text_is_among(method->name, names)) {
                return true;
            }
        }
    }
    return false;
}

bool rx_py_makes_own_schema(const rx_py_class *of) {
    return rx_py_has_method(
        of, RX_NAMES("__get_pydantic_core_schema__", "__get_pydantic_json_schema__"));
}

static rx_py_member *member_named(const fields *all, rx_text name) {
    const size_t *position = rx_text_map_get(&all->positions, name);
    return position ? &all->members.items[*position] : NULL;
}

/* One that is declared again keeps its position. */
static void put_member(rx_py_builder *b, fields *all, rx_py_member member) {
    rx_text name = rx_py_text(member.name.m, member.name.range.start);
    rx_py_member *earlier = member_named(all, name);
    if (earlier) {
        member.is_unknown = earlier->is_unknown;
        *earlier = member;
        return;
    }
    rx_text_map_put(b->arena, &all->positions, name,
                    rx_arena_copy(b->arena, &all->members.count, 1, sizeof all->members.count));
    RX_PUSH(b->arena, all->members, member);
}

/* Such a validator takes the place of the field's type. */
static void note_validator(rx_py_builder *b, fields *all, rx_py_expression decorator) {
    rx_py_form call = rx_py_form_of(decorator);
    if (call.kind != RX_PY_FORM_CALL || !rx_text_is(call.head.known, "field_validator")) {
        return;
    }
    const rx_draft *keywords = rx_py_members_of(&b->values, call.whole, call.opener);
    if (!rx_draft_is_text(rx_draft_get(keywords, "mode"), "plain") &&
        !rx_draft_get(keywords, "json_schema_input_type")) {
        return;
    }
    rx_py_expressions names = rx_py_items(b->arena, call.whole, call.opener);
    for (size_t i = 0; i < names.count; i++) {
        rx_text name = rx_py_word(decorator.m, names.items[i].range.start);
        rx_py_member *member = member_named(all, name);
        if (member) {
            member->is_unknown = true;
        } else if (rx_text_is(name, "*")) {
            rx_py_doubt(b, rx_py_place(decorator));
        }
    }
}

static bool is_partial(rx_py_builder *b, rx_class_part part) {
    rx_py_expressions bases = rx_py_bases(b->arena, part);
    bool found = false;
    for (size_t i = 0; i < bases.count; i++) {
        uint32_t first = bases.items[i].range.start;
        found |= rx_py_is(part.m, first, "total") && rx_py_is(part.m, first + 2, "False");
    }
    return found;
}

static void add_fields(rx_py_builder *b, const rx_py_class *of, rx_class_part part, fields *all) {
    rx_class_statements body = rx_py_class_body(part);
    bool is_optional = of->kind == RX_CLASS_TYPED_DICT && is_partial(b, part);
    for (size_t i = 0; i < body.count; i++) {
        rx_py_expression e = whole_of(part, body.items[i].statement);
        uint32_t first = e.range.start;
        rx_text name = rx_py_text(part.m, first);
        if (rx_text_is(name, "@")) {
            note_validator(b, all, rx_py_part(e, first + 1, e.range.end));
        }
        rx_py_member *earlier = rx_py_is(part.m, first + 1, "=") ? member_named(all, name) : NULL;
        if (earlier && earlier->name.scope == part.scope) {
            earlier->value = rx_py_part(e, first + 2, e.range.end);
            earlier->is_unknown |= body.items[i].is_conditional;
        }
        if (!rx_py_is_kind(part.m, first, RX_PY_NAME) || !rx_py_is(part.m, first + 1, ":")) {
            continue;
        }
        uint32_t equals = rx_py_find(part.m, e.range, "=");
        rx_py_member member = {.name = rx_py_part(e, first, first + 1),
                               .annotation = rx_py_part(e, first + 2, equals),
                               .value = rx_py_part(e, equals + 1, e.range.end),
                               .is_optional = is_optional};
        if (rx_text_is(name, "__pydantic_extra__")) {
            all->extra_values = member.annotation;
        } else if (of->kind >= RX_CLASS_MODEL &&
                   (rx_text_starts_with(name, "_") || rx_text_is(name, "model_config"))) {
            continue;
        } else if (body.items[i].is_conditional) {
            rx_py_doubt(b, rx_py_place(member.name));
        } else {
            put_member(b, all, member);
        }
    }
}

static fields fields_of(rx_py_builder *b, const rx_py_class *of) {
    fields all = {0};
    for (size_t i = 0; i < of->by_fields.count; i++) {
        rx_class_part part = of->by_fields.items[i];
        if (of->kind != RX_CLASS_DATACLASS || rx_py_dataclass_decorator(b->arena, part).kind) {
            add_fields(b, of, part, &all);
        }
    }
    return all;
}

static size_t line_end(rx_text text, size_t at) {
    const char *end = at < text.length ? memchr(text.data + at, '\n', text.length - at) : NULL;
    return end ? (size_t)(end - text.data) : text.length;
}

/* As inspect.cleandoc does. */
static rx_text without_margin(rx_arena *arena, rx_text text) {
    size_t margin = SIZE_MAX;
    for (size_t at = line_end(text, 0); at < text.length;) {
        size_t start = rx_text_skip(text, at + 1, " ");
        if (start < text.length && text.data[start] != '\n' && start - at - 1 < margin) {
            margin = start - at - 1;
        }
        at = line_end(text, start);
    }
    rx_buffer clean = {0};
    size_t breaks = 0;
    for (size_t start = 0, end = 0; start <= text.length; start = end + 1, breaks++) {
        end = line_end(text, start);
        size_t indent = rx_text_skip(text, start, " ") - start;
        rx_text line =
            rx_text_slice(text, start + (start && margin < indent ? margin : indent), end);
        for (; line.length && breaks; breaks--) {
            rx_buffer_add_string(&clean, clean.length ? "\n" : "");
        }
        rx_buffer_add(&clean, line);
    }
    return rx_buffer_finish(&clean, arena);
}

static void add_description(rx_py_builder *b, rx_draft *schema, rx_class_part part) {
    size_t first = part.scope->header + 1;
    const rx_py_statement *statement =
        first < part.m->statements.count ? &part.m->statements.items[first] : NULL;
    if (statement && statement->scope == part.scope &&
        rx_py_is_kind(part.m, statement->range.start, RX_PY_STRING)) {
        const rx_draft *written = rx_py_constant_of(&b->values, whole_of(part, statement));
        rx_text text = without_margin(b->arena, written->text);
        if (written->kind == RX_VALUE_STRING && text.length) {
            rx_draft_set(b->arena, schema, "description",
                         rx_draft_scalar(b->arena, RX_VALUE_STRING, text, written->place));
        }
    }
}

static rx_draft *automatic_value(rx_py_builder *b, const rx_py_class *of, rx_text name,
                                 const rx_draft *values, rx_code_place place) {
    if (of->is_string_enum) {
        char *lower = rx_arena_alloc(b->arena, name.length + 1, 1);
        for (size_t i = 0; i < name.length; i++) {
            lower[i] = (char)tolower((unsigned char)name.data[i]);
        }
        return rx_draft_string(b->arena, lower, place);
    }
    /* Anything but a plain count from 1 depends on the bases. */
    size_t count = values->members.count;
    const rx_draft *last = count ? values->members.items[count - 1].value : NULL;
    rx_py_expressions bases = rx_py_bases(b->arena, own_part(of));
    bool counts = bases.count == 1 &&
                  RX_TEXT_IS_ANY(rx_py_form_of(bases.items[0]).head.known, "Enum", "IntEnum") &&
                  (!last || (last->kind == RX_VALUE_NUMBER &&
                             rx_text_is(last->text, rx_format(b->arena, "%zu", count))));
    return counts ? rx_draft_integer(b->arena, (int64_t)count + 1, place)
                  : rx_draft_unknown(b->arena, place);
}

static rx_draft *enum_schema(rx_py_builder *b, const rx_py_class *of, rx_code_place place) {
    rx_class_part part = own_part(of);
    rx_class_statements body = rx_py_class_body(part);
    rx_draft *values = rx_draft_new(b->arena, RX_VALUE_LIST, place);
    values->gains_members = rx_py_has_method(of, RX_NAMES("__new__", "_generate_next_value_"));
    for (size_t i = 0; i < body.count; i++) {
        rx_py_expression e = whole_of(part, body.items[i].statement);
        rx_text name = rx_py_text(part.m, e.range.start);
        uint32_t equals = rx_py_find(part.m, e.range, "=");
        if (equals == e.range.end || rx_text_starts_with(name, "__") ||
            (rx_text_starts_with(name, "_") && rx_text_ends_with(name, "_"))) {
            continue;
        }
        e = rx_py_part(e, equals + 1, e.range.end);
        values->gains_members |= body.items[i].is_conditional;
        rx_draft_append(b->arena, values,
                        rx_text_is(rx_py_form_of(e).head.known, "auto")
                            ? automatic_value(b, of, name, values, rx_py_place(e))
                            : rx_py_constant_of(&b->values, e));
    }
    return rx_py_enum_schema(b, "enum", values);
}

static rx_draft *named_tuple_schema(rx_py_builder *b, const rx_draft *object) {
    const rx_draft *properties = rx_draft_get(object, "properties");
    const rx_draft *required = rx_draft_get(object, "required");
    rx_code_place place = object->place;
    rx_draft *schema = rx_draft_json(b->arena, "{\"type\":\"array\"}", place);
    rx_draft *items = rx_draft_new(b->arena, RX_VALUE_LIST, place);
    for (size_t i = 0; i < properties->members.count; i++) {
        rx_draft_append(b->arena, items, properties->members.items[i].value);
    }
    rx_draft_set(b->arena, schema, "prefixItems", items);
    rx_draft_set(b->arena, schema, "maxItems",
                 rx_draft_integer(b->arena, (int64_t)items->members.count, place));
    if (required) {
        rx_draft_set(b->arena, schema, "minItems",
                     rx_draft_integer(b->arena, (int64_t)required->members.count, place));
    }
    return schema;
}

static rx_draft *root_schema(rx_py_builder *b, const rx_py_class *of, const fields *all,
                             rx_code_place place) {
    const rx_py_member *declared = member_named(all, rx_text_of("root"));
    if (!declared) {
        return of->root.m ? rx_py_schema_of(b, rx_py_type_of(b, of->root))
                          : rx_draft_new(b->arena, RX_VALUE_MAP, place);
    }
    rx_py_member member = *declared;
    const rx_draft *object =
        rx_py_object_schema(b, (rx_py_members){&member, 1, 1}, (rx_py_member_rules){0}, place);
    const rx_draft *properties = rx_draft_get(object, "properties");
    return properties->members.count ? properties->members.items[0].value
                                     : rx_draft_unknown(b->arena, place);
}

static void add_other_properties(rx_py_builder *b, const fields *all, rx_draft *schema) {
    const rx_draft *extra = rx_draft_get(b->config, "extra");
    rx_draft *others = NULL;
    if (rx_draft_is_text(extra, "allow") && all->extra_values.m) {
        rx_draft *values = rx_py_schema_of(b, rx_py_type_of(b, all->extra_values));
        others = rx_draft_get(values, "additionalProperties");
        others = others ? others : rx_draft_unknown(b->arena, values->place);
    } else if (rx_draft_is_text(extra, "allow") || rx_draft_is_text(extra, "forbid")) {
        others = rx_draft_boolean(b->arena, rx_draft_is_text(extra, "allow"), extra->place);
    }
    if (others) {
        rx_draft_set(b->arena, schema, "additionalProperties", others);
    }
}

static rx_draft *schema_of_fields(rx_py_builder *b, const rx_py_class *of, rx_code_place place) {
    fields all = fields_of(b, of);
    if (of->kind == RX_CLASS_ROOT_MODEL) {
        return root_schema(b, of, &all, place);
    }
    rx_draft *schema = rx_py_object_schema(
        b, all.members, (rx_py_member_rules){.is_of_model = of->kind == RX_CLASS_MODEL}, place);
    if (of->kind == RX_CLASS_NAMED_TUPLE) {
        return named_tuple_schema(b, schema);
    }
    if (of->unseen_base.in) {
        rx_draft *properties = rx_draft_get(schema, "properties");
        properties->gains_members = true;
        properties->place = of->unseen_base;
    }
    add_other_properties(b, &all, schema);
    return schema;
}

rx_draft *rx_py_class_schema(rx_py_builder *b, const rx_py_definition *definition) {
    const rx_py_class *of = &definition->of_class;
    rx_code_place place = definition->place;
    b->config = rx_py_config_of(b, of, definition->outer_config);
    rx_code_place alteration = rx_py_alteration_of(b->arena, of);
    if (alteration.in) {
        rx_py_doubt(b, alteration);
    }
    rx_draft *schema =
        of->kind == RX_CLASS_ENUM ? enum_schema(b, of, place) : schema_of_fields(b, of, place);
    if (schema->kind == RX_VALUE_UNKNOWN || of->kind == RX_CLASS_NAMED_TUPLE) {
        return schema;
    }
    rx_draft *title = rx_draft_get(b->config, "title");
    rx_draft_set(b->arena, schema, "title",
                 rx_draft_is(title, RX_VALUE_STRING)
                     ? title
                     : rx_draft_scalar(b->arena, RX_VALUE_STRING, definition->title, place));
    add_description(b, schema, own_part(of));
    schema->place = place;
    return rx_py_merge_extra(b, schema, rx_draft_get(b->config, "json_schema_extra"));
}
