#include "extract/model/definitions.h"

rx_definition *rx_definition_of(rx_code_file *in, const void *key, rx_text name) {
    rx_code_base *base = in->base;
    rx_definition *found = rx_text_map_get(&base->memo, RX_BYTES_OF(key));
    if (!found) {
        found = RX_NEW(&base->arena, rx_definition);
        *found = (rx_definition){.in = in, .key = key, .name = name};
        rx_text_map_put(&base->arena, &base->memo, RX_BYTES_OF(key), found);
    }
    return found;
}

void rx_add_carrier(rx_definition *definition, rx_definition *carrier) {
    size_t count = definition->carriers.count;
    if (carrier != definition && (!count || definition->carriers.items[count - 1] != carrier)) {
        RX_PUSH(&definition->in->base->arena, definition->carriers, carrier);
    }
}

bool rx_is_sent(rx_definition *definition, void (*trace)(rx_definition *)) {
    rx_arena scratch = {0};
    RX_VECTOR(rx_definition *) reached = {0};
    rx_definition *sent = NULL;
    if (!definition->is_unsent) {
        definition->reached_from = definition;
        RX_PUSH(&scratch, reached, definition);
    }
    for (size_t i = 0; !sent && i < reached.count; i++) {
        rx_definition *next = reached.items[i];
        if (!next->is_traced && !next->is_sent) {
            next->is_traced = true;
            trace(next);
        }
        sent = next->is_sent ? next : NULL;
        for (size_t j = 0; !sent && j < next->carriers.count; j++) {
            rx_definition *carrier = next->carriers.items[j];
            if (!carrier->reached_from && !carrier->is_unsent) {
                carrier->reached_from = next;
                RX_PUSH(&scratch, reached, carrier);
            }
        }
    }
    for (rx_definition *at = sent; at && at != definition; at = at->reached_from) {
        at->reached_from->is_sent = true;
    }
    for (size_t i = 0; i < reached.count; i++) {
        reached.items[i]->reached_from = NULL;
        reached.items[i]->is_unsent = !sent;
    }
    rx_arena_free(&scratch);
    return sent;
}
