#include "grammar/analyze.h"

#include "grammar/checks.h"
#include "grammar/membership.h"
#include "grammar/reading.h"
#include "schema/keyword_support.h"

static const char *noun_of(const rx_grammar_check *check) {
    return rx_written_syntax(check->query->value) == RX_SYNTAX_TAG ? "structural tag" : "grammar";
}

static void refuse(rx_grammar_check *check, rx_grammar_error error, bool is_told_elsewhere) {
    const char *message =
        rx_format(check->arena, "%s rejects this %s", check->title, noun_of(check));
    check->result.is_accepted = false;
    check->result.refusal = rx_format(check->arena, "%s: %s", message, error.reason);
    check->result.verdict = RX_VERDICT_REJECTED;
    check->result.is_refused_for_part = is_told_elsewhere;
    if (!is_told_elsewhere) {
        rx_add_grammar_finding(check, error.place,
                               (rx_finding){.rule = rx_rule_at(RX_RULE_REFUSED_GRAMMAR),
                                            .severity = RX_SEVERITY_ERROR,
                                            .message = message,
                                            .reason = error.reason,
                                            .help = error.help});
    }
}

/* NULL if the backend compiles it. */
static const char *refusal_of_part(rx_grammar_check *check, const rx_expression *part) {
    if (part->kind == RX_EXPRESSION_REGEX) {
        const char *refusal = rx_texts_of_regex(&check->shared, part).refusal;
        return refusal ? rx_format(check->arena, "%s", refusal) : NULL;
    }
    rx_arena scratch = {0};
    rx_schema_query query = {
        .schema = part->schema, .root = part->schema, .lists_only_findings = true};
    bool is_accepted = rx_find_keyword_support(&scratch, &query, check->shared.target).is_accepted;
    rx_arena_free(&scratch);
    return is_accepted ? NULL : "a schema within it does not compile";
}

/* A part that the author wrote has the finding itself, if the author's text could be read. */
static void check_parts(rx_grammar_check *check, rx_expression_kind kind, bool are_listed) {
    rx_expressions parts =
        rx_grammar_list(&check->shared.pool.arena, check->read, kind, check->read->compiles_unused);
    for (size_t i = 0; i < parts.count && check->result.is_accepted; i++) {
        const rx_expression *part = parts.items[i];
        const char *reason = refusal_of_part(check, part);
        if (reason) {
            refuse(check, (rx_grammar_error){part->place, reason, part->fault_help},
                   are_listed && !part->is_implied);
        }
    }
}

static void check_texts(rx_grammar_check *check) {
    rx_shared_terms *shared = &check->shared;
    shared->steps = check->budget;
    check->symbols = rx_compile_grammar(shared, check->read, RX_SCHEMAS_AS_SYMBOLS, (rx_text){0});
    check->samples =
        check->symbols->has_schemas
            ? rx_compile_grammar(shared, check->read, RX_SCHEMAS_AS_SAMPLES, (rx_text){0})
            : check->symbols;
    const rx_expression *unknown = check->symbols->unknown;
    if (!shared->steps) {
        rx_add_grammar_doubt(check, (rx_grammar_place){check->query->value, {0, 0}},
                             "its terminals are beyond a limit of rxcompat");
        return;
    }
    rx_check_rules(check);
    if (unknown) {
        rx_add_grammar_doubt(check, unknown->place,
                             unknown->kind == RX_EXPRESSION_UNKNOWN && unknown->fault
                                 ? unknown->fault
                                 : "the texts of this part are beyond what rxcompat works out");
    } else {
        rx_check_lexer(check);
        rx_check_reading(check);
        rx_check_end_token(check);
    }
    rx_check_grammar_examples(check);
}

static rx_grammar_reading read_meant(rx_grammar_check *check) {
    rx_meant_grammar *kept = check->query->meant;
    if (!kept) {
        return rx_read_meant_grammar(&check->shared.pool.arena, check->query->value);
    }
    if (!kept->is_read) {
        kept->reading = rx_read_meant_grammar(kept->arena, check->query->value);
        kept->is_read = true;
    }
    return kept->reading;
}

