#include "report/report.h"

#include "report/diagnostic.h"
#include "report/terminal.h"

enum { LONGEST_PATTERN = 100, FLUSHED_BYTES = 64 * 1024 };

void rx_report_start(rx_report *report) {
    size_t size = report->format->state_size;
    report->state = size ? rx_arena_alloc(&report->arena, 1, size) : NULL;
}

/* GitHub Actions obeys a line that starts with "::", as a file name may. Only --format github
 * writes such lines on purpose. */
static void escape_commands(const rx_report *report, rx_buffer *out) {
    if (!report->format || !report->format->writes_log_commands) {
        rx_escape_log_commands(out);
    }
}

/* The last word's end stays in `out`: a writer of JSON looks at the last byte, and the next part
 * must not start with spaces or colons, which would look like a log command. */
void rx_report_flush(rx_report *report) {
    rx_buffer head = report->out;
    if (!report->print || head.length < FLUSHED_BYTES) {
        return;
    }
    size_t cut = head.length - 1;
    while (cut && (head.data[cut] == ' ' || head.data[cut] == ':')) {
        cut--;
    }
    report->out = (rx_buffer){0};
    rx_buffer_add(&report->out, rx_text_slice(rx_buffer_text(&head), cut, head.length));
    head.data[head.length = cut] = '\0';
    escape_commands(report, &head);
    report->print(&head);
}

void rx_report_add_spooled(rx_report *report, rx_spool *spool, size_t length) {
    while (length) {
        size_t part = length < FLUSHED_BYTES ? length : FLUSHED_BYTES;
        report->is_cut_short |= !rx_spool_take(spool, part, &report->out);
        rx_report_flush(report);
        length -= part;
    }
}

void rx_report_drain(rx_report *report, rx_spool *spool) {
    rx_report_add_spooled(report, spool, rx_spool_length(spool));
    rx_spool_free(spool);
}

void rx_report_add_target(rx_report *report, const rx_dialect *target) {
    for (size_t i = 0; i < report->targets.count; i++) {
        if (rx_is_same_target(report->targets.items[i], target)) {
            return;
        }
    }
    RX_PUSH(&report->arena, report->targets, target);
}

static void add_omission(rx_report *report, rx_omission_kind kind,
                         const rx_constraint *constraint) {
    if (report->format && report->format->add_omission) {
        rx_arena scratch = {0};
        rx_omission omission = rx_omission_of(&scratch, kind, constraint);
        report->format->add_omission(report, &omission);
        rx_arena_free(&scratch);
    }
}

static void count_constraint(rx_report *report, const rx_outcome *outcome) {
    const rx_constraint *constraint = outcome->constraint;
    if (constraint->kind == RX_CONSTRAINT_REQUEST && !outcome->findings.count) {
        return;
    }
    bool is_free = false;
    bool is_other_syntax = false;
    bool is_unknown = false;
    for (size_t i = 0; i < outcome->result_count; i++) {
        const rx_result *result = &outcome->results[i];
        is_free = is_free || (result->is_unconstrained && rx_constraint_is_tool(constraint));
        is_other_syntax =
            is_other_syntax || (result->is_other_syntax && rx_constraint_is_tool(constraint));
        is_unknown = is_unknown || result->verdict == RX_VERDICT_UNKNOWN;
        report->unjudged.has_hosted_target |= result->target->service || outcome->source->service;
        if (result->assumed_parser) {
            report->unjudged.assumed_parser = result->assumed_parser;
        }
    }
    bool is_schema = constraint->kind == RX_CONSTRAINT_SCHEMA;
    report->schema_count += is_schema;
    report->other_count += !is_schema;
    size_t *counts = report->unjudged.counts;
    bool is_runtime = rx_constraint_is_runtime(constraint) && !constraint->json_error;
    bool is_grammar = constraint->kind == RX_CONSTRAINT_GRAMMAR;
    bool is_partly_unknown = rx_constraint_has_unknown_part(constraint);
    if (is_partly_unknown) {
        counts[constraint->field.is_of_tool ? RX_UNJUDGED_TOOL : RX_UNJUDGED_MODEL]++;
        add_omission(report, RX_OMITTED_PART, constraint);
    }
    counts[RX_UNJUDGED_RUNTIME_CONSTRAINT] += is_runtime && !is_partly_unknown;
    counts[RX_UNJUDGED_GRAMMAR] += is_grammar && is_unknown && !is_runtime;
    counts[RX_UNJUDGED_STRUCTURAL_TAG] +=
        constraint->kind == RX_CONSTRAINT_STRUCTURAL_TAG && is_unknown && !is_runtime;
    counts[RX_UNJUDGED_FREE_TOOL] += is_free;
    counts[RX_UNJUDGED_OTHER_SYNTAX] += is_other_syntax;
    counts[RX_UNJUDGED_PARTIAL_SCHEMA] += outcome->is_partial && !is_partly_unknown;
    report->judged_schema_count += is_schema && !is_runtime && !is_free;
    report->judged_other_count += constraint->kind == RX_CONSTRAINT_REQUEST ||
                                  (!is_schema && !rx_constraint_is_opaque(constraint) &&
                                   !(is_unknown && rx_constraint_is_grammar(constraint)));
}

