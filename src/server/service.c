#include "server/service.h"

#include "base/memory.h"
#include "dialect/keyword_rules.h"
#include "schema/service_limits.h"
#include "server/form.h"
#include "server/made_schemas.h"
#include "server/sdk_helper.h"

/* Whether some rule asks in which of the two notations a schema is. `rules` may be NULL. */
static bool tells_notations_apart(const rx_keyword_rules *rules) {
    bool does = false;
    for (size_t i = 0; rules && !does && i < rules->cases.count; i++) {
        uint32_t only = rules->cases.items[i].only;
        for (rx_mode mode = 0; mode < RX_MODE_COUNT; mode++) {
            does |= rx_applies_in(only, mode) != rx_applies_in(only, mode ^ RX_MODE_OPENAPI);
        }
    }
    return does;
}

static rx_mode mode_of(const rx_request *request, const rx_dialect *target) {
    bool is_openapi =
        request->is_of_tool
            ? !RX_TEXT_IS_ANY(request->key, "parametersJsonSchema", "parameters_json_schema")
            : RX_TEXT_IS_ANY(request->key, "responseSchema", "response_schema");
    is_openapi = is_openapi && (tells_notations_apart(target->service->keywords) ||
                                tells_notations_apart(target->service->loose_keywords));
    bool is_named_format = rx_text_is(request->key, "schema") && request->is_answer &&
                           (request->name.length || request->strict != RX_STRICT_UNSTATED);
    bool must_ask =
        request->is_of_tool || (is_named_format && target->hosting->server->answers_need_strict);
    /* If the program decides, the schema must be fit for either. */
    bool asks = request->strict == RX_STRICT_YES || request->strict == RX_STRICT_UNKNOWN;
    return (request->is_of_tool ? RX_MODE_TOOL : 0) | (is_openapi ? RX_MODE_OPENAPI : 0) |
           (must_ask && !asks ? RX_MODE_LOOSE : 0);
}

static rx_finding refusal(rx_arena *arena, const rx_dialect *target, const char *reason,
                          const char *help, const rx_sources *sources) {
    return (rx_finding){.rule = rx_rule_at(RX_RULE_REFUSED_REQUEST),
                        .severity = RX_SEVERITY_ERROR,
                        .message = rx_format(arena, "%s rejects this request", target->info.title),
                        .reason = reason,
                        .help = help,
                        .sources = sources};
}

static void refuse(rx_arena *arena, rx_route *route, const char *reason, const char *help,
                   const rx_sources *sources) {
    route->is_accepted = false;
    route->refusal = reason;
    RX_PUSH(arena, route->findings, refusal(arena, route->backend, reason, help, sources));
}

/* The OpenAPI subset writes its types in capitals. */
static rx_schema_query in_lower_case(rx_arena *arena, rx_schema_query query) {
    static const char *const types[] = {"null",   "boolean", "integer", "number",
                                        "string", "array",   "object"};
    rx_word_lists names = {0};
    for (size_t i = 0; i < RX_COUNT(types); i++) {
        rx_strings words = {0};
        RX_PUSH(arena, words, types[i]);
        RX_PUSH(arena, names, (rx_word_list){types[i], words});
    }
    const rx_value *renamed = rx_standard_types(arena, query.schema, &names);
    if (renamed != query.schema && query.root == query.schema) {
        query.root = query.schema = renamed;
        query.index = NULL;
    }
    return query;
}

static void check_name(rx_arena *arena, const rx_request *request, rx_route *route) {
    const rx_limits *limits = &route->backend->keywords->limits;
    rx_limited of = request->is_of_tool ? RX_LIMIT_TOOL_NAME : RX_LIMIT_ANSWER_NAME;
    for (size_t i = 0; request->name.length && i < limits->count; i++) {
        const rx_limit *limit = &limits->items[i];
        if (limit->of == of && !rx_name_fits(limit, request->name)) {
            refuse(arena, route, rx_format(arena, "the name is not %s", rx_name_rule(arena, limit)),
                   "rename it", limit->sources);
        }
    }
}

