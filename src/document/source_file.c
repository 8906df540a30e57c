#include "document/source_file.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/buffer.h"
#include "base/limits.h"

enum { CHECKPOINT_BYTES = 512, CHUNK_BYTES = 64 * 1024, WRITER_WAIT_MILLISECONDS = 1000 };

struct rx_source_file {
    const char *name;
    rx_text text;
    /* The position of every CHECKPOINT_BYTES-th byte. A table of lines would not do: a large
     * file is often a single line. */
    const rx_position *checkpoints;
    rx_encoding encoding;
    bool has_path;
    const rx_source_file *whole; /* NULL unless it is an excerpt */
    rx_excerpt_pieces pieces;
};

static rx_position advance(rx_text text, size_t start, size_t end, rx_position position) {
    /* Without a carriage return, only the last line need be looked at byte by byte. */
    if (start < end && !memchr(text.data + start, '\r', end - start)) {
        for (const char *found; (found = memchr(text.data + start, '\n', end - start));) {
            position = (rx_position){position.line + 1, 1};
            start = (size_t)(found - text.data) + 1;
        }
    }
    for (size_t i = start; i < end; i++) {
        char byte = text.data[i];
        bool before_lf = i + 1 < text.length && text.data[i + 1] == '\n';
        if (byte == '\n' || (byte == '\r' && !before_lf)) {
            position = (rx_position){position.line + 1, 1};
        } else if (((unsigned char)byte & 0xC0) != 0x80) {
            position.column++;
        }
    }
    return position;
}

rx_source_file *rx_source_file_wrap(rx_arena *arena, const char *name, rx_text text) {
    size_t count = text.length / CHECKPOINT_BYTES + 1;
    rx_position *checkpoints = RX_NEW_ARRAY(arena, rx_position, count);
    checkpoints[0] = (rx_position){1, 1};
    for (size_t i = 1; i < count; i++) {
        checkpoints[i] =
            advance(text, (i - 1) * CHECKPOINT_BYTES, i * CHECKPOINT_BYTES, checkpoints[i - 1]);
    }
    rx_source_file *file = RX_NEW(arena, rx_source_file);
    *file = (rx_source_file){.name = name, .text = text, .checkpoints = checkpoints};
    return file;
}

const rx_source_file *rx_source_file_excerpt(rx_arena *arena, const rx_source_file *whole,
                                             rx_text text, rx_excerpt_pieces pieces) {
    rx_source_file *file = rx_source_file_wrap(arena, whole->name, text);
    file->has_path = whole->has_path;
    file->whole = whole;
    file->pieces = pieces;
    return file;
}

bool rx_source_file_is_excerpt(const rx_source_file *file) {
    return file->whole;
}

static const char *too_large(rx_arena *arena) {
    return rx_format(arena, "larger than %d MiB, which is the limit",
                     RX_MAX_FILE_BYTES / (1024 * 1024));
}

/* This and the next two return the cause of a failure, or NULL. */
static const char *read_to_end(rx_arena *arena, int descriptor, rx_buffer *bytes) {
    while (bytes->length <= RX_MAX_FILE_BYTES) {
        rx_buffer_reserve(bytes, bytes->capacity > bytes->length + 1 ? 0 : CHUNK_BYTES);
        ssize_t count =
            read(descriptor, bytes->data + bytes->length, bytes->capacity - bytes->length - 1);
        if (count == 0) {
            return NULL;
        }
        if (count > 0) {
            bytes->length += (size_t)count;
            bytes->data[bytes->length] = '\0';
        } else if (errno != EINTR) {
            return strerror(errno);
        }
    }
    return too_large(arena);
}

static const char *read_pipe(rx_arena *arena, int descriptor, rx_buffer *bytes) {
    /* A named pipe reads as empty until its writer, perhaps just started, opens it. */
    poll(&(struct pollfd){.fd = descriptor, .events = POLLIN}, 1, WRITER_WAIT_MILLISECONDS);
    if (fcntl(descriptor, F_SETFL, 0) != 0) {
        return strerror(errno);
    }
    const char *cause = read_to_end(arena, descriptor, bytes);
    return cause || bytes->length ? cause : "nothing was written to this pipe";
}

static const char *read_path(rx_arena *arena, const char *path, rx_buffer *bytes) {
    /* Without O_NONBLOCK, opening a pipe that has no writer would wait for ever. */
    int descriptor = open(path, O_RDONLY | O_NONBLOCK | O_NOCTTY | O_CLOEXEC);
    if (descriptor < 0) {
        return strerror(errno);
    }
    const char *cause = NULL;
    struct stat status;
    if (fstat(descriptor, &status) != 0) {
        cause = strerror(errno);
    } else if (S_ISFIFO(status.st_mode)) {
        cause = read_pipe(arena, descriptor, bytes);
    } else if (!S_ISREG(status.st_mode)) {
        cause = S_ISDIR(status.st_mode) ? "a directory, not a file" : "a device, not a file";
    } else if (status.st_size > RX_MAX_FILE_BYTES) {
        cause = too_large(arena);
    } else {
        rx_buffer_reserve(bytes, (size_t)status.st_size + 1);
        cause = read_to_end(arena, descriptor, bytes);
    }
    close(descriptor);
    return cause;
}

