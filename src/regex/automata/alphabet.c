#include "regex/automata/alphabet.h"

#include "base/memory.h"
#include "regex/automata/ordered.h"
#include "regex/automata/spelling.h"

enum { LOW_SURROGATES = 1024, LETTERS = 26, DIGITS = 10 };

static const rx_set printable = RX_SET(' ', '~' + 1);
/* In the order of preference, after small letters, digits and capitals. */
static const char punctuation[] = "-_.,:;!?#@+=/*%&$~^|<>()[]{}'` \"\\";
/* All in Unicode 14, the oldest version that an engine knows. */
static const uint32_t preferred_others[] = {0xE9, 0xC9,  0x44F, 0x4E2D, 0x20AC, 0xBD, 0x1F600, '\n',
                                            '\t', 0x301, 0x663, 0xA0,   0x2003, '\r', 0x01};

/* A term that reads code units also splits the astral characters by each of their halves. */
static void add_halves(rx_arena *arena, rx_set units, rx_sets *sets) {
    units = rx_set_intersection(arena, units, rx_set_surrogates);
    rx_sets by_high = {0};
    rx_sets by_low = {0};
    for (size_t i = 0; i < units.count; i += 2) {
        uint32_t first = units.bounds[i];
        uint32_t last = units.bounds[i + 1] - 1;
        if (first < RX_FIRST_LOW_SURROGATE) {
            uint32_t high = last < RX_FIRST_LOW_SURROGATE ? last : RX_FIRST_LOW_SURROGATE - 1;
            RX_PUSH(arena, by_high,
                    rx_set_range(arena, rx_join_surrogates(first, RX_FIRST_LOW_SURROGATE),
                                 rx_join_surrogates(high, RX_LAST_SURROGATE)));
            first = RX_FIRST_LOW_SURROGATE;
        }
        bool splits = first <= last && last - first + 1 < LOW_SURROGATES;
        for (uint32_t high = RX_FIRST_HIGH_SURROGATE; splits && high < RX_FIRST_LOW_SURROGATE;
             high++) {
            RX_PUSH(arena, by_low,
                    rx_set_range(arena, rx_join_surrogates(high, first),
                                 rx_join_surrogates(high, last)));
        }
    }
    RX_PUSH(arena, *sets, rx_set_union_all(arena, by_high.items, by_high.count));
    RX_PUSH(arena, *sets, rx_set_union_all(arena, by_low.items, by_low.count));
}

/* Those of `characters` in which `bytes` holds the byte that changes with every
 * `stride` of them. `index` is the place of that byte. */
static rx_set with_byte(rx_arena *arena, rx_set bytes, rx_span characters, size_t index,
                        uint32_t stride) {
    rx_characters bounds = {0};
    for (uint32_t at = characters.start; at < characters.end; at = (at / stride + 1) * stride) {
        char encoded[RX_UTF8_MAX_BYTES];
        rx_utf8_encode(at, encoded);
        bool held = rx_set_contains(bytes, RX_BYTE_BASE + (unsigned char)encoded[index]);
        if (held != bounds.count % 2) {
            RX_PUSH(arena, bounds, at);
        }
    }
    if (bounds.count % 2) {
        RX_PUSH(arena, bounds, characters.end);
    }
    return (rx_set){bounds.items, bounds.count};
}

/* A term that reads bytes splits the characters by their length, and by each of their bytes. */
static void add_bytes(rx_arena *arena, rx_set bytes, rx_sets *sets) {
    static const uint32_t starts[] = {RX_FIRST_NON_ASCII, 0x800, RX_FIRST_ASTRAL,
                                      RX_LAST_CODE_POINT + 1};
    const rx_set continuations = RX_SET(RX_BYTE_BASE + 0x80, RX_BYTE_BASE + 0xC0);
    bool splits = rx_set_overlaps(bytes, continuations) && !rx_set_includes(bytes, continuations);
    for (size_t last = 1; last < RX_COUNT(starts) && rx_set_overlaps(bytes, rx_set_surrogates);
         last++) {
        rx_span characters = {starts[last - 1], starts[last]};
        RX_PUSH(arena, *sets, rx_set_range(arena, characters.start, characters.end - 1));
        for (size_t index = 0; index <= (splits ? last : 0); index++) {
            uint32_t stride = 1U << 6 * (last - index);
            RX_PUSH(arena, *sets, with_byte(arena, bytes, characters, index, stride));
        }
    }
}

/* Whether the set tells any characters apart, other than those of `ignored`, a single range. */
static bool divides(rx_set set, rx_set ignored) {
    if (ignored.count == 0) {
        return true;
    }
    size_t outer = set.bounds[0] == 0 && set.bounds[set.count - 1] > RX_LAST_CODE_POINT;
    return set.count > 2 * outer && (set.bounds[outer] < ignored.bounds[0] ||
                                     set.bounds[set.count - 1 - outer] > ignored.bounds[1]);
}

