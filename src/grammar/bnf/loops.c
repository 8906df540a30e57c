/* A backend that expands rules from the left must not come round to one without taking text. It
 * looks for that first, but knows an item to be empty only by an empty alternative of its own. What
 * it misses then makes it crash or run for ever, once the output gets there. */
#include "grammar/bnf/parser.h"
#include "grammar/components.h"

#define NO_PART UINT32_MAX

/* A reference that is reached before any text. */
typedef struct {
    uint32_t rule;
    const rx_expression *reference;
    bool is_followed;
} first_reference;

typedef struct {
    rx_bnf_parser *p;
    rx_arena *arena;
    const rx_grammar *grammar;
    bool is_exact; /* about emptiness; else as the backend's own check */
    const bool *may_be_empty;
    uint32_t rule;
    RX_VECTOR(first_reference) firsts;
} search;

/* A part is empty once `missing` more of its children are. */
typedef struct {
    uint32_t parent, rule;
    size_t missing;
} part;

typedef struct {
    rx_arena *arena;
    RX_VECTOR(part) parts;
    rx_indexes *uses; /* of each rule */
    rx_indexes empty;
} emptiness;

static void list_parts(emptiness *e, const rx_expression *expression, uint32_t parent,
                       uint32_t rule) {
    uint32_t index = (uint32_t)e->parts.count;
    bool is_optional = expression->kind == RX_EXPRESSION_REPEAT && !expression->min;
    size_t missing = expression->kind == RX_EXPRESSION_SEQUENCE
                         ? expression->children.count
                         : !is_optional && !rx_bnf_is_void(expression);
    RX_PUSH(e->arena, e->parts, (part){parent, rule, missing});
    if (!missing) {
        RX_PUSH(e->arena, e->empty, index);
    }
    if (expression->kind == RX_EXPRESSION_RULE) {
        RX_PUSH(e->arena, e->uses[expression->rule], index);
    }
    for (size_t i = 0; i < expression->children.count; i++) {
        list_parts(e, expression->children.items[i], index, rule);
    }
}

static void count_down(emptiness *e, uint32_t index) {
    if (e->parts.items[index].missing && !--e->parts.items[index].missing) {
        RX_PUSH(e->arena, e->empty, index);
    }
}

static const bool *rules_with_empty_text(rx_arena *arena, const rx_grammar *grammar) {
    bool *found = RX_NEW_ARRAY(arena, bool, grammar->rules.count);
    emptiness e = {.arena = arena, .uses = RX_NEW_ARRAY(arena, rx_indexes, grammar->rules.count)};
    for (uint32_t i = 0; i < grammar->rules.count; i++) {
        list_parts(&e, grammar->rules.items[i].body, NO_PART, i);
    }
    for (size_t i = 0; i < e.empty.count; i++) {
        part empty = e.parts.items[e.empty.items[i]];
        if (empty.parent != NO_PART) {
            count_down(&e, empty.parent);
            continue;
        }
        found[empty.rule] = true;
        for (size_t k = 0; k < e.uses[empty.rule].count; k++) {
            count_down(&e, e.uses[empty.rule].items[k]);
        }
    }
    return found;
}

/* How many of its items there are up to the last that is not void. */
static size_t filled_length(const rx_expression *sequence) {
    size_t length = sequence->children.count;
    while (length && rx_bnf_is_void(sequence->children.items[length - 1])) {
        length--;
    }
    return length;
}

static bool has_empty_branch(const rx_expression *choice) {
    for (size_t i = 0; i < choice->children.count; i++) {
        if (!filled_length(choice->children.items[i])) {
            return true;
        }
    }
    return false;
}

static bool walk(search *s, const rx_expression *item, bool is_first, bool is_followed);

static bool walk_repeat(search *s, const rx_expression *repeat, bool is_first, bool is_followed) {
    if (s->is_exact && !repeat->max) {
        return true;
    }
    bool is_empty =
        walk(s, repeat->children.items[0], is_first && repeat->max, is_followed || repeat->max > 1);
    if (is_empty && repeat->max == RX_UNBOUNDED &&
        (!s->is_exact || s->p->rules->recursion == RX_BNF_NO_EMPTY_LOOPS)) {
        rx_bnf_stop(s->p, RX_GRAMMAR_REFUSED,
                    (rx_grammar_error){repeat->place,
                                       s->is_exact
                                           ? "what this repeats can be empty, which crashes it"
                                           : "what this repeats can be empty",
                                       "make each round take at least one character"});
    }
    return is_empty || !repeat->min;
}

/* Returns whether it can be empty. */
static bool walk(search *s, const rx_expression *item, bool is_first, bool is_followed) {
    bool is_empty = item->kind == RX_EXPRESSION_SEQUENCE;
    switch (item->kind) {
    case RX_EXPRESSION_RULE:
        if (is_first) {
            RX_PUSH(s->arena, s->firsts, (first_reference){s->rule, item, is_followed});
        }
        return s->may_be_empty[item->rule];
    case RX_EXPRESSION_REPEAT:
        return walk_repeat(s, item, is_first, is_followed);
    case RX_EXPRESSION_SEQUENCE:
        for (size_t i = 0, length = filled_length(item); i < item->children.count; i++) {
            is_empty &= walk(s, item->children.items[i], is_first && is_empty,
                             is_followed || i + 1 < length);
        }
        return is_empty;
    case RX_EXPRESSION_CHOICE:
        for (size_t i = 0; i < item->children.count; i++) {
            is_empty |= walk(s, item->children.items[i], is_first, is_followed);
        }
        return s->is_exact ? is_empty : has_empty_branch(item);
    default:
        return rx_bnf_is_void(item);
    }
}

