#include "project/ignore_comments.h"

#include <stdlib.h>
#include <string.h>

#include "project/filesystem/path.h"

#define BLANKS " \t"
#define FORM "write rxcompat: ignore[RULE, ...], with the rules to ignore"

typedef struct {
    rx_span span;
    const rx_rule *rule; /* NULL if there is none of that name */
    bool used;
} named_rule;

struct rx_ignore_comment {
    const rx_source_file *file;
    rx_span head;                /* the mark and the word after it */
    RX_VECTOR(named_rule) rules; /* empty if the comment is malformed */
    bool has_pattern_on_its_line, met_pattern, is_excused;
    rx_ignore_comment *next; /* on the same line */
};

typedef RX_VECTOR(rx_ignore_comment *) comment_list;

static uint32_t skip(rx_text text, uint32_t at, const char *bytes) {
    while (at < text.length && strchr(bytes, text.data[at])) {
        at++;
    }
    return at;
}

static uint32_t skip_until(rx_text text, uint32_t at, const char *bytes) {
    while (at < text.length && !strchr(bytes, text.data[at])) {
        at++;
    }
    return at;
}

/* `at` is after the bracket. Returns whether the list is closed. */
static bool read_rules(rx_arena *arena, rx_ignore_comment *comment, rx_text text, uint32_t at) {
    for (;;) {
        uint32_t start = skip(text, at, BLANKS ",");
        at = skip_until(text, start, BLANKS ",]\r\n");
        if (at == start) {
            return at < text.length && text.data[at] == ']';
        }
        RX_PUSH(arena, comment->rules,
                (named_rule){{start, at}, rx_rule_find(rx_text_slice(text, start, at)), false});
    }
}

/* NULL if the comment only mentions the program. */
static rx_ignore_comment *parse(rx_ignore_comments *comments, const rx_source_file *file,
                                rx_span span) {
    rx_text text = rx_text_slice(rx_source_file_text(file), 0, span.end);
    uint32_t start = span.start + (uint32_t)rx_text_find(rx_text_slice(text, span.start, span.end),
                                                         RX_COMMENT_MARK);
    uint32_t word = skip(text, start + (uint32_t)strlen(RX_COMMENT_MARK), BLANKS);
    uint32_t end = skip(text, word, "abcdefghijklmnopqrstuvwxyz-");
    uint32_t bracket = skip(text, end, BLANKS);
    bool has_list = bracket < text.length && text.data[bracket] == '[';
    bool says_ignore = start < span.end && rx_text_is(rx_text_slice(text, word, end), "ignore");
    if (!says_ignore && !has_list) {
        return NULL;
    }
    rx_ignore_comment *comment = RX_NEW(&comments->arena, rx_ignore_comment);
    comment->file = file;
    comment->head = (rx_span){start, end};
    if (says_ignore && has_list && !read_rules(&comments->arena, comment, text, bracket + 1)) {
        comment->rules.count = 0;
    }
    RX_PUSH(&comments->arena, comments->all, comment);
    return comment;
}

typedef struct {
    const rx_source_file *file;
    size_t number;
} line;

static line line_of(const rx_source_file *file, size_t offset) {
    return (line){file, rx_source_file_text_line(file, offset)};
}

static rx_ignore_comment *member_at(rx_ignore_comments *comments, const rx_source_file *file,
                                    rx_span span) {
    uintptr_t start[] = {span.start, (uintptr_t)file};
    rx_ignore_comment *comment = rx_text_map_get(&comments->by_member, RX_BYTES_OF(start));
    if (!comment && (comment = parse(comments, file, span)) != NULL) {
        rx_text_map_put(&comments->arena, &comments->by_member, RX_BYTES_OF(start), comment);
    }
    return comment;
}

/* Nothing is known of the findings that the comments on such a model are about. */
static void excuse_unsent(rx_ignore_comments *comments, const rx_constraint *unsent) {
    rx_span extent = unsent->made ? unsent->made->extent : unsent->span;
    size_t last = line_of(unsent->file, extent.end).number;
    line at = line_of(unsent->file, extent.start);
    for (at.number -= unsent->made ? 1 : 2; at.number != last + 1; at.number++) {
        rx_ignore_comment *comment = rx_text_map_get(&comments->by_line, RX_BYTES_OF(at));
        for (; comment; comment = comment->next) {
            comment->is_excused = true;
        }
    }
}

