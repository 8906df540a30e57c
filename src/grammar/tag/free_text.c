#include "grammar/tag/free_text.h"

enum { MOST_STATES = 250 };

typedef struct {
    rx_arena *arena;
    rx_grammar *grammar;
    rx_grammar_place place;
} maker;

static uint32_t add_terminal(maker *m, rx_expression *body) {
    return rx_grammar_add_rule(m->arena, m->grammar,
                               (rx_grammar_rule){.name = rx_text_of(""),
                                                 .place = m->place,
                                                 .body = body,
                                                 .is_terminal = true,
                                                 .is_implied = true});
}

static rx_expression *call(maker *m, uint32_t rule) {
    return rx_expression_of_rule(m->arena, m->grammar, rule, m->place);
}

/* Each part may be NULL. */
static rx_expression *join(maker *m, rx_expression_kind kind, rx_expression *first,
                           rx_expression *second, rx_expression *third) {
    rx_expression *given[] = {first, second, third};
    rx_expressions parts = {0};
    for (size_t i = 0; i < sizeof given / sizeof given[0];
         i++) { // NOLINT(bugprone-sizeof-expression)
        if (given[i]) {
            RX_PUSH(m->arena, parts, given[i]);
        }
    }
    return rx_expression_of_list(m->arena, kind, parts, m->place);
}

static rx_expression *one_of(maker *m, rx_set set) {
    rx_expression *character = rx_expression_new(m->arena, RX_EXPRESSION_SET, m->place);
    character->set = set;
    return character;
}

static rx_expression *any_text(maker *m, uint32_t least) {
    return rx_expression_of_repeat(m->arena, one_of(m, rx_set_scalars), least, RX_UNBOUNDED,
                                   m->place);
}

static rx_expression *word(maker *m, const rx_value *string) {
    return rx_expression_of_text(m->arena, rx_value_text(string), rx_tag_place(string));
}

/* The texts that hold no excluded word, and no trigger with `gap` or more characters after it. */
static rx_expression *without_words(maker *m, const rx_free_text_query *query, uint32_t gap) {
    rx_expressions ways = {0};
    for (size_t i = 0; i < query->triggers.count; i++) {
        rx_expression *way = join(m, RX_EXPRESSION_SEQUENCE, word(m, query->triggers.items[i]),
                                  gap ? one_of(m, rx_set_scalars) : NULL, NULL);
        RX_PUSH(m->arena, ways, way);
    }
    for (size_t i = 0; i < query->excludes.count; i++) {
        RX_PUSH(m->arena, ways, word(m, query->excludes.items[i]));
    }
    if (!ways.count) {
        return any_text(m, 0);
    }
    rx_expression *words = rx_expression_of_list(m->arena, RX_EXPRESSION_CHOICE, ways, m->place);
    rx_expression *others = rx_expression_new(m->arena, RX_EXPRESSION_NOT, m->place);
    RX_PUSH(m->arena, others->children,
            join(m, RX_EXPRESSION_SEQUENCE, any_text(m, 0), words, any_text(m, 0)));
    return join(m, RX_EXPRESSION_AND, any_text(m, 0), others, NULL);
}

static void make_as_meant(maker *m, const rx_free_text_query *query, rx_free_text *made) {
    made->plain = call(m, add_terminal(m, without_words(m, query, 0)));
    uint32_t unfired = query->triggers.count ? add_terminal(m, without_words(m, query, 1)) : 0;
    for (size_t i = 0; i < query->triggers.count; i++) {
        m->place = rx_tag_place(query->triggers.items[i]);
        rx_expression *spelled =
            join(m, RX_EXPRESSION_SEQUENCE, any_text(m, 0), word(m, m->place.value), NULL);
        made->heads[i] =
            call(m, add_terminal(m, join(m, RX_EXPRESSION_AND, spelled, call(m, unfired), NULL)));
    }
}

/* For each row and column, the terminal for the texts that lead from one to the other, plus 1; 0 if
 * there is none. The rows are the states and then the entry; the columns are the states, then the
 * exit of plain text, and then that of each trigger. */
typedef struct {
    uint32_t *cells;
    size_t width;
} paths;

static uint32_t *path(const paths *p, size_t from, size_t to) {
    return &p->cells[from * p->width + to];
}

static void add_path(maker *m, uint32_t *cell, rx_expression *texts) {
    rx_expression *known = *cell ? call(m, *cell - 1) : NULL;
    *cell = add_terminal(m, join(m, RX_EXPRESSION_CHOICE, known, texts, NULL)) + 1;
}

static void add_steps(maker *m, const rx_word_automaton *a, const paths *p, uint32_t from) {
    rx_set *sets = RX_NEW_ARRAY(m->arena, rx_set, a->states.count);
    bool allows_others = rx_search_step(a, from, 0) == 0;
    rx_set elsewhere = {0};
    for (uint32_t letter = 1; letter < a->letters.count; letter++) {
        uint32_t next = rx_search_step(a, from, letter);
        if (next) {
            rx_set own = rx_set_of(m->arena, a->letters.items[letter]);
            elsewhere = rx_set_union(m->arena, elsewhere, own);
            if (next != RX_NO_SEARCH_STATE) {
                sets[next] = rx_set_union(m->arena, sets[next], own);
            }
        }
    }
    sets[0] = allows_others ? rx_set_difference(m->arena, rx_set_scalars, elsewhere) : sets[0];
    for (size_t to = 0; to < a->states.count; to++) {
        if (sets[to].count) {
            add_path(m, path(p, from, to), one_of(m, sets[to]));
        }
    }
}