static rx_components refuse_left_recursion(search *s, const bool *is_counted) {
    size_t count = s->grammar->rules.count;
    s->firsts.count = 0;
    for (s->rule = 0; s->rule < count; s->rule++) {
        if (is_counted[s->rule]) {
            walk(s, s->grammar->rules.items[s->rule].body, true, false);
        }
    }
    rx_indexes *edges = RX_NEW_ARRAY(s->arena, rx_indexes, count);
    for (size_t i = 0; i < s->firsts.count; i++) {
        first_reference first = s->firsts.items[i];
        RX_PUSH(s->arena, edges[first.rule], first.reference->rule);
    }
    rx_components found = rx_find_components(s->arena, edges, count);
    /* A round that leaves nothing to do later only brings it back to where it has been. */
    bool is_any_fatal = !s->is_exact || s->p->rules->recursion == RX_BNF_NO_EMPTY_LOOPS;
    for (size_t i = 0; i < s->firsts.count; i++) {
        first_reference first = s->firsts.items[i];
        if (found.component[first.rule] == found.component[first.reference->rule] &&
            (is_any_fatal || first.is_followed)) {
            const char *reason = rx_format(
                s->p->arena, "this leads back to %.*s before any text is taken (left recursion)%s",
                RX_TEXT_ARGS(s->grammar->rules.items[first.rule].name),
                s->is_exact ? ", so it crashes or never answers" : "");
            rx_bnf_stop(s->p, RX_GRAMMAR_REFUSED,
                        (rx_grammar_error){first.reference->place, reason,
                                           "write a ::= a x | y as a ::= y x*"});
        }
    }
    return found;
}

/* How many rules, its own and the backend's, are entered one within another before any text. */
typedef struct {
    uint64_t length;
    bool is_empty;
} chain;

static chain chain_of(const search *s, const uint64_t *lengths, const rx_expression *item) {
    if (item->kind == RX_EXPRESSION_RULE) {
        return (chain){lengths[item->rule], s->may_be_empty[item->rule]};
    }
    if (rx_bnf_is_void(item) || item->kind < RX_EXPRESSION_RULE) {
        return (chain){0, rx_bnf_is_void(item)};
    }
    chain all = {0, true};
    for (size_t i = 0; i < item->children.count; i++) {
        if (all.is_empty || item->kind == RX_EXPRESSION_CHOICE) {
            chain inner = chain_of(s, lengths, item->children.items[i]);
            all = (chain){inner.length > all.length ? inner.length : all.length, inner.is_empty};
        }
    }
    if (item->kind == RX_EXPRESSION_REPEAT) {
        uint64_t added = all.is_empty ? item->max - item->min : !item->min;
        return (chain){all.length + added, all.is_empty || !item->min};
    }
    return item->kind == RX_EXPRESSION_CHOICE     ? (chain){all.length + 1, has_empty_branch(item)}
           : item->kind == RX_EXPRESSION_SEQUENCE ? all
                                                  : (chain){0, false};
}

static void limit_chains(const search *s, const uint32_t *order, const bool *is_kept) {
    uint32_t most = s->p->rules->max_chain;
    uint64_t *lengths = RX_NEW_ARRAY(s->arena, uint64_t, s->grammar->rules.count);
    for (size_t i = 0; most && i < s->grammar->rules.count; i++) {
        const rx_grammar_rule *rule = &s->grammar->rules.items[order[i]];
        lengths[order[i]] = is_kept[order[i]] ? chain_of(s, lengths, rule->body).length : 0;
        if (lengths[order[i]] > (uint64_t)most + 1) {
            const char *reason = rx_format(
                s->p->arena, "this leads through more than %u rules before it takes text", most);
            rx_bnf_stop(s->p, RX_GRAMMAR_REFUSED,
                        (rx_grammar_error){rule->place, reason, "write some of them in place"});
        }
    }
}

void rx_bnf_check_loops(rx_bnf_parser *p) {
    const rx_grammar *grammar = &p->reading.grammar;
    bool *is_kept = RX_NEW_ARRAY(&p->scratch, bool, grammar->rules.count);
    bool *looks_empty = RX_NEW_ARRAY(&p->scratch, bool, grammar->rules.count);
    for (size_t i = 0; i < grammar->rules.count; i++) {
        is_kept[i] = rx_bnf_is_kept(grammar, i);
        looks_empty[i] = has_empty_branch(grammar->rules.items[i].body);
    }
    search s = {.p = p, .arena = &p->scratch, .grammar = grammar, .may_be_empty = looks_empty};
    limit_chains(&s, refuse_left_recursion(&s, is_kept).order, is_kept);
    s.is_exact = true;
    s.may_be_empty = rules_with_empty_text(&p->scratch, grammar);
    refuse_left_recursion(&s, rx_reachable_rules(&p->scratch, grammar));
}
