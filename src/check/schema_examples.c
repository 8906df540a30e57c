#include "check/schema_examples.h"

#include "base/limits.h"
#include "document/value_writer.h"
#include "schema/inspection.h"

enum { BYTES_PER_PART = 4 };

/* RX_SEVERITY_NONE if the backend may be able to emit it. */
static rx_severity loss_of(rx_inspection *in, const rx_value *example, size_t parts) {
    in->is_at_root = true;
    in->heeds_order = false;
    if (rx_is_emitted(rx_inspection_begin(in, parts), in->schema, example) == RX_NO) {
        return RX_SEVERITY_ERROR;
    }
    in->heeds_order = true;
    return rx_is_emitted(rx_inspection_begin(in, parts), in->schema, example) == RX_NO
               ? RX_SEVERITY_WARNING
               : RX_SEVERITY_NONE;
}

static void check_example(rx_arena *arena, rx_inspection *in, rx_outcome *outcome, size_t column,
                          const rx_value *example) {
    rx_buffer out = {0};
    bool is_json = rx_json_value(&out, example, RX_MAX_CASE_BYTES);
    rx_text text = rx_buffer_finish(&out, in->arena);
    size_t parts = text.length / BYTES_PER_PART;
    rx_severity severity = is_json ? loss_of(in, example, parts) : RX_SEVERITY_NONE;
    if (!severity || rx_is_valid(rx_inspection_begin(in, parts), in->schema, example) == RX_NO) {
        return;
    }
    bool is_order = severity == RX_SEVERITY_WARNING;
    rx_outcome_add(
        arena, outcome,
        (rx_finding){
            .rule = rx_rule_at(RX_RULE_EXAMPLE_LOST),
            .severity = severity,
            .message =
                rx_format(arena, "%s cannot emit this accept example", in->target->info.title),
            .reason = is_order ? "it emits the declared members first, and in their order"
                               : "it emits less than the schema allows",
            .help =
                is_order
                    ? "declare the members in this order, or reorder the example"
                    : "describe every part of the example in the schema, or use another backend",
            .witnesses = {{{RX_WITNESS_LOST, rx_text_copy(arena, text)}}, 1},
            .scope = RX_ABOUT_KEYWORD,
            .status = RX_STATUS_NARROWED,
            .place = rx_value_locate(example, rx_source_file_text(outcome->constraint->file),
                                     (rx_span){0, (uint32_t)rx_value_text(example).length}),
            .column = column,
            .schema = in->query->schema,
            .keyword = rx_text_of(""),
            .pointer = outcome->constraint->pointer});
    outcome->results[column].verdict =
        rx_worse_verdict(outcome->results[column].verdict, RX_VERDICT_NARROWER);
}

void rx_check_schema_examples(rx_arena *arena, const rx_routed *routed, rx_outcome *outcome,
                              size_t column) {
    const rx_route *route = &routed->routes[column];
    const rx_value *examples = outcome->constraint->accept;
    if (outcome->constraint->kind != RX_CONSTRAINT_SCHEMA ||
        !rx_value_is(examples, RX_VALUE_LIST) || !routed->query.schema ||
        routed->query.is_wrapper || !route->is_accepted || route->is_unconstrained ||
        !route->backend->keywords) {
        return;
    }
    rx_arena scratch = {0};
    rx_inspection in = rx_open_inspection(&scratch, &scratch, &routed->query, route->backend);
    for (size_t i = 0; i < rx_value_count(examples); i++) {
        check_example(arena, &in, outcome, column, rx_value_at(examples, i));
    }
    rx_close_inspection(&in);
    rx_arena_free(&scratch);
}
