/* Lists of path patterns, as gitignore(5) has them. fnmatch(3) knows no "**". */
#ifndef RX_PROJECT_FILESYSTEM_GLOB_H
#define RX_PROJECT_FILESYSTEM_GLOB_H

#include "base/text.h"

typedef struct {
    const char *text;
    bool negated, anchored, only_directories;
} rx_glob;

typedef RX_VECTOR(rx_glob) rx_globs;

typedef enum { RX_GLOB_SILENT, RX_GLOB_LISTED, RX_GLOB_NEGATED } rx_glob_answer;

/* Adds one line of a .gitignore, unless it is blank or a comment. */
void rx_globs_add(rx_arena *arena, rx_globs *globs, rx_text line);
/* The same for one that a user gave us, who means "/a" by "./a". To git, that matches nothing. */
void rx_globs_add_path(rx_arena *arena, rx_globs *globs, rx_text line);
/* If so, a listed directory may still hold something that is not. */
bool rx_globs_have_negation(const rx_globs *globs);
/* What the last pattern that matches `path` itself says. `path` is relative to where the list is,
 * and has no "." or empty part. */
rx_glob_answer rx_globs_ask(const rx_globs *globs, const char *path, bool is_directory);
/* Whether `path` is listed, or lies in a listed directory and is not negated below that. */
bool rx_globs_cover(const rx_globs *globs, const char *path, bool is_directory);

#endif
