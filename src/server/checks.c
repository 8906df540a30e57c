#include "server/checks.h"

#include "dialect/profile.h"
#include "dialect/server.h"
#include "server/maps.h"

static bool holds(const rx_condition *condition, const rx_schema_query *query, const rx_value *map,
                  const rx_value **blamed) {
    bool is_untyped_string = query->is_string && map == query->schema && !rx_value_get(map, "type");
    return rx_condition_holds(condition, map, is_untyped_string ? "string" : NULL, blamed);
}

typedef struct {
    const rx_condition *condition;
    const rx_schema_query *query;
} search;

static bool fails_on(void *user, const rx_schema_group *map) {
    const search *s = user;
    return !holds(s->condition, s->query, map->value, NULL);
}

bool rx_holds_anywhere(const rx_condition *condition, const rx_schema_query *query) {
    return !rx_visit_maps(query, fails_on, &(search){condition, query});
}

static rx_keyword_result refusal(rx_arena *arena, const rx_schema_group *map, const rx_value *key,
                                 const rx_hosting *hosting, const rx_schema_check *check) {
    const rx_rule *rule = rx_rule_at(RX_RULE_UNSUPPORTED_KEYWORD);
    rx_text name = key ? rx_value_text(key) : rx_text_of("this schema");
    return (rx_keyword_result){
        .status = RX_STATUS_REJECTED,
        .schema = map->value,
        .key = key,
        .group = map,
        .finding = {.rule = rule,
                    .severity = RX_SEVERITY_ERROR,
                    .message = rx_format(arena, "%s rejects %.*s before it reaches %s",
                                         hosting->server->title, RX_TEXT_ARGS(name),
                                         hosting->hosted->name),
                    .reason = rx_format(arena, "%s itself refuses %s", hosting->server->product,
                                        check->reason),
                    .help = rule->help},
        .concerns_pattern =
            RX_TEXT_IS_ANY(name, "minLength", "maxLength") && rx_value_get(map->value, "pattern"),
    };
}

typedef struct {
    rx_arena *arena;
    const rx_schema_query *query;
    const rx_hosting *hosting;
    rx_keyword_support *support;
    rx_keyword_list found;
    rx_marks refused; /* by the address of the map, and the number of the key in it */
} review;

static bool add_refusals_of(void *user, const rx_schema_group *map) {
    review *r = user;
    rx_schema_group *kept = NULL;
    for (size_t i = 0; i < r->hosting->hosted->checks.count; i++) {
        const rx_schema_check *check = &r->hosting->hosted->checks.items[i];
        const rx_value *key = NULL;
        if (!holds(&check->condition, r->query, map->value, &key) ||
            !rx_marks_set_at(&r->refused, (uintptr_t)map->value,
                             rx_member_number(map->value, key))) {
            continue;
        }
        if (!kept) {
            kept = rx_arena_copy(r->arena, map, 1, sizeof *map);
            kept->pointer = rx_text_copy(r->arena, map->pointer);
        }
        rx_arena scratch = {0};
        rx_keyword_result result = refusal(&scratch, kept, key, r->hosting, check);
        rx_keyword_list_add(r->arena, &r->found, &result);
        r->support->borrowed += map->starts_at_root;
        rx_arena_free(&scratch);
    }
    return true;
}

void rx_add_refusals(rx_arena *arena, const rx_schema_query *query, const rx_dialect *backend,
                     rx_keyword_support *support) {
    rx_arena scratch = {0};
    review r = {arena, query, backend->hosting, support, {0}, {.arena = &scratch}};
    if (r.hosting->hosted->checks.count) {
        rx_visit_subschemas(query, &r.hosting->server->checked_keywords, add_refusals_of, &r);
    }
    if (r.found.count) {
        for (size_t i = 0; i < support->keywords.count; i++) {
            rx_keyword_result result = rx_keyword_at(&support->keywords, i);
            if (!rx_marks_test_at(&r.refused, (uintptr_t)result.schema,
                                  rx_member_number(result.schema, result.key))) {
                rx_keyword_list_add(arena, &r.found, &result);
            }
        }
        support->keywords = r.found;
        support->is_accepted = false;
    }
    rx_arena_free(&scratch);
}
