/* The schemas of unions, literals, containers, and the names of classes. */
#include "base/limits.h"
#include "extract/pydantic/builder.h"

typedef RX_VECTOR(rx_py_type *) types;

rx_py_type *rx_py_new_type(rx_py_builder *b, rx_py_type_kind kind, rx_draft *schema) {
    rx_py_type *type = RX_NEW(b->arena, rx_py_type);
    *type = (rx_py_type){.kind = kind, .schema = schema};
    return type;
}

rx_py_type *rx_py_unknown_type(rx_py_builder *b, rx_py_expression e) {
    return rx_py_new_type(b, RX_TYPE_OF_OTHER, rx_draft_unknown(b->arena, rx_py_place(e)));
}

static rx_draft *new_schema(rx_py_builder *b, const char *type, rx_code_place place) {
    rx_draft *schema = rx_draft_new(b->arena, RX_VALUE_MAP, place);
    if (type) {
        rx_draft_set(b->arena, schema, "type", rx_draft_string(b->arena, type, place));
    }
    return schema;
}

static void add_once(rx_py_builder *b, rx_draft *list, rx_draft *item) {
    enum { COMPARISONS_PER_STEP = 64 };
    b->values.steps += list->members.count / COMPARISONS_PER_STEP;
    for (size_t i = 0; i < list->members.count; i++) {
        if (b->values.steps > b->values.most_steps) {
            list->gains_members = true;
            return;
        }
        if (rx_drafts_equal(list->members.items[i].value, item)) {
            return;
        }
    }
    rx_draft_append(b->arena, list, item);
}

static void add_choice(rx_py_builder *b, rx_draft *choices, rx_draft *schema) {
    const rx_draft *inner = schema->members.count == 1 ? rx_draft_get(schema, "anyOf") : NULL;
    for (size_t i = 0; inner && i < inner->members.count; i++) {
        add_once(b, choices, inner->members.items[i].value);
    }
    if (!inner) {
        add_once(b, choices, schema);
    }
}

static rx_draft *any_of(rx_py_builder *b, rx_draft *choices) {
    if (choices->members.count == 1) {
        return choices->members.items[0].value;
    }
    rx_draft *schema = new_schema(b, NULL, choices->place);
    rx_draft_set(b->arena, schema, "anyOf", choices);
    return schema;
}

rx_draft *rx_py_schema_of(rx_py_builder *b, const rx_py_type *type) {
    if (type->kind != RX_TYPE_OF_NULLABLE) {
        return type->schema;
    }
    rx_code_place place = type->schema->place;
    rx_draft *choices = rx_draft_new(b->arena, RX_VALUE_LIST, place);
    add_choice(b, choices, rx_py_schema_of(b, type->inner));
    add_choice(b, choices, new_schema(b, "null", place));
    rx_draft *schema = any_of(b, choices);
    for (size_t i = 0; i < type->schema->members.count; i++) {
        rx_draft_member member = type->schema->members.items[i];
        rx_draft_put(b->arena, schema, member.key, member.value);
    }
    return schema;
}

static bool is_none(rx_py_form form) {
    return form.kind == RX_PY_FORM_NAME && RX_TEXT_IS_ANY(form.head.name, "None", "NoneType");
}

static bool is_union(rx_py_form form) {
    rx_py_expression e = form.whole;
    return form.kind == RX_PY_FORM_SUBSCRIPT
               ? RX_TEXT_IS_ANY(form.head.known, "Union", "Optional")
               : !form.kind && rx_py_find(e.m, e.range, "|") < e.range.end;
}

static rx_py_expressions members_of_union(rx_py_builder *b, rx_py_form form) {
    if (form.kind == RX_PY_FORM_SUBSCRIPT) {
        return rx_py_items(b->arena, form.whole, form.opener);
    }
    rx_py_expressions members = {0};
    for (rx_py_range rest = form.whole.range; rest.start < rest.end;) {
        uint32_t bar = rx_py_find(form.whole.m, rest, "|");
        RX_PUSH(b->arena, members, rx_py_part(form.whole, rest.start, bar));
        rest.start = bar + 1;
    }
    return members;
}

