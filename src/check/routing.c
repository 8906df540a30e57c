#include "check/routing.h"

#include <stdlib.h>

#include "base/limits.h"
#include "check/remarks.h"
#include "check/request.h"
#include "extract/outline.h"

static int compare(size_t a, size_t b) {
    return (a > b) - (a < b);
}

static int by_start(const void *first, const void *second) {
    const rx_finding_stub *a = first;
    const rx_finding_stub *b = second;
    int order = compare(a->start, b->start);
    order = order || (a->is_general && b->is_general) ? order : compare(a->column, b->column);
    order = order ? order : compare(b->is_general, a->is_general);
    return order ? order : compare(a->index, b->index);
}

static bool is_reported(const rx_routed *routed, const rx_keyword_result *result) {
    return result->finding.rule && !result->repeats_pattern_result &&
           !(routed->is_partial && result->group->starts_at_root);
}

static bool belongs_to_pattern(const rx_constraint *constraint, const rx_keyword_result *result) {
    return constraint->is_lone_pattern ||
           (result->concerns_pattern &&
            rx_value_is(rx_value_get(result->schema, "pattern"), RX_VALUE_STRING));
}

/* Counts the findings about keywords of one kind, and unless `stubs` is NULL, also lists them. */
static size_t list_keywords(const rx_routed *routed, const rx_constraint *constraint,
                            bool of_patterns, rx_finding_stub *stubs) {
    size_t count = 0;
    for (uint32_t column = 0; column < routed->target_count; column++) {
        const rx_keyword_list *list = &routed->routes[column].support.keywords;
        for (uint32_t i = 0; i < list->count; i++) {
            rx_keyword_result result = rx_keyword_at(list, i);
            if (!is_reported(routed, &result) ||
                belongs_to_pattern(constraint, &result) != of_patterns) {
                continue;
            }
            if (stubs) {
                size_t holder = constraint->is_lone_pattern ? 0 : rx_value_offset(result.schema);
                stubs[count] = (rx_finding_stub){
                    .start =
                        of_patterns ? (uint32_t)holder : rx_keyword_span(constraint, &result).start,
                    .column = column,
                    .index = i,
                    .severity = (uint8_t)result.finding.severity};
            }
            count++;
        }
    }
    return count;
}

static rx_finding_stubs sorted_stubs(rx_arena *arena, const rx_routed *routed,
                                     const rx_constraint *constraint, bool of_patterns,
                                     rx_keyword_findings general) {
    size_t count = general.count + list_keywords(routed, constraint, of_patterns, NULL);
    if (!count) {
        return (rx_finding_stubs){0};
    }
    rx_finding_stub *stubs = RX_NEW_ARRAY(arena, rx_finding_stub, count);
    for (uint32_t i = 0; i < general.count; i++) {
        const rx_keyword_finding *found = &general.items[i];
        stubs[i] = (rx_finding_stub){found->span.start,
                                     (uint32_t)found->column,
                                     i,
                                     (uint8_t)found->finding.severity,
                                     true,
                                     false};
    }
    list_keywords(routed, constraint, of_patterns, stubs + general.count);
    qsort(stubs, count, sizeof *stubs, by_start);
    return (rx_finding_stubs){stubs, count, count};
}

static void add_route_findings(rx_arena *arena, rx_constraint_outcome *outcome, size_t column) {
    const rx_constraint *constraint = outcome->constraint;
    const rx_route *route = &outcome->routes[column];
    bool is_about_field = route->is_unconstrained && constraint->field.name.length;
    for (size_t i = 0; i < route->findings.count; i++) {
        RX_PUSH(arena, outcome->general,
                (rx_keyword_finding){.column = column,
                                     .target = route->backend,
                                     .span = is_about_field           ? constraint->field.span
                                             : constraint->json_error ? constraint->json_error_span
                                                                      : constraint->span,
                                     .keyword =
                                         is_about_field ? constraint->field.name : rx_text_of(""),
                                     .pointer = constraint->pointer,
                                     .status = route->is_unconstrained ? RX_STATUS_IGNORED
                                               : route->is_accepted    ? RX_STATUS_ENFORCED
                                                                       : RX_STATUS_REJECTED,
                                     .comment = rx_value_get(constraint->value, "$comment"),
                                     .finding = route->findings.items[i]});
    }
}

