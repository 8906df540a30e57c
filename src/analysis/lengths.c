#include "analysis/lengths.h"

#include "analysis/difference.h"
#include "analysis/model.h"
#include "base/limits.h"

/* Leaves `*count` as it is if there is no value. */
static bool read_count(const rx_value *value, uint32_t *count) {
    double number = 0;
    if (!rx_value_number(value, &number)) {
        return !value;
    }
    bool is_count = number >= 0 && number < RX_UNBOUNDED && rx_is_whole_number(number);
    *count = is_count ? (uint32_t)number : *count;
    return is_count;
}

bool rx_schema_lengths(const rx_value *schema, rx_width *lengths) {
    const rx_value *min = rx_value_get(schema, "minLength");
    const rx_value *max = rx_value_get(schema, "maxLength");
    *lengths = (rx_width){0, RX_UNBOUNDED};
    return (min || max) && read_count(min, &lengths->min) && read_count(max, &lengths->max);
}

const rx_term *rx_term_of_lengths(rx_pool *pool, rx_width lengths) {
    return lengths.min > lengths.max
               ? pool->nothing
               : rx_term_repeat(pool, pool->any, lengths.min, lengths.max, RX_ANY_ORDER);
}

/* Whether the target may emit a value of another length. A long witness is left out. */
static bool breaks(rx_arena *arena, const rx_query *query, const rx_dialect *target,
                   rx_width lengths, rx_witnesses *witnesses) {
    rx_pool pool;
    rx_pool_init(&pool);
    rx_model model = rx_model_of(&pool, target, query->context, query->pattern);
    rx_evidence found = {.outcome = RX_ABSENT};
    if (model.status == RX_MODEL_ENFORCED && !model.language.opaque) {
        found = rx_search(&pool, model.language.values.exact, rx_term_of_lengths(&pool, lengths),
                          RX_ALL_CHARACTERS, RX_MAX_BLAME_STEPS);
    }
    if (found.outcome == RX_UNDECIDED) {
        rx_width width = rx_node_width(model.reading.root);
        found.outcome = width.min < lengths.min || width.max > lengths.max ? RX_FOUND : RX_ABSENT;
    } else if (found.outcome == RX_FOUND && found.text.length <= RX_MAX_GENERATED_BYTES) {
        rx_difference gained = {RX_WITNESS_GAINED, RX_FOUND, RX_SEVERITY_ERROR, found.text};
        witnesses->items[witnesses->count++] =
            rx_witness_of(arena, &pool, &model.language, &gained, true);
    }
    rx_pool_free(&pool);
    return found.outcome == RX_FOUND;
}

bool rx_pattern_hides_length(rx_arena *arena, const rx_query *query, const rx_value *schema,
                             const rx_dialect *target, rx_finding *finding,
                             const rx_value **keyword) {
    const rx_rule *rule = rx_rule_at(RX_RULE_CONSTRAINT_DROPPED);
    rx_width both;
    for (size_t i = 0; rx_schema_lengths(schema, &both) && i < rx_value_count(schema); i++) {
        rx_text key = rx_value_text(rx_value_key_at(schema, i));
        rx_width lengths = rx_text_is(key, "minLength") ? (rx_width){both.min, RX_UNBOUNDED}
                                                        : (rx_width){0, both.max};
        rx_witnesses witnesses = {0};
        if (rx_strings_contain(&target->hidden_by_pattern, key) &&
            breaks(arena, query, target, lengths, &witnesses)) {
            *keyword = rx_value_key_at(schema, i);
            *finding = (rx_finding){
                .rule = rule,
                .severity = RX_SEVERITY_ERROR,
                .message = rx_format(arena, "%s ignores this length", target->info.title),
                .reason =
                    rx_format(arena, "'pattern' is enforced instead of '%.*s'", RX_TEXT_ARGS(key)),
                .help = rule->help,
                .witnesses = witnesses};
            return true;
        }
    }
    return false;
}