static rx_finding not_enforced(rx_arena *arena, const rx_request *request,
                               const rx_dialect *target) {
    const char *title = target->info.title;
    if (!request->is_of_tool) {
        /* An author who has written false knows. */
        return (rx_finding){
            .rule = rx_rule_at(RX_RULE_IGNORED_FIELD),
            .severity = request->strict == RX_STRICT_NO ? RX_SEVERITY_NOTE : RX_SEVERITY_WARNING,
            .message = rx_format(arena, "%s does not hold the answer to this schema", title),
            .reason = "only a strict one is enforced",
            .help = "write \"strict\": true beside the schema"};
    }
    bool is_misplaced = request->strict == RX_STRICT_MISPLACED;
    return (rx_finding){
        .rule = rx_rule_at(RX_RULE_UNCONSTRAINED_TOOL),
        .severity = is_misplaced ? RX_SEVERITY_WARNING : RX_SEVERITY_NOTE,
        .message = rx_format(
            arena, "%s does not constrain the arguments of tools that are not strict", title),
        .reason = is_misplaced ? "'strict' stands beside 'function', where it is not read"
                               : "only strict tools are held to their schemas",
        .help = is_misplaced ? "move 'strict' into 'function'"
                             : "validate the arguments, or make the tool strict if the API allows"};
}

static void judge_schema(rx_arena *arena, const rx_request *request, rx_deployment deployment,
                         rx_route *route) {
    rx_schema_query query = rx_pass_through_helper(arena, request, deployment, route);
    const rx_dialect *backend = route->backend;
    if (query.schema) {
        query = backend->mode & RX_MODE_OPENAPI ? in_lower_case(arena, query) : query;
        route->support = rx_find_keyword_support(arena, &query, backend);
    }
    rx_tell_of_helper(arena, request, deployment, route);
    if (!route->support.is_accepted && route->is_accepted) {
        route->is_accepted = false;
        route->refusal = rx_format(arena, "%s rejects this schema", backend->info.title);
    }
    check_name(arena, request, route);
    if (backend->mode & RX_MODE_LOOSE) {
        route->is_idle = !route->is_accepted;
        route->is_unconstrained = route->is_accepted;
    }
    if (route->is_unconstrained) {
        RX_PUSH(arena, route->findings, not_enforced(arena, request, backend));
    }
}

static rx_route route_custom_tool(rx_arena *arena, const rx_request *request, rx_route route) {
    const rx_server *server = route.backend->hosting->server;
    if (!server->custom_tools) {
        refuse(arena, &route, "it has no tools with a grammar or a regex",
               "give the tool a schema, or check its input yourself", NULL);
        route.is_idle = true;
        return route;
    }
    route.backend = server->custom_tools;
    route.fallback_reason = rx_format(
        arena, "by its documents, %s compiles custom tools with %s, of a version that is not known",
        server->product, route.backend->info.name);
    if (request->grammar.value) {
        rx_grammar_analysis analysis = rx_analyze_grammar(arena, &request->grammar, route.backend);
        route.grammar = rx_arena_copy(arena, &analysis, 1, sizeof analysis);
        route.is_accepted = analysis.is_accepted;
        route.refusal = analysis.refusal;
    }
    return route;
}

static bool lacks_field(const rx_server *server, rx_text field) {
    return rx_strings_contain(&server->ignored_fields, field) ||
           rx_strings_contain(&server->ignored_fields,
                              rx_text_slice(field, 0, rx_text_find(field, ".")));
}

static rx_route route_one_way(rx_arena *arena, const rx_request *request, const rx_dialect *target,
                              rx_deployment deployment) {
    const rx_server *server = target->hosting->server;
    bool is_schema = request->kind == RX_CONSTRAINT_SCHEMA;
    rx_route route = {.backend =
                          rx_dialect_in_mode(target, is_schema ? mode_of(request, target) : 0),
                      .is_accepted = true,
                      .support.is_accepted = true};
    if (request->is_of_custom_tool) {
        return route_custom_tool(arena, request, route);
    }
    rx_text field = request->member ? rx_text_of(request->member->name) : request->field;
    if (lacks_field(server, field)) {
        refuse(arena, &route, rx_format(arena, "its API has no field %.*s", RX_TEXT_ARGS(field)),
               server->field_help, NULL);
        route.is_idle = !is_schema;
    } else if (request->kind == RX_CONSTRAINT_REGEX) {
        /* The analysis of the pattern gives the finding. */
        const rx_handling *handling = rx_dialect_handlings(target, RX_CONTEXT_REGEX)->items;
        route.is_accepted = !request->text.data || handling->action != RX_HANDLE_REJECT;
    } else if (!is_schema && request->kind != RX_CONSTRAINT_JSON_OBJECT) {
        refuse(arena, &route,
               rx_format(arena, "its API has no field for %s", rx_form_name(rx_form_of(request))),
               server->field_help, NULL);
    }
    if (is_schema && request->schema.schema) {
        judge_schema(arena, request, deployment, &route);
    }
    return route;
}

