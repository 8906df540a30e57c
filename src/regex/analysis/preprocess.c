/* The text that a backend makes of a pattern before anything parses it. */
#include "regex/analysis/checks.h"

rx_span rx_part_used(const rx_handling *handling, rx_text pattern) {
    bool opens = rx_text_starts_with(pattern, "^");
    bool closes = rx_text_ends_with(pattern, "$");
    bool cuts = handling->strips_anchors == RX_STRIP_EACH ||
                (handling->strips_anchors == RX_STRIP_PAIR && opens && closes);
    return (rx_span){cuts && opens, (uint32_t)pattern.length - (cuts && closes)};
}

rx_syntax rx_parse_preprocessed(rx_arena *arena, const rx_handling *handling,
                                const rx_reader *reader, rx_text pattern, const char *before,
                                const char *after) {
    rx_span part = rx_part_used(handling, pattern);
    rx_symbols symbols = {0};
    rx_symbols_add_inserted(arena, &symbols, rx_text_of(before), (rx_span){part.start, part.start});
    rx_symbols_add_written(arena, &symbols, pattern, part);
    rx_symbols_add_inserted(arena, &symbols, rx_text_of(after), (rx_span){part.end, part.end});
    return rx_parse_symbols(arena, reader, symbols);
}
