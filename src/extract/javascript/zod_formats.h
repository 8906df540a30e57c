/* The keywords that Zod's formats of strings become. */
#ifndef RX_EXTRACT_JAVASCRIPT_ZOD_FORMATS_H
#define RX_EXTRACT_JAVASCRIPT_ZOD_FORMATS_H

#include "base/text.h"

typedef struct {
    const char *name;                        /* of the method, with the options that are set */
    unsigned since;                          /* 0 for Zod 3 */
    const char *format, *pattern, *encoding; /* each may be NULL */
} rx_zod_format;

/* NULL if that release is not known to have it. */
const rx_zod_format *rx_zod_format_named(rx_text name, unsigned release);

#endif
