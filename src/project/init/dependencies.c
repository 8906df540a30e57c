#include "project/init/dependencies.h"

#include <fnmatch.h>

#include "base/memory.h"
#include "document/document.h"
#include "project/pin_files.h"

#define BLANKS " \t"
#define NAME_BYTES "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789._-"

typedef enum { NO_LIST, PINS, TABLES, CONDA, NPM } list_kind;

static list_kind kind_of(const char *path) {
    static const struct {
        const char *pattern;
        list_kind kind;
    } lists[] = {
        {"*requirements*.txt", PINS}, {"*requirements*.in", PINS}, {"requirements*.lock", PINS},
        {"constraints*.txt", PINS},   {"uv.lock", PINS},           {"poetry.lock", PINS},
        {"pdm.lock", PINS},           {"pylock*.toml", PINS},      {"pyproject.toml", TABLES},
        {"Pipfile", TABLES},          {"setup.py", TABLES},        {"setup.cfg", TABLES},
        {"environment.y*ml", CONDA},  {"package.json", NPM}};
    const char *slash = strrchr(path, '/');
    for (size_t i = 0; i < RX_COUNT(lists); i++) {
        if (fnmatch(lists[i].pattern, slash ? slash + 1 : path, 0) == 0) {
            return lists[i].kind;
        }
    }
    return fnmatch("*requirements/*.txt", path, 0) == 0 ? PINS : NO_LIST;
}

bool rx_lists_dependencies(const char *path) {
    return kind_of(path) != NO_LIST;
}

/* `version` is empty unless it is exact. `place` has only a path, a line and `can_be_pin`. */
static void add_package(rx_evidence_scan *scan, size_t offset, rx_text name, rx_text version,
                        rx_target_evidence place) {
    place.product = rx_product_of_package(name);
    if (!place.product) {
        return;
    }
    const char *versioned = place.product->versioned_package;
    const char *exact = rx_text_copy(scan->scratch, version).data;
    place.kind = RX_EVIDENCE_PACKAGE;
    place.value = *exact && versioned && rx_text_is(name, versioned) ? exact : NULL;
    place.text = rx_format(scan->scratch, "the package %.*s%s%s", RX_TEXT_ARGS(name),
                           *exact ? " " : "", exact);
    rx_add_evidence(scan, offset, place);
}

/* After the name of a package: "[extra]==1.2", or as Poetry has it, ` = "1.2"`. */
static rx_text version_after(rx_text rest) {
    size_t at = 0;
    if (rx_text_starts_with(rest, "[")) {
        at = rx_text_skip(rest, rx_text_skip(rest, 1, NAME_BYTES ", "), "]");
    }
    at = rx_text_skip(rest, at, BLANKS);
    if (rx_byte_at(rest, at) != '=') {
        return rx_text_of("");
    }
    at = rx_text_skip(rest, at, BLANKS "=\"'{");
    if (rx_text_starts_with(rx_text_slice(rest, at, rest.length), "version")) {
        at = rx_text_skip(rest, at + strlen("version"), BLANKS "=\"'");
    }
    size_t end = rx_text_skip(rest, at, NAME_BYTES);
    bool is_exact =
        rx_is_digit((unsigned char)rx_byte_at(rest, at)) && rx_byte_at(rest, end) != '*';
    return rx_text_slice(rest, at, is_exact ? end : at);
}

void rx_scan_packages(rx_evidence_scan *scan, size_t start, size_t end) {
    rx_text text = rx_text_slice(scan->text, 0, end);
    for (size_t at = start; (at = rx_text_skip_to(text, at, NAME_BYTES "#")) < end;) {
        size_t after = rx_text_skip(text, at, NAME_BYTES);
        if (after == at) {
            at = rx_text_skip_to(text, at, "\r\n");
            continue;
        }
        /* A bracket after a name opens its extras, as in "litellm[ollama]". */
        size_t extras =
            rx_byte_at(text, after) == '[' ? rx_text_skip(text, after + 1, NAME_BYTES ", ") : after;
        if (at == start || rx_byte_is_among(text.data[at - 1], BLANKS "\"'\r\n")) {
            add_package(scan, at,
                        rx_normalise_package(scan->scratch, rx_text_slice(text, at, after)),
                        version_after(rx_text_slice(text, after, end)), (rx_target_evidence){0});
        }
        at = extras;
    }
}

