/* A server that rewrites Lark as EBNF without parsing it: it cuts each line at # or //, keeps those
 * that hold a colon or start with a bar, and turns single quotes into double ones. */
#include "base/utf8.h"
#include "grammar/bnf/parser.h"
#include "grammar/components.h"
#include "grammar/readers.h"

#define NAME_BYTES RX_BNF_LETTERS RX_DIGITS "_"
#define REWRITTEN "the server rewrites Lark as EBNF line by line"
#define WRITE_EBNF "write the grammar in EBNF, or use the guidance backend"

/* What Python strips from the ends of a line. */
static const rx_set white_space =
    RX_SET(0x09, 0x0E, 0x1C, 0x21, 0x85, 0x86, 0xA0, 0xA1, 0x1680, 0x1681, 0x2000, 0x200B, 0x2028,
           0x202A, 0x202F, 0x2030, 0x205F, 0x2060, 0x3000, 0x3001);

/* A line that is kept. One that starts with a bar has no name. */
typedef struct {
    bool is_branch;
    rx_span name, body;
    bool is_cut; /* at what is no comment in Lark */
    uint32_t end;
} line;

typedef struct {
    rx_arena *arena;
    const rx_value *string;
    rx_text text;
    RX_VECTOR(line) lines;
    rx_text_map defined;
    rx_bnf_bytes ebnf;
    rx_indexes origins;
    rx_grammar_error error;
} rewriting;

static bool fail(rewriting *r, rx_span span, const char *effect, const char *help) {
    r->error =
        (rx_grammar_error){{r->string, span}, rx_format(r->arena, REWRITTEN ", %s", effect), help};
    return false;
}

static rx_span trimmed(rx_text text, size_t start, size_t end) {
    rx_span span = {(uint32_t)end, (uint32_t)end};
    for (size_t at = start; at < end;) {
        uint32_t before = (uint32_t)at;
        if (!rx_set_contains(white_space, rx_utf8_next(text, &at))) {
            span = (rx_span){before < span.start ? before : span.start, (uint32_t)at};
        }
    }
    return span;
}

static size_t count_of(rx_text text, char byte) {
    size_t count = 0;
    for (size_t i = 0; i < text.length; i++) {
        count += text.data[i] == byte;
    }
    return count;
}

static bool ends_within_string(rx_text text) {
    bool is_within = false;
    for (size_t i = 0; i < text.length; i++) {
        is_within ^= text.data[i] == '"';
        i += text.data[i] == '\\';
    }
    return is_within;
}

static void add_line(rewriting *r, size_t start, size_t end) {
    rx_text whole = rx_text_slice(r->text, start, end);
    size_t cut = rx_text_find(rx_text_slice(whole, 0, rx_text_skip_to(whole, 0, "#")), "//");
    rx_span kept = trimmed(r->text, start, start + cut);
    size_t colon = rx_text_skip_to(rx_text_slice(r->text, 0, kept.end), kept.start, ":");
    line l = {.is_cut = cut < whole.length && ends_within_string(rx_text_slice(whole, 0, cut)),
              .end = (uint32_t)(start + cut)};
    if (kept.start == kept.end) {
        return;
    }
    l.is_branch = r->text.data[kept.start] == '|';
    if (!l.is_branch && colon == kept.end) {
        return;
    }
    l.body = trimmed(r->text, (l.is_branch ? kept.start : colon) + 1, kept.end);
    if (!l.is_branch) {
        l.name = trimmed(r->text, kept.start, colon);
        l.name.start =
            (uint32_t)rx_text_skip(rx_text_slice(r->text, 0, l.name.end), l.name.start, "?");
        while (l.name.end > l.name.start && r->text.data[l.name.end - 1] == '?') {
            l.name.end--;
        }
        rx_text_map_put(r->arena, &r->defined, rx_text_in(r->text, l.name), r);
    }
    RX_PUSH(r->arena, r->lines, l);
}

static bool check_quotes(rewriting *r, const line *l) {
    rx_text body = rx_text_in(r->text, l->body);
    if (count_of(body, '"') % 2 == 0 && count_of(body, '\'') % 2 == 0) {
        return true;
    }
    if (l->is_cut) {
        return fail(r, (rx_span){l->end, l->end + 1},
                    "and takes # and // in a string for a comment",
                    "write \\u0023 for #, and \\u002F for /");
    }
    return fail(r, l->body, "and each kind of quote must stand an even number of times in a line",
                "in a string, write \\u0027 for ' and \\u0022 for \"");
}

/* What the EBNF has no word for, by how it starts; NULL for anything else. */
static const char *construct_at(rx_text text, size_t at) {
    static const struct {
        const char *start, *name;
    } constructs[] = {{"/", "a regex"},  {"%", "a directive"},    {"->", "an alias"},
                      {"..", "a range"}, {"~", "a count with ~"}, {"<", "a special token"}};
    for (size_t i = 0; i < sizeof constructs / sizeof *constructs; i++) {
        if (rx_text_starts_with(rx_text_slice(text, at, text.length), constructs[i].start)) {
            return constructs[i].name;
        }
    }
    return NULL;
}

static bool fail_on_construct(rewriting *r, size_t at) {
    const char *name = construct_at(r->text, at);
    return name &&
           !fail(r, (rx_span){(uint32_t)at, (uint32_t)at + 1},
                 rx_format(r->arena, "and leaves %s as it is, which EBNF lacks", name), WRITE_EBNF);
}

static bool is_word_byte(char byte) {
    return rx_byte_is_among(byte, NAME_BYTES) || (uint8_t)byte >= RX_FIRST_NON_ASCII;
}

