/* A server that puts all tools into one grammar names a rule after the text of a reference, so two
 * tools that spell a reference alike get one schema for it. */
#ifndef RX_SERVER_SHARED_REFERENCES_H
#define RX_SERVER_SHARED_REFERENCES_H

#include "server/request.h"

/* Where the references of the tools so far lead. Zeroed, it is ready. */
typedef struct {
    rx_text_map by_text;
} rx_shared_references;

/* Adds a tool to `shared`, which grows in `lasting` and borrows `name` and `schema`. Returns a
 * finding in `arena` if it clashes with an earlier one, and otherwise one without a rule. */
rx_finding rx_share_references(rx_arena *arena, rx_arena *lasting, rx_shared_references *shared,
                               const rx_server *server, rx_text name, const rx_value *schema);

#endif
