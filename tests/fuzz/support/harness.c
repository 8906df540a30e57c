#include "fuzz/support/harness.h"

#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#include "base/text_map.h"

static rx_arena lasting;
static char directory[PATH_MAX];
static char stored[2 * PATH_MAX];

unsigned fuzz_take_choice(rx_text *input) {
    if (!input->length) {
        return 0;
    }
    unsigned choice = (unsigned char)(input->data[0] - '0');
    *input = rx_text_slice(*input, 1, input->length);
    return choice;
}

rx_text fuzz_take_line(rx_text *input) {
    rx_text line = rx_text_slice(*input, 0, rx_text_skip_to(*input, 0, "\n"));
    *input = rx_text_slice(*input, line.length + (line.length < input->length), input->length);
    return line;
}

const char *fuzz_pick(const char *const *names, unsigned choice) {
    size_t count = 1;
    while (names[count]) {
        count++;
    }
    return names[choice % count];
}

bool fuzz_is_inside(rx_span span, rx_text text) {
    return span.start <= span.end && span.end <= text.length;
}

const rx_registry *fuzz_builtins(void) {
    static const rx_registry *registry;
    if (!registry) {
        const char *error = NULL;
        registry = rx_registry_load(&lasting, NULL, 0, &error);
        REQUIRE(registry, "%s", error);
    }
    return registry;
}

const rx_dialect *fuzz_dialect(const char *name) {
    static rx_text_map found;
    const rx_dialect *dialect = rx_text_map_get(&found, rx_text_of(name));
    if (!dialect) {
        const char *message = NULL;
        dialect = rx_registry_find(fuzz_builtins(), &lasting, rx_text_of(name), &message);
        REQUIRE(dialect, "%s", message);
        rx_text_map_put(&lasting, &found, rx_text_of(name), (void *)dialect);
    }
    return dialect;
}

static void remove_directory(void) {
    remove(stored);
    rmdir(directory);
}

const char *fuzz_directory(void) {
    if (!directory[0]) {
        const char *parent = getenv("TMPDIR");
        snprintf(directory, sizeof directory, "%s/rxcompat-fuzz-XXXXXX", parent ? parent : "/tmp");
        REQUIRE(mkdtemp(directory), "cannot make %s", directory);
        atexit(remove_directory);
    }
    return directory;
}

const char *fuzz_store(const char *name, rx_text bytes) {
    remove(stored);
    snprintf(stored, sizeof stored, "%s/%s", fuzz_directory(), name);
    FILE *file = fopen(stored, "wb");
    REQUIRE(file && fwrite(bytes.data, 1, bytes.length, file) == bytes.length && fclose(file) == 0,
            "cannot write %s", stored);
    return stored;
}
