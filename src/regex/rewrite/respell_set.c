/* Spells a set for every dialect at once, with as much of the author's text as will serve. */
#include <string.h>

#include "base/limits.h"
#include "base/unicode/kinds.h"
#include "regex/automata/spelling.h"
#include "regex/rewrite/draft.h"
#include "regex/syntax/parse.h"
#include "regex/syntax/print.h"

/* A range takes three characters at least, and has two bounds. */
enum { MOST_BOUNDS = RX_MAX_CLASS_GROWTH / 3 * 2 };
enum { KEPT_RANGES = 8, ACCENTED_LETTER = 0xE9 };

typedef struct {
    rx_draft *draft;
    const rx_node *node;
    const char *written; /* may be NULL */
    bool escapes_marks;  /* no bare punctuation is kept, since its meaning depends on its place */
} spelling;

static rx_set listed_members(const spelling *s, rx_set set) {
    const rx_draft *draft = s->draft;
    return (s->node->negated ? rx_set_difference
                             : rx_set_intersection)(draft->arena, draft->targets.universe, set);
}

/* The text of an item of the class, if it can stay in one that lists `listed`. */
static const char *kept_item(const spelling *s, const rx_node *item, rx_set listed) {
    rx_draft *draft = s->draft;
    const char *text = rx_written_in(draft, item->span);
    rx_set own = rx_set_intersection(draft->arena, item->set, draft->targets.universe);
    bool is_absorbed =
        rx_set_includes(listed, rx_needs_escape) && rx_set_includes(rx_needs_escape, own);
    if (!text || is_absorbed || !rx_set_includes(listed, own)) {
        return NULL;
    }
    if (!text[1] && rx_set_is_single(own) && text[0] >= ' ') {
        return s->escapes_marks ? NULL : text;
    }
    const char *alone = rx_format(draft->arena, "[%s%s]", s->node->negated ? "^" : "", text);
    return rx_all_read_set(&draft->targets, alone, listed_members(s, own)) ? text : NULL;
}

/* The author's class, in which the missing members stand where the first item had to go. */
static const char *edit_class(const spelling *s, rx_set set) {
    rx_draft *draft = s->draft;
    rx_nodes items = s->node->children;
    rx_set listed = listed_members(s, set);
    rx_set missing = listed;
    rx_buffer halves[2] = {0};
    size_t half = 0;
    for (size_t i = 0; i < items.count; i++) {
        const char *text = kept_item(s, items.items[i], listed);
        bool is_final_dash = text && i > 0 && i + 1 == items.count && strcmp(text, "-") == 0;
        half |= !s->escapes_marks && (!text || is_final_dash);
        if (text) {
            rx_buffer_add_string(&halves[half], text);
            missing = rx_set_difference(draft->arena, missing, items.items[i]->set);
        }
    }
    const char *before = rx_buffer_finish(&halves[0], draft->arena).data;
    const char *after = rx_buffer_finish(&halves[1], draft->arena).data;
    const char *added = missing.count <= MOST_BOUNDS
                            ? rx_spell_members(draft->arena, &draft->targets, missing)
                            : NULL;
    if (!added || (!*before && !*after)) {
        return NULL;
    }
    const char *edited =
        rx_format(draft->arena, "[%s%s%s%s]", s->node->negated ? "^" : "", before, added, after);
    return rx_all_read_set(&draft->targets, edited, set) ? edited : NULL;
}

static const char *spell(spelling *s, rx_set set) {
    rx_draft *draft = s->draft;
    if (s->written && rx_all_read_set(&draft->targets, s->written, set)) {
        return s->written;
    }
    bool is_class = s->node->children.count > 0 && !rx_set_is_single(set) &&
                    s->node->negated == rx_is_best_negated(set);
    const char *text = NULL;
    for (unsigned attempt = 0; is_class && !text && attempt < 2; attempt++) {
        s->escapes_marks = attempt > 0;
        text = edit_class(s, set);
    }
    if (!text && set.count <= MOST_BOUNDS) {
        text = rx_spell_set(draft->arena, &draft->targets, set);
    }
    size_t before = s->written ? strlen(s->written) : 0;
    return text && strlen(text) <= before + RX_MAX_CLASS_GROWTH ? text : NULL;
}

static size_t weight_of(rx_arena *arena, rx_set range) {
    rx_set legible = rx_set_intersection(arena, range, rx_legible);
    size_t weight = 0;
    for (size_t i = 0; i < legible.count; i += 2) {
        weight += legible.bounds[i + 1] - legible.bounds[i];
    }
    return rx_set_contains(range, ACCENTED_LETTER) ? SIZE_MAX : weight;
}

