/* Fits a pattern to lengths by changing only its counts. That narrows it, and unlike an exact fit
 * it stays as short as it was. */
#include "adapt/rules.h"
#include "regex/syntax/parse.h"

enum { MOST_REPEATS = 64 };

typedef struct {
    rx_node *node;
    rx_width written;
} repeat;

typedef struct {
    const rx_node *root;
    repeat repeats[MOST_REPEATS]; /* in the order of their quantifiers */
    size_t count;
} fitting;

const rx_node *rx_parse_as_source(rx_adapter *a, rx_arena *arena, rx_text pattern) {
    const rx_reader *reader =
        rx_dialect_handlings(a->inspection->query->source, RX_CONTEXT_SCHEMA)->items[0].reader;
    return reader && pattern.length <= RX_MAX_FIXED_BYTES ? rx_parse(arena, reader, pattern).root
                                                          : NULL;
}

/* False if fewer rounds of some repeat could let in more. */
static bool list_repeats(fitting *f, const rx_node *node) {
    if (node->kind == RX_NODE_OPAQUE || node->is_marker || rx_node_is_lookaround(node) ||
        rx_node_is_group(node, RX_GROUP_ATOMIC) || node->greed == RX_POSSESSIVE) {
        return false;
    }
    for (size_t i = 0; node->kind != RX_NODE_SET && i < node->children.count; i++) {
        if (!list_repeats(f, node->children.items[i])) {
            return false;
        }
    }
    if (node->kind == RX_NODE_REPEAT && node->min < node->max) {
        if (f->count == MOST_REPEATS) {
            return false;
        }
        f->repeats[f->count++] = (repeat){(rx_node *)node, {node->min, node->max}};
    }
    return true;
}

static void cap_all(fitting *f, uint32_t most) {
    for (size_t i = 0; i < f->count; i++) {
        rx_width written = f->repeats[i].written;
        f->repeats[i].node->max = most < written.min   ? written.min
                                  : most < written.max ? most
                                                       : written.max;
    }
}

/* Each repeat gets the same share, and the last ones what is left over. */
static void lower_counts(fitting *f, uint32_t longest) {
    uint32_t low = 0;
    for (uint32_t high = longest; low < high;) {
        uint32_t middle = high - (high - low) / 2;
        cap_all(f, middle);
        bool fits = rx_node_width(f->root).max <= longest;
        low = fits ? middle : low;
        high = fits ? high : middle - 1;
    }
    cap_all(f, low);
    for (size_t i = f->count; i-- > 0;) {
        rx_node *node = f->repeats[i].node;
        if (node->max < f->repeats[i].written.max) {
            node->max++;
            node->max -= rx_node_width(f->root).max > longest;
        }
    }
}

static void raise_counts(fitting *f, uint32_t shortest) {
    for (size_t i = f->count; i-- > 0 && rx_node_width(f->root).min < shortest;) {
        rx_node *node = f->repeats[i].node;
        uint32_t before = rx_node_width(f->root).min;
        node->min++;
        uint32_t step = node->min <= node->max ? rx_node_width(f->root).min - before : 0;
        node->min--;
        uint32_t more = step ? (shortest - before + step - 1) / step : 0;
        node->min = more < node->max - node->min ? node->min + more : node->max;
    }
}

/* The anchor that `node` surely starts or ends with; NULL if there is none. */
static const rx_node *anchor_of(const rx_node *node, bool at_end) {
    while (rx_node_is_series(node) && node->children.count) {
        node = node->children.items[at_end ? node->children.count - 1 : 0];
    }
    return (at_end ? rx_node_is_text_end(node) : rx_node_asserts(node, RX_ASSERT_START)) ? node
                                                                                         : NULL;
}

static void write_counts(rx_buffer *out, const fitting *f, rx_text pattern) {
    size_t done = 0;
    for (size_t i = 0; i < f->count; i++) {
        const rx_node *node = f->repeats[i].node;
        if (node->min != f->repeats[i].written.min || node->max != f->repeats[i].written.max) {
            rx_buffer_add(out, rx_text_slice(pattern, done, node->mark.start));
            rx_buffer_format(out, "{%u%s", node->min, node->min == node->max ? "" : ",");
            if (node->min != node->max && node->max != RX_UNBOUNDED) {
                rx_buffer_format(out, "%u", node->max);
            }
            rx_buffer_add_byte(out, '}');
            done = node->mark.end;
        }
    }
    rx_buffer_add(out, rx_text_slice(pattern, done, pattern.length));
}

/* Appends nothing if no text of `branch` is left. */
static void fit_branch(rx_adapter *a, rx_arena *arena, rx_buffer *out, rx_text pattern,
                       const rx_node *branch, rx_width lengths) {
    rx_text whole = rx_text_of(
        rx_format(arena, "%s%.*s%s", anchor_of(branch, false) ? "" : "^[\\s\\S]*",
                  RX_TEXT_ARGS(rx_text_slice(pattern, branch->span.start, branch->span.end)),
                  anchor_of(branch, true) ? "" : "[\\s\\S]*$"));
    fitting f = {.root = rx_parse_as_source(a, arena, whole)};
    const rx_node *end = f.root ? anchor_of(f.root, true) : NULL;
    if (!end || !anchor_of(f.root, false) || !list_repeats(&f, f.root)) {
        return;
    }
    if (lengths.max != RX_UNBOUNDED) {
        /* A final newline counts too. */
        lengths.max -= lengths.max && !rx_node_asserts(end, RX_ASSERT_END);
        lower_counts(&f, lengths.max);
    }
    raise_counts(&f, lengths.min);
    rx_width width = rx_node_width(f.root);
    if (width.min >= lengths.min && width.max <= lengths.max) {
        rx_buffer_add_string(out, out->length ? "|" : "");
        write_counts(out, &f, whole);
    }
}

rx_text rx_pattern_within(rx_adapter *a, rx_text pattern, rx_width lengths) {
    rx_arena scratch = {0};
    rx_buffer out = {0};
    const rx_node *root = rx_parse_as_source(a, &scratch, pattern);
    fitting all = {0};
    bool is_choice = root && root->kind == RX_NODE_CHOICE;
    if (root && !memchr(pattern.data, 0, pattern.length) && list_repeats(&all, root)) {
        for (size_t i = 0; i < (is_choice ? root->children.count : 1); i++) {
            fit_branch(a, &scratch, &out, pattern, is_choice ? root->children.items[i] : root,
                       lengths);
        }
    }
    rx_arena_free(&scratch);
    rx_text fitted = out.length ? rx_text_copy(a->arena, rx_buffer_text(&out)) : (rx_text){0};
    rx_buffer_free(&out);
    return fitted;
}
