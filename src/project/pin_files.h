/* Reads the versions of Python packages from a requirements file, the output of `pip freeze`, or a
 * lock file of uv or Poetry. */
#ifndef RX_PROJECT_PIN_FILES_H
#define RX_PROJECT_PIN_FILES_H

#include "document/source_file.h"

typedef struct {
    rx_text name;    /* normalised, as PEP 503 has it */
    rx_text version; /* without a local label; empty if a range, a URL or nothing is given */
    const char *path;
    rx_position position;
} rx_pin;

typedef RX_VECTOR(rx_pin) rx_pins;

/* Appends every package of the file, and of those that it includes, in order. On failure returns
 * false and fills `error`. Everything lives in `arena`. */
bool rx_read_pins(rx_arena *arena, const char *path, rx_pins *pins, rx_input_error *error);
rx_text rx_normalise_package(rx_arena *arena, rx_text name);

#endif
