#include "server/calls.h"

#include "server/fields.h"
#include "server/made_schemas.h"

static rx_tool_choice choice_of(const rx_server *server, const rx_body *body) {
    const rx_tool_rules *rules = &server->requests.tools;
    if (!body) {
        return RX_CHOICE_UNKNOWN;
    }
    const rx_body_field *field = rx_body_field_named(body, rx_text_of("tool_choice"));
    bool is_unread = field && !rx_reads_field(server, body, field);
    if (!body->tools.count && !body->has_unknown_tools &&
        (body->choice != RX_CHOICE_ALLOWED || is_unread)) {
        return RX_CHOICE_NONE;
    }
    if (is_unread) {
        return RX_CHOICE_AUTO;
    }
    if (body->choice == RX_CHOICE_NULL) {
        return rules->null_is_auto ? RX_CHOICE_AUTO : RX_CHOICE_NONE;
    }
    return body->choice == RX_CHOICE_UNSTATED ? RX_CHOICE_AUTO : body->choice;
}

static rx_calls calls_on(const rx_parser_kind *kind, rx_tool_choice choice) {
    switch (choice) {
    case RX_CHOICE_AUTO:
        return kind->on_auto;
    case RX_CHOICE_REQUIRED:
        return kind->on_required;
    case RX_CHOICE_NAMED:
        return kind->on_named;
    case RX_CHOICE_ALLOWED:
        return kind->on_allowed;
    case RX_CHOICE_UNKNOWN:
        return kind->on_named == RX_CALLS_TAG || kind->on_named >= RX_CALLS_UNKNOWN
                   ? kind->on_named
                   : RX_CALLS_SCHEMA;
    default:
        return RX_CALLS_FREE;
    }
}

static bool may_be_strict(const rx_tool *tool) {
    return tool->strict == RX_STRICT_YES || tool->strict == RX_STRICT_UNKNOWN;
}

static bool may_have_strict_tool(const rx_body *body) {
    bool found = body->has_unknown_tools;
    for (size_t i = 0; !found && i < body->tools.count; i++) {
        found = may_be_strict(&body->tools.items[i]);
    }
    return found;
}

/* NULL unless the request keeps the parser from constraining calls as it otherwise would. */
static const char *obstacle(rx_arena *arena, const rx_call_rules *rules, const rx_body *body) {
    const rx_tool_rules *tools = &rules->server->requests.tools;
    if (rules->calls == RX_CALLS_TAG) {
        return rules->tag_form != RX_FORM_EBNF && rules->choice == RX_CHOICE_AUTO &&
                       rules->level == RX_LEVEL_AUTO && !may_have_strict_tool(body)
                   ? "no tool of the request is strict"
                   : NULL;
    }
    const rx_value *key = NULL;
    if (rules->kind->yields_when.count &&
        rx_condition_holds(&rules->kind->yields_when, body->by_name, NULL, &key)) {
        return key ? rx_format(arena, "%.*s takes the place of their schemas",
                               RX_TEXT_ARGS(rx_value_text(key)))
                   : "another field takes the place of their schemas";
    }
    return rules->calls == RX_CALLS_SCHEMA && body->named && !body->named->schema &&
                   !tools->fills_missing_schema
               ? "the tool that is named has no schema"
               : NULL;
}

static const char *why_free(rx_arena *arena, const rx_call_rules *rules) {
    static const char *const when[] = {[RX_CHOICE_AUTO] = "that the model chooses to make",
                                       [RX_CHOICE_REQUIRED] = "that is required",
                                       [RX_CHOICE_NAMED] = "to a named tool",
                                       [RX_CHOICE_ALLOWED] = "among allowed tools"};
    return rules->choice == RX_CHOICE_NONE
               ? "tool_choice asks for no call"
               : rx_format(arena, "with the tool parser %s, it constrains no call %s",
                           rules->parser, when[rules->choice]);
}

static bool yields_to_answer(const rx_call_rules *rules, const rx_body *body) {
    return rules->kind->yields_to_answers || rules->tag_form == RX_FORM_EBNF ||
           (rules->choice == RX_CHOICE_AUTO &&
            rx_has_member(rules->server->requests.tools.answer_wins_in, body->api));
}

