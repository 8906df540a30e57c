/* The rules for the members of an object. */
#include "adapt/rules.h"
#include "base/utf8.h"

enum { MOST_CHOICES = 6, MOST_NAMES = 40 };

static rx_tree *declared_in(rx_adapter *a, rx_tree *schema) {
    if (!rx_tree_get(schema, "properties")) {
        rx_tree_set(a->arena, schema, "properties", rx_new_map(&a->maker));
    }
    return rx_tree_get(schema, "properties");
}

/* Returns whether it is new, and its schema is known. */
static bool declare(rx_adapter *a, rx_tree *schema, rx_text name) {
    rx_tree *member = rx_tree_named(rx_tree_get(schema, "properties"), name)
                          ? NULL
                          : rx_schema_of_member(a, schema, name);
    if (member && !rx_tree_is_false(member)) {
        rx_tree_put(a->arena, declared_in(a, schema), name,
                    member->kind == RX_VALUE_MAP ? member : rx_new_map(&a->maker));
    }
    return member && !rx_tree_is_false(member);
}

static bool declare_required(rx_adapter *a, rx_tree *schema) {
    const rx_tree *required = rx_keyword_of(a, schema, RX_KW_REQUIRED);
    bool has_added = false;
    for (size_t i = 0; i < rx_tree_count(required); i++) {
        has_added |= declare(a, schema, rx_tree_at(required, i)->text);
    }
    if (has_added) {
        rx_record(a, required, RX_EDIT_PRESERVES, "declared the members that it names");
    }
    return has_added;
}

/* Makes the schema of each declared member say all that applies to it. */
static bool apply_patterns(rx_adapter *a, rx_tree *schema) {
    rx_tree *declared = rx_tree_get(schema, "properties");
    for (size_t i = 0; i < rx_tree_count(declared); i++) {
        rx_tree *whole = rx_schema_of_member(a, schema, rx_tree_members(declared)[i].key);
        if (!whole) {
            return false;
        }
        if (!rx_trees_equal(whole, rx_tree_at(declared, i))) {
            whole->parts = rx_tree_at(declared, i)->parts;
            rx_tree_members(declared)[i].value = whole;
        }
    }
    return true;
}

bool rx_close_object(rx_adapter *a, rx_tree *schema) {
    declare_required(a, schema);
    if (!apply_patterns(a, schema)) {
        return false;
    }
    declared_in(a, schema);
    rx_tree_remove(schema, "patternProperties");
    rx_tree_set(a->arena, schema, "additionalProperties", rx_new_boolean(&a->maker, false));
    return true;
}

static bool narrow_to_declared(rx_adapter *a, rx_tree *schema, const rx_tree *subject) {
    if (rx_is_closed(schema) || !rx_tree_count(rx_tree_get(schema, "properties")) ||
        !rx_close_object(a, schema)) {
        return false;
    }
    rx_record(a, subject, RX_EDIT_NARROWS, "the object now takes only its declared members");
    rx_simplify(a, schema);
    return true;
}

bool rx_remove_false_member(rx_adapter *a, rx_tree *holder, bool may_narrow) {
    const rx_tree *declared = rx_tree_get(holder, "properties");
    size_t count = rx_tree_count(declared);
    for (size_t i = 0; i < count; i++) {
        const rx_tree *member = rx_tree_at(declared, i);
        if (!rx_tree_is_false(member)) {
            continue;
        }
        a->maker.cause = member->parts;
        if (!rx_is_closed(holder)) {
            return may_narrow && narrow_to_declared(a, holder, member);
        }
        rx_record(a, member, RX_EDIT_PRESERVES, "removed, as the object takes no other members");
        rx_simplify(a, holder);
        return true;
    }
    return false;
}

static bool matches_every_name(rx_adapter *a, rx_text pattern) {
    rx_inspection *in = rx_inspection_begin(a->inspection, 0);
    const rx_term *names = rx_pattern_values(in, in->query->source, pattern);
    const rx_term *all = rx_pattern_values(in, in->query->source, rx_text_of(""));
    return names && all && rx_holds_more(&in->pool, all, names, RX_MAX_BLAME_STEPS) == RX_ABSENT;
}

