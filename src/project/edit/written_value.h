/* Which bytes of a JSON or YAML document belong to each value, and the document's habits. */
#ifndef RX_PROJECT_EDIT_WRITTEN_VALUE_H
#define RX_PROJECT_EDIT_WRITTEN_VALUE_H

#include "adapt/tree.h"
#include "project/edit/editor.h"

typedef struct rx_written_value rx_written_value;

/* Its bytes are the lead, the key, the mark, the value and the trail, without gaps. */
typedef struct {
    rx_span lead;   /* line breaks, comments and indentation */
    rx_span key;    /* empty in a list */
    rx_span mark;   /* the colon or the dash, and what stands around that */
    rx_span trail;  /* a comma and a comment on the value's last line */
    uint32_t comma; /* the one after it, which may be in the next lead; 0 if there is none */
    uint32_t indent;
    rx_text name;
    rx_written_value *value;
} rx_written_member;

struct rx_written_value {
    const rx_value *value;
    const rx_written_value *parent;
    uint32_t index;
    rx_span span;       /* of a block, from its first lead to its last trail */
    rx_span head, foot; /* the brackets, with what stands between them and the members */
    uint32_t indent;    /* of the member that it is the value of */
    bool is_block, in_brackets;
    bool has_lines;    /* its members start lines */
    bool is_shared;    /* an alias, or it has an anchor, a tag, a merge key or a "?" key */
    bool holds_shared; /* it or a part of it is */
    /* A short value without comments or shared parts has `items` only from rx_written_members on.
     */
    struct {
        rx_written_member *items;
        size_t count;
    } members;
    uint32_t start, line_start, line_indent; /* private: to read them from */
};

typedef struct {
    rx_span span;
    const rx_written_value *owner;
} rx_written_comment;

/* How new text should look. Indents count bytes of `fill`. */
typedef struct {
    rx_text line_end;
    char fill;
    uint32_t step, list_step; /* the second is from a key to the dashes below it */
    bool spaces_colons, spaces_commas, pads_maps, pads_lists;
    bool breaks_lists; /* of scalars, into lines */
    bool quotes_keys, quotes_values, prefers_double;
} rx_habits;

typedef struct {
    rx_arena *arena;
    rx_site site;
    const rx_written_value *root;
    RX_VECTOR(rx_written_comment) comments;
    rx_text_map by_value; /* of the values that have an anchor, and those within them */
    rx_habits habits;
} rx_written_document;

/* `root` was read from the site. The result lives in `arena`. Rare forms of YAML count as shared.
 */
rx_written_document rx_read_written(rx_arena *arena, rx_site site, const rx_value *root);
/* NULL if `node` has none. */
const rx_written_member *rx_written_members(const rx_written_document *document,
                                            const rx_written_value *node);
/* NULL if the document does not spell it. */
const rx_written_value *rx_written_of(const rx_written_document *document,
                                      const rx_input_part *part);
/* The first comment in a lead, a mark or a trail; empty if it has none. */
rx_span rx_comment_in(rx_site site, rx_span gap);
bool rx_has_line_break(rx_site site, rx_span span);

#endif
