#include "base/buffer.h"

#include <string.h>

#include "base/memory.h"
#include "base/utf8.h"

void rx_buffer_add(rx_buffer *buffer, rx_text text) {
    size_t needed = buffer->length + text.length + 1;
    if (!buffer->data || needed > buffer->capacity) {
        buffer->capacity = needed + needed / 2 + 32;
        buffer->data = rx_realloc(buffer->data, buffer->capacity, 1);
    }
    if (text.length) {
        memcpy(buffer->data + buffer->length, text.data, text.length);
    }
    buffer->length += text.length;
    buffer->data[buffer->length] = '\0';
}

void rx_buffer_add_string(rx_buffer *buffer, const char *string) {
    rx_buffer_add(buffer, rx_text_of(string));
}

void rx_buffer_add_byte(rx_buffer *buffer, char byte) {
    rx_buffer_add(buffer, (rx_text){&byte, 1});
}

void rx_buffer_add_code_point(rx_buffer *buffer, uint32_t code_point) {
    char bytes[RX_UTF8_MAX_BYTES];
    rx_buffer_add(buffer, (rx_text){bytes, rx_utf8_encode(code_point, bytes)});
}

void rx_buffer_format(rx_buffer *buffer, const char *format, ...) {
    rx_arena scratch = {0};
    va_list arguments;
    va_start(arguments, format);
    rx_buffer_add_string(buffer, rx_vformat(&scratch, format, arguments));
    va_end(arguments);
    rx_arena_free(&scratch);
}

rx_text rx_buffer_text(const rx_buffer *buffer) {
    return (rx_text){buffer->data ? buffer->data : "", buffer->length};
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
