#include "extract/schema_sets.h"

#include "base/limits.h"
#include "extract/detect_schema.h"
#include "extract/json_string.h"

typedef struct {
    rx_marks entered;
    rx_schema_starts found;
} search;

/* Options and columns have a "type" too, so that alone is not enough. */
static bool is_plainly_schema(const rx_value *value) {
    return (rx_is_evident_schema(value) && rx_is_whole_schema(value, true)) ||
           rx_is_schema_string(value);
}

/* Whether one member is plainly a schema, and most that could be one are. */
static bool is_set(const rx_value *holder, bool is_root) {
    size_t plain = 0;
    size_t others = 0;
    size_t evident = 0;
    for (size_t i = 0; i < rx_value_count(holder); i++) {
        const rx_value *member = rx_value_at(holder, i);
        /* Lists of parameters mark each as required or not. */
        bool is_parameter =
            !is_root && rx_value_is(rx_value_get(member, "required"), RX_VALUE_BOOLEAN);
        if (is_parameter) {
            return false;
        }
        bool is_plain = is_plainly_schema(member);
        bool is_evident = is_plain || rx_is_evident_schema(member);
        /* At the root, a pattern makes up for a key that is no keyword. */
        is_plain |= is_root && is_evident && rx_value_get(member, "pattern");
        plain += is_plain;
        evident += is_evident;
        others += !is_evident && rx_value_count(member);
    }
    return is_root ? plain || evident == rx_value_count(holder) : plain && evident >= others;
}

static void search_below(search *s, const rx_value *holder, size_t wrappers) {
    if (wrappers > RX_MAX_SCHEMA_WRAPPERS || !rx_value_count(holder) ||
        !rx_marks_set(&s->entered, holder, 0)) {
        return;
    }
    bool holds_schemas = is_set(holder, !wrappers);
    for (size_t i = 0; i < rx_value_count(holder); i++) {
        const rx_value *member = rx_value_at(holder, i);
        if (!rx_is_evident_schema(member) && !rx_is_schema_string(member)) {
            search_below(s, member, wrappers + 1);
        } else if (holds_schemas) {
            RX_PUSH(s->entered.arena, s->found, (rx_schema_start){member, RX_ROLE_DEFINITION});
        }
    }
}

rx_schema_starts rx_find_schema_sets(rx_arena *arena, const rx_value *root) {
    search s = {.entered.arena = arena};
    /* The manifest of an editor's extension has schemas for its settings. */
    if (!rx_value_get(root, "contributes")) {
        search_below(&s, root, 0);
    }
    return s.found;
}
