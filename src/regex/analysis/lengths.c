#include "regex/analysis/lengths.h"

/* Leaves `*count` as it is if there is no value. */
static bool read_count(const rx_value *value, uint32_t *count) {
    return !value || (rx_value_uint32(value, count) && *count < RX_UNBOUNDED);
}

bool rx_schema_lengths(const rx_value *schema, rx_width *lengths) {
    const rx_value *min = rx_value_get(schema, "minLength");
    const rx_value *max = rx_value_get(schema, "maxLength");
    *lengths = (rx_width){0, RX_UNBOUNDED};
    return (min || max) && read_count(min, &lengths->min) && read_count(max, &lengths->max);
}

const rx_term *rx_term_of_lengths(rx_pool *pool, rx_width lengths) {
    return lengths.min > lengths.max ? pool->nothing
                                     : rx_term_times(pool, pool->any, lengths.min, lengths.max);
}
