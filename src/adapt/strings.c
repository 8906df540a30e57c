/* The rules for patterns, lengths and formats. Lengths and formats become a pattern, which the next
 * round judges and mends like any other. */
#include "adapt/rules.h"
#include "base/memory.h"
#include "check/find_fix.h"
#include "document/json_writer.h"

/* Two longer patterns do not become one that a backend can read. */
enum { LONGEST_JOINED = 130 };
/* A backend makes states for each round of a count. */
enum { LONGEST_COUNTED = 2000 };

static const char *quoted(rx_adapter *a, rx_text text) {
    rx_buffer json = {0};
    rx_json_text(&json, text);
    return rx_buffer_finish(&json, a->arena).data;
}

static void remove_lengths(rx_adapter *a, rx_tree *schema, rx_tree *pattern) {
    for (const char *const *key = RX_NAMES("minLength", "maxLength"); *key; key++) {
        const rx_tree *length = rx_tree_remove(schema, *key);
        rx_add_parts(a->arena, pattern, length ? length->parts : NULL);
    }
}

/* With no other member allowed, and none declared, a narrower key only takes members away. */
static bool key_may_narrow(const rx_tree *schema) {
    return rx_tree_is_false(rx_tree_get(schema, "additionalProperties")) &&
           rx_tree_count(rx_tree_get(schema, "patternProperties")) == 1 &&
           !rx_tree_count(rx_tree_get(schema, "properties"));
}

/* Returns NULL if the new key is taken. */
static rx_tree *rename_key(rx_tree *patterns, rx_text old, rx_text new) {
    for (size_t i = 0; !rx_tree_named(patterns, new) && i < patterns->members.count; i++) {
        if (rx_text_equal(rx_tree_members(patterns)[i].key, old)) {
            rx_tree_rename(patterns, i, new);
            return rx_tree_at(patterns, i);
        }
    }
    return NULL;
}

bool rx_rewrite_pattern(rx_adapter *a, rx_checker *checker, const rx_schema_fault *fault,
                        bool may_narrow) {
    if (!fault->item) {
        return false;
    }
    rx_arena scratch = {0};
    rx_entry entry = *fault->item->entry;
    /* The rounds see to it that nothing around the schema wants it to fail. */
    entry.narrowing_widens = !may_narrow || (fault->key.data && !key_may_narrow(fault->schema));
    rx_outcome outcome = rx_check(checker, &scratch, (rx_item){entry.constraint, &entry});
    rx_fix fix = rx_fix_for(
        checker, &scratch, &outcome,
        (rx_fix_options){.may_drop_lengths = true, .prefers_exact = entry.narrowing_widens});
    rx_text text = fix.kind ? rx_text_copy(a->arena, fix.pattern) : fix.pattern;
    rx_tree *subject =
        !fix.kind ? NULL
        : fault->key.data
            ? rename_key(rx_tree_get(fault->schema, "patternProperties"), fault->key, text)
        : entry.schema ? rx_tree_get(fault->schema, "pattern")
                       : fault->schema;
    if (subject && !fault->key.data) {
        subject->text = text;
    }
    if (subject && fix.folds_lengths) {
        remove_lengths(a, fault->schema, subject);
    }
    if (subject && fix.kind == RX_FIX_NARROWS) {
        rx_record(a, subject, RX_EDIT_NARROWS, "became the pattern %s, which gives up %.*s",
                  quoted(a, text), RX_TEXT_ARGS(fix.given_up.text));
    } else if (subject) {
        rx_record(a, subject, RX_EDIT_PRESERVES, "became the pattern %s", quoted(a, text));
    }
    rx_arena_free(&scratch);
    return subject;
}

/* Returns whether it could be joined with the pattern that is there. */
static bool put_in_place_of_format(rx_adapter *a, rx_tree *schema, const char *text) {
    rx_tree *own = rx_new_map(&a->maker);
    rx_tree *added = rx_new_map(&a->maker);
    rx_tree *known = rx_tree_get(schema, "pattern");
    if (known) {
        rx_tree_set(a->arena, own, "pattern", known);
    }
    rx_tree_set(a->arena, added, "pattern", rx_new_string(&a->maker, text));
    const rx_tree *both = rx_conjoin(a, added, own);
    if (rx_tree_get(both, "allOf") || !rx_tree_get(both, "pattern")) {
        return false;
    }
    rx_tree_exchange(a->arena, schema, "format", "pattern", rx_tree_get(both, "pattern"));
    return true;
}

