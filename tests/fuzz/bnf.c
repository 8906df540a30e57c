/* The readers of EBNF and GBNF. An input is a choice and a grammar. */
#include "fuzz/support/grammars.h"

void fuzz_bnf(rx_arena *arena, rx_text input) {
    unsigned choice = fuzz_take_choice(&input);
    const rx_value *value = fuzz_string(arena, input);
    fuzz_grammar(arena, value,
                 RX_NAMES("xgrammar", "llama.cpp", "guidance", "llama.cpp@b6170",
                          "vllm@0.11/xgrammar", "sglang/guidance"),
                 choice);
}
