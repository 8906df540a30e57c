#include "schema/keywords.h"

#include <stdlib.h>
#include <string.h>

#define ROW(id, name, kind, types, since, is_structure)                                            \
    {name, RX_KEYWORD_##kind, RX_TYPE_##types, RX_DRAFT_##since, is_structure},

const rx_keyword_info rx_keywords[RX_KW_COUNT] = {{.name = ""}, RX_KEYWORD_TABLE(ROW)};

static int compare_with_row(const void *wanted, const void *row) {
    const rx_text *name = wanted;
    const char *known = ((const rx_keyword_info *)row)->name;
    if (!name->length || *name->data != *known) {
        return (name->length ? (unsigned char)*name->data : 0) - *known;
    }
    size_t length = strlen(known);
    int order = memcmp(name->data, known, name->length < length ? name->length : length);
    return order ? order : (name->length > length) - (name->length < length);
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

bool rx_holds_schemas(rx_keyword keyword) {
    return rx_keywords[keyword].kind >= RX_KEYWORD_IN_PLACE && keyword != RX_KW_TYPE;
}

bool rx_holds_map(rx_keyword keyword) {
    return rx_keywords[keyword].kind >= RX_KEYWORD_DEPENDENCIES;
}

bool rx_is_in_place(rx_keyword keyword) {
    rx_keyword_kind kind = rx_keywords[keyword].kind;
    return kind == RX_KEYWORD_REFERENCE || kind == RX_KEYWORD_DEPENDENCIES ||
           (kind == RX_KEYWORD_IN_PLACE && keyword != RX_KW_TYPE);
}

bool rx_is_constraining(rx_keyword keyword) {
    return rx_keywords[keyword].types ||
           RX_KEYWORD_IS_ANY(keyword, RX_KW_CONTENT_SCHEMA, RX_KW_DISALLOW, RX_KW_DIVISIBLE_BY,
                             RX_KW_EXTENDS);
}

bool rx_keyword_is_among(rx_keyword keyword, const rx_keyword *keywords) {
    while (*keywords && *keywords != keyword) {
        keywords++;
    }
    return *keywords;
}
