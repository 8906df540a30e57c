#include "schema/uri.h"

#include <string.h>

#include "base/buffer.h"

/* Each has its delimiters, and so is empty only if it is absent. */
typedef struct {
    rx_text scheme, authority, path, query;
} parts;

/* Takes `least` bytes, and more up to one of `stops`. */
static rx_text take(rx_text *text, size_t least, const char *stops) {
    while (least < text->length && (!text->data[least] || !strchr(stops, text->data[least]))) {
        least++;
    }
    rx_text taken = rx_text_slice(*text, 0, least);
    *text = rx_text_slice(*text, least, text->length);
    return taken;
}

static parts split(rx_text uri) {
    parts p = {{"", 0}, {"", 0}, {"", 0}, {"", 0}};
    rx_text rest = uri;
    if (take(&rest, 0, ":/?#").length && rx_text_starts_with(rest, ":")) {
        p.scheme = rx_text_slice(uri, 0, uri.length - rest.length + 1);
        uri = rx_text_slice(rest, 1, rest.length);
    }
    p.authority = rx_text_starts_with(uri, "//") ? take(&uri, 2, "/?#") : p.authority;
    p.path = take(&uri, 0, "?#");
    p.query = take(&uri, 0, "#");
    return p;
}

static void add_without_dots(rx_buffer *out, rx_text path) {
    size_t start = out->length;
    while (path.length) {
        rx_text segment = take(&path, 1, "/");
        if (RX_TEXT_IS_ANY(segment, ".", "..")) {
            path = rx_text_slice(path, 1, path.length);
        } else if (RX_TEXT_IS_ANY(segment, "/.", "/..")) {
            while (segment.length == 3 && out->length > start && out->data[--out->length] != '/') {
            }
            rx_buffer_add_string(out, path.length ? "" : "/");
        } else {
            rx_buffer_add(out, segment);
        }
    }
}

rx_text rx_uri_resolve(rx_arena *arena, rx_text base, rx_text reference) {
    parts outer = split(base);
    parts own = split(reference);
    bool is_local = !own.scheme.length && !own.authority.length;
    rx_buffer path = {0};
    if (is_local && !rx_text_starts_with(own.path, "/")) {
        while (own.path.length && outer.path.length && !rx_text_ends_with(outer.path, "/")) {
            outer.path.length--;
        }
        bool lacks_slash = own.path.length && outer.authority.length && !outer.path.length;
        rx_buffer_add(&path, lacks_slash ? rx_text_of("/") : outer.path);
    }
    rx_buffer_add(&path, own.path);
    rx_buffer out = {0};
    rx_buffer_add(&out, own.scheme.length ? own.scheme : outer.scheme);
    rx_buffer_add(&out, is_local ? outer.authority : own.authority);
    add_without_dots(&out, rx_buffer_text(&path));
    rx_buffer_add(&out,
                  is_local && !own.path.length && !own.query.length ? outer.query : own.query);
    rx_buffer_free(&path);
    return rx_buffer_finish(&out, arena);
}

rx_text rx_uri_fragment(rx_arena *arena, rx_text reference) {
    rx_buffer out = {0};
    for (size_t i = rx_text_find(reference, "#") + 1; i < reference.length; i++) {
        const unsigned char *at = (const unsigned char *)reference.data + i;
        bool is_escape = *at == '%' && i + 2 < reference.length && rx_hex_digit(at[1]) >= 0 &&
                         rx_hex_digit(at[2]) >= 0;
        rx_buffer_add_byte(
            &out, (char)(is_escape ? rx_hex_digit(at[1]) * 16 + rx_hex_digit(at[2]) : *at));
        i += is_escape ? 2 : 0;
    }
    return rx_buffer_finish(&out, arena);
}
