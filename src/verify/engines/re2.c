/* RE2 matches in linear time and within a memory budget of its own, so it needs no limit of ours.
 */
#include <string.h>

#include "base/memory.h"
#include "verify/engines/library.h"
#include "verify/engines/re2_wrapper.h"

/* RE2 has no call for its version. configure passes on what pkg-config says. */
#define NO_VERSION "0.0.0"
#ifndef RX_RE2_VERSION
#define RX_RE2_VERSION NO_VERSION
#endif

static const char *start(void) {
    static const char version[] = RX_RE2_VERSION;
    return strcmp(version, NO_VERSION) == 0 ? NULL : version;
}

static void release(void *compiled) {
    rx_re2_delete(compiled);
}

static void *compile(rx_arena *arena, rx_text pattern, const char **error) {
    struct rx_re2 *regex = rx_re2_new(pattern.data, pattern.length);
    if (!regex) {
        rx_out_of_memory();
    }
    if (rx_re2_error(regex)) {
        *error = rx_format(arena, "%s", rx_re2_error(regex));
        release(regex);
        return NULL;
    }
    return regex;
}

static rx_match_outcome match(void *compiled, rx_text text, rx_match_mode mode) {
    enum rx_re2_result result =
        rx_re2_match(compiled, text.data, text.length, mode == RX_MATCH_WHOLE);
    if (result == RX_RE2_OUT_OF_MEMORY) {
        rx_out_of_memory();
    }
    return result == RX_RE2_MATCH ? RX_OUTCOME_MATCH : RX_OUTCOME_NO_MATCH;
}

const rx_library rx_re2_library = {"re2", start, compile, match, release};
