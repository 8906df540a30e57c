/* Puts users' text into HTML, where it stays text, with invisible characters spelled out. */
#ifndef RX_FORMATS_HTML_TEXT_H
#define RX_FORMATS_HTML_TEXT_H

#include "report/diagnostic.h"

/* Safe in an element, not in an attribute: what is spelled out gets an element of its own. It
 * stands between our own markup; if it is NULL, nothing at all is appended. */
void rx_html_prose(rx_buffer *out, const char *before, const char *text, const char *after);
/* A <code> element. A witness is shortened if it is long, and followed by its legend. */
void rx_html_pattern(rx_buffer *out, rx_text text);
void rx_html_witness(rx_buffer *out, rx_text text);
void rx_html_place(rx_buffer *out, const char *path, rx_position position);
/* A <p> element for each. */
void rx_html_details(rx_buffer *out, const rx_details *details);
/* An <li> element. */
void rx_html_finding(rx_buffer *out, const rx_diagnostic *diagnostic);

#endif
