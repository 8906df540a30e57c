/* The output of `check`: messages in the manner of a compiler. */
#include <string.h>

#include "document/text_map.h"
#include "report/message.h"
#include "report/snippet.h"

typedef struct {
    size_t shown[RX_SEVERITY_ERROR + 1];
    size_t hidden_notes;
    /* YAML aliases bring one place of a file up many times. */
    rx_arena file_arena;
    const char *file_name;
    rx_text_map said;
} text_state;

/* The writing of one message. */
typedef struct {
    rx_report *report;
    rx_arena *scratch;
    const rx_entry *entry;
    const rx_message *message;
    size_t margin;
} writer;

static rx_buffer *start_remark(const writer *w, const char *label) {
    rx_buffer *out = &w->report->out;
    rx_add_repeated(out, ' ', w->margin);
    rx_set_ink(out, w->report->color, RX_INK_MARGIN);
    rx_buffer_add_byte(out, '=');
    rx_set_ink(out, w->report->color, RX_INK_PLAIN);
    rx_buffer_format(out, " %s", label);
    return out;
}

static bool has_witness(rx_hit hit, const rx_witness *wanted) {
    const rx_witnesses *witnesses = &hit.finding->witnesses;
    for (size_t i = 0; i < witnesses->count; i++) {
        if (witnesses->items[i].kind == wanted->kind &&
            rx_text_equal(witnesses->items[i].text, wanted->text)) {
            return true;
        }
    }
    return false;
}

static bool has_gained_witness(const rx_message *message) {
    for (size_t i = 0; i < message->hits.count; i++) {
        const rx_witnesses *witnesses = &message->hits.items[i].finding->witnesses;
        for (size_t j = 0; j < witnesses->count; j++) {
            if (witnesses->items[j].kind == RX_WITNESS_GAINED) {
                return true;
            }
        }
    }
    return false;
}

/* What "can emit" or "cannot emit" alone would leave unclear. */
static const char *qualifier_of(const writer *w, const rx_witness *witness) {
    if (witness->kind == RX_WITNESS_BROKEN_JSON) {
        return has_gained_witness(w->message) ? "  (broken JSON)" : "";
    }
    return w->entry->context == RX_CONTEXT_PATTERN_PROPERTIES ? "  (as a key with this subschema)"
                                                              : "";
}

/* Shows a witness of hit `owner`, unless an earlier hit has it too. */
static void write_witness(const writer *w, size_t owner, const rx_witness *witness) {
    RX_VECTOR(const rx_dialect *) targets = {0};
    for (size_t i = 0; i < w->message->hits.count; i++) {
        if (has_witness(w->message->hits.items[i], witness)) {
            if (i < owner) {
                return;
            }
            RX_PUSH(w->scratch, targets, w->message->hits.items[i].target);
        }
    }
    rx_buffer *out =
        start_remark(w, witness->kind == RX_WITNESS_LOST ? "cannot emit:  " : "can emit:     ");
    rx_show_witness(out, witness->text);
    rx_buffer_add_string(out, qualifier_of(w, witness));
    if (targets.count < w->message->hits.count) {
        rx_buffer_add_string(out, "  [");
        rx_show_string(out, rx_list_titles(w->scratch, targets.items, targets.count));
        rx_buffer_add_byte(out, ']');
    }
    rx_buffer_add_byte(out, '\n');
}

static void write_witnesses(const writer *w) {
    for (size_t i = 0; i < w->message->hits.count; i++) {
        const rx_witnesses *witnesses = &w->message->hits.items[i].finding->witnesses;
        for (size_t j = 0; j < witnesses->count; j++) {
            write_witness(w, i, &witnesses->items[j]);
        }
    }
}

static void write_help(const writer *w) {
    rx_text_map given = {0};
    for (size_t i = 0; i < w->message->hits.count; i++) {
        const char *help = w->message->hits.items[i].finding->help;
        if (help && rx_text_map_put(w->scratch, &given, rx_text_of(help), NULL)) {
            rx_show_string(start_remark(w, "help: "), help);
            rx_buffer_add_byte(&w->report->out, '\n');
        }
    }
}

static void write_other_statement(const writer *w, rx_statement other, rx_statement first) {
    rx_buffer *out = start_remark(w, "also: ");
    rx_show_string(out, other.text);
    if (other.reason && !(first.reason && strcmp(other.reason, first.reason) == 0)) {
        rx_buffer_add_string(out, ": ");
        rx_show_string(out, other.reason);
    }
    rx_buffer_add_byte(out, '\n');
}

