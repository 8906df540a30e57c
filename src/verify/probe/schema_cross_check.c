#include "verify/probe/schema_cross_check.h"

#include "base/limits.h"
#include "dialect/profile.h"
#include "document/json_writer.h"
#include "schema/example_document.h"

/* The time limit is for one request, so no request may be large. */
enum { BATCH_BYTES = 2000 };

const char *rx_case_origin_name(rx_case_origin origin) {
    static const char *const names[RX_CASE_ORIGIN_COUNT] = {
        "accept",        "schema-example", "generated",  "reject",
        "missing-field", "unknown-value",  "wrong-type", "witness"};
    return names[origin];
}

static void ask(rx_arena *arena, rx_probe *probe, const rx_schema_cross_check *cross_check,
                rx_schema_result *result, size_t start, size_t end) {
    rx_buffer request = rx_probe_request(rx_dialect_describe(result->target)->name);
    rx_json_string_member(&request, "context", "document");
    rx_json_text_member(&request, "pattern", cross_check->schema);
    rx_json_list_member(&request, "texts");
    for (size_t i = start; i < end; i++) {
        rx_json_next(&request);
        rx_json_text(&request, cross_check->cases.items[i].text);
    }
    rx_buffer_add_byte(&request, ']');
    rx_probe_answer answer = rx_probe_ask_each(probe, arena, &request, "texts", end - start);
    result->status = answer.status;
    result->error = answer.error;
    for (size_t i = start; answer.status == RX_PROBE_OK && i < end; i++) {
        const rx_value *emits = rx_value_at(rx_value_get(answer.fields, "texts"), i - start);
        result->cases[i].observed = rx_value_is_true(emits) ? RX_EMITS_YES : RX_EMITS_NO;
    }
}

static void observe(rx_arena *arena, rx_probe *probe, const rx_schema_cross_check *cross_check,
                    rx_schema_result *result) {
    const rx_case *cases = cross_check->cases.items;
    size_t count = cross_check->cases.count;
    ask(arena, probe, cross_check, result, 0, 0);
    result->backend_accepts = result->status == RX_PROBE_OK;
    for (size_t start = 0, end = 0; start < count && result->status == RX_PROBE_OK; start = end) {
        for (size_t bytes = 0; end < count && bytes < BATCH_BYTES;) {
            bytes += cases[end++].text.length;
        }
        ask(arena, probe, cross_check, result, start, end);
    }
    for (size_t i = 0; i < count; i++) {
        result->cases[i].proves_nothing = cases[i].pointer &&
                                          result->cases[i].observed == RX_EMITS_NO &&
                                          result->cases[cases[i].base].observed == RX_EMITS_NO;
    }
}

static void predict(rx_arena *arena, const rx_schema_query *query,
                    const rx_schema_cross_check *cross_check, rx_schema_result *result) {
    static const rx_emission emissions[] = {
        [RX_NO] = RX_EMITS_NO, [RX_UNSURE] = RX_EMITS_UNSURE, [RX_YES] = RX_EMITS_YES};
    rx_inspection in = rx_open_inspection(arena, arena, query, result->target);
    in.is_at_root = true;
    result->cases = RX_NEW_ARRAY(arena, rx_case_result, cross_check->cases.count);
    for (size_t i = 0; i < cross_check->cases.count; i++) {
        const rx_value *instance = rx_read_instance(arena, cross_check->cases.items[i].text);
        bool can_tell = instance && result->model_accepts && result->target->keywords;
        rx_answer answer =
            can_tell ? rx_is_emitted(rx_inspection_begin(&in, 0), in.schema, instance) : RX_UNSURE;
        result->cases[i] =
            (rx_case_result){.predicted = emissions[answer], .observed = RX_EMITS_UNSURE};
    }
    rx_close_inspection(&in);
}

/* As for a pattern, a crash is a refusal, and a fault that the model foresees is agreement. */
static rx_cross_check_verdict verdict_of(const rx_schema_cross_check *cross_check,
                                         const rx_schema_result *result) {
    bool refuses = result->status == RX_PROBE_REJECTED || result->status == RX_PROBE_CRASHED;
    if (result->model_accepts ? refuses : result->backend_accepts) {
        return RX_CROSS_CHECK_DISAGREES;
    }
    bool is_complete = refuses || result->status == RX_PROBE_OK;
    for (size_t i = 0; i < cross_check->cases.count; i++) {
        const rx_case_result *each = &result->cases[i];
        if (rx_case_surprises(each) && !each->proves_nothing) {
            return RX_CROSS_CHECK_DISAGREES;
        }
        is_complete &= each->predicted != RX_EMITS_UNSURE ||
                       !rx_case_fails(&cross_check->cases.items[i], each);
    }
    return is_complete ? RX_CROSS_CHECK_AGREES : RX_CROSS_CHECK_UNVERIFIED;
}

rx_schema_cross_check rx_cross_check_schema(rx_arena *arena, const rx_cross_check_setup *setup,
                                            const rx_constraint *constraint, rx_text json) {
    rx_schema_cross_check cross_check = {.schema = json};
    /* The model gets the very schema that the backend gets. */
    const rx_value *schema =
        cross_check.schema.data ? rx_read_instance(arena, cross_check.schema) : NULL;
    if (!schema) {
        RX_PUSH(arena, cross_check.left_out,
                rx_format(arena,
                          "the whole schema, which is built at run time or is no JSON of up to %d "
                          "bytes",
                          RX_MAX_VERIFIED_SCHEMA_BYTES));
        return cross_check;
    }
    rx_schema_query query = {.schema = schema,
                             .root = schema,
                             .source = setup->source,
                             .index = rx_index_schemas(arena, schema)};
    rx_keyword_support *supports = RX_NEW_ARRAY(arena, rx_keyword_support, setup->target_count);
    for (size_t i = 0; i < setup->target_count; i++) {
        supports[i] = rx_find_keyword_support(arena, &query, setup->targets[i]);
    }
    rx_choose_cases(arena, &cross_check, setup, constraint, &query, supports);
    for (size_t i = 0; i < setup->target_count; i++) {
        rx_schema_result result = {.target = setup->targets[i],
                                   .model_accepts = supports[i].is_accepted};
        predict(arena, &query, &cross_check, &result);
        observe(arena, setup->backends, &cross_check, &result);
        result.verdict = verdict_of(&cross_check, &result);
        RX_PUSH(arena, cross_check.results, result);
    }
    return cross_check;
}
