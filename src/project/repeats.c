#include "project/repeats.h"

#include "project/filesystem/path.h"

/* The constraint that had a pattern first. */
typedef struct {
    const char *file;
    size_t number;
    bool is_model;
} owner;

const char *rx_identity_of(rx_repeats *repeats, const rx_source_file *file) {
    rx_text name = rx_text_of(rx_source_file_name(file));
    const char *identity = rx_text_map_get(&repeats->files, name);
    if (!identity) {
        identity = rx_path_absolute(repeats->arena, name.data);
        rx_text_map_put(repeats->arena, &repeats->files, name, (void *)identity);
    }
    return identity;
}

static bool is_of_model(const rx_outcome *outcome) {
    return outcome->constraint->made || outcome->constraint->is_model_field;
}

static rx_text pattern_key(rx_repeats *repeats, rx_arena *arena, const rx_outcome *outcome) {
    const rx_entry *entry = outcome->entry;
    rx_buffer key = {0};
    rx_buffer_format(&key, "%u %d %s", rx_entry_offset(entry), (int)entry->context,
                     rx_dialect_describe(outcome->source)->id);
    for (size_t i = 0; i < outcome->result_count; i++) {
        const rx_result *result = &outcome->results[i];
        rx_buffer_format(&key, " %s %d %d %d", rx_dialect_describe(result->backend)->id,
                         (int)result->verdict, (int)result->severity, result->is_ignored);
    }
    rx_buffer_format(&key, " %s\n", rx_identity_of(repeats, entry->file));
    rx_buffer_add(&key, entry->pattern);
    return rx_buffer_finish(&key, arena);
}

/* NULL unless another constraint has had the pattern. */
static const owner *earlier_owner(rx_repeats *repeats, const rx_outcome *outcome) {
    if (!outcome->entry || !is_of_model(outcome)) {
        return NULL;
    }
    rx_arena scratch = {0};
    const rx_constraint *constraint = outcome->constraint;
    const owner *first =
        rx_text_map_get(&repeats->patterns, pattern_key(repeats, &scratch, outcome));
    rx_arena_free(&scratch);
    bool is_other = first && (first->is_model || constraint->made) &&
                    (first->number != constraint->number ||
                     strcmp(first->file, rx_identity_of(repeats, constraint->file)) != 0);
    return is_other ? first : NULL;
}

bool rx_is_told_pattern(rx_repeats *repeats, const rx_outcome *outcome) {
    return earlier_owner(repeats, outcome) != NULL;
}

static void note_pattern(rx_repeats *repeats, const rx_outcome *outcome) {
    rx_arena scratch = {0};
    const rx_constraint *constraint = outcome->constraint;
    rx_text key = pattern_key(repeats, &scratch, outcome);
    if (!rx_text_map_get(&repeats->patterns, key)) {
        owner *first = RX_NEW(repeats->arena, owner);
        *first = (owner){rx_identity_of(repeats, constraint->file), constraint->number,
                         constraint->made != NULL};
        rx_text_map_put(repeats->arena, &repeats->patterns, key, first);
    }
    rx_arena_free(&scratch);
}

/* The check marks repeats before policy. One that policy has left at another level must be told, or
 * a run could fail without a word. */
static bool is_told(rx_repeats *repeats, const rx_outcome *outcome, size_t index) {
    rx_arena scratch = {0};
    rx_finding finding = rx_outcome_finding(&scratch, outcome, index);
    const char *kind =
        rx_format(&scratch, "%u %u %s %d %s %.*s %s", finding.place.start, finding.place.end,
                  finding.rule->name, (int)finding.severity,
                  rx_dialect_describe(outcome->results[finding.column].target)->id,
                  RX_TEXT_ARGS(finding.keyword), rx_identity_of(repeats, finding.file));
    const char *words = rx_format(&scratch, "%s\n%s", kind, finding.message);
    bool has_new_kind = rx_text_map_put(repeats->arena, &repeats->told, rx_text_of(kind), NULL);
    bool has_new_words = rx_text_map_put(repeats->arena, &repeats->told, rx_text_of(words), NULL);
    rx_arena_free(&scratch);
    return !has_new_words || (finding.is_repeat && !has_new_kind);
}

bool rx_mark_run_repeats(rx_repeats *repeats, const rx_outcome *outcome) {
    const owner *first = earlier_owner(repeats, outcome);
    /* A lone field has no place for its keywords, so its findings only seem to be others. */
    if (first && !(first->is_model && outcome->constraint->made)) {
        return false;
    }
    bool is_new = !first;
    if (outcome->entry && is_of_model(outcome)) {
        note_pattern(repeats, outcome);
    }
    for (size_t i = 0; is_of_model(outcome) && i < outcome->findings.count; i++) {
        outcome->findings.items[i].is_repeat = is_told(repeats, outcome, i);
        is_new = is_new || !outcome->findings.items[i].is_repeat;
    }
    return is_new;
}
