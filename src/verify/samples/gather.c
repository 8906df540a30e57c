/* Puts together the samples for one pattern. */
#include "document/document.h"
#include "verify/samples/sample.h"

void rx_samples_add_examples(rx_samples *samples, rx_examples examples) {
    for (size_t i = 0; i < examples.count; i++) {
        rx_samples_add(samples, rx_value_text(examples.items[i].written),
                       examples.items[i].accept ? RX_ORIGIN_ACCEPT : RX_ORIGIN_REJECT);
    }
}

rx_witness_list rx_list_witnesses(rx_arena *arena, const rx_analysis *result) {
    rx_witness_list list = {0};
    rx_text_map seen = {0};
    for (size_t i = 0; i <= result->findings.count; i++) {
        const rx_witnesses *some =
            i ? &result->findings.items[i - 1].witnesses : &result->witnesses;
        for (size_t j = 0; j < some->count; j++) {
            if (rx_text_map_put(arena, &seen, some->items[j].text, NULL)) {
                RX_PUSH(arena, list, some->items[j]);
            }
        }
    }
    return list;
}

void rx_samples_add_witnesses(rx_samples *samples, const rx_analysis *result, rx_context context) {
    rx_witness_list list = rx_list_witnesses(samples->arena, result);
    for (size_t i = 0; i < list.count; i++) {
        if (context == RX_CONTEXT_REGEX) {
            rx_samples_add(samples, list.items[i].text, RX_ORIGIN_WITNESS);
        } else if (list.items[i].kind != RX_WITNESS_BROKEN_JSON) {
            rx_documents json = rx_read_json(samples->arena, list.items[i].text);
            if (json.roots.count) {
                rx_samples_add(samples, rx_value_text(json.roots.items[0]), RX_ORIGIN_WITNESS);
            }
        }
    }
}
