#include "fuzz/support/checking.h"

#include "document/document.h"

/* The rest would only repeat the harnesses of patterns, slowly. */
enum { MOST_ITEMS = 6 };

rx_dialect_finder *fuzz_finder(rx_arena *arena) {
    rx_dialect_finder *finder = RX_NEW(arena, rx_dialect_finder);
    *finder = (rx_dialect_finder){.arena = arena,
                                  .registry = (rx_registry *)fuzz_builtins(),
                                  .notices = RX_NEW(arena, rx_notices)};
    return finder;
}

rx_check_options fuzz_options(rx_arena *arena, const char *const *targets, unsigned choice) {
    rx_check_options options = {.finder = fuzz_finder(arena)};
    RX_PUSH(arena, options.targets, fuzz_dialect(fuzz_pick(targets, choice)));
    return options;
}

const rx_source_file *fuzz_file(rx_arena *arena, const char *name, rx_text bytes) {
    rx_encoding encoding;
    const char *fault = NULL;
    rx_text text = rx_decode_file(arena, bytes, &encoding, &fault);
    return fault ? NULL : rx_source_file_wrap(arena, name, text);
}

const rx_value *fuzz_object(rx_arena *arena, rx_text text) {
    const rx_source_file *file = fuzz_file(arena, "input.json", text);
    const rx_value *root = file ? rx_read_one_json(arena, rx_source_file_text(file)) : NULL;
    return rx_value_is(root, RX_VALUE_MAP) ? root : NULL;
}

static void check_outcome(rx_arena *arena, const rx_outcome *outcome) {
    for (size_t i = 0; i < outcome->findings.count; i++) {
        rx_finding finding = rx_outcome_finding(arena, outcome, i);
        REQUIRE(finding.rule && finding.message && finding.file, "a finding lacks its words");
        REQUIRE(fuzz_is_inside(finding.place, rx_source_file_text(finding.file)),
                "'%s' lies at %u-%u, outside %s", finding.message, finding.place.start,
                finding.place.end, rx_source_file_name(finding.file));
        for (size_t j = 0; j < finding.witnesses.count; j++) {
            rx_witness_document document =
                rx_outcome_document(arena, outcome, &finding, finding.witnesses.items[j]);
            REQUIRE(!document.text.data || !rx_read_strict_json(arena, document.text).error,
                    "the document for '%s' is no JSON", finding.message);
        }
    }
}

void fuzz_check_input(const rx_input *input, rx_check_options options) {
    rx_result_cache cache = {0};
    rx_checker checker = {.options = options, .cache = &cache};
    bool is_refused = false;
    bool is_told = false;
    for (size_t i = 0; i < input->items.count && i < MOST_ITEMS; i++) {
        rx_arena scratch = {0};
        rx_outcome outcome = rx_check(&checker, &scratch, input->items.items[i]);
        check_outcome(&scratch, &outcome);
        is_refused |= outcome.results[0].verdict == RX_VERDICT_REJECTED;
        is_told |= outcome.findings.count > 0;
        rx_arena_free(&scratch);
    }
    REQUIRE(!is_refused || is_told || input->items.count > MOST_ITEMS,
            "%s refuses a constraint, and nothing says why", options.targets.items[0]->info.id);
    rx_checker_free(&checker);
    rx_result_cache_free(&cache);
}
