/* Checks the shape of each member of a structural tag. */
#include "grammar/tag/formats.h"

enum { MOST_DEPTH = 150 };

static const char *const type_names[RX_TAG_KIND_COUNT] = {
    [RX_TAG_TAG] = "tag",
    [RX_TAG_CONSTANT] = "const_string",
    [RX_TAG_SCHEMA] = "json_schema",
    [RX_TAG_ANY_TEXT] = "any_text",
    [RX_TAG_SEQUENCE] = "sequence",
    [RX_TAG_OR] = "or",
    [RX_TAG_TRIGGERED] = "triggered_tags",
    [RX_TAG_SEPARATED] = "tags_with_separator",
    [RX_TAG_OPTIONAL] = "optional",
    [RX_TAG_DISPATCH] = "dispatch",
    [RX_TAG_TOKEN_DISPATCH] = "token_dispatch",
    [RX_TAG_PLUS] = "plus",
    [RX_TAG_STAR] = "star",
    [RX_TAG_REPEAT] = "repeat",
    [RX_TAG_XML] = "qwen_xml_parameter",
    [RX_TAG_GRAMMAR] = "grammar",
    [RX_TAG_REGEX] = "regex",
    [RX_TAG_TOKEN] = "token",
    [RX_TAG_OTHER_TOKEN] = "exclude_token",
    [RX_TAG_ANY_TOKENS] = "any_tokens",
    [RX_TAG_TOKEN_TRIGGERED] = "token_triggered_tags",
};

typedef enum { ANY_STRING, FULL_STRING, TOKEN } word_shape;

typedef struct {
    const rx_tag_format *format; /* NULL if it is refused */
    rx_grammar_error error;
    uint32_t depth; /* at which it was parsed */
} parse_result;

static const rx_tag_format *parse_format(rx_tag_reader *r, const rx_value *map);

static bool knows_kind(const rx_tag_reader *r, rx_tag_kind kind) {
    return !r->backend || rx_strings_contain(&r->rules->formats, rx_text_of(type_names[kind]));
}

static bool refuse_shape(rx_tag_reader *r, const rx_value *at, const char *name,
                         const char *shape) {
    return rx_refuse_tag(r, at, rx_format(r->arena, "`%s` needs %s here", name, shape),
                         rx_format(r->arena, "write %s", shape));
}

static const rx_value *required(rx_tag_reader *r, const rx_value *map, const char *name) {
    const rx_value *value = rx_value_get(map, name);
    if (!value) {
        rx_refuse_tag(r, map, rx_format(r->arena, "this has no `%s`", name),
                      rx_format(r->arena, "add `%s`", name));
    }
    return value;
}

static bool is_map(rx_tag_reader *r, const rx_value *value, const char *what) {
    return (rx_value_is(value, RX_VALUE_MAP) && !rx_value_gains_members(value)) ||
           rx_refuse_tag(r, value, rx_format(r->arena, "%s must be an object", what),
                         "write an object");
}

static bool is_count(const rx_value *value) {
    double number = 0;
    return rx_value_number(value, &number) && number >= 0 && number <= INT32_MAX &&
           rx_is_whole_number(number);
}

static bool is_integer(const rx_value *value) {
    rx_text text = rx_value_text(value);
    return rx_value_is(value, RX_VALUE_NUMBER) && rx_text_skip_to(text, 0, ".eE") == text.length;
}

static bool is_word(rx_tag_reader *r, const rx_value *value, const char *name, word_shape shape) {
    static const char *const shapes[] = {"a string", "a string that is not empty",
                                         "the number or the name of a token"};
    r->size += 1 + rx_value_text(value).length;
    bool fits = rx_value_is(value, RX_VALUE_STRING)
                    ? shape == ANY_STRING || rx_value_text(value).length
                    : shape == TOKEN && is_count(value);
    return fits || refuse_shape(r, value, name, shapes[shape]);
}

static bool take_word(rx_tag_reader *r, const rx_value *map, const char *name, word_shape shape,
                      const rx_value **word) {
    *word = required(r, map, name);
    return *word && is_word(r, *word, name, shape);
}

static const rx_value *full_list(rx_tag_reader *r, const rx_value *map, const char *name) {
    const rx_value *list = required(r, map, name);
    bool fits = list && ((rx_value_is(list, RX_VALUE_LIST) && rx_value_count(list)) ||
                         refuse_shape(r, list, name, "a list that is not empty"));
    return fits ? list : NULL;
}

