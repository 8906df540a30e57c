/* Reads what Field(), Annotated and the constrained types say of a type. */
#include "base/limits.h"
#include "extract/pydantic/builder.h"

rx_py_field rx_py_new_field(rx_py_builder *b, rx_code_place place) {
    return (rx_py_field){.notes = rx_draft_new(b->arena, RX_VALUE_MAP, place)};
}

static void add_step(rx_py_builder *b, rx_py_field *field, rx_py_step_kind kind, rx_draft *value) {
    RX_PUSH(b->arena, field->steps, (rx_py_step){kind, NULL, value});
}

static void make_unknown(rx_py_builder *b, rx_py_field *field, rx_py_expression cause) {
    add_step(b, field, RX_STEP_REPLACE, rx_draft_unknown(b->arena, rx_py_place(cause)));
}

static void add_limit(rx_py_builder *b, rx_py_field *field, const char *name, rx_code_place place,
                      rx_draft *value) {
    if (value->kind != RX_VALUE_NULL) {
        RX_PUSH(b->arena, field->steps,
                (rx_py_step){RX_STEP_LIMIT, rx_draft_string(b->arena, name, place), value});
    }
}

/* In the order in which Pydantic applies them. */
static void add_limits(rx_py_builder *b, rx_py_field *field, const rx_draft *keywords) {
    static const char *const names[][2] = {{"gt", ""},
                                           {"ge", ""},
                                           {"lt", ""},
                                           {"le", ""},
                                           {"multiple_of", ""},
                                           {"min_length", "min_items"},
                                           {"max_length", "max_items"},
                                           {"pattern", ""}};
    for (size_t i = 0; i < sizeof names / sizeof *names; i++) {
        for (size_t j = 0; j < keywords->members.count; j++) {
            rx_draft_member member = keywords->members.items[j];
            if (RX_TEXT_IS_ANY(member.key->text, names[i][0], names[i][1])) {
                add_limit(b, field, names[i][0], member.key->place, member.value);
            }
        }
    }
    if (keywords->gains_members) {
        rx_py_doubt(b, keywords->place);
    }
}

static bool is_ellipsis(rx_py_expression e) {
    return (e.range.end == e.range.start + 3 && rx_py_is(e.m, e.range.start, ".")) ||
           RX_TEXT_IS_ANY(rx_py_text(e.m, e.range.end - 1), "PydanticUndefined", "Ellipsis");
}

static void set_default(rx_py_builder *b, rx_py_field *field, rx_py_expression value) {
    if (!rx_py_is_empty(value) && !is_ellipsis(value)) {
        field->has_default = true;
        field->default_value = rx_py_constant_of(&b->values, value);
    }
}

static rx_draft *given(const rx_draft *keywords, const char *name) {
    rx_draft *value = rx_draft_get(keywords, name);
    return rx_draft_is(value, RX_VALUE_NULL) ? NULL : value;
}

/* The first of AliasChoices that is a plain name goes into the schema. */
static rx_draft *alias_in(rx_py_builder *b, rx_py_form call, const rx_draft *keywords) {
    rx_py_form choices = rx_py_form_of(rx_py_argument_of(call, "validation_alias", -1));
    if (rx_text_is(choices.head.known, "AliasChoices")) {
        return rx_py_constant_of(&b->values, rx_py_argument_of(choices, "", 0));
    }
    rx_draft *alias = given(keywords, "validation_alias");
    return alias ? alias : given(keywords, "alias");
}

static bool is_parameter_of_field(rx_text name) {
    return RX_TEXT_IS_ANY(
        name, "default", "description", "default_factory", "alias", "alias_priority",
        "validation_alias", "serialization_alias", "title", "field_title_generator", "examples",
        "exclude", "exclude_if", "include", "discriminator", "deprecated", "json_schema_extra",
        "frozen", "validate_default", "repr", "init", "init_var", "kw_only", "pattern", "strict",
        "coerce_numbers_to_str", "gt", "ge", "lt", "le", "multiple_of", "allow_inf_nan",
        "max_digits", "decimal_places", "min_length", "max_length", "union_mode", "fail_fast",
        "min_items", "max_items", "allow_mutation");
}

/* Without json_schema_extra, the keywords that Field does not know go into the schema. */
static rx_draft *extra_in(rx_py_builder *b, rx_py_form call, const rx_draft *keywords) {
    rx_draft *extra = given(keywords, "json_schema_extra");
    if (extra || !rx_text_is(call.head.package, "pydantic")) {
        return extra;
    }
    for (size_t i = 0; i < keywords->members.count; i++) {
        rx_draft_member member = keywords->members.items[i];
        if (!is_parameter_of_field(member.key->text)) {
            extra = extra ? extra : rx_draft_new(b->arena, RX_VALUE_MAP, keywords->place);
            rx_draft_add(b->arena, extra, member.key, member.value);
        }
    }
    return extra;
}