/* What a member must meet so as to be valid whichever patterns its name matches. */
static rx_tree *strictest_of(rx_adapter *a, const rx_tree *schema, bool with_rest) {
    const rx_tree *patterns = rx_tree_get(schema, "patternProperties");
    rx_tree *all =
        rx_conjoin(a, with_rest ? rx_tree_get(schema, "additionalProperties") : NULL, NULL);
    for (size_t i = 0; i < patterns->members.count; i++) {
        all = rx_conjoin(a, rx_tree_at(patterns, i), all);
    }
    return all;
}

static bool rewrite_patterns(rx_adapter *a, rx_tree *schema, bool may_narrow) {
    const rx_tree *patterns = rx_tree_get(schema, "patternProperties");
    bool takes_all = patterns->members.count == 1 && patterns->kind == RX_VALUE_MAP &&
                     matches_every_name(a, rx_tree_members(patterns)[0].key);
    a->maker.cause = patterns->parts;
    if (patterns->kind != RX_VALUE_MAP || (!takes_all && !may_narrow)) {
        return false;
    }
    rx_tree *rest = strictest_of(a, schema, !takes_all);
    if (!takes_all && rx_tree_is_false(rest) && rx_tree_count(rx_tree_get(schema, "properties"))) {
        return narrow_to_declared(a, schema, patterns);
    }
    if (!takes_all && rx_tree_is_false(rest)) {
        return false;
    }
    if (!apply_patterns(a, schema)) {
        return false;
    }
    rx_record(a, patterns, takes_all ? RX_EDIT_PRESERVES : RX_EDIT_NARROWS,
              takes_all ? "became additionalProperties, as it matches every name"
                        : "is now asked of every undeclared member, whatever its name");
    rx_tree_exchange(a->arena, schema, "patternProperties", "additionalProperties", rest);
    return true;
}

/* Keeps the declared members whose names are valid. Returns false if that is not known. */
static bool keep_valid_names(rx_adapter *a, rx_tree *schema, const rx_schema *names) {
    rx_tree *declared = rx_tree_get(schema, "properties");
    rx_trees invalid = {0};
    for (size_t i = 0; i < rx_tree_count(declared); i++) {
        rx_inspection *in = rx_inspection_begin(a->inspection, 0);
        const rx_value *name = rx_string_instance(in, rx_tree_members(declared)[i].key);
        rx_answer answer = name ? rx_is_valid(in, names, name) : RX_UNSURE;
        if (answer == RX_UNSURE) {
            return false;
        }
        if (answer == RX_NO) {
            RX_PUSH(a->arena, invalid, rx_tree_at(declared, i));
        }
    }
    for (size_t i = 0; i < invalid.count; i++) {
        rx_replace_tree(invalid.items[i], rx_new_boolean(&a->maker, false));
    }
    return true;
}

static bool rewrite_names(rx_adapter *a, rx_tree *schema, const rx_tree *written, bool may_narrow) {
    const rx_schema *judged = rx_judged_schema(a, written);
    rx_tree *names = rx_flattened(a, written);
    const rx_tree *listed = rx_listed_values(a, names);
    const rx_tree *pattern = rx_tree_get(names, "pattern");
    bool is_map = !RX_HAS_KEYWORD(a, schema, RX_KW_PROPERTIES, RX_KW_PATTERN_PROPERTIES);
    if (is_map && rx_tree_is(pattern, RX_VALUE_STRING) && rx_types_of(names) & RX_TYPE_STRING &&
        rx_count_constraints(a, names) == 1 + (rx_tree_get(names, "type") != NULL)) {
        rx_tree *patterns = rx_new_map(&a->maker);
        rx_tree_put(a->arena, patterns, pattern->text,
                    rx_schema_of_member(a, schema, pattern->text));
        rx_record(a, written, RX_EDIT_PRESERVES, "became patternProperties");
        rx_tree_exchange(a->arena, schema, "propertyNames", "patternProperties", patterns);
        rx_tree_set(a->arena, schema, "additionalProperties", rx_new_boolean(&a->maker, false));
        return true;
    }
    bool is_exact =
        rx_is_closed(schema) || (listed && listed->members.count <= RX_MAX_LISTED_VALUES);
    if (!judged ||
        !(is_exact || (may_narrow && rx_tree_count(rx_tree_get(schema, "properties"))))) {
        return false;
    }
    rx_tree *copy = rx_copy_tree(&a->maker, schema);
    for (size_t i = 0; is_exact && i < rx_tree_count(listed); i++) {
        rx_text name = rx_tree_at(listed, i)->text;
        if (rx_tree_at(listed, i)->kind == RX_VALUE_STRING && !declare(a, copy, name) &&
            !rx_schema_of_member(a, copy, name)) {
            return false;
        }
    }
    if (schema == a->root || !rx_close_object(a, copy) || !keep_valid_names(a, copy, judged)) {
        return false;
    }
    rx_record(a, written, is_exact ? RX_EDIT_PRESERVES : RX_EDIT_NARROWS,
              "the object now takes only declared members with valid names");
    rx_tree_remove(copy, "propertyNames");
    rx_simplify(a, copy);
    rx_replace_tree(schema, copy);
    return true;
}

