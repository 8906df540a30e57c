/* Turns the checks of strings, numbers and arrays into keywords. */
#include "document/code_value.h"
#include "document/number.h"
#include "extract/javascript/zod.h"
#include "extract/javascript/zod_formats.h"
#include "extract/javascript/zod_writer.h"

enum { UPPER = -1, LAST_WINS = 0, LOWER = 1 };

/* -1, 0 or 1; neither is unknown. */
static int compare(rx_zod_writer *w, const rx_draft *a, const rx_draft *b) {
    rx_number first = {0};
    rx_number second = {0};
    rx_number_of(rx_made_scalar(w->arena, RX_VALUE_NUMBER, a->text, 0), &first);
    rx_number_of(rx_made_scalar(w->arena, RX_VALUE_NUMBER, b->text, 0), &second);
    return rx_number_compare(&first, &second);
}

/* Keeps the tighter of two bounds on that `side`. */
static void bound(rx_zod_writer *w, rx_draft *schema, const char *key, int side, rx_draft *value,
                  rx_code_place place) {
    const rx_draft *old = side ? rx_draft_get(schema, key) : NULL;
    if (!old || (old->kind != RX_VALUE_UNKNOWN &&
                 (value->kind == RX_VALUE_UNKNOWN || compare(w, value, old) == side))) {
        rx_zod_set(w, schema, key, value, place);
    }
}

/* `keys` are those of the least and of the most. */
static void add_count(rx_zod_writer *w, rx_draft *schema, const char *const *keys,
                      const rx_zod_check *check, bool tightens) {
    if (check->kind == RX_CHECK_MIN || check->kind == RX_CHECK_LENGTH) {
        bound(w, schema, keys[0], tightens ? LOWER : LAST_WINS, check->value, check->place);
    }
    if (check->kind == RX_CHECK_MAX || check->kind == RX_CHECK_LENGTH) {
        bound(w, schema, keys[1], tightens ? UPPER : LAST_WINS, check->value, check->place);
    }
}

static bool tightens_in_fourth(const rx_zod *type, const rx_zod_check *check) {
    return check->kind != RX_CHECK_LENGTH || rx_zod_since(type, 6);
}

void rx_zod_add_item_counts(rx_zod_writer *w, rx_draft *schema, const rx_zod *type) {
    bool is_third = rx_zod_is_third(type);
    bool is_exact = false;
    for (size_t i = 0; i < type->checks.count; i++) {
        const rx_zod_check *check = &type->checks.items[i];
        is_exact |= is_third && check->kind == RX_CHECK_LENGTH && type->kind == RX_ZOD_ARRAY;
        if (!is_exact || check->kind == RX_CHECK_LENGTH) {
            add_count(w, schema, RX_NAMES("minItems", "maxItems"), check,
                      !is_third && tightens_in_fourth(type, check));
        }
    }
}

static rx_draft *number(rx_zod_writer *w, const char *text, rx_code_place place) {
    return rx_draft_scalar(w->arena, RX_VALUE_NUMBER, rx_text_of(text), place);
}

static void add_range(rx_zod_writer *w, rx_draft *schema, const rx_zod *type,
                      const rx_zod_check *check) {
    static const char *const ranges[][3] = {
        {"int safe", "-9007199254740991", "9007199254740991"},
        {"int32", "-2147483648", "2147483647"},
        {"uint32", "0", "4294967295"},
        {"float32", "-3.4028234663852886e+38", "3.4028234663852886e+38"},
        {"float64", "-1.7976931348623157e+308", "1.7976931348623157e+308"},
    };
    bool is_third = rx_zod_is_third(type);
    bool is_safe = rx_text_is(check->name, "safe");
    size_t row = 0;
    while (!rx_js_is_among(check->name, ranges[row][0])) {
        row++;
    }
    if (!rx_text_starts_with(check->name, "float") && !(is_third && is_safe)) {
        rx_zod_set(w, schema, "type", rx_draft_string(w->arena, "integer", check->place),
                   check->place);
    }
    if (!is_third || is_safe) {
        bool tightens = rx_zod_since(type, 6);
        bound(w, schema, "minimum", tightens ? LOWER : LAST_WINS,
              number(w, ranges[row][1], check->place), check->place);
        bound(w, schema, "maximum", tightens ? UPPER : LAST_WINS,
              number(w, ranges[row][2], check->place), check->place);
    }
}

