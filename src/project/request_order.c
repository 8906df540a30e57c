#include "project/request_order.h"

#include "project/baseline.h"

struct rx_auto_requests {
    rx_sent_requests all;
    rx_settings settings;     /* of the first input that has this target */
    const rx_lock_site *lock; /* likewise; may be NULL */
};

static rx_auto_requests *requests_to(rx_request_order *order, const rx_project_file *file,
                                     const rx_dialect *target) {
    for (size_t i = 0; i < order->count; i++) {
        if (rx_is_same_target(order->items[i]->all.target, target)) {
            return order->items[i];
        }
    }
    rx_auto_requests *added = RX_NEW(file->project->arena, rx_auto_requests);
    added->all = (rx_sent_requests){.arena = file->project->arena, .target = target};
    added->settings = file->settings;
    added->lock = file->lock;
    RX_PUSH(file->project->arena, *order, added);
    return added;
}

void rx_note_request(rx_request_order *order, const rx_project_file *file,
                     const rx_outcome *outcome) {
    for (size_t i = 0; i < outcome->result_count; i++) {
        const rx_result *result = &outcome->results[i];
        if (rx_is_sent_to_auto(outcome, result)) {
            rx_add_sent_request(&requests_to(order, file, result->target)->all, file->number,
                                outcome->constraint, result);
        }
    }
}

rx_order_summary rx_sum_up_requests(const rx_request_order *order, rx_project *project) {
    rx_arena *arena = project->arena;
    rx_order_summary summary = {0};
    for (size_t i = 0; i < order->count; i++) {
        const rx_auto_requests *sent = order->items[i];
        rx_resolution *resolution = RX_NEW(arena, rx_resolution);
        *resolution = rx_resolve_requests(&sent->all);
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
