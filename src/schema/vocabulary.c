#include "schema/vocabulary.h"

#include "base/memory.h"
#include "document/number.h"

#define DATE "[0-9]{4}-((0[1-9]|1[0-2])-(0[1-9]|[12][0-9])|(0[13-9]|1[0-2])-30|(0[13578]|1[02])-31)"
#define CLOCK "([01][0-9]|2[0-3]):[0-5][0-9]"
#define TIME CLOCK ":([0-5][0-9]|60)(\\.[0-9]+)?([Zz]|[+-]" CLOCK ")"
#define OCTET "(25[0-5]|2[0-4][0-9]|1[0-9][0-9]|[1-9]?[0-9])"
#define SCHEME "[A-Za-z][A-Za-z0-9+.-]*:"
#define URI_TEXT "([!#$&-;=?-\\[\\]_a-z~]|%[0-9A-Fa-f]{2})*"
#define POINTER "(/([^~]|~[01])*)?"

/* Common validators refuse the year 0 and leap seconds, so here these are no dates and times. */
#define YEAR "([1-9][0-9]{3}|0[1-9][0-9]{2}|00[1-9][0-9]|000[1-9])"
#define DAY "((0[1-9]|1[0-2])-(0[1-9]|1[0-9]|2[0-8])|(0[13-9]|1[0-2])-(29|30)|(0[13578]|1[02])-31)"
#define BY_FOUR "(0[48]|[2468][048]|[13579][26])"
#define SURE_DATE "(" YEAR "-" DAY "|([0-9]{2}" BY_FOUR "|" BY_FOUR "00)-02-29)"
#define SURE_TIME CLOCK ":[0-5][0-9](\\.[0-9]+)?([Zz]|[+-]" CLOCK ")"
#define LABEL "[A-Za-z0-9]{1,24}(-[A-Za-z0-9]{1,12}){0,2}"
#define SURE_HOST "^(" LABEL "|(" LABEL "\\.){1,4}[A-Za-z]{2,20})$"
#define ATOM "[A-Za-z0-9_%+=-]+"
#define SURE_EMAIL "^" ATOM "(\\." ATOM ")*@([A-Za-z0-9]+(-[A-Za-z0-9]+)*\\.)+[A-Za-z]{2,}$"
#define SEGMENT "([A-Za-z0-9._~!$&'()*+,;=:@-]|%[0-9A-Fa-f]{2})"
#define URI_END "(\\?(" SEGMENT "|[/?])*)?(#(" SEGMENT "|[/?])*)?"
#define SURE_URI SCHEME "(//[A-Za-z0-9._~-]*(:[0-9]+)?|" SEGMENT "+)(/" SEGMENT "*)*" URI_END
#define SURE_REFERENCE "^(" SURE_URI "|[A-Za-z0-9._~+-]*(/" SEGMENT "+)*/?" URI_END ")$"
#define GROUP "[0-9A-Fa-f]{1,4}"
#define GROUPS(most) "(" GROUP "(:" GROUP "){0," #most "})?"
#define SURE_IPV6 "^((" GROUP ":){7}" GROUP "|" GROUPS(3) "::" GROUPS(2) "|::" GROUPS(5) ")$"
#define IPV4 "^(" OCTET "\\.){3}" OCTET "$"
#define UUID "^[0-9A-Fa-f]{8}(-[0-9A-Fa-f]{4}){3}-[0-9A-Fa-f]{12}$"

static const rx_string_format formats[] = {
    {"date", "2020-01-01", {10, 10}, "^" DATE "$", "^" SURE_DATE "$", true},
    {"date-time",
     "2020-01-01T00:00:00Z",
     {20, RX_UNBOUNDED},
     "^" DATE "[Tt]" TIME "$",
     "^" SURE_DATE "[Tt]" SURE_TIME "$",
     true},
    {"duration",
     "P1D",
     {3, RX_UNBOUNDED},
     "^P[0-9T][0-9YMWDTHS]*[YMWDHS]$",
     "^P[1-9][0-9]{0,3}[YMWD]$",
     false},
    {"email", "a@b.co", {3, RX_UNBOUNDED}, ".@.", SURE_EMAIL, false},
    {"hostname", "a", {1, RX_UNBOUNDED}, "^[A-Za-z0-9][A-Za-z0-9.-]*$", SURE_HOST, false},
    {"idn-email", "a@b.co", {3, RX_UNBOUNDED}, ".@.", SURE_EMAIL, false},
    {"idn-hostname", "a", {1, RX_UNBOUNDED}, NULL, SURE_HOST, false},
    {"ipv4", "1.1.1.1", {7, 15}, IPV4, IPV4, true},
    {"ipv6",
     "::1",
     {2, 45},
     "^[0-9A-Fa-f]{0,4}:[0-9A-Fa-f]{0,4}:[0-9A-Fa-f:.]*$",
     SURE_IPV6,
     false},
    {"iri", "http://a.co", {2, RX_UNBOUNDED}, "^" SCHEME, "^" SURE_URI "$", false},
    {"iri-reference", "a", {0, RX_UNBOUNDED}, NULL, SURE_REFERENCE, false},
    {"json-pointer", "/a", {0, RX_UNBOUNDED}, "^" POINTER "$", "^" POINTER "$", false},
    {"regex", "a", {0, RX_UNBOUNDED}, NULL, "^[A-Za-z0-9]*$", false},
    {"relative-json-pointer",
     "0",
     {1, RX_UNBOUNDED},
     "^(0|[1-9][0-9]*)([+-][0-9]+)?(#|" POINTER ")$",
     "^[0-9]" POINTER "$",
     false},
    {"time", "00:00:00Z", {9, RX_UNBOUNDED}, "^" TIME "$", "^" SURE_TIME "$", true},
    {"uri", "http://a.co", {2, RX_UNBOUNDED}, "^" SCHEME URI_TEXT "$", "^" SURE_URI "$", false},
    {"uri-reference", "a", {0, RX_UNBOUNDED}, "^" URI_TEXT "$", SURE_REFERENCE, false},
    {"uri-template", "a", {0, RX_UNBOUNDED}, NULL, "^[a-z0-9]+$", false},
    {"uuid", "00000000-0000-4000-8000-000000000000", {36, 36}, UUID, UUID, true},
};

