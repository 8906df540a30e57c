/* llama.cpp writes the range of an integer as a grammar of digits. This finds what that lets
 * through: bounds lose their fractions and high bits, and an open range loses inner zeros. */
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "document/number.h"
#include "schema/place.h"

typedef struct {
    rx_keyword keyword; /* RX_KW_NONE if this end is open */
    int64_t value;      /* the last that the backend allows */
    bool is_cut;        /* the bound does not fit, and `value` means nothing */
} range_end;

/* `inwards` is 1 for the lower end, and -1 for the upper. */
static range_end end_of(const rx_inspection *in, const rx_schema *schema,
                        const rx_treatment *treatment, int inwards) {
    rx_keyword inclusive = inwards > 0 ? RX_KW_MINIMUM : RX_KW_MAXIMUM;
    rx_keyword exclusive = inwards > 0 ? RX_KW_EXCLUSIVE_MINIMUM : RX_KW_EXCLUSIVE_MAXIMUM;
    range_end end = {.keyword = rx_schema_get(schema, inclusive) ? inclusive : exclusive};
    rx_number bound;
    if (!rx_number_of(rx_enforced_value(treatment, schema, end.keyword), &bound)) {
        return (range_end){0};
    }
    bool has_fraction = false;
    int64_t largest = in->rules->integer_bits < 64 ? INT32_MAX : INT64_MAX;
    end.is_cut = !rx_number_truncated(&bound, &end.value, &has_fraction) || end.value > largest ||
                 end.value < -largest - 1;
    bool is_beyond = has_fraction && (bound.sign < 0) == (inwards > 0);
    if (end.is_cut || (inwards > 0 ? end.value == largest : end.value < -largest)) {
        return end;
    }
    if (!in->rules->rounds_bounds || !has_fraction) {
        end.value += end.keyword == exclusive ? inwards : 0;
    } else if (!is_beyond) {
        end.value += inwards;
    }
    return end;
}

bool rx_has_cut_bound(const rx_inspection *in, const rx_schema *schema,
                      const rx_treatment *treatment) {
    return in->rules->integer_bits && treatment->types == RX_TYPE_INTEGER &&
           (end_of(in, schema, treatment, 1).is_cut || end_of(in, schema, treatment, -1).is_cut);
}

static void report(rx_walk *walk, const rx_place *place, rx_keyword keyword, rx_witness_kind kind,
                   const char *witness, const char *reason) {
    rx_note_remark(
        walk, place, rx_schema_key(place->schema, keyword),
        (rx_remark){RX_RULE_BROKEN_KEYWORD,
                    kind == RX_WITNESS_GAINED ? RX_STATUS_IGNORED : RX_STATUS_FAULTY,
                    witness ? RX_SEVERITY_ERROR : RX_SEVERITY_WARNING,
                    .effect = kind == RX_WITNESS_GAINED ? "can emit a value that the schema forbids"
                                                        : "can emit broken JSON here",
                    .reason = reason, .help = "give both bounds, as whole numbers that fit",
                    .kind = kind, .witness = witness});
}

static void report_if_invalid(rx_walk *walk, const rx_place *place, range_end end,
                              const char *number, const char *reason) {
    rx_inspection *in = rx_inspection_begin(&walk->inspection, 0);
    if (rx_meets_keyword(in, place->schema, end.keyword, rx_instance_of(in, number)) == RX_NO) {
        report(walk, place, end.keyword, RX_WITNESS_GAINED, number, reason);
    }
}

/* For a range that runs away from zero, from `end` on. */
static void check_open_range(rx_walk *walk, const rx_place *place, range_end end) {
    rx_arena *arena = walk->inspection.arena;
    const char *text = rx_format(arena, "%" PRId64, end.value);
    const char *digits = text + (end.value < 0);
    const char *zero = strchr(digits, '0');
    if (end.value < 0 && (digits[0] > '1' || !digits[1])) {
        report(walk, place, end.keyword, RX_WITNESS_BROKEN_JSON,
               rx_format(arena, "-%0*d", (int)strlen(digits) + 1, 0),
               "without a minimum, a negative number may start with a zero");
    } else if (zero && zero[1]) {
        report_if_invalid(walk, place, end,
                          rx_format(arena, "%.*s%s", (int)(zero - text), text, zero + 1),
                          "in a range that is open at its other end, a zero within the bound is "
                          "passed over");
    }
}

void rx_find_digit_range_faults(rx_walk *walk, const rx_place *place,
                                const rx_treatment *treatment) {
    rx_inspection *in = &walk->inspection;
    if (!in->rules->integer_bits || treatment->types != RX_TYPE_INTEGER) {
        return;
    }
    range_end ends[] = {end_of(in, place->schema, treatment, 1),
                        end_of(in, place->schema, treatment, -1)};
    const char *too_long =
        rx_format(in->arena, "the bounds of a range must fit in %u bits", in->rules->integer_bits);
    for (size_t i = 0; i < RX_COUNT(ends); i++) {
        range_end end = ends[i];
        if (!end.keyword) {
            continue;
        }
        if (end.is_cut || ends[!i].is_cut) {
            report(walk, place, end.keyword, RX_WITNESS_GAINED, NULL, too_long);
            continue;
        }
        if (in->rules->integer_bits < 64 && end.value == (i ? INT32_MAX : INT32_MIN)) {
            report_if_invalid(walk, place, end,
                              rx_format(in->arena, "%" PRId64, end.value + (i ? 1 : -1)),
                              "the last value of 32 bits is read as no bound");
        } else if (!ends[!i].keyword && (i ? end.value < 0 : end.value > 0)) {
            check_open_range(walk, place, end);
        }
        if (llabs(end.value / 2) < INT32_MAX) {
            report_if_invalid(walk, place, end, rx_format(in->arena, "%" PRId64, end.value),
                              "the fraction of a bound is cut off");
        }
    }
    if (ends[0].keyword && ends[1].keyword && !ends[0].is_cut && !ends[1].is_cut &&
        ends[0].value > ends[1].value) {
        report(walk, place, ends[0].keyword, RX_WITNESS_GAINED, NULL, "no integer is in range");
    }
}
