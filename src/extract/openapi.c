#include "extract/openapi.h"

#include <ctype.h>

typedef struct {
    rx_marks entered;
    rx_schema_starts found;
} search;

static bool is_version(const rx_value *value) {
    return value && rx_value_text(value).length &&
           isdigit((unsigned char)rx_value_text(value).data[0]);
}

bool rx_is_openapi(const rx_value *root) {
    return is_version(rx_value_get(root, "openapi")) || is_version(rx_value_get(root, "swagger")) ||
           rx_value_is(rx_value_get(rx_value_get(root, "components"), "schemas"), RX_VALUE_MAP);
}

static void add(search *s, const rx_value *schema, rx_schema_role role) {
    RX_PUSH(s->entered.arena, s->found, (rx_schema_start){schema, role});
}

static void visit_object(search *s, const rx_value *object);

/* The author chooses these keys, so a header may well be called "x-id" or "example". */
static void visit_named(search *s, const rx_value *holder, bool holds_schemas) {
    if (!rx_value_count(holder) || !rx_marks_set(&s->entered, holder, holds_schemas)) {
        return;
    }
    for (size_t i = 0; i < rx_value_count(holder); i++) {
        if (holds_schemas) {
            add(s, rx_value_at(holder, i), RX_ROLE_DEFINITION);
        } else {
            visit_object(s, rx_value_at(holder, i));
        }
    }
}

static void visit_member(search *s, rx_text name, const rx_value *value) {
    if (RX_TEXT_IS_ANY(name, "schema", "itemSchema")) {
        add(s, value, RX_ROLE_VALUE);
    } else if (RX_TEXT_IS_ANY(name, "schemas", "definitions")) {
        visit_named(s, value, true);
    } else if (RX_TEXT_IS_ANY(name, "paths", "webhooks", "x-webhooks", "pathItems", "parameters",
                              "headers", "requestBodies", "responses", "callbacks", "content",
                              "mediaTypes", "encoding")) {
        visit_named(s, value, false);
    } else if (!rx_text_starts_with(name, "x-") &&
               !RX_TEXT_IS_ANY(name, "example", "examples", "links")) {
        visit_object(s, value);
    }
}

static void visit_object(search *s, const rx_value *object) {
    if (!rx_value_is(object, RX_VALUE_MAP) || !rx_marks_set(&s->entered, object, false)) {
        return;
    }
    /* In version 2, a parameter or a header is its own schema. */
    if (rx_value_get(object, "type") && !rx_value_get(object, "schema")) {
        add(s, object, RX_ROLE_VALUE);
        return;
    }
    for (size_t i = 0; i < rx_value_count(object); i++) {
        visit_member(s, rx_value_name_at(object, i), rx_value_at(object, i));
    }
}

rx_schema_starts rx_openapi_schemas(rx_arena *arena, const rx_value *root) {
    search s = {.entered = {.arena = arena}};
    visit_object(&s, root);
    return s.found;
}
