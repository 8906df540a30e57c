#include "extract/negation.h"

#include "base/memory.h"

typedef struct {
    size_t written, enclosing;
} place;

static place place_of(const rx_entry *entry) {
    return (place){rx_value_offset(entry->written),
                   entry->enclosing ? rx_value_offset(entry->enclosing) + 1 : 0};
}

static void note(rx_reading *reading, place at) {
    rx_text_map_put(reading->arena, &reading->negated, RX_BYTES_OF(at), reading);
}

void rx_note_negated(rx_reading *reading, size_t offset) {
    note(reading, (place){offset, 0});
}

bool rx_is_negated(const rx_reading *reading, const rx_entry *entry) {
    place at = place_of(entry);
    return rx_text_map_get(&reading->negated, RX_BYTES_OF(at)) != NULL;
}

static void on_entry(void *reading, const rx_entry *entry) {
    if (entry->narrowing_widens) {
        note(reading, place_of(entry));
    }
}

static const rx_dialect *find_dialect(void *reading, rx_text name, const char **error) {
    const rx_inventory_client *client = ((rx_reading *)reading)->client;
    return client->find_dialect(client->user, name, error);
}

static bool may_negate(rx_text text) {
    static const char *const signs[] = {
        "oneOf", "not:", "not\"",       "not'",     "if:",
        "if\"",  "if'",  "maxContains", "disallow", "patternProperties"};
    for (size_t i = 0; i < RX_COUNT(signs); i++) {
        if (rx_text_find(text, signs[i]) < text.length) {
            return true;
        }
    }
    return false;
}

void rx_run_silently(rx_reading *reading, rx_file_pass *pass, const void *input) {
    rx_inventory_client silent = {.user = reading,
                                  .on_entry = on_entry,
                                  .find_dialect = find_dialect,
                                  .default_context = reading->client->default_context};
    rx_arena scratch = {0};
    rx_reading survey = {.client = &silent,
                         .file = reading->file,
                         .notation = reading->notation,
                         .in_code = reading->in_code,
                         .shares_values = reading->shares_values,
                         .surveyed = reading->in_code ? reading : NULL,
                         .arena = &scratch};
    pass(&survey, input);
    rx_buffer_free(&survey.pointer);
    rx_arena_free(&scratch);
}

void rx_survey_negations(rx_reading *reading, rx_file_pass *pass, const void *input) {
    if (reading->shares_values && may_negate(rx_source_file_text(reading->file))) {
        rx_run_silently(reading, pass, input);
    }
}