static void add_multiple(rx_zod_writer *w, rx_draft *schema, const rx_zod *type,
                         const rx_zod_check *check) {
    const rx_draft *first = rx_draft_get(schema, "multipleOf");
    rx_draft *others = rx_draft_get(schema, "allOf");
    if (!first || rx_zod_is_third(type)) {
        rx_zod_set(w, schema, "multipleOf", check->value, check->place);
        return;
    }
    rx_draft *own = rx_zod_keyword(w, "multipleOf", check->value, check->place);
    bool is_new = rx_zod_since(type, 6) && !rx_drafts_equal(first, check->value);
    for (size_t i = 0; others && i < others->members.count; i++) {
        is_new = is_new && !rx_drafts_equal(others->members.items[i].value, own);
    }
    w->is_beyond_strict |= is_new;
    if (is_new && others) {
        rx_draft_append(w->arena, others, own);
    } else if (is_new) {
        rx_zod_set(w, schema, "allOf", rx_zod_pair(w, own, NULL, check->place), check->place);
    }
}

/* Zod 4 writes only the tighter of an inclusive and an exclusive bound. */
static void keep_one(rx_zod_writer *w, rx_draft *schema, const char *inclusive,
                     const char *exclusive, int side) {
    const rx_draft *closed = rx_draft_get(schema, inclusive);
    const rx_draft *open = rx_draft_get(schema, exclusive);
    if (closed && open) {
        bool keeps_closed = closed->kind == RX_VALUE_UNKNOWN ||
                            (open->kind != RX_VALUE_UNKNOWN && compare(w, closed, open) == side);
        rx_draft_remove(schema, keeps_closed ? exclusive : inclusive);
    }
}

rx_draft *rx_zod_number_schema(rx_zod_writer *w, const rx_zod *type) {
    rx_draft *schema = rx_zod_typed(w, "number", type->place);
    bool tightens = !rx_zod_is_third(type);
    for (size_t i = 0; i < type->checks.count; i++) {
        const rx_zod_check *check = &type->checks.items[i];
        if (check->kind == RX_CHECK_RANGE) {
            add_range(w, schema, type, check);
        } else if (check->kind == RX_CHECK_MULTIPLE) {
            add_multiple(w, schema, type, check);
        } else if (check->kind == RX_CHECK_ABOVE) {
            bound(w, schema, "exclusiveMinimum", tightens ? LOWER : LAST_WINS, check->value,
                  check->place);
        } else if (check->kind == RX_CHECK_BELOW) {
            bound(w, schema, "exclusiveMaximum", tightens ? UPPER : LAST_WINS, check->value,
                  check->place);
        } else {
            add_count(w, schema, RX_NAMES("minimum", "maximum"), check, tightens);
        }
    }
    if (tightens) {
        keep_one(w, schema, "minimum", "exclusiveMinimum", LOWER);
        keep_one(w, schema, "maximum", "exclusiveMaximum", UPPER);
    }
    return schema;
}

/* A string whose keywords are being collected. */
typedef struct {
    rx_zod_writer *w;
    const rx_zod *type;
    rx_draft *schema;
    RX_VECTOR(rx_draft *) patterns, formats; /* each a schema of one keyword */
} string;

static void add_pattern(string *s, rx_draft *pattern, rx_code_place place) {
    rx_draft *schema = rx_zod_keyword(s->w, "pattern", pattern, place);
    RX_PUSH(s->w->arena, s->patterns, schema);
}

/* In Zod 4 each replaces the last, and NULL leaves none. */
static void add_format(string *s, rx_draft *format, rx_code_place place) {
    s->formats.count = rx_zod_is_third(s->type) ? s->formats.count : 0;
    if (format) {
        rx_draft *schema = rx_zod_keyword(s->w, "format", format, place);
        RX_PUSH(s->w->arena, s->formats, schema);
    }
}

static rx_draft *own_pattern(rx_zod_writer *w, const char *text, rx_code_place place) {
    static const rx_entry in_code_units = {.validator = {.dialect = "ecma", .in_code_units = true}};
    rx_draft *pattern = rx_draft_string(w->arena, text, place);
    pattern->reading = strstr(text, "\\p{") ? NULL : &in_code_units;
    return pattern;
}