static rx_tree *required_in(rx_adapter *a, rx_tree *schema) {
    if (!rx_keyword_of(a, schema, RX_KW_REQUIRED)) {
        rx_tree_set(a->arena, schema, "required", rx_new_list(&a->maker));
    }
    return rx_tree_get(schema, "required");
}

bool rx_require_member(rx_adapter *a, rx_tree *schema, rx_text name) {
    bool is_new = !rx_list_has_text(required_in(a, schema), name);
    if (is_new) {
        rx_tree_append(a->arena, required_in(a, schema),
                       rx_new_tree(&a->maker, RX_VALUE_STRING, name));
    }
    return is_new;
}

rx_tree *rx_new_record(rx_adapter *a, rx_tree *members) {
    rx_tree *record = rx_new_map(&a->maker);
    rx_tree_set(a->arena, record, "type", rx_new_type(a, RX_TYPE_OBJECT));
    rx_tree_set(a->arena, record, "properties", members);
    for (size_t i = 0; i < members->members.count; i++) {
        rx_require_member(a, record, rx_tree_members(members)[i].key);
    }
    rx_tree_set(a->arena, record, "additionalProperties", rx_new_boolean(&a->maker, false));
    return record;
}

static size_t count_required(const rx_adapter *a, const rx_tree *schema) {
    const rx_tree *required = rx_keyword_of(a, schema, RX_KW_REQUIRED);
    rx_arena scratch = {0};
    rx_text_map names = {0};
    for (size_t i = 0; i < rx_tree_count(required); i++) {
        rx_text_map_put(&scratch, &names, rx_tree_at(required, i)->text, NULL);
    }
    rx_arena_free(&scratch);
    return names.count;
}

static void require_one(rx_adapter *a, rx_tree *schema, const rx_tree *declared) {
    rx_tree *branches = rx_new_list(&a->maker);
    for (size_t i = 0; i < declared->members.count; i++) {
        rx_tree *branch = rx_new_map(&a->maker);
        rx_tree_append(a->arena, required_in(a, branch),
                       rx_new_tree(&a->maker, RX_VALUE_STRING, rx_tree_members(declared)[i].key));
        rx_tree_append(a->arena, branches, branch);
    }
    rx_tree_exchange(a->arena, schema, "minProperties", "anyOf", branches);
}

static bool rewrite_least(rx_adapter *a, rx_tree *schema, const rx_tree *subject, bool may_narrow) {
    size_t least = rx_count_in(subject, SIZE_MAX);
    const rx_tree *declared = rx_tree_get(schema, "properties");
    size_t count = rx_tree_count(declared);
    if (least <= count_required(a, schema)) {
        rx_record(a, rx_tree_remove(schema, "minProperties"), RX_EDIT_PRESERVES,
                  "removed, as that many members are required");
        return true;
    }
    if (least == count && rx_is_closed(schema)) {
        for (size_t i = 0; i < count; i++) {
            rx_require_member(a, schema, rx_tree_members(declared)[i].key);
        }
        rx_record(a, rx_tree_remove(schema, "minProperties"), RX_EDIT_PRESERVES, "became required");
        return true;
    }
    if (least > count || !(may_narrow || rx_is_closed(schema))) {
        return false;
    }
    if (least == 1 && count <= MOST_CHOICES && !rx_tree_get(schema, "anyOf")) {
        rx_record(a, subject, rx_is_closed(schema) ? RX_EDIT_PRESERVES : RX_EDIT_NARROWS,
                  "became anyOf, with a branch that requires each declared member");
        require_one(a, schema, declared);
        return true;
    }
    if (!may_narrow) {
        return false;
    }
    for (size_t i = 0; i < count && count_required(a, schema) < least; i++) {
        rx_text name = rx_tree_members(declared)[i].key;
        if (rx_require_member(a, schema, name)) {
            rx_record(a, subject, RX_EDIT_NARROWS, "'%.*s' is now required", RX_TEXT_ARGS(name));
        }
    }
    return rx_tree_remove(schema, "minProperties");
}

