/* A value fails a schema if it fails one keyword. For each keyword whose failure a schema can
 * describe, that is one piece of the difference. */
#include "adapt/rules.h"

typedef struct {
    rx_adapter *a;
    const rx_tree *kept, *removed; /* flat, and without anyOf */
    rx_trees *pieces;
} difference;

static rx_tree *schema_with(rx_adapter *a, rx_types types, const char *key, rx_tree *value) {
    rx_tree *schema = rx_new_map(&a->maker);
    rx_tree_set(a->arena, schema, "type", rx_new_type(a, types));
    if (key) {
        rx_tree_set(a->arena, schema, key, value);
    }
    return schema;
}

static void add_piece(const difference *d, const rx_tree *failure) {
    rx_tree *piece = rx_conjoin(d->a, d->kept, failure);
    if (!rx_tree_is_false(piece)) {
        RX_PUSH(d->a->arena, *d->pieces, piece);
    }
}

/* That of an object whose member `name` meets `value`, and is there unless that is false. */
static void add_member_piece(const difference *d, rx_text name, rx_tree *value) {
    rx_adapter *a = d->a;
    rx_tree *properties = rx_new_map(&a->maker);
    rx_tree_put(a->arena, properties, name, value);
    rx_tree *failure = schema_with(a, RX_TYPE_OBJECT, "properties", properties);
    if (!rx_tree_is_false(value)) {
        rx_tree *required = rx_new_list(&a->maker);
        rx_tree_append(a->arena, required, rx_new_tree(&a->maker, RX_VALUE_STRING, name));
        rx_tree_set(a->arena, failure, "required", required);
    }
    add_piece(d, failure);
}

/* This and the next functions return whether they have added every way to fail. */
static bool fail_member(const difference *d, rx_text name, const rx_tree *wanted) {
    const rx_tree *own = rx_schema_of_member(d->a, d->kept, name);
    rx_trees values = {0};
    bool is_whole = own && rx_subtract(d->a, own, wanted, &values);
    for (size_t i = 0; i < values.count; i++) {
        add_member_piece(d, name, values.items[i]);
    }
    return is_whole;
}

static bool fail_members(const difference *d) {
    const rx_tree *declared = rx_tree_get(d->removed, "properties");
    const rx_tree *own = rx_tree_get(d->kept, "properties");
    bool has_rest = !rx_takes_anything(d->a, rx_tree_get(d->removed, "additionalProperties")) ||
                    rx_tree_count(rx_tree_get(d->removed, "patternProperties"));
    bool is_whole = !has_rest || rx_is_closed(d->kept);
    size_t count = rx_tree_count(declared);
    for (size_t i = 0; i < count + (has_rest ? rx_tree_count(own) : 0); i++) {
        rx_text name =
            (i < count ? rx_tree_members(declared)[i] : rx_tree_members(own)[i - count]).key;
        if (i < count || !rx_tree_named(declared, name)) {
            const rx_tree *wanted = rx_schema_of_member(d->a, d->removed, name);
            is_whole &= wanted && fail_member(d, name, wanted);
        }
    }
    return is_whole;
}

static bool fail_type(const difference *d) {
    rx_types others = rx_types_of(d->kept) & ~rx_types_of(d->removed);
    /* No type stands for the fractions alone. */
    bool is_whole = (others & RX_TYPE_NUMBER) != RX_TYPE_FRACTION;
    others &= is_whole ? RX_TYPE_ANY : ~(rx_types)RX_TYPE_FRACTION;
    if (others) {
        add_piece(d, schema_with(d->a, others, NULL, NULL));
    }
    return is_whole;
}

static bool fail_pattern(const difference *d, const rx_tree *pattern) {
    if (pattern->kind != RX_VALUE_STRING || !rx_can_be_nested(pattern->text)) {
        return false;
    }
    rx_buffer text = {0};
    rx_buffer_add_string(&text, "^(?![\\s\\S]*(?:");
    rx_buffer_add(&text, pattern->text);
    rx_buffer_add_string(&text, "))");
    rx_tree *opposite =
        rx_new_tree(&d->a->maker, RX_VALUE_STRING, rx_buffer_finish(&text, d->a->arena));
    add_piece(d, schema_with(d->a, RX_TYPE_STRING, "pattern", opposite));
    return true;
}

