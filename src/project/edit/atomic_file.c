#include "project/edit/atomic_file.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/memory.h"
#include "project/filesystem/path.h"

enum { CHUNK_BYTES = 16 * 1024, NAME_ATTEMPTS = 100, MODE_BITS = 07777, NEW_FILE_MODE = 0666 };

typedef struct {
    rx_arena *arena;
    const char *path;
    bool exists;
    struct stat status;
    const rx_text *expected;
    rx_text_source *source; /* if the bytes are not given; then the file does not exist */
    const void *subject;
} destination;

typedef struct {
    int descriptor;
    const char *cause; /* of the first failure */
} stream;

/* Follows links. This and the others return the cause of a failure, or NULL. */
static const char *inspect(destination *to) {
    to->exists = stat(to->path, &to->status) == 0;
    if (!to->exists) {
        if (errno != ENOENT || to->expected) {
            return strerror(errno);
        }
        return lstat(to->path, &to->status) == 0 ? "a link to a file that does not exist" : NULL;
    }
    if (to->source) {
        return strerror(EEXIST);
    }
    if (!S_ISREG(to->status.st_mode)) {
        return "not a regular file, so it cannot be rewritten";
    }
    if (!(to->status.st_mode & (S_IWUSR | S_IWGRP | S_IWOTH))) {
        return "the file is read-only";
    }
    to->path = access(to->path, W_OK) == 0 ? rx_path_real(to->arena, to->path) : NULL;
    return to->path ? NULL : strerror(errno);
}

static const char *check_unchanged(const char *path, rx_text expected) {
    int descriptor = open(path, O_RDONLY | O_NONBLOCK | O_CLOEXEC);
    if (descriptor < 0) {
        return strerror(errno);
    }
    char chunk[CHUNK_BYTES];
    ssize_t count = 0;
    while ((count = read(descriptor, chunk, sizeof chunk)) > 0 &&
           (size_t)count <= expected.length && memcmp(chunk, expected.data, (size_t)count) == 0) {
        expected = rx_text_slice(expected, (size_t)count, expected.length);
    }
    const char *cause = count < 0 ? strerror(errno) : NULL;
    close(descriptor);
    return cause || (!count && !expected.length) ? cause : "the file has changed since it was read";
}

/* Not mkstemp, as a new file should get its mode from the umask. Returns -1 on failure. */
static int create_beside(const destination *to, const char **name) {
    const char *slash = strrchr(to->path, '/');
    int directory_length = slash ? (int)(slash - to->path) + 1 : 0;
    for (int attempt = 0; attempt < NAME_ATTEMPTS; attempt++) {
        *name = rx_format(to->arena, "%.*s.rxcompat-%ld-%d.tmp", directory_length, to->path,
                          (long)getpid(), attempt);
        int descriptor = open(*name, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC,
                              to->exists ? S_IRUSR | S_IWUSR : NEW_FILE_MODE);
        if (descriptor >= 0 || errno != EEXIST) {
            return descriptor;
        }
    }
    return -1;
}

static const char *write_at(int descriptor, rx_text bytes, size_t start, size_t end) {
    while (start < end) {
        ssize_t count = pwrite(descriptor, bytes.data + start, end - start, (off_t)start);
        if (count < 0 && errno != EINTR) {
            return strerror(errno);
        }
        start += count < 0 ? 0 : (size_t)count;
    }
    return fsync(descriptor) == 0 || errno == EINVAL ? NULL : strerror(errno);
}

static void write_piece(void *context, rx_text piece) {
    stream *s = context;
    for (size_t done = 0; !s->cause && done < piece.length;) {
        ssize_t count = write(s->descriptor, piece.data + done, piece.length - done);
        s->cause = count < 0 && errno != EINTR ? strerror(errno) : NULL;
        done += count < 0 ? 0 : (size_t)count;
    }
}

/* Whether the new file can stand for the old one. Only root may give a file away. */
static bool take_identity(int descriptor, const struct stat *status) {
    return status->st_nlink == 1 && fchown(descriptor, status->st_uid, status->st_gid) == 0 &&
           fchmod(descriptor, status->st_mode & MODE_BITS) == 0;
}

/* The file grows first, as that is what a full disk refuses, and it can be undone. */
static const char *overwrite(const destination *to, rx_text bytes, bool *is_damaged) {
    int descriptor = open(to->path, O_WRONLY | O_CLOEXEC);
    if (descriptor < 0) {
        return strerror(errno);
    }
    size_t old_length = (size_t)to->status.st_size;
    const char *cause = write_at(descriptor, bytes, old_length, bytes.length);
    if (cause) {
        *is_damaged = ftruncate(descriptor, to->status.st_size) != 0;
    } else {
        cause = ftruncate(descriptor, (off_t)bytes.length) == 0
                    ? write_at(descriptor, bytes, 0, bytes.length)
                    : strerror(errno);
        *is_damaged = cause != NULL;
    }
    close(descriptor);
    return cause;
}

static const char *replace(const destination *to, rx_text bytes) {
    const char *temporary = NULL;
    int descriptor = create_beside(to, &temporary);
    if (descriptor < 0) {
        return rx_format(to->arena, "cannot create a file in its directory: %s", strerror(errno));
    }
    stream pieces = {descriptor, NULL};
    if (to->source) {
        to->source(to->subject, write_piece, &pieces);
    }
    const char *cause = pieces.cause ? pieces.cause : write_at(descriptor, bytes, 0, bytes.length);
    bool in_place = to->exists && !take_identity(descriptor, &to->status);
    if (close(descriptor) != 0 && !cause) {
        cause = strerror(errno);
    }
    /* As late as possible, to leave another writer the least time. */
    if (!cause && to->expected) {
        cause = check_unchanged(to->path, *to->expected);
    }
    bool is_damaged = false;
    if (!cause && in_place) {
        cause = overwrite(to, bytes, &is_damaged);
    } else if (!cause && rename(temporary, to->path) != 0) {
        cause = strerror(errno);
    }
    if (is_damaged) {
        return rx_format(to->arena, "%s; its whole new contents are in %s", cause, temporary);
    }
    if (cause || in_place) {
        unlink(temporary);
    }
    return cause;
}

static const char *write_whole(destination to, rx_text bytes) {
    const char *cause = inspect(&to);
    if (cause) {
        return cause;
    }
    static const int endings[] = {SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGXFSZ};
    sigset_t held;
    sigset_t before;
    sigemptyset(&held);
    for (size_t i = 0; i < RX_COUNT(endings); i++) {
        sigaddset(&held, endings[i]);
    }
    sigprocmask(SIG_BLOCK, &held, &before);
    cause = replace(&to, bytes);
    sigprocmask(SIG_SETMASK, &before, NULL);
    return cause;
}

const char *rx_write_atomically(rx_arena *arena, const char *path, rx_text bytes,
                                const rx_text *expected) {
    return write_whole((destination){.arena = arena, .path = path, .expected = expected}, bytes);
}

const char *rx_create_atomically(rx_arena *arena, const char *path, rx_text_source *source,
                                 const void *subject) {
    return write_whole(
        (destination){.arena = arena, .path = path, .source = source, .subject = subject},
        rx_text_of(""));
}
