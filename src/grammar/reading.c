#include "grammar/reading.h"

#include "base/limits.h"
#include "dialect/grammar_rules.h"
#include "dialect/server.h"
#include "grammar/readers.h"

#define BLANKS " \t\n\r\f\v"

static rx_text from(rx_text text, size_t start) {
    return rx_text_slice(text, start, text.length);
}

static bool starts_comment(rx_text rest) {
    return rx_text_starts_with(rest, "#") || rx_text_starts_with(rest, "//");
}

bool rx_has_definition_sign(rx_text grammar) {
    for (size_t i = 0; i < grammar.length; i++) {
        if (rx_text_starts_with(from(grammar, i), "::=")) {
            return true;
        }
        if (starts_comment(from(grammar, i))) {
            i = rx_text_skip_to(grammar, i, "\n");
        }
    }
    return false;
}

/* Whether a line starts with `start:` or with %llguidance. */
static bool has_start_rule(rx_text grammar) {
    for (size_t at = 0; at < grammar.length; at = rx_text_skip_to(grammar, at, "\n")) {
        at = rx_text_skip(grammar, at, BLANKS);
        rx_text rest = from(grammar, at);
        if (rx_text_starts_with(rest, "%llguidance") ||
            (rx_text_starts_with(rest, "start") &&
             rx_byte_at(rest, rx_text_skip(rest, strlen("start"), BLANKS)) == ':')) {
            return true;
        }
    }
    return false;
}

/* The first definition or directive tells. */
rx_grammar_syntax rx_written_syntax(const rx_value *value) {
    if (!rx_value_is(value, RX_VALUE_STRING)) {
        return RX_SYNTAX_TAG;
    }
    rx_text text = rx_value_text(value);
    for (size_t at = 0; at < text.length; at++) {
        rx_text rest = from(text, at);
        if (starts_comment(rest)) {
            at = rx_text_skip_to(text, at, "\r\n");
        } else if (rx_byte_is_among(text.data[at], ":%=")) {
            bool is_bnf = rx_text_starts_with(rest, "::=") ||
                          (text.data[at] == '=' && rx_has_definition_sign(text));
            return is_bnf ? RX_SYNTAX_BNF : RX_SYNTAX_LARK;
        }
    }
    return RX_SYNTAX_BNF;
}

static rx_grammar_reading failure(rx_grammar_status status, const rx_value *value,
                                  const char *reason, const char *help) {
    return (rx_grammar_reading){.status = status, .error = {{value, {0, 0}}, reason, help}};
}

static rx_grammar_reading read_as(rx_arena *arena, const rx_value *value, rx_grammar_syntax syntax,
                                  const rx_dialect *backend) {
    const rx_grammar_rules *rules = backend ? backend->grammars : NULL;
    if (rx_value_text(value).length > RX_MAX_GRAMMAR_BYTES) {
        return failure(RX_GRAMMAR_UNREAD, value,
                       rx_format(arena, "it is longer than %d bytes", RX_MAX_GRAMMAR_BYTES), NULL);
    }
    if (syntax == RX_SYNTAX_TAG) {
        return !rules || rules->tags
                   ? rx_read_tag(arena, value, backend)
                   : failure(RX_GRAMMAR_REFUSED, value, "it takes no structural tags",
                             "use another backend");
    }
    if (rules && !rules->bnf && !rules->lark) {
        return failure(RX_GRAMMAR_REFUSED, value, "it takes no grammars", "use another backend");
    }
    if (syntax == RX_SYNTAX_BNF) {
        return !rules || rules->bnf ? rx_read_bnf(arena, value, backend)
                                    : failure(RX_GRAMMAR_REFUSED, value, "it does not read EBNF",
                                              "write the grammar in Lark");
    }
    return !rules || rules->lark ? rx_read_lark(arena, value, backend)
                                 : failure(RX_GRAMMAR_REFUSED, value, "it does not read Lark",
                                           "write the grammar in EBNF, with root ::= …");
}

static rx_grammar_reading finished(rx_arena *arena, rx_grammar_reading reading) {
    if (reading.status == RX_GRAMMAR_READ) {
        rx_grammar_finish(arena, &reading.grammar);
    }
    return reading;
}

rx_grammar_reading rx_read_meant_grammar(rx_arena *arena, const rx_value *value) {
    return finished(arena, read_as(arena, value, rx_written_syntax(value), NULL));
}

bool rx_may_have_parts(const rx_value *string) {
    rx_text text = rx_value_text(string);
    return rx_written_syntax(string) == RX_SYNTAX_BNF
               ? rx_text_contains(text, "Regex")
               : rx_text_contains(text, "/") || rx_text_contains(text, "%json");
}