static void add_extra(rx_py_builder *b, rx_py_field *field, rx_draft *extra) {
    if (rx_draft_is(field->extra, RX_VALUE_MAP) && rx_draft_is(extra, RX_VALUE_MAP)) {
        for (size_t i = 0; i < extra->members.count; i++) {
            rx_draft_put(b->arena, field->extra, extra->members.items[i].key,
                         extra->members.items[i].value);
        }
        field->extra->gains_members |= extra->gains_members;
    } else if (extra) {
        field->extra = extra;
    }
}

static void read_keywords(rx_py_builder *b, rx_py_form call, const rx_draft *keywords,
                          rx_py_field *field) {
    add_limits(b, field, keywords);
    for (const char *const *name = RX_NAMES("title", "description", "examples"); *name; name++) {
        if (given(keywords, *name)) {
            rx_draft_set(b->arena, field->notes, *name, given(keywords, *name));
        }
    }
    const rx_draft *deprecated = given(keywords, "deprecated");
    if (deprecated) {
        rx_draft_set(
            b->arena, field->notes, "deprecated",
            rx_draft_boolean(b->arena, !rx_text_is(deprecated->text, "false"), deprecated->place));
    }
    rx_draft *alias = alias_in(b, call, keywords);
    field->alias = alias ? alias : field->alias;
    if (given(keywords, "alias_priority") && rx_draft_get(b->config, "alias_generator")) {
        rx_py_doubt(b, given(keywords, "alias_priority")->place);
    }
    rx_draft *discriminator = given(keywords, "discriminator");
    field->discriminator = discriminator ? discriminator : field->discriminator;
    add_extra(b, field, extra_in(b, call, keywords));
}

static void read_field(rx_py_builder *b, rx_py_form call, rx_py_field *field) {
    const rx_draft *keywords = rx_py_members_of(&b->values, call.whole, call.opener);
    set_default(b, field, rx_py_argument_of(call, "default", 0));
    if (given(keywords, "default_factory")) {
        field->has_default = true;
        field->default_value = NULL;
    }
    /* A dataclass passes its metadata on to Field. */
    const rx_draft *metadata = given(keywords, "metadata");
    if (!rx_text_is(call.head.name, "field")) {
        read_keywords(b, call, keywords, field);
    } else if (rx_draft_is(metadata, RX_VALUE_MAP)) {
        read_keywords(b, call, metadata, field);
    } else if (metadata) {
        rx_py_doubt(b, metadata->place);
    }
    /* Only Pydantic 1 and SQLModel have these. */
    if (given(keywords, "regex") || given(keywords, "const") || given(keywords, "unique_items") ||
        given(keywords, "schema_extra")) {
        make_unknown(b, field, call.whole);
    } else if (!call.head.known.length) {
        rx_py_doubt(b, rx_py_place(call.whole));
    }
}

/* A library that builds on Pydantic, or a module that is not found, may pass Field on. */
static bool is_field(rx_py_form form) {
    return form.kind == RX_PY_FORM_CALL &&
           (RX_TEXT_IS_ANY(form.head.known, "Field", "field") ||
            (rx_text_is(form.head.name, "Field") && form.head.kind != RX_PY_BOUND));
}

/* Returns whether it is one. */
static bool read_limit(rx_py_builder *b, rx_py_form call, rx_py_field *field) {
    static const char *const single[][2] = {{"Gt", "gt"},
                                            {"Ge", "ge"},
                                            {"Lt", "lt"},
                                            {"Le", "le"},
                                            {"MultipleOf", "multiple_of"},
                                            {"MinLen", "min_length"},
                                            {"MaxLen", "max_length"},
                                            {"Len", "min_length"}};
    rx_text name = call.head.known;
    rx_code_place place = rx_py_place(call.whole);
    bool is_limit = RX_TEXT_IS_ANY(name, "StringConstraints", "Interval", "UrlConstraints");
    for (size_t i = 0; i < sizeof single / sizeof *single; i++) {
        rx_py_expression value = rx_py_argument_of(call, "", 0);
        is_limit |= rx_text_is(name, single[i][0]);
        if (rx_text_is(name, single[i][0]) && !rx_py_is_empty(value) &&
            !(rx_text_is(name, "Len") && rx_py_is(value.m, value.range.start, "0"))) {
            add_limit(b, field, single[i][1], place, rx_py_constant_of(&b->values, value));
        }
    }
    rx_py_expression second = rx_py_argument_of(call, "", 1);
    if (rx_text_is(name, "Len") && !rx_py_is_empty(second)) {
        add_limit(b, field, "max_length", place, rx_py_constant_of(&b->values, second));
    }
    if (is_limit) {
        add_limits(b, field, rx_py_members_of(&b->values, call.whole, call.opener));
    }
    return is_limit;
}

