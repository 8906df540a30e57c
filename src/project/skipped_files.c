#include "project/skipped_files.h"

#include "extract/dispatch/grammar_file.h"
#include "project/filesystem/file_kinds.h"
#include "project/filesystem/path.h"
#include "project/lock_path.h"

void rx_skipped_files_open(rx_skipped_files *skipped, const rx_scopes *scopes,
                           const rx_lock_site *home) {
    rx_arena *arena = scopes->log->arena;
    const rx_project_options *options = scopes->options;
    const char *configured = scopes->working->config.directory;
    skipped->log = scopes->log;
    skipped->working = skipped->exclude_start = rx_path_absolute(arena, ".");
    skipped->top = home && home->file ? home->directory : configured;
    skipped->top = skipped->top ? skipped->top : skipped->working;
    for (size_t i = 0; i < options->exclude.count; i++) {
        rx_globs_add_path(arena, &skipped->exclude, rx_text_of(options->exclude.items[i]));
    }
    for (size_t i = 0; home && !options->exclude.count && i < home->lock.options.exclude.count;
         i++) {
        rx_globs_add_path(arena, &skipped->exclude, home->lock.options.exclude.items[i]);
        skipped->exclude_start = home->directory;
    }
}

static const char *way_to(rx_arena *arena, const char *directory, const char *path) {
    const char *below = rx_path_below(directory, path);
    return below ? below : rx_lock_path_to(arena, directory, path).data;
}

bool rx_is_excluded(const rx_skipped_files *skipped, const char *path, bool is_directory) {
    if (!skipped->exclude.count || (is_directory && rx_globs_have_negation(&skipped->exclude))) {
        return false;
    }
    rx_arena scratch = {0};
    bool is_listed = rx_globs_cover(&skipped->exclude,
                                    way_to(&scratch, skipped->exclude_start, path), is_directory);
    rx_arena_free(&scratch);
    return is_listed;
}

/* The name of the project's own directory, and of those above it, says nothing: a checkout may be
 * anywhere. */
static bool starts_among_tests(const rx_skipped_files *skipped, const char *start) {
    const char *below = rx_path_below(skipped->top, start);
    if (below) {
        return rx_is_test(below, true);
    }
    return strcmp(start, skipped->top) != 0 && !rx_path_below(start, skipped->top) &&
           rx_is_test(strrchr(start, '/') + 1, true);
}

bool rx_is_walked_test(const rx_skipped_files *skipped, const char *start, const char *path,
                       bool is_directory) {
    const char *below = rx_path_below(start, path);
    return rx_is_test(below ? below : strrchr(path, '/') + 1, is_directory) &&
           !starts_among_tests(skipped, start);
}

static bool names_kind(rx_glob *glob, const char *relative, rx_skipped_kind kind) {
    const rx_globs alone = {glob, 1, 1};
    if (kind == RX_SKIPPED_TEST) {
        return (rx_is_test(glob->text, true) || rx_is_test(glob->text, false)) &&
               rx_globs_cover(&alone, relative, false);
    }
    const char *slash = strrchr(glob->text, '/');
    const char *name = slash ? slash + 1 : glob->text;
    bool has_ending =
        kind == RX_SKIPPED_MINIFIED ? rx_is_minified(name, (rx_text){0}) : rx_is_grammar_file(name);
    return (!strpbrk(name, "*?[") || has_ending) &&
           rx_globs_ask(&alone, relative, false) == RX_GLOB_LISTED;
}

bool rx_include_names(const rx_config *config, const char *path, rx_skipped_kind kind) {
    const char *relative = config->directory ? rx_path_below(config->directory, path) : NULL;
    for (size_t i = 0; relative && i < config->include.count; i++) {
        if (names_kind(&config->include.items[i], relative, kind)) {
            return true;
        }
    }
    return false;
}

void rx_skip_file(rx_skipped_files *skipped, rx_skipped_kind kind, const char *shown,
                  rx_lock_site *lock) {
    static const char *const reasons[] = {"it is a test", "it is minified",
                                          "it is a grammar for another tool"};
    if (!rx_text_map_put(skipped->log->arena, &skipped->counted, rx_text_of(shown), NULL)) {
        return;
    }
    skipped->counts[kind]++;
    if (skipped->are_listed) {
        rx_log_notice(skipped->log, "skipped %s: %s", shown, reasons[kind]);
    }
    rx_arena scratch = {0};
    rx_lock_file *recorded =
        lock && lock->lock.files.count
            ? rx_lock_find_file(&lock->lock, rx_lock_path_to(&scratch, lock->directory, shown))
            : NULL;
    if (recorded) {
        recorded->is_skipped = true;
    }
    rx_arena_free(&scratch);
}
