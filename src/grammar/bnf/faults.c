/* A backend that turns regexes into EBNF has the same faults in both. Their models work on the
 * trees of regexes, so each part that one may strike is handed over as such a tree. */
#include "base/limits.h"
#include "base/utf8.h"
#include "dialect/profile.h"
#include "grammar/bnf/parser.h"
#include "grammar/components.h"
#include "regex/quirks/quirks.h"

typedef struct {
    rx_bnf_parser *p;
    rx_parser models;
    rx_expressions opaque; /* by the referents of opaque nodes */
    size_t steps;
    bool *is_inlined; /* for each rule */
} translation;

static const rx_set continuation_bytes = RX_SET(RX_BYTE_BASE + 0x80, RX_BYTE_BASE + 0xC0);
static const rx_set lead_bytes = RX_SET(RX_BYTE_BASE + 0xC2, RX_BYTE_BASE + 0xF5);

static rx_parser models_for(const rx_bnf_parser *p, rx_arena *arena) {
    const rx_reader *reader = rx_dialect_handlings(p->backend, RX_CONTEXT_REGEX)->items[0].reader;
    return (rx_parser){.arena = arena, .reader = reader};
}

void rx_bnf_add_class_faults(rx_bnf_parser *p, rx_expression *class, rx_sets ranges,
                             bool is_negated) {
    rx_parser models = models_for(p, p->arena);
    if (rx_set_includes(rx_set_ascii, rx_set_union_all(p->arena, ranges.items, ranges.count))) {
        return;
    }
    rx_node *node = rx_node_new(p->arena, RX_NODE_SET, RX_CONSTRUCT_CLASS, class->place.span);
    node->negated = is_negated;
    for (size_t i = 0; i < ranges.count; i++) {
        rx_node_adopt(p->arena, node, rx_node_of_set(p->arena, ranges.items[i], node->span));
        if (rx_has_fault(models.reader, RX_FAULT_CUT_RANGES)) {
            ranges.items[i] = rx_xgrammar_cut_ranges(&models, node, ranges.items[i]);
        }
    }
    node->set = is_negated ? class->set : rx_set_union_all(p->arena, ranges.items, ranges.count);
    node = rx_xgrammar_byte_negation(&models, node);
    if (models.error.reason) {
        rx_bnf_refuse_late(p, true, (rx_grammar_error){class->place, models.error.reason, NULL});
        return;
    }
    if (rx_has_fault(models.reader, RX_FAULT_BYTE_CLASSES)) {
        node = rx_xgrammar_byte_classes(&models, node);
    }
    class->set = node->set;
    if (node->fault && !class->fault) {
        class->fault = node->fault;
        class->fault_help = "use a later release of the backend";
    }
    if (node->of_bytes && rx_set_overlaps(node->set, continuation_bytes) &&
        rx_set_overlaps(node->set, lead_bytes)) {
        class->kind = RX_EXPRESSION_UNKNOWN;
    }
}

static bool is_counted(const rx_bnf_parser *p, const rx_expression *item) {
    return item->kind == RX_EXPRESSION_REPEAT &&
           rx_byte_at(rx_value_text(p->string), item->place.span.end - 1) == '}';
}

static rx_node *new_node(const translation *t, rx_node_kind kind) {
    return rx_node_new(t->models.arena, kind, RX_CONSTRUCT_OTHER, (rx_span){0, 0});
}

static rx_node *opaque_node(translation *t, rx_expression *item) {
    rx_node *node = new_node(t, RX_NODE_OPAQUE);
    node->referent = (uint32_t)t->opaque.count;
    RX_PUSH(t->models.arena, t->opaque, item);
    return node;
}

static rx_node *counted_node(const translation *t, const rx_expression *repeat,
                             const rx_node *body) {
    rx_node *node = rx_node_of_repeat(t->models.arena, body, repeat->min, repeat->max);
    node->braced = true;
    return node;
}

/* NULL if it holds a part that is no leaf, as a copy of that could be large. */
static rx_expression *expression_of(const translation *t, const rx_node *node,
                                    rx_grammar_place place) {
    rx_arena *arena = t->p->arena;
    if (node->kind == RX_NODE_OPAQUE) {
        const rx_expression *item = t->opaque.items[node->referent];
        return item->children.count ? NULL : rx_arena_copy(arena, item, 1, sizeof *item);
    }
    rx_expression *made = rx_expression_new(arena,
                                            node->kind == RX_NODE_SET      ? RX_EXPRESSION_SET
                                            : node->kind == RX_NODE_CHOICE ? RX_EXPRESSION_CHOICE
                                            : node->kind == RX_NODE_REPEAT ? RX_EXPRESSION_REPEAT
                                            : node->children.count         ? RX_EXPRESSION_SEQUENCE
                                                                           : RX_EXPRESSION_TEXT,
                                            place);
    made->set = node->set;
    made->set.bounds = rx_arena_copy(arena, made->set.bounds, made->set.count, sizeof(uint32_t));
    made->min = node->min;
    made->max = node->max;
    for (size_t i = 0; i < node->children.count; i++) {
        rx_expression *child = expression_of(t, node->children.items[i], place);
        if (!child) {
            return NULL;
        }
        RX_PUSH(arena, made->children, child);
    }
    return made;
}

