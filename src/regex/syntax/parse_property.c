/* Unicode properties: \pL, \p{Greek}, \p{Script=Greek}. */
#include <string.h>
#include <strings.h>

#include "base/buffer.h"
#include "base/memory.h"
#include "base/unicode/property.h"
#include "regex/syntax/parser.h"

static const struct {
    const char *exact, *loose;
    rx_property_family family;
} keys[] = {
    {"General_Category", "generalcategory", RX_PROPERTY_CATEGORY},
    {"gc", "gc", RX_PROPERTY_CATEGORY},
    {"Script", "script", RX_PROPERTY_SCRIPT},
    {"sc", "sc", RX_PROPERTY_SCRIPT},
    {"Script_Extensions", "scriptextensions", RX_PROPERTY_SCRIPT_EXTENSIONS},
    {"scx", "scx", RX_PROPERTY_SCRIPT_EXTENSIONS},
};

/* Under loose matching, the name in lower case without its separators. */
static rx_text normalize(rx_parser *parser, rx_text name) {
    if (!parser->reader->loose_properties) {
        return name;
    }
    rx_buffer result = {0};
    for (size_t i = 0; i < name.length; i++) {
        char byte = name.data[i];
        if (byte != ' ' && byte != '_' && byte != '-') {
            rx_buffer_add_byte(&result, (char)(byte >= 'A' && byte <= 'Z' ? byte | ' ' : byte));
        }
    }
    return rx_buffer_finish(&result, parser->arena);
}

static bool is_spelled_right(const rx_reader *reader, rx_property_family family,
                             const rx_property *property, rx_text name) {
    if (reader->property_names != RX_NAMES_ANY && family == RX_PROPERTY_CATEGORY) {
        const char *wanted = rx_property_short_name(property);
        return name.length == strlen(wanted) && strncasecmp(name.data, wanted, name.length) == 0;
    }
    return reader->property_names != RX_NAMES_ONE_EACH ||
           rx_text_is(name, rx_property_long_name(property));
}

static const rx_property *find(const rx_reader *reader, rx_property_family family, rx_text name) {
    const rx_property *property =
        rx_property_find(family, name, reader->loose_properties, reader->unicode);
    if (!property && reader->prefixed_properties && rx_text_starts_with(name, "is") &&
        !rx_text_is(name, "isc")) {
        property =
            rx_property_find(family, rx_text_slice(name, 2, name.length), true, reader->unicode);
    }
    bool missing = property && rx_strings_contain(&reader->missing_properties,
                                                  rx_text_of(rx_property_long_name(property)));
    return !property || missing || !is_spelled_right(reader, family, property, name) ? NULL
                                                                                     : property;
}

static const rx_property *find_bare(const rx_reader *reader, rx_text name) {
    const rx_property *property = find(reader, RX_PROPERTY_CATEGORY, name);
    if (!property && reader->binary_properties) {
        property = find(reader, RX_PROPERTY_BINARY, name);
    }
    if (!property && reader->bare_scripts != RX_BARE_SCRIPT_REJECT) {
        bool extended = reader->bare_scripts == RX_BARE_SCRIPT_EXTENSIONS;
        property =
            find(reader, extended ? RX_PROPERTY_SCRIPT_EXTENSIONS : RX_PROPERTY_SCRIPT, name);
    }
    return property;
}

static const rx_property *find_keyed(const rx_reader *reader, rx_text key, rx_text value) {
    for (size_t i = 0; i < RX_COUNT(keys); i++) {
        if ((!reader->keyed_scripts_only || keys[i].family != RX_PROPERTY_CATEGORY) &&
            rx_text_is(key, reader->loose_properties ? keys[i].loose : keys[i].exact)) {
            return find(reader, keys[i].family, value);
        }
    }
    return NULL;
}

