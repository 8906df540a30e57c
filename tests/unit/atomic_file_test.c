#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

#include "document/source_file.h"
#include "project/edit/atomic_file.h"
#include "unit/unit.h"

static rx_text write_file(const char *path, const char *bytes, const char *expected) {
    rx_text old = rx_text_of(expected ? expected : "");
    const char *cause =
        rx_write_atomically(test_arena, path, rx_text_of(bytes), expected ? &old : NULL);
    return rx_text_of(cause ? cause : "written");
}

RX_TEST(a_file_is_created_and_then_replaced_only_if_unchanged) {
    char directory[] = "/tmp/rxcompat-test-XXXXXX";
    CU_ASSERT_PTR_NOT_NULL_FATAL(mkdtemp(directory));
    const char *path = rx_format(test_arena, "%s/a", directory);
    mode_t mask = umask(027);
    CHECK_TEXT(write_file(path, "old", NULL), "written");
    umask(mask);
    struct stat status = {0};
    CHECK(stat(path, &status) == 0 && (status.st_mode & 0777) == 0640, "the mode of a new file");

    CHECK_TEXT(write_file(path, "x", "ol"), "the file has changed since it was read");
    CHECK_TEXT(write_file(path, "x", "older"), "the file has changed since it was read");
    CHECK_TEXT(write_file(path, "x", "odd"), "the file has changed since it was read");
    CHECK_TEXT(write_file(path, "new", "old"), "written");
    const char *error = NULL;
    CHECK_TEXT(rx_source_file_text(rx_source_file_read(test_arena, path, &error)), "new");

    CHECK(unlink(path) == 0 && mkfifo(path, 0600) == 0, "%s", path);
    CHECK_TEXT(write_file(path, "x", NULL), "not a regular file, so it cannot be rewritten");
    CHECK(unlink(path) == 0 && rmdir(directory) == 0, "no temporary file is left");
}
