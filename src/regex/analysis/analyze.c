#include "regex/analysis/analyze.h"

#include "base/limits.h"
#include "regex/analysis/difference.h"
#include "regex/analysis/explain_cause.h"
#include "regex/analysis/findings.h"

typedef struct {
    rx_arena *arena;
    rx_pool *pool;
    const rx_query *query;
    const rx_model *source;
    const char *old_backend;   /* the title of the source, if that is a backend */
    const rx_language *intent; /* see rx_sides */
    rx_analysis *result;
} task;

static rx_explanation explain_model(const rx_model *model) {
    return (rx_explanation){model->rule, model->span, model->reason, false};
}

static void report_invalid(const task *t) {
    rx_explanation why = explain_model(t->source);
    why.rule = rx_rule_at(RX_RULE_INVALID_PATTERN);
    t->result->verdict = RX_VERDICT_INVALID;
    rx_add_finding(t->arena, t->result, why, RX_SEVERITY_ERROR, "")->message = rx_format(
        t->arena, "this is not a valid %s pattern", rx_dialect_describe(t->query->source)->title);
}

/* For a fault that both sides have. It is only a note if it was there before a migration. */
static void report_fault(const task *t, rx_explanation why, const char *effect) {
    if (t->old_backend) {
        effect = rx_format(&t->pool->arena, "%s, just like %s", effect, t->old_backend);
    }
    rx_add_finding(t->arena, t->result, why, t->old_backend ? RX_SEVERITY_NOTE : RX_SEVERITY_ERROR,
                   effect);
}

static void report_unknown(const task *t, rx_explanation why) {
    rx_add_finding(t->arena, t->result, why, RX_SEVERITY_WARNING,
                   "may or may not keep the meaning of this pattern");
}

static rx_explanation explain_opaque(const rx_node *node) {
    const char *reason = "rxcompat has no exact model of this";
    if (node->construct == RX_CONSTRUCT_BACKREFERENCE) {
        reason = "no automaton can express a reference to a group";
    }
    return (rx_explanation){rx_rule_at(RX_RULE_UNPROVED), node->span, reason, false};
}

