#include "extract/javascript/imports.h"

#include "base/buffer.h"
#include "base/limits.h"
#include "extract/javascript/packages.h"

/* The `baseUrl` and `paths` of a tsconfig.json. */
typedef struct {
    const char *base_url; /* may be NULL */
    const rx_value *paths;
    rx_text directory; /* of the file that has `paths` */
} aliases;

static const char *const endings[] = {".ts",  ".tsx", ".js",  ".jsx", ".mjs",
                                      ".cjs", ".mts", ".cts", NULL};

static rx_text ending_of(rx_text path) {
    for (const char *const *ending = endings; *ending; ending++) {
        if (rx_text_ends_with(path, *ending)) {
            return rx_text_of(*ending);
        }
    }
    return rx_text_of("");
}

bool rx_js_may_be_module(rx_text path) {
    return ending_of(path).length || rx_text_ends_with(path, ".vue") ||
           rx_text_ends_with(path, ".svelte");
}

/* Without `.` and `..`. */
static const char *joined(rx_arena *arena, rx_text directory, rx_text relative) {
    rx_buffer path = {0};
    rx_buffer_add(&path, directory);
    for (size_t at = 0, end = 0; at < relative.length; at = end + 1) {
        end = rx_text_skip_to(relative, at, "/");
        rx_text part = rx_text_slice(relative, at, end);
        if (rx_text_is(part, "..")) {
            path.length = rx_directory_of(rx_buffer_text(&path)).length;
        } else if (part.length && !rx_text_is(part, ".")) {
            rx_buffer_add_byte(&path, '/');
            rx_buffer_add(&path, part);
        }
    }
    rx_text kept = rx_text_copy(arena, rx_buffer_text(&path));
    rx_buffer_free(&path);
    return kept.data;
}

static rx_code_file *with_ending(rx_code_base *base, rx_arena *arena, rx_text stem,
                                 const char *const *tried) {
    rx_code_file *found = NULL;
    for (; !found && *tried; tried++) {
        found = rx_code_file_at(base, rx_format(arena, "%.*s%s", RX_TEXT_ARGS(stem), *tried));
    }
    return found;
}

/* TypeScript imports a.ts as "./a.js". */
static rx_code_file *file_for(rx_code_base *base, rx_arena *arena, const char *path,
                              bool prefers_typescript) {
    rx_text text = rx_text_of(path);
    rx_text ending = ending_of(text);
    if (!rx_is_in_code_base(base, text)) {
        return NULL;
    }
    if (!ending.length) {
        rx_code_file *file = with_ending(base, arena, text, endings);
        return file ? file
                    : with_ending(base, arena, rx_text_of(rx_format(arena, "%s/index", path)),
                                  endings);
    }
    const char *typed = rx_text_is(ending, ".mjs")   ? ".mts"
                        : rx_text_is(ending, ".cjs") ? ".cts"
                        : rx_text_is(ending, ".js")  ? ".ts"
                                                     : ending.data;
    return with_ending(
        base, arena, rx_text_slice(text, 0, text.length - ending.length),
        RX_NAMES(prefers_typescript ? typed : ending.data, ending.data, typed, ".tsx"));
}

static bool read_aliases(rx_code_base *base, const char *path, aliases *into, size_t depth) {
    const rx_value *config = rx_js_json_at(base, path);
    const rx_value *extended = rx_value_get(config, "extends");
    rx_text directory = rx_directory_of(rx_text_of(path));
    if (rx_value_is(extended, RX_VALUE_STRING) && depth < RX_MAX_PROFILE_DEPTH) {
        const char *other = joined(&base->arena, directory, rx_value_text(extended));
        bool is_whole = rx_text_ends_with(rx_text_of(other), ".json");
        read_aliases(base, is_whole ? other : rx_format(&base->arena, "%s.json", other), into,
                     depth + 1);
    }
    const rx_value *options = rx_value_get(config, "compilerOptions");
    if (rx_value_is(rx_value_get(options, "baseUrl"), RX_VALUE_STRING)) {
        into->base_url =
            joined(&base->arena, directory, rx_value_text(rx_value_get(options, "baseUrl")));
    }
    if (rx_value_is(rx_value_get(options, "paths"), RX_VALUE_MAP)) {
        into->paths = rx_value_get(options, "paths");
        into->directory = directory;
    }
    return config;
}

static const aliases *aliases_of(rx_code_base *base, rx_arena *arena, rx_text directory) {
    static const aliases none = {0};
    if (!rx_is_in_code_base(base, directory)) {
        return &none;
    }
    rx_text key = rx_memo_key(arena, "aliases", directory);
    aliases *found = rx_text_map_get(&base->memo, key);
    if (!found) {
        found = RX_NEW(&base->arena, aliases);
        if (!read_aliases(base, joined(&base->arena, directory, rx_text_of("tsconfig.json")), found,
                          0) &&
            !read_aliases(base, joined(&base->arena, directory, rx_text_of("jsconfig.json")), found,
                          0)) {
            *found = *aliases_of(base, arena, rx_directory_of(directory));
        }
        rx_text_map_put(&base->arena, &base->memo, key, found);
    }
    return found;
}

