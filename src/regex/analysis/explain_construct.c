/* Causes that are a piece of syntax. */
#include "base/memory.h"
#include "base/unicode/kinds.h"
#include "regex/analysis/explain_cause.h"
#include "regex/analysis/model.h"

/* The more telling constructs come first. */
static const struct {
    rx_construct construct;
    const char *changed, *refused;
} constructs[] = {
    {RX_CONSTRUCT_LOOKAROUND, "this is skipped there, so it restricts nothing",
     "look-around is not supported"},
    {RX_CONSTRUCT_BACKREFERENCE, "this is a backreference on one side only",
     "backreferences are not supported"},
    {RX_CONSTRUCT_ATOMIC, "this can give back what it took on one side only",
     "atomic groups and possessive quantifiers are not supported"},
    {RX_CONSTRUCT_POSIX_CLASS,
     "this is a POSIX class on one side, and plain characters on the other", NULL},
    {RX_CONSTRUCT_SET_OPERATION,
     "this combines classes on one side, and is plain characters on the other", NULL},
    {RX_CONSTRUCT_PROPERTY, "this is a property on one side, and plain characters on the other",
     "this Unicode property is not supported"},
    {RX_CONSTRUCT_BOUNDARY, "this tests for something else there",
     "word boundaries are not supported"},
    {RX_CONSTRUCT_ANCHOR, "this anchor means something else there", "this anchor is not supported"},
    {RX_CONSTRUCT_FLAGS, "these flags mean something else there",
     "these inline flags are not supported"},
    {RX_CONSTRUCT_NAMED_GROUP, "this group is read differently there",
     "this spelling of a named group is not supported"},
    {RX_CONSTRUCT_BRACE, "this is a quantifier on one side, and plain characters on the other",
     NULL},
    {RX_CONSTRUCT_CLASS, "this class is read differently there", NULL},
    {RX_CONSTRUCT_ESCAPE, "this escape is read differently there", NULL},
    {RX_CONSTRUCT_QUANTIFIER, "this quantifier is read differently there", NULL},
};

rx_explanation rx_explain_pattern(rx_text pattern, rx_rule_id rule, const char *reason) {
    return (rx_explanation){rx_rule_at(rule),
                            {0, (uint32_t)pattern.length},
                            reason,
                            rule == RX_RULE_CONSTRAINT_DROPPED};
}

rx_explanation rx_explain_drop(rx_text pattern, const rx_model *model) {
    rx_explanation why =
        rx_explain_pattern(pattern, RX_RULE_CONSTRAINT_DROPPED, "a pattern here has no effect");
    if (model->reason) {
        why.span = model->span;
        why.reason = model->reason;
    }
    return why;
}

static const char *name_character(rx_arena *arena, uint32_t character) {
    char bytes[RX_UTF8_MAX_BYTES];
    if (character == '\n') {
        return "a newline";
    }
    if (!rx_is_visible(character)) {
        return rx_format(arena, "U+%04X", character);
    }
    int length = (int)rx_utf8_encode(character, bytes);
    return character < RX_FIRST_NON_ASCII
               ? rx_format(arena, "'%c'", (char)character)
               : rx_format(arena, "'%.*s' (U+%04X)", length, bytes, character);
}

static rx_explanation explain_set(rx_arena *arena, const rx_node *node, uint32_t character) {
    const char *verb = rx_set_contains(node->set, character) ? "does not match" : "also matches";
    return (rx_explanation){
        rx_rule_for_construct(node->construct), node->span,
        rx_format(arena, "this %s %s there", verb, name_character(arena, character)), false};
}

/* The item of a class, such as \d, that the two sides disagree on for `character`. */
static const rx_node *find_shorthand(const rx_node *source, const rx_node *target,
                                     uint32_t character) {
    for (size_t i = 0; i < source->children.count; i++) {
        const rx_node *item = source->children.items[i];
        bool held = false;
        for (size_t j = 0; j < target->children.count; j++) {
            const rx_node *other = target->children.items[j];
            held |= other->span.start < item->span.end && item->span.start < other->span.end &&
                    rx_set_contains(other->set, character);
        }
        if (!item->is_character && item->construct != RX_CONSTRUCT_CLASS &&
            held != rx_set_contains(item->set, character)) {
            return item;
        }
    }
    return NULL;
}

/* Looks into repeats and classes, but not into groups, which are read on their own. */
static const rx_node *find_construct(rx_nodes nodes, rx_construct construct) {
    for (size_t i = 0; i < nodes.count; i++) {
        const rx_node *node = nodes.items[i];
        const rx_node *found = node->construct == construct ? node : NULL;
        if (!found && (node->kind == RX_NODE_REPEAT || node->kind == RX_NODE_SET)) {
            found = find_construct(node->children, construct);
        }
        if (found) {
            return found;
        }
    }
    return NULL;
}

