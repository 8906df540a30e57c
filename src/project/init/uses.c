#include "project/init/uses.h"

#include <fnmatch.h>

#include "extract/dispatch/file.h"
#include "project/init/dependencies.h"

#define BLANKS " \t"
#define WORD_BYTES "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_"
#define TAG_BYTES WORD_BYTES ".-"

/* How far around a word its context is looked for, so that a huge line takes linear time. */
enum { REACH = 400 };

bool rx_may_show_uses(const char *path) {
    const char *slash = strrchr(path, '/');
    const char *name = slash ? slash + 1 : path;
    const char *const *patterns = RX_NAMES(
        "*[Dd]ockerfile*", "Containerfile*", "*.sh", "*.bash", "*.ps1", "*.bat", "*.sbatch",
        "*.slurm", "*.service", "*.tf", "*.toml", "*.ipynb", "Makefile", "[Jj]ustfile", "Procfile");
    while (*patterns && fnmatch(*patterns, name, 0) != 0) {
        patterns++;
    }
    return (*patterns || rx_is_code_file(name) || rx_is_document_file(name)) &&
           !RX_TEXT_IS_ANY(rx_text_of(name), "package-lock.json", "pnpm-lock.yaml");
}

static size_t line_start(rx_text text, size_t at) {
    size_t limit = at > REACH ? at - REACH : 0;
    while (at > limit && !rx_byte_is_among(text.data[at - 1], "\r\n")) {
        at--;
    }
    return at;
}

/* What its line has before `at`, without the indentation. */
static rx_text lead_of(rx_text text, size_t at) {
    rx_text head = rx_text_slice(text, 0, at);
    return rx_text_slice(head, rx_text_skip(head, line_start(text, at), BLANKS), at);
}

static rx_text rest_of(rx_text text, size_t at) {
    return rx_text_slice(text, at, text.length - at > REACH ? at + REACH : text.length);
}

static rx_text top_of(rx_text text) {
    return rx_text_slice(text, 0,
                         text.length > 16 * (size_t)REACH ? 16 * (size_t)REACH : text.length);
}

static rx_text take(rx_text text, size_t at, const char *bytes) {
    return rx_text_slice(text, at, rx_text_skip(text, at, bytes));
}

static bool is_in_comment(rx_text lead) {
    return rx_text_starts_with(lead, "#") || rx_text_starts_with(lead, "//") ||
           rx_text_starts_with(lead, "/*") || rx_text_starts_with(lead, "* ") ||
           rx_text_contains(lead, " # ") || rx_text_contains(lead, " // ");
}

/* Moves `*end` past the next `word` that stands alone outside a comment. */
static bool find_next(rx_text text, const char *word, size_t *end) {
    size_t length = strlen(word);
    for (;;) {
        size_t at = *end + rx_text_find(rx_text_slice(text, *end, text.length), word);
        if (at == text.length) {
            return false;
        }
        *end = at + length;
        bool is_joined = (at && rx_byte_is_among(word[0], WORD_BYTES) &&
                          rx_byte_is_among(text.data[at - 1], WORD_BYTES)) ||
                         (rx_byte_is_among(word[length - 1], WORD_BYTES) &&
                          rx_byte_is_among(rx_byte_at(text, *end), WORD_BYTES));
        if (!is_joined && !is_in_comment(lead_of(text, at))) {
            return true;
        }
    }
}

static void add_use(rx_evidence_scan *scan, size_t at, const rx_product *product, const char *text,
                    const char *version) {
    rx_add_evidence(scan, at,
                    (rx_target_evidence){RX_EVIDENCE_USE, product, version, .text = text});
}

