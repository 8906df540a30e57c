#include "server/empty_schema.h"

#include "base/limits.h"
#include "extract/detect_schema.h"
#include "schema/reference.h"

typedef struct {
    rx_resolver resolver;
    size_t budget; /* references may form a cycle */
} walk;

static bool allows_all(walk *w, const rx_value *schema);

static bool keyword_allows_all(walk *w, rx_text name, const rx_value *value) {
    if (rx_text_is(name, "$ref")) {
        return allows_all(w, rx_resolve(&w->resolver, rx_value_text(value)));
    }
    if (!RX_TEXT_IS_ANY(name, "allOf", "anyOf")) {
        return !rx_keyword_constrains(name);
    }
    size_t open = 0;
    for (size_t i = 0; i < rx_value_count(value); i++) {
        open += allows_all(w, rx_value_at(value, i));
    }
    return open && (open == rx_value_count(value) || rx_text_is(name, "anyOf"));
}

static bool allows_all(walk *w, const rx_value *schema) {
    if (!w->budget || !rx_value_is(schema, RX_VALUE_MAP)) {
        return rx_value_is_true(schema);
    }
    w->budget--;
    for (size_t i = 0; i < rx_value_count(schema); i++) {
        const rx_value *key = rx_value_key_at(schema, i);
        if (rx_value_is(key, RX_VALUE_UNKNOWN) ||
            !keyword_allows_all(w, rx_value_text(key), rx_value_at(schema, i))) {
            return false;
        }
    }
    /* In code, a spread may bring in more keywords. */
    return !rx_value_is_entangled(schema);
}

/* The key of a member that is the schema that was meant; empty if there is none. */
static rx_text wrapping_key(const rx_value *schema) {
    for (size_t i = 0; i < rx_value_count(schema); i++) {
        if (rx_is_evident_schema(rx_value_at(schema, i))) {
            return rx_value_text(rx_value_key_at(schema, i));
        }
    }
    return rx_text_of("");
}

void rx_check_empty_schema(rx_arena *arena, const rx_request *request, rx_route *route) {
    const rx_value *schema = request->schema.schema;
    walk w = {rx_resolver_for(arena, request->schema.root), RX_MAX_EMPTY_SCHEMA_PARTS};
    if (!allows_all(&w, schema)) {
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
