/* Lets the conformance run ask one linked library. It prints the library's version, then answers
 * each line {"pattern": P, "mode": "whole" or "search", "values": […]} with "ok" and a digit for
 * each value (an rx_match_outcome), or with "rejected" and the message. */
#include <stdio.h>
#include <stdlib.h>

#include "document/document.h"
#include "verify/engines/engine.h"

static void print_on_one_line(const char *message) {
    for (; *message; message++) {
        putchar(*message == '\n' ? ' ' : *message);
    }
}

/* False if `line` is no request. */
static bool answer(rx_arena *arena, rx_engine engine, rx_text line) {
    rx_documents request = rx_read_json(arena, line);
    if (request.error || request.roots.count != 1) {
        return false;
    }
    const rx_value *pattern = rx_value_get(request.roots.items[0], "pattern");
    const rx_value *values = rx_value_get(request.roots.items[0], "values");
    const rx_value *mode = rx_value_get(request.roots.items[0], "mode");
    if (!pattern || !values || !mode) {
        return false;
    }
    bool whole = rx_text_is(rx_value_text(mode), "whole");
    const char *error = NULL;
    rx_regex *regex = rx_regex_compile(arena, engine, rx_value_text(pattern), &error);
    fputs(regex ? "ok " : "rejected ", stdout);
    print_on_one_line(regex ? "" : error);
    for (size_t i = 0; regex && i < rx_value_count(values); i++) {
        rx_text value = rx_value_text(rx_value_at(values, i));
        printf("%d", (int)rx_regex_match(regex, value, whole ? RX_MATCH_WHOLE : RX_MATCH_SEARCH));
    }
    putchar('\n');
    rx_regex_free(regex);
    return true;
}

int main(int count, char **arguments) {
    rx_engine engine = RX_ENGINE_PCRE2;
    if (count != 2 || !rx_engine_named(rx_text_of(arguments[1]), &engine)) {
        fputs("usage: library-driver pcre2|re2|oniguruma\n", stderr);
        return 2;
    }
    puts(rx_engine_version(engine) ? rx_engine_version(engine) : "unknown");
    char *line = NULL;
    size_t capacity = 0;
    bool understood = true;
    while (understood && fflush(stdout) == 0 && getline(&line, &capacity, stdin) > 0) {
        rx_arena arena = {0};
        understood = answer(&arena, engine, rx_text_of(line));
        rx_arena_free(&arena);
    }
    free(line);
    return understood ? 0 : 2;
}
