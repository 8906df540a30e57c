#include "check/ignored_patterns.h"

#include <stdlib.h>

#include "base/table.h"
#include "dialect/keywords.h"
#include "dialect/profile.h"

typedef struct {
    const rx_entry *entry;
    const rx_value *holder;
    const char *keyword;
} pattern_site;

/* The findings of one support, as they bear on patterns. */
struct rx_ignored_index {
    bool is_made;
    rx_marks ignored; /* the schemas whose very `pattern` (0) or `patternProperties` (1) is */
    /* Sorted hashes of the pointers to the schemas with a finding about a keyword that may keep
     * others from being read. A collision could only make a verdict worse. */
    uint64_t *blocked;
    size_t blocked_count;
};

static int by_value(const void *first, const void *second) {
    uint64_t a = *(const uint64_t *)first;
    uint64_t b = *(const uint64_t *)second;
    return (a > b) - (a < b);
}

static bool may_block(rx_text keyword) {
    rx_keyword_kind kind = rx_keyword_kind_of(keyword);
    return (kind != RX_KEYWORD_ASSERTION && kind != RX_KEYWORD_ANNOTATION) ||
           RX_TEXT_IS_ANY(keyword, "enum", "const");
}

static uint64_t hash_of_holder(const rx_constraint *constraint, rx_keyword_result result) {
    rx_arena scratch = {0};
    result.key = NULL;
    rx_text pointer = rx_keyword_pointer(&scratch, constraint, &result);
    uint64_t hash = 0;
    for (size_t i = 0; i < pointer.length; i++) {
        hash = rx_hash_add(hash, (unsigned char)pointer.data[i]);
    }
    rx_arena_free(&scratch);
    return hash;
}

static void make_index(rx_arena *arena, struct rx_ignored_index *index, const rx_keyword_list *list,
                       const rx_constraint *constraint) {
    *index = (struct rx_ignored_index){.is_made = true, .ignored.arena = arena};
    for (size_t i = 0; i < list->count; i++) {
        rx_keyword_result result = rx_keyword_at(list, i);
        rx_text keyword = result.key ? rx_value_text(result.key) : rx_text_of("");
        if (result.status == RX_STATUS_IGNORED &&
            RX_TEXT_IS_ANY(keyword, "pattern", "patternProperties")) {
            rx_marks_set(&index->ignored, result.schema, !rx_text_is(keyword, "pattern"));
        }
        if (result.finding.rule && may_block(keyword)) {
            index->blocked =
                index->blocked ? index->blocked : RX_NEW_ARRAY(arena, uint64_t, list->count - i);
            index->blocked[index->blocked_count++] = hash_of_holder(constraint, result);
        }
    }
    if (index->blocked) {
        qsort(index->blocked, index->blocked_count, sizeof *index->blocked, by_value);
    }
}

static bool contains(rx_text text, const char *part) {
    return rx_text_find(text, part) < text.length;
}

static bool may_be_blocked(const struct rx_ignored_index *index, const rx_entry *entry) {
    rx_text at = entry->pointer;
    /* A reference may lead to a definition from anywhere. */
    if (!index->blocked || entry->constraint->is_lone_pattern || contains(at, "/$defs/") ||
        contains(at, "/definitions/")) {
        return index->blocked;
    }
    uint64_t hash = 0;
    for (size_t i = 0; i < at.length; i++) {
        if (at.data[i] == '/' &&
            bsearch(&hash, index->blocked, index->blocked_count, sizeof hash, by_value)) {
            return true;
        }
        hash = rx_hash_add(hash, (unsigned char)at.data[i]);
    }
    return false;
}

static bool is_harmful(rx_routed *routed, size_t column, pattern_site site) {
    if (!routed->ignored) {
        routed->ignored =
            RX_NEW_ARRAY(&routed->arena, struct rx_ignored_index, routed->target_count);
    }
    struct rx_ignored_index *index = &routed->ignored[column];
    if (!index->is_made) {
        make_index(&routed->arena, index, &routed->routes[column].support.keywords,
                   site.entry->constraint);
    }
    return rx_marks_test(&index->ignored, site.holder,
                         site.entry->context == RX_CONTEXT_PATTERN_PROPERTIES) ||
           may_be_blocked(index, site.entry);
}

/* Those of the finding that its very `pattern` is ignored, if there is one. */
static rx_witnesses witnesses_of(const rx_routed *routed, size_t column, const rx_entry *entry) {
    rx_packed_findings beside = rx_findings_beside(routed, entry);
    for (size_t i = 0; i < beside.count; i++) {
        if (beside.items[i].column != column) {
            continue;
        }
        rx_keyword_result result =
            rx_keyword_at(&routed->routes[column].support.keywords, beside.items[i].index);
        if (result.status == RX_STATUS_IGNORED && result.key &&
            rx_text_is(rx_value_text(result.key), "pattern")) {
            return result.finding.witnesses;
        }
    }
    return (rx_witnesses){0};
}