static bool fail_strings(const difference *d, const rx_tree *listed) {
    rx_buffer words = {0};
    for (size_t i = 0; i < listed->members.count; i++) {
        rx_text word = rx_tree_at(listed, i)->text;
        if (rx_tree_at(listed, i)->kind == RX_VALUE_STRING) {
            rx_buffer_add_string(&words, words.length ? "|" : "^(?:");
            for (size_t at = 0; at < word.length; at++) {
                rx_buffer_add_string(
                    &words, rx_byte_is_among(word.data[at], "\\^$.|?*+()[]{}") ? "\\" : "");
                rx_buffer_add_byte(&words, word.data[at]);
            }
        }
    }
    rx_buffer_add_string(&words, ")$");
    return fail_pattern(
        d, rx_new_tree(&d->a->maker, RX_VALUE_STRING, rx_buffer_finish(&words, d->a->arena)));
}

static bool fail_values(const difference *d) {
    rx_adapter *a = d->a;
    const rx_tree *listed = rx_listed_values(a, d->removed);
    if (!listed) {
        return false;
    }
    rx_tree *own = rx_listed_values(a, d->kept);
    rx_types touched = 0;
    for (size_t i = 0; !own && i < listed->members.count; i++) {
        rx_types type = rx_type_of_tree(rx_tree_at(listed, i));
        touched |= type & RX_TYPE_NUMBER ? RX_TYPE_NUMBER : type;
    }
    rx_types untouched = own ? 0 : rx_types_of(d->kept) & ~touched;
    if (untouched) {
        add_piece(d, schema_with(a, untouched, NULL, NULL));
    }
    if (!own) {
        own = rx_new_list(&a->maker);
        for (int value = 0; touched & RX_TYPE_BOOLEAN && value < 2; value++) {
            rx_tree_append(a->arena, own, rx_new_boolean(&a->maker, value));
        }
    }
    rx_tree *others = rx_new_list(&a->maker);
    for (size_t i = 0; i < own->members.count; i++) {
        if (!rx_list_has(listed, rx_tree_at(own, i))) {
            rx_tree_append(a->arena, others, rx_tree_at(own, i));
        }
    }
    rx_tree *failure = rx_new_map(&a->maker);
    rx_tree_set(a->arena, failure, "enum", others);
    if (others->members.count) {
        add_piece(d, failure);
    }
    if (touched & rx_types_of(d->kept) & RX_TYPE_STRING && fail_strings(d, listed)) {
        touched &= ~(rx_types)RX_TYPE_STRING;
    }
    return !(touched & rx_types_of(d->kept) & ~(rx_types)(RX_TYPE_BOOLEAN | RX_TYPE_NULL));
}

static bool fail_bound(const difference *d, rx_keyword keyword, rx_tree *value) {
    static const struct {
        rx_keyword keyword;
        int step;
        const char *opposite;
    } bounds[] = {
        {RX_KW_MINIMUM, 0, "exclusiveMaximum"},      {RX_KW_MAXIMUM, 0, "exclusiveMinimum"},
        {RX_KW_EXCLUSIVE_MINIMUM, 0, "maximum"},     {RX_KW_EXCLUSIVE_MAXIMUM, 0, "minimum"},
        {RX_KW_MIN_LENGTH, -1, "maxLength"},         {RX_KW_MAX_LENGTH, 1, "minLength"},
        {RX_KW_MIN_ITEMS, -1, "maxItems"},           {RX_KW_MAX_ITEMS, 1, "minItems"},
        {RX_KW_MIN_PROPERTIES, -1, "maxProperties"}, {RX_KW_MAX_PROPERTIES, 1, "minProperties"}};
    for (size_t i = 0; i < sizeof bounds / sizeof *bounds; i++) {
        size_t count = rx_count_in(value, SIZE_MAX);
        if (bounds[i].keyword != keyword || value->kind != RX_VALUE_NUMBER ||
            (bounds[i].step ? count > INT32_MAX : d->a->draft == RX_DRAFT_4)) {
            continue;
        }
        if (!bounds[i].step || count || bounds[i].step > 0) {
            rx_tree *limit = bounds[i].step
                                 ? rx_new_integer(&d->a->maker, (int64_t)count + bounds[i].step)
                                 : value;
            add_piece(d, schema_with(d->a, rx_keywords[keyword].types, bounds[i].opposite, limit));
        }
        return true;
    }
    return false;
}

