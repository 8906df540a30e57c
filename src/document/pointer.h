/* Finds the parts of a document by name and by JSON Pointer (RFC 6901). */
#ifndef RX_DOCUMENT_POINTER_H
#define RX_DOCUMENT_POINTER_H

#include "base/buffer.h"
#include "base/text_map.h"
#include "document/value.h"

/* Start with `{.arena = arena}`. What is searched with it must outlive it. */
typedef struct {
    rx_arena *arena;
    rx_text_map indexes; /* of the large lists and maps that have been searched */
} rx_member_index;

/* As rx_value_get, and in constant time after the first. */
const rx_value *rx_member_named(rx_member_index *lookup, const rx_value *map, rx_text name);
/* Likewise the last item of `list` whose text is `text`; NULL if there is none, or no list. */
const rx_value *rx_item_spelled(rx_member_index *lookup, const rx_value *list, rx_text text);
/* Takes the first step off `*pointer`, which is not empty, and appends it without its escapes. */
void rx_take_pointer_name(rx_buffer *name, rx_text *pointer);
/* Takes it off likewise, and returns where it leads. */
const rx_value *rx_take_pointer_step(rx_member_index *lookup, const rx_value *value,
                                     rx_text *pointer);
/* NULL if it leads nowhere. `value` may be NULL. */
const rx_value *rx_value_at_pointer(rx_member_index *lookup, const rx_value *value,
                                    rx_text pointer);

/* Appends "/" and the escaped `key`. */
void rx_add_pointer_step(rx_buffer *pointer, rx_text key);
/* The same for the key or the number of a member of `collection`. */
void rx_add_member_step(rx_buffer *pointer, const rx_value *collection, size_t index);

#endif
