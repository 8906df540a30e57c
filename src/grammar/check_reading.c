/* Tells where the grammar that the backend has read has other texts than the one that was meant. */
#include "grammar/checks.h"
#include "grammar/differences.h"
#include "grammar/misreadings.h"

typedef struct {
    rx_grammar_check *check;
    rx_misreadings misreadings;
    rx_compiled_grammar *meant; /* with samples */
    /* Were `ignored` NULL, the meant grammar would ignore text in places where the backend does
     * not.
     */
    const rx_ignored_text *ignored;
} comparison;

static rx_starts starts_of(comparison *c) {
    rx_starts starts = {0};
    for (size_t i = 0; i < c->misreadings.count && i < RX_MAX_GRAMMAR_FINDINGS; i++) {
        rx_characters text = {0};
        uint32_t rule = c->misreadings.items[i].rule;
        if (rule != RX_NO_RULE && rx_add_text_before_rule(c->meant, rule, &text) && text.count) {
            RX_PUSH(&c->check->shared.pool.arena, starts, text);
        }
    }
    return starts;
}

static bool is_confirmed(rx_recognizer *meant, rx_recognizer *real,
                         const rx_grammar_difference *difference) {
    bool is_lost = difference->kind == RX_WITNESS_LOST;
    return rx_state_accepts(real, rx_state_after_text(real, difference->text)) != is_lost &&
           rx_state_accepts(meant, rx_state_after_text(meant, difference->text)) == is_lost &&
           real->shared->steps;
}

/* A lexer has findings of its own, so it is left out of the search, and only heard on the texts
 * that are found. */
static rx_grammar_differences search(comparison *c, rx_compiled_grammar *meant,
                                     rx_compiled_grammar *read, bool confirms) {
    rx_grammar_check *check = c->check;
    rx_recognizer sides[4];
    check->shared.steps = check->budget;
    rx_characters alphabet = rx_alphabet_of_grammars(meant, read);
    rx_open_recognizer(&sides[0], meant, alphabet, (rx_recognizer_options){.ignored = c->ignored});
    rx_open_recognizer(&sides[1], read, alphabet, (rx_recognizer_options){0});
    rx_open_recognizer(&sides[2], meant, alphabet, (rx_recognizer_options){0});
    rx_open_recognizer(&sides[3], read, alphabet,
                       (rx_recognizer_options){.is_greedy = check->read->has_greedy_lexer});
    rx_grammar_differences found =
        rx_find_differences(&sides[0], &sides[1], confirms ? starts_of(c) : (rx_starts){0});
    check->shared.steps = check->budget;
    size_t kept = 0;
    for (size_t i = 0; i < found.items.count; i++) {
        if (confirms && is_confirmed(&sides[2], &sides[3], &found.items.items[i])) {
            found.items.items[kept++] = found.items.items[i];
        }
    }
    found.is_complete = found.is_complete && !found.items.count;
    found.items.count = kept;
    for (size_t i = 0; i < sizeof sides / sizeof *sides; i++) {
        rx_close_recognizer(&sides[i]);
    }
    return found;
}

static bool holds(const rx_expression *outer, const rx_expression *inner) {
    return outer && inner && outer->place.value == inner->place.value &&
           outer->place.span.start <= inner->place.span.end &&
           inner->place.span.start <= outer->place.span.end;
}

/* The misreading at the terminal where the two went apart, or else the first. */
static size_t cause_of(const comparison *c, const rx_grammar_difference *difference) {
    for (size_t i = 0; i < c->misreadings.count; i++) {
        const rx_misreading *misreading = &c->misreadings.items[i];
        if (holds(misreading->meant, difference->terminal) ||
            holds(misreading->read, difference->terminal)) {
            return i;
        }
    }
    return 0;
}

static void tell(rx_grammar_check *check, const rx_misreading *misreading, rx_witnesses witnesses) {
    const rx_expression *cause = rx_misreading_cause(misreading);
    rx_severity severity = RX_SEVERITY_NOTE;
    for (size_t i = 0; i < witnesses.count; i++) {
        rx_severity own = rx_severity_by_text(check, witnesses.items[i].text, RX_SEVERITY_ERROR);
        severity = own > severity ? own : severity;
    }
    const char *effect = witnesses.count > 1                          ? "emits other texts than"
                         : witnesses.items[0].kind == RX_WITNESS_LOST ? "cannot emit all that"
                                                                      : "can emit more than";
    const char *usual = misreading->read ? "it reads this another way" : "nothing is ignored there";
    rx_add_grammar_finding(
        check, cause->place,
        (rx_finding){.rule = rx_rule_at(RX_RULE_MISREAD_GRAMMAR),
                     .severity = severity,
                     .message = rx_format(check->arena, "%s %s this allows", check->title, effect),
                     .reason = cause->fault ? cause->fault : usual,
                     .help = cause->fault_help,
                     .witnesses = witnesses});
}

