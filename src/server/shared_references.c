#include "server/shared_references.h"

#include "server/made_schemas.h"
#include "server/maps.h"

typedef struct {
    rx_text tool;
    const rx_value *root, *target;
} definition;

typedef struct {
    rx_arena *lasting;
    rx_shared_references *shared;
    rx_schema_graph *graph;
    rx_text tool;
    rx_text_map seen;
    rx_text reference;       /* the latest */
    const definition *clash; /* NULL until one is found */
} search;

static bool agrees_with_others(void *user, const rx_schema_group *map) {
    search *s = user;
    const rx_value *reference = rx_value_get(map->value, "$ref");
    if (!rx_value_is(reference, RX_VALUE_STRING) ||
        !rx_text_map_put(s->graph->lookup.arena, &s->seen, rx_value_text(reference), s)) {
        return true;
    }
    s->reference = rx_value_text(reference);
    const rx_schema *target = rx_resolve(&s->graph->root, s->reference).schema;
    const definition *known = rx_text_map_get(&s->shared->by_text, s->reference);
    if (target && !known) {
        definition own = {s->tool, s->graph->root.value, target->value};
        rx_text_map_put(s->lasting, &s->shared->by_text, s->reference,
                        rx_arena_copy(s->lasting, &own, 1, sizeof own));
    } else if (target && known->root != s->graph->root.value &&
               !rx_may_constrain_alike(known->target, target->value)) {
        s->clash = known;
    }
    return !s->clash;
}

rx_finding rx_share_references(rx_arena *arena, rx_arena *lasting, rx_shared_references *shared,
                               const rx_server *server, rx_text name, const rx_value *schema) {
    rx_arena scratch = {0};
    search s = {.lasting = lasting,
                .shared = shared,
                .graph = rx_index_schemas(&scratch, schema),
                .tool = name};
    rx_visit_maps(&(rx_schema_query){.schema = schema}, agrees_with_others, &s);
    rx_arena_free(&scratch);
    if (!s.clash) {
        return (rx_finding){0};
    }
    return (rx_finding){
        .rule = rx_rule_at(RX_RULE_BROKEN_KEYWORD),
        .severity = RX_SEVERITY_ERROR,
        .message = rx_format(arena, "%s holds two tools to one schema for '%.*s'", server->title,
                             RX_TEXT_ARGS(s.reference)),
        .reason = rx_format(arena, "'%.*s' and '%.*s' define it differently, and share one grammar",
                            RX_TEXT_ARGS(s.clash->tool), RX_TEXT_ARGS(name)),
        .help = "rename one of the two definitions, or write out what a reference leads to"};
}
