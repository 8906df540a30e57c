/* The whole document is written from start to end. A piece that is taken from its old place, in the
 * old order, closes the current edit; all else becomes part of it. */
#include "project/edit/tree_writer.h"

#include <stdlib.h>
#include <strings.h>

#include "document/json_writer.h"
#include "document/value_writer.h"

#define SHARED "a YAML anchor, alias, tag, merge key or '?' key is part of what would change"
#define REPEATED "an object that would change has a key twice"

/* From a dash to what follows it. */
enum { ITEM_STEP = 2 };

typedef struct {
    rx_arena *arena;
    const rx_written_document *document;
    rx_site site;
    const rx_habits *habits;
    rx_overwriting result;
    rx_buffer added;
    uint32_t passed; /* of the old text */
    bool is_moved;   /* the pieces come from elsewhere */
    long shift;      /* by which their lines are then indented */
} writer;

/* Where a value goes. */
typedef struct {
    uint32_t indent, block_indent; /* of its member; of its own members, if it is a block */
    bool in_brackets, is_one_line;
    bool is_compact; /* a block starts on the line at hand */
    bool keeps_order;
} place;

/* A member, and the old one whose place it takes. */
typedef struct {
    rx_tree_member member;
    const rx_written_member *old; /* may be NULL */
    size_t rank, index;
} slot;

/* A list or map that is being written. */
typedef struct {
    const rx_tree *node;
    const rx_written_value *old; /* may be NULL */
    slot *slots;
    uint32_t indent;
    bool is_block, has_lines, is_compact, is_padded;
} collection;

static void add(writer *w, const char *text) {
    rx_buffer_add_string(&w->added, text);
}

static void add_fill(writer *w, long count) {
    for (; count > 0; count--) {
        rx_buffer_add_byte(&w->added, w->habits->fill);
    }
}

static void start_line(writer *w, uint32_t indent) {
    rx_buffer_add(&w->added, w->habits->line_end);
    add_fill(w, indent);
}

static void add_shifted(writer *w, rx_span span) {
    for (uint32_t at = span.start; at < span.end;) {
        rx_buffer_add_byte(&w->added, w->site.text.data[at++]);
        if (rx_site_starts_line(w->site, at) && !rx_site_has(w->site, at, RX_BREAKS)) {
            add_fill(w, w->shift);
            for (long i = w->shift; i < 0 && at < span.end && rx_site_has(w->site, at, RX_BLANKS);
                 i++) {
                at++;
            }
        }
    }
}

static void end_edit(writer *w, uint32_t end) {
    rx_span span = {w->passed, end};
    if (!rx_text_equal(rx_text_in(w->site.text, span), rx_buffer_text(&w->added))) {
        RX_PUSH(w->arena, w->result.edits, (rx_edit){span, rx_buffer_finish(&w->added, w->arena)});
    }
    rx_buffer_free(&w->added);
}

static void take(writer *w, rx_span span) {
    if (w->is_moved || span.start < w->passed) {
        add_shifted(w, span);
    } else if (span.start < span.end) {
        end_edit(w, span.start);
        w->passed = span.end;
    }
}

static bool is_within(uint32_t comma, rx_span span) {
    return comma && span.start <= comma && comma < span.end;
}

static void take_without(writer *w, rx_span span, uint32_t comma) {
    if (is_within(comma, span)) {
        take(w, (rx_span){span.start, comma});
        span.start = comma + 1;
    }
    take(w, span);
}

/* Whether every version of YAML takes it for this string, in brackets too. */
static bool can_be_plain(rx_text text) {
    const char *const *word = RX_NAMES("y", "n", "yes", "no", "on", "off", "true", "false", "null");
    while (*word &&
           !(strlen(*word) == text.length && !strncasecmp(*word, text.data, text.length))) {
        word++;
    }
    return !*word && rx_text_skip(text, 0, RX_NAME_BYTES "-./") == text.length && text.length &&
           !rx_byte_is_among(text.data[0], RX_DIGITS "-.");
}