static void tell_differences(comparison *c, rx_grammar_differences found) {
    rx_grammar_check *check = c->check;
    rx_witnesses *by_cause =
        RX_NEW_ARRAY(&check->shared.pool.arena, rx_witnesses, c->misreadings.count);
    for (size_t i = 0; i < found.items.count; i++) {
        const rx_grammar_difference *difference = &found.items.items[i];
        rx_witnesses *witnesses = &by_cause[cause_of(c, difference)];
        rx_witness added = {difference->kind,
                            rx_text_of_characters(check->arena, &check->shared, difference->text)};
        size_t at = 0;
        while (at < witnesses->count && witnesses->items[at].kind != added.kind) {
            at++;
        }
        if (at == witnesses->count ||
            rx_severity_by_text(check, added.text, RX_SEVERITY_ERROR) >
                rx_severity_by_text(check, witnesses->items[at].text, RX_SEVERITY_ERROR)) {
            witnesses->items[at] = added;
            witnesses->count += at == witnesses->count;
        }
    }
    for (size_t i = 0; i < c->misreadings.count; i++) {
        if (by_cause[i].count) {
            tell(check, &c->misreadings.items[i], by_cause[i]);
        }
    }
}

static void check_misreadings(comparison *c) {
    rx_grammar_check *check = c->check;
    rx_grammar_differences found = search(c, c->meant, check->samples, true);
    if (found.items.count) {
        tell_differences(c, found);
        return;
    }
    if (c->meant->has_schemas || check->samples->has_schemas) {
        rx_compiled_grammar *symbols =
            rx_compile_grammar(&check->shared, check->meant, RX_SCHEMAS_AS_SYMBOLS, (rx_text){0});
        found = search(c, symbols, check->symbols, false);
    }
    if (!found.is_complete) {
        const rx_expression *cause = rx_misreading_cause(&c->misreadings.items[0]);
        rx_add_grammar_doubt(check, cause->place,
                             rx_format(check->arena, "%s; no text was found that shows it",
                                       cause->fault ? cause->fault : "it reads this another way"));
    }
}

/* No author counts on white space before the first word, so this is only a note. */
static void check_places_of_ignored(comparison *c) {
    rx_grammar_check *check = c->check;
    const rx_ignored_text *meant = &check->meant->ignored;
    const rx_ignored_text *read = &check->read->ignored;
    const char *places[3];
    size_t count = 0;
    if (meant->at_start && !read->at_start) {
        places[count++] = "before the first terminal";
    }
    if (meant->at_end && !read->at_end) {
        places[count++] = "after the last terminal";
    }
    if (meant->before_schemas && !read->before_schemas && c->meant->has_schemas) {
        places[count++] = "before %json";
    }
    if (!count) {
        return;
    }
    const char *reason = rx_format(check->arena, "nothing is ignored %s", places[0]);
    for (size_t i = 1; i < count; i++) {
        reason = rx_format(check->arena, "%s, or %s", reason, places[i]);
    }
    uint64_t budget = check->budget;
    check->budget = budget / 4;
    c->ignored = NULL;
    rx_grammar_differences found = search(c, c->meant, check->samples, true);
    check->budget = budget;
    if (found.items.count) {
        rx_witness witness = {
            found.items.items[0].kind,
            rx_text_of_characters(check->arena, &check->shared, found.items.items[0].text)};
        rx_add_grammar_finding(
            check, meant->texts->place,
            (rx_finding){.rule = rx_rule_at(RX_RULE_MISREAD_GRAMMAR),
                         .severity = RX_SEVERITY_NOTE,
                         .message = rx_format(
                             check->arena, "%s ignores this only between terminals", check->title),
                         .reason = reason,
                         .help = "write it into the rule where you want it",
                         .witnesses = {{witness}, 1}});
    } else if (!found.is_complete || c->meant->has_schemas) {
        rx_add_grammar_doubt(check, meant->texts->place, reason);
    }
}

void rx_check_reading(rx_grammar_check *check) {
    if (check->meant == check->read) {
        return;
    }
    check->shared.steps = check->budget;
    bool both_ignore = check->meant->ignored.texts && check->read->ignored.texts;
    rx_ignored_text ignored = check->read->ignored;
    ignored.is_once = check->meant->ignored.is_once;
    comparison c = {check, rx_find_misreadings(&check->shared, check->meant, check->read), NULL,
                    both_ignore ? &ignored : NULL};
    if (!c.misreadings.count && !both_ignore) {
        return;
    }
    check->shared.steps = check->budget;
    c.meant = rx_compile_grammar(&check->shared, check->meant, RX_SCHEMAS_AS_SAMPLES, (rx_text){0});
    if (c.meant->unknown) {
        rx_add_grammar_doubt(check, c.meant->unknown->place,
                             "what this means is beyond what rxcompat works out");
    } else if (c.misreadings.count) {
        check_misreadings(&c);
    } else {
        check_places_of_ignored(&c);
    }
}
