/* Keeps track of the patterns that a backend never reads. */
#include "base/limits.h"
#include "schema/place.h"

void rx_mark_patterns(rx_walk *walk, const rx_schema *schema, unsigned flag) {
    if (rx_schema_get(schema, RX_KW_PATTERN) || rx_schema_get(schema, RX_KW_PATTERN_PROPERTIES)) {
        rx_marks_set(&walk->support.ignored, schema->value, flag);
    }
}

/* Marks the patterns under a keyword that the backend passes over. */
void rx_mark_unread(rx_walk *walk, const rx_schema *schema, unsigned depth) {
    if (rx_schema_is_object(schema) && depth <= RX_MAX_SCHEMA_DEPTH &&
        rx_marks_set(&walk->visits, schema->value, RX_UNREAD_SCHEMA)) {
        rx_mark_patterns(walk, schema, RX_MET);
        for (size_t i = 0; i < schema->count; i++) {
            rx_mark_unread_under(walk, schema, schema->members[i].keyword, depth + 1);
        }
    }
}

void rx_mark_unread_under(rx_walk *walk, const rx_schema *schema, rx_keyword keyword,
                          unsigned depth) {
    size_t count = rx_holds_schemas(keyword) ? rx_schema_count(schema, keyword) : 0;
    if (keyword == RX_KW_REF) {
        rx_mark_unread(walk, rx_schema_target(schema), depth);
    } else if (!count && rx_holds_schemas(keyword)) {
        rx_mark_unread(walk, rx_schema_child(schema, keyword), depth);
    } else if (count &&
               rx_marks_set(&walk->visits, rx_schema_get(schema, keyword), RX_UNREAD_GROUP)) {
        for (size_t i = 0; i < count; i++) {
            rx_mark_unread(walk, rx_schema_at(schema, keyword, i), depth);
        }
    }
}

bool rx_support_ignores(const rx_keyword_support *support, const rx_value *schema,
                        const char *keyword) {
    unsigned read =
        rx_text_is(rx_text_of(keyword), "pattern") ? RX_READS_PATTERN : RX_READS_KEY_PATTERNS;
    return rx_marks_test(&support->ignored, schema, RX_MET) &&
           !rx_marks_test(&support->ignored, schema, read);
}