/* A branch for each largest choice among the few members of a closed object. */
static bool choose_members(rx_adapter *a, rx_tree *schema, const rx_tree *subject) {
    const rx_tree *declared = rx_tree_get(schema, "properties");
    size_t count = declared->members.count;
    if (count > MOST_CHOICES || rx_tree_get(schema, "anyOf")) {
        return false;
    }
    rx_tree *branches = rx_new_list(&a->maker);
    for (unsigned chosen = 0; chosen < 1U << count; chosen++) {
        rx_tree *absent = rx_new_map(&a->maker);
        for (size_t i = 0; i < count; i++) {
            if (!(chosen >> i & 1)) {
                rx_tree_put(a->arena, absent, rx_tree_members(declared)[i].key,
                            rx_new_boolean(&a->maker, false));
            }
        }
        if (count - absent->members.count == rx_count_in(subject, 0)) {
            rx_tree *branch = rx_new_map(&a->maker);
            rx_tree_set(a->arena, branch, "properties", absent);
            rx_tree_append(a->arena, branches, branch);
        }
    }
    if (!branches->members.count) {
        return false;
    }
    rx_record(a, subject, RX_EDIT_PRESERVES,
              "became anyOf, with a branch for each choice of members");
    rx_tree_exchange(a->arena, schema, "maxProperties", "anyOf", branches);
    rx_push_into_branches(a, schema);
    return true;
}

static bool rewrite_most(rx_adapter *a, rx_tree *schema, const rx_tree *subject, bool may_narrow) {
    if (!rx_is_closed(schema)) {
        return may_narrow && narrow_to_declared(a, schema, subject);
    }
    if (rx_tree_count(rx_tree_get(schema, "properties")) > rx_count_in(subject, 0)) {
        return choose_members(a, schema, subject);
    }
    rx_record(a, rx_tree_remove(schema, "maxProperties"), RX_EDIT_PRESERVES,
              "removed, as no more members are allowed");
    return true;
}

typedef RX_VECTOR(rx_text) names;

/* Appends the names that `pattern` matches as a whole, if they are few. Returns whether it matches
 * no other. */
static bool list_names(rx_adapter *a, rx_text pattern, names *listed) {
    rx_inspection *in = rx_inspection_begin(a->inspection, 0);
    const rx_node *root = rx_parse_as_source(a, in->arena, pattern);
    if (!root || rx_node_width(root).min < 1 || rx_node_width(root).max > MOST_NAMES) {
        return false;
    }
    const char *whole = rx_format(a->arena, "^(?:%.*s)$", RX_TEXT_ARGS(pattern));
    const rx_term *all = rx_pattern_values(in, in->query->source, pattern);
    const rx_term *left = rx_pattern_values(in, in->query->source, rx_text_of(whole));
    const rx_term *found = in->pool.nothing;
    size_t start = listed->count;
    while (all && left && listed->count - start <= MOST_NAMES) {
        rx_evidence next = rx_search(&in->pool, left, found, RX_ALL_CHARACTERS, RX_MAX_BLAME_STEPS);
        if (next.outcome == RX_ABSENT) {
            bool is_all = rx_holds_more(&in->pool, all, found, RX_MAX_BLAME_STEPS) == RX_ABSENT;
            /* One text is a prefix or the like, and no name. */
            listed->count -= !is_all && listed->count == start + 1;
            return is_all;
        }
        if (next.outcome != RX_FOUND) {
            break;
        }
        const rx_term *word = in->pool.empty;
        for (size_t at = 0; at < next.text.length;) {
            word = rx_term_cat(&in->pool, word,
                               rx_term_character(&in->pool, rx_utf8_next(next.text, &at)));
        }
        found = rx_term_or(&in->pool, found, word);
        rx_text name = rx_text_copy(a->arena, next.text);
        RX_PUSH(a->arena, *listed, name);
    }
    listed->count = start;
    return false;
}

/* A document that can only be empty is of no use. */
static bool may_be_empty(const rx_adapter *a, const rx_tree *schema) {
    return schema != a->schema && !rx_count_in(rx_tree_get(schema, "minProperties"), 0);
}

