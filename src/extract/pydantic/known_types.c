/* The types that Pydantic has a fixed schema for. */
#include "extract/pydantic/builder.h"

#define STRING "\"type\":\"string\""
#define FORMAT(name) "{\"format\":\"" name "\"," STRING "}"
#define URL(format, more) "{\"format\":\"" format "\"," more "\"minLength\":1," STRING "}"

typedef struct {
    const char *const *names;
    rx_py_type_kind kind;
    const char *schema;
} known_type;

static const known_type known_types[] = {
    {RX_NAMES("str", "StrictStr", "constr"), RX_TYPE_OF_STRING, "{" STRING "}"},
    {RX_NAMES("int", "StrictInt", "conint", "PositiveInt", "NegativeInt", "NonNegativeInt",
              "NonPositiveInt"),
     RX_TYPE_OF_NUMBER, "{\"type\":\"integer\"}"},
    {RX_NAMES("float", "StrictFloat", "confloat", "FiniteFloat", "PositiveFloat", "NegativeFloat",
              "NonNegativeFloat", "NonPositiveFloat"),
     RX_TYPE_OF_NUMBER, "{\"type\":\"number\"}"},
    {RX_NAMES("bool", "StrictBool"), RX_TYPE_OF_OTHER, "{\"type\":\"boolean\"}"},
    {RX_NAMES("Any", "object", "Hashable"), RX_TYPE_OF_OTHER, "{}"},
    {RX_NAMES("complex", "ImportString"), RX_TYPE_OF_OTHER, "{" STRING "}"},
    {RX_NAMES("bytes", "StrictBytes", "conbytes"), RX_TYPE_OF_OTHER, FORMAT("binary")},
    {RX_NAMES("datetime", "AwareDatetime", "NaiveDatetime", "PastDatetime", "FutureDatetime"),
     RX_TYPE_OF_TIME, FORMAT("date-time")},
    {RX_NAMES("date", "condate", "PastDate", "FutureDate"), RX_TYPE_OF_TIME, FORMAT("date")},
    {RX_NAMES("time"), RX_TYPE_OF_TIME, FORMAT("time")},
    {RX_NAMES("timedelta"), RX_TYPE_OF_TIME, FORMAT("duration")},
    {RX_NAMES("Decimal", "condecimal"), RX_TYPE_OF_DECIMAL,
     "{\"anyOf\":[{\"type\":\"number\"},{" STRING "}]}"},
    {RX_NAMES("Fraction"), RX_TYPE_OF_OTHER,
     "{\"anyOf\":[{\"type\":\"number\"}," FORMAT("fraction") "]}"},
    {RX_NAMES("UUID"), RX_TYPE_OF_OTHER, FORMAT("uuid")},
    {RX_NAMES("UUID1"), RX_TYPE_OF_OTHER, FORMAT("uuid1")},
    {RX_NAMES("UUID3"), RX_TYPE_OF_OTHER, FORMAT("uuid3")},
    {RX_NAMES("UUID4"), RX_TYPE_OF_OTHER, FORMAT("uuid4")},
    {RX_NAMES("UUID5"), RX_TYPE_OF_OTHER, FORMAT("uuid5")},
    {RX_NAMES("UUID6"), RX_TYPE_OF_OTHER, FORMAT("uuid6")},
    {RX_NAMES("UUID7"), RX_TYPE_OF_OTHER, FORMAT("uuid7")},
    {RX_NAMES("UUID8"), RX_TYPE_OF_OTHER, FORMAT("uuid8")},
    {RX_NAMES("Path", "PurePath", "PosixPath", "PurePosixPath", "NewPath", "SocketPath"),
     RX_TYPE_OF_OTHER, FORMAT("path")},
    {RX_NAMES("FilePath"), RX_TYPE_OF_OTHER, FORMAT("file-path")},
    {RX_NAMES("DirectoryPath"), RX_TYPE_OF_OTHER, FORMAT("directory-path")},
    {RX_NAMES("IPv4Address"), RX_TYPE_OF_OTHER, FORMAT("ipv4")},
    {RX_NAMES("IPv6Address"), RX_TYPE_OF_OTHER, FORMAT("ipv6")},
    {RX_NAMES("IPv4Network"), RX_TYPE_OF_OTHER, FORMAT("ipv4network")},
    {RX_NAMES("IPv6Network"), RX_TYPE_OF_OTHER, FORMAT("ipv6network")},
    {RX_NAMES("IPv4Interface"), RX_TYPE_OF_OTHER, FORMAT("ipv4interface")},
    {RX_NAMES("IPv6Interface"), RX_TYPE_OF_OTHER, FORMAT("ipv6interface")},
    {RX_NAMES("IPvAnyAddress"), RX_TYPE_OF_OTHER, FORMAT("ipvanyaddress")},
    {RX_NAMES("IPvAnyNetwork"), RX_TYPE_OF_OTHER, FORMAT("ipvanynetwork")},
    {RX_NAMES("IPvAnyInterface"), RX_TYPE_OF_OTHER, FORMAT("ipvanyinterface")},
    {RX_NAMES("Pattern"), RX_TYPE_OF_OTHER, FORMAT("regex")},
    {RX_NAMES("ZoneInfo"), RX_TYPE_OF_OTHER, FORMAT("zoneinfo")},
    {RX_NAMES("EmailStr"), RX_TYPE_OF_OTHER, FORMAT("email")},
    {RX_NAMES("NameEmail"), RX_TYPE_OF_OTHER, FORMAT("name-email")},
    {RX_NAMES("Base64Str", "Base64Bytes"), RX_TYPE_OF_OTHER, FORMAT("base64")},
    {RX_NAMES("Base64UrlStr", "Base64UrlBytes"), RX_TYPE_OF_OTHER, FORMAT("base64url")},
    {RX_NAMES("SecretStr", "SecretBytes"), RX_TYPE_OF_OTHER,
     "{\"format\":\"password\"," STRING ",\"writeOnly\":true}"},
    {RX_NAMES("AnyUrl", "AnyHttpUrl", "FileUrl", "FtpUrl", "AnyWebsocketUrl", "CockroachDsn",
              "AmqpDsn", "RedisDsn", "KafkaDsn", "MySQLDsn", "MariaDBDsn", "ClickHouseDsn",
              "SnowflakeDsn"),
     RX_TYPE_OF_OTHER, URL("uri", "")},
    {RX_NAMES("HttpUrl", "WebsocketUrl"), RX_TYPE_OF_OTHER, URL("uri", "\"maxLength\":2083,")},
    {RX_NAMES("PostgresDsn", "MongoDsn", "NatsDsn"), RX_TYPE_OF_OTHER, URL("multi-host-uri", "")},
    {RX_NAMES("PaymentCardNumber"), RX_TYPE_OF_OTHER,
     "{\"maxLength\":19,\"minLength\":12," STRING "}"},
    {RX_NAMES("ByteSize"), RX_TYPE_OF_OTHER,
     "{\"anyOf\":[{\"pattern\":\"^\\\\s*(\\\\d*\\\\.?\\\\d+)\\\\s*(\\\\w+)?\"," STRING
     "},{\"minimum\":0,\"type\":\"integer\"}]}"},
    {RX_NAMES("AnyStr"), RX_TYPE_OF_UNION, "{\"anyOf\":[" FORMAT("binary") ",{" STRING "}]}"},
};

