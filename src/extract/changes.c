#include "extract/changes.h"

#include "extract/request_body.h"

typedef struct {
    rx_text_map keys;
    bool has_any_key, has_request_field;
} change;

static change *change_of(const rx_changes *changes, uint32_t opener) {
    return rx_text_map_get(&changes->literals, RX_BYTES_OF(opener));
}

void rx_mark_changed(rx_changes *changes, uint32_t opener, rx_text key) {
    change *found = change_of(changes, opener);
    if (!found) {
        found = RX_NEW(changes->arena, change);
        rx_text_map_put(changes->arena, &changes->literals, RX_BYTES_OF(opener), found);
    }
    if (key.data) {
        rx_text_map_put(changes->arena, &found->keys, key, found);
        found->has_request_field |= rx_may_be_request_field(key);
    } else {
        found->has_any_key = true;
    }
}

bool rx_is_changed(const rx_changes *changes, uint32_t opener) {
    return change_of(changes, opener) != NULL;
}

bool rx_may_gain_members(const rx_changes *changes, uint32_t opener, bool is_request) {
    const change *found = change_of(changes, opener);
    return found && (!is_request || found->has_any_key || found->has_request_field);
}

bool rx_is_replaced(const rx_changes *changes, uint32_t opener, rx_text key, bool is_blank) {
    const change *found = change_of(changes, opener);
    if (!found) {
        return false;
    }
    bool is_named = rx_text_map_get(&found->keys, key) != NULL;
    if (is_blank || RX_TEXT_IS_ANY(key, "tools", "tool_choice", "strict", "parallel_tool_calls")) {
        return is_named || found->has_any_key;
    }
    return is_named && RX_TEXT_IS_ANY(key, "type", "name", "choice", "enum", "required");
}
