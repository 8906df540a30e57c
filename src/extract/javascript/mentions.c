#include "extract/javascript/mentions.h"

#include "extract/javascript/chain.h"
#include "extract/javascript/imports.h"

/* Bytes between `import *` and its specifier, or within that. */
enum { MAX_IMPORT_BYTES = 300 };

static void add_imported(rx_js_module *m, uint32_t name, uint32_t token) {
    rx_text word = rx_js_word(&m->tokens, name);
    rx_js_token_list *list = rx_text_map_get(&m->mentions->imported, word);
    if (!list) {
        list = RX_NEW(m->arena, rx_js_token_list);
        rx_text_map_put(m->arena, &m->mentions->imported, word, list);
    }
    RX_PUSH(m->arena, *list, token);
}

static bool is_member_of_import(const rx_js_module *m, uint32_t property) {
    uint32_t root = rx_js_root_of(&m->tokens, property);
    const rx_js_binding *binding = m->program.names.bindings[root < m->tokens.count ? root : 0];
    return binding ? binding->module != 0 : rx_js_is_any(&m->tokens, root, "exports module");
}

static bool takes_whole_module(const rx_js_tokens *tokens, uint32_t string) {
    return rx_js_is(tokens, string - 1, "from")
               ? rx_js_is_any(tokens, string - 2, "*") || rx_js_is(tokens, string - 4, "*")
               : rx_js_is(tokens, string - 1, "(") &&
                     rx_js_is_any(tokens, string - 2, "require __require import");
}

/* The token after the type at `start`, or after its first part where that is in doubt. */
static uint32_t type_end(const rx_js_tokens *tokens, uint32_t start) {
    uint32_t stop = rx_js_at(tokens, start)->stop;
    uint32_t at = start;
    while (at < stop && !rx_js_is(tokens, at, "=") &&
           (at == start || !tokens->items[at].starts_line || rx_js_is_any(tokens, at, "| &"))) {
        at = rx_js_after(tokens, at);
    }
    return at;
}

/* The type that the token brings in: that of an alias, an interface or a parameter. Else empty. */
static rx_js_range type_after(const rx_js_module *m, uint32_t at) {
    const rx_js_tokens *tokens = &m->tokens;
    if (rx_js_is(tokens, at, ":")) {
        uint32_t opener = m->openers[at];
        uint32_t annotated = rx_js_at(tokens, at - 1 - rx_js_is(tokens, at - 1, "?"))->partner;
        bool is_parameter = rx_js_is(tokens, opener, "(") && m->program.names.is_pattern[opener] &&
                            rx_js_is_any(tokens, annotated - 1, "( ,");
        return (rx_js_range){at + 1, is_parameter ? type_end(tokens, at + 1) : 0};
    }
    if (tokens->items[at].kind != RX_JS_NAME || rx_js_at(tokens, at + 1)->kind != RX_JS_NAME ||
        tokens->items[at + 1].starts_line || !rx_js_is_any(tokens, at, "type interface")) {
        return (rx_js_range){0, 0};
    }
    uint32_t body = rx_js_pass_type_arguments(tokens, at + 2);
    if (rx_js_is(tokens, at, "type")) {
        return (rx_js_range){body, rx_js_is(tokens, body, "=") ? type_end(tokens, body + 1) : 0};
    }
    while (rx_js_is_any(tokens, body, "extends , .") &&
           rx_js_at(tokens, body + 1)->kind != RX_JS_OPEN) {
        body = rx_js_pass_type_arguments(tokens, body + 2);
    }
    return (rx_js_range){body, rx_js_is(tokens, body, "{") ? rx_js_after(tokens, body) : 0};
}

static bool *find_types(const rx_js_module *m) {
    bool *is_type = RX_NEW_ARRAY(m->arena, bool, m->tokens.count);
    for (uint32_t at = 1; at < m->tokens.count; at++) {
        rx_js_range type = is_type[at] ? (rx_js_range){0, 0} : type_after(m, at);
        for (uint32_t i = type.start; i < type.stop && i < m->tokens.count; i++) {
            is_type[i] = true;
        }
    }
    return is_type;
}

