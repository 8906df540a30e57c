/* Writes for a terminal. Whatever comes from a user goes through rx_show or rx_show_witness, which
 * spell out every character that would not show as itself, so none can control the terminal. */
#ifndef RX_REPORT_TERMINAL_H
#define RX_REPORT_TERMINAL_H

#include "base/buffer.h"
#include "document/source_file.h"
#include "result/finding.h"

typedef enum {
    RX_INK_PLAIN,
    RX_INK_BOLD,
    RX_INK_MARGIN,
    RX_INK_GOOD,
    RX_INK_NOTE,
    RX_INK_WARNING,
    RX_INK_ERROR,
} rx_ink;

rx_ink rx_ink_of(rx_severity severity);
/* Changes the colour of what follows, if `color` is on. */
void rx_set_ink(rx_buffer *out, bool color, rx_ink ink);

/* Appends the character at `*offset`, as itself or as <U+001B> or <0xFF>, and moves past it.
 * Returns the columns taken, as the next four do. */
size_t rx_show_next(rx_buffer *out, rx_text text, size_t *offset);
size_t rx_show(rx_buffer *out, rx_text text);
size_t rx_show_string(rx_buffer *out, const char *string);
size_t rx_show_in_color(rx_buffer *out, bool color, rx_ink ink, const char *string);
/* Cuts the text, with an ellipsis, where it would pass about `columns`. */
size_t rx_show_start(rx_buffer *out, rx_text text, size_t columns);
size_t rx_shown_width(rx_text text);
/* Shows `string` between two pieces of our own text. If it is NULL, appends nothing at all. */
void rx_show_between(rx_buffer *out, const char *before, const char *string, const char *after);
/* As rx_show, but line ends and tabs stay as they are. */
void rx_show_lines(rx_buffer *out, rx_text text);

/* Also marks the empty string and spaces at either end, names characters that are easily mistaken,
 * and leaves out the middle of a long text. */
void rx_show_witness(rx_buffer *out, rx_text text);
/* The same, but whole unless `may_cut`, and with the legend in `explanation`, which may be NULL. */
void rx_show_value(rx_buffer *out, rx_text text, bool may_cut, rx_buffer *explanation);
/* For a cell of a table: as a witness, but without a legend, and with the middle left out past
 * about `columns`. Returns the columns taken. */
size_t rx_show_sample(rx_buffer *out, rx_text text, size_t columns);
/* Spells out the first colon of each line that GitHub Actions would obey as a command. */
void rx_escape_log_commands(rx_buffer *out);
/* "LINE:COLUMN" for an offset of `file`, after "PATH:" unless that is the `usual` file. It is not
 * yet safe on a terminal. */
const char *rx_place_within(rx_arena *arena, const rx_source_file *usual,
                            const rx_source_file *file, size_t offset);
/* "PATH:LINE:COLUMN: ", or "PATH: " for line 0. */
void rx_show_place(rx_buffer *out, bool color, const char *path, rx_position position);
/* "warning[RULE]: ", or "warning: " if `rule` is NULL. */
void rx_show_label(rx_buffer *out, bool color, rx_severity severity, const char *rule);

void rx_add_repeated(rx_buffer *out, char byte, size_t count);
/* Pads what took `used` columns to `width`. */
void rx_pad(rx_buffer *out, size_t used, size_t width);
/* "1 file" or "2 files", between two pieces of our own text. */
void rx_add_count(rx_buffer *out, const char *before, size_t count, const char *noun,
                  const char *after);
/* The same, but nothing at all if `count` is 0. */
void rx_add_count_if_any(rx_buffer *out, const char *before, size_t count, const char *noun,
                         const char *after);
/* Goes on with `paragraph` on a line that has reached column `indent`, and wraps it there. */
void rx_add_wrapped(rx_buffer *out, const char *paragraph, size_t indent);

#endif
