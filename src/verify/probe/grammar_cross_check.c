#include "verify/probe/grammar_cross_check.h"

#include "base/limits.h"
#include "dialect/profile.h"
#include "document/json_writer.h"
#include "document/value_writer.h"
#include "grammar/analyze.h"
#include "grammar/membership.h"
#include "grammar/reading.h"

/* The time limit is for one request, so no request may be large. */
enum { BATCH_BYTES = 2000, BATCH_SAMPLES = 100, WALK_REQUESTS = 4, WALKS_PER_REQUEST = 10 };

typedef struct {
    rx_arena *arena;
    rx_probe *probe;
    rx_text grammar;         /* as it is sent */
    rx_grammar_runner model; /* without a grammar if rxcompat has no reading */
    rx_samples samples;
    rx_text_map witnesses; /* by text */
    rx_cross_check check;
} session;

static rx_buffer start_request(const session *s) {
    rx_buffer request = rx_probe_request(s->check.target->info.name);
    rx_json_string_member(&request, "context", s->check.syntax);
    rx_json_text_member(&request, "pattern", s->grammar);
    return request;
}

/* The list `field`; NULL if the backend failed, which the cross-check then records. */
static const rx_value *take_answer(session *s, rx_probe_answer answer, const char *field) {
    s->check.status = answer.status;
    s->check.error = answer.error;
    return answer.status == RX_PROBE_OK ? rx_value_get(answer.fields, field) : NULL;
}

static const rx_value *ask_texts(session *s, size_t start, size_t end) {
    rx_buffer request = start_request(s);
    rx_json_list_member(&request, "texts");
    for (size_t i = start; i < end; i++) {
        rx_json_next(&request);
        rx_json_text(&request, s->samples.list.items[i].text);
    }
    rx_buffer_add_byte(&request, ']');
    return take_answer(s, rx_probe_ask_each(s->probe, s->arena, &request, "texts", end - start),
                       "texts");
}

/* A witness is held to what its finding says. */
static rx_presence predict(session *s, rx_text text) {
    const rx_witness *witness = rx_text_map_get(&s->witnesses, text);
    if (witness) {
        return witness->kind == RX_WITNESS_LOST ? RX_ABSENT : RX_FOUND;
    }
    return s->model.grammar ? rx_runner_allows(&s->model, text) : RX_UNDECIDED;
}

static void compare(session *s, rx_sample sample, bool emits) {
    if (rx_sample_is_given(&sample) && emits != (sample.origin == RX_ORIGIN_ACCEPT)) {
        RX_PUSH(s->arena, s->check.failed_examples, sample);
    }
    rx_presence expected = predict(s, sample.text);
    if (expected == RX_UNDECIDED) {
        s->check.undecided++;
        s->check.doubt = "a part of the grammar is beyond what rxcompat works out";
        return;
    }
    s->check.compared++;
    if (emits != (expected == RX_FOUND)) {
        RX_PUSH(s->arena, s->check.mismatches, ((rx_mismatch){sample, false, emits}));
    }
}

static void add_examples(session *s, const rx_value *list, rx_origin origin) {
    for (size_t i = 0; rx_value_is(list, RX_VALUE_LIST) && i < rx_value_count(list); i++) {
        rx_samples_add(&s->samples, rx_value_text(rx_value_at(list, i)), origin);
    }
}

static void add_witnesses(session *s, const rx_grammar_findings *findings) {
    for (size_t i = 0; i < findings->count; i++) {
        rx_witnesses *witnesses = &findings->items[i].finding.witnesses;
        for (size_t j = 0; j < witnesses->count; j++) {
            rx_text_map_put(s->arena, &s->witnesses, witnesses->items[j].text,
                            &witnesses->items[j]);
            rx_samples_add(&s->samples, witnesses->items[j].text, RX_ORIGIN_WITNESS);
        }
    }
}

static void check_samples(session *s) {
    size_t count = s->samples.list.count;
    for (size_t start = 0, end = 0; start < count; start = end) {
        for (size_t bytes = 0; end < count && end - start < BATCH_SAMPLES && bytes < BATCH_BYTES;) {
            bytes += s->samples.list.items[end++].text.length;
        }
        const rx_value *answers = ask_texts(s, start, end);
        if (!answers) {
            s->check.undecided += count - start;
            return;
        }
        for (size_t i = start; i < end; i++) {
            compare(s, s->samples.list.items[i], rx_value_is_true(rx_value_at(answers, i - start)));
        }
    }
}

static void check_walks(session *s) {
    size_t first = s->samples.list.count;
    for (size_t seed = 0; seed < WALK_REQUESTS && s->check.status == RX_PROBE_OK; seed++) {
        rx_buffer request = start_request(s);
        rx_json_number_member(&request, "walks", WALKS_PER_REQUEST);
        rx_json_number_member(&request, "seed", seed);
        add_examples(s, take_answer(s, rx_probe_ask(s->probe, s->arena, &request), "samples"),
                     RX_ORIGIN_WALK);
    }
    for (size_t i = first; i < s->samples.list.count; i++) {
        compare(s, s->samples.list.items[i], true);
    }
}