const rx_js_mentions *rx_js_mentions_of(rx_js_module *m) {
    if (m->mentions) {
        return m->mentions;
    }
    const rx_js_tokens *tokens = &m->tokens;
    rx_js_mentions *all = m->mentions = RX_NEW(m->arena, rx_js_mentions);
    all->next = RX_NEW_ARRAY(m->arena, uint32_t, tokens->count);
    all->exported = RX_NEW_ARRAY(m->arena, rx_js_export *, tokens->count);
    for (uint32_t at = 1; at < tokens->count; at++) {
        const rx_js_binding *binding = m->program.names.bindings[at];
        rx_js_token_kind kind = tokens->items[at].kind;
        all->uses_arguments |= kind == RX_JS_NAME && rx_js_is(tokens, at, "arguments") &&
                               !rx_js_is(tokens, at + 1, ":");
        if (binding && binding->name != at) {
            all->next[at] = all->next[binding->name];
            all->next[binding->name] = at;
        } else if (binding && binding->module && binding->original) {
            add_imported(m, binding->original, at);
        } else if (kind == RX_JS_PROPERTY && is_member_of_import(m, at)) {
            add_imported(m, at, at);
        } else if (kind == RX_JS_STRING && takes_whole_module(tokens, at)) {
            RX_PUSH(m->arena, all->specifiers, at);
        }
    }
    for (size_t i = 0; i < m->all_exports.count; i++) {
        rx_js_export *export = m->all_exports.items[i];
        uint32_t start = export->specifier ? export->original : export->value.start;
        if (export->original) {
            add_imported(m, start, start);
        }
        all->exported[start < tokens->count ? start : 0] = export;
    }
    all->exported[0] = NULL;
    all->is_type = find_types(m);
    return all;
}

/* After a colon: `(a: T)`, `(): T {`, `const a: T`, or `a: T;` in an interface. */
static bool is_annotation(const rx_js_module *m, uint32_t name) {
    const rx_js_tokens *tokens = &m->tokens;
    uint32_t annotated = name - 2 - rx_js_is(tokens, name - 2, "?");
    uint32_t opener = m->openers[name];
    return (rx_js_is(tokens, opener, "(") && m->program.names.is_pattern[opener] &&
            rx_js_is_any(tokens, name + 1, ", ) =") &&
            rx_js_is_any(tokens, rx_js_at(tokens, annotated)->partner - 1, "( ,")) ||
           (rx_js_is(tokens, annotated, ")") && rx_js_is_any(tokens, name + 1, "{ =>")) ||
           rx_js_is_any(tokens, annotated - 1, "const let var readonly private protected public") ||
           (rx_js_is(tokens, name + 1, ";") && rx_js_is_any(tokens, annotated - 1, "{ ;"));
}

bool rx_js_is_no_value(const rx_js_module *m, uint32_t name) {
    const rx_js_tokens *tokens = &m->tokens;
    uint32_t opener = m->openers[name];
    bool starts_item = rx_js_is_any(tokens, name - 1, "{ , ;") && rx_js_is(tokens, opener, "{");
    return m->mentions->is_type[name] || (starts_item && rx_js_is(tokens, name + 1, ":")) ||
           (m->program.names.is_pattern[opener] && rx_js_is(tokens, name + 1, "as")) ||
           rx_js_is_any(tokens, name - 1,
                        "typeof type interface extends implements as satisfies keyof is | &") ||
           rx_js_is_any(tokens, name + 1, "> | &") ||
           (rx_js_is(tokens, name - 1, "<") && rx_js_is(tokens, name + 1, ",")) ||
           (rx_js_is(tokens, name + 1, "[") && rx_js_is(tokens, name + 2, "]")) ||
           (rx_js_is(tokens, name - 1, ":") && is_annotation(m, name));
}

typedef struct {
    rx_text_map by_file; /* by its path, or by the last part of a specifier that leads nowhere */
    bool has_computed;
} importers;

static rx_text stem_of(rx_text path) {
    path = rx_text_slice(path, rx_directory_of(path).length, path.length);
    path.length = rx_text_skip_to(path, 0, ".");
    return path;
}

static rx_text stem_of_file(const rx_code_file *file) {
    rx_text path = rx_text_of(file->path);
    return stem_of(rx_text_is(stem_of(path), "/index") ? rx_directory_of(path) : path);
}

bool rx_js_may_name(rx_text specifier, const rx_code_file *file) {
    return rx_text_equal(stem_of(specifier), stem_of_file(file));
}