static bool holds_all(rx_adapter *a, rx_text wider, rx_text narrower) {
    rx_inspection *in = rx_inspection_begin(a->inspection, 0);
    const rx_term *all = rx_pattern_values(in, in->query->source, wider);
    const rx_term *some = rx_pattern_values(in, in->query->source, narrower);
    return all && some && rx_holds_more(&in->pool, some, all, RX_MAX_BLAME_STEPS) == RX_ABSENT;
}

static bool rewrite_format(rx_adapter *a, rx_tree *schema, bool may_narrow) {
    const rx_tree *format = rx_tree_get(schema, "format");
    const rx_tree *known = rx_tree_get(schema, "pattern");
    bool is_exact = false;
    const char *pattern = format ? rx_pattern_for_format(format->text, 0, &is_exact) : NULL;
    if (!pattern) {
        return false;
    }
    a->maker.cause = format->parts;
    if (known && holds_all(a, rx_text_of(pattern), known->text)) {
        rx_add_parts(a->arena, rx_tree_get(schema, "pattern"), format->parts);
        rx_record(a, rx_tree_remove(schema, "format"), RX_EDIT_PRESERVES,
                  "removed, as the pattern asks for as much");
        return true;
    }
    if (!(is_exact || may_narrow)) {
        return false;
    }
    const char *within = known ? pattern : NULL;
    for (size_t i = 1; within && !holds_all(a, known->text, rx_text_of(within)); i++) {
        within = rx_pattern_for_format(format->text, i, &is_exact);
    }
    if (within) {
        pattern = within;
        rx_add_parts(a->arena, rx_tree_get(schema, "format"), known->parts);
        rx_tree_remove(schema, "pattern");
    } else if (known && strlen(pattern) > LONGEST_JOINED) {
        return false;
    }
    if (!put_in_place_of_format(a, schema, pattern)) {
        return false;
    }
    rx_record(a, format, is_exact ? RX_EDIT_PRESERVES : RX_EDIT_NARROWS,
              is_exact ? "became a pattern" : "became a pattern for its usual forms, in ASCII");
    return true;
}

/* Each is the most that some backend takes, or compiles in time, in some place. 0 if none is left.
 */
static uint32_t next_limit(rx_width lengths) {
    static const uint32_t limits[] = {LONGEST_COUNTED, 500, 200, 64};
    for (size_t i = 0; lengths.max != RX_UNBOUNDED && i < RX_COUNT(limits); i++) {
        if (lengths.max > limits[i] && lengths.min <= limits[i]) {
            return limits[i];
        }
    }
    return 0;
}

static rx_width lengths_of(const rx_tree *schema) {
    size_t least = rx_count_in(rx_tree_get(schema, "minLength"), 0);
    const rx_tree *most = rx_tree_get(schema, "maxLength");
    size_t longest = rx_count_in(most, SIZE_MAX);
    return (rx_width){least < INT32_MAX ? (uint32_t)least : INT32_MAX, !most ? RX_UNBOUNDED
                                                                       : longest < INT32_MAX
                                                                           ? (uint32_t)longest
                                                                           : INT32_MAX};
}

static bool lower_length(rx_adapter *a, rx_tree *schema) {
    const rx_tree *most = rx_tree_get(schema, "maxLength");
    uint32_t limit = next_limit(lengths_of(schema));
    if (limit) {
        a->maker.cause = most->parts;
        rx_record(a, most, RX_EDIT_NARROWS, "lowered to %u", limit);
        rx_tree_set(a->arena, schema, "maxLength", rx_new_integer(&a->maker, limit));
    }
    return limit;
}

static bool fit_counts(rx_adapter *a, rx_tree *schema, rx_width lengths) {
    rx_tree *pattern = rx_tree_get(schema, "pattern");
    rx_text fitted = rx_tree_is(pattern, RX_VALUE_STRING) && lengths.min <= RX_MAX_REPEAT_COUNT
                         ? rx_pattern_within(a, pattern->text, lengths)
                         : (rx_text){0};
    if (fitted.data) {
        pattern->text = fitted;
        remove_lengths(a, schema, pattern);
        rx_record(a, pattern, RX_EDIT_NARROWS,
                  "became the pattern %s, whose parts share the length", quoted(a, fitted));
    }
    return fitted.data;
}

