/* A test on the keywords of one schema object. rxcompat-keywords(5) has the notation. */
#ifndef RX_DIALECT_CONDITION_H
#define RX_DIALECT_CONDITION_H

#include "dialect/reader.h"
#include "document/value.h"

typedef enum {
    RX_TEST_PRESENT,
    RX_TEST_VALUE,  /* = */
    RX_TEST_MEMBER, /* ~ */
    RX_TEST_KIND,   /* : */
    RX_TEST_ABOVE,  /* > */
    RX_TEST_BELOW,  /* < */
    RX_TEST_HOLDS,  /* ^ */
    RX_TEST_NAMES,  /* % */
    RX_TEST_TEXTS,  /* & */
} rx_test_kind;

/* It holds if one of the keywords is present and passes. */
typedef struct {
    rx_strings keywords, operands;
    const char
        *parent; /* the keyword whose schema, or one of whose branches, has them; may be NULL */
    rx_test_kind kind;
    bool negated;         /* the whole test */
    bool negated_operand; /* the comparison alone, so the keyword must still be there */
    uint64_t key_bits;    /* it finds nothing in a schema that has none of them */
} rx_test;

typedef RX_VECTOR(rx_test) rx_tests;

/* It holds if all the tests of one alternative do, or if it has no alternative. */
typedef RX_VECTOR(rx_tests) rx_condition;

/* What @NAME stands for. Of two with one name, the later counts. */
typedef struct {
    const char *name;
    rx_strings words;
} rx_word_list;

typedef RX_VECTOR(rx_word_list) rx_word_lists;

#define RX_CHARACTER_CLASSES "any quote backslash slash control anchor operator non-ascii"

/* The offset of the first byte of one of those `classes`; the length of `text` if there is none. */
size_t rx_find_character(rx_text text, const rx_strings *classes);

/* `type` may be NULL, or stands in for the schema's own. If the condition holds, `*blamed` is set
 * to the key of `schema` that its first test found, or NULL. `blamed` may be NULL. */
bool rx_condition_holds(const rx_condition *condition, const rx_value *schema, const char *type,
                        const rx_value **blamed);

/* A bit for each key of `schema`, and for `type`. Several keys may share one. */
uint64_t rx_key_bits(const rx_value *schema);
uint64_t rx_key_bit(rx_text key);
/* The same as rx_condition_holds, and faster where one schema meets many conditions. */
bool rx_condition_holds_with(const rx_condition *condition, const rx_value *schema,
                             uint64_t key_bits, const char *type, const rx_value **blamed);

#endif
