#include "check/resolution.h"

#include "server/route.h"

typedef struct rx_sent_request {
    rx_request_place place;
    const rx_dialect *backend;
    bool is_accepted;
} request;

bool rx_is_sent_to_auto(const rx_outcome *outcome, const rx_result *result) {
    const rx_constraint *constraint = outcome->constraint;
    if (outcome->entry || constraint->whole || rx_constraint_is_runtime(constraint)) {
        return false;
    }
    bool is_compiled = result->is_routed ||
                       (!result->is_unconstrained && constraint->kind != RX_CONSTRAINT_REQUEST);
    return rx_is_auto(result->target) && (is_compiled || result->verdict == RX_VERDICT_REJECTED);
}

static rx_request_place place_of(rx_arena *arena, const rx_constraint *constraint,
                                 const rx_result *result) {
    bool is_named_model = constraint->model.length > 0;
    const char *reason = result->fallback_reason;
    return (rx_request_place){.id = is_named_model ? rx_text_copy(arena, constraint->model)
                                                   : rx_constraint_id(arena, constraint),
                              .has_own_id = is_named_model || constraint->id.length,
                              .path = rx_format(arena, "%s", rx_source_file_name(constraint->file)),
                              .position = rx_constraint_position(constraint),
                              .fallback_reason = reason ? rx_format(arena, "%s", reason) : NULL};
}

/* One field that falls back takes its whole model along. */
void rx_add_sent_request(rx_sent_requests *sent, size_t input_number,
                         const rx_constraint *constraint, const rx_result *result) {
    rx_arena *arena = sent->arena;
    rx_buffer written = {0};
    rx_buffer_format(&written, "%zu %zu ", input_number,
                     constraint->is_model_field ? 0 : rx_request_of(constraint));
    rx_buffer_add(&written, constraint->model);
    rx_text key = rx_buffer_text(&written);
    request *known = rx_text_map_get(&sent->by_key, key);
    if (!known) {
        known = RX_NEW(arena, request);
        known->is_accepted = true;
        rx_text_map_put(arena, &sent->by_key, key, known);
        RX_PUSH(arena, sent->requests, known);
    }
    if (!known->backend || (result->fallback_reason && !known->place.fallback_reason)) {
        known->place = place_of(arena, constraint, result);
        known->backend = result->backend;
    }
    known->is_accepted = known->is_accepted && result->verdict != RX_VERDICT_REJECTED;
    rx_buffer_free(&written);
}

static rx_request_group *group_of(rx_arena *arena, rx_resolution *resolution,
                                  const rx_dialect *backend) {
    size_t i = 0;
    while (i < resolution->groups.count &&
           !rx_is_same_target(resolution->groups.items[i].backend, backend)) {
        i++;
    }
    if (i == resolution->groups.count) {
        RX_PUSH(arena, resolution->groups, (rx_request_group){.backend = backend});
    }
    return &resolution->groups.items[i];
}

rx_resolution rx_resolve_requests(const rx_sent_requests *sent) {
    rx_arena *arena = sent->arena;
    rx_resolution resolution = {.target = sent->target};
    for (size_t i = 0; i < sent->requests.count; i++) {
        const request *next = sent->requests.items[i];
        if (next->is_accepted) {
            rx_request_group *group = group_of(arena, &resolution, next->backend);
            RX_PUSH(arena, group->requests, next->place);
        } else {
            resolution.refused++;
        }
    }
    return resolution;
}

const rx_request_group *rx_smallest_group(const rx_resolution *resolution) {
    const rx_request_group *smallest = resolution->groups.items;
    for (size_t i = 1; i < resolution->groups.count; i++) {
        const rx_request_group *group = &resolution->groups.items[i];
        smallest = group->requests.count <= smallest->requests.count ? group : smallest;
    }
    return smallest;
}

bool rx_depends_on_order(const rx_resolution *resolution) {
    return resolution->groups.count > 1 && rx_order_matters(resolution->target);
}

rx_finding rx_order_finding(rx_arena *arena, const rx_resolution *resolution) {
    const rx_rule *rule = rx_rule_at(RX_RULE_ORDER_DEPENDENCE);
    rx_buffer reason = {0};
    for (size_t i = 0; i < resolution->groups.count; i++) {
        const rx_request_group *group = &resolution->groups.items[i];
        rx_buffer_add_string(&reason, !i                                 ? "it gives "
                                      : i + 1 < resolution->groups.count ? ", "
                                                                         : " and ");
        rx_buffer_format(&reason, "%zu request%s to %s", group->requests.count,
                         group->requests.count == 1 ? "" : "s",
                         rx_dialect_describe(group->backend)->name);
    }
    rx_buffer_add_string(&reason, ", but keeps the backend of the first that it serves");
    return (rx_finding){
        .rule = rule,
        .severity = RX_SEVERITY_ERROR,
        .message = rx_format(arena, "on %s, the outcome depends on which request comes first",
                             rx_dialect_describe(resolution->target)->id),
        .reason = rx_buffer_finish(&reason, arena).data,
        .help = rule->help,
        .scope = RX_ABOUT_RUN,
        .resolution = resolution};
}
