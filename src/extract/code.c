#include "extract/code.h"

#include <string.h>
#include <strings.h>

#include "base/memory.h"
#include "extract/announce.h"

static rx_code_reader *reader_for(const char *path) {
    static const struct {
        const char *extension;
        rx_code_reader *read;
    } known[] = {
        {".py", rx_read_python},      {".pyi", rx_read_python},     {".pyw", rx_read_python},
        {".js", rx_read_javascript},  {".mjs", rx_read_javascript}, {".cjs", rx_read_javascript},
        {".jsx", rx_read_javascript}, {".ts", rx_read_javascript},  {".mts", rx_read_javascript},
        {".cts", rx_read_javascript}, {".tsx", rx_read_javascript},
    };
    const char *extension = strrchr(path, '.');
    for (size_t i = 0; extension && i < RX_COUNT(known); i++) {
        if (strcasecmp(extension, known[i].extension) == 0) {
            return known[i].read;
        }
    }
    return NULL;
}

bool rx_is_code_file(const char *path) {
    return reader_for(path) != NULL;
}

static void read_program(rx_reading *reading, const void *unused) {
    (void)unused;
    reader_for(rx_source_file_name(reading->file))(reading, reading->arena);
}

bool rx_read_code(const rx_inventory_client *client, const rx_source_file *file) {
    rx_code_reader *read = reader_for(rx_source_file_name(file));
    if (!read) {
        return false;
    }
    rx_arena arena = {0};
    /* A constant may be named in several places. */
    rx_reading reading = {
        .client = client, .file = file, .shares_values = true, .in_code = true, .arena = &arena};
    reading.notation = read == rx_read_python ? RX_NOTATION_PYTHON : RX_NOTATION_JAVASCRIPT;
    rx_survey_negations(&reading, read_program, NULL);
    rx_survey_fields(&reading, read_program);
    read(&reading, &arena);
    rx_tell_file(client, true, NULL);
    rx_buffer_free(&reading.pointer);
    rx_arena_free(&arena);
    return true;
}

const rx_dialect *rx_code_dialect(rx_reading *reading, const char *name, size_t offset) {
    const rx_inventory_client *client = reading->client;
    const char *error = NULL;
    const rx_dialect *dialect = client->find_dialect(client->user, rx_text_of(name), &error);
    if (!dialect) {
        rx_reading_error(reading, offset, "%s", error);
    }
    return dialect;
}

void rx_code_tell_model(rx_reading *reading, rx_span span, rx_text name) {
    const rx_inventory_client *client = reading->client;
    if (client->on_partial_model) {
        client->on_partial_model(client->user, &(rx_partial_model){reading->file, span, name});
    }
}

void rx_code_emit(rx_reading *reading, const rx_value *written, rx_context context,
                  const char *source, const rx_remark *remark) {
    rx_entry entry = {.context = context, .id = rx_text_of(""), .remark = remark};
    entry.source = source ? rx_code_dialect(reading, source, rx_value_offset(written)) : NULL;
    if (!source || entry.source) {
        rx_reading_emit(reading, entry, written);
    }
}