static rx_verdict verdict_of(const rx_difference differences[RX_WITNESS_KIND_COUNT],
                             bool ends_early, bool undecided) {
    bool gained = ends_early || differences[RX_WITNESS_GAINED].outcome == RX_FOUND;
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

/* Of the texts that a migration changes, one on which the old backend was right tells the most. */
static void prefer_regression(const task *t, const rx_model *target, rx_difference *difference) {
    const rx_language *old = &t->source->language;
    const rx_term *meant = t->intent->values.exact;
    rx_pool_allow(t->pool, RX_MAX_BLAME_STEPS);
    rx_language agreed = {.values = rx_bounded_with(t->pool, old->values, rx_term_and, meant),
                          .padded_values =
                              rx_bounded_with(t->pool, old->padded_values, rx_term_or, meant)};
    rx_difference worse = rx_find_difference(t->pool, &agreed, &target->language, difference->kind,
                                             RX_MAX_BLAME_STEPS);
    const rx_term *early =
        difference->kind == RX_WITNESS_LOST ? target->language.cut_short : old->cut_short;
    if (worse.outcome == RX_FOUND && worse.severity == difference->severity &&
        (!early || rx_holds(t->pool, early, worse.text) == RX_ABSENT)) {
        *difference = worse;
    }
}

/* Whether the old backend broke JSON in the same way, if not with the very same texts. */
static bool broke_alike(const task *t, const rx_model *target) {
    const rx_semantics *old = &t->source->reading.semantics;
    const rx_semantics *new = &target->reading.semantics;
    return old->json == new->json && old->omits_quotes == new->omits_quotes &&
           (old->ungrouped || !new->ungrouped) &&
           rx_find_difference(t->pool, &(rx_language){0}, &t->source->language,
                              RX_WITNESS_BROKEN_JSON, RX_MAX_BLAME_STEPS)
                   .outcome == RX_FOUND;
}

static void rate_migration(const task *t, const rx_model *target, rx_difference *difference) {
    if (difference->kind != RX_WITNESS_BROKEN_JSON && t->intent) {
        prefer_regression(t, target, difference);
    } else if (difference->kind == RX_WITNESS_BROKEN_JSON && broke_alike(t, target)) {
        difference->severity = RX_SEVERITY_NOTE;
    }
}

/* Reports a text that the target ends early. It is only looked for if nothing else is gained. */
static rx_presence report_early_end(const task *t, const rx_model *target) {
    const rx_language *source = &t->source->language;
    rx_pool_allow(t->pool, RX_MAX_BLAME_STEPS);
    const rx_term *known = rx_term_or(t->pool, source->values.exact,
                                      source->cut_short ? source->cut_short : t->pool->nothing);
    rx_evidence found = rx_search(t->pool, target->language.cut_short, known, RX_ALL_CHARACTERS,
                                  RX_MAX_PROOF_STEPS);
    if (found.outcome == RX_FOUND) {
        const char *reason =
            rx_format(&t->pool->arena, "this can take an end token such as %s for text",
                      target->reading.semantics.end_token);
        rx_finding *finding =
            rx_add_finding(t->arena, t->result,
                           rx_explain_pattern(t->query->pattern, RX_RULE_SPECIAL_TOKEN, reason),
                           RX_SEVERITY_NOTE, "can stop before the text matches");
        finding->help = "keep < out of the last class, or end the pattern in a fixed character";
        rx_witness witness = {RX_WITNESS_GAINED, rx_text_copy(t->arena, found.text)};
        finding->witnesses.items[finding->witnesses.count++] = witness;
        t->result->witnesses.items[t->result->witnesses.count++] = witness;
    }
    return found.outcome;
}

/* A witness will not do if the side that lacks it can still end there early. */
static rx_difference find_exactly(const task *t, const rx_model *target, rx_witness_kind kind) {
    rx_language from = t->source->language;
    rx_language to = target->language;
    rx_difference found = rx_find_difference(t->pool, &from, &to, kind, RX_MAX_PROOF_STEPS);
    const rx_term *early = kind == RX_WITNESS_LOST ? to.cut_short : from.cut_short;
    if (found.outcome != RX_FOUND || !early || rx_holds(t->pool, early, found.text) == RX_ABSENT) {
        return found;
    }
    rx_bounded *lacking = kind == RX_WITNESS_LOST ? &to.values : &from.padded_values;
    *lacking = rx_bounded_with(t->pool, *lacking, rx_term_or, early);
    return rx_find_difference(t->pool, &from, &to, kind, RX_MAX_PROOF_STEPS);
}

static void compare(const task *t, const rx_model *target) {
    rx_analysis *result = t->result;
    const rx_language *source = &t->source->language;
    const rx_node *opaque = source->opaque ? source->opaque : target->language.opaque;
    bool in_json = rx_context_is_json(t->query->context);
    bool undecided = false;
    rx_presence early_end = RX_ABSENT;
    rx_difference differences[RX_WITNESS_KIND_COUNT];
    for (unsigned kind = 0; kind < RX_WITNESS_KIND_COUNT; kind++) {
        rx_difference *difference = &differences[kind];
        if (!opaque || kind == RX_WITNESS_BROKEN_JSON) {
            *difference = find_exactly(t, target, (rx_witness_kind)kind);
        } else {
            *difference =
                rx_find_bounded_difference(t->pool, t->source, target, (rx_witness_kind)kind);
        }
        if (t->old_backend && !opaque && difference->outcome == RX_FOUND) {
            rate_migration(t, target, difference);
        }
        if (kind == RX_WITNESS_GAINED && !opaque && target->language.cut_short &&
            difference->outcome == RX_ABSENT) {
            early_end = report_early_end(t, target);
        }
        undecided |= difference->outcome == RX_UNDECIDED || early_end == RX_UNDECIDED;
        if (difference->outcome == RX_FOUND) {
            result->witnesses.items[result->witnesses.count++] =
                rx_witness_of(t->arena, t->pool, &target->language, difference, in_json);
        }
    }
    result->verdict = verdict_of(differences, early_end == RX_FOUND, undecided);
    if (result->witnesses.count > 0) {
        rx_attributions attributions =
            rx_blame(t->pool, t->query->pattern, t->source, target, differences);
        rx_sides sides = {t->query->pattern, in_json, &target->language, t->old_backend, t->intent};
        rx_add_attributions(t->arena, t->pool, result, &sides, attributions);
    }
    if (result->witnesses.count == 0 && undecided && target->status == RX_MODEL_DROPPED) {
        rx_add_finding(t->arena, result, rx_explain_drop(t->query->pattern, target),
                       RX_SEVERITY_ERROR, "ignores this constraint");
    } else if (result->verdict == RX_VERDICT_UNKNOWN) {
        report_unknown(t, opaque ? explain_opaque(opaque)
                                 : rx_explain_pattern(t->query->pattern, RX_RULE_UNPROVED,
                                                      "the proof needs too many steps"));
    } else if (result->verdict == RX_VERDICT_SAME && !source->opaque &&
               rx_holds_any(t->pool, source->values.loose) == RX_ABSENT) {
        report_fault(
            t,
            rx_explain_pattern(t->query->pattern, RX_RULE_EMPTY_LANGUAGE, "no text matches this"),
            "cannot emit any valid text here");
    }
}

/* Neither side reads the pattern, so what else differs is not its fault. */
static void compare_drops(const task *t, const rx_model *target) {
    compare(t, target);
    t->result->findings.count = 0;
    report_fault(t, rx_explain_drop(t->query->pattern, target), "ignores this constraint");
}

static bool has_finding(const task *t, rx_severity least) {
    for (size_t i = 0; i < t->result->findings.count; i++) {
        if (t->result->findings.items[i].severity >= least) {
            return true;
        }
    }
    return false;
}

/* What the languages do not show. A move does not change what the old backend had too. */
static void check_certainty(const task *t, const rx_model *target) {
    if (has_finding(t, RX_SEVERITY_ERROR) || t->result->verdict == RX_VERDICT_BROKEN_JSON) {
        return;
    }
    rx_explanation why = rx_explain_giving_up(t->pool, target);
    if (why.rule && !(t->old_backend && rx_explain_giving_up(t->pool, t->source).rule)) {
        t->result->verdict = RX_VERDICT_UNKNOWN;
        rx_add_finding(t->arena, t->result, why, RX_SEVERITY_WARNING,
                       "may give up in the middle of a text")
            ->help = "lower the count, or fix where it starts, as with ^";
    }
    why = has_finding(t, RX_SEVERITY_WARNING) ? (rx_explanation){0}
                                              : rx_explain_doubt(t->pool, target);
    if (why.rule &&
        !(t->old_backend && rx_explain_doubt(t->pool, t->source).reason == why.reason)) {
        t->result->verdict = RX_VERDICT_UNKNOWN;
        report_unknown(t, why);
    }
}

/* After an error, or where the old backend was as slow, it would only be noise. */
static void check_speed(const task *t, const rx_model *target) {
    if (has_finding(t, RX_SEVERITY_ERROR)) {
        return;
    }
    rx_explanation slowness = rx_explain_slowness(t->pool, target);
    if (slowness.rule) {
        bool is_shared = t->old_backend && rx_explain_slowness(t->pool, t->source).rule;
        rx_add_finding(t->arena, t->result, slowness,
                       is_shared ? RX_SEVERITY_NOTE : RX_SEVERITY_WARNING,
                       "may take seconds to compile this");
    }
}

/* `like` is NULL, or the title of a backend that refuses it too. */
static void report_refusal(const task *t, const rx_model *target, const rx_node *meant,
                           const char *like) {
    const char *effect = "rejects this pattern";
    if (target->rule == rx_rule_at(RX_RULE_UNPARSED_GRAMMAR)) {
        effect = rx_effect_of_unparsed(t->result->target);
    } else if (like) {
        effect = rx_format(&t->pool->arena, "%s, just like %s", effect, like);
    }
    t->result->verdict = RX_VERDICT_REJECTED;
    rx_finding *finding =
        rx_add_finding(t->arena, t->result, rx_explain_refusal(explain_model(target), meant),
                       RX_SEVERITY_ERROR, effect);
    if (!rx_context_is_json(t->query->context) &&
        target->rule == rx_rule_at(RX_RULE_UNSUPPORTED_KEYWORD)) {
        finding->help =
            "make it the pattern of a string in a schema, which --context schema checks";
    }
}

static void analyze_target(const task *t) {
    rx_analysis *result = t->result;
    if (t->source->status == RX_MODEL_REFUSED) {
        report_invalid(t);
        return;
    }
    result->verdict = RX_VERDICT_UNKNOWN;
    rx_model target = rx_model_of(t->pool, result->target, t->query->context, t->query->pattern);
    if (target.status == RX_MODEL_REFUSED) {
        report_refusal(t, &target, t->source->reading.root, NULL);
    } else if (result->target->service && target.status != RX_MODEL_DROPPED) {
        rx_add_finding(
            t->arena, result,
            rx_explain_pattern(t->query->pattern, RX_RULE_UNMEASURED, "its documents allow it"),
            RX_SEVERITY_NOTE, "takes this pattern, whose meaning there is not measured");
    } else if (t->source->status == RX_MODEL_UNKNOWN) {
        report_unknown(t, explain_model(t->source));
    } else if (target.status == RX_MODEL_UNKNOWN) {
        report_unknown(t, explain_model(&target));
    } else if (target.status == RX_MODEL_DROPPED && t->source->status == RX_MODEL_DROPPED) {
        compare_drops(t, &target);
    } else if (target.language.opaque && result->target == t->query->source &&
               !target.language.texts.exact) {
        result->verdict = RX_VERDICT_SAME;
        check_certainty(t, &target);
    } else if (target.language.opaque && target.reading.semantics.json != RX_JSON_VALUE) {
        report_unknown(t, explain_opaque(target.language.opaque));
    } else {
        compare(t, &target);
        check_certainty(t, &target);
        check_speed(t, &target);
    }
}

/* The old backend refused the pattern, so it left no baseline but what the author meant. */
static void analyze_from_intent(const task *t, const rx_dialect *author, const rx_model *meant) {
    rx_analysis *result = t->result;
    rx_model target = rx_model_of(t->pool, result->target, t->query->context, t->query->pattern);
    const char *title = rx_dialect_describe(author)->title;
    rx_explanation refusal = rx_explain_refusal(explain_model(t->source), meant->reading.root);
    refusal.reason = rx_format(&t->pool->arena, "on %s, %s", t->old_backend, refusal.reason);
    if (target.status == RX_MODEL_REFUSED) {
        /* The request fails after the move, whatever it did before. */
        report_refusal(t, &target, meant->reading.root, t->old_backend);
        return;
    }
    if (meant->status == RX_MODEL_REFUSED) {
        refusal.rule = rx_rule_at(RX_RULE_INVALID_PATTERN);
        rx_add_finding(t->arena, result, refusal, RX_SEVERITY_WARNING,
                       rx_format(&t->pool->arena, "takes this pattern, which %s and %s reject",
                                 t->old_backend, title));
    } else {
        rx_query query = {t->query->pattern, t->query->context, author};
        analyze_target(&(task){t->arena, t->pool, &query, meant, NULL, NULL, result});
    }
    if (result->findings.count == 0) {
        rx_add_finding(
            t->arena, result, refusal, RX_SEVERITY_NOTE,
            rx_format(&t->pool->arena, "takes this pattern, which %s rejected", t->old_backend))
            ->help =
            rx_format(t->arena, "none is needed, as it now means what it does in %s", title);
    }
    result->verdict = RX_VERDICT_INVALID;
}

rx_analysis *rx_analyze(rx_arena *arena, const rx_query *query, const rx_dialect *const *targets,
                        size_t target_count) {
    rx_analysis *results = RX_NEW_ARRAY(arena, rx_analysis, target_count);
    rx_pool pool;
    rx_pool_init(&pool);
    rx_model source = rx_model_of(&pool, query->source, query->context, query->pattern);
    const rx_dialect *author = rx_dialect_handlings(query->source, query->context)->items[0].author;
    task t = {.arena = arena, .pool = &pool, .query = query, .source = &source};
    rx_model meant = {0};
    if (author) {
        meant = rx_model_of(&pool, author, query->context, query->pattern);
        t.old_backend = rx_dialect_describe(query->source)->title;
        t.intent =
            meant.status == RX_MODEL_ENFORCED && !meant.language.opaque ? &meant.language : NULL;
    }
    for (size_t i = 0; i < target_count; i++) {
        t.result = &results[i];
        results[i].target = targets[i];
        if (author && source.status == RX_MODEL_REFUSED) {
            analyze_from_intent(&t, author, &meant);
        } else {
            analyze_target(&t);
        }
        rx_rank_findings(&results[i]);
    }
    rx_pool_free(&pool);
    return results;
}
