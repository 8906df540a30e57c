#include "report/order.h"

#include "report/terminal.h"

enum { MOST_NAMED = 3 };

rx_finding rx_order_finding(rx_arena *arena, const rx_resolution *resolution) {
    const rx_rule *rule = rx_rule_at(RX_RULE_ORDER_DEPENDENCE);
    rx_buffer reason = {0};
    for (size_t i = 0; i < resolution->groups.count; i++) {
        const rx_request_group *group = &resolution->groups.items[i];
        rx_buffer_add_string(&reason, !i                                 ? "it gives "
                                      : i + 1 < resolution->groups.count ? ", "
                                                                         : " and ");
        rx_add_count(&reason, group->requests.count, "request");
        rx_buffer_format(&reason, " to %s", rx_dialect_describe(group->backend)->name);
    }
    rx_buffer_add_string(&reason, ", but keeps the backend of the first that it serves");
    return (rx_finding){
        .rule = rule,
        .severity = RX_SEVERITY_ERROR,
        .message = rx_format(arena, "on %s, the outcome depends on which request comes first",
                             rx_dialect_describe(resolution->target)->id),
        .reason = rx_buffer_finish(&reason, arena).data,
        .help = rule->help};
}

const char *rx_order_outcome(rx_arena *arena, const rx_resolution *resolution, size_t first) {
    const rx_request_group *groups = resolution->groups.items;
    rx_buffer effects = {0};
    for (size_t i = 0; i < resolution->groups.count; i++) {
        if (i != first) {
            rx_buffer_format(&effects, "%s%s", effects.length ? "; " : "",
                             rx_order_effect(arena, groups[first].backend, groups[i].backend));
        }
    }
    return rx_buffer_finish(&effects, arena).data;
}

static const char *list_requests(rx_arena *arena, const rx_request_group *group) {
    rx_buffer list = {0};
    for (size_t i = 0; i < group->requests.count && i < MOST_NAMED; i++) {
        rx_buffer_format(&list, "%s%s", i ? ", " : "",
                         rx_name_request(arena, &group->requests.items[i]));
    }
    if (group->requests.count > MOST_NAMED) {
        rx_buffer_format(&list, " and %zu more", group->requests.count - MOST_NAMED);
    }
    return rx_buffer_finish(&list, arena).data;
}

rx_diagnostic rx_diagnostic_order(rx_arena *arena, const rx_resolution *resolution,
                                  const rx_finding *finding) {
    const rx_request_place *place = rx_minority(resolution)->requests.items;
    rx_diagnostic diagnostic = {.rule = finding->rule,
                                .severity = finding->severity,
                                .path = place->path,
                                .start = place->position,
                                .end = {place->position.line, place->position.column + 1},
                                .headline = finding->message,
                                .reason = finding->reason};
    for (size_t i = 0; i < resolution->groups.count; i++) {
        const rx_request_group *group = &resolution->groups.items[i];
        const char *name = rx_dialect_describe(group->backend)->name;
        const char *text = rx_format(arena, "%s: %s", name, list_requests(arena, group));
        RX_PUSH(arena, diagnostic.details, (rx_detail){"group", text, NULL});
    }
    for (size_t i = 0; i < resolution->groups.count; i++) {
        const char *text = rx_format(arena, "if %s is first, %s",
                                     rx_dialect_describe(resolution->groups.items[i].backend)->name,
                                     rx_order_outcome(arena, resolution, i));
        RX_PUSH(arena, diagnostic.details, (rx_detail){"order", text, NULL});
    }
    RX_PUSH(arena, diagnostic.details, (rx_detail){"help", finding->help, NULL});
    return diagnostic;
}
