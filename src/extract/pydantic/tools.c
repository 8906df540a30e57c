#include "extract/pydantic/tools.h"

#include "extract/model/model.h"
#include "extract/pydantic/frameworks.h"
#include "extract/pydantic/listed.h"

typedef struct {
    rx_py_module *m;
    const rx_py_scope *function; /* NULL if it is not known which */
    rx_py_form maker;            /* the decorator or the call */
    rx_span span, extent;
    rx_text name; /* empty unless it is given apart from the maker */
} tool;

static bool is_given_by_framework(rx_py_member parameter) {
    rx_py_expression e = parameter.annotation;
    if (RX_TEXT_IS_ANY(rx_py_text(e.m, parameter.name.range.start), "self", "cls", "run_manager",
                       "callbacks")) {
        return true;
    }
    rx_py_form type = rx_py_type_form_of(e);
    e = type.whole;
    /* As in `Context | None` and `Optional[Context]`. */
    if (!type.kind || RX_TEXT_IS_ANY(type.head.known, "Optional", "Annotated")) {
        uint32_t first = type.kind ? type.opener + 1 : e.range.start;
        uint32_t end = rx_py_is_empty(e) ? first : rx_py_dotted_end(e.m, first);
        type = rx_py_type_form_of(rx_py_part(e, first, end));
    }
    return type.head.kind != RX_PY_BOUND &&
           RX_TEXT_IS_ANY(type.head.name, "Context", "RunContext", "RunContextWrapper",
                          "ToolContext", "RunnableConfig", "ToolRuntime");
}

/* Frameworks differ on `*args` and `**kwargs`. */
static rx_py_members parameters_of(rx_py_builder *b, const tool *t) {
    rx_py_expression header = {t->m, t->function->parent, rx_py_header(t->m, t->function)->range,
                               NULL};
    uint32_t opener = rx_py_find(t->m, header.range, "(");
    rx_py_expressions items =
        opener < header.range.end ? rx_py_items(b->arena, header, opener) : (rx_py_expressions){0};
    rx_py_members parameters = {0};
    for (size_t i = 0; i < items.count; i++) {
        rx_py_range range = items.items[i].range;
        uint32_t equals = rx_py_find(t->m, range, "=");
        rx_py_member parameter = {.name = rx_py_part(header, range.start, range.start + 1),
                                  .annotation = rx_py_part(header, range.start + 2, equals),
                                  .value = rx_py_part(header, equals + 1, range.end)};
        if (!rx_py_is_kind(t->m, range.start, RX_PY_NAME)) {
            if (range.end > range.start + 1) {
                rx_py_doubt(b, rx_py_place(items.items[i]));
            }
        } else if (!is_given_by_framework(parameter)) {
            RX_PUSH(b->arena, parameters, parameter);
        }
    }
    return parameters;
}

/* NULL unless the only parameter is a class with fields. */
static rx_draft *only_model(rx_py_builder *b, const rx_draft *object, rx_py_members parameters) {
    rx_py_form type = parameters.count == 1 ? rx_py_type_form_of(parameters.items[0].annotation)
                                            : (rx_py_form){0};
    const rx_py_scope *scope = rx_py_class_of(type.head);
    rx_class_kind kind =
        scope ? rx_py_class_at(b->arena, (rx_class_part){type.head.m, scope, NULL}).kind
              : RX_CLASS_PLAIN;
    const rx_draft *properties = rx_draft_get(object, "properties");
    bool has_fields =
        kind == RX_CLASS_MODEL || kind == RX_CLASS_DATACLASS || kind == RX_CLASS_TYPED_DICT;
    return has_fields && properties->members.count ? properties->members.items[0].value : NULL;
}

static bool is_false(rx_py_expression e) {
    return !rx_py_is_empty(e) && rx_py_is(e.m, e.range.start, "False");
}

