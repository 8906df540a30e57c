#include "project/filesystem/file_kinds.h"

#include "extract/dispatch/file.h"

/* Minifiers that wrap their output do so at 500 bytes. */
enum { LONG_LINE = 400, MOST_BYTES_PER_BLOCK = 1000, FEWEST_BLOCKS = 10 };

static bool is_test_directory(rx_text name) {
    return RX_TEXT_IS_ANY(name, "test", "tests", "Tests", "testdata", "e2e", "__test__",
                          "__tests__", "__mocks__", "__fixtures__", "__snapshots__");
}

/* Only code is a test by its name: api.spec.yaml and test_order.json may be real. */
static bool is_test_file(const char *name) {
    if (!rx_is_code_file(name)) {
        return false;
    }
    const char *extension = strrchr(name, '.');
    rx_text stem = {name, (size_t)(extension - name)};
    if (rx_text_starts_with(rx_text_of(extension), ".py")) {
        return rx_text_starts_with(stem, "test_") || rx_text_ends_with(stem, "_test") ||
               RX_TEXT_IS_ANY(stem, "conftest", "tests");
    }
    return rx_text_ends_with(stem, ".test") || rx_text_ends_with(stem, ".spec") ||
           rx_text_ends_with(stem, ".e2e") || rx_text_ends_with(stem, ".e2e-spec");
}

bool rx_is_test(const char *path, bool is_directory) {
    for (const char *slash; (slash = strchr(path, '/')); path = slash + 1) {
        if (is_test_directory((rx_text){path, (size_t)(slash - path)})) {
            return true;
        }
    }
    return is_directory ? is_test_directory(rx_text_of(path)) : is_test_file(path);
}

/* Those that open without a space, as in "if(a){" and "a=>b". Before a digit, "){" is a regex's. */
static size_t count_tight_blocks(rx_text line) {
    size_t count = 0;
    for (size_t i = 0; i + 2 < line.length; i++) {
        const char *at = line.data + i;
        count += (at[0] == ')' && at[1] == '{' && !rx_is_digit((unsigned char)at[2])) ||
                 (at[0] == '=' && at[1] == '>' && at[2] != ' ');
    }
    return count;
}

/* Length alone would also take a file with a schema or a prompt on one line. */
static bool has_mostly_packed_lines(rx_text text) {
    size_t packed_bytes = 0;
    size_t blocks = 0;
    for (size_t start = 0, end = 0; start < text.length; start = end + 1) {
        const char *newline = memchr(text.data + start, '\n', text.length - start);
        end = newline ? (size_t)(newline - text.data) : text.length;
        size_t count =
            end - start < LONG_LINE ? 0 : count_tight_blocks(rx_text_slice(text, start, end));
        if (count * MOST_BYTES_PER_BLOCK >= end - start) {
            packed_bytes += end - start;
            blocks += count;
        }
    }
    return blocks >= FEWEST_BLOCKS && packed_bytes * 3 >= text.length;
}

bool rx_is_minified(const char *path, rx_text text) {
    const char *extension = strrchr(path, '.');
    if (!extension || !RX_TEXT_IS_ANY(rx_text_of(extension), ".js", ".mjs", ".cjs")) {
        return false;
    }
    return rx_text_ends_with((rx_text){path, (size_t)(extension - path)}, ".min") ||
           has_mostly_packed_lines(text);
}
