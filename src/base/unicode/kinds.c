#include "base/unicode/kinds.h"

#include "base/memory.h"
#include "base/unicode/property.h"

#include "base/unicode/generated/kinds.inc"

#define SET_FROM(bounds)                                                                           \
    { bounds, RX_COUNT(bounds) }

const rx_set rx_version_dependent = SET_FROM(version_dependent);
const rx_set rx_controls_and_line_separators = SET_FROM(controls_and_line_separators);
const rx_set rx_foreign_digits_and_spaces = SET_FROM(foreign_digits_and_spaces);
const rx_set rx_legible = SET_FROM(legible);
const rx_set rx_obscure = SET_FROM(obscure);

bool rx_is_visible(uint32_t code_point) {
    return rx_set_contains(rx_legible, code_point) ||
           rx_set_contains((rx_set)SET_FROM(foreign_digits), code_point);
}

unsigned rx_display_width(uint32_t code_point) {
    return rx_set_contains((rx_set)SET_FROM(wide), code_point) ? 2 : 1;
}