static bool is_undefined(const rewriting *r, rx_text word) {
    return word.length && !rx_is_digit((uint8_t)word.data[0]) &&
           rx_text_skip(word, 0, NAME_BYTES) == word.length && !rx_text_is(word, "root") &&
           !rx_text_map_get(&r->defined, word);
}

/* Each word outside quotes must name a rule. Words on both sides of a string count as one. */
static bool check_words(rewriting *r, rx_span body) {
    rx_text text = rx_text_slice(r->text, 0, body.end);
    rx_bnf_bytes word = {0};
    rx_span span = {0, 0};
    size_t construct = 0;
    for (size_t at = body.start; at <= body.end; at++) {
        char byte = rx_byte_at(text, at);
        if (rx_byte_is_among(byte, "\"'")) {
            at = rx_text_skip_to(text, at + 1, "\"'");
        } else if (is_word_byte(byte)) {
            span = (rx_span){word.count ? span.start : (uint32_t)at, (uint32_t)at + 1};
            RX_PUSH(r->arena, word, byte);
        } else if (is_undefined(r, (rx_text){word.items, word.count})) {
            if (construct && fail_on_construct(r, construct)) {
                return false;
            }
            return fail(r, span, "and finds no rule of this name",
                        "define it here: %import and the flag i are not read");
        } else {
            word.count = 0;
            construct = !construct && construct_at(text, at) ? at : construct;
        }
    }
    return true;
}

static void add_words(rewriting *r, const char *words, uint32_t origin) {
    for (; *words; words++) {
        RX_PUSH(r->arena, r->ebnf, *words);
        RX_PUSH(r->arena, r->origins, origin);
    }
}

static void add_span(rewriting *r, rx_span span) {
    for (uint32_t at = span.start; at < span.end; at++) {
        RX_PUSH(r->arena, r->ebnf, (char)(r->text.data[at] == '\'' ? '"' : r->text.data[at]));
        RX_PUSH(r->arena, r->origins, at);
    }
}

static const line *start_line(const rewriting *r) {
    const line *start = NULL;
    for (size_t i = 0; i < r->lines.count; i++) {
        const line *l = &r->lines.items[i];
        if (!l->is_branch && (!start || rx_text_is(rx_text_in(r->text, l->name), "start"))) {
            start = l;
        }
    }
    return start;
}

static bool rewrite(rewriting *r) {
    for (size_t at = 0, end; at < r->text.length; at = end + 1) {
        end = rx_text_skip_to(r->text, at, "\n");
        add_line(r, at, end);
    }
    const line *start = start_line(r);
    if (!start) {
        return fail(r, (rx_span){0, 0}, "and finds no rule", "write start: …");
    }
    add_words(r, "root ::= ", start->name.start);
    add_span(r, start->name);
    bool is_in_rule = false;
    for (size_t i = 0; i < r->lines.count; i++) {
        const line *l = &r->lines.items[i];
        if (l->is_branch && !is_in_rule) {
            return fail(r, l->body, "and no rule stands before this alternative", NULL);
        }
        if (rx_text_is(rx_text_in(r->text, l->name), "root")) {
            return fail(r, l->name, "and adds a rule root of its own", "name this rule start");
        }
        if (!check_quotes(r, l) || !check_words(r, l->body)) {
            return false;
        }
        is_in_rule = l->is_branch || l->name.start < l->name.end;
        if (l->is_branch) {
            add_words(r, " | ", l->body.start - 1);
        } else if (is_in_rule) {
            add_words(r, "\n", l->name.start);
            add_span(r, l->name);
            add_words(r, " ::= ", l->name.end);
        }
        add_span(r, is_in_rule ? l->body : (rx_span){0, 0});
    }
    RX_PUSH(r->arena, r->origins, r->lines.items[r->lines.count - 1].body.end);
    return true;
}

static void add_faults(const rewriting *r, rx_expression *expression) {
    rx_span span = expression->place.span;
    char first = rx_byte_at(r->text, span.start);
    if (expression->kind == RX_EXPRESSION_SET) {
        expression->fault = REWRITTEN ", where [ ] is a class of characters, and not an option";
        expression->fault_help = "write (…)?";
    } else if (expression->kind == RX_EXPRESSION_TEXT && span.end > span.start &&
               (first == '\'' || r->text.data[span.end - 1] == '\'')) {
        expression->fault = REWRITTEN ", and turns each ' into \", even within a string";
        expression->fault_help = "write \\u0027 for '";
    }
    for (size_t i = 0; i < expression->children.count; i++) {
        add_faults(r, expression->children.items[i]);
    }
}

rx_grammar_reading rx_read_converted_lark(rx_arena *arena, const rx_value *string,
                                          const rx_dialect *backend) {
    rewriting r = {.arena = arena, .string = string, .text = rx_value_text(string)};
    if (!rewrite(&r)) {
        return (rx_grammar_reading){.status = RX_GRAMMAR_REFUSED, .error = r.error};
    }
    rx_grammar_reading reading = rx_parse_bnf(arena, string, (rx_text){r.ebnf.items, r.ebnf.count},
                                              r.origins.items, backend);
    if (reading.status == RX_GRAMMAR_REFUSED) {
        if (!fail_on_construct(&r, reading.error.place.span.start)) {
            fail(&r, reading.error.place.span,
                 rx_format(arena, "and then %s", reading.error.reason), reading.error.help);
        }
        reading.error = r.error;
    } else if (reading.status == RX_GRAMMAR_READ) {
        reading.grammar.rules.items[reading.grammar.start].is_implied = true;
        for (size_t i = 0; i < reading.grammar.rules.count; i++) {
            add_faults(&r, reading.grammar.rules.items[i].body);
        }
    }
    return reading;
}
