#include "server/route.h"

#include <string.h>

#include "regex/analysis/checks.h"
#include "regex/analysis/model.h"
#include "server/checks.h"
#include "server/empty_schema.h"
#include "server/form.h"
#include "server/made_schemas.h"
#include "server/maps.h"
#include "server/service.h"

typedef struct {
    rx_arena *arena;
    const rx_request *request;
    rx_request_form form;
    rx_tokenizer tokenizer;
    rx_deployment deployment;
    bool is_in_tag;
} routing;

static void add_error(rx_arena *arena, rx_route *route, rx_rule_id rule, const char *message,
                      const char *reason, const char *help) {
    RX_PUSH(arena, route->findings,
            (rx_finding){.rule = rx_rule_at(rule),
                         .severity = RX_SEVERITY_ERROR,
                         .message = message,
                         .reason = reason,
                         .help = help ? help : rx_rule_at(rule)->help});
}

static void refuse(rx_arena *arena, rx_route *route, const char *reason, const char *help) {
    route->is_accepted = false;
    route->refusal = reason;
    add_error(arena, route, RX_RULE_UNSUPPORTED_KEYWORD,
              rx_format(arena, "%s rejects this request", route->backend->info.title), reason,
              help);
}

/* NULL unless the backend refuses the regex. */
static const char *refusal_of_regex(rx_arena *arena, const rx_dialect *backend, rx_text regex) {
    rx_pool pool;
    rx_pool_init(&pool);
    rx_model model = rx_model_of(&pool, backend, RX_CONTEXT_REGEX, regex);
    const char *reason =
        model.status == RX_MODEL_REFUSED ? rx_format(arena, "%s", model.reason) : NULL;
    rx_pool_free(&pool);
    return reason;
}

static bool has_break(const rx_value *choices) {
    for (size_t i = 0; choices && i < rx_value_count(choices); i++) {
        rx_text text = rx_value_text(rx_value_at(choices, i));
        if (rx_value_is(rx_value_at(choices, i), RX_VALUE_STRING) && text.length &&
            (rx_text_contains(text, "\n") || rx_text_contains(text, "\r") ||
             memchr(text.data, '\0', text.length))) {
            return true;
        }
    }
    return false;
}

static void check_request(const routing *r, rx_route *route) {
    static const char *const tokenizers[] = {[RX_TOKENIZER_OTHER] = "a Hugging Face tokenizer",
                                             [RX_TOKENIZER_MISTRAL] =
                                                 "a Mistral tokenizer from before Tekken",
                                             [RX_TOKENIZER_TEKKEN] = "Mistral's Tekken tokenizer"};
    const rx_hosting *hosting = route->backend->hosting;
    const rx_hosted *hosted = hosting->hosted;
    const char *product = hosting->server->product;
    if (hosted->failure) {
        refuse(r->arena, route,
               rx_format(r->arena, "%s cannot run %s: %s", product, hosted->name, hosted->failure),
               "use another backend");
    } else if (rx_has_member(hosted->refused_tokenizers, r->tokenizer)) {
        refuse(r->arena, route,
               rx_format(r->arena, "%s cannot run %s with %s", product, hosted->name,
                         tokenizers[r->tokenizer]),
               "use another backend");
    } else if (rx_has_member(hosted->refused_forms, r->form)) {
        refuse(r->arena, route,
               rx_format(r->arena, "%s cannot give %s to %s", product, rx_form_name(r->form),
                         hosted->name),
               "use another backend");
    } else if (r->form == RX_FORM_CHOICE && hosted->refuses_breaks_in_choices &&
               has_break(r->request->schema.schema)) {
        refuse(r->arena, route,
               rx_format(r->arena,
                         "%s writes the choices into a grammar for %s, and escapes neither a line "
                         "break nor NUL",
                         product, hosted->name),
               "send a regex, or use another backend");
    }
}

/* Zeroed if there is none. */
static rx_keyword_result first_rejected_keyword(const rx_keyword_support *support) {
    for (size_t i = 0; i < support->keywords.count; i++) {
        rx_keyword_result result = rx_keyword_at(&support->keywords, i);
        if (result.status == RX_STATUS_REJECTED) {
            return result;
        }
    }
    return (rx_keyword_result){0};
}

