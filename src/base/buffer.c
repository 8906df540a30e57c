#include "base/buffer.h"

#include <stdio.h>
#include <string.h>

#include "base/memory.h"
#include "base/utf8.h"

void rx_buffer_reserve(rx_buffer *buffer, size_t more) {
    enum { SPARE_BYTES = 100 };
    size_t needed = buffer->length + more + 1;
    if (!buffer->data || needed > buffer->capacity) {
        buffer->capacity = needed + buffer->length / 2 + SPARE_BYTES;
        buffer->data = rx_realloc(buffer->data, buffer->capacity, 1);
        buffer->data[buffer->length] = '\0';
    }
}

void rx_buffer_add(rx_buffer *buffer, rx_text text) {
    rx_buffer_reserve(buffer, text.length);
    if (text.length) {
        memcpy(buffer->data + buffer->length, text.data, text.length);
    }
    buffer->length += text.length;
    buffer->data[buffer->length] = '\0';
}

void rx_buffer_add_code_point(rx_buffer *buffer, uint32_t code_point) {
    rx_buffer_reserve(buffer, RX_UTF8_MAX_BYTES);
    buffer->length += rx_utf8_encode(code_point, buffer->data + buffer->length);
    buffer->data[buffer->length] = '\0';
}

/* An argument may point into the buffer, so the text is made elsewhere. */
void rx_buffer_format(rx_buffer *buffer, const char *format, ...) {
    enum { USUAL_BYTES = 512 };
    char usual[USUAL_BYTES];
    va_list arguments;
    va_start(arguments, format);
    int length = vsnprintf(usual, sizeof usual, format, arguments);
    va_end(arguments);
    if (length < USUAL_BYTES) {
        rx_buffer_add_string(buffer, length > 0 ? usual : "");
        return;
    }
    rx_arena scratch = {0};
    va_start(arguments, format);
    rx_buffer_add_string(buffer, rx_vformat(&scratch, format, arguments));
    va_end(arguments);
    rx_arena_free(&scratch);
}

rx_text rx_buffer_finish(rx_buffer *buffer, rx_arena *arena) {
    rx_text copy = rx_text_copy(arena, rx_buffer_text(buffer));
    rx_buffer_free(buffer);
    return copy;
}

void rx_buffer_free(rx_buffer *buffer) {
    rx_free(buffer->data);
    *buffer = (rx_buffer){0};
}
