/* The two trees are lined up by their spans. The same walk finds the causes and builds the mixed
 * tree in which some of them are undone. */
#include "regex/analysis/causes.h"

typedef struct {
    rx_causes *causes;
    rx_cause_set undone;
    bool finding; /* this is the first walk */
} mixer;

static const rx_node *mix(mixer *m, const rx_node *source, const rx_node *target);

static bool is_surrogate_half(const rx_node *node) {
    return node->is_character && rx_is_surrogate(node->code_point);
}

static unsigned cause_of(rx_causes *causes, rx_region region, bool finding) {
    if (causes->present & rx_only_cause(RX_CAUSE_UTF16) && region.source.count > 0 &&
        rx_node_find(region.source.items[0], is_surrogate_half)) {
        return RX_CAUSE_UTF16;
    }
    unsigned cause = RX_FIRST_CONSTRUCT_CAUSE;
    for (; causes->present & rx_only_cause(cause); cause++) {
        rx_text known = rx_text_in(causes->pattern, causes->regions[cause].span);
        if (cause + 1 == RX_MAX_CAUSES ||
            rx_text_equal(known, rx_text_in(causes->pattern, region.span))) {
            causes->regions[cause].repeats += finding;
            return cause;
        }
    }
    causes->present |= rx_only_cause(cause);
    /* The lists may be on the stack. */
    causes->regions[cause] = (rx_region){.span = region.span};
    rx_nodes_add(causes->arena, &causes->regions[cause].source, region.source);
    rx_nodes_add(causes->arena, &causes->regions[cause].target, region.target);
    if (region.target.count == 0 && region.source.count == 1 &&
        region.source.items[0]->construct == RX_CONSTRUCT_ANCHOR) {
        causes->anchors |= rx_only_cause(cause);
    }
    return cause;
}

/* Returns whether it is undone. */
static bool add_region(mixer *m, rx_region region, rx_nodes *mixed) {
    bool undone = m->undone & rx_only_cause(cause_of(m->causes, region, m->finding));
    rx_nodes_add(m->causes->arena, mixed, undone ? region.source : region.target);
    return undone;
}

/* Whether the nodes mean the same, as long as their children do. */
static bool are_alike(const rx_node *a, const rx_node *b) {
    if (a->kind != b->kind || a->span.start != b->span.start || a->span.end != b->span.end) {
        return false;
    }
    switch (a->kind) {
    case RX_NODE_EMPTY:
        return true;
    case RX_NODE_SET:
    case RX_NODE_ASSERTION:
        return a->assertion == b->assertion && rx_set_equal(a->set, b->set);
    case RX_NODE_REPEAT:
        return a->min == b->min && a->max == b->max &&
               (a->greed == RX_POSSESSIVE) == (b->greed == RX_POSSESSIVE);
    case RX_NODE_GROUP:
        return a->negated == b->negated && (a->group == b->group || (a->group <= RX_GROUP_CAPTURE &&
                                                                     b->group <= RX_GROUP_CAPTURE));
    default:
        return false;
    }
}

static const rx_node *mix_children(mixer *m, const rx_node *source, const rx_node *target) {
    if (target->kind == RX_NODE_SET || target->children.count == 0) {
        return target;
    }
    rx_node *copy = NULL;
    for (size_t i = 0; i < target->children.count; i++) {
        const rx_node *child = mix(m, source->children.items[i], target->children.items[i]);
        if (child != target->children.items[i]) {
            copy = copy ? copy : rx_node_copy(m->causes->arena, target);
            copy->children.items[i] = child;
            copy->height = copy->height > child->height ? copy->height : child->height + 1;
        }
    }
    return copy ? copy : target;
}

static void drop_first(rx_nodes *nodes) {
    nodes->items++;
    nodes->count--;
}

/* Moves the first of `rest` into `taken` if it starts inside the span, which then grows. */
static bool absorb(rx_span *span, rx_nodes *rest, rx_nodes *taken) {
    if (rest->count == 0) {
        return false;
    }
    rx_span next = rest->items[0]->span;
    if (next.start >= span->end && next.start != span->start) {
        return false;
    }
    span->end = next.end > span->end ? next.end : span->end;
    taken->count++;
    drop_first(rest);
    return true;
}

static rx_region take_region(rx_nodes *source, rx_nodes *target) {
    bool source_first =
        target->count == 0 ||
        (source->count > 0 && source->items[0]->span.start < target->items[0]->span.start);
    rx_region region = {(source_first ? source : target)->items[0]->span,
                        {.items = source->items},
                        {.items = target->items},
                        0};
    for (bool grew = true; grew;) {
        grew = absorb(&region.span, source, &region.source) ||
               absorb(&region.span, target, &region.target);
    }
    return region;
}

static const rx_node *mix(mixer *m, const rx_node *source, const rx_node *target) {
    rx_arena *arena = m->causes->arena;
    if (source->kind == RX_NODE_CHOICE && target->kind == RX_NODE_CHOICE &&
        source->children.count == target->children.count) {
        return mix_children(m, source, target);
    }
    if (are_alike(source, target)) {
        return mix_children(m, source, target);
    }
    rx_nodes from = rx_node_parts(&source, RX_NODE_SEQUENCE);
    rx_nodes to = rx_node_parts(&target, RX_NODE_SEQUENCE);
    rx_nodes mixed = {.capacity = to.count};
    mixed.items = (const rx_node **)rx_arena_take(arena, to.count * sizeof(rx_node *));
    bool is_changed = false;
    while (from.count > 0 || to.count > 0) {
        if (from.count > 0 && to.count > 0 && are_alike(from.items[0], to.items[0])) {
            const rx_node *item = mix_children(m, from.items[0], to.items[0]);
            RX_PUSH(arena, mixed, item);
            is_changed |= item != to.items[0];
            drop_first(&from);
            drop_first(&to);
        } else {
            is_changed |= add_region(m, take_region(&from, &to), &mixed);
        }
    }
    if (mixed.count == 1) {
        return mixed.items[0];
    }
    return is_changed ? rx_node_of_list(arena, RX_NODE_SEQUENCE, target->span, mixed) : target;
}

