#include "formats/audit.h"

#include "base/text_map.h"

/* The verdicts from the last to the first, then two cases in which the verdict says little. */
static const rx_label pattern_labels[] = {
    {"same", "proved to allow the same texts", NULL},
    {"narrower", "cannot emit some text that the pattern allows", NULL},
    {"wider", "can emit text that the pattern forbids", NULL},
    {"different", "texts are both lost and gained", NULL},
    {"unknown", "could not be decided", NULL},
    {"broken-json", "can emit text that is not one JSON string", NULL},
    {"rejected", "the backend refuses it or crashes", NULL},
    {"invalid", "not valid in its source dialect", NULL},
    {"ignored", "the backend never reads it", "ignored*"},
    {"not analysable", "built at run time", "at run time"},
    {0},
};
enum { UNREAD_PATTERN = RX_VERDICT_COUNT, RUNTIME_PATTERN };

enum { ENFORCED, IGNORED, REJECTED, FAULTY, UNKNOWN };
static const rx_label constraint_labels[] = {
    [ENFORCED] = {"enforced", "accepted, and no keyword that matters is ignored", NULL},
    [IGNORED] = {"ignored", "accepted, but a keyword or all of it is silently ignored", NULL},
    [REJECTED] = {"rejected", "the server or the backend refuses it", NULL},
    [FAULTY] = {"faulty", "accepted, but it can emit the wrong text, fail midway or be slow", NULL},
    [UNKNOWN] = {"unknown", "not proved, built at run time, or past a limit", NULL},
    {0},
};

static bool is_at_fault(const rx_result *whole, const rx_keyword_result *keyword) {
    bool is_rejected = whole->verdict == RX_VERDICT_REJECTED;
    return keyword->finding.rule && !whole->is_ignored &&
           keyword->status == (is_rejected ? RX_STATUS_REJECTED : RX_STATUS_IGNORED);
}

static size_t count_ignored(const rx_result *whole) {
    size_t count = 0;
    for (size_t i = 0; whole->verdict != RX_VERDICT_REJECTED && i < whole->keywords->count; i++) {
        rx_keyword_result keyword = rx_keyword_at(whole->keywords, i);
        count += is_at_fault(whole, &keyword);
    }
    return count;
}

static size_t constraint_label(const rx_outcome *outcome, const rx_result *result) {
    if (result->verdict == RX_VERDICT_REJECTED) {
        return REJECTED;
    }
    if (result->is_ignored || result->is_partly_held || count_ignored(result)) {
        return IGNORED;
    }
    if (rx_constraint_is_opaque(outcome->constraint) || outcome->is_partial ||
        (result->is_other_syntax && result->severity < RX_SEVERITY_WARNING)) {
        return UNKNOWN;
    }
    if (rx_constraint_is_grammar(outcome->constraint) && result->verdict == RX_VERDICT_UNKNOWN &&
        result->severity < RX_SEVERITY_WARNING) {
        return UNKNOWN;
    }
    return result->severity >= RX_SEVERITY_WARNING ? FAULTY : ENFORCED;
}

const rx_label *rx_label_of(const rx_outcome *outcome, size_t column) {
    const rx_result *result = &outcome->results[column];
    if (!outcome->entry) {
        return &constraint_labels[constraint_label(outcome, result)];
    }
    if (rx_entry_is_runtime(outcome->entry)) {
        return &pattern_labels[RUNTIME_PATTERN];
    }
    bool is_unread = result->is_ignored && result->verdict != RX_VERDICT_SAME;
    return &pattern_labels[is_unread ? UNREAD_PATTERN : RX_VERDICT_SAME - result->verdict];
}

const char *rx_label_text(rx_arena *arena, const rx_outcome *outcome, size_t column) {
    const char *name = rx_label_of(outcome, column)->name;
    size_t ignored = outcome->entry ? 0 : count_ignored(&outcome->results[column]);
    return ignored ? rx_format(arena, "%zu %s", ignored, name) : name;
}

bool rx_has_row(const rx_outcome *outcome) {
    bool has_row = outcome->entry || outcome->findings.count;
    for (size_t i = 0; !outcome->constraint->is_lone_pattern && i < outcome->result_count; i++) {
        has_row = has_row || constraint_label(outcome, &outcome->results[i]) != ENFORCED;
    }
    return has_row;
}

static void name_once(rx_arena *arena, rx_buffer *caption, rx_text_map *named, rx_text name) {
    if (name.length && rx_text_map_put(arena, named, name, NULL)) {
        rx_buffer_format(caption, "%s%.*s", named->count > 1 ? ", " : ": ", RX_TEXT_ARGS(name));
    }
}

const char *rx_constraint_caption(rx_arena *arena, const rx_outcome *outcome) {
    rx_buffer caption = {0};
    rx_text_map named = {0};
    rx_buffer_add_string(&caption, rx_constraint_kind_name(outcome->constraint->kind));
    for (size_t i = 0; i < outcome->result_count; i++) {
        const rx_result *result = &outcome->results[i];
        if (result->is_ignored) {
            name_once(arena, &caption, &named, outcome->constraint->field.name);
        }
        for (size_t j = 0; j < result->keywords->count; j++) {
            rx_keyword_result keyword = rx_keyword_at(result->keywords, j);
            if (keyword.key && is_at_fault(result, &keyword)) {
                name_once(arena, &caption, &named, rx_value_text(keyword.key));
            }
        }
    }
    return rx_buffer_finish(&caption, arena).data;
}

void rx_totals_widen(rx_report *report, rx_totals *totals) {
    while (totals->labels && totals->targets.count < report->targets.count) {
        RX_PUSH(&report->arena, totals->targets, (rx_target_totals){0});
    }
}

void rx_totals_add(rx_report *report, rx_audit_totals *all, const rx_outcome *outcome) {
    if (!outcome->entry && outcome->constraint->is_lone_pattern) {
        return;
    }
    rx_totals *totals = outcome->entry ? &all->patterns : &all->constraints;
    totals->labels = outcome->entry ? pattern_labels : constraint_labels;
    rx_totals_widen(report, totals);
    for (size_t i = 0; i < totals->targets.count; i++) {
        size_t column = rx_column_of(outcome, report->targets.items[i]);
        if (column < outcome->result_count) {
            rx_target_totals *target = &totals->targets.items[i];
            target->count++;
            target->labels[rx_label_of(outcome, column) - totals->labels]++;
            target->severities[outcome->results[column].severity]++;
        }
    }
}

size_t rx_totals_next_row(const rx_totals *totals, size_t usual, size_t from) {
    for (size_t row = from; totals->labels && totals->labels[row].name; row++) {
        for (size_t i = 0; i < totals->targets.count; i++) {
            if (row < usual || totals->targets.items[i].labels[row]) {
                return row;
            }
        }
    }
    return RX_MOST_LABELS;
}

size_t rx_percent(size_t part, size_t whole) {
    return whole ? (part * 200 + whole) / (whole * 2) : 0;
}
