#include <string.h>

#include "base/memory.h"
#include "report/report.h"
#include "unit/unit.h"

enum { TARGETS = 3 };

static const rx_rule rule = {.name = "rule"};

/* What one target says of the pattern "a|b"; no finding if `effect` is NULL. */
typedef struct {
    const char *effect;
    rx_severity severity;
    const char *lost;
} stated;

static rx_finding finding_of(const rx_dialect *target, size_t column, stated s) {
    return (rx_finding){
        .rule = &rule,
        .severity = s.severity,
        .message = rx_format(test_arena, "%s %s", rx_dialect_describe(target)->title, s.effect),
        .reason = "why",
        .help = "fix it",
        .witnesses = {{{RX_WITNESS_LOST, rx_text_of(s.lost)}}, 1},
        .place = {1, 2},
        .column = column};
}

/* The report, with the titles of the targets replaced by A, B and C. */
static rx_text report_on(const stated statements[TARGETS]) {
    const char *error = NULL;
    const rx_registry *registry = rx_registry_load(test_arena, NULL, 0, &error);
    const rx_dialect *targets[TARGETS];
    rx_result results[TARGETS];
    rx_constraint constraint = {.file = rx_source_file_wrap(test_arena, "f", rx_text_of("a|b"))};
    rx_outcome outcome = {.constraint = &constraint,
                          .entry = &(rx_entry){.file = constraint.file},
                          .results = results,
                          .result_count = TARGETS};
    for (size_t i = 0; i < TARGETS; i++) {
        targets[i] = rx_registry_at(registry, rx_registry_count(registry) - 1 - i);
        results[i] = (rx_result){.target = targets[i], .backend = targets[i]};
        if (statements[i].effect) {
            rx_outcome_add(test_arena, &outcome, finding_of(targets[i], i, statements[i]));
        }
    }
    rx_report report = {.format = &rx_text_format};
    rx_report_start(&report);
    rx_report_add_item(&report, &(rx_report_item){.outcome = &outcome});
    rx_report_finish(&report);

    rx_buffer renamed = {0};
    for (const char *rest = report.out.data; *rest; rest++) {
        char byte = *rest;
        for (size_t i = 0; i < TARGETS; i++) {
            const char *title = rx_dialect_describe(targets[i])->title;
            if (rx_text_starts_with(rx_text_of(rest), title)) {
                byte = "ABC"[i];
                rest += strlen(title) - 1;
            }
        }
        rx_buffer_add_byte(&renamed, byte);
    }
    rx_report_free(&report);
    return rx_buffer_finish(&renamed, test_arena);
}

RX_TEST(one_cause_on_several_targets_is_one_message) {
    stated s = {"loses text", RX_SEVERITY_WARNING, "b"};
    CHECK_TEXT(report_on((stated[]){s, s, s}),
               "f:1:2: warning[rule]: A, B and C lose text\n"
               "  1 | a|b\n"
               "    |  ^ why\n"
               "    = cannot emit:  b\n"
               "    = help: fix it\n\n"
               "Checked 1 pattern against A, B and C: 1 warning.\n");
}

RX_TEST(different_effects_and_witnesses_name_their_targets) {
    CHECK_TEXT(report_on((stated[]){{"loses text", RX_SEVERITY_WARNING, "b"},
                                    {"emits nothing", RX_SEVERITY_ERROR, "a"},
                                    {"loses a control", RX_SEVERITY_NOTE, "c"}}),
               "f:1:2: error[rule]: B emits nothing\n"
               "  1 | a|b\n"
               "    |  ^ why\n"
               "    = also: A loses text\n"
               "    = cannot emit:  a  [B]\n"
               "    = cannot emit:  b  [A]\n"
               "    = help: fix it\n\n"
               "Checked 1 pattern against A, B and C: 1 error.\n");
}

RX_TEST(a_verb_agrees_with_several_targets) {
    static const char *const verbs[][2] = {
        {"is", "are"},        {"does not", "do not"}, {"crashes", "crash"},
        {"applies", "apply"}, {"refuses", "refuse"},  {"can emit", "can emit"},
    };
    for (size_t i = 0; i < RX_COUNT(verbs); i++) {
        stated s = {verbs[i][0], RX_SEVERITY_ERROR, "b"};
        rx_text report = report_on((stated[]){s, {0}, s});
        const char *expected =
            rx_format(test_arena, "f:1:2: error[rule]: A and C %s\n", verbs[i][1]);
        CHECK(rx_text_starts_with(report, expected), "%s", report.data);
    }
}

RX_TEST(hidden_notes_are_counted) {
    stated s = {"loses a control", RX_SEVERITY_NOTE, "c"};
    CHECK_TEXT(report_on((stated[]){s, s, {0}}),
               "Checked 1 pattern against A, B and C: no errors or "
               "warnings; 1 note hidden (see --notes).\n");
}
