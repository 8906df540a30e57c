#include "extract/outline.h"

#include <string.h>

#include "document/code_value.h"
#include "document/marks.h"

typedef struct {
    rx_text_map on_the_way; /* the names through which some pointer passes */
    rx_marks entered;
} outliner;

static void note_pointers(outliner *o, rx_text text) {
    size_t start = 0; /* of the current name, if within a pointer */
    for (size_t at = 1; at < text.length; at++) {
        if (text.data[at] == '/' && (start || text.data[at - 1] == '#')) {
            if (start) {
                rx_text_map_put(o->entered.arena, &o->on_the_way, rx_text_slice(text, start, at),
                                o);
            }
            start = at + 1;
        } else if (strchr("\"'\r\n", text.data[at])) {
            start = 0;
        }
    }
}

/* A pointer spells other names with escapes, so they are taken to be on the way. */
static bool is_on_the_way(const outliner *o, rx_text name) {
    return rx_text_map_get(&o->on_the_way, name) || rx_text_contains(name, "/");
}

static const rx_value *outline(outliner *o, const rx_value *value, bool is_kept) {
    if (!rx_value_is(value, RX_VALUE_MAP) || (is_kept && !rx_marks_set(&o->entered, value, 0))) {
        return value;
    }
    rx_arena *arena = o->entered.arena;
    RX_VECTOR(const rx_value *) members = {0};
    for (size_t i = 0; is_kept && i < rx_value_count(value); i++) {
        const rx_value *key = rx_value_key_at(value, i);
        const rx_value *member =
            outline(o, rx_value_at(value, i), is_on_the_way(o, rx_value_text(key)));
        RX_PUSH(arena, members, key);
        RX_PUSH(arena, members, member);
    }
    return rx_code_collection(arena, RX_VALUE_MAP, rx_value_offset(value), members.items,
                              members.count);
}

const rx_value *rx_outline_of(rx_arena *arena, const rx_value *root, rx_text text) {
    outliner o = {.entered.arena = arena};
    note_pointers(&o, text);
    return outline(&o, root, true);
}