/* A server checks a structural tag only as a whole, and gives all of it to one backend. */
static rx_route route_part(rx_arena *arena, const rx_request *request, const rx_route *whole) {
    rx_route route = {.backend = whole->backend,
                      .fallback_reason = whole->fallback_reason,
                      .is_accepted = whole->is_accepted};
    if (request->kind == RX_REQUEST_SCHEMA && whole->is_accepted) {
        route.support = rx_find_keyword_support(arena, &request->schema, whole->backend);
        route.is_accepted = route.support.is_accepted;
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
    rx_route route = (rx_constraint_is_runtime(constraint) ? route_unknown : rx_route_request)(
        arena, request, target, deployment);
    if (constraint->json_error && !route.is_unconstrained) {
        const rx_rule *rule = rx_rule_at(RX_RULE_INVALID_JSON);
        route.is_accepted = false;
        RX_PUSH(arena, route.findings,
                (rx_finding){.rule = rule,
                             .severity = RX_SEVERITY_ERROR,
                             .message = rx_format(arena, "%s rejects this string",
                                                  rx_dialect_describe(route.backend)->title),
                             .reason = constraint->json_error,
                             .help = rule->help});
    }
    return route;
}

static void forget(rx_routed *routed) {
    rx_arena_free(&routed->arena);
    *routed = (rx_routed){0};
}

static void warn_of_limit(rx_arena *arena, rx_constraint_outcome *outcome, size_t column) {
    const rx_constraint *constraint = outcome->constraint;
    RX_PUSH(
        arena, outcome->general,
        (rx_keyword_finding){
            .column = column,
            .target = outcome->routes[column].backend,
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

/* Schemas with a common root share what is learnt of it. Past the limit, their references lead
 * nowhere. Returns whether that begins with this constraint. */
static bool share_root(rx_router *router, const rx_constraint *constraint, rx_schema_query *query) {
    size_t offset = rx_value_offset(constraint->enclosing ? constraint->enclosing : query->root);
    if (router->root != query->root || router->root_offset != offset) {
        rx_arena_free(&router->arena);
        router->root = query->root;
        router->root_offset = offset;
        router->outline = NULL;
        router->index = rx_index_schemas(&router->arena, query->root);
    }
    bool reaches_limit = router->borrowed > RX_MAX_BORROWED_KEYWORDS && !router->outline;
    if (reaches_limit) {
        router->outline =
            rx_outline_of(&router->arena, query->root, rx_source_file_text(constraint->file));
        router->index = rx_index_schemas(&router->arena, router->outline);
    }
    query->root = router->outline ? router->outline : query->root;
    query->index = router->index;
    return reaches_limit;
}

/* An analysis that got as far as comparing has seen the target accept the pattern. */
static const rx_dialect *accepting_target(const rx_analysis *result) {
    bool has_compared =
        result->verdict > RX_VERDICT_REJECTED && result->verdict != RX_VERDICT_UNKNOWN;
    return has_compared ? result->target : NULL;
}

/* `whole` is NULL unless the constraint is part of a structural tag. */
static void route_all(rx_router *router, const rx_journey *journey, const rx_constraint *constraint,
                      const rx_routed *whole) {
    rx_routed *routed = whole ? &router->part : &router->whole;
    forget(routed);
    rx_arena *arena = &routed->arena;
    rx_request request = rx_request_for(arena, constraint, &routed->holder);
    if (request.schema.root != request.schema.schema && !constraint->in_code) {
        routed->reaches_limit = share_root(router, constraint, &request.schema);
    } else if (request.schema.root) {
        request.schema.index = rx_index_schemas(arena, request.schema.root);
    }
    request.schema.lists_only_findings = true;
    routed->is_partial = router->outline && request.schema.root == router->outline;
    routed->number = constraint->number;
    routed->source = journey->source;
    if (rx_is_auto(journey->source) || rx_dialect_describe(journey->source)->is_backend) {
        routed->before =
            route_whole(arena, constraint, &request, journey->source, journey->deployment);
        routed->source = routed->before.backend;
    }
    request.schema.source = routed->source;
    request.schema.lists_only_findings = !journey->lists_keywords;
    routed->target_count = journey->targets.count;
    routed->routes = RX_NEW_ARRAY(arena, rx_route, journey->targets.count);
    routed->backends = RX_NEW_ARRAY(arena, const rx_dialect *, journey->targets.count);
    for (size_t i = 0; i < journey->targets.count; i++) {
        request.accepted_by = journey->foreseen ? accepting_target(&journey->foreseen[i]) : NULL;
        routed->routes[i] = whole && !constraint->json_error
                                ? route_part(arena, &request, &whole->routes[i])
                                : route_whole(arena, constraint, &request,
                                              journey->targets.items[i], journey->deployment);
        routed->backends[i] = routed->routes[i].backend;
        router->borrowed += routed->routes[i].support.borrowed;
    }
    routed->by_pattern = sorted_stubs(arena, routed, constraint, true, (rx_keyword_findings){0});
}

rx_routed *rx_route_constraint(rx_router *router, const rx_journey *journey,
                               const rx_constraint *constraint) {
    const rx_routed *whole =
        constraint->whole ? rx_route_constraint(router, journey, constraint->whole) : NULL;
    rx_routed *routed = whole ? &router->part : &router->whole;
    if (routed->number != constraint->number) {
        route_all(router, journey, constraint, whole);
    }
    return routed;
}

void rx_routed_findings(rx_arena *arena, const rx_routed *routed, rx_constraint_outcome *outcome) {
    for (size_t i = 0; i < routed->target_count; i++) {
        add_route_findings(arena, outcome, i);
        if (routed->reaches_limit) {
            warn_of_limit(arena, outcome, i);
        }
    }
    rx_add_opaque_notes(arena, outcome);
    outcome->findings = sorted_stubs(arena, routed, outcome->constraint, false, outcome->general);
}

rx_keyword_findings rx_routed_findings_for(rx_arena *arena, const rx_routed *routed,
                                           const rx_entry *entry) {
    rx_keyword_findings found = {0};
    bool is_lone = entry->constraint->is_lone_pattern;
    if (!is_lone && entry->context == RX_CONTEXT_PATTERN_PROPERTIES) {
        return found;
    }
    size_t holder = is_lone ? 0 : rx_value_offset(entry->schema);
    const rx_finding_stub *stubs = routed->by_pattern.items;
    size_t at = 0;
    for (size_t end = routed->by_pattern.count; at < end;) {
        size_t middle = at + (end - at) / 2;
        if (stubs[middle].start < holder) {
            at = middle + 1;
        } else {
            end = middle;
        }
    }
    for (; at < routed->by_pattern.count && stubs[at].start == holder; at++) {
        RX_PUSH(arena, found,
                rx_keyword_finding_of(arena, entry->constraint, routed->routes, stubs[at]));
    }
    return found;
}

void rx_router_clear(rx_router *router) {
    forget(&router->whole);
    forget(&router->part);
    rx_arena_free(&router->arena);
    *router = (rx_router){0};
}
