#include "project/request_order.h"

#include "project/baseline.h"
#include "project/levels.h"
#include "report/order.h"

typedef struct {
    rx_request_place place;
    const rx_dialect *backend;
    bool is_accepted;
} request;

struct rx_auto_ledger {
    const rx_dialect *target;
    rx_settings settings;     /* of the first input that has this target */
    const rx_lock_site *lock; /* likewise; may be NULL */
    RX_VECTOR(request *) requests;
    rx_text_map by_key;
};

static rx_auto_ledger *ledger_of(rx_order_ledger *ledger, rx_run *run, const rx_dialect *target) {
    for (size_t i = 0; i < ledger->count; i++) {
        if (rx_is_same_target(ledger->items[i]->target, target)) {
            return ledger->items[i];
        }
    }
    rx_auto_ledger *added = RX_NEW(run->arena, rx_auto_ledger);
    added->target = target;
    added->settings = run->settings;
    added->lock = run->locks.current;
    RX_PUSH(run->arena, *ledger, added);
    return added;
}

static rx_request_place place_of(rx_arena *arena, const rx_constraint *constraint,
                                 const rx_route *route) {
    bool is_named_model = constraint->model.length > 0;
    const char *reason = route->fallback_reason;
    return (rx_request_place){.id = is_named_model ? rx_text_copy(arena, constraint->model)
                                                   : rx_constraint_id(arena, constraint),
                              .has_own_id = is_named_model || constraint->id.length,
                              .path = rx_format(arena, "%s", rx_source_file_name(constraint->file)),
                              .position = rx_constraint_position(constraint),
                              .fallback_reason = reason ? rx_format(arena, "%s", reason) : NULL};
}

/* One field that falls back takes its whole model along. */
static void add(rx_auto_ledger *ledger, rx_run *run, const rx_constraint *constraint,
                const rx_route *route) {
    rx_text key = rx_run_request_key(run, constraint);
    request *known = rx_text_map_get(&ledger->by_key, key);
    if (!known) {
        known = RX_NEW(run->arena, request);
        known->is_accepted = true;
        rx_text_map_put(run->arena, &ledger->by_key, key, known);
        RX_PUSH(run->arena, ledger->requests, known);
    }
    if (!known->backend || (route->fallback_reason && !known->place.fallback_reason)) {
        known->place = place_of(run->arena, constraint, route);
        known->backend = route->backend;
    }
    known->is_accepted = known->is_accepted && route->is_accepted;
}

void rx_order_note(rx_order_ledger *ledger, rx_run *run, const rx_constraint_outcome *outcome) {
    const rx_constraint *constraint = outcome->constraint;
    if (constraint->whole || rx_constraint_is_runtime(constraint)) {
        return;
    }
    for (size_t i = 0; i < outcome->target_count; i++) {
        if (rx_is_auto(outcome->targets[i]) && !outcome->routes[i].is_unconstrained) {
            add(ledger_of(ledger, run, outcome->targets[i]), run, constraint, &outcome->routes[i]);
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

static rx_resolution resolve(rx_arena *arena, const rx_auto_ledger *ledger) {
    rx_resolution resolution = {.target = ledger->target};
    for (size_t i = 0; i < ledger->requests.count; i++) {
        const request *next = ledger->requests.items[i];
        if (next->is_accepted) {
            rx_request_group *group = group_of(arena, &resolution, next->backend);
            RX_PUSH(arena, group->requests, next->place);
        } else {
            resolution.refused++;
        }
    }
    return resolution;
}

void rx_order_report(const rx_order_ledger *ledger, rx_run *run) {
    for (size_t i = 0; i < ledger->count; i++) {
        rx_resolution resolution = resolve(run->arena, ledger->items[i]);
        RX_PUSH(run->arena, run->report.resolutions, resolution);
        if (resolution.groups.count < 2 || !rx_order_matters(resolution.target)) {
            continue;
        }
        rx_file_finding found = {.finding = rx_order_finding(run->arena, &resolution),
                                 .order = &resolution};
        rx_run_use_settings(run, &ledger->items[i]->settings);
        found.finding.severity = rx_configured_level(&run->settings, &found.finding);
        if (found.finding.severity == RX_SEVERITY_NONE) {
            continue;
        }
        if (rx_holds_order(run, ledger->items[i]->lock, &resolution, found.finding.severity)) {
            rx_report_add_held_finding(&run->report, found);
        } else {
            rx_run_count_level(run, found.finding.severity);
            rx_report_add_file_finding(&run->report, &found);
        }
    }
}
