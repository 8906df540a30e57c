/* The readers of Lark, and a server's conversion of it. An input is a choice and a grammar. */
#include "fuzz/support/grammars.h"

void fuzz_lark(rx_arena *arena, rx_text input) {
    unsigned choice = fuzz_take_choice(&input);
    const rx_value *value = fuzz_string(arena, input);
    fuzz_grammar(arena, value,
                 RX_NAMES("guidance", "xgrammar", "vllm@0.24/xgrammar", "vllm@0.24/guidance",
                          "vllm/xgrammar", "sglang/xgrammar"),
                 choice);
}
