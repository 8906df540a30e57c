#include "grammar/compiled_grammar.h"

#include "base/memory.h"
#include "grammar/schema_texts.h"

typedef struct {
    rx_compiled_grammar *made;
    rx_arena *arena;
    rx_pool *pool;
    rx_terminals terminals;
    rx_schema_form form;
    rx_text text;
    rx_indexes calls;
} compiler;

static uint32_t add(compiler *c, rx_grammar_node node) {
    RX_PUSH(c->arena, c->made->nodes, node);
    return (uint32_t)c->made->nodes.count - 1;
}

static uint32_t add_list(compiler *c, rx_grammar_node_kind kind, const rx_expression *written,
                         rx_indexes children) {
    return add(c, (rx_grammar_node){.kind = kind, .written = written, .children = children});
}

static const rx_term *symbol_term(compiler *c, rx_text name) {
    const uint32_t symbol = rx_symbol_named(c->made->shared, name);
    const uint32_t bounds[] = {symbol, symbol + 1};
    return rx_term_set(c->pool, (rx_set){rx_arena_copy(c->arena, bounds, 2, sizeof *bounds), 2});
}

static uint32_t add_unknown(compiler *c, const rx_expression *written, const rx_expression *cause) {
    c->made->unknown = c->made->unknown ? c->made->unknown : cause;
    return add(c, (rx_grammar_node){.written = written, .term = symbol_term(c, rx_text_of("…"))});
}

static uint32_t add_terminal(compiler *c, const rx_expression *written, bool is_lazy) {
    const rx_term *term = rx_term_of_expression(&c->terminals, written);
    if (!term) {
        return add_unknown(c, written, c->terminals.unknown);
    }
    if (is_lazy && term->accepts) {
        return add_unknown(c, written, written);
    }
    rx_text text = written->kind == RX_EXPRESSION_TEXT ? written->text : (rx_text){0};
    return add(
        c, (rx_grammar_node){.written = written, .term = term, .text = text, .is_lazy = is_lazy});
}

static const rx_term *one_of(compiler *c, const char *characters) {
    return rx_term_set(c->pool, rx_set_of_text(c->arena, rx_text_of(characters)));
}

static const rx_term *optional(compiler *c, const rx_term *first, const rx_term *second) {
    return rx_term_times(c->pool, rx_term_cat(c->pool, first, second), 0, 1);
}

/* What a lexer takes to be still a part of a number. */
static const rx_term *rest_of_number(compiler *c, bool may_be_fraction) {
    rx_pool *pool = c->pool;
    const rx_term *digit = one_of(c, RX_DIGITS);
    const rx_term *rest = rx_term_times(pool, digit, 0, RX_UNBOUNDED);
    if (!may_be_fraction) {
        return rest;
    }
    const rx_term *digits = rx_term_times(pool, digit, 1, RX_UNBOUNDED);
    const rx_term *exponent = rx_term_cat(pool, optional(c, one_of(c, "+-"), pool->empty), digits);
    return rx_term_cat(pool, rx_term_cat(pool, rest, optional(c, one_of(c, "."), digits)),
                       optional(c, one_of(c, "eE"), exponent));
}

/* A first character, a symbol for all that follows, and then `rest`. */
static uint32_t add_stand_in(compiler *c, const rx_expression *written, const rx_term *opener,
                             rx_text name, const rx_term *rest) {
    const rx_term *terms[] = {opener, symbol_term(c, name), rest};
    rx_indexes parts = {0};
    for (size_t i = 0; i < RX_COUNT(terms); i++) {
        uint32_t part = add(c, (rx_grammar_node){.written = written,
                                                 .term = terms[i],
                                                 .part = i ? RX_WITHIN_SCHEMA : RX_OPENS_SCHEMA});
        RX_PUSH(c->arena, parts, part);
    }
    return add_list(c, RX_GRAMMAR_NODE_SEQUENCE, written, parts);
}

static uint32_t add_document(compiler *c, const rx_expression *written, rx_text json,
                             bool is_collection) {
    rx_indexes tokens = {0};
    for (size_t at = 0; at < json.length;) {
        rx_text token = rx_text_slice(json, at, rx_json_token_end(json, at));
        uint32_t node = add(c, (rx_grammar_node){.written = written,
                                                 .term = rx_term_of_text(c->pool, token),
                                                 .text = token,
                                                 .part = at ? RX_WITHIN_SCHEMA : RX_OPENS_SCHEMA,
                                                 .is_exact_opener = !at && is_collection});
        RX_PUSH(c->arena, tokens, node);
        at += token.length;
    }
    return add_list(c, RX_GRAMMAR_NODE_SEQUENCE, written, tokens);
}

