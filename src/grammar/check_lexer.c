/* Tells what a greedy lexer loses of the grammar that the backend has read. */
#include "dialect/grammar_rules.h"
#include "grammar/checks.h"
#include "grammar/differences.h"
#include "grammar/lexer_losses.h"

enum { MOST_QUOTED_BYTES = 40 };

static const char *quoted(rx_arena *arena, rx_text text) {
    bool is_long = text.length > MOST_QUOTED_BYTES;
    size_t start = is_long ? text.length - MOST_QUOTED_BYTES : 0;
    while (start < text.length && ((unsigned char)text.data[start] & 0xC0) == 0x80) {
        start++;
    }
    rx_text shown = rx_text_slice(text, start, text.length);
    return rx_format(arena, "\"%s%.*s\"", is_long ? "…" : "", RX_TEXT_ARGS(shown));
}

static bool is_ignored(const rx_grammar_check *check, const rx_grammar_node *node) {
    return node->written == check->read->ignored.texts;
}

static const char *name_of(rx_grammar_check *check, const rx_grammar_node *node) {
    const rx_grammar_rule *rule = node->rule ? &check->read->rules.items[node->rule - 1] : NULL;
    if (rule && !rule->is_implied) {
        return rx_format(check->arena, "'%.*s'", RX_TEXT_ARGS(rule->name));
    }
    if (is_ignored(check, node) || node->part != RX_OUTSIDE_SCHEMA) {
        return is_ignored(check, node) ? "ignored text" : "the JSON";
    }
    return node->written->kind == RX_EXPRESSION_TEXT ? quoted(check->arena, node->written->text)
                                                     : "a terminal";
}

static rx_text part_of(rx_grammar_check *check, rx_characters text, size_t start, size_t end) {
    return rx_text_of_characters(check->arena, &check->shared,
                                 (rx_characters){text.items + start, end - start, end - start});
}

static const char *reason_for(rx_grammar_check *check, const rx_lexer_loss *loss) {
    const char *loser = name_of(check, loss->loser);
    switch (loss->cause) {
    case RX_LOSS_IGNORED:
        return rx_format(check->arena, "this is ignored even where %s should match it", loser);
    case RX_LOSS_LAZY:
        return rx_format(check->arena, "once this lazy terminal matches, %s cannot go on", loser);
    case RX_LOSS_FIRST_BYTE:
        return rx_format(check->arena,
                         "this takes the first byte of the %s that should start %s, as one of its "
                         "own characters has it too",
                         quoted(check->arena, part_of(check, loss->text, loss->cut, loss->cut + 1)),
                         loser);
    default:
        return rx_format(
            check->arena, "%s takes the %s that should start %s, and never gives it back",
            is_ignored(check, loss->winner) ? "ignored text" : "this",
            quoted(check->arena, part_of(check, loss->text, loss->cut, loss->cut + 1)), loser);
    }
}

static rx_severity severity_of(rx_grammar_check *check, const rx_lexer_loss *loss) {
    if (loss->is_separable || (loss->cause == RX_LOSS_LAZY && !loss->is_trap)) {
        return RX_SEVERITY_NOTE;
    }
    return rx_severity_by_text(check, part_of(check, loss->text, loss->cut, loss->cut + 1),
                               loss->is_trap ? RX_SEVERITY_ERROR : RX_SEVERITY_WARNING);
}

static const char *message_for(rx_grammar_check *check, const rx_lexer_loss *loss,
                               bool never_ends) {
    if (never_ends) {
        return rx_format(check->arena, "%s can never end the output", check->title);
    }
    if (loss->is_trap) {
        return rx_format(check->arena, "%s can never end an output that starts with %s",
                         check->title,
                         quoted(check->arena, part_of(check, loss->text, 0, loss->cut + 1)));
    }
    return rx_format(check->arena,
                     loss->is_separable && !is_ignored(check, loss->winner)
                         ? "%s needs ignored text after this terminal"
                         : "%s cannot emit some texts of this grammar",
                     check->title);
}

static void tell_loss(rx_grammar_check *check, const rx_lexer_loss *loss, bool never_ends) {
    const rx_expression *written = loss->winner->written;
    rx_text text = part_of(check, loss->text, 0, loss->text.count);
    const char *help = loss->cause == RX_LOSS_IGNORED ? "take that text out of %ignore"
                       : loss->cause == RX_LOSS_LAZY  ? "if that is not meant, drop [lazy]"
                       : loss->is_separable ? "nothing is needed if the two always stand apart"
                                            : check->read->lexer_help;
    rx_add_grammar_finding(
        check, written->place,
        (rx_finding){.rule = rx_rule_at(RX_RULE_GREEDY_TERMINAL),
                     .severity = never_ends ? RX_SEVERITY_ERROR : severity_of(check, loss),
                     .message = message_for(check, loss, never_ends),
                     .reason = reason_for(check, loss),
                     .help = help,
                     .witnesses = {{{RX_WITNESS_LOST, text}}, 1}});
}

/* Each terminal is told once, by its worst loss. Returns the highest severity. */
static rx_severity tell_losses(rx_grammar_check *check, const rx_lexer_losses *found) {
    rx_arena *arena = &check->shared.pool.arena;
    rx_text_map told = {0};
    rx_severity highest = RX_SEVERITY_NONE;
    for (rx_severity level = RX_SEVERITY_ERROR; level > RX_SEVERITY_NONE; level--) {
        for (size_t i = 0; i < found->losses.count && told.count < RX_MAX_GRAMMAR_FINDINGS; i++) {
            const rx_lexer_loss *loss = &found->losses.items[i];
            uintptr_t key = (uintptr_t)loss->winner;
            if (severity_of(check, loss) == level &&
                rx_text_map_put(arena, &told, RX_BYTES_OF(key), check)) {
                tell_loss(check, loss, found->never_ends && !highest);
                highest = highest ? highest : level;
            }
        }
    }
    return highest;
}

