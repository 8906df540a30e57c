/* The lazy rules of a backend that has no lexer. It takes those that search any text for a fixed
 * trigger, those with a marker, and those that are a row of characters and starred classes. */
#include "grammar/lark/reader.h"

/* Names are followed no further, which keeps the work linear and the stack small. */
enum { MOST_STEPS = 200 };

typedef struct {
    rx_lark_reader *in;
    const rx_lark_document *document;

} finder;

static const char *const any_text[] = {"(.|\\n)*",  "(\\n|.)*", "(?:.|\\n)*", "(?:\\n|.)*",
                                       "[\\s\\S]*", "(?s:.*)",  NULL};

static rx_lark_definition *named(const finder *f, const rx_lark_node *node) {
    return node->kind == RX_LARK_NAME ? rx_text_map_get(&f->document->by_name, node->text) : NULL;
}

static bool has_flag(const rx_lark_node *node, const char *flag) {
    return rx_text_contains(node->flags, flag);
}

static const rx_lark_node *behind_names(const finder *f, const rx_lark_node *node) {
    for (unsigned i = 0; i < MOST_STEPS && named(f, node); i++) {
        node = named(f, node)->body;
    }
    return node;
}

/* It goes by the spelling, and overlooks blanks. */
static bool is_any_text(const finder *f, const rx_lark_node *node) {
    char kept[sizeof "(?:.|\\n)*"];
    rx_text spelling = {kept, 0};
    node = behind_names(f, node);
    for (size_t i = 0; i < node->text.length && spelling.length < sizeof kept; i++) {
        kept[spelling.length] = node->text.data[i];
        spelling.length += !rx_byte_is_among(node->text.data[i], " \t\r");
    }
    return node->kind == RX_LARK_REGEX &&
           (has_flag(node, "s") ? rx_text_is(spelling, ".*")
                                : rx_text_is_among(spelling, any_text));
}

static bool is_fixed(rx_text pattern, size_t at) {
    bool has_text = at < pattern.length;
    for (; at < pattern.length; at++) {
        if (rx_byte_is_among(pattern.data[at], ".^$*+?()[]{}|") ||
            (pattern.data[at] == '\\' &&
             !rx_byte_is_among(rx_byte_at(pattern, ++at), "nrtfv0xu.^$*+?()[]{}|\\/-"))) {
            return false;
        }
    }
    return has_text;
}

/* One regex of any text and then a fixed one. */
static bool is_search(const rx_lark_node *node) {
    if (node->kind != RX_LARK_REGEX || has_flag(node, "i")) {
        return false;
    }
    for (const char *const *start = has_flag(node, "s") ? RX_NAMES(".*") : any_text; *start;
         start++) {
        if (rx_text_starts_with(node->text, *start) && is_fixed(node->text, strlen(*start))) {
            return true;
        }
    }
    return false;
}

static bool is_plain_string(const rx_lark_node *node) {
    return node->kind == RX_LARK_TEXT && node->text.length && !node->flags.length;
}

/* What a rule searches any text for, or NULL. */
static const rx_lark_node *trigger_of(const finder *f, const rx_lark_definition *rule) {
    const rx_lark_node *body = rule->body;
    if (rule->marker) {
        return is_plain_string(rule->marker) && is_any_text(f, body) ? rule->marker : NULL;
    }
    if (!rule->is_lazy || is_search(body)) {
        return rule->is_lazy ? body : NULL;
    }
    if (body->kind != RX_LARK_SEQUENCE || body->children.count != 2 ||
        !is_any_text(f, body->children.items[0])) {
        return NULL;
    }
    const rx_lark_node *last = body->children.items[1];
    return is_plain_string(last) || last->kind == RX_LARK_TOKEN ? last : NULL;
}

static rx_lark_nodes parts_of(rx_lark_node *const *node, rx_lark_node_kind kind) {
    return (*node)->kind == kind ? (*node)->children : (rx_lark_nodes){(rx_lark_node **)node, 1, 1};
}

/* The trigger that a call starts with, or NULL. `*head` is the lazy rule that holds it, if any. */
static const rx_lark_node *trigger_of_call(const finder *f, const rx_lark_definition *call,
                                           rx_lark_definition **head) {
    rx_lark_nodes parts = parts_of(&call->body, RX_LARK_SEQUENCE);
    *head = parts.count ? named(f, parts.items[0]) : NULL;
    const rx_lark_node *trigger = *head ? trigger_of(f, *head) : NULL;
    if (trigger) {
        return trigger;
    }
    *head = NULL;
    return parts.count > 1 && parts.items[1]->kind == RX_LARK_TOKEN &&
                   is_any_text(f, parts.items[0])
               ? parts.items[1]
               : NULL;
}

static void check_trigger(rx_lark_reader *in, const rx_lark_node *trigger) {
    if (trigger && trigger->kind == RX_LARK_TOKEN && rx_text_starts_with(trigger->text, "<[^")) {
        rx_lark_refuse(in, trigger->span, "it cannot search for all tokens but some",
                       "list the tokens that end the free text");
    }
}

