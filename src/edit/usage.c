#include "edit/usage.h"

#include "base/memory.h"

#define SPACE RX_BLANKS RX_BREAKS

typedef bool use_test(rx_site site, rx_span name);

static bool precedes(rx_site site, uint32_t at, const char *text) {
    return rx_text_ends_with(rx_text_slice(site.text, 0, at), text);
}

static bool follows(rx_site site, uint32_t at, const char *text) {
    return rx_text_starts_with(rx_text_slice(site.text, at, site.text.length), text);
}

/* Before the brackets and calls, such as `re.compile(`, that a value at `at` stands in. */
static uint32_t start_of_expression(rx_site site, uint32_t at) {
    return rx_site_skip_back(site, at, SPACE "(./" RX_NAME_BYTES);
}

/* The name in `NAME = value` or `NAME: type = value`; empty for a keyword argument or the like. */
static rx_span assigned_name(rx_site site, uint32_t value) {
    uint32_t at = start_of_expression(site, value);
    if (!precedes(site, at, "=")) {
        return (rx_span){0};
    }
    uint32_t line = rx_site_skip_back(site, at - 1, RX_BLANKS ":.,|[]<>" RX_NAME_BYTES);
    if (site.notation == RX_NOTATION_PYTHON) {
        /* Only those at the top of a module are constants. */
        bool is_top = !line || rx_site_has(site, line - 1, RX_BREAKS);
        return (rx_span){line, is_top ? rx_site_skip(site, line, RX_NAME_BYTES) : line};
    }
    uint32_t end = line;
    while (end < at - 1 && !rx_site_has(site, end, ":")) {
        end++;
    }
    end = rx_site_skip_back(site, end, RX_BLANKS);
    return (rx_span){rx_site_skip_back(site, end, RX_NAME_BYTES), end};
}

static bool has_use(rx_site site, uint32_t value, use_test *test) {
    if (site.notation != RX_NOTATION_PYTHON && site.notation != RX_NOTATION_JAVASCRIPT) {
        return false;
    }
    rx_span definition = assigned_name(site, value);
    rx_text name = rx_text_slice(site.text, definition.start, definition.end);
    for (uint32_t at = 0; name.length && at < site.text.length; at++) {
        if (site.text.data[at] != name.data[0] ||
            (at && rx_site_has(site, at - 1, RX_NAME_BYTES))) {
            continue;
        }
        rx_span word = {at, rx_site_skip(site, at, RX_NAME_BYTES)};
        if (at != definition.start && rx_text_equal(rx_text_slice(site.text, at, word.end), name) &&
            test(site, word)) {
            return true;
        }
    }
    return false;
}

static bool builds_string(rx_site site, rx_span name) {
    if (follows(site, name.end, ".source") || follows(site, name.end, ".pattern")) {
        name.end = rx_site_skip(site, name.end + 1, RX_NAME_BYTES);
    }
    uint32_t before = rx_site_skip_back(site, name.start, SPACE);
    uint32_t after = rx_site_skip(site, name.end, SPACE);
    bool is_field = precedes(site, name.start, site.notation == RX_NOTATION_PYTHON ? "{" : "${");
    return (is_field && rx_site_has(site, name.end, "}[!")) || precedes(site, before, "+") ||
           precedes(site, before, "+=") || precedes(site, before, "%") ||
           precedes(site, before, ".format(") || rx_site_has(site, after, "+%") ||
           rx_site_has(site, name.end, "[") || follows(site, name.end, ".format(") ||
           follows(site, name.end, ".slice(");
}

bool rx_is_built_upon(rx_site site, uint32_t start) {
    return has_use(site, start, builds_string);
}

static bool takes_members(rx_site site, rx_span name) {
    uint32_t before = rx_site_skip_back(site, name.start, SPACE);
    uint32_t after = rx_site_skip(site, name.end, SPACE);
    return precedes(site, before, "**") || precedes(site, before, "...") ||
           precedes(site, before, "|") || precedes(site, before, "dict(") ||
           precedes(site, before, "assign({},") || precedes(site, before, "copy(") ||
           precedes(site, before, "update(") || rx_site_has(site, after, "|") ||
           rx_site_has(site, name.end, "[.");
}

bool rx_is_taken_apart(rx_site site, const rx_value *map) {
    return has_use(site, (uint32_t)rx_value_offset(map), takes_members);
}

static bool searches(rx_site site, rx_span name) {
    static const char *const calls[] = {"re.search(", "re.match(", "re.findall(", "re.finditer(",
                                        "re.sub(",    "re.split(", ".match(",     ".matchAll("};
    static const char *const methods[] = {".exec(",    ".search(",   ".match(",
                                          ".findall(", ".finditer(", ".sub("};
    uint32_t before = rx_site_skip_back(site, name.start, SPACE);
    bool found = false;
    for (size_t i = 0; i < RX_COUNT(calls); i++) {
        found |= precedes(site, before, calls[i]);
    }
    for (size_t i = 0; i < RX_COUNT(methods); i++) {
        found |= follows(site, name.end, methods[i]);
    }
    return found;
}

bool rx_is_searched_with(rx_site site, uint32_t start) {
    return has_use(site, start, searches);
}