static void free_if_hindered(rx_arena *arena, rx_call_rules *rules, const rx_body *body,
                             bool has_answer) {
    rules->why_free = has_answer && yields_to_answer(rules, body)
                          ? "the constraint on the answer takes their place"
                          : obstacle(arena, rules, body);
    if (rules->why_free) {
        rules->prevents_calls = rules->calls == RX_CALLS_GRAMMAR;
        rules->calls = RX_CALLS_FREE;
    }
}

/* The server then falls back on a schema, which it makes only for a forced call. */
static void drop_tag_on_clash(rx_arena *arena, rx_call_rules *rules, const rx_body *body) {
    rx_body all = *body;
    all.named = NULL;
    rx_arena scratch = {0};
    rx_call_list list = rx_list_of_calls(&scratch, &all, false);
    if (list.clash && rules->choice == RX_CHOICE_AUTO) {
        rules->calls = RX_CALLS_FREE;
        rules->why_free =
            rx_format(arena, "'%.*s' and '%.*s' define '%.*s' differently, so it makes no tag",
                      RX_TEXT_ARGS(list.clashing[0]->name), RX_TEXT_ARGS(list.clashing[1]->name),
                      RX_TEXT_ARGS(rx_value_text(list.clash)));
    } else if (list.clash) {
        rules->calls = RX_CALLS_SCHEMA;
    }
    rx_arena_free(&scratch);
}

static rx_request_form tag_form_of(const rx_parser_kind *kind, const rx_body *body) {
    return kind->has_loose_grammar && body && !may_have_strict_tool(body) ? RX_FORM_EBNF
           : kind->lists_all_tools                                        ? RX_FORM_TAG_LIST
                                                                          : RX_FORM_TAG_FORMAT;
}

rx_call_rules rx_decide_calls(rx_arena *arena, const rx_server *server, const rx_body *body,
                              bool has_answer, rx_deployment deployment) {
    const rx_tool_rules *tools = &server->requests.tools;
    rx_call_rules rules = {.server = server,
                           .parser = rx_tool_parser_of(server, deployment),
                           .choice = choice_of(server, body)};
    const rx_parser_kind *kind = rules.kind = rx_kind_of_parser(tools, rules.parser);
    rules.level = deployment.has_level && tools->has_levels ? deployment.level : kind->level;
    rules.calls = calls_on(kind, rules.choice);
    rules.tag_form = tag_form_of(kind, body);
    if (rules.choice != RX_CHOICE_NONE &&
        rx_has_member(kind->unknown_tokenizers, deployment.tokenizer)) {
        rules.calls = RX_CALLS_UNKNOWN;
    }
    if (rx_only_shows_tools(tools)) {
        rules.calls = RX_CALLS_FREE;
        rules.why_free = "it only shows the tools to the model";
        rules.prevents_calls = has_answer;
        return rules;
    }
    if (rules.choice == RX_CHOICE_UNKNOWN) {
        return rules;
    }
    if (body->forbids_parallel_calls && tools->tags_single_calls && rules.level == RX_LEVEL_AUTO &&
        !(rules.choice == RX_CHOICE_AUTO && has_answer)) {
        rules.level = RX_LEVEL_FUNCTION;
    }
    if (rules.calls == RX_CALLS_REFUSED && kind->refusing_apis &&
        !rx_has_member(kind->refusing_apis, body->api)) {
        rules.calls = RX_CALLS_FREE;
    }
    if ((rules.choice == RX_CHOICE_AUTO && kind->auto_needs_answer && !has_answer) ||
        rx_has_member(kind->free_apis, body->api)) {
        rules.calls = RX_CALLS_FREE;
    }
    if (body->tools.count && rx_has_member(kind->failing_apis, body->api)) {
        rules.calls = RX_CALLS_REFUSED;
    }
    if (rules.calls == RX_CALLS_FREE) {
        rules.why_free = why_free(arena, &rules);
    } else if (rules.calls != RX_CALLS_REFUSED && rules.calls != RX_CALLS_UNKNOWN) {
        free_if_hindered(arena, &rules, body, has_answer);
    }
    if (rules.calls == RX_CALLS_TAG && kind->lists_all_tools) {
        drop_tag_on_clash(arena, &rules, body);
    }
    return rules;
}