/* Of the ways in which a model is sent, the first that is refused counts, or else the last. */
rx_route rx_route_to_service(rx_arena *arena, const rx_request *request, const rx_dialect *target,
                             rx_deployment deployment) {
    rx_model_uses uses = deployment.has_sdk ? 0 : request->uses;
    if (uses & RX_USE_LOOSE_TOOL) {
        rx_request tool = *request;
        tool.is_model = false;
        tool.is_of_tool = true;
        rx_route route = route_one_way(arena, &tool, target, deployment);
        if (!route.is_accepted || uses == RX_USE_LOOSE_TOOL) {
            return route;
        }
    }
    if (uses & RX_USE_RAW) {
        rx_deployment direct = deployment;
        direct.has_sdk = true;
        direct.sdk = RX_SDK_NONE;
        rx_route route = route_one_way(arena, request, target, direct);
        if (!route.is_accepted) {
            RX_PUSH(arena, route.findings,
                    (rx_finding){
                        .rule = rx_rule_at(RX_RULE_REFUSED_REQUEST),
                        .severity = RX_SEVERITY_NOTE,
                        .message = "this model is judged without the helper of an SDK",
                        .reason = "the code takes its JSON Schema, and may send that as it is",
                        .help = "hand the model itself to the SDK, or say that you do with --sdk"});
        }
        if (!route.is_accepted || !(uses & RX_USE_HELPER)) {
            return route;
        }
    }
    return route_one_way(arena, request, target, deployment);
}

typedef struct {
    size_t of[RX_LIMIT_STRICT_TOOLS + 1];
    size_t largest[RX_LIMIT_DEPTH]; /* in one schema */
} totals;

static void add_schema(totals *all, const rx_value *schema) {
    if (!rx_value_is(schema, RX_VALUE_MAP)) {
        return;
    }
    rx_arena scratch = {0};
    rx_schema_sums sums = rx_sum_schema(rx_schema_for(rx_index_schemas(&scratch, schema), schema));
    for (size_t i = 0; i < RX_LIMIT_DEPTH; i++) {
        all->of[i] += sums.of[i];
        all->largest[i] = sums.of[i] > all->largest[i] ? sums.of[i] : all->largest[i];
    }
    rx_arena_free(&scratch);
}

static totals totals_of(const rx_body *body) {
    totals all = {.of[RX_LIMIT_TOOLS] = body->tools.count};
    for (size_t i = 0; i < body->tools.count; i++) {
        if (body->tools.items[i].strict == RX_STRICT_YES) {
            all.of[RX_LIMIT_STRICT_TOOLS]++;
            add_schema(&all, body->tools.items[i].schema);
        }
    }
    for (size_t i = 0; i < body->fields.count; i++) {
        const rx_body_field *field = &body->fields.items[i];
        if (field->kind == RX_CONSTRAINT_SCHEMA && !field->meant && !field->successor) {
            add_schema(&all, field->content);
        }
    }
    return all;
}

/* Empty if there is none. */
static rx_text repeated_tool_name(const rx_body *body) {
    rx_arena scratch = {0};
    rx_text_map seen = {0};
    rx_text found = {0};
    for (size_t i = 0; !found.length && i < body->tools.count; i++) {
        rx_text name = body->tools.items[i].name;
        if (name.length && !body->tools.items[i].has_unknown_name &&
            !rx_text_map_put(&scratch, &seen, name, NULL)) {
            found = name;
        }
    }
    rx_arena_free(&scratch);
    return found;
}