static void read_given_schema(rx_py_builder *b, rx_py_form call, rx_py_field *field) {
    rx_draft *mode = rx_py_constant_of(&b->values, rx_py_argument_of(call, "mode", 1));
    rx_draft *schema = rx_py_constant_of(&b->values, rx_py_argument_of(call, "json_schema", 0));
    if (!rx_draft_is_text(mode, "serialization")) {
        rx_draft *empty = rx_draft_new(b->arena, RX_VALUE_MAP, schema->place);
        add_step(b, field, schema->kind == RX_VALUE_NULL ? RX_STEP_OMIT : RX_STEP_REPLACE,
                 rx_py_merge_extra(b, empty, schema));
    }
}

static void read_validator(rx_py_builder *b, rx_py_form call, rx_py_field *field) {
    rx_py_expression input = rx_py_argument_of(call, "json_schema_input_type", 1);
    if (!rx_py_is_empty(input) || rx_text_is(call.head.known, "PlainValidator")) {
        add_step(b, field, RX_STEP_REPLACE, rx_py_schema_of(b, rx_py_type_of(b, input)));
    } else {
        add_step(b, field, RX_STEP_WRAP, NULL);
    }
}

/* Pydantic passes over what has none of its hooks. */
static bool is_without_effect(rx_py_builder *b, rx_py_form item) {
    const rx_py_scope *scope = rx_py_class_of(item.head);
    if (scope) {
        rx_py_class of = rx_py_class_at(b->arena, (rx_class_part){item.head.m, scope, NULL});
        return !of.unseen_base.in && !rx_py_makes_own_schema(&of) &&
               !rx_py_has_method(&of, RX_NAMES("__iter__"));
    }
    if (item.kind == RX_PY_FORM_NAME &&
        (rx_py_function_of(item.head) || rx_text_is(item.head.package, "operator") ||
         RX_TEXT_IS_ANY(item.head.name, "add_messages", "None", "True", "False"))) {
        return true;
    }
    rx_py_expression e = item.whole;
    return item.kind ? RX_TEXT_IS_ANY(item.head.known, "Strict", "Tag", "Doc", "doc", "FailFast",
                                      "PlainSerializer", "WrapSerializer", "SerializeAsAny",
                                      "SkipValidation", "AllowInfNan", "NoDecode", "deprecated")
                     : !rx_py_is_kind(e.m, e.range.start, RX_PY_NAME) ||
                           rx_py_is(e.m, e.range.start, "lambda");
}

static bool is_injection(rx_text name) {
    return RX_TEXT_IS_ANY(name, "InjectedToolArg", "InjectedToolCallId", "InjectedState",
                          "InjectedStore", "Depends");
}

static void read_item(rx_py_builder *b, rx_py_expression written, rx_py_field *field) {
    rx_py_form item = rx_py_form_of(written);
    rx_text name = item.head.known;
    bool is_call = item.kind == RX_PY_FORM_CALL;
    if (is_field(item)) {
        read_field(b, item, field);
    } else if (is_call && rx_text_ends_with(name, "Validator")) {
        read_validator(b, item, field);
    } else if (RX_TEXT_IS_ANY(name, "Predicate", "Not")) {
        add_step(b, field, RX_STEP_WRAP, NULL);
    } else if (is_call && rx_text_is(name, "WithJsonSchema")) {
        read_given_schema(b, item, field);
    } else if (rx_text_is(name, "SkipJsonSchema")) {
        add_step(b, field, RX_STEP_OMIT, NULL);
    } else if (is_call && rx_text_is(name, "Discriminator")) {
        add_step(b, field, RX_STEP_TAG,
                 rx_py_constant_of(&b->values, rx_py_argument_of(item, "discriminator", 0)));
    } else if (is_injection(item.head.name)) {
        field->is_injected = true;
    } else if (!item.kind && rx_py_is_kind(item.whole.m, item.whole.range.start, RX_PY_STRING)) {
        field->text = field->text ? field->text : rx_py_constant_of(&b->values, written);
    } else if (!(is_call && read_limit(b, item, field)) && !is_without_effect(b, item)) {
        make_unknown(b, field, written);
    }
}

