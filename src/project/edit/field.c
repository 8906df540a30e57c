/* Finds the lengths of a field of a Pydantic or Zod model in the code. Only plain numbers count:
 * a pattern would not follow a constant that changes. */
#include "base/memory.h"
#include "project/edit/editor.h"

#define SPACE RX_BLANKS RX_BREAKS

/* How far a field's name may stand above its first limit, and how long its type may be. */
enum { MOST_LINES = 40, LONGEST_TYPE = 200 };

typedef struct {
    rx_site site;
    uint32_t pattern; /* where its text starts */
    struct {
        bool is_given;
        uint32_t name, count; /* where the keyword or the method is named, and its value */
    } limits[2];
} field;

static rx_text name_at(rx_site site, uint32_t at) {
    return rx_text_slice(site.text, at, rx_site_skip(site, at, RX_NAME_BYTES));
}

static uint32_t after_name(rx_site site, uint32_t at) {
    return rx_site_skip_layout(site, rx_site_skip(site, at, RX_NAME_BYTES));
}

/* The end of the string or the regex that opens at `at`. */
static uint32_t after_literal(rx_site site, uint32_t at) {
    const char *text = site.text.data;
    rx_text rest = rx_text_slice(site.text, at, site.text.length);
    bool is_triple = site.notation == RX_NOTATION_PYTHON &&
                     (rx_text_starts_with(rest, "\"\"\"") || rx_text_starts_with(rest, "'''"));
    uint32_t width = is_triple ? 3 : 1;
    uint32_t quotes = 0;
    bool in_class = false;
    uint32_t end = at + width;
    for (; end < site.text.length && quotes < width; end++) {
        in_class = text[at] == '/' && (text[end] == '[' || (in_class && text[end] != ']'));
        quotes = text[end] == text[at] && !in_class ? quotes + 1 : 0;
        end += text[end] == '\\';
    }
    return end;
}

/* The offset after the bracket that closes the one at `at`; 0 if that is not plain to see. */
static uint32_t after_arguments(const field *f, uint32_t at) {
    rx_site site = f->site;
    size_t depth = 0;
    while ((at = rx_site_skip_layout(site, at)) < site.text.length) {
        bool is_slash = site.notation == RX_NOTATION_JAVASCRIPT && rx_site_has(site, at, "/");
        if (is_slash && at + 1 != f->pattern) {
            return 0;
        }
        depth += rx_site_has(site, at, "([{");
        depth -= rx_site_has(site, at, ")]}");
        at = is_slash || rx_site_has(site, at, "\"'`") ? after_literal(site, at) : at + 1;
        if (!depth) {
            return at;
        }
    }
    return 0;
}

/* The end of `count` as the whole of an argument at `at`; 0 if something else stands there. */
static uint32_t after_count(rx_site site, uint32_t at, uint32_t count) {
    uint32_t end = rx_site_skip(site, at, "0123456789");
    uint64_t written = 0;
    for (uint32_t i = at; i < end && written <= count; i++) {
        written = written * 10 + (uint64_t)(site.text.data[i] - '0');
    }
    bool is_whole = rx_site_has(site, rx_site_skip_layout(site, end), ",)");
    return end > at && written == count && is_whole ? end : 0;
}

static uint32_t first_part(const field *f, uint32_t pattern) {
    for (size_t i = 0; i < RX_COUNT(f->limits); i++) {
        pattern =
            f->limits[i].is_given && f->limits[i].name < pattern ? f->limits[i].name : pattern;
    }
    return pattern;
}

/* Takes `call` for each limit that it names. False if it gives another value than the schema. */
static bool take_call(const field *f, uint32_t name, rx_span call, rx_field_lengths *lengths) {
    rx_site site = f->site;
    uint32_t argument = rx_site_skip_layout(site, after_name(site, name) + 1);
    for (size_t i = 0; i < RX_COUNT(f->limits); i++) {
        if (!f->limits[i].is_given || f->limits[i].name != name) {
            continue;
        }
        bool is_bare = rx_text_is(name_at(site, name), "nonempty") && f->limits[i].count == 1;
        uint32_t end = is_bare ? argument : after_count(site, argument, f->limits[i].count);
        if (!end) {
            return false;
        }
        lengths->has_messages |= rx_site_skip_layout(site, end) + 1 != call.end;
        lengths->spans[i] = call;
    }
    return true;
}

static bool has_every_limit(const field *f, const rx_field_lengths *lengths) {
    return f->limits[0].is_given == (lengths->spans[0].end > 0) &&
           f->limits[1].is_given == (lengths->spans[1].end > 0);
}

/* Checks in Zod only ever add up, so it is enough that they look at the same text: no call such as
 * trim stands between them. */
static bool find_in_chain(const field *f, rx_field_lengths *lengths) {
    rx_site site = f->site;
    uint32_t lead = rx_site_skip_back(site, f->pattern, SPACE "/\"'`");
    if (rx_text_ends_with(rx_text_slice(site.text, 0, lead), "new RegExp(")) {
        lead = rx_site_skip_back(site, lead - (uint32_t)(sizeof "new RegExp(" - 1), SPACE);
    }
    if (!rx_text_ends_with(rx_text_slice(site.text, 0, lead), ".regex(")) {
        return false;
    }
    uint32_t regex = lead - (uint32_t)(sizeof "regex(" - 1);
    bool has_regex = false;
    for (uint32_t dot = first_part(f, regex) - 1; !has_regex || !has_every_limit(f, lengths);) {
        uint32_t opener = after_name(site, dot + 1);
        bool is_check = rx_site_has(site, dot, ".") && rx_site_has(site, opener, "(") &&
                        RX_TEXT_IS_ANY(name_at(site, dot + 1), "min", "max", "length", "nonempty",
                                       "regex", "describe");
        rx_span call = {dot, is_check ? after_arguments(f, opener) : 0};
        if (!call.end || !take_call(f, dot + 1, call, lengths)) {
            return false;
        }
        has_regex |= dot + 1 == regex;
        dot = rx_site_skip_layout(site, call.end);
    }
    return true;
}

