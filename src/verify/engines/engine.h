/* The regex libraries that rxcompat links, behind one interface: PCRE2 in UTF mode, RE2 in UTF-8,
 * and Oniguruma in UTF-8 with its default syntax. No other option is set. */
#ifndef RX_VERIFY_ENGINES_ENGINE_H
#define RX_VERIFY_ENGINES_ENGINE_H

#include "verify/engines/library.h"

typedef enum { RX_ENGINE_PCRE2, RX_ENGINE_RE2, RX_ENGINE_ONIGURUMA, RX_ENGINE_COUNT } rx_engine;

/* A compiled pattern. Only one thread at a time may use it. */
typedef struct rx_regex rx_regex;

/* Also the name of the dialect that describes the library. */
const char *rx_engine_name(rx_engine engine);
/* False if no engine has that name. */
bool rx_engine_named(rx_text name, rx_engine *engine);
/* Such as "10.42". NULL if the library does not say, as RE2 before 2023 does not. */
const char *rx_engine_version(rx_engine engine);

/* NULL if the library refuses `pattern`; `*error` is then its message, in `arena`. The caller
 * frees the result, which refers to neither `arena` nor `pattern`. */
rx_regex *rx_regex_compile(rx_arena *arena, rx_engine engine, rx_text pattern, const char **error);
/* `text` may hold NUL. Nothing matches a text that is not well-formed UTF-8. */
rx_match_outcome rx_regex_match(rx_regex *regex, rx_text text, rx_match_mode mode);
/* Takes NULL too. */
void rx_regex_free(rx_regex *regex);

#endif