static pattern_site site_of(const rx_routed *routed, const rx_entry *entry) {
    return (pattern_site){
        entry, entry->constraint->is_lone_pattern ? routed->holder : entry->schema,
        entry->context == RX_CONTEXT_PATTERN_PROPERTIES ? "patternProperties" : "pattern"};
}

static bool is_ignored(const rx_route *route, pattern_site site) {
    return route->is_unconstrained || route->is_idle ||
           (site.holder && rx_support_ignores(&route->support, site.holder, site.keyword));
}

bool rx_source_ignored(const rx_routed *routed, const rx_entry *entry) {
    return is_ignored(&routed->before, site_of(routed, entry));
}

/* Whether the pattern is within an argument that is a list or an object. */
static bool is_in_collection(const rx_entry *entry) {
    size_t start = entry->constraint->pointer.length;
    rx_text at = rx_text_slice(entry->pointer, start < entry->pointer.length ? start : 0,
                               entry->pointer.length);
    if (!rx_text_starts_with(at, "/properties/")) {
        return false;
    }
    at = rx_text_slice(at, rx_text_skip_to(at, sizeof "/properties/" - 1, "/"), at.length);
    return contains(at, "roperties/") || contains(at, "tems/") || contains(at, "/propertyNames/");
}

static bool is_dropped_argument(const rx_route *route, const rx_entry *entry) {
    return route->is_partly_held && !is_in_collection(entry);
}

/* In another syntax a string has neither quotes nor escapes, though a collection is still JSON. */
static void discount_syntax(rx_arena *arena, const rx_route *route, const rx_entry *entry,
                            rx_analysis *result) {
    if (!route->is_other_syntax || result->verdict <= RX_VERDICT_REJECTED ||
        is_in_collection(entry)) {
        return;
    }
    rx_analysis left = {.target = result->target, .verdict = RX_VERDICT_UNKNOWN};
    for (size_t i = 0; i < result->findings.count; i++) {
        rx_finding finding = result->findings.items[i];
        rx_rule_id rule = rx_rule_id_of(finding.rule);
        bool is_of_json = rule == RX_RULE_JSON_ESCAPE || rule == RX_RULE_QUOTE_LEAK ||
                          rule == RX_RULE_UNESCAPED_JSON || rule == RX_RULE_CUT_AFTER_ESCAPE;
        for (size_t j = 0; j < finding.witnesses.count; j++) {
            is_of_json = is_of_json || finding.witnesses.items[j].kind == RX_WITNESS_BROKEN_JSON;
        }
        if (!is_of_json) {
            RX_PUSH(arena, left.findings, finding);
        }
    }
    *result = left;
}

bool rx_discount_ignored(rx_arena *arena, rx_routed *routed, size_t column, const rx_entry *entry,
                         rx_analysis *result) {
    const rx_route *route = &routed->routes[column];
    if (route->is_unused) {
        *result = (rx_analysis){.target = result->target, .verdict = RX_VERDICT_SAME};
        return true;
    }
    if (route->is_in_refused_grammar && result->verdict != RX_VERDICT_INVALID) {
        *result = (rx_analysis){.target = result->target, .verdict = RX_VERDICT_REJECTED};
        return false;
    }
    /* A hosted API may refuse a pattern that it would not enforce. */
    if (route->backend->mode & RX_MODE_LOOSE && result->verdict == RX_VERDICT_REJECTED) {
        return false;
    }
    pattern_site site = site_of(routed, entry);
    bool is_free = route->is_unconstrained || route->is_idle || is_dropped_argument(route, entry);
    bool is_free_tool = is_free && rx_constraint_is_tool(entry->constraint);
    if ((!is_free && !is_ignored(route, site)) ||
        (result->verdict == RX_VERDICT_INVALID && !is_free_tool)) {
        discount_syntax(arena, route, entry, result);
        return false;
    }
    /* Where a profile drops every pattern of this context, the result already says so. */
    if (rx_dialect_handlings(result->target, entry->context)->items[0].action == RX_HANDLE_DROP &&
        !is_free && !rx_source_ignored(routed, entry)) {
        return is_harmful(routed, column, site);
    }
    rx_analysis left = {.target = result->target, .verdict = RX_VERDICT_SAME};
    if (!rx_source_ignored(routed, entry) && (is_free || is_harmful(routed, column, site))) {
        left.witnesses = witnesses_of(routed, column, entry);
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
