#include "check/find_fix.h"

#include "check/terminal_fix.h"
#include "document/document.h"
#include "extract/examples.h"
#include "regex/analysis/lengths.h"
#include "server/route.h"

/* For a pattern that is sound by itself. */
static const char *obstacle_beside(rx_arena *arena, const rx_outcome *outcome,
                                   const rx_fix *by_hand) {
    for (size_t i = 0; i < outcome->findings.count; i++) {
        rx_finding finding = rx_outcome_finding(arena, outcome, i);
        if (finding.scope != RX_ABOUT_KEYWORD || finding.severity < RX_SEVERITY_WARNING) {
            continue;
        }
        if (by_hand->folds_lengths || by_hand->repeats_lengths) {
            return rx_format(arena,
                             "other places may override or share the length limits; if none "
                             "does, drop them and write %s",
                             by_hand->pattern.data);
        }
        if (RX_TEXT_IS_ANY(finding.keyword, "minLength", "maxLength")) {
            return "check the length limits in the application";
        }
        return rx_format(arena, "%s, and no rewrite of the pattern changes that", finding.message);
    }
    return NULL;
}

static bool has_fault_of_its_own(const rx_outcome *outcome) {
    for (size_t i = 0; i < outcome->result_count; i++) {
        if (rx_pattern_severity(outcome, i) >= RX_SEVERITY_WARNING) {
            return true;
        }
    }
    return false;
}

/* Whether the target has trouble with a length beside even the plainest pattern. */
static bool has_trouble_with_lengths(rx_arena *arena, const rx_dialect *target) {
    const char *json =
        "{\"type\": \"string\", \"pattern\": \"^a*$\", \"minLength\": 1, \"maxLength\": 2}";
    const rx_value *schema = rx_read_json(arena, rx_text_of(json)).roots.items[0];
    rx_request request = {.kind = RX_CONSTRAINT_SCHEMA,
                          .schema = {.schema = schema, .root = schema}};
    rx_route route = rx_route_request(arena, &request, target, (rx_deployment){0});
    for (size_t i = 0; i < route.support.keywords.count; i++) {
        if (rx_keyword_at(&route.support.keywords, i).status != RX_STATUS_ENFORCED) {
            return true;
        }
    }
    return false;
}

static bool mishandles_lengths(rx_checker *checker, rx_arena *arena, const rx_dialect *target) {
    uintptr_t key = (uintptr_t)target;
    bool *does = rx_text_map_get(&checker->length_troubles, RX_BYTES_OF(key));
    if (!does) {
        does = RX_NEW(&checker->arena, bool);
        *does = has_trouble_with_lengths(arena, target);
        rx_text_map_put(&checker->arena, &checker->length_troubles, RX_BYTES_OF(key), does);
    }
    return *does;
}

static void show(rx_arena *arena, rx_examples *shown, const rx_value *value) {
    if (rx_value_is(value, RX_VALUE_STRING)) {
        RX_PUSH(arena, *shown, (rx_example){.written = value, .accept = true});
    }
}

static rx_examples values_beside(rx_arena *arena, const rx_entry *entry) {
    rx_examples shown = {0};
    const char *const *key = RX_NAMES("default", "const", "example", "examples", "enum");
    for (; entry->context == RX_CONTEXT_SCHEMA && *key; key++) {
        const rx_value *value = rx_value_get(entry->schema, *key);
        show(arena, &shown, value);
        for (size_t i = 0; rx_value_is(value, RX_VALUE_LIST) && i < rx_value_count(value); i++) {
            show(arena, &shown, rx_value_at(value, i));
        }
    }
    return shown;
}

rx_fix_request rx_fix_request_for(rx_checker *checker, rx_arena *arena, const rx_outcome *outcome,
                                  rx_fix_options options) {
    const rx_entry *entry = outcome->entry;
    rx_dialect_finder *finder = checker->options.finder;
    const char *error = NULL;
    rx_validator validator = {.in_code_units = entry->validator.in_code_units,
                              .from_start = entry->validator.from_start};
    if (entry->validator.dialect) {
        validator.dialect = rx_finder_find(finder, rx_text_of(entry->validator.dialect), &error);
    }
    rx_width lengths;
    bool has_lengths = rx_schema_lengths(entry->schema, &lengths);
    bool is_mishandled = false;
    for (size_t i = 0; has_lengths && !is_mishandled && i < outcome->result_count; i++) {
        is_mishandled = mishandles_lengths(checker, arena, outcome->backends[i]);
    }
    bool may_fold = (options.may_drop_lengths || options.may_repeat_lengths) &&
                    entry->context == RX_CONTEXT_SCHEMA;
    if (may_fold && is_mishandled && options.has_one_engine) {
        validator = (rx_validator){0};
    }
    bool drops_flags = options.may_drop_flags && entry->lost_flags;
    return (rx_fix_request){.query = rx_outcome_query(outcome),
                            .targets = outcome->backends,
                            .target_count = outcome->result_count,
                            .examples = rx_entry_examples(arena, entry),
                            .shown = values_beside(arena, entry),
                            .flags = drops_flags ? entry->lost_flags->letters : NULL,
                            .keeps_lengths = may_fold && !options.may_drop_lengths,
                            .counts_code_units = may_fold && entry->in_code &&
                                                 entry->notation == RX_NOTATION_JAVASCRIPT,
                            .schema = may_fold ? entry->schema : NULL,
                            .targets_mishandle_lengths = is_mishandled,
                            .stand_in = rx_finder_default_source(finder, entry->context),
                            .validator = validator,
                            .anchors = options.anchors,
                            .prefers_exact = options.prefers_exact,
                            .must_be_exact = entry->narrowing_widens};
}

rx_fix rx_fix_for(rx_checker *checker, rx_arena *arena, const rx_outcome *outcome,
                  rx_fix_options options) {
    const rx_entry *entry = outcome->entry;
    if (rx_entry_is_runtime(entry)) {
        return (rx_fix){.obstacle = "it is built at run time"};
    }
    if (entry->lost_flags && !options.may_drop_flags) {
        return (rx_fix){.obstacle = RX_LOST_FLAGS_OBSTACLE};
    }
    rx_fix_request request = rx_fix_request_for(checker, arena, outcome, options);
    bool may_fold = request.schema != NULL;
    rx_fix fix = *rx_cached_fix(checker->cache, &request);
    /* If only a keyword is at fault, no rewrite helps but one that takes the lengths in. */
    bool is_same = fix.kind != RX_FIX_NONE && rx_text_equal(fix.pattern, entry->pattern);
    bool is_in_vain =
        !fix.folds_lengths && (is_same || (!fix.repeats_lengths && !has_fault_of_its_own(outcome)));
    if (is_in_vain || (fix.kind == RX_FIX_NONE && !fix.obstacle)) {
        request.schema = entry->schema;
        request.keeps_lengths = true;
        const rx_fix *by_hand = may_fold ? &fix : rx_cached_fix(checker->cache, &request);
        return (rx_fix){.obstacle = obstacle_beside(arena, outcome, by_hand)};
    }
    return rx_fit_fix_to_grammar(arena, outcome, fix);
}
