/* --format csv: RFC 4180, with a row for each pattern and target, and for each finding on a
 * keyword. Nothing is shortened. */
#include "base/memory.h"
#include "formats/audit.h"
#include "formats/formats.h"
#include "report/diagnostic.h"
#include "report/terminal.h"

#define HEADING                                                                                    \
    "id,file,line,column,context,from,pattern,target,verdict,severity,rules,lost,gained,"          \
    "broken_json,message,name\r\n"

typedef struct {
    bool has_heading;
} csv_state;

/* An apostrophe keeps a spreadsheet from running the field as a formula. A field that starts with
 * one gets another, so that a reader can always drop the first. */
static bool needs_apostrophe(rx_text shown) {
    static const char *const starts[] = {"=", "+", "-", "@", "'", "＝", "＋", "－", "＠"};
    for (size_t i = 0; i < RX_COUNT(starts); i++) {
        if (rx_text_starts_with(shown, starts[i])) {
            return true;
        }
    }
    return false;
}

/* Appends the comma too. The empty string is named, since an empty field means there is none. */
static void add_value(rx_buffer *out, rx_text text) {
    rx_buffer shown = {0};
    rx_show_value(&shown, text, false, NULL);
    rx_buffer_add_string(out, needs_apostrophe(rx_buffer_text(&shown)) ? "\"'" : "\"");
    for (size_t i = 0; i < shown.length; i++) {
        rx_add_repeated(out, shown.data[i], shown.data[i] == '"' ? 2 : 1);
    }
    rx_buffer_add_string(out, "\",");
    rx_buffer_free(&shown);
}

static void add_optional(rx_buffer *out, rx_text text) {
    if (text.length) {
        add_value(out, text);
    } else {
        rx_buffer_add_byte(out, ',');
    }
}

static void add_witness(rx_buffer *out, const rx_witnesses *witnesses, rx_witness_kind kind) {
    const rx_witness *witness = rx_witness_of_kind(witnesses, kind);
    if (witness) {
        add_value(out, witness->text);
    } else {
        rx_buffer_add_byte(out, ',');
    }
}

static void write_heading(rx_report *report) {
    csv_state *state = report->state;
    rx_buffer_add_string(&report->out, state->has_heading ? "" : HEADING);
    state->has_heading = true;
}

static void start_row(rx_report *report, rx_text id, const char *path, rx_position at) {
    write_heading(report);
    add_optional(&report->out, id);
    add_value(&report->out, rx_text_of(path));
    rx_buffer_format(&report->out, "%zu,%zu,", at.line, at.column);
}

/* The findings of one row. */
typedef struct {
    rx_buffer rules, messages;
    rx_text name; /* of their tool or model */
} summary;

static void summarise(summary *s, const rx_finding *finding) {
    rx_buffer_format(&s->rules, "%s%s", s->rules.length ? " " : "", finding->rule->name);
    bool has_reason = finding->reason && *finding->reason;
    rx_buffer_format(&s->messages, "%s%s%s%s", s->messages.length ? "; " : "", finding->message,
                     has_reason ? ": " : "", has_reason ? finding->reason : "");
}

static void end_row(rx_buffer *out, rx_severity severity, const rx_witnesses *witnesses,
                    summary *s) {
    rx_buffer_format(out, "%s,", rx_severity_name(severity));
    add_optional(out, rx_buffer_text(&s->rules));
    add_witness(out, witnesses, RX_WITNESS_LOST);
    add_witness(out, witnesses, RX_WITNESS_GAINED);
    add_witness(out, witnesses, RX_WITNESS_BROKEN_JSON);
    add_optional(out, rx_buffer_text(&s->messages));
    add_optional(out, s->name);
    out->length--; /* the last comma */
    rx_buffer_add_string(out, "\r\n");
    rx_buffer_free(&s->rules);
    rx_buffer_free(&s->messages);
}

static summary summary_for(const rx_messages *messages, const rx_dialect *target) {
    summary s = {0};
    for (size_t i = 0; i < messages->list.count; i++) {
        const rx_message *message = &messages->list.items[i];
        for (size_t j = 0; j < message->findings.count; j++) {
            if (message->findings.items[j]->backend == target) {
                summarise(&s, message->findings.items[j]);
                break;
            }
        }
    }
    return s;
}

