#include "regex/analysis/model.h"

#include "base/limits.h"
#include "dialect/server.h"
#include "regex/analysis/checks.h"
#include "regex/automata/spelling.h"
#include "regex/syntax/parse.h"

const rx_rule *rx_rule_for_construct(rx_construct construct) {
    static const rx_rule_id ids[RX_CONSTRUCT_COUNT] = {
        [RX_CONSTRUCT_OTHER] = RX_RULE_OTHER_SYNTAX,
        [RX_CONSTRUCT_LITERAL] = RX_RULE_OTHER_SYNTAX,
        [RX_CONSTRUCT_ESCAPE] = RX_RULE_ESCAPE,
        [RX_CONSTRUCT_DOT] = RX_RULE_DOT,
        [RX_CONSTRUCT_DIGIT] = RX_RULE_DIGIT_CLASS,
        [RX_CONSTRUCT_WORD] = RX_RULE_WORD_CLASS,
        [RX_CONSTRUCT_SPACE] = RX_RULE_SPACE_CLASS,
        [RX_CONSTRUCT_CLASS] = RX_RULE_CLASS_SYNTAX,
        [RX_CONSTRUCT_POSIX_CLASS] = RX_RULE_POSIX_CLASS,
        [RX_CONSTRUCT_SET_OPERATION] = RX_RULE_SET_OPERATION,
        [RX_CONSTRUCT_PROPERTY] = RX_RULE_UNICODE_PROPERTY,
        [RX_CONSTRUCT_ANCHOR] = RX_RULE_ANCHOR,
        [RX_CONSTRUCT_BOUNDARY] = RX_RULE_WORD_BOUNDARY,
        [RX_CONSTRUCT_BRACE] = RX_RULE_LITERAL_BRACE,
        [RX_CONSTRUCT_QUANTIFIER] = RX_RULE_QUANTIFIER,
        [RX_CONSTRUCT_ATOMIC] = RX_RULE_ATOMIC_GROUP,
        [RX_CONSTRUCT_GROUP] = RX_RULE_OTHER_SYNTAX,
        [RX_CONSTRUCT_NAMED_GROUP] = RX_RULE_NAMED_GROUP,
        [RX_CONSTRUCT_FLAGS] = RX_RULE_INLINE_FLAGS,
        [RX_CONSTRUCT_LOOKAROUND] = RX_RULE_LOOKAROUND,
        [RX_CONSTRUCT_BACKREFERENCE] = RX_RULE_BACKREFERENCE,
    };
    return rx_rule_at(ids[construct]);
}

const char *rx_effect_of_unparsed(const rx_dialect *backend) {
    return backend->hosting && backend->hosting->server->runs_unparsed
               ? "writes a grammar that it cannot parse, and then generates with no constraint"
               : "writes a grammar that it cannot parse, and so rejects the request";
}

static rx_model refused(const rx_rule *rule, rx_span span, const char *reason) {
    return (rx_model){.status = RX_MODEL_REFUSED, .rule = rule, .span = span, .reason = reason};
}

static rx_model unknown(rx_span span, const char *reason) {
    rx_model model = refused(rx_rule_at(RX_RULE_UNPROVED), span, reason);
    model.status = RX_MODEL_UNKNOWN;
    return model;
}

static rx_model failed(rx_syntax_error error) {
    if (error.effect == RX_ERROR_SPOILS_GRAMMAR) {
        return refused(rx_rule_at(RX_RULE_UNPARSED_GRAMMAR), error.span, error.reason);
    }
    return error.effect == RX_ERROR_UNKNOWN
               ? unknown(error.span, error.reason)
               : refused(rx_rule_for_construct(error.construct), error.span, error.reason);
}

/* An ignored patternProperties gives its subschema to no key; other keywords let all through. */
static rx_model dropped(rx_pool *pool, const rx_handling *handling, rx_context context) {
    const rx_reader *reader = handling->reader;
    const rx_named_set *named = reader ? rx_reader_set(reader, rx_text_of("unconstrained")) : NULL;
    rx_set set = named ? named->members : rx_set_all;
    rx_model model = {.status = RX_MODEL_DROPPED};
    const rx_term *values = pool->all;
    if (context == RX_CONTEXT_PATTERN_PROPERTIES) {
        values = pool->nothing;
    } else if (handling->semantics.json == RX_JSON_RAW) {
        const rx_term *texts = rx_term_lax_strings(pool, set);
        model.language.texts = (rx_bounded){texts, texts, texts};
    } else {
        values = rx_term_times(pool, rx_term_set(pool, set), 0, RX_UNBOUNDED);
    }
    model.language.values = model.language.padded_values = (rx_bounded){values, values, values};
    return model;
}

