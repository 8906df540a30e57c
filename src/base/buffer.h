/* A growable byte string on the heap. */
#ifndef RX_BASE_BUFFER_H
#define RX_BASE_BUFFER_H

#include "base/text.h"

/* A zeroed buffer is empty. Once written to, `data` has a NUL after its `length` bytes. */
typedef struct {
    char *data;
    size_t length, capacity;
} rx_buffer;

/* Makes room for `more` bytes and a NUL. */
void rx_buffer_reserve(rx_buffer *buffer, size_t more);
void rx_buffer_add(rx_buffer *buffer, rx_text text);
static inline void rx_buffer_add_string(rx_buffer *buffer, const char *string) {
    rx_buffer_add(buffer, rx_text_of(string));
}
static inline void rx_buffer_add_byte(rx_buffer *buffer, char byte) {
    if (!buffer->data || buffer->length + 2 > buffer->capacity) {
        rx_buffer_reserve(buffer, 1);
    }
    char *end = buffer->data + buffer->length++;
    end[0] = byte;
    end[1] = '\0';
}
/* Appends the UTF-8 form of `code_point`. */
void rx_buffer_add_code_point(rx_buffer *buffer, uint32_t code_point);
void rx_buffer_format(rx_buffer *buffer, const char *format, ...) RX_PRINTF(2, 3);

/* The contents, valid until the buffer next changes. */
static inline rx_text rx_buffer_text(const rx_buffer *buffer) {
    return (rx_text){buffer->data ? buffer->data : "", buffer->length};
}
/* Moves the contents into `arena`, with a NUL after them, and frees the buffer. */
rx_text rx_buffer_finish(rx_buffer *buffer, rx_arena *arena);
void rx_buffer_free(rx_buffer *buffer);

#endif