static void write_message(writer *w) {
    const rx_source_file *file = w->entry->file;
    rx_buffer *out = &w->report->out;
    bool color = w->report->color;
    const rx_finding *first = w->message->hits.items[0].finding;
    rx_statements statements = rx_message_statements(w->scratch, w->message);
    rx_show_place(out, color, rx_source_file_name(file),
                  rx_source_file_position(file, w->message->span.start));
    rx_show_label(out, color, first->severity, first->rule->name);
    rx_show_string(out, statements.items[0].text);
    rx_buffer_add_byte(out, '\n');
    w->margin = rx_show_snippet(
        out, color, &(rx_snippet){file, w->message->span, first->severity, first->reason});
    for (size_t i = 1; i < statements.count; i++) {
        write_other_statement(w, statements.items[i], statements.items[0]);
    }
    write_witnesses(w);
    write_help(w);
    rx_buffer_add_byte(out, '\n');
}

static bool is_new(text_state *state, const rx_outcome *outcome, const rx_message *message) {
    const rx_entry *entry = outcome->entry;
    if (!entry->may_repeat) {
        return true;
    }
    const char *name = rx_source_file_name(entry->file);
    if (!state->file_name || strcmp(state->file_name, name) != 0) {
        rx_arena_free(&state->file_arena);
        state->said = (rx_text_map){0};
        state->file_name = rx_text_copy(&state->file_arena, rx_text_of(name)).data;
    }
    const rx_finding *finding = message->hits.items[0].finding;
    /* Several patterns may share one list of examples. */
    size_t pattern = finding->example ? rx_value_offset(entry->written) : 0;
    uintptr_t key[] = {(uintptr_t)finding->rule, (uintptr_t)outcome->source,
                       message->span.start,      message->span.end,
                       entry->context,           pattern};
    return rx_text_map_put(&state->file_arena, &state->said,
                           (rx_text){(const char *)key, sizeof key}, NULL);
}

static void add_outcome(rx_report *report, const rx_outcome *outcome) {
    text_state *state = report->state;
    rx_arena scratch = {0};
    rx_messages messages = rx_gather_messages(&scratch, report, outcome);
    state->hidden_notes += messages.hidden_notes;
    for (size_t i = 0; i < messages.list.count; i++) {
        const rx_message *message = &messages.list.items[i];
        if (is_new(state, outcome, message)) {
            state->shown[message->hits.items[0].finding->severity]++;
            write_message(&(writer){.report = report,
                                    .scratch = &scratch,
                                    .entry = outcome->entry,
                                    .message = message});
        }
    }
    rx_arena_free(&scratch);
}

static void write_counts(rx_report *report, const text_state *state) {
    bool any = false;
    for (rx_severity level = RX_SEVERITY_ERROR; level > RX_SEVERITY_NONE; level--) {
        if (state->shown[level]) {
            rx_buffer_add_string(&report->out, any ? ", " : "");
            rx_set_ink(&report->out, report->color, rx_ink_of(level));
            rx_add_count(&report->out, state->shown[level], rx_severity_name(level));
            rx_set_ink(&report->out, report->color, RX_INK_PLAIN);
            any = true;
        }
    }
    if (!any) {
        rx_buffer_add_string(&report->out,
                             state->hidden_notes ? "no errors or warnings" : "no differences");
    }
    if (state->hidden_notes) {
        rx_buffer_add_string(&report->out, "; ");
        rx_add_count(&report->out, state->hidden_notes, "note");
        rx_buffer_add_string(&report->out, " hidden (see --notes)");
    }
}

static void finish(rx_report *report) {
    text_state *state = report->state;
    rx_buffer *out = &report->out;
    rx_arena_free(&state->file_arena);
    if (!report->entry_count) {
        rx_report_add_nothing_found(report);
        return;
    }
    rx_buffer_add_string(out, "Checked ");
    rx_report_add_scope(report);
    rx_buffer_add_string(out, " against ");
    rx_show_string(out, rx_list_titles(&report->arena, report->targets, report->target_count));
    rx_buffer_add_string(out, ": ");
    write_counts(report, state);
    rx_buffer_add_string(out, ".\n");
    rx_report_add_error_count(report);
}

const rx_report_format rx_text_format = {sizeof(text_state), add_outcome, NULL, finish};
