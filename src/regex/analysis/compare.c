#include "regex/analysis/compare.h"

#include "base/limits.h"
#include "regex/analysis/difference.h"

static rx_comparison failure(rx_arena *arena, const rx_model *model, bool is_new) {
    return (rx_comparison){.effect = model->status == RX_MODEL_REFUSED ? RX_EDIT_INVALID
                                                                       : RX_EDIT_UNKNOWN,
                           .reason = rx_format(arena, "%s", model->reason),
                           .blames_new = is_new,
                           .span = model->span};
}

static rx_edit_effect effect_of(const rx_difference *gained, const rx_difference *lost) {
    if (gained->outcome == RX_UNDECIDED || lost->outcome == RX_UNDECIDED) {
        return RX_EDIT_UNKNOWN;
    }
    bool narrows = lost->outcome == RX_FOUND && lost->severity > RX_SEVERITY_NOTE;
    if (gained->outcome == RX_FOUND) {
        return narrows ? RX_EDIT_CHANGES : RX_EDIT_WIDENS;
    }
    return narrows ? RX_EDIT_NARROWS : RX_EDIT_PRESERVES;
}

static rx_comparison compare(rx_arena *arena, rx_pool *pool, const rx_model *old,
                             const rx_model *new, bool in_json) {
    const rx_node *opaque = old->language.opaque ? old->language.opaque : new->language.opaque;
    rx_comparison result = {0};
    rx_difference found[RX_WITNESS_KIND_COUNT];
    for (rx_witness_kind kind = RX_WITNESS_GAINED; kind <= RX_WITNESS_LOST; kind++) {
        found[kind] = opaque ? rx_find_bounded_difference(pool, old, new, kind)
                             : rx_find_difference(pool, &old->language, &new->language, kind,
                                                  RX_MAX_PROOF_STEPS);
        if (found[kind].outcome == RX_FOUND) {
            result.witnesses.items[result.witnesses.count++] =
                rx_witness_of(arena, pool, &new->language, &found[kind], in_json);
        }
    }
    result.effect = effect_of(&found[RX_WITNESS_GAINED], &found[RX_WITNESS_LOST]);
    if (result.effect == RX_EDIT_UNKNOWN) {
        result.reason =
            opaque ? "rxcompat has no exact model of this" : "the proof needs too many steps";
        result.blames_new = !old->language.opaque;
        result.span = opaque ? opaque->span : (rx_span){0, 0};
    }
    return result;
}

rx_comparison rx_compare_patterns(rx_arena *arena, const rx_query *old, rx_text new_pattern) {
    rx_pool pool;
    rx_pool_init(&pool);
    rx_model before = rx_model_of(&pool, old->source, old->context, old->pattern);
    rx_model after = rx_model_of(&pool, old->source, old->context, new_pattern);
    rx_comparison result = {.effect = RX_EDIT_PRESERVES};
    if (before.status == RX_MODEL_REFUSED ||
        (before.status == RX_MODEL_UNKNOWN && after.status != RX_MODEL_REFUSED)) {
        result = failure(arena, &before, false);
    } else if (after.status == RX_MODEL_REFUSED || after.status == RX_MODEL_UNKNOWN) {
        result = failure(arena, &after, true);
    } else if (!rx_text_equal(old->pattern, new_pattern)) {
        result = compare(arena, &pool, &before, &after, rx_context_is_json(old->context));
    }
    rx_pool_free(&pool);
    return result;
}

const char *rx_edit_effect_name(rx_edit_effect effect) {
    static const char *const names[] = {
        [RX_EDIT_INVALID] = "invalid", [RX_EDIT_UNKNOWN] = "unknown",
        [RX_EDIT_CHANGES] = "changes", [RX_EDIT_WIDENS] = "widens",
        [RX_EDIT_NARROWS] = "narrows", [RX_EDIT_PRESERVES] = "preserves"};
    return names[effect];
}
