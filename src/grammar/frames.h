/* What is left to do after a terminal: a stack of frames, of which equal ones have one number. A
 * grammar that is regular as it is written thus has finitely many. */
#ifndef RX_GRAMMAR_FRAMES_H
#define RX_GRAMMAR_FRAMES_H

#include "grammar/compiled_grammar.h"

/* A terminal under way. It has no padding, as lists of them are keys. */
typedef struct {
    const rx_term *rest;
    uint32_t node, frame;
} rx_thread;

typedef RX_VECTOR(rx_thread) rx_threads;

/* What may come next. */
typedef struct {
    rx_threads threads;
    bool may_end;
    bool is_loose;       /* it went through what was merged, and so may hold too much */
    bool has_loose_loop; /* so a thread that has the same frame again may stand for another */
} rx_next_terminals;

typedef struct {
    rx_compiled_grammar *compiled;
    /* A recursive rule returns to any of its callers, and a large count is dropped. Then there are
     * few frames for every grammar, and they allow more than it does. */
    bool merges_recursion;

    /* Private. */
    rx_components recursion;
    RX_VECTOR(struct rx_frame) frames;
    RX_VECTOR(rx_indexes) callers;
    rx_table numbers, caller_lists, known_callers;
} rx_frames;

enum { RX_FIRST_FRAME = 1 }; /* all of the grammar is left */

void rx_open_frames(rx_frames *frames, rx_compiled_grammar *compiled, bool merges_recursion);
void rx_close_frames(rx_frames *frames);

/* The threads live in `arena`. */
rx_next_terminals rx_terminals_after(rx_arena *arena, rx_frames *frames, uint32_t frame);
/* Appends a short text that ends the output; false as for rx_add_text_of_node. Recursion must not
 * be merged. */
bool rx_add_text_of_frame(rx_frames *frames, uint32_t frame, rx_characters *text);

#endif
