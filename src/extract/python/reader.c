/* Finds the constraints in Python source, by the calls and literals that they are written in. */
#include "extract/python/reader.h"
#include "extract/detect_schema.h"

#include <string.h>

#include "base/memory.h"
#include "document/code_value.h"
#include "extract/code.h"
#include "extract/collect.h"
#include "extract/comments.h"
#include "extract/mentions.h"
#include "extract/model/model.h"
#include "extract/other_kinds.h"
#include "extract/python/embedded.h"
#include "extract/python/field_pattern.h"
#include "extract/python/flags.h"
#include "extract/python/grammars.h"
#include "extract/python/library.h"
#include "extract/python/model.h"
#include "extract/python/parse.h"
#include "extract/python/value.h"
#include "extract/request_body.h"

typedef enum { REGEX, SCHEMA, SCHEMA_PATTERN, FIELD, FIELD_V1, SCHEMA_PART } meaning;

enum { BY_KEYWORD = -1 };

/* An argument that holds a constraint. */
typedef struct {
    const char *package; /* NULL if nothing else goes by this name */
    const char *callee;  /* the end of its dotted name */
    const char *keyword;
    int position;
    meaning meaning;
} parameter;

/* Of those with one meaning, the first whose callee fits is taken. See may_end_callee too. */
static const parameter parameters[] = {
    {"pydantic", "Field", "pattern", BY_KEYWORD, FIELD},
    {"pydantic", "Field", "regex", BY_KEYWORD, FIELD_V1},
    {"pydantic", "WithJsonSchema", "json_schema", 0, SCHEMA_PART},
    {NULL, "constr", "pattern", BY_KEYWORD, FIELD},
    {NULL, "constr", "regex", BY_KEYWORD, FIELD_V1},
    {NULL, "StringConstraints", "pattern", BY_KEYWORD, FIELD},
    {NULL, "StructuredOutputsParams", "json", 0, SCHEMA},
    {NULL, "StructuredOutputsParams", "regex", 1, REGEX},
    {NULL, "GuidedDecodingParams", "json", 0, SCHEMA},
    {NULL, "GuidedDecodingParams", "regex", 1, REGEX},
    {NULL, "GuidedDecodingParams.from_optional", "json", 0, SCHEMA},
    {NULL, "GuidedDecodingParams.from_optional", "regex", 1, REGEX},
    {"outlines", "generate.regex", "regex_str", 1, REGEX},
    {"outlines", "generate.json", "schema_object", 1, SCHEMA},
    {"outlines", "regex", "pattern", 0, REGEX},
    {"outlines", "Regex", "pattern", 0, REGEX},
    {"outlines", "RegexLogitsProcessor", "regex_string", 0, REGEX},
    {"outlines", "json_schema", "schema", 0, SCHEMA},
    {"outlines", "JsonSchema", "schema", 0, SCHEMA},
    {"guidance", "gen", "regex", BY_KEYWORD, REGEX},
    {"guidance", "regex", "pattern", 0, REGEX},
    {"guidance", "json", "schema", BY_KEYWORD, SCHEMA},
    {"sglang", "gen", "regex", BY_KEYWORD, REGEX},
    {"sglang", "gen", "json_schema", BY_KEYWORD, SCHEMA},
    {"sglang", "SamplingParams", "regex", BY_KEYWORD, REGEX},
    {"sglang", "SamplingParams", "json_schema", BY_KEYWORD, SCHEMA},
    {"xgrammar", "Grammar.from_regex", "regex_string", 0, REGEX},
    {"xgrammar", "RegexFormat", "pattern", BY_KEYWORD, REGEX},
    {"lmformatenforcer", "RegexParser", "pattern", 0, REGEX},
};

typedef struct {
    rx_reading *reading;
    rx_py_module *m;
    const rx_py_statement *statement;
    uint32_t key_type_end;  /* in dict[K, V], the token after K */
    uint32_t annotated_end; /* the token after the outermost Annotated[...] */
    bool uses_sglang;
} finder;

static rx_py_result evaluate(const finder *f, rx_py_range range) {
    return rx_py_evaluate(f->m, f->statement->scope, range);
}

