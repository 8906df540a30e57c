#include "dialect/registry.h"

#include <dirent.h>
#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "base/embedded.h"
#include "base/limits.h"
#include "base/suggest.h"
#include "dialect/loader.h"
#include "dialect/version.h"
#include "document/document.h"

extern const rx_embedded_file rx_builtin_profiles[];

typedef struct {
    const rx_source_file *file;
    const rx_value *root;
    rx_dialect *dialect;
    enum { UNLOADED, LOADING, LOADED } state;
} profile;

struct rx_registry {
    RX_VECTOR(profile) profiles; /* in order of arrival */
    RX_VECTOR(const rx_dialect *) listed;
    size_t depth;
};

static const rx_dialect *find_base(rx_loader *loader, const rx_value *reference, rx_text id);

static bool load(const rx_loader *parent, profile *entry) {
    rx_loader loader = *parent;
    loader.file = entry->file;
    if (entry->state == LOADED) {
        return true;
    }
    entry->state = LOADING;
    bool loaded = rx_load_profile(&loader, entry->root, entry->dialect);
    entry->state = LOADED;
    return loaded;
}

/* A profile may build on the one that it replaces. Built-in profiles see only each other, so a
 * user's file never changes a dialect that it does not name. */
static const rx_dialect *find_base(rx_loader *loader, const rx_value *reference, rx_text id) {
    rx_registry *registry = loader->owner;
    bool builtin = false;
    for (size_t i = 0; i < registry->profiles.count; i++) {
        const profile *entry = &registry->profiles.items[i];
        builtin = builtin || (entry->file == loader->file && !entry->dialect->info.origin);
    }
    for (size_t i = registry->profiles.count; i-- > 0;) {
        profile *entry = &registry->profiles.items[i];
        const rx_dialect_info *info = &entry->dialect->info;
        if (!rx_text_is(id, info->id) || entry->file == loader->file || (builtin && info->origin)) {
            continue;
        }
        if (entry->state == LOADING || registry->depth == RX_MAX_PROFILE_DEPTH) {
            rx_load_fail(loader, reference, "profiles build on one another %s",
                         entry->state == LOADING ? "in a circle" : "too deeply");
            return NULL;
        }
        registry->depth++;
        bool loaded = load(loader, entry);
        registry->depth--;
        return loaded ? entry->dialect : NULL;
    }
    rx_load_fail(loader, reference, "there is no other profile '%.*s'; write NAME@VERSION in full",
                 RX_TEXT_ARGS(id));
    return NULL;
}

static bool add_file(rx_loader *loader, const rx_source_file *file, const char *origin) {
    rx_registry *registry = loader->owner;
    rx_documents documents = rx_read_yaml(loader->arena, rx_source_file_text(file));
    if (documents.error || documents.roots.count != 1) {
        rx_position place = rx_source_file_position(file, documents.error_offset);
        *loader->error = rx_format(
            loader->arena, "%s:%zu:%zu: %s", rx_source_file_name(file), place.line, place.column,
            documents.error ? documents.error : "a profile is exactly one YAML document");
        return false;
    }
    profile entry = {file, documents.roots.items[0], RX_NEW(loader->arena, rx_dialect), UNLOADED};
    entry.dialect->info.origin = origin;
    RX_PUSH(loader->arena, registry->profiles, entry);
    loader->file = file;
    return rx_load_identity(loader, entry.root, entry.dialect);
}

static int is_profile_name(const struct dirent *entry) {
    const char *dot = strrchr(entry->d_name, '.');
    return entry->d_name[0] != '.' && dot &&
           (strcasecmp(dot, ".yaml") == 0 || strcasecmp(dot, ".yml") == 0);
}

static bool add_directory(rx_loader *loader, const char *directory) {
    struct dirent **names = NULL;
    int count = scandir(directory, &names, is_profile_name, alphasort);
    bool added = count > 0;
    if (!added) {
        *loader->error = rx_format(loader->arena, "%s: %s", directory,
                                   count < 0 ? strerror(errno) : "holds no *.yaml profile");
    }
    for (int i = 0; i < count; i++) {
        if (added) {
            const char *slash = rx_text_ends_with(rx_text_of(directory), "/") ? "" : "/";
            const char *path =
                rx_format(loader->arena, "%s%s%s", directory, slash, names[i]->d_name);
            const rx_source_file *file = rx_source_file_read(loader->arena, path, loader->error);
            added = file && add_file(loader, file, path);
        }
        free(names[i]);
    }
    free((void *)names);
    return added;
}

