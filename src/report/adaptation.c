#include "report/adaptation.h"

#include <string.h>

#include "report/terminal.h"

static void show_line(rx_buffer *out, bool color, rx_ink ink, const char *label, rx_text pointer,
                      const char *message) {
    rx_pad(out, rx_show_in_color(out, color, ink, label), sizeof "narrows ");
    rx_show(out, pointer.length ? pointer : rx_text_of("(top)"));
    rx_show_between(out, ": ", message, "\n");
}

static const char *summary_of(const rx_adaptation *adaptation) {
    if (!adaptation->changes.count) {
        return "Unchanged.";
    }
    return adaptation->relation == RX_EDIT_PRESERVES ? "The result allows the same documents."
           : adaptation->relation == RX_EDIT_NARROWS ? "The result allows fewer documents."
           : adaptation->relation == RX_EDIT_WIDENS  ? "The result allows more documents."
                                                     : "The result allows other documents.";
}

/* The tools that are not strict share one line. */
static void show_checks(rx_buffer *out, bool color, const rx_adaptation *adaptation) {
    const rx_unenforced *first = NULL;
    size_t more = 0;
    for (size_t i = 0; i < adaptation->unenforced.count; i++) {
        const rx_unenforced *check = &adaptation->unenforced.items[i];
        if (check->is_not_strict && (!first || strcmp(first->reason, check->reason) == 0)) {
            more += first != NULL;
            first = first ? first : check;
            continue;
        }
        show_line(out, color, RX_INK_ERROR, "check", check->pointer, check->reason);
        if (check->witness.data) {
            rx_buffer_add_string(out, "         would slip through: ");
            rx_show(out, check->witness);
            rx_buffer_add_byte(out, '\n');
        }
    }
    if (first) {
        rx_buffer place = {0};
        rx_buffer_add(&place, first->pointer);
        if (more) {
            rx_buffer_format(&place, " and %zu more", more);
        }
        show_line(out, color, RX_INK_ERROR, "check", rx_buffer_text(&place), first->reason);
        rx_buffer_free(&place);
    }
}

void rx_show_adaptation(rx_buffer *out, bool color, const rx_adaptation *adaptation) {
    for (size_t i = 0; i < adaptation->changes.count; i++) {
        const rx_change *change = &adaptation->changes.items[i];
        /* Each drop is among the checks. */
        if (change->relation != RX_EDIT_WIDENS) {
            bool is_exact = change->relation == RX_EDIT_PRESERVES;
            show_line(out, color, is_exact ? RX_INK_GOOD : RX_INK_WARNING,
                      is_exact ? "exact" : rx_edit_effect_name(change->relation), change->pointer,
                      change->message);
        }
    }
    for (size_t i = 0; i < adaptation->notes.count; i++) {
        show_line(out, color, RX_INK_NOTE, "note", adaptation->notes.items[i].pointer,
                  adaptation->notes.items[i].message);
    }
    show_checks(out, color, adaptation);
    rx_buffer_add_string(out, summary_of(adaptation));
    if (adaptation->is_refused) {
        rx_buffer_add_string(out, " A target still refuses it.\n");
    } else if (adaptation->unenforced.count) {
        rx_buffer_add_string(out,
                             adaptation->has_hosted_target ? " No hosted target refuses it." : "");
        rx_add_count(out, " The application must still make ", adaptation->unenforced.count,
                     "check", ".\n");
    } else {
        rx_buffer_add_string(out, " The targets enforce all of it.\n");
    }
}
