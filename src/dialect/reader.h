/* How one regex parser reads each construct. rxcompat-dialect(5) describes every field. */
#ifndef RX_DIALECT_READER_H
#define RX_DIALECT_READER_H

#include "base/unicode/set.h"
#include "base/utf8.h"

typedef enum {
    RX_ASSERT_START,
    RX_ASSERT_END,
    RX_ASSERT_END_OR_FINAL_NEWLINE,
    RX_ASSERT_LINE_START,
    RX_ASSERT_LINE_START_NOT_END,
    RX_ASSERT_LINE_END,
    RX_ASSERT_CRLF_LINE_START,
    RX_ASSERT_CRLF_LINE_END,
    RX_ASSERT_BOUNDARY,
    RX_ASSERT_NOT_BOUNDARY,
    RX_ASSERT_NOT_BOUNDARY_IN_TEXT,
    RX_ASSERT_WORD_START,
    RX_ASSERT_WORD_END,
    RX_ASSERT_NO_WORD_BEFORE,
    RX_ASSERT_NO_WORD_AFTER,
    RX_ASSERT_IGNORED,
} rx_assertion;

/* One way to read what follows a backslash. */
typedef enum {
    RX_ESCAPE_REJECT,
    RX_ESCAPE_LITERAL,
    RX_ESCAPE_BACKSLASH,
    RX_ESCAPE_IGNORE,
    RX_ESCAPE_CHAR,
    RX_ESCAPE_SET,
    RX_ESCAPE_NOT_SET,
    RX_ESCAPE_TEXT,
    RX_ESCAPE_ASSERT,
    RX_ESCAPE_NAMED_BOUNDARY,
    RX_ESCAPE_HEX,
    RX_ESCAPE_HEX_BRACES,
    RX_ESCAPE_OCTAL,
    RX_ESCAPE_OCTAL_BYTE,
    RX_ESCAPE_OCTAL_BRACES,
    RX_ESCAPE_CONTROL,
    RX_ESCAPE_CHARACTER_NAME,
    RX_ESCAPE_PROPERTY,
    RX_ESCAPE_NOT_PROPERTY,
    RX_ESCAPE_BACKREFERENCE,
    RX_ESCAPE_NAMED_BACKREFERENCE,
    RX_ESCAPE_LITERAL_WITHOUT_NAMES,
    RX_ESCAPE_QUOTE,
    RX_ESCAPE_LINE_BREAK,
    RX_ESCAPE_OPAQUE,
    RX_ESCAPE_NEEDS,
    RX_ESCAPE_NOT_BEFORE,
    RX_ESCAPE_LITERAL_BEFORE,
    RX_ESCAPE_NO_LONE_BRACE,
    RX_ESCAPE_HEX_NAME,
    RX_ESCAPE_CODE_POINTS,
    RX_ESCAPE_CONTROL_TOGGLE,
    RX_ESCAPE_CONTROL_META,
    RX_ESCAPE_REFERENCE,
    RX_ESCAPE_SIGNED_REFERENCE,
    RX_ESCAPE_CALL,
    RX_ESCAPE_KEEP,
    RX_ESCAPE_OPAQUE_ASSERTION,
    RX_ESCAPE_LITERAL_OUTSIDE,
} rx_escape_form_kind;

/* Which numbers after a backslash refer to a group. */
typedef enum {
    RX_REFER_TO_ANY_GROUP,
    RX_REFER_TO_CLOSED_GROUP,
    RX_REFER_SMALL_OR_OPENED,
    RX_REFER_ONE_DIGIT_OR_OPENED,
} rx_reference_style;

typedef enum { RX_KEEP_ANYWHERE, RX_KEEP_OUTSIDE_LOOKAROUND } rx_keep_placement;

typedef struct rx_escape_form {
    rx_escape_form_kind kind;
    /* A code point, a count, an index into the reader's sets, or a member of an enum above. */
    uint32_t first, second;
    rx_text text;
    const struct rx_escape_form *next; /* tried if this one does not fit */
} rx_escape_form;

/* One for each ASCII character, and a last for all others. NULL rejects. */
typedef const rx_escape_form *rx_escape_table[RX_FIRST_NON_ASCII + 1];

