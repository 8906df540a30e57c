#include "report/diagnostic.h"

#include <string.h>

#include "base/text_map.h"
#include "report/deployment.h"
#include "report/terminal.h"

enum { WITNESS_LABEL_WIDTH = sizeof "cannot emit " - 1 };

const rx_witness *rx_witness_of_kind(const rx_witnesses *witnesses, rx_witness_kind kind) {
    for (size_t i = 0; i < witnesses->count; i++) {
        if (witnesses->items[i].kind == kind) {
            return &witnesses->items[i];
        }
    }
    return NULL;
}

static bool has_gained_witness(const rx_message *message) {
    for (size_t i = 0; i < message->findings.count; i++) {
        if (rx_witness_of_kind(&message->findings.items[i]->witnesses, RX_WITNESS_GAINED)) {
            return true;
        }
    }
    return false;
}

/* What "can emit" or "cannot emit" alone would leave unclear. */
static const char *qualifier_of(const rx_diagnostic *diagnostic, const rx_witness *witness) {
    if (witness->kind == RX_WITNESS_BROKEN_JSON) {
        return has_gained_witness(diagnostic->message) ? "  (broken JSON)" : "";
    }
    return diagnostic->message->findings.items[0]->scope == RX_ABOUT_PATTERN &&
                   diagnostic->outcome->entry->context == RX_CONTEXT_PATTERN_PROPERTIES
               ? "  (as a key with this subschema)"
               : "";
}

/* Adds a witness of finding `owner`, unless an earlier finding has it too. */
static void add_witness(rx_arena *arena, rx_diagnostic *diagnostic, size_t owner,
                        const rx_witness *witness) {
    const rx_message *message = diagnostic->message;
    RX_VECTOR(const rx_dialect *) targets = {0};
    for (size_t i = 0; i < message->findings.count; i++) {
        const rx_witness *own =
            rx_witness_of_kind(&message->findings.items[i]->witnesses, witness->kind);
        if (own && rx_text_equal(own->text, witness->text)) {
            if (i < owner) {
                return;
            }
            RX_PUSH(arena, targets, message->findings.items[i]->backend);
        }
    }
    const char *text = qualifier_of(diagnostic, witness);
    if (targets.count < message->findings.count) {
        text =
            rx_format(arena, "%s  [%s]", text, rx_list_titles(arena, targets.items, targets.count));
    }
    const char *label = witness->kind == RX_WITNESS_LOST ? "cannot emit" : "can emit";
    RX_PUSH(arena, diagnostic->details, (rx_detail){label, text, witness});
}

static void add_witnesses(rx_arena *arena, rx_diagnostic *diagnostic) {
    for (size_t i = 0; i < diagnostic->message->findings.count; i++) {
        const rx_witnesses *witnesses = &diagnostic->message->findings.items[i]->witnesses;
        for (size_t j = 0; j < witnesses->count; j++) {
            add_witness(arena, diagnostic, i, &witnesses->items[j]);
        }
    }
}

/* Which texts are lost or gained depends on who checks the output. For a model or an export that is
 * not what the user chose, so it is named. */
static void add_validator(rx_arena *arena, rx_diagnostic *diagnostic) {
    const rx_entry *entry = diagnostic->outcome->entry;
    const rx_finding *first = diagnostic->message->findings.items[0];
    if (!entry || !rx_context_is_json(entry->context) || first->scope != RX_ABOUT_PATTERN ||
        !(entry->source || entry->likely_source)) {
        return;
    }
    const rx_dialect_info *source = rx_dialect_describe(diagnostic->outcome->source);
    if (!source->is_backend && source->description &&
        (has_gained_witness(diagnostic->message) ||
         rx_witness_of_kind(&first->witnesses, RX_WITNESS_LOST))) {
        RX_PUSH(arena, diagnostic->details, (rx_detail){"validator", source->description, NULL});
    }
}

static void add_sources(rx_arena *arena, rx_diagnostic *diagnostic) {
    rx_text_map given = {0};
    for (size_t i = 0; i < diagnostic->message->findings.count; i++) {
        const rx_sources *sources = diagnostic->message->findings.items[i]->sources;
        /* The first is the weightiest, and the JSON output has them all. */
        const rx_source *source = sources ? sources->items : NULL;
        if (source && rx_text_map_put(arena, &given, rx_text_of(source->url), NULL)) {
            const char *text = rx_format(arena, "%s (%s, %s) %s", source->title,
                                         rx_source_kind_name(source), source->date, source->url);
            RX_PUSH(arena, diagnostic->details, (rx_detail){"source", text, NULL});
        }
    }
}

static void add_help(rx_arena *arena, rx_diagnostic *diagnostic) {
    rx_text_map given = {0};
    for (size_t i = 0; i < diagnostic->message->findings.count; i++) {
        const char *help = diagnostic->message->findings.items[i]->help;
        if (help && rx_text_map_put(arena, &given, rx_text_of(help), NULL)) {
            RX_PUSH(arena, diagnostic->details, (rx_detail){"help", help, NULL});
        }
    }
}

