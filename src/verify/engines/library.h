/* What engine.c asks of each library. Patterns and texts are well-formed UTF-8, never at NULL. */
#ifndef RX_VERIFY_ENGINES_LIBRARY_H
#define RX_VERIFY_ENGINES_LIBRARY_H

#include "base/text.h"

typedef enum {
    RX_MATCH_WHOLE,  /* some match covers the text, whether or not it is the first one found */
    RX_MATCH_SEARCH, /* some match lies within the text */
} rx_match_mode;

typedef enum {
    RX_OUTCOME_NO_MATCH,
    RX_OUTCOME_MATCH,
    RX_OUTCOME_LIMIT, /* the library gave up: see RX_MAX_ENGINE_STEPS and its neighbours */
} rx_match_outcome;

typedef struct {
    const char *name;
    /* Called once, before anything else. Returns the version. */
    const char *(*start)(void);
    void *(*compile)(rx_arena *arena, rx_text pattern, const char **error);
    rx_match_outcome (*match)(void *compiled, rx_text text, rx_match_mode mode);
    void (*release)(void *compiled);
} rx_library;

extern const rx_library rx_pcre2_library, rx_re2_library, rx_oniguruma_library;

#endif
