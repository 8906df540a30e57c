#include "report/message.h"

#include <string.h>

#include "base/memory.h"

static bool has_same_cause(const rx_message *message, const rx_finding *finding, rx_span span) {
    return message->hits.items[0].finding->rule == finding->rule &&
           message->span.start == span.start && message->span.end == span.end;
}

static void add_hit(rx_arena *arena, rx_message *message, rx_hit hit) {
    RX_PUSH(arena, message->hits, hit);
    rx_hit *hits = message->hits.items;
    size_t i = message->hits.count - 1;
    for (; i > 0 && hits[i - 1].finding->severity < hit.finding->severity; i--) {
        hits[i] = hits[i - 1];
    }
    hits[i] = hit;
}

static rx_message *message_for(rx_arena *arena, rx_messages *messages, const rx_finding *finding,
                               rx_span span) {
    for (size_t i = 0; i < messages->list.count; i++) {
        if (has_same_cause(&messages->list.items[i], finding, span)) {
            return &messages->list.items[i];
        }
    }
    RX_PUSH(arena, messages->list, (rx_message){.span = span});
    return &messages->list.items[messages->list.count - 1];
}

static bool comes_before(const rx_message *a, const rx_message *b) {
    rx_severity of_a = a->hits.items[0].finding->severity;
    rx_severity of_b = b->hits.items[0].finding->severity;
    return of_a != of_b ? of_a > of_b : a->span.start < b->span.start;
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
        while (message.hits.count &&
               message.hits.items[message.hits.count - 1].finding->severity <= RX_SEVERITY_NOTE) {
            message.hits.count--;
        }
        if (message.hits.count) {
            messages->list.items[kept++] = message;
        }
    }
    messages->hidden_notes = messages->list.count - kept;
    messages->list.count = kept;
}

static bool is_contradiction(const rx_finding *finding) {
    return finding->rule == rx_rule_at(RX_RULE_EXAMPLE_CONTRADICTED);
}

/* An example that the source contradicts is one message, whose witness speaks for the targets. */
static bool follows_contradiction(const rx_analysis *result, size_t index) {
    const rx_finding *findings = result->findings.items;
    return index > 0 && is_contradiction(&findings[index - 1]) &&
           findings[index - 1].severity != RX_SEVERITY_NONE &&
           findings[index - 1].example == findings[index].example;
}

static rx_span place_of(const rx_entry *entry, const rx_finding *finding) {
    const rx_remark *remark = entry->remark;
    if (remark && remark->place.end && finding->rule == rx_rule_at(RX_RULE_LOST_FLAGS)) {
        return remark->place;
    }
    return finding->example ? rx_entry_locate_value(entry, finding->example->written)
                            : rx_entry_locate(entry, finding->span);
}

static void add_keyword_hit(rx_arena *arena, rx_messages *messages,
                            const rx_keyword_finding *found) {
    if (found->finding.severity == RX_SEVERITY_NONE) {
        messages->has_suppressed = true;
        return;
    }
    rx_message *message = message_for(arena, messages, &found->finding, found->span);
    message->about_keyword = message->about_keyword ? message->about_keyword : found;
    add_hit(arena, message, (rx_hit){found->target, &found->finding});
}

rx_messages rx_gather_constraint_messages(rx_arena *arena, const rx_report *report,
                                          const rx_constraint_outcome *outcome, size_t *next) {
    rx_messages messages = {0};
    const rx_finding_stub *stubs = outcome->findings.items;
    uint32_t start = stubs[*next].start;
    for (; *next < outcome->findings.count && stubs[*next].start == start; ++*next) {
        if (!stubs[*next].is_repeat) {
            rx_keyword_finding found = rx_constraint_finding(arena, outcome, *next);
            add_keyword_hit(arena, &messages, rx_arena_copy(arena, &found, 1, sizeof found));
        }
    }
    if (!report->show_notes) {
        hide_notes(&messages);
    }
    return messages;
}

rx_messages rx_gather_messages(rx_arena *arena, const rx_report *report,
                               const rx_outcome *outcome) {
    rx_messages messages = {0};
    for (size_t i = 0; i < outcome->target_count; i++) {
        const rx_analysis *result = &outcome->results[i];
        for (size_t j = 0; j < result->findings.count; j++) {
            const rx_finding *finding = &result->findings.items[j];
            messages.has_suppressed |= finding->severity == RX_SEVERITY_NONE;
            if (finding->severity == RX_SEVERITY_NONE || follows_contradiction(result, j)) {
                continue;
            }
            rx_span span = place_of(outcome->entry, finding);
            add_hit(arena, message_for(arena, &messages, finding, span),
                    (rx_hit){result->target, finding});
        }
    }
    for (size_t i = 0; i < outcome->keyword_findings.count; i++) {
        add_keyword_hit(arena, &messages, &outcome->keyword_findings.items[i]);
    }
    if (!report->show_notes) {
        hide_notes(&messages);
    }
    sort_messages(&messages);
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
static const char *predicate_of(rx_hit hit) {
    const char *title = rx_dialect_describe(hit.target)->title;
    size_t length = strlen(title);
    const char *message = hit.finding->message;
    return strncmp(message, title, length) == 0 && message[length] == ' ' ? message + length + 1
                                                                          : NULL;
}

static bool same_or_both_null(const char *a, const char *b) {
    return a && b ? strcmp(a, b) == 0 : a == b;
}

static bool say_the_same(rx_hit a, rx_hit b) {
    bool same_effect = predicate_of(a) ? same_or_both_null(predicate_of(a), predicate_of(b))
                                       : strcmp(a.finding->message, b.finding->message) == 0;
    return same_effect && a.finding->severity == b.finding->severity &&
           same_or_both_null(a.finding->reason, b.finding->reason);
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

/* The sentence for hit `first` and the later ones like it, which are marked as `said`. */
static const char *state(rx_arena *arena, const rx_message *message, size_t first, bool *said) {
    rx_hit hit = message->hits.items[first];
    RX_VECTOR(const rx_dialect *) subjects = {0};
    bool several = false;
    for (size_t i = first; i < message->hits.count; i++) {
        if (say_the_same(hit, message->hits.items[i])) {
            said[i] = true;
            several = several || message->hits.items[i].target != hit.target;
            RX_PUSH(arena, subjects, message->hits.items[i].target);
        }
    }
    if (!several || !predicate_of(hit)) {
        return hit.finding->message;
    }
    return rx_format(arena, "%s %s", rx_list_titles(arena, subjects.items, subjects.count),
                     in_plural(arena, predicate_of(hit)));
}

rx_statements rx_message_statements(rx_arena *arena, const rx_message *message) {
    rx_statements statements = {0};
    bool *said = RX_NEW_ARRAY(arena, bool, message->hits.count);
    for (size_t i = 0; i < message->hits.count; i++) {
        if (!said[i]) {
            RX_PUSH(arena, statements,
                    (rx_statement){state(arena, message, i, said),
                                   message->hits.items[i].finding->reason});
        }
    }
    return statements;
}
