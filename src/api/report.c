#include "api/report.h"

#include "api/text_output.h"
#include "base/table.h"

static const char *copy_of(rx_arena *arena, const char *string) {
    return string ? rx_text_copy(arena, rx_text_of(string)).data : "";
}

static void add_constraint(rxc_report *report, const rx_outcome *outcome) {
    rx_arena *arena = &report->arena;
    rxc_constraint added = {
        .kind = rx_constraint_kind_name(outcome->constraint->kind),
        .name = rx_text_copy(arena, rx_constraint_subject(outcome->constraint).name).data,
        .pointer = rx_text_copy(arena, outcome->constraint->pointer).data};
    for (size_t i = 0; i < outcome->result_count; i++) {
        const rx_result *result = &outcome->results[i];
        RX_PUSH(arena, added.results,
                (rxc_result){.target = copy_of(arena, rx_dialect_describe(result->target)->id),
                             .backend = copy_of(arena, rx_dialect_describe(result->backend)->id),
                             /* Patterns alone say nothing of the rest. */
                             .verdict = outcome->entry ? RX_VERDICT_UNKNOWN : RX_VERDICT_SAME});
    }
    RX_PUSH(arena, report->constraints, added);
}

static void add_verdicts(rxc_constraint *constraint, const rx_outcome *outcome) {
    for (size_t i = 0; i < outcome->result_count; i++) {
        rxc_result *result = &constraint->results.items[i];
        rx_verdict verdict = outcome->results[i].verdict;
        /* Under `not`, for one, a narrower pattern does not make a narrower schema. */
        if (outcome->entry && outcome->entry->narrowing_widens &&
            (verdict == RX_VERDICT_WIDER || verdict == RX_VERDICT_NARROWER)) {
            verdict = RX_VERDICT_UNKNOWN;
        }
        result->verdict = rx_worse_verdict(result->verdict, verdict);
        if (outcome->results[i].severity > result->severity) {
            result->severity = outcome->results[i].severity;
        }
    }
}

/* A part keeps its findings, but its grammar is the same only if it is. */
static void add_part_verdicts(rxc_constraint *whole, const rxc_constraint *part) {
    for (size_t i = 0; i < part->results.count; i++) {
        rxc_result *result = &whole->results.items[i];
        result->verdict = rx_worse_verdict(result->verdict, part->results.items[i].verdict);
    }
}

static void add_findings(rx_arena *arena, rxc_constraint *constraint, const rx_outcome *outcome,
                         rx_fix fix, size_t skipped) {
    rxc_finding of_pattern = {.fix_kind = fix.kind};
    if (outcome->entry && outcome->findings.count) {
        of_pattern.pointer = rx_text_copy(arena, outcome->entry->pointer).data;
        of_pattern.fix = fix.kind == RX_FIX_NONE ? (rx_text){0} : rx_text_copy(arena, fix.pattern);
    }
    for (size_t i = 0; i < outcome->findings.count; i++) {
        rx_arena scratch = {0};
        rx_finding found = rx_outcome_finding(&scratch, outcome, i);
        rxc_finding copy = found.scope == RX_ABOUT_PATTERN
                               ? of_pattern
                               : (rxc_finding){.pointer = rx_text_copy(arena, found.pointer).data};
        copy.rule = found.rule->name;
        copy.message = copy_of(arena, found.message);
        copy.reason = copy_of(arena, found.reason);
        copy.help = copy_of(arena, found.help);
        copy.severity = found.severity;
        copy.start = skipped + found.place.start;
        copy.end = skipped + found.place.end;
        copy.position = rx_source_file_position(found.file, found.place.start);
        for (size_t j = 0; j < found.witnesses.count; j++) {
            rx_witness witness = found.witnesses.items[j];
            copy.witnesses[witness.kind] = rx_text_copy(arena, witness.text);
            copy.documents[witness.kind] = rx_outcome_document(arena, outcome, &found, witness);
        }
        RX_PUSH(arena, constraint->results.items[found.column].findings, copy);
        rx_arena_free(&scratch);
    }
}

/* It is about all the requests of the input, so it goes to the first. */
static void add_order_finding(rxc_report *report, const rx_finding *found) {
    rx_arena *arena = &report->arena;
    rxc_result *result = &report->constraints.items[0].results.items[found->column];
    result->severity = found->severity;
    RX_PUSH(arena, result->findings,
            (rxc_finding){.rule = found->rule->name,
                          .pointer = "",
                          .message = copy_of(arena, found->message),
                          .reason = copy_of(arena, found->reason),
                          .help = copy_of(arena, found->help),
                          .severity = found->severity,
                          .position = {1, 1}});
}

static void check_items(rxc_report *report, rx_call *call, const rx_input *input, size_t skipped) {
    rx_result_cache cache = {0};
    rx_checker checker = {.options = call->options, .cache = &cache};
    rx_text_output output;
    rx_text_output_start(&output, call, &checker, input);
    rx_table places = {0}; /* from the number of a constraint to its place in the report, from 1 */
    for (size_t i = 0; i < input->items.count; i++) {
        rx_arena scratch = {0};
        rx_outcome outcome = rx_check(&checker, &scratch, input->items.items[i]);
        rx_key key = {.a = (uint32_t)outcome.constraint->number};
        if (!rx_table_get(&places, key)) {
            add_constraint(report, &outcome);
            rx_table_put(&places, key, (uint32_t)report->constraints.count);
        }
        rxc_constraint *constraint = &report->constraints.items[rx_table_get(&places, key) - 1];
        add_verdicts(constraint, &outcome);
        const rx_constraint *whole = outcome.constraint->whole;
        uint32_t outer = whole ? rx_table_get(&places, (rx_key){.a = (uint32_t)whole->number}) : 0;
        if (outer) {
            add_part_verdicts(&report->constraints.items[outer - 1], constraint);
        }
        add_findings(&report->arena, constraint, &outcome,
                     rx_needs_remedy(&outcome)
                         ? rx_fix_for(&checker, &scratch, &outcome, (rx_fix_options){0})
                         : (rx_fix){0},
                     skipped);
        rx_text_output_add(&output, &scratch, i, &outcome);
        rx_arena_free(&scratch);
    }
    rx_text_ending ending = rx_text_output_finish(&output, &report->arena);
    report->text = ending.text;
    report->has_unjudged = ending.has_unjudged;
    for (size_t i = 0; i < ending.findings.count; i++) {
        add_order_finding(report, &ending.findings.items[i]);
    }
    rx_table_free(&places);
    rx_checker_free(&checker);
    rx_result_cache_free(&cache);
}

const char *rx_fill_report(rxc_report *report, rx_call *call, rx_text text) {
    const rx_source_file *file = NULL;
    rx_input input = {0};
    const char *error = rx_wrap_text(call, text, &file);
    error = error ? error : rx_read_input(call, file, &input);
    if (!error) {
        check_items(report, call, &input, text.length - rx_source_file_text(file).length);
        rx_input_free(&input);
    }
    return error;
}