/* These releases give it a pattern that depends on its digits. */
static bool has_decimal_pattern(rx_py_builder *b) {
    enum { FIRST = 212, LAST = 213 };
    unsigned version = rx_py_package_version(b, "pydantic");
    return version >= FIRST && version <= LAST;
}

static void take_configured_length(rx_py_builder *b, rx_draft *schema, const char *setting,
                                   const char *keyword) {
    rx_draft *length = rx_draft_get(b->config, setting);
    if (length && length->kind != RX_VALUE_NULL) {
        rx_draft_set(b->arena, schema, keyword, length);
    }
}

rx_py_type *rx_py_known_type(rx_py_builder *b, rx_text name, rx_code_place place) {
    const known_type *known = known_types;
    const known_type *end = known_types + sizeof known_types / sizeof *known_types;
    while (known < end && !rx_text_is_among(name, known->names)) {
        known++;
    }
    if (known == end) {
        return NULL;
    }
    rx_draft *schema = rx_draft_json(b->arena, known->schema, place);
    const rx_draft *format = rx_draft_get(schema, "format");
    if (known->kind == RX_TYPE_OF_STRING || rx_text_is(name, "SecretStr") ||
        (format && rx_text_ends_with(format->text, "path"))) {
        take_configured_length(b, schema, "str_min_length", "minLength");
        take_configured_length(b, schema, "str_max_length", "maxLength");
    }
    bool is_respelled =
        (rx_text_is(name, "timedelta") && (rx_draft_get(b->config, "ser_json_timedelta") ||
                                           rx_draft_get(b->config, "ser_json_temporal"))) ||
        (rx_text_is(name, "bytes") && rx_draft_get(b->config, "ser_json_bytes"));
    if (is_respelled) {
        schema = rx_draft_unknown(b->arena, place);
    } else if (known->kind == RX_TYPE_OF_DECIMAL && has_decimal_pattern(b)) {
        rx_py_doubt(b, place);
    }
    return rx_py_new_type(b, known->kind, schema);
}
