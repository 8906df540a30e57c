#include "unit/dialects.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "extract/dispatch/file.h"
#include "unit/unit.h"

static rx_arena builtin_arena;

static void require(bool condition, const char *failure) {
    if (!condition) {
        fprintf(stderr, "cannot set up the test: %s\n", failure);
        abort();
    }
}

const rx_registry *test_builtins(void) {
    static const rx_registry *registry;
    if (!registry) {
        const char *error = "";
        registry = rx_registry_load(&builtin_arena, NULL, 0, &error);
        require(registry, error);
        error = rx_registry_validate(registry);
        require(!error, error);
    }
    return registry;
}

const rx_dialect *test_dialect(const char *name) {
    const char *message = NULL;
    const rx_dialect *dialect =
        rx_registry_find(test_builtins(), test_arena, rx_text_of(name), &message);
    require(dialect && !message, message ? message : name);
    return dialect;
}

static const char *profile_path(const char *directory, size_t index) {
    return rx_format(test_arena, "%s/%zu.yaml", directory, index + 1);
}

const rx_registry *test_load_profiles(const char *const *profiles, const char **error) {
    char directory[] = "/tmp/rxcompat-profiles-XXXXXX";
    require(mkdtemp(directory), directory);
    for (size_t i = 0; profiles[i]; i++) {
        FILE *file = fopen(profile_path(directory, i), "w");
        require(file && fputs(profiles[i], file) >= 0 && fclose(file) == 0, directory);
    }
    *error = "";
    const rx_registry *registry =
        rx_registry_load(test_arena, (const char *[]){directory}, 1, error);
    for (size_t i = 0; profiles[i]; i++) {
        remove(profile_path(directory, i));
    }
    rmdir(directory);
    if (rx_text_starts_with(rx_text_of(*error), directory)) {
        *error += strlen(directory) + 1;
    }
    return registry;
}

rx_dialect_finder *test_finder(void) {
    rx_dialect_finder *finder = RX_NEW(test_arena, rx_dialect_finder);
    *finder = (rx_dialect_finder){.arena = test_arena,
                                  .registry = (rx_registry *)test_builtins(),
                                  .notices = RX_NEW(test_arena, rx_notices)};
    return finder;
}

rx_input test_extract(const char *name, const char *text) {
    rx_input input;
    rx_extract(&input, rx_source_file_wrap(test_arena, name, rx_text_of(text)),
               &(rx_extract_options){.finder = test_finder(), .origin = RX_INPUT_NAMED});
    return input;
}
