#include "dialect/catalog.h"

#include <dirent.h>
#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "base/limits.h"
#include "dialect/loader.h"
#include "document/document.h"

extern const rx_embedded_file rx_builtin_profiles[];

/* A profile may build on the one that it replaces. Built-in profiles see only each other, so a
 * user's file never changes a dialect that it does not name. */
static const rx_dialect *find_base(rx_loader *loader, const rx_value *reference, rx_text id) {
    rx_catalog *catalog = loader->owner;
    bool builtin = !rx_source_file_has_path(loader->file);
    for (size_t i = catalog->profiles.count; i-- > 0;) {
        rx_profile *entry = &catalog->profiles.items[i];
        if (!rx_text_is(id, entry->id) || entry->file == loader->file ||
            (builtin && entry->origin)) {
            continue;
        }
        if (entry->state == RX_LOADING || catalog->depth == RX_MAX_PROFILE_DEPTH) {
            rx_load_fail(loader, reference, "profiles build on one another %s",
                         entry->state == RX_LOADING ? "in a circle" : "too deeply");
        }
        catalog->depth++;
        const rx_dialect *base = rx_catalog_load(catalog, entry, loader->error);
        catalog->depth--;
        if (!base) {
            rx_load_stop(loader, entry->error);
        }
        return base;
    }
    rx_load_fail(loader, reference, "there is no other profile '%.*s'; write NAME@VERSION in full",
                 RX_TEXT_ARGS(id));
}

static void expect_dialect(rx_loader *loader, const rx_value *name) {
    const rx_catalog *catalog = loader->owner;
    bool is_dialect = false;
    bool is_server = false;
    for (size_t i = 0; i < catalog->profiles.count; i++) {
        const rx_profile *entry = &catalog->profiles.items[i];
        if (!entry->is_replaced && rx_text_is(rx_value_text(name), entry->name)) {
            *(entry->is_server ? &is_server : &is_dialect) = true;
        }
    }
    if (!is_dialect || is_server) {
        rx_load_fail(loader, name, "no dialect is named '%.*s'", RX_TEXT_ARGS(rx_value_text(name)));
    }
}

/* The library's built-in profiles are converted when it is built. */
static bool is_converted(const rx_embedded_file *builtin) {
    return builtin && rx_text_ends_with(rx_text_of(builtin->name), ".json");
}

static void parse(rx_loader *loader, rx_profile *entry) {
    const rx_source_file *file = entry->file;
    rx_documents documents = (is_converted(entry->builtin) ? rx_read_json : rx_read_yaml)(
        loader->arena, rx_source_file_text(file));
    if (documents.error || documents.roots.count != 1) {
        rx_input_error error = {
            rx_source_file_name(file), rx_source_file_position(file, documents.error_offset),
            documents.error ? documents.error : "a profile is exactly one YAML document"};
        rx_load_stop(loader, rx_input_error_text(loader->arena, &error));
    }
    entry->root = documents.roots.items[0];
    entry->dialect = RX_NEW(loader->arena, rx_dialect);
    entry->dialect->info.origin = entry->origin;
    rx_load_identity(loader, entry->root, entry->dialect);
}

/* Parses the profile unless that is done, and with `in_full` loads it. A fault sets its `error`. */
static void read_profile(rx_catalog *catalog, rx_profile *profile, bool in_full) {
    rx_loader loader = {.arena = catalog->arena,
                        .file = profile->file,
                        .error = &profile->error,
                        .find = find_base,
                        .expect = expect_dialect,
                        .owner = catalog};
    if (setjmp(loader.failed) == 0) {
        if (!profile->root) {
            parse(&loader, profile);
        }
        if (in_full) {
            rx_load_profile(&loader, profile->root, profile->dialect);
        }
    }
}

const rx_dialect *rx_catalog_load(rx_catalog *catalog, rx_profile *profile, const char **error) {
    if (profile->state == RX_UNLOADED) {
        if (profile->builtin) {
            profile->file =
                rx_source_file_wrap(catalog->arena, profile->builtin->name, profile->builtin->text);
        }
        profile->state = RX_LOADING;
        read_profile(catalog, profile, true);
        profile->state = RX_LOADED;
    }
    if (profile->error) {
        *error = profile->error;
        return NULL;
    }
    return profile->dialect;
}

