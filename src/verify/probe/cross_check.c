#include "verify/probe/cross_check.h"

#include "document/json_writer.h"
#include "regex/analysis/model.h"
#include "verify/samples/sample.h"

/* The time limit is for one request, so no request may be large. */
enum { BATCH_SAMPLES = 100, BATCH_BYTES = 2000 };

typedef struct {
    rx_arena *arena;
    rx_probe *probe;
    const rx_query *query;
    rx_pool pool;
    rx_model model;
    rx_cross_check check;
} session;

/* The answer's fields; NULL if the backend failed, which the cross-check then records. */
static const rx_value *ask(session *s, const char *field, const rx_sample *samples, size_t count) {
    rx_buffer request = rx_probe_request(rx_dialect_describe(s->check.target)->name);
    rx_json_string_member(&request, "context", rx_context_name(s->query->context));
    if (rx_context_keyword(s->query->context)) {
        rx_json_string_member(&request, "keyword", rx_context_keyword(s->query->context));
    }
    rx_json_text_member(&request, "pattern", s->query->pattern);
    rx_json_list_member(&request, field);
    for (size_t i = 0; i < count; i++) {
        rx_json_next(&request);
        rx_json_text(&request, samples[i].text);
    }
    rx_buffer_add_byte(&request, ']');
    rx_probe_answer answer = rx_probe_ask_each(s->probe, &s->pool.arena, &request, field, count);
    s->check.status = answer.status;
    s->check.error = rx_format(s->arena, "%s", answer.error);
    return answer.status == RX_PROBE_OK ? answer.fields : NULL;
}

static void compare(session *s, rx_mismatch found, bool model_allows) {
    s->check.compared++;
    if (found.backend_allows != model_allows) {
        found.sample.text = rx_text_copy(s->arena, found.sample.text);
        RX_PUSH(s->arena, s->check.mismatches, found);
    }
}

static void doubt(session *s, size_t count, const char *why) {
    s->check.undecided += count;
    s->check.doubt = rx_format(s->arena, "%s", why);
}

/* What the backend is said to emit in JSON is asked for byte by byte. */
static void check_emissions(session *s, const rx_analysis *result) {
    rx_witness_list witnesses = rx_list_witnesses(&s->pool.arena, result);
    for (size_t i = 0; i < witnesses.count && s->check.status == RX_PROBE_OK; i++) {
        rx_sample sample = {witnesses.items[i].text, RX_ORIGIN_WITNESS};
        const rx_value *fields =
            witnesses.items[i].kind == RX_WITNESS_LOST ? NULL : ask(s, "texts", &sample, 1);
        if (fields) {
            bool emits = rx_value_is_true(rx_value_at(rx_value_get(fields, "texts"), 0));
            compare(s, (rx_mismatch){sample, true, emits}, true);
        }
    }
}

static bool is_unsure(session *s, const rx_value *fields, size_t index) {
    const rx_value *unsure = rx_value_get(fields, "unsure");
    const char *digits = rx_format(&s->pool.arena, "%zu", index);
    for (size_t i = 0; unsure && i < rx_value_count(unsure); i++) {
        if (rx_text_is(rx_value_text(rx_value_at(unsure, i)), digits)) {
            return true;
        }
    }
    return false;
}

/* The probe's vocabulary is single bytes, so what needs longer tokens is expected to fail. */
static void check_batch(session *s, const rx_sample *samples, size_t count) {
    const rx_value *fields =
        s->check.status == RX_PROBE_OK ? ask(s, "values", samples, count) : NULL;
    if (!fields) {
        s->check.undecided += count;
        return;
    }
    for (size_t i = 0; i < count; i++) {
        bool emits = rx_value_is_true(rx_value_at(rx_value_get(fields, "values"), i));
        rx_membership expected = rx_model_allows(&s->pool, &s->model, samples[i].text);
        if (expected == RX_MEMBER_UNDECIDED) {
            doubt(s, 1, "the model needs too many steps");
        } else if (expected == RX_MEMBER_YES && is_unsure(s, fields, i)) {
            doubt(s, 1, "the search for a JSON spelling was cut short");
        } else {
            compare(s, (rx_mismatch){samples[i], false, emits}, expected == RX_MEMBER_YES);
        }
    }
}

static void check_samples(session *s, const rx_analysis *result, const rx_samples *samples) {
    const rx_sample *all = samples->list.items;
    size_t count = samples->list.count;
    if (rx_why_undecidable(&s->model)) {
        doubt(s, count, rx_why_undecidable(&s->model));
        return;
    }
    if (rx_context_is_json(s->query->context)) {
        check_emissions(s, result);
    }
    if (!count && !s->check.compared && s->check.status == RX_PROBE_OK) {
        doubt(s, 0, "no string was given for this pattern");
    }
    for (size_t start = 0, end = 0; start < count; start = end) {
        for (size_t bytes = 0; end < count && end - start < BATCH_SAMPLES && bytes < BATCH_BYTES;) {
            bytes += all[end++].text.length;
        }
        check_batch(s, all + start, end - start);
    }
}

/* A crash is a refusal. */
static rx_cross_check_verdict verdict_of(const rx_cross_check *r) {
    bool refuses = r->status == RX_PROBE_REJECTED || r->status == RX_PROBE_CRASHED;
    if (r->model_is_unknown) {
        return RX_CROSS_CHECK_UNVERIFIED;
    }
    if (r->mismatches.count || (r->model_refusal ? r->backend_compiles : refuses)) {
        return RX_CROSS_CHECK_DISAGREES;
    }
    bool is_complete = refuses || (r->status == RX_PROBE_OK && !r->doubt);
    return is_complete ? RX_CROSS_CHECK_AGREES : RX_CROSS_CHECK_UNVERIFIED;
}

rx_cross_check rx_cross_check_pattern(rx_arena *arena, rx_probe *probe, const rx_query *query,
                                      const rx_analysis *result, const rx_samples *samples) {
    session s = {.arena = arena, .probe = probe, .query = query, .check.target = result->target};
    rx_pool_init(&s.pool);
    s.model = rx_model_of(&s.pool, result->target, query->context, query->pattern);
    s.check.model_is_unknown = s.model.status == RX_MODEL_UNKNOWN;
    s.check.backend_compiles = ask(&s, "values", NULL, 0) != NULL;
    if (s.model.status == RX_MODEL_REFUSED) {
        s.check.model_refusal = rx_format(arena, "%s", s.model.reason);
    } else if (s.check.backend_compiles) {
        check_samples(&s, result, samples);
    }
    s.check.verdict = verdict_of(&s.check);
    rx_pool_free(&s.pool);
    return s.check;
}
