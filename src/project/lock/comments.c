#include "project/lock/comments.h"

#include <ctype.h>
#include <stdlib.h>

#include "base/buffer.h"
#include "base/text_map.h"
#include "document/document.h"
#include "project/lock/format.h"

/* What a comment is about, in the new text. It is zeroed if that is gone. */
typedef struct {
    const rx_value *first; /* a key, or an item of a list */
    const rx_value *last;  /* its value; NULL unless that is a scalar */
} anchor;

typedef enum { BESIDE, BELOW, ABOVE } side;

typedef struct {
    size_t offset; /* in the new text */
    side side;
    size_t indent;
    rx_text comment; /* within the old text */
} insertion;

typedef struct {
    rx_arena *arena, *scratch;
    const rx_source_file *file;
    rx_text old, fresh;
    rx_text_map successors; /* of the maps of files, entries and results */
    size_t passed;          /* of the old text */
    anchor previous;        /* of the scalar that ends there */
    RX_VECTOR(insertion) insertions;
    rx_drifts *dropped;
} comment_mover;

static void pair(comment_mover *c, const rx_value *old, const rx_value *now) {
    uintptr_t address = (uintptr_t)old;
    rx_text_map_put(c->scratch, &c->successors, RX_BYTES_OF(address), (void *)now);
}

static void pair_entries(comment_mover *c, const rx_lock_entries *entries, const rx_value *list) {
    for (size_t i = 0; i < entries->count; i++) {
        const rx_lock_entry *entry = entries->items[i];
        pair(c, (entry->written || !entry->twin ? entry : entry->twin)->written,
             rx_value_at(list, i));
        for (size_t j = 0; j < entry->results.count; j++) {
            const rx_lock_result *result = &entry->results.items[j];
            pair(c, (result->written || !result->twin ? result : result->twin)->written,
                 rx_value_at(rx_value_get(rx_value_at(list, i), "results"), j));
        }
    }
}

static size_t start_of(rx_text text, rx_text part) {
    return (size_t)(part.data - text.data);
}

static size_t end_of(rx_text text, rx_text part) {
    return start_of(text, part) + part.length;
}

/* Without its quotes, or the heading of its block. */
static rx_span span_of(rx_text text, const rx_value *scalar) {
    return rx_value_locate(scalar, text, (rx_span){0, (uint32_t)rx_value_text(scalar).length});
}

static size_t indent_of(rx_text line) {
    return start_of(line, rx_lock_without_blanks(line));
}

/* Not where the comment would become part of a reason, or of a quoted text that goes on. */
static bool has_room_beside(rx_text line) {
    return !rx_text_ends_with(line, "\\") &&
           (!rx_text_starts_with(rx_lock_without_blanks(line), RX_LOCK_REASON_KEY) ||
            rx_text_ends_with(line, "'") || rx_text_ends_with(line, "\"") ||
            rx_text_ends_with(line, "|-"));
}

static void place(comment_mover *c, rx_text comment, anchor at, side where) {
    if (!at.first) {
        const char *message =
            rx_format(c->arena, "the comment on line %zu, as its subject is gone: %.*s",
                      rx_source_file_position(c->file, start_of(c->old, comment)).line,
                      RX_TEXT_ARGS(comment));
        RX_PUSH(c->arena, *c->dropped, (rx_drift){RX_DRIFT_DROPPED, message, .before = comment});
        return;
    }
    size_t offset = rx_value_offset(at.first);
    rx_text line = rx_lock_line_at(c->fresh, offset);
    insertion item = {start_of(c->fresh, line), ABOVE, indent_of(line), comment};
    if (where == BESIDE && has_room_beside(line)) {
        item = (insertion){end_of(c->fresh, line), BESIDE, 1, comment};
    } else if (where == BELOW && at.last) {
        rx_text last = rx_lock_line_at(c->fresh, span_of(c->fresh, at.last).end);
        item = (insertion){end_of(c->fresh, last), BELOW, offset - item.offset, comment};
    }
    RX_PUSH(c->scratch, c->insertions, item);
}

