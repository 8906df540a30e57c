/* Makes a grammar of the formats of a structural tag. */
#include "base/utf8.h"
#include "dialect/grammar_rules.h"
#include "document/document.h"
#include "grammar/readers.h"
#include "grammar/tag/as_lark.h"
#include "grammar/tag/checks.h"
#include "grammar/tag/free_text.h"

/* Aliases may make a tag this much larger than it is written. */
enum { SPARE_SIZE = 50000, MOST_GROWTH = 4 };

typedef struct {
    rx_tag_reader *reader;
    rx_arena *arena;
    rx_grammar *grammar;
    size_t size, embedded;
    bool has_neighbours; /* other free text may stand right beside what is being built */
} builder;

/* `ends` are those of the nearest tag around it. Once the reading has ended, what is returned means
 * nothing, but it is never NULL. */
static rx_expression *build(builder *b, const rx_tag_format *f, rx_tag_words ends);

static bool has_ended(const builder *b) {
    return b->reader->reading.status != RX_GRAMMAR_READ;
}

static rx_expression *unknown(builder *b, const rx_value *at, const char *fault) {
    rx_expression *made = rx_expression_new(b->arena, RX_EXPRESSION_UNKNOWN, rx_tag_place(at));
    made->fault = fault;
    return made;
}

static rx_expression *unknown_around(builder *b, rx_expression *part, const rx_value *at,
                                     const char *fault) {
    rx_expression *made = unknown(b, at, fault);
    RX_PUSH(b->arena, made->children, part);
    return made;
}

static rx_expression *list_of(builder *b, rx_expression_kind kind, rx_expressions parts,
                              const rx_tag_format *f) {
    return rx_expression_of_list(b->arena, kind, parts, rx_tag_place(f->map));
}

static rx_expression *both(builder *b, rx_expression *first, rx_expression *second,
                           const rx_tag_format *f) {
    rx_expressions parts = {0};
    RX_PUSH(b->arena, parts, first);
    RX_PUSH(b->arena, parts, second);
    return list_of(b, RX_EXPRESSION_SEQUENCE, parts, f);
}

static rx_expression *repeated(builder *b, rx_expression *body, uint32_t min, uint32_t max,
                               const rx_tag_format *f) {
    return rx_expression_of_repeat(b->arena, body, min, max, rx_tag_place(f->map));
}

static uint32_t add_rule(builder *b, rx_expression *body) {
    return rx_grammar_add_rule(
        b->arena, b->grammar,
        (rx_grammar_rule){
            .name = rx_text_of(""), .place = body->place, .body = body, .is_implied = true});
}

static rx_expression *call(builder *b, uint32_t rule, const rx_tag_format *f) {
    return rx_expression_of_rule(b->arena, b->grammar, rule, rx_tag_place(f->map));
}

static rx_expression *text_from(builder *b, const rx_value *string, size_t start) {
    rx_text text = rx_tag_word_text(string);
    return rx_expression_of_text(
        b->arena, rx_text_slice(text, start, text.length),
        (rx_grammar_place){string, {(uint32_t)start, (uint32_t)text.length}});
}

static rx_expression *token(builder *b, const rx_value *value) {
    if (rx_value_kind_of(value) != RX_VALUE_STRING) {
        return unknown(b, value, "the text of this token depends on the model");
    }
    rx_expression *made = rx_expression_new(b->arena, RX_EXPRESSION_TOKEN, rx_tag_place(value));
    made->text = rx_value_text(value);
    return made;
}

static rx_expression *build_schema(builder *b, const rx_tag_format *f) {
    if (rx_value_is(f->value, RX_VALUE_UNKNOWN)) {
        return unknown(b, f->value, "this schema is built at run time");
    }
    rx_expression *made = rx_expression_new(
        b->arena, RX_EXPRESSION_SCHEMA, (rx_grammar_place){f->value ? f->value : f->map, {0, 0}});
    made->schema = f->value ? f->value : rx_read_one_json(b->arena, rx_text_of("{}"));
    made->is_implied = !f->value;
    return f->kind == RX_TAG_XML
               ? unknown_around(b, made, f->map, "this is written as XML, not JSON")
               : made;
}