void rx_report_add_item(rx_report *report, const rx_report_item *item) {
    const rx_outcome *outcome = item->outcome;
    for (size_t i = 0; i < outcome->result_count; i++) {
        rx_report_add_target(report, outcome->results[i].target);
    }
    for (size_t i = 0; i < outcome->findings.count; i++) {
        rx_packed_finding finding = outcome->findings.items[i];
        report->held_count += finding.suppression == RX_SUPPRESSED_BY_LOCK && !finding.is_repeat;
    }
    if (!outcome->entry && report->format->takes_only_patterns) {
        return;
    }
    report->format->add_item(report, item);
    escape_commands(report, &report->out);
    if (outcome->entry) {
        report->entry_count++;
        report->unjudged.counts[RX_UNJUDGED_RUNTIME_PATTERN] += rx_entry_is_runtime(outcome->entry);
    } else if (!outcome->constraint->is_lone_pattern) {
        count_constraint(report, outcome);
    }
}

bool rx_report_is_empty(const rx_report *report) {
    return !report->entry_count && !report->schema_count && !report->other_count;
}

void rx_report_add_finding(rx_report *report, const rx_finding *finding) {
    const rx_report_format *format = report->format;
    report->held_count += finding->suppression == RX_SUPPRESSED_BY_LOCK;
    if (format->add_finding && (!finding->suppression || format->takes_suppressed)) {
        format->add_finding(report, finding);
        escape_commands(report, &report->out);
        rx_report_flush(report);
    }
}

void rx_report_add_rewrite(rx_report *report, const rx_schema_rewrite *rewrite) {
    report->format->add_rewrite(report, rewrite);
    escape_commands(report, &report->out);
    rx_report_flush(report);
}

void rx_report_add_move(rx_report *report, const rx_move *move) {
    size_t i = 0;
    while (i < report->move_totals.count &&
           !(rx_is_same_target(report->move_totals.items[i].from, move->before.target) &&
             rx_is_same_target(report->move_totals.items[i].to, move->after.target))) {
        i++;
    }
    if (i == report->move_totals.count) {
        RX_PUSH(&report->arena, report->move_totals,
                (rx_move_totals){.from = move->before.target, .to = move->after.target});
    }
    report->move_totals.items[i].counts[move->kind]++;
    report->format->write_move(report, move);
}

void rx_report_count_input(rx_report *report, const rx_input *input) {
    rx_unjudged *unjudged = &report->unjudged;
    bool has_constraints = rx_input_has_constraints(input);
    report->file_count +=
        has_constraints && !input->is_pattern && (input->items.count || !input->unsent.count);
    for (size_t i = 0; i < input->unsent.count; i++) {
        rx_item item = input->unsent.items[i];
        if (!item.entry) {
            bool is_field = item.constraint->is_lone_pattern || item.constraint->is_model_field;
            unjudged->counts[is_field ? RX_UNJUDGED_UNSENT_PATTERN : RX_UNJUDGED_UNSENT_MODEL]++;
            add_omission(report, RX_OMITTED_UNSENT, item.constraint);
        }
    }
    unjudged->counts[RX_UNJUDGED_RUNTIME_CONSTRAINT] += input->runtime_count;
    unjudged->counts[RX_UNJUDGED_UNPARSED_FILE] += input->skipped.cause != NULL;
    unjudged->files_without_constraints +=
        !has_constraints && !input->skipped.cause && !input->errors.count;
}