static rx_model replaced_by_any_string(rx_pool *pool, const rx_handling *handling, rx_span span,
                                       const char *reason) {
    rx_model model = dropped(pool, &(rx_handling){.reader = handling->reader}, RX_CONTEXT_SCHEMA);
    model.language.escapes_delete = true;
    model.span = span;
    model.reason = rx_format(&pool->arena, "%s, so any string is allowed", reason);
    return model;
}

static rx_model unanchored(rx_pool *pool, const rx_handling *handling, rx_text pattern) {
    rx_span whole = {0, (uint32_t)pattern.length};
    const char *reason = "a pattern must start with ^ and end with $";
    return handling->unanchored == RX_UNANCHORED_DROPPED
               ? replaced_by_any_string(pool, handling, whole, reason)
               : refused(rx_rule_at(RX_RULE_WHOLE_MATCH), whole, reason);
}

static bool is_dropped(const rx_handling *handling, rx_text pattern) {
    rx_span part = rx_part_used(handling, pattern);
    return handling->action == RX_HANDLE_DROP || (handling->drops_empty && part.start == part.end);
}

static rx_syntax parse_pasted(rx_arena *arena, const rx_handling *handling, rx_text pattern,
                              rx_syntax alone) {
    if (!handling->self_contained) {
        return rx_parse_preprocessed(arena, handling, handling->reader, pattern, "(\"", "\")");
    }
    /* The quotes only help a quantifier with nothing before it, and an empty alternative. */
    bool may_help = alone.error.construct == RX_CONSTRUCT_QUANTIFIER ||
                    alone.error.construct == RX_CONSTRUCT_OTHER;
    if (alone.root || !may_help) {
        return alone;
    }
    rx_syntax unclosed =
        rx_parse_preprocessed(arena, handling, handling->reader, pattern, "\"", "");
    return unclosed.root || unclosed.error.construct == RX_CONSTRUCT_OTHER
               ? rx_parse_preprocessed(arena, handling, handling->reader, pattern, "\"", "\"")
               : unclosed;
}

/* A look-ahead sees the closing quote, and braces at the start repeat the opening one. */
static bool involves_quotes(const rx_handling *handling, rx_text pattern, const rx_node *pasted) {
    rx_span part = rx_part_used(handling, pattern);
    return rx_node_find(pasted, rx_node_is_lookaround) ||
           (part.start < part.end && pattern.data[part.start] == '{');
}

static rx_presence matches_anything(rx_pool *pool, const rx_model *model) {
    if (model->reading.semantics.json == RX_JSON_RAW && model->language.texts.exact) {
        return rx_holds_any(pool, model->language.texts.exact);
    }
    if (model->reading.semantics.json != RX_JSON_RAW_SAFE) {
        return rx_holds_any(pool, model->language.values.exact);
    }
    /* This is asked of bytes, so a surrogate counts, and before large repeats are set apart. */
    rx_pattern_reading strict = model->reading;
    strict.semantics.max_safe_count = 0;
    rx_language language =
        model->language.texts.exact ? rx_language_of(pool, &strict) : model->language;
    return language.values.exact == pool->nothing ? RX_ABSENT : RX_FOUND;
}

static rx_presence matches_a_character(rx_pool *pool, const rx_model *model) {
    const rx_term *longer = rx_term_times(pool, rx_term_set(pool, rx_set_all), 1, RX_UNBOUNDED);
    return rx_holds_any(pool, rx_term_and(pool, model->language.values.exact, longer));
}