/* No edit of one field mends a keyword that a library writes. */
static void add_call_to_adapt(rx_arena *arena, rx_diagnostic *diagnostic) {
    const rx_outcome *outcome = diagnostic->outcome;
    const rx_constraint *constraint = outcome->constraint;
    const rx_finding *first = diagnostic->message->findings.items[0];
    if (!constraint->made || outcome->entry || first->scope != RX_ABOUT_KEYWORD ||
        first->severity < RX_SEVERITY_WARNING) {
        return;
    }
    const char *targets = "";
    for (size_t i = 0; i < outcome->result_count; i++) {
        targets = rx_format(arena, "%s%s%s", targets, i ? "," : "",
                            rx_dialect_describe(outcome->results[i].target)->id);
    }
    rx_subject subject = constraint->declared;
    bool is_class = subject.name.length && strcmp(subject.kind, "model") == 0;
    const char *call =
        constraint->made->is_python
            ? rx_format(arena, "rxcompat.adapt(%.*s, to=\"%s\").adapted",
                        RX_TEXT_ARGS(is_class ? subject.name : rx_text_of("schema")), targets)
            : rx_format(arena, "what 'rxcompat adapt --to %s' makes of its JSON Schema", targets);
    RX_PUSH(arena, diagnostic->details,
            (rx_detail){"help", rx_format(arena, "or keep the code, and send %s", call), NULL});
}

static void add_other_statement(rx_arena *arena, rx_diagnostic *diagnostic, rx_statement other) {
    bool is_new =
        other.reason && !(diagnostic->reason && strcmp(other.reason, diagnostic->reason) == 0);
    const char *text = is_new ? rx_format(arena, "%s: %s", other.text, other.reason) : other.text;
    RX_PUSH(arena, diagnostic->details, (rx_detail){"also", text, NULL});
}

static rx_diagnostic diagnostic_of(const rx_finding *finding) {
    const rx_source_file *file = finding->file;
    rx_span span = finding->place;
    return (rx_diagnostic){.file = file,
                           .span = span,
                           .rule = finding->rule,
                           .severity = finding->severity,
                           .path = rx_source_file_name(file),
                           .start = rx_source_file_position(file, span.start),
                           .end = rx_source_file_position(file, span.end),
                           .headline = finding->message,
                           .reason = finding->reason && *finding->reason ? finding->reason : NULL};
}

/* It has a place, but no file. */
static rx_diagnostic diagnose_order(rx_arena *arena, const rx_finding *finding) {
    const rx_resolution *resolution = finding->resolution;
    const rx_request_place *place = rx_smallest_group(resolution)->requests.items;
    rx_diagnostic diagnostic = {.rule = finding->rule,
                                .severity = finding->severity,
                                .path = place->path,
                                .start = place->position,
                                .end = {place->position.line, place->position.column + 1},
                                .headline = finding->message,
                                .reason = finding->reason};
    for (size_t i = 0; i < resolution->groups.count; i++) {
        const rx_request_group *group = &resolution->groups.items[i];
        const char *name = rx_dialect_describe(group->backend)->name;
        const char *text = rx_format(arena, "%s: %s", name, rx_list_requests(arena, group));
        RX_PUSH(arena, diagnostic.details, (rx_detail){"group", text, NULL});
    }
    for (size_t i = 0; i < resolution->groups.count; i++) {
        const char *text = rx_format(arena, "if %s is first, %s",
                                     rx_dialect_describe(resolution->groups.items[i].backend)->name,
                                     rx_order_outcome(arena, resolution, i));
        RX_PUSH(arena, diagnostic.details, (rx_detail){"order", text, NULL});
    }
    return diagnostic;
}

rx_diagnostic rx_diagnose_finding(rx_arena *arena, const rx_finding *finding) {
    rx_diagnostic diagnostic =
        finding->scope == RX_ABOUT_RUN ? diagnose_order(arena, finding) : diagnostic_of(finding);
    if (finding->help) {
        RX_PUSH(arena, diagnostic.details, (rx_detail){"help", finding->help, NULL});
    }
    return diagnostic;
}

/* Says how an `auto` came to a backend that the message names. */
static void add_route(rx_arena *arena, rx_diagnostic *diagnostic, const rx_result *result) {
    for (size_t i = 0; result->fallback_reason && i < diagnostic->message->findings.count; i++) {
        if (diagnostic->message->findings.items[i]->backend == result->backend) {
            RX_PUSH(arena, diagnostic->details,
                    (rx_detail){"routing", rx_fallback_clause(arena, result), NULL});
            return;
        }
    }
}

void rx_show_subject(rx_buffer *out, const rx_constraint *constraint) {
    rx_subject subject = rx_constraint_subject(constraint);
    if (subject.name.length) {
        rx_buffer_format(out, "%s '", subject.kind);
        rx_show(out, subject.name);
        rx_buffer_add_string(out, "': ");
    }
}

static const char *with_subject(rx_arena *arena, const rx_constraint *constraint,
                                const char *text) {
    rx_buffer out = {0};
    rx_show_subject(&out, constraint);
    rx_buffer_add_string(&out, text);
    return rx_buffer_finish(&out, arena).data;
}

