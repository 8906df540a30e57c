/* What the parts of the reader of structural tags say of a tag. */
#include "base/limits.h"
#include "base/utf8.h"
#include "document/json_writer.h"
#include "grammar/tag/formats.h"

enum { MOST_QUOTED_BYTES = 60 };

static bool end_reading(rx_tag_reader *r, rx_grammar_status status, rx_grammar_error error) {
    if (r->reading.status == RX_GRAMMAR_READ) {
        r->reading.status = status;
        r->reading.error = error;
    }
    return false;
}

bool rx_leave_tag_unread(rx_tag_reader *r, const rx_value *at, const char *reason) {
    return end_reading(r, RX_GRAMMAR_UNREAD, (rx_grammar_error){rx_tag_place(at), reason, NULL});
}

/* What is built at run time may well be right. */
bool rx_refuse_tag(rx_tag_reader *r, const rx_value *at, const char *reason, const char *help) {
    if (rx_value_is(at, RX_VALUE_UNKNOWN) || rx_value_gains_members(at)) {
        return rx_leave_tag_unread(r, at, "a part of it is built at run time");
    }
    return end_reading(r, RX_GRAMMAR_REFUSED, (rx_grammar_error){rx_tag_place(at), reason, help});
}

void rx_add_tag_finding(rx_tag_reader *r, const rx_value *at, const char *effect,
                        rx_finding finding, rx_text gained) {
    rx_grammar_findings *findings = &r->reading.findings;
    if (!r->backend || findings->count >= RX_MAX_GRAMMAR_FINDINGS) {
        return;
    }
    for (size_t i = 0; i < findings->count; i++) {
        if (findings->items[i].place.value == at) {
            return;
        }
    }
    finding.message = rx_format(r->arena, "%s %s", r->backend->info.title, effect);
    if (gained.data) {
        finding.witnesses = (rx_witnesses){{{RX_WITNESS_GAINED, gained}}, 1};
    }
    RX_PUSH(r->arena, *findings, (rx_grammar_finding){rx_tag_place(at), finding});
}

const char *rx_quote_tag_word(rx_arena *arena, const rx_value *word) {
    rx_text text = rx_value_text(word);
    size_t end = 0;
    while (end < text.length && end < MOST_QUOTED_BYTES) {
        rx_utf8_next(text, &end);
    }
    rx_buffer json = {0};
    rx_json_text(&json, rx_text_slice(text, 0, end));
    const char *quoted = rx_format(arena, "%.*s%s", RX_TEXT_ARGS(rx_buffer_text(&json)),
                                   end < text.length ? "…" : "");
    rx_buffer_free(&json);
    return quoted;
}
