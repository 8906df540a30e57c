/* The values say where things start; the text between them is read here. */
#include "project/edit/written_value.h"

/* A longer value keeps its members. When one is read again, half its own length takes the place of
 * this, so no byte is read often. */
enum { MOST_UNLISTED_BYTES = 4096 };

/* That of the first indented block in the text. */
typedef struct {
    bool is_set, has_tabs;
    uint32_t offset, width;
} indent_step;

/* Each count is positive if most places have the habit. */
typedef struct {
    rx_site site;
    long colons, commas, maps, lists, broken_lists, keys, values, doubles;
    indent_step step, list_step;
} votes;

typedef struct {
    rx_arena *arena;
    rx_written_document *document;
    rx_site site;
    votes *votes; /* NULL when a value is read again */
    uint32_t at, line_start, line_indent;
    uint32_t most_unlisted;
    bool in_shared;
} reader;

static bool is_at(const reader *r, const char *bytes) {
    return rx_site_has(r->site, r->at, bytes);
}

static bool is_yaml(const reader *r) {
    return r->site.notation == RX_NOTATION_YAML;
}

/* `at` itself if no comment starts there. */
static uint32_t comment_end(rx_site site, uint32_t at) {
    if (!rx_site_has(site, at, site.notation == RX_NOTATION_YAML ? "#" : "/")) {
        return at;
    }
    rx_text rest = rx_text_slice(site.text, at, site.text.length);
    return rx_text_starts_with(rest, "/*")
               ? at + 4 + (uint32_t)rx_text_find(rx_text_slice(rest, 2, rest.length), "*/")
               : rx_site_line_end(site, at);
}

rx_span rx_comment_in(rx_site site, rx_span gap) {
    while (gap.start < gap.end && comment_end(site, gap.start) == gap.start) {
        gap.start++;
    }
    return gap.start < gap.end ? (rx_span){gap.start, comment_end(site, gap.start)} : (rx_span){0};
}

bool rx_has_line_break(rx_site site, rx_span span) {
    return rx_text_skip_to(rx_text_slice(site.text, 0, span.end), span.start, RX_BREAKS) < span.end;
}

/* The reader looks ahead, so it may meet a comment twice. */
static void note_comment(reader *r, const rx_written_value *owner, rx_span span) {
    size_t count = r->document->comments.count;
    if (span.start < span.end &&
        (!count || r->document->comments.items[count - 1].span.end <= span.start)) {
        RX_PUSH(r->arena, r->document->comments, (rx_written_comment){span, owner});
    }
}

/* Passes blanks and comments. Returns whether the line ends there. */
static bool pass_in_line(reader *r, const rx_written_value *owner) {
    for (uint32_t start = UINT32_MAX; start != r->at;) {
        start = rx_site_skip(r->site, r->at, RX_BLANKS);
        r->at = comment_end(r->site, start);
        note_comment(r, owner, (rx_span){start, r->at});
    }
    return is_at(r, RX_BREAKS) || r->at >= r->site.text.length;
}

static void pass_layout(reader *r, const rx_written_value *owner) {
    while (pass_in_line(r, owner) && r->at < r->site.text.length) {
        r->line_start = ++r->at;
        r->line_indent = rx_site_skip(r->site, r->at, RX_BLANKS) - r->at;
    }
}

static void pass_word(reader *r, bool in_brackets) {
    r->at = (uint32_t)rx_text_skip_to(
        r->site.text, r->at, in_brackets ? RX_BLANKS RX_BREAKS ",]}" : RX_BLANKS RX_BREAKS);
}

static void pass_scalar(reader *r, const rx_written_value *owner, const rx_value *scalar) {
    uint32_t length = (uint32_t)rx_value_text(scalar).length;
    char first = rx_byte_at(r->site.text, r->at);
    if (is_at(r, "\"'")) {
        while (++r->at < r->site.text.length) {
            char byte = r->site.text.data[r->at];
            bool is_doubled = byte == '\'' && rx_site_has(r->site, r->at + 1, "'");
            if (first == '"' ? byte == '\\' : is_doubled) {
                r->at++;
            } else if (byte == first) {
                break;
            }
        }
        r->at++;
    } else if (!rx_value_is(scalar, RX_VALUE_STRING)) {
        r->at += length;
    } else {
        if (is_at(r, "|>")) {
            pass_word(r, false);
            pass_in_line(r, owner);
        }
        uint32_t end = rx_value_locate(scalar, r->site.text, (rx_span){0, length}).end;
        end = rx_site_skip_back(r->site, end, RX_BLANKS RX_BREAKS);
        /* A block's text may end with blanks. */
        end = first == '|' || first == '>' ? rx_site_line_end(r->site, end) : end;
        r->at = end > r->at ? end : r->at;
    }
}