/* The refusals that depend on what the pattern matches. */
static rx_model check_language(rx_pool *pool, const rx_handling *handling, rx_model model) {
    const rx_node *root = model.reading.root;
    const rx_rule *empty_rule = rx_rule_at(RX_RULE_EMPTY_LANGUAGE);
    rx_presence dead_end = RX_ABSENT;
    rx_presence any_text = RX_FOUND;
    if (handling->rejects_dead_ends && !model.language.opaque) {
        dead_end = rx_reading_has_dead_end(pool, &model.reading);
    }
    if (handling->rejects_empty && !model.language.opaque) {
        any_text = matches_anything(pool, &model);
    }
    if (dead_end == RX_FOUND) {
        const rx_node *anchor = rx_node_find(root, rx_node_is_assertion);
        return anchor ? refused(rx_rule_for_construct(anchor->construct), anchor->span,
                                handling->semantics.json == RX_JSON_VALUE
                                    ? "this leaves a path on which nothing can follow"
                                    : "this ends up inside the quotes, where it cannot match")
                      : refused(empty_rule, root->span, "part of this can match nothing");
    }
    if (any_text == RX_ABSENT) {
        return refused(empty_rule, root->span, "no text matches this");
    }
    if (handling->needs_character && any_text == RX_FOUND && !model.language.opaque) {
        any_text = matches_a_character(pool, &model);
    }
    if (any_text == RX_ABSENT) {
        return refused(empty_rule, root->span, "only the empty text matches this");
    }
    if (dead_end == RX_UNDECIDED || any_text == RX_UNDECIDED) {
        return unknown(root->span, "the automaton is too large to tell whether it compiles");
    }
    return model;
}

rx_model rx_model_under(rx_pool *pool, const rx_handling *handling, rx_text pattern) {
    rx_arena *arena = &pool->arena;
    if (handling->unanchored &&
        !(rx_text_starts_with(pattern, "^") && rx_text_ends_with(pattern, "$"))) {
        return unanchored(pool, handling, pattern);
    }
    rx_syntax alone = rx_parse_preprocessed(arena, handling, handling->reader, pattern, "", "");
    if (alone.error.effect == RX_ERROR_DROPS) {
        return replaced_by_any_string(pool, handling, alone.error.span, alone.error.reason);
    }
    rx_syntax seen =
        handling->semantics.ungrouped ? parse_pasted(arena, handling, pattern, alone) : alone;
    if (!seen.root) {
        return failed(alone.root ? seen.error : alone.error);
    }
    rx_syntax_error error = rx_check_as_backend(arena, handling, seen.root);
    error = error.reason ? error : rx_check_counts(arena, seen.root);
    if (error.reason) {
        return failed(error);
    }
    /* The pattern alone lines up with the source's tree, so it is used if it means the same. */
    bool has_quotes =
        !alone.root || (seen.root != alone.root && involves_quotes(handling, pattern, seen.root));
    rx_model model = {.reading = {has_quotes ? seen.root : alone.root, handling->semantics,
                                  handling->reader->utf16, has_quotes}};
    if (handling->semantics.search) {
        model.reading.root = rx_as_searched(arena, handling->reader, model.reading.root);
    }
    model.language = rx_language_of(pool, &model.reading);
    return check_language(pool, handling, model);
}

static bool starts_with_flag(rx_text pattern, const char *flag) {
    size_t end = rx_text_skip(pattern, 2, "abcdefghijklmnopqrstuvwxyz");
    return rx_text_starts_with(pattern, "(?") && rx_byte_at(pattern, end) == ')' &&
           rx_text_skip_to(pattern, 2, flag) < end;
}

rx_model rx_model_of(rx_pool *pool, const rx_dialect *dialect, rx_context context,
                     rx_text pattern) {
    if (pattern.length > RX_MAX_PATTERN_BYTES) {
        return unknown(
            (rx_span){0, 0},
            rx_format(&pool->arena, "the pattern is longer than %d bytes", RX_MAX_PATTERN_BYTES));
    }
    rx_syntax_error refusal = rx_check_as_server(&pool->arena, dialect, context, pattern);
    if (refusal.reason) {
        return failed(refusal);
    }
    const rx_handlings *handlings = rx_dialect_handlings(dialect, context);
    rx_model model = {.status = RX_MODEL_REFUSED};
    for (size_t i = 0; i < handlings->count && model.status == RX_MODEL_REFUSED; i++) {
        const rx_handling *handling = &handlings->items[i];
        if (handling->for_flag) {
            if (starts_with_flag(pattern, handling->for_flag)) {
                return rx_model_under(pool, handling, pattern);
            }
        } else if (is_dropped(handling, pattern)) {
            model = dropped(pool, handling, context);
        } else if (handling->action == RX_HANDLE_ENFORCE) {
            model = rx_model_under(pool, handling, pattern);
        } else {
            model = refused(rx_rule_at(RX_RULE_UNSUPPORTED_KEYWORD),
                            (rx_span){0, (uint32_t)pattern.length},
                            !rx_context_is_json(context) ? "it takes no regex by itself"
                                                         : "no pattern is supported in this place");
        }
    }
    return model;
}
