/* The formats of a structural tag, once their members are known to have the right shapes. */
#ifndef RX_GRAMMAR_TAG_FORMATS_H
#define RX_GRAMMAR_TAG_FORMATS_H

#include "dialect/server.h"
#include "dialect/tag_rules.h"
#include "grammar/grammar.h"

typedef RX_VECTOR(const rx_value *) rx_tag_words;

/* In the order in which a format without a type is tried. The last few are never guessed. */
typedef enum {
    RX_TAG_TAG,
    RX_TAG_CONSTANT,
    RX_TAG_SCHEMA,
    RX_TAG_ANY_TEXT,
    RX_TAG_SEQUENCE,
    RX_TAG_OR,
    RX_TAG_TRIGGERED,
    RX_TAG_SEPARATED,
    RX_TAG_OPTIONAL,
    RX_TAG_DISPATCH,
    RX_TAG_TOKEN_DISPATCH,
    RX_TAG_FIRST_NAMED,
    RX_TAG_PLUS = RX_TAG_FIRST_NAMED,
    RX_TAG_STAR,
    RX_TAG_REPEAT,
    RX_TAG_XML,
    RX_TAG_GRAMMAR,
    RX_TAG_REGEX,
    RX_TAG_TOKEN,
    RX_TAG_OTHER_TOKEN,
    RX_TAG_ANY_TOKENS,
    RX_TAG_TOKEN_TRIGGERED,
    RX_TAG_KIND_COUNT,
} rx_tag_kind;

/* One that an alias repeats is shared. */
typedef struct rx_tag_format {
    rx_tag_kind kind;
    const rx_value *map;
    /* Its text, schema, pattern, token or separator; of a tag, the begin. NULL for a schema that a
     * server fills in. */
    const rx_value *value;
    RX_VECTOR(const struct rx_tag_format *) parts;
    rx_tag_words triggers, excludes, ends;
    bool begins_with_token, ends_with_token;
    bool at_least_one, stops_after_first, is_lark;
    bool is_open; /* only the end of a tag shows where it stops */
    uint32_t min, max;
    const rx_value *unmodelled; /* the key of an option that changes its texts */
    const rx_value *ignored;    /* the same, if the backend does not read it */
} rx_tag_format;

typedef struct {
    rx_arena *arena;
    const rx_dialect *backend; /* NULL for what is meant */
    const rx_tag_rules *rules;
    const rx_hosted *hosted; /* zeroed without a server */
    rx_grammar_reading reading;
    rx_text_map parsed; /* by the address of the map */
    size_t size;        /* the formats and words that were parsed */
    uint32_t depth;
} rx_tag_reader;

static inline rx_grammar_place rx_tag_place(const rx_value *value) {
    return (rx_grammar_place){value, {0, (uint32_t)rx_value_text(value).length}};
}

/* Empty for an end that is null, false or the like. */
static inline rx_text rx_tag_word_text(const rx_value *word) {
    return rx_value_is(word, RX_VALUE_STRING) ? rx_value_text(word) : rx_text_of("");
}

/* Each ends the reading, unless it has ended, and returns false. */
bool rx_refuse_tag(rx_tag_reader *r, const rx_value *at, const char *reason, const char *help);
bool rx_leave_tag_unread(rx_tag_reader *r, const rx_value *at, const char *reason);
/* Adds a finding, whose message is the backend's title and then `effect`. Without a backend it does
 * nothing. `gained` is a witness, unless its data is NULL. */
void rx_add_tag_finding(rx_tag_reader *r, const rx_value *at, const char *effect,
                        rx_finding finding, rx_text gained);
/* The start of a string in quotes, for a message. */
const char *rx_quote_tag_word(rx_arena *arena, const rx_value *word);

/* The format of a whole tag of either form. NULL once the reading has ended. */
const rx_tag_format *rx_parse_tag(rx_tag_reader *r, const rx_value *tag);

#endif
