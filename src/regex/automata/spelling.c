#include "regex/automata/spelling.h"

#include <string.h>

#include "base/buffer.h"
#include "regex/automata/large_counts.h"
#include "regex/automata/step.h"

enum { DELETE = 0x7F, UNIT_DIGITS = 4 };

const rx_set rx_json_spaces = RX_SET('\t', '\n' + 1, '\r', '\r' + 1, ' ', ' ' + 1);
const rx_set rx_quote_and_backslash = RX_SET('"', '"' + 1, '\\', '\\' + 1);
const rx_set rx_needs_escape = RX_SET(0, ' ', '"', '"' + 1, '\\', '\\' + 1);
const char rx_short_escaped[] = "\"\\/\b\f\n\r\t";
static const char short_letters[] = "\"\\/bfnrt";
static const char spaces[] = " \t\n\r";
static const char lower_hex_digits[] = "0123456789abcdef";
static const char upper_hex_digits[] = "0123456789ABCDEF";

#define BIT(character) ((uint64_t)1 << (character) % 64)

/* 0 if the character has no short escape. */
static uint32_t short_letter(uint32_t character) {
    const char *found = character && character < RX_FIRST_NON_ASCII
                            ? strchr(rx_short_escaped, (int)character)
                            : NULL;
    return found ? (uint32_t)short_letters[found - rx_short_escaped] : 0;
}

static uint32_t digit_of(uint32_t unit, unsigned index) {
    return unit >> (UNIT_DIGITS - 1 - index) * 4 & 0xF;
}

rx_text rx_json_spell(rx_arena *arena, rx_text value, bool escapes_delete) {
    rx_buffer text = {0};
    rx_buffer_add_byte(&text, '"');
    size_t plain = 0; /* where the bytes start that are yet to be added */
    for (size_t i = 0; i < value.length; i++) {
        uint32_t byte = (unsigned char)value.data[i];
        if (byte >= ' ' && byte != '"' && byte != '\\' && !(escapes_delete && byte == DELETE)) {
            continue;
        }
        rx_buffer_add(&text, rx_text_slice(value, plain, i));
        plain = i + 1;
        char letter = (char)short_letter(byte);
        const char unit[] = {
            '\\', 'u', '0', '0', lower_hex_digits[byte / 16], lower_hex_digits[byte % 16]};
        rx_buffer_add(&text, letter ? (rx_text){(const char[]){'\\', letter}, 2}
                                    : (rx_text){unit, sizeof unit});
    }
    rx_buffer_add(&text, rx_text_slice(value, plain, value.length));
    rx_buffer_add_byte(&text, '"');
    return rx_buffer_finish(&text, arena);
}

static const rx_term *one_of(rx_pool *pool, const char *characters) {
    return rx_term_set(pool, rx_set_of_text(&pool->arena, rx_text_of(characters)));
}

static const rx_term *before(rx_pool *pool, const char *characters, const rx_term *rest) {
    return rx_term_cat(pool, one_of(pool, characters), rest);
}

static const rx_term *any_spaces(rx_pool *pool) {
    return rx_term_times(pool, one_of(pool, spaces), 0, RX_UNBOUNDED);
}

static const rx_term *unit_before(rx_pool *pool, uint32_t unit, const rx_term *rest) {
    for (unsigned i = UNIT_DIGITS; i-- > 0;) {
        uint32_t digit = digit_of(unit, i);
        rest =
            before(pool, (const char[]){lower_hex_digits[digit], upper_hex_digits[digit], 0}, rest);
    }
    return before(pool, "\\", before(pool, "u", rest));
}

static const rx_term *character_spellings(rx_pool *pool, uint32_t character) {
    const rx_term *ways =
        character < RX_FIRST_ASTRAL
            ? unit_before(pool, character, pool->empty)
            : unit_before(pool, rx_high_surrogate(character),
                          unit_before(pool, rx_low_surrogate(character), pool->empty));
    if (short_letter(character)) {
        const rx_term *letter = rx_term_character(pool, short_letter(character));
        ways = rx_term_or(pool, ways, before(pool, "\\", letter));
    }
    return rx_set_contains(rx_needs_escape, character)
               ? ways
               : rx_term_or(pool, ways, rx_term_character(pool, character));
}

const rx_term *rx_term_spellings(rx_pool *pool, rx_text value) {
    size_t base = pool->stack.count;
    while (value.length > 0) {
        rx_run run = rx_take_run(&value);
        size_t start = pool->stack.count;
        for (size_t offset = 0; offset < run.word.length;) {
            rx_pool_push(pool, character_spellings(pool, rx_utf8_next(run.word, &offset)));
        }
        rx_pool_push(pool, rx_term_times(pool, rx_pool_pop_cat(pool, start, pool->empty),
                                         (uint32_t)run.rounds, (uint32_t)run.rounds));
    }
    const rx_term *rest = rx_pool_pop_cat(pool, base, before(pool, "\"", any_spaces(pool)));
    return rx_term_cat(pool, any_spaces(pool), before(pool, "\"", rest));
}

