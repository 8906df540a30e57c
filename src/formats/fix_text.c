/* The output of `fix`: what became of each pattern that has a finding, and of keywords. */
#include "formats/formats.h"
#include "report/diagnostic.h"
#include "report/terminal.h"

enum { MARGIN = 4 };

typedef struct {
    size_t fixed, narrowed, padded; /* the last two are among the first */
    size_t narrowable, left;
    size_t rewrites;
} totals;

static void count(totals *t, const rx_remedy *remedy) {
    if (remedy->is_applied) {
        t->fixed++;
        t->narrowed += remedy->fix.kind == RX_FIX_NARROWS;
        t->padded += remedy->fix.pads;
    } else if (rx_remedy_is_usable(remedy)) {
        t->narrowable++;
    } else {
        t->left++;
    }
}

static void write_label(rx_report *report, rx_ink ink, const char *label) {
    rx_show_in_color(&report->out, report->color, ink, label);
    rx_buffer_add_string(&report->out, ": ");
}

static void write_applied(rx_report *report, rx_arena *scratch, const rx_fix *fix,
                          rx_details *details) {
    write_label(report, RX_INK_GOOD,
                rx_format(scratch, "%s (%s)", report->is_dry_run ? "would fix" : "fixed",
                          rx_fix_kind_name(fix->kind)));
    rx_show(&report->out, fix->pattern);
    rx_add_fix_caveats(scratch, details, fix);
}

static const char *reason_for_leaving(const rx_report_item *item) {
    if (rx_remedy_is_usable(item->remedy)) {
        return "the fix needs --narrow";
    }
    if (rx_remedy_obstacle(item->remedy)) {
        return rx_remedy_obstacle(item->remedy);
    }
    return item->outcome->results[0].verdict == RX_VERDICT_INVALID
               ? "the pattern is not valid, so what was meant is not known"
               : "no rewrite of the pattern would mend its finding";
}

static void write_left(rx_report *report, rx_arena *scratch, const rx_report_item *item,
                       rx_details *details) {
    const rx_remedy *remedy = item->remedy;
    write_label(report, RX_INK_WARNING, "left");
    rx_show_string(&report->out, reason_for_leaving(item));
    if (remedy->fix.kind != RX_FIX_NONE) {
        rx_add_remedy_details(scratch, details, &(rx_remedy){.fix = remedy->fix});
    }
}

static void add_item(rx_report *report, const rx_report_item *item) {
    const rx_remedy *remedy = item->remedy;
    if (!remedy || remedy->is_repeat) {
        return;
    }
    count(report->state, remedy);
    rx_arena scratch = {0};
    rx_details details = {0};
    rx_show_place(&report->out, report->color, rx_source_file_name(item->outcome->entry->file),
                  rx_entry_position(item->outcome->entry, 0));
    rx_show_subject(&report->out, item->outcome->constraint);
    if (remedy->is_applied) {
        write_applied(report, &scratch, &remedy->fix, &details);
    } else {
        write_left(report, &scratch, item, &details);
    }
    rx_buffer_add_byte(&report->out, '\n');
    rx_show_details(&report->out, report->color, MARGIN, &details);
    rx_arena_free(&scratch);
}

static void add_rewrite(rx_report *report, const rx_schema_rewrite *rewrite) {
    totals *t = report->state;
    rx_arena scratch = {0};
    bool is_left = rewrite->kind == RX_FIX_NONE;
    t->rewrites++;
    t->left += is_left;
    t->fixed += !is_left;
    t->narrowed += rewrite->kind == RX_FIX_NARROWS;
    rx_show_place(&report->out, report->color, rx_source_file_name(rewrite->file),
                  rx_source_file_position(rewrite->file, rewrite->offset));
    write_label(report, is_left ? RX_INK_WARNING : RX_INK_GOOD,
                is_left ? "not rewritten"
                        : rx_format(&scratch, "%s (%s)",
                                    report->is_dry_run ? "would rewrite" : "rewrote",
                                    rewrite->kind == RX_FIX_NARROWS ? "narrows" : "exact"));
    rx_show(&report->out, rewrite->pointer.length ? rewrite->pointer : rx_text_of("(top)"));
    rx_show_between(&report->out, ": ", rewrite->message, "\n");
    rx_arena_free(&scratch);
}

static void write_totals(rx_report *report, const totals *t) {
    rx_buffer *out = &report->out;
    size_t left = t->narrowable + t->left;
    rx_buffer_add_string(out, "Checked ");
    if (t->rewrites && !report->entry_count) {
        rx_add_count(out, "", report->file_count, "file", "");
    } else {
        rx_report_add_scope(report);
    }
    if (!t->fixed && !left) {
        rx_buffer_add_string(out, ": nothing to fix.\n");
        return;
    }
    rx_buffer_format(out, ": %s %zu", report->is_dry_run ? "would fix" : "fixed", t->fixed);
    if (t->narrowed) {
        rx_buffer_format(out, " (%zu by narrowing)", t->narrowed);
    }
    if (left) {
        rx_buffer_format(out, ", left %zu", left);
    }
    rx_buffer_add_string(out, ".\n");
}

static void write_next_steps(rx_report *report, const totals *t) {
    rx_buffer *out = &report->out;
    if (t->fixed && report->is_dry_run) {
        rx_buffer_add_string(out, "Run it without --diff to apply that.\n");
    }
    rx_add_count_if_any(out, "Text around a match is still allowed by ", t->padded, "fixed pattern",
                        "; if the whole value was meant, use --anchor on the original.\n");
    rx_add_count_if_any(out, "With --narrow it would mend ", t->narrowable,
                        t->fixed ? "more pattern" : "pattern", ", by giving up some texts.\n");
    rx_add_count_if_any(out, "Left alone what the lock file has decided: ", report->held_count,
                        "finding", ".\n");
    if (t->left || (report->findings_remain && !t->narrowable)) {
        rx_buffer_add_string(out, "'rxcompat check' explains the findings that remain.\n");
    }
}

static void finish(rx_report *report) {
    const totals *t = report->state;
    if (!report->entry_count && !t->rewrites && !report->findings_remain) {
        rx_report_add_nothing_found(report);
        return;
    }
    write_totals(report, t);
    write_next_steps(report, t);
    rx_report_add_error_count(report);
}

const rx_report_format rx_fix_text_format = {
    .state_size = sizeof(totals),
    .add_item = add_item,
    .add_rewrite = add_rewrite,
    .takes_only_patterns = true,
    .finish = finish,
};