void rx_read_ignore_comments(rx_ignore_comments *comments, const rx_input *input) {
    *comments = (rx_ignore_comments){.file = input->file};
    for (size_t i = 0; i < input->comments.count; i++) {
        rx_comment next = input->comments.items[i];
        rx_ignore_comment *comment =
            (next.is_member ? member_at : parse)(comments, next.file, next.span);
        if (comment && !next.is_member) {
            line at = line_of(next.file, comment->head.start);
            comment->next = rx_text_map_get(&comments->by_line, RX_BYTES_OF(at));
            rx_text_map_put(&comments->arena, &comments->by_line, RX_BYTES_OF(at), comment);
        }
    }
    for (size_t i = 0; comments->by_line.count && i < input->unsent.count; i++) {
        excuse_unsent(comments, input->unsent.items[i].constraint);
    }
    /* It is not known where an item of an inventory ends. */
    bool has_unsent_item = input->unsent.count && !input->unsent.items[0].constraint->in_code;
    for (size_t i = 0; has_unsent_item && i < comments->all.count; i++) {
        comments->all.items[i]->is_excused = true;
    }
}

/* Where the pattern starts, or its key if that ends the line before. */
static size_t start_of(const rx_entry *entry) {
    rx_text text = rx_source_file_text(entry->file);
    size_t start = rx_value_offset(entry->enclosing ? entry->enclosing : entry->written);
    size_t before = start;
    while (before && strchr(BLANKS "\r\n", text.data[before - 1])) {
        before--;
    }
    return before && strchr(":=(", text.data[before - 1]) ? before - 1 : start;
}

static void add_nearby(rx_ignore_comments *comments, rx_arena *arena, const rx_source_file *file,
                       rx_span written, comment_list *list) {
    size_t first = line_of(file, written.start).number;
    size_t last = line_of(file, written.end - (written.end > written.start)).number;
    for (line at = {file, first - 1}; at.number <= last; at.number++) {
        rx_ignore_comment *comment = rx_text_map_get(&comments->by_line, RX_BYTES_OF(at));
        for (; comment; comment = comment->next) {
            /* One that follows a pattern is about that pattern, not the next line's. */
            comment->has_pattern_on_its_line |= at.number >= first;
            if (at.number >= first || !comment->has_pattern_on_its_line) {
                RX_PUSH(arena, *list, comment);
            }
        }
    }
}

static void add_member(rx_ignore_comments *comments, rx_arena *arena,
                       const rx_constraint *constraint, const rx_value *text, comment_list *list) {
    rx_ignore_comment *own = member_at(comments, rx_constraint_file_of(constraint, text),
                                       rx_constraint_locate(constraint, text));
    if (own) {
        RX_PUSH(arena, *list, own);
    }
}

static comment_list about_keyword(rx_ignore_comments *comments, rx_arena *arena,
                                  const rx_constraint *constraint, const rx_finding *found) {
    comment_list list = {0};
    if (comments->by_line.count) {
        add_nearby(comments, arena, found->file, found->place, &list);
    }
    if (rx_value_is(found->comment, RX_VALUE_STRING)) {
        add_member(comments, arena, constraint, found->comment, &list);
    }
    return list;
}

static comment_list about_pattern(rx_ignore_comments *comments, rx_arena *arena,
                                  const rx_entry *entry) {
    comment_list list = {0};
    if (comments->by_line.count && entry->written) {
        rx_span written = rx_entry_locate(entry, (rx_span){0, (uint32_t)entry->pattern.length});
        uint32_t start = (uint32_t)start_of(entry);
        /* A grammar has comments of its own, which are each about one line. */
        if (entry->constraint->in_grammar.string) {
            add_nearby(comments, arena, entry->file, (rx_span){start, start}, &list);
            start = written.start;
        }
        add_nearby(comments, arena, entry->file, (rx_span){start, written.end}, &list);
    }
    if (rx_value_is(entry->comment, RX_VALUE_STRING)) {
        add_member(comments, arena, entry->constraint, entry->comment, &list);
    }
    for (size_t i = 0; i < list.count; i++) {
        list.items[i]->met_pattern = true;
    }
    return list;
}

static bool use_names(comment_list list, const rx_rule *rule) {
    bool found = false;
    for (size_t i = 0; i < list.count; i++) {
        for (size_t j = 0; j < list.items[i]->rules.count; j++) {
            named_rule *named = &list.items[i]->rules.items[j];
            named->used = named->used || named->rule == rule;
            found = found || named->rule == rule;
        }
    }
    return found;
}