/* Splits KEY=VALUE or KEY!=VALUE. False, leaving `*name` whole, if there is no key. */
static bool split(const rx_reader *reader, rx_text *name, rx_text *value, bool *negated) {
    for (size_t i = 0; reader->keyed_properties && i < name->length; i++) {
        if (name->data[i] == '=' || (name->data[i] == ':' && reader->loose_properties)) {
            *value = rx_text_slice(*name, i + 1, name->length);
            bool unequal = reader->unequal_properties != RX_UNEQUAL_REJECT && i > 0 &&
                           name->data[i - 1] == '!' && name->data[i] == '=';
            name->length = i - unequal;
            *negated ^= unequal && reader->unequal_properties == RX_UNEQUAL_NEGATES;
            return true;
        }
    }
    return false;
}

static bool read_name(rx_parser *parser, rx_text *name) {
    if (rx_eat(parser, '{')) {
        return rx_take_until(parser, '}', name);
    }
    if (!parser->reader->short_properties || rx_peek(parser) >= RX_FIRST_NON_ASCII) {
        return false;
    }
    *name = (rx_text){rx_format(parser->arena, "%c", (char)rx_take(parser)), 1};
    return true;
}

static rx_set members_of(rx_parser *parser, const rx_property *property) {
    unsigned version = parser->reader->unicode;
    rx_set members = rx_property_members(parser->arena, property, version);
    rx_text name = rx_text_of(rx_property_long_name(property));
    const rx_property *script = parser->reader->extensions_keep_script
                                    ? rx_property_find(RX_PROPERTY_SCRIPT, name, false, version)
                                    : NULL;
    return script ? rx_set_union(parser->arena, members,
                                 rx_property_members(parser->arena, script, version))
                  : members;
}

static bool is_opaque(const rx_reader *reader, const char *name) {
    for (size_t i = 0; i < reader->opaque_properties.count; i++) {
        const char *listed = reader->opaque_properties.items[i];
        size_t stem = strcspn(listed, "*");
        if (listed[stem] ? strncmp(name, listed, stem) == 0 : strcmp(name, listed) == 0) {
            return true;
        }
    }
    return false;
}

rx_node *rx_parse_property(rx_parser *parser, size_t start, bool negated) {
    const rx_reader *reader = parser->reader;
    rx_text name;
    if (!read_name(parser, &name)) {
        return rx_fail(parser, start, RX_CONSTRUCT_PROPERTY, "expected a property name in braces");
    }
    if (parser->modes.bytes) {
        return rx_fail(parser, start, RX_CONSTRUCT_PROPERTY, "a property needs Unicode mode");
    }
    if (reader->caret_properties && rx_text_starts_with(name, "^")) {
        name = rx_text_slice(name, 1, name.length);
        negated = !negated;
    }
    name = normalize(parser, name);
    const rx_named_set *own = rx_named_set_in_force(
        parser, rx_format(parser->arena, "property-%.*s", RX_TEXT_ARGS(name)));
    if (!own && reader->posix_properties) {
        own = rx_named_set_in_force(parser,
                                    rx_format(parser->arena, "posix-%.*s", RX_TEXT_ARGS(name)));
    }
    if (own) {
        return rx_class_node(parser, start, RX_CONSTRUCT_PROPERTY, own->members, negated);
    }
    rx_text value;
    bool keyed = split(reader, &name, &value, &negated);
    const rx_property *property = keyed ? find_keyed(reader, name, value) : find_bare(reader, name);
    if (property) {
        return rx_class_node(parser, start, RX_CONSTRUCT_PROPERTY, members_of(parser, property),
                             negated);
    }
    const char *listed = rx_format(parser->arena, "%.*s%s", RX_TEXT_ARGS(name), keyed ? "=" : "");
    if (is_opaque(reader, listed)) {
        return rx_node_from(parser, start, RX_NODE_OPAQUE, RX_CONSTRUCT_PROPERTY);
    }
    return rx_fail(parser, start, RX_CONSTRUCT_PROPERTY, "there is no such Unicode property");
}
