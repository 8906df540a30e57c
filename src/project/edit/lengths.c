/* Takes minLength and maxLength out of a schema as it is written. */
#include "base/memory.h"
#include "project/edit/editor.h"

#define NONE UINT32_MAX

typedef struct {
    rx_arena *arena;
    rx_site site;
    const rx_value *schema;
    rx_edits cuts;
} cutter;

/* The index of the only member called `name`; NONE if there is none, or `*is_repeated` is set. */
static uint32_t find_member(const rx_value *map, const char *name, bool *is_repeated) {
    uint32_t found = NONE;
    for (uint32_t i = 0; i < rx_value_count(map); i++) {
        if (rx_text_is(rx_value_text(rx_value_key_at(map, i)), name)) {
            *is_repeated = *is_repeated || found != NONE;
            found = i;
        }
    }
    return found;
}

static uint32_t key_start(const cutter *c, uint32_t index) {
    return (uint32_t)rx_value_offset(rx_value_key_at(c->schema, index));
}

/* Where the member's value starts; NONE unless it follows a simple key. */
static uint32_t value_start(const cutter *c, uint32_t index) {
    uint32_t at = rx_site_skip(c->site, key_start(c, index), "\"'" RX_NAME_BYTES);
    at = rx_site_skip(c->site, at, RX_BLANKS RX_BREAKS);
    return rx_site_has(c->site, at, ":") ? rx_site_skip(c->site, at + 1, RX_BLANKS RX_BREAKS)
                                         : NONE;
}

/* Not through an alias, nor under an anchor, which other schemas may have too. */
static bool owns_value(const cutter *c, uint32_t index) {
    uint32_t at = value_start(c, index);
    uint32_t offset = (uint32_t)rx_value_offset(rx_value_at(c->schema, index));
    while (at < offset && !rx_site_has(c->site, at, "&*,}")) {
        uint32_t after = rx_site_skip_layout(c->site, at);
        at = after > at ? after : at + 1;
    }
    return at == offset;
}

/* From the key to the end of a number. Empty if it is anything else. */
static rx_span member_span(const cutter *c, uint32_t index) {
    uint32_t start = value_start(c, index);
    const rx_value *value = rx_value_at(c->schema, index);
    if (start != rx_value_offset(value) || !rx_value_is(value, RX_VALUE_NUMBER)) {
        return (rx_span){0};
    }
    uint32_t end = rx_site_skip(c->site, start, "+-." RX_NAME_BYTES);
    return end > start ? (rx_span){key_start(c, index), end} : (rx_span){0};
}

static void cut(cutter *c, uint32_t start, uint32_t end) {
    RX_PUSH(c->arena, c->cuts, (rx_edit){{start, end}, rx_text_of("")});
}

static bool is_cut(const cutter *c, uint32_t at) {
    for (size_t i = 0; i < c->cuts.count; i++) {
        if (c->cuts.items[i].span.start <= at && at < c->cuts.items[i].span.end) {
            return true;
        }
    }
    return false;
}

static bool ends_line(rx_site site, uint32_t at) {
    return at == site.text.length || rx_site_has(site, at, RX_BREAKS);
}

/* The last comma in JSON from `at` to `end` that is not cut; NONE if there is none. */
static uint32_t last_json_comma(const cutter *c, uint32_t at, uint32_t end) {
    uint32_t comma = NONE;
    for (; (at = rx_site_skip_layout(c->site, at)) < end; at++) {
        if (rx_site_has(c->site, at, ",") && !is_cut(c, at)) {
            comma = at;
        } else if (rx_site_has(c->site, at, "\"")) {
            for (at++; at < end && !rx_site_has(c->site, at, "\""); at++) {
                at += rx_site_has(c->site, at, "\\");
            }
        }
    }
    return comma;
}

/* The comma before the member at `start`. Where a trailing comma is allowed, gives up with NONE
 * rather than take one that may be in a comment. */
