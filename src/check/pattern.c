#include "check/pattern.h"

#include "check/ignored_patterns.h"
#include "dialect/profile.h"
#include "extract/examples.h"
#include "regex/analysis/analyze.h"

static rx_finding about_all_of(const rx_entry *entry, rx_rule_id id, rx_severity severity,
                               const char *message, const char *reason) {
    return (rx_finding){.rule = rx_rule_at(id),
                        .severity = severity,
                        .span = {0, (uint32_t)entry->pattern.length},
                        .message = message,
                        .reason = reason,
                        .help = rx_rule_at(id)->help};
}

/* Builds a new list, as the old one may belong to the cache. */
static void insert_finding(rx_arena *arena, rx_analysis *analysis, rx_finding added) {
    const rx_findings old = analysis->findings;
    analysis->findings = (rx_findings){0};
    size_t i = 0;
    for (; i < old.count && old.items[i].severity >= added.severity; i++) {
        RX_PUSH(arena, analysis->findings, old.items[i]);
    }
    RX_PUSH(arena, analysis->findings, added);
    for (; i < old.count; i++) {
        RX_PUSH(arena, analysis->findings, old.items[i]);
    }
}

/* The proofs knew of no flags, so "same" becomes "unknown". */
static void add_lost_flags(rx_arena *arena, const rx_entry *entry, rx_analysis *analysis) {
    const rx_lost_flags *lost_flags = entry->lost_flags;
    rx_finding finding = about_all_of(entry, RX_RULE_LOST_FLAGS, RX_SEVERITY_WARNING,
                                      lost_flags->message, lost_flags->reason);
    finding.help = lost_flags->help ? lost_flags->help : finding.help;
    finding.place = lost_flags->place;
    insert_finding(arena, analysis, finding);
    if (analysis->verdict == RX_VERDICT_SAME) {
        analysis->verdict = RX_VERDICT_UNKNOWN;
    }
}

static void add_split_character(rx_arena *arena, const rx_query *query, rx_deployment deployment,
                                rx_analysis *analysis) {
    rx_finding finding;
    rx_presence join =
        rx_joins_split_character(arena, query, analysis->target, deployment, &finding);
    if (join != RX_ABSENT) {
        insert_finding(arena, analysis, finding);
        analysis->verdict = rx_worse_verdict(
            analysis->verdict, join == RX_FOUND ? RX_VERDICT_WIDER : RX_VERDICT_UNKNOWN);
    }
}

static bool has_warning(const rx_analysis *analyses, size_t count) {
    for (size_t i = 0; i < count; i++) {
        for (size_t j = 0; j < analyses[i].findings.count; j++) {
            if (analyses[i].findings.items[j].severity >= RX_SEVERITY_WARNING) {
                return true;
            }
        }
    }
    return false;
}

/* The findings for each target under the entry's likely source, good only for their rules, spans
 * and levels. NULL if that source could change nothing for the better. */
static const rx_findings *likely_findings(rx_arena *arena, rx_result_cache *cache, rx_query query,
                                          const rx_outcome *outcome) {
    size_t count = outcome->result_count;
    if (!outcome->entry->likely_source ||
        !has_warning(rx_cached_results(cache, &query, outcome->backends, count), count)) {
        return NULL;
    }
    query.source = outcome->entry->likely_source;
    const rx_analysis *analyses = rx_cached_results(cache, &query, outcome->backends, count);
    rx_findings *findings = RX_NEW_ARRAY(arena, rx_findings, count);
    for (size_t i = 0; i < count; i++) {
        for (size_t j = 0; j < analyses[i].findings.count; j++) {
            RX_PUSH(arena, findings[i], analyses[i].findings.items[j]);
        }
    }
    return analyses[0].verdict == RX_VERDICT_INVALID ? NULL : findings;
}

static bool has_like(const rx_findings *findings, const rx_finding *wanted) {
    for (size_t i = 0; i < findings->count; i++) {
        const rx_finding *found = &findings->items[i];
        if (found->rule == wanted->rule && found->span.start == wanted->span.start &&
            found->severity >= wanted->severity) {
            return true;
        }
    }
    return false;
}

