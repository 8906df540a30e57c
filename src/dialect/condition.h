/* A test on the keywords of one schema object. rxcompat-keywords(5) has the notation. */
#ifndef RX_DIALECT_CONDITION_H
#define RX_DIALECT_CONDITION_H

#include "dialect/keywords.h"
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

    /* What follows from those. */
    uint64_t key_bits;     /* it finds nothing in a schema that has none of them */
    uint32_t operand_bits; /* for kinds of values, or classes of characters, by their order */
    double bound;          /* its first operand, if `has_bound` */
    bool has_bound;
    bool is_of_type;   /* it looks at the name in `type`, and at nothing else */
    uint8_t type_bits; /* then, the rx_type_names that pass */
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

#define RX_VALUE_KINDS                                                                             \
    "null boolean number whole integer fraction long string list map reference repeating "         \
    "non-type inner-pointer"

#define RX_CHARACTER_CLASSES "any quote backslash slash control anchor operator non-ascii"
/* A test has two more. */
#define RX_TEXT_CLASSES RX_CHARACTER_CLASSES " case-flag line-feed"
enum {
    RX_ANY_CHARACTER = 1 << 0,
    RX_QUOTES = 1 << 1,
    RX_BACKSLASHES = 1 << 2,
    RX_SLASHES = 1 << 3,
    RX_CONTROLS = 1 << 4,
    RX_ANCHORS = 1 << 5,
    RX_OPERATORS = 1 << 6,
    RX_NON_ASCII = 1 << 7,
    RX_CASE_FLAGS = 1 << 8,
    RX_LINE_FEEDS = 1 << 9,
};

/* The offset of the first byte of one of those `classes`; the length of `text` if there is none. */
size_t rx_find_character(rx_text text, uint32_t classes);

/* `type` may be NULL, or stands in for the schema's own. If the condition holds, `*blamed` is set
 * to the key of `schema` that its first test found, or NULL. `blamed` may be NULL. */
bool rx_condition_holds(const rx_condition *condition, const rx_value *schema, const char *type,
                        const rx_value **blamed);

/* Fills in what follows from the rest of a test, but for `operand_bits`. */
void rx_prepare_test(rx_test *test);

/* A schema that meets many conditions. */
typedef struct {
    const rx_value *schema;
    const char *type;  /* may be NULL, or stands in for the schema's own */
    uint64_t key_bits; /* one for each key, and for `type`; several keys may share one */
    uint8_t type_bit;  /* of the name of its type; 0 unless it has one of rx_type_names */
} rx_tested_schema;

rx_tested_schema rx_tested_schema_of(const rx_value *schema);
rx_tested_schema rx_tested_as(rx_tested_schema tested, const char *type);
/* As rx_condition_holds. */
bool rx_condition_holds_for(const rx_condition *condition, const rx_tested_schema *tested,
                            const rx_value **blamed);

/* What a schema must have for a condition to hold: one of those keys, and one of those types. */
typedef struct {
    uint64_t key_bits;
    uint8_t type_bits;
} rx_condition_needs;

rx_condition_needs rx_needs_of(const rx_condition *condition);
static inline bool rx_meets_needs(const rx_tested_schema *tested, rx_condition_needs needs) {
    return tested->key_bits & needs.key_bits && !(tested->type_bit & ~needs.type_bits);
}

#endif