static bool declare_names(rx_adapter *a, rx_tree *schema, bool may_narrow) {
    const rx_tree *patterns = rx_tree_get(schema, "patternProperties");
    bool is_exact = rx_tree_is_false(rx_tree_get(schema, "additionalProperties"));
    names listed = {0};
    for (size_t i = 0; i < patterns->members.count; i++) {
        is_exact &= list_names(a, rx_tree_members(patterns)[i].key, &listed);
    }
    if (!is_exact && !(may_narrow && (listed.count || may_be_empty(a, schema)))) {
        return false;
    }
    rx_tree *copy = rx_copy_tree(&a->maker, schema);
    for (size_t i = 0; i < listed.count; i++) {
        if (!declare(a, copy, listed.items[i]) && !rx_schema_of_member(a, copy, listed.items[i])) {
            return false;
        }
    }
    if (!rx_close_object(a, copy)) {
        return false;
    }
    rx_record(a, patterns, is_exact ? RX_EDIT_PRESERVES : RX_EDIT_NARROWS,
              is_exact       ? "became a declared member for each name that it matches"
              : listed.count ? "became a declared member for each name that it matches as a whole"
                             : "all its members are given up, as their names cannot be held to it");
    for (const char *const *key = RX_NAMES("properties", "additionalProperties"); *key; key++) {
        rx_tree_exchange(a->arena, schema, "patternProperties", *key, rx_tree_get(copy, *key));
    }
    return true;
}

static bool remove_patterns(rx_adapter *a, rx_tree *schema, bool may_narrow) {
    const rx_tree *patterns = rx_tree_get(schema, "patternProperties");
    a->maker.cause = patterns->parts;
    return patterns->kind == RX_VALUE_MAP &&
           (rewrite_patterns(a, schema, false) || declare_names(a, schema, false) ||
            (may_narrow && (rewrite_patterns(a, schema, true) || declare_names(a, schema, true))));
}

bool rx_rewrite_object(rx_adapter *a, const rx_schema_fault *fault, bool may_narrow) {
    rx_tree *schema = fault->schema;
    const rx_tree *subject = rx_tree_named(schema, fault->keyword);
    subject = subject ? subject : schema;
    a->maker.cause = subject->parts;
    switch (rx_constraint_named(a, fault->keyword)) {
    case RX_KW_PATTERN_PROPERTIES:
        return subject != schema && remove_patterns(a, schema, may_narrow);
    case RX_KW_PROPERTY_NAMES:
        return rewrite_names(a, schema, subject, may_narrow);
    case RX_KW_MIN_PROPERTIES:
        if (rx_is_closed(schema) && rx_tree_get(schema, "maxProperties")) {
            a->maker.cause = rx_tree_get(schema, "maxProperties")->parts;
            if (rewrite_most(a, schema, rx_tree_get(schema, "maxProperties"), false)) {
                return true;
            }
            a->maker.cause = subject->parts;
        }
        return rewrite_least(a, schema, subject, may_narrow);
    case RX_KW_MAX_PROPERTIES:
        return rewrite_most(a, schema, subject, may_narrow);
    default:
        break;
    }
    if (declare_required(a, schema) || rx_remove_false_member(a, schema, may_narrow)) {
        return true;
    }
    const rx_tree *rest = rx_tree_get(schema, "additionalProperties");
    bool has_declared = RX_HAS_KEYWORD(a, schema, RX_KW_PROPERTIES, RX_KW_PATTERN_PROPERTIES);
    if (rx_is_closed(schema) && !has_declared) {
        rx_record(a, rest, RX_EDIT_PRESERVES, "said that no member is declared");
        declared_in(a, schema);
        return true;
    }
    if (!fault->only_loses) {
        return (rx_tree_get(schema, "patternProperties") &&
                remove_patterns(a, schema, may_narrow)) ||
               (may_narrow && narrow_to_declared(a, schema, subject));
    }
    if (rest || rx_tree_count(rx_tree_get(schema, "properties")) ||
        rx_tree_get(schema, "patternProperties") ||
        rx_keyword_of(a, schema, RX_KW_UNEVALUATED_PROPERTIES)) {
        return false;
    }
    rx_record(a, subject, RX_EDIT_PRESERVES, "said that it takes any members");
    rx_tree_exchange(a->arena, schema, "properties", "additionalProperties",
                     rx_new_boolean(&a->maker, true));
    return true;
}