static void add_string(writer *w, rx_text text, bool is_quoted) {
    bool needs_escapes = w->site.notation != RX_NOTATION_YAML;
    for (size_t i = 0; i < text.length; i++) {
        needs_escapes |= (unsigned char)text.data[i] < ' ' || (unsigned char)text.data[i] > '~';
    }
    if (!needs_escapes && !is_quoted && can_be_plain(text)) {
        rx_buffer_add(&w->added, text);
    } else if (needs_escapes || w->habits->prefers_double) {
        rx_buffer json = {0};
        rx_json_text(&json, text);
        rx_buffer_add(&w->added, rx_buffer_text(&json));
        rx_buffer_free(&json);
    } else {
        add(w, "'");
        for (size_t i = 0; i < text.length; i++) {
            add(w, text.data[i] == '\'' ? "'" : "");
            rx_buffer_add_byte(&w->added, text.data[i]);
        }
        add(w, "'");
    }
}

static bool is_same_scalar(const rx_value *value, const rx_tree *node) {
    if (rx_value_kind_of(value) != node->kind || node->kind == RX_VALUE_STRING) {
        return rx_value_is(value, node->kind) && rx_text_equal(rx_value_text(value), node->text);
    }
    rx_buffer json = {0};
    bool is_same =
        rx_json_value(&json, value, SIZE_MAX) && rx_text_equal(rx_buffer_text(&json), node->text);
    rx_buffer_free(&json);
    return is_same;
}

/* Whether the old value can be edited into `node`. */
static bool has_shape_of(const rx_written_value *old, const rx_tree *node) {
    if (node->kind < RX_VALUE_STRING) {
        return is_same_scalar(old->value, node);
    }
    return rx_value_is(old->value, node->kind) && !old->members.count == !node->members.count;
}

/* What `node` was copied from, if its text can be used there. */
static const rx_written_value *origin_of(const writer *w, const rx_tree *node, place at) {
    for (const rx_input_parts *parts = node->parts; parts; parts = parts->next) {
        const rx_written_value *old = rx_written_of(w->document, parts->part);
        if (!old || old->holds_shared || !has_shape_of(old, node) ||
            old->span.start == old->span.end) {
            continue;
        }
        bool is_free = rx_site_has(w->site, old->span.start, "\"'[{") && !old->is_block;
        bool fits =
            (is_free || old->in_brackets || !at.in_brackets) && !(at.is_one_line && old->has_lines);
        if (fits && (node->kind != RX_VALUE_STRING || is_same_scalar(old->value, node))) {
            return old;
        }
    }
    return NULL;
}

/* The member of the input that `node` was the value of; NULL unless that is in `parent`, if given.
 */
static const rx_written_member *member_of(const writer *w, const rx_tree *node,
                                          const rx_written_value *parent) {
    for (const rx_input_parts *parts = node->parts; parts; parts = parts->next) {
        const rx_written_value *old = rx_written_of(w->document, parts->part);
        if (old && old->parent && (!parent || old->parent == parent)) {
            return &old->parent->members.items[old->index];
        }
    }
    return NULL;
}

static int by_rank(const void *first, const void *second) {
    const slot *a = first;
    const slot *b = second;
    return a->rank != b->rank ? (a->rank > b->rank) - (a->rank < b->rank)
                              : (a->index > b->index) - (a->index < b->index);
}

/* By key or position, and then by origin, as for a keyword that became another. Returns false if
 * the old map has a key twice. */
static bool match_members(const writer *w, rx_arena *scratch, collection *c, bool *is_taken) {
    const rx_written_value *old = c->old;
    size_t count = c->node->members.count;
    bool is_map = c->node->kind == RX_VALUE_MAP;
    rx_text_map names = {0};
    for (size_t i = 0; is_map && i < old->members.count; i++) {
        if (!rx_text_map_put(scratch, &names, old->members.items[i].name, &old->members.items[i])) {
            return false;
        }
    }
    for (size_t i = 0; i < 2 * count; i++) {
        slot *s = &c->slots[i < count ? i : i - count];
        const rx_written_member *found = i >= count ? member_of(w, s->member.value, old)
                                         : is_map   ? rx_text_map_get(&names, s->member.key)
                                         : count == old->members.count ? &old->members.items[i]
                                                                       : NULL;
        if (found && !s->old && !is_taken[found->value->index]) {
            s->old = found;
            is_taken[found->value->index] = true;
        }
    }
    return true;
}