static rx_expression *build_regex(builder *b, const rx_tag_format *f) {
    rx_expression *made = rx_expression_new(b->arena, RX_EXPRESSION_REGEX, rx_tag_place(f->value));
    made->text = rx_value_text(f->value);
    made->context = RX_CONTEXT_REGEX;
    return made;
}

static rx_expression *build_grammar(builder *b, const rx_tag_format *f) {
    rx_tag_reader *r = b->reader;
    if (r->backend && (f->is_lark ? !r->backend->grammars->lark : !r->backend->grammars->bnf)) {
        rx_refuse_tag(r, f->value, "it does not read a grammar of this syntax", NULL);
        return unknown(b, f->value, NULL);
    }
    rx_grammar_reading inner =
        (f->is_lark ? rx_read_lark : rx_read_bnf)(b->arena, f->value, r->backend);
    if (inner.status == RX_GRAMMAR_REFUSED) {
        r->reading.status = inner.status;
        r->reading.error = inner.error;
    }
    if (inner.status != RX_GRAMMAR_READ) {
        return unknown(b, f->value, inner.error.reason);
    }
    for (size_t i = 0; i < inner.findings.count; i++) {
        RX_PUSH(b->arena, r->reading.findings, inner.findings.items[i]);
    }
    const char *prefix = b->embedded++ ? rx_format(b->arena, "%zu.", b->embedded) : "";
    rx_expression *start =
        call(b, rx_grammar_embed(b->arena, b->grammar, &inner.grammar, prefix), f);
    b->grammar->compiles_unused = b->grammar->compiles_unused || inner.grammar.compiles_unused;
    if (!inner.grammar.ignored.texts) {
        return start;
    }
    rx_expression *made = unknown_around(b, start, f->value, "a grammar within a tag ignores text");
    RX_PUSH(b->arena, made->children, inner.grammar.ignored.texts);
    return made;
}

/* What follows the begin of a tag. */
static rx_expression *build_inside(builder *b, const rx_tag_format *tag) {
    rx_expressions ways = {0};
    rx_tag_words ends = {0};
    for (size_t i = 0; i < tag->ends.count; i++) {
        const rx_value *end = tag->ends.items[i];
        RX_PUSH(b->arena, ways, tag->ends_with_token ? token(b, end) : text_from(b, end, 0));
        if (!tag->ends_with_token && rx_value_text(end).length) {
            RX_PUSH(b->arena, ends, end);
        }
    }
    b->size += tag->ends.count;
    rx_expression *content =
        b->reader->rules->builds_lark ? rx_replace_lark_schema(b->reader, tag) : NULL;
    return both(b, content ? content : build(b, tag->parts.items[0], ends),
                list_of(b, RX_EXPRESSION_CHOICE, ways, tag), tag);
}

static rx_expression *begin_of(builder *b, const rx_tag_format *tag) {
    return tag->begins_with_token ? token(b, tag->value) : text_from(b, tag->value, 0);
}

static rx_expressions build_parts(builder *b, const rx_tag_format *f, rx_tag_words ends) {
    rx_expressions parts = {0};
    for (size_t i = 0; i < f->parts.count && (!i || !has_ended(b)); i++) {
        rx_expression *part = build(b, f->parts.items[i], ends);
        RX_PUSH(b->arena, parts, part);
    }
    return parts;
}

static rx_expression *build_separated(builder *b, const rx_tag_format *f, rx_tag_words ends) {
    uint32_t tags = add_rule(b, list_of(b, RX_EXPRESSION_CHOICE, build_parts(b, f, ends), f));
    rx_expression *made = call(b, tags, f);
    if (!f->stops_after_first) {
        rx_expression *next = both(b, text_from(b, f->value, 0), call(b, tags, f), f);
        rx_expression *more = repeated(b, next, 0, RX_UNBOUNDED, f);
        if (b->reader->rules->ends_open_content && ends.count &&
            rx_text_equal(rx_value_text(ends.items[0]), rx_value_text(f->value))) {
            more = rx_expression_of_text(b->arena, rx_text_of(""), rx_tag_place(f->value));
            more->fault = "the separator is also the end of the tag around it, so it ends the list";
            more->fault_help = "choose another separator";
        }
        made = both(b, made, more, f);
    }
    return f->at_least_one ? made : repeated(b, made, 0, 1, f);
}

