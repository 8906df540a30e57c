/* Reads files of samples: a user's, and those of the built-in corpus. */
#include "base/limits.h"
#include "base/utf8.h"
#include "extract/dispatch/file.h"
#include "verify/samples/sample.h"

/* Some DOS tools end a file with it. */
#define END_OF_FILE_MARK "\x1A"

typedef struct {
    rx_samples *samples;
    const rx_source_file *file;
    rx_origin origin;
    size_t count;
    /* The first fault. */
    const char *cause;
    size_t offset;
} reading;

static void fail(reading *r, size_t offset, const char *cause) {
    r->cause = cause;
    r->offset = offset;
}

static void add(reading *r, size_t offset, rx_text text) {
    if (rx_utf8_valid_length(text) < text.length) {
        fail(r, offset, "this holds a lone surrogate, so it is no text");
    } else if (++r->count > RX_MAX_FILE_SAMPLES) {
        fail(r, offset,
             rx_format(r->samples->arena, "more than %d samples, which is the limit",
                       RX_MAX_FILE_SAMPLES));
    } else {
        rx_samples_add(r->samples, text, r->origin);
    }
}

static bool is_blank(rx_text line) {
    size_t i = 0;
    while (i < line.length && (line.data[i] == ' ' || line.data[i] == '\t')) {
        i++;
    }
    return i == line.length;
}

static void read_lines(reading *r) {
    rx_text text = rx_source_file_text(r->file);
    text.length -= rx_text_ends_with(text, END_OF_FILE_MARK);
    for (size_t start = 0, end = 0; start < text.length && !r->cause; start = end + 1) {
        for (end = start; end < text.length && text.data[end] != '\n' && text.data[end] != '\r';) {
            end++;
        }
        if (!is_blank(rx_text_slice(text, start, end))) {
            add(r, start, rx_text_slice(text, start, end));
        }
    }
}

/* As in an inventory, a number or a Boolean is the text as written. */
static void read_scalar(reading *r, const rx_value *value) {
    rx_value_kind kind = rx_value_kind_of(value);
    if (kind == RX_VALUE_LIST || kind == RX_VALUE_MAP || kind == RX_VALUE_NULL) {
        fail(r, rx_value_offset(value),
             rx_format(r->samples->arena, "a sample must be a string, not %s",
                       rx_value_kind_name(kind)));
    } else {
        add(r, rx_value_offset(value), rx_value_text(value));
    }
}

static void read_documents(reading *r) {
    rx_arena scratch = {0};
    rx_documents documents = rx_parse_file(&scratch, r->file);
    for (size_t i = 0; i < documents.roots.count && !r->cause; i++) {
        const rx_value *root = documents.roots.items[i];
        if (!rx_value_is(root, RX_VALUE_LIST) && !rx_value_is(root, RX_VALUE_NULL)) {
            read_scalar(r, root);
        }
        for (size_t j = 0; j < rx_value_count(root) && !r->cause; j++) {
            read_scalar(r, rx_value_at(root, j));
        }
    }
    if (documents.error && !r->cause) {
        fail(r, documents.error_offset, rx_format(r->samples->arena, "%s", documents.error));
    }
    rx_arena_free(&scratch);
}

bool rx_samples_add_file(rx_samples *samples, const rx_source_file *file, rx_origin origin,
                         rx_input_error *error) {
    reading r = {.samples = samples, .file = file, .origin = origin};
    const char *name = rx_source_file_name(file);
    (rx_is_document_file(name) ? read_documents : read_lines)(&r);
    if (!r.cause && !r.count) {
        fail(&r, 0, "the file holds no sample");
    }
    *error = (rx_input_error){name, rx_source_file_position(file, r.offset), r.cause};
    return !r.cause;
}
