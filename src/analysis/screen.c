#include "analysis/screen.h"

rx_syntax_error rx_screen_pattern(rx_arena *arena, const rx_dialect *dialect, rx_context context,
                                  rx_text pattern) {
    const rx_handlings *screens = &dialect->screens[context];
    rx_syntax_error error = {0};
    for (size_t i = 0; !error.reason && i < screens->count; i++) {
        error = rx_parse(arena, screens->items[i].reader, pattern).error;
    }
    return error;
}
