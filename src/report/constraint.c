#include "report/constraint.h"

#include "base/buffer.h"

rx_text rx_keyword_pointer(rx_arena *arena, const rx_constraint *constraint,
                           const rx_keyword_result *result) {
    rx_buffer pointer = {0};
    rx_buffer_add(&pointer,
                  result->group->starts_at_root ? constraint->root_pointer : constraint->pointer);
    rx_add_keyword_pointer(&pointer, result);
    return rx_buffer_finish(&pointer, arena);
}

rx_span rx_keyword_span(const rx_constraint *constraint, const rx_keyword_result *result) {
    if (!result->key && constraint->is_lone_pattern) {
        return constraint->span;
    }
    return rx_constraint_locate(constraint, result->key ? result->key : result->schema);
}

rx_keyword_finding rx_keyword_finding_of(rx_arena *arena, const rx_constraint *constraint,
                                         const rx_route *routes, rx_finding_stub stub) {
    rx_keyword_result result = rx_keyword_at(&routes[stub.column].support.keywords, stub.index);
    return (rx_keyword_finding){.column = stub.column,
                                .target = routes[stub.column].backend,
                                .span = rx_keyword_span(constraint, &result),
                                .keyword = result.key ? rx_value_text(result.key) : rx_text_of(""),
                                .pointer = constraint->is_lone_pattern
                                               ? constraint->pointer
                                               : rx_keyword_pointer(arena, constraint, &result),
                                .status = result.status,
                                .comment = rx_value_get(result.schema, "$comment"),
                                .finding = result.finding};
}

rx_keyword_finding rx_constraint_finding(rx_arena *arena, const rx_constraint_outcome *outcome,
                                         size_t index) {
    rx_finding_stub stub = outcome->findings.items[index];
    rx_keyword_finding found =
        stub.is_general ? outcome->general.items[stub.index]
                        : rx_keyword_finding_of(arena, outcome->constraint, outcome->routes, stub);
    found.finding.severity = (rx_severity)stub.severity;
    found.is_repeat = stub.is_repeat;
    return found;
}

const char *rx_fallback_clause(rx_arena *arena, const rx_dialect *target, const rx_route *route) {
    return rx_format(arena, "%s falls back to %s: %s", rx_dialect_describe(target)->id,
                     rx_dialect_describe(route->backend)->name, route->fallback_reason);
}

bool rx_constraint_is_opaque(const rx_constraint *constraint) {
    return constraint->kind == RX_CONSTRAINT_GRAMMAR ||
           constraint->kind == RX_CONSTRAINT_STRUCTURAL_TAG || rx_constraint_is_runtime(constraint);
}

bool rx_constraint_is_counted(const rx_constraint *constraint) {
    return !constraint->is_lone_pattern;
}
