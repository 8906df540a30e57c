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

static void reach(rx_lark_reader *in, rx_lark_definition *definition, rx_lark_nodes *names) {
    if (!definition || definition->is_reached) {
        return;
    }
    definition->is_reached = true;
    if (!definition->has_zero_limit || !in->rules->skips_zero_limit) {
        rx_lark_list(in->arena, definition->body, RX_LARK_NAME, names);
        rx_lark_list(in->arena, definition->marker, RX_LARK_NAME, names);
    }
}

static void mark_reached(rx_lark_reader *in, rx_lark_document *document,
                         rx_lark_definition *start) {
    rx_lark_nodes names = {0};
    reach(in, start, &names);
    for (size_t i = 0; i < document->ignored.count; i++) {
        rx_lark_list(in->arena, document->ignored.items[i], RX_LARK_NAME, &names);
    }
    for (size_t i = 0; i < names.count; i++) {
        reach(in, rx_text_map_get(&document->by_name, names.items[i]->text), &names);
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
    rx_lark_list(in->arena, user->terminal->body, RX_LARK_NAME, &user->names);
    for (size_t i = 0; i < user->names.count; i++) {
        waiting *used = rx_text_map_get(by_name, user->names.items[i]->text);
        if (used) {
            RX_PUSH(in->arena, used->users, user);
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
            waiting *made = RX_NEW(in->arena, waiting);
            made->terminal = document->definitions.items[i];
            rx_text_map_put(in->arena, &by_name, made->terminal->name, made);
            RX_PUSH(in->arena, all, made);
        }
    }
    for (size_t i = 0; i < all.count; i++) {
        link_uses(in, &by_name, all.items[i]);
        if (!all.items[i]->open_count) {
            RX_PUSH(in->arena, ready, all.items[i]);
        }
    }
    for (size_t i = 0; i < ready.count; i++) {
        const waiting *done = ready.items[i];
        done->terminal->is_regular = !done->is_faulty;
        for (size_t k = 0; k < done->users.count; k++) {
            waiting *user = done->users.items[k];
            user->is_faulty = user->is_faulty || done->is_faulty;
            if (!--user->open_count) {
                RX_PUSH(in->arena, ready, user);
            }
        }
    }
    for (size_t i = 0; i < all.count && !in->is_meant; i++) {
        if (all.items[i]->open_count &&
            (all.items[i]->terminal->is_reached || in->rules->compiles_unused)) {
            refuse_ring(in, &by_name, all.items[i]);
        }
    }
}
