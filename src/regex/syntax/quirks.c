/* Places where an engine does not match as its own syntax says, because of how it optimizes or
 * searches. Where the effect depends on the optimizer's details, the construct becomes opaque. */
#include "regex/syntax/flatten.h"
#include "regex/syntax/parser.h"

/* A search for a repeat that the engine may make possessive, though what follows overlaps it. */
typedef struct {
    const rx_parser *parser;
    const rx_rewrite *pair;
    const rx_node *found;
} repeat_search;

static bool is_atom(const rx_node *node) {
    return node->kind == RX_NODE_SET ||
           (node->kind == RX_NODE_GROUP && node->construct == RX_CONSTRUCT_ESCAPE);
}

static bool is_follower(const rx_node *node, const void *argument) {
    const repeat_search *search = argument;
    return is_atom(node) && rx_written_as(search->parser, node, search->pair->to);
}

/* Whether a follower can come first from the start of `node`; `after` says so of its end. */
static bool walk_backward(repeat_search *search, const rx_node *node, bool after) {
    if (is_atom(node)) {
        return is_follower(node, search);
    }
    bool is_repeat = node->kind == RX_NODE_REPEAT;
    if (is_repeat && is_atom(node->children.items[0])) {
        if (after && node->min < node->max && node->greed != RX_POSSESSIVE &&
            rx_written_as(search->parser, node, search->pair->from)) {
            search->found = node;
        }
    } else if (is_repeat && node->max > 1) {
        after = after || rx_node_find(node, is_follower, search);
    }
    bool first = node->kind != RX_NODE_CHOICE && after;
    for (size_t i = node->children.count; i-- > 0;) {
        bool is_choice = node->kind == RX_NODE_CHOICE;
        bool own = walk_backward(search, node->children.items[i], is_choice ? after : first);
        first = own || (is_choice && first);
    }
    return first || (after && ((is_repeat && node->min == 0) || rx_node_is_lookaround(node)));
}

static const rx_node *find_unsound_repeat(const rx_parser *parser, const rx_node *root) {
    repeat_search search = {parser, NULL, NULL};
    for (size_t i = 0; !search.found && i < parser->reader->unsound_repeats.count; i++) {
        search.pair = &parser->reader->unsound_repeats.items[i];
        walk_backward(&search, root, false);
    }
    return search.found;
}

/* The lower case, if the set is just the two cases of an ASCII letter; otherwise 0. */
static uint32_t case_pair_of(const rx_node *node) {
    const uint32_t *bounds = node->set.bounds;
    bool is_pair = node->kind == RX_NODE_SET && node->set.count == 4 && bounds[0] >= 'A' &&
                   bounds[0] <= 'Z' && bounds[1] == bounds[0] + 1 &&
                   bounds[2] == (bounds[0] | ' ') && bounds[3] == bounds[2] + 1;
    return is_pair ? bounds[2] : 0;
}

/* Lists the sets that can end a branch of `node`. */
static void list_last_sets(rx_arena *arena, const rx_node *node, rx_nodes *sets) {
    if (node->kind == RX_NODE_SET) {
        RX_PUSH(arena, *sets, node);
    } else if (node->kind == RX_NODE_CHOICE) {
        for (size_t i = 0; i < node->children.count; i++) {
            list_last_sets(arena, node->children.items[i], sets);
        }
    } else if (node->kind == RX_NODE_SEQUENCE ||
               (node->kind == RX_NODE_GROUP && node->group == RX_GROUP_PLAIN)) {
        size_t end = node->children.count;
        while (end > 0 && node->children.items[end - 1]->is_marker) {
            end--;
        }
        if (end > 0) {
            list_last_sets(arena, node->children.items[end - 1], sets);
        }
    }
}

/* Whether two branches can be the same but for their last sets, which the engine then merges. */
static bool share_prefix(rx_arena *arena, const rx_node *a, const rx_node *b) {
    rx_nodes left = {0};
    rx_nodes right = {0};
    rx_flatten(arena, a, &left);
    rx_flatten(arena, b, &right);
    for (size_t i = 0; i + 1 < left.count && i + 1 < right.count; i++) {
        const rx_node *x = left.items[i];
        const rx_node *y = right.items[i];
        if (x->kind != y->kind || !rx_set_equal(x->set, y->set)) {
            return false;
        }
    }
    const rx_nodes *shorter = left.count < right.count ? &left : &right;
    return left.count == right.count ||
           (shorter->count > 0 && shorter->items[shorter->count - 1]->kind == RX_NODE_CHOICE);
}