/* `list` may be NULL. */
static bool take_words(rx_tag_reader *r, const rx_value *list, const char *name, word_shape shape,
                       rx_tag_words *words) {
    if (list && !rx_value_is(list, RX_VALUE_LIST)) {
        return refuse_shape(r, list, name, "a list");
    }
    for (size_t i = 0; list && i < rx_value_count(list); i++) {
        if (!is_word(r, rx_value_at(list, i), name, shape)) {
            return false;
        }
        RX_PUSH(r->arena, *words, rx_value_at(list, i));
    }
    return true;
}

static bool take_some_words(rx_tag_reader *r, const rx_value *map, const char *name,
                            word_shape shape, rx_tag_words *words) {
    const rx_value *list = full_list(r, map, name);
    return list && take_words(r, list, name, shape, words);
}

static bool take_flag(rx_tag_reader *r, const rx_value *value, const char *name, bool *flag) {
    *flag = value ? rx_value_is_true(value) : *flag;
    return !value || rx_value_is(value, RX_VALUE_BOOLEAN) ||
           refuse_shape(r, value, name, "true or false");
}

static bool take_counts(rx_tag_reader *r, rx_tag_format *f) {
    return take_flag(r, rx_value_get(f->map, "at_least_one"), "at_least_one", &f->at_least_one) &&
           take_flag(r, rx_value_get(f->map, "stop_after_first"), "stop_after_first",
                     &f->stops_after_first);
}

static bool has_effect(const rx_value *option) {
    return rx_value_is_true(option) || rx_value_count(option) ||
           rx_value_is(option, RX_VALUE_NUMBER) || rx_value_is(option, RX_VALUE_UNKNOWN) ||
           (rx_value_is(option, RX_VALUE_STRING) &&
            !RX_TEXT_IS_ANY(rx_value_text(option), "json", "ebnf"));
}

/* A member that not every release reads. NULL if it is absent or not read. */
static const rx_value *option(rx_tag_reader *r, rx_tag_format *f, const char *name) {
    const rx_value *value = rx_value_get(f->map, name);
    const char *type = type_names[f->kind == RX_TAG_XML ? RX_TAG_SCHEMA : f->kind];
    if (!value || !r->backend ||
        rx_strings_contain(&r->rules->options,
                           rx_text_of(rx_format(r->arena, "%s.%s", type, name)))) {
        return value;
    }
    if (has_effect(value) && !f->ignored) {
        f->ignored = rx_value_key(f->map, name);
    }
    return NULL;
}

static const rx_value *unmodelled_option(rx_tag_reader *r, rx_tag_format *f, const char *name) {
    const rx_value *value = option(r, f, name);
    if (value && has_effect(value) && !f->unmodelled) {
        f->unmodelled = rx_value_key(f->map, name);
    }
    return value;
}

static bool check_budget(rx_tag_reader *r, rx_tag_format *f, const char *name) {
    const rx_value *value = unmodelled_option(r, f, name);
    return !value || rx_value_is(value, RX_VALUE_NULL) || is_count(value) ||
           refuse_shape(r, value, name, "a whole number from 0, or null");
}

static bool take_schema(rx_tag_reader *r, rx_tag_format *f, const char *name, bool is_filled) {
    const rx_value *schema = rx_value_get(f->map, name);
    if ((!schema || rx_value_is(schema, RX_VALUE_NULL)) && is_filled &&
        (!r->backend || r->hosted->fills_tag_schemas)) {
        return true;
    }
    f->value = required(r, f->map, name);
    /* A list of structures may hold more, which is for the builder of its grammar to judge. */
    bool is_left = !strcmp(name, "schema") && r->rules->builds_lark;
    return schema &&
           (is_left || rx_value_is(schema, RX_VALUE_MAP) || rx_value_is(schema, RX_VALUE_BOOLEAN) ||
            rx_value_is(schema, RX_VALUE_UNKNOWN) ||
            refuse_shape(r, schema, name, "a schema, as an object"));
}

