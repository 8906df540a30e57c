#include "report/inventory.h"

#include "base/limits.h"
#include "document/json_writer.h"
#include "document/value_writer.h"
#include "project/lock/json_text.h"

static void write_source(rx_buffer *out, const rx_dialect *source) {
    if (source) {
        rx_json_string_member(out, "from", rx_dialect_describe(source)->name);
    }
}

static void write_owner_members(rx_buffer *out, const rx_constraint *constraint) {
    const char *const keys[] = {"accept", "reject", "prompt"};
    const rx_value *const values[] = {constraint->accept, constraint->reject, constraint->prompt};
    for (size_t i = 0; i < sizeof keys / sizeof *keys; i++) {
        rx_buffer json = {0};
        if (values[i] && rx_json_value(&json, values[i], RX_MAX_LOCKED_BYTES)) {
            rx_json_key(out, keys[i]);
            rx_buffer_add(out, rx_buffer_text(&json));
        }
        rx_buffer_free(&json);
    }
}

static void write_regex(rx_inventory_writer *writer, rx_arena *arena, const rx_entry *entry) {
    rx_buffer *out = rx_spool_next(&writer->regexes);
    rx_buffer_add_string(out, out->length ? ",\n  {" : "\n  {");
    rx_json_text_member(out, "id", rx_constraint_id(arena, entry->constraint));
    rx_json_string_member(out, "context", rx_context_name(entry->context));
    write_source(out, entry->source);
    write_owner_members(out, entry->constraint);
    rx_json_text_member(out, "pattern", entry->pattern);
    rx_buffer_add_byte(out, '}');
}

/* `first` is its first pattern, or NULL. */
static void write_schema(rx_inventory_writer *writer, rx_arena *arena,
                         const rx_constraint *constraint, const rx_entry *first, bool is_sent) {
    rx_text json = rx_lock_json(arena, constraint->value, RX_LAYOUT_LINES);
    if (!json.data) {
        writer->left_out_count++;
        return;
    }
    rx_buffer *out = &writer->report->out;
    rx_buffer_add_string(out, writer->schema_count++ ? ",\n  {" : "{\"schemas\":[\n  {");
    rx_json_text_member(out, "id", rx_constraint_id(arena, constraint));
    write_source(out, first ? first->source : constraint->source);
    if (rx_constraint_is_tool(constraint)) {
        rx_json_boolean_member(out, "tool", true);
    }
    if (!is_sent) {
        rx_json_boolean_member(out, "sent", false);
    }
    if (rx_constraint_has_unknown_part(constraint)) {
        rx_json_boolean_member(out, "partial", true);
    }
    write_owner_members(out, constraint);
    rx_json_key(out, "schema");
    rx_buffer_add(out, json);
    rx_buffer_add_byte(out, '}');
    rx_report_flush(writer->report);
}

static void add_items(rx_inventory_writer *writer, const rx_item *items, size_t count,
                      bool is_sent) {
    for (size_t i = 0; i < count; i++) {
        const rx_constraint *constraint = items[i].constraint;
        const rx_entry *next =
            i + 1 < count && items[i + 1].constraint == constraint ? items[i + 1].entry : NULL;
        bool is_known = constraint->made || !rx_constraint_is_runtime(constraint);
        if (items[i].entry || constraint->kind == RX_CONSTRAINT_REQUEST) {
            continue;
        }
        rx_arena scratch = {0};
        if (is_known && constraint->is_lone_pattern && next) {
            write_regex(writer, &scratch, next);
        } else if (is_known && !constraint->is_lone_pattern &&
                   constraint->kind == RX_CONSTRAINT_SCHEMA) {
            write_schema(writer, &scratch, constraint, next, is_sent);
        } else {
            writer->left_out_count++;
        }
        rx_arena_free(&scratch);
    }
}

void rx_inventory_add(rx_inventory_writer *writer, const rx_input *input) {
    add_items(writer, input->items.items, input->items.count, true);
    add_items(writer, input->unsent.items, input->unsent.count, false);
    writer->left_out_count += input->runtime_count;
}

void rx_inventory_finish(rx_inventory_writer *writer, rx_log *log) {
    rx_buffer *out = &writer->report->out;
    rx_buffer_add_string(out, writer->schema_count ? "\n]" : "{\"schemas\":[]");
    rx_buffer_add_string(out, ",\"regexes\":[");
    rx_report_drain(writer->report, &writer->regexes);
    rx_buffer_add_string(out, "]}\n");
    /* These are printed like the others. */
    writer->report->unjudged.counts[RX_UNJUDGED_UNSENT_MODEL] = 0;
    writer->report->unjudged.counts[RX_UNJUDGED_UNSENT_PATTERN] = 0;
    if (writer->left_out_count) {
        rx_log_notice(log, "left out what is built at run time, or is no schema or regex: %zu",
                      writer->left_out_count);
    }
}