/* Whether nothing but None or a string follows in the field, which could bring in other limits. */
static bool ends_field(rx_site site, uint32_t at, bool is_annotated) {
    if (is_annotated) {
        at = rx_site_skip_layout(site, at);
        at = rx_site_skip_layout(site, at + rx_site_has(site, at, ","));
        if (!rx_site_has(site, at, "]")) {
            return false;
        }
    }
    while (at = rx_site_skip(site, at, RX_BLANKS "]|=,"), rx_text_is(name_at(site, at), "None")) {
        at = rx_site_skip(site, at, RX_NAME_BYTES);
    }
    return at == site.text.length || rx_site_has(site, at, RX_BREAKS "#\"'");
}

/* The arguments of the one call that limits a plain str, if the line at `line` declares such a
 * field; otherwise empty. An alias would let other fields override one limit and keep the rest. */
static rx_span call_of_field(const field *f, uint32_t line) {
    rx_site site = f->site;
    uint32_t name = rx_site_skip(site, line, RX_BLANKS);
    uint32_t at = rx_site_skip(site, name, RX_NAME_BYTES);
    if (name == line || at == name || !rx_site_has(site, at, ":")) {
        return (rx_span){0};
    }
    rx_buffer type = {0};
    for (at++; at < site.text.length && at < name + LONGEST_TYPE && !rx_site_has(site, at, "(");) {
        rx_text word = name_at(site, at);
        word = word.length ? word : rx_text_slice(site.text, at, at + 1);
        if (!rx_site_has(site, at, SPACE "[]|.") &&
            !RX_TEXT_IS_ANY(word, "Optional", "None", "typing", "pydantic")) {
            rx_buffer_add(&type, word);
            rx_buffer_add_byte(&type, ' ');
        }
        at += (uint32_t)word.length;
    }
    bool is_default = rx_text_is(rx_buffer_text(&type), "str = Field ");
    bool is_annotated = RX_TEXT_IS_ANY(rx_buffer_text(&type), "Annotated str , Field ",
                                       "Annotated str , StringConstraints ");
    bool is_known = is_default || is_annotated || rx_text_is(rx_buffer_text(&type), "constr ");
    rx_buffer_free(&type);
    uint32_t end = is_known && rx_site_has(site, at, "(") ? after_arguments(f, at) : 0;
    return end && (is_default || ends_field(site, end, is_annotated)) ? (rx_span){at, end}
                                                                      : (rx_span){0};
}

static bool find_in_field(const field *f, rx_field_lengths *lengths) {
    rx_site site = f->site;
    uint32_t first = first_part(f, f->pattern);
    rx_span call = {0};
    for (uint32_t at = first, lines = 0; at && !call.end && lines < MOST_LINES; at--) {
        if (rx_site_has(site, at - 1, "\n")) {
            call = call_of_field(f, at);
            lines++;
        }
    }
    for (size_t i = 0; i < RX_COUNT(f->limits); i++) {
        uint32_t name = f->limits[i].name;
        uint32_t equals = after_name(site, name);
        uint32_t end = after_count(site, rx_site_skip_layout(site, equals + 1), f->limits[i].count);
        if (f->limits[i].is_given && end && end < call.end && rx_site_has(site, equals, "=")) {
            lengths->spans[i] = (rx_span){name, end};
        }
    }
    return call.start < first && f->pattern < call.end && has_every_limit(f, lengths);
}

static bool read_limits(const rx_entry *entry, field *f) {
    for (size_t i = 0; i < rx_value_count(entry->schema); i++) {
        const rx_value *key = rx_value_key_at(entry->schema, i);
        if (!RX_TEXT_IS_ANY(rx_value_text(key), "minLength", "maxLength")) {
            continue;
        }
        size_t side = rx_text_is(rx_value_text(key), "maxLength");
        f->limits[side].is_given = true;
        f->limits[side].name = rx_constraint_locate(entry->constraint, key).start;
        if (rx_constraint_file_of(entry->constraint, key) != entry->file ||
            !rx_value_uint32(rx_value_at(entry->schema, i), &f->limits[side].count)) {
            return false;
        }
    }
    return f->limits[0].is_given || f->limits[1].is_given;
}

bool rx_find_field_lengths(const rx_entry *entry, rx_field_lengths *lengths) {
    *lengths = (rx_field_lengths){0};
    bool is_python = entry->notation == RX_NOTATION_PYTHON;
    field f = {.site = rx_site_of_file(entry)};
    if (!entry->is_model_field || !entry->in_code || entry->enclosing || entry->is_implied ||
        entry->context != RX_CONTEXT_SCHEMA || rx_entry_is_runtime(entry) ||
        (is_python && !entry->constraint->made) || !rx_value_is(entry->schema, RX_VALUE_MAP) ||
        !read_limits(entry, &f)) {
        return false;
    }
    f.pattern = rx_entry_offset(entry);
    if (!(is_python ? find_in_field(&f, lengths) : find_in_chain(&f, lengths))) {
        return false;
    }
    rx_span *spans = lengths->spans;
    rx_span max = spans[1];
    if (max.start <= spans[0].start) {
        spans[1] = max.start < spans[0].start ? spans[0] : (rx_span){0};
        spans[0] = max;
    }
    return true;
}

bool rx_owns_lengths(const rx_entry *entry) {
    rx_field_lengths lengths;
    return rx_find_field_lengths(entry, &lengths);
}
