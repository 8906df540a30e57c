#include "server/body.h"

const rx_body_field *rx_body_field_named(const rx_body *body, rx_text name) {
    for (size_t i = body->fields.count; i-- > 0;) {
        if (rx_text_is(name, body->fields.items[i].name)) {
            return &body->fields.items[i];
        }
    }
    return NULL;
}
