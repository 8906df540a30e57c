#include "report/message.h"

#include <string.h>

#include "base/memory.h"

static bool has_same_cause(const rx_finding *a, const rx_finding *b) {
    return a->rule == b->rule && a->file == b->file && a->place.start == b->place.start &&
           a->place.end == b->place.end;
}

static void add_finding(rx_arena *arena, rx_messages *messages, const rx_finding *finding) {
    size_t index = 0;
    while (index < messages->list.count &&
           !has_same_cause(messages->list.items[index].findings.items[0], finding)) {
        index++;
    }
    if (index == messages->list.count) {
        RX_PUSH(arena, messages->list, (rx_message){0});
    }
    rx_message *message = &messages->list.items[index];
    RX_PUSH(arena, message->findings, finding);
    const rx_finding **all = message->findings.items;
    size_t i = message->findings.count - 1;
    for (; i > 0 && all[i - 1]->severity < finding->severity; i--) {
        all[i] = all[i - 1];
    }
    all[i] = finding;
}

static bool comes_before(const rx_message *first, const rx_message *second) {
    const rx_finding *a = first->findings.items[0];
    const rx_finding *b = second->findings.items[0];
    return a->severity != b->severity ? a->severity > b->severity : a->place.start < b->place.start;
}

/* Stable, unlike qsort, so the order is the same on every machine. */
static void sort_messages(rx_messages *messages) {
    rx_message *list = messages->list.items;
    for (size_t i = 1; i < messages->list.count; i++) {
        rx_message moved = list[i];
        size_t j = i;
        for (; j > 0 && comes_before(&moved, &list[j - 1]); j--) {
            list[j] = list[j - 1];
        }
        list[j] = moved;
    }
}

static void hide_notes(rx_messages *messages) {
    size_t kept = 0;
    for (size_t i = 0; i < messages->list.count; i++) {
        rx_message message = messages->list.items[i];
        while (message.findings.count &&
               message.findings.items[message.findings.count - 1]->severity <= RX_SEVERITY_NOTE) {
            message.findings.count--;
        }
        if (message.findings.count) {
            messages->list.items[kept++] = message;
        }
    }
    messages->hidden_notes = messages->list.count - kept;
    messages->list.count = kept;
}

/* If the source dialect contradicts an example, the targets' findings on it would only repeat that.
 */
static bool follows_contradiction(const rx_finding *before, const rx_finding *finding) {
    return before && before->rule == rx_rule_at(RX_RULE_EXAMPLE_CONTRADICTED) &&
           !before->suppression && before->column == finding->column &&
           before->example == finding->example;
}

rx_messages rx_gather_messages(rx_arena *arena, const rx_outcome *outcome, bool with_notes,
                               size_t *next) {
    rx_messages messages = {0};
    const rx_packed_finding *packed = outcome->findings.items;
    const rx_finding *before = NULL;
    for (size_t first = *next; *next < outcome->findings.count &&
                               (outcome->entry || packed[*next].start == packed[first].start);
         ++*next) {
        rx_finding *finding = RX_NEW(arena, rx_finding);
        *finding = rx_outcome_finding(arena, outcome, *next);
        if (finding->severity && !finding->is_repeat && !follows_contradiction(before, finding)) {
            add_finding(arena, &messages, finding);
        }
        before = finding;
    }
    if (!with_notes) {
        hide_notes(&messages);
    }
    if (outcome->entry) {
        sort_messages(&messages);
    }
    return messages;
}

static bool is_repeat(const rx_dialect *const *targets, size_t index) {
    for (size_t i = 0; i < index; i++) {
        if (targets[i] == targets[index]) {
            return true;
        }
    }
    return false;
}

const char *rx_list_titles(rx_arena *arena, const rx_dialect *const *targets, size_t count) {
    while (count > 1 && is_repeat(targets, count - 1)) {
        count--;
    }
    rx_buffer list = {0};
    for (size_t i = 0; i < count; i++) {
        if (!is_repeat(targets, i)) {
            rx_buffer_add_string(&list, !i ? "" : i + 1 < count ? ", " : " and ");
            rx_buffer_add_string(&list, rx_dialect_describe(targets[i])->title);
        }
    }
    return rx_buffer_finish(&list, arena).data;
}

/* What follows the target's title, if the finding's message starts with that; otherwise NULL. */
static const char *predicate_of(const rx_finding *finding) {
    const char *title = rx_dialect_describe(finding->backend)->title;
    size_t length = strlen(title);
    const char *message = finding->message;
    return strncmp(message, title, length) == 0 && message[length] == ' ' ? message + length + 1
                                                                          : NULL;
}

static bool same_or_both_null(const char *a, const char *b) {
    return a && b ? strcmp(a, b) == 0 : a == b;
}

static bool say_the_same(const rx_finding *a, const rx_finding *b) {
    bool same_effect = predicate_of(a) ? same_or_both_null(predicate_of(a), predicate_of(b))
                                       : strcmp(a->message, b->message) == 0;
    return same_effect && a->severity == b->severity && same_or_both_null(a->reason, b->reason);
}

/* Makes the verb that starts `predicate` agree with several subjects. */
static const char *in_plural(rx_arena *arena, const char *predicate) {
    static const struct {
        const char *singular, *plural;
    } endings[] = {{" is", "are"}, {" has", "have"}, {" does", "do"}, {"shes", "sh"},
                   {"ches", "ch"}, {"sses", "ss"},   {"ies", "y"},    {"s", ""}};
    size_t length = strcspn(predicate, " ");
    rx_text verb = rx_text_of(rx_format(arena, " %.*s", (int)length, predicate));
    for (size_t i = 0; i < RX_COUNT(endings); i++) {
        if (rx_text_ends_with(verb, endings[i].singular)) {
            rx_text stem = rx_text_slice(verb, 1, verb.length - strlen(endings[i].singular));
            return rx_format(arena, "%.*s%s%s", RX_TEXT_ARGS(stem), endings[i].plural,
                             predicate + length);
        }
    }
    return predicate;
}

/* The sentence for finding `first` and the later ones like it, which are marked as `said`. */
static const char *state(rx_arena *arena, const rx_message *message, size_t first, bool *said) {
    const rx_finding *finding = message->findings.items[first];
    RX_VECTOR(const rx_dialect *) subjects = {0};
    bool several = false;
    for (size_t i = first; i < message->findings.count; i++) {
        if (say_the_same(finding, message->findings.items[i])) {
            said[i] = true;
            several = several || message->findings.items[i]->backend != finding->backend;
            RX_PUSH(arena, subjects, message->findings.items[i]->backend);
        }
    }
    if (!several || !predicate_of(finding)) {
        return finding->message;
    }
    return rx_format(arena, "%s %s", rx_list_titles(arena, subjects.items, subjects.count),
                     in_plural(arena, predicate_of(finding)));
}

rx_statements rx_message_statements(rx_arena *arena, const rx_message *message) {
    rx_statements statements = {0};
    bool *said = RX_NEW_ARRAY(arena, bool, message->findings.count);
    for (size_t i = 0; i < message->findings.count; i++) {
        if (!said[i]) {
            RX_PUSH(
                arena, statements,
                (rx_statement){state(arena, message, i, said), message->findings.items[i]->reason});
        }
    }
    return statements;
}
