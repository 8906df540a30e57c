#include "adapt/faults.h"

#include <stdlib.h>
#include <string.h>

#include "base/memory.h"

/* What has been tied in this round may have changed since. */
static void tie(rx_tree *node, const rx_value *value, unsigned number) {
    if (node->tied_in == number) {
        return;
    }
    node->value = value;
    node->tied_in = number;
    for (size_t i = 0; i < rx_unfolded_count(node); i++) {
        rx_tree_at(node, i)->parent = node;
        tie(rx_tree_at(node, i), rx_value_at(value, i), number);
    }
}

bool rx_tie_to_values(rx_tree *root, const rx_value *value, unsigned number) {
    if (!root->tied_in) {
        root->parent = NULL;
    }
    tie(root, value, number);
    return root->value == value;
}

static size_t start_of(const rx_value *holder, size_t index) {
    return rx_value_offset(rx_value_is(holder, RX_VALUE_MAP) ? rx_value_key_at(holder, index)
                                                             : rx_value_at(holder, index));
}

/* The value that starts at `offset`, or the one whose key or text has that byte. NULL if the way
 * there has changed since it was tied. */
static rx_tree *node_at(rx_tree *node, size_t offset, bool *is_in_key) {
    *is_in_key = false;
    const rx_value *value = node->value;
    while (node && value && rx_value_count(value) && offset > rx_value_offset(value)) {
        size_t low = 0;
        for (size_t high = rx_value_count(value); high - low > 1;) {
            size_t middle = low + (high - low) / 2;
            *(start_of(value, middle) <= offset ? &low : &high) = middle;
        }
        value = rx_value_at(value, low);
        node = low < node->members.count ? rx_tree_at(node, low) : NULL;
        node = node && node->value == value ? node : NULL;
        *is_in_key = offset < rx_value_offset(value);
    }
    return value ? node : NULL;
}

rx_tree *rx_node_for(rx_tree *root, const rx_value *value) {
    bool is_in_key = false;
    rx_tree *node = node_at(root, rx_value_offset(value), &is_in_key);
    return node && rx_value_offset(node->value) == rx_value_offset(value) ? node : NULL;
}

static const rx_entry *original_of(const rx_adapter *a, const rx_entry *entry) {
    bool is_in_key = false;
    const rx_tree *schema = node_at(a->root, rx_value_offset(entry->schema), &is_in_key);
    bool is_key = entry->context == RX_CONTEXT_PATTERN_PROPERTIES;
    const rx_tree *node =
        is_key ? rx_tree_named(rx_tree_get(schema, "patternProperties"), entry->pattern)
               : rx_tree_get(schema, "pattern");
    const rx_entry *found = NULL;
    for (const rx_input_parts *at = node ? node->parts : NULL; at && !found; at = at->next) {
        const rx_input_part *part = at->part;
        if (is_key ? part->key.data != NULL : rx_text_is(part->key, "pattern")) {
            found = rx_text_map_get(a->options->originals,
                                    is_key ? part->key : rx_value_text(part->value));
        }
    }
    return found;
}

void rx_read_as_originals(const rx_adapter *a, const rx_item *items, size_t count) {
    for (size_t i = 0; a->options->originals && i < count; i++) {
        rx_entry *entry = (rx_entry *)items[i].entry;
        if (entry && entry->schema) {
            const rx_entry *original = original_of(a, entry);
            entry->source =
                original ? original->source
                         : rx_finder_default_source(a->options->check.finder, entry->context);
            entry->lost_flags = original ? original->lost_flags : NULL;
        }
    }
}

/* Whether the target emits nothing invalid for all that. */
static bool only_loses(const rx_outcome *outcome, const rx_finding *finding) {
    if (finding->scope == RX_ABOUT_PATTERN) {
        return outcome->results[finding->column].verdict == RX_VERDICT_NARROWER &&
               finding->rule != rx_rule_at(RX_RULE_SLOW_COMPILE) &&
               finding->rule != rx_rule_at(RX_RULE_UNPROVED);
    }
    return finding->rule == rx_rule_at(RX_RULE_LOST_DOCUMENT) ||
           finding->status == RX_STATUS_NARROWED;
}

