#include "formats/inventory.h"

#include "base/limits.h"
#include "check/check.h"
#include "check/request.h"
#include "document/document.h"
#include "document/json_writer.h"
#include "document/value_writer.h"
#include "project/lock/json_text.h"
#include "schema/bundle.h"

/* The items of one constraint. */
typedef struct {
    const rx_item *items;
    size_t count;
    bool is_sent;
} group;

/* With its version only where the name alone would mean another. */
static void write_source(const rx_inventory_writer *writer, rx_buffer *out,
                         const rx_dialect *source) {
    if (source) {
        rx_arena scratch = {0};
        const rx_dialect_info *info = rx_dialect_describe(source);
        const rx_dialect *named = rx_registry_find(writer->registry, &scratch,
                                                   rx_text_of(info->name), &(const char *){NULL});
        rx_json_string_member(out, "from",
                              named && rx_is_same_target(named, source) ? info->name : info->id);
        rx_arena_free(&scratch);
    }
}

static void write_head(rx_buffer *out, rx_arena *arena, group g) {
    const rx_constraint *constraint = g.items->constraint;
    rx_json_text_member(out, "id", rx_constraint_id(arena, constraint));
    if (rx_constraint_subject(constraint).name.length) {
        rx_json_text_member(out, "name", rx_constraint_subject(constraint).name);
    }
    if (!g.is_sent || constraint->is_unsent) {
        rx_json_boolean_member(out, "sent", false);
    }
}