static bool parse_schema(rx_tag_reader *r, rx_tag_format *f) {
    if (!take_schema(r, f, "json_schema", rx_value_get(f->map, "type"))) {
        return false;
    }
    const rx_value *style = f->kind == RX_TAG_XML ? NULL : unmodelled_option(r, f, "style");
    if (r->backend && rx_value_is(style, RX_VALUE_STRING) &&
        !rx_strings_contain(&r->rules->styles, rx_value_text(style))) {
        return rx_refuse_tag(r, style, "it knows no such style",
                             "correct the name, or use a later release");
    }
    const rx_value *blanks = unmodelled_option(r, f, "max_whitespace_cnt");
    if (blanks && !rx_value_is(blanks, RX_VALUE_NULL) &&
        (!is_integer(blanks) || (r->rules->refuses_no_whitespace &&
                                 rx_byte_is_among(rx_byte_at(rx_value_text(blanks), 0), "-0")))) {
        return refuse_shape(r, blanks, "max_whitespace_cnt", "a whole number from 1, or null");
    }
    bool is_unordered = false;
    rx_tag_words excludes = {0};
    return take_flag(r, unmodelled_option(r, f, "any_order"), "any_order", &is_unordered) &&
           take_words(r, unmodelled_option(r, f, "excludes"), "excludes", FULL_STRING, &excludes);
}

static bool parse_any_text(rx_tag_reader *r, rx_tag_format *f) {
    if (r->rules->refuses_text_options) {
        for (size_t i = 0; i < rx_value_count(f->map); i++) {
            if (!rx_text_is(rx_value_name_at(f->map, i), "type")) {
                return rx_refuse_tag(r, rx_value_key_at(f->map, i),
                                     "its any_text takes no member but `type`",
                                     "remove it, or use a later release");
            }
        }
        return true;
    }
    return check_budget(r, f, "max_tokens") && check_budget(r, f, "max_chars") &&
           (rx_value_get(f->map, "excludes") || required(r, f->map, "type")) &&
           take_words(r, option(r, f, "excludes"), "excludes", ANY_STRING, &f->excludes);
}

static bool parse_grammar(rx_tag_reader *r, rx_tag_format *f) {
    const rx_value *syntax = option(r, f, "syntax");
    f->is_lark = syntax && rx_text_is(rx_value_text(syntax), "lark");
    return take_word(r, f->map, "grammar", FULL_STRING, &f->value) &&
           (!syntax || f->is_lark || rx_text_is(rx_value_text(syntax), "ebnf") ||
            refuse_shape(r, syntax, "syntax", "\"ebnf\" or \"lark\""));
}

/* `map` may be NULL. */
static bool add_part(rx_tag_reader *r, rx_tag_format *f, const rx_value *map) {
    const rx_tag_format *part = map ? parse_format(r, map) : NULL;
    if (part) {
        RX_PUSH(r->arena, f->parts, part);
    }
    return part;
}

static bool parse_elements(rx_tag_reader *r, rx_tag_format *f) {
    const rx_value *list = full_list(r, f->map, "elements");
    for (size_t i = 0; list && i < rx_value_count(list); i++) {
        if (!add_part(r, f, rx_value_at(list, i))) {
            return false;
        }
        f->is_open =
            f->is_open || (f->parts.items[i]->is_open && !f->parts.items[i]->excludes.count);
    }
    return list;
}

static bool take_edge(rx_tag_reader *r, const rx_value *map, const char *name,
                      const rx_value **edge, bool *is_token) {
    const rx_value *value = rx_value_get(map, name);
    *is_token = rx_value_is(value, RX_VALUE_MAP) && knows_kind(r, RX_TAG_TOKEN);
    return *is_token ? take_word(r, value, "token", TOKEN, edge)
                     : take_word(r, map, name, ANY_STRING, edge);
}

static bool parse_one_tag(rx_tag_reader *r, rx_tag_format *f) {
    if (!take_edge(r, f->map, "begin", &f->value, &f->begins_with_token) ||
        !add_part(r, f, required(r, f->map, "content"))) {
        return false;
    }
    const rx_value *end = rx_value_get(f->map, "end");
    if (rx_value_is(end, RX_VALUE_LIST) && r->rules->takes_several_ends) {
        return take_some_words(r, f->map, "end", ANY_STRING, &f->ends);
    }
    if (!take_edge(r, f->map, "end", &end, &f->ends_with_token)) {
        return false;
    }
    RX_PUSH(r->arena, f->ends, end);
    return true;
}