/* The members that a merge key brings are not written here. Returns whether one is next. */
static bool pass_merge_key(reader *r, rx_written_value *map, uint32_t column) {
    bool is_next = rx_value_is(map->value, RX_VALUE_MAP) && rx_value_shares_members(map->value) &&
                   is_at(r, "<") && (!map->is_block || r->at - r->line_start == column);
    if (is_next) {
        map->is_shared = true;
        r->at = (uint32_t)rx_text_skip_to(r->site.text, r->at, map->is_block ? RX_BREAKS : ",}");
    }
    return is_next;
}

/* Goes to the next member, or to the closing bracket. */
static void pass_lead(reader *r, rx_written_value *node, uint32_t column) {
    do {
        pass_layout(r, node);
        if (!node->is_block && is_at(r, ",")) {
            if (node->members.count) {
                node->members.items[node->members.count - 1].comma = r->at;
            }
            r->at++;
            pass_layout(r, node);
        }
    } while (pass_merge_key(r, node, column));
}

/* A comment before the next member of the same line belongs to that one. */
static rx_span read_trail(reader *r, const rx_written_value *node, uint32_t *comma) {
    rx_span trail = {r->at, r->at};
    bool ends_line = pass_in_line(r, node);
    if (!node->is_block && is_at(r, ",")) {
        *comma = r->at;
        trail.end = ++r->at;
        ends_line = pass_in_line(r, node);
    }
    r->at = trail.end = ends_line ? r->at : trail.end;
    return trail;
}

static long vote(bool has_habit) {
    return has_habit ? 1 : -1;
}

static void note_steps(votes *v, const rx_written_value *node) {
    const rx_written_member *first = node->members.items;
    if (!rx_has_line_break(v->site, first->lead) || first->indent < node->indent) {
        return;
    }
    bool is_of_list = node->is_block && rx_value_is(node->value, RX_VALUE_LIST);
    indent_step *known = is_of_list ? &v->list_step : &v->step;
    if ((is_of_list || first->indent > node->indent) &&
        (!known->is_set || first->lead.start <= known->offset)) {
        *known = (indent_step){true, rx_site_has(v->site, first->key.start - 1, "\t"),
                               first->lead.start, first->indent - node->indent};
    }
}

/* For `node` alone, while it has its members. */
static void count_votes(votes *v, const rx_written_value *node) {
    bool is_map = rx_value_is(node->value, RX_VALUE_MAP);
    if (rx_value_is(node->value, RX_VALUE_STRING)) {
        /* Other strings may need their quotes. */
        bool is_word = rx_text_skip(rx_value_text(node->value), 0, RX_NAME_BYTES) ==
                       rx_value_text(node->value).length;
        bool is_quoted = rx_site_has(v->site, node->span.start, "\"'");
        v->values += is_word ? vote(is_quoted) : 0;
        v->doubles += is_quoted ? vote(rx_site_has(v->site, node->span.start, "\"")) : 0;
    }
    for (size_t i = 0; i < node->members.count; i++) {
        const rx_written_member *member = &node->members.items[i];
        if (!i) {
            note_steps(v, node);
            v->broken_lists += is_map || member->value->members.count ? 0 : vote(node->has_lines);
        }
        if (!node->has_lines) {
            long *habit = i ? &v->commas : is_map ? &v->maps : &v->lists;
            *habit += vote(member->lead.start < member->lead.end);
        }
        if (is_map) {
            v->colons += vote(member->mark.end - member->mark.start > 1);
            v->keys += vote(rx_site_has(v->site, member->key.start, "\"'"));
        }
    }
}

