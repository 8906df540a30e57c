/* Changes the patterns of a file, and no other byte of it. */
#ifndef RX_PROJECT_EDIT_EDIT_H
#define RX_PROJECT_EDIT_EDIT_H

#include "base/buffer.h"
#include "base/text_map.h"
#include "check/remedy.h"
#include "extract/entry.h"

void rx_sort_edits(rx_edits edits);

/* Where the names of one file occur. With only `arena` set, it is ready, and fills itself. */
typedef struct {
    rx_arena *arena;
    rx_text_map words;
    bool is_filled;
} rx_word_index;

/* The edits after which the entry's string spells `pattern`; with `drops_lengths`, its schema also
 * loses minLength and maxLength. A RegExp whose flags are lost loses i and s. Returns NULL, or a
 * static string that says why the file cannot be edited so. The edits live in `arena`, and may
 * borrow `pattern`.
 *
 * One edit covers the whole string, so the edits of entries that share a string overlap. */
const char *rx_edits_for_entry(rx_arena *arena, rx_word_index *index, const rx_entry *entry,
                               rx_text pattern, bool drops_lengths, rx_edits *edits);
/* Whether the entry's minLength and maxLength can be taken out of the file. In Python the caller
 * must also rule out a configuration that would take their place. */
bool rx_can_drop_lengths(const rx_entry *entry);
/* Whether the entry is a field of a model that has its pattern and its lengths in one place, where
 * they serve no other field and always apply together. The pattern may then imply them. */
bool rx_owns_lengths(const rx_entry *entry);
/* Whether the entry is a RegExp with lost flags, of which i or s can be taken out of the file. */
bool rx_can_drop_flags(const rx_entry *entry);

/* Turns `*edit` from one of the text of the grammar that holds `part` into one of the file. Returns
 * NULL, or why it cannot. */
const char *rx_lift_from_grammar(rx_arena *arena, const rx_constraint *part, rx_edit *edit);

/* The text of `file` with the edits made, in `arena`. */
rx_text rx_apply_edits(rx_arena *arena, const rx_source_file *file, rx_edits edits);
/* The edits that do what `first` does, which gives `between`, and then what `second` does. */
rx_edits rx_join_edits(rx_arena *arena, rx_edits first, rx_text between, rx_edits second);
/* Appends a unified diff, which `patch -p1` and `git apply` take. That of a file in UTF-16 or
 * UTF-32 is in UTF-8, and only for reading. */
void rx_add_diff(rx_buffer *out, const rx_source_file *file, rx_edits edits);
/* The bytes to store for the edited file: in its own encoding, with its byte order mark. They may
 * borrow from the file or an edit. Returns NULL, or why there are none. */
const char *rx_encode_edited(rx_arena *arena, const rx_source_file *file, rx_edits edits,
                             rx_text *bytes);
/* Writes the edited file over the one that was read, all or nothing, unless that has changed since.
 * Returns NULL, or "PATH: cause" in `arena`. */
const char *rx_save_edited(rx_arena *arena, const rx_source_file *file, rx_edits edits);

#endif
