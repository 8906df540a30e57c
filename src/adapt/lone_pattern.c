/* A pattern that stands alone can take a fix, but cannot be dropped. */
#include "adapt/adapt.h"
#include "adapt/faults.h"
#include "check/find_fix.h"

static rx_input_error error_if_invalid(rx_arena *arena, const rx_outcome *outcome) {
    if (outcome->results[0].verdict != RX_VERDICT_INVALID) {
        return (rx_input_error){0};
    }
    rx_finding finding = rx_outcome_finding(arena, outcome, 0);
    return (rx_input_error){rx_source_file_name(finding.file),
                            rx_source_file_position(finding.file, finding.place.start),
                            rx_format(arena, "%s: %s", finding.message, finding.reason)};
}

/* Returns the fix, which is recorded; NULL data if there is none to take. */
static rx_text take_fix(rx_arena *arena, rx_adaptation *result, rx_checker *checker, rx_item item,
                        bool may_narrow) {
    rx_outcome outcome = rx_check(checker, arena, item);
    result->error = error_if_invalid(arena, &outcome);
    if (result->error.cause || outcome.severity < RX_SEVERITY_WARNING) {
        return (rx_text){0};
    }
    rx_fix fix =
        rx_fix_for(checker, arena, &outcome, (rx_fix_options){.prefers_exact = !may_narrow});
    if (fix.kind == RX_FIX_NONE || (fix.kind == RX_FIX_NARROWS && !may_narrow)) {
        return (rx_text){0};
    }
    const char *message = rx_format(arena, "became %.*s", RX_TEXT_ARGS(fix.pattern));
    if (fix.kind == RX_FIX_NARROWS) {
        result->relation = RX_EDIT_NARROWS;
        message =
            rx_format(arena, "%s, which gives up %.*s", message, RX_TEXT_ARGS(fix.given_up.text));
    }
    RX_PUSH(arena, result->changes, (rx_change){rx_text_of(""), result->relation, message});
    return rx_text_copy(arena, fix.pattern);
}

static void find_witness(rx_arena *arena, rx_checker *checker, rx_item item, rx_unenforced *check) {
    rx_outcome outcome = rx_check(checker, arena, item);
    for (size_t i = 0; i < outcome.result_count; i++) {
        const rx_witnesses *witnesses = &outcome.results[i].witnesses;
        for (size_t j = 0; j < witnesses->count && !check->witness.data; j++) {
            if (witnesses->items[j].kind != RX_WITNESS_LOST) {
                check->witness = rx_text_copy(arena, witnesses->items[j].text);
                check->witness_pointer = rx_text_of("");
            }
        }
    }
}

static void record_faults(rx_arena *arena, rx_adaptation *result, rx_checker *checker,
                          const rx_input *input) {
    rx_judgement j = rx_judge(arena, checker, input->items.items, input->items.count, NULL);
    for (size_t i = 0; i < j.faults.count; i++) {
        const rx_schema_fault *fault = &j.faults.items[i];
        if (fault->only_loses) {
            RX_PUSH(arena, result->notes,
                    (rx_change){rx_text_of(""), RX_EDIT_PRESERVES, fault->message});
        } else if (!result->unenforced.count) {
            rx_unenforced check = {rx_text_of(""), rx_text_of("pattern"), .reason = fault->message};
            find_witness(arena, checker, input->items.items[1], &check);
            RX_PUSH(arena, result->unenforced, check);
        }
    }
    rx_judgement_free(&j);
}

rx_adaptation rx_adapt_pattern(rx_arena *arena, const rx_source_file *file, rx_context context,
                               const rx_adapt_options *options) {
    rx_adaptation result = {.relation = RX_EDIT_PRESERVES};
    rx_input input;
    rx_input_of_pattern(&input, file, context, rx_text_of(""));
    rx_checker checker = {.options = options->check, .cache = options->cache};
    rx_text fix = take_fix(arena, &result, &checker, input.items.items[1], options->narrows);
    rx_checker_free(&checker);
    if (fix.data) {
        file = rx_source_file_wrap(arena, rx_source_file_name(file), fix);
        rx_input_free(&input);
        rx_input_of_pattern(&input, file, context, rx_text_of(""));
    }
    checker = (rx_checker){.options = options->check, .cache = options->cache};
    record_faults(arena, &result, &checker, &input);
    rx_checker_free(&checker);
    rx_input_free(&input);
    result.adapted =
        rx_new_tree(&(rx_tree_maker){.arena = arena}, RX_VALUE_STRING, rx_source_file_text(file));
    return result.error.cause ? (rx_adaptation){.error = result.error} : result;
}
