#include "extract/pydantic/find_models.h"

#include "base/limits.h"
#include "extract/code.h"
#include "extract/model/model.h"
#include "extract/pydantic/listed.h"
#include "extract/pydantic/tools.h"
#include "extract/python/mentions.h"
#include "extract/python/model.h"

static bool runs_pydantic_1(rx_py_builder *b) {
    enum { SECOND = 200 };
    unsigned version = rx_py_package_version(b, "pydantic");
    return version && version < SECOND;
}

static void start_model(rx_py_builder *b) {
    b->current = RX_NEW(b->arena, rx_py_definition);
    b->config = NULL;
}

/* `root` is NULL if all of it is unknown. */
static void propose(rx_py_builder *b, rx_drafted_model model, rx_draft *root) {
    model.source = "rust";
    model.doubt = b->current->doubt;
    model.schema = root && !rx_has_too_many_model_values(b->reading) && !runs_pydantic_1(b)
                       ? rx_py_finish_schema(b, root, &model.doubt)
                       : rx_draft_unknown(b->arena, (rx_code_place){b->reading->code, model.span});
    rx_propose_model(b->reading, model);
}

static bool is_model(const rx_py_class *of) {
    return (of->kind >= RX_CLASS_MODEL || of->is_pydantic_dataclass) && !of->is_component;
}

/* Most classes set their attributes in __init__. Telling those spares the files of their bases. */
static bool is_ordinary(const rx_py_module *m, const rx_py_scope *scope) {
    bool has_init = rx_text_map_get(&scope->bindings, rx_text_of("__init__")) &&
                    !rx_text_map_get(&scope->bindings, rx_text_of("model_config"));
    for (size_t i = scope->header + 1, end = has_init ? rx_py_body_end(m, scope) : 0; i < end;
         i++) {
        const rx_py_statement *statement = &m->statements.items[i];
        if (statement->scope == scope && rx_py_is(m, statement->range.start + 1, ":")) {
            return false;
        }
    }
    return has_init;
}

static void propose_class(rx_py_builder *b, rx_py_module *m, const rx_py_scope *scope) {
    if (is_ordinary(m, scope) && !rx_text_map_get(&scope->bindings, rx_text_of("_run"))) {
        return;
    }
    rx_py_class of = rx_py_class_at(b->arena, (rx_class_part){m, scope, NULL});
    if (of.tool_base.kind) {
        rx_propose_tool_class(b, &of);
    }
    if (of.is_component || is_ordinary(m, scope)) {
        return;
    }
    if (!is_model(&of) && !(!of.kind && of.unseen_base.in && rx_py_is_model(scope))) {
        return;
    }
    start_model(b);
    uint32_t first = rx_py_header(m, scope)->range.start;
    rx_py_range last = m->statements.items[rx_py_body_end(m, scope) - 1].range;
    rx_span span = m->tokens.items[first + 1].span;
    const rx_py_definition *definition =
        rx_py_has_method(&of, RX_NAMES("model_json_schema")) || runs_pydantic_1(b)
            ? NULL
            : rx_py_define_class(b, m, scope, (rx_py_expressions){0});
    propose(b,
            (rx_drafted_model){.name = scope->name,
                               .span = span,
                               .extent = {span.start, m->tokens.items[last.end - 1].span.end}},
            definition ? rx_py_reference(b, definition, (rx_code_place){m->code, span})->schema
                       : NULL);
}

/* That of the variable that `e` is assigned to, or else its own code. */
static rx_text name_for(const rx_py_statement *statement, rx_py_expression call,
                        rx_py_expression e) {
    bool is_assigned = rx_py_is(e.m, call.range.start - 1, "=") &&
                       rx_py_find(e.m, statement->range, "=") == call.range.start - 1 &&
                       rx_py_is_kind(e.m, statement->range.start, RX_PY_NAME);
    return is_assigned ? rx_py_text(e.m, rx_py_dotted_end(e.m, statement->range.start) - 1)
                       : rx_text_in(e.m->source, rx_py_place(e).span);
}

/* Each field is `name=(type, default)` or `name=type`. */
static rx_py_member created_field(rx_py_builder *b, rx_py_expression item) {
    uint32_t first = item.range.start;
    rx_py_member member = {.name = rx_py_part(item, first, first + 1),
                           .annotation = rx_py_part(item, first + 2, item.range.end),
                           .value = rx_py_part(item, first, first)};
    if (rx_py_is(item.m, first + 2, "(") && rx_py_next(item.m, first + 2) == item.range.end) {
        rx_py_expressions pair = rx_py_items(b->arena, item, first + 2);
        member.is_unknown = pair.count != 2;
        member.annotation = member.is_unknown ? member.annotation : pair.items[0];
        member.value = member.is_unknown ? member.value : pair.items[1];
    }
    return member;
}