static bool is_passed_over(const rx_call_rules *rules, const rx_body *body, const rx_tool *tool) {
    bool lists_all = rules->calls == RX_CALLS_TAG && rules->kind->lists_all_tools;
    return rules->choice == RX_CHOICE_NONE ||
           (rules->choice == RX_CHOICE_NAMED && !lists_all && body->named != tool);
}

static bool is_strict_by_default(const rx_call_rules *rules, const rx_body *body) {
    return rules->server->requests.tools.strict_by_default ||
           (rx_has_member(rules->kind->strict_by_default_in, body->api) &&
            (!rules->kind->forced_needs_strict || rules->choice == RX_CHOICE_AUTO));
}

static bool counts_as_strict(const rx_call_rules *rules, const rx_body *body, const rx_tool *tool) {
    return !tool || may_be_strict(tool) || rules->level == RX_LEVEL_PARAMETER ||
           (tool->strict != RX_STRICT_NO && is_strict_by_default(rules, body));
}

rx_held rx_held_of(const rx_call_rules *rules, const rx_body *body, const rx_tool *tool) {
    if (rules->calls == RX_CALLS_FREE || is_passed_over(rules, body, tool)) {
        return RX_HOLDS_NOTHING;
    }
    if (rules->calls != RX_CALLS_TAG) {
        return rules->calls == RX_CALLS_GRAMMAR ? rules->kind->strict_tools : RX_HOLDS_ALL;
    }
    if (rules->tag_form == RX_FORM_EBNF) {
        return RX_HOLDS_NAMES;
    }
    return counts_as_strict(rules, body, tool) ? rules->kind->strict_tools
                                               : rules->kind->loose_tools;
}

/* To be refused what was asked for is a warning. Not to have asked is the author's choice. */
rx_finding rx_loose_tool(rx_arena *arena, const rx_call_rules *rules, const rx_body *body,
                         const rx_tool *tool, rx_held held) {
    const rx_rule *rule = rx_rule_at(RX_RULE_UNCONSTRAINED_TOOL);
    bool is_idle = is_passed_over(rules, body, tool);
    bool is_misplaced = tool && tool->strict == RX_STRICT_MISPLACED;
    bool was_asked = !is_idle && (tool ? tool->strict == RX_STRICT_YES || is_misplaced
                                       : !rx_only_shows_tools(&rules->server->requests.tools));
    const char *which = is_idle ? "tools that cannot be called"
                        : rules->server->requests.tools.takes_any_parser ? "tools"
                        : was_asked                                      ? "strict tools"
                                    : "tools that are not strict";
    rx_finding finding = {
        .rule = rule,
        .severity = was_asked ? RX_SEVERITY_WARNING : RX_SEVERITY_NOTE,
        .message = rx_format(arena, "%s does not constrain %s arguments of %s",
                             rules->server->title, held == RX_HOLDS_NOTHING ? "the" : "all", which),
        .reason = rules->why_free ? rules->why_free : "only strict tools are held to their schemas",
        .help = rule->help,
        .status = RX_STATUS_IGNORED,
        .place = body ? body->tools_place : (rx_span){0},
        .keyword = rx_text_of(is_idle     ? "tool_choice"
                              : was_asked ? "strict"
                                          : "tools")};
    if (is_idle) {
        finding.reason = rules->choice == RX_CHOICE_NAMED ? "tool_choice names another tool"
                                                          : "tool_choice asks for no call";
        finding.help = "check a request in which they can be called";
    } else if (rules->prevents_calls) {
        finding.severity = RX_SEVERITY_WARNING;
        finding.message =
            rx_format(arena, "on %s, the model cannot call these tools", rules->server->title);
        finding.reason = "the constraint on the answer holds for all of its output";
        finding.help = "let it call tools in one request, and ask for the answer in the next";
        finding.keyword = rx_text_of("tools");
    } else if (held != RX_HOLDS_NOTHING) {
        finding.reason = rx_format(
            arena, "with the tool parser %s, %s", rules->parser,
            held == RX_HOLDS_TYPED
                ? "it keeps only the schemas of arguments that have one type other than string"
                : "it keeps little more than their names");
    } else if (rules->server->requests.tools.takes_any_parser) {
        finding.help = "validate the arguments";
    } else if (is_misplaced) {
        finding.reason = "'strict' stands beside 'function', where it is not read";
        finding.help = "move 'strict' into 'function'";
    }
    return finding;
}