/* Helm has it in a key beside the repository's, which is at `at`. */
static rx_text tag_beside(rx_text text, size_t at) {
    size_t own = line_start(text, at);
    size_t column = rx_text_skip(text, own, BLANKS "-") - own;
    rx_text near = rx_text_slice(text, 0, at + rest_of(text, at).length);
    rx_text tag = rx_text_of("");
    for (size_t start = line_start(text, own > REACH ? own - REACH : 0); start < near.length;
         start = rx_text_skip(near, rx_text_skip_to(near, start, "\r\n"), "\r\n")) {
        size_t first = rx_text_skip(near, start, BLANKS "-");
        rx_text line = rest_of(text, first);
        if (first - start < column && !rx_byte_is_among(rx_byte_at(line, 0), "#\r\n")) {
            if (start > own) {
                break;
            }
            tag = rx_text_of("");
        } else if (first - start == column && rx_text_starts_with(line, "tag:")) {
            tag = take(line, rx_text_skip(line, strlen("tag:"), BLANKS "\"'"), TAG_BYTES);
        }
    }
    return tag;
}

/* `rest` follows the colon. A variable has its default there, or in an ARG at the top of the file.
 */
static rx_text tag_after(rx_evidence_scan *scan, rx_text rest) {
    size_t sign = rx_text_starts_with(rest, "v$");
    if (rx_byte_at(rest, sign) != '$') {
        return take(rest, 0, TAG_BYTES);
    }
    size_t start = rx_text_skip(rest, sign, "${");
    rx_text name = take(rest, start, WORD_BYTES);
    if (rx_byte_is_among(rx_byte_at(rest, start + name.length), ":-")) {
        return take(rest, rx_text_skip(rest, start + name.length, ":-="), TAG_BYTES);
    }
    rx_text top = top_of(scan->text);
    size_t end = 0;
    return name.length &&
                   find_next(top, rx_format(scan->scratch, "%.*s=", RX_TEXT_ARGS(name)), &end)
               ? take(top, rx_text_skip(top, end, "\"'"), TAG_BYTES)
               : rx_text_of("");
}

/* The part that is a release or a build, as in "v0.4.6-cu124" and "server-cuda-b9222"; or NULL. */
static const char *version_in(rx_arena *arena, rx_text tag) {
    for (size_t start = 0, end = 0; start < tag.length; start = end + 1) {
        end = rx_text_skip_to(tag, start, "-_");
        rx_text part = rx_text_slice(tag, start + (tag.data[start] == 'v'), end);
        size_t digits = rx_text_skip(part, 0, RX_DIGITS);
        bool is_build = rx_byte_at(part, 0) == 'b' && part.length > 1 &&
                        rx_text_skip(part, 1, RX_DIGITS) == part.length;
        if (is_build || (digits && rx_byte_at(part, digits) == '.')) {
            return rx_text_copy(arena, part).data;
        }
    }
    return NULL;
}

static void scan_image(rx_evidence_scan *scan, const rx_product *product, const char *image) {
    for (size_t end = 0; find_next(scan->text, image, &end);) {
        rx_text rest = rest_of(scan->text, end);
        rx_text lead = lead_of(scan->text, end - strlen(image));
        if (rx_byte_is_among(rx_byte_at(rest, 0), TAG_BYTES "/") ||
            rx_text_ends_with(lead, "github.com/")) {
            continue;
        }
        rx_text tag = rx_byte_at(rest, 0) == ':'
                          ? tag_after(scan, rx_text_slice(rest, 1, rest.length))
                          : tag_beside(scan->text, end);
        add_use(scan, end, product,
                rx_format(scan->scratch, "the image %s%s%.*s", image, tag.length ? ":" : "",
                          RX_TEXT_ARGS(tag)),
                version_in(scan->scratch, tag));
    }
}

/* The value may be the next item of a list, or on a continued line. */
static rx_text value_of_flag(rx_text rest) {
    const char *between = BLANKS "\r\n=,:\"'\\-";
    size_t at = rx_text_starts_with(rest, ".backend") ? strlen(".backend") : 0;
    size_t start = rx_text_skip(rest, at, between);
    if (rx_byte_at(rest, start) == '{' && rx_byte_at(rest, start + 1) != '{') {
        rx_text object = rx_text_slice(rest, 0, rx_text_skip_to(rest, start, "}"));
        return find_next(object, "backend", &start)
                   ? take(object, rx_text_skip(object, start, between), WORD_BYTES "-")
                   : rx_text_of("");
    }
    bool is_next_flag = rx_text_contains(rx_text_slice(rest, at, start), "--");
    return start == at || is_next_flag ? rx_text_of("") : take(rest, start, WORD_BYTES "-");
}

