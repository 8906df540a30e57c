#include "cli/routing.h"

#include "base/limits.h"
#include "cli/request.h"
#include "inventory/outline.h"

static rx_text key_of(const size_t *offset) {
    return (rx_text){(const char *)offset, sizeof *offset};
}

static rx_text pointer_to(rx_arena *arena, const rx_constraint *constraint,
                          const rx_keyword_result *result) {
    return constraint->is_lone_pattern ? constraint->pointer
                                       : rx_keyword_pointer(arena, constraint, result);
}

static rx_keyword_findings *findings_of_pattern(rx_routed *routed, size_t holder) {
    rx_keyword_findings *found = rx_text_map_get(&routed->by_pattern, key_of(&holder));
    if (!found) {
        found = RX_NEW(&routed->arena, rx_keyword_findings);
        rx_text_map_put(&routed->arena, &routed->by_pattern, key_of(&holder), found);
    }
    return found;
}

static rx_keyword_findings *list_for(rx_routed *routed, const rx_constraint *constraint,
                                     const rx_keyword_result *result) {
    if (constraint->is_lone_pattern) {
        return findings_of_pattern(routed, 0);
    }
    bool has_entry = rx_value_is(rx_value_get(result->schema, "pattern"), RX_VALUE_STRING);
    return result->concerns_pattern && has_entry
               ? findings_of_pattern(routed, rx_value_offset(result->schema))
               : &routed->findings;
}

static void add_keyword(rx_routed *routed, const rx_constraint *constraint, size_t column,
                        const rx_keyword_result *result) {
    const rx_value *place = result->key ? result->key : result->schema;
    bool is_written = place && (result->key || !constraint->is_lone_pattern);
    rx_keyword_finding found = {
        .column = column,
        .target = routed->backends[column],
        .span = is_written ? rx_constraint_locate(constraint, place) : constraint->span,
        .keyword = result->key ? rx_value_text(result->key) : rx_text_of(""),
        .pointer = pointer_to(&routed->arena, constraint, result),
        .fate = result->fate,
        .comment = rx_value_get(result->schema, "$comment"),
        .finding = result->finding};
    rx_keyword_findings *list = list_for(routed, constraint, result);
    RX_PUSH(&routed->arena, *list, found);
}

static void add_findings(rx_routed *routed, const rx_constraint *constraint, size_t column) {
    const rx_route *route = &routed->routes[column];
    bool is_about_field = route->is_unconstrained && constraint->field.name.length;
    for (size_t i = 0; i < route->findings.count; i++) {
        RX_PUSH(&routed->arena, routed->findings,
                (rx_keyword_finding){
                    .column = column,
                    .target = route->backend,
                    .span = is_about_field ? constraint->field.span : constraint->span,
                    .keyword = is_about_field ? constraint->field.name : rx_text_of(""),
                    .pointer = constraint->pointer,
                    .fate = route->is_unconstrained ? RX_FATE_IGNORED
                            : route->is_accepted    ? RX_FATE_ENFORCED
                                                    : RX_FATE_REJECTED,
                    .comment = rx_value_get(constraint->value, "$comment"),
                    .finding = route->findings.items[i]});
    }
    for (size_t i = 0; i < route->survey.keywords.count && !route->is_unconstrained; i++) {
        const rx_keyword_result *result = &route->survey.keywords.items[i];
        if (result->finding.rule && !result->repeats_pattern_result &&
            !(routed->is_partial && result->starts_at_root)) {
            add_keyword(routed, constraint, column, result);
        }
    }
}

/* A server checks a structural tag only as a whole, and gives all of it to one backend. */
static rx_route route_part(rx_arena *arena, const rx_request *request, const rx_route *whole) {
    rx_route route = {.backend = whole->backend,
                      .fallback_reason = whole->fallback_reason,
                      .is_accepted = whole->is_accepted};
    if (request->kind == RX_REQUEST_SCHEMA && whole->is_accepted) {
        route.survey = rx_survey_schema(arena, &request->schema, whole->backend);
        route.is_accepted = route.survey.is_accepted;
    }
    return route;
}

/* Of what is built at run time, only the field is known. */
static rx_route route_unknown(rx_arena *arena, const rx_request *request, const rx_dialect *target,
                              rx_deployment deployment) {
    rx_request field = {.kind = RX_REQUEST_REGEX, .field = request->field};
    rx_route route = rx_route_request(arena, &field, target, deployment);
    return route.is_unconstrained
               ? route
               : (rx_route){.backend = rx_first_choice(target, deployment), .is_accepted = true};
}

