/* A mutation for libFuzzer that keeps JSON whole: it puts what one input has between a pair of
 * braces into a pair of another. Changing single bytes seldom makes a new schema. */
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

#include "base/text.h"

size_t LLVMFuzzerCustomCrossOver(const uint8_t *first, size_t first_size, const uint8_t *second,
                                 size_t second_size, uint8_t *out, size_t most, unsigned seed);

/* The inside of some pair of braces; empty and at 0 if none was found. */
static rx_span pick_group(const uint8_t *data, size_t size, unsigned *seed) {
    size_t start = 0;
    unsigned seen = 0;
    for (size_t at = 0; at < size; at++) {
        start = data[at] == '{' && (unsigned)rand_r(seed) % ++seen == 0 ? at + 1 : start;
    }
    for (size_t end = start, depth = 1; start && end < size; end++) {
        depth += data[end] == '{';
        if (data[end] == '}' && !--depth) {
            return (rx_span){(uint32_t)start, (uint32_t)end};
        }
    }
    return (rx_span){0, 0};
}

size_t LLVMFuzzerCustomCrossOver(const uint8_t *first, size_t first_size, const uint8_t *second,
                                 size_t second_size, uint8_t *out, size_t most, unsigned seed) {
    rx_span into = pick_group(first, first_size, &seed);
    rx_span added = pick_group(second, second_size, &seed);
    size_t length = added.end - added.start;
    bool keeps = length && rand_r(&seed) % 2;
    size_t rest = keeps ? into.start : into.end;
    size_t size = into.start + length + keeps + first_size - rest;
    if (!into.start || !added.start || size > most) {
        return 0;
    }
    memcpy(out, first, into.start);
    memcpy(out + into.start, second + added.start, length);
    out[into.start + length] = ',';
    memcpy(out + into.start + length + keeps, first + rest, first_size - rest);
    return size;
}
