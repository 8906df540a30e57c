/* The tree that JSON and YAML documents are read into. Every value knows its place. */
#ifndef RX_DOCUMENT_VALUE_H
#define RX_DOCUMENT_VALUE_H

#include "base/text.h"
#include "document/layout.h"

typedef enum {
    RX_VALUE_NULL,
    RX_VALUE_BOOLEAN,
    RX_VALUE_NUMBER,
    RX_VALUE_STRING,
    RX_VALUE_LIST,
    RX_VALUE_MAP,
    RX_VALUE_UNKNOWN, /* in source code, an expression; its text is as written */
} rx_value_kind;

/* Values live in the arena of their document and may borrow from its text. */
typedef struct rx_value rx_value;

static inline rx_value_kind rx_value_kind_of(const rx_value *value) {
    return value->kind == RX_VALUE_LANDMARKED ? RX_VALUE_STRING : (rx_value_kind)value->kind;
}
static inline bool rx_value_is_collection(const rx_value *value) {
    return value->kind == RX_VALUE_LIST || value->kind == RX_VALUE_MAP;
}
/* The decoded text of any scalar, as written for those that are not strings; not terminated by
 * NUL. Empty for a list or a map. */
static inline rx_text rx_value_text(const rx_value *value) {
    return rx_value_is_collection(value) ? (rx_text){"", 0} : (rx_text){value->text, value->length};
}
/* Where the value starts in the document's text, in bytes. A YAML alias has the offset of its
 * anchor's value. Aliases make a small file a huge tree, so a walk must not enter a place twice. */
static inline size_t rx_value_offset(const rx_value *value) {
    return value->offset;
}

/* The items of a list or the members of a map, in file order; 0 for a scalar. */
static inline size_t rx_value_count(const rx_value *value) {
    if (!rx_value_is_collection(value)) {
        return 0;
    }
    return value->kind == RX_VALUE_MAP ? value->length / 2 : value->length;
}
/* Item `index` of a list, or the value of member `index` of a map. */
static inline const rx_value *rx_value_at(const rx_value *value, size_t index) {
    return rx_stored_child(value, value->kind == RX_VALUE_MAP ? index * 2 + 1 : index);
}
static inline const rx_value *rx_value_key_at(const rx_value *map, size_t index) {
    return rx_stored_child(map, index * 2);
}
/* The text of that key; empty if `collection` is a list. */
static inline rx_text rx_value_name_at(const rx_value *collection, size_t index) {
    return collection->kind == RX_VALUE_MAP ? rx_value_text(rx_value_key_at(collection, index))
                                            : (rx_text){"", 0};
}
/* The last member named `key`. NULL if there is none, or if `map` is NULL or not a map. */
const rx_value *rx_value_get(const rx_value *map, const char *key);

/* Whether a map may have members that are not written in it, or lend its own to another map:
 * through YAML's merge key, or a spread in code. */
bool rx_value_shares_members(const rx_value *map);
/* Whether it is a map in code that may have members which are not seen. `map` may be NULL. */
bool rx_value_gains_members(const rx_value *map);

/* As rx_value_get, but the key itself. */
const rx_value *rx_value_key(const rx_value *map, const char *key);
/* The key of a value that is that of a member. */
static inline const rx_value *rx_key_before(const rx_value *value) {
    return value - 1;
}
/* Which member of `map` has this very `key`, counting from 1; 0 if `key` is NULL. */
unsigned rx_member_number(const rx_value *map, const rx_value *key);

/* False if `value`, which may be NULL, is no finite number. */
bool rx_value_number(const rx_value *value, double *number);
/* Leaves `*count` as it is unless `value`, which may be NULL, is a whole number that fits. */
bool rx_value_uint32(const rx_value *value, uint32_t *count);
bool rx_is_whole_number(double number);
/* Whether `value` is not NULL and is of `kind`. */
static inline bool rx_value_is(const rx_value *value, rx_value_kind kind) {
    return value && rx_value_kind_of(value) == kind;
}
/* Whether `value` is the boolean true, in any spelling. */
bool rx_value_is_true(const rx_value *value);
/* "a string", "a list" and so on, for messages. */
const char *rx_value_kind_name(rx_value_kind kind);

/* The bytes of `document`, the text that `scalar` was read from, that spell the bytes `decoded`
 * of its text. An empty span stays empty. Takes time in proportion to `decoded.end`. */
rx_span rx_value_locate(const rx_value *scalar, rx_text document, rx_span decoded);
/* `string`, or a copy in `arena` for which rx_value_locate takes little time anywhere. The copy
 * cannot go into a collection. */
const rx_value *rx_value_with_landmarks(rx_arena *arena, const rx_value *string, rx_text document);

#endif
