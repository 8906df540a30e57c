/* Works out which definitions are used, and which terminals are regular. */
#include "grammar/lark/reader.h"

/* A terminal, while those that it uses are being judged. */
typedef struct waiting {
    rx_lark_definition *terminal;
    rx_lark_nodes names;
    size_t open_count;
    RX_VECTOR(struct waiting *) users;
    bool is_faulty; /* it leads to something that no terminal may hold */
    bool is_visited;
} waiting;

void rx_lark_list(rx_arena *arena, rx_lark_node *root, rx_lark_node_kind kind,
                  rx_lark_nodes *found) {
    if (root && root->kind == kind) {
        RX_PUSH(arena, *found, root);
    }
    for (size_t i = 0; root && i < root->children.count; i++) {
        rx_lark_list(arena, root->children.items[i], kind, found);
    }
}

/* A use of a name, with the numbers of rules and of terminals that the backend is then within. */
typedef struct {
    rx_text name;
    uint64_t rules, terminals;
} use;

typedef RX_VECTOR(use) uses;

/* The first is taken next, as the backend goes depth first. */
static void push_uses(rx_arena *arena, uses *open, rx_lark_node *root, use within) {
    rx_lark_nodes names = {0};
    rx_lark_list(arena, root, RX_LARK_NAME, &names);
    while (names.count) {
        within.name = names.items[--names.count]->text;
        RX_PUSH(arena, *open, within);
    }
}

/* Rules and terminals share one stack. */
static void check_chain(rx_lark_reader *in, const rx_lark_definition *last, use chain) {
    uint64_t rules = in->rules->max_rule_chain;
    uint64_t terminals = in->rules->max_terminal_chain;
    if (rules && terminals &&
        chain.rules * terminals + chain.terminals * rules > rules * terminals) {
        rx_lark_refuse(in, last->span,
                       rx_format(in->arena,
                                 "it reaches this through %llu definitions, each within the last, "
                                 "and crashes for want of stack",
                                 (unsigned long long)chain.rules + chain.terminals),
                       "shorten the chain, as with a counted repeat");
    }
}

static void mark_reached(rx_lark_reader *in, rx_lark_document *document,
                         const rx_lark_definition *start) {
    uses open = {0};
    RX_PUSH(in->scratch, open, (use){.name = start->name});
    for (size_t i = document->ignored.count; i--;) {
        push_uses(in->scratch, &open, document->ignored.items[i], (use){0});
    }
    while (open.count) {
        use next = open.items[--open.count];
        rx_lark_definition *used = rx_text_map_get(&document->by_name, next.name);
        if (!used || used->is_reached) {
            continue;
        }
        used->is_reached = true;
        next.rules += !used->is_terminal;
        next.terminals += used->is_terminal;
        check_chain(in, used, next);
        if (!used->has_zero_limit || !in->rules->skips_zero_limit) {
            push_uses(in->scratch, &open, used->marker, next);
            push_uses(in->scratch, &open, used->body, next);
        }
    }
}

/* The rule of which `rule` is no more than another name or a repeat, or NULL. */
static rx_lark_definition *sole_use(const rx_lark_document *document,
                                    const rx_lark_definition *rule) {
    const rx_lark_node *node = rule->body;
    while (node->kind == RX_LARK_REPEAT) {
        node = node->children.items[0];
    }
    return node->kind == RX_LARK_NAME ? rx_text_map_get(&document->by_name, node->text) : NULL;
}