static void scan_flag(rx_evidence_scan *scan, rx_evidence_kind kind, const rx_product *product,
                      const char *flag) {
    for (size_t end = 0; find_next(scan->text, flag, &end);) {
        const char *value =
            rx_text_copy(scan->scratch, value_of_flag(rest_of(scan->text, end))).data;
        if (*value) {
            const char *text = rx_format(scan->scratch, "%s %s", flag, value);
            rx_add_evidence(scan, end, (rx_target_evidence){kind, product, value, .text = text});
        }
    }
}

static bool is_python_import(rx_text lead, rx_text rest) {
    return rx_text_is(lead, "import ") ||
           (rx_text_is(lead, "from ") &&
            rx_text_starts_with(
                rx_text_slice(rest, rx_text_skip(rest, 0, WORD_BYTES "."), rest.length),
                " import"));
}

static bool is_javascript_import(rx_text lead, rx_text rest) {
    if (!lead.length || !rx_byte_is_among(lead.data[lead.length - 1], "\"'")) {
        return false;
    }
    lead.length--;
    return rx_byte_is_among(rx_byte_at(rest, 0), "\"'/") &&
           (rx_text_ends_with(lead, "from ") || rx_text_ends_with(lead, "require(") ||
            rx_text_ends_with(lead, "import("));
}

static void scan_imports(rx_evidence_scan *scan, const rx_product *product,
                         const char *const *names, bool (*is_import)(rx_text lead, rx_text rest)) {
    for (; names && *names; names++) {
        for (size_t end = 0; find_next(scan->text, *names, &end);) {
            if (is_import(lead_of(scan->text, end - strlen(*names)), rest_of(scan->text, end))) {
                add_use(scan, end, product, rx_format(scan->scratch, "an import of %s", *names),
                        NULL);
                return;
            }
        }
    }
}

static void scan_marks(rx_evidence_scan *scan, const rx_product *product) {
    for (const char *const *mark = product->marks; mark && *mark; mark++) {
        size_t end = 0;
        if (find_next(scan->text, *mark, &end)) {
            add_use(scan, end, product, *mark, NULL);
            return;
        }
    }
}

/* `value` is the code that gives an address. */
static rx_evidence_kind address_kind(const rx_product *product, rx_text value) {
    for (const char *const *domain = product->domains; *domain; domain++) {
        if (rx_text_contains(value, *domain)) {
            return RX_EVIDENCE_VENDOR_ADDRESS;
        }
    }
    return rx_text_contains(value, "http://") || rx_text_contains(value, "https://")
               ? RX_EVIDENCE_OTHER_ADDRESS
               : RX_EVIDENCE_UNKNOWN_ADDRESS;
}

/* Up to a bracket that closes, or one of `ends` outside all brackets. */
static rx_text expression_at(rx_text text, size_t start, const char *ends) {
    size_t end = start;
    for (int depth = 0; end < text.length && (depth || !rx_byte_is_among(text.data[end], ends));
         end++) {
        depth += rx_byte_is_among(text.data[end], "([{") - rx_byte_is_among(text.data[end], ")]}");
        if (depth < 0) {
            break;
        }
    }
    return rx_text_slice(text, start, end);
}

/* What the name that ends at `end` is set to; empty if it is not set there. */
static rx_text value_set_at(rx_text text, size_t end) {
    rx_text rest = rest_of(text, end);
    size_t sign = rx_text_skip(rest, 0, BLANKS "\"']");
    return rx_byte_is_among(rx_byte_at(rest, sign), "=:") ? expression_at(rest, sign + 1, ",;\r\n")
                                                          : rx_text_of("");
}

