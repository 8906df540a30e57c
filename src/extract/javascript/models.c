/* What is seen to be sent comes first, as its library exports it. Every other object is a model
 * too, unless it is only a nameless part of one. */
#include "extract/javascript/models.h"

#include "base/limits.h"
#include "extract/code.h"
#include "extract/collect.h"
#include "extract/javascript/chain.h"
#include "extract/javascript/senders.h"
#include "extract/javascript/zod_calls.h"
#include "extract/javascript/zod_export.h"
#include "extract/model/model.h"
#include "extract/model/uses.h"

/* Those that make a model of a model, in a file that need not import Zod. */
#define DERIVING_METHODS "extend safeExtend merge pick omit partial required strict passthrough"

typedef struct {
    rx_reading *reading;
    rx_js_module *m;
    const rx_js_tokens *tokens;
    rx_js_evaluator *e;
    bool *is_taken;       /* by token: the arguments or options that it opens are judged already */
    uint32_t *ends;       /* by token: the end of the model that starts there, or 0 */
    rx_text_map sent;     /* the types and shapes that are judged as they are sent */
    rx_text_map proposed; /* their schemas; see key_of */
    uint32_t *functions;  /* by token: the name of the innermost named function around it */
    uint32_t *next_use;   /* by the token of a name: the next that has its binding */
    bool mentions_strict;
} finder;

static rx_js_scope file_scope(const finder *f) {
    return (rx_js_scope){f->m, NULL};
}

static rx_span span_of(const finder *f, rx_js_range range) {
    return (rx_span){rx_js_at(f->tokens, range.start)->span.start,
                     rx_js_at(f->tokens, range.stop - 1)->span.end};
}

static rx_model_schema *propose(finder *f, rx_drafted_model model, const rx_zod *type,
                                const rx_zod_options *options) {
    model.source = "ecma";
    if (!model.schema) {
        model.schema = type && !rx_has_too_many_model_values(f->reading)
                           ? rx_zod_export(f->e, f->reading, type, options)
                           : rx_draft_unknown(f->e->arena, (rx_code_place){f->m->code, model.span});
    }
    return rx_propose_model(f->reading, model);
}

/* The type of a schema or of a shape; NULL for anything else. */
static const rx_zod *type_of(finder *f, rx_js_term *term) {
    const rx_zod *field = rx_zod_first_field(f->e, term);
    return field                        ? rx_zod_object(f->e, term, field->release, term->place)
           : term->kind == RX_TERM_TYPE ? term->type
                                        : NULL;
}

static const void *identity_of(const rx_js_term *term) {
    return term->kind == RX_TERM_TYPE ? (const void *)term->type : (const void *)term;
}

/* The expression is no longer counted as built at run time. */
static void note_judged(finder *f, rx_js_range range) {
    rx_note_judged_value(f->reading, rx_js_at(f->tokens, range.start)->span.start);
    uint32_t variable = f->m->variables[range.start];
    if (variable) {
        rx_code_note_literal_name(f->reading, rx_js_text(f->tokens, variable));
    }
}

/* Puts a model that is handed over by its name at the constant of that name. */
static void place_answer(finder *f, const rx_js_sender *sender, rx_drafted_model *model) {
    rx_js_range range = rx_js_unwrapped(&f->m->program, sender->written);
    bool is_named = rx_js_root_of(f->tokens, range.stop - 1) == range.start &&
                    !rx_js_is(f->tokens, range.stop - 1, ")");
    const rx_js_binding *binding =
        range.stop == range.start + 1 ? f->m->program.names.bindings[range.start] : NULL;
    uint32_t name = is_named ? range.stop - 1 : rx_js_name_before(f->m, sender->extent.start);
    model->name = name ? rx_js_word(f->tokens, name) : rx_text_of("");
    model->span = rx_js_at(f->tokens, range.start)->span;
    if (binding && binding->value) {
        model->span = f->tokens->items[binding->name].span;
        model->extent =
            span_of(f, (rx_js_range){binding->name, f->tokens->items[binding->value].stop});
    }
}

