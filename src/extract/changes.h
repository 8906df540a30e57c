/* What a program does to its lists and maps after it has written them. A literal is known by the
 * token that opens it. */
#ifndef RX_EXTRACT_CHANGES_H
#define RX_EXTRACT_CHANGES_H

#include "base/text_map.h"
#include "document/value.h"

/* Start with `{.arena = arena}`. */
typedef struct {
    rx_arena *arena;
    rx_text_map literals;
} rx_changes;

/* Says that the member `key` is set or removed. With NULL data, it may be any. */
void rx_mark_changed(rx_changes *changes, uint32_t opener, rx_text key);
/* A list for which this holds is known only at run time. */
bool rx_is_changed(const rx_changes *changes, uint32_t opener);
/* Whether a map may get members that matter. `is_request` if it has what a model is asked. */
bool rx_may_gain_members(const rx_changes *changes, uint32_t opener, bool is_request);
/* Whether the first value of a member says nothing of what is sent. One that is itself a
 * constraint may be sent before the change, so it is kept. `is_blank` for null and the empty. */
bool rx_is_replaced(const rx_changes *changes, uint32_t opener, rx_text key, bool is_blank);

#endif
