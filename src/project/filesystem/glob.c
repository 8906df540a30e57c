#include "project/filesystem/glob.h"

#include <fnmatch.h>
#include <string.h>

static bool ends_with_bare_space(rx_text line) {
    size_t backslashes = 0;
    while (backslashes + 1 < line.length && line.data[line.length - 2 - backslashes] == '\\') {
        backslashes++;
    }
    return rx_text_ends_with(line, " ") && backslashes % 2 == 0;
}

void rx_globs_add(rx_arena *arena, rx_globs *globs, rx_text line) {
    line.length -= rx_text_ends_with(line, "\r");
    while (ends_with_bare_space(line)) {
        line.length--;
    }
    if (rx_text_starts_with(line, "#")) {
        return;
    }
    rx_glob glob = {.negated = rx_text_starts_with(line, "!"),
                    .only_directories = rx_text_ends_with(line, "/")};
    line = rx_text_slice(line, glob.negated, line.length - glob.only_directories);
    glob.anchored = line.length && memchr(line.data, '/', line.length);
    line = rx_text_slice(line, rx_text_starts_with(line, "/"), line.length);
    if (line.length) {
        glob.text = rx_text_copy(arena, line).data;
        RX_PUSH(arena, *globs, glob);
    }
}

void rx_globs_add_path(rx_arena *arena, rx_globs *globs, rx_text line) {
    rx_globs_add(arena, globs, rx_text_slice(line, rx_text_starts_with(line, "./"), line.length));
}

bool rx_globs_have_negation(const rx_globs *globs) {
    for (size_t i = 0; i < globs->count; i++) {
        if (globs->items[i].negated) {
            return true;
        }
    }
    return false;
}

/* NULL after the last. */
static const char *next_part(const char *path) {
    const char *slash = strchr(path, '/');
    return slash ? slash + 1 : NULL;
}

static bool is_double_star(const char *glob) {
    size_t stars = strspn(glob, "*");
    return stars >= 2 && (!glob[stars] || glob[stars] == '/');
}

static bool first_parts_match(const char *glob, const char *path) {
    rx_arena scratch = {0};
    bool same = fnmatch(rx_text_copy(&scratch, (rx_text){glob, strcspn(glob, "/")}).data,
                        rx_text_copy(&scratch, (rx_text){path, strcspn(path, "/")}).data, 0) == 0;
    rx_arena_free(&scratch);
    return same;
}

/* Only the latest "**" ever needs to take more parts, so this is never exponential. */
static bool parts_match(const char *glob, const char *path) {
    const char *retry_glob = NULL;
    const char *retry_path = NULL;
    while (path) {
        if (glob && is_double_star(glob)) {
            retry_glob = glob = next_part(glob);
            retry_path = path;
            if (!glob) {
                return true;
            }
        } else if (glob && first_parts_match(glob, path)) {
            glob = next_part(glob);
            path = next_part(path);
        } else if (retry_path) {
            glob = retry_glob;
            path = retry_path = next_part(retry_path);
        } else {
            return false;
        }
    }
    return !glob;
}

rx_glob_answer rx_globs_ask(const rx_globs *globs, const char *path, bool is_directory) {
    const char *slash = strrchr(path, '/');
    const char *name = slash ? slash + 1 : path;
    for (size_t i = globs->count; i-- > 0;) {
        const rx_glob *glob = &globs->items[i];
        if ((is_directory || !glob->only_directories) &&
            (glob->anchored ? parts_match(glob->text, path) : fnmatch(glob->text, name, 0) == 0)) {
            return glob->negated ? RX_GLOB_NEGATED : RX_GLOB_LISTED;
        }
    }
    return RX_GLOB_SILENT;
}

bool rx_globs_cover(const rx_globs *globs, const char *path, bool is_directory) {
    rx_arena scratch = {0};
    char *rest = rx_arena_copy(&scratch, path, strlen(path) + 1, 1);
    rx_glob_answer answer = rx_globs_ask(globs, rest, is_directory);
    for (char *slash = strrchr(rest, '/'); slash && answer == RX_GLOB_SILENT;
         slash = strrchr(rest, '/')) {
        *slash = '\0';
        answer = rx_globs_ask(globs, rest, true);
    }
    rx_arena_free(&scratch);
    return answer == RX_GLOB_LISTED;
}
