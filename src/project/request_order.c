#include "project/request_order.h"

#include "project/baseline.h"

typedef struct {
    rx_request_place place;
    const rx_dialect *backend;
    bool is_accepted;
} request;

struct rx_auto_requests {
    const rx_dialect *target;
    rx_settings settings;     /* of the first input that has this target */
    const rx_lock_site *lock; /* likewise; may be NULL */
    RX_VECTOR(request *) requests;
    rx_text_map by_key;
};

static rx_auto_requests *requests_to(rx_request_order *order, const rx_project_file *file,
                                     const rx_dialect *target) {
    for (size_t i = 0; i < order->count; i++) {
        if (rx_is_same_target(order->items[i]->target, target)) {
            return order->items[i];
        }
    }
    rx_auto_requests *added = RX_NEW(file->project->arena, rx_auto_requests);
    added->target = target;
    added->settings = file->settings;
    added->lock = file->lock;
    RX_PUSH(file->project->arena, *order, added);
    return added;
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
static void add(rx_auto_requests *sent, const rx_project_file *file,
                const rx_constraint *constraint, const rx_result *result) {
    rx_arena *arena = file->project->arena;
    rx_buffer written = {0};
    rx_buffer_format(&written, "%zu %zu ", file->number,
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

void rx_note_request(rx_request_order *order, const rx_project_file *file,
                     const rx_outcome *outcome) {
    const rx_constraint *constraint = outcome->constraint;
    if (outcome->entry || constraint->whole || rx_constraint_is_runtime(constraint)) {
        return;
    }
    for (size_t i = 0; i < outcome->result_count; i++) {
        const rx_result *result = &outcome->results[i];
        bool is_compiled = result->is_routed ||
                           (!result->is_unconstrained && constraint->kind != RX_CONSTRAINT_REQUEST);
        if (rx_is_auto(result->target) && (is_compiled || result->verdict == RX_VERDICT_REJECTED)) {
            add(requests_to(order, file, result->target), file, constraint, result);
        }
    }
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

static rx_resolution resolve(rx_arena *arena, const rx_auto_requests *sent) {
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

rx_order_summary rx_sum_up_requests(const rx_request_order *order, rx_project *project) {
    rx_arena *arena = project->arena;
    rx_order_summary summary = {0};
    for (size_t i = 0; i < order->count; i++) {
        const rx_auto_requests *sent = order->items[i];
        rx_resolution *resolution = RX_NEW(arena, rx_resolution);
        *resolution = resolve(arena, sent);
        RX_PUSH(arena, summary.resolutions, *resolution);
        if (!rx_depends_on_order(resolution)) {
            continue;
        }
        rx_finding finding = rx_order_finding(arena, resolution);
        rx_apply_configured_level(&sent->settings, &finding);
        if (finding.suppression) {
            continue;
        }
        if (sent->lock && project->locks.use == RX_LOCK_AS_BASELINE &&
            rx_lock_records_order(arena, sent->lock, resolution, finding.severity)) {
            finding.severity = RX_SEVERITY_NONE;
            finding.suppression = RX_SUPPRESSED_BY_LOCK;
        }
        summary.fails = summary.fails || rx_level_fails(&sent->settings, finding.severity);
        RX_PUSH(arena, summary.findings, finding);
    }
    return summary;
}
