#include "regex/syntax/print_targets.h"

#include "base/buffer.h"
#include "regex/syntax/parse.h"

static const rx_set code_units = RX_SET(0, RX_FIRST_ASTRAL);

typedef struct {
    rx_arena arena;
    const rx_print_targets *targets;
    const rx_node *expected;
} spelling_check;

typedef bool agreement(spelling_check *t, const rx_node *read, bool is_author);

rx_print_targets rx_print_targets_of(rx_arena *arena, const rx_reader *reader) {
    rx_print_targets targets = {.universe = reader->utf16 ? code_units : rx_set_scalars,
                                .arena = arena,
                                .trees = RX_NEW(arena, rx_text_map)};
    rx_readers readers = {0};
    RX_PUSH(arena, readers, reader);
    RX_PUSH(arena, targets.engines, readers);
    return targets;
}

/* A fix tries the same few spellings many times. Each reader parses one when first asked. */
typedef struct {
    rx_text text;
    rx_nodes trees; /* by reader, of all engines in turn; NULL where it refuses */
} readings;

static readings *readings_of(const rx_print_targets *targets, rx_text text) {
    readings *known = rx_text_map_get(targets->trees, text);
    if (!known) {
        known = RX_NEW(targets->arena, readings);
        known->text = rx_text_copy(targets->arena, text);
        rx_text_map_put(targets->arena, targets->trees, known->text, known);
    }
    return known;
}

static bool all_agree(const rx_print_targets *targets, const char *before, const char *spelling,
                      const char *after, agreement *agrees, const rx_node *expected) {
    spelling_check t = {.targets = targets, .expected = expected};
    rx_buffer text = {0};
    rx_buffer_add_string(&text, before);
    rx_buffer_add_string(&text, spelling);
    rx_buffer_add_string(&text, after);
    readings *known = readings_of(targets, (rx_text){text.data, text.length});
    rx_buffer_free(&text);
    bool agreed = true;
    for (size_t e = 0, next = 0; agreed && e < targets->engines.count; e++) {
        rx_readers readers = targets->engines.items[e];
        bool taken = false;
        for (size_t r = 0; agreed && r < readers.count; r++) {
            if (next == known->trees.count) {
                RX_PUSH(targets->arena, known->trees,
                        rx_parse(targets->arena, readers.items[r], known->text).root);
            }
            const rx_node *read = known->trees.items[next++];
            taken |= read != NULL;
            agreed = !read || agrees(&t, read, e == 0);
        }
        agreed &= taken;
    }
    rx_arena_free(&t.arena);
    return agreed;
}

static bool is_the_set(spelling_check *t, const rx_node *read, bool is_author) {
    if (read->kind != RX_NODE_SEQUENCE || read->children.count != 2 ||
        read->children.items[0]->kind != RX_NODE_SET) {
        return false;
    }
    rx_set members = read->children.items[0]->set;
    if (rx_set_equal(members, t->expected->set)) {
        return true;
    }
    rx_set gained = rx_set_difference(&t->arena, members, t->expected->set);
    rx_set lost = rx_set_difference(&t->arena, t->expected->set, members);
    lost = is_author ? lost : rx_set_difference(&t->arena, lost, t->targets->slack);
    return !rx_set_overlaps(gained, t->targets->universe) &&
           !rx_set_overlaps(lost, t->targets->universe);
}

static bool is_the_group(spelling_check *t, const rx_node *read, bool is_author) {
    (void)is_author;
    return read->kind == RX_NODE_GROUP && read->children.items[0]->kind == RX_NODE_SET &&
           read->negated == t->expected->negated &&
           (read->group == t->expected->group ||
            (rx_node_only_groups(read) && rx_node_only_groups(t->expected)));
}

static bool is_the_repeat(spelling_check *t, const rx_node *read, bool is_author) {
    (void)is_author;
    return read->kind == RX_NODE_REPEAT && read->children.items[0]->kind == RX_NODE_SET &&
           read->min == t->expected->min && read->max == t->expected->max;
}

bool rx_all_read_set(const rx_print_targets *targets, const char *spelling, rx_set set) {
    return all_agree(targets, "", spelling, "0", is_the_set, &(rx_node){.set = set});
}

bool rx_all_read_opener(const rx_print_targets *targets, const char *opener, const rx_node *group) {
    return all_agree(targets, "", opener, "0)", is_the_group, group);
}

bool rx_all_read_quantifier(const rx_print_targets *targets, const char *quantifier,
                            const rx_node *repeat) {
    return all_agree(targets, "0", quantifier, "", is_the_repeat, repeat);
}