static void read_constrained_type(rx_py_builder *b, rx_py_form type, rx_py_field *field) {
    static const char *const signs[][2] = {
        {"Positive", "gt"}, {"Negative", "lt"}, {"NonNegative", "ge"}, {"NonPositive", "le"}};
    rx_code_place place = rx_py_place(type.whole);
    for (size_t i = 0; i < sizeof signs / sizeof *signs; i++) {
        if (rx_text_starts_with(type.head.known, signs[i][0])) {
            add_limit(b, field, signs[i][1], place, rx_draft_integer(b->arena, 0, place));
        }
    }
    if (type.kind == RX_PY_FORM_CALL && rx_text_starts_with(type.head.known, "con")) {
        const rx_draft *keywords = rx_py_members_of(&b->values, type.whole, type.opener);
        add_limits(b, field, keywords);
        if (given(keywords, "regex")) {
            make_unknown(b, field, type.whole);
        }
    }
}

rx_py_form rx_py_unwrap(rx_py_builder *b, rx_py_expression annotation, rx_py_field *field) {
    rx_py_form type = rx_py_type_form_of(annotation);
    rx_text name = type.head.known;
    field->is_class_variable |= RX_TEXT_IS_ANY(name, "ClassVar", "KW_ONLY");
    field->is_final |= rx_text_is(name, "Final");
    field->is_required |= rx_text_is(name, "Required");
    field->is_not_required |= rx_text_is(name, "NotRequired");
    bool wraps = type.kind == RX_PY_FORM_SUBSCRIPT && b->values.depth < RX_MAX_MODEL_DEPTH &&
                 RX_TEXT_IS_ANY(name, "Annotated", "Final", "Required", "NotRequired", "ReadOnly",
                                "InitVar", "SkipJsonSchema", "SerializeAsAny", "SkipValidation");
    rx_py_expressions items =
        wraps ? rx_py_items(b->arena, type.whole, type.opener) : (rx_py_expressions){0};
    if (!items.count) {
        read_constrained_type(b, type, field);
        return type;
    }
    b->values.depth++;
    rx_py_form inner = rx_py_unwrap(b, items.items[0], field);
    for (size_t i = 1; i < items.count; i++) {
        read_item(b, items.items[i], field);
    }
    b->values.depth--;
    if (rx_text_is(name, "SkipJsonSchema")) {
        add_step(b, field, RX_STEP_OMIT, NULL);
    }
    return inner;
}

static bool calls_field(rx_py_expression e) {
    for (uint32_t at = e.range.start; at < e.range.end; at++) {
        if (RX_TEXT_IS_ANY(rx_py_text(e.m, at), "Field", "field") && rx_py_is(e.m, at + 1, "(")) {
            return true;
        }
    }
    return false;
}

/* A function of the project, or of a library that is not known, may return a Field. A table or a
 * condition may pick one. */
static bool may_give_field(rx_py_form value) {
    if (value.kind != RX_PY_FORM_CALL) {
        return calls_field(value.kind == RX_PY_FORM_SUBSCRIPT ? rx_py_assigned(value.head)
                                                              : value.whole);
    }
    return !value.head.known.length && !rx_py_class_of(value.head) && !value.head.attributes &&
           !RX_TEXT_IS_ANY(value.head.package, "os", "time", "logging", "secrets", "sys");
}

void rx_py_read_default(rx_py_builder *b, rx_py_expression written, rx_py_field *field) {
    if (rx_py_is_empty(written)) {
        return;
    }
    rx_py_form value = rx_py_form_of(written);
    if (is_field(value)) {
        /* Its limits come before those of the annotation, and all else after. */
        rx_py_field annotated = *field;
        field->steps.items = NULL;
        field->steps.count = field->steps.capacity = 0;
        read_field(b, value, field);
        for (size_t i = 0; i < annotated.steps.count; i++) {
            RX_PUSH(b->arena, field->steps, annotated.steps.items[i]);
        }
    } else if (is_injection(value.head.name) || rx_text_is(value.head.known, "Relationship") ||
               (rx_text_starts_with(value.head.name, "Current") &&
                rx_text_is(value.head.package, "fastmcp"))) {
        field->is_injected = true;
    } else {
        set_default(b, field, written);
        if (may_give_field(value)) {
            rx_py_doubt(b, rx_py_place(written));
        }
    }
}