/* Leads every path through `state` around it. All later states are gone already. */
static void remove_state(maker *m, const paths *p, size_t state, size_t count) {
    uint32_t loop = *path(p, state, state);
    for (size_t from = 0; from <= count; from++) {
        uint32_t in = from < state || from == count ? *path(p, from, state) : 0;
        for (size_t to = 0; in && to < p->width; to++) {
            uint32_t out = to < state || to >= count ? *path(p, state, to) : 0;
            if (out) {
                rx_expression *stay = loop ? rx_expression_of_repeat(m->arena, call(m, loop - 1), 0,
                                                                     RX_UNBOUNDED, m->place)
                                           : NULL;
                add_path(m, path(p, from, to),
                         join(m, RX_EXPRESSION_SEQUENCE, call(m, in - 1), stay, call(m, out - 1)));
            }
        }
    }
}

static bool may_stop(const rx_word_automaton *a, const rx_free_text_query *query, uint32_t state) {
    return !a->states.items[state].trigger &&
           (!query->end || rx_search_finds_end(a, state, query->end));
}

static rx_expression *exit_of(maker *m, uint32_t cell, const char *fault) {
    rx_expression *body =
        cell ? call(m, cell - 1) : join(m, RX_EXPRESSION_CHOICE, NULL, NULL, NULL);
    body->fault = fault;
    body->fault_help = "choose triggers, ends and excluded texts that do not overlap";
    return call(m, add_terminal(m, body));
}

static void make_from_automaton(maker *m, const rx_free_text_query *query,
                                const rx_word_automaton *a, const char *fault, rx_free_text *made) {
    size_t count = a->states.count;
    paths p = {.width = count + 1 + query->triggers.count};
    p.cells = RX_NEW_ARRAY(m->arena, uint32_t, (count + 1) * p.width);
    uint32_t empty = add_terminal(m, rx_expression_of_text(m->arena, rx_text_of(""), m->place)) + 1;
    *path(&p, count, 0) = empty;
    for (uint32_t state = 0; state < count; state++) {
        if (a->states.items[state].is_reached) {
            add_steps(m, a, &p, state);
            *path(&p, state, count) = may_stop(a, query, state) ? empty : 0;
        }
    }
    for (size_t i = 0; i < query->triggers.count; i++) {
        *path(&p, a->trigger_states[i], count + 1 + i) = empty;
    }
    for (size_t state = count; state--;) {
        remove_state(m, &p, state, count);
    }
    made->plain = exit_of(m, *path(&p, count, count), fault);
    for (size_t i = 0; i < query->triggers.count; i++) {
        m->place = rx_tag_place(query->triggers.items[i]);
        made->heads[i] = exit_of(m, *path(&p, count, count + 1 + i), fault);
    }
}

static void make_unknown(maker *m, const rx_free_text_query *query, const char *fault,
                         rx_free_text *made) {
    for (size_t i = 0; i <= query->triggers.count; i++) {
        rx_expression *unknown = rx_expression_new(m->arena, RX_EXPRESSION_UNKNOWN, m->place);
        unknown->fault = fault;
        *(i ? &made->heads[i - 1] : &made->plain) = unknown;
    }
}

/* Why the automaton may have other texts than are meant; NULL if it has the same. */
static const char *fault_of(rx_arena *arena, const rx_free_text_query *query,
                            const rx_word_automaton *a) {
    if (a->missed) {
        return rx_format(arena, "it misses a %s that starts within what may yet become %s",
                         rx_quote_tag_word(arena, a->missed), rx_quote_tag_word(arena, a->hiding));
    }
    for (uint32_t state = 0; query->end && state < a->states.count; state++) {
        const rx_search_state *at = &a->states.items[state];
        if (at->is_reached && !at->trigger && !may_stop(a, query, state)) {
            return rx_format(arena, "free text cannot end in a part of %s just before the end %s",
                             rx_quote_tag_word(arena, at->word),
                             rx_quote_tag_word(arena, query->end));
        }
    }
    return NULL;
}

rx_free_text rx_make_free_text(rx_tag_reader *r, const rx_free_text_query *query) {
    maker m = {r->arena, &r->reading.grammar, rx_tag_place(query->place)};
    size_t count = query->triggers.count;
    rx_free_text made = {.heads = RX_NEW_ARRAY(r->arena, rx_expression *, count + 1),
                         .obstacles = RX_NEW_ARRAY(r->arena, const rx_value *, count + 1)};
    rx_arena scratch = {0};
    rx_word_automaton a;
    if (!rx_build_word_automaton(&scratch, query, r->rules->search, &a)) {
        make_unknown(&m, query, "a trigger or an excluded text is empty, or they are too many",
                     &made);
        rx_arena_free(&scratch);
        return made;
    }
    for (size_t i = 0; i < count; i++) {
        uint32_t state = a.trigger_states[i];
        made.obstacles[i] = a.states.items[state].is_reached ? NULL : rx_search_obstacle(&a, state);
    }
    const char *fault = fault_of(r->arena, query, &a);
    if (!fault) {
        make_as_meant(&m, query, &made);
    } else if (a.states.count > MOST_STATES) {
        make_unknown(&m, query, fault, &made);
    } else {
        make_from_automaton(&m, query, &a, fault, &made);
    }
    rx_arena_free(&scratch);
    return made;
}
