/* The configuration, and the globs that it shares with .gitignore. An input is the file. */
#include "project/config.h"

#include "document/document.h"
#include "fuzz/support/checking.h"

/* Those have harnesses of their own, and could be any file of this machine. */
static bool names_other_files(rx_arena *arena, const rx_source_file *file) {
    rx_documents read = rx_read_yaml(arena, rx_source_file_text(file));
    bool names = false;
    for (size_t i = 0; i < read.roots.count; i++) {
        names = names || rx_value_get(read.roots.items[i], "pins") ||
                rx_value_get(read.roots.items[i], "dialect-dirs");
    }
    return names;
}

static void check_globs(const rx_globs *globs) {
    bool has_directory = rx_globs_cover(globs, "src/app", true);
    REQUIRE(rx_globs_cover(globs, "src/app/a.json", false) || !has_directory ||
                rx_globs_have_negation(globs),
            "a directory is listed, and a file in it is not");
}

void fuzz_config(rx_arena *arena, rx_text input) {
    const rx_source_file *file = fuzz_file(arena, "config", input);
    if (file && names_other_files(arena, file)) {
        return;
    }
    const char *path = fuzz_store(".rxcompat.yaml", input);
    rx_config config = {.finder = fuzz_finder(arena)};
    rx_log log = {.arena = arena};
    bool is_read = rx_config_read(&config, path, &(rx_project_options){0}, &log);
    REQUIRE(is_read == !log.errors.count, "it is refused in silence, or taken with an error");
    for (size_t i = 0; i < log.errors.count; i++) {
        rx_input_error error = log.errors.items[i];
        REQUIRE(error.cause && error.position.line && strcmp(error.path, path) == 0,
                "an error has no place or no cause");
    }
    check_globs(&config.include);
    check_globs(&config.exclude);
    for (size_t i = 0; i < config.overrides.count; i++) {
        check_globs(&config.overrides.items[i].paths);
    }
}