static uint32_t comma_before(const cutter *c, uint32_t start) {
    if (c->site.notation == RX_NOTATION_JSON) {
        return last_json_comma(c, (uint32_t)rx_value_offset(c->schema), start);
    }
    bool is_on_other_line = false;
    while (start &&
           (is_cut(c, start - 1) || rx_site_has(c->site, start - 1, RX_BLANKS RX_BREAKS))) {
        is_on_other_line |= rx_site_has(c->site, --start, RX_BREAKS);
    }
    for (uint32_t at = start; is_on_other_line && !rx_site_starts_line(c->site, at); at--) {
        if (rx_site_has(c->site, at - 1, "#")) {
            return NONE;
        }
    }
    return start && rx_site_has(c->site, start - 1, ",") ? start - 1 : NONE;
}

static bool cut_between_brackets(cutter *c, rx_span member) {
    uint32_t next = rx_site_skip_layout(c->site, member.end);
    uint32_t before = rx_site_skip_back(c->site, member.start, RX_BLANKS);
    if (!rx_site_has(c->site, next, ",})") ||
        !(rx_site_starts_line(c->site, before) || rx_site_has(c->site, before - 1, ",{(/"))) {
        return false;
    }
    bool has_comma = rx_site_has(c->site, next, ",");
    if (has_comma && next == rx_site_skip(c->site, member.end, RX_BLANKS)) {
        cut(c, member.start, rx_site_skip(c->site, next + 1, RX_BLANKS));
        return true;
    }
    uint32_t comma = comma_before(c, member.start);
    cut(c, member.start, member.end);
    if (comma != NONE) {
        uint32_t after = rx_site_skip(c->site, comma + 1, RX_BLANKS);
        cut(c, comma, after == member.start || is_cut(c, after) ? after : comma + 1);
    } else if (has_comma) {
        cut(c, next, rx_site_skip(c->site, next + 1, RX_BLANKS));
    }
    return true;
}

/* After "- ", the next key moves up to take the member's place, unless a comment is in the way. */
static bool cut_from_block(cutter *c, rx_span member) {
    uint32_t before = rx_site_skip_back(c->site, member.start, RX_BLANKS);
    uint32_t after = rx_site_skip(c->site, member.end, RX_BLANKS);
    uint32_t next = rx_site_skip(c->site, after, RX_BLANKS RX_BREAKS);
    if (!rx_site_starts_line(c->site, rx_site_skip_back(c->site, before, "- ")) ||
        !(ends_line(c->site, after) || rx_site_has(c->site, after, "#"))) {
        return false;
    }
    bool moves_up = (!rx_site_starts_line(c->site, before) || is_cut(c, member.start - 1)) &&
                    !rx_site_has(c->site, next, "#");
    cut(c, member.start, moves_up ? next : after);
    return true;
}

static void join_cuts(rx_edits *cuts) {
    rx_sort_edits(*cuts);
    size_t count = 0;
    for (size_t i = 0; i < cuts->count; i++) {
        rx_span span = cuts->items[i].span;
        rx_span *last = count ? &cuts->items[count - 1].span : NULL;
        if (last && span.start <= last->end) {
            last->end = span.end > last->end ? span.end : last->end;
        } else {
            cuts->items[count++].span = span;
        }
    }
    cuts->count = count;
}

static uint32_t after_break(rx_site site, uint32_t at) {
    return at + 1 + (rx_site_has(site, at, "\r") && rx_site_has(site, at + 1, "\n"));
}

/* Leaves neither an empty line nor blanks at the end of one. */
static rx_span tidied(rx_site site, rx_span span) {
    uint32_t before = rx_site_skip_back(site, span.start, RX_BLANKS);
    uint32_t after = rx_site_skip(site, span.end, RX_BLANKS);
    if (!ends_line(site, after)) {
        return rx_site_starts_line(site, before) ? (rx_span){span.start, after} : span;
    }
    bool takes_break = rx_site_starts_line(site, before) && after < site.text.length;
    return (rx_span){before, takes_break ? after_break(site, after) : after};
}

