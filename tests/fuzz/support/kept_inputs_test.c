/* A unit test: each harness passes on the files of tests/fuzz/inputs, with any compiler. */
#include <dirent.h>
#include <stdio.h>
#include <stdlib.h>

#include "base/buffer.h"
#include "fuzz/support/harness.h"
#include "unit/unit.h"

static const char *current_path;

void fuzz_fail(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    fprintf(stderr, "%s: %s\n", current_path, rx_vformat(test_arena, format, arguments));
    va_end(arguments);
    abort();
}

static rx_text read_bytes(const char *path) {
    FILE *file = fopen(path, "rb");
    REQUIRE(file, "cannot open it");
    rx_buffer bytes = {0};
    for (int byte = fgetc(file); byte != EOF; byte = fgetc(file)) {
        rx_buffer_add_byte(&bytes, (char)byte);
    }
    fclose(file);
    return rx_buffer_finish(&bytes, test_arena);
}

static void replay(const char *name, fuzz_harness *harness) {
    const char *path = rx_format(test_arena, RX_SOURCE_DIR "/tests/fuzz/inputs/%s", name);
    DIR *directory = opendir(path);
    size_t count = 0;
    for (struct dirent *entry; directory && (entry = readdir(directory));) {
        if (entry->d_name[0] != '.') {
            current_path = rx_format(test_arena, "%s/%s", path, entry->d_name);
            harness(test_arena, read_bytes(current_path));
            count++;
        }
    }
    CHECK(count > 0, "%s has no inputs", path);
    if (directory) {
        closedir(directory);
    }
}

RX_TEST(kept_inputs_break_no_property) {
    replay("regex", fuzz_regex);
    replay("json", fuzz_json);
    replay("yaml", fuzz_yaml);
    replay("python", fuzz_python);
    replay("javascript", fuzz_javascript);
    replay("profile", fuzz_profile);
    replay("lock", fuzz_lock);
    replay("fix", fuzz_fix);
    replay("lark", fuzz_lark);
    replay("bnf", fuzz_bnf);
    replay("tag", fuzz_tag);
    replay("adapt", fuzz_adapt);
    replay("compare", fuzz_compare);
    replay("sdk", fuzz_sdk);
    replay("request", fuzz_request);
    replay("models", fuzz_models);
    replay("answer", fuzz_answer);
    replay("config", fuzz_config);
    replay("baseline", fuzz_baseline);
    replay("pins", fuzz_pins);
    replay("init", fuzz_init);
    replay("samples", fuzz_samples);
}