static void tell_dead_trigger(builder *b, const rx_value *trigger, const char *reason,
                              rx_severity severity) {
    rx_add_tag_finding(b->reader, trigger, "never starts a tag at this trigger",
                       (rx_finding){.rule = rx_rule_at(RX_RULE_DEAD_TRIGGER),
                                    .severity = severity,
                                    .reason = reason},
                       (rx_text){0});
}

static const char *role_of(const rx_value *word, rx_tag_words triggers, rx_tag_words ends) {
    const char *role = "the excluded text";
    for (size_t i = 0; i < triggers.count; i++) {
        role = triggers.items[i] == word ? "the trigger" : role;
    }
    for (size_t i = 0; i < ends.count; i++) {
        role = ends.items[i] == word ? "the enclosing end" : role;
    }
    return role;
}

static rx_free_text build_free_text(builder *b, const rx_tag_format *f, rx_tag_words triggers,
                                    rx_tag_words ends) {
    rx_free_text_query query = {.place = f->map, .triggers = triggers};
    for (size_t i = 0; i < f->excludes.count + ends.count; i++) {
        const rx_value *word =
            i < f->excludes.count ? f->excludes.items[i] : ends.items[i - f->excludes.count];
        RX_PUSH(b->arena, query.excludes, word);
        b->size += i < f->excludes.count ? rx_value_text(word).length : 0;
    }
    if (b->reader->rules->ends_open_content) {
        query.end = ends.count ? ends.items[0] : NULL;
        rx_check_distinct_starts(b->reader, triggers, query.end);
    }
    rx_free_text made = rx_make_free_text(b->reader, &query);
    for (size_t i = 0; i < triggers.count; i++) {
        const rx_value *obstacle = made.obstacles[i];
        b->size += rx_value_text(triggers.items[i]).length;
        if (obstacle) {
            /* The first tag needs no trigger. */
            tell_dead_trigger(b, triggers.items[i],
                              rx_format(b->arena, "it holds %s %s, where free text stops",
                                        role_of(obstacle, triggers, ends),
                                        rx_quote_tag_word(b->arena, obstacle)),
                              f->at_least_one ? RX_SEVERITY_WARNING : RX_SEVERITY_ERROR);
        }
    }
    return made;
}

/* Free text and `calls`, each of which starts with free text. */
static rx_expression *among_text(builder *b, const rx_tag_format *f, rx_expressions calls,
                                 rx_expression *plain) {
    if (f->stops_after_first) {
        RX_PUSH(b->arena, calls, plain);
        return list_of(b, RX_EXPRESSION_CHOICE, calls, f);
    }
    return both(b, repeated(b, list_of(b, RX_EXPRESSION_CHOICE, calls, f), 0, RX_UNBOUNDED, f),
                plain, f);
}

static rx_expression *build_dispatch(builder *b, const rx_tag_format *f, rx_tag_words ends) {
    rx_expressions calls = build_parts(b, f, ends);
    rx_free_text text = build_free_text(b, f, f->triggers, (rx_tag_words){0});
    for (size_t i = 0; i < calls.count; i++) {
        calls.items[i] = both(b, text.heads[i], calls.items[i], f);
    }
    return among_text(b, f, calls, text.plain);
}

