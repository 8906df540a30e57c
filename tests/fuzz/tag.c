/* The readers of structural tags. An input is a choice and a tag in JSON. */
#include "document/document.h"
#include "fuzz/support/grammars.h"

void fuzz_tag(rx_arena *arena, rx_text input) {
    unsigned choice = fuzz_take_choice(&input);
    const rx_value *json = fuzz_string(arena, input) ? rx_read_one_json(arena, input) : NULL;
    const rx_value *value = rx_value_is(json, RX_VALUE_MAP) ? json : NULL;
    fuzz_grammar(
        arena, value,
        RX_NAMES("xgrammar", "guidance", "vllm@0.11/xgrammar", "vllm/guidance", "sglang/xgrammar"),
        choice);
}