static const char *first_rejection(rx_arena *arena, const rx_route *route) {
    if (route->findings.count > 0) {
        return route->findings.items[0].reason;
    }
    rx_keyword_result result = first_rejected_keyword(&route->support);
    if (!result.schema) {
        return rx_format(arena, "%s rejects this schema", route->backend->info.title);
    }
    rx_buffer written = {0};
    rx_add_keyword_pointer(&written, &result);
    rx_text pointer = rx_buffer_finish(&written, arena);
    return pointer.length
               ? rx_format(arena, "%s (%.*s)", result.finding.message, RX_TEXT_ARGS(pointer))
               : result.finding.message;
}

static void note_closing(const routing *r, rx_route *route, const char *option) {
    const rx_rule *rule = rx_rule_at(RX_RULE_CLOSED_OBJECT);
    route->is_narrowed = true;
    RX_PUSH(r->arena, route->findings,
            (rx_finding){.rule = rule,
                         .severity = RX_SEVERITY_NOTE,
                         .message = rx_format(r->arena, "%s cannot emit a key that is not declared",
                                              route->backend->info.title),
                         .reason = rx_format(r->arena, "the server is started with %s", option),
                         .help = rule->help});
}

static rx_schema_query with_standard_types(const routing *r, const rx_hosting *hosting) {
    rx_schema_query query = r->request->schema;
    if (!hosting || !r->request->has_checked_tools) {
        return query;
    }
    const rx_word_lists *names = &hosting->server->tool_schemas.type_names;
    const rx_value *renamed = rx_standard_types(r->arena, query.schema, names);
    if (renamed != query.schema) {
        query.root =
            query.root == query.schema ? renamed : rx_standard_types(r->arena, query.root, names);
        query.schema = renamed;
        query.index = NULL;
    }
    return query;
}

static void judge_schema(const routing *r, rx_route *route) {
    const rx_dialect *backend = route->backend;
    rx_schema_query sent = with_standard_types(r, backend->hosting);
    rx_schema_query query = sent;
    const char *option = rx_closing_option(backend, r->deployment);
    const rx_value *closed = option ? rx_closed_objects(r->arena, query.schema) : query.schema;
    bool is_changed = closed != query.schema;
    if (is_changed) {
        query.root = query.root == query.schema ? closed : rx_closed_objects(r->arena, query.root);
        query.schema = closed;
        query.index = NULL;
    }
    query.patterns_compile = backend == r->request->accepted_by;
    route->support = rx_find_keyword_support(r->arena, &query, backend);
    if (backend->hosting && !r->is_in_tag) {
        rx_add_refusals(r->arena, &sent, backend, &route->support);
    }
    route->is_accepted = route->support.is_accepted;
    route->runs_unconstrained = !route->is_accepted && !route->support.is_refused_at_once &&
                                backend->hosting && backend->hosting->server->runs_unparsed;
    if (is_changed && route->is_accepted) {
        note_closing(r, route, option);
    }
}

static void judge_grammar(const routing *r, rx_route *route) {
    rx_grammar_analysis analysis =
        rx_analyze_grammar(r->arena, &r->request->grammar, route->backend);
    route->grammar = rx_arena_copy(r->arena, &analysis, 1, sizeof analysis);
    route->is_accepted = analysis.is_accepted;
    route->refusal = analysis.refusal;
    route->runs_unconstrained = !route->is_accepted && route->backend->hosting &&
                                route->backend->hosting->server->runs_unparsed;
}