/* Returns whether None is among them. */
static bool gather_members(rx_py_builder *b, rx_py_form form, types *all) {
    bool has_none = rx_text_is(form.head.known, "Optional");
    rx_py_expressions members = members_of_union(b, form);
    b->values.depth++;
    for (size_t i = 0; i < members.count; i++) {
        rx_py_form member = rx_py_type_form_of(members.items[i]);
        if (is_none(member)) {
            has_none = true;
        } else if (is_union(member) && b->values.depth < RX_MAX_MODEL_DEPTH &&
                   ++b->values.steps < b->values.most_steps) {
            has_none |= gather_members(b, member, all);
        } else {
            rx_py_type *type = rx_py_type_of(b, members.items[i]);
            RX_PUSH(b->arena, *all, type);
        }
    }
    b->values.depth--;
    return has_none;
}

static rx_py_type *union_of(rx_py_builder *b, types members, rx_code_place place) {
    if (members.count == 1) {
        return members.items[0];
    }
    rx_draft *choices = rx_draft_new(b->arena, RX_VALUE_LIST, place);
    for (size_t i = 0; i < members.count; i++) {
        if (!members.items[i]->is_omitted) {
            add_choice(b, choices, rx_py_schema_of(b, members.items[i]));
        }
    }
    /* Python itself merges equal members. */
    bool is_one = choices->members.count == 1 && members.count &&
                  members.items[0]->kind == members.items[members.count - 1]->kind &&
                  !members.items[0]->is_omitted && !members.items[members.count - 1]->is_omitted;
    return is_one ? members.items[0]
                  : rx_py_new_type(b, RX_TYPE_OF_UNION,
                                   choices->members.count ? any_of(b, choices)
                                                          : rx_draft_unknown(b->arena, place));
}

static rx_py_type *union_type(rx_py_builder *b, rx_py_form form) {
    rx_code_place place = rx_py_place(form.whole);
    types members = {0};
    bool has_none = gather_members(b, form, &members);
    if (has_none && !members.count) {
        return rx_py_new_type(b, RX_TYPE_OF_OTHER, new_schema(b, "null", place));
    }
    rx_py_type *inner = union_of(b, members, place);
    if (!has_none) {
        return inner;
    }
    rx_py_type *type = rx_py_new_type(b, RX_TYPE_OF_NULLABLE, new_schema(b, NULL, place));
    type->inner = inner;
    type->is_reference = inner->is_reference;
    type->is_omitted = inner->is_omitted;
    return type;
}

static const char *type_name_of(const rx_draft *value) {
    static const char *const names[] = {"null", "boolean", "number", "string", "array", NULL, NULL};
    bool is_integer = value->kind == RX_VALUE_NUMBER &&
                      rx_text_skip(value->text, 0, "-" RX_DIGITS) == value->text.length;
    return is_integer ? "integer" : names[value->kind];
}

rx_draft *rx_py_enum_schema(rx_py_builder *b, const char *keyword, rx_draft *values) {
    const char *type = values->members.count ? type_name_of(values->members.items[0].value) : NULL;
    bool is_known = values->members.count && !values->gains_members;
    for (size_t i = 0; i < values->members.count; i++) {
        const char *own = type_name_of(values->members.items[i].value);
        is_known = is_known && own;
        type = type && own && strcmp(type, own) == 0 ? type : NULL;
    }
    if (!is_known) {
        return rx_draft_unknown(b->arena, values->place);
    }
    rx_draft *schema = new_schema(b, type, values->place);
    bool is_constant = strcmp(keyword, "const") == 0;
    rx_draft_put(b->arena, schema, rx_draft_string(b->arena, keyword, values->place),
                 is_constant ? values->members.items[0].value : values);
    return schema;
}

