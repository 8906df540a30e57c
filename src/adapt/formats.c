/* Patterns for the formats of JSON Schema. They use only what every backend reads alike. As the
 * common validators do, the exact ones leave out the year 0 and leap seconds. */
#include "adapt/rules.h"

#define YEAR "(?:[1-9][0-9]{3}|0[1-9][0-9]{2}|00[1-9][0-9]|000[1-9])"
#define FOURS "(?:0[48]|[2468][048]|[13579][26])"
#define DATE                                                                                       \
    "(?:" YEAR "-(?:(?:0[1-9]|1[0-2])-(?:0[1-9]|1[0-9]|2[0-8])|(?:0[13-9]|1[0-2])-(?:29|30)|"      \
    "(?:0[13578]|1[02])-31)|(?:[0-9]{2}" FOURS "|" FOURS "00)-02-29)"
#define CLOCK "(?:[01][0-9]|2[0-3]):[0-5][0-9]"
#define TIME CLOCK ":[0-5][0-9](?:\\.[0-9]+){0,1}(?:[Zz]|[+-]" CLOCK ")"
#define OCTET "(?:25[0-5]|2[0-4][0-9]|1[0-9]{2}|[1-9][0-9]|[0-9])"
#define HEX "[0-9A-Fa-f]"
#define GROUP HEX "{1,4}"
#define LABEL "[A-Za-z0-9]{1,24}(?:-[A-Za-z0-9]{1,12}){0,2}"
#define DOMAIN "(?:" LABEL "\\.){1,4}[A-Za-z]{2,12}"
#define PATH_TEXT "(?:[A-Za-z0-9._~!$&'()*+,;=:@/-]|%" HEX "{2})*"
#define QUERY "(?:[A-Za-z0-9._~!$&'()*+,;=:@/?-]|%" HEX "{2})*"
#define URI_END "(?:\\?" QUERY "){0,1}(?:#" QUERY "){0,1}"
#define URI                                                                                        \
    "[A-Za-z][A-Za-z0-9+.-]*:(?://[A-Za-z0-9._~-]*(?::[0-9]+){0,1}(?:/" PATH_TEXT                  \
    "){0,1}|[A-Za-z0-9._~]" PATH_TEXT ")" URI_END
#define AFTER_SCHEME "://[A-Za-z0-9._~-]+(?::[0-9]+){0,1}(?:/" PATH_TEXT "){0,1}" URI_END
#define RELATIVE "[A-Za-z0-9._~-]*(?:/[A-Za-z0-9._~-]+)*/{0,1}" URI_END
#define POINTER "(?:/(?:[A-Za-z0-9 ._$@:+-]|~[01])*)*"
#define CLOCK_SPAN "T(?:[0-9]+H(?:[0-9]+M(?:[0-9]+S){0,1}){0,1}|[0-9]+M(?:[0-9]+S){0,1}|[0-9]+S)"

static const struct {
    const char *const *names;
    bool is_exact;
    const char *pattern;
} formats[] = {
    {RX_NAMES("date"), true, "^" DATE "$"},
    {RX_NAMES("time"), true, "^" TIME "$"},
    {RX_NAMES("date-time"), true, "^" DATE "[Tt]" TIME "$"},
    {RX_NAMES("uuid"), true, "^" HEX "{8}(?:-" HEX "{4}){3}-" HEX "{12}$"},
    {RX_NAMES("ipv4"), true, "^" OCTET "(?:\\." OCTET "){3}$"},
    {RX_NAMES("ipv6"), false,
     "^(?:" GROUP "(?::" GROUP "){7}|(?:" GROUP "(?::" GROUP "){0,3}){0,1}::(?:" GROUP "(?::" GROUP
     "){0,2}){0,1})$"},
    {RX_NAMES("email", "idn-email"), false,
     "^[A-Za-z0-9_%+-]+(?:\\.[A-Za-z0-9_%+-]+)*@(?:[A-Za-z0-9]+(?:-[A-Za-z0-9]+)*\\.)+[A-Za-z]{2,}"
     "$"},
    {RX_NAMES("hostname", "idn-hostname"), false, "^(?:" LABEL "|" DOMAIN ")$"},
    {RX_NAMES("uri", "iri"), false, "^" URI "$"},
    {RX_NAMES("uri", "iri"), false, "^https{0,1}" AFTER_SCHEME "$"},
    {RX_NAMES("uri", "iri"), false, "^https" AFTER_SCHEME "$"},
    {RX_NAMES("uri-reference", "iri-reference"), false, "^(?:" URI "|" RELATIVE ")$"},
    {RX_NAMES("uri-template"), false, "^(?:[A-Za-z0-9._~:/?#@&=+-]|\\{[A-Za-z0-9_]+\\})*$"},
    {RX_NAMES("json-pointer"), false, "^" POINTER "$"},
    {RX_NAMES("relative-json-pointer"), false, "^[0-9](?:#|" POINTER ")$"},
    {RX_NAMES("duration"), false,
     "^P(?:[0-9]+W|" CLOCK_SPAN
     "|(?:[0-9]+Y(?:[0-9]+M(?:[0-9]+D){0,1}){0,1}|[0-9]+M(?:[0-9]+D){0,1}|"
     "[0-9]+D)(?:" CLOCK_SPAN "){0,1})$"},
    {RX_NAMES("regex"), false, "^\\^{0,1}(?:[A-Za-z0-9 _.:/@-][*+?]{0,1})*\\${0,1}$"},
};

const char *rx_pattern_for_format(rx_text format, size_t choice, bool *is_exact) {
    for (size_t i = 0; i < sizeof formats / sizeof *formats; i++) {
        if (rx_text_is_among(format, formats[i].names) && choice-- == 0) {
            *is_exact = formats[i].is_exact;
            return formats[i].pattern;
        }
    }
    return NULL;
}
