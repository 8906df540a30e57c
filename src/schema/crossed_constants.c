/* Finds the values of an enum that a backend runs into one another, as it does with the branches of
 * a regex. The model of that regex says how. */
#include <string.h>

#include "base/limits.h"
#include "schema/place.h"

/* Appends a branch. Other characters have faults of their own in a regex, so a value with one is
 * left out. */
static void add_branch(rx_buffer *pattern, const char *json) {
    for (const char *at = json; at && *at; at++) {
        json = *at < ' ' || *at > '~' || *at == '\\' ? NULL : json;
    }
    rx_buffer_add_string(pattern, json && pattern->length ? "|" : "");
    for (; json && *json; json++) {
        rx_buffer_format(pattern, "%s%c", strchr("$()*+.?[]^{|}", *json) ? "\\" : "", *json);
    }
}

void rx_find_crossed_constants(rx_walk *walk, const rx_place *place,
                               const rx_treatment *treatment) {
    rx_inspection *in = &walk->inspection;
    const rx_value *listed = rx_enforced_value(treatment, place->schema, RX_KW_ENUM);
    if (!in->rules->enum_is_regex || !rx_value_is(listed, RX_VALUE_LIST) ||
        rx_value_count(listed) < 2) {
        return;
    }
    rx_buffer branches = {0};
    for (size_t i = 0; i < rx_value_count(listed) && branches.length < RX_MAX_FIXED_BYTES; i++) {
        add_branch(&branches, rx_instance_text(in, rx_value_at(listed, i)));
    }
    rx_text pattern = rx_buffer_finish(&branches, in->arena);
    const rx_dialect *reader = rx_dialect_handlings(in->target, RX_CONTEXT_REGEX)->items[0].author;
    const rx_model *meant = rx_inspect_pattern(in, reader, RX_CONTEXT_REGEX, pattern);
    const rx_model *emitted = rx_inspect_pattern(in, in->target, RX_CONTEXT_REGEX, pattern);
    if (meant->status != RX_MODEL_ENFORCED || emitted->status != RX_MODEL_ENFORCED) {
        return;
    }
    rx_evidence found =
        rx_search(&in->pool, emitted->language.values.exact, meant->language.values.exact,
                  RX_ORDINARY_CHARACTERS, RX_MAX_BLAME_STEPS);
    if (found.outcome != RX_FOUND) {
        return;
    }
    const char *text = rx_text_copy(in->arena, found.text).data;
    rx_note_remark(
        walk, place, rx_schema_key(place->schema, RX_KW_ENUM),
        (rx_remark){RX_RULE_BROKEN_KEYWORD, RX_STATUS_FAULTY, RX_SEVERITY_ERROR,
                    .effect = "can emit a value that is not listed",
                    .reason = "where one value starts another, it runs them into one another",
                    .help = "reorder or rename the values, or use a later release",
                    .kind = rx_instance_of(in, text) ? RX_WITNESS_GAINED : RX_WITNESS_BROKEN_JSON,
                    .witness = text});
}