/* Old keywords keep their order, and new ones stand where the first was taken out. */
static void sort_members(collection *c, const bool *is_taken) {
    size_t gap = 0;
    while (gap < c->old->members.count && is_taken[gap]) {
        gap++;
    }
    for (size_t i = 0; i < c->node->members.count; i++) {
        slot *s = &c->slots[i];
        s->rank = s->old                        ? s->old->value->index
                  : gap < c->old->members.count ? gap
                  : i                           ? s[-1].rank
                                                : 0;
    }
    qsort(c->slots, c->node->members.count, sizeof *c->slots, by_rank);
}

static void keep_value(writer *w, const rx_written_value *old, const rx_tree *wanted,
                       const char *reason) {
    RX_PUSH(w->arena, w->result.kept, (rx_kept_value){old, wanted, reason});
}

static void let_go(writer *w, const rx_written_value *old) {
    if (old->holds_shared) {
        keep_value(w, old, NULL, SHARED);
    }
}

/* The comma that stands in the member's lead, or 0. */
static uint32_t leading_comma(const rx_written_member *old) {
    return old && old->value->index && is_within(old[-1].comma, old->lead) ? old[-1].comma : 0;
}

static void start_member(writer *w, const collection *c, size_t number) {
    if (c->has_lines) {
        start_line(w, c->indent);
    } else if (number ? w->habits->spaces_commas : c->is_padded) {
        add(w, " ");
    }
}

/* `source` is the member whose comments it has; may be NULL. */
static void write_lead(writer *w, const collection *c, size_t number,
                       const rx_written_member *source) {
    const rx_written_member *old = c->slots[number].old;
    bool is_on_line = c->is_block && c->is_compact && !number;
    if (old && !is_on_line &&
        (rx_has_line_break(w->site, old->lead) ||
         (!c->is_block &&
          (!number == !old->value->index || rx_comment_in(w->site, old->lead).end)))) {
        take_without(w, old->lead, number ? 0 : leading_comma(old));
        return;
    }
    if (!is_on_line) {
        start_member(w, c, number);
    }
    rx_span rest = source && c->has_lines ? source->lead : (rx_span){0};
    for (rx_span comment; (comment = rx_comment_in(w->site, rest)).end; rest.start = comment.end) {
        rx_buffer_add(&w->added, rx_text_in(w->site.text, comment));
        start_line(w, c->indent);
    }
}

static void add_comments(writer *w, rx_span rest) {
    for (rx_span comment; (comment = rx_comment_in(w->site, rest)).end; rest.start = comment.end) {
        uint32_t start = rx_site_skip_back(w->site, comment.start, RX_BLANKS);
        add(w, start < comment.start && !rx_site_starts_line(w->site, start) ? "" : " ");
        start = rx_site_starts_line(w->site, start) ? comment.start : start;
        rx_buffer_add(&w->added, rx_text_slice(w->site.text, start, comment.end));
    }
}

static void write_trail(writer *w, const collection *c, size_t number,
                        const rx_written_member *source) {
    const rx_written_member *old = c->slots[number].old;
    const rx_written_member *last =
        c->old ? &c->old->members.items[c->old->members.count - 1] : NULL;
    bool needs_comma = !c->is_block && (number + 1 < c->node->members.count
                                            ? !leading_comma(c->slots[number + 1].old)
                                            : last && is_within(last->comma, last->trail));
    if (needs_comma && !(old && is_within(old->comma, old->trail))) {
        add(w, ",");
    }
    if (old) {
        take_without(w, old->trail, needs_comma ? 0 : old->comma);
    } else if (source && c->has_lines) {
        add_comments(w, source->trail);
    }
}

static void write_value(writer *w, const rx_tree *node, const rx_written_value *old, place at);

