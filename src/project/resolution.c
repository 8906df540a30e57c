#include "project/resolution.h"

#include "server/route.h"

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