static void gather_literals(rx_py_builder *b, rx_py_form form, rx_draft *values) {
    rx_py_expressions items = rx_py_items(b->arena, form.whole, form.opener);
    b->values.depth++;
    for (size_t i = 0; i < items.count; i++) {
        rx_py_expression item = items.items[i];
        item.range.start += rx_py_is(item.m, item.range.start, "*");
        rx_py_form inner = rx_py_form_of(item);
        if (inner.kind == RX_PY_FORM_SUBSCRIPT && rx_text_is(inner.head.known, "Literal") &&
            b->values.depth < RX_MAX_MODEL_DEPTH && ++b->values.steps < b->values.most_steps) {
            gather_literals(b, inner, values);
            continue;
        }
        rx_draft *value = rx_py_constant_of(&b->values, item);
        for (size_t j = 0; value->kind == RX_VALUE_LIST && j < value->members.count; j++) {
            add_once(b, values, value->members.items[j].value);
        }
        if (value->kind != RX_VALUE_LIST) {
            add_once(b, values, value);
        }
    }
    b->values.depth--;
}

static rx_py_type *literal_type(rx_py_builder *b, rx_py_form form) {
    rx_draft *values = rx_draft_new(b->arena, RX_VALUE_LIST, rx_py_place(form.whole));
    gather_literals(b, form, values);
    return rx_py_new_type(
        b, RX_TYPE_OF_OTHER,
        rx_py_enum_schema(b, values->members.count == 1 ? "const" : "enum", values));
}

/* Of any type, if there is no such argument. */
static rx_draft *argument_schema(rx_py_builder *b, rx_py_expressions arguments, size_t index,
                                 rx_code_place place) {
    if (index >= arguments.count) {
        return new_schema(b, NULL, place);
    }
    const rx_py_type *type = rx_py_type_of(b, arguments.items[index]);
    return type->is_omitted ? rx_draft_unknown(b->arena, rx_py_place(arguments.items[index]))
                            : rx_py_schema_of(b, type);
}

static rx_py_type *array_type(rx_py_builder *b, rx_py_type_kind kind, rx_py_expressions arguments,
                              rx_code_place place) {
    rx_draft *schema = new_schema(b, "array", place);
    rx_draft_put(b->arena, schema, rx_draft_string(b->arena, "items", place),
                 argument_schema(b, arguments, 0, place));
    return rx_py_new_type(b, kind, schema);
}

static rx_py_type *tuple_type(rx_py_builder *b, rx_py_expressions arguments, rx_code_place place) {
    rx_py_expression last =
        arguments.count ? arguments.items[arguments.count - 1] : (rx_py_expression){0};
    if (!arguments.count || rx_py_is(last.m, last.range.start, ".")) {
        return array_type(b, RX_TYPE_OF_ARRAY, arguments, place);
    }
    arguments.count -=
        rx_py_is(last.m, last.range.start, "(") && last.range.end == last.range.start + 2;
    rx_draft *schema = new_schema(b, "array", place);
    rx_draft *items = rx_draft_new(b->arena, RX_VALUE_LIST, place);
    for (size_t i = 0; i < arguments.count; i++) {
        rx_draft_append(b->arena, items, argument_schema(b, arguments, i, place));
    }
    if (arguments.count) {
        rx_draft_set(b->arena, schema, "prefixItems", items);
    }
    rx_draft *count = rx_draft_integer(b->arena, (int64_t)arguments.count, place);
    rx_draft_set(b->arena, schema, "minItems", count);
    rx_draft_set(b->arena, schema, "maxItems", count);
    return rx_py_new_type(b, RX_TYPE_OF_ARRAY, schema);
}