/* Of the formats that have a place for a name; NULL if none lacks it. */
static const rx_body_field *unnamed_format(const rx_body *body) {
    static const char *const formats[][3] = {
        {"response_format.json_schema", "response_format.json_schema.schema",
         "response_format.json_schema.name"},
        {"text.format", "text.format.schema", "text.format.name"}};
    for (size_t i = 0; i < RX_COUNT(formats); i++) {
        const rx_value *name = rx_value_get(body->by_name, formats[i][2]);
        if (rx_value_get(body->by_name, formats[i][1]) &&
            (!name || (rx_value_is(name, RX_VALUE_STRING) && !rx_value_text(name).length))) {
            return rx_body_field_named(body, rx_text_of(formats[i][0]));
        }
    }
    return NULL;
}

static rx_finding name_taken(rx_arena *arena, const rx_dialect *target, const rx_limit *limit,
                             rx_text name) {
    return refusal(arena, target,
                   rx_format(arena, "two tools have the name '%.*s'", RX_TEXT_ARGS(name)),
                   "rename one of them", limit->sources);
}

static rx_finding check_limit(rx_arena *arena, const rx_body *body, const totals *all,
                              const rx_limit *limit, const rx_dialect *target) {
    const rx_body_field *unnamed = limit->of == RX_LIMIT_ANSWER_NAME ? unnamed_format(body) : NULL;
    rx_text repeated =
        limit->of == RX_LIMIT_REPEATED_TOOL_NAME ? repeated_tool_name(body) : (rx_text){0};
    /* A schema that passes the limit by itself has its own finding. */
    bool counts = limit->per == RX_PER_REQUEST
                      ? all->largest[limit->of] <= limit->max
                      : limit->of == RX_LIMIT_TOOLS || limit->of == RX_LIMIT_STRICT_TOOLS;
    rx_finding finding;
    if (unnamed) {
        finding = refusal(arena, target, rx_format(arena, "%s has no name", unnamed->name),
                          "write a \"name\" beside the schema", limit->sources);
    } else if (repeated.length) {
        finding = name_taken(arena, target, limit, repeated);
    } else if (counts && all->of[limit->of] > limit->max) {
        finding = refusal(
            arena, target, rx_describe_excess(arena, limit, "the request", all->of[limit->of]),
            limit->of == RX_LIMIT_TOOLS ? "send fewer tools" : "make fewer tools strict",
            limit->sources);
    } else {
        return (rx_finding){0};
    }
    finding.status = RX_STATUS_REJECTED;
    finding.place = unnamed ? unnamed->place : body->tools_place;
    return finding;
}

rx_finding rx_check_service_request(rx_arena *arena, const rx_body *body,
                                    const rx_dialect *target) {
    const rx_limits *limits = &rx_dialect_in_mode(target, RX_MODE_TOOL)->keywords->limits;
    totals all = totals_of(body);
    rx_finding finding = {0};
    for (size_t i = 0; !finding.rule && i < limits->count; i++) {
        const rx_limit *limit = &limits->items[i];
        if (!limit->apis || rx_has_member(limit->apis, body->api)) {
            finding = check_limit(arena, body, &all, limit, target);
        }
    }
    return finding;
}

rx_finding rx_check_listed_tools(rx_arena *arena, size_t count, rx_text repeated,
                                 const rx_dialect *target) {
    const rx_limits *limits = &rx_dialect_in_mode(target, RX_MODE_TOOL)->keywords->limits;
    rx_finding finding = {0};
    for (size_t i = 0; !finding.rule && i < limits->count; i++) {
        const rx_limit *limit = &limits->items[i];
        if (limit->of == RX_LIMIT_TOOLS && count - 1 == limit->max) {
            finding =
                refusal(arena, target, rx_describe_excess(arena, limit, "up to here it", count),
                        "send fewer tools", limit->sources);
        } else if (limit->of == RX_LIMIT_REPEATED_TOOL_NAME && repeated.length) {
            finding = name_taken(arena, target, limit, repeated);
        }
    }
    if (finding.rule) {
        finding.severity = RX_SEVERITY_WARNING;
        finding.message = rx_format(arena, "%s rejects a request with all the tools of this file",
                                    target->info.title);
    }
    return finding;
}