static rx_habits habits_of(const votes *v) {
    rx_site site = v->site;
    rx_text rest = rx_text_slice(site.text, rx_site_line_end(site, 0), site.text.length);
    rx_habits habits = {.fill = v->step.has_tabs ? '\t' : ' ',
                        .line_end = rx_text_of(rx_text_starts_with(rest, "\r\n") ? "\r\n"
                                               : rx_text_starts_with(rest, "\r") ? "\r"
                                                                                 : "\n")};
    habits.step = v->step.is_set ? v->step.width : 2;
    habits.list_step = v->list_step.is_set ? v->list_step.width : habits.step;
    habits.spaces_colons = v->colons >= 0 || site.notation == RX_NOTATION_YAML;
    habits.spaces_commas = v->commas ? v->commas > 0 : habits.spaces_colons;
    habits.pads_maps = v->maps > 0;
    habits.pads_lists = v->lists > 0;
    habits.breaks_lists = v->broken_lists > 0;
    habits.quotes_keys = v->keys > 0;
    habits.quotes_values = v->values > 0;
    habits.prefers_double = v->doubles > 0;
    return habits;
}

static bool is_left_empty(const rx_value *value) {
    return rx_value_is(value, RX_VALUE_NULL) && !rx_value_text(value).length;
}

static void read_value(reader *r, rx_written_value *node);

static void read_member(reader *r, rx_written_value *node, size_t index, uint32_t lead_start) {
    const rx_value *key =
        rx_value_is(node->value, RX_VALUE_MAP) ? rx_value_key_at(node->value, index) : NULL;
    if (key && rx_value_offset(key) != r->at) {
        node->is_shared = true;
        r->at = (uint32_t)rx_value_offset(key);
    }
    rx_written_member member = {.lead = {lead_start, r->at},
                                .key = {r->at, r->at},
                                .indent = node->is_block ? r->at - r->line_start : r->line_indent,
                                .name = rx_value_name_at(node->value, index),
                                .value = RX_NEW(r->arena, rx_written_value)};
    if (key) {
        pass_scalar(r, node, key);
        member.key.end = r->at;
        pass_layout(r, node);
    }
    if (key || node->is_block) {
        bool has_mark = is_at(r, key ? ":" : "-");
        node->is_shared |= !has_mark;
        r->at += has_mark;
    }
    *member.value = (rx_written_value){.value = rx_value_at(node->value, index),
                                       .parent = node,
                                       .index = (uint32_t)node->members.count,
                                       .indent = member.indent,
                                       .in_brackets = !node->is_block};
    read_value(r, member.value);
    member.mark = (rx_span){member.key.end, member.value->span.start};
    member.trail = read_trail(r, node, &member.comma);
    node->holds_shared |= member.value->holds_shared;
    node->has_lines |= node->is_block || rx_has_line_break(r->site, member.lead);
    node->members.items[node->members.count++] = member;
}

static void read_members(reader *r, rx_written_value *node) {
    bool is_map = rx_value_is(node->value, RX_VALUE_MAP);
    uint32_t column = r->at - r->line_start;
    uint32_t comma = 0;
    node->members.count = 0;
    node->members.items = RX_NEW_ARRAY(r->arena, rx_written_member, rx_value_count(node->value));
    if (!node->is_block) {
        r->at++;
        node->head = (rx_span){node->span.start, read_trail(r, node, &comma).end};
    }
    for (size_t i = 0; i < rx_value_count(node->value); i++) {
        if (is_map && rx_value_offset(rx_value_key_at(node->value, i)) < r->at) {
            node->is_shared = true;
            continue;
        }
        uint32_t lead_start = node->is_block && !node->members.count ? node->span.start : r->at;
        pass_lead(r, node, column);
        read_member(r, node, i, lead_start);
    }
    if (!node->is_block) {
        node->foot.start = r->at;
        pass_lead(r, node, column);
        node->foot.end = r->at += is_at(r, "]}");
        return;
    }
    for (reader ahead = *r; node->is_shared; *r = ahead) {
        pass_layout(&ahead, node);
        if (!pass_merge_key(&ahead, node, column)) {
            break;
        }
    }
}