/* An answer is judged once for each way of exporting it, and a tool once for each name. */
static rx_text key_of(finder *f, const void *identity, const rx_drafted_model *model,
                      const rx_zod_options *o) {
    rx_arena *arena = f->e->arena;
    const char *how =
        model->is_tool
            ? rx_format(arena, "%p tool %u", identity, model->name.length ? 0 : model->span.start)
            : rx_format(arena, "%p %d%d%d%d%d%d%d", identity, o->is_input, o->is_draft_7,
                        o->closes_objects, o->inlines_reused, o->is_strict, (int)o->overrides,
                        o->takes_input_of_pipes);
    rx_text name = model->is_tool ? model->name : o->definition;
    return rx_memo_key(arena, how, name.length ? name : rx_text_of(""));
}

static rx_model_uses use_of(const finder *f, const rx_js_term *schema) {
    if (schema->kind != RX_TERM_EXPORTED) {
        return RX_USE_HELPER;
    }
    return schema->scope.module == f->m
               ? rx_use_of_schema_at(f->tokens->text,
                                     rx_js_at(f->tokens, schema->token)->span.start,
                                     f->mentions_strict)
               : RX_USE_RAW;
}

static bool is_own(const finder *f, const rx_js_sender *sender) {
    return sender->module == f->m && sender->written.start < sender->written.stop;
}

static void note_sent(finder *f, const rx_js_sender *sender, const rx_js_term *schema) {
    const void *identity = identity_of(schema);
    rx_text_map_put(f->e->arena, &f->sent, RX_BYTES_OF(identity), f);
    if (sender->schema->kind == RX_TERM_EXPORTED && sender->schema->scope.module == f->m) {
        f->is_taken[sender->schema->token] = true;
    }
    if (schema->kind == RX_TERM_OBJECT && schema->scope.module == f->m) {
        f->m->program.is_shape[schema->token] = true;
    }
    if (is_own(f, sender)) {
        f->ends[sender->written.start] = sender->written.stop;
    }
}

static bool is_empty_shape(const rx_js_term *schema) {
    return !schema || schema->kind == RX_TERM_UNDEFINED ||
           (schema->kind == RX_TERM_OBJECT && !schema->members.count && !schema->is_open);
}

/* Whether it is, or may be, a JSON Schema that is read where it is written. */
static bool is_literal_schema(finder *f, const rx_js_sender *sender) {
    const rx_js_term *schema = sender->schema;
    if (schema->kind != RX_TERM_OBJECT) {
        return is_own(f, sender) &&
               rx_js_is_any(f->tokens, sender->written.start, "jsonSchema fromJsonSchema JSON");
    }
    const rx_js_term *type = rx_js_get(f->e, schema, "type");
    return (type && type->kind != RX_TERM_UNKNOWN) || rx_js_get(f->e, schema, "properties") ||
           rx_js_get(f->e, schema, "$ref") || rx_js_get(f->e, schema, "anyOf");
}

static rx_drafted_model model_of(finder *f, const rx_js_sender *sender) {
    rx_drafted_model model = {
        .name = sender->name, .extent = span_of(f, sender->extent), .is_tool = sender->is_tool};
    bool is_within =
        sender->name_token >= sender->extent.start && sender->name_token < sender->extent.stop;
    model.span = rx_js_at(f->tokens, is_within ? sender->name_token : sender->extent.start)->span;
    if (!sender->is_tool && is_own(f, sender)) {
        place_answer(f, sender, &model);
    }
    return model;
}