static rx_explanation explain_syntax(const rx_region *region) {
    for (size_t i = 0; i < RX_COUNT(constructs); i++) {
        rx_construct construct = constructs[i].construct;
        const rx_node *in_source = find_construct(region->source, construct);
        const rx_node *in_target = find_construct(region->target, construct);
        /* A property or a nested class that both sides read is not what differs. */
        bool shared = in_source && in_target && in_source->kind == RX_NODE_SET &&
                      construct != RX_CONSTRUCT_CLASS && construct != RX_CONSTRUCT_ESCAPE;
        if ((in_source || in_target) && !shared) {
            return (rx_explanation){rx_rule_for_construct(construct), region->span,
                                    region->target.count ? constructs[i].changed
                                                         : "this is ignored there",
                                    construct == RX_CONSTRUCT_LOOKAROUND};
        }
    }
    return (rx_explanation){rx_rule_at(RX_RULE_OTHER_SYNTAX), region->span,
                            "this is read differently there", false};
}

rx_explanation rx_explain_fault(rx_nodes nodes, rx_text witness) {
    const rx_set beyond_ascii = RX_SET(RX_FIRST_NON_ASCII, RX_LAST_CODE_POINT + 1);
    uint32_t member = 0;
    for (size_t i = 0; i < nodes.count; i++) {
        const rx_node *node = nodes.items[i];
        /* A doubt about a set has not changed its members, so it explains no witness. */
        if (node->fault &&
            (node->kind != RX_NODE_SET ||
             (!node->is_doubtful && rx_text_find_member(witness, beyond_ascii, &member)))) {
            return (rx_explanation){rx_rule_for_construct(node->construct), node->mark, node->fault,
                                    false};
        }
    }
    return (rx_explanation){0};
}

rx_explanation rx_explain_region(rx_arena *arena, const rx_region *region, rx_text witness) {
    const rx_node *source = region->source.count == 1 ? region->source.items[0] : NULL;
    const rx_node *target = region->target.count == 1 ? region->target.items[0] : NULL;
    if (!source || !target || source->kind != RX_NODE_SET || target->kind != RX_NODE_SET) {
        return explain_syntax(region);
    }
    rx_set disputed = rx_set_symmetric_difference(arena, source->set, target->set);
    uint32_t character = 0;
    if (!rx_text_find_member(witness, disputed, &character)) {
        character = disputed.count ? disputed.bounds[0] : 0;
    }
    const rx_node *shorthand = find_shorthand(source, target, character);
    rx_explanation why = explain_set(arena, shorthand ? shorthand : source, character);
    if (!shorthand && (source->is_character || source->construct == RX_CONSTRUCT_CLASS)) {
        bool by_case = (source->folded || target->folded) && character >= RX_FIRST_NON_ASCII;
        why.rule = by_case ? rx_rule_at(RX_RULE_CASE_FOLDING) : explain_syntax(region).rule;
    }
    return why;
}

/* The innermost node whose operator holds `offset`, and that has a refusal of its own. */
static bool refine(const rx_node *node, uint32_t offset, rx_explanation *refusal) {
    if (offset < node->span.start || offset >= node->span.end) {
        return false;
    }
    for (size_t i = 0; i < node->children.count; i++) {
        if (refine(node->children.items[i], offset, refusal)) {
            return true;
        }
    }
    for (size_t i = 0; i < RX_COUNT(constructs); i++) {
        if (constructs[i].construct == node->construct && constructs[i].refused &&
            offset >= node->mark.start && offset < node->mark.end) {
            const rx_rule *rule = rx_rule_for_construct(node->construct);
            *refusal = (rx_explanation){
                rule, rx_node_is_lookaround(node) ? node->span : node->mark,
                rule == refusal->rule ? refusal->reason : constructs[i].refused, false};
            return true;
        }
    }
    return false;
}

rx_explanation rx_explain_refusal(rx_explanation refusal, const rx_node *source) {
    bool about_whole = refusal.rule == rx_rule_at(RX_RULE_UNSUPPORTED_KEYWORD) ||
                       refusal.rule == rx_rule_at(RX_RULE_EMPTY_LANGUAGE) ||
                       refusal.rule == rx_rule_at(RX_RULE_WHOLE_MATCH) ||
                       refusal.rule == rx_rule_at(RX_RULE_UNPARSED_GRAMMAR);
    if (source && !about_whole) {
        refine(source, refusal.span.start, &refusal);
    }
    return refusal;
}