static rx_py_type *dict_type(rx_py_builder *b, rx_draft *keys, rx_draft *values,
                             rx_code_place place) {
    rx_draft *schema = new_schema(b, "object", place);
    rx_draft *pattern = rx_draft_remove(keys, "pattern");
    rx_draft_remove(keys, "title");
    rx_draft_remove(values, "title");
    if (pattern) {
        rx_draft *by_pattern = new_schema(b, NULL, place);
        rx_draft_add(b->arena, by_pattern, pattern, values);
        rx_draft_set(b->arena, schema, "patternProperties", by_pattern);
    } else {
        bool is_any = values->kind == RX_VALUE_MAP && !values->members.count;
        rx_draft_put(b->arena, schema, rx_draft_string(b->arena, "additionalProperties", place),
                     is_any ? rx_draft_boolean(b->arena, true, place) : values);
    }
    bool is_string = rx_draft_is_text(rx_draft_get(keys, "type"), "string");
    if (keys->kind == RX_VALUE_UNKNOWN) {
        rx_py_doubt(b, keys->place);
    } else if ((is_string && keys->members.count > 1) || rx_draft_get(keys, "$ref")) {
        rx_draft_remove(keys, "type");
        rx_draft_set(b->arena, schema, "propertyNames", keys);
    }
    return rx_py_new_type(b, RX_TYPE_OF_DICT, schema);
}

/* NULL if `name` is no container. */
static rx_py_type *container_type(rx_py_builder *b, rx_text name, rx_py_expressions arguments,
                                  rx_code_place place) {
    if (RX_TEXT_IS_ANY(name, "list", "List", "conlist", "Sequence", "MutableSequence", "deque",
                       "Deque", "Iterable", "Generator")) {
        return array_type(b, RX_TYPE_OF_LIST, arguments, place);
    }
    if (RX_TEXT_IS_ANY(name, "set", "Set", "frozenset", "FrozenSet", "AbstractSet", "MutableSet",
                       "conset", "confrozenset")) {
        rx_py_type *set = array_type(b, RX_TYPE_OF_ARRAY, arguments, place);
        rx_draft_set(b->arena, set->schema, "uniqueItems", rx_draft_boolean(b->arena, true, place));
        return set;
    }
    if (RX_TEXT_IS_ANY(name, "tuple", "Tuple")) {
        return tuple_type(b, arguments, place);
    }
    if (RX_TEXT_IS_ANY(name, "dict", "Dict", "Mapping", "MutableMapping", "OrderedDict",
                       "defaultdict", "DefaultDict", "Counter")) {
        rx_draft *keys = argument_schema(b, arguments, 0, place);
        return dict_type(b, keys,
                         rx_text_is(name, "Counter") ? new_schema(b, "integer", place)
                                                     : argument_schema(b, arguments, 1, place),
                         place);
    }
    if (rx_text_is(name, "Json")) {
        rx_draft *schema = rx_draft_json(
            b->arena, "{\"contentMediaType\":\"application/json\",\"type\":\"string\"}", place);
        rx_draft_set(b->arena, schema, "contentSchema", argument_schema(b, arguments, 0, place));
        return rx_py_new_type(b, RX_TYPE_OF_OTHER, schema);
    }
    return NULL;
}

static rx_py_type *variable_type(rx_py_builder *b, rx_py_form call) {
    rx_py_expression stated = rx_py_argument_of(call, "default", -1);
    stated = rx_py_is_empty(stated) ? rx_py_argument_of(call, "bound", -1) : stated;
    types choices = {0};
    for (int i = 1; rx_py_is_empty(stated) && i < RX_MAX_MODEL_DEPTH &&
                    !rx_py_is_empty(rx_py_argument_of(call, "", i));
         i++) {
        rx_py_type *choice = rx_py_type_of(b, rx_py_argument_of(call, "", i));
        RX_PUSH(b->arena, choices, choice);
    }
    return choices.count ? union_of(b, choices, rx_py_place(call.whole)) : rx_py_type_of(b, stated);
}

static rx_py_type *alias_type(rx_py_builder *b, rx_text name, rx_py_expression value,
                              rx_py_expressions arguments, rx_code_place place) {
    rx_py_type *type = rx_py_reference(b, rx_py_define_alias(b, name, value, arguments), place);
    type->kind = RX_TYPE_OF_ALIAS;
    return type;
}

