#include "regex/syntax/print_targets.h"

#include "regex/syntax/parse.h"

static const rx_set code_units = RX_SET(0, RX_FIRST_ASTRAL);

typedef struct {
    rx_arena arena;
    const rx_audience *audience;
    const rx_node *expected;
} trial;

typedef bool agreement(trial *t, const rx_node *read, bool is_author);

rx_audience rx_audience_of(rx_arena *arena, const rx_reader *reader) {
    rx_audience audience = {.universe = reader->utf16 ? code_units : rx_set_scalars};
    rx_readers readers = {0};
    RX_PUSH(arena, readers, reader);
    RX_PUSH(arena, audience.engines, readers);
    return audience;
}

static bool all_agree(const rx_audience *audience, const char *before, const char *spelling,
                      const char *after, agreement *agrees, const rx_node *expected) {
    trial t = {.audience = audience, .expected = expected};
    rx_text text = rx_text_of(rx_format(&t.arena, "%s%s%s", before, spelling, after));
    bool agreed = true;
    for (size_t e = 0; agreed && e < audience->engines.count; e++) {
        rx_readers readers = audience->engines.items[e];
        bool taken = false;
        for (size_t r = 0; agreed && r < readers.count; r++) {
            const rx_node *read = rx_parse(&t.arena, readers.items[r], text).root;
            taken |= read != NULL;
            agreed = !read || agrees(&t, read, e == 0);
        }
        agreed &= taken;
    }
    rx_arena_free(&t.arena);
    return agreed;
}

static bool is_the_set(trial *t, const rx_node *read, bool is_author) {
    if (read->kind != RX_NODE_SEQUENCE || read->children.count != 2 ||
        read->children.items[0]->kind != RX_NODE_SET) {
        return false;
    }
    rx_set members = read->children.items[0]->set;
    rx_set gained = rx_set_difference(&t->arena, members, t->expected->set);
    rx_set lost = rx_set_difference(&t->arena, t->expected->set, members);
    lost = is_author ? lost : rx_set_difference(&t->arena, lost, t->audience->slack);
    return !rx_set_overlaps(gained, t->audience->universe) &&
           !rx_set_overlaps(lost, t->audience->universe);
}

static bool is_the_group(trial *t, const rx_node *read, bool is_author) {
    (void)is_author;
    return read->kind == RX_NODE_GROUP && read->children.items[0]->kind == RX_NODE_SET &&
           read->negated == t->expected->negated &&
           (read->group == t->expected->group ||
            (rx_node_only_groups(read) && rx_node_only_groups(t->expected)));
}

static bool is_the_repeat(trial *t, const rx_node *read, bool is_author) {
    (void)is_author;
    return read->kind == RX_NODE_REPEAT && read->children.items[0]->kind == RX_NODE_SET &&
           read->min == t->expected->min && read->max == t->expected->max;
}

bool rx_audience_reads_set(const rx_audience *audience, const char *spelling, rx_set set) {
    return all_agree(audience, "", spelling, "0", is_the_set, &(rx_node){.set = set});
}

bool rx_audience_reads_opener(const rx_audience *audience, const char *opener,
                              const rx_node *group) {
    return all_agree(audience, "", opener, "0)", is_the_group, group);
}

bool rx_audience_reads_quantifier(const rx_audience *audience, const char *quantifier,
                                  const rx_node *repeat) {
    return all_agree(audience, "0", quantifier, "", is_the_repeat, repeat);
}
