#include "report/moves.h"

#include "report/terminal.h"

enum { MARGIN = 4 };

const char *rx_side_text(rx_arena *arena, const rx_side *side) {
    return side->state == RX_SIDE_SERVED
               ? rx_format(arena, "served by %s", side->backend->info.title)
               : rx_format(arena, "%s on %s", rx_side_state_name(side->state),
                           side->target->info.title);
}

static void add_faults(rx_arena *arena, rx_details *details, const rx_move *move,
                       rx_fault_group group) {
    static const char *const labels[] = {[RX_FAULTS_ADDED] = "now",
                                         [RX_FAULTS_KEPT] = "still",
                                         [RX_FAULTS_MENDED] = "before",
                                         [RX_FAULTS_OTHER] = "differs"};
    const rx_fault_tally *faults = &move->faults[group];
    const rx_finding *worst = &faults->worst;
    rx_buffer text = {0};
    rx_buffer_format(
        &text, "%s: %s",
        rx_place_within(arena, move->constraint->file, worst->file, worst->place.start),
        worst->message);
    if (worst->reason && *worst->reason) {
        rx_buffer_format(&text, ": %s", worst->reason);
    }
    rx_add_count_if_any(&text, " (and ", faults->count - 1, "other", ")");
    RX_PUSH(arena, *details, (rx_detail){labels[group], rx_buffer_finish(&text, arena).data, NULL});
    for (size_t i = 0; i < worst->witnesses.count; i++) {
        const rx_witness *witness = &worst->witnesses.items[i];
        bool is_lost = witness->kind == RX_WITNESS_LOST;
        const char *label = is_lost ? "cannot emit" : "can emit";
        if (worst->backend == move->before.backend && worst->backend != move->after.backend) {
            label = is_lost ? "could not emit" : "could emit";
        }
        RX_PUSH(arena, *details, (rx_detail){label, "", witness});
    }
}

static bool has_no_fault(const rx_move *move) {
    const rx_fault_tally *faults = move->faults;
    return !faults[RX_FAULTS_ADDED].count && !faults[RX_FAULTS_KEPT].count &&
           !faults[RX_FAULTS_MENDED].count;
}

rx_details rx_move_details(rx_arena *arena, const rx_move *move) {
    rx_details details = {0};
    for (rx_fault_group group = 0; group < RX_FAULT_GROUP_COUNT; group++) {
        if (move->faults[group].count && (group != RX_FAULTS_OTHER || has_no_fault(move))) {
            add_faults(arena, &details, move, group);
        }
    }
    if (move->is_in_doubt && move->after.state == RX_SIDE_SERVED &&
        move->before.state == RX_SIDE_SERVED) {
        RX_PUSH(arena, details, (rx_detail){"unknown", "not all of it could be judged", NULL});
    }
    return details;
}

static bool is_hidden(const rx_move *move) {
    return move->kind == RX_MOVE_CHANGED && has_no_fault(move) && !rx_move_switches_backend(move) &&
           move->faults[RX_FAULTS_OTHER].worst.severity < RX_SEVERITY_WARNING;
}

rx_sentences rx_describe_move_totals(rx_report *report) {
    rx_sentences sentences = {0};
    for (size_t i = 0; i < report->move_totals.count; i++) {
        const rx_move_totals *totals = &report->move_totals.items[i];
        rx_buffer line = {0};
        rx_buffer_format(&line, "From %s to %s", totals->from->info.id, totals->to->info.id);
        const char *separator = ":";
        for (rx_move_kind kind = 0; kind < RX_MOVE_KIND_COUNT; kind++) {
            if (totals->counts[kind]) {
                rx_buffer_format(&line, "%s %zu %s", separator, totals->counts[kind],
                                 rx_move_kind_name(kind));
                separator = ",";
            }
        }
        rx_buffer_add_byte(&line, '.');
        RX_PUSH(&report->arena, sentences, rx_buffer_finish(&line, &report->arena).data);
    }
    return sentences;
}

bool rx_nothing_moves(const rx_report *report) {
    size_t moved = 0;
    for (size_t i = 0; i < report->move_totals.count; i++) {
        for (rx_move_kind kind = 0; kind < RX_MOVE_SAME; kind++) {
            moved += report->move_totals.items[i].counts[kind];
        }
    }
    return !moved;
}

void rx_show_move(rx_report *report, const rx_move *move) {
    static const rx_ink inks[] = {RX_INK_ERROR, RX_INK_WARNING, RX_INK_WARNING,
                                  RX_INK_NOTE,  RX_INK_GOOD,    RX_INK_PLAIN};
    if (!report->show_notes && (move->kind == RX_MOVE_SAME || is_hidden(move))) {
        report->hidden_move_count += is_hidden(move);
        return;
    }
    rx_arena scratch = {0};
    rx_buffer *out = rx_spool_next(&report->moves);
    rx_show_place(out, report->color, rx_source_file_name(move->constraint->file),
                  rx_constraint_position(move->constraint));
    rx_show_in_color(out, report->color, inks[move->kind], rx_move_kind_name(move->kind));
    rx_buffer_add_string(out, ": ");
    rx_show_subject(out, move->constraint);
    rx_show_between(out, "was ", rx_side_text(&scratch, &move->before), "");
    rx_show_between(out, ", now ", rx_side_text(&scratch, &move->after), "\n");
    rx_details details = rx_move_details(&scratch, move);
    rx_show_details(out, report->color, MARGIN, &details);
    rx_arena_free(&scratch);
}

void rx_report_add_moves(rx_report *report) {
    rx_sentences sentences = rx_describe_move_totals(report);
    for (size_t i = 0; i < sentences.count; i++) {
        rx_show_between(&report->out, "", sentences.items[i], "\n");
    }
    rx_report_drain(report, &report->moves);
    rx_add_count_if_any(&report->out, "Only notes differ for ", report->hidden_move_count,
                        "changed constraint", " (see --notes).\n");
    rx_buffer_add_string(&report->out, sentences.count ? "\n" : "");
}
