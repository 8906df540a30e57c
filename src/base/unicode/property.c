#include "base/unicode/property.h"

/* Names are held in place, as pointers would have to be relocated at every start. */
struct rx_property {
    char short_name[24], long_name[40], other_name[16];
    uint32_t versions;
    uint32_t first_bound, bound_count;
};

/* `properties` is grouped by family, at the indexes in `family_starts`. An entry of
 * `tagged_bounds` is a bound of an inversion list, shifted left over its mask of versions. */
#include "base/unicode/generated/properties.inc"

static bool is_filler(char byte) {
    return byte == ' ' || byte == '-' || byte == '_';
}

static int ascii_lower(char byte) {
    return byte >= 'A' && byte <= 'Z' ? byte - 'A' + 'a' : byte;
}

static bool matches_loosely(rx_text name, const char *alias) {
    for (size_t i = 0; i < name.length; i++) {
        if (is_filler(name.data[i])) {
            continue;
        }
        alias += *alias == '_';
        if (!*alias || ascii_lower(*alias) != ascii_lower(name.data[i])) {
            return false;
        }
        alias++;
    }
    return !*alias;
}

static bool matches(rx_text name, const char *alias, bool loose) {
    if (!*alias) {
        return false;
    }
    return loose ? matches_loosely(name, alias)
                 : name.length > 0 && name.data[0] == *alias && rx_text_is(name, alias);
}

const rx_property *rx_property_find(rx_property_family family, rx_text name, bool loose,
                                    unsigned version) {
    for (size_t i = family_starts[family]; i < family_starts[family + 1]; i++) {
        const rx_property *property = &properties[i];
        if (matches(name, property->short_name, loose) ||
            matches(name, property->long_name, loose) ||
            matches(name, property->other_name, loose)) {
            return property->versions & rx_unicode_version_bit(version) ? property : NULL;
        }
    }
    return NULL;
}

rx_set rx_property_members(rx_arena *arena, const rx_property *property, unsigned version) {
    const uint32_t *tagged = &tagged_bounds[property->first_bound];
    uint32_t wanted = rx_unicode_version_bit(version);
    uint32_t *bounds = RX_NEW_ARRAY(arena, uint32_t, property->bound_count);
    size_t count = 0;
    for (size_t i = 0; i < property->bound_count; i++) {
        if (tagged[i] & wanted) {
            bounds[count++] = tagged[i] >> RX_UNICODE_VERSION_COUNT;
        }
    }
    return (rx_set){bounds, count};
}

const char *rx_property_short_name(const rx_property *property) {
    return property->short_name;
}

const char *rx_property_long_name(const rx_property *property) {
    return property->long_name;
}
