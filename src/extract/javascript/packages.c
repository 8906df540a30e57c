#include "extract/javascript/packages.h"

#include "document/document.h"

enum { LAST_PART = 999 };

/* What a directory and those above it say of one package. Each is 0 if they say nothing. */
typedef struct {
    unsigned installed, locked, declared;
} releases;

const rx_value *rx_js_json_at(rx_code_base *base, const char *path) {
    rx_code_file *file = rx_code_file_at(base, path);
    if (!file || !rx_text_ends_with(rx_text_of(path), ".json")) {
        return NULL;
    }
    if (!file->parsed) {
        rx_documents documents = rx_read_json(&base->arena, file->text);
        file->parsed = rx_arena_copy(&base->arena, &documents, 1, sizeof documents);
    }
    const rx_documents *documents = file->parsed;
    return documents->roots.count ? documents->roots.items[0] : NULL;
}

/* Of the first version in `text`. Only its first `fixed` parts count; the others are the last. */
static unsigned release_in(rx_text text, size_t fixed) {
    size_t at = rx_text_skip_to(text, 0, RX_DIGITS);
    unsigned release = 0;
    if (at == text.length) {
        return 0;
    }
    for (size_t i = 0; i < 3; i++) {
        bool is_given = i < fixed && rx_is_digit((unsigned char)rx_byte_at(text, at));
        release = release * (LAST_PART + 1) +
                  (is_given ? rx_take_digits(text, &at, 10, 3, LAST_PART) : LAST_PART);
        at += rx_byte_at(text, at) == '.';
    }
    return release;
}

static unsigned highest_in(rx_text range) {
    while (rx_text_contains(range, "||")) {
        range = rx_text_slice(range, rx_text_find(range, "||") + 2, range.length);
    }
    size_t below = rx_text_find(range, "<");
    if (below < range.length) {
        return release_in(range, 1);
    }
    if (rx_text_contains(range, ">") || rx_text_contains(range, ":")) {
        return 0;
    }
    return release_in(range, rx_text_contains(range, "^")   ? 1
                             : rx_text_contains(range, "~") ? 2
                                                            : 3);
}

static unsigned declared_in(const rx_value *manifest, const char *package) {
    const char *const *list = RX_NAMES("dependencies", "devDependencies", "peerDependencies");
    while (*list && !rx_value_get(rx_value_get(manifest, *list), package)) {
        list++;
    }
    return *list ? highest_in(rx_value_text(rx_value_get(rx_value_get(manifest, *list), package)))
                 : 0;
}

/* The highest release after `sign`, or after the `then` that follows it, with the major version of
 * `declared` if that is known. */
static unsigned locked_in(rx_text lock, const char *sign, const char *then, unsigned declared) {
    enum { MAX_ENTRY_BYTES = 400 };
    unsigned found = 0;
    for (size_t at = 0; at = rx_text_find(lock, sign), at < lock.length;) {
        lock = rx_text_slice(lock, at + strlen(sign), lock.length);
        rx_text entry =
            rx_text_slice(lock, 0, lock.length < MAX_ENTRY_BYTES ? lock.length : MAX_ENTRY_BYTES);
        entry = rx_text_slice(entry, *then ? rx_text_find(entry, then) : 0, entry.length);
        unsigned release = release_in(entry, 3);
        if (release > found &&
            (!declared || release / RX_RELEASE(1, 0, 0) == declared / RX_RELEASE(1, 0, 0))) {
            found = release;
        }
    }
    return found;
}

static unsigned locked_at(rx_code_base *base, rx_arena *arena, rx_text directory,
                          const char *package, unsigned declared) {
    static const struct {
        const char *file, *before, *after, *then;
    } locks[] = {
        {"package-lock.json", "node_modules/", "\": {", "\"version\""},
        {"pnpm-lock.yaml", "\n  ", "@", ""},
        {"pnpm-lock.yaml", "\n  /", "@", ""},
        {"yarn.lock", "\n", "@", "version"},
        {"yarn.lock", "\n\"", "@", "version"},
        {"bun.lock", "[\"", "@", ""},
    };
    /* A lock file may be large, and lies above many directories. */
    rx_text key =
        rx_memo_key(arena, rx_format(arena, "locked %s %u", package, declared), directory);
    const unsigned *known = rx_text_map_get(&base->memo, key);
    if (known) {
        return *known;
    }
    unsigned found = 0;
    for (size_t i = 0; !found && i < sizeof locks / sizeof *locks; i++) {
        const rx_code_file *lock = rx_code_file_at(
            base, rx_format(arena, "%.*s/%s", RX_TEXT_ARGS(directory), locks[i].file));
        const char *sign = rx_format(arena, "%s%s%s", locks[i].before, package, locks[i].after);
        found = lock ? locked_in(lock->text, sign, locks[i].then, declared) : 0;
    }
    rx_text_map_put(&base->arena, &base->memo, key,
                    rx_arena_copy(&base->arena, &found, 1, sizeof found));
    return found;
}