static void add(rx_catalog *catalog, rx_profile entry) {
    entry.id =
        entry.version ? rx_format(catalog->arena, "%s@%s", entry.name, entry.version) : entry.name;
    for (size_t i = 0; i < catalog->profiles.count; i++) {
        catalog->profiles.items[i].is_replaced |=
            strcmp(catalog->profiles.items[i].id, entry.id) == 0;
    }
    RX_PUSH(catalog->arena, catalog->profiles, entry);
}

/* The words on the line of a built-in profile that starts with `key`. Those files are written so
 * that this tells who they are, which spares every run the parsing of them all. */
static rx_strings skim(rx_arena *arena, const rx_embedded_file *file, const char *key) {
    static const char separators[] = " ,[]'\"";
    rx_strings words = {0};
    const char *start = rx_format(arena, is_converted(file) ? "\n\"%s\":" : "\n%s:", key);
    const char *line = strstr(file->text.data, start);
    const char *rest = line ? line + strlen(start) : "";
    for (rest += strspn(rest, separators); !strchr("#\n", *rest);
         rest += strspn(rest, separators)) {
        rx_text word = {rest, strcspn(rest, " ,]'\"\n")};
        RX_PUSH(arena, words, rx_text_copy(arena, word).data);
        rest += word.length;
    }
    return words;
}

static void add_builtin(rx_catalog *catalog, const rx_embedded_file *file) {
    rx_arena *arena = catalog->arena;
    rx_strings name = skim(arena, file, "name");
    rx_strings version = skim(arena, file, "version");
    rx_strings kind = skim(arena, file, "kind");
    add(catalog, (rx_profile){.name = name.count ? name.items[0] : file->name,
                              .version = version.count ? version.items[0] : NULL,
                              .aliases = skim(arena, file, "aliases"),
                              .is_server = rx_strings_contain(&kind, rx_text_of("server")),
                              .builtin = file});
}

static bool add_file(rx_catalog *catalog, const char *path, const char **error) {
    rx_profile entry = {.origin = path};
    entry.file = rx_source_file_read(catalog->arena, path, &entry.error);
    if (entry.file) {
        read_profile(catalog, &entry, false);
    }
    if (entry.error) {
        *error = entry.error;
        return false;
    }
    const rx_dialect_info *info = &entry.dialect->info;
    entry.name = info->name;
    entry.version = info->version;
    entry.is_server = entry.dialect->kind == RX_PROFILE_SERVER;
    entry.aliases = info->aliases;
    add(catalog, entry);
    return true;
}

static int is_profile_name(const struct dirent *entry) {
    const char *dot = strrchr(entry->d_name, '.');
    return entry->d_name[0] != '.' && dot &&
           (strcasecmp(dot, ".yaml") == 0 || strcasecmp(dot, ".yml") == 0);
}

static bool add_directory(rx_catalog *catalog, const char *directory, const char **error) {
    struct dirent **names = NULL;
    int count = scandir(directory, &names, is_profile_name, alphasort);
    bool added = count > 0;
    if (!added) {
        *error = rx_format(catalog->arena, "%s: %s", directory,
                           count < 0 ? strerror(errno) : "holds no *.yaml profile");
    }
    const char *slash = rx_text_ends_with(rx_text_of(directory), "/") ? "" : "/";
    for (int i = 0; i < count; i++) {
        const char *path = rx_format(catalog->arena, "%s%s%s", directory, slash, names[i]->d_name);
        added = added && add_file(catalog, path, error);
        free(names[i]); /* scandir's */
    }
    free((void *)names); /* scandir's */
    return added;
}

bool rx_catalog_open(rx_catalog *catalog, const char *const *directories, size_t count,
                     const char **error) {
    for (const rx_embedded_file *file = rx_builtin_profiles; file->name; file++) {
        add_builtin(catalog, file);
    }
    size_t builtin_count = catalog->profiles.count;
    bool opened = true;
    for (size_t i = 0; opened && i < count; i++) {
        opened = add_directory(catalog, directories[i], error);
    }
    for (size_t i = builtin_count; opened && i < catalog->profiles.count; i++) {
        opened = rx_catalog_load(catalog, &catalog->profiles.items[i], error) != NULL;
    }
    return opened;
}
