/* A lock as the baseline of a file. An input has that file, a.json, on its first line, and then the
 * lock. */
#include "project/baseline.h"

#include "extract/dispatch/file.h"
#include "fuzz/support/checking.h"
#include "project/filesystem/path.h"
#include "project/lock/format.h"

static void check_item(rx_project_file *file, rx_checker *checker, rx_item item) {
    rx_arena scratch = {0};
    rx_outcome outcome = rx_check(checker, &scratch, item);
    rx_severity before = outcome.severity;
    rx_verdict verdict = outcome.results[0].verdict;
    rx_apply_baseline(file, &checker->options, &scratch, &outcome);
    REQUIRE(outcome.results[0].verdict == verdict && outcome.severity <= before,
            "a lock changes a verdict, or raises a level");
    REQUIRE(outcome.severity == before ||
                (rx_count_suppressed(&outcome, RX_SUPPRESSED_BY_LOCK) &&
                 rx_lock_find_file(&file->lock->lock, rx_text_of("a.json"))),
            "a finding is gone that the lock cannot hold");
    rx_arena_free(&scratch);
}

void fuzz_baseline(rx_arena *arena, rx_text input) {
    const rx_source_file *source = fuzz_file(arena, "a.json", fuzz_take_line(&input));
    rx_lock_site site = {.name = "rxcompat.lock",
                         .directory = rx_path_absolute(arena, "."),
                         .file = fuzz_file(arena, "rxcompat.lock", input)};
    rx_input_error error;
    if (!source || !site.file || !rx_lock_read(arena, site.file, &site.lock, &error)) {
        return;
    }
    rx_result_cache cache = {0};
    rx_checker checker = {.options = fuzz_options(arena, RX_NAMES("outlines@0.2.14"), 0),
                          .cache = &cache};
    rx_project project = {
        .arena = arena, .locks.use = input.length % 4 ? RX_LOCK_AS_BASELINE : RX_LOCK_AS_DECISIONS};
    rx_project_file file = {.project = &project, .lock = &site};
    rx_extract(&file.input, source, &(rx_extract_options){.finder = checker.options.finder});
    for (size_t i = 0; i < file.input.items.count; i++) {
        check_item(&file, &checker, file.input.items.items[i]);
    }
    rx_checker_free(&checker);
    rx_result_cache_free(&cache);
    rx_project_file_free(&file);
}