static rx_route try_backend(const routing *r, const rx_dialect *backend) {
    const rx_request *request = r->request;
    rx_route route = {.backend = backend,
                      .is_accepted = true,
                      .is_in_tag = r->is_in_tag,
                      .support.is_accepted = true};
    if (backend->hosting && !r->is_in_tag) {
        check_request(r, &route);
    }
    if (backend->hosting && backend->hosting->server->refuses_nul_in_schemas &&
        r->form != RX_FORM_REGEX && request->schema.schema &&
        rx_holds_nul(request->schema.schema)) {
        refuse(r->arena, &route,
               rx_format(r->arena, "%s itself refuses a NUL character anywhere in a constraint",
                         backend->hosting->server->product),
               "leave it out; in a pattern, write \\x00");
    }
    bool is_taken = route.is_accepted;
    if (r->form == RX_FORM_SCHEMA && request->schema.schema) {
        judge_schema(r, &route);
    }
    route.is_accepted = route.is_accepted && is_taken;
    if (!route.is_accepted) {
        route.refusal = first_rejection(r->arena, &route);
    } else if (request->grammar.value) {
        judge_grammar(r, &route);
    } else if (r->form == RX_FORM_SCHEMA && request->is_answer) {
        rx_check_empty_schema(r->arena, request, &route);
    } else if (r->form == RX_FORM_REGEX && request->text.data && backend != request->accepted_by) {
        const char *reason = refusal_of_regex(r->arena, backend, request->text);
        route.is_accepted = !reason;
        route.refusal =
            reason ? rx_format(r->arena, "%s rejects this pattern: %s", backend->info.title, reason)
                   : NULL;
    }
    return route;
}

static bool applies(const routing *r, const rx_auto_step *step) {
    return (!step->forms || rx_has_member(step->forms, r->form)) &&
           (!step->tokenizers || rx_has_member(step->tokenizers, r->tokenizer)) &&
           (step->condition.count == 0 ||
            (r->form == RX_FORM_SCHEMA &&
             rx_holds_anywhere(&step->condition, &r->request->schema)));
}

static bool is_crash(const rx_dialect *backend, rx_context context, rx_text pattern) {
    const rx_reader *reader = rx_dialect_handlings(backend, context)->items[0].reader;
    return reader && reader->ends_at_nul && pattern.length > 0 && pattern.data[0] == '\0';
}

/* A backend that crashes takes the server with it, so nothing is left to fall back. */
static bool has_crashed(const routing *r, const rx_route *route) {
    if (r->form == RX_FORM_REGEX) {
        return is_crash(route->backend, RX_CONTEXT_REGEX, r->request->text);
    }
    rx_keyword_result result = first_rejected_keyword(&route->support);
    const rx_value *pattern = rx_value_get(result.schema, "pattern");
    return pattern && result.repeats_pattern_result &&
           is_crash(route->backend, RX_CONTEXT_SCHEMA, rx_value_text(pattern));
}

static rx_route follow_steps(const routing *r, const rx_dialect *target, rx_deployment deployment) {
    const char *passed_over = NULL;
    for (const rx_auto_step *step = rx_steps_of(target, deployment)->items;; step++) {
        if (!applies(r, step)) {
            continue;
        }
        rx_route route = try_backend(r, rx_backend_of_step(target, step));
        if (route.is_accepted || !step->falls_back || has_crashed(r, &route)) {
            route.fallback_reason = passed_over;
            if (!passed_over && route.backend != rx_first_choice(target, deployment)) {
                route.fallback_reason =
                    rx_format(r->arena, "%s gives such %s to %s", target->info.title,
                              r->form == RX_FORM_SCHEMA ? "schemas" : "requests", step->backend);
            }
            return route;
        }
        passed_over = passed_over ? passed_over : route.refusal;
    }
}

static rx_route unconstrained(rx_arena *arena, rx_text field, const rx_dialect *backend) {
    const rx_server *server = backend->hosting->server;
    rx_route route = {.backend = backend,
                      .is_accepted = true,
                      .is_unconstrained = true,
                      .support.is_accepted = true};
    add_error(arena, &route, RX_RULE_IGNORED_FIELD,
              rx_format(arena, "%s ignores %.*s", server->title, RX_TEXT_ARGS(field)),
              "the request succeeds, and its output is not constrained", server->field_help);
    return route;
}

static bool is_empty(const rx_request *request) {
    const rx_value *value = request->schema.schema;
    if (request->kind == RX_CONSTRAINT_CHOICE) {
        return rx_value_is(value, RX_VALUE_LIST) && !rx_value_count(value);
    }
    return request->text.data &&
           rx_text_skip(request->text, 0, " \t\n\r\f\v") == request->text.length;
}

static routing start(rx_arena *arena, const rx_request *request, rx_deployment deployment) {
    return (routing){arena, request, rx_form_of(request), deployment.tokenizer, deployment, false};
}