static bool fail_keyword(const difference *d, rx_keyword keyword, rx_tree *value) {
    if (!keyword || !(rx_keywords[keyword].types & rx_types_of(d->kept)) ||
        RX_KEYWORD_IS_ANY(keyword, RX_KW_PROPERTIES, RX_KW_ADDITIONAL_PROPERTIES,
                          RX_KW_PATTERN_PROPERTIES)) {
        return true;
    }
    switch (keyword) {
    case RX_KW_TYPE:
        return fail_type(d);
    case RX_KW_ENUM:
    case RX_KW_CONST:
        return fail_values(d);
    case RX_KW_REQUIRED:
        for (size_t i = 0; i < value->members.count; i++) {
            add_member_piece(d, rx_tree_at(value, i)->text, rx_new_boolean(&d->a->maker, false));
        }
        return true;
    case RX_KW_PATTERN:
        return fail_pattern(d, value);
    case RX_KW_NOT:
        add_piece(d, value);
        return true;
    default:
        return fail_bound(d, keyword, value);
    }
}

static bool is_apart(rx_adapter *a, const rx_tree *first, const rx_tree *second) {
    rx_trees shared = {0};
    return rx_alternatives_of(a, rx_conjoin(a, first, second), &shared) && !shared.count;
}

static bool subtract_one(difference d) {
    if (is_apart(d.a, d.kept, d.removed)) {
        rx_tree *all = rx_copy_tree(&d.a->maker, d.kept);
        RX_PUSH(d.a->arena, *d.pieces, all);
        return true;
    }
    bool is_whole = true;
    for (size_t i = 0; i < d.removed->members.count; i++) {
        rx_tree_member member = rx_tree_members(d.removed)[i];
        rx_keyword keyword = rx_constraint_named(d.a, member.key);
        /* What the kept schema asks as well cannot fail. */
        bool is_shared = rx_keywords[keyword].kind != RX_KEYWORD_CHILD && keyword != RX_KW_IF &&
                         keyword != RX_KW_THEN && keyword != RX_KW_ELSE &&
                         d.a->draft != RX_DRAFT_4 &&
                         rx_trees_equal(member.value, rx_tree_named(d.kept, member.key));
        is_whole &= is_shared || fail_keyword(&d, keyword, member.value);
    }
    return (!(rx_types_of(d.kept) & RX_TYPE_OBJECT) || fail_members(&d)) && is_whole;
}

bool rx_subtract(rx_adapter *a, const rx_tree *kept, const rx_tree *removed, rx_trees *pieces) {
    rx_trees left = {0};
    rx_trees unwanted = {0};
    if (rx_takes_anything(a, removed) || rx_trees_equal(kept, removed)) {
        return true;
    }
    if (!rx_may_grow(a) || !rx_alternatives_of(a, kept, &left) ||
        !rx_alternatives_of(a, removed, &unwanted)) {
        return false;
    }
    bool is_whole = true;
    a->depth++;
    for (size_t i = 0; i < unwanted.count; i++) {
        rx_trees next = {0};
        for (size_t j = 0; j < left.count; j++) {
            is_whole &= rx_may_grow(a) &&
                        subtract_one((difference){a, left.items[j], unwanted.items[i], &next});
        }
        is_whole &= next.count <= RX_MAX_PIECES;
        next.count = next.count > RX_MAX_PIECES ? RX_MAX_PIECES : next.count;
        left = next;
    }
    a->depth--;
    for (size_t i = 0; i < left.count; i++) {
        RX_PUSH(a->arena, *pieces, left.items[i]);
    }
    return is_whole;
}
