/* Tells the schemas and requests among a program's literals from its other data. */
#include "inventory/code.h"

void rx_code_read_schema(rx_reading *reading, const rx_value *schema) {
    if (rx_value_is(schema, RX_VALUE_MAP)) {
        rx_read_schema(reading, schema, &(rx_entry){.id = rx_text_of("")});
    }
}

void rx_code_read_literal(rx_reading *reading, const rx_value *literal) {
    if (rx_value_get(literal, "type")) {
        rx_code_read_schema(reading, literal);
    }
}
