/* A text that strings are written in, and how to pass over its layout.
 */
#include <string.h>

#include "project/edit/editor.h"

rx_site rx_site_of_file(const rx_entry *entry) {
    return (rx_site){rx_source_file_text(entry->file), entry->notation};
}

rx_site rx_site_of_pattern(const rx_entry *entry) {
    return entry->enclosing ? (rx_site){rx_value_text(entry->enclosing), RX_NOTATION_JSON}
                            : rx_site_of_file(entry);
}

bool rx_site_has(rx_site site, size_t at, const char *bytes) {
    return at < site.text.length && site.text.data[at] && strchr(bytes, site.text.data[at]);
}

uint32_t rx_site_skip(rx_site site, uint32_t at, const char *bytes) {
    while (rx_site_has(site, at, bytes)) {
        at++;
    }
    return at;
}

uint32_t rx_site_skip_back(rx_site site, uint32_t at, const char *bytes) {
    while (at && rx_site_has(site, at - 1, bytes)) {
        at--;
    }
    return at;
}

uint32_t rx_site_skip_layout(rx_site site, uint32_t at) {
    bool has_slashes = site.notation == RX_NOTATION_JSON || site.notation == RX_NOTATION_JAVASCRIPT;
    for (;;) {
        at = rx_site_skip(site, at, RX_BLANKS RX_BREAKS);
        rx_text rest = rx_text_slice(site.text, at, site.text.length);
        if (has_slashes && rx_text_starts_with(rest, "/*")) {
            at += 4 + (uint32_t)rx_text_find(rx_text_slice(rest, 2, rest.length), "*/");
        } else if (rx_text_starts_with(rest, has_slashes ? "//" : "#")) {
            at = rx_site_line_end(site, at);
        } else {
            return at;
        }
    }
}

bool rx_site_starts_line(rx_site site, uint32_t at) {
    return !at || rx_site_has(site, at - 1, RX_BREAKS);
}

uint32_t rx_site_line_end(rx_site site, uint32_t at) {
    while (at < site.text.length && !rx_site_has(site, at, RX_BREAKS)) {
        at++;
    }
    return at;
}
