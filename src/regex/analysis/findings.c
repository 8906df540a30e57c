#include "regex/analysis/findings.h"

rx_finding *rx_add_finding(rx_arena *arena, rx_analysis *result, rx_explanation why,
                           rx_severity severity, const char *effect) {
    rx_finding finding = {
        .rule = why.rule,
        .severity = severity,
        .span = why.span,
        .message = rx_format(arena, "%s %s", rx_dialect_describe(result->target)->title, effect),
        .reason = rx_format(arena, "%s", why.reason),
        .help = why.rule->help,
    };
    RX_PUSH(arena, result->findings, finding);
    return &result->findings.items[result->findings.count - 1];
}

/* One finding serves every place where the same text falls under the same rule. */
static bool is_same_cause(rx_text pattern, const rx_explanation *a, const rx_explanation *b) {
    return a->rule == b->rule &&
           rx_text_equal(rx_text_in(pattern, a->span), rx_text_in(pattern, b->span));
}

typedef struct {
    rx_attribution worst;
    const rx_difference *by_kind[RX_WITNESS_KIND_COUNT];
} cause_summary;

/* Gathers the attributions to the same cause as the first, and clears their rules. */
static cause_summary gather(rx_text pattern, rx_attribution *attributions, size_t count) {
    cause_summary result = {.worst = *attributions};
    rx_explanation why = attributions->why;
    for (size_t i = 0; i < count; i++) {
        const rx_difference *difference = &attributions[i].difference;
        const rx_difference **slot = &result.by_kind[difference->kind];
        if (is_same_cause(pattern, &why, &attributions[i].why)) {
            *slot = !*slot || difference->severity > (*slot)->severity ? difference : *slot;
            if (difference->severity > result.worst.difference.severity) {
                result.worst = attributions[i];
            }
            attributions[i].why.rule = NULL;
        }
    }
    return result;
}

static const char *effect_of(const cause_summary *found, bool no_value) {
    if (found->worst.why.drops_constraint) {
        return "ignores this constraint";
    }
    if (found->by_kind[RX_WITNESS_BROKEN_JSON]) {
        return no_value ? "can only emit broken JSON here" : "can emit broken JSON here";
    }
    if (no_value) {
        return "cannot emit any valid text here";
    }
    if (!found->by_kind[RX_WITNESS_GAINED]) {
        return "cannot emit some text that the pattern allows";
    }
    return found->by_kind[RX_WITNESS_LOST] ? "can emit forbidden text, and not all allowed text"
                                           : "can emit text that the pattern forbids";
}

/* The same, as a change from the backend `old`. */
static const char *change_of(rx_arena *arena, const cause_summary *found, bool no_value,
                             const char *old) {
    const rx_difference *broken = found->by_kind[RX_WITNESS_BROKEN_JSON];
    bool gains = found->by_kind[RX_WITNESS_GAINED];
    bool loses = found->by_kind[RX_WITNESS_LOST];
    if (broken && found->worst.difference.severity == RX_SEVERITY_NOTE) {
        return rx_format(arena, "can emit broken JSON here, as %s could", old);
    }
    if ((broken && broken->severity > RX_SEVERITY_NOTE) || found->worst.why.drops_constraint ||
        no_value) {
        return effect_of(found, no_value);
    }
    if (found->worst.why.rule == rx_rule_at(RX_RULE_CONSTRAINT_DROPPED)) {
        return rx_format(arena, "enforces this pattern, which %s ignored", old);
    }
    if (gains && loses) {
        return rx_format(arena, "allows other texts than %s did", old);
    }
    return gains ? rx_format(arena, "can emit text that %s could not", old)
                 : rx_format(arena, "cannot emit some text that %s could", old);
}

/* Whether the author of the pattern would side with the target on every witness. */
static bool is_repair(rx_pool *pool, const cause_summary *found, const rx_language *intent) {
    const rx_difference *broken = found->by_kind[RX_WITNESS_BROKEN_JSON];
    const rx_difference *gained = found->by_kind[RX_WITNESS_GAINED];
    const rx_difference *lost = found->by_kind[RX_WITNESS_LOST];
    return intent && !broken &&
           (!gained || rx_holds(pool, intent->values.exact, gained->text) == RX_FOUND) &&
           (!lost || rx_holds(pool, intent->values.exact, lost->text) == RX_ABSENT);
}

static rx_finding *add_summary(rx_arena *arena, rx_pool *pool, rx_analysis *result,
                               const rx_sides *sides, const cause_summary *found, bool empties) {
    rx_explanation why = found->worst.why;
    const char *old = sides->old_backend;
    rx_severity severity = found->worst.difference.severity;
    if ((why.drops_constraint && severity > RX_SEVERITY_NOTE) ||
        (empties && found->by_kind[RX_WITNESS_LOST])) {
        severity = RX_SEVERITY_ERROR;
    }
    if (old && found->worst.of_source) {
        why.reason = rx_format(&pool->arena, "on %s, %s", old, why.reason);
    }
    rx_finding *finding = rx_add_finding(arena, result, why, severity,
                                         old ? change_of(&pool->arena, found, empties, old)
                                             : effect_of(found, empties));
    finding->help = found->worst.help ? found->worst.help : finding->help;
    if (is_repair(pool, found, sides->intent)) {
        finding->help =
            "this now follows the pattern; change that only if you relied on the old behaviour";
    }
    return finding;
}

void rx_add_attributions(rx_arena *arena, rx_pool *pool, rx_analysis *result, const rx_sides *sides,
                         rx_attributions attributions) {
    const rx_language *target = sides->target;
    bool no_value = attributions.count > 0 && !target->opaque &&
                    rx_holds_any(pool, target->values.exact) == RX_ABSENT;
    for (size_t i = 0; i < attributions.count; i++) {
        if (!attributions.items[i].why.rule) {
            continue;
        }
        cause_summary found =
            gather(sides->pattern, &attributions.items[i], attributions.count - i);
        /* The first cause is blamed for an empty language. */
        rx_finding *finding = add_summary(arena, pool, result, sides, &found, no_value && i == 0);
        for (size_t kind = 0; kind < RX_WITNESS_KIND_COUNT; kind++) {
            if (found.by_kind[kind]) {
                finding->witnesses.items[finding->witnesses.count++] =
                    rx_witness_of(arena, pool, target, found.by_kind[kind], sides->in_json);
            }
        }
    }
}

void rx_rank_findings(rx_analysis *result) {
    rx_finding *findings = result->findings.items;
    for (size_t i = 1; i < result->findings.count; i++) {
        rx_finding moved = findings[i];
        size_t j = i;
        for (; j > 0 && findings[j - 1].severity < moved.severity; j--) {
            findings[j] = findings[j - 1];
        }
        findings[j] = moved;
    }
    result->severity = result->findings.count ? findings[0].severity : RX_SEVERITY_NONE;
}