static rx_route loose_custom_tool(rx_arena *arena, const rx_server *server,
                                  const rx_dialect *first) {
    rx_route route = {.backend = first,
                      .is_accepted = true,
                      .is_unconstrained = true,
                      .support.is_accepted = true};
    add_error(arena, &route, RX_RULE_UNCONSTRAINED_TOOL,
              rx_format(arena, "%s does not hold a custom tool to its format", server->title),
              "if it takes such a tool at all, it only shows this to the model",
              "send it as the constraint of the answer, or check the tool's input yourself");
    return route;
}

rx_route rx_route_request(rx_arena *arena, const rx_request *request, const rx_dialect *target,
                          rx_deployment deployment) {
    routing r = start(arena, request, deployment);
    if (target->service) {
        return rx_route_to_service(arena, request, target, deployment);
    }
    if (!target->hosting) {
        return try_backend(&r, target);
    }
    const rx_server *server = target->hosting->server;
    const rx_dialect *first = rx_first_choice(target, deployment);
    if (request->is_of_custom_tool) {
        return loose_custom_tool(arena, server, first);
    }
    rx_text holder = rx_text_slice(request->field, 0, rx_text_find(request->field, "."));
    if (rx_strings_contain(&server->ignored_fields, request->field) ||
        rx_strings_contain(&server->ignored_fields, holder)) {
        return unconstrained(arena, request->field, first);
    }
    bool limits_depth = server->max_depth && r.form == RX_FORM_SCHEMA;
    size_t depth = limits_depth ? rx_nesting_depth(request->schema.schema) : 0;
    /* These are refused before a backend is chosen, so nothing falls back. */
    bool has_nul =
        r.form == RX_FORM_REGEX && rx_check_nul_as_server(arena, target, request->text).reason;
    bool is_too_deep = depth > server->max_depth;
    if (is_empty(request) && rx_has_member(server->refused_if_empty, r.form)) {
        rx_route route = {.backend = first, .refusal = "it is empty"};
        add_error(arena, &route, RX_RULE_REFUSED_REQUEST,
                  rx_format(arena, "%s rejects this request", server->title),
                  rx_format(arena, "%s itself refuses a constraint that is empty", server->product),
                  "leave the field out");
        return route;
    }
    if (rx_is_auto(target) && !has_nul && !is_too_deep) {
        return follow_steps(&r, target, deployment);
    }
    rx_route route = try_backend(&r, first);
    if (is_too_deep) {
        refuse(arena, &route,
               rx_format(arena, "%s itself refuses more than %u levels of JSON, and this has %zu",
                         server->product, server->max_depth, depth),
               "move the inner schemas to $defs, and refer to them");
    }
    return route;
}

rx_route rx_route_tag(rx_arena *arena, rx_request_form form, const rx_dialect *target,
                      rx_deployment deployment) {
    rx_request tag = {.kind = RX_CONSTRAINT_STRUCTURAL_TAG};
    routing r = start(arena, &tag, deployment);
    r.form = form;
    return rx_is_auto(target) ? follow_steps(&r, target, deployment) : try_backend(&r, target);
}

/* How much deeper a tag may be depends on what the parser puts around the schema. */
static void doubt_depth(const routing *r, rx_route *route) {
    const rx_server *server = route->backend->hosting->server;
    size_t depth = server->max_depth ? rx_nesting_depth(r->request->schema.schema) : 0;
    if (depth > server->max_depth) {
        add_error(r->arena, route, RX_RULE_UNPROVED,
                  rx_format(r->arena, "%s may reject this request", server->title),
                  rx_format(r->arena,
                            "%s itself refuses much more than %u levels of JSON, and this has %zu",
                            server->product, server->max_depth, depth),
                  "move the inner schemas to $defs, and refer to them");
        route->findings.items[route->findings.count - 1].severity = RX_SEVERITY_WARNING;
    }
}

rx_route rx_route_in_tag(rx_arena *arena, const rx_request *request, const rx_route *tag) {
    routing r = start(arena, request, (rx_deployment){0});
    r.is_in_tag = true;
    rx_route route = try_backend(&r, tag->backend);
    route.fallback_reason = tag->fallback_reason;
    if (route.is_accepted && r.form == RX_FORM_SCHEMA) {
        doubt_depth(&r, &route);
    }
    return route;
}