static void propose_created(rx_py_builder *b, const rx_py_statement *statement, rx_py_form call) {
    rx_py_expression e = call.whole;
    rx_code_place place = rx_py_place(rx_py_part(e, e.range.start, call.opener));
    rx_py_expressions items = rx_py_items(b->arena, e, call.opener);
    rx_py_members members = {0};
    bool is_plain = !call.head.is_pydantic_1;
    start_model(b);
    for (size_t i = 1; i < items.count; i++) {
        uint32_t first = items.items[i].range.start;
        if (rx_py_is(e.m, first + 1, "=") && !rx_text_starts_with(rx_py_text(e.m, first), "__")) {
            RX_PUSH(b->arena, members, created_field(b, items.items[i]));
        } else {
            is_plain = is_plain && RX_TEXT_IS_ANY(rx_py_text(e.m, first), "__doc__", "__module__");
        }
    }
    rx_text name = rx_py_is_kind(e.m, call.opener + 1, RX_PY_STRING)
                       ? rx_py_word(e.m, call.opener + 1)
                       : name_for(statement, e, rx_py_part(e, e.range.start, call.opener));
    rx_draft *schema =
        is_plain ? rx_py_object_schema(b, members, (rx_py_member_rules){0}, place) : NULL;
    if (schema) {
        rx_draft_set(b->arena, schema, "title",
                     rx_draft_scalar(b->arena, RX_VALUE_STRING, name, place));
    }
    propose(b, (rx_drafted_model){.name = name, .span = place.span, .extent = rx_py_place(e).span},
            schema);
}

/* Whether it is a class that is judged where it is defined. */
static bool names_model(rx_py_builder *b, rx_py_form type) {
    const rx_py_scope *scope = type.kind == RX_PY_FORM_NAME ? rx_py_class_of(type.head) : NULL;
    rx_py_class of = scope ? rx_py_class_at(b->arena, (rx_class_part){type.head.m, scope, NULL})
                           : (rx_py_class){0};
    return (is_model(&of) && !is_ordinary(type.head.m, scope)) ||
           (type.kind == RX_PY_FORM_CALL &&
            RX_TEXT_IS_ANY(type.head.known, "create_model", "TypeAdapter"));
}

static rx_class_kind kind_of(rx_py_builder *b, rx_py_form type) {
    const rx_py_scope *scope = rx_py_class_of(type.head);
    return scope && type.kind != RX_PY_FORM_CALL
               ? rx_py_class_at(b->arena, (rx_class_part){type.head.m, scope, NULL}).kind
               : RX_CLASS_PLAIN;
}

static bool makes_class(rx_py_form type) {
    return type.kind == RX_PY_FORM_CALL &&
           RX_TEXT_IS_ANY(type.head.known, "TypedDict", "NamedTuple", "make_dataclass");
}

/* A dataclass, a TypedDict or a list of models has a schema only where one is made of it. Returns
 * whether `e` is a type. */
static bool propose_type(rx_py_builder *b, const rx_py_statement *statement, rx_py_form call,
                         rx_py_expression e) {
    rx_py_form type = rx_py_is_empty(e) ? (rx_py_form){0} : rx_py_form_of(e);
    bool is_adapter = rx_text_is(call.head.known, "TypeAdapter");
    bool is_type =
        type.kind == RX_PY_FORM_SUBSCRIPT || rx_py_class_of(type.head) || makes_class(type) ||
        (type.whole.m && rx_py_find(type.whole.m, type.whole.range, "|") < type.whole.range.end) ||
        (is_adapter && rx_text_starts_with(type.head.known, "con"));
    if (!is_type || names_model(b, type)) {
        return is_type;
    }
    start_model(b);
    /* LangChain has its own rules for which keys are required, and which may be null. */
    if (RX_TEXT_IS_ANY(call.head.name, "with_structured_output", "bind_tools") &&
        kind_of(b, type) == RX_CLASS_TYPED_DICT) {
        rx_py_doubt(b, rx_py_place(e));
    }
    rx_py_expression config = rx_py_argument_of(call, "config", -1);
    b->config =
        is_adapter && !rx_py_is_empty(config) ? rx_py_constant_of(&b->values, config) : NULL;
    if (b->config && (b->config->kind != RX_VALUE_MAP || b->config->gains_members)) {
        rx_py_doubt(b, b->config->place);
    }
    rx_draft *root = rx_py_schema_of(b, rx_py_type_of(b, e));
    rx_span span = rx_py_place(e.m == call.whole.m ? e : call.whole).span;
    rx_text code = rx_text_in(e.m->source, rx_py_place(e).span);
    if (root->kind != RX_VALUE_UNKNOWN || rx_py_class_of(type.head) || makes_class(type)) {
        rx_code_note_literal_name(b->reading, code);
        propose(b,
                (rx_drafted_model){.name = is_adapter && type.kind != RX_PY_FORM_NAME
                                               ? name_for(statement, call.whole, e)
                                               : code,
                                   .span = span,
                                   .extent = span},
                root);
    }
    return true;
}

