#include "dialect/context.h"

static const struct {
    const char *name, *keyword, *default_source;
} contexts[RX_CONTEXT_COUNT] = {
    [RX_CONTEXT_REGEX] = {"regex", NULL, "python"},
    [RX_CONTEXT_SCHEMA] = {"schema", NULL, "ecma"},
    [RX_CONTEXT_PATTERN_PROPERTIES] = {"key", "patternProperties", "ecma"},
    [RX_CONTEXT_PROPERTY_NAMES] = {"key", "propertyNames", "ecma"},
    [RX_CONTEXT_TERMINAL] = {"terminal", NULL, "rust"},
};

const char *rx_context_name(rx_context context) {
    return contexts[context].name;
}

const char *rx_context_keyword(rx_context context) {
    return contexts[context].keyword;
}

bool rx_context_from_name(rx_text name, rx_context *context) {
    for (int i = 0; i < RX_CONTEXT_COUNT; i++) {
        if (rx_text_is(name, contexts[i].name) ||
            (i == RX_CONTEXT_PROPERTY_NAMES && rx_text_is(name, contexts[i].keyword))) {
            *context = (rx_context)i;
            return true;
        }
    }
    return false;
}

const char *rx_context_default_source(rx_context context) {
    return contexts[context].default_source;
}
