#include "regex/analysis/blame.h"

#include "base/limits.h"

typedef struct {
    rx_cause_set undone;
    rx_language language;
} variant;

typedef struct {
    rx_pool *pool;
    const rx_model *source, *target;
    rx_causes causes;
    rx_cause_set blamed;
    rx_attributions attributions;
    RX_VECTOR(variant) variants;
} blame_search;

static void add_attribution(blame_search *q, rx_explanation why, const rx_difference *difference,
                            bool of_source, const char *help) {
    RX_PUSH(&q->pool->arena, q->attributions, (rx_attribution){why, *difference, of_source, help});
}

static rx_language language_undoing(blame_search *q, rx_cause_set undone) {
    for (size_t i = 0; i < q->variants.count; i++) {
        if (q->variants.items[i].undone == undone) {
            return q->variants.items[i].language;
        }
    }
    rx_pattern_reading reading = rx_causes_undo(&q->causes, undone);
    rx_language language = rx_language_of(q->pool, &reading);
    RX_PUSH(&q->pool->arena, q->variants, (variant){undone, language});
    return language;
}

static bool vanishes(blame_search *q, rx_cause_set undone, const rx_difference *difference) {
    rx_language language = language_undoing(q, undone);
    return !rx_target_shows(q->pool, &language, difference);
}

/* Takes out of `needed` each cause that need not be undone for the difference to go. */
static rx_cause_set without_needless(blame_search *q, const rx_difference *difference,
                                     rx_cause_set needed) {
    for (unsigned cause = 0; cause < RX_MAX_CAUSES; cause++) {
        rx_cause_set others = needed & ~rx_only_cause(cause);
        if (others != needed && others != 0 && vanishes(q, others, difference)) {
            needed = others;
        }
    }
    return needed;
}

/* A smallest set of causes without which the difference is gone; narrow ones are preferred. */
static rx_cause_set necessary_causes(blame_search *q, const rx_difference *difference) {
    rx_cause_set needed = q->causes.present;
    if (difference->kind == RX_WITNESS_BROKEN_JSON) {
        needed &= rx_only_cause(RX_CAUSE_JSON) | rx_only_cause(RX_CAUSE_GROUPING);
    }
    /* Anchors go first: put back between quotes, one would make any text vanish. */
    if (needed & ~q->causes.anchors && needed & q->causes.anchors &&
        vanishes(q, needed & ~q->causes.anchors & ~rx_only_cause(RX_CAUSE_SEARCH), difference)) {
        needed &= ~q->causes.anchors;
    }
    return without_needless(q, difference, needed);
}

static void attribute_region(blame_search *q, const rx_region *region,
                             const rx_difference *difference) {
    rx_arena *arena = &q->pool->arena;
    rx_explanation why = rx_explain_fault(region->target, difference->text);
    bool of_source = false;
    bool was_mended = why.rule && why.rule != rx_rule_at(RX_RULE_LOOKAROUND) &&
                      region->target.items[0]->kind != RX_NODE_REPEAT;
    const char *help = why.rule ? region->target.items[0]->fault_help : NULL;
    if (was_mended && !help) {
        help = "use a later version of this backend";
    }
    if (!why.rule) {
        why = rx_explain_fault(region->source, difference->text);
        of_source = why.rule != NULL;
    }
    if (!why.rule) {
        why = rx_explain_region(arena, region, difference->text);
    }
    if (region->repeats > 0) {
        why.reason = rx_format(arena, "%s (the first of %zu)", why.reason, region->repeats + 1);
    }
    add_attribution(q, why, difference, of_source, help);
}

static void attribute(blame_search *q, const rx_difference *difference, rx_cause_set needed) {
    for (unsigned cause = 0; cause < RX_MAX_CAUSES; cause++) {
        if (!(needed & rx_only_cause(cause))) {
            continue;
        }
        if (cause < RX_FIRST_CONSTRUCT_CAUSE) {
            add_attribution(
                q, rx_explain_behaviour(q->pool, &q->causes, (rx_cause)cause, difference),
                difference, rx_is_of_source(&q->causes, (rx_cause)cause, difference),
                cause == RX_CAUSE_SPACES ? "begin the pattern with something that is not white "
                                           "space, and validate afterwards"
                                         : NULL);
        } else {
            attribute_region(q, &q->causes.regions[cause], difference);
        }
    }
    q->blamed |= needed;
}