/* With `takes_functions`, the parameters of a function are a schema too. */
static void propose_listed(rx_py_builder *b, const rx_py_statement *statement, rx_py_form call,
                           rx_py_expression list, bool takes_functions) {
    rx_py_expressions items = rx_py_listed(b, list);
    for (size_t i = 0; i < items.count; i++) {
        rx_py_form item = rx_py_form_of(items.items[i]);
        if (kind_of(b, item) || rx_text_is(item.head.known, "list")) {
            propose_type(b, statement, call, items.items[i]);
        } else if (takes_functions) {
            rx_propose_listed_tool(b, call, items.items[i]);
        }
    }
}

static void propose_answer(rx_py_builder *b, const rx_py_statement *statement, rx_py_form call,
                           const char *keyword, int position) {
    rx_py_expression given = rx_py_argument_of(call, keyword, position);
    if (!propose_type(b, statement, call, given)) {
        propose_listed(b, statement, call, given, strcmp(keyword, "output_type") == 0);
    }
}

/* Where a call takes its tools without a keyword; -1 if it does not. */
static int position_of_tools(rx_text name) {
    return RX_TEXT_IS_ANY(name, "bind_tools", "ToolNode", "FunctionToolset")           ? 0
           : rx_text_starts_with(name, "create_") && rx_text_ends_with(name, "_agent") ? 1
                                                                                       : -1;
}

static bool is_route(const rx_py_statement *statement, rx_py_form call) {
    return rx_py_is(call.whole.m, statement->range.start, "@") ||
           rx_text_ends_with(call.head.name, "_route");
}

static void read_call(rx_py_builder *b, const rx_py_statement *statement, rx_py_form call) {
    if (rx_text_is(call.head.name, "create_model") &&
        (call.head.known.length || call.head.is_pydantic_1)) {
        propose_created(b, statement, call);
    } else if (rx_text_is(call.head.name, "TypeAdapter")) {
        propose_type(b, statement, call, rx_py_argument_of(call, "schema", 0));
    } else if (rx_text_is(call.head.name, "with_structured_output")) {
        propose_answer(b, statement, call, "schema", 0);
    } else if (!is_route(statement, call)) {
        rx_propose_passed_tool(b, call);
        propose_listed(b, statement, call,
                       rx_py_argument_of(call, "tools", position_of_tools(call.head.name)), true);
        for (const char *const *keyword =
                 RX_NAMES("response_format", "text_format", "response_model", "response_schema",
                          "output_type", "result_type", "output_format");
             *keyword; keyword++) {
            propose_answer(b, statement, call, *keyword, -1);
        }
    }
}

static bool may_matter(const rx_py_module *m, rx_text name, uint32_t opener) {
    bool matters = rx_text_ends_with(name, "ool") || position_of_tools(name) >= 0 ||
                   RX_TEXT_IS_ANY(name, "create_model", "TypeAdapter", "with_structured_output",
                                  "tool_plain", "from_function", "add_function", "from_defaults");
    for (uint32_t at = opener + 1; !matters && at < m->tokens.items[opener].last;
         at = rx_py_next(m, at)) {
        name = rx_py_is(m, at + 1, "=") ? rx_py_text(m, at) : rx_text_of("");
        matters = name.length && (rx_text_ends_with(name, "_format") || rx_text_is(name, "tools") ||
                                  rx_text_starts_with(name, "response_") ||
                                  RX_TEXT_IS_ANY(name, "output_type", "result_type"));
    }
    return matters;
}

/* `Order.model_json_schema()` is not built at run time, if that model is judged. */
static void note_schema_of_model(rx_py_builder *b, rx_py_expression call, uint32_t opener) {
    rx_py_expression model = rx_py_part(call, call.range.start, opener - 2);
    if (!rx_py_is_empty(model) && names_model(b, rx_py_form_of(model))) {
        rx_code_note_literal_name(b->reading, rx_text_in(call.m->source, rx_py_place(call).span));
    }
}