static bool has_only_scalars(const rx_tree *node) {
    bool has_only = node->kind == RX_VALUE_LIST;
    for (size_t i = 0; has_only && i < node->members.count; i++) {
        has_only = rx_tree_at(node, i)->kind < RX_VALUE_LIST;
    }
    return has_only;
}

static bool gets_lines(const writer *w, const rx_tree *node, place at) {
    return node->members.count && !at.is_one_line &&
           (w->habits->breaks_lists || !has_only_scalars(node));
}

/* Writes the mark and a value that was not at this place. */
static void write_new_value(writer *w, const collection *c, const rx_tree *node,
                            const rx_written_member *source, place at) {
    bool is_item = c->node->kind == RX_VALUE_LIST;
    const rx_written_value *old = origin_of(w, node, at);
    bool is_block = old ? old->is_block : !at.in_brackets && gets_lines(w, node, at);
    at.is_compact = is_item;
    at.block_indent = at.indent + (is_item                       ? ITEM_STEP
                                   : node->kind == RX_VALUE_LIST ? w->habits->list_step
                                                                 : w->habits->step);
    if (is_item) {
        add(w, c->is_block ? "- " : "");
    } else {
        add(w, is_block || !w->habits->spaces_colons ? ":" : ": ");
        add_comments(w, is_block && source ? source->mark : (rx_span){0});
    }
    bool was_moved = w->is_moved;
    long shift = w->shift;
    w->is_moved = true;
    w->shift = !old       ? 0
               : is_block ? (long)at.block_indent - rx_written_members(w->document, old)->indent
                          : (long)at.indent - old->indent;
    write_value(w, node, old, at);
    w->is_moved = was_moved;
    w->shift = shift;
}

static bool is_untouched(const writer *w, const rx_tree *node, const rx_written_value *old) {
    return old && node->is_folded && node->members.folded->value == old->value && !w->is_moved &&
           !old->holds_shared;
}

static void write_member(writer *w, const collection *c, size_t number) {
    rx_tree_member member = c->slots[number].member;
    const rx_written_member *old = c->slots[number].old;
    const rx_written_member *source = old ? old : member_of(w, member.value, NULL);
    bool has_key =
        source && rx_text_equal(source->name, member.key.data ? member.key : rx_text_of(""));
    source = old || has_key ? source : NULL;
    write_lead(w, c, number, source);
    if (old && has_key) {
        take(w, old->key);
    } else if (member.key.data) {
        add_string(w, member.key, w->habits->quotes_keys);
    }
    place at = {.indent = c->indent,
                .in_brackets = !c->is_block,
                .is_one_line = !c->has_lines,
                .keeps_order = member.key.data && rx_text_is(member.key, "properties")};
    if (old && (old->value->is_shared || has_shape_of(old->value, member.value))) {
        const rx_written_member *first = is_untouched(w, member.value, old->value)
                                             ? NULL
                                             : rx_written_members(w->document, old->value);
        at.is_compact = first && first->lead.start == first->lead.end;
        take(w, old->mark);
        write_value(w, member.value, old->value, at);
    } else {
        if (old) {
            let_go(w, old->value);
        }
        write_new_value(w, c, member.value, source, at);
    }
    write_trail(w, c, number, source);
}

static collection collection_for(const writer *w, const rx_tree *node, const rx_written_value *old,
                                 place at) {
    collection c = {.node = node, .old = old, .is_compact = at.is_compact};
    if (old) {
        const rx_written_member *members = rx_written_members(w->document, old);
        long indent = members[old->members.count - 1].indent + w->shift;
        c.indent = indent > 0 ? (uint32_t)indent : 0;
        c.is_block = old->is_block;
        c.has_lines = old->has_lines;
        c.is_padded = members->lead.start < members->lead.end;
    } else {
        c.has_lines = gets_lines(w, node, at);
        c.is_block = c.has_lines && !at.in_brackets;
        c.indent = c.is_block ? at.block_indent : at.indent + (c.has_lines ? w->habits->step : 0);
        c.is_padded = node->kind == RX_VALUE_MAP ? w->habits->pads_maps : w->habits->pads_lists;
    }
    return c;
}

