#include "verify/replay/record.h"

const char *const rx_trial_outcome_names[] = {
    "not-run",       "ok",          "rejected",     "server-fault",
    "timeout",       "interrupted", "invalid-json", "schema-violation",
    "business-rule", "unchecked",   "unsupported",  "declined",
    "rate-limited",  NULL};

const char *const rx_trial_kind_names[] = {"ordinary", "long", "broken-json",
                                           "gained",   "lost", NULL};

bool rx_subject_is_json(const rx_replayed *subject) {
    return subject->kind == RX_CONSTRAINT_SCHEMA || subject->kind == RX_CONSTRAINT_JSON_OBJECT;
}

bool rx_subject_is_grammar(const rx_replayed *subject) {
    return subject->kind == RX_CONSTRAINT_GRAMMAR || subject->kind == RX_CONSTRAINT_STRUCTURAL_TAG;
}

const char *rx_subject_name(rx_arena *arena, const rx_replayed *subject) {
    return subject->id ? subject->id : rx_format(arena, "%s#%s", subject->file, subject->pointer);
}

bool rx_trial_broke_constraint(const rx_trial *trial) {
    return trial->valid == RX_FACT_NO;
}

rx_trial *rx_subject_trial(const rx_replayed *subject, rx_trial_kind ask, rx_text witness) {
    for (size_t i = 0; i < subject->trials.count; i++) {
        rx_trial *trial = &subject->trials.items[i];
        if (trial->ask == ask && (ask <= RX_ASK_LONG || rx_text_equal(trial->witness, witness))) {
            return trial;
        }
    }
    return NULL;
}

rx_record_totals rx_record_count(const rx_record *record) {
    rx_record_totals totals = {0};
    for (size_t i = 0; i < record->subjects.count; i++) {
        const rx_replayed *subject = &record->subjects.items[i];
        totals.skipped += subject->skipped != NULL;
        totals.trials += subject->trials.count;
        for (size_t j = 0; j < subject->trials.count; j++) {
            const rx_trial *trial = &subject->trials.items[j];
            totals.outcomes[trial->outcome]++;
            totals.failures += trial->outcome != RX_TRIAL_NOT_RUN && trial->outcome != RX_TRIAL_OK;
        }
        for (size_t j = 0; j < subject->predictions.count; j++) {
            totals.disagreements += subject->predictions.items[j].disagreement != NULL;
        }
    }
    return totals;
}
