/* Run by the build: prints a profile as JSON, one member to a line. The library embeds that form,
 * because libfyaml leaks or crashes when an allocation fails. */
#include <stdio.h>

#include "base/limits.h"
#include "document/document.h"
#include "document/source_file.h"
#include "document/value_writer.h"

/* A profile's loader reads scalars as text, which JSON may spell otherwise. */
static bool is_same(const rx_value *a, const rx_value *b) {
    bool same =
        rx_value_kind_of(a) == rx_value_kind_of(b) &&
        (rx_value_is(a, RX_VALUE_NULL) || rx_text_equal(rx_value_text(a), rx_value_text(b)));
    for (size_t i = 0; same && i < rx_value_count(a); i++) {
        same = is_same(rx_value_at(a, i), rx_value_at(b, i));
    }
    return same;
}

static bool convert(rx_arena *arena, rx_text text, rx_buffer *out) {
    rx_documents yaml = rx_read_yaml(arena, text);
    const rx_value *root = !yaml.error && yaml.roots.count == 1 ? yaml.roots.items[0] : NULL;
    bool written = rx_value_is(root, RX_VALUE_MAP);
    for (size_t i = 0; written && i < rx_value_count(root); i++) {
        rx_buffer_format(out, "%c\n\"%.*s\":", i ? ',' : '{',
                         RX_TEXT_ARGS(rx_value_text(rx_value_key_at(root, i))));
        written = rx_json_value(out, rx_value_at(root, i), RX_MAX_FILE_BYTES);
    }
    rx_buffer_add_string(out, "\n}");
    rx_documents json = rx_read_json(arena, rx_buffer_text(out));
    return written && !json.error && is_same(root, json.roots.items[0]);
}

int main(int count, char **arguments) {
    rx_arena arena = {0};
    rx_buffer out = {0};
    const char *error = "usage: profile-to-json FILE";
    const rx_source_file *file =
        count == 2 ? rx_source_file_read(&arena, arguments[1], &error) : NULL;
    bool converted = file && convert(&arena, rx_source_file_text(file), &out);
    if (converted) {
        converted = puts(out.data) >= 0 && fflush(stdout) == 0;
    } else if (file) {
        fprintf(stderr, "%s: not one YAML map, or JSON spells one of its scalars otherwise\n",
                arguments[1]);
    } else {
        fprintf(stderr, "%s\n", error);
    }
    rx_buffer_free(&out);
    rx_arena_free(&arena);
    return !converted;
}
