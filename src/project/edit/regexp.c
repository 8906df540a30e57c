/* Patterns that JavaScript holds as a RegExp. */
#include <string.h>

#include "base/utf8.h"
#include "document/code_value.h"
#include "extract/javascript/string.h"
#include "project/edit/editor.h"

static bool has_astral(rx_text text) {
    for (size_t at = 0; at < text.length;) {
        if (rx_utf8_next(text, &at) >= RX_FIRST_ASTRAL) {
            return true;
        }
    }
    return false;
}

/* Without the u flag \u{…} and \p{…} are mere letters; with it, needless escapes are errors. */
static const char *check_escapes(rx_text pattern, bool is_unicode) {
    rx_site site = {pattern, RX_NOTATION_JAVASCRIPT};
    bool in_class = false;
    for (size_t at = 0; at < pattern.length; at++) {
        in_class = pattern.data[at] == '[' || (in_class && pattern.data[at] != ']');
        if (pattern.data[at] != '\\') {
            continue;
        }
        at++;
        if (!is_unicode && rx_site_has(site, at, "upP") && rx_site_has(site, at + 1, "{")) {
            return "the new pattern needs the u flag; add it to the regex";
        }
        if (is_unicode && !rx_site_has(site, at, "^$\\.*+?()[]{}|/0123456789bBcdDfknpPrsStuvwWx") &&
            !(in_class && rx_site_has(site, at, "-"))) {
            return "the new pattern is not valid with the u flag";
        }
    }
    return NULL;
}

static const char *check_flags(rx_text flags, rx_text old_pattern, rx_text pattern) {
    if (rx_text_contains(flags, "v")) {
        return "the v flag changes how a class is read";
    }
    if (!rx_text_contains(flags, "u") && has_astral(pattern) && !has_astral(old_pattern)) {
        return "the new pattern needs the u flag; add it to the regex";
    }
    return check_escapes(pattern, rx_text_contains(flags, "u"));
}

static rx_text without_escaped_slashes(rx_arena *arena, rx_text pattern) {
    rx_buffer plain = {0};
    for (size_t at = 0; at < pattern.length;) {
        size_t end = at + 1 + (pattern.data[at] == '\\' && at + 1 < pattern.length);
        rx_text atom = rx_text_slice(pattern, at, end);
        rx_buffer_add(&plain, rx_text_is(atom, "\\/") ? rx_text_of("/") : atom);
        at = end;
    }
    return rx_buffer_finish(&plain, arena);
}

const char *rx_adapt_to_regexp(rx_arena *arena, rx_respelling *request, rx_text *pattern) {
    rx_text old_pattern = rx_value_text(request->string);
    rx_regexp_call call = rx_regexp_call_of(request->string);
    if (call.string) {
        request->string = call.string;
        /* The source has a backslash before each slash, whether or not the author wrote one. */
        if (!rx_text_contains(rx_value_text(call.string), "\\/")) {
            *pattern = without_escaped_slashes(arena, *pattern);
        }
        return check_flags(call.flags ? rx_value_text(call.flags) : rx_text_of(""), old_pattern,
                           *pattern);
    }
    rx_site site = request->site;
    rx_literal literal = rx_written_string_of(arena, request->string, site.text).literals.items[0];
    if (literal.kind != RX_LITERAL_JS_REGEX) {
        return NULL;
    }
    call.string =
        rx_code_scalar(arena, RX_VALUE_STRING, *pattern, (rx_span){0, (uint32_t)pattern->length});
    *pattern = rx_value_text(rx_js_regexp_source(arena, *pattern, call));
    uint32_t flags = literal.written.end;
    return check_flags(rx_text_slice(site.text, flags, rx_site_skip(site, flags, RX_NAME_BYTES)),
                       old_pattern, *pattern);
}

/* Where the flags are written, if that is right after the pattern and so for no other RegExp. */
static bool find_own_flags(const rx_entry *entry, rx_span *gap, rx_span *flags) {
    const rx_lost_flags *lost = entry->lost_flags;
    if (!lost || !lost->letters || !strpbrk(lost->letters, "is") || !entry->in_code ||
        entry->notation != RX_NOTATION_JAVASCRIPT || entry->enclosing || entry->is_implied ||
        rx_entry_is_runtime(entry)) {
        return false;
    }
    rx_site site = rx_site_of_file(entry);
    *flags = lost->place;
    *gap = (rx_span){rx_entry_locate(entry, (rx_span){0, (uint32_t)entry->pattern.length}).end,
                     flags->start};
    return flags->end <= site.text.length &&
           rx_site_skip(site, gap->start, "/\"'`," RX_BLANKS RX_BREAKS) == gap->end &&
           rx_text_is(rx_text_in(site.text, *flags), lost->letters);
}

bool rx_can_drop_flags(const rx_entry *entry) {
    rx_span gap;
    rx_span flags;
    return find_own_flags(entry, &gap, &flags);
}

bool rx_cut_flags(rx_arena *arena, const rx_entry *entry, rx_edit *cut) {
    rx_span gap;
    if (!find_own_flags(entry, &gap, &cut->span)) {
        return false;
    }
    rx_buffer kept = {0};
    for (const char *flag = entry->lost_flags->letters; *flag; flag++) {
        rx_buffer_add(&kept, (rx_text){flag, *flag != 'i' && *flag != 's'});
    }
    cut->replacement = rx_buffer_finish(&kept, arena);
    rx_site site = rx_site_of_file(entry);
    uint32_t comma = gap.start + (uint32_t)rx_text_find(rx_text_in(site.text, gap), ",");
    if (!cut->replacement.length && comma < gap.end && rx_site_has(site, cut->span.end, "\"'`")) {
        cut->span = (rx_span){comma, cut->span.end + 1};
    }
    return true;
}