static bool share_lengths(rx_adapter *a, rx_tree *schema) {
    rx_width lengths = lengths_of(schema);
    lengths.max = next_limit(lengths) == LONGEST_COUNTED ? LONGEST_COUNTED : lengths.max;
    return RX_HAS_KEYWORD(a, schema, RX_KW_MIN_LENGTH, RX_KW_MAX_LENGTH) &&
           fit_counts(a, schema, lengths);
}

/* For a pattern whose counts are too large. */
static bool shorten_pattern(rx_adapter *a, rx_tree *schema) {
    const rx_tree *pattern = rx_tree_get(schema, "pattern");
    rx_arena scratch = {0};
    const rx_node *root = pattern ? rx_parse_as_source(a, &scratch, pattern->text) : NULL;
    rx_width lengths = lengths_of(schema);
    uint32_t limit = root ? next_limit(rx_node_width(root)) : 0;
    rx_arena_free(&scratch);
    lengths.max = lengths.max < limit ? lengths.max : limit;
    return limit && fit_counts(a, schema, lengths);
}

/* A backend that breaks JSON for a length counts raw text, where an escape is no one character. */
static bool rewrite_lengths(rx_adapter *a, rx_tree *schema) {
    const rx_tree *most = rx_tree_get(schema, "maxLength");
    rx_width lengths = lengths_of(schema);
    lengths.max = next_limit(lengths) == LONGEST_COUNTED ? LONGEST_COUNTED : lengths.max;
    if (lengths.min > RX_MAX_REPEAT_COUNT || (most && lengths.max > RX_MAX_REPEAT_COUNT)) {
        return false;
    }
    bool is_lowered = lengths.max < lengths_of(schema).max;
    a->maker.cause = (most ? most : rx_tree_get(schema, "minLength"))->parts;
    rx_tree *pattern =
        rx_new_string(&a->maker, rx_format(a->arena, "^[^\"\\\\\\x00-\\x1F]{%u,%s}$", lengths.min,
                                           most ? rx_format(a->arena, "%u", lengths.max) : ""));
    rx_record(a, pattern, RX_EDIT_NARROWS,
              "became a pattern, which gives up quotes, backslashes and line breaks%s",
              is_lowered
                  ? rx_format(a->arena, ", and texts of more than %u characters", lengths.max)
                  : "");
    rx_tree_exchange(a->arena, schema, most ? "maxLength" : "minLength", "pattern", pattern);
    remove_lengths(a, schema, pattern);
    return true;
}

bool rx_rewrite_string(rx_adapter *a, rx_checker *checker, const rx_schema_fault *fault,
                       bool may_narrow) {
    rx_tree *schema = fault->schema;
    bool is_on_length = RX_TEXT_IS_ANY(fault->keyword, "minLength", "maxLength");
    const rx_tree *format = rx_tree_get(schema, "format");
    bool is_alone = !rx_tree_get(schema, "pattern") && !(format && rx_find_format(format->text));
    /* Without a rival keyword, a length that is passed over or is slow is too large. */
    if (is_on_length && is_alone && fault->rule != rx_rule_at(RX_RULE_BROKEN_KEYWORD)) {
        return may_narrow && lower_length(a, schema);
    }
    bool is_on_pattern = rx_text_is(fault->keyword, "pattern") &&
                         fault->rule != rx_rule_at(RX_RULE_CONSTRAINT_DROPPED);
    if (is_on_pattern) {
        return may_narrow && !fault->only_loses &&
               (share_lengths(a, schema) || shorten_pattern(a, schema));
    }
    if (rewrite_format(a, schema, may_narrow) ||
        (is_on_length && is_alone && may_narrow && rx_tree_named(schema, fault->keyword) &&
         rewrite_lengths(a, schema))) {
        return true;
    }
    return rx_rewrite_pattern(a, checker, fault, false) ||
           (may_narrow &&
            (share_lengths(a, schema) || rx_rewrite_pattern(a, checker, fault, true)));
}
