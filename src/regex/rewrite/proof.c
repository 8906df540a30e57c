#include "regex/rewrite/proof.h"

#include "base/limits.h"
#include "regex/analysis/explain_cause.h"
#include "regex/analysis/lengths.h"
#include "regex/analysis/model.h"
#include "regex/automata/spelling.h"

static rx_language restricted(rx_pool *pool, rx_language language, const rx_term *fitting) {
    language.values = rx_bounded_with(pool, language.values, rx_term_and, fitting);
    language.padded_values = rx_bounded_with(pool, language.padded_values, rx_term_and, fitting);
    return language;
}

static rx_model read_by_validator(rx_pool *pool, rx_validator validator, rx_text pattern) {
    rx_model model = {.status = RX_MODEL_REFUSED};
    const rx_handlings *handlings =
        validator.dialect ? rx_dialect_handlings(validator.dialect, RX_CONTEXT_SCHEMA) : NULL;
    for (size_t i = 0; handlings && i < handlings->count && model.status == RX_MODEL_REFUSED; i++) {
        const rx_handling *handling = &handlings->items[i];
        if (handling->action == RX_HANDLE_ENFORCE &&
            handling->reader->utf16 == validator.in_code_units) {
            model = rx_model_under(pool, handling, pattern);
        }
    }
    if (model.status == RX_MODEL_ENFORCED && validator.from_start) {
        static const rx_node start = {.kind = RX_NODE_ASSERTION, .assertion = RX_ASSERT_START};
        model.reading.root =
            rx_node_of_pair(&pool->arena, RX_NODE_SEQUENCE, start.span, &start, model.reading.root);
        model.language = rx_language_of(pool, &model.reading);
    }
    return model;
}

static bool may_take_astral(rx_pool *pool, const rx_language *language) {
    rx_set others = rx_set_complement(&pool->arena, rx_set_astral);
    return rx_holds_more(pool, language->values.exact,
                         rx_term_times(pool, rx_term_set(pool, others), 0, RX_UNBOUNDED),
                         RX_MAX_FIX_STEPS) != RX_ABSENT;
}

rx_goal rx_goal_of(rx_pool *pool, const rx_fix_request *request, const rx_model *source,
                   const rx_width *lengths) {
    const rx_term *fitting = lengths ? rx_term_of_lengths(pool, *lengths) : pool->all;
    rx_goal goal = {.meant = restricted(pool, source->language, fitting),
                    .validated =
                        read_by_validator(pool, request->validator, request->query.pattern)};
    if (lengths) {
        goal.fitting = fitting;
        goal.has_unit_lengths =
            request->counts_code_units && may_take_astral(pool, &source->language);
    }
    if (lengths && goal.validated.status == RX_MODEL_ENFORCED) {
        goal.validated.language = restricted(pool, goal.validated.language, fitting);
    }
    rx_pattern_reading whole = source->reading;
    whole.semantics.search = false;
    goal.asked =
        request->anchors ? restricted(pool, rx_language_of(pool, &whole), fitting) : goal.meant;
    return goal;
}

static rx_difference differ(rx_pool *pool, const rx_language *from, const rx_language *to,
                            rx_witness_kind kind) {
    return rx_find_difference(pool, from, to, kind, RX_MAX_FIX_STEPS);
}

/* A goal may count up to a large maxLength, so it gets more steps. */
static rx_difference differ_from_goal(rx_pool *pool, const rx_language *goal, const rx_language *to,
                                      rx_witness_kind kind) {
    return rx_find_difference(pool, goal, to, kind, RX_MAX_PROOF_STEPS);
}

static bool is_minor(rx_difference lost) {
    return lost.outcome == RX_ABSENT ||
           (lost.outcome == RX_FOUND && lost.severity == RX_SEVERITY_NOTE);
}

static bool is_known(const rx_model *model) {
    return model->status == RX_MODEL_ENFORCED && !model->language.opaque;
}

/* Where the source's $ also takes a final newline, no spelling of the end suits every dialect. The
 * targets are then only held to the rest. */
static rx_language without_final_newline(rx_pool *pool, const rx_model *source) {
    rx_pattern_reading reading = source->reading;
    rx_nodes assertions = rx_node_list(&pool->arena, reading.root, RX_NODE_ASSERTION);
    for (size_t i = 0; i < assertions.count; i++) {
        if (assertions.items[i]->assertion == RX_ASSERT_END_OR_FINAL_NEWLINE) {
            rx_node *end = rx_node_with_children(&pool->arena, assertions.items[i], (rx_nodes){0});
            end->assertion = RX_ASSERT_END;
            reading.root = rx_node_replace(&pool->arena, reading.root, assertions.items[i], end);
        }
    }
    return reading.root == source->reading.root ? source->language : rx_language_of(pool, &reading);
}

static bool follows(rx_pool *pool, const rx_language *source, const rx_language *least,
                    const rx_language *target) {
    return differ(pool, source, target, RX_WITNESS_BROKEN_JSON).outcome == RX_ABSENT &&
           differ(pool, source, target, RX_WITNESS_GAINED).outcome == RX_ABSENT &&
           is_minor(differ(pool, least, target, RX_WITNESS_LOST));
}

static const rx_example *find_lost_example(rx_pool *pool, rx_examples examples, const rx_goal *goal,
                                           const rx_model *model) {
    for (size_t i = 0; i < examples.count; i++) {
        rx_text value = rx_value_text(examples.items[i].written);
        if (examples.items[i].accept &&
            rx_holds(pool, goal->meant.values.exact, value) != RX_ABSENT &&
            rx_model_allows(pool, model, value) < RX_MEMBER_WITH_LONG_TOKENS) {
            return &examples.items[i];
        }
    }
    return NULL;
}