/* Returns false if it has to stay as it is. */
static bool fill_slots(writer *w, rx_arena *scratch, collection *c, bool keeps_order) {
    c->slots = RX_NEW_ARRAY(scratch, slot, c->node->members.count);
    for (size_t i = 0; i < c->node->members.count; i++) {
        c->slots[i] = (slot){.member = rx_tree_members(c->node)[i], .index = i};
    }
    if (!c->old) {
        return true;
    }
    bool *is_taken = RX_NEW_ARRAY(scratch, bool, c->old->members.count);
    if (!match_members(w, scratch, c, is_taken)) {
        return false;
    }
    for (size_t i = 0; i < c->old->members.count; i++) {
        if (!is_taken[i]) {
            let_go(w, c->old->members.items[i].value);
        }
    }
    if (c->node->kind == RX_VALUE_MAP && !keeps_order) {
        sort_members(c, is_taken);
    }
    return true;
}

static void write_members(writer *w, const collection *c, place at) {
    bool is_map = c->node->kind == RX_VALUE_MAP;
    if (c->old) {
        take(w, c->old->head);
    } else if (!c->is_block) {
        add(w, is_map ? "{" : "[");
    }
    for (size_t i = 0; i < c->node->members.count; i++) {
        write_member(w, c, i);
    }
    if (c->old) {
        take(w, c->old->foot);
    } else if (!c->is_block) {
        if (c->has_lines) {
            start_line(w, at.indent);
        }
        add(w, c->is_padded && !c->has_lines ? " " : "");
        add(w, is_map ? "}" : "]");
    }
}

static void write_string_over(writer *w, const rx_tree *node, const rx_written_value *old) {
    rx_edit edit = {0};
    rx_arena scratch = {0};
    if (w->is_moved ||
        rx_respell_string(&scratch, &(rx_respelling){.site = w->site, .string = old->value},
                          node->text, &edit) ||
        edit.span.start != old->span.start || edit.span.end < old->span.end) {
        add_string(w, node->text, w->habits->quotes_values);
    } else {
        /* The line breaks that end a block belong to the next member. */
        size_t excess = edit.span.end - old->span.end;
        edit.replacement.length -= excess < edit.replacement.length ? excess : 0;
        rx_buffer_add(&w->added, edit.replacement);
    }
    rx_arena_free(&scratch);
}

/* `old` is NULL, is shared, or has the shape of `node`. */
static void write_value(writer *w, const rx_tree *node, const rx_written_value *old, place at) {
    if (old && old->is_shared) {
        keep_value(w, old, node, SHARED);
        take(w, old->span);
    } else if (node->members.count && !is_untouched(w, node, old)) {
        rx_arena scratch = {0};
        collection c = collection_for(w, node, old, at);
        if (fill_slots(w, &scratch, &c, at.keeps_order)) {
            write_members(w, &c, at);
        } else if (old) {
            keep_value(w, old, node, REPEATED);
            take(w, old->span);
        }
        rx_arena_free(&scratch);
    } else if (old && node->kind == RX_VALUE_STRING && !is_same_scalar(old->value, node)) {
        write_string_over(w, node, old);
    } else if (old) {
        take(w, old->span);
    } else if (node->kind == RX_VALUE_STRING) {
        add_string(w, node->text, w->habits->quotes_values);
    } else {
        rx_write_tree(&w->added, node, RX_TREE_COMPACT);
    }
}

rx_overwriting rx_write_over(rx_arena *arena, const rx_written_document *document,
                             const rx_tree *tree) {
    const rx_written_value *root = document->root;
    writer w = {.arena = arena,
                .document = document,
                .site = document->site,
                .habits = &document->habits,
                .passed = root->span.start};
    bool stays = root->is_shared || has_shape_of(root, tree);
    write_value(&w, tree, stays ? root : NULL,
                (place){.is_compact = true, .in_brackets = !root->is_block});
    end_edit(&w, root->span.end);
    return w.result;
}
