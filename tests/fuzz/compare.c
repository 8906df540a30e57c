/* The comparison of two schemas. An input has one on its first line, and one after that. */
#include "document/document.h"
#include "fuzz/support/checking.h"
#include "schema/compare_schemas.h"

static rx_schema_comparison compare(rx_arena *arena, const rx_value *before,
                                    const rx_value *after) {
    rx_schema_comparison found = rx_compare_schemas(arena, before, after, fuzz_dialect("ecma"));
    REQUIRE(found.effect > RX_EDIT_UNKNOWN || (found.reason && found.place),
            "there is no answer, and no reason or place");
    for (size_t i = 0; i < found.witnesses.count; i++) {
        rx_text witness = found.witnesses.items[i].text;
        REQUIRE(!rx_read_strict_json(arena, witness).error, "the witness %.*s is no JSON",
                RX_TEXT_ARGS(witness));
    }
    return found;
}

static rx_edit_effect reversed(rx_edit_effect effect) {
    return effect == RX_EDIT_WIDENS    ? RX_EDIT_NARROWS
           : effect == RX_EDIT_NARROWS ? RX_EDIT_WIDENS
                                       : effect;
}

/* A witness is a schema too, once it is a constant. No proof may say that the schema from which it
 * comes lacks it, or that the other has it. */
static void check_witness(rx_arena *arena, rx_text witness, const rx_value *with,
                          const rx_value *without) {
    const rx_value *alone =
        fuzz_object(arena, rx_text_of(rx_format(arena, "{\"const\":%.*s}", RX_TEXT_ARGS(witness))));
    if (!alone) {
        return;
    }
    rx_edit_effect inside = compare(arena, alone, with).effect;
    rx_edit_effect outside = compare(arena, alone, without).effect;
    REQUIRE(inside != RX_EDIT_NARROWS && inside != RX_EDIT_CHANGES && outside != RX_EDIT_WIDENS &&
                outside != RX_EDIT_PRESERVES,
            "%.*s does not tell the two apart", RX_TEXT_ARGS(witness));
}

void fuzz_compare(rx_arena *arena, rx_text input) {
    rx_text line = fuzz_take_line(&input);
    const rx_value *first = fuzz_object(arena, line);
    const rx_value *second = fuzz_object(arena, input);
    if (!first || !second) {
        return;
    }
    REQUIRE(!compare(arena, first, fuzz_object(arena, line)).witnesses.count,
            "a schema differs from itself");
    rx_schema_comparison there = compare(arena, first, second);
    rx_edit_effect back = compare(arena, second, first).effect;
    REQUIRE(there.effect == RX_EDIT_UNKNOWN || back == RX_EDIT_UNKNOWN ||
                back == reversed(there.effect),
            "the edit %s, and undoing it %s", rx_edit_effect_name(there.effect),
            rx_edit_effect_name(back));
    for (size_t i = 0; i < there.witnesses.count; i++) {
        bool is_lost = there.witnesses.items[i].kind == RX_WITNESS_LOST;
        check_witness(arena, there.witnesses.items[i].text, is_lost ? first : second,
                      is_lost ? second : first);
    }
}
