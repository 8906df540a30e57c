#include "verify/samples/walk.h"

#include "base/buffer.h"
#include "base/limits.h"
#include "base/memory.h"
#include "base/unicode/kinds.h"

enum {
    MOST_EXTRA_ROUNDS = 4,
    WIDEST_TRIED_RANGE = 300, /* of counts; a repeat with a wider one never reaches its end */
    MOST_VISITS = 20 * RX_MAX_GENERATED_BYTES,
};

static const rx_set printable_ascii = RX_SET(' ', '~' + 1);
/* Characters on which dialects tend to disagree: white space, JSON's escapes, é, ſ, я, ٣, 中, the
 * Kelvin sign and an emoji. */
static const rx_set awkward =
    RX_SET('\t', '\r' + 1, '"', '"' + 1, '\\', '\\' + 1, 0xA0, 0xA1, 0xE9, 0xEA, 0x17F, 0x180,
           0x44F, 0x450, 0x663, 0x664, 0x212A, 0x212B, 0x4E2D, 0x4E2E, 0x1F600, 0x1F601);

typedef struct {
    rx_walker *walker;
    rx_arena scratch;
    rx_buffer text;
    size_t flaw, visits;
    rx_span last_capture; /* in `text` */
} walk;

/* Knuth's linear congruential generator for MMIX. */
size_t rx_walker_pick(rx_walker *walker, size_t bound) {
    walker->state = walker->state * 6364136223846793005U + 1442695040888963407U;
    return (size_t)(walker->state >> 33) % bound;
}

static bool is_too_long(const walk *w) {
    return w->text.length > RX_MAX_GENERATED_BYTES || w->visits > MOST_VISITS;
}

static bool add_member(walk *w, rx_set set) {
    size_t size = 0;
    for (size_t i = 0; i < set.count; i += 2) {
        size += set.bounds[i + 1] - set.bounds[i];
    }
    size_t index = size ? rx_walker_pick(w->walker, size) : 0;
    for (size_t i = 0; i < set.count; i += 2) {
        if (index < set.bounds[i + 1] - set.bounds[i]) {
            rx_buffer_add_code_point(&w->text, set.bounds[i] + (uint32_t)index);
            return true;
        }
        index -= set.bounds[i + 1] - set.bounds[i];
    }
    return false;
}

/* Mostly ASCII, as a person can check that by eye. */
static void add_character(walk *w, rx_set set) {
    const rx_set preferred[] = {awkward, printable_ascii, rx_legible};
    for (size_t i = rx_walker_pick(w->walker, 8) != 0; i < RX_COUNT(preferred); i++) {
        if (rx_set_overlaps(set, preferred[i])) {
            add_member(w, rx_set_intersection(&w->scratch, set, preferred[i]));
            return;
        }
    }
    add_member(w, rx_set_difference(&w->scratch, set, rx_set_surrogates));
}

/* A neighbour of one of the set's ranges, or an awkward character that it lacks. */
static void add_non_member(walk *w, rx_set set) {
    size_t bound = set.count ? rx_walker_pick(w->walker, set.count) : 0;
    uint32_t neighbour = set.count ? set.bounds[bound] - (bound % 2 == 0) : 0;
    if (rx_set_contains(printable_ascii, neighbour) && rx_walker_pick(w->walker, 3)) {
        rx_buffer_add_code_point(&w->text, neighbour);
    } else if (!add_member(w, rx_set_difference(&w->scratch, awkward, set))) {
        add_character(w, rx_set_complement(&w->scratch, set));
    }
}

static size_t count_rounds(walk *w, const rx_node *repeat, bool flawed) {
    size_t range = repeat->max > repeat->min ? repeat->max - repeat->min : 0;
    bool has_near_end = range <= WIDEST_TRIED_RANGE;
    if (flawed && has_near_end && (!repeat->min || rx_walker_pick(w->walker, 2))) {
        return (size_t)repeat->max + 1;
    }
    if (flawed && repeat->min) {
        return repeat->min - 1;
    }
    if (has_near_end && !rx_walker_pick(w->walker, 6)) {
        return repeat->max;
    }
    range = range < MOST_EXTRA_ROUNDS ? range : MOST_EXTRA_ROUNDS;
    return repeat->min + rx_walker_pick(w->walker, range + 1);
}

static void visit(walk *w, const rx_node *node);

static void visit_children(walk *w, const rx_node *node) {
    for (size_t i = 0; i < node->children.count && !is_too_long(w); i++) {
        visit(w, node->children.items[i]);
    }
}

static void visit_group(walk *w, const rx_node *group) {
    uint32_t start = (uint32_t)w->text.length;
    if (!rx_node_is_lookaround(group)) {
        visit_children(w, group);
    }
    if (group->group == RX_GROUP_CAPTURE) {
        w->last_capture = (rx_span){start, (uint32_t)w->text.length};
    }
}

static void visit(walk *w, const rx_node *node) {
    w->visits++;
    if (node->kind == RX_NODE_SET) {
        (w->walker->choices++ == w->flaw ? add_non_member : add_character)(w, node->set);
    } else if (node->kind == RX_NODE_REPEAT) {
        size_t rounds = count_rounds(w, node, w->walker->choices++ == w->flaw);
        for (size_t i = 0; i < rounds && !is_too_long(w); i++) {
            visit_children(w, node);
        }
    } else if (node->kind == RX_NODE_CHOICE) {
        visit(w, node->children.items[rx_walker_pick(w->walker, node->children.count)]);
    } else if (node->kind == RX_NODE_GROUP) {
        visit_group(w, node);
    } else if (node->construct == RX_CONSTRUCT_BACKREFERENCE) {
        /* The tree does not say which group is meant, and it is most often the last. */
        rx_text captured =
            rx_text_slice(rx_buffer_text(&w->text), w->last_capture.start, w->last_capture.end);
        rx_buffer_add(&w->text, rx_text_copy(&w->scratch, captured));
    } else {
        visit_children(w, node);
    }
}

bool rx_walk(rx_walker *walker, const rx_node *root, size_t flaw, rx_text *text) {
    walk w = {.walker = walker, .flaw = flaw};
    walker->choices = 0;
    visit(&w, root);
    bool fits = !is_too_long(&w);
    *text = rx_buffer_finish(&w.text, walker->arena);
    rx_arena_free(&w.scratch);
    return fits;
}