static rx_grammar_differences compare_with_plain(rx_grammar_check *check,
                                                 rx_compiled_grammar *compiled) {
    rx_recognizer plain;
    rx_recognizer lexed;
    check->shared.steps = check->budget;
    rx_characters alphabet = rx_alphabet_of_grammars(compiled, NULL);
    rx_open_recognizer(&plain, compiled, alphabet, (rx_recognizer_options){0});
    rx_open_recognizer(&lexed, compiled, alphabet, (rx_recognizer_options){.is_greedy = true});
    rx_grammar_differences found = rx_find_differences(&plain, &lexed, (rx_starts){0});
    rx_close_recognizer(&plain);
    rx_close_recognizer(&lexed);
    return found;
}

/* The lexer drops a thread, and no short text shows that it is missed. */
static void search_all_texts(rx_grammar_check *check, rx_grammar_place place, const char *doubt) {
    rx_grammar_differences found = compare_with_plain(check, check->samples);
    for (size_t i = 0; i < found.items.count; i++) {
        if (found.items.items[i].kind != RX_WITNESS_LOST) {
            continue;
        }
        rx_text text =
            rx_text_of_characters(check->arena, &check->shared, found.items.items[i].text);
        rx_add_grammar_finding(
            check, place,
            (rx_finding){.rule = rx_rule_at(RX_RULE_GREEDY_TERMINAL),
                         .severity = rx_severity_by_text(check, text, RX_SEVERITY_WARNING),
                         .message =
                             rx_format(check->arena, "%s cannot emit some texts of this grammar",
                                       check->title),
                         .reason = "a terminal takes all that it can, and never gives it back",
                         .help = check->read->lexer_help,
                         .witnesses = {{{RX_WITNESS_LOST, text}}, 1}});
        return;
    }
    if (check->symbols != check->samples) {
        found = compare_with_plain(check, check->symbols);
    }
    if (!found.is_complete || found.has_rival || found.items.count) {
        rx_add_grammar_doubt(check, place, doubt);
    }
}

static bool is_one_terminal(const rx_compiled_grammar *compiled) {
    size_t terminals = 0;
    for (size_t i = 0; i < compiled->nodes.count; i++) {
        const rx_grammar_node *node = &compiled->nodes.items[i];
        terminals += node->kind == RX_GRAMMAR_NODE_CALL       ? 0
                     : node->kind == RX_GRAMMAR_NODE_TERMINAL ? 1
                                                              : 2;
    }
    return terminals == 1;
}

static void tell_crowd(rx_grammar_check *check, const rx_lexer_losses *found, uint32_t most_items) {
    check->result.verdict = rx_worse_verdict(check->result.verdict, RX_VERDICT_NARROWER);
    rx_add_grammar_finding(
        check, found->crowd->written->place,
        (rx_finding){
            .rule = rx_rule_at(RX_RULE_REFUSED_GRAMMAR),
            .severity = RX_SEVERITY_ERROR,
            .message = rx_format(check->arena, "%s fails once the output gets here", check->title),
            .reason =
                rx_format(check->arena, "this is one of more than %u terminals that may come next",
                          most_items),
            .help = "move the list into one terminal; in GBNF, into a rule other than root"});
}

/* Such schemas may cut the same JSON into different terminals. */
static void doubt_own_separators(rx_grammar_check *check) {
    const char *keyword = check->shared.target->grammars->options_keyword;
    rx_expressions schemas =
        rx_grammar_list(&check->shared.pool.arena, check->read, RX_EXPRESSION_SCHEMA, false);
    for (size_t i = 0; keyword && schemas.count > 1 && i < schemas.count; i++) {
        if (rx_value_get(schemas.items[i]->schema, keyword)) {
            rx_add_grammar_doubt(
                check, schemas.items[i]->place,
                "with options of its own, this schema may take the start of another");
            return;
        }
    }
}

void rx_check_lexer(rx_grammar_check *check) {
    if (!check->read->has_greedy_lexer || is_one_terminal(check->symbols)) {
        return;
    }
    check->shared.steps = check->budget;
    uint32_t most_items = check->shared.target->grammars->max_open_items;
    rx_lexer_losses found = rx_find_lexer_losses(check->samples, check->symbols, most_items);
    if (found.crowd) {
        tell_crowd(check, &found, most_items);
        return;
    }
    doubt_own_separators(check);
    rx_check_right_recursion(check, most_items);
    rx_severity highest = tell_losses(check, &found);
    if (found.is_complete || highest >= RX_SEVERITY_WARNING) {
        return;
    }
    rx_grammar_place place = check->read->rules.items[check->read->start].place;
    const char *doubt = "the search for what its lexer loses is beyond a limit";
    if (found.doubtful_winner) {
        place = found.doubtful_winner->written->place;
        doubt =
            rx_format(check->arena, "this may take the start of %s, though no lost text was found",
                      name_of(check, found.doubtful_loser));
    }
    if (highest) {
        /* The search of all texts would only find those that are told already. */
        rx_add_grammar_doubt(check, place, doubt);
    } else {
        search_all_texts(check, place, doubt);
    }
}