static bool is_called(rx_py_origin origin, const char *callee) {
    size_t length = strlen(callee);
    return rx_text_ends_with(origin.path, callee) &&
           (origin.path.length == length ||
            origin.path.data[origin.path.length - length - 1] == '.');
}

/* A project may import Field through a module of its own. In a model, an annotation or a signature
 * it is still Pydantic's. */
static bool is_pydantic(const finder *f, rx_py_origin origin) {
    rx_py_library library = rx_py_library_of(f->m, origin);
    return f->statement->scope->is_model || library == RX_PY_PYDANTIC ||
           (library == RX_PY_UNSEEN && (f->annotated_end || f->statement->opens)) ||
           (rx_text_is(origin.path, "Field") && origin.is_unbound && !f->m->star_imports.count);
}

static bool fits(const finder *f, rx_py_origin origin, const parameter *p) {
    return is_called(origin, p->callee) &&
           (!p->package || rx_py_is_from(f->m, origin, p->package) ||
            (strcmp(p->package, "pydantic") == 0 && is_pydantic(f, origin)));
}

/* It may also come in a dict after `**`. Without it, the result has no value. */
static rx_py_result argument_for(const finder *f, uint32_t opener, const parameter *p) {
    rx_py_range item = rx_py_argument(f->m, opener, p->keyword, p->position);
    if (item.start < item.end) {
        return evaluate(f, item);
    }
    rx_py_result result = {0};
    rx_py_range rest = rx_py_inside(f->m, opener);
    while (!result.value && rx_py_take_item(f->m, &rest, &item)) {
        if (rx_py_is(f->m, item.start++, "**")) {
            result.value = rx_value_get(evaluate(f, item).value, p->keyword);
        }
    }
    return result;
}

static bool is_pattern(const rx_value *value) {
    return rx_value_is(value, RX_VALUE_STRING) || rx_value_is(value, RX_VALUE_UNKNOWN);
}

static void report(const finder *f, rx_py_result argument, meaning what) {
    if (what == SCHEMA && argument.value) {
        rx_code_read_schema(f->reading, argument.value);
    } else if (what == SCHEMA_PART && argument.value) {
        f->reading->in_model_field = true;
        rx_code_read_schema(f->reading, argument.value);
        f->reading->in_model_field = false;
    } else if (is_pattern(argument.value)) {
        rx_code_add_pattern(
            f->reading, argument.value, what == REGEX ? RX_CONTEXT_REGEX : RX_CONTEXT_SCHEMA,
            argument.is_compiled ? "python" : NULL, rx_py_lost_flags(f->m, argument));
    }
}

/* The keywords that Pydantic exports beside the pattern, as some backends then drop one. */
static const rx_value *length_keywords(const finder *f, uint32_t opener) {
    static const char *const names[][2] = {{"min_length", "minLength"},
                                           {"max_length", "maxLength"}};
    rx_py_module *m = f->m;
    const rx_value *members[2 * RX_COUNT(names)];
    size_t count = 0;
    for (size_t i = 0; i < RX_COUNT(names); i++) {
        rx_py_range argument = rx_py_argument(m, opener, names[i][0], BY_KEYWORD);
        if (argument.start == argument.end || rx_py_is(m, argument.start, "None")) {
            continue;
        }
        rx_span written = m->tokens.items[argument.start - 2].span;
        members[count++] = rx_code_implied(m->values, names[i][1], written);
        members[count++] = evaluate(f, argument).value;
    }
    return count ? rx_code_collection(m->values, RX_VALUE_MAP, m->tokens.items[opener].span.start,
                                      members, count)
                 : NULL;
}

/* Whether the call has `**`, or takes its pattern from a constant. */
static bool borrows(const rx_py_module *m, uint32_t opener, const rx_value *pattern) {
    rx_py_range inside = rx_py_inside(m, opener);
    size_t offset = rx_value_offset(pattern);
    return rx_py_find(m, inside, "**") < inside.end ||
           offset < m->tokens.items[opener].span.start ||
           offset > m->tokens.items[inside.end].span.start;
}

