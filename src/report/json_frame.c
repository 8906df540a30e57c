#include "report/json_frame.h"

#define OPENING "{\"format_version\": 1, \"entries\": ["

/* What its file gives no id is known by its place. */
void rx_json_id_members(rx_buffer *out, const rx_constraint *constraint, const rx_entry *entry) {
    rx_constraint place = *constraint;
    if (entry) {
        place.made = NULL;
        place.file = entry->file;
        place.pointer = entry->pointer;
        place.span.start = rx_entry_offset(entry);
    }
    rx_arena scratch = {0};
    rx_json_text_member(out, "id", rx_constraint_id(&scratch, &place));
    rx_text name = rx_constraint_subject(constraint).name;
    if (name.length) {
        rx_json_text_member(out, "name", name);
    }
    rx_arena_free(&scratch);
}

void rx_json_place_members(rx_buffer *out, const char *path, rx_position position) {
    rx_json_string_member(out, "file", path);
    if (position.line) {
        rx_json_number_member(out, "line", position.line);
        rx_json_number_member(out, "column", position.column);
    }
}

void rx_json_reading_members(rx_buffer *out, rx_context context, const rx_dialect *source) {
    rx_json_string_member(out, "context", rx_context_name(context));
    if (rx_context_keyword(context)) {
        rx_json_string_member(out, "keyword", rx_context_keyword(context));
    }
    rx_json_string_member(out, "from", rx_dialect_describe(source)->id);
}

void rx_json_span_member(rx_buffer *out, rx_span span) {
    rx_json_key(out, "span");
    rx_buffer_format(out, "[%u, %u]", (unsigned)span.start, (unsigned)span.end);
}

void rx_json_witness(rx_buffer *out, rx_witness witness, rx_witness_document document) {
    rx_json_open(out, '{');
    rx_json_string_member(out, "kind", rx_witness_kind_name(witness.kind));
    rx_json_text_member(out, "text", witness.text);
    if (document.text.data) {
        rx_json_text_member(out, "document", document.text);
        rx_json_text_member(out, "pointer", document.pointer);
    }
    rx_buffer_add_byte(out, '}');
}

void rx_json_documents_member(rx_buffer *out, const rx_outcome *outcome, const rx_finding *finding,
                              const rx_witnesses *witnesses) {
    rx_arena scratch = {0};
    rx_json_list_member(out, "witnesses");
    for (size_t i = 0; i < witnesses->count; i++) {
        rx_witness witness = witnesses->items[i];
        rx_json_witness(out, witness,
                        outcome ? rx_outcome_document(&scratch, outcome, finding, witness)
                                : (rx_witness_document){0});
    }
    rx_buffer_add_byte(out, ']');
    rx_arena_free(&scratch);
}

void rx_json_witnesses_member(rx_buffer *out, const rx_witnesses *witnesses) {
    rx_json_documents_member(out, NULL, NULL, witnesses);
}

void rx_json_sources_member(rx_buffer *out, const rx_sources *sources) {
    if (!sources) {
        return;
    }
    rx_json_list_member(out, "sources");
    for (size_t i = 0; i < sources->count; i++) {
        const rx_source *source = &sources->items[i];
        rx_json_open(out, '{');
        rx_json_string_member(out, "kind", rx_source_kind_name(source));
        rx_json_string_member(out, "title", source->title);
        rx_json_string_member(out, "url", source->url);
        rx_json_string_member(out, "date", source->date);
        rx_buffer_add_byte(out, '}');
    }
    rx_buffer_add_byte(out, ']');
}

void rx_json_finding_members(rx_buffer *out, const rx_outcome *outcome, const rx_finding *finding,
                             bool with_span) {
    rx_json_string_member(out, "rule", finding->rule->name);
    rx_json_string_member(out, "severity", rx_severity_name(finding->severity));
    if (with_span) {
        rx_json_span_member(out, finding->span);
    }
    rx_json_string_member(out, "message", finding->message);
    rx_json_string_member(out, "reason", finding->reason);
    rx_json_string_member(out, "help", finding->help);
    rx_json_sources_member(out, finding->sources);
    rx_json_documents_member(out, outcome, finding, &finding->witnesses);
}

void rx_json_object_member(rx_buffer *out, const char *key) {
    rx_json_key(out, key);
    rx_buffer_add_byte(out, '{');
}

void rx_json_start_line(rx_buffer *out, bool is_first) {
    rx_buffer_add_string(out, is_first ? "\n  {" : ",\n  {");
}

rx_buffer *rx_json_start_spooled(rx_spool *items) {
    rx_buffer *out = rx_spool_next(items);
    rx_json_start_line(out, !out->length);
    return out;
}

static bool has_entries(const rx_report *report) {
    return report->entry_count > ((const rx_json_state *)report->state)->unlisted;
}

void rx_json_start_entry(rx_report *report, const rx_outcome *outcome) {
    rx_buffer *out = &report->out;
    const rx_entry *entry = outcome->entry;
    rx_buffer_add_string(out, has_entries(report) ? "" : OPENING);
    rx_json_start_line(out, !has_entries(report));
    rx_json_id_members(out, outcome->constraint, outcome->entry);
    rx_json_place_members(out, rx_source_file_name(entry->file), rx_entry_position(entry, 0));
    rx_json_text_member(out, "pointer", entry->pointer);
    rx_json_text_member(out, "pattern", entry->pattern);
    rx_json_reading_members(out, entry->context, outcome->source);
}

void rx_json_add_error(rx_report *report, const rx_input_error *error) {
    rx_buffer *errors = rx_json_start_spooled(&((rx_json_state *)report->state)->errors);
    rx_json_place_members(errors, error->path, error->position);
    rx_json_string_member(errors, "message", error->cause);
    rx_buffer_add_byte(errors, '}');
}

void rx_json_spooled_list(rx_report *report, const char *key, rx_spool *items) {
    const char *closer = items->tail.length ? "\n]" : "]";
    rx_json_list_member(&report->out, key);
    rx_report_drain(report, items);
    rx_buffer_add_string(&report->out, closer);
}

void rx_json_end_entries(rx_report *report) {
    rx_buffer_add_string(&report->out, has_entries(report) ? "\n]" : OPENING "]");
}

void rx_json_end_report(rx_report *report) {
    rx_json_spooled_list(report, "errors", &((rx_json_state *)report->state)->errors);
    rx_buffer_add_string(&report->out, "}\n");
}