static void write_flags(rx_buffer *out, const rx_entry *entry) {
    if (entry->lost_flags && entry->lost_flags->letters) {
        rx_json_string_member(out, "flags", entry->lost_flags->letters);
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

static void write_beside(rx_buffer *out, const rx_value *siblings) {
    rx_buffer members = {0};
    rx_buffer_add_byte(&members, '{');
    for (size_t i = 0; siblings && i < rx_value_count(siblings); i++) {
        rx_buffer json = {0};
        rx_text name = rx_value_name_at(siblings, i);
        const rx_value *value = rx_value_at(siblings, i);
        if (!RX_TEXT_IS_ANY(name, "pattern", "type") && !rx_value_count(value) &&
            rx_json_value(&json, value, SIZE_MAX)) {
            rx_json_next(&members);
            rx_json_text(&members, name);
            rx_buffer_format(&members, ": %s", json.data);
        }
        rx_buffer_free(&json);
    }
    if (members.length > 1) {
        rx_json_key(out, "beside");
        rx_buffer_format(out, "%s}", members.data);
    }
    rx_buffer_free(&members);
}

static void write_regex(rx_inventory_writer *writer, rx_arena *arena, group g) {
    const rx_entry *entry = g.items[g.count - 1].entry;
    rx_buffer *out = rx_spool_next(&writer->regexes);
    rx_buffer_add_string(out, out->length ? ",\n  {" : "\n  {");
    write_head(out, arena, g);
    rx_json_string_member(out, "context", rx_context_choices[entry->context]);
    write_source(writer, out, entry->source);
    write_flags(out, entry);
    write_beside(out, entry->constraint->siblings);
    write_owner_members(out, entry->constraint);
    rx_json_text_member(out, "pattern", entry->pattern);
    rx_buffer_add_byte(out, '}');
}

/* The patterns that are read otherwise than the schema's `from` says. */
static void write_validators(const rx_inventory_writer *writer, rx_buffer *out, group g) {
    const rx_constraint *constraint = g.items->constraint;
    bool has_one = false;
    for (size_t i = 0; i < g.count; i++) {
        const rx_entry *entry = g.items[i].entry;
        if (!entry || rx_entry_is_runtime(entry) ||
            (!entry->lost_flags && entry->source == constraint->source)) {
            continue;
        }
        if (!has_one) {
            has_one = true;
            rx_json_key(out, "validators");
            rx_buffer_add_byte(out, '{');
        }
        rx_json_next(out);
        rx_json_text(
            out, rx_text_slice(entry->pointer, constraint->pointer.length, entry->pointer.length));
        rx_buffer_add_string(out, ": {");
        write_source(writer, out, entry->source);
        write_flags(out, entry);
        rx_buffer_add_byte(out, '}');
    }
    rx_buffer_add_string(out, has_one ? "}" : "");
}

/* With what it refers to elsewhere in its file, and the draft that is named there. */
static const rx_value *standing_alone(rx_arena *arena, const rx_constraint *constraint) {
    if (!constraint->root ||
        (constraint->root == constraint->value && !constraint->is_model_field)) {
        return constraint->value;
    }
    rx_request request = rx_request_for(arena, constraint, NULL);
    rx_buffer out = {0};
    bool is_written = rx_bundle_schema(&out, &request.schema, RX_MAX_LOCKED_BYTES);
    const rx_value *draft = rx_value_get(constraint->root, "$schema");
    if (is_written && rx_value_is(draft, RX_VALUE_STRING) &&
        !rx_value_get(constraint->value, "$schema")) {
        out.length--;
        rx_json_text_member(&out, "$schema", rx_value_text(draft));
        rx_buffer_add_byte(&out, '}');
    }
    rx_text json = rx_buffer_finish(&out, arena);
    const rx_value *bundle = is_written ? rx_read_one_json(arena, json) : NULL;
    return bundle ? bundle : constraint->value;
}

static bool is_json(const rx_value *schema) {
    rx_buffer json = {0};
    bool is = rx_json_value(&json, schema, RX_MAX_LOCKED_BYTES);
    rx_buffer_free(&json);
    return is;
}

static bool is_partial(const rx_constraint *constraint, rx_text written) {
    return rx_constraint_has_unknown_part(constraint) ||
           (constraint->in_code && rx_text_contains(written, "\"$more\": true"));
}

/* In pieces, so that a large schema is not held twice. */
static void print_json(rx_report *report, rx_text json) {
    enum { PIECE_BYTES = 64 * 1024 };
    for (size_t at = 0; at < json.length; at += PIECE_BYTES) {
        size_t end = json.length - at > PIECE_BYTES ? at + PIECE_BYTES : json.length;
        rx_buffer_add(&report->out, rx_text_slice(json, at, end));
        rx_report_flush(report);
    }
}

static void write_schema(rx_inventory_writer *writer, rx_arena *arena, group g) {
    const rx_constraint *constraint = g.items->constraint;
    const rx_value *schema = standing_alone(arena, constraint);
    bool is_whole = is_json(schema);
    rx_buffer written = rx_lock_json_buffer(schema, RX_LAYOUT_INVENTORY);
    if (!written.data) {
        writer->left_out_count++;
        return;
    }
    rx_text json = rx_buffer_text(&written);
    rx_buffer *out = &writer->report->out;
    rx_buffer_add_string(out, writer->schema_count++ ? ",\n  {" : "{\"schemas\":[\n  {");
    write_head(out, arena, g);
    write_source(writer, out, constraint->source);
    if (constraint->tool || constraint->field.is_of_tool) {
        rx_json_boolean_member(out, "tool", true);
    }
    if (!is_whole || is_partial(constraint, json)) {
        rx_json_boolean_member(out, "partial", true);
    }
    write_validators(writer, out, g);
    write_owner_members(out, constraint);
    rx_json_key(out, "schema");
    print_json(writer->report, json);
    rx_buffer_add_byte(out, '}');
    rx_buffer_free(&written);
}

static void write_grammar(rx_inventory_writer *writer, rx_arena *arena, group g) {
    const rx_constraint *constraint = g.items->constraint;
    rx_buffer json = {0};
    if (rx_json_value(&json, constraint->value, RX_MAX_LOCKED_BYTES)) {
        bool is_tag = constraint->kind == RX_CONSTRAINT_STRUCTURAL_TAG;
        rx_buffer *out = rx_spool_next(is_tag ? &writer->tags : &writer->grammars);
        rx_buffer_add_string(out, out->length ? ",\n  {" : "\n  {");
        write_head(out, arena, g);
        write_source(writer, out, constraint->source);
        write_owner_members(out, constraint);
        rx_json_key(out, rx_constraint_kind_name(constraint->kind));
        rx_buffer_add(out, rx_buffer_text(&json));
        rx_buffer_add_byte(out, '}');
        writer->printed_whole = constraint;
    } else {
        writer->left_out_count++;
    }
    rx_buffer_free(&json);
}

/* Those of a tag that is partly built at run time are printed in its place. */
static bool is_printed_with_whole(const rx_inventory_writer *writer,
                                  const rx_constraint *constraint) {
    return constraint->whole && constraint->whole == writer->printed_whole;
}

static void add_group(rx_inventory_writer *writer, group g) {
    const rx_constraint *constraint = g.items->constraint;
    if (g.items->entry || constraint->kind == RX_CONSTRAINT_REQUEST ||
        is_printed_with_whole(writer, constraint)) {
        return;
    }
    bool is_known =
        rx_constraint_has_unknown_part(constraint) || !rx_constraint_is_runtime(constraint);
    rx_arena scratch = {0};
    if (is_known && constraint->is_lone_pattern && g.count > 1) {
        write_regex(writer, &scratch, g);
    } else if (is_known && !constraint->is_lone_pattern &&
               constraint->kind == RX_CONSTRAINT_SCHEMA) {
        write_schema(writer, &scratch, g);
    } else if (is_known && rx_constraint_is_grammar(constraint)) {
        write_grammar(writer, &scratch, g);
    } else {
        writer->left_out_count++;
    }
    rx_arena_free(&scratch);
}

/* Moves `*rest` past the items of its first constraint. */
static group take_group(group *rest) {
    group first = {rest->items, 0, rest->is_sent};
    while (first.count < rest->count &&
           rest->items[first.count].constraint == rest->items->constraint) {
        first.count++;
    }
    rest->items += first.count;
    rest->count -= first.count;
    return first;
}

void rx_inventory_add(rx_inventory_writer *writer, const rx_input *input) {
    group sent = {input->items.items, input->items.count, true};
    group unsent = {input->unsent.items, input->unsent.count, false};
    while (sent.count || unsent.count) {
        bool is_next = !unsent.count || (sent.count && sent.items->constraint->number <
                                                           unsent.items->constraint->number);
        add_group(writer, take_group(is_next ? &sent : &unsent));
    }
    writer->printed_whole = NULL;
    writer->left_out_count += input->runtime_count;
}

static void add_section_if_any(rx_report *report, const char *name, rx_spool *items) {
    if (rx_spool_length(items)) {
        rx_buffer_format(&report->out, "],\"%s\":[", name);
        rx_report_drain(report, items);
    }
}

void rx_inventory_finish(rx_inventory_writer *writer, rx_log *log) {
    rx_buffer *out = &writer->report->out;
    rx_buffer_add_string(out, writer->schema_count ? "\n]" : "{\"schemas\":[]");
    rx_buffer_add_string(out, ",\"regexes\":[");
    rx_report_drain(writer->report, &writer->regexes);
    add_section_if_any(writer->report, "grammars", &writer->grammars);
    add_section_if_any(writer->report, "structural_tags", &writer->tags);
    rx_buffer_add_string(out, "]}\n");
    /* These are printed like the others. */
    writer->report->unjudged.counts[RX_UNJUDGED_UNSENT_MODEL] = 0;
    writer->report->unjudged.counts[RX_UNJUDGED_UNSENT_PATTERN] = 0;
    if (writer->left_out_count) {
        rx_log_notice(log, "left out what is built at run time, or is a choice or any JSON: %zu",
                      writer->left_out_count);
    }
}
