/* Picks the profile that a name and a version mean. */
#include <ctype.h>
#include <string.h>

#include "base/suggest.h"
#include "dialect/catalog.h"
#include "dialect/registry.h"
#include "dialect/version.h"

/* As for Python packages, case does not count, and - _ and . are one. */
static int fold(char character) {
    return character == '_' || character == '.' ? '-' : tolower((unsigned char)character);
}

static bool same_name(rx_text written, const char *name) {
    size_t i = 0;
    while (i < written.length && name[i] && fold(written.data[i]) == fold(name[i])) {
        i++;
    }
    return i == written.length && !name[i];
}

static bool is_named(const rx_profile *profile, const char *name) {
    return !profile->is_replaced && strcmp(profile->name, name) == 0;
}

const char *rx_lookup_name(rx_lookup *lookup, rx_text written) {
    rx_suggestion suggestion = {.wanted = written};
    const char *aliased = NULL;
    for (size_t i = 0; i < lookup->catalog->profiles.count; i++) {
        const rx_profile *profile = &lookup->catalog->profiles.items[i];
        if (same_name(written, profile->name)) {
            return profile->name;
        }
        rx_suggest(&suggestion, profile->name);
        for (size_t j = 0; j < profile->aliases.count; j++) {
            aliased = same_name(written, profile->aliases.items[j]) ? profile->name : aliased;
            rx_suggest(&suggestion, profile->aliases.items[j]);
        }
    }
    if (!aliased) {
        lookup->message =
            rx_format(lookup->arena, "unknown dialect '%.*s'%s", RX_TEXT_ARGS(written),
                      suggestion.best ? rx_suggestion_hint(lookup->arena, &suggestion)
                                      : "; 'rxcompat dialects' lists them");
    }
    return aliased;
}

/* The profile is of that very version, or of the series that `wanted` names; or it is in a series
 * that has a profile of its own, and is no later than `wanted`. */
static bool covers(const rx_catalog *catalog, const rx_profile *profile, const char *wanted) {
    int order = rx_version_compare(profile->version, wanted);
    bool covered = order == 0 || rx_version_is_in_series(profile->version, wanted);
    for (size_t i = 0; !covered && order < 0 && i < catalog->profiles.count; i++) {
        const rx_profile *series = &catalog->profiles.items[i];
        covered = is_named(series, profile->name) && rx_version_names_series(series->version) &&
                  rx_version_is_in_series(wanted, series->version) &&
                  rx_version_is_in_series(profile->version, series->version);
    }
    return covered;
}

/* The newest profile that covers `wanted`, unless one has just that text as its version. */
static rx_profile *covering(rx_catalog *catalog, const char *name, const char *wanted) {
    rx_profile *best = NULL;
    for (size_t i = 0; i < catalog->profiles.count; i++) {
        rx_profile *profile = &catalog->profiles.items[i];
        if (!is_named(profile, name) || (wanted && !covers(catalog, profile, wanted))) {
            continue;
        }
        if (wanted && strcmp(profile->version, wanted) == 0) {
            return profile;
        }
        best = !best || rx_version_compare(profile->version, best->version) > 0 ? profile : best;
    }
    return best;
}

/* Of two that are as near, the newer. */
static rx_profile *nearest(rx_catalog *catalog, const char *name, const char *wanted) {
    rx_profile *best = covering(catalog, name, NULL);
    for (size_t i = 0; i < catalog->profiles.count; i++) {
        rx_profile *profile = &catalog->profiles.items[i];
        if (is_named(profile, name) &&
            (rx_version_is_nearer(wanted, profile->version, best->version) ||
             (!rx_version_is_nearer(wanted, best->version, profile->version) &&
              rx_version_compare(profile->version, best->version) > 0))) {
            best = profile;
        }
    }
    return best;
}

const rx_dialect *rx_lookup_profile(rx_lookup *lookup, const char *name, const char *version) {
    version = version && strcmp(version, "latest") == 0 ? NULL : version;
    if (version && !rx_is_version(version)) {
        lookup->message = rx_format(lookup->arena, "'%s' is not a version of %s", version, name);
        return NULL;
    }
    rx_profile *profile = covering(lookup->catalog, name, version);
    if (!profile) {
        const char *earlier = lookup->message;
        profile = nearest(lookup->catalog, name, version);
        lookup->message =
            rx_format(lookup->arena, "%s%sno profile was measured on %s %s; using the nearest, %s",
                      earlier ? earlier : "", earlier ? ", and " : "", name, version, profile->id);
    }
    return rx_catalog_load(lookup->catalog, profile, &lookup->message);
}

const char *rx_pinned_version(const rx_catalog *catalog, const char *name) {
    return rx_text_map_get(&catalog->pins, rx_text_of(name));
}

/* Packages called `guidance` and `outlines` exist, but are not the ones that hold those backends.
 */
static const char *package_of(const rx_catalog *catalog, const char *name) {
    for (size_t i = 0; i < catalog->profiles.count; i++) {
        const rx_profile *profile = &catalog->profiles.items[i];
        if (strcmp(profile->name, name) == 0 && profile->aliases.count > 0) {
            return profile->aliases.items[0];
        }
    }
    return name;
}

void rx_registry_pin(rx_registry *registry, rx_text package, rx_text version) {
    rx_catalog *catalog = registry->catalog;
    /* A local label, as in 1.2+cpu, names a build and not a release. */
    version.length = rx_text_find(version, "+");
    for (size_t i = 0; i < catalog->profiles.count; i++) {
        const rx_profile *profile = &catalog->profiles.items[i];
        if (profile->version && same_name(package, package_of(catalog, profile->name))) {
            rx_text_map_put(catalog->arena, &catalog->pins, rx_text_of(profile->name),
                            (void *)rx_text_copy(catalog->arena, version).data);
            catalog->hosted = (rx_text_map){0};
        }
    }
}
