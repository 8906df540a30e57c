#include "analysis/analyze.h"

#include "analysis/bounds.h"
#include "analysis/findings.h"
#include "base/limits.h"

typedef struct {
    rx_arena *arena;
    rx_pool *pool;
    const rx_query *query;
    const rx_model *source;
    rx_result *result;
} task;

static rx_culprit culprit_of(const rx_model *model) {
    return (rx_culprit){model->rule, model->span, model->reason, false};
}

static void report_invalid(const task *t) {
    rx_culprit culprit = culprit_of(t->source);
    culprit.rule = rx_rule_at(RX_RULE_INVALID_PATTERN);
    t->result->verdict = RX_VERDICT_INVALID;
    rx_add_finding(t->arena, t->result, culprit, RX_SEVERITY_ERROR, "")->message = rx_format(
        t->arena, "this is not a valid %s pattern", rx_dialect_describe(t->query->source)->title);
}

static void report_unknown(const task *t, rx_culprit culprit) {
    rx_add_finding(t->arena, t->result, culprit, RX_SEVERITY_WARNING,
                   "may or may not keep the meaning of this pattern");
}

static rx_culprit culprit_of_opaque(const rx_node *node) {
    const char *reason = "rxcompat has no exact model of this";
    if (node->construct == RX_CONSTRUCT_BACKREFERENCE) {
        reason = "no automaton can express a reference to a group";
    }
    return (rx_culprit){rx_rule_at(RX_RULE_UNPROVED), node->span, reason, false};
}

static rx_verdict verdict_of(const rx_difference differences[RX_WITNESS_KIND_COUNT],
                             bool undecided) {
    bool gained = differences[RX_WITNESS_GAINED].outcome == RX_FOUND;
    if (differences[RX_WITNESS_BROKEN_JSON].outcome == RX_FOUND) {
        return RX_VERDICT_BROKEN_JSON;
    }
    if (undecided) {
        return RX_VERDICT_UNKNOWN;
    }
    if (differences[RX_WITNESS_LOST].outcome == RX_FOUND) {
        return gained ? RX_VERDICT_DIFFERENT : RX_VERDICT_NARROWER;
    }
    return gained ? RX_VERDICT_WIDER : RX_VERDICT_SAME;
}

static void compare(const task *t, const rx_model *target) {
    rx_result *result = t->result;
    const rx_language *source = &t->source->language;
    const rx_node *opaque = source->opaque ? source->opaque : target->language.opaque;
    bool in_json = t->query->context != RX_CONTEXT_REGEX;
    bool undecided = false;
    rx_difference differences[RX_WITNESS_KIND_COUNT];
    for (unsigned kind = 0; kind < RX_WITNESS_KIND_COUNT; kind++) {
        rx_difference *difference = &differences[kind];
        if (!opaque || kind == RX_WITNESS_BROKEN_JSON) {
            *difference = rx_find_difference(t->pool, source, &target->language,
                                             (rx_witness_kind)kind, RX_MAX_PROOF_STEPS);
        } else {
            *difference =
                rx_find_bounded_difference(t->pool, t->source, target, (rx_witness_kind)kind);
        }
        undecided |= difference->outcome == RX_UNDECIDED;
        if (difference->outcome == RX_FOUND) {
            result->witnesses.items[result->witnesses.count++] =
                rx_witness_of(t->arena, t->pool, &target->language, difference, in_json);
        }
    }
    result->verdict = verdict_of(differences, undecided);
    if (result->witnesses.count > 0) {
        rx_charges charges = rx_blame(t->pool, t->query->pattern, t->source, target, differences);
        rx_add_charges(t->arena, t->pool, result, t->query->pattern, &target->language, charges,
                       in_json);
    }
    if (result->witnesses.count == 0 && undecided && target->status == RX_MODEL_DROPPED) {
        rx_add_finding(t->arena, result,
                       rx_culprit_of_pattern(t->query->pattern, RX_RULE_CONSTRAINT_DROPPED,
                                             "a pattern here has no effect"),
                       RX_SEVERITY_ERROR, "ignores this constraint");
    } else if (result->verdict == RX_VERDICT_UNKNOWN) {
        report_unknown(t, opaque ? culprit_of_opaque(opaque)
                                 : rx_culprit_of_pattern(t->query->pattern, RX_RULE_UNPROVED,
                                                         "the proof needs too many steps"));
    } else if (result->verdict == RX_VERDICT_SAME && !source->opaque &&
               rx_holds_any(t->pool, source->values.loose) == RX_ABSENT) {
        rx_add_finding(t->arena, result,
                       rx_culprit_of_pattern(t->query->pattern, RX_RULE_EMPTY_LANGUAGE,
                                             "no text matches this"),
                       RX_SEVERITY_ERROR, "cannot emit any valid text here");
    }
}

static void judge(const task *t) {
    rx_result *result = t->result;
    if (t->source->status == RX_MODEL_REFUSED) {
        report_invalid(t);
        return;
    }
    result->verdict = RX_VERDICT_UNKNOWN;
    if (t->source->status == RX_MODEL_UNKNOWN) {
        report_unknown(t, culprit_of(t->source));
        return;
    }
    rx_model target = rx_model_of(t->pool, result->target, t->query->context, t->query->pattern);
    if (target.status == RX_MODEL_REFUSED) {
        result->verdict = RX_VERDICT_REJECTED;
        rx_add_finding(t->arena, result,
                       rx_culprit_of_refusal(culprit_of(&target), t->source->reading.root),
                       RX_SEVERITY_ERROR, "rejects this pattern");
    } else if (target.status == RX_MODEL_UNKNOWN) {
        report_unknown(t, culprit_of(&target));
    } else if (target.language.opaque && result->target == t->query->source &&
               !target.language.texts.exact) {
        result->verdict = RX_VERDICT_SAME;
    } else if (target.language.opaque && target.reading.semantics.json != RX_JSON_VALUE) {
        report_unknown(t, culprit_of_opaque(target.language.opaque));
    } else {
        compare(t, &target);
    }
}

rx_result *rx_analyze(rx_arena *arena, const rx_query *query, const rx_dialect *const *targets,
                      size_t target_count) {
    rx_result *results = RX_NEW_ARRAY(arena, rx_result, target_count);
    rx_pool pool;
    rx_pool_init(&pool);
    rx_model source = rx_model_of(&pool, query->source, query->context, query->pattern);
    for (size_t i = 0; i < target_count; i++) {
        results[i].target = targets[i];
        judge(&(task){arena, &pool, query, &source, &results[i]});
        rx_rank_findings(&results[i]);
    }
    rx_pool_free(&pool);
    return results;
}
