#include "check/check.h"

#include "check/pattern.h"
#include "check/whole.h"
#include "regex/syntax/parse.h"

const char *const rx_context_choices[] = {"regex",         "schema",   "key",
                                          "propertyNames", "terminal", NULL};
const char *const rx_auto_policy_choices[] = {"fallback", "fixed", NULL};
const char *const rx_sdk_choices[] = {"python", "typescript", "none", NULL};
const char *const rx_strict_level_choices[] = {"auto", "function", "parameter", NULL};
const char *const rx_tokenizer_choices[] = {"other", "mistral", "tekken", NULL};

const rx_dialect *rx_source_dialect(const rx_check_options *options, const rx_dialect *named,
                                    rx_context context) {
    named = named ? named : options->source;
    named = named && named->info.is_backend && options->judges_by_author ? NULL : named;
    return named ? named : rx_finder_default_source(options->finder, context);
}

rx_query rx_outcome_query(const rx_outcome *outcome) {
    return (rx_query){outcome->entry->pattern, outcome->entry->context, outcome->source};
}

/* NULL unless the constraint is a lone pattern whose analysis does not depend on its route. */
static const rx_analysis *analyse_first(rx_checker *checker, const rx_route_options *options,
                                        const rx_constraint *constraint) {
    bool is_plain = constraint->is_lone_pattern && !constraint->whole &&
                    !rx_constraint_is_runtime(constraint) && !rx_is_auto(options->source) &&
                    !rx_dialect_describe(options->source)->is_backend;
    for (size_t i = 0; i < options->targets.count; i++) {
        is_plain = is_plain && !rx_is_auto(options->targets.items[i]);
    }
    rx_query query = {rx_value_text(constraint->value), constraint->context, options->source};
    return is_plain ? rx_cached_results(checker->cache, &query, options->targets.items,
                                        options->targets.count)
                    : NULL;
}

static bool parses(const rx_dialect *dialect, rx_text pattern) {
    rx_arena scratch = {0};
    const rx_reader *reader = rx_dialect_handlings(dialect, RX_CONTEXT_TERMINAL)->items[0].reader;
    bool does = pattern.length <= RX_MAX_PATTERN_BYTES && rx_parse(&scratch, reader, pattern).root;
    rx_arena_free(&scratch);
    return does;
}

/* The backends read the regexes of Lark as Rust does, and Lark itself as Python does. */
static const rx_dialect *source_of(const rx_check_options *options,
                                   const rx_constraint *constraint) {
    rx_context context = constraint->is_lone_pattern ? constraint->context : RX_CONTEXT_SCHEMA;
    const rx_dialect *source = rx_source_dialect(options, constraint->source, context);
    if (context != RX_CONTEXT_TERMINAL || constraint->source || source == options->source) {
        return source;
    }
    const rx_dialect *other = rx_finder_default_source(options->finder, RX_CONTEXT_REGEX);
    rx_text pattern = rx_value_text(constraint->value);
    return !parses(source, pattern) && parses(other, pattern) ? other : source;
}

static rx_routed *route(rx_checker *checker, const rx_constraint *constraint, bool will_analyse) {
    rx_route_options options = {.targets = checker->options.targets,
                                .source = source_of(&checker->options, constraint),
                                .deployment = checker->options.deployment,
                                .lists_keywords = checker->options.lists_keywords};
    options.analyses = will_analyse ? analyse_first(checker, &options, constraint) : NULL;
    return rx_route_constraint(&checker->router, &options, constraint);
}

