#include "server/route.h"

#include "regex/analysis/checks.h"
#include "regex/analysis/model.h"
#include "server/checks.h"
#include "server/empty_schema.h"
#include "server/form.h"
#include "server/maps.h"

typedef struct {
    rx_arena *arena;
    const rx_request *request;
    rx_request_form form;
    rx_tokenizer tokenizer;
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

static void check_request(const routing *r, rx_route *route) {
    static const char *const tokenizers[] = {[RX_TOKENIZER_OTHER] = "a Hugging Face tokenizer",
                                             [RX_TOKENIZER_MISTRAL] =
                                                 "a Mistral tokenizer from before Tekken",
                                             [RX_TOKENIZER_TEKKEN] = "Mistral's Tekken tokenizer"};
    const rx_hosting *hosting = route->backend->hosting;
    const rx_hosted *hosted = hosting->hosted;
    const char *product = hosting->server->product;
    if (rx_has_member(hosted->refused_tokenizers, r->tokenizer)) {
        refuse(r->arena, route,
               rx_format(r->arena, "%s cannot run %s with %s", product, hosted->name,
                         tokenizers[r->tokenizer]),
               "use another backend");
    } else if (rx_has_member(hosted->refused_forms, r->form)) {
        refuse(r->arena, route,
               rx_format(r->arena, "%s cannot give %s to %s", product, rx_form_name(r->form),
                         hosted->name),
               "use another backend");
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

/* If the request is refused, `*why` says so in a clause. */
static rx_route try_backend(const routing *r, const rx_dialect *backend, const char **why) {
    const rx_request *request = r->request;
    rx_route route = {.backend = backend, .is_accepted = true, .support.is_accepted = true};
    if (r->form == RX_FORM_SCHEMA && request->schema.schema) {
        rx_schema_query query = request->schema;
        query.patterns_compile = backend == request->accepted_by;
        route.support = rx_find_keyword_support(r->arena, &query, backend);
        if (backend->hosting) {
            rx_add_refusals(r->arena, &request->schema, backend, &route.support);
        }
        route.is_accepted = route.support.is_accepted;
    }
    if (backend->hosting) {
        check_request(r, &route);
    }
    if (!route.is_accepted) {
        *why = first_rejection(r->arena, &route);
    } else if (r->form == RX_FORM_SCHEMA && request->is_answer) {
        rx_check_empty_schema(r->arena, request, &route);
    } else if (r->form == RX_FORM_REGEX && request->text.data && backend != request->accepted_by) {
        const char *reason = refusal_of_regex(r->arena, backend, request->text);
        route.is_accepted = !reason;
        *why = reason
                   ? rx_format(r->arena, "%s rejects this pattern: %s", backend->info.title, reason)
                   : NULL;
    }
    return route;
}

static bool applies(const routing *r, const rx_step *step) {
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
    for (const rx_step *step = rx_steps_of(target, deployment)->items;; step++) {
        if (!applies(r, step)) {
            continue;
        }
        const char *why = NULL;
        rx_route route = try_backend(r, rx_backend_of_step(target, step), &why);
        if (route.is_accepted || !step->falls_back || has_crashed(r, &route)) {
            route.fallback_reason = passed_over;
            if (!passed_over && route.backend != rx_first_choice(target, deployment)) {
                route.fallback_reason =
                    rx_format(r->arena, "%s gives such %s to %s", target->info.title,
                              r->form == RX_FORM_SCHEMA ? "schemas" : "requests", step->backend);
            }
            return route;
        }
        passed_over = passed_over ? passed_over : why;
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
              "the request succeeds, and its output is not constrained", NULL);
    return route;
}

rx_route rx_route_request(rx_arena *arena, const rx_request *request, const rx_dialect *target,
                          rx_deployment deployment) {
    routing r = {arena, request, rx_form_of(request), deployment.tokenizer};
    const char *why = NULL;
    if (!target->hosting) {
        return try_backend(&r, target, &why);
    }
    const rx_server *server = target->hosting->server;
    const rx_dialect *first = rx_first_choice(target, deployment);
    if (rx_strings_contain(&server->ignored_fields, request->field)) {
        return unconstrained(arena, request->field, first);
    }
    bool limits_depth = server->max_depth && r.form == RX_FORM_SCHEMA;
    size_t depth = limits_depth ? rx_nesting_depth(request->schema.schema) : 0;
    /* These two are refused before a backend is chosen, so nothing falls back. */
    bool has_nul =
        r.form == RX_FORM_REGEX && rx_check_nul_as_server(arena, target, request->text).reason;
    bool is_too_deep = depth > server->max_depth;
    if (rx_is_auto(target) && !has_nul && !is_too_deep) {
        return follow_steps(&r, target, deployment);
    }
    rx_route route = try_backend(&r, first, &why);
    if (is_too_deep) {
        refuse(arena, &route,
               rx_format(arena, "%s itself refuses more than %u levels of JSON, and this has %zu",
                         server->product, server->max_depth, depth),
               "move the inner schemas to $defs, and refer to them");
    }
    return route;
}
