/* The rewrites of adapt. An input is two choices, and a schema, a list of tools or a request. */
#include "adapt/adapt.h"

#include "document/document.h"
#include "fuzz/support/checking.h"
#include "schema/compare_schemas.h"

/* A comparison takes a format for an assertion, and counts the rare texts that a fix may lose. */
static bool is_comparable(rx_text schema) {
    return !rx_text_contains_any(schema, RX_NAMES("format", "pattern"));
}

static void check_relation(rx_arena *arena, const rx_adaptation *adaptation,
                           const rx_value *adapted, rx_text written) {
    rx_schema_comparison found =
        rx_compare_schemas(arena, adaptation->input, adapted, fuzz_dialect("ecma"));
    /* With its last keyword dropped, a schema may no longer pass for one. */
    REQUIRE(found.effect != RX_EDIT_INVALID || !found.blames_new ||
                strstr(found.reason, "no keyword"),
            "%s, in %.*s", found.reason, RX_TEXT_ARGS(written));
    for (size_t i = 0; i < found.witnesses.count; i++) {
        rx_witness witness = found.witnesses.items[i];
        rx_edit_effect shown = witness.kind == RX_WITNESS_LOST ? RX_EDIT_NARROWS : RX_EDIT_WIDENS;
        REQUIRE(adaptation->relation == shown || adaptation->relation <= RX_EDIT_CHANGES,
                "it %s, yet %.*s is %s by %.*s", rx_edit_effect_name(adaptation->relation),
                RX_TEXT_ARGS(witness.text), rx_witness_kind_name(witness.kind),
                RX_TEXT_ARGS(written));
    }
}

void fuzz_adapt(rx_arena *arena, rx_text input) {
    unsigned target = fuzz_take_choice(&input);
    unsigned manner = fuzz_take_choice(&input);
    const rx_source_file *file = fuzz_file(arena, "input.json", input);
    if (!file) {
        return;
    }
    rx_result_cache cache = {0};
    rx_adapt_options options = {
        .check =
            fuzz_options(arena,
                         RX_NAMES("xgrammar", "guidance", "outlines", "llama.cpp", "lmfe",
                                  "vllm/auto", "sglang/xgrammar", "openai", "anthropic", "gemini"),
                         target),
        .cache = &cache,
        .narrows = manner & 1,
        .is_one_schema = !(manner & 2)};
    rx_arena own = {0};
    rx_adaptation adaptation = rx_adapt(&own, file, &options);
    if (!adaptation.error.cause) {
        rx_buffer out = {0};
        rx_write_adaptation(&out, &adaptation);
        rx_text report = rx_buffer_finish(&out, arena);
        REQUIRE(fuzz_object(arena, report), "its report is no JSON: %.*s", RX_TEXT_ARGS(report));
        rx_write_tree(&out, adaptation.adapted, RX_TREE_COMPACT);
        rx_text written = rx_buffer_finish(&out, arena);
        rx_documents read = rx_read_strict_json(arena, written);
        REQUIRE(!read.error, "%s, in %.*s", read.error, RX_TEXT_ARGS(written));
        if (options.is_one_schema && is_comparable(rx_source_file_text(file))) {
            check_relation(arena, &adaptation, read.roots.items[0], written);
        }
    }
    rx_result_cache_free(&cache);
    rx_arena_free(&own);
}
