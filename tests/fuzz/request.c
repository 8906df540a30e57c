/* Whole requests and lists of tools on servers and hosted APIs, and what --mcp and --import give.
 * An input is two choices and a document. */
#include "extract/dispatch/file.h"
#include "fuzz/support/checking.h"

void fuzz_request(rx_arena *arena, rx_text input) {
    unsigned target = fuzz_take_choice(&input);
    unsigned manner = fuzz_take_choice(&input);
    const rx_source_file *file = fuzz_file(arena, "input.json", input);
    if (!file) {
        return;
    }
    rx_check_options options = fuzz_options(
        arena,
        RX_NAMES("vllm/auto", "sglang/xgrammar", "llama.cpp", "ollama", "openai", "anthropic",
                 "gemini", "vllm@0.11/auto", "vllm@0.24/guidance", "sglang/outlines"),
        target);
    rx_deployment deployment = {
        .tool_parser = fuzz_pick(RX_NAMES("hermes", "none", "pythonic", "glm47"), manner / 4),
        .has_level = manner & 2,
        .level = (rx_strict_level)(manner / 16 % 3)};
    if (!rx_deployment_fault(arena, fuzz_builtins(), options.targets, deployment)) {
        options.deployment = deployment;
    }
    rx_input read;
    rx_extract(&read, file,
               &(rx_extract_options){.finder = options.finder,
                                     .origin = RX_INPUT_NAMED,
                                     .is_export = manner & 1 && fuzz_object(arena, input)});
    fuzz_check_input(&read, options);
    rx_input_free(&read);
}
