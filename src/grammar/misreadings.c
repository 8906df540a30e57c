/* Two rules are taken to be alike while their bodies are compared, which is sound as each text has
 * a finite derivation. */
#include "grammar/misreadings.h"

#include "document/value_writer.h"
#include "grammar/compiled_grammar.h"

typedef struct {
    uint32_t meant, read;
} rule_pair;

typedef struct {
    rx_shared_terms *shared;
    rx_terminals meant, read;
    rx_table paired;
    RX_VECTOR(rule_pair) pairs;
    uint32_t rule;
    rx_misreadings found;
} comparison;

static void pair_rules(comparison *c, uint32_t meant, uint32_t read) {
    if (rx_table_put(&c->paired, (rx_key){meant, read, 0}, 1)) {
        RX_PUSH(&c->shared->pool.arena, c->pairs, (rule_pair){meant, read});
    }
}

static bool are_equal_schemas(const rx_value *a, const rx_value *b) {
    rx_buffer first = {0};
    rx_buffer second = {0};
    bool are_equal = a == b || (rx_json_value(&first, a, RX_MAX_GRAMMAR_BYTES) &&
                                rx_json_value(&second, b, RX_MAX_GRAMMAR_BYTES) &&
                                rx_text_equal(rx_buffer_text(&first), rx_buffer_text(&second)));
    rx_buffer_free(&first);
    rx_buffer_free(&second);
    return are_equal;
}

/* Leaving aside their children. */
static bool have_same_shape(const rx_expression *a, const rx_expression *b) {
    if (a->kind != b->kind || a->children.count != b->children.count) {
        return false;
    }
    switch (a->kind) {
    case RX_EXPRESSION_TEXT:
    case RX_EXPRESSION_TOKEN:
    case RX_EXPRESSION_REGEX:
        return a->context == b->context && rx_text_equal(a->text, b->text);
    case RX_EXPRESSION_SET:
        return rx_set_equal(a->set, b->set);
    case RX_EXPRESSION_SCHEMA:
        return are_equal_schemas(a->schema, b->schema);
    case RX_EXPRESSION_REPEAT:
        return a->min == b->min && a->max == b->max;
    default:
        return a->kind != RX_EXPRESSION_UNKNOWN;
    }
}

static bool is_leaf(const rx_expression *expression) {
    return expression->kind <= RX_EXPRESSION_REGEX;
}

/* Where text is ignored, it also counts where one terminal ends and the next starts. */
static bool have_same_texts(comparison *c, const rx_expression *meant, const rx_expression *read) {
    bool is_terminal = c->rule == RX_NO_RULE || c->meant.grammar->rules.items[c->rule].is_terminal;
    if (c->meant.grammar->ignored.texts && !is_terminal && !(is_leaf(meant) && is_leaf(read))) {
        return false;
    }
    const rx_term *a = rx_term_of_expression(&c->meant, meant);
    const rx_term *b = a ? rx_term_of_expression(&c->read, read) : NULL;
    return b && rx_term_surely_includes(c->shared, a, b) &&
           rx_term_surely_includes(c->shared, b, a);
}

static void add(comparison *c, const rx_expression *meant, const rx_expression *read) {
    RX_PUSH(&c->shared->pool.arena, c->found, (rx_misreading){meant, read, c->rule});
}

static void compare(comparison *c, const rx_expression *meant, const rx_expression *read) {
    if (!have_same_shape(meant, read)) {
        if (!have_same_texts(c, meant, read)) {
            add(c, meant, read);
        }
    } else if (meant->kind == RX_EXPRESSION_RULE) {
        pair_rules(c, meant->rule, read->rule);
    } else {
        for (size_t i = 0; i < meant->children.count; i++) {
            compare(c, meant->children.items[i], read->children.items[i]);
        }
    }
}

/* A conversion may put a rule of its own before the author's start. */
static uint32_t own_start(const rx_grammar *grammar) {
    const rx_grammar_rule *start = &grammar->rules.items[grammar->start];
    bool is_passed = start->is_implied && start->body->kind == RX_EXPRESSION_RULE;
    return is_passed ? start->body->rule : grammar->start;
}

rx_misreadings rx_find_misreadings(rx_shared_terms *shared, const rx_grammar *meant,
                                   const rx_grammar *read) {
    comparison c = {.shared = shared,
                    .meant = {.shared = shared, .grammar = meant},
                    .read = {.shared = shared, .grammar = read},
                    .rule = RX_NO_RULE};
    bool both_ignore = meant->ignored.texts && read->ignored.texts;
    if (both_ignore && meant->ignored.is_once == read->ignored.is_once) {
        compare(&c, meant->ignored.texts, read->ignored.texts);
    } else if (meant->ignored.texts || read->ignored.texts) {
        add(&c, meant->ignored.texts, read->ignored.texts);
    }
    pair_rules(&c, own_start(meant), own_start(read));
    for (size_t i = 0; i < c.pairs.count; i++) {
        const rx_grammar_rule *a = &meant->rules.items[c.pairs.items[i].meant];
        const rx_grammar_rule *b = &read->rules.items[c.pairs.items[i].read];
        c.rule = c.pairs.items[i].meant;
        if (a->is_lazy != b->is_lazy || (both_ignore && a->is_terminal != b->is_terminal)) {
            add(&c, a->body, b->body);
        } else {
            compare(&c, a->body, b->body);
        }
    }
    rx_table_free(&c.paired);
    return c.found;
}

static const rx_expression *with_fault(const rx_expression *expression) {
    const rx_expression *found = expression->fault ? expression : NULL;
    for (size_t i = 0; !found && i < expression->children.count; i++) {
        found = with_fault(expression->children.items[i]);
    }
    return found;
}

const rx_expression *rx_misreading_cause(const rx_misreading *misreading) {
    const rx_expression *faulty = misreading->read ? with_fault(misreading->read) : NULL;
    return faulty ? faulty : misreading->meant ? misreading->meant : misreading->read;
}
