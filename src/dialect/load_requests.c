/* Reads what a server's profile says of whole requests, on top of the one that it extends. */
#include <string.h>

#include "dialect/loader.h"

const char rx_api_names[] = "chat responses messages completions native generate";
static const char calls_names[] = "free schema tag refused unknown grammar";
static const char held_names[] = "all typed names nothing";

static const rx_field check_fields[] = {
    RX_FIELD(rx_request_check, reason, STRING, NULL),
    RX_FIELD(rx_request_check, help, STRING, NULL),
    RX_FIELD(rx_request_check, apis, CHOICES, rx_api_names),
    RX_FIELD(rx_request_check, calls, CHOICES, calls_names),
    RX_FIELD(rx_request_check, fields, STRINGS, NULL),
    RX_OTHER_FIELD("when"),
    {0},
};

static const rx_field tool_fields[] = {
    RX_FIELD(rx_tool_rules, default_parser, STRING, NULL),
    RX_FIELD(rx_tool_rules, has_levels, FLAG, NULL),
    RX_FIELD(rx_tool_rules, strict_by_default, FLAG, NULL),
    RX_FIELD(rx_tool_rules, tags_single_calls, FLAG, NULL),
    RX_FIELD(rx_tool_rules, tags_keep_answers, FLAG, NULL),
    RX_FIELD(rx_tool_rules, null_is_auto, FLAG, NULL),
    RX_FIELD(rx_tool_rules, fills_missing_schema, FLAG, NULL),
    RX_FIELD(rx_tool_rules, takes_any_parser, FLAG, NULL),
    RX_FIELD(rx_tool_rules, shares_definitions, FLAG, NULL),
    RX_FIELD(rx_tool_rules, wraps_named_tool, FLAG, NULL),
    RX_FIELD(rx_tool_rules, answer_wins_in, CHOICES, rx_api_names),
    RX_OTHER_FIELD("schema_type"),
    RX_OTHER_FIELD("property_type"),
    RX_OTHER_FIELD("kinds"),
    RX_OTHER_FIELD("parsers"),
    {0},
};

static const rx_field kind_fields[] = {
    {"auto", RX_FIELD_CHOICE, offsetof(rx_parser_kind, on_auto), calls_names},
    {"required", RX_FIELD_CHOICE, offsetof(rx_parser_kind, on_required), calls_names},
    {"named", RX_FIELD_CHOICE, offsetof(rx_parser_kind, on_named), calls_names},
    {"allowed", RX_FIELD_CHOICE, offsetof(rx_parser_kind, on_allowed), calls_names},
    RX_FIELD(rx_parser_kind, refusing_apis, CHOICES, rx_api_names),
    RX_FIELD(rx_parser_kind, failing_apis, CHOICES, rx_api_names),
    RX_FIELD(rx_parser_kind, auto_needs_answer, FLAG, NULL),
    RX_FIELD(rx_parser_kind, unknown_tokenizers, CHOICES, rx_tokenizer_names),
    RX_FIELD(rx_parser_kind, level, CHOICE, "auto function parameter"),
    RX_FIELD(rx_parser_kind, strict_tools, CHOICE, held_names),
    RX_FIELD(rx_parser_kind, loose_tools, CHOICE, held_names),
    RX_FIELD(rx_parser_kind, syntax, STRING, NULL),
    RX_FIELD(rx_parser_kind, yields_to_answers, FLAG, NULL),
    RX_FIELD(rx_parser_kind, tags_answers, FLAG, NULL),
    RX_FIELD(rx_parser_kind, doubts_answers, FLAG, NULL),
    RX_FIELD(rx_parser_kind, nests_schemas, FLAG, NULL),
    RX_FIELD(rx_parser_kind, free_apis, CHOICES, rx_api_names),
    RX_FIELD(rx_parser_kind, strict_by_default_in, CHOICES, rx_api_names),
    RX_FIELD(rx_parser_kind, forced_needs_strict, FLAG, NULL),
    RX_FIELD(rx_parser_kind, lists_all_tools, FLAG, NULL),
    RX_FIELD(rx_parser_kind, has_loose_grammar, FLAG, NULL),
    RX_OTHER_FIELD("drops_answer_when"),
    RX_OTHER_FIELD("yields_when"),
    {0},
};

static const rx_field type_fields[] = {
    {"keeps", RX_FIELD_STRINGS, offsetof(rx_tool_type, kept), NULL},
    RX_OTHER_FIELD("refuses"),
    {0},
};

static const rx_field option_fields[] = {
    RX_FIELD(rx_server_option, backends, STRINGS, NULL),
    RX_FIELD(rx_server_option, effect, CHOICE, "spacing closes-objects"),
    {0},
};

static void load_checks(rx_loader *loader, const rx_value *map, const rx_server *server,
                        rx_request_checks *checks) {
    RX_OWN(loader->arena, *checks);
    for (size_t i = 0, count = rx_load_member_count(loader, map); i < count; i++) {
        const rx_value *value = rx_value_at(map, i);
        const char *name = rx_load_key(loader, map, i);
        size_t at = 0;
        RX_FIND_OR_ADD(loader->arena, *checks, rx_request_check, name, at);
        rx_request_check *check = &checks->items[at];
        if (rx_value_is(value, RX_VALUE_NULL)) {
            RX_REMOVE(*checks, at);
            continue;
        }
        rx_load_fields(loader, value, check_fields, check);
        if (rx_value_get(value, "when")) {
            check->condition =
                rx_load_condition(loader, rx_value_get(value, "when"), &server->lists);
        }
        if (!check->reason || !check->condition.count) {
            rx_load_fail(loader, value, "a check needs 'when' and 'reason'");
        }
    }
}