static uint32_t add_schema(compiler *c, const rx_expression *written) {
    rx_shared_terms *shared = c->made->shared;
    const rx_schema_outline *outline = rx_outline_schema(shared, written->schema);
    rx_indexes ways = {0};
    rx_texts documents = {0};
    if (!c->made->has_schemas) {
        const rx_term *blanks = rx_term_times(c->pool, one_of(c, " \t\r\n"), 1, RX_UNBOUNDED);
        c->made->json_blanks =
            add(c, (rx_grammar_node){.written = written, .term = blanks, .part = RX_WITHIN_SCHEMA});
    }
    c->made->has_schemas = true;
    if (c->form == RX_SCHEMAS_AS_SYMBOLS) {
        uint32_t other = add_stand_in(c, written, rx_term_set(c->pool, outline->openers),
                                      outline->written, c->pool->empty);
        RX_PUSH(c->arena, ways, other);
        if (outline->may_be_number) {
            uint32_t number = add_stand_in(c, written, one_of(c, "-" RX_DIGITS), outline->written,
                                           rest_of_number(c, outline->may_be_fraction));
            RX_PUSH(c->arena, ways, number);
        }
    } else if (c->form != RX_SCHEMAS_AS_SAMPLES) {
        documents = rx_documents_within(shared, written->schema, c->text,
                                        c->form == RX_SCHEMAS_AS_VALID, &c->made->is_unsure);
    } else if (outline->sample.length) {
        RX_PUSH(c->arena, documents, outline->sample);
    } else {
        c->made->is_unsure = true;
    }
    for (size_t i = 0; i < documents.count; i++) {
        uint32_t document = add_document(c, written, documents.items[i], outline->is_collection);
        RX_PUSH(c->arena, ways, document);
    }
    return add_list(c, RX_GRAMMAR_NODE_CHOICE, written, ways);
}

static uint32_t add_expression(compiler *c, const rx_expression *written);

static rx_indexes add_children(compiler *c, const rx_expression *written) {
    rx_indexes children = {RX_NEW_ARRAY(c->arena, uint32_t, written->children.count), 0,
                           written->children.count};
    for (size_t i = 0; i < written->children.count; i++) {
        uint32_t child = add_expression(c, written->children.items[i]);
        RX_PUSH(c->arena, children, child);
    }
    return children;
}

static uint32_t add_call(compiler *c, const rx_expression *written, uint32_t rule) {
    uint32_t call =
        add(c, (rx_grammar_node){.kind = RX_GRAMMAR_NODE_CALL, .written = written, .rule = rule});
    RX_PUSH(c->arena, c->calls, call);
    return call;
}

static uint32_t add_expression(compiler *c, const rx_expression *written) {
    switch (written->kind) {
    case RX_EXPRESSION_SCHEMA:
        return add_schema(c, written);
    case RX_EXPRESSION_TOKEN:
        return add(c, (rx_grammar_node){.written = written, .term = symbol_term(c, written->text)});
    case RX_EXPRESSION_RULE:
        return add_call(c, written, written->rule);
    case RX_EXPRESSION_SEQUENCE:
        return add_list(c, RX_GRAMMAR_NODE_SEQUENCE, written, add_children(c, written));
    case RX_EXPRESSION_CHOICE:
        return add_list(c, RX_GRAMMAR_NODE_CHOICE, written, add_children(c, written));
    case RX_EXPRESSION_REPEAT:
        return add(c, (rx_grammar_node){.kind = RX_GRAMMAR_NODE_REPEAT,
                                        .written = written,
                                        .children = add_children(c, written),
                                        .min = written->min,
                                        .max = written->max});
    default:
        return add_terminal(c, written, false);
    }
}

static void add_called_rules(compiler *c) {
    rx_compiled_grammar *made = c->made;
    for (size_t i = 0; i < c->calls.count; i++) {
        uint32_t index = made->nodes.items[c->calls.items[i]].rule;
        const rx_grammar_rule *rule = &made->grammar->rules.items[index];
        if (made->bodies[index] == RX_NO_RULE) {
            made->bodies[index] = rule->is_terminal ? add_terminal(c, rule->body, rule->is_lazy)
                                                    : add_expression(c, rule->body);
        }
        if (rule->is_terminal) {
            made->nodes.items[made->bodies[index]].rule = index + 1;
        }
        made->nodes.items[c->calls.items[i]].children = (rx_indexes){&made->bodies[index], 1, 1};
    }
}

static size_t count_expressions(const rx_expression *expression) {
    size_t count = 1;
    for (size_t i = 0; i < expression->children.count; i++) {
        count += count_expressions(expression->children.items[i]);
    }
    return count;
}

/* A list that grows in an arena leaves its earlier copies behind. Only schemas add to this. */
static void reserve_nodes(rx_arena *arena, rx_compiled_grammar *made) {
    const bool *is_reached = rx_reachable_rules(arena, made->grammar);
    size_t count = 2;
    for (size_t i = 0; i < made->grammar->rules.count; i++) {
        const rx_grammar_rule *rule = &made->grammar->rules.items[i];
        count += !is_reached[i] ? 0 : rule->is_terminal ? 1 : count_expressions(rule->body);
    }
    made->nodes.items = RX_NEW_ARRAY(arena, rx_grammar_node, count);
    made->nodes.capacity = count;
}

rx_compiled_grammar *rx_compile_grammar(rx_shared_terms *shared, const rx_grammar *grammar,
                                        rx_schema_form form, rx_text text) {
    rx_arena *arena = &shared->pool.arena;
    rx_compiled_grammar *made = RX_NEW(arena, rx_compiled_grammar);
    *made = (rx_compiled_grammar){.shared = shared,
                                  .grammar = grammar,
                                  .bodies = RX_NEW_ARRAY(arena, uint32_t, grammar->rules.count)};
    for (size_t i = 0; i < grammar->rules.count; i++) {
        made->bodies[i] = RX_NO_RULE;
    }
    reserve_nodes(arena, made);
    compiler c = {made, arena, &shared->pool, {.shared = shared, .grammar = grammar}, form,
                  text, {0}};
    made->start = add_call(&c, grammar->rules.items[grammar->start].body, grammar->start);
    add_called_rules(&c);
    if (grammar->ignored.texts) {
        made->ignored = add_terminal(&c, grammar->ignored.texts, false);
    }
    rx_measure_nodes(made);
    return made;
}
