#include "unit/naive.h"

#include <assert.h>
#include <limits.h>
#include <string.h>

enum { MAX_CHARACTERS = 64, NO_MATCH = -1, ANYWHERE = -1 };

typedef struct {
    uint32_t characters[MAX_CHARACTERS];
    int length;
    long *steps; /* that are left; negative once the matcher has given up */
} subject;

/* What is left to do once a node has matched. Without a `node`, that is to end at `place`. */
typedef struct task {
    const rx_node *node;
    uint32_t done; /* children of a sequence, or iterations of a repeat */
    int place;     /* where the last iteration began */
    const struct task *next;
} task;

static const task end_anywhere = {.place = ANYWHERE};

/* These return where the first match that also completes `next` ends, or NO_MATCH. */
static int match(const subject *s, const rx_node *node, int at, const task *next);
static int resume(const subject *s, const task *t, int at);

static int iterate(const subject *s, const task *t, int at) {
    const rx_node *node = t->node;
    const rx_node *body = node->children.items[0];
    task again = {node, t->done + 1, at, t->next};
    if (t->done < node->min) {
        return match(s, body, at, &again);
    }
    if (t->done == node->max || (t->done > node->min && t->place == at)) {
        return resume(s, t->next, at);
    }
    bool lazy = node->greed == RX_LAZY;
    int end = lazy ? resume(s, t->next, at) : match(s, body, at, &again);
    if (end != NO_MATCH) {
        return end;
    }
    return lazy ? match(s, body, at, &again) : resume(s, t->next, at);
}

static int resume(const subject *s, const task *t, int at) {
    if (at == NO_MATCH) {
        return NO_MATCH;
    }
    if (!t->node) {
        return t->place == ANYWHERE || t->place == at ? at : NO_MATCH;
    }
    if (t->node->kind == RX_NODE_REPEAT) {
        return iterate(s, t, at);
    }
    if (t->done == t->node->children.count) {
        return resume(s, t->next, at);
    }
    return match(s, t->node->children.items[t->done], at,
                 &(task){t->node, t->done + 1, at, t->next});
}

static bool has_member(const subject *s, int at, rx_set set) {
    return at >= 0 && at < s->length && rx_set_contains(set, s->characters[at]);
}

static bool asserts(const subject *s, const rx_node *node, int at) {
    const rx_set newline = RX_SET('\n', '\n' + 1);
    bool boundary = has_member(s, at - 1, node->set) != has_member(s, at, node->set);
    switch (node->assertion) {
    case RX_ASSERT_START:
        return at == 0;
    case RX_ASSERT_END:
        return at == s->length;
    case RX_ASSERT_END_OR_FINAL_NEWLINE:
        return at == s->length || (at + 1 == s->length && has_member(s, at, newline));
    case RX_ASSERT_LINE_START:
        return at == 0 || has_member(s, at - 1, newline);
    case RX_ASSERT_LINE_END:
        return at == s->length || has_member(s, at, newline);
    case RX_ASSERT_BOUNDARY:
        return boundary;
    case RX_ASSERT_NOT_BOUNDARY_IN_TEXT:
        return !boundary && s->length > 0;
    case RX_ASSERT_NOT_BOUNDARY:
        return !boundary;
    default:
        *s->steps = -1;
        return false;
    }
}

static bool sees(const subject *s, const rx_node *look, int at) {
    const rx_node *body = look->children.items[0];
    if (look->group == RX_GROUP_AHEAD) {
        return match(s, body, at, &end_anywhere) != NO_MATCH;
    }
    for (int start = 0; start <= at; start++) {
        if (match(s, body, start, &(task){.place = at}) != NO_MATCH) {
            return true;
        }
    }
    return false;
}

static int match_group(const subject *s, const rx_node *node, int at, const task *next) {
    if (node->group == RX_GROUP_AHEAD || node->group == RX_GROUP_BEHIND) {
        return sees(s, node, at) != node->negated ? resume(s, next, at) : NO_MATCH;
    }
    if (node->group == RX_GROUP_ATOMIC) {
        return resume(s, next, match(s, node->children.items[0], at, &end_anywhere));
    }
    return match(s, node->children.items[0], at, next);
}

static int match(const subject *s, const rx_node *node, int at, const task *next) {
    int end = NO_MATCH;
    if (--*s->steps < 0 || node->kind == RX_NODE_OPAQUE) {
        *s->steps = -1;
        return NO_MATCH;
    }
    switch (node->kind) {
    case RX_NODE_SET:
        return has_member(s, at, node->set) ? resume(s, next, at + 1) : NO_MATCH;
    case RX_NODE_ASSERTION:
        return asserts(s, node, at) ? resume(s, next, at) : NO_MATCH;
    case RX_NODE_GROUP:
        return match_group(s, node, at, next);
    case RX_NODE_CHOICE:
        for (size_t i = 0; i < node->children.count && end == NO_MATCH; i++) {
            end = match(s, node->children.items[i], at, next);
        }
        return end;
    default:
        if (node->kind == RX_NODE_REPEAT && node->greed == RX_POSSESSIVE) {
            return resume(s, next, resume(s, &(task){node, 0, at, &end_anywhere}, at));
        }
        return resume(s, &(task){node, 0, at, next}, at);
    }
}

