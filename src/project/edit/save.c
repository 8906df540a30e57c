#include <stdlib.h>

#include "project/edit/atomic_file.h"
#include "project/edit/edit.h"

static int compare_edits(const void *a, const void *b) {
    uint32_t left = ((const rx_edit *)a)->span.start;
    uint32_t right = ((const rx_edit *)b)->span.start;
    return (left > right) - (left < right);
}

void rx_sort_edits(rx_edits edits) {
    if (edits.count) {
        qsort(edits.items, edits.count, sizeof *edits.items, compare_edits);
    }
}

static char *append(char *end, rx_text text) {
    return text.length ? (char *)memcpy(end, text.data, text.length) + text.length : end;
}

rx_text rx_apply_edits(rx_arena *arena, const rx_source_file *file, rx_edits edits) {
    rx_text text = rx_source_file_text(file);
    size_t length = text.length;
    for (size_t i = 0; i < edits.count; i++) {
        length += edits.items[i].replacement.length;
        length -= edits.items[i].span.end - edits.items[i].span.start;
    }
    char *edited = RX_NEW_ARRAY(arena, char, length + 1);
    char *end = edited;
    size_t copied = 0;
    for (size_t i = 0; i < edits.count; i++) {
        end = append(end, rx_text_slice(text, copied, edits.items[i].span.start));
        end = append(end, edits.items[i].replacement);
        copied = edits.items[i].span.end;
    }
    append(end, rx_text_slice(text, copied, text.length));
    return (rx_text){edited, length};
}

const char *rx_encode_edited(rx_arena *arena, const rx_source_file *file, rx_edits edits,
                             rx_text *bytes) {
    rx_encoding encoding = rx_source_file_encoding(file);
    if (!encoding.name && !encoding.marks) {
        rx_text text = rx_source_file_text(file);
        bool replaces_all =
            edits.count == 1 && !edits.items->span.start && edits.items->span.end == text.length;
        *bytes = replaces_all  ? edits.items->replacement
                 : edits.count ? rx_apply_edits(arena, file, edits)
                               : text;
        return NULL;
    }
    rx_arena scratch = {0};
    rx_buffer encoded = {0};
    for (size_t i = 0; i < encoding.marks; i++) {
        rx_encode_text(&encoded, rx_text_of(RX_BYTE_ORDER_MARK), encoding);
    }
    bool fits = rx_encode_text(&encoded, rx_apply_edits(&scratch, file, edits), encoding);
    rx_arena_free(&scratch);
    *bytes = rx_buffer_finish(&encoded, arena);
    return fits ? NULL
                : rx_format(arena,
                            "a new pattern has a character that %s lacks; save the file as UTF-8",
                            encoding.name);
}

static const char *save(rx_arena *arena, const rx_source_file *file, rx_edits edits) {
    if (!rx_source_file_has_path(file)) {
        return "not a file, so it cannot be rewritten";
    }
    rx_text before = {0};
    rx_text after = {0};
    const char *cause = rx_encode_edited(arena, file, (rx_edits){0}, &before);
    cause = cause ? cause : rx_encode_edited(arena, file, edits, &after);
    return cause ? cause : rx_write_atomically(arena, rx_source_file_name(file), after, &before);
}

const char *rx_save_edited(rx_arena *arena, const rx_source_file *file, rx_edits edits) {
    rx_arena scratch = {0};
    const char *cause = save(&scratch, file, edits);
    const char *error = cause ? rx_format(arena, "%s: %s", rx_source_file_name(file), cause) : NULL;
    rx_arena_free(&scratch);
    return error;
}
