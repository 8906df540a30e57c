/* Writes JSON that is valid, and valid UTF-8, whatever it is given. */
#ifndef RX_DOCUMENT_JSON_WRITER_H
#define RX_DOCUMENT_JSON_WRITER_H

#include "base/buffer.h"

/* Whether a "[" after `before` would start a command in a log of GitHub Actions or Azure. */
bool rx_opens_log_command(rx_text before);

/* Appends a string. Controls and lone surrogates are escaped; a stray byte becomes U+FFFD. */
void rx_json_text(rx_buffer *out, rx_text text);
/* A string, or null for NULL. */
void rx_json_string(rx_buffer *out, const char *string);

/* Appends the comma that the next item or member needs. Its list or object opened in `out`. */
void rx_json_next(rx_buffer *out);
/* Starts the next item, which is an object or a list. */
void rx_json_open(rx_buffer *out, char bracket);
/* Starts the next member of an object; its value must follow. */
void rx_json_key(rx_buffer *out, const char *key);
void rx_json_text_member(rx_buffer *out, const char *key, rx_text value);
void rx_json_string_member(rx_buffer *out, const char *key, const char *value);
void rx_json_number_member(rx_buffer *out, const char *key, size_t value);
void rx_json_boolean_member(rx_buffer *out, const char *key, bool value);
void rx_json_strings_member(rx_buffer *out, const char *key, const char *const *items,
                            size_t count);
/* Leaves the list open. */
void rx_json_list_member(rx_buffer *out, const char *key);

#endif
