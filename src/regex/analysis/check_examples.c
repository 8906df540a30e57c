/* Holds the source and each target to the owner's examples. */
#include <string.h>

#include "base/utf8.h"
#include "regex/analysis/analyze.h"
#include "regex/analysis/findings.h"
#include "regex/analysis/model.h"

/* What one dialect says of each example. */
typedef struct {
    const rx_dialect *dialect;
    rx_model model;
    rx_membership *answers; /* NULL if it refuses the pattern */
} dialect_answers;

typedef struct {
    rx_arena *arena;
    rx_pool *pool;
    const rx_query *query;
    rx_examples examples;
    dialect_answers source, target;
    rx_analysis *result;
} example_check;

static dialect_answers ask(const example_check *h, const rx_dialect *dialect) {
    dialect_answers o = {dialect,
                         rx_model_of(h->pool, dialect, h->query->context, h->query->pattern), NULL};
    if (o.model.status != RX_MODEL_REFUSED) {
        o.answers = RX_NEW_ARRAY(&h->pool->arena, rx_membership, h->examples.count);
        for (size_t i = 0; i < h->examples.count; i++) {
            o.answers[i] =
                rx_model_allows(h->pool, &o.model, rx_value_text(h->examples.items[i].written));
        }
    }
    return o;
}

static bool breaks(const example_check *h, const dialect_answers *o, size_t index) {
    if (!o->answers || o->answers[index] == RX_MEMBER_UNDECIDED) {
        return false;
    }
    return h->examples.items[index].accept == (o->answers[index] == RX_MEMBER_NO);
}

/* The examples say nothing about a backend that is being left. */
static bool is_migration(const example_check *h) {
    return rx_dialect_describe(h->source.dialect)->is_backend;
}

typedef struct {
    rx_rule_id rule;
    rx_severity severity;
    const char *effect, *reason;
} wording;

static rx_finding *add(const example_check *h, const dialect_answers *about, size_t index,
                       wording c) {
    rx_explanation why = {
        rx_rule_at(c.rule), {0, (uint32_t)h->query->pattern.length}, c.reason, false};
    rx_finding *finding = rx_add_finding(h->arena, h->result, why, c.severity, "");
    finding->message =
        rx_format(h->arena, "%s %s", rx_dialect_describe(about->dialect)->title, c.effect);
    finding->example = &h->examples.items[index];
    return finding;
}

static void add_witness(const example_check *h, rx_finding *finding) {
    rx_difference difference = {finding->example->accept ? RX_WITNESS_LOST : RX_WITNESS_GAINED,
                                RX_FOUND, finding->severity,
                                rx_value_text(finding->example->written)};
    finding->witnesses.items[finding->witnesses.count++] =
        rx_witness_of(h->arena, h->pool, &h->target.model.language, &difference,
                      rx_context_is_json(h->query->context));
}

static void check_source(const example_check *h, size_t index) {
    bool accept = h->examples.items[index].accept;
    rx_finding *finding = add(h, &h->source, index,
                              (wording){RX_RULE_EXAMPLE_CONTRADICTED, RX_SEVERITY_ERROR,
                                        accept ? "itself refuses this accept example"
                                               : "itself accepts this reject example",
                                        accept ? "the pattern does not match this"
                                        : !rx_context_is_json(h->query->context)
                                            ? "the pattern matches this"
                                            : "the pattern matches this, or a part of it"});
    if (breaks(h, &h->target, index)) {
        add_witness(h, finding);
    }
}

static void check_target(const example_check *h, size_t index) {
    const rx_example *example = &h->examples.items[index];
    bool depends = h->target.answers[index] == RX_MEMBER_WITH_LONG_TOKENS;
    wording c = {RX_RULE_EXAMPLE_LOST, RX_SEVERITY_ERROR, "cannot emit this accept example",
                 "this must be allowed"};
    if (!example->accept) {
        c = (wording){RX_RULE_EXAMPLE_GAINED, RX_SEVERITY_ERROR,
                      example->is_partial ? "can emit this faulty part of a reject example"
                                          : "can emit this reject example",
                      "this must be refused"};
    } else if (depends) {
        c = (wording){RX_RULE_EXAMPLE_LOST, RX_SEVERITY_NOTE,
                      "can emit this accept example only with some tokenizers",
                      "this takes a token of several characters, which most vocabularies have"};
    }
    if (is_migration(h) && breaks(h, &h->source, index)) {
        c.severity = RX_SEVERITY_NOTE;
        c.effect = rx_format(&h->pool->arena, "%s, just like %s", c.effect,
                             rx_dialect_describe(h->source.dialect)->title);
    }
    if (depends || breaks(h, &h->target, index)) {
        add_witness(h, add(h, &h->target, index, c));
    }
}

/* Once for each dialect, at the first such example. */
static void report_undecided(const example_check *h, const dialect_answers *o) {
    for (size_t i = 0; o->answers && i < h->examples.count; i++) {
        if (o->answers[i] != RX_MEMBER_UNDECIDED) {
            continue;
        }
        rx_text value = rx_value_text(h->examples.items[i].written);
        const char *reason = rx_why_undecidable(&o->model);
        if (!reason) {
            reason = rx_utf8_valid_length(value) < value.length
                         ? "this holds a lone surrogate, so it is no text"
                         : "matching this needs too many steps";
        }
        add(h, o, i,
            (wording){RX_RULE_UNPROVED, RX_SEVERITY_WARNING, "may or may not keep to the examples",
                      reason});
        return;
    }
}

static void check_each(const example_check *h) {
    for (size_t i = 0; i < h->examples.count; i++) {
        if (h->examples.items[i].is_partial &&
            (!h->source.answers || h->source.answers[i] != RX_MEMBER_NO)) {
            continue;
        }
        if (!is_migration(h) && breaks(h, &h->source, i)) {
            check_source(h, i);
        }
        if (h->target.answers) {
            check_target(h, i);
        }
    }
    report_undecided(h, &h->source);
    report_undecided(h, &h->target);
}

const rx_analysis *rx_check_examples(rx_arena *arena, const rx_query *query, rx_examples examples,
                                     const rx_analysis *results, size_t count) {
    if (!examples.count) {
        return results;
    }
    rx_analysis *copies = rx_arena_copy(arena, results, count, sizeof *results);
    rx_pool pool;
    rx_pool_init(&pool);
    example_check h = {.arena = arena, .pool = &pool, .query = query, .examples = examples};
    h.source = ask(&h, query->source);
    for (size_t i = 0; i < count && (h.source.answers || is_migration(&h)); i++) {
        h.result = &copies[i];
        memset(&h.result->findings, 0, sizeof h.result->findings);
        for (size_t j = 0; j < results[i].findings.count; j++) {
            RX_PUSH(arena, h.result->findings, results[i].findings.items[j]);
        }
        h.target = ask(&h, results[i].target);
        check_each(&h);
        rx_rank_findings(h.result);
    }
    rx_pool_free(&pool);
    return copies;
}
