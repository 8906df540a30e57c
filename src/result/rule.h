/* The named causes of findings. Names are part of the interface: add, but never rename. */
#ifndef RX_RESULT_RULE_H
#define RX_RESULT_RULE_H

#include "base/text.h"

typedef enum {
    RX_RULE_ANCHOR,
    RX_RULE_ATOMIC_GROUP,
    RX_RULE_BACKREFERENCE,
    RX_RULE_BROKEN_KEYWORD,
    RX_RULE_CASE_FOLDING,
    RX_RULE_CLASS_SYNTAX,
    RX_RULE_CLOSED_OBJECT,
    RX_RULE_CONSTRAINT_DROPPED,
    RX_RULE_CUT_AFTER_ESCAPE,
    RX_RULE_DEAD_TRIGGER,
    RX_RULE_DIGIT_CLASS,
    RX_RULE_DOT,
    RX_RULE_EMPTY_LANGUAGE,
    RX_RULE_EMPTY_RULE,
    RX_RULE_EMPTY_SCHEMA,
    RX_RULE_ESCAPE,
    RX_RULE_EXAMPLE_CONTRADICTED,
    RX_RULE_EXAMPLE_GAINED,
    RX_RULE_EXAMPLE_LOST,
    RX_RULE_GREEDY_TERMINAL,
    RX_RULE_HIDDEN_KEYWORD,
    RX_RULE_IGNORED_FIELD,
    RX_RULE_IGNORED_KEYWORD,
    RX_RULE_INLINE_FLAGS,
    RX_RULE_INVALID_JSON,
    RX_RULE_INVALID_PATTERN,
    RX_RULE_JSON_ESCAPE,
    RX_RULE_LAZY_QUANTIFIER,
    RX_RULE_LEAKY_GROUP,
    RX_RULE_LEFTMOST_FIRST,
    RX_RULE_LITERAL_BRACE,
    RX_RULE_LOOKAROUND,
    RX_RULE_LOST_DOCUMENT,
    RX_RULE_LOST_FLAGS,
    RX_RULE_MISREAD_GRAMMAR,
    RX_RULE_NAMED_GROUP,
    RX_RULE_NOT_ANALYSABLE,
    RX_RULE_ORDER_DEPENDENCE,
    RX_RULE_OTHER_SYNTAX,
    RX_RULE_PASTED_PATTERN,
    RX_RULE_POSIX_CLASS,
    RX_RULE_QUANTIFIER,
    RX_RULE_QUOTE_LEAK,
    RX_RULE_REFUSED_GRAMMAR,
    RX_RULE_REFUSED_REQUEST,
    RX_RULE_SET_OPERATION,
    RX_RULE_SLOW_COMPILE,
    RX_RULE_SPACE_CLASS,
    RX_RULE_SPECIAL_TOKEN,
    RX_RULE_SPLIT_CHARACTER,
    RX_RULE_STOPS_AFTER_MATCH,
    RX_RULE_UNCONSTRAINED_TOOL,
    RX_RULE_UNESCAPED_JSON,
    RX_RULE_UNGROUPED_ALTERNATION,
    RX_RULE_UNICODE_PROPERTY,
    RX_RULE_UNMEASURED,
    RX_RULE_UNPARSED_GRAMMAR,
    RX_RULE_UNPROVED,
    RX_RULE_UNSUPPORTED_KEYWORD,
    RX_RULE_UNUSED_IGNORE,
    RX_RULE_UNUSED_RULE,
    RX_RULE_UTF16_UNITS,
    RX_RULE_WHOLE_MATCH,
    RX_RULE_WORD_BOUNDARY,
    RX_RULE_WORD_CLASS,
    RX_RULE_COUNT,
} rx_rule_id;

typedef struct {
    const char *name;
    const char *summary;     /* one line, without a full stop */
    const char *explanation; /* one paragraph, not wrapped */
    const char *help;        /* what to do, without a full stop */
    /* Arguments of `rxcompat check` that show the rule. Without a context, `pattern` is the text
     * of an inventory file; with a file name in its place, it is the text of that file. */
    struct {
        const char *pattern, *context, *from, *to;
    } example;
} rx_rule;

size_t rx_rule_count(void);
/* `index` is an rx_rule_id; they are in order of name. */
const rx_rule *rx_rule_at(size_t index);
/* NULL if no rule has that name. */
const rx_rule *rx_rule_find(rx_text name);
rx_rule_id rx_rule_id_of(const rx_rule *rule);
/* Says that there is no rule `name`, and suggests one. */
const char *rx_unknown_rule_message(rx_arena *arena, rx_text name);

#endif