static rx_outcome start_outcome(const rx_checker *checker, rx_arena *arena, rx_item item,
                                const rx_routed *routed) {
    rx_result *results = RX_NEW_ARRAY(arena, rx_result, routed->target_count);
    for (size_t i = 0; i < routed->target_count; i++) {
        const rx_route *taken = &routed->routes[i];
        results[i] = (rx_result){.target = checker->options.targets.items[i],
                                 .backend = taken->backend,
                                 .fallback_reason = taken->fallback_reason,
                                 .verdict = RX_VERDICT_UNKNOWN,
                                 .is_unconstrained = taken->is_unconstrained,
                                 .runs_unconstrained = taken->runs_unconstrained,
                                 .is_routed = taken->is_routed,
                                 .is_partly_held = taken->is_partly_held,
                                 .is_other_syntax = taken->is_other_syntax,
                                 .assumed_parser = taken->assumed_parser,
                                 .sent = taken->sent,
                                 .keywords = &taken->support.keywords};
    }
    /* The fields of one model may be validated by different engines. */
    bool has_own_source =
        item.entry && item.entry->source && item.entry->source != item.constraint->source;
    return (rx_outcome){.constraint = item.constraint,
                        .entry = item.entry,
                        .source = has_own_source ? item.entry->source : routed->source,
                        .results = results,
                        .backends = routed->backends,
                        .result_count = routed->target_count,
                        .is_partial =
                            routed->is_partial || rx_constraint_has_unknown_part(item.constraint)};
}

rx_outcome rx_route_item(rx_checker *checker, rx_arena *arena, rx_item item) {
    return start_outcome(checker, arena, item, route(checker, item.constraint, false));
}

/* References and aliases make one keyword part of several schemas. */
static bool is_repeat(rx_checker *checker, const rx_finding *finding) {
    /* One key can break several rules of a hosted API. */
    bool is_cited = finding->sources && finding->reason;
    uintptr_t traits[] = {is_cited ? rx_text_hash(rx_text_of(finding->reason)) : 0,
                          finding->column,
                          (uintptr_t)finding->backend,
                          (uintptr_t)finding->rule,
                          rx_text_hash(finding->keyword),
                          (uintptr_t)finding->file};
    rx_text kind = {(const char *)traits, sizeof traits};
    unsigned *flag = rx_text_map_get(&checker->said_kinds, kind);
    if (!flag) {
        flag = RX_NEW(&checker->arena, unsigned);
        *flag = (unsigned)checker->said_kinds.count;
        rx_text_map_put(&checker->arena, &checker->said_kinds, kind, flag);
    }
    checker->said.arena = &checker->arena;
    return !rx_marks_set_at(&checker->said, finding->place.start, *flag);
}

static void mark_repeats(rx_checker *checker, rx_outcome *outcome) {
    for (size_t i = 0; i < outcome->findings.count; i++) {
        rx_arena scratch = {0};
        rx_finding finding = rx_outcome_finding(&scratch, outcome, i);
        outcome->findings.items[i].is_repeat = is_repeat(checker, &finding);
        rx_arena_free(&scratch);
    }
}

rx_outcome rx_check(rx_checker *checker, rx_arena *arena, rx_item item) {
    rx_routed *routed = route(checker, item.constraint, !item.entry);
    rx_outcome outcome = start_outcome(checker, arena, item, routed);
    outcome.documents = &routed->documents;
    if (item.entry) {
        rx_check_pattern(arena, checker->cache, routed, checker->options.deployment, &outcome);
    } else {
        rx_check_whole(arena, routed, &outcome);
        mark_repeats(checker, &outcome);
    }
    for (size_t i = 0; i < outcome.result_count; i++) {
        /* A hosted API only says that it uses such a backend. */
        rx_result *result = &outcome.results[i];
        if (result->target->service && !result->backend->service &&
            result->verdict == RX_VERDICT_SAME) {
            result->verdict = RX_VERDICT_UNKNOWN;
        }
    }
    rx_outcome_update_severity(&outcome);
    return outcome;
}

void rx_checker_renew_limits(rx_checker *checker) {
    checker->router.borrowed = 0;
    /* The graph of an outline is of no more use. */
    checker->router.root = checker->router.outline ? NULL : checker->router.root;
}

void rx_checker_forget_first(rx_checker *checker) {
    rx_router_free(&checker->router);
}

void rx_checker_free(rx_checker *checker) {
    rx_router_free(&checker->router);
    rx_arena_free(&checker->arena);
    checker->length_troubles = (rx_text_map){0};
}