/* What the validator takes no longer; undecided unless it is proved to take nothing new. With a
 * pattern that it refused, it took nothing and the program never ran. */
static rx_difference lost_to_validator(rx_pool *pool, const rx_fix_request *request,
                                       const rx_goal *goal, rx_text pattern) {
    if (goal->validated.status == RX_MODEL_REFUSED) {
        return (rx_difference){.outcome = RX_ABSENT};
    }
    rx_model model = read_by_validator(pool, request->validator, pattern);
    if (goal->fitting && request->keeps_lengths && is_known(&model)) {
        model.language = restricted(pool, model.language, goal->fitting);
    }
    const rx_language *old = &goal->validated.language;
    if (!is_known(&goal->validated) || !is_known(&model) ||
        differ_from_goal(pool, old, &model.language, RX_WITNESS_GAINED).outcome != RX_ABSENT) {
        return (rx_difference){.outcome = RX_UNDECIDED};
    }
    return differ_from_goal(pool, old, &model.language, RX_WITNESS_LOST);
}

/* Labels a pattern that is proved to let in nothing new. `kept` is what every reader allows. */
static void label(rx_pool *pool, const rx_fix_request *request, const rx_goal *goal,
                  const rx_language *kept, rx_difference lost, rx_proof *proof) {
    proof->given_up = differ_from_goal(pool, &goal->meant, kept, RX_WITNESS_LOST);
    if (proof->given_up.outcome == RX_FOUND && rx_context_is_json(request->query.context)) {
        /* Nearly every narrowing loses quotes, so any other loss says more. */
        rx_set plain = rx_set_complement(&pool->arena, rx_needs_escape);
        rx_language unescaped = restricted(
            pool, goal->meant, rx_term_times(pool, rx_term_set(pool, plain), 0, RX_UNBOUNDED));
        rx_difference other =
            rx_find_difference(pool, &unescaped, kept, RX_WITNESS_LOST, RX_MAX_BLAME_STEPS);
        proof->given_up = other.outcome == RX_FOUND && !is_minor(other) ? other : proof->given_up;
    }
    proof->given_up = proof->given_up.outcome == RX_ABSENT ? lost : proof->given_up;
    proof->is_inexact = request->must_be_exact && proof->given_up.outcome == RX_FOUND;
    if (proof->given_up.outcome == RX_UNDECIDED || proof->is_inexact || proof->lost_example) {
        return;
    }
    /* A schema also validates, and there even a rare text that is lost is a change. */
    bool preserves = !rx_context_is_json(request->query.context)
                         ? is_minor(proof->given_up)
                         : proof->given_up.outcome == RX_ABSENT;
    if (preserves && goal->has_unit_lengths) {
        return;
    }
    proof->needs_lengths =
        request->keeps_lengths || (goal->has_unit_lengths && may_take_astral(pool, kept));
    proof->kind = preserves ? RX_FIX_PRESERVES : RX_FIX_NARROWS;
    proof->only_anchors =
        proof->kind == RX_FIX_NARROWS && request->anchors &&
        differ_from_goal(pool, &goal->meant, &goal->asked, RX_WITNESS_LOST).outcome == RX_FOUND &&
        is_minor(differ_from_goal(pool, &goal->asked, kept, RX_WITNESS_LOST));
}

rx_proof rx_prove_fix(rx_pool *pool, const rx_fix_request *request, const rx_goal *goal,
                      rx_text pattern) {
    rx_proof proof = {.kind = RX_FIX_NONE};
    rx_context context = request->query.context;
    rx_model *models = RX_NEW_ARRAY(&pool->arena, rx_model, request->target_count + 1);
    for (size_t i = 0; i <= request->target_count; i++) {
        models[i] = rx_model_of(pool, i ? request->targets[i - 1] : request->query.source, context,
                                pattern);
        if (!is_known(&models[i])) {
            return proof;
        }
    }
    const rx_language *source = &models[0].language;
    rx_language least = without_final_newline(pool, &models[0]);
    bool holds = rx_holds_any(pool, least.values.exact) == RX_FOUND;
    for (size_t i = 1; holds && i <= request->target_count; i++) {
        const rx_language *target = &models[i].language;
        holds = follows(pool, source, &least, target);
        proof.keeps_final_newline |= holds && least.values.exact != source->values.exact &&
                                     !is_minor(differ(pool, source, target, RX_WITNESS_LOST));
    }
    if (!holds ||
        differ_from_goal(pool, &goal->asked, source, RX_WITNESS_GAINED).outcome != RX_ABSENT) {
        return proof;
    }
    for (size_t i = 1; i <= request->target_count; i++) {
        if (rx_explain_doubt(pool, &models[i]).rule) {
            return proof;
        }
        if (rx_explain_slowness(pool, &models[i]).rule ||
            rx_explain_giving_up(pool, &models[i]).rule) {
            proof.slow_target = request->targets[i - 1];
            return proof;
        }
    }
    for (size_t i = 0; !proof.lost_example && i <= request->target_count; i++) {
        proof.lost_example = find_lost_example(pool, request->examples, goal, &models[i]);
    }
    rx_difference lost = lost_to_validator(pool, request, goal, pattern);
    proof.misleads_validator = lost.outcome == RX_UNDECIDED;
    if (!proof.misleads_validator) {
        label(pool, request, goal, proof.keeps_final_newline ? &least : source, lost, &proof);
    }
    return proof;
}