void rx_apply_ignore_comments(rx_ignore_comments *comments, rx_outcome *outcome) {
    rx_arena arena = {0};
    comment_list shared =
        outcome->entry ? about_pattern(comments, &arena, outcome->entry) : (comment_list){0};
    for (size_t i = 0; i < outcome->findings.count; i++) {
        rx_arena scratch = {0};
        rx_finding finding = rx_outcome_finding(&scratch, outcome, i);
        bool is_named = use_names(shared, finding.rule);
        if (finding.scope == RX_ABOUT_KEYWORD) {
            is_named |= use_names(about_keyword(comments, &scratch, outcome->constraint, &finding),
                                  finding.rule);
        }
        if (is_named) {
            rx_outcome_set_level(outcome, i, RX_SEVERITY_NONE, RX_SUPPRESSED_BY_COMMENT);
        }
        rx_arena_free(&scratch);
    }
    rx_arena_free(&arena);
}

/* It has the line, as a fix moves what follows it. */
static rx_text use_key(rx_arena *arena, const rx_ignore_comment *comment, const named_rule *named) {
    return rx_text_of(
        rx_format(arena, "%zu %s %s", line_of(comment->file, comment->head.start).number,
                  named->rule->name, rx_path_absolute(arena, rx_source_file_name(comment->file))));
}

void rx_note_imported_uses(rx_ignore_comments *comments, rx_arena *arena, rx_text_map *uses) {
    for (size_t i = 0; i < comments->all.count; i++) {
        const rx_ignore_comment *comment = comments->all.items[i];
        for (size_t j = 0; comment->file != comments->file && j < comment->rules.count; j++) {
            if (comment->rules.items[j].used) {
                rx_text_map_put(arena, uses,
                                use_key(&comments->arena, comment, &comment->rules.items[j]), uses);
            }
        }
    }
}

void rx_take_imported_uses(rx_ignore_comments *comments, const rx_text_map *uses) {
    for (size_t i = 0; uses->count && i < comments->all.count; i++) {
        const rx_ignore_comment *comment = comments->all.items[i];
        for (size_t j = 0; j < comment->rules.count; j++) {
            named_rule *named = &comment->rules.items[j];
            named->used |=
                named->rule && rx_text_map_get(uses, use_key(&comments->arena, comment, named));
        }
    }
}

static rx_finding fault(const rx_ignore_comments *comments, rx_span place, const char *message,
                        const char *reason, const char *help) {
    const rx_rule *rule = rx_rule_at(RX_RULE_UNUSED_IGNORE);
    return (rx_finding){.rule = rule,
                        .severity = RX_SEVERITY_WARNING,
                        .message = message,
                        .reason = reason,
                        .help = help ? help : rule->help,
                        .scope = RX_ABOUT_FILE,
                        .file = comments->file,
                        .place = place};
}

static rx_finding unused(rx_ignore_comments *comments, const rx_ignore_comment *comment,
                         const named_rule *named) {
    rx_arena *arena = &comments->arena;
    if (!named->rule) {
        rx_text name =
            rx_text_slice(rx_source_file_text(comments->file), named->span.start, named->span.end);
        return fault(comments, named->span, rx_unknown_rule_message(arena, name),
                     "this ignores nothing", "correct the name, or remove it");
    }
    return fault(comments, named->span,
                 rx_format(arena, "there is no '%s' finding to ignore here", named->rule->name),
                 comment->met_pattern ? "the pattern has no such finding on these targets"
                                      : "no pattern, and no keyword with that finding, stands "
                                        "beside or right below this comment",
                 NULL);
}

static int by_place(const void *a, const void *b) {
    uint32_t of_a = ((const rx_finding *)a)->place.start;
    uint32_t of_b = ((const rx_finding *)b)->place.start;
    return (of_a > of_b) - (of_a < of_b);
}

rx_findings rx_ignore_comment_faults(rx_ignore_comments *comments) {
    rx_findings faults = {0};
    for (size_t i = 0; i < comments->all.count; i++) {
        const rx_ignore_comment *comment = comments->all.items[i];
        if (comment->file != comments->file) {
            continue;
        }
        if (!comment->rules.count) {
            RX_PUSH(&comments->arena, faults,
                    fault(comments, comment->head, "this comment ignores nothing",
                          "expected 'ignore' and a list of rules in brackets", FORM));
        }
        for (size_t j = 0; j < comment->rules.count; j++) {
            if (!comment->rules.items[j].used &&
                !(comment->is_excused && comment->rules.items[j].rule)) {
                RX_PUSH(&comments->arena, faults,
                        unused(comments, comment, &comment->rules.items[j]));
            }
        }
    }
    if (faults.count) {
        qsort(faults.items, faults.count, sizeof *faults.items, by_place);
    }
    return faults;
}

void rx_ignore_comments_free(rx_ignore_comments *comments) {
    rx_arena_free(&comments->arena);
}