static void check_dispatched(rx_lark_reader *in, const rx_lark_definition *rule, bool is_start) {
    if (!rule->is_terminal && (rule->has_max_tokens || (rule->has_capture && !is_start))) {
        rx_lark_refuse(in, rule->span,
                       "it merges this rule into a search for triggers, and then takes neither "
                       "capture nor max_tokens on it",
                       "move the attribute to a rule that follows the trigger");
    }
}

static void dispatch(rx_lark_reader *in, rx_lark_definition *rule) {
    if (rule && !rule->is_terminal) {
        check_dispatched(in, rule, false);
        rule->is_dispatched = true;
    }
}

/* Whether the start is (call | call …)* and then any text. */
static bool find_dispatch(const finder *f, const rx_lark_definition *start) {
    rx_lark_nodes parts = parts_of(&start->body, RX_LARK_SEQUENCE);
    if (start->has_temperature || parts.count != 2 || parts.items[0]->kind != RX_LARK_REPEAT ||
        parts.items[0]->min || parts.items[0]->max != RX_UNBOUNDED || !named(f, parts.items[1]) ||
        !is_any_text(f, parts.items[1])) {
        return false;
    }
    rx_lark_nodes calls = parts_of(parts.items[0]->children.items, RX_LARK_CHOICE);
    rx_lark_definition *head = NULL;
    size_t tokens = 0;
    for (size_t i = 0; i < calls.count; i++) {
        const rx_lark_definition *call = named(f, calls.items[i]);
        const rx_lark_node *trigger =
            call && !call->is_terminal ? trigger_of_call(f, call, &head) : NULL;
        if (!trigger) {
            return false;
        }
        check_trigger(f->in, trigger);
        tokens += trigger->kind == RX_LARK_TOKEN;
    }
    if (tokens && tokens < calls.count) {
        rx_lark_refuse(f->in, parts.items[0]->span,
                       "it cannot search for strings and special tokens at once",
                       "make all triggers of one kind");
    }
    check_dispatched(f->in, start, true);
    dispatch(f->in, named(f, parts.items[1]));
    for (size_t i = 0; i < calls.count; i++) {
        const rx_lark_definition *call = named(f, calls.items[i]);
        check_dispatched(f->in, call, false);
        trigger_of_call(f, call, &head);
        dispatch(f->in, head);
    }
    return true;
}

/* A rule with a marker becomes one regex, together with the terminals that it uses. */
static void check_joined(const finder *f, const rx_lark_definition *rule, rx_text_map *seen) {
    rx_lark_reader *in = f->in;
    rx_lark_nodes open = {0};
    RX_PUSH(in->scratch, open, rule->body);
    RX_PUSH(in->scratch, open, rule->marker);
    while (open.count) {
        rx_lark_node *node = open.items[--open.count];
        if (node->kind == RX_LARK_SUBSTRINGS ||
            (node->kind == RX_LARK_REGEX && has_flag(node, "i"))) {
            rx_lark_refuse(in, node->span,
                           node->kind == RX_LARK_REGEX
                               ? "it takes no flag i in a rule with stop or suffix"
                               : "it takes no %regex in a rule with stop or suffix",
                           "write a regex without flags");
        }
        if (named(f, node) && rx_text_map_put(in->scratch, seen, node->text, node)) {
            RX_PUSH(in->scratch, open, named(f, node)->body);
        }
        for (size_t i = 0; i < node->children.count; i++) {
            RX_PUSH(in->scratch, open, node->children.items[i]);
        }
    }
}

bool rx_lark_check_lazy_rules(rx_lark_reader *in, const rx_lark_document *document,
                              const rx_lark_definition *start) {
    finder f = {in, document};
    bool dispatches = find_dispatch(&f, start);
    rx_text_map seen = {0};
    rx_text_map shapes = {0};
    for (size_t i = 0; i < document->definitions.count; i++) {
        rx_lark_definition *rule = document->definitions.items[i];
        const rx_lark_node *trigger = trigger_of(&f, rule);
        rule->trigger = rule->has_temperature ? NULL : trigger;
        check_trigger(in, rule->trigger);
        if (rule->is_dispatched || rule->has_temperature || (dispatches && rule == start)) {
            continue;
        }
        if (rule->marker && !trigger) {
            check_joined(&f, rule, &seen);
        } else if (rule->is_lazy && !rule->marker && is_search(rule->body)) {
            rx_lark_refuse(in, rule->body->span,
                           "it takes such a lazy regex only at the head of a repeated call",
                           "write the fixed end as a string behind the regex");
        } else if (rule->is_lazy && !rule->marker && !trigger && rule->is_reached &&
                   !rx_lark_is_flat(in, document, rule->body, &shapes)) {
            rx_lark_refuse(
                in, rule->body->span,
                "it takes a lazy rule only as a row of strings, classes, and classes with * or +",
                "give its end as [suffix=…] in place of [lazy]");
        }
    }
    return dispatches;
}
