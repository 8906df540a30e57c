/* The lines of a lock's text, for what YAML's values do not tell. Results borrow from `text`. */
#include <string.h>

#include "project/lock/format.h"

static bool ends_line(char byte) {
    return byte == '\n' || byte == '\r';
}

static rx_text rest_of_line(rx_text text, size_t start) {
    size_t end = start;
    while (end < text.length && !ends_line(text.data[end])) {
        end++;
    }
    return rx_text_slice(text, start, end);
}

rx_text rx_lock_line_at(rx_text text, size_t offset) {
    while (offset && !ends_line(text.data[offset - 1])) {
        offset--;
    }
    return rest_of_line(text, offset);
}

rx_text rx_lock_without_blanks(rx_text text) {
    while (rx_text_starts_with(text, " ") || rx_text_starts_with(text, "\t")) {
        text = rx_text_slice(text, 1, text.length);
    }
    while (rx_text_ends_with(text, " ") || rx_text_ends_with(text, "\t")) {
        text.length--;
    }
    return text;
}

static rx_text after(rx_text text, size_t start) {
    return rx_lock_without_blanks(rx_text_slice(text, start, text.length));
}

rx_text rx_lock_uncut_reason(rx_text text, const rx_value *key, rx_text reason) {
    size_t start = rx_value_offset(key);
    if (!rx_text_starts_with(rx_text_slice(text, start, text.length), RX_LOCK_REASON_KEY)) {
        return (rx_text){0};
    }
    rx_text written = after(rest_of_line(text, start), strlen(RX_LOCK_REASON_KEY));
    bool is_cut = written.length > reason.length &&
                  rx_text_equal(rx_text_slice(written, 0, reason.length), reason) &&
                  rx_text_starts_with(after(written, reason.length), "#");
    return is_cut ? written : (rx_text){0};
}
