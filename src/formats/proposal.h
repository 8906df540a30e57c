/* The output of `init`: the configuration, and what is said of it. */
#ifndef RX_FORMATS_PROPOSAL_H
#define RX_FORMATS_PROPOSAL_H

#include "base/buffer.h"
#include "project/init/proposal.h"

rx_text rx_config_text(rx_arena *arena, const rx_proposal *proposal);
/* `config` is that text, which has been written. */
void rx_show_proposal(rx_buffer *out, const rx_proposal *proposal, rx_text config);

#endif