static void tidy_cuts(cutter *c) {
    join_cuts(&c->cuts);
    for (size_t i = 0; i < c->cuts.count; i++) {
        c->cuts.items[i].span = tidied(c->site, c->cuts.items[i].span);
    }
    join_cuts(&c->cuts);
    /* A file that lacked a final line break still does. */
    rx_span *last = &c->cuts.items[c->cuts.count - 1].span;
    if (last->end == c->site.text.length && !rx_site_starts_line(c->site, last->end)) {
        last->start -= last->start && rx_site_has(c->site, last->start - 1, "\n");
        last->start -= last->start && rx_site_has(c->site, last->start - 1, "\r");
    }
}

/* Whether the pattern and the lengths are written in this schema, and serve no other. A schema
 * in source code is an object, which another file may copy and change. */
static bool is_self_contained(const cutter *c, const rx_entry *entry) {
    if (entry->in_code || !rx_value_is(c->schema, RX_VALUE_MAP) ||
        rx_value_shares_members(c->schema) || entry->context == RX_CONTEXT_PATTERN_PROPERTIES) {
        return false;
    }
    bool is_repeated = false;
    uint32_t pattern = find_member(c->schema, "pattern", &is_repeated);
    return pattern != NONE && !is_repeated && owns_value(c, pattern);
}

/* The call goes with the layout before it, unless a comment may end there. */
static void cut_call(cutter *c, rx_span call) {
    uint32_t start = rx_site_skip_back(c->site, call.start, RX_BLANKS RX_BREAKS);
    uint32_t line = start;
    while (!rx_site_starts_line(c->site, line)) {
        line--;
    }
    bool is_after_comment = rx_text_contains(rx_text_slice(c->site.text, line, start), "//");
    cut(c, is_after_comment ? call.start : start, call.end);
}

static bool cut_from_field(cutter *c, const rx_entry *entry) {
    rx_field_lengths lengths;
    if (!rx_find_field_lengths(entry, &lengths) || lengths.has_messages) {
        return false;
    }
    for (size_t i = 0; i < RX_COUNT(lengths.spans); i++) {
        rx_span span = lengths.spans[i];
        if (span.end && entry->notation == RX_NOTATION_JAVASCRIPT) {
            cut_call(c, span);
        } else if (span.end && !cut_between_brackets(c, span)) {
            return false;
        }
    }
    if (c->cuts.count) {
        tidy_cuts(c);
    }
    return true;
}

bool rx_cut_lengths(rx_arena *arena, const rx_entry *entry, rx_edits *cuts) {
    cutter c = {.arena = arena, .site = rx_site_of_pattern(entry), .schema = entry->schema};
    if (entry->is_model_field && entry->in_code) {
        bool is_possible = cut_from_field(&c, entry);
        *cuts = is_possible ? c.cuts : (rx_edits){0};
        return is_possible;
    }
    if (!entry->written || !is_self_contained(&c, entry)) {
        return false;
    }
    bool is_repeated = false;
    uint32_t members[] = {find_member(c.schema, "minLength", &is_repeated),
                          find_member(c.schema, "maxLength", &is_repeated)};
    bool is_swapped = members[0] != NONE && members[1] != NONE &&
                      key_start(&c, members[1]) < key_start(&c, members[0]);
    bool is_block =
        c.site.notation == RX_NOTATION_YAML && !rx_site_has(c.site, rx_value_offset(c.schema), "{");
    for (size_t i = 0; i < RX_COUNT(members); i++) {
        uint32_t index = members[i ^ is_swapped];
        if (index == NONE) {
            continue;
        }
        rx_span member = member_span(&c, index);
        if (is_repeated || !member.end ||
            !(is_block ? cut_from_block(&c, member) : cut_between_brackets(&c, member))) {
            return false;
        }
    }
    if (c.cuts.count) {
        tidy_cuts(&c);
    }
    *cuts = c.cuts;
    return true;
}

bool rx_can_drop_lengths(const rx_entry *entry) {
    rx_arena scratch = {0};
    rx_edits cuts = {0};
    bool can = rx_cut_lengths(&scratch, entry, &cuts);
    rx_arena_free(&scratch);
    return can;
}
