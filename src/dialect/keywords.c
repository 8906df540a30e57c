#include "dialect/keywords.h"

#include <stdlib.h>

#define ROW(id, name, kind, types, since, is_structure)                                            \
    {name, RX_KEYWORD_##kind, RX_TYPE_##types, RX_DRAFT_##since, is_structure},

const rx_keyword_info rx_keywords[RX_KW_COUNT] = {{.name = ""}, RX_KEYWORD_TABLE(ROW)};

const char *const rx_type_names[RX_TYPE_NAME_COUNT] = {"null",   "boolean", "integer", "number",
                                                       "string", "array",   "object"};

static int compare_with_row(const void *wanted, const void *row) {
    const rx_text *name = wanted;
    const char *known = ((const rx_keyword_info *)row)->name;
    size_t i = 0;
    while (i < name->length && known[i] && name->data[i] == known[i]) {
        i++;
    }
    return i == name->length ? -known[i] : known[i] ? (unsigned char)name->data[i] - known[i] : 1;
}

rx_keyword rx_keyword_named(rx_text name) {
    const rx_keyword_info *row =
        bsearch(&name, rx_keywords, RX_KW_COUNT, sizeof *row, compare_with_row);
    return row ? (rx_keyword)(row - rx_keywords) : RX_KW_NONE;
}

rx_text rx_keyword_name(rx_keyword keyword) {
    return rx_text_of(rx_keywords[keyword].name);
}

rx_keyword_kind rx_keyword_kind_of(rx_text name) {
    return rx_keywords[rx_keyword_named(name)].kind;
}

bool rx_is_constraining(rx_keyword keyword) {
    return rx_keywords[keyword].types ||
           RX_KEYWORD_IS_ANY(keyword, RX_KW_CONTENT_SCHEMA, RX_KW_DISALLOW, RX_KW_DIVISIBLE_BY,
                             RX_KW_EXTENDS);
}

rx_types rx_types_named(rx_text name) {
    for (unsigned i = 0; i < RX_TYPE_NAME_COUNT; i++) {
        if (rx_text_is(name, rx_type_names[i])) {
            return 1U << i == RX_TYPE_FRACTION ? RX_TYPE_NUMBER : 1U << i;
        }
    }
    return 0;
}