static rx_tag_format *new_format(rx_tag_reader *r, rx_tag_kind kind, const rx_value *map) {
    rx_tag_format *f = RX_NEW(r->arena, rx_tag_format);
    *f = (rx_tag_format){.kind = kind, .map = map};
    r->size++;
    return f;
}

static bool has_type(rx_tag_reader *r, const rx_value *map, const char *wanted) {
    const rx_value *type = rx_value_get(map, "type");
    return !type ||
           (rx_value_is(type, RX_VALUE_STRING) && rx_text_is(rx_value_text(type), wanted)) ||
           refuse_shape(r, type, "type", rx_format(r->arena, "\"%s\"", wanted));
}

static bool parse_tags(rx_tag_reader *r, rx_tag_format *f) {
    const rx_value *list = full_list(r, f->map, "tags");
    f->is_open = true;
    for (size_t i = 0; list && i < rx_value_count(list); i++) {
        rx_tag_format *tag = new_format(r, RX_TAG_TAG, rx_value_at(list, i));
        if (!is_map(r, tag->map, "a tag") || !has_type(r, tag->map, "tag") ||
            !parse_one_tag(r, tag)) {
            return false;
        }
        RX_PUSH(r->arena, f->parts, tag);
    }
    return list && take_counts(r, f);
}

static bool parse_dispatch(rx_tag_reader *r, rx_tag_format *f) {
    const rx_value *list = full_list(r, f->map, "rules");
    bool by_token = f->kind == RX_TAG_TOKEN_DISPATCH;
    for (size_t i = 0; list && i < rx_value_count(list); i++) {
        const rx_value *pair = rx_value_at(list, i);
        if (!rx_value_is(pair, RX_VALUE_LIST) || rx_value_count(pair) != 2) {
            return refuse_shape(r, pair, "rules", "a list of a trigger and a format");
        }
        const rx_value *trigger = rx_value_at(pair, 0);
        bool is_number = by_token && is_integer(trigger);
        if ((!is_number && !is_word(r, trigger, "rules", by_token ? TOKEN : ANY_STRING)) ||
            !add_part(r, f, rx_value_at(pair, 1))) {
            return false;
        }
        RX_PUSH(r->arena, f->triggers, trigger);
    }
    const char *excludes = by_token ? "exclude_tokens" : "excludes";
    bool loops = true;
    bool fits = list && take_flag(r, rx_value_get(f->map, "loop"), "loop", &loops) &&
                take_words(r, rx_value_get(f->map, excludes), excludes,
                           by_token ? TOKEN : FULL_STRING, &f->excludes);
    f->stops_after_first = !loops;
    f->is_open = true;
    return fits;
}

static bool take_bounds(rx_tag_reader *r, rx_tag_format *f) {
    const rx_value *min = required(r, f->map, "min");
    const rx_value *max = required(r, f->map, "max");
    double most = 0;
    if (!min || !max) {
        return false;
    }
    if (!is_integer(min) || !is_count(min) || !rx_value_uint32(min, &f->min)) {
        return refuse_shape(r, min, "min", "a whole number from 0");
    }
    if (!is_integer(max) || !rx_value_number(max, &most) || (most != -1 && most < f->min)) {
        return refuse_shape(r, max, "max", "a whole number from `min`, or -1 for no limit");
    }
    f->max = most < 0 || most > INT32_MAX ? RX_UNBOUNDED : (uint32_t)most;
    return true;
}

static bool parse_repeat(rx_tag_reader *r, rx_tag_format *f) {
    f->min = f->kind == RX_TAG_PLUS;
    f->max = f->kind == RX_TAG_OPTIONAL ? 1 : RX_UNBOUNDED;
    if ((f->kind == RX_TAG_REPEAT && !take_bounds(r, f)) ||
        !add_part(r, f, required(r, f->map, "content"))) {
        return false;
    }
    f->is_open = f->max == RX_UNBOUNDED || (f->max && f->parts.items[0]->is_open);
    return true;
}

static bool take_excluded_tokens(rx_tag_reader *r, rx_tag_format *f) {
    return take_words(r, rx_value_get(f->map, "exclude_tokens"), "exclude_tokens", TOKEN,
                      &f->excludes);
}