static void report_field(const finder *f, uint32_t opener, const parameter *p) {
    rx_py_result pattern = argument_for(f, opener, p);
    if (!is_pattern(pattern.value)) {
        return;
    }
    rx_entry entry = rx_py_field_reading(
        f->reading,
        (rx_py_field_pattern){.is_compiled = pattern.is_compiled,
                              .has_flags = pattern.flags.start < pattern.flags.end,
                              .is_of_pydantic_1 = p->meaning == FIELD_V1,
                              .uses_python_re = rx_py_uses_python_re(f->m, f->statement)});
    entry.context = opener < f->key_type_end ? RX_CONTEXT_PATTERN_PROPERTIES : RX_CONTEXT_SCHEMA;
    entry.schema = length_keywords(f, opener);
    entry.lost_flags = rx_py_lost_flags(f->m, pattern);
    entry.model = f->statement->scope->is_class ? f->statement->scope->name : rx_text_of("");
    if (entry.schema && borrows(f->m, opener, pattern.value)) {
        entry.schema = rx_code_sharing_members(f->m->values, entry.schema);
    }
    if (entry.source) {
        rx_add_pattern(f->reading, entry, pattern.value);
    }
}

static void read_other_options(const finder *f, uint32_t opener) {
    rx_py_range rest = rx_py_inside(f->m, opener);
    rx_constraint_kind kind = RX_CONSTRAINT_SCHEMA;
    for (rx_py_range item; rx_py_take_item(f->m, &rest, &item);) {
        if (rx_py_is(f->m, item.start + 1, "=") && item.start + 2 < item.end &&
            rx_option_kind(rx_py_text(f->m, item.start), &kind)) {
            f->reading->field =
                rx_field_named(rx_py_text(f->m, item.start), f->m->tokens.items[item.start].span);
            rx_read_other_kind(f->reading, kind,
                               evaluate(f, (rx_py_range){item.start + 2, item.end}).value);
            f->reading->field = (rx_request_field){0};
        }
    }
}

/* Few calls pass this, which takes much less than going through the table. */
static bool may_end_callee(rx_text name) {
    return RX_TEXT_IS_ANY(name, "dict", "Field", "WithJsonSchema", "constr", "StringConstraints",
                          "StructuredOutputsParams", "GuidedDecodingParams", "from_optional",
                          "regex", "json", "Regex", "RegexLogitsProcessor", "json_schema",
                          "JsonSchema", "gen", "SamplingParams", "from_regex", "RegexFormat",
                          "RegexParser");
}

static void read_call(const finder *f, uint32_t start, uint32_t opener) {
    if (opener > start + 1 && !may_end_callee(rx_py_text(f->m, opener - 1))) {
        return;
    }
    rx_py_origin origin = rx_py_origin_of(f->m, f->statement->scope, (rx_py_range){start, opener});
    if (!may_end_callee(origin.name)) {
        return;
    }
    if (rx_text_is(origin.path, "dict") && !f->m->is_nested[opener]) {
        rx_code_read_literal(f->reading,
                             evaluate(f, (rx_py_range){start, rx_py_next(f->m, opener)}).value);
    }
    if (is_called(origin, "StructuredOutputsParams") || is_called(origin, "GuidedDecodingParams") ||
        is_called(origin, "GuidedDecodingParams.from_optional")) {
        read_other_options(f, opener);
    }
    unsigned taken = 0;
    for (size_t i = 0; i < RX_COUNT(parameters); i++) {
        const parameter *p = &parameters[i];
        if (taken & 1U << p->meaning || !fits(f, origin, p)) {
            continue;
        }
        taken |= 1U << p->meaning;
        if (p->meaning == FIELD || p->meaning == FIELD_V1) {
            report_field(f, opener, p);
        } else {
            f->reading->field =
                rx_field_named(rx_text_of(p->keyword), f->m->tokens.items[opener].span);
            report(f, argument_for(f, opener, p), p->meaning);
            f->reading->field = (rx_request_field){0};
        }
    }
}

static bool holds_options(rx_text name) {
    return RX_TEXT_IS_ANY(name, "extra_body", "sampling_params", "structured_outputs",
                          "guided_decoding");
}

static rx_request_field field_at(const rx_py_module *m, uint32_t token) {
    rx_text name = rx_py_word(m, token);
    uint32_t start = (uint32_t)(name.data - m->source.data);
    return rx_field_named(name, (rx_span){start, start + (uint32_t)name.length});
}