/* Neighbouring branches are merged. [Aa] then loses its capital after a set with only the `a`. */
static bool loses_capital(rx_arena *arena, rx_nodes branches, size_t branch, uint32_t letter) {
    for (size_t other = branch;
         other-- > 0 && share_prefix(arena, branches.items[branch], branches.items[other]);) {
        rx_nodes sets = {0};
        list_last_sets(arena, branches.items[other], &sets);
        bool seen = false; /* the same pair, which has had this test */
        for (size_t i = 0; i < sets.count; i++) {
            rx_set set = sets.items[i]->set;
            if (rx_set_contains(set, letter) && !rx_set_contains(set, letter ^ ' ')) {
                return true;
            }
            seen |= case_pair_of(sets.items[i]) == letter;
        }
        if (seen) {
            break;
        }
    }
    return false;
}

static bool merges_with(rx_arena *arena, rx_nodes branches, size_t branch, size_t other) {
    rx_nodes sets = {0};
    if (other < branches.count) {
        list_last_sets(arena, branches.items[other], &sets);
    }
    return sets.count > 0 && share_prefix(arena, branches.items[branch], branches.items[other]);
}

/* In any merge, [Kk] and [Ss] gain the third case that those letters have. */
static bool merges_unsoundly(rx_arena *arena, rx_nodes branches, size_t branch) {
    rx_nodes own = {0};
    list_last_sets(arena, branches.items[branch], &own);
    bool unsound = false;
    for (size_t i = 0; !unsound && i < own.count; i++) {
        uint32_t letter = case_pair_of(own.items[i]);
        if (letter == 'k' || letter == 's') {
            unsound = merges_with(arena, branches, branch, branch - 1) ||
                      merges_with(arena, branches, branch, branch + 1);
        } else {
            unsound = letter && loses_capital(arena, branches, branch, letter);
        }
    }
    return unsound;
}

static bool is_unsound_choice(const rx_node *node, const void *unused) {
    (void)unused;
    bool unsound = false;
    for (size_t i = 0; node->kind == RX_NODE_CHOICE && !unsound && i < node->children.count; i++) {
        rx_arena scratch = {0};
        unsound = merges_unsoundly(&scratch, node->children, i);
        rx_arena_free(&scratch);
    }
    return unsound;
}

static bool is_boundary(const rx_node *node, const void *unused) {
    (void)unused;
    return node->construct == RX_CONSTRUCT_BOUNDARY;
}

/* Inside a look-behind of variable length, the text seems to end where the look-behind does. */
static bool peeks_past_behind(const rx_node *node, const void *unused) {
    if (node->kind != RX_NODE_GROUP || node->group != RX_GROUP_BEHIND) {
        return false;
    }
    rx_width width = rx_node_width(node->children.items[0]);
    return rx_node_find(node, rx_node_is_atomic, unused) ||
           (width.min != width.max && rx_node_find(node, is_boundary, unused));
}

static bool never_matches(const rx_node *node, const void *unused) {
    (void)unused;
    bool denies_behind =
        node->kind == RX_NODE_GROUP && node->group == RX_GROUP_BEHIND && node->negated;
    return denies_behind ? rx_node_width(node->children.items[0]).min == 0
                         : node->is_marker && node->kind == RX_NODE_SET;
}

/* In a look-behind, the engine takes what always fails for what matches the empty text. */
static bool fails_behind(const rx_node *node, const void *unused) {
    return node->kind == RX_NODE_GROUP && node->group == RX_GROUP_BEHIND &&
           rx_node_find(node->children.items[0], never_matches, unused);
}

/* The engine drops the {1} of (?:ab){1}+ and then the group, which leaves ab+. */
static bool repeats_ungrouped_text(const rx_node *node, const void *unused) {
    (void)unused;
    const rx_node *once = node->kind == RX_NODE_REPEAT ? node->children.items[0] : node;
    if (once == node || once->kind != RX_NODE_REPEAT || once->min != 1 || once->max != 1) {
        return false;
    }
    const rx_node *group = once->children.items[0];
    return group->kind == RX_NODE_GROUP && group->group == RX_GROUP_PLAIN &&
           rx_node_width(group).min > 1;
}

/* A round that matches nothing may end the repeat, even if later ones could match more. */
static bool needs_empty_round(const rx_node *node, const void *unused) {
    (void)unused;
    const rx_node *body =
        node->kind == RX_NODE_REPEAT && node->min > 1 ? node->children.items[0] : NULL;
    return body && rx_node_matches_empty(body, rx_node_is_assertion) &&
           !rx_node_matches_empty(body, NULL) && rx_node_width(body).max > 0;
}