/* This and the next two return NULL for what is unknown. */
static rx_py_type *called_type(rx_py_builder *b, rx_py_form call, rx_code_place place) {
    rx_text name = call.head.known;
    rx_py_expression first = rx_py_argument_of(call, "item_type", 0);
    if (rx_text_is(name, "TypeVar")) {
        return variable_type(b, call);
    }
    if (rx_text_is(name, "NewType")) {
        return rx_py_type_of(b, rx_py_argument_of(call, "tp", 1));
    }
    if (rx_text_is(name, "TypeAliasType") && !rx_py_is_empty(first)) {
        return alias_type(b, rx_py_word(first.m, first.range.start),
                          rx_py_argument_of(call, "value", 1), (rx_py_expressions){0}, place);
    }
    if (!rx_text_starts_with(name, "con")) {
        return NULL;
    }
    rx_py_type *type = rx_py_known_type(b, name, place);
    return type ? type : container_type(b, name, (rx_py_expressions){&first, 1, 1}, place);
}

static rx_py_type *bound_type(rx_py_builder *b, rx_py_target head, rx_py_expressions arguments,
                              rx_code_place place) {
    const rx_py_scope *scope = rx_py_class_of(head);
    rx_py_expression value = rx_py_assigned(head);
    if (scope) {
        const rx_py_definition *definition = rx_py_define_class(b, head.m, scope, arguments);
        return definition ? rx_py_reference(b, definition, place) : NULL;
    }
    if (head.attributes || rx_py_is_empty(value)) {
        return NULL;
    }
    value.arguments = rx_py_alias_arguments(b->arena, value, head.binding->alias_name, arguments);
    return head.binding->alias_name ? alias_type(b, head.name, value, arguments, place)
                                    : rx_py_type_of(b, value);
}

static rx_py_type *named_type(rx_py_builder *b, rx_py_form form, rx_code_place place) {
    rx_text name = form.head.known;
    rx_py_expressions arguments = form.kind == RX_PY_FORM_SUBSCRIPT
                                      ? rx_py_items(b->arena, form.whole, form.opener)
                                      : (rx_py_expressions){0};
    if (form.head.kind == RX_PY_BOUND) {
        return bound_type(b, form.head, arguments, place);
    }
    if (rx_text_is(name, "Literal") && arguments.count) {
        return literal_type(b, form);
    }
    if (rx_text_is(name, "Self") && b->current->of_class.by_fields.count) {
        return rx_py_reference(b, b->current, place);
    }
    if (rx_text_is(name, "JsonValue")) {
        return alias_type(b, name, rx_py_part(form.whole, 0, 0), arguments, place);
    }
    if (RX_TEXT_IS_ANY(name, "type", "Type") && arguments.count) {
        return rx_py_new_type(b, RX_TYPE_OF_OTHER, new_schema(b, NULL, place));
    }
    rx_py_type *type = name.length ? rx_py_known_type(b, name, place) : NULL;
    return type ? type : container_type(b, name, arguments, place);
}

rx_py_type *rx_py_bare_type(rx_py_builder *b, rx_py_form form) {
    rx_code_place place = rx_py_place(form.whole);
    if (rx_py_is_empty(form.whole) || is_none(form)) {
        return rx_py_new_type(b, RX_TYPE_OF_OTHER,
                              new_schema(b, is_none(form) ? "null" : NULL, place));
    }
    rx_py_type *type = NULL;
    if (++b->values.steps < b->values.most_steps && b->values.depth < RX_MAX_MODEL_DEPTH) {
        b->values.depth++;
        type = is_union(form)                 ? union_type(b, form)
               : form.kind == RX_PY_FORM_CALL ? called_type(b, form, place)
               : form.kind                    ? named_type(b, form, place)
                                              : NULL;
        b->values.depth--;
    }
    return type ? type : rx_py_unknown_type(b, form.whole);
}