const rx_term *rx_term_lax_strings(rx_pool *pool, rx_set raw) {
    const rx_term *digit = one_of(pool, "0123456789abcdefABCDEF");
    const rx_term *unit = before(pool, "u", rx_term_times(pool, digit, UNIT_DIGITS, UNIT_DIGITS));
    const rx_term *escape = before(pool, "\\", rx_term_or(pool, unit, one_of(pool, short_letters)));
    const rx_term *plain =
        rx_term_set(pool, rx_set_difference(&pool->arena, raw, one_of(pool, "\"\\")->set));
    const rx_term *body = rx_term_times(pool, rx_term_or(pool, plain, escape), 0, RX_UNBOUNDED);
    const rx_term *space = any_spaces(pool);
    const rx_term *string = before(pool, "\"", rx_term_cat(pool, body, before(pool, "\"", space)));
    return rx_term_cat(pool, space, string);
}

const rx_term *rx_term_json_strings(rx_pool *pool) {
    return rx_term_lax_strings(pool, rx_set_complement(&pool->arena, rx_needs_escape));
}

/* What may follow in `texts` after any white space. With `until_end`, stops once it may end. */
static const rx_term *after_spaces(rx_pool *pool, const rx_term *texts, bool until_end) {
    rx_table seen = {0};
    size_t base = pool->stack.count;
    rx_pool_push(pool, texts);
    for (size_t i = base; i < pool->stack.count && rx_pool_enter(pool); i++) {
        bool done = until_end && pool->stack.items[i]->accepts;
        for (const char *space = spaces; *space && !done; space++) {
            const rx_term *next = rx_step(pool, pool->stack.items[i], (uint32_t)*space);
            if (rx_table_put(&seen, (rx_key){next->id, 0, 0}, 1)) {
                rx_pool_push(pool, next);
            }
        }
        rx_pool_leave(pool);
    }
    rx_table_free(&seen);
    return rx_pool_pop_or(pool, base);
}

static bool has_ended(const rx_term *texts) {
    return !texts->starts[0] && !texts->starts[1] && !texts->starts_wide;
}

/* A text that has ended can no longer close its string. */
static const rx_term *without_ended(rx_pool *pool, const rx_term *texts) {
    if (texts->kind != RX_TERM_OR || !texts->may_be_empty) {
        return has_ended(texts) ? pool->nothing : texts;
    }
    size_t base = pool->stack.count;
    for (size_t i = 0; i < texts->count; i++) {
        if (!has_ended(texts->parts[i])) {
            rx_pool_push(pool, texts->parts[i]);
        }
    }
    return rx_pool_pop_or(pool, base);
}

static const rx_term *inside_string(rx_pool *pool, const rx_term *texts, uint8_t variant) {
    texts = without_ended(pool, texts);
    if (texts == pool->nothing) {
        return texts;
    }
    const rx_term *closed = rx_step(pool, texts, '"');
    bool can_close = (variant & RX_PADDED ? after_spaces(pool, closed, true) : closed)->accepts;
    return rx_pool_wrap(
        pool, texts, &(rx_term){.kind = RX_TERM_SPELLED, .variant = variant, .accepts = can_close});
}

const rx_term *rx_term_spelled(rx_pool *pool, const rx_term *texts, bool padded) {
    return inside_string(pool,
                         rx_step(pool, padded ? after_spaces(pool, texts, false) : texts, '"'),
                         padded ? RX_PADDED : 0);
}

const rx_term *rx_with_spellings(rx_pool *pool, const rx_term *closed, rx_spellings spellings) {
    return closed->kind == RX_TERM_SPELLED
               ? rx_pool_wrap(pool, closed->parts[0],
                              &(rx_term){.kind = RX_TERM_SPELLED,
                                         .variant = (closed->variant & RX_PADDED) | spellings,
                                         .accepts = closed->accepts})
               : closed;
}

bool rx_has_no_room_for(rx_pool *pool, const rx_term *closed, rx_text value) {
    uint64_t length = 1; /* the closing quote */
    for (size_t i = 0; i < value.length; i++) {
        uint32_t byte = (unsigned char)value.data[i];
        if (byte < ' ') {
            length += short_letter(byte) ? 2 : 2 + UNIT_DIGITS;
        } else {
            length += ((byte & 0xC0) != 0x80) + (byte == '"' || byte == '\\');
        }
    }
    return length > rx_longest_text(pool, closed->parts[0]);
}

size_t rx_count_spellings(const rx_term *closed) {
    return closed->kind == RX_TERM_SPELLED && closed->parts[0]->kind == RX_TERM_OR
               ? closed->parts[0]->count
               : 1;
}

