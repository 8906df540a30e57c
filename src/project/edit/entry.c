#include "project/edit/edit.h"
#include "project/edit/editor.h"

/* YAML looks no further for the colon after a key. */
enum { LONGEST_YAML_KEY = 1024 };

/* The "patternProperties" that the pattern is a key of, or NULL. */
static const rx_value *map_of_key(const rx_entry *entry) {
    const rx_value *map = rx_value_get(entry->schema, "patternProperties");
    return entry->context == RX_CONTEXT_PATTERN_PROPERTIES && rx_value_is(map, RX_VALUE_MAP) ? map
                                                                                             : NULL;
}

static const char *check_key(const rx_entry *entry, rx_text pattern) {
    const rx_value *map = map_of_key(entry);
    for (size_t i = 0; map && i < rx_value_count(map); i++) {
        const rx_value *key = rx_value_key_at(map, i);
        if (key != entry->written && rx_text_equal(rx_value_text(key), pattern)) {
            return "patternProperties already has the new pattern as a key";
        }
        if (key != entry->written && rx_text_equal(rx_value_text(key), entry->pattern)) {
            return "patternProperties has this key twice";
        }
    }
    /* A key that overrides a merged one would stop doing so. */
    return map && rx_value_shares_members(map)
               ? "patternProperties shares its keys with another map"
               : NULL;
}

static const char *check_entry(const rx_entry *entry, rx_text pattern) {
    if (rx_entry_is_runtime(entry)) {
        return "the pattern is built at run time";
    }
    if (entry->is_implied) {
        return "the library writes this pattern; give the field a pattern of its own instead";
    }
    if (entry->file != entry->constraint->file) {
        return "the model imports this pattern; change it in its own file";
    }
    if ((entry->lost_flags && !rx_can_drop_flags(entry)) || entry->validator.has_flags) {
        return "the pattern's flags may change what a new one means";
    }
    return check_key(entry, pattern);
}

/* A file that escapes all but ASCII goes on doing so; so does a pattern. */
static bool keeps_ascii(const rx_entry *entry, rx_text pattern) {
    rx_text text = rx_source_file_text(entry->file);
    rx_span span = rx_entry_locate_value(entry, entry->written);
    /* Source code is UTF-8 by definition, which not every reader of a document assumes. */
    return !rx_is_ascii(pattern) && rx_is_ascii(rx_text_in(text, span)) &&
           (!rx_is_ascii(entry->pattern) || (!entry->in_code && rx_is_ascii(text)));
}

static const char *edit_string(rx_arena *arena, rx_word_index *index, const rx_entry *entry,
                               rx_text pattern, rx_edit *edit) {
    rx_respelling request = {.site = rx_site_of_file(entry),
                             .string = entry->written,
                             .keeps_ascii = keeps_ascii(entry, pattern)};
    const char *obstacle = entry->notation == RX_NOTATION_JAVASCRIPT
                               ? rx_adapt_to_regexp(arena, &request, &pattern)
                               : NULL;
    obstacle = obstacle ? obstacle : rx_respell_string(arena, &request, pattern, edit);
    if (obstacle) {
        return obstacle;
    }
    if (entry->notation == RX_NOTATION_YAML && map_of_key(entry) &&
        edit->replacement.length > LONGEST_YAML_KEY) {
        return "the new pattern is too long for a key in YAML";
    }
    return rx_find_other_use(index, entry, edit->span.start);
}

static const char *lift(rx_arena *arena, const rx_entry *entry, rx_edit *edit) {
    if (entry->constraint->in_grammar.string) {
        return rx_lift_from_grammar(arena, entry->constraint, edit);
    }
    rx_respelling outer = {.site = rx_site_of_file(entry), .string = entry->enclosing};
    return rx_respell_part(arena, &outer, edit);
}

/* Other patterns may stand in the same string, so its style must stay. What it cannot hold, the
 * JSON within it writes by number. */
static const char *edit_enclosed(rx_arena *arena, const rx_entry *entry, rx_text pattern,
                                 rx_edit *edit) {
    static const char *const avoided[] = {"", "'", "`$", "\"", NULL};
    rx_respelling inner = {.site = rx_site_of_pattern(entry),
                           .string = entry->written,
                           .keeps_ascii = keeps_ascii(entry, pattern)};
    const char *obstacle = NULL;
    for (size_t i = 0; avoided[i] && (obstacle || !i); i++) {
        inner.avoided = avoided[i];
        obstacle = rx_respell_string(arena, &inner, pattern, edit);
        obstacle = obstacle ? obstacle : lift(arena, entry, edit);
    }
    return obstacle;
}

const char *rx_edits_for_entry(rx_arena *arena, rx_word_index *index, const rx_entry *entry,
                               rx_text pattern, bool drops_lengths, rx_edits *edits) {
    *edits = (rx_edits){0};
    if (drops_lengths && !rx_cut_lengths(arena, entry, edits)) {
        return "minLength and maxLength cannot be taken out of this schema";
    }
    const char *obstacle = check_entry(entry, pattern);
    for (size_t i = 0; !obstacle && entry->enclosing && i < edits->count; i++) {
        obstacle = lift(arena, entry, &edits->items[i]);
    }
    rx_edit edit = {{0, (uint32_t)rx_source_file_text(entry->file).length}, pattern};
    if (!obstacle && entry->constraint->in_grammar.string && entry->constraint->is_lone_pattern) {
        obstacle = rx_edit_terminal(arena, entry, pattern, &edit);
    } else if (!obstacle && entry->written) {
        obstacle = entry->enclosing ? edit_enclosed(arena, entry, pattern, &edit)
                                    : edit_string(arena, index, entry, pattern, &edit);
    }
    RX_PUSH(arena, *edits, edit);
    if (rx_cut_flags(arena, entry, &edit)) {
        RX_PUSH(arena, *edits, edit);
    }
    edits->count = obstacle ? 0 : edits->count;
    rx_sort_edits(*edits);
    return obstacle;
}
