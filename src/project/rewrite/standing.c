#include "project/rewrite/standing.h"

typedef struct {
    rx_arena *arena;
    const rx_settings *settings;
    rx_standing result;
    rx_pointers lowered;         /* by the configuration */
    rx_text pointer, constraint; /* the latest, which the next finding is likely to have */
    rx_buffer open;
    rx_text_map patterns;
} tally;

static rx_text keep(rx_arena *arena, rx_text *latest, rx_text text) {
    if (!latest->data || !rx_text_equal(*latest, text)) {
        *latest = rx_text_copy(arena, text);
    }
    return *latest;
}

static rx_text without_last_step(rx_text pointer) {
    while (pointer.length && pointer.data[--pointer.length] != '/') {
    }
    return pointer;
}

static void add_finding(tally *t, const rx_outcome *outcome, const rx_finding *finding) {
    rx_standing *result = &t->result;
    const rx_entry *entry = outcome->entry;
    rx_rule_id rule = rx_rule_id_of(finding->rule);
    bool is_open = finding->severity >= RX_SEVERITY_WARNING;
    if (!is_open && !finding->suppression && !t->settings->rules[rule].is_set) {
        return;
    }
    bool is_of_pattern = entry && finding->scope == RX_ABOUT_PATTERN;
    rx_text pointer =
        keep(t->arena, &t->pointer, is_of_pattern ? entry->pointer : finding->pointer);
    rx_text keyword = is_of_pattern && entry->context == RX_CONTEXT_PATTERN_PROPERTIES
                          ? without_last_step(pointer)
                          : pointer;
    bool is_held = finding->suppression && finding->suppression != RX_SUPPRESSED_BY_CONFIG;
    if (is_open) {
        rx_open_finding open = {pointer,
                                keep(t->arena, &t->constraint, outcome->constraint->pointer), rule,
                                finding->severity, finding->column};
        rx_buffer_add(&t->open, (rx_text){(const char *)&open, sizeof open});
        if (!entry) {
            rx_text_map_put(t->arena, &result->keywords, pointer, t->arena);
        } else if (rx_text_map_put(t->arena, &t->patterns, entry->pattern, NULL)) {
            RX_PUSH(t->arena, result->patterns, rx_text_copy(t->arena, entry->pattern));
        }
    }
    if (is_held) {
        RX_PUSH(t->arena, result->held, pointer);
    }
    /* What is wrong with a pattern is for the fix plan to mend, or to leave. */
    if (entry || is_held) {
        size_t count = result->unwanted.count;
        if (!count || !rx_text_equal(result->unwanted.items[count - 1], keyword)) {
            RX_PUSH(t->arena, result->unwanted, keyword);
        }
    } else if (!is_open) {
        RX_PUSH(t->arena, t->lowered, keyword);
    }
}

rx_standing rx_standing_of(rx_arena *arena, rx_project_file *file) {
    tally t = {.arena = arena, .settings = &file->settings};
    rx_file_check check;
    rx_file_check_start(&check, file);
    for (size_t i = 0; i < file->input.items.count; i++) {
        rx_arena scratch = {0};
        rx_outcome outcome = rx_check_file_item(&check, &scratch, i);
        t.result.fails |= rx_level_fails(&file->settings, outcome.severity);
        for (size_t j = 0; j < outcome.findings.count; j++) {
            rx_arena words = {0};
            rx_finding finding = rx_outcome_finding(&words, &outcome, j);
            add_finding(&t, &outcome, &finding);
            rx_arena_free(&words);
        }
        rx_arena_free(&scratch);
    }
    rx_findings findings = rx_file_check_findings(&check);
    t.result.faulty_comments = findings.count;
    for (size_t i = 0; i < findings.count; i++) {
        t.result.fails |= rx_level_fails(&file->settings, findings.items[i].severity);
    }
    rx_file_check_free(&check);
    t.result.open.count = t.result.open.capacity = t.open.length / sizeof(rx_open_finding);
    t.result.open.items =
        rx_arena_copy(arena, t.open.data, t.result.open.count, sizeof(rx_open_finding));
    rx_buffer_free(&t.open);
    for (size_t i = 0; i < t.lowered.count; i++) {
        if (!rx_text_map_get(&t.result.keywords, t.lowered.items[i])) {
            RX_PUSH(arena, t.result.unwanted, t.lowered.items[i]);
        }
    }
    return t.result;
}

rx_text_map rx_flagged_patterns(rx_arena *arena, const rx_standing *standing) {
    rx_text_map flagged = {0};
    for (size_t i = 0; i < standing->patterns.count; i++) {
        rx_text_map_put(arena, &flagged, standing->patterns.items[i], arena);
    }
    return flagged;
}