/* Returns false if its place has changed. */
static bool place_fault(rx_schema_fault *fault, rx_tree *root, const rx_outcome *outcome,
                        const rx_finding *finding) {
    const rx_entry *entry = outcome->entry;
    bool is_in_key = false;
    if (entry && entry->schema) {
        fault->schema = node_at(root, rx_value_offset(entry->schema), &is_in_key);
        bool is_key = entry->context == RX_CONTEXT_PATTERN_PROPERTIES;
        fault->key = is_key ? entry->pattern : fault->key;
        if (finding->scope == RX_ABOUT_PATTERN) {
            fault->keyword = rx_text_of(is_key ? "patternProperties" : "pattern");
        }
        return fault->schema;
    }
    if (entry) {
        fault->schema = root;
    } else if (outcome->constraint->kind == RX_CONSTRAINT_SCHEMA &&
               finding->place.start >= rx_value_offset(root->value) &&
               finding->rule != rx_rule_at(RX_RULE_UNCONSTRAINED_TOOL) &&
               finding->rule != rx_rule_at(RX_RULE_REFUSED_REQUEST) &&
               finding->rule != rx_rule_at(RX_RULE_IGNORED_FIELD) &&
               finding->rule != rx_rule_at(RX_RULE_EMPTY_SCHEMA)) {
        rx_tree *found = node_at(root, finding->place.start, &is_in_key);
        if (!found) {
            return false;
        }
        bool is_there =
            is_in_key || rx_value_offset(found->value) + (found->kind == RX_VALUE_STRING) ==
                             finding->place.start;
        fault->schema = !is_there ? NULL : is_in_key ? found->parent : found;
    }
    return true;
}

static int by_place(const void *first, const void *second) {
    const rx_schema_fault *faults[] = {first, second};
    size_t places[2];
    for (size_t i = 0; i < 2; i++) {
        places[i] = faults[i]->schema ? rx_value_offset(faults[i]->schema->value) + 1 : 0;
    }
    return places[0] != places[1]
               ? (places[0] > places[1]) - (places[0] < places[1])
               : (faults[0]->number > faults[1]->number) - (faults[0]->number < faults[1]->number);
}

static const rx_dialect *refusing_service(const rx_finding *finding) {
    bool is_refusal = finding->scope == RX_ABOUT_KEYWORD && finding->status == RX_STATUS_REJECTED;
    return is_refusal && finding->backend && finding->backend->service ? finding->backend : NULL;
}

static bool is_hosted_refusal(const rx_result *result) {
    return result->target->service && result->verdict == RX_VERDICT_REJECTED;
}

/* A check is read beside the result, which the service no longer refuses. */
static const char *as_left_out(rx_arena *arena, const char *message) {
    static const char rejects[] = " rejects this schema";
    const char *verb = strstr(message, rejects);
    return verb ? rx_format(arena, "left out, as %.*s would reject the schema%s",
                            (int)(verb - message), message, verb + strlen(rejects))
                : rx_format(arena, "left out, as %s", message);
}

static void add_fault(rx_judgement *j, rx_schema_fault fault) {
    if (j->faults.count == j->faults.capacity) {
        j->faults.capacity = j->faults.count * 2 + 16;
        j->faults.items = rx_realloc(j->faults.items, j->faults.capacity, sizeof fault);
    }
    j->faults.items[j->faults.count++] = fault;
}

static const char *message_of(rx_words *words, const rx_finding *finding) {
    rx_buffer message = {0};
    rx_buffer_add_string(&message, finding->message);
    if (finding->reason && *finding->reason) {
        rx_buffer_add_string(&message, ": ");
        rx_buffer_add_string(&message, finding->reason);
    }
    const char *kept = rx_keep_words(words, rx_buffer_text(&message)).data;
    rx_buffer_free(&message);
    return kept;
}

static void add_faults(rx_words *words, rx_judgement *j, const rx_item *item,
                       const rx_outcome *outcome, rx_tree *root) {
    for (size_t i = 0; i < outcome->findings.count; i++) {
        if (outcome->findings.items[i].severity < RX_SEVERITY_WARNING) {
            continue;
        }
        rx_arena scratch = {0};
        rx_finding finding = rx_outcome_finding(&scratch, outcome, i);
        rx_schema_fault fault = {.keyword = rx_keep_words(words, finding.keyword),
                                 .rule = finding.rule,
                                 .message = message_of(words, &finding),
                                 .only_loses = only_loses(outcome, &finding),
                                 .item = item->entry ? item : NULL,
                                 .service = refusing_service(&finding)};
        if (fault.service || (finding.scope == RX_ABOUT_PATTERN &&
                              is_hosted_refusal(&outcome->results[finding.column]))) {
            fault.if_left = fault.message;
            fault.message =
                rx_keep_words(words, rx_text_of(as_left_out(&scratch, fault.message))).data;
        }
        /* The faults that let invalid output through come first, and of them, the keywords'. */
        fault.number = j->faults.count + (fault.only_loses ? 2 * (size_t)RX_MAX_FILE_BYTES
                                          : finding.scope == RX_ABOUT_PATTERN ? RX_MAX_FILE_BYTES
                                                                              : 0);
        j->is_outdated |= root && !place_fault(&fault, root, outcome, &finding);
        add_fault(j, fault);
        rx_arena_free(&scratch);
    }
}