static rx_set largest_ranges(rx_arena *arena, rx_set set) {
    rx_set kept = {0};
    for (size_t n = 0; n < KEPT_RANGES && set.count > 0; n++) {
        rx_set best = {0};
        size_t most = 0;
        for (size_t i = 0; i < set.count; i += 2) {
            rx_set range = {set.bounds + i, 2};
            size_t weight = weight_of(arena, range);
            best = weight > most ? range : best;
            most = weight > most ? weight : most;
        }
        kept = rx_set_union(arena, kept, best);
        set = rx_set_difference(arena, set, best);
    }
    return kept;
}

/* ASCII cannot stand for a script, for emoji, or for all but a few characters. */
static bool lies_beyond_ascii(const spelling *s, rx_set set) {
    if (rx_set_contains(set, '!')) {
        return rx_set_contains(set, ACCENTED_LETTER);
    }
    rx_set rest = rx_set_difference(s->draft->arena, set, rx_set_ascii);
    return !rx_set_contains(set, 'a') && !rx_set_contains(set, 'A') &&
           !rx_set_includes(s->draft->targets.slack, rest);
}

/* The ASCII members, and the others that the author listed one by one or in a range. */
static rx_set short_part(const spelling *s, rx_set set) {
    rx_arena *arena = s->draft->arena;
    rx_set kept = rx_set_ascii;
    rx_set wide = lies_beyond_ascii(s, set) ? set : (rx_set){0};
    for (size_t i = 0; !s->node->negated && i < s->node->children.count; i++) {
        const rx_node *item = s->node->children.items[i];
        if (item->is_character ||
            (item->construct == RX_CONSTRUCT_CLASS && item->children.count == 0)) {
            kept = rx_set_union(arena, kept, item->set);
        } else if (lies_beyond_ascii(s, item->set)) {
            wide = rx_set_union(arena, wide, rx_set_intersection(arena, item->set, set));
        }
    }
    kept = rx_set_union(arena, kept, largest_ranges(arena, wide));
    return rx_set_intersection(arena, set, kept);
}

/* Under flags, a text that all read alike without them is taken to be read alike with them. */
static bool survives_flags(const spelling *s) {
    rx_draft *draft = s->draft;
    if (!draft->keeps_flags || s->node->mark.end == 0 || !s->written) {
        return false;
    }
    const rx_node *alone =
        rx_parse(draft->arena, rx_print_author(&draft->targets), rx_text_of(s->written)).root;
    return alone && alone->kind == RX_NODE_SET &&
           rx_all_read_set(&draft->targets, s->written, alone->set);
}

static rx_known_spelling work_out(spelling *s) {
    rx_known_spelling known = {s->node, spell(s, s->node->set), s->node->set};
    if (!known.spelling) {
        known.members = short_part(s, known.members);
        known.spelling = known.members.count ? spell(s, known.members) : NULL;
    }
    return known;
}

static bool is_same_leaf(const rx_draft *draft, const rx_node *a, const rx_node *b) {
    rx_text pattern = draft->request->query.pattern;
    return rx_set_equal(a->set, b->set) &&
           rx_text_equal(rx_text_in(pattern, a->span), rx_text_in(pattern, b->span));
}

static rx_known_spelling recall(spelling *s) {
    rx_draft *draft = s->draft;
    for (size_t i = 0; i < draft->spellings.count; i++) {
        if (is_same_leaf(draft, draft->spellings.items[i].node, s->node)) {
            return draft->spellings.items[i];
        }
    }
    rx_known_spelling known = work_out(s);
    RX_PUSH(draft->arena, draft->spellings, known);
    return known;
}

/* What is worth naming in the summary: \d rather than the class around it. */
static const char *name_of(const spelling *s) {
    const rx_node *node = s->node;
    if (node->children.count > 0) {
        return "a class";
    }
    return node->is_character ? "a character" : s->written;
}

rx_known_spelling rx_respell_set(rx_draft *draft, const rx_node *node) {
    spelling s = {draft, node, rx_written_in(draft, node->span), false};
    if (survives_flags(&s)) {
        return (rx_known_spelling){node, s.written, node->set};
    }
    rx_known_spelling known = recall(&s);
    if (!rx_set_equal(known.members, node->set)) {
        rx_note_change(draft,
                       rx_format(draft->arena, "keep %s of %s",
                                 rx_set_includes(rx_set_ascii, known.members) ? "the ASCII part"
                                                                              : "the main ranges",
                                 s.written ? name_of(&s) : "a class"));
    } else if (s.written && node->mark.end > 0 && !node->folded && known.spelling &&
               strcmp(known.spelling, s.written) != 0) {
        rx_note_change(draft, rx_format(draft->arena, "respell %s", name_of(&s)));
    }
    return known;
}