static void add_importer(rx_code_base *base, importers *all, const char *path, rx_text specifier) {
    const rx_code_file *file = rx_js_imported_file(base, path, specifier);
    rx_text key = file ? rx_text_of(file->path) : stem_of(specifier);
    rx_paths *paths = rx_text_map_get(&all->by_file, key);
    if (!paths) {
        paths = RX_NEW(&base->arena, rx_paths);
        rx_text_map_put(&base->arena, &all->by_file, key, paths);
    }
    if (!paths->count || paths->items[paths->count - 1] != path) {
        RX_PUSH(&base->arena, *paths, path);
    }
}

/* The text is searched without being parsed, which finds too much at worst. Returns whether a call
 * may have an argument that is no plain string. */
static bool find_specifiers(rx_code_base *base, importers *all, const char *path, rx_text text,
                            const char *sign) {
    bool has_other = false;
    for (size_t at = 0; at = rx_text_find(text, sign), at < text.length;) {
        text = rx_text_slice(text, at + strlen(sign), text.length);
        rx_text near =
            rx_text_slice(text, 0, text.length < MAX_IMPORT_BYTES ? text.length : MAX_IMPORT_BYTES);
        size_t start = rx_text_skip_to(near, 0, "\"'`");
        size_t end = start < near.length ? rx_text_skip_to(near, start + 1, "\"'`") : start;
        if (end < near.length) {
            add_importer(base, all, path, rx_text_slice(near, start + 1, end));
        }
        has_other = has_other || (strchr(sign, '(') && (rx_text_skip(near, 0, " \t\r\n") != start ||
                                                        rx_byte_at(near, start) == '`' ||
                                                        rx_byte_at(near, end + 1) != ')'));
    }
    return has_other;
}

static bool imports_computed(rx_code_file *file) {
    const rx_js_tokens *tokens = &rx_js_module_of(file)->tokens;
    for (uint32_t at = 1; at < tokens->count; at++) {
        bool is_call = tokens->items[at].kind == RX_JS_NAME && rx_js_is(tokens, at + 1, "(") &&
                       rx_js_is_any(tokens, at, "import require");
        if (rx_js_is(tokens, at, "import") && rx_js_is(tokens, at + 4, "glob")) {
            return true;
        }
        if (is_call &&
            !(tokens->items[at + 2].kind == RX_JS_STRING && rx_js_is_any(tokens, at + 3, ") ,"))) {
            rx_span argument = {tokens->items[at + 1].span.start,
                                tokens->items[tokens->items[at + 1].partner].span.end};
            rx_text text = rx_text_in(tokens->text, argument);
            if (!rx_text_ends_with(text, ".json`)") && !rx_text_ends_with(text, ".json\")") &&
                !rx_text_ends_with(text, ".json')")) {
                return true;
            }
        }
    }
    return false;
}

static void index_importers(rx_code_base *base, importers *all) {
    rx_paths paths = rx_code_base_paths(base);
    for (size_t i = 0; i < paths.count && !all->has_computed; i++) {
        const char *path = paths.items[i];
        rx_arena scratch = {0};
        rx_code_file code = rx_js_may_be_module(rx_text_of(path))
                                ? rx_code_base_peek(base, &scratch, path)
                                : (rx_code_file){0};
        bool is_doubtful = code.file && rx_text_contains(code.text, "import.meta.glob");
        for (const char *const *sign =
                 RX_NAMES("* as ", "*as ", "* from", "*from", "require(", "import(");
             code.file && *sign; sign++) {
            is_doubtful |= find_specifiers(base, all, path, code.text, *sign);
        }
        rx_code_file *kept = is_doubtful ? rx_code_file_at(base, path) : NULL;
        all->has_computed = kept && imports_computed(kept);
        rx_arena_free(&scratch);
    }
}

bool rx_js_whole_importers(rx_code_file *file, rx_paths *paths) {
    rx_code_base *base = file->base;
    rx_text key = rx_text_of("importers of whole modules");
    importers *all = rx_text_map_get(&base->memo, key);
    if (!all) {
        all = RX_NEW(&base->arena, importers);
        rx_text_map_put(&base->arena, &base->memo, key, all);
        index_importers(base, all);
    }
    const rx_text keys[] = {rx_text_of(file->path), stem_of_file(file)};
    for (size_t i = 0; i < 2; i++) {
        const rx_paths *found = rx_text_map_get(&all->by_file, keys[i]);
        for (size_t j = 0; found && j < found->count; j++) {
            RX_PUSH(&base->arena, *paths, found->items[j]);
        }
    }
    return !all->has_computed;
}
