#include "verify/engines/engine.h"

#include <pthread.h>
#include <stdlib.h>

#include "base/limits.h"
#include "base/memory.h"
#include "base/utf8.h"
#include "verify/engines/library.h"

struct rx_regex {
    const rx_library *library;
    void *compiled;
};

static const rx_library *const libraries[RX_ENGINE_COUNT] = {
    [RX_ENGINE_PCRE2] = &rx_pcre2_library,
    [RX_ENGINE_RE2] = &rx_re2_library,
    [RX_ENGINE_ONIGURUMA] = &rx_oniguruma_library,
};

static const char *versions[RX_ENGINE_COUNT];

static void start_libraries(void) {
    for (size_t i = 0; i < RX_ENGINE_COUNT; i++) {
        versions[i] = libraries[i]->start();
    }
}

static void ensure_started(void) {
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, start_libraries);
}

static bool is_well_formed(rx_text text) {
    return rx_utf8_valid_length(text) == text.length;
}

static rx_text never_null(rx_text text) {
    return text.length ? text : rx_text_of("");
}

const char *rx_engine_name(rx_engine engine) {
    return libraries[engine]->name;
}

bool rx_engine_named(rx_text name, rx_engine *engine) {
    for (rx_engine candidate = 0; candidate < RX_ENGINE_COUNT; candidate++) {
        if (rx_text_is(name, rx_engine_name(candidate))) {
            *engine = candidate;
            return true;
        }
    }
    return false;
}

const char *rx_engine_version(rx_engine engine) {
    ensure_started();
    return versions[engine];
}

rx_regex *rx_regex_compile(rx_arena *arena, rx_engine engine, rx_text pattern, const char **error) {
    if (pattern.length > RX_MAX_PATTERN_BYTES) {
        *error = rx_format(arena, "the pattern is longer than %d bytes", RX_MAX_PATTERN_BYTES);
        return NULL;
    }
    if (!is_well_formed(pattern)) {
        *error = "the pattern is not well-formed UTF-8";
        return NULL;
    }
    ensure_started();
    void *compiled = libraries[engine]->compile(arena, never_null(pattern), error);
    if (!compiled) {
        return NULL;
    }
    rx_regex *regex = rx_calloc(1, sizeof *regex);
    *regex = (rx_regex){libraries[engine], compiled};
    return regex;
}

rx_match_outcome rx_regex_match(rx_regex *regex, rx_text text, rx_match_mode mode) {
    if (!is_well_formed(text)) {
        return RX_OUTCOME_NO_MATCH;
    }
    return regex->library->match(regex->compiled, never_null(text), mode);
}

void rx_regex_free(rx_regex *regex) {
    if (regex) {
        regex->library->release(regex->compiled);
        free(regex);
    }
}
