/* The output of `dialects`. */
#ifndef RX_FORMATS_DIALECTS_H
#define RX_FORMATS_DIALECTS_H

#include "base/buffer.h"
#include "dialect/registry.h"

void rx_show_dialects(rx_buffer *out, bool color, const rx_registry *registry);
void rx_add_dialects_json(rx_buffer *out, const rx_registry *registry);

#endif
