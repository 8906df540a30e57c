/* Spells a set for every dialect at once, with as much of the author's text as will serve. */
#include <string.h>

#include "base/limits.h"
#include "base/memory.h"
#include "base/unicode/kinds.h"
#include "regex/automata/spelling.h"
#include "regex/rewrite/draft.h"
#include "regex/syntax/parse.h"
#include "regex/syntax/print.h"

/* A range takes three characters at least, and has two bounds. */
enum { MOST_BOUNDS = RX_MAX_CLASS_GROWTH / 3 * 2 };
enum { EN_QUAD = 0x2000, LAST_EMOJI = 0x1FAF6, LONGEST_CLASS = 60 };
enum { KEPT_RANGES = 8, ACCENTED_LETTER = 0xE9, MOST_BLOCK_BOUNDS = 10 };

/* Blocks of letters, each from its first to its last: Latin, Greek, Cyrillic, kana, Han and Hangul.
 * Then Hebrew, Arabic, Devanagari and Thai, which would garble a class on screen by their direction
 * or their marks. */
static const uint32_t letter_blocks[][2] = {
    {0xC0, 0xFF},     {0x100, 0x24F},   {0x1E00, 0x1EFF}, {0x386, 0x386},   {0x388, 0x3CE},
    {0x400, 0x45F},   {0x460, 0x481},   {0x48A, 0x4FF},   {0x3041, 0x3096}, {0x30A1, 0x30FA},
    {0x30FC, 0x30FC}, {0x4E00, 0x9FFF}, {0xAC00, 0xD7A3}, {0x5D0, 0x5EA},   {0x621, 0x64A},
    {0x901, 0x94D},   {0xE01, 0xE4E},
};
enum { READABLE_BLOCKS = 13 };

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

/* Spells `missing`, alone or with the members of `spare` if those close its gaps. May give NULL. */
static const char *spell_missing(const spelling *s, rx_set missing, rx_set spare) {
    rx_draft *draft = s->draft;
    if (missing.count > MOST_BOUNDS) {
        return NULL;
    }
    rx_set filled = rx_set_union(draft->arena, missing, spare);
    return rx_spell_members(draft->arena, &draft->targets,
                            filled.count < missing.count ? filled : missing);
}

/* What \s holds in a class for every reader that takes it there. */
static rx_set common_spaces(const rx_draft *draft) {
    rx_set common = draft->targets.universe;
    for (size_t e = 0; e < draft->targets.engines.count; e++) {
        rx_readers readers = draft->targets.engines.items[e];
        for (size_t r = 0; r < readers.count; r++) {
            const rx_node *read =
                rx_parse(draft->arena, readers.items[r], rx_text_of("[\\s]")).root;
            common = read ? rx_set_intersection(draft->arena, common, read->set) : common;
        }
    }
    return common;
}

/* A negated class of \s and of what some reader's \s lacks. NULL if that is most of the spaces. */
static const char *spell_without_spaces(const spelling *s, rx_set set) {
    const rx_set controls = RX_SET(0, ' ');
    rx_draft *draft = s->draft;
    if (!rx_is_best_negated(set) || rx_set_contains(set, EN_QUAD) || rx_set_contains(set, ' ')) {
        return NULL;
    }
    rx_set spaces = common_spaces(draft);
    if (!rx_set_contains(spaces, EN_QUAD)) {
        return NULL;
    }
    rx_set listed = rx_set_difference(draft->arena, draft->targets.universe, set);
    const char *rest = spell_missing(s, rx_set_difference(draft->arena, listed, spaces),
                                     rx_set_intersection(draft->arena, listed, controls));
    const char *text = rest ? rx_format(draft->arena, "[^\\s%s]", rest) : NULL;
    return text && rx_all_read_set(&draft->targets, text, set) ? text : NULL;
}

