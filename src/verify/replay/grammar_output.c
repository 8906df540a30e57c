#include "verify/replay/grammar_output.h"

#include "base/utf8.h"
#include "document/document.h"
#include "document/json_writer.h"
#include "grammar/membership.h"
#include "grammar/reading.h"

static const rx_value *value_of(rx_arena *arena, const rx_replayed *subject) {
    if (subject->kind == RX_CONSTRAINT_STRUCTURAL_TAG) {
        return rx_read_one_json(arena, subject->content);
    }
    rx_buffer json = {0};
    rx_json_text(&json, subject->content);
    return rx_read_one_json(arena, rx_buffer_finish(&json, arena));
}

static rx_validation result(rx_validity validity, const char *reason) {
    return (rx_validation){validity, reason, "rxcompat " PACKAGE_VERSION};
}

rx_validation rx_validate_by_grammar(rx_arena *arena, const rx_replayed *subject, rx_text output) {
    const rx_value *value = value_of(arena, subject);
    if (!value) {
        return result(RX_OUTPUT_UNCHECKED, "the grammar is beyond a limit of rxcompat");
    }
    rx_grammar_reading meant = rx_read_meant_grammar(arena, value);
    if (meant.status != RX_GRAMMAR_READ) {
        return result(RX_OUTPUT_UNCHECKED,
                      rx_format(arena, "the grammar cannot be read: %s", meant.error.reason));
    }
    if (rx_utf8_valid_length(output) != output.length) {
        return result(RX_OUTPUT_INVALID, "it is not well-formed Unicode");
    }
    rx_presence presence =
        rx_grammar_allows(&meant.grammar, subject->regex_source, subject->source, output);
    if (presence == RX_FOUND) {
        return result(RX_OUTPUT_VALID, NULL);
    }
    if (presence == RX_UNDECIDED) {
        return result(RX_OUTPUT_UNCHECKED,
                      "a part of the grammar is beyond what rxcompat works out");
    }
    return rx_has_special_token(arena, &meant.grammar)
               ? result(
                     RX_OUTPUT_UNCHECKED,
                     "the grammar has a special token, which the server may leave out of the text")
               : result(RX_OUTPUT_INVALID, "the grammar does not allow it");
}
