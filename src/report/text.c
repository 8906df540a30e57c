/* The output of `check`: messages in the manner of a compiler. */
#include "report/causes.h"
#include "report/check_output.h"
#include "report/moves.h"
#include "report/snippet.h"

enum { BARE_MARGIN = 4, LONGEST_DOCUMENT = 80 };

typedef struct {
    rx_check_output shared;
    rx_causes causes;
} text_state;

/* The details, with the document of the first witness after it. */
static rx_details with_document(rx_arena *arena, const rx_diagnostic *diagnostic) {
    const rx_finding *first = diagnostic->message ? diagnostic->message->findings.items[0] : NULL;
    rx_details details = {0};
    for (size_t i = 0; i < diagnostic->details.count; i++) {
        const rx_witness *witness = diagnostic->details.items[i].witness;
        RX_PUSH(arena, details, diagnostic->details.items[i]);
        if (!first || !witness || witness != first->witnesses.items) {
            continue;
        }
        /* Where a member of the root goes is plain, so only a deeper witness gets one. */
        rx_witness_document document = rx_outcome_short_document(arena, diagnostic->outcome, first,
                                                                 *witness, LONGEST_DOCUMENT);
        if (document.text.data) {
            rx_witness whole = {witness->kind, document.text};
            RX_PUSH(arena, details,
                    (rx_detail){"in document", "", rx_arena_copy(arena, &whole, 1, sizeof whole)});
        }
    }
    return details;
}

static size_t explain(rx_buffer *out, bool color, const rx_diagnostic *diagnostic) {
    rx_show_place(out, color, diagnostic->path, diagnostic->start);
    rx_show_label(out, color, diagnostic->severity, diagnostic->rule->name);
    size_t margin = BARE_MARGIN;
    if (diagnostic->file) {
        rx_show_between(out, "", diagnostic->headline, "\n");
        rx_snippet snippet = {diagnostic->file, diagnostic->span, diagnostic->severity,
                              diagnostic->reason};
        margin = rx_show_snippet(out, color, &snippet);
    } else {
        rx_show_headline(out, diagnostic);
        rx_buffer_add_byte(out, '\n');
    }
    rx_arena scratch = {0};
    rx_details details = with_document(&scratch, diagnostic);
    rx_show_details(out, color, margin, &details);
    rx_arena_free(&scratch);
    return margin;
}

static void write_message(rx_report *report, const rx_diagnostic *diagnostic) {
    rx_causes_add(&((text_state *)report->state)->causes, report, diagnostic, explain);
}

/* What is not fully judged has a note of its own. */
static void add_omission(rx_report *report, const rx_omission *omission) {
    if (omission->kind == RX_OMITTED_UNSENT && report->show_notes) {
        rx_show_omission(rx_spool_next(&report->omissions[omission->kind]), report->color,
                         omission);
    }
}

static void finish(rx_report *report) {
    rx_causes_write(&((text_state *)report->state)->causes, report);
    rx_report_add_omissions(report);
    rx_check_output_finish(report);
}

const rx_report_format rx_text_format = {
    .state_size = sizeof(text_state),
    RX_CHECK_OUTPUT,
    .write_diagnostic = write_message,
    .add_omission = add_omission,
    .folds = true,
    .write_move = rx_show_move,
    .finish = finish,
};
