#include "cli/routing.h"

#include "cli/request.h"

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
        if (result->finding.rule && !result->repeats_pattern_result) {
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

/* `whole` is NULL unless the constraint is part of a structural tag. */
static void route_all(rx_routed *routed, const rx_journey *journey, const rx_constraint *constraint,
                      const rx_routed *whole) {
    forget(routed);
    rx_arena *arena = &routed->arena;
    rx_request request = rx_request_for(arena, constraint, &routed->holder);
    routed->number = constraint->number;
    routed->source = journey->source;
    if (rx_is_auto(journey->source)) {
        routed->source =
            route_whole(arena, constraint, &request, journey->source, journey->deployment).backend;
    }
    request.schema.source = routed->source;
    routed->routes = RX_NEW_ARRAY(arena, rx_route, journey->targets.count);
    routed->backends = RX_NEW_ARRAY(arena, const rx_dialect *, journey->targets.count);
    for (size_t i = 0; i < journey->targets.count; i++) {
        routed->routes[i] = whole ? route_part(arena, &request, &whole->routes[i])
                                  : route_whole(arena, constraint, &request,
                                                journey->targets.items[i], journey->deployment);
        routed->backends[i] = routed->routes[i].backend;
        add_findings(routed, constraint, i);
    }
}

const rx_routed *rx_route_constraint(rx_router *router, const rx_journey *journey,
                                     const rx_constraint *constraint) {
    const rx_routed *whole =
        constraint->whole ? rx_route_constraint(router, journey, constraint->whole) : NULL;
    rx_routed *routed = whole ? &router->part : &router->whole;
    if (routed->number != constraint->number) {
        route_all(routed, journey, constraint, whole);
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
}