/* `real` may be NULL, if it cannot be said. */
static rx_expression *with_fault(const translation *t, rx_expression *written, rx_expression *real,
                                 const char *fault) {
    if (!real) {
        real = rx_expression_new(t->p->arena, RX_EXPRESSION_UNKNOWN, written->place);
        RX_PUSH(t->p->arena, real->children, written);
    }
    real->fault = fault;
    real->fault_help = "use a later release of the backend";
    return real;
}

static rx_expression *body_of(const translation *t, rx_expression *item) {
    return item->kind == RX_EXPRESSION_RULE ? t->p->reading.grammar.rules.items[item->rule].body
                                            : item;
}

static rx_expression *with_partial_rounds(translation *t, rx_expression *outer) {
    rx_expression *inner = is_counted(t->p, outer) ? body_of(t, outer->children.items[0]) : NULL;
    if (!inner || !is_counted(t->p, inner)) {
        return outer;
    }
    rx_expression *item = inner->children.items[0];
    const rx_node *real = rx_xgrammar_partial_rounds(
        &t->models, counted_node(t, outer, counted_node(t, inner, opaque_node(t, item))));
    if (!real->fault) {
        return outer;
    }
    bool takes_text = item->kind <= RX_EXPRESSION_SET && !rx_bnf_is_void(item);
    return with_fault(t, outer, takes_text ? expression_of(t, real, outer->place) : NULL,
                      real->fault);
}

/* Those that it adds to `sequence` are counted in `steps`. */
static void add_steps(translation *t, rx_node *sequence, rx_expression *item) {
    rx_arena *arena = t->models.arena;
    if (t->steps++ > RX_MAX_MERGE_PLACES) {
        return;
    }
    if (item->kind == RX_EXPRESSION_TEXT) {
        for (size_t at = 0; at < item->text.length && t->steps++ <= RX_MAX_MERGE_PLACES;) {
            rx_set character = rx_set_of(arena, rx_utf8_next(item->text, &at));
            rx_node_adopt(arena, sequence, rx_node_of_set(arena, character, sequence->span));
        }
    } else if (item->kind == RX_EXPRESSION_SET) {
        rx_node_adopt(arena, sequence, rx_node_of_set(arena, item->set, sequence->span));
    } else if (item->kind == RX_EXPRESSION_SEQUENCE) {
        for (size_t i = 0; i < item->children.count; i++) {
            add_steps(t, sequence, item->children.items[i]);
        }
    } else if (is_counted(t->p, item)) {
        rx_node *round = new_node(t, RX_NODE_SEQUENCE);
        add_steps(t, round, item->children.items[0]);
        rx_node_adopt(arena, sequence, counted_node(t, item, round));
    } else {
        rx_node_adopt(arena, sequence, opaque_node(t, item));
    }
}

/* Whether it is alternatives of strings and classes, and none of them is empty. */
static bool is_plain(const rx_expression *item, bool may_branch) {
    bool is_list =
        item->kind == RX_EXPRESSION_SEQUENCE || (may_branch && item->kind == RX_EXPRESSION_CHOICE);
    for (size_t i = 0; is_list && i < item->children.count; i++) {
        is_list = is_plain(item->children.items[i], item->kind == RX_EXPRESSION_CHOICE);
    }
    return is_list || (item->kind <= RX_EXPRESSION_SET && !rx_bnf_is_void(item));
}

/* A plain rule or group that opens an alternative is multiplied out with the `rest`. */
static void add_branches(translation *t, rx_node *choice, rx_expression *item,
                         rx_expressions rest) {
    if (item->kind == RX_EXPRESSION_CHOICE) {
        for (size_t i = 0; i < item->children.count && t->steps <= RX_MAX_MERGE_PLACES; i++) {
            add_branches(t, choice, item->children.items[i], rest);
        }
        return;
    }
    bool is_sequence = item->kind == RX_EXPRESSION_SEQUENCE;
    rx_expression *first = is_sequence ? item->children.items[0] : item;
    if (first->kind == RX_EXPRESSION_RULE
            ? t->is_inlined[first->rule]
            : first->kind == RX_EXPRESSION_CHOICE && is_plain(first, true)) {
        rx_expressions others = {0};
        if (is_sequence) {
            others = (rx_expressions){item->children.items + 1, item->children.count - 1, 0};
        }
        add_branches(t, choice, body_of(t, first), others);
        return;
    }
    rx_node *branch = new_node(t, RX_NODE_SEQUENCE);
    add_steps(t, branch, item);
    for (size_t i = 0; i < rest.count; i++) {
        add_steps(t, branch, rest.items[i]);
    }
    rx_node_adopt(t->models.arena, choice, branch);
}

