/* The refusals that need the whole tree: of look-behinds, and of recursions that never end. */
#include "base/limits.h"
#include "regex/syntax/parser.h"
#include "regex/syntax/quirk.h"

/* What is known of one group. */
typedef struct {
    bool entered, measured;
    rx_width width;
    size_t seen_from; /* 1 more than the group whose recursion was last followed into this one */
} group_facts;

typedef struct {
    rx_parser *parser;
    const rx_node *root;
    group_facts *groups; /* by number */
    unsigned depth;      /* of the walk, which follows references */
} checker;

static const rx_width any_width = {0, RX_UNBOUNDED};

static const rx_node *group_of(const checker *c, size_t number) {
    return number ? c->parser->captures.items[number - 1].node : c->root;
}

static bool is_reference(const rx_node *node) {
    return node->kind == RX_NODE_OPAQUE && (node->is_call || node->referent > 0);
}

/* Pair it with a decrement of the depth, also when it fails. */
static bool descend(checker *c) {
    if (++c->depth > RX_MAX_MATCH_DEPTH) {
        rx_check_depth(c->parser, 0, c->depth);
    }
    return !c->parser->error.reason;
}

static rx_width width_of(checker *c, const rx_node *node);

static rx_width width_of_reference(checker *c, const rx_node *reference) {
    size_t number = reference->referent;
    group_facts *group = &c->groups[number];
    rx_span span = group_of(c, number)->span;
    if (span.start <= reference->span.start && reference->span.end <= span.end) {
        return any_width;
    }
    if (!group->measured && !group->entered) {
        group->entered = true;
        group->width = width_of(c, group_of(c, number));
        group->measured = true;
    }
    return group->measured ? group->width : any_width;
}

static rx_width width_of_parts(checker *c, const rx_node *node) {
    rx_width total = {0, 0};
    for (size_t i = 0; i < node->children.count; i++) {
        const rx_node *child = node->children.items[i];
        rx_width part = width_of(c, child);
        bool skipped = rx_node_is_lookaround(child) && child->group == RX_GROUP_AHEAD;
        if (node->kind == RX_NODE_REPEAT && !skipped &&
            (node->min != node->max || part.min != part.max)) {
            return (rx_width){node->min ? part.min : 0, RX_UNBOUNDED};
        }
        total = rx_width_with(node, i, total, part);
        if (child->is_marker && child->kind == RX_NODE_SET && node->kind == RX_NODE_SEQUENCE) {
            break; /* nothing after a failure counts */
        }
    }
    return total;
}

/* Unlike rx_node_width, this follows references, and finds any open repeat variable. Of a variable
 * width, the minimum only tells whether it is 0. */
static rx_width width_of(checker *c, const rx_node *node) {
    if (node->is_marker || rx_node_is_lookaround(node)) {
        return (rx_width){0, 0};
    }
    if (node->kind == RX_NODE_SET || node->construct == RX_CONSTRUCT_PROPERTY ||
        node->construct == RX_CONSTRUCT_CLASS) {
        return (rx_width){1, 1};
    }
    if (node->kind == RX_NODE_OPAQUE && node->construct == RX_CONSTRUCT_ESCAPE) {
        return (rx_width){1, RX_UNBOUNDED};
    }
    rx_width width = any_width;
    if (descend(c)) {
        width = is_reference(node) ? width_of_reference(c, node) : width_of_parts(c, node);
    }
    c->depth--;
    return width;
}

static bool has_fixed_branches(checker *c, const rx_node *body) {
    rx_nodes branches = rx_node_parts(&body, RX_NODE_CHOICE);
    for (size_t i = 0; i < branches.count; i++) {
        rx_width width = width_of(c, branches.items[i]);
        if (width.min != width.max) {
            return false;
        }
    }
    return true;
}

typedef struct {
    bool negated, captures_unnamed;
} behind_facts;

static bool cannot_run_backward(const rx_node *node, const void *argument) {
    const behind_facts *behind = argument;
    if (node->kind == RX_NODE_ASSERTION) {
        return rx_node_is_text_end(node);
    }
    if (rx_node_is_lookaround(node)) {
        return node->group == RX_GROUP_AHEAD || (node->negated && !behind->negated);
    }
    return behind->negated && rx_node_is_group(node, RX_GROUP_CAPTURE) &&
           (behind->captures_unnamed || node->construct == RX_CONSTRUCT_NAMED_GROUP);
}

