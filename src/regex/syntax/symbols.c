#include "regex/syntax/symbols.h"

static void make_room(rx_arena *arena, rx_symbols *symbols, size_t added) {
    enum { SPARE = 4 }; /* for what is put after a pattern */
    if (symbols->capacity - symbols->count < added) {
        symbols->capacity = symbols->count * 2 + added + SPARE;
        rx_symbol *items = rx_arena_take(arena, symbols->capacity * sizeof *items);
        symbols->items =
            symbols->count ? memcpy(items, symbols->items, symbols->count * sizeof *items) : items;
    }
}

void rx_symbols_add_written(rx_arena *arena, rx_symbols *symbols, rx_text pattern, rx_span part) {
    make_room(arena, symbols, part.end > part.start ? part.end - part.start : 0);
    for (size_t offset = part.start; offset < part.end;) {
        uint32_t start = (uint32_t)offset;
        uint32_t code_point = rx_utf8_next(pattern, &offset);
        RX_PUSH(arena, *symbols, (rx_symbol){code_point, {start, (uint32_t)offset}});
    }
}

void rx_symbols_add_inserted(rx_arena *arena, rx_symbols *symbols, rx_text text, rx_span origin) {
    for (size_t offset = 0; offset < text.length;) {
        RX_PUSH(arena, *symbols, (rx_symbol){rx_utf8_next(text, &offset), origin});
    }
}

bool rx_symbols_match(const rx_symbols *symbols, size_t at, rx_text text, size_t *end) {
    for (size_t offset = 0; offset < text.length; at++) {
        if (at >= symbols->count || symbols->items[at].code_point != rx_utf8_next(text, &offset)) {
            return false;
        }
    }
    *end = at;
    return true;
}

/* Rewriting sees a character, or a backslash with the character after it, as one unit. */
static rx_symbols rewrite(rx_arena *arena, rx_symbols symbols, const rx_reader *reader) {
    rx_symbols result = {0};
    make_room(arena, &result, symbols.count);
    bool may_open[UINT8_MAX + 1] = {false}; /* by the low byte of a character */
    for (size_t i = 0; i < reader->rewrites.count; i++) {
        may_open[(uint8_t)rx_utf8_next(reader->rewrites.items[i].from, &(size_t){0})] = true;
    }
    for (size_t at = 0; at < symbols.count;) {
        size_t end = at + 1 + (symbols.items[at].code_point == '\\' && at + 1 < symbols.count);
        for (size_t i = may_open[(uint8_t)symbols.items[at].code_point] ? reader->rewrites.count
                                                                        : 0;
             at < end && i-- > 0;) {
            const rx_rewrite *rule = &reader->rewrites.items[i];
            size_t matched = 0;
            if (rx_symbols_match(&symbols, at, rule->from, &matched) && matched == end) {
                rx_span origin = {symbols.items[at].span.start, symbols.items[end - 1].span.end};
                rx_symbols_add_inserted(arena, &result, rule->to, origin);
                at = end;
            }
        }
        for (; at < end; at++) {
            RX_PUSH(arena, result, symbols.items[at]);
        }
    }
    return result;
}

static rx_symbols split_astral(rx_arena *arena, rx_symbols symbols) {
    rx_symbols result = {0};
    make_room(arena, &result, symbols.count);
    for (size_t i = 0; i < symbols.count; i++) {
        rx_symbol symbol = symbols.items[i];
        if (symbol.code_point >= RX_FIRST_ASTRAL) {
            RX_PUSH(arena, result, (rx_symbol){rx_high_surrogate(symbol.code_point), symbol.span});
            symbol.code_point = rx_low_surrogate(symbol.code_point);
        }
        RX_PUSH(arena, result, symbol);
    }
    return result;
}

rx_symbols rx_symbols_prepare(rx_arena *arena, rx_symbols symbols, const rx_reader *reader) {
    if (reader->rewrites.count > 0) {
        symbols = rewrite(arena, symbols, reader);
    }
    bool has_astral = false;
    for (size_t i = 0; reader->utf16 && i < symbols.count; i++) {
        has_astral |= symbols.items[i].code_point >= RX_FIRST_ASTRAL;
    }
    return has_astral ? split_astral(arena, symbols) : symbols;
}