/* Whether it is a variable that holds the schema of a judged model, which nothing changes. */
static bool holds_schema_of_model(rx_py_builder *b, rx_py_expression name) {
    rx_py_form call = rx_py_form_of(name);
    if (call.kind != RX_PY_FORM_CALL || !rx_text_is(call.head.name, "model_json_schema") ||
        call.whole.m != name.m || call.opener < call.whole.range.start + 3 ||
        !names_model(
            b, rx_py_form_of(rx_py_part(call.whole, call.whole.range.start, call.opener - 2)))) {
        return false;
    }
    rx_arena scratch = {0};
    rx_py_token_list uses =
        rx_py_mentions_of(&scratch, name.m, rx_py_text(name.m, name.range.end - 1));
    bool is_kept = true;
    for (size_t i = 0; is_kept && i < uses.count; i++) {
        uint32_t at = uses.items[i];
        bool is_keyword = rx_py_is(name.m, at + 1, "=");
        is_kept = is_keyword || rx_py_is_kind(name.m, at, RX_PY_STRING) ||
                  (RX_TEXT_IS_ANY(rx_py_text(name.m, at - 1), "=", ":") &&
                   RX_TEXT_IS_ANY(rx_py_text(name.m, at + 1), ",", ")", "}"));
        is_kept = is_kept && (!is_keyword || rx_py_enclosing(name.m, at) != UINT32_MAX ||
                              at + 2 == call.whole.range.start);
    }
    b->values.steps += uses.count / RX_MAX_MODEL_DEPTH;
    rx_arena_free(&scratch);
    return is_kept;
}

/* The same for a model, or its schema, that is given by its name. */
static void note_named_model(rx_py_builder *b, rx_py_expression name) {
    if (!rx_py_is(name.m, name.range.start - 1, "=") &&
        !rx_py_is(name.m, name.range.start - 1, ":")) {
        return;
    }
    rx_text key = rx_py_word(name.m, name.range.start - 2);
    if ((rx_text_ends_with(key, "json") || rx_text_ends_with(key, "format") ||
         rx_text_ends_with(key, "chema")) &&
        (names_model(b, rx_py_form_of(name)) ||
         (b->values.steps < b->values.most_steps && holds_schema_of_model(b, name)))) {
        rx_code_note_literal_name(b->reading, rx_text_in(name.m->source, rx_py_place(name).span));
    }
}

/* A subclass of a server passes on the tools that are read where they are written. */
static bool follows_super(const rx_py_module *m, uint32_t method) {
    uint32_t opener = rx_py_is(m, method - 3, "(") ? method - 3 : method - 6;
    return rx_py_is(m, opener - 1, "super");
}

static void read_statement(rx_py_builder *b, rx_py_module *m, const rx_py_statement *statement) {
    if (statement->opens) {
        (statement->opens->is_class ? propose_class : rx_propose_decorated_tool)(b, m,
                                                                                 statement->opens);
        return;
    }
    rx_py_expression e = {m, statement->scope, statement->range, NULL};
    for (uint32_t at = e.range.start; at < e.range.end; at++) {
        /* As in `ChatOpenAI().bind_tools(…)`. */
        bool is_of_result = rx_py_is_kind(m, at, RX_PY_NAME) && rx_py_is(m, at - 1, ".") &&
                            rx_py_is_kind(m, at - 2, RX_PY_CLOSE) && !follows_super(m, at);
        if (!rx_py_is_variable(m, at) && !is_of_result) {
            continue;
        }
        uint32_t end = rx_py_dotted_end(m, at);
        /* As in `Agent[Deps, Answer](…)`. */
        uint32_t opener = rx_py_is(m, end, "[") ? rx_py_next(m, end) : end;
        if (!rx_py_is(m, opener, "(") || opener >= e.range.end) {
            note_named_model(b, rx_py_part(e, at, end));
        } else if (RX_TEXT_IS_ANY(rx_py_text(m, end - 1), "model_json_schema", "json_schema",
                                  "schema")) {
            note_schema_of_model(b, rx_py_part(e, at, rx_py_next(m, end)), end);
        } else if (may_matter(m, rx_py_text(m, end - 1), opener)) {
            rx_py_form call = rx_py_form_of(rx_py_part(e, at, rx_py_next(m, end)));
            read_call(b, statement,
                      (rx_py_form){RX_PY_FORM_CALL, rx_py_part(e, at, rx_py_next(m, opener)),
                                   call.head, opener});
        }
    }
}

void rx_propose_python_models(rx_reading *reading) {
    bool has_calls = rx_text_contains_any(
        reading->code->text,
        RX_NAMES("tool(", "_tool", "tools=", "tools =", "Tool", "_function", "_for_llm", "_agent(",
                 "TypeAdapter", "create_model", "response_", "text_format", "output_type",
                 "result_type", "output_format", "json=", "guided_json", "chema",
                 "structured_output"));
    if (!has_calls && !rx_text_contains(reading->code->text, "class ") &&
        !rx_text_contains(reading->code->text, "tool")) {
        return;
    }
    rx_py_module *m = rx_py_module_of(reading->code);
    rx_py_builder b = {
        .reading = reading,
        .arena = reading->arena,
        .values = {.arena = reading->arena, .most_steps = RX_MAX_MODEL_STEPS + m->tokens.count}};
    for (size_t i = 0; i < m->statements.count; i++) {
        if (has_calls || m->statements.items[i].opens) {
            read_statement(&b, m, &m->statements.items[i]);
        }
    }
}
