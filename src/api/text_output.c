#include "api/text_output.h"

#include "check/find_fix.h"

void rx_text_output_start(rx_text_output *output, rx_call *call, rx_checker *checker,
                          const rx_input *input) {
    rx_dialects targets = checker->options.targets;
    *output = (rx_text_output){.call = call,
                               .checker = checker,
                               .input = input,
                               .report = {.format = &rx_text_format,
                                          .show_notes = call->context->shows_notes,
                                          .has_fixes = true},
                               .migration = rx_migration_for(checker),
                               .sent = RX_NEW_ARRAY(&call->arena, rx_sent_requests, targets.count)};
    for (size_t i = 0; i < targets.count; i++) {
        output->sent[i] = (rx_sent_requests){.arena = &call->arena, .target = targets.items[i]};
    }
    rx_report_start(&output->report);
}

static rx_remedy remedy_for(rx_text_output *output, rx_arena *scratch, const rx_outcome *outcome) {
    uint32_t offset = rx_entry_offset(outcome->entry);
    rx_fix fix = rx_fix_for(output->checker, scratch, outcome,
                            (rx_fix_options){.may_drop_lengths = outcome->entry->schema});
    return (rx_remedy){.fix = fix,
                       .refusal = output->call->kind == RXC_EXPORT ? RX_REFUSAL_EXPORTED : NULL,
                       .needs_narrow = fix.kind == RX_FIX_NARROWS,
                       .is_repeat = !rx_text_map_put(&output->call->arena, &output->remedied,
                                                     RX_BYTES_OF(offset), NULL)};
}

void rx_text_output_add(rx_text_output *output, rx_arena *scratch, size_t index,
                        const rx_outcome *outcome) {
    rx_report_item item = {.outcome = outcome};
    rx_remedy remedy;
    if (rx_needs_remedy(outcome)) {
        remedy = remedy_for(output, scratch, outcome);
        item.remedy = &remedy;
    }
    rx_report_add_item(&output->report, &item);
    for (size_t i = 0; i < outcome->result_count; i++) {
        if (rx_is_sent_to_auto(outcome, &outcome->results[i])) {
            rx_add_sent_request(&output->sent[i], 0, outcome->constraint, &outcome->results[i]);
        }
    }
    rx_moves moves = rx_migration_add(&output->migration, output->input, index);
    for (size_t i = 0; i < moves.count; i++) {
        rx_report_add_move(&output->report, &moves.items[i]);
    }
}

static rx_findings sum_up_requests(rx_text_output *output) {
    rx_arena *arena = &output->call->arena;
    rx_findings findings = {0};
    for (size_t i = 0; i < output->checker->options.targets.count; i++) {
        rx_resolution *resolution = RX_NEW(arena, rx_resolution);
        *resolution = rx_resolve_requests(&output->sent[i]);
        RX_PUSH(arena, output->report.resolutions, *resolution);
        if (rx_depends_on_order(resolution)) {
            rx_finding finding = rx_order_finding(arena, resolution);
            rx_report_add_finding(&output->report, &finding);
            finding.column = i;
            RX_PUSH(arena, findings, finding);
        }
    }
    return findings;
}

rx_text_ending rx_text_output_finish(rx_text_output *output, rx_arena *arena) {
    rx_report *report = &output->report;
    rx_report_count_input(report, output->input);
    rx_text_ending ending = {.findings = sum_up_requests(output)};
    rx_report_finish(report);
    ending.has_unjudged = rx_unjudged_any(&report->unjudged);
    ending.text = rx_text_copy(arena, rx_buffer_text(&report->out)).data;
    rx_report_free(report);
    rx_migration_free(&output->migration);
    return ending;
}