void rx_causes_find(rx_causes *causes, rx_arena *arena, rx_text pattern,
                    const rx_pattern_reading *source, const rx_pattern_reading *target) {
    const rx_semantics *from = &source->semantics;
    const rx_semantics *to = &target->semantics;
    /* Between quotes, priorities only count because of raw quotes. */
    bool bare = from->json == RX_JSON_VALUE && to->json == RX_JSON_VALUE;
    const bool differs[RX_FIRST_CONSTRUCT_CAUSE] = {
        [RX_CAUSE_SEARCH] = from->search != to->search,
        [RX_CAUSE_JSON] = !bare,
        [RX_CAUSE_GROUPING] =
            (from->ungrouped != to->ungrouped || from->runs_into_value != to->runs_into_value) &&
            target->root->kind == RX_NODE_CHOICE,
        [RX_CAUSE_ORDER] = bare && from->leftmost_first != to->leftmost_first,
        [RX_CAUSE_STOPPING] = bare && from->stops_after_match != to->stops_after_match,
        [RX_CAUSE_CUT] = from->cuts_after_escapes != to->cuts_after_escapes,
        [RX_CAUSE_QUOTE_LEAK] = from->leaks_quotes != to->leaks_quotes,
        [RX_CAUSE_IN_PLACE] = from->repeats_in_place != to->repeats_in_place,
        [RX_CAUSE_SPACES] = from->skips_leading_spaces != to->skips_leading_spaces ||
                            from->max_spaces != to->max_spaces,
        [RX_CAUSE_UTF16] = source->utf16 != target->utf16,
    };
    *causes = (rx_causes){.arena = arena, .pattern = pattern, .source = source, .target = target};
    for (unsigned cause = 0; cause < RX_FIRST_CONSTRUCT_CAUSE; cause++) {
        causes->present |= differs[cause] ? rx_only_cause(cause) : 0;
    }
    mix(&(mixer){causes, 0, true}, source->root, target->root);
}

static void undo_behaviours(rx_semantics *to, const rx_semantics *from, rx_cause_set undone) {
    if (undone & rx_only_cause(RX_CAUSE_GROUPING)) {
        to->ungrouped = from->ungrouped;
        to->runs_into_value = from->runs_into_value;
    }
    if (undone & rx_only_cause(RX_CAUSE_JSON)) {
        to->json = from->json;
        to->stays_safe = from->stays_safe;
        to->omits_quotes = from->omits_quotes;
        to->max_safe_count = from->max_safe_count;
    }
    if (undone & (rx_only_cause(RX_CAUSE_ORDER) | rx_only_cause(RX_CAUSE_JSON))) {
        to->leftmost_first = from->leftmost_first;
    }
    if (undone & (rx_only_cause(RX_CAUSE_STOPPING) | rx_only_cause(RX_CAUSE_JSON))) {
        to->stops_after_match = from->stops_after_match;
    }
    if (undone & rx_only_cause(RX_CAUSE_IN_PLACE)) {
        to->repeats_in_place = from->repeats_in_place;
    }
    if (undone & rx_only_cause(RX_CAUSE_SPACES)) {
        to->skips_leading_spaces = from->skips_leading_spaces;
        to->max_spaces = from->max_spaces;
    }
    if (undone & rx_only_cause(RX_CAUSE_CUT)) {
        to->cuts_after_escapes = from->cuts_after_escapes;
    }
    if (undone & rx_only_cause(RX_CAUSE_QUOTE_LEAK)) {
        to->leaks_quotes = from->leaks_quotes;
    }
    if (undone & rx_only_cause(RX_CAUSE_SEARCH)) {
        to->search = from->search;
    }
}

rx_pattern_reading rx_causes_undo(rx_causes *causes, rx_cause_set undone) {
    const rx_semantics *from = &causes->source->semantics;
    rx_pattern_reading reading = *causes->target;
    rx_semantics *to = &reading.semantics;
    if (undone & rx_only_cause(RX_CAUSE_SEARCH) && from->search) {
        /* A search is over the value, and needs its anchors back. */
        undone |= causes->anchors | rx_only_cause(RX_CAUSE_JSON) | rx_only_cause(RX_CAUSE_GROUPING);
    }
    undo_behaviours(to, from, undone);
    if (undone & rx_only_cause(RX_CAUSE_UTF16)) {
        reading.utf16 = causes->source->utf16;
    }
    if (undone >> RX_FIRST_CONSTRUCT_CAUSE || undone & rx_only_cause(RX_CAUSE_UTF16)) {
        reading.root = mix(&(mixer){causes, undone, false}, causes->source->root, reading.root);
    }
    if (to->json == RX_JSON_VALUE && to->ungrouped && reading.root->kind == RX_NODE_CHOICE) {
        /* Quotes can only be split where there are quotes. */
        to->json = RX_JSON_RAW_SAFE;
    }
    return reading;
}
