/* The table has what z.toJSONSchema and zod-to-json-schema really emit;
 * tests/cli/test_zod_models.py holds it to them. */
#include "extract/javascript/zod_formats.h"

#include "extract/javascript/packages.h"

#define DATE                                                                                       \
    "(?:(?:\\d\\d[2468][048]|\\d\\d[13579][26]|\\d\\d0[48]|[02468][048]00|[13579][26]00)-02-29|"   \
    "\\d{4}-(?:(?:0[13578]|1[02])-(?:0[1-9]|[12]\\d|3[01])|(?:0[469]|11)-(?:0[1-9]|[12]\\d|30)|(?" \
    ":02)-(?:0[1-9]|1\\d|2[0-8])))"

/* A row holds until the next of its name. */
static const rx_zod_format formats[] = {
    {"email", 0, "email", NULL, NULL},
    {"url", 0, "uri", NULL, NULL},
    {"uuid", 0, "uuid", NULL, NULL},
    {"datetime", 0, "date-time", NULL, NULL},
    {"date", 0, "date", NULL, NULL},
    {"time", 0, "time", NULL, NULL},
    {"duration", 0, "duration", NULL, NULL},
    {"ipv4", 0, "ipv4", NULL, NULL},
    {"ipv6", 0, "ipv6", NULL, NULL},
    {"cidrv4", 0, NULL,
     "^(?:(?:25[0-5]|2[0-4][0-9]|1[0-9][0-9]|[1-9][0-9]|[0-9])\\.){3}(?:25[0-5]|2[0-4][0-9]|1[0-9]["
     "0-9]|[1-9][0-9]|[0-9])\\/(3[0-2]|[12]?[0-9])$",
     NULL},
    {"cidrv6", 0, NULL,
     "^(([0-9a-fA-F]{1,4}:){7,7}[0-9a-fA-F]{1,4}|([0-9a-fA-F]{1,4}:){1,7}:|([0-9a-fA-F]{1,4}:){1,6}"
     ":[0-9a-fA-F]{1,4}|([0-9a-fA-F]{1,4}:){1,5}(:[0-9a-fA-F]{1,4}){1,2}|([0-9a-fA-F]{1,4}:){1,4}(:"
     "[0-9a-fA-F]{1,4}){1,3}|([0-9a-fA-F]{1,4}:){1,3}(:[0-9a-fA-F]{1,4}){1,4}|([0-9a-fA-F]{1,4}:){"
     "1,2}(:[0-9a-fA-F]{1,4}){1,5}|[0-9a-fA-F]{1,4}:((:[0-9a-fA-F]{1,4}){1,6})|:((:[0-9a-fA-F]{1,4}"
     "){1,7}|:)|fe80:(:[0-9a-fA-F]{0,4}){0,4}%[0-9a-zA-Z]{1,}|::(ffff(:0{1,4}){0,1}:){0,1}((25[0-5]"
     "|(2[0-4]|1{0,1}[0-9]){0,1}[0-9])\\.){3,3}(25[0-5]|(2[0-4]|1{0,1}[0-9]){0,1}[0-9])|([0-9a-fA-"
     "F]{1,4}:){1,4}:((25[0-5]|(2[0-4]|1{0,1}[0-9]){0,1}[0-9])\\.){3,3}(25[0-5]|(2[0-4]|1{0,1}[0-9]"
     "){0,1}[0-9]))\\/(12[0-8]|1[01][0-9]|[1-9]?[0-9])$",
     NULL},
    {"cuid", 0, NULL, "^[cC][^\\s-]{8,}$", NULL},
    {"cuid2", 0, NULL, "^[0-9a-z]+$", NULL},
    {"ulid", 0, NULL, "^[0-9A-HJKMNP-TV-Z]{26}$", NULL},
    {"nanoid", 0, NULL, "^[a-zA-Z0-9_-]{21}$", NULL},
    {"emoji", 0, NULL, "^(\\p{Extended_Pictographic}|\\p{Emoji_Component})+$", NULL},
    {"jwt", 0, NULL, "^[A-Za-z0-9-_]+\\.[A-Za-z0-9-_]+\\.[A-Za-z0-9-_]*$", NULL},
    {"base64", 0, NULL, NULL, "base64"},
    {"base64url", 0, NULL, "^([0-9a-zA-Z-_]{4})*(([0-9a-zA-Z-_]{2}(==)?)|([0-9a-zA-Z-_]{3}(=)?))?$",
     NULL},
    {"email", RX_RELEASE(4, 0, 0), "email",
     "^(?!\\.)(?!.*\\.\\.)([A-Za-z0-9_'+\\-\\.]*)[A-Za-z0-9_+-]@([A-Za-z0-9][A-Za-z0-9\\-]*\\.)+[A-"
     "Za-z]{2,}$",
     NULL},
    {"email", RX_RELEASE(4, 6, 0), "email",
     "^(?:[A-Za-z0-9_'+\\-]+\\.)*[A-Za-z0-9_'+\\-]*[A-Za-z0-9_+-]@(?:[A-Za-z0-9][A-Za-z0-9\\-]*\\.)"
     "+[A-Za-z]{2,}$",
     NULL},
    {"url", RX_RELEASE(4, 0, 0), "uri", NULL, NULL},
    {"httpUrl", RX_RELEASE(4, 1, 0), "uri", NULL, NULL},
    {"uuid", RX_RELEASE(4, 0, 0), "uuid",
     "^([0-9a-fA-F]{8}-[0-9a-fA-F]{4}-[1-8][0-9a-fA-F]{3}-[89abAB][0-9a-fA-F]{3}-[0-9a-fA-F]{12}|"
     "00000000-0000-0000-0000-000000000000)$",
     NULL},
    {"uuid", RX_RELEASE(4, 1, 0), "uuid",
     "^([0-9a-fA-F]{8}-[0-9a-fA-F]{4}-[1-8][0-9a-fA-F]{3}-[89abAB][0-9a-fA-F]{3}-[0-9a-fA-F]{12}|"
     "00000000-0000-0000-0000-000000000000|ffffffff-ffff-ffff-ffff-ffffffffffff)$",
     NULL},
    {"uuidv4", RX_RELEASE(4, 0, 0), "uuid",
     "^([0-9a-fA-F]{8}-[0-9a-fA-F]{4}-4[0-9a-fA-F]{3}-[89abAB][0-9a-fA-F]{3}-[0-9a-fA-F]{12})$",
     NULL},
    {"uuidv6", RX_RELEASE(4, 0, 0), "uuid",
     "^([0-9a-fA-F]{8}-[0-9a-fA-F]{4}-6[0-9a-fA-F]{3}-[89abAB][0-9a-fA-F]{3}-[0-9a-fA-F]{12})$",
     NULL},
    {"uuidv7", RX_RELEASE(4, 0, 0), "uuid",
     "^([0-9a-fA-F]{8}-[0-9a-fA-F]{4}-7[0-9a-fA-F]{3}-[89abAB][0-9a-fA-F]{3}-[0-9a-fA-F]{12})$",
     NULL},
    {"guid", RX_RELEASE(4, 0, 0), "uuid",
     "^([0-9a-fA-F]{8}-[0-9a-fA-F]{4}-[0-9a-fA-F]{4}-[0-9a-fA-F]{4}-[0-9a-fA-F]{12})$", NULL},
    {"emoji", RX_RELEASE(4, 0, 0), "emoji", "^(\\p{Extended_Pictographic}|\\p{Emoji_Component})+$",
     NULL},
    {"emoji", RX_RELEASE(4, 5, 0), "emoji", "^[\\p{Extended_Pictographic}\\p{Emoji_Component}]+$",
     NULL},
    {"emoji", RX_RELEASE(4, 6, 0), "emoji",
     "^(?=[\\s\\S]*[\\p{Extended_Pictographic}\\p{Regional_Indicator}\\u20E3])[\\p{Extended_"
     "Pictographic}\\p{Emoji_Component}]+$",
     NULL},
    {"nanoid", RX_RELEASE(4, 0, 0), "nanoid", "^[a-zA-Z0-9_-]{21}$", NULL},
    {"cuid", RX_RELEASE(4, 0, 0), "cuid", "^[cC][^\\s-]{8,}$", NULL},
    {"cuid", RX_RELEASE(4, 4, 0), "cuid", "^[cC][0-9a-z]{6,}$", NULL},
    {"cuid2", RX_RELEASE(4, 0, 0), "cuid2", "^[0-9a-z]+$", NULL},
    {"ulid", RX_RELEASE(4, 0, 0), "ulid", "^[0-9A-HJKMNP-TV-Za-hjkmnp-tv-z]{26}$", NULL},
    {"ulid", RX_RELEASE(4, 5, 0), "ulid", "^[0-7][0-9A-HJKMNP-TV-Za-hjkmnp-tv-z]{25}$", NULL},
    {"xid", RX_RELEASE(4, 0, 0), "xid", "^[0-9a-vA-V]{20}$", NULL},
    {"ksuid", RX_RELEASE(4, 0, 0), "ksuid", "^[A-Za-z0-9]{27}$", NULL},
    {"ipv4", RX_RELEASE(4, 0, 0), "ipv4",
     "^(?:(?:25[0-5]|2[0-4][0-9]|1[0-9][0-9]|[1-9][0-9]|[0-9])\\.){3}(?:25[0-5]|2[0-4][0-9]|1[0-9]["
     "0-9]|[1-9][0-9]|[0-9])$",
     NULL},
    {"ipv6", RX_RELEASE(4, 0, 0), "ipv6",
     "^(([0-9a-fA-F]{1,4}:){7}[0-9a-fA-F]{1,4}|::|([0-9a-fA-F]{1,4})?::([0-9a-fA-F]{1,4}:?){0,6})$",
     NULL},
    {"ipv6", RX_RELEASE(4, 1, 12), "ipv6",
     "^(([0-9a-fA-F]{1,4}:){7}[0-9a-fA-F]{1,4}|([0-9a-fA-F]{1,4}:){1,7}:|([0-9a-fA-F]{1,4}:){1,6}:["
     "0-9a-fA-F]{1,4}|([0-9a-fA-F]{1,4}:){1,5}(:[0-9a-fA-F]{1,4}){1,2}|([0-9a-fA-F]{1,4}:){1,4}(:["
     "0-9a-fA-F]{1,4}){1,3}|([0-9a-fA-F]{1,4}:){1,3}(:[0-9a-fA-F]{1,4}){1,4}|([0-9a-fA-F]{1,4}:){1,"
     "2}(:[0-9a-fA-F]{1,4}){1,5}|[0-9a-fA-F]{1,4}:((:[0-9a-fA-F]{1,4}){1,6})|:((:[0-9a-fA-F]{1,4}){"
     "1,7}|:))$",
     NULL},
    {"cidrv4", RX_RELEASE(4, 0, 0), "cidrv4",
     "^((25[0-5]|2[0-4][0-9]|1[0-9][0-9]|[1-9][0-9]|[0-9])\\.){3}(25[0-5]|2[0-4][0-9]|1[0-9][0-9]|["
     "1-9][0-9]|[0-9])\\/([0-9]|[1-2][0-9]|3[0-2])$",
     NULL},
    {"cidrv6", RX_RELEASE(4, 0, 0), "cidrv6",
     "^(([0-9a-fA-F]{1,4}:){7}[0-9a-fA-F]{1,4}|::|([0-9a-fA-F]{1,4})?::([0-9a-fA-F]{1,4}:?){0,6})"
     "\\/(12[0-8]|1[01][0-9]|[1-9]?[0-9])$",
     NULL},
    {"cidrv6", RX_RELEASE(4, 5, 0), "cidrv6",
     "^(([0-9a-fA-F]{1,4}:){7}[0-9a-fA-F]{1,4}|([0-9a-fA-F]{1,4}:){1,7}:|([0-9a-fA-F]{1,4}:){1,6}:["
     "0-9a-fA-F]{1,4}|([0-9a-fA-F]{1,4}:){1,5}(:[0-9a-fA-F]{1,4}){1,2}|([0-9a-fA-F]{1,4}:){1,4}(:["
     "0-9a-fA-F]{1,4}){1,3}|([0-9a-fA-F]{1,4}:){1,3}(:[0-9a-fA-F]{1,4}){1,4}|([0-9a-fA-F]{1,4}:){1,"
     "2}(:[0-9a-fA-F]{1,4}){1,5}|[0-9a-fA-F]{1,4}:((:[0-9a-fA-F]{1,4}){1,6})|:((:[0-9a-fA-F]{1,4}){"
     "1,7}|:))\\/(12[0-8]|1[01][0-9]|[1-9]?[0-9])$",
     NULL},
    {"mac", RX_RELEASE(4, 2, 0), "mac",
     "^(?:[0-9A-F]{2}:){5}[0-9A-F]{2}$|^(?:[0-9a-f]{2}:){5}[0-9a-f]{2}$", NULL},
    {"base64", RX_RELEASE(4, 0, 0), "base64",
     "^$|^(?:[0-9a-zA-Z+/]{4})*(?:(?:[0-9a-zA-Z+/]{2}==)|(?:[0-9a-zA-Z+/]{3}=))?$", "base64"},
    {"base64url", RX_RELEASE(4, 0, 0), "base64url", "^[A-Za-z0-9_-]*$", "base64url"},
    {"base64url", RX_RELEASE(4, 6, 0), "base64url",
     "^(?:[A-Za-z0-9_-]{4})*(?:[A-Za-z0-9_-]{2,3})?$", "base64url"},
    {"hex", RX_RELEASE(4, 1, 0), "hex", "^[0-9a-fA-F]*$", NULL},
    {"hostname", RX_RELEASE(4, 0, 0), "hostname",
     "^(?=.{1,253}\\.?$)[a-zA-Z0-9](?:[a-zA-Z0-9-]{0,61}[a-zA-Z0-9])?(?:\\.[a-zA-Z0-9](?:[-0-9a-zA-"
     "Z]{0,61}[0-9a-zA-Z])?)*\\.?$",
     NULL},
    {"e164", RX_RELEASE(4, 0, 0), "e164", "^\\+(?:[0-9]){6,14}[0-9]$", NULL},
    {"e164", RX_RELEASE(4, 3, 0), "e164", "^\\+[1-9]\\d{6,14}$", NULL},
    {"jwt", RX_RELEASE(4, 0, 0), "jwt", NULL, NULL},
    {"date", RX_RELEASE(4, 0, 0), "date", "^" DATE "$", NULL},
    {"time", RX_RELEASE(4, 0, 0), "time", "^(?:[01]\\d|2[0-3]):[0-5]\\d(?::[0-5]\\d(?:\\.\\d+)?)?$",
     NULL},
    {"time", RX_RELEASE(4, 3, 0), NULL, "^(?:[01]\\d|2[0-3]):[0-5]\\d(?::[0-5]\\d(?:\\.\\d+)?)?$",
     NULL},
    {"duration", RX_RELEASE(4, 0, 0), "duration",
     "^P(?:(\\d+W)|(?!.*W)(?=\\d|T\\d)(\\d+Y)?(\\d+M)?(\\d+D)?(T(?=\\d)(\\d+H)?(\\d+M)?(\\d+([.,]"
     "\\d+)?S)?)?)$",
     NULL},
    {"datetime", RX_RELEASE(4, 0, 0), "date-time",
     "^" DATE "T(?:(?:[01]\\d|2[0-3]):[0-5]\\d(?::[0-5]\\d(?:\\.\\d+)?)?(?:Z))$", NULL},
    {"datetime", RX_RELEASE(4, 5, 0), "date-time",
     "^" DATE "T(?:(?:[01]\\d|2[0-3]):[0-5]\\d:[0-5]\\d(?:\\.\\d+)?(?:Z))$", NULL},
    {"datetime offset", RX_RELEASE(4, 0, 0), "date-time",
     "^" DATE "T(?:(?:[01]\\d|2[0-3]):[0-5]\\d(?::[0-5]\\d(?:\\.\\d+)?)?(?:Z|([+-](?:[01]\\d|2[0-3]"
     "):[0-5]\\d)))$",
     NULL},
    {"datetime offset", RX_RELEASE(4, 5, 0), "date-time",
     "^" DATE "T(?:(?:[01]\\d|2[0-3]):[0-5]\\d:[0-5]\\d(?:\\.\\d+)?"
     "(?:Z|([+-](?:[01]\\d|2[0-3]):[0-"
     "5]\\d)))$",
     NULL},
    {"datetime local", RX_RELEASE(4, 0, 0), "date-time",
     "^" DATE "T(?:(?:[01]\\d|2[0-3]):[0-5]\\d(?::[0-5]\\d(?:\\.\\d+)?)?(?:Z|))$", NULL},
    {"datetime local", RX_RELEASE(4, 5, 0), NULL,
     "^" DATE "T(?:(?:[01]\\d|2[0-3]):[0-5]\\d:[0-5]\\d(?:\\.\\d+)?(?:Z)|(?:[01]\\d|2[0-3]):[0-5]"
     "\\d(?::[0-5]\\d(?:\\.\\d+)?)?)$",
     NULL},
    {"datetime offset local", RX_RELEASE(4, 0, 0), "date-time",
     "^" DATE "T(?:(?:[01]\\d|2[0-3]):[0-5]\\d(?::[0-5]\\d(?:\\.\\d+)?)?(?:Z||([+-](?:[01]\\d|2[0-"
     "3]):[0-5]\\d)))$",
     NULL},
    {"datetime offset local", RX_RELEASE(4, 5, 0), NULL,
     "^" DATE "T(?:(?:[01]\\d|2[0-3]):[0-5]\\d:[0-5]\\d(?:\\.\\d+)?"
     "(?:Z|([+-](?:[01]\\d|2[0-3]):[0-"
     "5]\\d))|(?:[01]\\d|2[0-3]):[0-5]\\d(?::[0-5]\\d(?:\\.\\d+)?)?)$",
     NULL},
    {"lowercase", RX_RELEASE(4, 0, 0), "lowercase", "^[^A-Z]*$", NULL},
    {"uppercase", RX_RELEASE(4, 0, 0), "uppercase", "^[^a-z]*$", NULL},
};

const rx_zod_format *rx_zod_format_named(rx_text name, unsigned release) {
    const rx_zod_format *found = NULL;
    for (size_t i = 0; i < sizeof formats / sizeof *formats; i++) {
        if (rx_text_is(name, formats[i].name) && formats[i].since <= release &&
            !formats[i].since == (release < RX_RELEASE(4, 0, 0))) {
            found = &formats[i];
        }
    }
    return found;
}