static void read_value(reader *r, rx_written_value *node) {
    rx_value_kind kind = rx_value_kind_of(node->value);
    node->span = (rx_span){r->at, r->at};
    if (is_left_empty(node->value)) {
        return;
    }
    uint32_t line_end = 0;
    bool was_in_shared = r->in_shared;
    for (bool has_property = true; has_property;) {
        pass_in_line(r, node);
        line_end = r->at;
        pass_layout(r, node);
        has_property = is_yaml(r) && is_at(r, "&!");
        node->is_shared |= has_property;
        if (has_property) {
            pass_word(r, node->in_brackets);
        }
    }
    node->span.start = node->start = r->at;
    node->line_start = r->line_start;
    node->line_indent = r->line_indent;
    r->in_shared |= node->is_shared;
    const rx_arena before = *r->arena;
    size_t comments = r->document->comments.count;
    if (is_yaml(r) && is_at(r, "*") && rx_value_offset(node->value) < r->at) {
        node->is_shared = true;
        pass_word(r, node->in_brackets);
    } else if (kind < RX_VALUE_LIST) {
        pass_scalar(r, node, node->value);
    } else {
        node->is_block = !is_at(r, kind == RX_VALUE_MAP ? "{" : "[");
        node->is_shared |= node->is_block && node->in_brackets;
        node->span.start = node->is_block && node->parent ? line_end : r->at;
        read_members(r, node);
    }
    node->span.end = r->at;
    node->holds_shared |= node->is_shared;
    if (r->votes) {
        count_votes(r->votes, node);
    }
    if (r->in_shared) {
        uintptr_t address = (uintptr_t)node->value;
        rx_text_map_put(r->arena, &r->document->by_value, RX_BYTES_OF(address), node);
    } else if (!node->holds_shared && comments == r->document->comments.count &&
               node->span.end - node->span.start <= r->most_unlisted) {
        rx_arena_rewind(r->arena, before);
        node->members.items = NULL;
    }
    r->in_shared = was_in_shared;
}

rx_written_document rx_read_written(rx_arena *arena, rx_site site, const rx_value *root) {
    rx_written_value *node = RX_NEW(arena, rx_written_value);
    rx_written_document document = {.arena = arena, .site = site, .root = node};
    votes v = {.site = site};
    reader r = {.arena = arena,
                .document = &document,
                .site = site,
                .votes = &v,
                .most_unlisted = MOST_UNLISTED_BYTES};
    node->value = root;
    r.line_indent = rx_site_skip(site, 0, RX_BLANKS);
    pass_layout(&r, node);
    while (is_yaml(&r) && r.at < rx_value_offset(root) && is_at(&r, "%-")) {
        r.at = is_at(&r, "%") ? rx_site_line_end(site, r.at) : rx_site_skip(site, r.at, "-");
        pass_layout(&r, node);
    }
    read_value(&r, node);
    pass_layout(&r, node);
    document.habits = habits_of(&v);
    return document;
}

const rx_written_member *rx_written_members(const rx_written_document *document,
                                            const rx_written_value *node) {
    if (node->members.count && !node->members.items) {
        reader r = {.arena = document->arena,
                    .document = &(rx_written_document){0},
                    .site = document->site,
                    .at = node->start,
                    .line_start = node->line_start,
                    .line_indent = node->line_indent,
                    .most_unlisted = (node->span.end - node->span.start) / 2};
        read_members(&r, (rx_written_value *)node);
    }
    return node->members.count ? node->members.items : NULL;
}

/* The members that a merge key brings are not written, so the others may stand earlier. */
static const rx_written_value *member_with(const rx_written_document *document,
                                           const rx_written_value *holder,
                                           const rx_input_part *part) {
    const rx_written_member *members = rx_written_members(document, holder);
    size_t count = holder->members.count;
    size_t unwritten = rx_value_count(holder->value) - count;
    for (size_t i = part->index > unwritten ? part->index - unwritten : 0;
         i <= part->index && i < count; i++) {
        if (members[i].value->value == part->value) {
            return members[i].value;
        }
    }
    return NULL;
}

const rx_written_value *rx_written_of(const rx_written_document *document,
                                      const rx_input_part *part) {
    uintptr_t address = (uintptr_t)part->value;
    const rx_written_value *found = rx_text_map_get(&document->by_value, RX_BYTES_OF(address));
    if (found || part->value == document->root->value) {
        return found ? found : document->root;
    }
    const rx_written_value *holder = part->parent ? rx_written_of(document, part->parent) : NULL;
    found = holder ? member_with(document, holder, part) : NULL;
    return found && !is_left_empty(found->value) ? found : NULL;
}
