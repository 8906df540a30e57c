#include "verify/samples/sample.h"

#include "base/utf8.h"

const char *rx_origin_name(rx_origin origin) {
    static const char *const names[] = {"option",    "file",      "accept", "reject", "witness",
                                        "generated", "near-miss", "corpus", "walk"};
    return names[origin];
}

void rx_samples_add(rx_samples *samples, rx_text text, rx_origin origin) {
    if (rx_utf8_valid_length(text) == text.length &&
        rx_text_map_put(samples->arena, &samples->seen, text, NULL)) {
        RX_PUSH(samples->arena, samples->list,
                (rx_sample){rx_text_copy(samples->arena, text), origin});
    }
}

void rx_samples_add_all(rx_samples *samples, const rx_samples *more) {
    for (size_t i = 0; i < more->list.count; i++) {
        rx_samples_add(samples, more->list.items[i].text, more->list.items[i].origin);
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