/* `rests` has, for each trigger, what may follow it. One with nothing after it is plain text. */
static rx_expression *build_after_triggers(builder *b, const rx_tag_format *f,
                                           const rx_expressions *rests, rx_tag_words ends) {
    rx_tag_words searched = {0};
    bool has_tokens = b->reader->rules->builds_lark;
    for (size_t i = 0; i < f->triggers.count; i++) {
        const rx_value *trigger = f->triggers.items[i];
        if (!rests[i].count) {
            tell_dead_trigger(b, trigger,
                              "no tag has it as its first trigger, so it is taken for plain text",
                              RX_SEVERITY_WARNING);
        } else if (!has_tokens || !rx_is_token_trigger(trigger)) {
            RX_PUSH(b->arena, searched, trigger);
        }
    }
    rx_free_text text = build_free_text(b, f, searched, ends);
    rx_expressions calls = {0};
    for (size_t i = 0, next = 0; i < f->triggers.count; i++) {
        if (!rests[i].count) {
            continue;
        }
        const rx_value *trigger = f->triggers.items[i];
        rx_expression *head = has_tokens && rx_is_token_trigger(trigger)
                                  ? rx_head_of_token_trigger(b->reader, trigger)
                                  : text.heads[next++];
        if (head) {
            RX_PUSH(b->arena, calls,
                    both(b, head, list_of(b, RX_EXPRESSION_CHOICE, rests[i], f), f));
        }
    }
    return among_text(b, f, calls, text.plain);
}

static rx_expression *build_triggered(builder *b, const rx_tag_format *f, rx_tag_words ends) {
    size_t *trigger_of = RX_NEW_ARRAY(b->arena, size_t, f->parts.count);
    if (!rx_pair_triggers(b->reader, f, trigger_of)) {
        return unknown(b, f->map, NULL);
    }
    rx_expressions whole = {0};
    rx_expressions *rests = RX_NEW_ARRAY(b->arena, rx_expressions, f->triggers.count);
    for (size_t i = 0; i < f->parts.count; i++) {
        const rx_tag_format *tag = f->parts.items[i];
        if (has_ended(b) || !rx_check_tag_format(b->reader, tag)) {
            return unknown(b, f->map, NULL);
        }
        uint32_t inside = add_rule(b, build_inside(b, tag));
        size_t skipped = rx_value_text(f->triggers.items[trigger_of[i]]).length;
        RX_PUSH(b->arena, whole, both(b, begin_of(b, tag), call(b, inside, tag), tag));
        RX_PUSH(b->arena, rests[trigger_of[i]],
                both(b, text_from(b, tag->value, skipped), call(b, inside, tag), tag));
    }
    rx_expression *first = list_of(b, RX_EXPRESSION_CHOICE, whole, f);
    if (f->at_least_one && f->stops_after_first) {
        return first;
    }
    rx_expression *others = build_after_triggers(b, f, rests, ends);
    return f->at_least_one ? both(b, first, others, f) : others;
}

static rx_expression *build_of_tokens(builder *b, const rx_tag_format *f, rx_tag_words ends) {
    rx_expression *made = unknown(b, f->map, "the texts of tokens depend on the model");
    size_t *trigger_of = RX_NEW_ARRAY(b->arena, size_t, f->parts.count + 1);
    if (f->kind != RX_TAG_TOKEN_TRIGGERED || rx_pair_triggers(b->reader, f, trigger_of)) {
        made->children = build_parts(b, f, ends);
    }
    for (size_t i = 0; i < f->triggers.count + f->excludes.count; i++) {
        const rx_value *named =
            i < f->triggers.count ? f->triggers.items[i] : f->excludes.items[i - f->triggers.count];
        RX_PUSH(b->arena, made->children, token(b, named));
        b->size++;
    }
    return made;
}

