#include "project/pin_files.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#include "base/buffer.h"
#include "base/limits.h"
#include "base/text_map.h"
#include "project/filesystem/path.h"

#define BLANKS " \t\f"
#define DIGITS "0123456789"
#define NAME_BYTES "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ" DIGITS "._-"

typedef struct {
    rx_arena *arena;
    rx_pins *pins;
    rx_input_error *error;
    rx_text_map opened; /* by real path, as files may include one another */
    unsigned depth;
} reader;

typedef struct {
    const rx_source_file *file;
    size_t start, next; /* of the current line, and of the one after it */
} cursor;

rx_text rx_normalise_package(rx_arena *arena, rx_text name) {
    rx_buffer normal = {0};
    for (size_t i = 0; i < name.length; i++) {
        if (!strchr("._-", name.data[i])) {
            rx_buffer_add_byte(&normal, (char)tolower((unsigned char)name.data[i]));
        } else if (!i || !strchr("._-", name.data[i - 1])) {
            rx_buffer_add_byte(&normal, '-');
        }
    }
    return rx_buffer_finish(&normal, arena);
}

static const char *skip_blanks(const char *text) {
    return text + strspn(text, BLANKS);
}

static rx_text next_physical_line(cursor *at) {
    rx_text text = rx_source_file_text(at->file);
    size_t start = at->next;
    size_t end = start;
    while (end < text.length && text.data[end] != '\n' && text.data[end] != '\r') {
        end++;
    }
    at->next = end + 1 + rx_text_starts_with(rx_text_slice(text, end, text.length), "\r\n");
    return rx_text_slice(text, start, end);
}

static bool has_more(const cursor *at) {
    return at->next < rx_source_file_text(at->file).length;
}

/* Without its comment and the blanks around it. A "#" within a word belongs to a URL. */
static rx_text trim(rx_text line) {
    size_t end = 0;
    while (end < line.length &&
           (line.data[end] != '#' || (end && !strchr(BLANKS, line.data[end - 1])))) {
        end++;
    }
    while (end && strchr(BLANKS, line.data[end - 1])) {
        end--;
    }
    return rx_text_slice(line, 0, end);
}

/* Joins the lines that a backslash continues. */
static const char *next_line(rx_arena *arena, cursor *at) {
    rx_buffer line = {0};
    at->start = at->next;
    for (bool goes_on = true; goes_on && has_more(at);) {
        rx_text part = trim(next_physical_line(at));
        goes_on = rx_text_ends_with(part, "\\");
        rx_buffer_add(&line, rx_text_slice(part, 0, part.length - goes_on));
    }
    return skip_blanks(rx_buffer_finish(&line, arena).data);
}

static void add_pin(reader *r, const cursor *at, rx_text name, const char *version) {
    version += tolower((unsigned char)*version) == 'v';
    size_t length = strspn(version, NAME_BYTES "!");
    bool is_exact = isdigit((unsigned char)*version) && version[length] != '*';
    RX_PUSH(r->arena, *r->pins,
            (rx_pin){rx_normalise_package(r->arena, name),
                     {version, is_exact ? length : 0},
                     rx_source_file_name(at->file),
                     rx_source_file_position(at->file, at->start)});
}

/* The name of a wheel starts with those of its package and version. */
static bool add_wheel(reader *r, const cursor *at, const char *location) {
    rx_text file = {location, strcspn(location, BLANKS "#?;")};
    if (!rx_text_ends_with(file, ".whl")) {
        return false;
    }
    size_t start = file.length;
    while (start && location[start - 1] != '/' && location[start - 1] != '\\') {
        start--;
    }
    rx_text name = {location + start, strcspn(location + start, "-")};
    const char *version = name.data + name.length + (name.data[name.length] == '-');
    add_pin(r, at, name, rx_format(r->arena, "%.*s", (int)strcspn(version, "-"), version));
    return true;
}

/* `clauses` are like ">=1, ==1.2 ; marker --hash=...". `pip list` has a version alone. */
static const char *exact_version(const char *clauses) {
    size_t end = strcspn(clauses, ";@");
    const char *equals = strstr(clauses, "==");
    if (isdigit((unsigned char)*clauses)) {
        return clauses;
    }
    return equals && equals < clauses + end ? skip_blanks(equals + strspn(equals, "=")) : "";
}

static void read_requirement(reader *r, const cursor *at, const char *line) {
    rx_text name = {line, strspn(line, NAME_BYTES)};
    const char *rest = skip_blanks(line + name.length);
    if (*rest == '[' && strchr(rest, ']')) {
        rest = skip_blanks(strchr(rest, ']') + 1);
    }
    if (!add_wheel(r, at, *rest == '@' ? skip_blanks(rest + 1) : line) && name.length) {
        add_pin(r, at, name, exact_version(rest));
    }
}