static rx_draft *given_pattern(rx_zod_writer *w, const rx_js_term *regex, rx_code_place given) {
    rx_reading *reading = w->reading;
    if (!rx_js_is_term(regex, RX_TERM_REGEX) ||
        !rx_js_can_spend(w->e, regex->scalar->text.length / 16)) {
        return rx_draft_unknown(w->arena, given);
    }
    rx_draft *pattern = rx_draft_copy(w->arena, regex->scalar);
    rx_entry *entry = RX_NEW(w->e->lasting, rx_entry);
    const rx_value *source = pattern->written
                                 ? pattern->written
                                 : rx_made_scalar(w->arena, RX_VALUE_STRING, pattern->text, 0);
    entry->source = rx_reading_dialect(reading, rx_text_of("ecma"), 0);
    if (entry->source) {
        rx_js_apply_flags(w->e->lasting, entry, (rx_js_regex){source, regex->flags},
                          pattern->place.in->text);
    }
    pattern->reading = entry;
    return pattern;
}

static void add_regex(string *s, const rx_js_term *regex, rx_code_place given,
                      rx_code_place place) {
    RX_PUSH(s->w->arena, s->w->regexes, given);
    add_pattern(s, given_pattern(s->w, regex, given), place);
}

static void add_affix(string *s, const rx_zod_check *check) {
    /* zod-to-json-schema's list of letters lacks W and w, so it writes them as classes. */
    static const char plain[] = "ABCDEFGHIJKLMNOPQRSTUVXYZabcdefghijklmnopqrstuvxyz" RX_DIGITS;
    const rx_draft *affix = rx_js_scalar_of(check->argument, RX_VALUE_STRING);
    bool is_third = rx_zod_is_third(s->type);
    bool starts = *check->name.data == 's';
    bool ends = *check->name.data == 'e';
    bool is_known =
        affix && affix->text.length && rx_js_can_spend(s->w->e, affix->text.length / 16);
    rx_buffer text = {0};
    rx_buffer_add_string(&text, starts ? "^" : ends && !is_third ? ".*" : "");
    for (size_t i = 0; is_known && i < affix->text.length; i++) {
        char byte = affix->text.data[i];
        is_known = (unsigned char)byte >= ' ' && (!is_third || (unsigned char)byte <= '~');
        if (is_third ? !rx_byte_is_among(byte, plain) &&
                           !(s->w->options.is_strict && (byte | ' ') == 'w')
                     : rx_byte_is_among(byte, ".*+?^${}()|[]\\/")) {
            rx_buffer_add_byte(&text, '\\');
        }
        rx_buffer_add_byte(&text, byte);
    }
    rx_buffer_add_string(&text, ends ? "$" : starts && !is_third ? ".*" : "");
    const char *pattern = rx_buffer_finish(&text, s->w->e->lasting).data;
    add_pattern(s,
                is_known ? own_pattern(s->w, pattern, check->place)
                         : rx_draft_unknown(s->w->arena, check->given),
                check->place);
    if (rx_zod_since(s->type, 6)) {
        const char *format = starts ? "starts_with" : ends ? "ends_with" : "includes";
        add_format(s, rx_draft_string(s->w->arena, format, check->place), check->place);
    }
}

static void add_named_format(string *s, const rx_zod_check *check, const char *name) {
    rx_zod_writer *w = s->w;
    const rx_zod_format *row =
        name ? rx_zod_format_named(rx_text_of(name), s->type->release) : NULL;
    const rx_js_term *own = rx_js_get(w->e, check->argument, "pattern");
    /* OpenAI's converter for Zod 3 is older than these. */
    if (row && !row->since && w->options.is_strict &&
        rx_js_is_among(check->name, "jwt base64url cidr")) {
        return;
    }
    if (!row) {
        add_format(s, rx_draft_unknown(w->arena, check->place), check->place);
        return;
    }
    add_format(s, row->format ? rx_draft_string(w->arena, row->format, check->place) : NULL,
               check->place);
    if (own && !rx_zod_is_third(s->type)) {
        const rx_js_member *member = rx_js_member_named(check->argument, rx_text_of("pattern"));
        add_regex(s, own,
                  member->scope.module ? rx_js_place(member->scope.module, member->range.start)
                                       : check->given,
                  check->place);
    } else if (row->pattern) {
        add_pattern(s, own_pattern(w, row->pattern, check->place), check->place);
    }
    /* From 4.1 to 4.5, z.base64() has it and z.string().base64() does not. */
    bool loses_encoding = rx_zod_since(s->type, 1) && !rx_zod_since(s->type, 6) &&
                          !rx_text_equal(s->type->name, check->name);
    if (row->encoding && !loses_encoding) {
        rx_zod_set(w, s->schema, "contentEncoding",
                   rx_draft_string(w->arena, row->encoding, check->place), check->place);
    }
}