static void check_reading(rx_grammar_check *check, const rx_grammar_reading *reading) {
    rx_grammar_reading meant = read_meant(check);
    bool is_meaning_known = meant.status == RX_GRAMMAR_READ;
    check->read = &reading->grammar;
    check->meant = is_meaning_known ? &meant.grammar : check->read;
    check->result.compiles_unused = check->read->compiles_unused;
    check->budget = rx_grammar_budget(check->read);
    check_parts(check, RX_EXPRESSION_REGEX, is_meaning_known);
    check_parts(check, RX_EXPRESSION_SCHEMA, is_meaning_known);
    if (!check->result.is_accepted) {
        return;
    }
    for (size_t i = 0; i < reading->findings.count; i++) {
        rx_grammar_finding own = reading->findings.items[i];
        rx_add_grammar_finding(check, own.place, own.finding);
    }
    if (!is_meaning_known) {
        rx_add_grammar_doubt(check, meant.error.place,
                             rx_format(check->arena,
                                       "it takes this text, whose meaning is not clear: %s",
                                       meant.error.reason));
    }
    check_texts(check);
}

static rx_grammar_analysis analyze(rx_arena *arena, const rx_grammar_query *query,
                                   const rx_dialect *target) {
    rx_grammar_check check = {.arena = arena,
                              .query = query,
                              .title = target->info.title,
                              .result = {.is_accepted = true, .verdict = RX_VERDICT_SAME}};
    rx_open_shared_terms(&check.shared, target);
    rx_grammar_reading reading = rx_read_grammar(&check.shared.pool.arena, query->value, target);
    if (reading.status == RX_GRAMMAR_READ) {
        check_reading(&check, &reading);
    } else if (reading.status == RX_GRAMMAR_REFUSED) {
        refuse(&check, reading.error, false);
    } else {
        check.result.verdict = RX_VERDICT_UNKNOWN;
        rx_add_grammar_finding(
            &check, reading.error.place,
            (rx_finding){.rule = rx_rule_at(RX_RULE_NOT_ANALYSABLE),
                         .severity = RX_SEVERITY_NOTE,
                         .message = rx_format(arena, "this %s is not analysable", noun_of(&check)),
                         .reason = reading.error.reason,
                         .help = "try it on the server"});
    }
    rx_close_shared_terms(&check.shared);
    /* A fault without a witness leaves the texts in doubt. */
    for (size_t i = 0; i < check.result.findings.count; i++) {
        const rx_finding *finding = &check.result.findings.items[i].finding;
        if (check.result.verdict == RX_VERDICT_SAME && finding->severity >= RX_SEVERITY_WARNING &&
            !finding->example && finding->rule != rx_rule_at(RX_RULE_SLOW_COMPILE)) {
            check.result.verdict = RX_VERDICT_UNKNOWN;
        }
    }
    return check.result;
}

static bool has_like(const rx_grammar_findings *findings, const rx_grammar_finding *wanted) {
    for (size_t i = 0; i < findings->count; i++) {
        const rx_grammar_finding *found = &findings->items[i];
        if (found->finding.rule == wanted->finding.rule &&
            found->place.value == wanted->place.value &&
            found->place.span.start == wanted->place.span.start) {
            return true;
        }
    }
    return false;
}

rx_grammar_analysis rx_analyze_grammar(rx_arena *arena, const rx_grammar_query *query,
                                       const rx_dialect *target) {
    rx_grammar_analysis result = analyze(arena, query, target);
    if (!query->source || !query->source->info.is_backend || !result.findings.count) {
        return result;
    }
    rx_grammar_analysis before = analyze(arena, query, query->source);
    for (size_t i = 0; i < result.findings.count; i++) {
        rx_finding *finding = &result.findings.items[i].finding;
        if (before.is_accepted && finding->severity > RX_SEVERITY_NOTE &&
            has_like(&before.findings, &result.findings.items[i])) {
            finding->severity = RX_SEVERITY_NOTE;
            finding->reason =
                rx_format(arena, "%s; so it is on %s", finding->reason, query->source->info.title);
        }
    }
    return result;
}
