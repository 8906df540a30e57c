/* Unicode properties by name, in each version of Unicode that a profiled engine uses. */
#ifndef RX_BASE_UNICODE_PROPERTY_H
#define RX_BASE_UNICODE_PROPERTY_H

#include "base/unicode/set.h"
#include "base/unicode/versions.h"

typedef enum {
    RX_PROPERTY_CATEGORY, /* values of General_Category, groups such as L and LC included */
    RX_PROPERTY_SCRIPT,
    RX_PROPERTY_SCRIPT_EXTENSIONS,
    RX_PROPERTY_BINARY, /* with Any, ASCII and Assigned */
} rx_property_family;

typedef struct rx_property rx_property;

/* The property of `family` that has `name` among its aliases, or NULL; also NULL if `version`
 * does not have it yet. `loose` ignores case, spaces, hyphens and underscores. */
const rx_property *rx_property_find(rx_property_family family, rx_text name, bool loose,
                                    unsigned version);
rx_set rx_property_members(rx_arena *arena, const rx_property *property, unsigned version);
/* The first alias, such as "Lu" or "AHex", and the long one, such as "Uppercase_Letter". */
const char *rx_property_short_name(const rx_property *property);
const char *rx_property_long_name(const rx_property *property);

#endif