static void report_under(const finder *f, uint32_t token, rx_py_result argument, meaning what) {
    f->reading->field = field_at(f->m, token);
    report(f, argument, what);
    f->reading->field = (rx_request_field){0};
}

/* Under these names a model may stand too, which is read as such. */
static void read_written_schema(const finder *f, uint32_t token, rx_py_range expression) {
    rx_py_result argument = evaluate(f, expression);
    if (rx_is_evident_schema(argument.value)) {
        report_under(f, token, argument, SCHEMA);
    }
}

/* Reads `expression` as the member of a request that the name or string `token` names. */
static void read_member(const finder *f, uint32_t token, rx_py_range expression) {
    rx_py_module *m = f->m;
    rx_text name = rx_py_word(m, token);
    if (expression.start >= expression.end) {
        return;
    }
    if (rx_text_is(name, "guided_regex")) {
        report_under(f, token, evaluate(f, expression), REGEX);
    } else if (RX_TEXT_IS_ANY(name, "guided_json", "input_schema", "inputSchema")) {
        report_under(f, token, evaluate(f, expression), SCHEMA);
    } else if (RX_TEXT_IS_ANY(name, "response_schema", "response_json_schema",
                              "parameters_json_schema")) {
        read_written_schema(f, token, expression);
    } else if (holds_options(name) ||
               RX_TEXT_IS_ANY(name, "guided_choice", "guided_grammar", "response_format")) {
        rx_span key = field_at(m, token).span;
        const rx_value *member[] = {rx_code_scalar(m->values, RX_VALUE_STRING, m->source, key),
                                    evaluate(f, expression).value};
        rx_code_read_literal(f->reading,
                             rx_code_collection(m->values, RX_VALUE_MAP, key.start, member, 2));
    }
}

/* A call that passes `messages`, or a model and its input, and a field that may constrain. */
static bool sends_request(const rx_py_module *m, uint32_t opener) {
    bool has_messages = false;
    bool has_input = false;
    bool has_model = false;
    rx_py_range rest = rx_py_inside(m, opener);
    for (rx_py_range item; rx_py_take_item(m, &rest, &item);) {
        rx_text name =
            rx_py_is(m, item.start + 1, "=") ? rx_py_text(m, item.start) : rx_text_of("");
        has_messages = has_messages || rx_text_is(name, "messages");
        has_input = has_input || RX_TEXT_IS_ANY(name, "input", "prompt");
        has_model = has_model || rx_text_is(name, "model");
    }
    bool has_field = false;
    rest = has_messages || (has_model && has_input) ? rx_py_inside(m, opener) : (rx_py_range){0, 0};
    for (rx_py_range item; !has_field && rx_py_take_item(m, &rest, &item);) {
        has_field =
            rx_py_is(m, item.start + 1, "=") && rx_may_be_request_field(rx_py_text(m, item.start));
    }
    return has_field;
}

/* No client of OpenAI's or Anthropic's API has the argument `format`. */
static bool calls_ollama(const finder *f, uint32_t opener) {
    rx_py_range format = rx_py_argument(f->m, opener, "format", BY_KEYWORD);
    uint32_t start = opener - 1;
    while (rx_py_is(f->m, start - 1, ".") && rx_py_is_kind(f->m, start - 2, RX_PY_NAME)) {
        start -= 2;
    }
    return format.start < format.end ||
           (rx_py_is_variable(f->m, start) &&
            rx_py_is_from(f->m,
                          rx_py_origin_of(f->m, f->statement->scope, (rx_py_range){start, opener}),
                          "ollama"));
}

/* SGLang's engine takes them second, as in `llm.generate(prompts, {...})`. */
static void read_sampling_argument(const finder *f, uint32_t opener) {
    rx_py_module *m = f->m;
    if (!f->uses_sglang ||
        !RX_TEXT_IS_ANY(rx_py_text(m, opener - 1), "generate", "async_generate")) {
        return;
    }
    rx_py_range given = rx_py_argument(m, opener, "sampling_params", 1);
    if (given.start < given.end && !rx_py_is(m, given.start - 1, "=")) {
        rx_span place = m->tokens.items[opener].span;
        const rx_value *member[] = {rx_code_implied(m->values, "sampling_params", place),
                                    evaluate(f, given).value};
        rx_code_read_literal(f->reading,
                             rx_code_collection(m->values, RX_VALUE_MAP, place.start, member, 2));
    }
}

