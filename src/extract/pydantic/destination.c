#include "extract/pydantic/destination.h"

#include "extract/model/words.h"
#include "extract/pydantic/frameworks.h"
#include "extract/python/mentions.h"

rx_definition *rx_py_definition_of_name(rx_py_module *m, const rx_py_scope *scope, rx_text name) {
    const rx_py_binding *binding = rx_text_map_get(&scope->bindings, name);
    rx_definition *definition = binding ? rx_definition_of(m->code, binding, name) : NULL;
    if (definition) {
        definition->owner = scope;
    }
    return definition;
}

static void carry(rx_definition *value, rx_definition *carrier) {
    if (carrier) {
        rx_add_carrier(value, carrier);
    } else {
        value->is_sent = true;
    }
}

static void carry_by_scope(rx_definition *value, rx_py_module *m, const rx_py_scope *defined) {
    carry(value, rx_py_definition_of_name(m, defined->parent, defined->name));
}

/* Some libraries turn all routes of an application into tools. */
static bool makes_tools_of_routes(rx_code_base *base) {
    rx_arena scratch = {0};
    bool makes = rx_files_with_word(base, &scratch, rx_text_of("from_fastapi")).count ||
                 rx_files_with_word(base, &scratch, rx_text_of("FastApiMCP")).count;
    rx_arena_free(&scratch);
    return makes;
}

static bool is_route(rx_py_form decorator) {
    return decorator.kind == RX_PY_FORM_CALL && decorator.head.kind != RX_PY_MODULE &&
           rx_py_is(decorator.whole.m, decorator.opener - 2, ".") &&
           RX_TEXT_IS_ANY(decorator.head.name, "get", "post", "put", "patch", "delete", "head",
                          "options", "route", "api_route", "websocket") &&
           !makes_tools_of_routes(decorator.whole.m->code->base);
}

static bool has_decorator(rx_py_module *m, const rx_py_scope *defined, bool (*fits)(rx_py_form)) {
    rx_arena scratch = {0};
    rx_py_expressions decorators = rx_py_decorators(&scratch, m, defined);
    bool found = false;
    for (size_t i = 0; !found && i < decorators.count; i++) {
        found = fits(rx_py_form_of(decorators.items[i]));
    }
    rx_arena_free(&scratch);
    return found;
}

static bool is_unknown_decorator(rx_py_form decorator) {
    return !decorator.head.known.length && !is_route(decorator) &&
           !RX_TEXT_IS_ANY(decorator.head.name, "setter", "deleter", "limit", "login_required",
                           "jwt_required") &&
           !RX_TEXT_IS_ANY(decorator.head.package, "click", "typer", "tenacity");
}

static bool is_tool_decorator(rx_py_form decorator) {
    return rx_makes_tool(decorator.head.name);
}

bool rx_py_is_handed_to_decorator(rx_py_module *m, const rx_py_scope *defined) {
    return has_decorator(m, defined, is_unknown_decorator);
}

/* The first token of the item that holds `token`, within the brackets at `opener`. Sets `*index`.
 */
static uint32_t item_around(const rx_py_module *m, uint32_t opener, uint32_t token, size_t *index) {
    rx_py_range rest = rx_py_inside(m, opener);
    rx_py_range item = rest;
    for (*index = 0; rx_py_take_item(m, &rest, &item) && item.end <= token;) {
        ++*index;
    }
    return item.start;
}

