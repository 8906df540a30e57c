/* Holds a grammar to its owner's examples. */
#include "grammar/checks.h"
#include "grammar/recognizer.h"

typedef struct {
    rx_pieces *pieces; /* NULL until it is first needed */
    rx_recognizer recognizer;
} runner;

static void forget(runner *r) {
    if (r->pieces) {
        rx_close_recognizer(&r->recognizer);
    }
    r->pieces = NULL;
}

/* The name of a special token stands for that token. */
static rx_characters characters_of(rx_grammar_check *check, rx_text text) {
    rx_arena *arena = &check->work.pool.arena;
    rx_expressions tokens = rx_grammar_list(arena, check->read, RX_EXPRESSION_TOKEN, false);
    rx_characters characters = {0};
    size_t plain = 0;
    for (size_t at = 0; at < text.length && tokens.count; at++) {
        for (size_t i = 0; i < tokens.count && at >= plain; i++) {
            rx_text name = tokens.items[i]->text;
            if (name.length && at + name.length <= text.length &&
                rx_text_equal(rx_text_slice(text, at, at + name.length), name)) {
                rx_add_characters(arena, &characters, rx_text_slice(text, plain, at));
                uint32_t symbol = rx_work_symbol(&check->work, name);
                RX_PUSH(arena, characters, symbol);
                plain = at + name.length;
            }
        }
    }
    rx_add_characters(arena, &characters, rx_text_slice(text, plain, text.length));
    return characters;
}

static rx_presence find_text(rx_grammar_check *check, runner *r, bool as_meant, rx_text text) {
    const rx_grammar *grammar = as_meant ? check->meant : check->read;
    check->work.steps = check->budget + text.length * RX_GRAMMAR_STEPS_PER_PART;
    if (!r->pieces) {
        r->pieces = rx_compile_grammar(
            &check->work, grammar, as_meant ? RX_SCHEMAS_AS_VALID : RX_SCHEMAS_AS_EMITTED, text);
        rx_open_recognizer(
            &r->recognizer, r->pieces, rx_alphabet_of_pieces(r->pieces, NULL),
            (rx_recognizer_options){.is_greedy = !as_meant && grammar->has_greedy_lexer});
    }
    bool accepts = rx_state_accepts(
        &r->recognizer, rx_state_after_text(&r->recognizer, characters_of(check, text)));
    bool is_sure = check->work.steps && !r->pieces->unknown && (accepts || !r->pieces->is_unsure);
    if (r->pieces->has_schemas || !check->work.steps) {
        forget(r);
    }
    return !is_sure ? RX_UNDECIDED : accepts ? RX_FOUND : RX_ABSENT;
}

static rx_finding finding_for(rx_grammar_check *check, const rx_example *example, rx_presence real,
                              rx_presence meant) {
    rx_arena *arena = check->arena;
    const char *list = rx_example_list_name(example);
    rx_finding finding = {.severity = RX_SEVERITY_ERROR, .example = example};
    if (real == RX_UNDECIDED) {
        finding.rule = rx_rule_at(RX_RULE_UNPROVED);
        finding.severity = RX_SEVERITY_WARNING;
        finding.message = rx_format(arena, "it is not known whether %s can emit this %s example",
                                    check->title, list);
        finding.reason = "a part of the grammar is beyond what rxcompat works out";
        finding.help = "try it with 'rxcompat verify'";
    } else if (real == meant) {
        finding.rule = rx_rule_at(RX_RULE_EXAMPLE_CONTRADICTED);
        finding.message = rx_format(arena, "the grammar %s this %s example",
                                    example->accept ? "does not allow" : "allows", list);
        finding.reason = "that is so whatever the backend";
        finding.help = "correct the grammar, or the example";
    } else {
        finding.rule = rx_rule_at(example->accept ? RX_RULE_EXAMPLE_LOST : RX_RULE_EXAMPLE_GAINED);
        finding.message = rx_format(arena, "%s %s emit this %s example", check->title,
                                    example->accept ? "cannot" : "can", list);
        finding.reason = "it does not read the grammar as it is written";
        finding.help = "see the other findings on this grammar, or use another backend";
        finding.witnesses = (rx_witnesses){{{example->accept ? RX_WITNESS_LOST : RX_WITNESS_GAINED,
                                             rx_value_text(example->written)}},
                                           1};
    }
    return finding;
}

static void check_list(rx_grammar_check *check, runner runners[2], const rx_value *list,
                       bool accept) {
    for (size_t i = 0; rx_value_is(list, RX_VALUE_LIST) && i < rx_value_count(list); i++) {
        const rx_value *written = rx_value_at(list, i);
        rx_text text = rx_value_text(written);
        rx_presence real = find_text(check, &runners[0], false, text);
        if (real == (accept ? RX_FOUND : RX_ABSENT)) {
            continue;
        }
        rx_example *example = RX_NEW(check->arena, rx_example);
        *example = (rx_example){.written = written, .accept = accept};
        rx_finding finding =
            finding_for(check, example, real, find_text(check, &runners[1], true, text));
        if (finding.witnesses.count) {
            check->result.verdict = rx_worse_verdict(
                check->result.verdict, accept ? RX_VERDICT_NARROWER : RX_VERDICT_WIDER);
        }
        rx_add_grammar_finding(check, (rx_grammar_place){written, {0, (uint32_t)text.length}},
                               finding);
    }
}

void rx_check_grammar_examples(rx_grammar_check *check) {
    runner runners[2] = {0};
    check_list(check, runners, check->query->accept, true);
    check_list(check, runners, check->query->reject, false);
    forget(&runners[0]);
    forget(&runners[1]);
}