/* All that an alphabet depends on, as one term. */
static const rx_term *gather(rx_arena *arena, rx_pool *pool, const rx_term *a, const rx_term *b,
                             rx_set ignored) {
    const uint32_t wrappers =
        1U << RX_TERM_UTF16 | 1U << RX_TERM_UTF8 | 1U << RX_TERM_SPELLED | 1U << RX_TERM_THREADS;
    rx_terms terms = {0};
    rx_pool_clear_marks(pool);
    rx_pool_collect(pool, a, arena, &terms);
    rx_pool_collect(pool, b, arena, &terms);
    size_t base = pool->stack.count;
    uint32_t kinds = 0;
    for (size_t i = 0; i < terms.count; i++) {
        kinds |= 1U << terms.items[i]->kind;
        if (terms.items[i]->kind == RX_TERM_SET && divides(terms.items[i]->set, ignored)) {
            rx_pool_push(pool, terms.items[i]);
        }
    }
    rx_pool_sort(pool, base);
    return rx_pool_pop_exact(pool, base, &(rx_term){.kind = RX_TERM_SETS, .min = kinds & wrappers});
}

static rx_sets sets_of(rx_arena *arena, const rx_term *gathered, rx_set ignored) {
    uint32_t kinds = gathered->min;
    rx_sets sets = {0};
    for (size_t i = 0; i < gathered->count; i++) {
        RX_PUSH(arena, sets, gathered->parts[i]->set);
    }
    for (size_t i = 0, count = sets.count; i < count; i++) {
        if (kinds >> RX_TERM_UTF16 & 1) {
            add_halves(arena, sets.items[i], &sets);
        }
        if (kinds >> RX_TERM_UTF8 & 1) {
            add_bytes(arena, sets.items[i], &sets);
        }
    }
    if (kinds >> RX_TERM_UTF8 & 1) {
        add_bytes(arena, rx_set_all, &sets);
    }
    if (kinds & (1U << RX_TERM_UTF16 | 1U << RX_TERM_SPELLED)) {
        RX_PUSH(arena, sets, rx_set_astral);
    }
    if (kinds >> RX_TERM_THREADS & 1) {
        RX_PUSH(arena, sets, rx_set_ascii);
        RX_PUSH(arena, sets, rx_token_letters);
    }
    if (kinds >> RX_TERM_SPELLED & 1) {
        RX_PUSH(arena, sets, rx_needs_escape);
        for (const char *escaped = rx_short_escaped; *escaped; escaped++) {
            RX_PUSH(arena, sets, rx_set_of(arena, (uint32_t)*escaped));
        }
    }
    RX_PUSH(arena, sets, ignored);
    return sets;
}

/* Every bound of any of the sets, rising. */
static rx_set merge_bounds(rx_arena *arena, const rx_set *sets, size_t count) {
    if (count <= 1) {
        return count ? sets[0] : (rx_set){0};
    }
    rx_set a = merge_bounds(arena, sets, count / 2);
    rx_set b = merge_bounds(arena, sets + count / 2, count - count / 2);
    uint32_t *merged = rx_arena_take(arena, (a.count + b.count) * sizeof *merged);
    size_t length = 0;
    for (size_t i = 0, j = 0; i < a.count || j < b.count;) {
        bool from_a = j == b.count || (i < a.count && a.bounds[i] <= b.bounds[j]);
        uint32_t bound = from_a ? a.bounds[i++] : b.bounds[j++];
        if (length == 0 || merged[length - 1] != bound) {
            merged[length++] = bound;
        }
    }
    return (rx_set){merged, length};
}

/* Each set moves the intervals that it holds out of their class, into a new one. */
static size_t classify(rx_arena *arena, rx_pool *pool, rx_alphabet *alphabet, rx_sets sets) {
    rx_characters moved_to = {0};
    RX_PUSH(arena, moved_to, 0);
    for (size_t s = 0; s < sets.count && pool->work <= pool->deadline; s++) {
        rx_set set = sets.items[s];
        size_t first_new = moved_to.count;
        size_t i = set.count ? rx_set_rank(alphabet->bounds, set.bounds[0]) : 0;
        for (size_t range = 0; range < set.count; range += 2) {
            while (alphabet->bounds.bounds[i - 1] < set.bounds[range]) {
                i++;
            }
            for (; alphabet->bounds.bounds[i - 1] < set.bounds[range + 1]; i++) {
                uint32_t old = alphabet->classes[i];
                if (moved_to.items[old] < first_new) {
                    moved_to.items[old] = (uint32_t)moved_to.count;
                    RX_PUSH(arena, moved_to, 0);
                    pool->work++;
                }
                alphabet->classes[i] = moved_to.items[old];
            }
        }
    }
    pool->spent |= pool->work > pool->deadline;
    return moved_to.count;
}

static uint32_t class_of(const rx_alphabet *alphabet, uint32_t character) {
    return alphabet->classes[rx_set_rank(alphabet->bounds, character)];
}

typedef struct {
    rx_arena *arena;
    rx_alphabet alphabet;
    bool *is_wanted; /* by class: it has members, and no representative yet */
    size_t wanted;
} choice;

