/* What the files that rewrite a tree share.
 *
 * A node keeps its span while the author's text may still serve to spell it, and its mark while it
 * means just what was written there. NULL stands for a tree that matches no text. */
#ifndef RX_REGEX_REWRITE_DRAFT_H
#define RX_REGEX_REWRITE_DRAFT_H

#include "regex/analysis/model.h"
#include "regex/rewrite/fix.h"
#include "regex/syntax/print_targets.h"

typedef enum { RX_FRONT, RX_BACK } rx_side;

typedef struct {
    const rx_node *node;
    const char *spelling;
    rx_set members;
} rx_known_spelling;

/* How to narrow where that cannot be helped. */
typedef struct {
    bool shortens;      /* give up rare texts too, for a pattern that people can read */
    bool keeps_letters; /* a class that is cut down keeps the common alphabets */
} rx_manner;

typedef struct {
    rx_pool *pool;
    rx_arena *arena;
    const rx_fix_request *request;
    const rx_model *source;
    rx_manner manner;
    bool has_letters; /* `keeps_letters` has made a difference */

    /* What the dialects call for. */
    rx_print_targets targets;
    rx_set allowed;               /* the characters that every target can be trusted with */
    const rx_semantics *in_place; /* those of a target whose repeats leak; may be NULL */
    bool searches, leftmost_first, leaks_quotes, translates;
    RX_VECTOR(rx_known_spelling) spellings;

    /* The current attempt. */
    rx_strings changes;
    bool keeps_flags, pads, brackets_operands;
    bool too_large, unspellable;
} rx_draft;

/* try_edits.c: the fix lives in `arena`. */
rx_fix rx_try_edits(rx_arena *arena, rx_draft *draft);
/* flags.c: the pattern with `flags` written in, as rx_fix_request has them; without data if that
 * cannot be proved. */
rx_text rx_expand_flags(rx_arena *arena, const rx_query *query, const char *flags);

/* draft.c */
void rx_draft_open(rx_draft *draft, rx_pool *pool, const rx_fix_request *request,
                   const rx_model *source);
/* Takes effect from the next attempt on. */
void rx_set_manner(rx_draft *draft, rx_manner manner);
/* Adds a phrase to the summary, once. */
void rx_note_change(rx_draft *draft, const char *change);
/* The texts that `tree` matches as a whole. */
const rx_term *rx_texts_of(rx_draft *draft, const rx_node *tree);

/* tree.c: new nodes, which take and may give NULL. */
/* The copy shares its list of children with `node`. */
rx_node *rx_shallow_copy(rx_draft *draft, const rx_node *node);
const rx_node *rx_make_empty(rx_draft *draft);
/* With `like`, which may be NULL, it keeps what it can of that node's spelling. */
const rx_node *rx_make_set(rx_draft *draft, rx_set set, const rx_node *like);
const rx_node *rx_make_sequence(rx_draft *draft, rx_nodes items);
/* The sequence that has `edge` on `side` of `rest`. */
const rx_node *rx_make_pair(rx_draft *draft, const rx_node *edge, const rx_node *rest,
                            rx_side side);
const rx_node *rx_make_choice(rx_draft *draft, rx_nodes branches);
const rx_node *rx_make_repeat(rx_draft *draft, const rx_node *body, uint32_t min, uint32_t max);
/* `repeat`, which has a round at least, with `round` in place of the one on `side`. */
const rx_node *rx_peel_round(rx_draft *draft, const rx_node *repeat, const rx_node *round,
                             rx_side side);
/* `parent` with other children, or with one other child. */
const rx_node *rx_remake(rx_draft *draft, const rx_node *parent, rx_nodes children);
const rx_node *rx_remake_child(rx_draft *draft, const rx_node *parent, size_t index,
                               const rx_node *child);
/* The index of the child that is `nth` from `side`. */
size_t rx_index_from(const rx_node *parent, rx_side side, size_t nth);

typedef const rx_node *rx_rewriter(rx_draft *draft, const rx_node *node);
/* Rewrites every node, children first. The first leaves the inside of look-arounds as it is. */
const rx_node *rx_map_tree(rx_draft *draft, const rx_node *tree, rx_rewriter *rewriter);
const rx_node *rx_map_all(rx_draft *draft, const rx_node *tree, rx_rewriter *rewriter);

/* The edits. Each may give NULL, and takes it too unless it is an rx_rewriter. */

/* characters.c: the first is for a source that reads UTF-16. */
rx_rewriter rx_join_code_units, rx_keep_allowed;
/* Takes the dot in a name such as example.com for a full stop. */
rx_rewriter rx_escape_dots;
/* edges.c: the first gives a tree for the whole value, without outer anchors. */
const rx_node *rx_open_edges(rx_draft *draft, const rx_node *tree);
/* Whether a search reads as one for a prefix, a suffix or something that the value contains, so
 * that anchors would leave hardly any of the values that were meant. */
bool rx_describes_part(const rx_node *tree);
/* Whether a search plainly is for the whole value, and lacks the anchors for that. */
bool rx_describes_whole(const rx_node *tree);
const rx_node *rx_add_anchor(rx_draft *draft, const rx_node *tree, rx_side side);
/* Makes every match that is not empty go on to the end of the text. */
const rx_node *rx_force_end(rx_draft *draft, const rx_node *tree);
/* order.c */
rx_rewriter rx_drop_laziness, rx_put_longer_first;
/* repeats.c: these two are for a draft that has `in_place`. */
rx_rewriter rx_seal_repeat, rx_peel_large_repeat;
/* Drops each large maximum that makes no difference. After padding, an engine that builds its whole
 * automaton would need a state for each set of counts. */
const rx_node *rx_open_counts(rx_draft *draft, const rx_node *tree);
/* lengths.c: for a tree without assertions. May set `too_large`. */
const rx_node *rx_fit_lengths(rx_draft *draft, const rx_node *tree, rx_width lengths);
/* rebuild.c: the allowed texts of a tree for the whole value, without assertions or atomic groups.
 * May set `too_large`. */
const rx_node *rx_rebuild(rx_draft *draft, const rx_node *tree);
/* tighten.c: both drop some of the texts that the assertions rule out, and no others. The first
 * writes each look at one character into its neighbour. */
rx_rewriter rx_inline_lookarounds;
const rx_node *rx_tighten(rx_draft *draft, const rx_node *plain, const rx_node *exact);
/* respell.c: the second gives nodes their `spelling`, and may set `unspellable`. */
rx_rewriter rx_drop_flags, rx_respell;
/* respell_set.c: a spelling of all of a set node's members, or of as many as is short. */
rx_known_spelling rx_respell_set(rx_draft *draft, const rx_node *node);

/* The author's text in `span`, with a NUL after it; NULL if it is empty or holds a NUL. */
const char *rx_written_in(rx_draft *draft, rx_span span);

#endif