static const char *refusal_of_behind(checker *c, const rx_node *group) {
    static const char not_fixed[] = "a look-behind must have a fixed length";
    const rx_reader *reader = c->parser->reader;
    const rx_node *body = group->children.items[0];
    if (reader->max_behind && rx_node_width(body).min > reader->max_behind) {
        return "this look-behind is too long";
    }
    if (reader->look_behind == RX_BEHIND_FIXED) {
        rx_width width = rx_node_width(body);
        return width.min == width.max ? NULL : not_fixed;
    }
    if (reader->look_behind == RX_BEHIND_FIXED_BRANCHES) {
        return has_fixed_branches(c, body) ? NULL : not_fixed;
    }
    RX_FOR_EACH_QUIRK(quirk, reader->faults, refuse_behind) {
        if (quirk->refuse_behind(body)) {
            return quirk->refuse_behind(body);
        }
    }
    behind_facts facts = {group->negated,
                          !reader->names_hide_numbers || !rx_any_is_named(&c->parser->captures)};
    return rx_node_find_with(body, cannot_run_backward, &facts)
               ? "this look-behind holds something that cannot be matched backward"
               : NULL;
}

static void check_behinds(checker *c, const rx_node *node) {
    for (size_t i = 0; node->kind != RX_NODE_SET && i < node->children.count; i++) {
        check_behinds(c, node->children.items[i]);
    }
    bool is_behind = rx_node_is_group(node, RX_GROUP_BEHIND);
    const char *refusal = is_behind ? refusal_of_behind(c, node) : NULL;
    if (refusal) {
        rx_fail_on(c->parser, node->span, RX_CONSTRUCT_LOOKAROUND, refusal);
    }
}

/* Bits for how matching a node comes back to a group. */
enum { RECURS_ALWAYS = 1, RECURS_AT_ONCE = 2 };

static unsigned recursion(checker *c, const rx_node *node, size_t group, bool at_start);

static unsigned recursion_of_parts(checker *c, const rx_node *node, size_t group, bool at_start) {
    unsigned some = 0;
    unsigned every = RECURS_ALWAYS;
    for (size_t i = 0; i < node->children.count; i++) {
        unsigned found = recursion(c, node->children.items[i], group, at_start);
        some |= found;
        every &= found;
        at_start = at_start && (node->kind != RX_NODE_SEQUENCE ||
                                width_of(c, node->children.items[i]).min == 0);
    }
    bool avoidable = (node->kind == RX_NODE_CHOICE && !every) ||
                     (node->kind == RX_NODE_REPEAT && node->min == 0) ||
                     node->kind == RX_NODE_OPAQUE;
    return avoidable ? some & RECURS_AT_ONCE : some;
}

static unsigned recursion(checker *c, const rx_node *node, size_t group, bool at_start) {
    if (node->kind == RX_NODE_SET || (node->kind == RX_NODE_REPEAT && node->max == 0)) {
        return 0;
    }
    if (node->is_call && node->referent == group) {
        return RECURS_ALWAYS | (at_start ? RECURS_AT_ONCE : 0);
    }
    unsigned found = 0;
    if (descend(c) && !node->is_call) {
        found = recursion_of_parts(c, node, group, at_start && node->kind != RX_NODE_OPAQUE);
    } else if (node->is_call && !c->parser->error.reason &&
               c->groups[node->referent].seen_from != group + 1) {
        c->groups[node->referent].seen_from = group + 1;
        found = recursion(c, group_of(c, node->referent), group, at_start);
    }
    c->depth--;
    return found;
}

static void check_recursions(checker *c) {
    rx_nodes opaque = rx_node_list(c->parser->arena, c->root, RX_NODE_OPAQUE);
    bool *checked = RX_NEW_ARRAY(c->parser->arena, bool, c->parser->captures.count + 1);
    for (size_t i = 0; i < opaque.count; i++) {
        const rx_node *call = opaque.items[i];
        if (call->is_call && !checked[call->referent]) {
            checked[call->referent] = true;
            if (recursion(c, group_of(c, call->referent), call->referent, true)) {
                rx_fail_on(c->parser, call->span, RX_CONSTRUCT_BACKREFERENCE,
                           "this recursion never ends");
            }
        }
    }
}

void rx_check_structure(rx_parser *parser, const rx_node *root) {
    checker c = {parser, root, RX_NEW_ARRAY(parser->arena, group_facts, parser->captures.count + 1),
                 0};
    if (parser->reader->look_behind != RX_BEHIND_ANY) {
        check_behinds(&c, root);
    }
    if (parser->reader->checks_recursion) {
        check_recursions(&c);
    }
}