static bool is_real(blame_search *q, const rx_difference *difference) {
    if (difference->outcome != RX_FOUND ||
        !rx_target_shows(q->pool, &q->target->language, difference)) {
        return false;
    }
    rx_presence expected = difference->kind == RX_WITNESS_LOST ? RX_FOUND : RX_ABSENT;
    return difference->kind == RX_WITNESS_BROKEN_JSON ||
           rx_holds(q->pool, q->source->language.values.exact, difference->text) == expected;
}

/* Looks for witnesses of `cause` alone, with all other causes undone. */
static void isolate(blame_search *q, unsigned cause,
                    const rx_difference known[RX_WITNESS_KIND_COUNT]) {
    rx_cause_set undone = q->causes.present & ~rx_only_cause(cause);
    if (cause == RX_CAUSE_JSON) {
        undone &= ~q->causes.anchors;
    }
    rx_language narrowed = q->source->language;
    if (undone & rx_only_cause(RX_CAUSE_SEARCH) && q->source->reading.semantics.search) {
        /* Undoing the search would undo other causes too, so both sides match whole instead. */
        rx_pattern_reading whole = q->source->reading;
        whole.semantics.search = false;
        narrowed = rx_language_of(q->pool, &whole);
        undone &= ~rx_only_cause(RX_CAUSE_SEARCH);
    }
    rx_language alone = language_undoing(q, undone);
    for (unsigned kind = 0; kind < RX_WITNESS_KIND_COUNT && !alone.opaque; kind++) {
        if (known[kind].outcome != RX_FOUND) {
            continue;
        }
        rx_difference difference =
            rx_find_difference(q->pool, kind == RX_WITNESS_LOST ? &narrowed : &q->source->language,
                               &alone, (rx_witness_kind)kind, RX_MAX_BLAME_STEPS);
        if (difference.severity <= known[kind].severity && is_real(q, &difference)) {
            attribute(q, &difference, necessary_causes(q, &difference) & rx_only_cause(cause));
        }
    }
}

/* The explanation for readings that cannot be lined up; its rule is NULL if they can. */
static rx_explanation explain_without_trees(rx_text pattern, const rx_model *source,
                                            const rx_model *target) {
    if (target->status == RX_MODEL_DROPPED) {
        return rx_explain_drop(pattern, target);
    }
    if (source->status == RX_MODEL_DROPPED) {
        rx_explanation why =
            rx_explain_pattern(pattern, RX_RULE_CONSTRAINT_DROPPED, "this pattern had no effect");
        why.drops_constraint = false;
        return why;
    }
    if (source->reading.has_quotes || target->reading.has_quotes) {
        return rx_explain_pattern(pattern, RX_RULE_PASTED_PATTERN,
                                  "cut and pasted as text, this runs into the quotes around it");
    }
    return (rx_explanation){0};
}

rx_attributions rx_blame(rx_pool *pool, rx_text pattern, const rx_model *source,
                         const rx_model *target,
                         const rx_difference differences[RX_WITNESS_KIND_COUNT]) {
    blame_search q = {.pool = pool, .source = source, .target = target};
    rx_explanation fallback = explain_without_trees(pattern, source, target);
    if (!fallback.rule) {
        rx_causes_find(&q.causes, &pool->arena, pattern, &source->reading, &target->reading);
        fallback =
            rx_explain_pattern(pattern, RX_RULE_OTHER_SYNTAX, "this is read differently there");
    }
    for (unsigned kind = 0; kind < RX_WITNESS_KIND_COUNT; kind++) {
        if (differences[kind].outcome == RX_FOUND && q.causes.present) {
            attribute(&q, &differences[kind], necessary_causes(&q, &differences[kind]));
        } else if (differences[kind].outcome == RX_FOUND) {
            add_attribution(&q, fallback, &differences[kind],
                            source->status == RX_MODEL_DROPPED ||
                                (source->reading.has_quotes && !target->reading.has_quotes),
                            NULL);
        }
    }
    bool opaque = source->language.opaque || target->language.opaque;
    rx_cause_set unexplored = opaque ? 0 : q.causes.present & ~q.causes.anchors;
    pool->shortest_steps = RX_SHORTEST_BLAME_STEPS;
    for (unsigned cause = 0; cause < RX_MAX_CAUSES; cause++) {
        if (unexplored & ~q.blamed & rx_only_cause(cause)) {
            isolate(&q, cause, differences);
        }
    }
    pool->shortest_steps = RX_SHORTEST_WITNESS_STEPS;
    return q.attributions;
}
