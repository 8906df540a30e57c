#include "report/constraint.h"

#include "base/buffer.h"

rx_text rx_keyword_pointer(rx_arena *arena, const rx_constraint *constraint,
                           const rx_keyword_result *result) {
    rx_buffer pointer = {0};
    rx_buffer_add(&pointer,
                  result->starts_at_root ? constraint->root_pointer : constraint->pointer);
    rx_buffer_add(&pointer, result->pointer);
    return rx_buffer_finish(&pointer, arena);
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
