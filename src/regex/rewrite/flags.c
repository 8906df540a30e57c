/* Writes the i and s flags of an ECMAScript RegExp into its pattern. Both only change what single
 * sets hold, so the result is proved by parsing it again and comparing the trees node by node. */
#include <string.h>

#include "base/limits.h"
#include "base/unicode/fold.h"
#include "regex/rewrite/draft.h"
#include "regex/syntax/parse.h"
#include "regex/syntax/print.h"

/* Without u, characters are alike if they have the same upper case. Within `regular` that is
 * simple folding, less the characters of `apart`. */
static const rx_set regular = RX_SET(0, 0x17F, 0x386, 0x3CF, 0x400, 0x500);
static const rx_set apart = RX_SET(0x17F, 0x180, 0x3F4, 0x3F5, 0x1E9E, 0x1E9F, 0x1FD3, 0x1FD4,
                                   0x1FE3, 0x1FE4, 0x2126, 0x2127, 0x212A, 0x212C);

typedef struct {
    rx_arena *arena;
    rx_text pattern;
    const rx_reader *reader;
    rx_print_targets targets;
    bool ignores_case, dot_takes_all;
    bool is_beyond_proof;
} expansion;

static rx_set with_other_cases(expansion *e, rx_set set) {
    rx_arena *arena = e->arena;
    unsigned version = e->reader->unicode;
    if (!e->reader->utf16) {
        return rx_fold_simple(arena, set, version);
    }
    rx_set folded = rx_fold_simple(arena, rx_set_intersection(arena, set, regular), version);
    rx_set all = rx_set_union(arena, set, rx_set_difference(arena, folded, apart));
    rx_set rest = rx_set_difference(arena, set, rx_set_union(arena, regular, apart));
    rx_set needed =
        rx_set_intersection(arena, rx_fold_simple(arena, rest, version), e->targets.universe);
    e->is_beyond_proof |= !rx_set_includes(all, needed);
    return all;
}

static rx_set listed_in(const expansion *e, const rx_node *node, rx_set set) {
    return (node->negated ? rx_set_difference : rx_set_intersection)(e->arena, e->targets.universe,
                                                                     set);
}

/* With i and u, \W and \b know two more letters, and a property depends on the engine's tables. */
static bool is_irregular(const rx_node *node) {
    for (size_t i = 0; node->kind == RX_NODE_SET && i < node->children.count; i++) {
        if (is_irregular(node->children.items[i])) {
            return true;
        }
    }
    return node->construct == RX_CONSTRUCT_PROPERTY || node->construct == RX_CONSTRUCT_BOUNDARY ||
           (node->construct == RX_CONSTRUCT_WORD && node->is_complement);
}

static rx_set under_flags(expansion *e, const rx_node *node) {
    if (node->construct == RX_CONSTRUCT_DOT && e->dot_takes_all) {
        return e->targets.universe;
    }
    rx_set listed = listed_in(e, node, node->set);
    return listed_in(e, node, e->ignores_case ? with_other_cases(e, listed) : listed);
}

/* The author's class, with the other cases after the last item that lacks any. May give NULL. */
static const char *extend_class(expansion *e, const rx_node *node, rx_set set) {
    rx_set missing = rx_set_symmetric_difference(
        e->arena, set, rx_set_intersection(e->arena, node->set, e->targets.universe));
    uint32_t at = 0;
    for (size_t i = 0; i < node->children.count; i++) {
        const rx_node *item = node->children.items[i];
        bool lacks =
            rx_set_overlaps(rx_fold_simple(e->arena, item->set, e->reader->unicode), missing);
        at = lacks ? item->span.end : at;
    }
    const char *added = at ? rx_spell_members(e->arena, &e->targets, missing) : NULL;
    const char *text =
        added ? rx_format(e->arena, "%.*s%s%.*s",
                          RX_TEXT_ARGS(rx_text_slice(e->pattern, node->span.start, at)), added,
                          RX_TEXT_ARGS(rx_text_slice(e->pattern, at, node->span.end)))
              : NULL;
    return text && rx_all_read_set(&e->targets, text, set) ? text : NULL;
}

