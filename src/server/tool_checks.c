#include "server/tool_checks.h"

#include "base/limits.h"
#include "regex/syntax/parse.h"
#include "server/made_schemas.h"
#include "server/maps.h"

typedef struct {
    rx_arena *arena;
    const rx_hosting *hosting;
    const char *refusal;
} review;

static void check_pattern(review *r, const rx_schema_group *map, const char *keyword,
                          const rx_value *pattern) {
    if (r->refusal || !r->hosting->tool_reader || !rx_value_is(pattern, RX_VALUE_STRING) ||
        rx_value_text(pattern).length > RX_MAX_PATTERN_BYTES) {
        return;
    }
    rx_arena scratch = {0};
    rx_syntax syntax = rx_parse(&scratch, r->hosting->tool_reader, rx_value_text(pattern));
    if (!syntax.root && syntax.error.effect == RX_ERROR_REFUSES) {
        const rx_server *server = r->hosting->server;
        r->refusal = rx_format(r->arena, "%s itself reads %.*s/%s as a %s pattern: %s",
                               server->product, RX_TEXT_ARGS(map->pointer), keyword,
                               server->tool_schemas.parser, syntax.error.reason);
    }
    rx_arena_free(&scratch);
}

static bool passes(void *user, const rx_schema_group *map) {
    review *r = user;
    const rx_server *server = r->hosting->server;
    for (size_t i = 0; !r->refusal && i < server->tool_schemas.checks.count; i++) {
        const rx_schema_check *check = &server->tool_schemas.checks.items[i];
        const rx_value *key = NULL;
        if (rx_condition_holds(&check->condition, map->value, NULL, &key)) {
            rx_text name = key ? rx_value_text(key) : rx_text_of("");
            r->refusal = rx_format(r->arena, "%s itself refuses %s (%.*s/%.*s)", server->product,
                                   check->reason, RX_TEXT_ARGS(map->pointer), RX_TEXT_ARGS(name));
        }
    }
    check_pattern(r, map, "pattern", rx_value_get(map->value, "pattern"));
    const rx_value *keyed = rx_value_get(map->value, "patternProperties");
    for (size_t i = 0; rx_value_is(keyed, RX_VALUE_MAP) && i < rx_value_count(keyed); i++) {
        check_pattern(r, map, "patternProperties", rx_value_key_at(keyed, i));
    }
    return !r->refusal;
}

const char *rx_tool_refusal(rx_arena *arena, const rx_hosting *hosting, const rx_value *schema) {
    const rx_server *server = hosting->server;
    review r = {arena, hosting, NULL};
    if (schema && (server->tool_schemas.checks.count || hosting->tool_reader)) {
        rx_arena scratch = {0};
        rx_schema_query query = {
            .schema = rx_standard_types(&scratch, schema, &server->tool_schemas.type_names)};
        rx_visit_subschemas(&query, &server->checked_keywords, passes, &r);
        rx_arena_free(&scratch);
    }
    return r.refusal;
}