typedef enum {
    RX_OPEN_REJECT,
    RX_OPEN_PLAIN,
    RX_OPEN_NAMED,
    RX_OPEN_ATOMIC,
    RX_OPEN_AHEAD,
    RX_OPEN_NOT_AHEAD,
    RX_OPEN_BEHIND,
    RX_OPEN_NOT_BEHIND,
    RX_OPEN_FLAGS,
    RX_OPEN_COMMENT,
    RX_OPEN_SKIP,
    RX_OPEN_BACKREFERENCE,
    RX_OPEN_CONDITIONAL,
    RX_OPEN_OPAQUE,
    RX_OPEN_OPAQUE_BODY,
    RX_OPEN_BRANCH_RESET,
    RX_OPEN_ANY_BACKREFERENCE,
    RX_OPEN_CALL,
    RX_OPEN_TEST_CONDITIONAL,
    RX_OPEN_FREE_CONDITIONAL,
    RX_OPEN_FAIL,
    RX_OPEN_VERB,
    RX_OPEN_CALLOUT,
    RX_OPEN_SETTING,
    RX_OPEN_OPAQUE_SETTING,
} rx_opener_kind;

typedef struct {
    rx_text text;
    rx_opener_kind kind;
} rx_opener;

typedef enum {
    RX_FLAG_REJECT,
    RX_FLAG_IGNORE_CASE,
    RX_FLAG_MULTILINE,
    RX_FLAG_DOT_ALL,
    RX_FLAG_VERBOSE,
    RX_FLAG_SWAP_GREED,
    RX_FLAG_CRLF,
    RX_FLAG_ASCII,
    RX_FLAG_NOT_ASCII,
    RX_FLAG_NOT_BYTES,
    RX_FLAG_DUPLICATE_NAMES,
    RX_FLAG_NO_EFFECT,
    RX_FLAG_OPAQUE,
    RX_FLAG_OPAQUE_OVERALL,
    RX_FLAG_VERBOSE_TWICE,
    RX_FLAG_NO_CAPTURE,
    RX_FLAG_RESET,
    RX_FLAG_SEGMENTS,
} rx_flag;

/* Ways in which an engine does not match as its own syntax says, in the order in which they take
 * effect. */
typedef enum {
    /* Picked by keys of their own in a reader. */
    RX_FAULT_LONG_FOLDS,
    RX_FAULT_UNSOUND_REPEATS,
    RX_FAULT_RESPELLED_CLASSES,
    RX_FAULT_TRANSLATION,
    /* Named in its `faults`. */
    RX_FAULT_FIRST_AHEAD,
    RX_FAULT_CASE_PAIRS,
    RX_FAULT_EMPTY_ROUNDS,
    RX_FAULT_SKIPPED_BRANCHES,
    RX_FAULT_DROPPED_GROUPS,
    RX_FAULT_LINE_BREAKS,
    RX_FAULT_CUT_BEHIND,
    RX_FAULT_FAILURE_BEHIND,
    RX_FAULT_OPTIONAL_BEHIND,
    RX_FAULT_EMPTY_AT_END,
    RX_FAULT_LEADING_DOT,
    RX_FAULT_UNIT_SEARCH,
    RX_FAULT_BYTE_SEARCH,
    RX_FAULT_WIDE_MEMBERS,
    RX_FAULT_MERGED_NEGATIONS,
    RX_FAULT_SURROGATE_GAP,
    RX_FAULT_CUT_RANGES,
    RX_FAULT_BYTE_NEGATION,
    RX_FAULT_BYTE_CLASSES,
    RX_FAULT_CUT_SETS,
    RX_FAULT_CROSSED_BRANCHES,
    RX_FAULT_INLINED_BRANCHES,
    RX_FAULT_PARTIAL_ROUNDS,
    RX_FAULT_PADDED_AHEAD,
    RX_FAULT_POSSESSIVE_CAPTURES,
    RX_FAULT_EMPTY_LOOPS,
    RX_FAULT_ENCLOSED_AHEAD,
    RX_FAULT_LISTED_CHARACTERS,
    RX_FAULT_UNSPLIT_CHARACTERS,
    /* Picked by a context. */
    RX_FAULT_SPACES,
    RX_FAULT_CUT,
    RX_FAULT_QUOTE_LEAK,
    RX_FAULT_REPEATS_IN_PLACE,
    RX_FAULT_PASTED_KEYS,
    RX_FAULT_COUNT,
} rx_fault;

/* A bit for each rx_fault. */
typedef uint64_t rx_faults;

static inline rx_faults rx_fault_if(bool picked, rx_fault fault) {
    return (rx_faults)picked << fault;
}

typedef struct {
    const char *name;
    rx_text definition;
    rx_set members;
} rx_named_set;

typedef struct {
    rx_text from, to;
} rx_rewrite;

typedef RX_VECTOR(rx_rewrite) rx_rewrites;
typedef RX_VECTOR(const char *) rx_strings;