/* False if its schema is not known; nothing is proposed then. */
static bool propose_sent(finder *f, const rx_js_sender *sender) {
    rx_drafted_model model = model_of(f, sender);
    rx_zod_options options = sender->options;
    rx_js_term *schema = sender->schema;
    if (is_empty_shape(schema) && sender->is_sure && sender->is_tool) {
        model.schema = rx_draft_json(f->e->lasting, "{\"type\": \"object\", \"properties\": {}}",
                                     (rx_code_place){f->m->code, model.span});
        if (schema) {
            note_sent(f, sender, schema);
        }
        propose(f, model, NULL, NULL);
        return true;
    }
    bool is_exported = rx_js_is_term(schema, RX_TERM_EXPORTED);
    if (is_exported && sender->is_tool && rx_zod_exports_nothing(schema)) {
        model.schema = rx_draft_json(f->e->lasting,
                                     "{\"$schema\": \"http://json-schema.org/draft-07/schema#\"}",
                                     (rx_code_place){f->m->code, model.span});
        propose(f, model, NULL, NULL);
        return true;
    }
    if (!schema || (is_exported && !rx_zod_options_of(f->e, schema, &options))) {
        return false;
    }
    schema = is_exported ? schema->source : schema;
    const rx_zod *type = type_of(f, schema);
    if (!type || type->kind == RX_ZOD_UNKNOWN ||
        (sender->needs_object && type->kind != RX_ZOD_OBJECT)) {
        return false;
    }
    note_sent(f, sender, schema);
    model.uses = use_of(f, sender->schema);
    rx_text key = key_of(f, identity_of(schema), &model, &options);
    rx_model_schema *earlier = rx_text_map_get(&f->proposed, key);
    if (earlier) {
        earlier->uses |= model.uses;
    } else {
        rx_text_map_put(f->e->arena, &f->proposed, key, propose(f, model, type, &options));
    }
    return true;
}

static bool sender_at(finder *f, rx_js_scope scope, uint32_t token, bool is_call,
                      rx_js_sender *found) {
    return (is_call ? rx_js_sending_call : rx_js_sending_member)(f->e, scope, token, found);
}

/* The function that the name declares, or whose variable it is; NULL if there is none. */
static const rx_js_term *function_named(finder *f, uint32_t name) {
    const rx_js_binding *binding = f->m->program.names.bindings[name];
    if (!binding || binding->name != name || binding->varies) {
        return NULL;
    }
    uint32_t start = rx_js_is(f->tokens, name - 1, "function") ? name - 1 : binding->value;
    return start ? rx_js_function_at(f->e, file_scope(f), start) : NULL;
}

static void index_functions(finder *f) {
    rx_arena *arena = f->e->arena;
    uint32_t count = f->tokens->count;
    uint32_t *last_use = RX_NEW_ARRAY(arena, uint32_t, count);
    RX_VECTOR(rx_js_range) open = {0}; /* from a name to the end of its function */
    f->functions = RX_NEW_ARRAY(arena, uint32_t, count);
    f->next_use = RX_NEW_ARRAY(arena, uint32_t, count);
    for (uint32_t at = 1; at < count; at++) {
        const rx_js_binding *binding = f->m->program.names.bindings[at];
        const rx_js_term *function = function_named(f, at);
        while (open.count && open.items[open.count - 1].stop <= at) {
            open.count--;
        }
        f->functions[at] = open.count ? open.items[open.count - 1].start : 0;
        if (function) {
            RX_PUSH(arena, open, (rx_js_range){at, rx_js_function_extent(function).stop});
        } else if (binding && binding->name != at) {
            f->next_use[last_use[binding->name] ? last_use[binding->name] : binding->name] = at;
            last_use[binding->name] = at;
        }
    }
}

/* A function of the file may register the tool that it is given. Returns whether it is only ever
 * called with tools that are known. */
static bool propose_through_calls(finder *f, uint32_t token, bool is_call) {
    if (!f->functions) {
        index_functions(f);
    }
    uint32_t name = f->functions[token];
    const rx_js_term *function = name ? function_named(f, name) : NULL;
    bool is_whole = function && f->next_use[name] &&
                    !rx_text_map_get(&f->m->exports, rx_js_text(f->tokens, name));
    for (uint32_t at = function ? f->next_use[name] : 0; at; at = f->next_use[at]) {
        uint32_t opener = rx_js_step_at(f->tokens, at).arguments;
        rx_js_sender sender;
        if (!rx_js_can_spend(f->e, 1)) {
            return false;
        }
        bool is_known =
            opener &&
            sender_at(f,
                      rx_js_bind(f->e, function, rx_js_arguments_at(f->e, file_scope(f), opener)),
                      token, is_call, &sender);
        if (is_known) {
            sender.extent = (rx_js_range){at, rx_js_after(f->tokens, opener)};
            sender.module = NULL;
        }
        is_whole = is_known && propose_sent(f, &sender) && is_whole;
    }
    return is_whole;
}

