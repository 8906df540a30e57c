#include "server/checks.h"

#include "dialect/profile.h"
#include "dialect/server.h"

static bool holds(const rx_condition *condition, const rx_schema_query *query, const rx_value *map,
                  const rx_value **blamed) {
    bool is_untyped_string = query->is_string && map == query->schema && !rx_value_get(map, "type");
    return rx_condition_holds(condition, map, is_untyped_string ? "string" : NULL, blamed);
}

bool rx_holds_anywhere(const rx_condition *condition, const rx_schema_query *query,
                       const rx_nested_maps *maps) {
    bool found = false;
    for (size_t i = 0; !found && i < maps->maps.count; i++) {
        found = holds(condition, query, maps->maps.items[i].map, NULL);
    }
    return found;
}

/* Whether the source's server refuses this too, so that the move changes nothing. */
static bool is_shared(const rx_schema_query *query, const rx_value *map, const rx_value *key) {
    const rx_hosting *hosting = query->source ? query->source->hosting : NULL;
    bool shared = false;
    for (size_t i = 0; hosting && !hosting->is_auto && i < hosting->hosted->checks.count; i++) {
        const rx_value *blamed = NULL;
        shared |= holds(&hosting->hosted->checks.items[i].condition, query, map, &blamed) &&
                  blamed == key;
    }
    return shared;
}

static rx_keyword_result refusal(rx_arena *arena, const rx_schema_query *query,
                                 const rx_nested_map *nested, const rx_value *key,
                                 const rx_hosting *hosting, const rx_schema_check *check) {
    const rx_rule *rule = rx_rule_at(RX_RULE_UNSUPPORTED_KEYWORD);
    rx_text name = key ? rx_value_text(key) : rx_text_of("this schema");
    return (rx_keyword_result){
        .fate = RX_FATE_REJECTED,
        .schema = nested->map,
        .key = key,
        .pointer = rx_pointer_in(arena, nested, key),
        .starts_at_root = nested->way->starts_at_root,
        .finding = {.rule = rule,
                    .severity =
                        is_shared(query, nested->map, key) ? RX_SEVERITY_NOTE : RX_SEVERITY_ERROR,
                    .message = rx_format(arena, "%s rejects %.*s before it reaches %s",
                                         hosting->server->title, RX_TEXT_ARGS(name),
                                         hosting->hosted->name),
                    .reason = rx_format(arena, "%s itself refuses %s", hosting->server->product,
                                        check->reason),
                    .help = rule->help},
        .concerns_pattern =
            RX_TEXT_IS_ANY(name, "minLength", "maxLength") && rx_value_get(nested->map, "pattern"),
    };
}

/* Says whether the keyword is new to `seen`. */
static bool mark(rx_arena *arena, rx_text_map *seen, const rx_value *map, const rx_value *key) {
    uintptr_t identity[] = {(uintptr_t)map, (uintptr_t)key};
    return rx_text_map_put(arena, seen, (rx_text){(const char *)identity, sizeof identity}, seen);
}

static bool is_marked(const rx_text_map *seen, const rx_keyword_result *result) {
    uintptr_t identity[] = {(uintptr_t)result->schema, (uintptr_t)result->key};
    return rx_text_map_get(seen, (rx_text){(const char *)identity, sizeof identity}) != NULL;
}

void rx_add_refusals(rx_arena *arena, const rx_schema_query *query, const rx_nested_maps *maps,
                     const rx_dialect *backend, rx_schema_survey *survey) {
    const rx_hosting *hosting = backend->hosting;
    rx_schema_survey merged = {0};
    rx_text_map refused = {0};
    for (size_t i = 0; i < maps->maps.count; i++) {
        const rx_nested_map *nested = &maps->maps.items[i];
        for (size_t j = 0; j < hosting->hosted->checks.count; j++) {
            const rx_schema_check *check = &hosting->hosted->checks.items[j];
            const rx_value *key = NULL;
            if (holds(&check->condition, query, nested->map, &key) &&
                mark(arena, &refused, nested->map, key)) {
                RX_PUSH(arena, merged.keywords, refusal(arena, query, nested, key, hosting, check));
            }
        }
    }
    if (merged.keywords.count == 0) {
        return;
    }
    for (size_t i = 0; i < survey->keywords.count; i++) {
        if (!is_marked(&refused, &survey->keywords.items[i])) {
            RX_PUSH(arena, merged.keywords, survey->keywords.items[i]);
        }
    }
    survey->keywords = merged.keywords;
    survey->is_accepted = false;
}