/* Clients take the members of a request as keyword arguments, whatever the call is named. */
static void read_keyword_arguments(const finder *f, uint32_t opener) {
    rx_py_range rest = rx_py_inside(f->m, opener);
    if (rx_py_find(f->m, rest, "=") == rest.end) {
        return;
    }
    if (sends_request(f->m, opener)) {
        f->reading->in_native_call = calls_ollama(f, opener);
        rx_code_read_literal(f->reading, rx_py_keywords(f->m, f->statement->scope, opener));
        f->reading->in_native_call = false;
    }
    rx_py_range name = rx_py_argument(f->m, opener, "name", BY_KEYWORD);
    bool is_named = name.start < name.end && rx_py_is_kind(f->m, name.start, RX_PY_STRING);
    for (rx_py_range item; rx_py_take_item(f->m, &rest, &item);) {
        if (rx_py_is(f->m, item.start + 1, "=")) {
            rx_text key = rx_py_text(f->m, item.start);
            bool is_declared =
                rx_text_is(key, "parameters") && rx_py_is(f->m, opener - 1, "FunctionDeclaration");
            bool is_of_tool = is_declared || RX_TEXT_IS_ANY(key, "input_schema", "inputSchema",
                                                            "parameters_json_schema");
            f->reading->name = is_named && is_of_tool ? rx_py_word(f->m, name.start) : (rx_text){0};
            if (is_declared) {
                read_written_schema(f, item.start, (rx_py_range){item.start + 2, item.end});
            }
            read_member(f, item.start, (rx_py_range){item.start + 2, item.end});
        }
    }
    f->reading->name = (rx_text){0};
}

/* The token of the last name or string in `a`, `a.b` or `a["b"]`, which ends before `end`. */
static uint32_t last_name(const rx_py_module *m, uint32_t end) {
    return rx_py_is(m, end - 1, "]") && rx_py_is_kind(m, end - 2, RX_PY_STRING) ? end - 2 : end - 1;
}

/* `extra_body.update(regex=...)`, `.update({...})` and `.setdefault("regex", ...)`. */
static void read_added_options(const finder *f, uint32_t holder, uint32_t opener) {
    rx_py_module *m = f->m;
    bool sets_default = rx_py_is(m, opener - 1, "setdefault");
    if (!rx_py_is(m, opener - 2, ".") || !(sets_default || rx_py_is(m, opener - 1, "update"))) {
        return;
    }
    rx_py_range first = rx_py_argument(m, opener, "", 0);
    rx_py_range second = rx_py_argument(m, opener, "", 1);
    if (sets_default &&
        (!rx_py_is_kind(m, first.start, RX_PY_STRING) || second.start == second.end)) {
        return;
    }
    if (sets_default) {
        read_member(f, first.start, second);
        if (rx_py_is(m, rx_py_next(m, opener) + 1, "update") &&
            rx_py_is(m, rx_py_next(m, opener) + 2, "(")) {
            read_added_options(f, first.start, rx_py_next(m, opener) + 2);
        }
    }
    /* A literal that has been evaluated is not read again on its own. */
    if (!holds_options(rx_py_word(m, holder))) {
        return;
    }
    const rx_value *added = NULL;
    if (sets_default) {
        const rx_value *pair[] = {evaluate(f, first).value, evaluate(f, second).value};
        added = rx_code_collection(m->values, RX_VALUE_MAP, m->tokens.items[opener].span.start,
                                   pair, 2);
    } else {
        read_member(f, holder, first);
        added = rx_py_keywords(m, f->statement->scope, opener);
    }
    rx_span key = field_at(m, holder).span;
    const rx_value *member[] = {rx_code_scalar(m->values, RX_VALUE_STRING, m->source, key), added};
    rx_code_read_literal(f->reading,
                         rx_code_collection(m->values, RX_VALUE_MAP, key.start, member, 2));
}

