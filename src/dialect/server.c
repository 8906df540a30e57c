#include "dialect/server.h"

#include <string.h>

size_t rx_hosted_index(const rx_server *server, const char *name) {
    size_t index = 0;
    while (index < server->backends.count &&
           strcmp(server->backends.items[index].name, name) != 0) {
        index++;
    }
    return index;
}

const rx_auto_step *rx_first_step(const rx_auto_steps *steps, rx_tokenizer tokenizer) {
    const rx_auto_step *step = steps->items;
    while (step->forms || step->condition.count ||
           (step->tokenizers && !rx_has_member(step->tokenizers, tokenizer))) {
        step++;
    }
    return step;
}