rx_text rx_row_name(const rx_constraint *constraint) {
    return constraint->id.length ? constraint->id : rx_constraint_subject(constraint).name;
}

rx_diagnostic rx_diagnose_message(rx_arena *arena, const rx_outcome *outcome,
                                  const rx_message *message) {
    rx_statements statements = rx_message_statements(arena, message);
    rx_diagnostic diagnostic = diagnostic_of(message->findings.items[0]);
    diagnostic.outcome = outcome;
    diagnostic.message = message;
    /* A faulty tool_choice is told of with the first tool, but is not that one's fault. */
    const rx_finding *first = message->findings.items[0];
    bool is_of_choice =
        first->status == RX_STATUS_REJECTED && rx_text_is(first->keyword, "tool_choice");
    diagnostic.headline = is_of_choice
                              ? statements.items[0].text
                              : with_subject(arena, outcome->constraint, statements.items[0].text);
    for (size_t i = 1; i < statements.count; i++) {
        add_other_statement(arena, &diagnostic, statements.items[i]);
    }
    add_witnesses(arena, &diagnostic);
    add_validator(arena, &diagnostic);
    for (size_t i = 0; i < outcome->result_count; i++) {
        add_route(arena, &diagnostic, &outcome->results[i]);
    }
    add_sources(arena, &diagnostic);
    add_help(arena, &diagnostic);
    add_call_to_adapt(arena, &diagnostic);
    return diagnostic;
}

void rx_add_fix_caveats(rx_arena *arena, rx_details *details, const rx_fix *fix) {
    if (fix->folds_lengths) {
        RX_PUSH(
            arena, *details,
            (rx_detail){"removes", "minLength and maxLength, which the pattern now holds", NULL});
    }
    if (fix->kind == RX_FIX_NARROWS) {
        const rx_witness *witness = rx_arena_copy(arena, &fix->given_up, 1, sizeof *witness);
        RX_PUSH(arena, *details, (rx_detail){"gives up", "", witness});
    }
}

void rx_add_remedy_details(rx_arena *arena, rx_details *details, const rx_remedy *remedy) {
    const rx_fix *fix = &remedy->fix;
    if (fix->kind == RX_FIX_NONE) {
        if (fix->obstacle) {
            RX_PUSH(arena, *details, (rx_detail){"no fix", fix->obstacle, NULL});
        }
        return;
    }
    RX_PUSH(arena, *details,
            (rx_detail){rx_format(arena, "fix (%s)", rx_fix_kind_name(fix->kind)),
                        rx_text_copy(arena, fix->pattern).data, NULL});
    rx_add_fix_caveats(arena, details, fix);
    if (remedy->refusal) {
        RX_PUSH(arena, *details, (rx_detail){"by hand", remedy->refusal, NULL});
    }
    if (fix->pads) {
        RX_PUSH(arena, *details,
                (rx_detail){"help",
                            "this fix still allows text around a match; authors often mean the "
                            "whole value, which 'rxcompat fix --anchor' writes",
                            NULL});
    }
}

void rx_show_details(rx_buffer *out, bool color, size_t margin, const rx_details *details) {
    for (size_t i = 0; i < details->count; i++) {
        const rx_detail *detail = &details->items[i];
        rx_add_repeated(out, ' ', margin);
        rx_show_in_color(out, color, RX_INK_MARGIN, "=");
        rx_buffer_format(out, " %s: ", detail->label);
        /* What can and cannot be emitted is lined up, for comparing. */
        bool lines_up = rx_text_ends_with(rx_text_of(detail->label), " emit");
        rx_pad(out, strlen(detail->label), lines_up ? WITNESS_LABEL_WIDTH : 0);
        rx_show_detail(out, detail);
        rx_buffer_add_byte(out, '\n');
    }
}

void rx_show_headline(rx_buffer *out, const rx_diagnostic *diagnostic) {
    rx_show_string(out, diagnostic->headline);
    rx_show_between(out, ": ", diagnostic->reason, "");
}

void rx_show_detail(rx_buffer *out, const rx_detail *detail) {
    if (detail->witness) {
        rx_show_witness(out, detail->witness->text);
    }
    rx_show_string(out, detail->text);
}

void rx_show_diagnostic(rx_buffer *out, const rx_diagnostic *diagnostic) {
    rx_show_headline(out, diagnostic);
    for (size_t i = 0; i < diagnostic->details.count; i++) {
        rx_buffer_format(out, "\n%s: ", diagnostic->details.items[i].label);
        rx_show_detail(out, &diagnostic->details.items[i]);
    }
}

void rx_show_concisely(rx_buffer *out, bool color, const rx_diagnostic *diagnostic) {
    rx_show_place(out, color, diagnostic->path, diagnostic->start);
    rx_show_label(out, color, diagnostic->severity, diagnostic->rule->name);
    rx_show_headline(out, diagnostic);
    for (size_t i = 0; i < diagnostic->details.count; i++) {
        const rx_detail *detail = &diagnostic->details.items[i];
        if (strcmp(detail->label, "also") == 0) {
            rx_buffer_add_string(out, "; ");
            rx_show_detail(out, detail);
        }
    }
    rx_buffer_add_byte(out, '\n');
}
