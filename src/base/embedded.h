/* Files compiled into the program by embed.sh. */
#ifndef RX_BASE_EMBEDDED_H
#define RX_BASE_EMBEDDED_H

#include "base/text.h"

/* An array of these ends with an entry whose name is NULL. */
typedef struct {
    const char *name; /* the file's base name */
    rx_text text;     /* with a NUL after its end */
} rx_embedded_file;

#endif
