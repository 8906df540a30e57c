#include "formats/html_text.h"

#include <string.h>

#include "report/terminal.h"

/* The length of the "<U+000A>" at `rest`, or 0. */
static size_t spelled_length(const char *rest) {
    size_t digits = strncmp(rest, "<U+", 3) == 0 ? strspn(rest + 3, "0123456789ABCDEF") : 0;
    return digits && rest[3 + digits] == '>' ? digits + sizeof "<U+>" - 1 : 0;
}

/* Empties `shown`. */
static void add_escaped(rx_buffer *out, rx_buffer *shown) {
    static const char special[] = "&<>";
    static const char *const entities[] = {"&amp;", "&lt;", "&gt;"};
    for (size_t i = 0; i < shown->length; i++) {
        const char *rest = shown->data + i;
        size_t spelled = spelled_length(rest);
        const char *found = strchr(special, *rest);
        if (spelled) {
            rx_buffer_format(out, "<mark>&lt;%.*s&gt;</mark>", (int)spelled - 2, rest + 1);
            i += spelled - 1;
        } else {
            rx_buffer_add(out, found ? rx_text_of(entities[found - special]) : (rx_text){rest, 1});
        }
    }
    rx_buffer_free(shown);
}

void rx_html_prose(rx_buffer *out, const char *before, const char *text, const char *after) {
    if (text) {
        rx_buffer shown = {0};
        rx_show_string(&shown, text);
        rx_buffer_add_string(out, before);
        add_escaped(out, &shown);
        rx_buffer_add_string(out, after);
    }
}

static void add_code(rx_buffer *out, rx_text text, rx_buffer *legend) {
    rx_buffer shown = {0};
    rx_show_value(&shown, text, legend != NULL, legend);
    rx_buffer_add_string(out, "<code>");
    add_escaped(out, &shown);
    rx_buffer_add_string(out, "</code>");
}

void rx_html_pattern(rx_buffer *out, rx_text text) {
    add_code(out, text, NULL);
}

void rx_html_witness(rx_buffer *out, rx_text text) {
    rx_buffer legend = {0};
    add_code(out, text, &legend);
    if (legend.length) {
        rx_buffer_add_string(out, "<small>");
        add_escaped(out, &legend);
        rx_buffer_add_string(out, "</small>");
    }
}

void rx_html_place(rx_buffer *out, const char *path, rx_position position) {
    rx_html_prose(out, "", path, "");
    if (position.line) {
        rx_buffer_format(out, ":%zu:%zu", position.line, position.column);
    }
}

/* What a caret would point at. Part of the pattern is spelled as the page spells the pattern,
 * without the escapes of its file. */
static rx_text culprit_of(const rx_diagnostic *diagnostic) {
    if (diagnostic->outcome && diagnostic->outcome->entry &&
        diagnostic->message->findings.items[0]->scope == RX_ABOUT_PATTERN) {
        rx_span part = diagnostic->message->findings.items[0]->span;
        rx_span written = rx_entry_locate(diagnostic->outcome->entry, part);
        if (written.start == diagnostic->span.start && written.end == diagnostic->span.end) {
            return rx_text_slice(diagnostic->outcome->entry->pattern, part.start, part.end);
        }
    }
    return diagnostic->file ? rx_text_slice(rx_source_file_text(diagnostic->file),
                                            diagnostic->span.start, diagnostic->span.end)
                            : rx_text_of("");
}

void rx_html_details(rx_buffer *out, const rx_details *details) {
    for (size_t i = 0; i < details->count; i++) {
        const rx_detail *detail = &details->items[i];
        rx_buffer_format(out, "<p><i>%s:</i> ", detail->label);
        if (detail->witness) {
            rx_html_witness(out, detail->witness->text);
        }
        rx_html_prose(out, "", detail->text, "</p>");
    }
}

void rx_html_finding(rx_buffer *out, const rx_diagnostic *diagnostic) {
    const char *severity = rx_severity_name(diagnostic->severity);
    rx_buffer_format(out, "<li><b class=\"%s\">%s[%s]</b> ", severity, severity,
                     diagnostic->rule->name);
    if (!diagnostic->outcome || !diagnostic->outcome->entry) {
        rx_html_place(out, diagnostic->path, diagnostic->start);
        rx_buffer_add_string(out, ": ");
    }
    rx_html_prose(out, "", diagnostic->headline, "");
    rx_text culprit = culprit_of(diagnostic);
    if (culprit.length) {
        rx_buffer_add_string(out, "<p><i>at:</i> ");
        rx_html_witness(out, culprit);
        rx_buffer_add_string(out, "</p>");
    }
    rx_html_prose(out, "<p><i>reason:</i> ", diagnostic->reason, "</p>");
    rx_html_details(out, &diagnostic->details);
    rx_buffer_add_string(out, "</li>");
}
