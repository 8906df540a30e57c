/* The search of init for evidence. An input is a choice of a name, and the file. */
#include "fuzz/support/checking.h"
#include "project/init/dependencies.h"
#include "project/init/uses.h"

void fuzz_init(rx_arena *arena, rx_text input) {
    const char *name = fuzz_pick(RX_NAMES("Dockerfile", "values.yaml", "client.py", "client.ts",
                                          "pyproject.toml", "package.json", "environment.yml"),
                                 fuzz_take_choice(&input));
    const rx_source_file *file = fuzz_file(arena, name, input);
    if (!file) {
        return;
    }
    rx_evidence_list found = {0};
    rx_evidence_scan scan = {arena, arena, &found, file, rx_source_file_text(file)};
    if (rx_lists_dependencies(name)) {
        rx_scan_dependencies(&scan, &(rx_log){.arena = arena});
    } else {
        rx_scan_uses(&scan);
    }
    size_t lines = rx_source_file_position(file, scan.text.length).line;
    for (size_t i = 0; i < found.count; i++) {
        rx_target_evidence evidence = found.items[i];
        REQUIRE(evidence.text && evidence.line && evidence.line <= lines,
                "some evidence has no words, or lies outside its file");
        REQUIRE(!evidence.product == (evidence.kind == RX_EVIDENCE_TOOL_PARSER),
                "'%s' points to no product", evidence.text);
        /* It is written into YAML as it stands. */
        REQUIRE(!evidence.value || !strpbrk(evidence.value, " \t\r\n\"'#:,[]{}"),
                "the value '%s' is no plain word", evidence.value);
    }
}