/* What the `*` of `pattern` stands for in `text`; NULL data if it does not match. */
static rx_text match_of(rx_text pattern, rx_text text) {
    size_t star = rx_text_find(pattern, "*");
    if (star == pattern.length) {
        return rx_text_equal(pattern, text) ? rx_text_of("") : (rx_text){0};
    }
    size_t end = text.length - (pattern.length - star - 1);
    bool matches = text.length + 1 >= pattern.length &&
                   rx_text_equal(rx_text_slice(text, 0, star), rx_text_slice(pattern, 0, star)) &&
                   rx_text_equal(rx_text_slice(text, end, text.length),
                                 rx_text_slice(pattern, star + 1, pattern.length));
    return matches ? rx_text_slice(text, star, end) : (rx_text){0};
}

static rx_code_file *aliased_file(rx_code_base *base, rx_arena *arena, const aliases *all,
                                  rx_text specifier) {
    const rx_value *targets = NULL;
    rx_text rest = {0};
    for (size_t i = 0; all->paths && i < rx_value_count(all->paths); i++) {
        rx_text match = match_of(rx_value_name_at(all->paths, i), specifier);
        if (match.data && (!targets || match.length < rest.length)) {
            targets = rx_value_at(all->paths, i);
            rest = match;
        }
    }
    rx_text directory = all->base_url ? rx_text_of(all->base_url) : all->directory;
    rx_code_file *found = NULL;
    for (size_t i = 0; !found && targets && i < rx_value_count(targets); i++) {
        rx_text target = rx_value_text(rx_value_at(targets, i));
        size_t star = rx_text_find(target, "*");
        rx_text tail = rx_text_slice(target, star + (star < target.length), target.length);
        const char *relative = rx_format(arena, "%.*s%.*s%.*s", (int)star, target.data,
                                         RX_TEXT_ARGS(rest), RX_TEXT_ARGS(tail));
        found = file_for(base, arena, joined(arena, directory, rx_text_of(relative)), true);
    }
    return found || !all->base_url
               ? found
               : file_for(base, arena, joined(arena, directory, specifier), true);
}

/* The file that an entry of a package's `exports` leads to. */
static rx_text exported_path(const rx_value *entry) {
    while (rx_value_is(entry, RX_VALUE_MAP) && rx_value_count(entry)) {
        const rx_value *chosen = rx_value_get(entry, "import");
        chosen = chosen ? chosen : rx_value_get(entry, "default");
        entry = chosen ? chosen : rx_value_at(entry, 0);
    }
    return rx_value_is(entry, RX_VALUE_STRING) ? rx_value_text(entry) : rx_text_of("");
}

static rx_code_file *workspace_file(rx_code_base *base, rx_arena *arena, rx_text specifier) {
    size_t end = rx_text_skip_to(specifier, 0, "/");
    if (rx_byte_at(specifier, 0) == '@' && end < specifier.length) {
        end = rx_text_skip_to(specifier, end + 1, "/");
    }
    const char *package = rx_js_workspace_package(base, rx_text_slice(specifier, 0, end));
    if (!package) {
        return NULL;
    }
    const rx_value *manifest = rx_js_json_at(base, rx_format(arena, "%s/package.json", package));
    const char *subpath =
        rx_format(arena, ".%.*s", (int)(specifier.length - end), specifier.data + end);
    const rx_value *entry = rx_value_get(rx_value_get(manifest, "exports"), subpath);
    if (!entry && !subpath[1]) {
        entry = rx_value_get(manifest, rx_value_get(manifest, "exports") ? "exports" : "main");
    }
    /* The source comes first, as the entry is often a build of it. */
    const rx_text tried[] = {rx_text_of(rx_format(arena, "src/%s", subpath)), exported_path(entry),
                             rx_text_of(subpath)};
    rx_code_file *found = NULL;
    for (size_t i = rx_text_contains(tried[1], "src/"); !found && i < 3; i++) {
        found = file_for(base, arena, joined(arena, rx_text_of(package), tried[i]), true);
    }
    return found;
}

rx_code_file *rx_js_imported_file(rx_code_base *base, const char *from, rx_text specifier) {
    rx_arena arena = {0};
    rx_text directory = rx_directory_of(rx_text_of(from));
    rx_code_file *found = NULL;
    if (rx_byte_at(specifier, 0) == '.') {
        found = file_for(base, &arena, joined(&arena, directory, specifier),
                         rx_text_contains(ending_of(rx_text_of(from)), "t"));
    } else if (base->root && specifier.length) {
        found = aliased_file(base, &arena, aliases_of(base, &arena, directory), specifier);
        found = found ? found : workspace_file(base, &arena, specifier);
    }
    rx_arena_free(&arena);
    return found;
}