static void read_sender(finder *f, uint32_t token, bool is_call) {
    rx_js_sender sender;
    if ((!is_call && f->is_taken[f->m->openers[token]]) ||
        !sender_at(f, file_scope(f), token, is_call, &sender)) {
        return;
    }
    bool is_judged = propose_sent(f, &sender);
    if (!is_judged && (!sender.schema || is_literal_schema(f, &sender))) {
        return;
    }
    is_judged = is_judged || (sender.is_tool && propose_through_calls(f, token, is_call));
    if (!is_judged && sender.is_sure) {
        propose(f, model_of(f, &sender), NULL, NULL);
    }
    if (is_judged || sender.is_sure) {
        f->is_taken[sender.config] = sender.config != 0;
        note_judged(f, sender.extent);
    }
    if ((is_judged || sender.is_sure) && is_own(f, &sender)) {
        note_judged(f, sender.written);
    }
}

/* A call of toJSONSchema or zodToJsonSchema that is no tool's. */
static void read_export(finder *f, uint32_t name) {
    uint32_t opener = rx_js_call_opener(f->tokens, name);
    uint32_t root = rx_js_root_of(f->tokens, opener == name + 2 ? name + 1 : name);
    rx_js_range call = {root, rx_js_after(f->tokens, opener)};
    rx_js_term *exported =
        opener && !f->is_taken[opener] ? rx_js_evaluate(f->e, file_scope(f), call) : NULL;
    if (!rx_js_is_term(exported, RX_TERM_EXPORTED)) {
        return;
    }
    bool is_method =
        opener == name + 1 && root < name &&
        rx_js_evaluate(f->e, file_scope(f), (rx_js_range){root, name - 1})->kind == RX_TERM_TYPE;
    rx_js_sender sender = {.schema = exported,
                           .module = f->m,
                           .extent = call,
                           .written = is_method ? (rx_js_range){root, name - 1}
                                                : rx_js_expression(&f->m->program, opener + 1)};
    if (propose_sent(f, &sender)) {
        note_judged(f, call);
    }
}

/* Whether it is an object, or wraps, lists or joins one. */
static bool holds_object(finder *f, const rx_zod *type, size_t depth) {
    if (!type || depth > RX_MAX_MODEL_DEPTH || !rx_js_can_spend(f->e, 1)) {
        return type;
    }
    if (type->kind == RX_ZOD_LAZY) {
        return depth < RX_MAX_CONSTANT_HOPS &&
               holds_object(f, rx_zod_lazy_result(f->e, type), depth + RX_MAX_CONSTANT_HOPS / 4);
    }
    bool has_list = type->kind == RX_ZOD_UNION || type->kind == RX_ZOD_TUPLE;
    bool holds = type->kind == RX_ZOD_OBJECT || rx_text_is(type->name, "discriminatedUnion");
    for (size_t i = 0; has_list && !holds && i < type->parts->members.count; i++) {
        holds = holds_object(f, rx_zod_part(f->e, type, i), depth + 1);
    }
    return holds || (!has_list && (holds_object(f, type->inner, depth + 1) ||
                                   holds_object(f, type->other, depth + 1)));
}

/* The token after the chain at `root`; 0 if it surely makes no model. Sets `*is_object` if it is
 * seen to make one. */
