#include "server/fields.h"

#include <string.h>

#include "base/suggest.h"

/* From 1, and 0 if the field is not listed. */
static size_t rank_of(const rx_server *server, rx_api api, const char *name) {
    const rx_strings *read = &server->requests.fields[api];
    size_t rank = read->count;
    while (rank && strcmp(read->items[rank - 1], name) != 0) {
        rank--;
    }
    return rank;
}

static bool reads_name(const rx_server *server, rx_api api, const char *name) {
    return !server || (server->requests.fields[api].count
                           ? rank_of(server, api, name) > 0
                           : !rx_strings_contain(&server->ignored_fields, rx_text_of(name)));
}

/* NULL unless the other fields of the request keep this one from being read. */
static const rx_request_check *ignored_by(const rx_server *server, const rx_body *body,
                                          const rx_body_field *field) {
    for (size_t i = 0; server && i < server->requests.ignores.count; i++) {
        const rx_request_check *check = &server->requests.ignores.items[i];
        if (rx_strings_contain(&check->fields, rx_text_of(field->name)) &&
            (!check->apis || rx_has_member(check->apis, body->api)) &&
            rx_condition_holds(&check->condition, body->by_name, NULL, NULL)) {
            return check;
        }
    }
    return NULL;
}

bool rx_reads_field(const rx_server *server, const rx_body *body, const rx_body_field *field) {
    return !ignored_by(server, body, field) &&
           (field->role == RX_FIELD_DESCRIBES ||
            (!field->meant && reads_name(server, body->api, field->name)));
}

const rx_body_field *rx_answer_field(const rx_server *server, const rx_body *body) {
    const rx_body_field *best = NULL;
    for (size_t i = 0; i < body->fields.count; i++) {
        const rx_body_field *field = &body->fields.items[i];
        if (field->role == RX_FIELD_CONSTRAINS && rx_reads_field(server, body, field) &&
            (!best ||
             rank_of(server, body->api, field->name) >= rank_of(server, body->api, best->name))) {
            best = field;
        }
    }
    return best;
}

/* "json" for "structured_outputs.json", "guided_json" and "json_schema" alike. */
static rx_text last_word(const char *name) {
    const char *dot = strrchr(name, '.');
    rx_text word = rx_text_of(dot ? dot + 1 : name);
    if (rx_text_starts_with(word, "guided_")) {
        return rx_text_slice(word, strlen("guided_"), word.length);
    }
    return rx_text_is(word, "ebnf")          ? rx_text_of("grammar")
           : rx_text_is(word, "json_schema") ? rx_text_of("json")
                                             : word;
}

/* NULL if the rule's own is the best. */
static const char *advice_for(rx_arena *arena, const rx_server *server, const rx_body *body,
                              const rx_body_field *field) {
    if (field->successor) {
        return rx_format(arena, "use '%s', which has replaced it", field->successor);
    }
    const char *meant = field->meant ? field->meant : field->name;
    if (field->meant && (!rx_text_starts_with(rx_text_of(meant), "guided_") ||
                         reads_name(server, body->api, meant))) {
        return rx_format(arena, "did you mean '%s'?", meant);
    }
    if (!server) {
        return NULL;
    }
    const rx_strings *read = &server->requests.fields[body->api];
    for (size_t i = read->count; i-- > 0;) {
        if (rx_text_equal(last_word(read->items[i]), last_word(meant))) {
            return rx_format(arena, "did you mean '%s'?", read->items[i]);
        }
    }
    for (size_t i = 0; i < server->options.count; i++) {
        if (rx_text_is(last_word(meant), server->options.items[i].name)) {
            return "remove it, and start the server with the option of this name";
        }
    }
    return field->role == RX_FIELD_ADJUSTS ? "remove it" : server->field_help;
}

