#include "cli/unseen.h"

#include <string.h>

#include "dialect/profile.h"
#include "inventory/keywords.h"

typedef struct {
    const rx_entry *entry;
    const rx_value *holder;
    const char *keyword;
} pattern_site;

/* Whether the result says what becomes of the very keyword that holds the pattern. */
static bool is_about(const rx_keyword_result *result, pattern_site site) {
    if (!result->key || rx_value_offset(result->schema) != rx_value_offset(site.holder)) {
        return false;
    }
    rx_text key = rx_value_text(result->key);
    return rx_text_is(key, site.keyword) ||
           (result->concerns_pattern && site.entry->context != RX_CONTEXT_PATTERN_PROPERTIES &&
            !RX_TEXT_IS_ANY(key, "minLength", "maxLength"));
}

static bool contains(rx_text text, const char *part) {
    return rx_text_find(text, part) < text.length;
}

/* A reference may lead to a definition from anywhere. */
static bool may_lie_on_the_way(rx_arena *arena, const rx_keyword_result *result,
                               const rx_entry *entry) {
    rx_text key = result->key ? rx_value_text(result->key) : rx_text_of("");
    rx_keyword_kind kind = rx_keyword_kind_of(key);
    if ((kind == RX_KEYWORD_ASSERTION || kind == RX_KEYWORD_ANNOTATION) &&
        !RX_TEXT_IS_ANY(key, "enum", "const")) {
        return false;
    }
    rx_text holder = rx_keyword_pointer(arena, entry->constraint, result);
    while (result->key && holder.length && holder.data[--holder.length] != '/') {
    }
    rx_text at = entry->pointer;
    return entry->constraint->is_lone_pattern || contains(at, "/$defs/") ||
           contains(at, "/definitions/") ||
           (at.length > holder.length && at.data[holder.length] == '/' &&
            memcmp(at.data, holder.data, holder.length) == 0);
}

/* Sets `*witnesses` if a finding is about the pattern itself. */
static bool is_harmful(const rx_schema_survey *survey, pattern_site site, rx_witnesses *witnesses) {
    bool is_direct = false;
    for (size_t i = 0; i < survey->keywords.count; i++) {
        const rx_keyword_result *result = &survey->keywords.items[i];
        if (result->fate == RX_FATE_IGNORED && is_about(result, site)) {
            is_direct = true;
            if (result->finding.rule) {
                /* That of patternProperties is a whole object, and so no key. */
                bool is_string = site.entry->context != RX_CONTEXT_PATTERN_PROPERTIES;
                *witnesses =
                    is_string && result->concerns_pattern ? result->finding.witnesses : *witnesses;
                return true;
            }
        }
    }
    rx_arena scratch = {0};
    bool found = false;
    for (size_t i = 0; i < survey->keywords.count && !is_direct && !found; i++) {
        const rx_keyword_result *result = &survey->keywords.items[i];
        found = result->finding.rule && may_lie_on_the_way(&scratch, result, site.entry);
    }
    rx_arena_free(&scratch);
    return found;
}

static pattern_site site_of(const rx_routed *routed, const rx_entry *entry) {
    return (pattern_site){
        entry, entry->constraint->is_lone_pattern ? routed->holder : entry->schema,
        entry->context == RX_CONTEXT_PATTERN_PROPERTIES ? "patternProperties" : "pattern"};
}

static bool is_unseen(const rx_route *route, pattern_site site) {
    return route->is_unconstrained ||
           (site.holder && rx_survey_ignores(&route->survey, site.holder, site.keyword));
}

bool rx_was_unseen(const rx_routed *routed, const rx_entry *entry) {
    return is_unseen(&routed->before, site_of(routed, entry));
}

bool rx_discount_unseen(rx_arena *arena, const rx_routed *routed, size_t column,
                        const rx_entry *entry, rx_result *result) {
    const rx_route *route = &routed->routes[column];
    pattern_site site = site_of(routed, entry);
    if (!is_unseen(route, site) || result->verdict == RX_VERDICT_INVALID) {
        return false;
    }
    /* Where a profile drops every pattern of this context, the result already says so. */
    if (rx_dialect_handlings(result->target, entry->context)->items[0].action == RX_HANDLE_DROP &&
        !route->is_unconstrained && !rx_was_unseen(routed, entry)) {
        return is_harmful(&route->survey, site, &(rx_witnesses){0});
    }
    rx_result left = {.target = result->target, .verdict = RX_VERDICT_SAME};
    if (!rx_was_unseen(routed, entry) &&
        (route->is_unconstrained || is_harmful(&route->survey, site, &left.witnesses))) {
        left.verdict = entry->context == RX_CONTEXT_PATTERN_PROPERTIES ? RX_VERDICT_NARROWER
                                                                       : RX_VERDICT_WIDER;
    }
    /* That an example contradicts the source holds on any target. */
    for (size_t i = 0; i < result->findings.count; i++) {
        if (result->findings.items[i].rule == rx_rule_at(RX_RULE_EXAMPLE_CONTRADICTED)) {
            RX_PUSH(arena, left.findings, result->findings.items[i]);
        }
    }
    *result = left;
    return true;
}