static rx_framework framework_for(rx_py_builder *b, const tool *t) {
    rx_framework framework = *rx_framework_of(t->maker.head, t->maker.whole.m);
    framework.rewriting.is_strict &= !is_false(rx_py_argument_of(t->maker, "strict_mode", -1));
    if (!framework.packages) {
        rx_py_doubt(b, rx_py_place(t->maker.whole));
        return framework;
    }
    unsigned version = rx_py_package_version(b, framework.packages[0]);
    /* Only the first major release of the MCP SDK has this module. */
    bool is_first = framework.drops_titles_since &&
                    rx_text_contains(t->maker.whole.m->source, "mcp.server.fastmcp");
    version = !version && is_first ? 1 : version;
    if (version && version < framework.closes_and_inlines_since) {
        framework.closes = framework.rewriting.inlines = false;
    }
    framework.rewriting.drops_titles &= !version || version >= framework.drops_titles_since;
    return framework;
}

static rx_draft *schema_of(rx_py_builder *b, const tool *t, rx_code_place *doubt) {
    rx_code_place place = {b->reading->code, t->span};
    rx_framework framework = framework_for(b, t);
    rx_py_members parameters = parameters_of(b, t);
    rx_draft *schema =
        rx_py_object_schema(b, parameters,
                            (rx_py_member_rules){.describes_by_text = framework.describes_by_text,
                                                 .takes_only_limits = framework.takes_only_limits,
                                                 .untyped_is_string = framework.untyped_is_string},
                            place);
    rx_draft *model = framework.unwraps_model ? only_model(b, schema, parameters) : NULL;
    if (framework.closes) {
        rx_draft_set(b->arena, schema, "additionalProperties",
                     rx_draft_boolean(b->arena, false, place));
    }
    rx_py_expression excluded = rx_py_argument_of(t->maker, "exclude_args", -1);
    if (!rx_py_is_empty(excluded)) {
        return rx_draft_unknown(b->arena, rx_py_place(excluded));
    }
    *doubt = b->current->doubt;
    bool is_recursive = false;
    schema = rx_rewrite_tool_schema(b->arena, rx_py_finish_schema(b, model ? model : schema, doubt),
                                    framework.rewriting, &is_recursive);
    *doubt = is_recursive && framework.cuts_recursion ? place : *doubt;
    return schema;
}

static rx_text name_of(rx_py_builder *b, const tool *t, rx_text otherwise) {
    rx_py_expression given = rx_py_argument_of(t->maker, "name_override", -1);
    given = rx_py_is_empty(given) ? rx_py_argument_of(t->maker, "name", -1) : given;
    given = rx_py_is_empty(given) ? rx_py_argument_of(t->maker, "", 0) : given;
    const rx_draft *name = rx_py_constant_of(&b->values, given);
    return name->kind == RX_VALUE_STRING ? name->text : t->function ? t->function->name : otherwise;
}

static void propose(rx_py_builder *b, const tool *t) {
    /* The schema is then given, and is read where it is written. */
    if (!rx_py_is_empty(rx_py_argument_of(t->maker, "args_schema", -1)) ||
        !rx_py_is_empty(rx_py_argument_of(t->maker, "input_schema", 2))) {
        return;
    }
    rx_code_place place = {b->reading->code, t->span};
    rx_drafted_model model = {
        .name = t->name.length ? t->name : name_of(b, t, rx_text_in(place.in->text, t->span)),
        .span = t->span,
        .extent = t->extent,
        .is_tool = true,
        .source = "rust"};
    b->current = RX_NEW(b->arena, rx_py_definition);
    model.schema = t->function && !rx_has_too_many_model_values(b->reading)
                       ? schema_of(b, t, &model.doubt)
                       : rx_draft_unknown(b->arena, place);
    rx_propose_model(b->reading, model);
}

void rx_propose_decorated_tool(rx_py_builder *b, rx_py_module *m, const rx_py_scope *function) {
    rx_py_expressions decorators = rx_py_decorators(b->arena, m, function);
    rx_py_expression header = {m, function->parent, rx_py_header(m, function)->range, NULL};
    for (size_t i = 0; i < decorators.count; i++) {
        rx_py_form maker = rx_py_form_of(decorators.items[i]);
        if (rx_makes_tool(maker.head.name)) {
            propose(b, &(tool){m,
                               function,
                               maker,
                               m->tokens.items[header.range.start + 1].span,
                               rx_py_place(header).span,
                               {0}});
            return;
        }
    }
}