rx_finding rx_unread_field(rx_arena *arena, const rx_server *server, const rx_body *body,
                           const rx_body_field *field) {
    const rx_rule *rule = rx_rule_at(RX_RULE_IGNORED_FIELD);
    bool constrains = field->role == RX_FIELD_CONSTRAINS;
    bool is_alone = constrains && (!server || !rx_answer_field(server, body));
    const rx_request_check *check = ignored_by(server, body, field);
    const char *advice = check ? check->help : advice_for(arena, server, body, field);
    return (rx_finding){
        .rule = rule,
        .severity = constrains ? RX_SEVERITY_ERROR : RX_SEVERITY_WARNING,
        .message = server ? rx_format(arena, "%s ignores %s", server->title, field->name)
                          : rx_format(arena, "no server reads %s", field->name),
        .reason = check      ? check->reason
                  : is_alone ? "the request succeeds, and its output is not constrained"
                             : "the request succeeds, and this has no effect",
        .help = advice ? advice : rule->help,
        .status = RX_STATUS_IGNORED,
        .place = field->place,
        .keyword = rx_text_of(field->name)};
}

static const char *misspelling(rx_arena *arena, const rx_body *body) {
    for (size_t i = 0; i < body->fields.count; i++) {
        const rx_body_field *field = &body->fields.items[i];
        if (field->meant) {
            return rx_format(arena, "did you mean '%s' for '%s'?", field->meant, field->name);
        }
    }
    return NULL;
}

static bool tests_missing_tool(const rx_condition *condition) {
    for (size_t i = 0; i < condition->count; i++) {
        for (size_t j = 0; j < condition->items[i].count; j++) {
            if (rx_strings_contain(&condition->items[i].items[j].keywords,
                                   rx_text_of("missing_tool"))) {
                return true;
            }
        }
    }
    return false;
}

static const char *advice_on_missing_tool(rx_arena *arena, const rx_body *body) {
    enum { MOST_LISTED = 5 };
    rx_suggestion suggestion = {.wanted = body->missing_name};
    const char *listed = NULL;
    size_t count = 0;
    for (size_t i = 0; i < body->tools.count; i++) {
        if (!body->tools.items[i].name.length) {
            continue;
        }
        const char *name = rx_format(arena, "%.*s", RX_TEXT_ARGS(body->tools.items[i].name));
        rx_suggest(&suggestion, name);
        if (count++ < MOST_LISTED) {
            listed = rx_format(arena, "%s%s'%s'", listed ? listed : "", listed ? ", " : "", name);
        }
    }
    if (suggestion.best) {
        return rx_format(arena, "did you mean '%s'?", suggestion.best);
    }
    return listed ? rx_format(arena, "add it to the tools, or name one of them: %s%s", listed,
                              count > MOST_LISTED ? ", ..." : "")
                  : "add it to the tools";
}

rx_finding rx_check_fields(rx_arena *arena, const rx_server *server, const rx_body *body,
                           rx_calls calls) {
    const rx_rule *rule = rx_rule_at(RX_RULE_REFUSED_REQUEST);
    for (size_t i = 0; i < server->requests.checks.count; i++) {
        const rx_request_check *check = &server->requests.checks.items[i];
        const rx_value *key = NULL;
        if ((check->apis && !rx_has_member(check->apis, body->api)) ||
            (check->calls && !rx_has_member(check->calls, calls)) ||
            !rx_condition_holds(&check->condition, body->by_name, NULL, &key)) {
            continue;
        }
        const rx_body_field *blamed = key ? rx_body_field_named(body, rx_value_text(key)) : NULL;
        const char *help = misspelling(arena, body);
        bool lacks_tool = body->missing_name.length && tests_missing_tool(&check->condition);
        help = help ? help : lacks_tool ? advice_on_missing_tool(arena, body) : check->help;
        return (rx_finding){
            .rule = rule,
            .severity = RX_SEVERITY_ERROR,
            .message = lacks_tool
                           ? rx_format(arena, "%s rejects this request, which has no tool '%.*s'",
                                       server->title, RX_TEXT_ARGS(body->missing_name))
                           : rx_format(arena, "%s rejects this request", server->title),
            .reason = rx_format(arena, "%s itself refuses %s", server->product, check->reason),
            .help = help ? help : rule->help,
            .status = RX_STATUS_REJECTED,
            .place = blamed ? blamed->place : body->tools_place,
            .keyword = rx_text_of(blamed ? blamed->name : "")};
    }
    return (rx_finding){0};
}