static uint32_t chain_end(finder *f, uint32_t root, bool *is_object) {
    const rx_js_program *program = &f->m->program;
    const rx_js_binding *binding = program->names.bindings[root];
    bool derives = false;
    bool has_object = false;
    rx_js_step last = rx_js_step_at(f->tokens, root);
    if ((binding && binding->name == root) ||
        (!last.arguments && !rx_js_is(f->tokens, root + 1, "."))) {
        return 0;
    }
    for (rx_js_step s = last; s.name; s = rx_js_next_step(f->tokens, s)) {
        derives = derives || rx_js_calls(program, s, DERIVING_METHODS);
        has_object = has_object || rx_js_calls(program, s, RX_ZOD_OBJECT_TYPES);
        last = s;
    }
    bool may_be_zod = last.arguments &&
                      ((binding && (derives || (program->imports_zod && f->m->variables[root]))) ||
                       rx_js_is_zod(program, root));
    *is_object = may_be_zod && has_object && rx_js_is_zod(program, root);
    /* Past the limit, what may be a model is counted as one. */
    *is_object |= may_be_zod && derives && f->e->steps > RX_MAX_EVALUATION_STEPS;
    return may_be_zod ? rx_js_after(f->tokens, last.arguments) : 0;
}

/* Whether the object literal has a member that is seen to be a Zod type. */
static bool may_be_shape(const finder *f, uint32_t opener) {
    uint32_t closer = rx_js_is(f->tokens, opener, "{") && !f->m->program.names.is_pattern[opener] &&
                              !rx_js_at(f->tokens, opener - 1)->ends_operand
                          ? f->tokens->items[opener].partner
                          : 0;
    for (uint32_t at = opener + 1; at < closer; at = f->tokens->items[at].stop + 1) {
        if (rx_js_is(f->tokens, at + 1, ":") && rx_js_at(f->tokens, at + 2)->kind == RX_JS_NAME &&
            rx_js_is(f->tokens, at + 3, ".") && rx_js_is_zod(&f->m->program, at + 2)) {
            return true;
        }
    }
    return false;
}

/* An object whose members are all models is a table of them, and no shape. */
static bool has_plain_field(finder *f, const rx_zod *shape) {
    bool has_one = false;
    for (size_t i = 0; !has_one && i < shape->parts->members.count; i++) {
        const rx_zod *field = rx_zod_part(f->e, shape, i);
        has_one = field->kind != RX_ZOD_UNKNOWN && !holds_object(f, field, 0);
    }
    return has_one;
}

/* Also if only its shape is. */
static bool is_sent(const finder *f, const rx_js_term *term) {
    const void *identity = identity_of(term);
    const void *shape = term->type && term->type->kind == RX_ZOD_OBJECT ? term->type->parts : NULL;
    return rx_text_map_get(&f->sent, RX_BYTES_OF(identity)) ||
           rx_text_map_get(&f->sent, RX_BYTES_OF(shape));
}

/* Returns the token after the model that starts at `start`, or 0 if none does. */
static uint32_t read_unsent(finder *f, uint32_t start) {
    bool is_object = false;
    uint32_t stop = f->tokens->items[start].kind == RX_JS_NAME ? chain_end(f, start, &is_object)
                    : may_be_shape(f, start)                   ? rx_js_after(f->tokens, start)
                                                               : 0;
    if (!stop || rx_js_is_used(f->e, f->m, start)) {
        return stop;
    }
    rx_js_term *term = rx_js_evaluate(f->e, file_scope(f), (rx_js_range){start, stop});
    const rx_zod *type = type_of(f, term);
    bool is_shape = type && term->kind == RX_TERM_OBJECT;
    if (is_sent(f, term) ||
        (is_object && term->kind == RX_TERM_UNKNOWN && f->e->steps <= RX_MAX_EVALUATION_STEPS &&
         rx_js_is_any(f->tokens, f->tokens->items[stop - 1].partner - 1,
                      RX_ZOD_VALIDATING_METHODS))) {
        return stop;
    }
    bool is_lost = is_object && term->kind == RX_TERM_UNKNOWN;
    if (is_shape ? !has_plain_field(f, type) : !holds_object(f, type, 0) && !is_lost) {
        return 0;
    }
    uint32_t name = rx_js_name_before(f->m, start);
    uint32_t first = f->m->variables[start] ? name : start;
    rx_drafted_model model = {.name = name ? rx_js_word(f->tokens, name) : rx_text_of(""),
                              .span = f->tokens->items[first].span,
                              .extent = span_of(f, (rx_js_range){first, stop})};
    f->m->program.is_shape[start] = is_shape;
    propose(f, model, type,
            is_shape ? &(rx_zod_options){.is_input = true, .is_draft_7 = true} : NULL);
    return stop;
}