static rx_expression *with_crossings(translation *t, rx_expression *whole) {
    rx_node *choice = new_node(t, RX_NODE_CHOICE);
    t->steps = 0;
    add_branches(t, choice, whole, (rx_expressions){0});
    if (choice->children.count < 2 && whole->kind != RX_EXPRESSION_CHOICE) {
        return whole;
    }
    const rx_node *real = rx_xgrammar_crossed_branches(&t->models, choice);
    if (t->steps > RX_MAX_MERGE_PLACES || real->kind == RX_NODE_OPAQUE) {
        return with_fault(t, whole, NULL,
                          "it can mix up alternatives, and these are too many to work that out");
    }
    if (!real->fault) {
        return whole;
    }
    /* The first of them is what was written. */
    rx_nodes branches = real->children.items[0]->children;
    rx_expression *all = rx_expression_new(t->p->arena, RX_EXPRESSION_CHOICE, whole->place);
    RX_PUSH(t->p->arena, all->children, whole);
    for (size_t i = 1; i < branches.count; i++) {
        rx_expression *crossing = expression_of(t, branches.items[i], whole->place);
        if (!crossing) {
            return with_fault(t, whole, NULL, real->fault);
        }
        RX_PUSH(t->p->arena, all->children, crossing);
    }
    return with_fault(t, whole, all, real->fault);
}

/* A part that `stands_alone` has an automaton of its own. Returns a new tree, as the rules that
 * are still to come look into this one as it was written. */
static rx_expression *with_faults(translation *t, rx_expression *item, bool stands_alone) {
    if (!item->children.count) {
        return item;
    }
    rx_expression *copy = rx_arena_copy(t->p->arena, item, 1, sizeof *item);
    copy->children = (rx_expressions){0};
    for (size_t i = 0; i < item->children.count; i++) {
        rx_expression *child = item->children.items[i];
        child = with_faults(
            t, child,
            item->kind == RX_EXPRESSION_REPEAT ||
                (item->kind == RX_EXPRESSION_SEQUENCE && child->kind == RX_EXPRESSION_CHOICE));
        RX_PUSH(t->p->arena, copy->children, child);
    }
    if (rx_has_fault(t->models.reader, RX_FAULT_PARTIAL_ROUNDS)) {
        copy = with_partial_rounds(t, copy);
    }
    if (stands_alone && rx_has_fault(t->models.reader, RX_FAULT_CROSSED_BRANCHES)) {
        copy = with_crossings(t, copy);
    }
    rx_arena_free(t->models.arena);
    t->opaque = (rx_expressions){0};
    return copy;
}

void rx_bnf_add_rule_faults(rx_bnf_parser *p) {
    rx_grammar *grammar = &p->reading.grammar;
    rx_arena scratch = {0};
    translation t = {.p = p, .models = models_for(p, &scratch)};
    if (!rx_has_fault(t.models.reader, RX_FAULT_PARTIAL_ROUNDS) &&
        !rx_has_fault(t.models.reader, RX_FAULT_CROSSED_BRANCHES)) {
        return;
    }
    t.is_inlined = RX_NEW_ARRAY(p->arena, bool, grammar->rules.count);
    rx_expression **bodies = RX_NEW_ARRAY(p->arena, rx_expression *, grammar->rules.count);
    for (size_t i = 0; i < grammar->rules.count; i++) {
        t.is_inlined[i] = is_plain(grammar->rules.items[i].body, true);
    }
    for (size_t i = 0; i < grammar->rules.count; i++) {
        bodies[i] = with_faults(&t, grammar->rules.items[i].body, true);
    }
    for (size_t i = 0; i < grammar->rules.count; i++) {
        grammar->rules.items[i].body = bodies[i];
    }
}

void rx_bnf_check_counted_cycles(rx_bnf_parser *p) {
    const rx_grammar *grammar = &p->reading.grammar;
    rx_indexes *edges = RX_NEW_ARRAY(p->arena, rx_indexes, grammar->rules.count);
    for (size_t i = 0; i < grammar->rules.count; i++) {
        const rx_expression *item = grammar->rules.items[i].body;
        while (is_counted(p, item)) {
            item = item->children.items[0];
        }
        if (item->kind == RX_EXPRESSION_RULE) {
            RX_PUSH(p->arena, edges[i], item->rule);
        }
    }
    rx_components components = rx_find_components(p->arena, edges, grammar->rules.count);
    for (size_t i = 0; i < grammar->rules.count; i++) {
        const rx_expression *body = grammar->rules.items[i].body;
        if (components.is_recursive[i] && is_counted(p, body)) {
            rx_bnf_stop(p, RX_GRAMMAR_REFUSED,
                        (rx_grammar_error){body->place,
                                           "a rule that is only a count of itself crashes it",
                                           "give the rule some text"});
        }
    }
}
