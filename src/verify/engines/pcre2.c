/* PCRE2's interpreter. The JIT is left off: it counts steps differently on each processor. */
#define PCRE2_CODE_UNIT_WIDTH 8
#include <pcre2.h>
#include <stdlib.h>
#include <string.h>

#include "base/limits.h"
#include "base/memory.h"
#include "verify/engines/library.h"

typedef struct {
    pcre2_code *whole, *search;
    pcre2_match_context *limits;
    pcre2_match_data *data;
} compiled_pattern;

static const char *start(void) {
    static char version[64];
    if (pcre2_config(PCRE2_CONFIG_VERSION, NULL) > (int)sizeof version) {
        return NULL;
    }
    pcre2_config(PCRE2_CONFIG_VERSION, version);
    version[strcspn(version, " ")] = '\0'; /* a date follows */
    return version;
}

static void release(void *compiled) {
    compiled_pattern *pattern = compiled;
    pcre2_code_free(pattern->whole);
    pcre2_code_free(pattern->search);
    pcre2_match_context_free(pattern->limits);
    pcre2_match_data_free(pattern->data);
    free(pattern);
}

static pcre2_code *compile_with(rx_arena *arena, rx_text source, uint32_t options,
                                const char **error) {
    int code = 0;
    PCRE2_SIZE offset = 0;
    pcre2_code *result = pcre2_compile((PCRE2_SPTR)source.data, source.length, PCRE2_UTF | options,
                                       &code, &offset, NULL);
    if (!result) {
        PCRE2_UCHAR message[256] = "";
        pcre2_get_error_message(code, message, sizeof message);
        *error = rx_format(arena, "%s at offset %zu", (const char *)message, offset);
    }
    return result;
}

static void *compile(rx_arena *arena, rx_text source, const char **error) {
    compiled_pattern *pattern = rx_calloc(1, sizeof *pattern);
    pattern->search = compile_with(arena, source, 0, error);
    if (pattern->search) {
        pattern->whole = compile_with(arena, source, PCRE2_ANCHORED | PCRE2_ENDANCHORED, error);
    }
    if (!pattern->whole) {
        release(pattern);
        return NULL;
    }
    pattern->limits = pcre2_match_context_create(NULL);
    pattern->data = pcre2_match_data_create(1, NULL);
    if (!pattern->limits || !pattern->data) {
        rx_out_of_memory();
    }
    pcre2_set_match_limit(pattern->limits, RX_MAX_ENGINE_STEPS);
    pcre2_set_depth_limit(pattern->limits, RX_MAX_ENGINE_STACK);
    pcre2_set_heap_limit(pattern->limits, RX_MAX_ENGINE_BYTES / 1024);
    return pattern;
}

static rx_match_outcome match(void *compiled, rx_text text, rx_match_mode mode) {
    compiled_pattern *pattern = compiled;
    int result = pcre2_match(mode == RX_MATCH_WHOLE ? pattern->whole : pattern->search,
                             (PCRE2_SPTR)text.data, text.length, 0, PCRE2_NO_UTF_CHECK,
                             pattern->data, pattern->limits);
    if (result >= 0) {
        return RX_OUTCOME_MATCH;
    }
    return result == PCRE2_ERROR_NOMATCH ? RX_OUTCOME_NO_MATCH : RX_OUTCOME_LIMIT;
}

const rx_library rx_pcre2_library = {"pcre2", start, compile, match, release};
