/* --format json: every entry, one to a line. Other programs depend on it, so only add to it. */
#include "document/json_writer.h"
#include "report/report.h"

#define OPENING "{\"format_version\": 1, \"entries\": ["

/* Entries are written as they come; these lists wait for the end. */
typedef struct {
    rx_buffer findings, errors;
} json_state;

static void write_witnesses(rx_buffer *out, const rx_witnesses *witnesses) {
    rx_json_key(out, "witnesses");
    rx_buffer_add_byte(out, '[');
    for (size_t i = 0; i < witnesses->count; i++) {
        rx_json_next(out);
        rx_buffer_add_byte(out, '{');
        rx_json_string_member(out, "kind", rx_witness_kind_name(witnesses->items[i].kind));
        rx_json_text_member(out, "text", witnesses->items[i].text);
        rx_buffer_add_byte(out, '}');
    }
    rx_buffer_add_byte(out, ']');
}

static void write_finding_members(rx_buffer *out, const rx_finding *finding, bool with_span) {
    rx_json_string_member(out, "rule", finding->rule->name);
    rx_json_string_member(out, "severity", rx_severity_name(finding->severity));
    if (with_span) {
        rx_json_key(out, "span");
        rx_buffer_format(out, "[%u, %u]", (unsigned)finding->span.start,
                         (unsigned)finding->span.end);
    }
    rx_json_string_member(out, "message", finding->message);
    rx_json_string_member(out, "reason", finding->reason);
    rx_json_string_member(out, "help", finding->help);
    write_witnesses(out, &finding->witnesses);
}

static void write_example(rx_buffer *out, const rx_entry *entry, const rx_example *example) {
    rx_position position =
        rx_source_file_position(entry->file, rx_entry_locate_value(entry, example->written).start);
    rx_json_key(out, "example");
    rx_buffer_add_byte(out, '{');
    rx_json_string_member(out, "list", rx_example_list_name(example));
    rx_json_text_member(out, "value", rx_value_text(example->written));
    rx_json_number_member(out, "line", position.line);
    rx_json_number_member(out, "column", position.column);
    rx_buffer_add_byte(out, '}');
}

static void write_result(rx_buffer *out, const rx_entry *entry, const rx_result *result) {
    rx_json_next(out);
    rx_buffer_add_byte(out, '{');
    rx_json_string_member(out, "target", rx_dialect_describe(result->target)->id);
    rx_json_string_member(out, "verdict", rx_verdict_name(result->verdict));
    rx_json_string_member(out, "severity", rx_severity_name(result->severity));
    write_witnesses(out, &result->witnesses);
    rx_json_key(out, "findings");
    rx_buffer_add_byte(out, '[');
    for (size_t i = 0; i < result->findings.count; i++) {
        rx_json_next(out);
        rx_buffer_add_byte(out, '{');
        write_finding_members(out, &result->findings.items[i], true);
        if (result->findings.items[i].example) {
            write_example(out, entry, result->findings.items[i].example);
        }
        rx_buffer_add_byte(out, '}');
    }
    rx_buffer_add_string(out, "]}");
}

/* An entry that its file gives no id is known by its place. */
static void write_id(rx_buffer *out, const rx_entry *entry) {
    rx_buffer id = {0};
    rx_buffer_add(&id, entry->id);
    if (!id.length) {
        rx_buffer_format(&id, "%s#", rx_source_file_name(entry->file));
        rx_buffer_add(&id, entry->pointer);
    }
    rx_json_text_member(out, "id", rx_buffer_text(&id));
    rx_buffer_free(&id);
}

static void write_place(rx_buffer *out, const char *path, rx_position position) {
    rx_json_string_member(out, "file", path);
    if (position.line) {
        rx_json_number_member(out, "line", position.line);
        rx_json_number_member(out, "column", position.column);
    }
}

static void start_line(rx_buffer *out, bool is_first) {
    rx_buffer_add_string(out, is_first ? "\n  {" : ",\n  {");
}

static void write_keyword_finding(rx_buffer *out, const rx_entry *entry,
                                  const rx_keyword_finding *found) {
    start_line(out, !out->length);
    write_id(out, entry);
    write_place(
        out, rx_source_file_name(entry->file),
        rx_source_file_position(entry->file, rx_entry_locate_value(entry, found->keyword).start));
    rx_json_text_member(out, "pointer", entry->pointer);
    rx_json_text_member(out, "keyword", rx_value_text(found->keyword));
    rx_json_string_member(out, "target", rx_dialect_describe(found->target)->id);
    write_finding_members(out, &found->finding, false);
    rx_buffer_add_byte(out, '}');
}

static void add_outcome(rx_report *report, const rx_outcome *outcome) {
    json_state *state = report->state;
    rx_buffer *out = &report->out;
    const rx_entry *entry = outcome->entry;
    rx_buffer_add_string(out, report->entry_count ? "" : OPENING);
    start_line(out, !report->entry_count);
    write_id(out, entry);
    write_place(out, rx_source_file_name(entry->file), rx_entry_position(entry, 0));
    rx_json_text_member(out, "pointer", entry->pointer);
    rx_json_text_member(out, "pattern", entry->pattern);
    rx_json_string_member(out, "context", rx_context_name(entry->context));
    if (rx_context_keyword(entry->context)) {
        rx_json_string_member(out, "keyword", rx_context_keyword(entry->context));
    }
    rx_json_string_member(out, "from", rx_dialect_describe(outcome->source)->id);
    rx_json_key(out, "results");
    rx_buffer_add_byte(out, '[');
    for (size_t i = 0; i < report->target_count; i++) {
        write_result(out, entry, &outcome->results[i]);
    }
    rx_buffer_add_string(out, "]}");
    for (size_t i = 0; i < outcome->keyword_findings.count; i++) {
        write_keyword_finding(&state->findings, entry, &outcome->keyword_findings.items[i]);
    }
}

static void add_error(rx_report *report, const rx_input_error *error) {
    rx_buffer *errors = &((json_state *)report->state)->errors;
    start_line(errors, !errors->length);
    write_place(errors, error->path, error->position);
    rx_json_string_member(errors, "message", error->cause);
    rx_buffer_add_byte(errors, '}');
}

static void write_waiting_list(rx_buffer *out, const char *key, rx_buffer *items) {
    rx_json_key(out, key);
    rx_buffer_add_byte(out, '[');
    rx_buffer_add(out, rx_buffer_text(items));
    rx_buffer_add_string(out, items->length ? "\n]" : "]");
    rx_buffer_free(items);
}

static void finish(rx_report *report) {
    json_state *state = report->state;
    rx_buffer_add_string(&report->out, report->entry_count ? "\n]" : OPENING "]");
    write_waiting_list(&report->out, "findings", &state->findings);
    write_waiting_list(&report->out, "errors", &state->errors);
    rx_buffer_add_string(&report->out, "}\n");
}

const rx_report_format rx_json_format = {sizeof(json_state), add_outcome, add_error, finish};