const rx_string_format *rx_find_format(rx_text name) {
    for (size_t i = 0; i < RX_COUNT(formats); i++) {
        if (rx_text_is(name, formats[i].name)) {
            return &formats[i];
        }
    }
    return NULL;
}

rx_types rx_type_of(const rx_value *instance) {
    static const rx_types types[] = {
        [RX_VALUE_NULL] = RX_TYPE_NULL,       [RX_VALUE_BOOLEAN] = RX_TYPE_BOOLEAN,
        [RX_VALUE_NUMBER] = RX_TYPE_FRACTION, [RX_VALUE_STRING] = RX_TYPE_STRING,
        [RX_VALUE_LIST] = RX_TYPE_ARRAY,      [RX_VALUE_MAP] = RX_TYPE_OBJECT,
        [RX_VALUE_UNKNOWN] = RX_TYPE_ANY};
    rx_number number;
    return rx_value_is(instance, RX_VALUE_NUMBER) && rx_number_of(instance, &number) &&
                   number.exponent >= 0
               ? RX_TYPE_INTEGER
               : types[rx_value_kind_of(instance)];
}

const rx_value *rx_constant_of(const rx_schema *schema) {
    bool counts = schema->resource->draft > RX_DRAFT_4 || rx_schema_get(schema, RX_KW_TYPE);
    return counts ? rx_schema_get(schema, RX_KW_CONST) : NULL;
}

bool rx_allows_anything(const rx_schema *schema) {
    for (size_t i = 0; schema && i < schema->count; i++) {
        if (rx_keywords[schema->members[i].keyword].types) {
            return false;
        }
    }
    return rx_schema_is_object(schema) || rx_schema_is_true(schema);
}

static bool all_allow_anything(const rx_schema *schema, rx_keyword keyword, const rx_value *value) {
    size_t i = 0;
    while (i < rx_value_count(value) && rx_allows_anything(rx_schema_at(schema, keyword, i))) {
        i++;
    }
    return !rx_value_is(value, RX_VALUE_UNKNOWN) && i == rx_value_count(value);
}

static bool subschemas_assert_nothing(const rx_schema *schema, rx_keyword keyword,
                                      const rx_value *value) {
    if (rx_holds_map(keyword) ||
        (RX_KEYWORD_IS_ANY(keyword, RX_KW_ALL_OF, RX_KW_ITEMS, RX_KW_PREFIX_ITEMS) &&
         rx_value_is(value, RX_VALUE_LIST))) {
        return all_allow_anything(schema, keyword, value);
    }
    const rx_schema *child = rx_schema_child(schema, keyword);
    return rx_allows_anything(child) ||
           (keyword == RX_KW_PROPERTY_NAMES && rx_value_count(value) == 1 &&
            rx_declared_types(child) == RX_TYPE_STRING);
}

bool rx_asserts_nothing(const rx_schema *schema, rx_keyword keyword) {
    const rx_value *value = rx_schema_get(schema, keyword);
    rx_number number;
    bool is_void = false;
    switch (keyword) {
    /* "then" and "else" count as parts of "if", and the two counts as parts of "contains". */
    case RX_KW_THEN:
    case RX_KW_ELSE:
    case RX_KW_MIN_CONTAINS:
    case RX_KW_MAX_CONTAINS:
        return true;
    case RX_KW_IF:
        return !rx_schema_get(schema, RX_KW_THEN) && !rx_schema_get(schema, RX_KW_ELSE);
    case RX_KW_NOT:
    case RX_KW_CONTAINS:
        return false;
    case RX_KW_MIN_LENGTH:
    case RX_KW_MIN_ITEMS:
    case RX_KW_MIN_PROPERTIES:
        return rx_number_of(value, &number) && number.sign <= 0;
    case RX_KW_UNIQUE_ITEMS:
    case RX_KW_EXCLUSIVE_MINIMUM:
    case RX_KW_EXCLUSIVE_MAXIMUM:
        return rx_value_is(value, RX_VALUE_BOOLEAN) && !rx_value_is_true(value);
    case RX_KW_REQUIRED:
    case RX_KW_DEPENDENT_REQUIRED:
        return rx_value_count(value) == 0 && !rx_value_is(value, RX_VALUE_UNKNOWN);
    case RX_KW_FORMAT:
        return !rx_find_format(rx_value_text(value));
    /* A sibling may leave these three nothing to speak of. */
    case RX_KW_ADDITIONAL_ITEMS:
        is_void = !rx_value_is(rx_schema_get(schema, RX_KW_ITEMS), RX_VALUE_LIST);
        break;
    case RX_KW_UNEVALUATED_ITEMS:
        is_void = rx_schema_child(schema, RX_KW_ITEMS) != NULL;
        break;
    case RX_KW_UNEVALUATED_PROPERTIES:
        is_void = rx_schema_get(schema, RX_KW_ADDITIONAL_PROPERTIES) != NULL;
        break;
    default:
        break;
    }
    return is_void ||
           (rx_holds_schemas(keyword) && subschemas_assert_nothing(schema, keyword, value));
}
