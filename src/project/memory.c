#include "project/memory.h"

#include <fcntl.h>
#include <stdint.h>
#include <stdlib.h>
#include <unistd.h>

#include "base/buffer.h"

static void (*out_of_memory_handler)(void);

void rx_on_out_of_memory(void (*handler)(void)) {
    out_of_memory_handler = handler;
}

_Noreturn void rx_out_of_memory(void) {
    if (out_of_memory_handler) {
        out_of_memory_handler();
    }
    abort();
}

void *rx_calloc(size_t count, size_t size) {
    void *block = calloc(count ? count : 1, size);
    if (!block) {
        rx_out_of_memory();
    }
    return block;
}

void *rx_realloc(void *block, size_t count, size_t size) {
    void *moved = count > SIZE_MAX / size ? NULL : realloc(block, (count ? count : 1) * size);
    if (!moved) {
        rx_out_of_memory();
    }
    return moved;
}

void rx_free(void *block) {
    free(block);
}

int rx_open_overflow_file(void) {
    const char *directory = getenv("TMPDIR");
    rx_buffer path = {0};
    rx_buffer_format(&path, "%s/rxcompat-XXXXXX", directory && *directory ? directory : "/tmp");
    int descriptor = mkstemp(path.data);
    if (descriptor >= 0) {
        unlink(path.data);
        fcntl(descriptor, F_SETFD, FD_CLOEXEC);
    }
    rx_buffer_free(&path);
    return descriptor;
}