/* Places the comments before `end`, where the old text has what `next` stands for. Outside the
 * scalars, a '#' after a space always starts one. */
static void pass(comment_mover *c, size_t end, anchor next) {
    for (size_t next_indent = SIZE_MAX; c->passed < end; c->passed++) {
        size_t at = c->passed;
        if (c->old.data[at] != '#' || (at && !isspace((unsigned char)c->old.data[at - 1]))) {
            continue;
        }
        next_indent =
            next_indent == SIZE_MAX ? indent_of(rx_lock_line_at(c->old, end)) : next_indent;
        rx_text line = rx_lock_line_at(c->old, at);
        size_t column = at - start_of(c->old, line);
        side where = column > indent_of(line)                       ? BESIDE
                     : column > next_indent || end == c->old.length ? BELOW
                                                                    : ABOVE;
        c->passed = end_of(c->old, line) - 1;
        place(c, rx_text_slice(c->old, at, c->passed + 1), where == ABOVE ? next : c->previous,
              where);
    }
}

static bool is_scalar(const rx_value *value) {
    return !rx_value_is(value, RX_VALUE_MAP) && !rx_value_is(value, RX_VALUE_LIST);
}

static anchor anchor_of(const rx_value *first, const rx_value *value) {
    return (anchor){first, is_scalar(value) ? value : NULL};
}

/* An item of a plain list is known by its text, and a target by its id. */
static rx_text label_of(const rx_value *item) {
    const rx_value *id = rx_value_get(item, "id");
    return rx_value_text(id ? id : item);
}

static void visit(comment_mover *c, const rx_value *old, const rx_value *now, anchor at,
                  bool has_records);

static void visit_map(comment_mover *c, const rx_value *old, const rx_value *now, anchor outer) {
    for (size_t i = 0; i < rx_value_count(old); i++) {
        const rx_value *key = rx_value_key_at(old, i);
        const char *name = rx_text_copy(c->scratch, rx_value_text(key)).data;
        const rx_value *value = rx_value_get(now, name);
        bool is_in_braces = rx_text_is(rx_value_text(key), "percent_encoded");
        anchor at = value && !is_in_braces ? anchor_of(rx_value_key(now, name), value) : outer;
        visit(c, key, NULL, at, false);
        rx_text reason = rx_lock_uncut_reason(c->old, key, rx_value_text(rx_value_at(old, i)));
        if (reason.length && rx_value_offset(rx_value_at(old, i)) <= end_of(c->old, reason)) {
            c->passed = c->passed > end_of(c->old, reason) ? c->passed : end_of(c->old, reason);
        }
        visit(c, rx_value_at(old, i), value, at,
              RX_TEXT_IS_ANY(rx_value_text(key), "files", "deployment", "entries", "results"));
    }
}

static void visit_list(comment_mover *c, const rx_value *old, const rx_value *now, anchor outer,
                       bool has_records) {
    rx_text_map by_label = {0};
    for (size_t i = 0; now && !has_records && i < rx_value_count(now); i++) {
        rx_text label = label_of(rx_value_at(now, i));
        /* A block has no line of its own to put a comment on. */
        if (label.length && rx_text_find(label, "\n") == label.length) {
            rx_text_map_put(c->scratch, &by_label, label, (void *)rx_value_at(now, i));
        }
    }
    for (size_t i = 0; i < rx_value_count(old); i++) {
        const rx_value *item = rx_value_at(old, i);
        uintptr_t address = (uintptr_t)item;
        const rx_value *next = has_records ? rx_text_map_get(&c->successors, RX_BYTES_OF(address))
                                           : rx_text_map_get(&by_label, label_of(item));
        anchor at = has_records ? (anchor){0} : outer;
        if (next) {
            at = is_scalar(next) ? anchor_of(next, next)
                                 : anchor_of(rx_value_key_at(next, 0), rx_value_at(next, 0));
        }
        if (rx_value_count(item)) {
            pass(c, rx_value_offset(rx_value_key_at(item, 0)), at);
        }
        visit(c, item, next, at, false);
    }
}