void rx_report_add_error(rx_report *report, const rx_input_error *error) {
    if (report->format->add_error) {
        report->format->add_error(report, error);
    }
    report->error_count++;
}

void rx_report_finish(rx_report *report) {
    report->format->finish(report);
    escape_commands(report, &report->out);
}

void rx_report_free(rx_report *report) {
    rx_spool_free(&report->moves);
    for (size_t i = 0; i < RX_OMISSION_KIND_COUNT; i++) {
        rx_spool_free(&report->omissions[i]);
    }
    rx_buffer_free(&report->out);
    rx_arena_free(&report->arena);
}

void rx_report_add_pattern_line(rx_report *report, const rx_entry *entry) {
    rx_buffer *out = &report->out;
    rx_show_place(out, report->color, rx_source_file_name(entry->file),
                  rx_entry_position(entry, 0));
    rx_show_subject(out, entry->constraint);
    rx_buffer_format(out, "%s%s: ", rx_context_name(entry->context),
                     !rx_context_is_json(entry->context) ? "" : " pattern");
    rx_show_sample(out, entry->pattern, LONGEST_PATTERN);
    rx_buffer_add_byte(out, '\n');
}

void rx_report_add_tally(rx_report *report, const size_t *counts, const char *const *words,
                         size_t kinds) {
    const char *separator = ":";
    for (size_t i = kinds; i-- > 0;) {
        if (counts[i]) {
            rx_buffer_format(&report->out, "%s %zu %s", separator, counts[i], words[i]);
            separator = ",";
        }
    }
    rx_buffer_add_string(&report->out, ".\n");
}

void rx_report_add_omissions(rx_report *report) {
    for (size_t i = 0; i < RX_OMISSION_KIND_COUNT; i++) {
        if (rx_spool_length(&report->omissions[i])) {
            rx_show_in_color(&report->out, report->color, RX_INK_BOLD, rx_omission_titles[i]);
            rx_buffer_add_byte(&report->out, '\n');
            rx_report_drain(report, &report->omissions[i]);
            rx_buffer_add_byte(&report->out, '\n');
        }
    }
}

static void add_scope(rx_report *report, size_t patterns, size_t schemas, size_t others) {
    static const char *const nouns[] = {"pattern", "schema", "other constraint"};
    const size_t counts[] = {patterns, schemas, others};
    size_t left = (counts[0] > 0) + (counts[1] > 0) + (counts[2] > 0);
    if (!left) {
        rx_buffer_add_string(&report->out, rx_unjudged_has_unsent(&report->unjudged)
                                               ? "no constraint"
                                               : "0 patterns");
    }
    for (size_t i = 0; left; i++) {
        if (counts[i]) {
            bool is_alone = i == 2 && !counts[0] && !counts[1];
            rx_add_count(&report->out, "", counts[i], is_alone ? "constraint" : nouns[i], "");
            left--;
            rx_buffer_add_string(&report->out, left > 1 ? ", " : left ? " and " : "");
        }
    }
    rx_add_count_if_any(&report->out, " in ", report->file_count, "file", "");
}

void rx_report_add_scope(rx_report *report) {
    add_scope(report, report->entry_count, report->schema_count, report->other_count);
}

void rx_report_add_judged_scope(rx_report *report) {
    add_scope(report, report->entry_count - report->unjudged.counts[RX_UNJUDGED_RUNTIME_PATTERN],
              report->judged_schema_count, report->judged_other_count);
}

void rx_report_add_conclusions(rx_report *report) {
    rx_sentences sentences =
        rx_describe_deployment(&report->arena, &report->resolutions, &report->ranking);
    for (size_t i = 0; i < sentences.count; i++) {
        rx_show_between(&report->out, "", sentences.items[i], "\n");
    }
}

void rx_report_add_error_count(rx_report *report) {
    rx_add_count_if_any(&report->out, "Some input was not checked because of ", report->error_count,
                        "error", " in reading it.\n");
}

void rx_report_add_nothing_found(rx_report *report) {
    if (!report->error_count) {
        rx_buffer_add_string(&report->out, rx_unjudged_has_unsent(&report->unjudged)
                                               ? "Nothing was checked"
                                               : "Found 0 patterns, so nothing was checked");
        rx_add_unjudged_clauses(&report->out, &report->unjudged);
        rx_buffer_add_string(&report->out, ".\n");
    }
}