/* `extra_body["regex"] = `, `params.structured_outputs.json = ` or `request.guided_regex = `. */
static void read_assigned_option(const finder *f, uint32_t equals, rx_py_range value) {
    const rx_py_module *m = f->m;
    uint32_t last = last_name(m, equals);
    bool is_attribute = rx_py_is(m, last - 1, ".");
    if (last < f->statement->range.start + 2 || (!is_attribute && last == equals - 1)) {
        return;
    }
    rx_text name = rx_py_word(m, last);
    rx_text holder = rx_py_word(m, last_name(m, last - 1));
    rx_constraint_kind kind = RX_CONSTRAINT_SCHEMA;
    if (holds_options(holder) && rx_option_kind(name, &kind) && kind >= RX_CONSTRAINT_GRAMMAR &&
        !rx_text_starts_with(name, "guided_")) {
        f->reading->field = field_at(m, last);
        f->reading->field.holder = rx_field_holder(holder);
        rx_read_other_kind(f->reading, kind, evaluate(f, value).value);
        f->reading->field = (rx_request_field){0};
    }
    bool is_option = holds_options(holder) && RX_TEXT_IS_ANY(name, "regex", "json", "json_schema");
    if (!is_option && !(is_attribute && RX_TEXT_IS_ANY(name, "guided_regex", "guided_json"))) {
        return;
    }
    /* `self.guided_regex = guided_regex` only passes on what is written elsewhere. */
    rx_py_result assigned = evaluate(f, value);
    if (is_option || !rx_value_is(assigned.value, RX_VALUE_UNKNOWN)) {
        f->reading->field = field_at(m, last);
        f->reading->field.holder = rx_field_holder(holder);
        report(f, assigned, rx_text_ends_with(name, "regex") ? REGEX : SCHEMA);
        f->reading->field = (rx_request_field){0};
    }
}

/* `body["guided_regex"] = `, `schema["pattern"] = `, or a dict that is given the name of a member:
 * `extra_body = {`. */
static void read_assignment(const finder *f) {
    rx_py_range range = f->statement->range;
    uint32_t equals = rx_py_find(f->m, range, "=");
    rx_py_range value = {equals + 1, range.end};
    if (value.start >= value.end) {
        return;
    }
    read_assigned_option(f, equals, value);
    bool is_whole_list = rx_py_is(f->m, value.start, "[") && rx_py_is(f->m, value.start + 1, "{") &&
                         rx_py_next(f->m, value.start) == value.end &&
                         !rx_is_changed(&f->m->changes, value.start) &&
                         rx_py_find(f->m, rx_py_inside(f->m, value.start), "for") == value.end - 1;
    if (is_whole_list || rx_py_is(f->m, value.start, "{") ||
        rx_py_is_kind(f->m, value.start, RX_PY_STRING)) {
        rx_code_note_literal_name(f->reading, rx_py_text(f->m, range.start));
    }
    if (last_name(f->m, equals) == equals - 2) {
        read_member(f, equals - 2, value);
        rx_text owner = rx_py_text(f->m, range.start);
        if (rx_text_is(rx_py_word(f->m, equals - 2), "pattern") &&
            rx_text_ends_with(owner, "schema")) {
            report(f, evaluate(f, value), SCHEMA_PATTERN);
        }
    } else if (rx_py_is(f->m, value.start, "{") || rx_py_is(f->m, value.start, "dict")) {
        bool is_annotated = rx_py_is(f->m, range.start + 1, ":");
        read_member(f, is_annotated ? range.start : equals - 1, value);
    }
}

static bool opens_mapping_type(const rx_py_module *m, uint32_t token) {
    return rx_py_is(m, token, "[") &&
           RX_TEXT_IS_ANY(rx_py_text(m, token - 1), "dict", "Dict", "Mapping", "MutableMapping",
                          "OrderedDict", "defaultdict", "DefaultDict");
}