/* The author's class, in which the missing members stand where the first item had to go. */
static const char *edit_class(const spelling *s, rx_set set) {
    rx_draft *draft = s->draft;
    rx_nodes items = s->node->children;
    rx_set listed = listed_members(s, set);
    rx_set missing = listed;
    rx_set replaced = {0};
    rx_buffer halves[2] = {0};
    size_t half = 0;
    for (size_t i = 0; i < items.count; i++) {
        const char *text = kept_item(s, items.items[i], listed);
        bool is_final_dash = text && i > 0 && i + 1 == items.count && strcmp(text, "-") == 0;
        half |= !s->escapes_marks && (!text || is_final_dash);
        if (text) {
            rx_buffer_add_string(&halves[half], text);
            missing = rx_set_difference(draft->arena, missing, items.items[i]->set);
        } else {
            replaced = rx_set_union(draft->arena, replaced, items.items[i]->set);
        }
    }
    const char *before = rx_buffer_finish(&halves[0], draft->arena).data;
    const char *after = rx_buffer_finish(&halves[1], draft->arena).data;
    const char *added =
        spell_missing(s, missing, rx_set_intersection(draft->arena, replaced, listed));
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
    const char *text = spell_without_spaces(s, set);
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

/* The members in each block that has them in a few ranges; not so capitals that alternate with
 * small letters. */
static rx_set common_letters(const spelling *s, rx_set set) {
    rx_arena *arena = s->draft->arena;
    size_t count = s->draft->request->prefers_exact ? RX_COUNT(letter_blocks) : READABLE_BLOCKS;
    rx_set letters = {0};
    for (size_t i = 0; i < count; i++) {
        rx_set part = rx_set_intersection(
            arena, set, rx_set_range(arena, letter_blocks[i][0], letter_blocks[i][1]));
        bool is_short = part.count <= MOST_BLOCK_BOUNDS && rx_set_overlaps(part, rx_legible);
        letters = is_short ? rx_set_union(arena, letters, part) : letters;
    }
    return letters;
}

/* By number, characters beyond ASCII would be thrice as long. */
static const char *spell_as_themselves(spelling *s, rx_set set) {
    rx_print_targets *targets = &s->draft->targets;
    bool kept_non_ascii = targets->keeps_non_ascii;
    targets->keeps_non_ascii = true;
    const char *text = spell(s, set);
    targets->keeps_non_ascii = kept_non_ascii;
    return text;
}

static rx_known_spelling spell_with_letters(spelling *s, rx_set core) {
    rx_draft *draft = s->draft;
    rx_known_spelling known = {.node = s->node, .members = core};
    rx_set set = s->node->set;
    if (draft->manner.keeps_letters && (rx_set_contains(set, 'a') || rx_set_contains(set, 'A'))) {
        known.members = rx_set_union(draft->arena, core, common_letters(s, set));
    }
    if (!rx_set_equal(known.members, core)) {
        known.spelling = spell_as_themselves(s, known.members);
        draft->has_letters |= known.spelling != NULL;
    }
    return known.spelling ? known
                          : (rx_known_spelling){s->node, core.count ? spell(s, core) : NULL, core};
}

static bool is_space(const rx_node *node) {
    return node->construct == RX_CONSTRUCT_SPACE && !node->is_complement;
}

/* The members that only a \s brings in, beyond those of ASCII's white space. */
static rx_set rare_spaces(const spelling *s) {
    const rx_set usual = RX_SET('\t', '\r' + 1, ' ', ' ' + 1);
    rx_arena *arena = s->draft->arena;
    rx_set spaces = is_space(s->node) ? s->node->set : (rx_set){0};
    rx_set others = usual;
    for (size_t i = 0; !s->node->negated && i < s->node->children.count; i++) {
        const rx_node *item = s->node->children.items[i];
        rx_set *kind = is_space(item) ? &spaces : &others;
        *kind = rx_set_union(arena, *kind, item->set);
    }
    return rx_set_difference(arena, spaces, others);
}

/* Without a spelling if the set has none of them, or if the author's text serves for all of it. */
static rx_known_spelling without_rare_spaces(spelling *s) {
    rx_set set = s->node->set;
    rx_set usual = rx_set_difference(s->draft->arena, set, rare_spaces(s));
    bool is_shorter = usual.count && !rx_set_equal(usual, set) &&
                      !(s->written && rx_all_read_set(&s->draft->targets, s->written, set));
    return (rx_known_spelling){s->node, is_shorter ? spell(s, usual) : NULL, usual};
}

/* For a class that a target will not take negated, or only with each of Unicode's spaces. It ends
 * with the last emoji, as no escape may reach U+10FFFF. */
static rx_known_spelling with_visible_ends(spelling *s, rx_known_spelling known) {
    /* Nearly all that can be seen, between the spaces, in ranges with ends that can be too. */
    const rx_set seen =
        RX_SET(0, 0x7F, 0xA1, 0x1680, 0x1681, 0x1FFF, 0x2010, 0x2028, 0x2030, 0x205F, 0x2070,
               0x2FD6, 0x3001, 0xD7A4, 0xFB00, 0xFE6C, 0xFF01, LAST_EMOJI + 1);
    rx_arena *arena = s->draft->arena;
    bool is_long = strlen(known.spelling) > LONGEST_CLASS;
    if (!is_long && rx_is_ascii(rx_text_of(known.spelling))) {
        return known;
    }
    uint32_t last = s->draft->request->validator.in_code_units ? RX_FIRST_ASTRAL - 1 : LAST_EMOJI;
    rx_set set = rx_set_intersection(arena, known.members, rx_set_range(arena, 0, last));
    set = is_long ? rx_set_intersection(arena, set, seen) : set;
    const char *text = is_long ? spell_as_themselves(s, set) : spell(s, set);
    return text ? (rx_known_spelling){s->node, text, set} : known;
}

static rx_known_spelling work_out(spelling *s) {
    rx_known_spelling known =
        s->draft->manner.shortens ? without_rare_spaces(s) : (rx_known_spelling){0};
    if (known.spelling) {
        return known;
    }
    known = (rx_known_spelling){s->node, spell(s, s->node->set), s->node->set};
    if (!known.spelling) {
        rx_set rare = s->draft->manner.shortens ? rare_spaces(s) : (rx_set){0};
        return spell_with_letters(
            s, rx_set_difference(s->draft->arena, short_part(s, known.members), rare));
    }
    if (!s->draft->manner.shortens || known.spelling == s->written) {
        return known;
    }
    bool lists_all = known.spelling[0] == '[' && known.spelling[1] != '^';
    bool lists_spaces = !rx_set_contains(known.members, EN_QUAD) &&
                        strlen(known.spelling) > LONGEST_CLASS && !strstr(known.spelling, "\\s");
    return rx_set_contains(known.members, RX_LAST_CODE_POINT) && (lists_all || lists_spaces)
               ? with_visible_ends(s, known)
               : known;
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
