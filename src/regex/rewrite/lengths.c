/* Cuts a tree down to the texts of some lengths, by changing counts wherever that is enough. */
#include "base/limits.h"
#include "regex/rewrite/draft.h"

typedef struct {
    rx_draft *draft;
    unsigned cases; /* each lengthens the pattern, so past RX_MAX_LENGTH_CASES it is too large */
} fitting;

static const rx_node *fit(fitting *f, const rx_node *node, rx_width lengths);

static uint32_t minus(uint32_t a, uint32_t b) {
    if (a == RX_UNBOUNDED) {
        return a;
    }
    return a > b ? a - b : 0;
}

static const rx_node *fit_repeat(fitting *f, const rx_node *node, rx_width lengths) {
    rx_draft *draft = f->draft;
    const rx_node *body = node->children.items[0];
    rx_width round = rx_node_width(body);
    if (round.min == round.max) {
        uint32_t min = lengths.min / round.min + (lengths.min % round.min != 0);
        uint32_t max = lengths.max == RX_UNBOUNDED ? lengths.max : lengths.max / round.min;
        min = min > node->min ? min : node->min;
        max = max < node->max ? max : node->max;
        return min <= max ? rx_make_repeat(draft, body, min, max) : NULL;
    }
    /* Rounds of several lengths are taken off one at a time; an empty one changes nothing. */
    bool optional = node->min == 0 || round.min == 0;
    const rx_node *first = fit(f, body, (rx_width){1, RX_UNBOUNDED});
    const rx_node *rest =
        rx_make_repeat(draft, body, optional ? 0 : node->min - 1, minus(node->max, 1));
    const rx_node *some = fit(f, rx_make_pair(draft, first, rest, RX_FRONT), lengths);
    return rx_make_repeat(draft, some, !optional || lengths.min > 0, 1);
}

static bool varies(const rx_node *node) {
    rx_width width = rx_node_width(node);
    return width.min != width.max;
}

static rx_nodes items_between(const rx_node *sequence, size_t first, size_t end) {
    return (rx_nodes){.items = sequence->children.items + first, .count = end - first};
}

/* One case for each length of the item that has the fewest. Those of its lengths with which any
 * length of the others fits make a single case. */
static const rx_node *fit_by_cases(fitting *f, const rx_node *node, rx_width lengths) {
    rx_draft *draft = f->draft;
    size_t chosen = 0;
    rx_width own = rx_node_width(node->children.items[0]);
    for (size_t i = 1; i < node->children.count; i++) {
        rx_width width = rx_node_width(node->children.items[i]);
        if (width.max != RX_UNBOUNDED && width.max > width.min &&
            width.max - width.min < own.max - own.min) {
            chosen = i;
            own = width;
        }
    }
    rx_width others = rx_node_width(rx_remake_child(draft, node, chosen, rx_make_empty(draft)));
    uint32_t last = minus(lengths.max, others.min);
    last = last < own.max ? last : own.max;
    uint32_t last_free = minus(lengths.max, others.max);
    rx_nodes cases = {0};
    for (uint32_t length = own.min; length <= last && !draft->too_large; length++) {
        bool is_free = length + others.min >= lengths.min && length < last_free;
        rx_width part = {length, is_free ? last_free : length};
        const rx_node *item = fit(f, node->children.items[chosen], part);
        const rx_node *whole = fit(f, rx_remake_child(draft, node, chosen, item), lengths);
        RX_PUSH(draft->arena, cases, whole);
        if (part.max == RX_UNBOUNDED) {
            break;
        }
        length = part.max;
    }
    return rx_make_choice(draft, cases);
}

static const rx_node *fit_sequence(fitting *f, const rx_node *node, rx_width lengths) {
    rx_draft *draft = f->draft;
    size_t first = 0;
    size_t end = node->children.count;
    while (!varies(node->children.items[first])) {
        first++;
    }
    while (!varies(node->children.items[end - 1])) {
        end--;
    }
    if (end - first == node->children.count && end > 1) {
        return fit_by_cases(f, node, lengths);
    }
    const rx_node *parts[] = {
        rx_make_sequence(draft, items_between(node, 0, first)),
        rx_make_sequence(draft, items_between(node, first, end)),
        rx_make_sequence(draft, items_between(node, end, node->children.count)),
    };
    uint32_t fixed = rx_node_width(parts[0]).min + rx_node_width(parts[2]).min;
    parts[1] = fit(f, parts[1], (rx_width){minus(lengths.min, fixed), minus(lengths.max, fixed)});
    return rx_make_sequence(draft, (rx_nodes){.items = parts, .count = 3});
}

static const rx_node *fit(fitting *f, const rx_node *node, rx_width lengths) {
    rx_width width = node ? rx_node_width(node) : (rx_width){0, 0};
    if (!node || (width.min >= lengths.min && width.max <= lengths.max)) {
        return node;
    }
    f->draft->too_large |= ++f->cases > RX_MAX_LENGTH_CASES || width.min == RX_UNBOUNDED;
    if (width.min > lengths.max || width.max < lengths.min || lengths.min > lengths.max ||
        f->draft->too_large) {
        return NULL;
    }
    if (node->kind == RX_NODE_REPEAT) {
        return fit_repeat(f, node, lengths);
    }
    if (node->kind == RX_NODE_SEQUENCE) {
        return fit_sequence(f, node, lengths);
    }
    rx_nodes children = {0};
    for (size_t i = 0; i < node->children.count; i++) {
        const rx_node *child = fit(f, node->children.items[i], lengths);
        RX_PUSH(f->draft->arena, children, child);
    }
    return rx_remake(f->draft, node, children);
}

/* Puts a round that was taken off, and left as it was, back into its repeat. */
static const rx_node *rejoin_rounds(rx_draft *draft, const rx_node *node) {
    if (node->kind != RX_NODE_SEQUENCE) {
        return node;
    }
    rx_nodes items = {0};
    for (size_t i = 0; i < node->children.count; i++) {
        const rx_node *item = node->children.items[i];
        while (items.count > 0 && item->kind == RX_NODE_REPEAT &&
               item->children.items[0] == items.items[items.count - 1]) {
            item = rx_make_repeat(draft, items.items[--items.count], item->min + 1,
                                  item->max + (item->max != RX_UNBOUNDED));
        }
        RX_PUSH(draft->arena, items, item);
    }
    return items.count < node->children.count ? rx_make_sequence(draft, items) : node;
}

const rx_node *rx_fit_lengths(rx_draft *draft, const rx_node *tree, rx_width lengths) {
    const rx_node *fitted = fit(&(fitting){draft, 0}, tree, lengths);
    return fitted == tree ? tree : rx_map_tree(draft, fitted, rejoin_rounds);
}