static int compare_dialects(const void *left, const void *right) {
    const rx_dialect_info *a = &(*(const rx_dialect *const *)left)->info;
    const rx_dialect_info *b = &(*(const rx_dialect *const *)right)->info;
    int order = a->is_backend - b->is_backend;
    order = order ? order : strcmp(a->name, b->name);
    return order ? order : rx_version_compare(a->version, b->version);
}

static bool is_replaced(const rx_registry *registry, size_t index) {
    const profile *all = registry->profiles.items;
    for (size_t i = index + 1; i < registry->profiles.count; i++) {
        if (strcmp(all[i].dialect->info.id, all[index].dialect->info.id) == 0) {
            return true;
        }
    }
    return false;
}

const rx_registry *rx_registry_load(rx_arena *arena, const char *const *directories, size_t count,
                                    const char **error) {
    rx_registry *registry = RX_NEW(arena, rx_registry);
    rx_loader loader = {.arena = arena, .error = error, .find = find_base, .owner = registry};
    for (const rx_embedded_file *file = rx_builtin_profiles; file->name; file++) {
        if (!add_file(&loader, rx_source_file_wrap(arena, file->name, file->text), NULL)) {
            return NULL;
        }
    }
    for (size_t i = 0; i < count; i++) {
        if (!add_directory(&loader, directories[i])) {
            return NULL;
        }
    }
    for (size_t i = 0; i < registry->profiles.count; i++) {
        if (!load(&loader, &registry->profiles.items[i])) {
            return NULL;
        }
        if (!is_replaced(registry, i)) {
            RX_PUSH(arena, registry->listed, registry->profiles.items[i].dialect);
        }
    }
    if (registry->listed.count > 1) {
        qsort((void *)registry->listed.items, registry->listed.count, sizeof(const rx_dialect *),
              compare_dialects);
    }
    return registry;
}

size_t rx_registry_count(const rx_registry *registry) {
    return registry->listed.count;
}

const rx_dialect *rx_registry_at(const rx_registry *registry, size_t index) {
    return registry->listed.items[index];
}

const rx_dialect_info *rx_dialect_describe(const rx_dialect *dialect) {
    return &dialect->info;
}

static bool same_name(rx_text written, const char *name) {
    return written.length == strlen(name) && strncasecmp(written.data, name, written.length) == 0;
}

/* The name of the dialect that has `written` as its name or, failing that, as an alias. */
static const char *resolve_name(const rx_registry *registry, rx_suggestion *suggestion) {
    const char *aliased = NULL;
    for (size_t i = 0; i < registry->listed.count; i++) {
        const rx_dialect_info *info = &registry->listed.items[i]->info;
        if (same_name(suggestion->wanted, info->name)) {
            return info->name;
        }
        rx_suggest(suggestion, info->name);
        for (size_t j = 0; j < info->aliases.count; j++) {
            aliased = same_name(suggestion->wanted, info->aliases.items[j]) ? info->name : aliased;
            rx_suggest(suggestion, info->aliases.items[j]);
        }
    }
    return aliased;
}

/* The newest profile of `name` among those nearest to `version`, which may be NULL. */
static const rx_dialect *nearest(const rx_registry *registry, const char *name,
                                 const char *version) {
    const rx_dialect *best = NULL;
    for (size_t i = 0; i < registry->listed.count; i++) {
        const rx_dialect *dialect = registry->listed.items[i];
        if (strcmp(dialect->info.name, name) == 0 &&
            (!best || !version ||
             !rx_version_is_nearer(version, best->info.version, dialect->info.version))) {
            best = dialect;
        }
    }
    return best;
}

const rx_dialect *rx_registry_find(const rx_registry *registry, rx_arena *arena, rx_text written,
                                   const char **message) {
    const char *whole = rx_text_copy(arena, written).data;
    const char *at = strchr(whole, '@');
    rx_suggestion suggestion = {.wanted = {whole, at ? (size_t)(at - whole) : written.length}};
    const char *name = resolve_name(registry, &suggestion);
    *message = NULL;
    if (!name) {
        *message = rx_format(arena, "unknown dialect '%.*s'%s", RX_TEXT_ARGS(suggestion.wanted),
                             suggestion.best ? rx_suggestion_hint(arena, &suggestion)
                                             : "; 'rxcompat dialects' lists them");
        return NULL;
    }
    const rx_dialect *dialect = nearest(registry, name, at ? at + 1 : NULL);
    if (!at || rx_version_compare(at + 1, dialect->info.version) == 0) {
        return dialect;
    }
    if (at[1] < '0' || at[1] > '9') {
        *message = rx_format(arena, "'%s' is not a version of %s", at + 1, name);
        return NULL;
    }
    *message = rx_format(arena, "no profile was measured on %s %s; using the nearest, %s", name,
                         at + 1, dialect->info.id);
    return dialect;
}