static rx_text write_expanded(expansion *e, const rx_node *root) {
    rx_nodes sets = rx_node_list(e->arena, root, RX_NODE_SET);
    rx_buffer out = {0};
    uint32_t copied = 0;
    for (size_t i = 0; i < sets.count && !e->is_beyond_proof; i++) {
        const rx_node *node = sets.items[i];
        rx_set set = under_flags(e, node);
        if (node->span.start < copied ||
            rx_set_equal(set, rx_set_intersection(e->arena, node->set, e->targets.universe))) {
            continue;
        }
        const char *text = extend_class(e, node, set);
        text = text ? text : rx_spell_set(e->arena, &e->targets, set);
        rx_buffer_add(&out, rx_text_slice(e->pattern, copied, node->span.start));
        rx_buffer_add_string(&out, text ? text : "");
        copied = node->span.end;
    }
    rx_buffer_add(&out, rx_text_slice(e->pattern, copied, e->pattern.length));
    return rx_buffer_finish(&out, e->arena);
}

static bool is_expansion(expansion *e, const rx_node *old, const rx_node *new) {
    if (old->kind != new->kind || old->kind == RX_NODE_OPAQUE) {
        return false;
    }
    if (old->kind == RX_NODE_SET) {
        return rx_set_equal(under_flags(e, old),
                            rx_set_intersection(e->arena, new->set, e->targets.universe));
    }
    bool is_alike = old->children.count == new->children.count && old->min == new->min &&
                    old->max == new->max && old->greed == new->greed && old->group == new->group &&
                    old->negated == new->negated && old->assertion == new->assertion;
    for (size_t i = 0; is_alike && i < old->children.count; i++) {
        is_alike = is_expansion(e, old->children.items[i], new->children.items[i]);
    }
    return is_alike;
}

static const rx_reader *reader_of(const rx_query *query, bool in_code_units) {
    const rx_handlings *handlings = rx_dialect_handlings(query->source, query->context);
    for (size_t i = 0; i < handlings->count; i++) {
        const rx_reader *reader = handlings->items[i].reader;
        if (reader && reader->utf16 == in_code_units) {
            return reader;
        }
    }
    return NULL;
}

/* Without u they are mere letters, which is hardly what was meant. */
static bool has_unicode_escape(rx_text pattern) {
    return rx_text_contains(pattern, "\\p{") || rx_text_contains(pattern, "\\P{") ||
           rx_text_contains(pattern, "\\u{");
}

rx_text rx_expand_flags(rx_arena *arena, const rx_query *query, const char *flags) {
    bool is_unicode = strchr(flags, 'u');
    expansion e = {.arena = arena,
                   .pattern = query->pattern,
                   .reader = reader_of(query, !is_unicode),
                   .ignores_case = strchr(flags, 'i'),
                   .dot_takes_all = strchr(flags, 's')};
    if (!e.reader || flags[strspn(flags, "dgisu")] || e.pattern.length > RX_MAX_FIXED_BYTES ||
        (!is_unicode && has_unicode_escape(e.pattern))) {
        return (rx_text){0};
    }
    const rx_node *root = rx_parse(arena, e.reader, e.pattern).root;
    if (!root || (is_unicode && e.ignores_case && rx_node_find(root, is_irregular))) {
        return (rx_text){0};
    }
    e.targets = rx_print_targets_of(arena, e.reader);
    e.targets.keeps_non_ascii = !rx_is_ascii(e.pattern);
    rx_text expanded = write_expanded(&e, root);
    const rx_node *read =
        expanded.length <= RX_MAX_FIXED_BYTES ? rx_parse(arena, e.reader, expanded).root : NULL;
    return read && is_expansion(&e, root, read) && !e.is_beyond_proof ? expanded : (rx_text){0};
}