/* What is not compiled, or not judged, is not enforced, whatever the findings say. */
static const char *why_unjudged(rx_arena *arena, const rx_outcome *outcome, bool *is_not_strict) {
    for (size_t i = 0; i < outcome->result_count; i++) {
        const rx_result *result = &outcome->results[i];
        if (result->is_unconstrained && result->target->service && result->backend &&
            result->backend->mode & RX_MODE_LOOSE) {
            *is_not_strict = true;
            return rx_format(
                arena,
                "%s accepts this but does not enforce it, as it is not strict; validate the output",
                rx_dialect_describe(result->target)->title);
        }
        if (result->is_unconstrained || result->is_partly_held || result->is_other_syntax) {
            return rx_format(arena,
                             "%s may not hold the output to this, as with a tool that is not "
                             "strict; check --notes says why",
                             rx_dialect_describe(result->target)->title);
        }
    }
    bool is_unknown = false;
    for (size_t i = 0; i < outcome->result_count; i++) {
        is_unknown = is_unknown || outcome->results[i].verdict == RX_VERDICT_UNKNOWN;
    }
    return outcome->is_partial || (is_unknown && rx_constraint_is_grammar(outcome->constraint))
               ? "this is not judged in full"
               : NULL;
}

rx_judgement rx_judge(rx_arena *arena, rx_checker *checker, const rx_item *items, size_t count,
                      rx_tree *root) {
    rx_judgement j = {0};
    rx_words words = {.arena = arena};
    for (size_t i = 0; i < count; i++) {
        rx_arena scratch = {0};
        rx_outcome outcome = rx_check(checker, &scratch, items[i]);
        bool is_not_strict = false;
        const char *unjudged =
            items[i].entry ? NULL : why_unjudged(arena, &outcome, &is_not_strict);
        for (size_t k = 0; k < outcome.result_count; k++) {
            j.is_refused |= is_hosted_refusal(&outcome.results[k]);
        }
        add_faults(&words, &j, &items[i], &outcome, root);
        if (unjudged) {
            add_fault(&j, (rx_schema_fault){.keyword = rx_text_of(""),
                                            .message = unjudged,
                                            .is_not_strict = is_not_strict,
                                            .number = SIZE_MAX});
        }
        rx_arena_free(&scratch);
    }
    if (j.faults.count) {
        qsort(j.faults.items, j.faults.count, sizeof *j.faults.items, by_place);
    }
    return j;
}

void rx_judgement_free(rx_judgement *j) {
    rx_free(j->faults.items);
}

typedef struct {
    rx_tree *schema, *guard, *counter;
} step;

typedef struct {
    rx_arena arena;
    RX_VECTOR(step) pending;
    rx_tree *guard, *counter;
} search;

static void add_step(void *context, rx_tree *schema) {
    search *s = context;
    RX_PUSH(&s->arena, s->pending, (step){schema, s->guard, s->counter});
}

/* Whether a change under this keyword can have the opposite effect on `schema`. */
static bool is_guarding(const rx_adapter *a, const rx_tree *schema, rx_keyword keyword) {
    return RX_KEYWORD_IS_ANY(keyword, RX_KW_ONE_OF, RX_KW_NOT, RX_KW_IF) ||
           (keyword == RX_KW_CONTAINS && rx_keyword_of(a, schema, RX_KW_MAX_CONTAINS)) ||
           (rx_is_in_place(keyword) && rx_has_unevaluated(a, schema));
}

static void add_steps_from(const rx_adapter *a, search *s, rx_tree *node) {
    for (size_t i = 0; node->kind == RX_VALUE_MAP && i < node->members.count; i++) {
        rx_tree_member member = rx_tree_members(node)[i];
        rx_keyword keyword = rx_constraint_named(a, member.key);
        s->guard = node->guard || !is_guarding(a, node, keyword) ? node->guard : node;
        s->counter = keyword == RX_KW_REF || rx_is_in_place(keyword) ? node->counter : NULL;
        if (keyword == RX_KW_REF && member.value->target) {
            add_step(s, member.value->target);
        } else if (keyword) {
            rx_visit_keyword(member, add_step, s);
        }
    }
}

void rx_mark_reached(rx_adapter *a, rx_tree *schema, unsigned round) {
    search s = {0};
    add_step(&s, schema);
    while (s.pending.count) {
        step next = s.pending.items[--s.pending.count];
        rx_tree *node = next.schema;
        /* One that refers to itself is no guard of its own. */
        next.guard = next.guard == node ? NULL : next.guard;
        if (!next.counter && !node->is_folded && rx_has_unevaluated(a, node)) {
            next.counter = node;
        }
        bool is_known = node->reached_in == round;
        if (is_known && (node->guard || !next.guard) && (node->counter || !next.counter)) {
            continue;
        }
        node->reached_in = round;
        node->guard = is_known && node->guard ? node->guard : next.guard;
        node->counter = is_known && node->counter ? node->counter : next.counter;
        if (!node->is_folded || node->guard || node->counter) {
            add_steps_from(a, &s, node);
        }
    }
    rx_arena_free(&s.arena);
}