typedef struct {
    const char *name;
    uint32_t unicode;
    bool utf16;
    uint32_t max_depth; /* 0 for no limit, as for the other maxima */
    uint32_t max_group_depth;
    rx_rewrites rewrites;
    RX_VECTOR(rx_named_set) sets;

    enum { RX_TRANSLATION_NONE, RX_TRANSLATION_UNCHECKED, RX_TRANSLATION_CHECKED } translation;
    bool lone_bracket, lone_brace, ends_at_nul;
    enum { RX_EMPTY_BRANCH_ANYWHERE, RX_EMPTY_BRANCH_LAST_IN_GROUP } empty_branch;
    rx_assertion caret, dollar, multiline_caret, multiline_dollar;

    rx_escape_table escapes, class_escapes;
    enum { RX_SURROGATES_KEEP, RX_SURROGATES_JOIN, RX_SURROGATES_REJECT } surrogates;
    bool beyond_unicode, narrow_hex, byte_escapes;
    uint32_t max_octal, max_code_point;

    bool loose_properties, prefixed_properties, short_properties;
    bool keyed_properties, caret_properties;
    enum { RX_UNEQUAL_REJECT, RX_UNEQUAL_NEGATES, RX_UNEQUAL_AS_EQUAL } unequal_properties;
    enum { RX_BARE_SCRIPT_REJECT, RX_BARE_SCRIPT, RX_BARE_SCRIPT_EXTENSIONS } bare_scripts;
    bool binary_properties, posix_properties, extensions_keep_script, keyed_scripts_only;
    enum { RX_NAMES_ANY, RX_NAMES_SHORT_CATEGORIES, RX_NAMES_ONE_EACH } property_names;
    rx_strings missing_properties, opaque_properties;

    enum {
        RX_EMPTY_CLASS_BRACKET,
        RX_EMPTY_CLASS_EMPTY,
        RX_EMPTY_CLASS_REJECT,
        RX_EMPTY_CLASS_ONLY_NEGATED,
    } empty_class;
    bool nested_classes, respelled_classes, verbose_classes;
    rx_strings class_operators;
    enum { RX_POSIX_NONE, RX_POSIX_KNOWN, RX_POSIX_STRICT, RX_POSIX_DELIMITED } posix_classes;
    bool posix_extras, short_ranges;
    enum { RX_DASH_REJECT, RX_DASH_JOINED, RX_DASH_SEPARATE } dash_after_set;
    bool dash_before_set;

    bool literal_braces;
    enum { RX_SPACES_NONE, RX_SPACES_AROUND_NUMBERS, RX_SPACES_ANYWHERE } brace_spaces;
    enum { RX_NO_MINIMUM_NEVER, RX_NO_MINIMUM_WITH_MAXIMUM, RX_NO_MINIMUM_ALWAYS } no_minimum;
    uint32_t max_count, max_count_product;
    bool tidy_counts, reversed_counts, plain_counts, detached_modifiers;
    bool repeat_past_flags, repeat_sees_into_groups;
    bool possessive, stacked_quantifiers, quantifier_slots, empty_braces;
    bool repeat_anchors, repeat_ahead, repeat_behind;

    RX_VECTOR(rx_opener) openers;
    bool empty_names, duplicate_names, comment_escapes;
    uint32_t max_name_bytes, max_behind;
    bool numbered_calls, names_hide_numbers, reference_levels, checks_recursion;
    enum {
        RX_BEHIND_ANY,
        RX_BEHIND_FIXED,
        RX_BEHIND_FIXED_BRANCHES,
        RX_BEHIND_BACKWARD
    } look_behind;

    rx_flag flags[RX_FIRST_NON_ASCII];
    enum {
        RX_FLAGS_ANYWHERE,
        RX_FLAGS_AT_START,
        RX_FLAGS_ONLY_FIRST,
        RX_FLAGS_OVERALL
    } flag_placement;
    enum {
        RX_FLAG_LISTS_DISTINCT,
        RX_FLAG_LISTS_CONSISTENT,
        RX_FLAG_LISTS_ANY,
        RX_FLAG_LISTS_NO_LONE_DASH,
        RX_FLAG_LISTS_NOT_EMPTY
    } flag_lists;
    bool flags_open_group;
    enum { RX_FOLD_SIMPLE, RX_FOLD_ASCII } fold;
    bool fold_sets, fold_classes;
    rx_strings also_fold;
    rx_rewrites long_folds;

    rx_rewrites unsound_repeats;
    uint32_t unrolled_counts; /* the largest that `crossed-branches` sees written out */
    rx_faults faults;
    enum { RX_SIZE_BYTECODE, RX_SIZE_BYTE_RANGES, RX_SIZE_STATES } size_unit;
    uint32_t max_size;
} rx_reader;

static inline bool rx_has_fault(const rx_reader *reader, rx_fault fault) {
    return reader->faults >> fault & 1;
}

/* NULL if the reader has no set of that name. */
const rx_named_set *rx_reader_set(const rx_reader *reader, rx_text name);
bool rx_strings_contain(const rx_strings *strings, rx_text wanted);

#endif
