#include "server/empty_schema.h"

#include "base/limits.h"
#include "schema/vocabulary.h"

static bool allows_all(const rx_schema *schema, size_t *budget);

static bool keyword_allows_all(const rx_schema *schema, rx_keyword keyword, size_t *budget) {
    if (keyword == RX_KW_REF) {
        return allows_all(rx_schema_target(schema), budget);
    }
    if (keyword != RX_KW_ALL_OF && keyword != RX_KW_ANY_OF) {
        return !rx_is_constraining(keyword);
    }
    size_t open = 0;
    for (size_t i = 0; i < rx_schema_count(schema, keyword); i++) {
        open += allows_all(rx_schema_at(schema, keyword, i), budget);
    }
    return open && (open == rx_schema_count(schema, keyword) || keyword == RX_KW_ANY_OF);
}

/* The budget ends a cycle of references. */
static bool allows_all(const rx_schema *schema, size_t *budget) {
    if (!*budget || !rx_schema_is_object(schema)) {
        return rx_schema_is_true(schema);
    }
    --*budget;
    /* In code, a spread or a computed key may bring in more keywords. */
    bool allows = !rx_value_shares_members(schema->value);
    for (size_t i = 0; allows && i < schema->count; i++) {
        allows = keyword_allows_all(schema, schema->members[i].keyword, budget);
    }
    for (size_t i = 0; allows && i < rx_value_count(schema->value); i++) {
        allows = !rx_value_is(rx_value_key_at(schema->value, i), RX_VALUE_UNKNOWN);
    }
    return allows;
}

/* The key of a member that is the schema that was meant; empty if there is none. */
static rx_text wrapping_key(const rx_schema *schema) {
    for (size_t i = 0; i < rx_value_count(schema->value); i++) {
        const rx_schema *member = rx_subschema(schema, rx_value_at(schema->value, i));
        bool is_schema = rx_declared_types(member) != RX_TYPE_ANY ||
                         rx_schema_get(member, RX_KW_REF) || rx_schema_get(member, RX_KW_SCHEMA);
        for (size_t j = 0; j < member->count; j++) {
            rx_keyword keyword = member->members[j].keyword;
            is_schema |= rx_holds_schemas(keyword) && rx_schema_count(member, keyword) &&
                         !rx_allows_anything(rx_schema_at(member, keyword, 0));
        }
        if (is_schema) {
            return rx_value_text(rx_value_key_at(schema->value, i));
        }
    }
    return rx_text_of("");
}

void rx_check_empty_schema(rx_arena *arena, const rx_request *request, rx_route *route) {
    const rx_schema_query *query = &request->schema;
    const rx_schema *schema = rx_schema_for(
        query->index ? query->index : rx_index_schemas(arena, query->root), query->schema);
    size_t budget = RX_MAX_EMPTY_SCHEMA_PARTS;
    if (!allows_all(schema, &budget)) {
        return;
    }
    const rx_rule *rule = rx_rule_at(RX_RULE_EMPTY_SCHEMA);
    rx_finding finding = {
        .rule = rule,
        .severity = RX_SEVERITY_WARNING,
        .message = rx_format(arena, "%s can emit any JSON value for this schema",
                             rx_dialect_describe(route->backend)->title),
        .reason = "it has no keyword that constrains the answer",
        .help = rule->help,
        .witnesses = {.items = {{RX_WITNESS_GAINED, rx_text_of("7")}}, .count = 1}};
    rx_text key = wrapping_key(schema);
    if (key.length) {
        finding.severity = RX_SEVERITY_ERROR;
        finding.reason = rx_format(
            arena, "'%.*s' is no keyword, so the schema under it is not read", RX_TEXT_ARGS(key));
        finding.help = "send the schema itself, without its wrapper";
    }
    RX_PUSH(arena, route->findings, finding);
}