/* NULL unless the argument at `token` surely goes to one parameter of the function. */
static rx_definition *parameter_for(rx_py_form call, uint32_t token) {
    enum { MOST_TOKENS_BEFORE = 2000 };
    const rx_py_scope *function =
        token - call.opener < MOST_TOKENS_BEFORE ? rx_py_function_of(call.head) : NULL;
    rx_py_module *m = call.head.m;
    if (!function || function->parent->is_class || rx_py_is_handed_to_decorator(m, function)) {
        return NULL;
    }
    size_t index = 0;
    const rx_py_module *caller = call.whole.m;
    uint32_t argument = item_around(caller, call.opener, token, &index);
    bool is_keyword = rx_py_is(caller, argument + 1, "=");
    rx_py_range before = {call.opener + 1, token};
    if (!is_keyword &&
        (rx_py_find(caller, before, "*") < token || rx_py_is(caller, argument, "**"))) {
        return NULL;
    }
    rx_py_range header = rx_py_header(m, function)->range;
    uint32_t opener = rx_py_find(m, header, "(");
    rx_py_range rest = opener < header.end ? rx_py_inside(m, opener) : (rx_py_range){0, 0};
    for (rx_py_range item; rx_py_take_item(m, &rest, &item); index--) {
        rx_text name = rx_py_text(m, item.start);
        if (!is_keyword && !rx_py_is_kind(m, item.start, RX_PY_NAME)) {
            return NULL;
        }
        if (is_keyword ? rx_text_equal(name, rx_py_text(caller, argument)) : !index) {
            return rx_py_definition_of_name(m, function, name);
        }
    }
    return NULL;
}

static bool only_looks(rx_py_form call) {
    rx_text name = call.head.name;
    if (rx_text_is(call.head.package, "fastapi") ||
        RX_TEXT_IS_ANY(name, "include_router", "add_api_route")) {
        return rx_text_is(name, "Depends") || !makes_tools_of_routes(call.whole.m->code->base);
    }
    return call.head.kind != RX_PY_BOUND &&
           (RX_TEXT_IS_ANY(name, "isinstance", "issubclass", "print", "len", "super", "TypeVar",
                           "Depends", "Security") ||
            (RX_TEXT_IS_ANY(call.head.package, "re", "sqlalchemy", "sqlmodel") &&
             !rx_text_is(name, "compile")));
}

/* What these return is made of their arguments, and they keep none. */
static bool builds_type(rx_py_form call) {
    rx_text name = call.head.known;
    return rx_text_starts_with(name, "con") ||
           RX_TEXT_IS_ANY(name, "Field", "field", "TypeAdapter", "StringConstraints", "NewType",
                          "TypeAliasType", "create_model", "compile", "WithJsonSchema",
                          "ConfigDict", "dict", "list", "tuple");
}

/* Whether what stands at `token` becomes a value that instances hold. */
static bool is_default(rx_py_form call, uint32_t token) {
    rx_py_range given = rx_py_argument_of(call, "default", 0).range;
    rx_py_range made = rx_py_argument_of(call, "default_factory", -1).range;
    return RX_TEXT_IS_ANY(call.head.known, "Field", "field") &&
           ((token >= given.start && token < given.end) ||
            (token > made.start && token < made.end &&
             rx_py_is(call.whole.m, made.start, "lambda")));
}

static bool opens_call(const rx_py_module *m, uint32_t opener) {
    return rx_py_is(m, opener, "(") &&
           (rx_py_is_kind(m, opener - 1, RX_PY_CLOSE) ||
            (rx_py_is_kind(m, opener - 1, RX_PY_NAME) &&
             !RX_TEXT_IS_ANY(rx_py_text(m, opener - 1), "in", "and", "or", "not", "if", "else",
                             "return", "is", "yield", "await")));
}

/* Of kind RX_PY_FORM_OTHER unless a dotted name is called. */
static rx_py_form call_at(rx_py_module *m, const rx_py_scope *scope, uint32_t opener) {
    uint32_t start = opener - 1;
    while (rx_py_is(m, start - 1, ".") && rx_py_is_kind(m, start - 2, RX_PY_NAME)) {
        start -= 2;
    }
    start = rx_py_is_variable(m, start) ? start : opener;
    return rx_py_form_of((rx_py_expression){m, scope, {start, rx_py_next(m, opener)}, NULL});
}

/* As in `Agent[Input, Output](…)`, whose instance can look up what stands in the brackets. */
static void follow_type_argument(rx_definition *value, rx_py_form generic) {
    rx_py_target head = generic.head;
    if (rx_py_class_of(head)) {
        carry_by_scope(value, head.m, rx_py_class_of(head));
    } else if (generic.kind && !head.known.length) {
        value->is_sent = true;
    }
}