static bool needs_token(rx_arena *arena, const rx_grammar_reading *reading) {
    return reading->status == RX_GRAMMAR_READ && rx_has_special_token(arena, &reading->grammar);
}

/* NULL data if it cannot be written. */
static rx_text text_of(rx_arena *arena, const rx_value *value) {
    if (rx_value_is(value, RX_VALUE_STRING)) {
        return rx_text_copy(arena, rx_value_text(value));
    }
    rx_buffer out = {0};
    bool is_written = rx_json_value(&out, value, RX_MAX_GRAMMAR_BYTES);
    rx_text json = rx_buffer_finish(&out, arena);
    return is_written ? json : (rx_text){0};
}

static const char *why_not_tried(const session *s, const rx_value *value,
                                 const rx_grammar_reading *reading) {
    if (!s->check.target->info.is_backend) {
        return "not tried, as only a backend takes grammars";
    }
    if (!s->grammar.data) {
        return "not tried, as it is too large, or a part of it is built at run time";
    }
    rx_grammar_reading meant =
        reading->status == RX_GRAMMAR_READ ? *reading : rx_read_meant_grammar(s->arena, value);
    return needs_token(s->arena, &meant)
               ? "not tried, as it needs a special token of the model's tokenizer"
               : NULL;
}

/* A crash is a refusal only while it compiles. */
static rx_cross_check_verdict verdict_of(const rx_cross_check *check) {
    bool refuses = !check->backend_compiles &&
                   (check->status == RX_PROBE_REJECTED || check->status == RX_PROBE_CRASHED);
    if (check->model_is_unknown) {
        return RX_CROSS_CHECK_UNVERIFIED;
    }
    if (check->mismatches.count || (check->model_refusal ? check->backend_compiles : refuses)) {
        return RX_CROSS_CHECK_DISAGREES;
    }
    return refuses || (check->status == RX_PROBE_OK && !check->doubt) ? RX_CROSS_CHECK_AGREES
                                                                      : RX_CROSS_CHECK_UNVERIFIED;
}

static void run(session *s, const rx_constraint *constraint, const rx_dialect *dialect,
                const rx_grammar_reading *reading, const rx_grammar_analysis *analysis) {
    s->check.backend_compiles = ask_texts(s, 0, 0) != NULL;
    if (!s->check.backend_compiles || s->check.model_refusal) {
        return;
    }
    rx_shared_terms shared;
    rx_open_shared_terms(&shared, dialect);
    if (reading->status == RX_GRAMMAR_READ) {
        s->model = (rx_grammar_runner){.shared = &shared,
                                       .grammar = &reading->grammar,
                                       .budget = rx_grammar_budget(&reading->grammar)};
    }
    add_examples(s, constraint->accept, RX_ORIGIN_ACCEPT);
    add_examples(s, constraint->reject, RX_ORIGIN_REJECT);
    add_witnesses(s, &analysis->findings);
    check_samples(s);
    if (s->model.grammar) {
        check_walks(s);
    }
    rx_close_runner(&s->model);
    rx_close_shared_terms(&shared);
}

rx_cross_check rx_cross_check_grammar(rx_arena *arena, rx_probe *probe, const rx_installed *backend,
                                      const rx_constraint *constraint) {
    static const char *const contexts[] = {
        [RX_SYNTAX_LARK] = "lark", [RX_SYNTAX_BNF] = "bnf", [RX_SYNTAX_TAG] = "structural_tag"};
    const rx_value *value = constraint->value;
    session s = {.arena = arena,
                 .probe = probe,
                 .grammar = text_of(arena, value),
                 .samples.arena = arena,
                 .check = {.target = backend->profile,
                           .verdict = RX_CROSS_CHECK_UNVERIFIED,
                           .model_is_unknown = true}};
    rx_grammar_syntax syntax = rx_taken_syntax(value, backend->named);
    if (rx_is_converted(backend->named, syntax)) {
        s.check.doubt = "not tried, as the server rewrites it in EBNF first; use 'rxcompat replay'";
        return s.check;
    }
    /* Of the server, only a wrong guess of the syntax counts here. */
    rx_dialect dialect = *backend->profile;
    dialect.hosting =
        syntax == rx_written_syntax(value) ? dialect.hosting : backend->named->hosting;
    rx_grammar_reading reading = rx_read_grammar(arena, value, &dialect);
    s.check.doubt = why_not_tried(&s, value, &reading);
    if (s.check.doubt) {
        return s.check;
    }
    rx_grammar_analysis analysis =
        rx_analyze_grammar(arena, &(rx_grammar_query){.value = value}, &dialect);
    s.check.syntax = contexts[syntax];
    s.check.model_refusal = analysis.is_accepted ? NULL : analysis.refusal;
    s.check.model_is_unknown = reading.status == RX_GRAMMAR_UNREAD;
    s.check.doubt = s.check.model_is_unknown ? reading.error.reason : NULL;
    run(&s, constraint, &dialect, &reading, &analysis);
    s.check.verdict = verdict_of(&s.check);
    return s.check;
}
