/* Finds what a new text keeps of an old one. Private to this directory. */
#ifndef RX_PROJECT_EDIT_ALIGN_H
#define RX_PROJECT_EDIT_ALIGN_H

#include "base/text.h"

typedef enum { RX_STEP_KEEP, RX_STEP_DROP, RX_STEP_ADD } rx_step_kind;

/* Each is about one character. */
typedef struct {
    rx_step_kind kind;
    uint32_t code_point;
} rx_step;

typedef RX_VECTOR(rx_step) rx_steps;

/* Appends the steps from `old_text` to `new_text`. A backslash stays with the character after it,
 * and what is dropped comes before what takes its place. */
void rx_align(rx_arena *arena, rx_text old_text, rx_text new_text, rx_steps *steps);
/* Appends a step of `kind` for each character of `text`. */
void rx_add_steps(rx_arena *arena, rx_step_kind kind, rx_text text, rx_steps *steps);

#endif