static bool announces_dependencies(rx_text name) {
    return rx_text_contains(name, "dependenc") || rx_text_contains(name, "_require") ||
           RX_TEXT_IS_ANY(name, "packages", "dev-packages");
}

/* Only the values of such keys and tables count: a description may name a server too. */
static void scan_tables(rx_evidence_scan *scan) {
    rx_text text = scan->text;
    bool in_table = false;
    bool in_value = false;
    for (size_t start = 0, end = 0; start < text.length; start = end + 1) {
        end = rx_text_skip_to(text, start, "\r\n");
        size_t first = rx_text_skip(text, start, BLANKS);
        bool opens_table = rx_byte_at(text, first) == '[' && first == start;
        size_t after = rx_text_skip(text, first + opens_table, NAME_BYTES);
        rx_text name = rx_text_slice(text, first + opens_table, after);
        size_t sign = rx_text_skip(text, after, BLANKS);
        bool has_key = rx_byte_at(text, sign) == '=' && rx_byte_at(text, sign + 1) != '=';
        if (opens_table) {
            in_table = announces_dependencies(name);
            in_value = false;
        } else if (has_key) {
            in_value = announces_dependencies(name) && !rx_text_is(name, "packages");
        }
        if (!opens_table && (in_table || in_value)) {
            /* The name of an extra or a group, before its list, is no package. */
            bool names_list =
                has_key && rx_byte_at(text, rx_text_skip(text, sign + 1, BLANKS)) == '[';
            rx_scan_packages(scan, names_list ? sign : start, end);
        }
    }
}

static void scan_npm(rx_evidence_scan *scan, rx_log *log) {
    static const char *const keys[] = {"dependencies", "devDependencies", "peerDependencies",
                                       "optionalDependencies"};
    rx_documents documents = rx_read_json(scan->scratch, scan->text);
    if (documents.error) {
        rx_log_notice(log, "skipped %s: %s", rx_source_file_name(scan->file), documents.error);
    }
    for (size_t i = 0; documents.roots.count && i < RX_COUNT(keys); i++) {
        const rx_value *map = rx_value_get(documents.roots.items[0], keys[i]);
        for (size_t j = 0; rx_value_is(map, RX_VALUE_MAP) && j < rx_value_count(map); j++) {
            const rx_value *key = rx_value_key_at(map, j);
            const rx_product *product = rx_product_of_package(rx_value_text(key));
            /* On npm, "outlines" and "guidance" are not the backends. */
            if (product && (product->kind != RX_PRODUCT_BACKEND ||
                            rx_text_starts_with(rx_value_text(key), "@"))) {
                add_package(scan, rx_value_offset(key), rx_value_text(key), rx_text_of(""),
                            (rx_target_evidence){0});
            }
        }
    }
}

static void scan_pins(rx_evidence_scan *scan, rx_log *log) {
    rx_pins pins = {0};
    rx_input_error error;
    if (!rx_read_pins(scan->scratch, rx_source_file_name(scan->file), &pins, &error)) {
        rx_log_notice(log, "read only up to %s", rx_input_error_text(scan->scratch, &error));
    }
    for (size_t i = 0; i < pins.count; i++) {
        const rx_pin *pin = &pins.items[i];
        add_package(scan, 0, pin->name, pin->version,
                    (rx_target_evidence){.path = pin->path,
                                         .line = pin->position.line,
                                         .can_be_pin = pin->version.length > 0});
    }
}

void rx_scan_dependencies(rx_evidence_scan *scan, rx_log *log) {
    list_kind kind = kind_of(rx_source_file_name(scan->file));
    if (kind == PINS) {
        scan_pins(scan, log);
    } else if (kind == NPM) {
        scan_npm(scan, log);
    } else if (kind == TABLES) {
        scan_tables(scan);
    } else {
        rx_scan_packages(scan, rx_text_find(scan->text, "dependencies:"), scan->text.length);
    }
}
