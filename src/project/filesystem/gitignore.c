#include "project/filesystem/gitignore.h"

#include <string.h>

#include "document/source_file.h"
#include "project/filesystem/glob.h"
#include "project/filesystem/path.h"

struct rx_ignores {
    const rx_ignores *outer;
    const char *directory;
    rx_globs globs;
};

/* Empty if there is no such file. A comment need not be UTF-8. */
static rx_text read_text(rx_arena *arena, const char *directory, const char *name) {
    rx_input_error error;
    rx_text salvage = rx_text_of("");
    const rx_source_file *file =
        rx_source_file_salvage(arena, rx_path_join(arena, directory, name), &error, &salvage);
    return file ? rx_source_file_text(file) : salvage;
}

static const rx_ignores *add_rules(rx_arena *arena, const rx_ignores *outer, const char *directory,
                                   rx_text text) {
    if (!text.length) {
        return outer;
    }
    rx_ignores *added = RX_NEW(arena, rx_ignores);
    *added = (rx_ignores){.outer = outer, .directory = directory};
    while (text.length) {
        const char *newline = memchr(text.data, '\n', text.length);
        size_t length = newline ? (size_t)(newline - text.data) : text.length;
        rx_globs_add(arena, &added->globs, rx_text_slice(text, 0, length));
        text = rx_text_slice(text, length + (newline != NULL), text.length);
    }
    return added;
}

/* Where the file `name` points to, after `prefix`; `otherwise` if it does not. */
static const char *follow(rx_arena *arena, const char *directory, const char *name,
                          const char *prefix, const char *otherwise) {
    rx_text text = read_text(arena, directory, name);
    if (!text.length || !rx_text_starts_with(text, prefix)) {
        return otherwise;
    }
    const char *target = text.data + strlen(prefix);
    return rx_path_join(arena, directory,
                        rx_text_copy(arena, (rx_text){target, strcspn(target, "\r\n")}).data);
}

const rx_ignores *rx_ignores_enter(rx_arena *arena, const rx_ignores *outer,
                                   const char *directory) {
    if (rx_directory_has(directory, ".git")) {
        /* In a submodule or a linked worktree, .git is a file that points elsewhere. */
        const char *own =
            follow(arena, directory, ".git", "gitdir: ", rx_path_join(arena, directory, ".git"));
        const char *common = follow(arena, own, "commondir", "", own);
        outer = add_rules(arena, NULL, directory, read_text(arena, common, "info/exclude"));
    }
    return add_rules(arena, outer, directory, read_text(arena, directory, ".gitignore"));
}

const rx_ignores *rx_ignores_for(rx_arena *arena, const char *directory) {
    RX_VECTOR(const char *) upwards = {0};
    bool in_repository = false;
    for (const char *at = directory; at && !in_repository; at = rx_path_parent(arena, at)) {
        RX_PUSH(arena, upwards, at);
        in_repository = rx_directory_has(at, ".git");
    }
    const rx_ignores *ignores = NULL;
    for (size_t i = in_repository ? upwards.count : 1; upwards.count && i-- > 0;) {
        ignores = rx_ignores_enter(arena, ignores, upwards.items[i]);
    }
    return ignores;
}

bool rx_is_ignored(const rx_ignores *ignores, const char *path, bool is_directory) {
    rx_glob_answer answer = RX_GLOB_SILENT;
    for (; ignores && answer == RX_GLOB_SILENT; ignores = ignores->outer) {
        answer =
            rx_globs_ask(&ignores->globs, rx_path_below(ignores->directory, path), is_directory);
    }
    return answer == RX_GLOB_LISTED;
}
