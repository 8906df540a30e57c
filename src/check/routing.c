#include "check/routing.h"

#include <stdlib.h>

#include "base/limits.h"
#include "base/memory.h"
#include "check/request.h"
#include "extract/outline.h"
#include "server/member.h"
#include "server/service.h"

static int compare(size_t a, size_t b) {
    return (a > b) - (a < b);
}

static int by_start(const void *first, const void *second) {
    const rx_packed_finding *a = first;
    const rx_packed_finding *b = second;
    int order = compare(a->start, b->start);
    order = order || (a->is_spelled && b->is_spelled) ? order : compare(a->column, b->column);
    order = order ? order : compare(b->is_spelled, a->is_spelled);
    return order ? order : compare(a->index, b->index);
}

/* qsort may take as much memory again, so a long list is first split by the places. */
static void sort_findings(rx_packed_finding *all, size_t count, uint32_t first, uint32_t last) {
    enum { MOST_AT_ONCE = 4096 };
    if (count <= MOST_AT_ONCE || first == last) {
        qsort(all, count, sizeof *all, by_start);
        return;
    }
    uint32_t middle = first + (last - first) / 2;
    size_t early = 0;
    for (size_t i = 0; i < count; i++) {
        if (all[i].start <= middle) {
            rx_packed_finding moved = all[i];
            all[i] = all[early];
            all[early++] = moved;
        }
    }
    sort_findings(all, early, first, middle);
    sort_findings(all + early, count - early, middle + 1, last);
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

/* Counts the findings about keywords of one kind, and unless `packed` is NULL, also lists them. */
static size_t list_keywords(const rx_routed *routed, const rx_constraint *constraint,
                            bool of_patterns, rx_packed_finding *packed) {
    size_t count = 0;
    for (uint32_t column = 0; column < routed->target_count; column++) {
        const rx_keyword_list *list = &routed->routes[column].support.keywords;
        for (uint32_t i = 0; i < list->count; i++) {
            rx_keyword_result result = rx_keyword_at(list, i);
            if (!is_reported(routed, &result) ||
                belongs_to_pattern(constraint, &result) != of_patterns) {
                continue;
            }
            if (packed) {
                size_t holder = constraint->is_lone_pattern ? 0 : rx_value_offset(result.schema);
                packed[count] = (rx_packed_finding){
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

static void add_sorted(rx_arena *arena, const rx_routed *routed, const rx_constraint *constraint,
                       bool of_patterns, rx_packed_findings *findings) {
    size_t known = findings->count;
    size_t count = known + list_keywords(routed, constraint, of_patterns, NULL);
    if (!count) {
        return;
    }
    rx_packed_finding *all = RX_NEW_ARRAY(arena, rx_packed_finding, count);
    for (size_t i = 0; i < known; i++) {
        all[i] = findings->items[i];
    }
    list_keywords(routed, constraint, of_patterns, all + known);
    sort_findings(all, count, 0, UINT32_MAX);
    *findings = (rx_packed_findings){all, count, count};
}

/* A server checks a grammar or a structural tag only as a whole, and gives all of it to one
 * backend. */
static rx_route route_part(rx_arena *arena, const rx_request *request, const rx_route *whole,
                           bool is_unused) {
    bool is_reached = whole->is_accepted || (whole->grammar && whole->grammar->is_refused_for_part);
    rx_route route = {.backend = whole->backend,
                      .fallback_reason = whole->fallback_reason,
                      .is_accepted = is_reached,
                      .is_in_refused_grammar = !is_reached,
                      .is_unconstrained = whole->is_unconstrained};
    route.is_unused =
        is_unused && is_reached && (whole->is_accepted || !whole->grammar->compiles_unused);
    if (request->kind == RX_CONSTRAINT_SCHEMA && is_reached && !whole->is_unconstrained &&
        !route.is_unused) {
        route.support = rx_find_keyword_support(arena, &request->schema, whole->backend);
        route.is_accepted = route.support.is_accepted;
    }
    return route;
}

/* Of what is built at run time, only the field is known. */
static rx_route route_unknown(rx_arena *arena, const rx_request *request, const rx_dialect *target,
                              rx_deployment deployment) {
    rx_request field = {.kind = RX_CONSTRAINT_REGEX, .field = request->field};
    rx_route route = rx_route_request(arena, &field, target, deployment);
    return route.is_unconstrained
               ? route
               : (rx_route){.backend = rx_first_choice(target, deployment), .is_accepted = true};
}

static void free_arena(rx_arena *arena) {
    if (arena) {
        rx_arena_free(arena);
        rx_free(arena);
    }
}

/* What lives in an arena may point to it, so one that is kept cannot move. */
static rx_arena *next_arena(rx_router *router, rx_arena *old) {
    if (old && router->keeps_routes) {
        router->kept_bytes += rx_arena_size(old);
        RX_PUSH(&router->tool_arena, router->kept_arenas, old);
    } else {
        free_arena(old);
    }
    return rx_calloc(1, sizeof(rx_arena));
}

/* The members of a request stand together, so only the plans for the latest are kept. */
static const rx_plan *plan_for(rx_router *router, const rx_body *body, const rx_dialect *target,
                               rx_deployment deployment) {
    if (router->body != body) {
        router->plan_arena = next_arena(router, router->plan_arena);
        router->body = body;
        router->plans.items = NULL;
        router->plans.count = router->plans.capacity = 0;
    }
    for (size_t i = 0; i < router->plans.count; i++) {
        if (router->plans.items[i]->target == target) {
            return router->plans.items[i];
        }
    }
    const rx_plan *plan = rx_plan_request(router->plan_arena, body, target, deployment);
    RX_PUSH(router->plan_arena, router->plans, plan);
    return plan;
}

/* Empty unless an earlier tool has it. A file may define one tool for several APIs, whose keys for
 * the schema differ. */
static rx_text repeated_name(rx_router *router, const rx_constraint *tool,
                             const rx_request *request) {
    if (!request->name.length || !tool->value) {
        return (rx_text){0};
    }
    rx_buffer key = {0};
    rx_buffer_format(&key, "%.*s %.*s", RX_TEXT_ARGS(request->key), RX_TEXT_ARGS(request->name));
    size_t *first = rx_text_map_get(&router->tool_names, rx_buffer_text(&key));
    if (!first) {
        first = RX_NEW(&router->tool_arena, size_t);
        *first = rx_value_offset(tool->value);
        rx_text_map_put(&router->tool_arena, &router->tool_names, rx_buffer_text(&key), first);
    }
    rx_buffer_free(&key);
    return *first == rx_value_offset(tool->value) ? (rx_text){0} : request->name;
}

/* The tools that a file lists outside a request, as an MCP server's, are likely sent together. */
static rx_route route_listed_tool(rx_router *router, rx_arena *arena, const rx_constraint *tool,
                                  const rx_request *request, const rx_plan *plan) {
    rx_route route = rx_route_member(arena, plan, request);
    rx_finding excess =
        plan->target->service
            ? rx_check_listed_tools(arena, router->listed_tools,
                                    repeated_name(router, tool, request), plan->target)
            : (rx_finding){0};
    if (excess.rule) {
        RX_PUSH(arena, route.findings, excess);
    }
    if (route.is_accepted && plan->server && plan->server->requests.tools.shares_definitions &&
        !route.is_unconstrained && request->schema.schema &&
        request->schema.root == request->schema.schema) {
        rx_finding clash = rx_share_references(arena, &router->tool_arena, &router->references,
                                               plan->server, tool->name, request->schema.schema);
        if (clash.rule) {
            clash.severity = RX_SEVERITY_WARNING;
            RX_PUSH(arena, route.findings, clash);
        }
    }
    return route;
}

static rx_route route_whole(rx_router *router, rx_arena *arena, const rx_constraint *constraint,
                            const rx_request *request, const rx_dialect *target,
                            rx_deployment deployment) {
    rx_route route;
    if (constraint->body) {
        route =
            rx_route_member(arena, plan_for(router, constraint->body, target, deployment), request);
    } else if (rx_constraint_is_tool(constraint)) {
        route = route_listed_tool(router, arena, constraint, request,
                                  rx_plan_request(arena, NULL, target, deployment));
    } else {
        route = (rx_constraint_is_runtime(constraint) ? route_unknown : rx_route_request)(
            arena, request, target, deployment);
    }
    if (constraint->json_error && !route.is_unconstrained && !route.is_idle) {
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

static void free_routed(rx_routed *routed) {
    if (routed) {
        rx_document_maker_free(&routed->documents);
        rx_arena_free(&routed->arena);
        rx_free(routed);
    }
}

static rx_routed *next_routed(rx_router *router, rx_routed *old) {
    if (old && router->keeps_routes) {
        router->kept_bytes += sizeof *old + rx_arena_size(&old->arena);
        RX_PUSH(&router->tool_arena, router->kept_routes, old);
    } else {
        free_routed(old);
    }
    return rx_calloc(1, sizeof(rx_routed));
}

/* Schemas with a common root share what is learnt of it. Past the limit, their references lead
 * nowhere. Returns whether that begins with this constraint. */
static bool share_root(rx_router *router, const rx_constraint *constraint, rx_schema_query *query) {
    size_t offset = rx_value_offset(constraint->enclosing ? constraint->enclosing : query->root);
    if (router->root != query->root || router->root_offset != offset) {
        router->arena = next_arena(router, router->arena);
        router->root = query->root;
        router->root_offset = offset;
        router->outline = NULL;
        router->index = rx_index_schemas(router->arena, query->root);
    }
    bool reaches_limit = router->borrowed > RX_MAX_BORROWED_KEYWORDS && !router->outline;
    if (reaches_limit) {
        router->outline =
            rx_outline_of(router->arena, query->root, rx_source_file_text(constraint->file));
        router->index = rx_index_schemas(router->arena, router->outline);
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

/* That nothing holds a tool to its schema may be the author's choice, but not if the old side did.
 */
static void raise_lost_enforcement(rx_arena *arena, const rx_route *before, rx_route *route) {
    bool was_held = before->backend && before->is_accepted && !before->is_unconstrained &&
                    !before->is_partly_held;
    for (size_t i = 0; was_held && i < route->findings.count; i++) {
        rx_finding *finding = &route->findings.items[i];
        if (finding->rule == rx_rule_at(RX_RULE_UNCONSTRAINED_TOOL) &&
            !rx_text_is(finding->keyword, "tool_choice")) {
            finding->severity = RX_SEVERITY_ERROR;
            finding->reason =
                rx_format(arena, "%s did; here, %s", before->backend->info.title, finding->reason);
        }
    }
}

/* `whole` is NULL unless the constraint is part of a grammar or a structural tag. */
static void route_all(rx_router *router, const rx_route_options *options,
                      const rx_constraint *constraint, const rx_routed *whole) {
    rx_routed **latest = whole ? &router->part : &router->whole;
    rx_routed *routed = *latest = next_routed(router, *latest);
    rx_arena *arena = &routed->arena;
    rx_request request = rx_request_for(arena, constraint, &routed->holder);
    if (request.schema.root && request.schema.root != request.schema.schema &&
        !constraint->in_code) {
        routed->reaches_limit = share_root(router, constraint, &request.schema);
    } else if (request.schema.root) {
        request.schema.index = rx_index_schemas(arena, request.schema.root);
    }
    request.schema.lists_only_findings = true;
    routed->is_partial = router->outline && request.schema.root == router->outline;
    routed->number = constraint->number;
    router->listed_tools += !constraint->body && rx_constraint_is_tool(constraint);
    routed->source = options->source;
    if (rx_is_auto(options->source) || rx_dialect_describe(options->source)->is_backend) {
        routed->before =
            route_whole(router, arena, constraint, &request, options->source, options->deployment);
        routed->source = routed->before.backend;
    }
    /* A constraint that takes effect for the first time shares no fault with the old side. */
    request.schema.source = routed->before.is_unconstrained ? NULL : routed->source;
    request.grammar.source = request.schema.source;
    request.schema.lists_only_findings = !options->lists_keywords;
    routed->query = routed->documents.query = request.schema;
    routed->target_count = options->targets.count;
    routed->routes = RX_NEW_ARRAY(arena, rx_route, options->targets.count);
    routed->backends = RX_NEW_ARRAY(arena, const rx_dialect *, options->targets.count);
    rx_deployment deployment = options->deployment;
    if (options->source->hosting) {
        deployment.earlier = options->source->hosting->server;
    }
    for (size_t i = 0; i < options->targets.count; i++) {
        request.accepted_by = options->analyses ? accepting_target(&options->analyses[i]) : NULL;
        routed->routes[i] =
            whole && !constraint->json_error
                ? route_part(arena, &request, &whole->routes[i], constraint->in_grammar.is_unused)
                : route_whole(router, arena, constraint, &request, options->targets.items[i],
                              deployment);
        routed->backends[i] = routed->routes[i].backend;
        raise_lost_enforcement(arena, &routed->before, &routed->routes[i]);
        router->borrowed += routed->routes[i].support.borrowed;
    }
    add_sorted(arena, routed, constraint, true, &routed->by_pattern);
}

rx_routed *rx_route_constraint(rx_router *router, const rx_route_options *options,
                               const rx_constraint *constraint) {
    const rx_routed *whole =
        constraint->whole ? rx_route_constraint(router, options, constraint->whole) : NULL;
    rx_routed **latest = whole ? &router->part : &router->whole;
    if (!*latest || (*latest)->number != constraint->number) {
        route_all(router, options, constraint, whole);
    }
    return *latest;
}

void rx_add_keyword_findings(rx_arena *arena, const rx_routed *routed, rx_outcome *outcome) {
    add_sorted(arena, routed, outcome->constraint, false, &outcome->findings);
}

rx_packed_findings rx_findings_beside(const rx_routed *routed, const rx_entry *entry) {
    bool is_lone = entry->constraint->is_lone_pattern;
    if (!routed->by_pattern.count ||
        (!is_lone && entry->context == RX_CONTEXT_PATTERN_PROPERTIES)) {
        return (rx_packed_findings){0};
    }
    size_t holder = is_lone ? 0 : rx_value_offset(entry->schema);
    rx_packed_finding *packed = routed->by_pattern.items;
    size_t first = 0;
    for (size_t end = routed->by_pattern.count; first < end;) {
        size_t middle = first + (end - first) / 2;
        if (packed[middle].start < holder) {
            first = middle + 1;
        } else {
            end = middle;
        }
    }
    size_t count = 0;
    while (first + count < routed->by_pattern.count && packed[first + count].start == holder) {
        count++;
    }
    return (rx_packed_findings){packed + first, count, count};
}

size_t rx_router_size(const rx_router *router) {
    return router->kept_bytes + (router->whole ? rx_arena_size(&router->whole->arena) : 0) +
           (router->arena ? rx_arena_size(router->arena) : 0);
}

void rx_router_free(rx_router *router) {
    free_routed(router->whole);
    free_routed(router->part);
    for (size_t i = 0; i < router->kept_routes.count; i++) {
        free_routed(router->kept_routes.items[i]);
    }
    free_arena(router->arena);
    free_arena(router->plan_arena);
    for (size_t i = 0; i < router->kept_arenas.count; i++) {
        free_arena(router->kept_arenas.items[i]);
    }
    rx_arena_free(&router->tool_arena);
    *router = (rx_router){0};
}