static void offer(choice *c, uint32_t character) {
    bool *is_wanted = &c->is_wanted[class_of(&c->alphabet, character)];
    if (*is_wanted) {
        *is_wanted = false;
        c->wanted--;
        RX_PUSH(c->arena, c->alphabet.representatives, character);
    }
}

static void offer_kind(choice *c, rx_set kind) {
    for (size_t i = 0; i < RX_COUNT(preferred_others) && c->wanted; i++) {
        if (c->is_wanted[class_of(&c->alphabet, preferred_others[i])] &&
            rx_set_contains(kind, preferred_others[i])) {
            offer(c, preferred_others[i]);
        }
    }
    rx_set bounds = c->alphabet.bounds;
    for (size_t i = 0; i <= bounds.count && c->wanted; i++) {
        uint32_t first = i ? bounds.bounds[i - 1] : 0;
        uint32_t end = i < bounds.count ? bounds.bounds[i] : RX_LAST_CODE_POINT + 1;
        uint32_t member = 0;
        if (c->is_wanted[c->alphabet.classes[i]] && first < end &&
            rx_set_first_within(kind, first, end - 1, &member)) {
            offer(c, member);
        }
    }
}

uint32_t rx_printable_outside(const rx_mask *mask) {
    uint64_t low = ~mask->words[0];
    uint64_t high = ~mask->words[1];
    uint64_t small = high >> 'a' % 64 & ((1 << LETTERS) - 1);
    uint64_t digits = low >> '0' & ((1 << DIGITS) - 1);
    uint64_t capitals = high >> 'A' % 64 & ((1 << LETTERS) - 1);
    if (small || digits) {
        return (small ? 'a' : '0') + (uint32_t)__builtin_ctzll(small ? small : digits);
    }
    if (capitals) {
        return 'A' + (uint32_t)__builtin_ctzll(capitals);
    }
    const char *mark = low >> ' ' || high << 1 ? punctuation : "";
    while (*mark && rx_mask_has(mask, (uint32_t)*mark)) {
        mark++;
    }
    return (uint32_t)*mark;
}

static rx_alphabet alphabet_of(rx_arena *arena, rx_pool *pool, const rx_term *gathered,
                               rx_repertoire repertoire, rx_set ignored) {
    rx_sets sets = sets_of(arena, gathered, ignored);
    rx_set bounds = merge_bounds(arena, sets.items, sets.count);
    uint32_t *classes = RX_NEW_ARRAY(arena, uint32_t, bounds.count + 1);
    choice c = {arena, {.repertoire = repertoire, .bounds = bounds, .classes = classes}, NULL, 0};
    c.is_wanted = RX_NEW_ARRAY(arena, bool, classify(arena, pool, &c.alphabet, sets));
    for (size_t i = 0; i <= bounds.count; i++) {
        uint32_t first = i ? bounds.bounds[i - 1] : 0;
        uint32_t end = i < bounds.count ? bounds.bounds[i] : RX_LAST_CODE_POINT + 1;
        if (first < end && !c.is_wanted[classes[i]] &&
            !(ignored.count && rx_is_printable_ascii(first))) {
            c.is_wanted[classes[i]] = true;
            c.wanted++;
        }
    }
    rx_mask offered = {{0}};
    for (uint32_t next; !ignored.count && c.wanted && (next = rx_printable_outside(&offered));) {
        offer(&c, next);
        rx_mask_add(&offered, next);
    }
    for (size_t kind = 0; kind < repertoire; kind++) {
        offer_kind(&c, *rx_character_kinds[kind]);
        c.alphabet.counts_by_kind[kind] = c.alphabet.representatives.count;
    }
    for (size_t i = 0; i < c.alphabet.representatives.count; i++) {
        if (c.alphabet.representatives.items[i] >= RX_FIRST_NON_ASCII) {
            rx_bit_of_wide(pool, c.alphabet.representatives.items[i], true);
        }
    }
    return c.alphabet;
}

rx_alphabet rx_alphabet_of(rx_arena *arena, rx_pool *pool, const rx_term *a, const rx_term *b,
                           rx_repertoire repertoire) {
    return alphabet_of(arena, pool, gather(arena, pool, a, b, (rx_set){0}), repertoire,
                       (rx_set){0});
}

rx_alphabet rx_alphabet_beyond_printable(rx_arena *arena, rx_pool *pool, const rx_term *a,
                                         const rx_term *b, rx_repertoire repertoire) {
    const rx_term *gathered = gather(arena, pool, a, b, printable);
    const rx_alphabet *known = gathered->notes.alphabet;
    if (!known) {
        rx_alphabet whole = alphabet_of(&pool->arena, pool, gathered, RX_ALL_CHARACTERS, printable);
        known = rx_arena_copy(&pool->arena, &whole, 1, sizeof whole);
        rx_notes_of(gathered)->alphabet = pool->spent ? NULL : known;
    }
    rx_alphabet alphabet = *known;
    alphabet.repertoire = repertoire;
    alphabet.representatives.count = alphabet.counts_by_kind[repertoire - 1];
    return alphabet;
}