/* Whether `node` can open with an assertion, or with a star over a set as wide as the dot. */
static bool may_anchor(const rx_node *node) {
    if (node->kind == RX_NODE_SET || rx_node_is_assertion(node, NULL)) {
        return node->kind != RX_NODE_SET;
    }
    const rx_node *body = node->kind == RX_NODE_REPEAT ? node->children.items[0] : node;
    if (body->kind == RX_NODE_SET) {
        return node->min == 0 && node->max == RX_UNBOUNDED &&
               rx_set_contains(body->set, RX_LAST_CODE_POINT);
    }
    for (size_t i = 0; i < node->children.count; i++) {
        const rx_node *child = node->children.items[i];
        if (may_anchor(child)) {
            return true;
        }
        if (node->kind == RX_NODE_SEQUENCE && child->kind == RX_NODE_SET) {
            break;
        }
    }
    return false;
}

/* Looking for where a match can start, the engine takes the second branch of (a|^){0} for what
 * follows the group. */
static bool skips_one_branch(const rx_node *node, const void *unused) {
    (void)unused;
    const rx_node *group =
        node->kind == RX_NODE_REPEAT && node->max == 0 ? node->children.items[0] : node;
    const rx_node *body =
        group != node && group->kind == RX_NODE_GROUP ? group->children.items[0] : NULL;
    return body && body->kind == RX_NODE_CHOICE && may_anchor(body->children.items[1]);
}

/* Lists the small ASCII sets that can come first, apart for look-aheads. Returns whether what
 * follows `node` can come first too. */
static bool list_first_literals(rx_arena *arena, const rx_node *node, rx_set *own, rx_set *ahead) {
    if (node->kind == RX_NODE_SET) {
        bool small = rx_set_is_single(node->set) || case_pair_of(node) || node->is_character;
        *own = small
                   ? rx_set_union(arena, *own, rx_set_intersection(arena, node->set, rx_set_ascii))
                   : *own;
        return false;
    }
    if (rx_node_is_lookaround(node)) {
        if (node->group == RX_GROUP_AHEAD && !node->negated) {
            list_first_literals(arena, node->children.items[0], ahead, ahead);
        }
        return true;
    }
    bool is_choice = node->kind == RX_NODE_CHOICE;
    bool passes = !is_choice;
    for (size_t i = 0; i < node->children.count && (passes || is_choice); i++) {
        passes = list_first_literals(arena, node->children.items[i], own, ahead) ||
                 (is_choice && passes);
    }
    return passes || (node->kind == RX_NODE_REPEAT && node->min == 0);
}

/* For (?=a).?a the engine wants an `a` at the start, and another after it. */
static bool counts_first_twice(rx_arena *arena, const rx_node *root) {
    rx_set own = {0};
    rx_set ahead = {0};
    list_first_literals(arena, root, &own, &ahead);
    return rx_set_overlaps(own, ahead);
}

static bool is_loop(const rx_node *node, const void *unused) {
    (void)unused;
    return node->kind == RX_NODE_REPEAT && node->max == RX_UNBOUNDED && node->greed != RX_LAZY;
}

/* A loop peeks at the next character, and takes a line break to start with CR. `loop` is the
 * first in the pattern, or NULL. */
static bool is_line_break_after(const rx_node *node, const void *loop) {
    return loop && node->kind == RX_NODE_GROUP && node->construct == RX_CONSTRUCT_ESCAPE &&
           node->span.end > ((const rx_node *)loop)->span.start;
}

const rx_node *rx_apply_quirks(rx_parser *parser, const rx_node *root) {
    static rx_node_test *const shows_fault[RX_FAULT_COUNT] = {
        [RX_FAULT_CASE_PAIRS] = is_unsound_choice,
        [RX_FAULT_EMPTY_ROUNDS] = needs_empty_round,
        [RX_FAULT_SKIPPED_BRANCHES] = skips_one_branch,
        [RX_FAULT_DROPPED_GROUPS] = repeats_ungrouped_text,
        [RX_FAULT_LINE_BREAKS] = is_line_break_after,
        [RX_FAULT_CUT_BEHIND] = peeks_past_behind,
        [RX_FAULT_FAILURE_BEHIND] = fails_behind,
    };
    const rx_node *unsound = find_unsound_repeat(parser, root);
    if (!unsound && rx_has_fault(parser->reader, RX_FAULT_FIRST_AHEAD) &&
        counts_first_twice(parser->arena, root)) {
        unsound = root;
    }
    for (rx_fault fault = 0; !unsound && fault < RX_FAULT_COUNT; fault++) {
        if (shows_fault[fault] && rx_has_fault(parser->reader, fault)) {
            unsound = rx_node_find(root, shows_fault[fault], rx_node_find(root, is_loop, NULL));
        }
    }
    if (unsound) {
        return rx_node_replace(
            parser->arena, root, unsound,
            rx_node_new(parser->arena, RX_NODE_OPAQUE, RX_CONSTRUCT_OTHER, unsound->span));
    }
    return root;
}