/* The cause of a refusal is then the guess, and not what the wrong reader stumbles on. */
static void blame_guess(rx_arena *arena, rx_grammar_error *error, rx_syntax_guess guess,
                        rx_grammar_syntax written) {
    bool is_lark = written == RX_SYNTAX_LARK;
    const char *cause = guess == RX_GUESS_BY_START_RULE
                            ? is_lark ? "no line starts with start:" : "a line starts with start:"
                        : is_lark ? "it holds ::="
                                  : "no ::= stands outside a comment";
    error->reason = rx_format(arena, "it is taken for %s, as %s; then %s",
                              is_lark ? "EBNF" : "Lark", cause, error->reason);
    if (is_lark) {
        error->help = guess == RX_GUESS_BY_START_RULE
                          ? "name the first rule start, with no ? or ! before it"
                          : "write ::= in a string as \"::\" \"=\"";
    }
}

static rx_grammar_reading read_first_that_parses(rx_arena *arena, const rx_value *value,
                                                 const rx_dialect *target) {
    rx_grammar_reading bnf = read_as(arena, value, RX_SYNTAX_BNF, target);
    if (bnf.status != RX_GRAMMAR_REFUSED) {
        return bnf;
    }
    rx_grammar_reading lark = read_as(arena, value, RX_SYNTAX_LARK, target);
    return lark.status == RX_GRAMMAR_REFUSED && rx_written_syntax(value) == RX_SYNTAX_BNF ? bnf
                                                                                          : lark;
}

static rx_syntax_guess guess_of(const rx_dialect *target, rx_grammar_syntax written) {
    const rx_hosted *hosted = target->hosting ? target->hosting->hosted : NULL;
    return hosted && written != RX_SYNTAX_TAG ? hosted->guesses_syntax : RX_GUESS_AS_WRITTEN;
}

rx_grammar_syntax rx_taken_syntax(const rx_value *value, const rx_dialect *target) {
    rx_grammar_syntax written = rx_written_syntax(value);
    rx_syntax_guess guess = guess_of(target, written);
    if (guess == RX_GUESS_AS_WRITTEN) {
        return written;
    }
    if (guess == RX_GUESS_FIRST_THAT_PARSES) {
        rx_arena scratch = {0};
        bool is_refused =
            read_as(&scratch, value, RX_SYNTAX_BNF, target).status == RX_GRAMMAR_REFUSED;
        rx_arena_free(&scratch);
        return is_refused ? written : RX_SYNTAX_BNF;
    }
    rx_text text = rx_value_text(value);
    bool is_lark =
        guess == RX_GUESS_BY_START_RULE ? has_start_rule(text) : !rx_has_definition_sign(text);
    return is_lark ? RX_SYNTAX_LARK : RX_SYNTAX_BNF;
}

bool rx_is_converted(const rx_dialect *target, rx_grammar_syntax taken) {
    const rx_hosted *hosted = target->hosting ? target->hosting->hosted : NULL;
    return taken == RX_SYNTAX_LARK && hosted && hosted->converts_lark && target->grammars &&
           target->grammars->bnf;
}

static rx_grammar_reading read_for(rx_arena *arena, const rx_value *value,
                                   const rx_dialect *target) {
    rx_grammar_syntax written = rx_written_syntax(value);
    if (!target->grammars) {
        return target->info.is_backend
                   ? failure(RX_GRAMMAR_UNREAD, value, "its profile says nothing of grammars", NULL)
                   : read_as(arena, value, written, NULL);
    }
    rx_syntax_guess guess = guess_of(target, written);
    if (guess == RX_GUESS_FIRST_THAT_PARSES) {
        return read_first_that_parses(arena, value, target);
    }
    rx_grammar_syntax taken = rx_taken_syntax(value, target);
    bool is_converted =
        rx_is_converted(target, taken) && rx_value_text(value).length <= RX_MAX_GRAMMAR_BYTES;
    rx_grammar_reading reading = is_converted ? rx_read_converted_lark(arena, value, target)
                                              : read_as(arena, value, taken, target);
    if (reading.status == RX_GRAMMAR_REFUSED && taken != written &&
        rx_read_meant_grammar(arena, value).status == RX_GRAMMAR_READ) {
        blame_guess(arena, &reading.error, guess, written);
    }
    return reading;
}

rx_grammar_reading rx_read_grammar(rx_arena *arena, const rx_value *value,
                                   const rx_dialect *target) {
    return finished(arena, read_for(arena, value, target));
}