static rx_route route_whole(rx_arena *arena, const rx_constraint *constraint,
                            const rx_request *request, const rx_dialect *target,
                            rx_deployment deployment) {
    return (rx_constraint_is_runtime(constraint) ? route_unknown : rx_route_request)(
        arena, request, target, deployment);
}

static void forget(rx_routed *routed) {
    rx_arena_free(&routed->arena);
    *routed = (rx_routed){0};
}

static size_t count_borrowed(const rx_schema_survey *survey) {
    size_t count = 0;
    for (size_t i = 0; i < survey->keywords.count; i++) {
        count += survey->keywords.items[i].starts_at_root;
    }
    return count;
}

static void warn_of_limit(rx_routed *routed, const rx_constraint *constraint, size_t column) {
    RX_PUSH(
        &routed->arena, routed->findings,
        (rx_keyword_finding){
            .column = column,
            .target = routed->backends[column],
            .span = constraint->span,
            .keyword = rx_text_of(""),
            .pointer = constraint->pointer,
            .finding = {.rule = rx_rule_at(RX_RULE_UNPROVED),
                        .severity = RX_SEVERITY_WARNING,
                        .message =
                            "from here on, each schema is judged without those that it refers to",
                        .reason = "this file has too many references to follow them all",
                        .help = "check the schemas that you send in a file of their own"}});
}

/* Past the limit, references lead nowhere. Returns whether that begins with this constraint. */
static bool cut_references(rx_router *router, const rx_constraint *constraint,
                           rx_schema_query *query) {
    if (router->borrowed <= RX_MAX_BORROWED_KEYWORDS || query->root == query->schema ||
        constraint->in_code) {
        return false;
    }
    bool is_first =
        !router->outline || rx_value_offset(router->outline) != rx_value_offset(query->root);
    if (is_first) {
        router->outline =
            rx_outline_of(&router->arena, query->root, rx_source_file_text(constraint->file));
    }
    query->root = router->outline;
    return is_first;
}

/* `whole` is NULL unless the constraint is part of a structural tag. */
static void route_all(rx_router *router, const rx_journey *journey, const rx_constraint *constraint,
                      const rx_routed *whole) {
    rx_routed *routed = whole ? &router->part : &router->whole;
    forget(routed);
    rx_arena *arena = &routed->arena;
    rx_request request = rx_request_for(arena, constraint, &routed->holder);
    bool reaches_limit = cut_references(router, constraint, &request.schema);
    routed->is_partial = router->outline && request.schema.root == router->outline;
    routed->number = constraint->number;
    routed->source = journey->source;
    if (rx_is_auto(journey->source) || rx_dialect_describe(journey->source)->is_backend) {
        routed->before =
            route_whole(arena, constraint, &request, journey->source, journey->deployment);
        routed->source = routed->before.backend;
    }
    request.schema.source = routed->source;
    routed->routes = RX_NEW_ARRAY(arena, rx_route, journey->targets.count);
    routed->backends = RX_NEW_ARRAY(arena, const rx_dialect *, journey->targets.count);
    for (size_t i = 0; i < journey->targets.count; i++) {
        routed->routes[i] = whole ? route_part(arena, &request, &whole->routes[i])
                                  : route_whole(arena, constraint, &request,
                                                journey->targets.items[i], journey->deployment);
        routed->backends[i] = routed->routes[i].backend;
        router->borrowed += count_borrowed(&routed->routes[i].survey);
        add_findings(routed, constraint, i);
        if (reaches_limit) {
            warn_of_limit(routed, constraint, i);
        }
    }
}

const rx_routed *rx_route_constraint(rx_router *router, const rx_journey *journey,
                                     const rx_constraint *constraint) {
    const rx_routed *whole =
        constraint->whole ? rx_route_constraint(router, journey, constraint->whole) : NULL;
    rx_routed *routed = whole ? &router->part : &router->whole;
    if (routed->number != constraint->number) {
        route_all(router, journey, constraint, whole);
    }
    return routed;
}

rx_keyword_findings rx_routed_findings_for(const rx_routed *routed, const rx_entry *entry) {
    bool is_lone = entry->constraint->is_lone_pattern;
    if (!is_lone && entry->context == RX_CONTEXT_PATTERN_PROPERTIES) {
        return (rx_keyword_findings){0};
    }
    size_t holder = is_lone ? 0 : rx_value_offset(entry->schema);
    const rx_keyword_findings *found = rx_text_map_get(&routed->by_pattern, key_of(&holder));
    return found ? *found : (rx_keyword_findings){0};
}

void rx_router_clear(rx_router *router) {
    forget(&router->whole);
    forget(&router->part);
    rx_arena_free(&router->arena);
    *router = (rx_router){0};
}
