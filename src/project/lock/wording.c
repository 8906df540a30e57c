#include "project/lock/wording.h"

#include "base/buffer.h"

const char *rx_text_or_none(rx_arena *arena, rx_text text) {
    return text.length ? rx_text_copy(arena, text).data : "none";
}

const char *rx_lock_noun(const rx_lock_entry *entry) {
    return entry->kind == RX_LOCKED_ORDER ? "order dependence" : rx_locked_kind_names[entry->kind];
}

const char *rx_lock_subject(rx_arena *arena, const rx_lock_entry *entry,
                            const rx_lock_result *result) {
    if (!result->finding->keyword.length && result->at.length) {
        return rx_format(arena, "the %s at %s", rx_lock_noun(entry),
                         rx_text_or_none(arena, result->at));
    }
    if (!result->finding->keyword.length) {
        return entry->kind == RX_LOCKED_ORDER ? "the choice of a backend"
                                              : rx_format(arena, "the %s", rx_lock_noun(entry));
    }
    return rx_format(arena, "'%s'%s%s", rx_text_or_none(arena, result->finding->keyword),
                     result->at.length ? " at " : "",
                     result->at.length ? rx_text_or_none(arena, result->at) : "");
}

rx_text rx_lock_outcome(rx_arena *arena, const rx_lock_result *result) {
    rx_buffer out = {0};
    rx_buffer_add(&out, result->finding->verdict);
    for (size_t i = 0; i < result->finding->rules.count; i++) {
        if (!i) {
            rx_buffer_format(&out, " (%s",
                             result->finding->level ? rx_severity_name(result->finding->level)
                                                    : "suppressed");
        }
        rx_buffer_add_string(&out, i ? ", " : ": ");
        rx_buffer_add(&out, result->finding->rules.items[i]);
    }
    rx_buffer_add_string(&out, result->finding->rules.count ? ")" : "");
    if (result->finding->backend.length) {
        rx_buffer_add_string(&out, " with ");
        rx_buffer_add(&out, result->finding->backend);
    }
    return rx_buffer_finish(&out, arena);
}

const char *rx_lock_describe_result(rx_arena *arena, const rx_lock_entry *entry,
                                    const rx_lock_result *result) {
    return rx_format(arena, "%s on %s: %s", rx_lock_subject(arena, entry, result),
                     rx_text_or_none(arena, result->finding->target),
                     rx_lock_outcome(arena, result).data);
}
