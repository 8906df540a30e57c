#include "fuzz/support/grammars.h"

#include "base/limits.h"
#include "base/utf8.h"
#include "document/document.h"
#include "document/json_writer.h"
#include "grammar/analyze.h"
#include "grammar/membership.h"
#include "grammar/reading.h"

const rx_value *fuzz_string(rx_arena *arena, rx_text text) {
    if (rx_utf8_valid_length(text) != text.length) {
        return NULL;
    }
    rx_buffer json = {0};
    rx_json_text(&json, text);
    return rx_read_one_json(arena, rx_buffer_finish(&json, arena));
}

static void check_place(rx_grammar_place place, const char *id) {
    REQUIRE(place.value, "%s: a place has no value", id);
    REQUIRE(fuzz_is_inside(place.span, rx_value_text(place.value)),
            "%s: a place has the span %u-%u", id, place.span.start, place.span.end);
}

static void check_expression(const rx_grammar *grammar, const rx_expression *expression,
                             size_t height, const char *id) {
    REQUIRE(height <= RX_MAX_GRAMMAR_HEIGHT, "%s: an expression is too high", id);
    check_place(expression->place, id);
    REQUIRE(expression->kind != RX_EXPRESSION_RULE || expression->rule < grammar->rules.count,
            "%s: a reference leads to no rule", id);
    for (size_t i = 0; i < expression->children.count; i++) {
        check_expression(grammar, expression->children.items[i], height + 1, id);
    }
}

static void check_reading(const rx_grammar_reading *reading, const char *id) {
    const rx_grammar *grammar = &reading->grammar;
    if (reading->status != RX_GRAMMAR_READ) {
        REQUIRE(reading->error.reason, "%s: it is not read, for no reason", id);
        check_place(reading->error.place, id);
        return;
    }
    REQUIRE(grammar->start < grammar->rules.count, "%s: it has no start", id);
    for (size_t i = 0; i < grammar->rules.count; i++) {
        check_place(grammar->rules.items[i].place, id);
        check_expression(grammar, grammar->rules.items[i].body, 1, id);
    }
    if (grammar->ignored.texts) {
        check_expression(grammar, grammar->ignored.texts, 1, id);
    }
}

/* A text that spells the name of a special token can be read in two ways. */
static void check_witnesses(rx_arena *arena, const rx_grammar *grammar, const rx_dialect *target,
                            const rx_witnesses *witnesses) {
    for (size_t i = 0; i < witnesses->count && !rx_has_special_token(arena, grammar); i++) {
        rx_witness witness = witnesses->items[i];
        rx_presence contrary = witness.kind == RX_WITNESS_LOST ? RX_FOUND : RX_ABSENT;
        REQUIRE(rx_grammar_allows(grammar, target, NULL, witness.text) != contrary,
                "%s: its reading contradicts the witness '%.*s'", target->info.id,
                RX_TEXT_ARGS(witness.text));
    }
}

static void check_analysis(rx_arena *arena, const rx_value *value, const rx_dialect *target) {
    const char *id = target->info.id;
    rx_grammar_reading reading = rx_read_grammar(arena, value, target);
    rx_grammar_analysis analysis =
        rx_analyze_grammar(arena, &(rx_grammar_query){.value = value}, target);
    REQUIRE(analysis.is_accepted || analysis.refusal, "%s: it is refused for no reason", id);
    for (size_t i = 0; i < analysis.findings.count; i++) {
        const rx_grammar_finding *found = &analysis.findings.items[i];
        REQUIRE(found->finding.rule && found->finding.message, "%s: a finding has no words", id);
        check_place(found->place, id);
        /* An early end is a text that the grammar itself does not have. */
        if (reading.status == RX_GRAMMAR_READ &&
            found->finding.rule != rx_rule_at(RX_RULE_SPECIAL_TOKEN)) {
            check_witnesses(arena, &reading.grammar, target, &found->finding.witnesses);
        }
    }
}

void fuzz_grammar(rx_arena *arena, const rx_value *value, const char *const *targets,
                  unsigned choice) {
    if (!value) {
        return;
    }
    rx_grammar_reading reading = rx_read_meant_grammar(arena, value);
    check_reading(&reading, "as meant");
    size_t count = 0;
    do {
        reading = rx_read_grammar(arena, value, fuzz_dialect(targets[count]));
        check_reading(&reading, targets[count]);
    } while (targets[++count]);
    check_analysis(arena, value, fuzz_dialect(targets[choice % count]));
}
