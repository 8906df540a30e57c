#include "project/repeats.h"

#include "project/filesystem/path.h"

/* The same for all names of one file. */
static const char *identity_of(rx_repeats *repeats, const rx_source_file *file) {
    rx_text name = rx_text_of(rx_source_file_name(file));
    const char *identity = rx_text_map_get(&repeats->files, name);
    if (!identity) {
        identity = rx_path_absolute(repeats->arena, name.data);
        rx_text_map_put(repeats->arena, &repeats->files, name, (void *)identity);
    }
    return identity;
}

void rx_mark_run_repeats(rx_repeats *repeats, const rx_outcome *outcome) {
    const rx_constraint *constraint = outcome->constraint;
    for (size_t i = 0;
         (constraint->made || constraint->is_model_field) && i < outcome->findings.count; i++) {
        rx_arena scratch = {0};
        rx_finding finding = rx_outcome_finding(&scratch, outcome, i);
        const char *key = rx_format(
            &scratch, "%u %u %s %d %s %s %.*s %s", finding.place.start, finding.place.end,
            finding.rule->name, (int)finding.severity,
            rx_dialect_describe(outcome->results[finding.column].target)->id, finding.message,
            RX_TEXT_ARGS(finding.keyword), identity_of(repeats, finding.file));
        outcome->findings.items[i].is_repeat |=
            !rx_text_map_put(repeats->arena, &repeats->told, rx_text_of(key), NULL);
        rx_arena_free(&scratch);
    }
}