static rx_expression *build_by_kind(builder *b, const rx_tag_format *f, rx_tag_words ends) {
    switch (f->kind) {
    case RX_TAG_TAG:
        return both(b, begin_of(b, f), build_inside(b, f), f);
    case RX_TAG_CONSTANT:
        return text_from(b, f->value, 0);
    case RX_TAG_SCHEMA:
    case RX_TAG_XML:
        return build_schema(b, f);
    case RX_TAG_ANY_TEXT:
        return build_free_text(b, f, f->triggers, ends).plain;
    case RX_TAG_SEQUENCE:
        return list_of(b, RX_EXPRESSION_SEQUENCE, build_parts(b, f, ends), f);
    case RX_TAG_OR:
        return list_of(b, RX_EXPRESSION_CHOICE, build_parts(b, f, ends), f);
    case RX_TAG_TRIGGERED:
        return build_triggered(b, f, ends);
    case RX_TAG_SEPARATED:
        return build_separated(b, f, ends);
    case RX_TAG_DISPATCH:
        return build_dispatch(b, f, ends);
    case RX_TAG_OPTIONAL:
    case RX_TAG_PLUS:
    case RX_TAG_STAR:
    case RX_TAG_REPEAT:
        return repeated(b, build(b, f->parts.items[0], ends), f->min, f->max, f);
    case RX_TAG_GRAMMAR:
        return build_grammar(b, f);
    case RX_TAG_REGEX:
        return build_regex(b, f);
    case RX_TAG_TOKEN:
        return token(b, f->value);
    default:
        return build_of_tokens(b, f, ends);
    }
}

/* Whether a word is one character of several bytes. */
static bool has_wide_character(rx_tag_words words) {
    bool has = false;
    for (size_t i = 0; i < words.count; i++) {
        rx_text text = rx_value_text(words.items[i]);
        has = has || (text.length > 1 && rx_utf8_count(text) == 1);
    }
    return has;
}

static rx_expression *with_options(builder *b, const rx_tag_format *f, rx_expression *made) {
    const rx_value *key = f->ignored ? f->ignored : f->unmodelled;
    if (f->ignored) {
        rx_add_tag_finding(b->reader, key, "ignores this member",
                           (rx_finding){.rule = rx_rule_at(RX_RULE_MISREAD_GRAMMAR),
                                        .severity = RX_SEVERITY_WARNING,
                                        .reason = "it reads the tag as if this were not there",
                                        .help = "use a release or a server that has it"},
                           (rx_text){0});
    }
    return key ? unknown_around(b, made, key,
                                rx_format(b->arena,
                                          "what `%.*s` does to the texts is not worked out",
                                          RX_TEXT_ARGS(rx_value_text(key))))
               : made;
}

static rx_expression *build(builder *b, const rx_tag_format *f, rx_tag_words ends) {
    b->size += rx_tag_format_size(f);
    if (b->size > SPARE_SIZE + MOST_GROWTH * b->reader->size) {
        rx_leave_tag_unread(b->reader, f->map, "its aliases make it too large");
    }
    if (has_ended(b) || !rx_check_tag_format(b->reader, f)) {
        return unknown(b, f->map, NULL);
    }
    bool had_neighbours = b->has_neighbours;
    b->has_neighbours =
        f->kind != RX_TAG_TAG && (had_neighbours || f->kind == RX_TAG_SEQUENCE || f->max > 1);
    rx_expression *made = with_options(b, f, build_by_kind(b, f, ends));
    b->has_neighbours = had_neighbours;
    if (had_neighbours && b->reader->backend &&
        (has_wide_character(f->triggers) || has_wide_character(f->excludes))) {
        return unknown_around(
            b, made, f->map,
            "two free texts may share the bytes of a character that neither allows");
    }
    return made;
}

rx_grammar_reading rx_read_tag(rx_arena *arena, const rx_value *tag, const rx_dialect *backend) {
    static const rx_tag_rules as_meant = {.takes_several_ends = true};
    static const rx_hosted alone = {0};
    rx_tag_reader reader = {.arena = arena,
                            .backend = backend,
                            .rules = backend ? backend->grammars->tags : &as_meant,
                            .hosted =
                                backend && backend->hosting ? backend->hosting->hosted : &alone};
    const rx_tag_format *format = rx_parse_tag(&reader, tag);
    if (format) {
        builder b = {.reader = &reader, .arena = arena, .grammar = &reader.reading.grammar};
        uint32_t start = add_rule(&b, build(&b, format, (rx_tag_words){0}));
        b.grammar->start = start;
        b.grammar->has_greedy_lexer = reader.rules->builds_lark && rx_lexer_may_matter(format);
        b.grammar->lexer_help = "let no begin start another, and start each end with a character "
                                "that cannot go on a number";
    }
    return reader.reading;
}