/* The file that -r or -c names, or NULL. */
static const char *included_by(rx_arena *arena, const char *line) {
    static const char *const options[] = {"--requirement", "--constraint", "-r", "-c", NULL};
    for (const char *const *option = options; *option; option++) {
        if (rx_text_starts_with(rx_text_of(line), *option)) {
            const char *name = line + strlen(*option);
            name += strspn(name, BLANKS "=\"'");
            return rx_format(arena, "%.*s", (int)strcspn(name, "\"'"), name);
        }
    }
    return NULL;
}

static bool read_file(reader *r, const char *path);

static bool include(reader *r, const cursor *at, const char *name) {
    const char *own = rx_source_file_name(at->file);
    const char *slash = strrchr(own, '/');
    const char *directory =
        slash ? rx_format(r->arena, "%.*s", (int)(slash - own + (slash == own)), own) : "";
    bool is_url = strstr(name, "://") != NULL;
    if (!is_url && read_file(r, rx_path_join(r->arena, directory, name))) {
        return true;
    }
    if (is_url || !r->error->position.line) {
        const char *cause = is_url ? "rxcompat uses no network" : r->error->cause;
        *r->error = (rx_input_error){own, rx_source_file_position(at->file, at->start),
                                     rx_format(r->arena, "cannot include '%s': %s", name, cause)};
    }
    return false;
}

static bool read_requirements(reader *r, cursor at) {
    while (has_more(&at)) {
        const char *line = next_line(r->arena, &at);
        const char *name = included_by(r->arena, line);
        if (name && !include(r, &at, name)) {
            return false;
        }
        if (*line != '-') {
            read_requirement(r, &at, line);
        }
    }
    return true;
}

static bool opens_package(const char *line) {
    if (!rx_text_starts_with(rx_text_of(line), "[[")) {
        return false;
    }
    const char *name = skip_blanks(line + 2);
    return RX_TEXT_IS_ANY(((rx_text){name, strspn(name, NAME_BYTES)}), "package", "packages");
}

/* What follows the opening quote, if the line is `key = "..."`; otherwise NULL. */
static const char *string_under(const char *line, const char *key) {
    const char *rest = line + strspn(line, NAME_BYTES);
    if (!rx_text_is((rx_text){line, (size_t)(rest - line)}, key) || *skip_blanks(rest) != '=') {
        return NULL;
    }
    rest = skip_blanks(skip_blanks(rest) + 1);
    return *rest == '"' || *rest == '\'' ? rest + 1 : NULL;
}

/* Reads the keys of the table that `at` has just entered. */
static void read_package(reader *r, cursor at) {
    const cursor header = at;
    const char *name = NULL;
    const char *version = NULL;
    while (has_more(&at) && !(name && version)) {
        const char *line = next_line(r->arena, &at);
        if (*line == '[') {
            break;
        }
        name = name ? name : string_under(line, "name");
        version = version ? version : string_under(line, "version");
    }
    if (name) {
        add_pin(r, &header, (rx_text){name, strspn(name, NAME_BYTES)}, version ? version : "");
    }
}

/* Returns whether the file has any [[package]] table. */
static bool read_lock(reader *r, cursor at) {
    bool is_lock = false;
    while (has_more(&at)) {
        if (opens_package(next_line(r->arena, &at))) {
            is_lock = true;
            read_package(r, at);
        }
    }
    return is_lock;
}

static bool read_file(reader *r, const char *path) {
    const char *real = rx_path_real(r->arena, path);
    if (real && !rx_text_map_put(r->arena, &r->opened, rx_text_of(real), NULL)) {
        return true;
    }
    if (r->depth == RX_MAX_INCLUDE_DEPTH) {
        *r->error = (rx_input_error){
            .path = path,
            .cause =
                rx_format(r->arena, "more than %d files include one another, which is the limit",
                          RX_MAX_INCLUDE_DEPTH)};
        return false;
    }
    cursor at = {.file = rx_source_file_load(r->arena, path, r->error)};
    r->depth++;
    bool is_read = at.file && (read_lock(r, at) || read_requirements(r, at));
    r->depth--;
    return is_read;
}

bool rx_read_pins(rx_arena *arena, const char *path, rx_pins *pins, rx_input_error *error) {
    return read_file(&(reader){.arena = arena, .pins = pins, .error = error}, path);
}
