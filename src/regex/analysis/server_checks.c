/* A server's own checks on a pattern, before its backend sees it. */

#include <string.h>

#include "dialect/server.h"
#include "regex/analysis/checks.h"

static bool needs_context(const rx_node *node) {
    return rx_node_is_lookaround(node) || node->construct == RX_CONSTRUCT_BOUNDARY ||
           node->construct == RX_CONSTRUCT_BACKREFERENCE;
}

/* The server's search for an early anchor passes over lazy, possessive and atomic items. */
static bool is_passed_over(const rx_node *node) {
    return (node->kind == RX_NODE_REPEAT && node->greed != RX_GREEDY) ||
           rx_node_is_group(node, RX_GROUP_ATOMIC);
}

/* Nor does it know that a class of all but one character, such as [^a], takes one. */
static bool is_all_but_one(const rx_node *set) {
    bool is_one = set->negated && set->children.count > 0;
    for (size_t i = 0; is_one && i < set->children.count; i++) {
        const rx_node *item = set->children.items[i];
        is_one = item->is_character && item->code_point == set->children.items[0]->code_point;
    }
    return is_one;
}

/* Whether the server holds that `node` takes a character. That it may is enough. */
static bool seems_to_read(const rx_node *node) {
    if (node->kind == RX_NODE_SET) {
        return !is_all_but_one(node);
    }
    bool reads = false;
    for (size_t i = 0; !reads && !is_passed_over(node) && i < node->children.count; i++) {
        reads = seems_to_read(node->children.items[i]);
    }
    return reads;
}

static const rx_node *find_early_anchor(const rx_node *node) {
    if (node->kind == RX_NODE_SET || is_passed_over(node)) {
        return NULL;
    }
    const rx_node *found = node->kind == RX_NODE_ASSERTION ? node : NULL;
    for (size_t i = 0; !found && i < node->children.count; i++) {
        found = find_early_anchor(node->children.items[i]);
        if (node->kind == RX_NODE_SEQUENCE && seems_to_read(node->children.items[i])) {
            break;
        }
    }
    return found;
}

/* Whether every match of `node` takes a character. The server looks into no atomic group. */
static bool always_reads(const rx_node *node) {
    if (node->kind == RX_NODE_SET) {
        return true;
    }
    if (rx_node_is_group(node, RX_GROUP_ATOMIC) || (node->kind == RX_NODE_REPEAT && !node->min)) {
        return false;
    }
    size_t reading = 0;
    for (size_t i = 0; i < node->children.count; i++) {
        reading += always_reads(node->children.items[i]);
    }
    return reading && (node->kind == RX_NODE_SEQUENCE || reading == node->children.count);
}

static const rx_node *find_reachable_anchor(const rx_node *node) {
    if (node->kind == RX_NODE_SET || rx_node_is_group(node, RX_GROUP_ATOMIC)) {
        return NULL;
    }
    const rx_node *found = node->kind == RX_NODE_ASSERTION ? node : NULL;
    for (size_t i = 0; !found && i < node->children.count; i++) {
        found = find_reachable_anchor(node->children.items[i]);
        if (node->kind == RX_NODE_SEQUENCE && always_reads(node->children.items[i])) {
            break;
        }
    }
    return found;
}

static rx_syntax_error check_context(rx_arena *arena, const rx_hosting *hosting,
                                     const rx_node *root) {
    const rx_server *server = hosting->server;
    const rx_node *node = rx_node_find(root, needs_context);
    const char *what = "a word boundary";
    if (!node && hosting->hosted->anchors_after == RX_ANCHOR_AFTER_CERTAIN) {
        node = find_reachable_anchor(root);
        what = "an anchor unless a character must come first";
    } else if (!node) {
        node = find_early_anchor(root);
        what = "an anchor unless a character comes first, and counts neither [^x] nor a lazy "
               "repeat as one";
    } else if (node->construct != RX_CONSTRUCT_BOUNDARY) {
        what = rx_node_is_lookaround(node) ? "look-around" : "a reference to a group";
    }
    if (!node) {
        return (rx_syntax_error){0};
    }
    return (rx_syntax_error){node->construct, node->mark,
                             rx_format(arena, "%s itself refuses %s", server->product, what),
                             RX_ERROR_REFUSES};
}

/* The innermost item whose operator holds `offset`. */
static const rx_node *item_at(const rx_node *node, uint32_t offset) {
    const rx_node *found = NULL;
    for (size_t i = 0; !found && i < node->children.count; i++) {
        found = item_at(node->children.items[i], offset);
    }
    bool holds =
        node->kind != RX_NODE_SEQUENCE && offset >= node->mark.start && offset < node->mark.end;
    return found || !holds ? found : node;
}

/* To the server's parser \p{L} is a bad escape; the backend's knows what it is. */
static void name_construct(rx_arena *arena, const rx_handling *handling, rx_text pattern,
                           rx_syntax_error *error) {
    rx_syntax own = rx_parse_preprocessed(arena, handling, handling->reader, pattern, "", "");
    const rx_node *item = own.root ? item_at(own.root, error->span.start) : NULL;
    if (item) {
        error->construct = item->construct;
        error->span = item->mark;
    }
}

/* In a schema, the server reads the regex that the backend has built around the pattern. */
static rx_syntax_error check_syntax(rx_arena *arena, const rx_hosting *hosting,
                                    const rx_handling *handling, rx_text pattern) {
    bool is_quoted = handling->semantics.ungrouped;
    rx_syntax syntax = rx_parse_preprocessed(arena, handling, hosting->parser, pattern,
                                             is_quoted ? "(\"" : "", is_quoted ? "\")" : "");
    if (!syntax.root) {
        name_construct(arena, handling, pattern, &syntax.error);
        syntax.error.reason =
            rx_format(arena, "%s itself reads this as a %s pattern first: %s",
                      hosting->server->product, hosting->hosted->parser, syntax.error.reason);
        return syntax.error;
    }
    return hosting->hosted->refuses_context ? check_context(arena, hosting, syntax.root)
                                            : (rx_syntax_error){0};
}

rx_syntax_error rx_check_nul_as_server(rx_arena *arena, const rx_dialect *dialect, rx_text regex) {
    const rx_server *server = rx_server_of(dialect);
    const char *nul = regex.length ? memchr(regex.data, '\0', regex.length) : NULL;
    if (!server || !server->refuses_nul || !nul) {
        return (rx_syntax_error){0};
    }
    uint32_t start = (uint32_t)(nul - regex.data);
    return (rx_syntax_error){
        RX_CONSTRUCT_LITERAL,
        {start, start + 1},
        rx_format(arena, "%s itself refuses a NUL character; write \\x00", server->product),
        RX_ERROR_REFUSES};
}

rx_syntax_error rx_check_as_server(rx_arena *arena, const rx_dialect *dialect, rx_context context,
                                   rx_text pattern) {
    rx_syntax_error error = {0};
    if (context == RX_CONTEXT_REGEX) {
        error = rx_check_nul_as_server(arena, dialect, pattern);
    }
    const rx_handling *handling = rx_dialect_handlings(dialect, context)->items;
    if (!error.reason && dialect->hosting && dialect->hosting->parser &&
        handling->action == RX_HANDLE_ENFORCE) {
        error = check_syntax(arena, dialect->hosting, handling, pattern);
    }
    return error;
}