/* First the variables, and then shapes and what has no name, as those may be parts of one. */
static void read_all_unsent(finder *f, bool wants_variables) {
    for (uint32_t at = 1, stop = 0; at < f->tokens->count; at++) {
        bool is_variable = f->m->variables[at] && f->tokens->items[at].kind == RX_JS_NAME;
        if (rx_js_is_tool_result(f->m, at) && f->tokens->items[at].stop > stop) {
            stop = f->tokens->items[at].stop;
        }
        if (wants_variables ? is_variable : at >= stop && !is_variable && !f->ends[at]) {
            f->ends[at] = read_unsent(f, at);
        }
        stop = f->ends[at] > stop ? f->ends[at] : stop;
    }
}

/* Whether it names Zod, or may derive a model from one that it imports. */
static bool may_make_types(const rx_js_module *m) {
    const rx_js_tokens *tokens = &m->tokens;
    bool may = m->program.imports_zod;
    for (uint32_t at = 1; !may && at < tokens->count; at++) {
        if (tokens->items[at].kind == RX_JS_PROPERTY && rx_js_is(tokens, at + 1, "(")) {
            may = rx_js_is_any(tokens, at - 2, "z zod Zod") ||
                  rx_js_is_any(tokens, at, DERIVING_METHODS " " RX_ZOD_OBJECT_TYPES);
        }
    }
    return may;
}

static bool may_have_models(const rx_js_module *m) {
    const char *const *sign = RX_NAMES("zod", "Zod", "z.", "ool", "chema", "Output", "parameters",
                                       ".extend", ".pick", ".omit", ".partial", ".merge");
    while (*sign && !rx_text_contains(m->tokens.text, *sign)) {
        sign++;
    }
    return *sign != NULL;
}

void rx_js_propose_models(rx_reading *reading, rx_js_module *module) {
    if (!may_have_models(module)) {
        return;
    }
    rx_arena arena = {0};
    const rx_js_tokens *tokens = &module->tokens;
    finder f = {.reading = reading,
                .m = module,
                .tokens = tokens,
                .e = &(rx_js_evaluator){.arena = &arena, .lasting = &reading->input->arena},
                .is_taken = RX_NEW_ARRAY(&arena, bool, tokens->count),
                .ends = RX_NEW_ARRAY(&arena, uint32_t, tokens->count)};
    f.mentions_strict = rx_text_contains(tokens->text, "strict");
    f.e->expects_third = rx_text_contains(tokens->text, "zod-to-json-schema");
    RX_VECTOR(uint32_t) senders = {0};
    RX_VECTOR(uint32_t) exports = {0};
    rx_js_index_module(module);
    module->program.is_shape = RX_NEW_ARRAY(module->arena, bool, tokens->count);
    for (uint32_t at = 1; at < tokens->count; at++) {
        if (rx_js_may_send(module, at)) {
            RX_PUSH(&arena, senders, at);
        } else if (rx_js_is(tokens, at, "toJSONSchema") ||
                   rx_js_is(tokens, at, "zodToJsonSchema")) {
            RX_PUSH(&arena, exports, at);
        }
    }
    for (size_t i = 0; i < 2 * senders.count; i++) {
        read_sender(&f, senders.items[i % senders.count], i < senders.count);
    }
    for (size_t i = 0; i < exports.count; i++) {
        read_export(&f, exports.items[i]);
    }
    if (may_make_types(module)) {
        read_all_unsent(&f, true);
        read_all_unsent(&f, false);
    }
    rx_arena_free(&arena);
}
