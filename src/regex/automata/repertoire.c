#include "regex/automata/repertoire.h"

#include "base/unicode/kinds.h"
#include "base/utf8.h"

const rx_set *const rx_character_kinds[RX_ALL_CHARACTERS] = {
    &rx_legible,
    &rx_obscure,
    &rx_foreign_digits_and_spaces,
    &rx_controls_and_line_separators,
    &rx_version_dependent,
};

bool rx_repertoire_overlaps(rx_repertoire repertoire, rx_set set) {
    if (repertoire == RX_ALL_CHARACTERS) {
        return rx_set_overlaps(set, rx_set_scalars);
    }
    for (size_t kind = 0; kind < repertoire; kind++) {
        if (rx_set_overlaps(set, *rx_character_kinds[kind])) {
            return true;
        }
    }
    return false;
}

bool rx_repertoire_holds(rx_repertoire repertoire, rx_text text) {
    uint32_t last = ' ';
    for (size_t offset = 0; offset < text.length;) {
        uint32_t character = rx_utf8_next(text, &offset);
        bool is_known = character == last || rx_is_printable_ascii(character);
        for (size_t kind = repertoire; !is_known && kind < RX_ALL_CHARACTERS; kind++) {
            if (rx_set_contains(*rx_character_kinds[kind], character)) {
                return false;
            }
        }
        last = character;
    }
    return true;
}
