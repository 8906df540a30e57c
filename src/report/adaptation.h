/* What `adapt` changed and what it left, for people. */
#ifndef RX_REPORT_ADAPTATION_H
#define RX_REPORT_ADAPTATION_H

#include "adapt/adapt.h"

void rx_show_adaptation(rx_buffer *out, bool color, const rx_adaptation *adaptation);

#endif
