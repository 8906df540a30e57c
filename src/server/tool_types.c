#include "server/tool_types.h"

#include "base/limits.h"
#include "dialect/keywords.h"
#include "document/marks.h"

typedef struct {
    const rx_tool_rules *rules;
    rx_arena *arena;
    rx_decoded_tool decoded;
    rx_marks visited;
} decoding;

static void decode(decoding *d, const rx_value *schema, const rx_tool_type *type, unsigned depth);

static void decode_parts(decoding *d, const rx_value *parts, unsigned depth) {
    for (size_t i = 0; i < rx_value_count(parts); i++) {
        decode(d, rx_value_at(parts, i), &d->rules->property_type, depth + 1);
    }
}

/* To forbid other members says little to a model that is shown the declared ones. */
static bool tells_something(rx_keyword keyword, const rx_value *value) {
    return rx_keywords[keyword].types &&
           !(keyword == RX_KW_ADDITIONAL_PROPERTIES && rx_value_is(value, RX_VALUE_BOOLEAN));
}

static void refuse(decoding *d, const rx_value *part) {
    d->decoded.refused = d->decoded.refused ? d->decoded.refused : part;
}

static void decode(decoding *d, const rx_value *schema, const rx_tool_type *type, unsigned depth) {
    const rx_value *key = NULL;
    if (!rx_value_is(schema, RX_VALUE_MAP)) {
        bool is_taken = rx_value_is(schema, RX_VALUE_NULL) || rx_value_is(schema, RX_VALUE_UNKNOWN);
        refuse(d, is_taken ? NULL : schema);
        return;
    }
    if (depth > RX_MAX_SCHEMA_DEPTH || !rx_marks_set(&d->visited, schema, 0)) {
        return;
    }
    if (type->refused.count && rx_condition_holds(&type->refused, schema, NULL, &key)) {
        refuse(d, key ? key : schema);
    }
    for (size_t i = 0; i < rx_value_count(schema); i++) {
        rx_text name = rx_value_name_at(schema, i);
        rx_keyword keyword = rx_keyword_named(name);
        if (rx_strings_contain(&type->kept, name)) {
            if (keyword == RX_KW_PROPERTIES || keyword == RX_KW_ANY_OF) {
                decode_parts(d, rx_value_at(schema, i), depth);
            }
        } else if (tells_something(keyword, rx_value_at(schema, i)) &&
                   !rx_strings_contain(&d->decoded.dropped, name)) {
            RX_PUSH(d->arena, d->decoded.dropped, rx_keywords[keyword].name);
        }
    }
}

rx_decoded_tool rx_decode_tool(rx_arena *arena, const rx_tool_rules *rules,
                               const rx_value *schema) {
    rx_arena scratch = {0};
    decoding d = {rules, arena, {0}, {.arena = &scratch}};
    if (schema && rx_only_shows_tools(rules)) {
        decode(&d, schema, &rules->schema_type, 0);
    }
    rx_arena_free(&scratch);
    return d.decoded;
}

rx_finding rx_dropped_keywords(rx_arena *arena, const rx_server *server, rx_strings dropped) {
    const rx_rule *rule = rx_rule_at(RX_RULE_HIDDEN_KEYWORD);
    rx_buffer listed = {0};
    for (size_t i = 0; i < dropped.count; i++) {
        const char *before = i + 1 < dropped.count ? ", " : " and ";
        rx_buffer_format(&listed, "%s'%s'", i ? before : "", dropped.items[i]);
    }
    return (rx_finding){.rule = rule,
                        .severity = RX_SEVERITY_WARNING,
                        .message = rx_format(arena, "%s drops %s from this tool", server->title,
                                             rx_buffer_finish(&listed, arena).data),
                        .reason =
                            "its request types have no such field, so the model is never told",
                        .help = rule->help,
                        .status = RX_STATUS_IGNORED};
}

const char *rx_why_undecodable(rx_arena *arena, const rx_value *refused) {
    return rx_value_is(refused, RX_VALUE_STRING)
               ? rx_format(arena, "its request types take no such value for '%.*s'",
                           RX_TEXT_ARGS(rx_value_text(refused)))
               : "its request types take only an object as the schema of a property";
}