/* The name of its row in the table of formats; NULL if its options leave that in doubt. */
static const char *format_name(string *s, const rx_zod_check *check) {
    rx_js_evaluator *e = s->w->e;
    const rx_js_term *options = check->argument;
    const char *name = rx_format(e->arena, "%.*s", RX_TEXT_ARGS(check->name));
    bool has_variants = rx_js_is_among(
        check->name, rx_zod_is_third(s->type) ? "ip cidr" : "datetime time uuid email mac");
    if (!options || options->kind == RX_TERM_SCALAR || !has_variants) {
        return name;
    }
    const rx_js_term *version = rx_js_get(e, options, "version");
    if (options->kind != RX_TERM_OBJECT || options->is_open || rx_js_get(e, options, "precision") ||
        rx_js_get(e, options, "delimiter") || (version && version->kind != RX_TERM_SCALAR)) {
        return NULL;
    }
    name =
        version ? rx_format(e->arena, "%s%.*s", name, RX_TEXT_ARGS(version->scalar->text)) : name;
    for (const char *const *key = RX_NAMES("offset", "local"); name && *key; key++) {
        const rx_js_term *value = rx_js_get(e, options, *key);
        if (value && !rx_js_scalar_of(value, RX_VALUE_BOOLEAN)) {
            name = NULL;
        } else if (value && rx_text_is(value->scalar->text, "true")) {
            name = rx_format(e->arena, "%s %s", name, *key);
        }
    }
    return name;
}

static void add_string_check(string *s, const rx_zod_check *check) {
    s->w->is_beyond_strict |= check->kind == RX_CHECK_UNSEEN && rx_zod_is_third(s->type);
    if (check->kind == RX_CHECK_AFFIX) {
        add_affix(s, check);
    } else if (check->kind == RX_CHECK_REGEX) {
        bool is_format = rx_text_is(check->name, "stringFormat");
        add_format(s, is_format ? check->value : NULL, check->place);
        if (!is_format || check->argument->kind != RX_TERM_FUNCTION) {
            add_regex(s, check->argument, check->given, check->place);
        }
    } else if (check->kind == RX_CHECK_FORMAT) {
        const char *name = format_name(s, check);
        bool has_two = name && rx_js_is_among(rx_text_of(name), "ip cidr");
        add_named_format(s, check, has_two ? rx_format(s->w->arena, "%sv4", name) : name);
        if (has_two) {
            add_named_format(s, check, rx_format(s->w->arena, "%sv6", name));
        }
    } else {
        add_count(s->w, s->schema, RX_NAMES("minLength", "maxLength"), check,
                  rx_zod_is_third(s->type) || tightens_in_fourth(s->type, check));
    }
}

/* One goes into the schema itself, and more go under `keyword`. */
static void add_all(string *s, const char *keyword, rx_draft **parts, size_t count) {
    rx_zod_writer *w = s->w;
    if (count == 1) {
        rx_draft_put(w->arena, s->schema, parts[0]->members.items[0].key,
                     parts[0]->members.items[0].value);
    } else if (count) {
        w->is_beyond_strict = true;
        rx_draft *list = rx_draft_new(w->arena, RX_VALUE_LIST, parts[1]->place);
        for (size_t i = 0; i < count; i++) {
            bool is_typed = w->options.is_draft_7 && !rx_zod_is_third(s->type);
            rx_draft *part = is_typed ? rx_zod_typed(w, "string", parts[i]->place)
                                      : rx_zod_map(w, parts[i]->place);
            rx_draft_put(w->arena, part, parts[i]->members.items[0].key,
                         parts[i]->members.items[0].value);
            rx_draft_append(w->arena, list, part);
        }
        rx_zod_set(w, s->schema, keyword, list, list->place);
    }
}

rx_draft *rx_zod_string_schema(rx_zod_writer *w, const rx_zod *type) {
    string s = {.w = w, .type = type, .schema = rx_zod_typed(w, "string", type->place)};
    for (size_t i = 0; i < type->checks.count; i++) {
        add_string_check(&s, &type->checks.items[i]);
    }
    add_all(&s, "anyOf", s.formats.items, s.formats.count);
    add_all(&s, "allOf", s.patterns.items, s.patterns.count);
    return s.schema;
}