static void refuse_repeat_rings(rx_lark_reader *in, const rx_lark_document *document) {
    rx_text_map first_met = {0}; /* by name: where the walk that met it began */
    for (size_t i = 0; i < document->definitions.count; i++) {
        rx_lark_definition *origin = document->definitions.items[i];
        const rx_lark_definition *met = origin->is_reached ? origin : NULL;
        for (; met && !rx_text_map_get(&first_met, met->name); met = sole_use(document, met)) {
            rx_text_map_put(in->scratch, &first_met, met->name, origin);
        }
        if (!met || rx_text_map_get(&first_met, met->name) != origin) {
            continue;
        }
        const rx_lark_definition *rule = met;
        do {
            if (rule->body->kind == RX_LARK_REPEAT) {
                rx_lark_refuse(in, rule->body->span,
                               "it crashes on a rule that is only a repeat of itself",
                               "give the rule some text of its own");
            }
            rule = sole_use(document, rule);
        } while (rule && rule != met);
    }
}

static bool holds_only_regular(const rx_lark_node *node) {
    bool is_regular = node->kind < RX_LARK_CONDITION;
    for (size_t i = 0; is_regular && i < node->children.count; i++) {
        is_regular = holds_only_regular(node->children.items[i]);
    }
    return is_regular;
}

/* Each terminal that is left waits for another, so following them comes round. */
static void refuse_ring(rx_lark_reader *in, const rx_text_map *by_name, waiting *terminal) {
    for (size_t i = 0; i < terminal->names.count;) {
        const rx_lark_node *name = terminal->names.items[i++];
        waiting *used = rx_text_map_get(by_name, name->text);
        if (!used || !used->open_count) {
            continue;
        }
        terminal->is_visited = true;
        if (used->is_visited) {
            rx_lark_refuse(in, name->span,
                           rx_format(in->arena, "the terminal %.*s leads back to itself",
                                     RX_TEXT_ARGS(name->text)),
                           "only a rule may recur: write its name in lower case");
        }
        terminal = used;
        i = 0;
    }
}

static void link_uses(rx_lark_reader *in, const rx_text_map *by_name, waiting *user) {
    user->is_faulty = !holds_only_regular(user->terminal->body);
    rx_lark_list(in->scratch, user->terminal->body, RX_LARK_NAME, &user->names);
    for (size_t i = 0; i < user->names.count; i++) {
        waiting *used = rx_text_map_get(by_name, user->names.items[i]->text);
        if (used) {
            RX_PUSH(in->scratch, used->users, user);
            user->open_count++;
        } else {
            user->is_faulty = true;
        }
    }
}

void rx_lark_resolve(rx_lark_reader *in, rx_lark_document *document, rx_lark_definition *start) {
    RX_VECTOR(waiting *) all = {0};
    RX_VECTOR(waiting *) ready = {0};
    rx_text_map by_name = {0};
    mark_reached(in, document, start);
    for (size_t i = 0; i < document->definitions.count; i++) {
        if (document->definitions.items[i]->is_terminal) {
            waiting *made = RX_NEW(in->scratch, waiting);
            made->terminal = document->definitions.items[i];
            rx_text_map_put(in->scratch, &by_name, made->terminal->name, made);
            RX_PUSH(in->scratch, all, made);
        }
    }
    for (size_t i = 0; i < all.count; i++) {
        link_uses(in, &by_name, all.items[i]);
        if (!all.items[i]->open_count) {
            RX_PUSH(in->scratch, ready, all.items[i]);
        }
    }
    for (size_t i = 0; i < ready.count; i++) {
        const waiting *done = ready.items[i];
        done->terminal->is_regular = !done->is_faulty;
        for (size_t k = 0; k < done->users.count; k++) {
            waiting *user = done->users.items[k];
            user->is_faulty = user->is_faulty || done->is_faulty;
            if (!--user->open_count) {
                RX_PUSH(in->scratch, ready, user);
            }
        }
    }
    for (size_t i = 0; i < all.count && !in->is_meant; i++) {
        if (all.items[i]->open_count &&
            (all.items[i]->terminal->is_reached || in->rules->compiles_unused)) {
            refuse_ring(in, &by_name, all.items[i]);
        }
    }
    if (in->rules->fails_on_repeat_rings) {
        refuse_repeat_rings(in, document);
    }
}