/* An address that is a name is looked for among the first lines, where constants stand. */
static rx_evidence_kind client_kind(rx_evidence_scan *scan, const rx_product *product,
                                    rx_text arguments) {
    for (const char *const *key =
             RX_NAMES("base_url", "baseURL", "api_base", "openai_api_base", "anthropic_api_url");
         *key; key++) {
        size_t end = 0;
        if (!find_next(arguments, *key, &end)) {
            continue;
        }
        rx_text value = value_set_at(arguments, end);
        rx_evidence_kind kind = address_kind(product, value);
        rx_text name = value.length ? take(value, rx_text_skip(value, 0, BLANKS), WORD_BYTES)
                                    : rx_text_of(*key);
        rx_text top = top_of(scan->text);
        end = 0;
        while (kind == RX_EVIDENCE_UNKNOWN_ADDRESS && name.length &&
               find_next(top, rx_text_copy(scan->scratch, name).data, &end)) {
            kind = address_kind(product, value_set_at(top, end));
        }
        return kind;
    }
    return rx_text_contains(arguments, "**") || rx_text_contains(arguments, "...")
               ? RX_EVIDENCE_UNKNOWN_ADDRESS
               : RX_EVIDENCE_NO_ADDRESS;
}

static void scan_clients(rx_evidence_scan *scan, const rx_product *product) {
    for (const char *const *name = product->clients; name && *name; name++) {
        for (size_t end = 0; find_next(scan->text, *name, &end);) {
            if (rx_byte_at(scan->text, end) == '(') {
                rx_text arguments = expression_at(rest_of(scan->text, end), 1, "");
                rx_add_evidence(
                    scan, end,
                    (rx_target_evidence){client_kind(scan, product, arguments), product,
                                         .text = rx_format(scan->scratch, "the client %s", *name)});
            }
        }
    }
}

static void scan_address_variables(rx_evidence_scan *scan, const rx_product *product) {
    for (const char *const *name = product->address_variables; name && *name; name++) {
        for (size_t end = 0; find_next(scan->text, *name, &end);) {
            if (address_kind(product, value_set_at(scan->text, end)) == RX_EVIDENCE_OTHER_ADDRESS) {
                rx_add_evidence(
                    scan, end,
                    (rx_target_evidence){RX_EVIDENCE_OTHER_DEFAULT, product, .text = *name});
            }
        }
    }
}

/* Up to the end of the command, which a backslash may continue. */
static void scan_installs(rx_evidence_scan *scan, const char *command) {
    rx_text text = scan->text;
    for (size_t end = 0; find_next(text, command, &end);) {
        size_t start = end;
        end = rx_text_skip_to(text, end, "\r\n&|;");
        while (text.data[end - 1] == '\\' && rx_byte_is_among(rx_byte_at(text, end), "\r\n")) {
            end = rx_text_skip_to(text, rx_text_skip(text, end, "\r\n"), "\r\n&|;");
        }
        rx_scan_packages(scan, start, end);
    }
}

void rx_scan_uses(rx_evidence_scan *scan) {
    bool is_code = rx_is_code_file(rx_source_file_name(scan->file));
    for (const rx_product *product = rx_products; product->name; product++) {
        for (const char *const *image = product->images; image && *image; image++) {
            scan_image(scan, product, *image);
        }
        for (const char *const *flag = product->backend_flags; flag && *flag; flag++) {
            scan_flag(scan, RX_EVIDENCE_BACKEND, product, *flag);
        }
        if (is_code) {
            scan_imports(scan, product, product->modules, is_python_import);
            scan_imports(scan, product, product->packages, is_javascript_import);
            scan_clients(scan, product);
        }
        scan_address_variables(scan, product);
        scan_marks(scan, product);
    }
    for (const char *const *flag = RX_TOOL_PARSER_FLAGS; *flag; flag++) {
        scan_flag(scan, RX_EVIDENCE_TOOL_PARSER, NULL, *flag);
    }
    /* In code it is mostly the advice of an error message. */
    if (!is_code) {
        scan_installs(scan, "pip install");
        scan_installs(scan, "pip3 install");
    }
}