static unsigned release_at(rx_code_base *base, rx_arena *arena, rx_text directory,
                           const char *package) {
    releases found = {0};
    for (bool is_last = false; !is_last && !found.installed;
         directory = rx_directory_of(directory)) {
        const char *name = rx_format(arena, "%.*s", RX_TEXT_ARGS(directory));
        const rx_value *version = rx_value_get(
            rx_js_json_at(base, rx_format(arena, "%s/node_modules/%s/package.json", name, package)),
            "version");
        found.installed = version ? release_in(rx_value_text(version), 3) : 0;
        if (!found.declared && rx_is_in_code_base(base, directory)) {
            found.declared = declared_in(
                rx_js_json_at(base, rx_format(arena, "%s/package.json", name)), package);
        }
        if (!found.installed && !found.locked && rx_is_in_code_base(base, directory)) {
            found.locked = locked_at(base, arena, directory, package, found.declared);
        }
        is_last = !directory.length;
    }
    /* One of another major version, further up, was installed for something else. */
    bool fits = !found.declared ||
                found.installed / RX_RELEASE(1, 0, 0) <= found.declared / RX_RELEASE(1, 0, 0);
    return found.installed && fits && !found.locked ? found.installed
           : found.locked                           ? found.locked
                                                    : found.declared;
}

unsigned rx_js_package_release(rx_code_base *base, const char *from, const char *package) {
    rx_arena arena = {0};
    rx_text directory = rx_directory_of(rx_text_of(from));
    rx_text key = rx_memo_key(&arena, rx_format(&arena, "release of %s", package), directory);
    unsigned *release = rx_text_map_get(&base->memo, key);
    if (!release) {
        release = RX_NEW(&base->arena, unsigned);
        *release = release_at(base, &arena, directory, package);
        rx_text_map_put(&base->arena, &base->memo, key, release);
    }
    rx_arena_free(&arena);
    return *release;
}

static void list_packages(rx_code_base *base, rx_text_map *packages) {
    rx_arena arena = {0};
    rx_text_map seen = {0};
    bool has_workspaces =
        rx_value_get(rx_js_json_at(base, rx_format(&arena, "%s/package.json", base->root)),
                     "workspaces") ||
        rx_code_file_at(base, rx_format(&arena, "%s/pnpm-workspace.yaml", base->root));
    rx_paths paths = has_workspaces ? rx_code_base_paths(base) : (rx_paths){0};
    for (size_t i = 0; i < paths.count; i++) {
        for (rx_text at = rx_directory_of(rx_text_of(paths.items[i]));
             rx_is_in_code_base(base, at) && rx_text_map_put(&arena, &seen, at, NULL);
             at = rx_directory_of(at)) {
            const rx_value *name = rx_value_get(
                rx_js_json_at(base, rx_format(&arena, "%.*s/package.json", RX_TEXT_ARGS(at))),
                "name");
            if (name) {
                rx_text_map_put(&base->arena, packages, rx_value_text(name),
                                (char *)rx_text_copy(&base->arena, at).data);
            }
        }
    }
    rx_arena_free(&arena);
}

const char *rx_js_workspace_package(rx_code_base *base, rx_text name) {
    rx_text key = rx_text_of("workspace packages");
    rx_text_map *packages = rx_text_map_get(&base->memo, key);
    if (!packages) {
        packages = RX_NEW(&base->arena, rx_text_map);
        rx_text_map_put(&base->arena, &base->memo, key, packages);
        list_packages(base, packages);
    }
    return rx_text_map_get(packages, name);
}