const rx_term *rx_one_spelling(rx_pool *pool, const rx_term *closed, size_t index) {
    return rx_count_spellings(closed) > 1
               ? inside_string(pool, closed->parts[0]->parts[index], closed->variant)
               : closed;
}

const rx_term *rx_step_hex_digit(rx_pool *pool, const rx_term *texts, uint32_t digit,
                                 uint16_t *alike) {
    rx_move move = rx_move_of(pool, (uint32_t)lower_hex_digits[digit]);
    const rx_term *next = rx_step_in(&move, texts);
    uint64_t lower = move.alike.words[1];
    if (digit >= 10) {
        uint64_t decimal = move.alike.words[0];
        move = rx_move_of(pool, (uint32_t)upper_hex_digits[digit]);
        next = rx_term_or(pool, next, rx_step_in(&move, texts));
        move.alike.words[0] &= decimal;
    }
    uint64_t letters = lower >> 'a' % 64 & move.alike.words[1] >> 'A' % 64 & 0x3F;
    *alike &= (uint16_t)((move.alike.words[0] >> '0' & 0x3FF) | letters << 10);
    return next;
}

const rx_term *rx_step_hex_opener(rx_pool *pool, const rx_term *texts) {
    return rx_step(pool, rx_step(pool, texts, '\\'), 'u');
}

/* Keeps in the mask the characters whose digit at `index` is among `digits`. */
static void keep_digits(rx_move *move, unsigned index, uint16_t digits) {
    rx_mask kept = {{0}};
    for (uint32_t row = 0; row < RX_FIRST_NON_ASCII; row += 16) {
        uint64_t whole = digits >> digit_of(row, index) & 1 ? UINT16_MAX : 0;
        kept.words[row / 64] |= (index + 1 == UNIT_DIGITS ? digits : whole) << row % 64;
    }
    for (uint32_t i = 0; i < move->pool->wide_count; i++) {
        kept.words[2] |= (uint64_t)(digits >> digit_of(move->pool->wide[i], index) & 1) << i;
    }
    rx_move_test(move, kept, true);
}

static const rx_term *step_unit(rx_move *move, const rx_term *texts, uint32_t unit) {
    texts = rx_step_hex_opener(move->pool, texts);
    for (unsigned i = 0; i < UNIT_DIGITS && texts != move->pool->nothing; i++) {
        uint16_t alike = UINT16_MAX;
        texts = rx_step_hex_digit(move->pool, texts, digit_of(unit, i), &alike);
        if (alike != UINT16_MAX && move->character < RX_FIRST_ASTRAL) {
            keep_digits(move, i, alike);
        } else if (alike != UINT16_MAX) {
            rx_move_single_out(move);
        }
    }
    return texts;
}

static const rx_term *step_short_escape(rx_move *move, const rx_term *texts) {
    const uint64_t controls = BIT('\b') | BIT('\f') | BIT('\n') | BIT('\r') | BIT('\t');
    if (!rx_move_is_among(move, controls | BIT('"') | BIT('/'), BIT('\\'))) {
        return move->pool->nothing;
    }
    rx_move_single_out(move);
    return rx_step(move->pool, rx_step(move->pool, texts, '\\'), short_letter(move->character));
}

static const rx_term *step_units(rx_move *move, const rx_term *texts) {
    uint32_t character = move->character;
    return rx_move_is_astral(move)
               ? step_unit(move, step_unit(move, texts, rx_high_surrogate(character)),
                           rx_low_surrogate(character))
               : step_unit(move, texts, character);
}

static const rx_term *step_raw(rx_move *move, const rx_term *texts) {
    return rx_move_is_among(move, UINT32_MAX | BIT('"'), BIT('\\')) ? move->pool->nothing
                                                                    : rx_step_in(move, texts);
}

const rx_term *rx_step_spelled(rx_move *move, const rx_term *spelled) {
    static const rx_term *(*const ways[])(rx_move *, const rx_term *) = {
        step_raw, step_short_escape, step_units};
    rx_pool *pool = move->pool;
    const rx_term *texts = spelled->parts[0];
    rx_spellings spellings = spelled->variant & ~RX_PADDED;
    size_t count = rx_term_may_start(texts, '\\') ? RX_COUNT(ways) : 1;
    if (count > 1 && spellings == RX_SHORTEST_SPELLING && !rx_move_is_among(move, UINT32_MAX, 0)) {
        count--;
    }
    const rx_term *next = pool->nothing;
    for (size_t i = 0; i < count && (spellings == RX_ALL_SPELLINGS || next == pool->nothing); i++) {
        next = rx_term_or(pool, next,
                          ways[spellings == RX_SHORTEST_SPELLING ? i : count - 1 - i](move, texts));
    }
    return inside_string(pool, next, spelled->variant);
}