static void add_pattern(rx_report *report, const rx_outcome *outcome) {
    const rx_entry *entry = outcome->entry;
    rx_buffer *out = &report->out;
    rx_arena scratch = {0};
    rx_messages messages = rx_gather_messages(&scratch, outcome, true, &(size_t){0});
    for (size_t i = 0; i < outcome->result_count; i++) {
        const rx_result *result = &outcome->results[i];
        start_row(report, entry->id.length ? entry->id : entry->pointer,
                  rx_source_file_name(entry->file), rx_entry_position(entry, 0));
        rx_buffer_format(out, "%s,", rx_context_name(entry->context));
        add_value(out, rx_text_of(rx_dialect_describe(outcome->source)->id));
        add_value(out, entry->pattern);
        add_value(out, rx_text_of(rx_dialect_describe(result->backend)->id));
        rx_buffer_format(out, "%s,", rx_label_of(outcome, i)->name);
        summary s = summary_for(&messages, result->backend);
        s.name = rx_constraint_subject(outcome->constraint).name;
        end_row(out, result->severity, &result->witnesses, &s);
    }
    rx_arena_free(&scratch);
}

static void end_finding_row(rx_buffer *out, const rx_finding *finding, rx_text name) {
    summary s = {.name = name};
    summarise(&s, finding);
    end_row(out, finding->severity, &finding->witnesses, &s);
}

static void write_keyword_row(rx_report *report, const rx_outcome *outcome,
                              const rx_finding *finding) {
    rx_buffer *out = &report->out;
    start_row(report, finding->pointer, rx_source_file_name(finding->file),
              rx_source_file_position(finding->file, finding->place.start));
    rx_buffer_add_string(out, "whole,");
    add_value(out, rx_text_of(rx_dialect_describe(outcome->source)->id));
    rx_buffer_add_byte(out, ',');
    add_value(out, rx_text_of(rx_dialect_describe(finding->backend)->id));
    const char *verdict = finding->status ? rx_status_name(finding->status) : "";
    if (rx_constraint_is_grammar(outcome->constraint) && finding->status != RX_STATUS_IGNORED) {
        verdict = rx_verdict_name(outcome->results[finding->column].verdict);
    }
    rx_buffer_format(out, "%s,", verdict);
    end_finding_row(out, finding, rx_constraint_subject(outcome->constraint).name);
}

static void add_item(rx_report *report, const rx_report_item *item) {
    const rx_outcome *outcome = item->outcome;
    if (outcome->entry) {
        add_pattern(report, outcome);
        return;
    }
    for (size_t i = 0; i < outcome->findings.count; i++) {
        rx_arena scratch = {0};
        rx_finding finding = rx_outcome_finding(&scratch, outcome, i);
        if (!finding.is_repeat && finding.severity) {
            write_keyword_row(report, outcome, &finding);
            rx_report_flush(report);
        }
        rx_arena_free(&scratch);
    }
}

static void add_finding(rx_report *report, const rx_finding *finding) {
    rx_diagnostic diagnostic = rx_diagnose_finding(&report->arena, finding);
    start_row(report, rx_text_of(""), diagnostic.path, diagnostic.start);
    rx_buffer_add_string(&report->out, ",,,,,");
    end_finding_row(&report->out, finding, rx_text_of(""));
}

static void add_omission(rx_report *report, const rx_omission *omission) {
    summary s = {.name = rx_constraint_subject(omission->constraint).name};
    rx_buffer_add_string(&s.messages, omission->message);
    start_row(report, omission->constraint->id, omission->path, omission->position);
    rx_buffer_format(&report->out, "whole,,,,%s,",
                     omission->kind == RX_OMITTED_UNSENT ? "unsent" : "partial");
    end_row(&report->out, RX_SEVERITY_NONE, &(rx_witnesses){0}, &s);
    rx_report_flush(report);
}

const rx_report_format rx_csv_format = {
    .state_size = sizeof(csv_state),
    .add_item = add_item,
    .add_omission = add_omission,
    .finish = write_heading,
    .add_finding = add_finding,
};