static void load_kinds(rx_loader *loader, const rx_value *map, rx_server *server) {
    rx_tool_rules *rules = &server->requests.tools;
    RX_OWN(loader->arena, rules->kinds);
    for (size_t i = 0, count = rx_load_member_count(loader, map); i < count; i++) {
        size_t known = rules->kinds.count;
        const char *name = rx_load_key(loader, map, i);
        size_t at = 0;
        RX_FIND_OR_ADD(loader->arena, rules->kinds, rx_parser_kind, name, at);
        rx_parser_kind *kind = &rules->kinds.items[at];
        kind->loose_tools = rules->kinds.count > known ? RX_HOLDS_NOTHING : kind->loose_tools;
        rx_load_fields(loader, rx_value_at(map, i), kind_fields, kind);
        const rx_value *when = rx_value_get(rx_value_at(map, i), "yields_when");
        kind->yields_when =
            when ? rx_load_condition(loader, when, &server->lists) : kind->yields_when;
        when = rx_value_get(rx_value_at(map, i), "drops_answer_when");
        kind->drops_answer_when =
            when ? rx_load_condition(loader, when, &server->lists) : kind->drops_answer_when;
    }
}

/* A parser that is named leaves the kind that it had. */
static void load_parsers(rx_loader *loader, const rx_value *map, rx_server *server) {
    rx_tool_rules *rules = &server->requests.tools;
    for (size_t i = 0, count = rx_load_member_count(loader, map); i < count; i++) {
        const char *name = rx_load_key(loader, map, i);
        rx_strings named = rx_load_word_list(loader, rx_value_at(map, i), &server->lists);
        bool is_known = strcmp(name, "removed") == 0;
        for (size_t k = 0; k < rules->kinds.count; k++) {
            rx_parser_kind *kind = &rules->kinds.items[k];
            bool takes = strcmp(kind->name, name) == 0;
            rx_strings parsers = takes ? named : (rx_strings){0};
            parsers.capacity = parsers.count;
            for (size_t p = 0; p < kind->parsers.count; p++) {
                if (!rx_strings_contain(&named, rx_text_of(kind->parsers.items[p]))) {
                    RX_PUSH(loader->arena, parsers, kind->parsers.items[p]);
                }
            }
            kind->parsers = parsers;
            is_known = is_known || takes;
        }
        if (!is_known) {
            rx_load_fail(loader, rx_value_key_at(map, i), "'%s' is not among the 'kinds'", name);
        }
    }
}

static void load_type(rx_loader *loader, const rx_value *map, const rx_server *server,
                      rx_tool_type *type) {
    const rx_value *when = rx_value_get(map, "refuses");
    rx_load_fields(loader, map, type_fields, type);
    type->refused = when ? rx_load_condition(loader, when, &server->lists) : type->refused;
}

static void load_tools(rx_loader *loader, const rx_value *map, rx_server *server) {
    rx_tool_rules *rules = &server->requests.tools;
    rx_load_fields(loader, map, tool_fields, rules);
    load_type(loader, rx_value_get(map, "schema_type"), server, &rules->schema_type);
    load_type(loader, rx_value_get(map, "property_type"), server, &rules->property_type);
    load_kinds(loader, rx_value_get(map, "kinds"), server);
    load_parsers(loader, rx_value_get(map, "parsers"), server);
    if (map && (!rules->default_parser || !rx_kind_of_parser(rules, rules->default_parser))) {
        rx_load_fail(loader, map, "'tools' needs a 'default_parser' that is among its 'parsers'");
    }
}

static void load_options(rx_loader *loader, const rx_value *map, rx_server *server) {
    RX_OWN(loader->arena, server->options);
    for (size_t i = 0, count = rx_load_member_count(loader, map); i < count; i++) {
        const char *name = rx_load_key(loader, map, i);
        size_t at = 0;
        RX_FIND_OR_ADD(loader->arena, server->options, rx_server_option, name, at);
        rx_load_fields(loader, rx_value_at(map, i), option_fields, &server->options.items[at]);
    }
}

void rx_load_request_rules(rx_loader *loader, const rx_value *map, rx_server *server) {
    const rx_value *fields = rx_value_get(map, "fields");
    for (size_t i = 0, count = rx_load_member_count(loader, fields); i < count; i++) {
        const rx_value *key = rx_value_key_at(fields, i);
        server->requests
            .fields[rx_load_choice(loader, key, rx_load_text(loader, key), rx_api_names)] =
            rx_load_word_list(loader, rx_value_at(fields, i), &server->lists);
    }
    load_checks(loader, rx_value_get(map, "refusals"), server, &server->requests.checks);
    load_checks(loader, rx_value_get(map, "ignores"), server, &server->requests.ignores);
    rx_load_word_lists(loader, rx_value_get(map, "removed_properties"),
                       &server->requests.removed_properties);
    load_tools(loader, rx_value_get(map, "tools"), server);
    load_options(loader, rx_value_get(map, "options"), server);
}
