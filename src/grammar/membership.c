#include "grammar/membership.h"

static uint64_t size_of(const rx_expression *expression) {
    uint64_t size = 1 + (expression->kind == RX_EXPRESSION_RULE ? 0 : expression->text.length);
    for (size_t i = 0; i < expression->children.count; i++) {
        size += size_of(expression->children.items[i]);
    }
    return size;
}

uint64_t rx_grammar_budget(const rx_grammar *grammar) {
    uint64_t size = 0;
    for (size_t i = 0; i < grammar->rules.count; i++) {
        size += size_of(grammar->rules.items[i].body);
    }
    return RX_MAX_GRAMMAR_STEPS + size * RX_GRAMMAR_STEPS_PER_PART;
}

bool rx_has_special_token(rx_arena *arena, const rx_grammar *grammar) {
    /* A token that is given by its number, as in <[7]>, is read as unknown. */
    rx_expressions unknown =
        rx_grammar_list(arena, grammar, RX_EXPRESSION_UNKNOWN, grammar->compiles_unused);
    for (size_t i = 0; i < unknown.count; i++) {
        rx_grammar_place place = unknown.items[i]->place;
        if (rx_byte_is_among(rx_byte_at(rx_value_text(place.value), place.span.start), "<!")) {
            return true;
        }
    }
    return rx_grammar_list(arena, grammar, RX_EXPRESSION_TOKEN, grammar->compiles_unused).count > 0;
}

void rx_close_runner(rx_grammar_runner *runner) {
    if (runner->compiled) {
        rx_close_recognizer(&runner->recognizer);
    }
    runner->compiled = NULL;
}

static rx_characters characters_of(const rx_grammar_runner *r, rx_text text) {
    rx_arena *arena = &r->shared->pool.arena;
    rx_expressions tokens = rx_grammar_list(arena, r->grammar, RX_EXPRESSION_TOKEN, false);
    rx_characters characters = {0};
    size_t plain = 0;
    for (size_t at = 0; at < text.length && tokens.count; at++) {
        for (size_t i = 0; i < tokens.count && at >= plain; i++) {
            rx_text name = tokens.items[i]->text;
            if (name.length && at + name.length <= text.length &&
                rx_text_equal(rx_text_slice(text, at, at + name.length), name)) {
                rx_add_characters(arena, &characters, rx_text_slice(text, plain, at));
                uint32_t symbol = rx_symbol_named(r->shared, name);
                RX_PUSH(arena, characters, symbol);
                plain = at + name.length;
            }
        }
    }
    rx_add_characters(arena, &characters, rx_text_slice(text, plain, text.length));
    return characters;
}

rx_presence rx_runner_allows(rx_grammar_runner *runner, rx_text text) {
    rx_shared_terms *shared = runner->shared;
    rx_recognizer *recognizer = &runner->recognizer;
    shared->steps = runner->budget + text.length * RX_GRAMMAR_STEPS_PER_PART;
    if (!runner->compiled) {
        rx_schema_form form = runner->as_meant ? RX_SCHEMAS_AS_VALID : RX_SCHEMAS_AS_EMITTED;
        bool is_greedy = !runner->as_meant && runner->grammar->has_greedy_lexer;
        runner->compiled = rx_compile_grammar(shared, runner->grammar, form, text);
        rx_open_recognizer(recognizer, runner->compiled,
                           rx_alphabet_of_grammars(runner->compiled, NULL),
                           (rx_recognizer_options){.is_greedy = is_greedy});
    }
    const rx_compiled_grammar *compiled = runner->compiled;
    bool accepts =
        rx_state_accepts(recognizer, rx_state_after_text(recognizer, characters_of(runner, text)));
    bool is_sure = shared->steps && !compiled->unknown && (accepts || !compiled->is_unsure);
    /* A schema was compiled for this text alone. */
    if (compiled->has_schemas || !shared->steps) {
        rx_close_runner(runner);
    }
    return !is_sure ? RX_UNDECIDED : accepts ? RX_FOUND : RX_ABSENT;
}

rx_presence rx_grammar_allows(const rx_grammar *grammar, const rx_dialect *dialect,
                              const rx_dialect *source, rx_text text) {
    rx_shared_terms shared;
    rx_open_shared_terms(&shared, dialect);
    shared.source = source;
    rx_grammar_runner runner = {.shared = &shared,
                                .grammar = grammar,
                                .as_meant = source != NULL,
                                .budget = rx_grammar_budget(grammar)};
    rx_presence presence = rx_runner_allows(&runner, text);
    rx_close_runner(&runner);
    rx_close_shared_terms(&shared);
    return presence;
}