static rx_text without_nul(rx_arena *arena, rx_text bytes) {
    char *kept = RX_NEW_ARRAY(arena, char, bytes.length + 1);
    size_t length = 0;
    for (size_t i = 0; i < bytes.length; i++) {
        kept[length] = bytes.data[i];
        length += bytes.data[i] != '\0';
    }
    return (rx_text){kept, length};
}

/* Frees `bytes`. `error` has the name, and the cause if reading failed. `salvage` may be NULL. */
static rx_source_file *decode(rx_arena *arena, rx_buffer *bytes, rx_input_error *error,
                              rx_text *salvage) {
    rx_source_file *file = NULL;
    if (!error->cause) {
        rx_encoding encoding;
        rx_text text = rx_decode_file(arena, rx_buffer_text(bytes), &encoding, &error->cause);
        file = rx_source_file_wrap(arena, error->path, text);
        file->encoding = encoding;
        if (error->cause) {
            error->position = rx_source_file_position(file, text.length);
        } else if (text.length > RX_MAX_FILE_BYTES) {
            error->cause = too_large(arena);
        }
    }
    if (salvage && error->position.line) {
        *salvage = without_nul(arena, rx_buffer_text(bytes));
    }
    rx_buffer_free(bytes);
    return error->cause ? NULL : file;
}

const rx_source_file *rx_source_file_salvage(rx_arena *arena, const char *path,
                                             rx_input_error *error, rx_text *salvage) {
    const char *name = rx_text_copy(arena, rx_text_of(path)).data;
    rx_buffer bytes = {0};
    *error = (rx_input_error){.path = name, .cause = read_path(arena, path, &bytes)};
    rx_source_file *file = decode(arena, &bytes, error, salvage);
    if (file) {
        file->has_path = true;
    }
    return file;
}

const rx_source_file *rx_source_file_load(rx_arena *arena, const char *path,
                                          rx_input_error *error) {
    return rx_source_file_salvage(arena, path, error, NULL);
}

const rx_source_file *rx_source_file_from_stdin(rx_arena *arena, const char *name,
                                                rx_input_error *error) {
    rx_buffer bytes = {0};
    *error = (rx_input_error){.path = name, .cause = read_to_end(arena, STDIN_FILENO, &bytes)};
    return decode(arena, &bytes, error, NULL);
}

const rx_source_file *rx_source_file_read(rx_arena *arena, const char *path, const char **error) {
    rx_input_error failure;
    const rx_source_file *file = rx_source_file_load(arena, path, &failure);
    if (!file) {
        *error = rx_input_error_text(arena, &failure);
    }
    return file;
}

const char *rx_input_error_text(rx_arena *arena, const rx_input_error *error) {
    if (!error->position.line) {
        return rx_format(arena, "%s: %s", error->path, error->cause);
    }
    return rx_format(arena, "%s:%zu:%zu: %s", error->path, error->position.line,
                     error->position.column, error->cause);
}

const char *rx_source_file_name(const rx_source_file *file) {
    return file->name;
}

rx_text rx_source_file_text(const rx_source_file *file) {
    return file->text;
}

rx_encoding rx_source_file_encoding(const rx_source_file *file) {
    return file->encoding;
}

bool rx_source_file_has_path(const rx_source_file *file) {
    return file->has_path;
}

static rx_position position_in_text(const rx_source_file *file, size_t offset) {
    size_t end = offset < file->text.length ? offset : file->text.length;
    size_t index = end / CHECKPOINT_BYTES;
    return advance(file->text, index * CHECKPOINT_BYTES, end, file->checkpoints[index]);
}

static size_t offset_in_whole(rx_excerpt_pieces pieces, size_t offset) {
    size_t low = 0;
    for (size_t high = pieces.count; low < high;) {
        size_t middle = low + (high - low) / 2;
        if (pieces.items[middle].in_excerpt <= offset) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low ? pieces.items[low - 1].in_whole + offset - pieces.items[low - 1].in_excerpt : 0;
}

rx_position rx_source_file_position(const rx_source_file *file, size_t offset) {
    return file->whole ? position_in_text(file->whole, offset_in_whole(file->pieces, offset))
                       : position_in_text(file, offset);
}

size_t rx_source_file_text_line(const rx_source_file *file, size_t offset) {
    return position_in_text(file, offset).line;
}