static bool is_decorated_as_tool(rx_py_builder *b, rx_py_module *m, const rx_py_scope *function) {
    rx_py_expressions decorators = rx_py_decorators(b->arena, m, function);
    bool found = false;
    for (size_t i = 0; i < decorators.count; i++) {
        found |= rx_makes_tool(rx_py_form_of(decorators.items[i]).head.name);
    }
    return found;
}

/* With `is_sure`, it is a tool even if the function is not known. */
static void propose_passed(rx_py_builder *b, rx_py_form maker, rx_py_expression passed,
                           bool is_sure) {
    if (rx_py_is_empty(passed) || rx_py_form_of(passed).kind != RX_PY_FORM_NAME) {
        is_sure = is_sure && !rx_py_is_empty(passed) &&
                  !rx_py_is_kind(passed.m, passed.range.start, RX_PY_STRING) &&
                  !rx_text_starts_with(rx_py_form_of(passed).head.name, "from_");
        passed.m = is_sure ? passed.m : NULL;
    }
    if (!passed.m) {
        return;
    }
    rx_py_target target = rx_py_function_named(passed);
    const rx_py_scope *function =
        rx_py_form_of(passed).kind == RX_PY_FORM_NAME ? rx_py_function_of(target) : NULL;
    if (function ? !is_decorated_as_tool(b, target.m, function) : is_sure) {
        rx_code_place place = rx_py_place(passed.m == maker.whole.m ? passed : maker.whole);
        propose(b, &(tool){target.m, function, maker, place.span, place.span, {0}});
    }
}

void rx_propose_listed_tool(rx_py_builder *b, rx_py_form call, rx_py_expression item) {
    call.kind = RX_PY_FORM_NAME;
    propose_passed(b, call, item, false);
}

void rx_propose_tool_class(rx_py_builder *b, const rx_py_class *of) {
    rx_class_part own = of->by_fields.items[of->by_fields.count - 1];
    const rx_py_binding *run = rx_text_map_get(&own.scope->bindings, rx_text_of("_run"));
    if (!run || !run->defines) {
        return;
    }
    for (size_t i = 0; i < of->by_fields.count; i++) {
        if (rx_text_map_get(&of->by_fields.items[i].scope->bindings, rx_text_of("args_schema"))) {
            return;
        }
    }
    rx_py_expression header = {own.m, own.scope, rx_py_header(own.m, run->defines)->range, NULL};
    const rx_py_binding *named = rx_text_map_get(&own.scope->bindings, rx_text_of("name"));
    const rx_draft *name = rx_py_constant_of(
        &b->values,
        (rx_py_expression){own.m, own.scope, named ? named->assigned : (rx_py_range){0, 0}, NULL});
    propose(b, &(tool){own.m, run->defines, of->tool_base,
                       own.m->tokens.items[header.range.start + 1].span, rx_py_place(header).span,
                       name->kind == RX_VALUE_STRING ? name->text : own.scope->name});
}

void rx_propose_passed_tool(rx_py_builder *b, rx_py_form call) {
    rx_py_expression e = call.whole;
    rx_text name = call.head.name;
    bool is_known =
        (rx_makes_tool(name) || RX_TEXT_IS_ANY(name, "Tool", "from_function", "add_function")) &&
        rx_framework_of(call.head, e.m)->packages;
    if (is_known && rx_py_is(e.m, e.range.end, "(")) {
        rx_py_range passed = rx_py_argument(e.m, e.range.end, "", 0);
        propose_passed(b, call, rx_py_part(e, passed.start, passed.end), true);
    } else if (is_known) {
        rx_py_expression passed = rx_py_argument_of(call, "fn", 0);
        passed = rx_py_is_empty(passed) && rx_text_ends_with(name, "_function")
                     ? rx_py_argument_of(call, "func", -1)
                     : passed;
        propose_passed(b, call, passed, !rx_text_is(name, "Tool"));
    } else if (RX_TEXT_IS_ANY(name, "FunctionTool", "from_defaults")) {
        propose_passed(b, call, rx_py_argument_of(call, *name.data == 'F' ? "func" : "fn", 0),
                       false);
    }
}
