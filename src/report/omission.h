/* A model or tool that a run leaves out, or judges only in part, as every format names it. */
#ifndef RX_REPORT_OMISSION_H
#define RX_REPORT_OMISSION_H

#include "base/buffer.h"
#include "extract/constraint.h"

/* In the order in which they are listed. */
typedef enum { RX_OMITTED_PART, RX_OMITTED_UNSENT, RX_OMISSION_KIND_COUNT } rx_omission_kind;

typedef struct {
    rx_omission_kind kind;
    const rx_constraint *constraint;
    const char *path;
    rx_position position;
    const char *message; /* a clause that names it and says why; it may quote the user's text */
} rx_omission;

/* The title of the list of each kind. */
extern const char *const rx_omission_titles[RX_OMISSION_KIND_COUNT];

rx_omission rx_omission_of(rx_arena *arena, rx_omission_kind kind, const rx_constraint *constraint);
/* A whole line that starts with its place. */
void rx_show_omission(rx_buffer *out, bool color, const rx_omission *omission);

#endif