/* `token` stands directly in the header, or in its brackets. */
static void follow_in_header(rx_definition *value, rx_py_module *m, const rx_py_statement *header,
                             uint32_t token) {
    const rx_py_scope *defined = header->opens;
    uint32_t opener = rx_py_enclosing(m, token);
    size_t index = 0;
    uint32_t item = opener == UINT32_MAX ? token : item_around(m, opener, token, &index);
    uint32_t equals = rx_py_find(m, (rx_py_range){item, token}, "=");
    if (equals < token && !rx_py_is(m, equals + 1, "Field")) {
        carry(value,
              defined->is_class ? NULL : rx_py_definition_of_name(m, defined, rx_py_text(m, item)));
    } else if (opener != UINT32_MAX || !has_decorator(m, defined, is_tool_decorator)) {
        /* What a tool returns constrains no model. */
        carry_by_scope(value, m, defined);
    }
}

/* `token` stands directly in the statement. With `is_built`, a call has made a field or a
 * configuration of it. */
static void follow_in_statement(rx_definition *value, rx_py_module *m,
                                const rx_py_statement *statement, uint32_t token, bool is_built) {
    rx_py_range range = statement->range;
    uint32_t first = range.start + (rx_py_is(m, range.start, "type") &&
                                    rx_py_is_kind(m, range.start + 1, RX_PY_NAME));
    uint32_t equals = rx_py_find(m, range, "=");
    uint32_t target_end = rx_py_dotted_end(m, first);
    bool is_annotation = rx_py_is(m, target_end, ":") && token > target_end && token < equals;
    bool is_assigned =
        token > equals && target_end == first + 1 &&
        (equals == target_end || RX_TEXT_IS_ANY(rx_py_text(m, target_end), ":", "[")) &&
        (first > range.start || !rx_py_is(m, target_end, "[")) &&
        rx_py_find(m, (rx_py_range){equals + 1, range.end}, "=") == range.end;
    if (rx_py_is(m, first, "__all__")) {
        return;
    }
    if (statement->scope->is_class && (is_annotation || (is_assigned && is_built))) {
        carry_by_scope(value, m, statement->scope);
    } else if (is_assigned && !statement->scope->is_class &&
               rx_py_find(m, range, "lambda") == range.end) {
        /* After `global`, the module binds the name too. */
        const rx_py_binding *global = rx_text_map_get(&m->top.bindings, rx_py_text(m, first));
        bool is_global = statement->scope != &m->top && global && global->count > 1;
        carry(value, is_global
                         ? NULL
                         : rx_py_definition_of_name(m, statement->scope, rx_py_text(m, first)));
    } else if (!is_annotation) {
        value->is_sent = true;
    }
}

void rx_py_follow_expression(rx_definition *value, rx_py_module *m, uint32_t token) {
    const rx_py_statement *statement = rx_py_statement_at(m, token);
    if (!statement) {
        value->is_sent = true;
        return;
    }
    bool is_built = false;
    uint32_t opener = rx_py_enclosing(m, token);
    for (; opener != UINT32_MAX; token = opener, opener = rx_py_enclosing(m, opener)) {
        if (statement->opens && rx_py_enclosing(m, opener) == UINT32_MAX &&
            rx_py_is(m, opener, "(")) {
            break;
        }
        if (rx_py_is(m, opener, "[") && rx_py_is(m, rx_py_next(m, opener), "(")) {
            follow_type_argument(value, call_at(m, statement->scope, opener));
        }
        if (!opens_call(m, opener)) {
            continue;
        }
        rx_py_form call = call_at(m, statement->scope, opener);
        if (only_looks(call) || (rx_py_is(m, statement->range.start, "@") && is_route(call))) {
            return;
        }
        if (rx_text_is(call.head.known, "cast")) {
            if (token < rx_py_find(m, rx_py_inside(m, opener), ",")) {
                return;
            }
        } else if (!builds_type(call)) {
            carry(value, parameter_for(call, token));
            return;
        }
        value->is_sent |= statement->scope->is_class && is_default(call, token);
        is_built = RX_TEXT_IS_ANY(call.head.known, "Field", "field", "ConfigDict");
    }
    if (statement->opens) {
        follow_in_header(value, m, statement, token);
    } else {
        follow_in_statement(value, m, statement, token, is_built);
    }
}
