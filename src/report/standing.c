#include "report/standing.h"

#include "base/text_map.h"

const char *rx_standing_name(int kind) {
    if (kind == RX_STANDING_FAULTY) {
        return "faulty";
    }
    return kind == RX_STANDING_OPAQUE ? "unknown" : rx_status_name((rx_status)kind);
}

const char *rx_standing_meaning(int kind) {
    static const char *const meanings[RX_STANDING_COUNT] = {
        [RX_STATUS_ENFORCED] = "accepted, and no keyword that matters is ignored",
        [RX_STATUS_IGNORED] = "accepted, but a keyword or all of it is silently ignored",
        [RX_STATUS_REJECTED] = "the server or the backend refuses it",
        [RX_STANDING_FAULTY] = "accepted, but it can break the JSON, fail midway or be slow",
        [RX_STANDING_OPAQUE] = "a grammar, a structural tag, built at run time, or past a limit"};
    return meanings[kind];
}

const char *rx_standing_text(rx_arena *arena, rx_standing standing) {
    const char *name = rx_standing_name(standing.kind);
    return standing.ignored ? rx_format(arena, "%zu %s", standing.ignored, name) : name;
}

static bool is_at_fault(const rx_route *route, const rx_keyword_result *result) {
    return result->finding.rule && !route->is_unconstrained &&
           result->status == (route->is_accepted ? RX_STATUS_IGNORED : RX_STATUS_REJECTED);
}

rx_standing rx_standing_of(const rx_constraint_outcome *outcome, size_t column) {
    const rx_route *route = &outcome->routes[column];
    rx_standing standing = {.kind = RX_STATUS_ENFORCED};
    for (size_t i = 0; route->is_accepted && i < route->support.keywords.count; i++) {
        rx_keyword_result result = rx_keyword_at(&route->support.keywords, i);
        standing.ignored += is_at_fault(route, &result);
    }
    if (!route->is_accepted) {
        standing.kind = RX_STATUS_REJECTED;
    } else if (standing.ignored || route->is_unconstrained) {
        standing.kind = RX_STATUS_IGNORED;
    } else if (rx_constraint_is_opaque(outcome->constraint) || outcome->is_partial) {
        standing.kind = RX_STANDING_OPAQUE;
    }
    for (size_t i = 0; i < outcome->findings.count; i++) {
        const rx_finding_stub *found = &outcome->findings.items[i];
        if (found->column == column && found->severity > standing.severity) {
            standing.severity = (rx_severity)found->severity;
        }
    }
    if (standing.kind == RX_STATUS_ENFORCED && standing.severity >= RX_SEVERITY_WARNING) {
        standing.kind = RX_STANDING_FAULTY;
    }
    return standing;
}

bool rx_has_standing_to_show(const rx_constraint_outcome *outcome) {
    for (size_t i = 0; rx_constraint_is_counted(outcome->constraint) && i < outcome->target_count;
         i++) {
        if (rx_standing_of(outcome, i).kind != RX_STATUS_ENFORCED) {
            return true;
        }
    }
    return outcome->findings.count > 0;
}

const char *rx_constraint_caption(rx_arena *arena, const rx_constraint_outcome *outcome) {
    const rx_constraint *constraint = outcome->constraint;
    rx_buffer caption = {0};
    rx_text_map named = {0};
    rx_buffer_add_string(&caption, rx_constraint_kind_name(constraint->kind));
    for (const rx_route *route = outcome->routes; route < outcome->routes + outcome->target_count;
         route++) {
        for (size_t i = 0; i <= route->support.keywords.count; i++) {
            rx_text name = route->is_unconstrained ? constraint->field.name : rx_text_of("");
            rx_keyword_result result =
                i ? rx_keyword_at(&route->support.keywords, i - 1) : (rx_keyword_result){0};
            if (result.key && is_at_fault(route, &result)) {
                name = rx_value_text(result.key);
            }
            if (name.length && rx_text_map_put(arena, &named, name, NULL)) {
                rx_buffer_format(&caption, "%s%.*s", named.count > 1 ? ", " : ": ",
                                 RX_TEXT_ARGS(name));
            }
        }
    }
    return rx_buffer_finish(&caption, arena).data;
}

size_t rx_column_of(const rx_constraint_outcome *outcome, const rx_dialect *target) {
    size_t column = 0;
    while (column < outcome->target_count && !rx_is_same_target(outcome->targets[column], target)) {
        column++;
    }
    return column;
}

void rx_standing_totals_add(rx_report *report, rx_standing_totals *totals,
                            const rx_constraint_outcome *outcome) {
    if (!rx_constraint_is_counted(outcome->constraint)) {
        return;
    }
    while (totals->count < report->target_count) {
        RX_PUSH(&report->arena, *totals, (rx_standing_count){0});
    }
    for (size_t i = 0; i < totals->count; i++) {
        size_t column = rx_column_of(outcome, report->targets[i]);
        if (column < outcome->target_count) {
            totals->items[i].count++;
            totals->items[i].kinds[rx_standing_of(outcome, column).kind]++;
        }
    }
}

bool rx_standing_totals_show(const rx_standing_totals *totals, int kind) {
    for (size_t i = 0; i < totals->count; i++) {
        if (kind < RX_STANDING_FAULTY || totals->items[i].kinds[kind]) {
            return true;
        }
    }
    return false;
}