static bool parse_members(rx_tag_reader *r, rx_tag_format *f) {
    word_shape text = r->rules->refuses_empty_texts ? FULL_STRING : ANY_STRING;
    switch (f->kind) {
    case RX_TAG_TAG:
        return parse_one_tag(r, f);
    case RX_TAG_CONSTANT:
        return take_word(r, f->map, "value", text, &f->value);
    case RX_TAG_SCHEMA:
    case RX_TAG_XML:
        return parse_schema(r, f);
    case RX_TAG_ANY_TEXT:
        f->is_open = true;
        return parse_any_text(r, f);
    case RX_TAG_SEQUENCE:
    case RX_TAG_OR:
        return parse_elements(r, f);
    case RX_TAG_TRIGGERED:
        return take_some_words(r, f->map, "triggers", FULL_STRING, &f->triggers) &&
               parse_tags(r, f) &&
               take_words(r, option(r, f, "excludes"), "excludes", FULL_STRING, &f->excludes);
    case RX_TAG_SEPARATED:
        return parse_tags(r, f) && take_word(r, f->map, "separator", text, &f->value);
    case RX_TAG_DISPATCH:
    case RX_TAG_TOKEN_DISPATCH:
        return parse_dispatch(r, f);
    case RX_TAG_GRAMMAR:
        return parse_grammar(r, f);
    case RX_TAG_REGEX:
        return take_word(r, f->map, "pattern", FULL_STRING, &f->value);
    case RX_TAG_TOKEN:
        return take_word(r, f->map, "token", TOKEN, &f->value);
    case RX_TAG_OTHER_TOKEN:
        return take_excluded_tokens(r, f);
    case RX_TAG_ANY_TOKENS:
        f->is_open = true;
        return take_excluded_tokens(r, f) && check_budget(r, f, "max_tokens");
    case RX_TAG_TOKEN_TRIGGERED:
        return take_some_words(r, f->map, "trigger_tokens", TOKEN, &f->triggers) &&
               parse_tags(r, f) && take_excluded_tokens(r, f);
    default:
        return parse_repeat(r, f);
    }
}

static const rx_tag_format *parse_as(rx_tag_reader *r, rx_tag_kind kind, const rx_value *map) {
    rx_tag_format *f = new_format(r, kind, map);
    return parse_members(r, f) ? f : NULL;
}

static const rx_tag_format *guess_format(rx_tag_reader *r, const rx_value *map) {
    for (rx_tag_kind kind = 0; kind < RX_TAG_FIRST_NAMED; kind++) {
        const rx_tag_format *f = knows_kind(r, kind) ? parse_as(r, kind, map) : NULL;
        if (f || r->reading.status == RX_GRAMMAR_UNREAD) {
            return f;
        }
        r->reading.status = RX_GRAMMAR_READ;
    }
    /* Some releases take this for any text. */
    if (!r->backend && !rx_value_count(map)) {
        return new_format(r, RX_TAG_ANY_TEXT, map);
    }
    rx_refuse_tag(r, map, "this format has no `type`, and its members fit none", "add `type`");
    return NULL;
}

static const rx_tag_format *parse_by_type(rx_tag_reader *r, const rx_value *map) {
    const rx_value *type = rx_value_get(map, "type");
    if (!type) {
        return guess_format(r, map);
    }
    rx_tag_kind kind = 0;
    while (kind < RX_TAG_KIND_COUNT && !(rx_value_is(type, RX_VALUE_STRING) &&
                                         rx_text_is(rx_value_text(type), type_names[kind]))) {
        kind++;
    }
    if (kind == RX_TAG_KIND_COUNT) {
        rx_refuse_tag(r, type, "there is no such type of format",
                      "use one such as const_string, json_schema, any_text, tag or triggered_tags");
    } else if (!knows_kind(r, kind)) {
        rx_refuse_tag(r, type, "this release does not have this type of format",
                      "use a later release");
    } else {
        return parse_as(r, kind, map);
    }
    return NULL;
}

/* Guesses and aliases come to one map many times. It is parsed again only at a greater depth, where
 * it may be beyond a limit. */