/* `now` may be NULL. Reading the lock has bounded what aliases repeat. */
static void visit(comment_mover *c, const rx_value *old, const rx_value *now, anchor at,
                  bool has_records) {
    if (rx_value_is(old, RX_VALUE_MAP)) {
        visit_map(c, old, now, at);
    } else if (rx_value_is(old, RX_VALUE_LIST)) {
        visit_list(c, old, now, at, has_records);
    } else if (rx_value_text(old).length && rx_value_offset(old) >= c->passed) {
        rx_span span = span_of(c->old, old);
        pass(c, span.start, at);
        c->passed = span.end;
        c->previous = at;
    }
}

static int by_place(const void *first, const void *second) {
    const insertion *a = first;
    const insertion *b = second;
    if (a->offset != b->offset) {
        return a->offset < b->offset ? -1 : 1;
    }
    return a->side != b->side
               ? (int)a->side - (int)b->side
               : (a->comment.data > b->comment.data) - (a->comment.data < b->comment.data);
}

static void add_lines(rx_buffer *out, rx_text text, const char *line_end) {
    for (size_t i = 0; i < text.length; i++) {
        rx_buffer_add(out,
                      text.data[i] == '\n' ? rx_text_of(line_end) : rx_text_slice(text, i, i + 1));
    }
}

/* From `start` on. The first line of the old text decides how lines end. */
static rx_text join(comment_mover *c, size_t start) {
    rx_text rest = rx_text_slice(c->old, rx_lock_line_at(c->old, 0).length, c->old.length);
    const char *line_end = rx_text_starts_with(rest, "\r\n") ? "\r\n"
                           : rx_text_starts_with(rest, "\r") ? "\r"
                                                             : "\n";
    if (c->insertions.count) {
        qsort(c->insertions.items, c->insertions.count, sizeof(insertion), by_place);
    }
    rx_buffer out = {0};
    for (size_t i = 0; i < c->insertions.count; i++) {
        insertion item = c->insertions.items[i];
        add_lines(&out, rx_text_slice(c->fresh, start, item.offset), line_end);
        rx_buffer_format(&out, "%s%*s%.*s%s", item.side == BELOW ? line_end : "", (int)item.indent,
                         "", RX_TEXT_ARGS(item.comment), item.side == ABOVE ? line_end : "");
        start = item.offset;
    }
    add_lines(&out, rx_text_slice(c->fresh, start, c->fresh.length), line_end);
    return rx_buffer_finish(&out, c->arena);
}

rx_text rx_lock_keep_comments(rx_arena *arena, const rx_source_file *file, const rx_lock *old,
                              const rx_lock *fresh, rx_text plain, rx_drifts *dropped) {
    rx_arena scratch = {0};
    comment_mover c = {arena, &scratch, file, rx_source_file_text(file), plain, .dropped = dropped};
    rx_documents documents = rx_read_yaml(&scratch, plain);
    if (!documents.error) {
        const rx_value *root = documents.roots.items[0];
        pair_entries(&c, &fresh->order.entries, rx_value_get(root, "deployment"));
        for (size_t i = 0; i < fresh->files.count; i++) {
            const rx_value *item = rx_value_at(rx_value_get(root, "files"), i);
            pair(&c, fresh->files.items[i]->written, item);
            pair_entries(&c, &fresh->files.items[i]->entries, rx_value_get(item, "entries"));
        }
        anchor top = c.previous = anchor_of(rx_value_key_at(root, 0), NULL);
        visit(&c, old->written, root, top, false);
        pass(&c, c.old.length, top);
        /* The heading is among the old comments. */
        plain = join(&c, rx_value_offset(top.first));
    }
    rx_arena_free(&scratch);
    return plain;
}