static void read_statement(finder *f) {
    const rx_py_module *m = f->m;
    rx_py_range range = f->statement->range;
    rx_add_models_up_to(f->reading, m->tokens.items[range.end].span.start);
    rx_values_checkpoint checkpoint = rx_checkpoint_values(f->reading);
    read_assignment(f);
    /* The name and bracket of a definition are no call. */
    for (uint32_t at = range.start + (f->statement->opens ? 3 : 0); at < range.end; at++) {
        if (memcmp(m->values, &checkpoint.values, sizeof checkpoint.values) != 0) {
            rx_drop_unused_values(f->reading, checkpoint);
            checkpoint = rx_checkpoint_values(f->reading);
        }
        f->annotated_end = at < f->annotated_end ? f->annotated_end : 0;
        f->reading->has_unseen_use = m->has_unseen_use[at];
        rx_py_token_kind kind = m->tokens.items[at].kind;
        if (kind == RX_PY_NAME || kind == RX_PY_STRING) {
            rx_py_read_embedded(f->reading, f->m, f->statement, at);
        }
        if (kind != RX_PY_OPEN) {
            if (rx_py_is_variable(m, at) && rx_py_is(m, rx_py_dotted_end(m, at), "(")) {
                read_call(f, at, rx_py_dotted_end(m, at));
            }
        } else if (rx_py_is(m, at, "[") && rx_py_is(m, at - 1, "Annotated") && !f->annotated_end) {
            f->annotated_end = rx_py_next(m, at);
        } else if (opens_mapping_type(m, at)) {
            f->key_type_end = rx_py_find(m, rx_py_inside(m, at), ",");
        } else if (rx_py_is(m, at, "(") &&
                   !(rx_py_is(m, at - 1, "dict") && rx_py_is_variable(m, at - 1))) {
            read_added_options(f, last_name(m, at - 2), at);
            read_keyword_arguments(f, at);
            read_sampling_argument(f, at);
            rx_py_read_grammar_call(f->reading, f->m, f->statement->scope, at);
        } else if (rx_py_is(m, at, "{") && !m->is_nested[at]) {
            rx_code_read_literal(f->reading,
                                 evaluate(f, (rx_py_range){at, rx_py_next(m, at)}).value);
        }
    }
}

/* As a keyword argument, or in quotes. */
#define KEY(name) name "=", name " =", name "\"", name "'"

bool rx_python_may_constrain(rx_text source) {
    /* No constraint can be written without one of these. */
    return rx_text_contains_any(
        source,
        RX_NAMES(KEY("pattern"), KEY("properties"), KEY("tools"), KEY("functions"), "regex",
                 "Regex", "GuidedDec", "OutputsPar", "guided_", "structured_o", "response_format",
                 "extra_body", "chema", "patternPr", "\"type\"", "'type'", "tool_choice", "rammar",
                 "guidance", "outlines", "ebnf", RX_COMMENT_MARK));
}

void rx_report_python_syntax(rx_reading *reading) {
    /* With one of these, a syntax error may hide a constraint. */
    static const char *const telling[] = {
        "pydantic",   "Field(",    "constr(",    "StringConstraints", "guided_",  "structured_o",
        "OutputsPar", "GuidedDec", "extra_body", "outlines",          "guidance", "sglang",
        "\"pattern",  "'pattern",  "\"regex\"",  "'regex'",           NULL};
    const rx_py_module *m = rx_py_module_of(reading->code);
    if (m->tokens.error &&
        (rx_text_contains_any(m->source, telling) || rx_mentions_schema(m->source))) {
        rx_reading_error(reading, m->tokens.error_offset, "%s; constraints after it may be missed",
                         m->tokens.error);
    }
}

void rx_read_python(rx_reading *reading) {
    rx_py_module *m = rx_py_module_of(reading->code);
    for (size_t i = 0; i < m->tokens.comments.count; i++) {
        rx_add_comment(reading, m->tokens.comments.items[i]);
    }
    rx_py_prepare_values(m);
    m->shared_size = 0;
    rx_py_note_other_schemas(reading, m);
    bool uses_sglang = rx_text_contains(m->source, "sglang");
    m->values = &reading->input->values;
    for (size_t i = 0; i < m->statements.count; i++) {
        read_statement(&(finder){.reading = reading,
                                 .m = m,
                                 .uses_sglang = uses_sglang,
                                 .statement = &m->statements.items[i]});
    }
    m->values = m->arena;
    reading->may_be_cut_short = m->shared_size > 0;
    rx_report_python_syntax(reading);
}
