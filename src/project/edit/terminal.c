/* Edits within the text of a grammar. */
#include "project/edit/editor.h"

const char *rx_edit_terminal(rx_arena *arena, const rx_entry *entry, rx_text pattern,
                             rx_edit *edit) {
    rx_grammar_site at = entry->constraint->in_grammar;
    rx_site site = {rx_value_text(at.string), at.notation};
    size_t length = at.span.end - at.span.start;
    if (!rx_site_has(site, at.span.start - 1, "/") || !rx_site_has(site, at.span.end, "/") ||
        length > entry->pattern.length) {
        return "only a regex between slashes is edited in a grammar";
    }
    rx_text flags = rx_text_slice(entry->pattern, 0, entry->pattern.length - length);
    if (pattern.length >= flags.length &&
        rx_text_equal(rx_text_slice(pattern, 0, flags.length), flags)) {
        *edit = (rx_edit){at.span, rx_text_slice(pattern, flags.length, pattern.length)};
    } else {
        *edit = (rx_edit){{at.span.start, rx_site_skip(site, at.span.end + 1, "imslux")},
                          rx_text_of(rx_format(arena, "%.*s/", RX_TEXT_ARGS(pattern)))};
    }
    if (!edit->replacement.length || !pattern.length) {
        return "a terminal cannot be empty";
    }
    return rx_lift_from_grammar(arena, entry->constraint, edit);
}

const char *rx_lift_from_grammar(rx_arena *arena, const rx_constraint *part, rx_edit *edit) {
    if (!part->enclosing) {
        return NULL;
    }
    const rx_value *outer = part->whole->enclosing;
    const char *obstacle =
        outer ? rx_respell_part(arena,
                                &(rx_respelling){.site = {rx_value_text(outer), RX_NOTATION_JSON},
                                                 .string = part->in_grammar.string},
                                edit)
              : NULL;
    rx_respelling in_file = {.site = {rx_source_file_text(part->file), part->in_grammar.notation},
                             .string = outer ? outer : part->in_grammar.string};
    return obstacle ? obstacle : rx_respell_part(arena, &in_file, edit);
}
