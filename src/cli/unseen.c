#include "cli/unseen.h"

#include "dialect/profile.h"
#include "inventory/keywords.h"

typedef struct {
    const rx_entry *entry;
    const rx_value *holder;
    const char *keyword;
} pattern_site;

/* The findings of one survey, as they bear on patterns. */
struct rx_unseen_index {
    bool is_made;
    /* By direct_key, where the very keyword that holds a pattern is ignored: the witness, or a
     * zeroed one. */
    rx_text_map direct;
    /* The pointers to the schemas that have a finding about a keyword which may keep others from
     * being read. */
    rx_text_map blocked;
};

typedef struct {
    uint32_t offset, is_of_keys;
} direct_key;

static rx_text text_of(const direct_key *key) {
    return (rx_text){(const char *)key, sizeof *key};
}

static bool may_block(rx_text keyword) {
    rx_keyword_kind kind = rx_keyword_kind_of(keyword);
    return (kind != RX_KEYWORD_ASSERTION && kind != RX_KEYWORD_ANNOTATION) ||
           RX_TEXT_IS_ANY(keyword, "enum", "const");
}

static void index_finding(rx_arena *arena, struct rx_unseen_index *index,
                          const rx_constraint *constraint, rx_keyword_result result) {
    rx_text keyword = result.key ? rx_value_text(result.key) : rx_text_of("");
    direct_key key = {(uint32_t)rx_value_offset(result.schema),
                      rx_text_is(keyword, "patternProperties")};
    if (result.fate == RX_FATE_IGNORED && (key.is_of_keys || rx_text_is(keyword, "pattern")) &&
        !rx_text_map_get(&index->direct, text_of(&key))) {
        /* That of patternProperties is a whole object, and so no key. */
        const rx_witnesses *witnesses = &result.finding.witnesses;
        rx_witness *kept = RX_NEW(arena, rx_witness);
        if (result.concerns_pattern && witnesses->count) {
            *kept = witnesses->items[0];
        }
        rx_text_map_put(arena, &index->direct, text_of(&key), kept);
    }
    if (may_block(keyword)) {
        rx_arena scratch = {0};
        result.key = NULL;
        rx_text_map_put(arena, &index->blocked, rx_keyword_pointer(&scratch, constraint, &result),
                        index);
        rx_arena_free(&scratch);
    }
}

static const struct rx_unseen_index *index_for(rx_routed *routed, size_t column,
                                               const rx_constraint *constraint) {
    if (!routed->unseen) {
        routed->unseen = RX_NEW_ARRAY(&routed->arena, struct rx_unseen_index, routed->target_count);
    }
    struct rx_unseen_index *index = &routed->unseen[column];
    const rx_keyword_list *list = &routed->routes[column].survey.keywords;
    for (size_t i = 0; !index->is_made && i < list->count; i++) {
        rx_keyword_result result = rx_keyword_at(list, i);
        if (result.finding.rule) {
            index_finding(&routed->arena, index, constraint, result);
        }
    }
    index->is_made = true;
    return index;
}

static bool contains(rx_text text, const char *part) {
    return rx_text_find(text, part) < text.length;
}

/* A reference may lead to a definition from anywhere. */
static bool may_be_blocked(const rx_text_map *blocked, const rx_entry *entry) {
    rx_text at = entry->pointer;
    if (entry->constraint->is_lone_pattern || contains(at, "/$defs/") ||
        contains(at, "/definitions/")) {
        return blocked->count > 0;
    }
    for (size_t end = 0; end < at.length; end++) {
        if (at.data[end] == '/' && rx_text_map_get(blocked, rx_text_slice(at, 0, end))) {
            return true;
        }
    }
    return false;
}

/* Sets `*witnesses` if a finding about the pattern itself has one. */
static bool is_harmful(rx_routed *routed, size_t column, pattern_site site,
                       rx_witnesses *witnesses) {
    const struct rx_unseen_index *index = index_for(routed, column, site.entry->constraint);
    direct_key key = {(uint32_t)rx_value_offset(site.holder),
                      site.entry->context == RX_CONTEXT_PATTERN_PROPERTIES};
    const rx_witness *direct = rx_text_map_get(&index->direct, text_of(&key));
    if (direct && direct->text.data) {
        *witnesses = (rx_witnesses){{*direct}, 1};
    }
    return direct || may_be_blocked(&index->blocked, site.entry);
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

bool rx_discount_unseen(rx_arena *arena, rx_routed *routed, size_t column, const rx_entry *entry,
                        rx_result *result) {
    const rx_route *route = &routed->routes[column];
    pattern_site site = site_of(routed, entry);
    if (!is_unseen(route, site) || result->verdict == RX_VERDICT_INVALID) {
        return false;
    }
    /* Where a profile drops every pattern of this context, the result already says so. */
    if (rx_dialect_handlings(result->target, entry->context)->items[0].action == RX_HANDLE_DROP &&
        !route->is_unconstrained && !rx_was_unseen(routed, entry)) {
        return is_harmful(routed, column, site, &(rx_witnesses){0});
    }
    rx_result left = {.target = result->target, .verdict = RX_VERDICT_SAME};
    if (!rx_was_unseen(routed, entry) &&
        (route->is_unconstrained || is_harmful(routed, column, site, &left.witnesses))) {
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
