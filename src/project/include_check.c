#include "project/include_check.h"

#include <fnmatch.h>
#include <fts.h>

#include "project/filesystem/path.h"

/* Hidden and ignored files count, as a hook may name them. */
static bool covers_a_file(const rx_globs *globs, const char *directory) {
    FTS *walk = fts_open((char *[]){(char *)directory, NULL}, FTS_LOGICAL | FTS_NOCHDIR, NULL);
    bool is_covered = false;
    for (FTSENT *entry = NULL; walk && !is_covered && (entry = fts_read(walk));) {
        rx_text name = rx_text_of(entry->fts_name);
        if (entry->fts_info == FTS_D && entry->fts_level &&
            RX_TEXT_IS_ANY(name, ".git", "node_modules")) {
            fts_set(walk, entry, FTS_SKIP);
        } else if (entry->fts_info == FTS_F && !rx_text_starts_with(name, ".rxcompat.")) {
            is_covered = rx_globs_cover(globs, rx_path_below(directory, entry->fts_path), false);
        }
    }
    if (walk) {
        fts_close(walk);
    }
    return is_covered;
}

const char *rx_include_fault(rx_arena *arena, const rx_config *config) {
    for (size_t i = 0; i < config->include.count; i++) {
        rx_glob *glob = &config->include.items[i];
        if (!glob->negated && fnmatch("*[{]*,*[}]*", glob->text, 0) == 0 &&
            !covers_a_file(&(rx_globs){.items = glob, .count = 1}, config->directory)) {
            return rx_format(arena,
                             "'%s' in 'include' matches no file, as braces are not expanded; list "
                             "each pattern on its own",
                             glob->text);
        }
    }
    return covers_a_file(&config->include, config->directory)
               ? NULL
               : "'include' matches no file of the project, so nothing is checked";
}