static const rx_tag_format *parse_format(rx_tag_reader *r, const rx_value *map) {
    uintptr_t key = (uintptr_t)map;
    parse_result *result = rx_text_map_get(&r->parsed, RX_BYTES_OF(key));
    if (result && result->depth >= r->depth) {
        if (!result->format) {
            r->reading.status = RX_GRAMMAR_REFUSED;
            r->reading.error = result->error;
        }
        return result->format;
    }
    const rx_tag_format *f = NULL;
    r->depth++;
    if (r->rules->max_depth && r->depth > r->rules->max_depth) {
        rx_refuse_tag(r, map,
                      rx_format(r->arena, "formats are nested more than %u deep",
                                (unsigned)r->rules->max_depth),
                      "flatten them");
    } else if (r->depth > MOST_DEPTH) {
        rx_leave_tag_unread(r, map, "its formats are nested too deep");
    } else if (is_map(r, map, "a format")) {
        f = parse_by_type(r, map);
    }
    r->depth--;
    result = RX_NEW(r->arena, parse_result);
    *result = (parse_result){f, r->reading.error, r->depth};
    rx_text_map_put(r->arena, &r->parsed, RX_BYTES_OF(key), result);
    return f;
}

static bool is_nothing(const rx_value *value) {
    double number = 1;
    return rx_value_is(value, RX_VALUE_NULL) || (rx_value_number(value, &number) && number == 0) ||
           (rx_value_is(value, RX_VALUE_BOOLEAN) && !rx_value_is_true(value)) ||
           ((rx_value_is(value, RX_VALUE_LIST) || rx_value_is(value, RX_VALUE_MAP)) &&
            !rx_value_count(value));
}

static bool add_structure(rx_tag_reader *r, rx_tag_format *f, const rx_value *map) {
    rx_tag_format *tag = new_format(r, RX_TAG_TAG, map);
    rx_tag_format *content = new_format(r, RX_TAG_SCHEMA, map);
    const rx_value *end = rx_value_get(map, "end");
    if (r->rules->builds_lark && rx_value_is(end, RX_VALUE_LIST) && rx_value_count(end) == 1) {
        return rx_leave_tag_unread(r, end, "a list as the end is pasted into a grammar as it is");
    }
    /* The builder of Lark leaves out an end that Python takes for false. */
    bool has_no_end = (!r->backend || r->rules->builds_lark) && is_nothing(end);
    if (!is_map(r, map, "a structure") || !take_word(r, map, "begin", ANY_STRING, &tag->value) ||
        !take_schema(r, content, "schema", true) ||
        (!has_no_end && !take_word(r, map, "end", ANY_STRING, &end))) {
        return false;
    }
    RX_PUSH(r->arena, tag->ends, end);
    RX_PUSH(r->arena, tag->parts, content);
    RX_PUSH(r->arena, f->parts, tag);
    return true;
}

static const rx_tag_format *parse_structures(rx_tag_reader *r, const rx_value *map) {
    rx_tag_format *f = new_format(r, RX_TAG_TRIGGERED, map);
    const rx_value *list = full_list(r, map, "structures");
    for (size_t i = 0; list && i < rx_value_count(list); i++) {
        if (!add_structure(r, f, rx_value_at(list, i))) {
            return NULL;
        }
    }
    const rx_value *least = rx_value_get(map, "at_least_one");
    if (!r->backend || r->hosted->reads_at_least_one) {
        f->at_least_one = rx_value_is_true(least);
        f->unmodelled =
            rx_value_is(least, RX_VALUE_UNKNOWN) ? rx_value_key(map, "at_least_one") : NULL;
    } else if (rx_value_is_true(least)) {
        f->ignored = rx_value_key(map, "at_least_one");
    }
    bool takes_empty = !r->backend || r->rules->builds_lark;
    return list && take_some_words(r, map, "triggers", takes_empty ? ANY_STRING : FULL_STRING,
                                   &f->triggers)
               ? f
               : NULL;
}

const rx_tag_format *rx_parse_tag(rx_tag_reader *r, const rx_value *tag) {
    const rx_value *format = rx_value_get(tag, "format");
    if (!is_map(r, tag, "a structural tag")) {
        return NULL;
    }
    if (rx_value_get(tag, "structures") || (!format && rx_value_get(tag, "triggers"))) {
        return parse_structures(r, tag);
    }
    if (format && r->rules->builds_lark) {
        rx_refuse_tag(r, rx_value_key(tag, "format"), "it takes no tag with a `format`",
                      "write `structures` and `triggers`, or use xgrammar");
        return NULL;
    }
    return has_type(r, tag, "structural_tag") &&
                   required(r, tag, r->rules->builds_lark ? "structures" : "format")
               ? parse_format(r, format)
               : NULL;
}
