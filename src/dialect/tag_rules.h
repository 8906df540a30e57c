/* How a backend reads a structural tag. rxcompat-grammars(5) has every field. */
#ifndef RX_DIALECT_TAG_RULES_H
#define RX_DIALECT_TAG_RULES_H

#include "dialect/reader.h"

/* How the triggers and the excluded texts are looked for in free text. */
typedef enum {
    RX_SEARCH_EXACT,
    /* Only the longest start of a word is followed, so a word within another is missed. */
    RX_SEARCH_LONGEST,
    RX_SEARCH_LONGEST_OR_EXCLUDED, /* the same, but no excluded text is missed */
    RX_SEARCH_RESTARTING, /* after a mismatch, a word can only start at that very character */
} rx_word_search;

typedef struct rx_tag_rules {
    bool builds_lark;   /* of `structures` alone; no other field counts then */
    rx_strings formats; /* the types that it knows */
    rx_strings options; /* the members that not every release reads, as TYPE.MEMBER */
    rx_strings styles;
    uint32_t max_depth; /* 0 for no limit */
    rx_word_search search;
    bool takes_several_ends;
    bool refuses_empty_texts;   /* as a constant or a separator */
    bool refuses_text_options;  /* any member of an any_text but its type */
    bool refuses_no_whitespace; /* a max_whitespace_cnt below 1 */
    bool needs_xml_object;      /* as the type of a qwen_xml_parameter */
    bool ends_open_content;     /* content of no fixed end takes the end of its tag itself */
} rx_tag_rules;

#endif
