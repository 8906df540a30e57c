/* Oniguruma 6.9.8 cannot be asked for a match that ends at the end of the text, but it can report
 * every match that it would backtrack to. */
#include <oniguruma.h>
#include <stdlib.h>

#include "base/limits.h"
#include "base/memory.h"
#include "verify/engines/library.h"

typedef struct {
    OnigRegex regex;
    OnigRegion *region;
    OnigMatchParam *limits;
    bool covered; /* a match reached the end of the text */
} compiled_pattern;

static int on_match(const OnigUChar *text, const OnigUChar *end, const OnigUChar *match_start,
                    OnigRegion *region, void *compiled) {
    (void)match_start;
    compiled_pattern *pattern = compiled;
    pattern->covered = region->end[0] == end - text;
    return pattern->covered ? ONIG_ABORT : ONIG_NORMAL;
}

static const char *start(void) {
    OnigEncoding encoding = ONIG_ENCODING_UTF8;
    if (onig_initialize(&encoding, 1) != ONIG_NORMAL) {
        rx_out_of_memory();
    }
    onig_set_callback_each_match(on_match);
    onig_set_subexp_call_limit_in_search(RX_MAX_ENGINE_STEPS);
    return onig_version();
}

static void release(void *compiled) {
    compiled_pattern *pattern = compiled;
    onig_free(pattern->regex);
    onig_region_free(pattern->region, 1);
    onig_free_match_param(pattern->limits);
    free(pattern);
}

static void *compile(rx_arena *arena, rx_text source, const char **error) {
    const OnigUChar *bytes = (const OnigUChar *)source.data;
    OnigRegex regex = NULL;
    OnigErrorInfo place = {0};
    int code = onig_new(&regex, bytes, bytes + source.length, ONIG_OPTION_NONE, ONIG_ENCODING_UTF8,
                        ONIG_SYNTAX_ONIGURUMA, &place);
    if (code != ONIG_NORMAL) {
        OnigUChar message[ONIG_MAX_ERROR_MESSAGE_LEN] = "";
        onig_error_code_to_str(message, code, &place);
        *error = rx_format(arena, "%s", (const char *)message);
        return NULL;
    }
    compiled_pattern *pattern = rx_calloc(1, sizeof *pattern);
    *pattern = (compiled_pattern){regex, onig_region_new(), onig_new_match_param(), false};
    if (!pattern->region || !pattern->limits) {
        rx_out_of_memory();
    }
    onig_set_retry_limit_in_match_of_match_param(pattern->limits, RX_MAX_ENGINE_STEPS);
    onig_set_retry_limit_in_search_of_match_param(pattern->limits, RX_MAX_ENGINE_STEPS);
    onig_set_match_stack_limit_size_of_match_param(pattern->limits, RX_MAX_ENGINE_STACK);
    onig_set_callout_user_data_of_match_param(pattern->limits, pattern);
    return pattern;
}

static rx_match_outcome match(void *compiled, rx_text text, rx_match_mode mode) {
    compiled_pattern *pattern = compiled;
    const OnigUChar *first = (const OnigUChar *)text.data;
    const OnigUChar *end = first + text.length;
    pattern->covered = false;
    int result = mode == RX_MATCH_WHOLE
                     ? onig_match_with_param(pattern->regex, first, end, first, pattern->region,
                                             ONIG_OPTION_CALLBACK_EACH_MATCH, pattern->limits)
                     : onig_search_with_param(pattern->regex, first, end, first, end, NULL,
                                              ONIG_OPTION_NONE, pattern->limits);
    if (mode == RX_MATCH_WHOLE ? pattern->covered : result >= 0) {
        return RX_OUTCOME_MATCH;
    }
    return result >= ONIG_MISMATCH ? RX_OUTCOME_NO_MATCH : RX_OUTCOME_LIMIT;
}

const rx_library rx_oniguruma_library = {"oniguruma", start, compile, match, release};