/* Builds a new list, as the old one may belong to the cache. */
static void point_to_likely_source(rx_arena *arena, const rx_entry *entry,
                                   const rx_findings *likely, rx_analysis *analysis) {
    const rx_findings old = analysis->findings;
    analysis->findings = (rx_findings){0};
    for (size_t i = 0; i < old.count; i++) {
        rx_finding finding = old.items[i];
        if (!finding.example && !has_like(likely, &finding)) {
            finding.help =
                rx_format(arena,
                          "%s%sthis schema looks like Pydantic's, whose validator reads the "
                          "pattern otherwise: to clear this, give --from %s, or check the source, "
                          "or use --import",
                          finding.help ? finding.help : "", finding.help ? "; " : "",
                          entry->likely_source->info.name);
        }
        RX_PUSH(arena, analysis->findings, finding);
    }
}

static void take_analysis(rx_arena *arena, rx_outcome *outcome, size_t column,
                          const rx_analysis *analysis) {
    const rx_entry *entry = outcome->entry;
    outcome->results[column].verdict = analysis->verdict;
    outcome->results[column].witnesses = analysis->witnesses;
    for (size_t i = 0; i < analysis->findings.count; i++) {
        rx_finding finding = analysis->findings.items[i];
        finding.column = column;
        if (!finding.place.end) {
            finding.place = finding.example ? rx_entry_locate_value(entry, finding.example->written)
                                            : rx_entry_locate(entry, finding.span);
        }
        if (entry->help_if_invalid && finding.rule == rx_rule_at(RX_RULE_INVALID_PATTERN)) {
            finding.help = entry->help_if_invalid;
        }
        rx_outcome_add(arena, outcome, finding);
    }
}

static void add_findings_beside(rx_arena *arena, const rx_routed *routed, rx_outcome *outcome) {
    rx_packed_findings beside = rx_findings_beside(routed, outcome->entry);
    for (size_t i = 0; i < beside.count; i++) {
        RX_PUSH(arena, outcome->findings, beside.items[i]);
        rx_result *result = &outcome->results[beside.items[i].column];
        if (rx_keyword_at(result->keywords, beside.items[i].index).status == RX_STATUS_REJECTED &&
            result->verdict > RX_VERDICT_REJECTED && !result->is_ignored) {
            result->verdict = RX_VERDICT_REJECTED;
            result->witnesses.count = 0;
        }
    }
}

static void note_runtime(rx_arena *arena, rx_outcome *outcome) {
    rx_finding note = about_all_of(outcome->entry, RX_RULE_NOT_ANALYSABLE, RX_SEVERITY_NOTE,
                                   "this constraint is not analysable",
                                   "its value is known only when the program runs");
    for (size_t i = 0; i < outcome->result_count; i++) {
        take_analysis(arena, outcome, i,
                      &(rx_analysis){.verdict = RX_VERDICT_UNKNOWN, .findings = {&note, 1, 1}});
    }
}

void rx_check_pattern(rx_arena *arena, rx_result_cache *cache, rx_routed *routed,
                      rx_deployment deployment, rx_outcome *outcome) {
    const rx_entry *entry = outcome->entry;
    size_t count = outcome->result_count;
    if (rx_entry_is_runtime(entry)) {
        note_runtime(arena, outcome);
        return;
    }
    /* A pattern that takes effect for the first time has no baseline but what its author meant. */
    /* Nor has one from a hosted API, on which its meaning was never measured. */
    if (outcome->source->service ||
        (outcome->source == routed->source && rx_source_ignored(routed, entry))) {
        outcome->source = rx_dialect_handlings(outcome->source, entry->context)->items[0].author;
    }
    rx_query query = {entry->pattern, entry->context, outcome->source};
    const rx_findings *likely = likely_findings(arena, cache, query, outcome);
    const rx_analysis *alone =
        rx_check_examples(arena, &query, rx_entry_examples(arena, entry),
                          rx_cached_results(cache, &query, outcome->backends, count), count);
    for (size_t i = 0; i < count; i++) {
        rx_analysis analysis = alone[i];
        rx_finding token;
        if (likely) {
            point_to_likely_source(arena, entry, &likely[i], &analysis);
        }
        if (entry->lost_flags) {
            add_lost_flags(arena, entry, &analysis);
        }
        outcome->results[i].is_ignored = rx_discount_ignored(arena, routed, i, entry, &analysis);
        if (!outcome->results[i].is_ignored && analysis.verdict > RX_VERDICT_REJECTED &&
            rx_spells_special_token(arena, &query, analysis.target, deployment, &token)) {
            insert_finding(arena, &analysis, token);
        }
        if (!outcome->results[i].is_ignored && analysis.verdict > RX_VERDICT_UNKNOWN) {
            add_split_character(arena, &query, deployment, &analysis);
        }
        take_analysis(arena, outcome, i, &analysis);
    }
    add_findings_beside(arena, routed, outcome);
}
