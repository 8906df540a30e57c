/* What the files that edit a pattern in its file share. */
#ifndef RX_PROJECT_EDIT_EDITOR_H
#define RX_PROJECT_EDIT_EDITOR_H

#include "base/text.h"
#include "document/literal.h"
#include "project/edit/edit.h"

/* site.c */
/* A file, or the JSON within one of its strings. */
typedef struct {
    rx_text text;
    rx_notation notation;
} rx_site;

rx_site rx_site_of_file(const rx_entry *entry);
/* The one in which the offsets of the entry's pattern and schema count. */
rx_site rx_site_of_pattern(const rx_entry *entry);

/* Whether there is a byte at `at`, and it is one of `bytes`. */
bool rx_site_has(rx_site site, size_t at, const char *bytes);
/* The offset after the run of `bytes` that starts at `at`, or before the one that ends there. */
uint32_t rx_site_skip(rx_site site, uint32_t at, const char *bytes);
uint32_t rx_site_skip_back(rx_site site, uint32_t at, const char *bytes);
bool rx_site_starts_line(rx_site site, uint32_t at);
uint32_t rx_site_line_end(rx_site site, uint32_t at);
/* The offset after any white space and comments at `at`. */
uint32_t rx_site_skip_layout(rx_site site, uint32_t at);

#define RX_BLANKS " \t"
#define RX_BREAKS "\r\n"
#define RX_NAME_BYTES "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_$"

/* align.c */
typedef enum { RX_STEP_KEEP, RX_STEP_DROP, RX_STEP_ADD } rx_step_kind;

/* Each is about one character. */
typedef struct {
    rx_step_kind kind;
    uint32_t code_point;
} rx_align_step;

typedef RX_VECTOR(rx_align_step) rx_align_steps;

/* Appends the steps from `old_text` to `new_text`. A backslash stays with the character after it,
 * and what is dropped comes before what takes its place. */
void rx_align(rx_arena *arena, rx_text old_text, rx_text new_text, rx_align_steps *steps);
/* Appends a step of `kind` for each character of `text`. */
void rx_add_steps(rx_arena *arena, rx_step_kind kind, rx_text text, rx_align_steps *steps);

/* style.c */
typedef struct {
    rx_literal_kind kind;
    rx_text opening, closing;
    bool has_escapes; /* with a backslash */
    bool doubles_braces;
    /* The characters that stay are copied as they were written, with the layout between them. */
    bool keeps_spelling;
    rx_span replaced; /* the literal, and whatever else this style makes needless */
} rx_style;

typedef RX_VECTOR(rx_style) rx_styles;

/* The style of `literal`, then those to fall back on, best first. */
rx_styles rx_styles_for(rx_arena *arena, rx_site site, rx_literal literal);

typedef struct {
    rx_notation notation;
    bool keeps_ascii;
    const char *avoided; /* ASCII characters to write by their number; may be NULL */
} rx_spelling_rules;

/* Appends a character to the literal that `out` holds the start of. False if `style` cannot write
 * it; true does not yet mean that the literal is sound. */
bool rx_spell(rx_buffer *out, const rx_style *style, rx_spelling_rules rules, uint32_t code_point);

/* Whether our parsers take `spelled` for one whole literal that means `wanted`. For a block, the
 * line breaks at the end do not count. */
bool rx_reads_as(rx_arena *arena, rx_notation notation, rx_literal_kind kind, rx_text spelled,
                 rx_text wanted);

rx_text rx_without_last_breaks(rx_text text);

/* respell.c */
typedef struct {
    rx_site site;
    const rx_value *string;
    const char *avoided; /* as in rx_spelling_rules */
    bool keeps_ascii;
} rx_respelling;

/* Both return NULL, or why there is no such edit. */

/* The edit after which the string means `text`. It covers all of the string's literals, and may
 * change their style. */
const char *rx_respell_string(rx_arena *arena, const rx_respelling *request, rx_text text,
                              rx_edit *edit);
/* Turns `*edit` from one of the string's text into one of its site. It covers no more than it did,
 * so the style stays. */
const char *rx_respell_part(rx_arena *arena, const rx_respelling *request, rx_edit *edit);

/* regexp.c */
/* If the request's string is the source of a RegExp, points the request at what the program spells,
 * and makes `*pattern` the text for that. Returns NULL, or why the RegExp cannot take the pattern.
 */
const char *rx_adapt_to_regexp(rx_arena *arena, rx_respelling *request, rx_text *pattern);

/* The edit that rx_can_drop_flags speaks of; false if there is none. */
bool rx_cut_flags(rx_arena *arena, const rx_entry *entry, rx_edit *cut);

/* terminal.c */
/* For a regex of a grammar. Returns NULL, or why there is no such edit. */
const char *rx_edit_terminal(rx_arena *arena, const rx_entry *entry, rx_text pattern,
                             rx_edit *edit);

/* field.c */
typedef struct {
    /* The keyword arguments, or the calls with their dots, in file order. An absent one is empty.
     */
    rx_span spans[2];
    bool has_messages; /* which would go with them */
} rx_field_lengths;

/* False unless rx_owns_lengths. */
bool rx_find_field_lengths(const rx_entry *entry, rx_field_lengths *lengths);

/* lengths.c */
/* Finds the edits of rx_site_of_pattern that do so. Returns false if that is not safe. */
bool rx_cut_lengths(rx_arena *arena, const rx_entry *entry, rx_edits *cuts);

/* usage.c */
/* NULL if the entry's string, whose literal is at `start`, only ever serves as a constraint;
 * otherwise why it must not be edited. */
const char *rx_find_other_use(rx_word_index *index, const rx_entry *entry, uint32_t start);

#endif