/* False if the text is too long. */
static bool take_text(subject *s, rx_text text) {
    size_t offset = 0;
    while (offset < text.length && s->length < MAX_CHARACTERS) {
        s->characters[s->length++] = rx_utf8_next(text, &offset);
    }
    return offset == text.length;
}

naive_answer naive_try(const rx_node *root, rx_text text, naive_question question, long steps) {
    subject s = {.steps = &steps};
    if (!take_text(&s, text)) {
        return NAIVE_GAVE_UP;
    }
    task end = {.place = question == NAIVE_WHOLE ? s.length : ANYWHERE};
    int found = match(&s, root, 0, &end);
    for (int start = 1; question == NAIVE_SEARCH && found == NO_MATCH && start <= s.length;
         start++) {
        found = match(&s, root, start, &end);
    }
    if (steps < 0) {
        return NAIVE_GAVE_UP;
    }
    return (question == NAIVE_SEARCH ? found != NO_MATCH : found == s.length) ? NAIVE_YES
                                                                              : NAIVE_NO;
}

static bool decide(const rx_node *root, rx_text text, naive_question question) {
    naive_answer answer = naive_try(root, text, question, LONG_MAX);
    assert(answer != NAIVE_GAVE_UP);
    return answer == NAIVE_YES;
}

bool naive_matches(const rx_node *root, rx_text text, bool search) {
    return decide(root, text, search ? NAIVE_SEARCH : NAIVE_WHOLE);
}

bool naive_first_match_is_whole(const rx_node *root, rx_text text) {
    return decide(root, text, NAIVE_FIRST_IS_WHOLE);
}

naive_texts naive_all_texts(rx_arena *arena, const char *characters, size_t max_length) {
    naive_texts texts = {0};
    RX_PUSH(arena, texts, rx_text_of(""));
    for (size_t i = 0; texts.items[i].length < max_length; i++) {
        for (const char *last = characters; *last; last++) {
            const char *text = rx_format(arena, "%s%c", texts.items[i].data, *last);
            RX_PUSH(arena, texts, rx_text_of(text));
        }
    }
    return texts;
}

static const char *apply(rx_arena *arena, const char *form, const char *operand) {
    assert(form);
    int hole = (int)strcspn(form, "@");
    return rx_format(arena, "%.*s(?:%s)%s", hole, form, operand, form + hole + 1);
}

static const char *join(rx_arena *arena, const char *left, const char *right, bool choice) {
    return rx_format(arena, choice ? "(?:%s|%s)" : "%s%s", left, right);
}

static void add_joins(rx_arena *arena, rx_strings *patterns, rx_strings left, rx_strings right) {
    for (size_t i = 0; i < left.count; i++) {
        for (size_t j = 0; j < right.count; j++) {
            RX_PUSH(arena, *patterns, join(arena, left.items[i], right.items[j], false));
            RX_PUSH(arena, *patterns, join(arena, left.items[i], right.items[j], true));
        }
    }
}

rx_strings naive_all_patterns(rx_arena *arena, naive_grammar grammar, size_t max_size) {
    rx_strings *by_size = RX_NEW_ARRAY(arena, rx_strings, max_size + 1);
    rx_strings all = {0};
    for (const char *const *atom = grammar.atoms; *atom; atom++) {
        RX_PUSH(arena, by_size[1], *atom);
    }
    for (size_t size = 1; size <= max_size; size++) {
        for (size_t i = 0; i < by_size[size - 1].count; i++) {
            for (const char *const *form = grammar.operators; *form; form++) {
                RX_PUSH(arena, by_size[size], apply(arena, *form, by_size[size - 1].items[i]));
            }
        }
        for (size_t left = 1; left + 1 < size; left++) {
            add_joins(arena, &by_size[size], by_size[left], by_size[size - 1 - left]);
        }
        for (size_t i = 0; i < by_size[size].count; i++) {
            RX_PUSH(arena, all, by_size[size].items[i]);
        }
    }
    return all;
}

static size_t draw(uint32_t *seed, size_t bound) {
    *seed = *seed * 1664525 + 1013904223;
    return (size_t)((uint64_t)*seed * bound >> 32);
}

static const char *draw_from(uint32_t *seed, const char *const *list) {
    size_t count = 1;
    while (list[count]) {
        count++;
    }
    return list[draw(seed, count)];
}

const char *naive_some_pattern(rx_arena *arena, naive_grammar grammar, size_t size,
                               uint32_t *seed) {
    if (size == 1) {
        return draw_from(seed, grammar.atoms);
    }
    if (size == 2 || draw(seed, 3) == 0) {
        const char *form = draw_from(seed, grammar.operators);
        return apply(arena, form, naive_some_pattern(arena, grammar, size - 1, seed));
    }
    size_t left_size = 1 + draw(seed, size - 2);
    const char *left = naive_some_pattern(arena, grammar, left_size, seed);
    const char *right = naive_some_pattern(arena, grammar, size - 1 - left_size, seed);
    return join(arena, left, right, draw(seed, 3) == 0);
}
