#include "server/member.h"

#include <string.h>

#include "server/fields.h"
#include "server/route.h"
#include "server/tool_checks.h"
#include "server/tool_types.h"

static rx_route uncompiled(const rx_plan *plan) {
    return (rx_route){.backend = plan->backend ? plan->backend
                                               : rx_first_choice(plan->target, plan->deployment),
                      .fallback_reason = plan->fallback_reason,
                      .is_accepted = true,
                      .is_routed = plan->backend != NULL,
                      .support.is_accepted = true};
}

static rx_route unconstrained(rx_arena *arena, const rx_plan *plan, rx_finding finding) {
    rx_route route = uncompiled(plan);
    route.is_unconstrained = true;
    RX_PUSH(arena, route.findings, finding);
    return route;
}

static void note_syntax(rx_arena *arena, const rx_plan *plan, bool is_unknown, rx_route *route) {
    const rx_call_rules *rules = &plan->rules;
    route->is_other_syntax = true;
    RX_PUSH(arena, route->findings,
            (rx_finding){
                .rule = rx_rule_at(RX_RULE_NOT_ANALYSABLE),
                .severity = RX_SEVERITY_NOTE,
                .message =
                    rx_format(arena, "with the tool parser %s, what %s compiles is not analysable",
                              rules->parser, rules->server->title),
                .reason = is_unknown ? "each constraint is judged as if it were sent alone"
                                     : rx_format(arena,
                                                 "arguments are written in %s, and only "
                                                 "what would be wrong in JSON too is reported",
                                                 rules->kind->syntax),
                .help = "try it on the server",
                .place = plan->body ? plan->body->tools_place : (rx_span){0}});
}

static void check_references(rx_arena *arena, const rx_plan *plan, const rx_request *request,
                             rx_route *route) {
    rx_kept_references kept = plan->rules.kind->nests_schemas ? RX_KEEPS_NO_REFERENCES
                              : plan->list.schema             ? RX_KEEPS_DEFS
                                                              : RX_KEEPS_ALL_DEFINITIONS;
    const rx_value *reference = rx_displaced_reference(request->schema.schema, kept);
    if (reference) {
        RX_PUSH(arena, route->findings,
                (rx_finding){.rule = rx_rule_at(RX_RULE_BROKEN_KEYWORD),
                             .severity = RX_SEVERITY_ERROR,
                             .message = rx_format(
                                 arena, "on %s, the reference '%.*s' leads elsewhere",
                                 plan->server->title, RX_TEXT_ARGS(rx_value_text(reference))),
                             .reason = "the tools become one schema, that of a list of calls",
                             .help = plan->rules.kind->nests_schemas
                                         ? "write out what it leads to"
                                         : "keep definitions in $defs, and refer only to those"});
    }
}

/* A backend may drop a branch that nothing satisfies, where it would refuse that schema alone. */
static rx_route uncallable(rx_arena *arena, const rx_plan *plan, const char *reason) {
    rx_route route = uncompiled(plan);
    route.is_narrowed = true;
    RX_PUSH(arena, route.findings,
            (rx_finding){.rule = rx_rule_at(RX_RULE_EMPTY_LANGUAGE),
                         .severity = RX_SEVERITY_ERROR,
                         .message =
                             rx_format(arena, "%s takes the request, but may never call this tool",
                                       rx_dialect_describe(route.backend)->title),
                         .reason = rx_format(arena, "alone, %s", reason),
                         .help = "check this tool's schema by itself"});
    return route;
}

static rx_route route_held(rx_arena *arena, const rx_plan *plan, const rx_request *request,
                           rx_held held) {
    if (!plan->list.schema) {
        rx_request part = rx_held_part(arena, *request, held);
        rx_route route = rx_route_alone(arena, plan, &part, plan->rules.calls == RX_CALLS_TAG);
        if (route.is_accepted && plan->rules.calls == RX_CALLS_SCHEMA &&
            plan->server->requests.tools.wraps_named_tool) {
            check_references(arena, plan, request, &route);
        }
        return route;
    }
    rx_route route = rx_route_listed(arena, plan, *request, plan->backend);
    route.fallback_reason = plan->fallback_reason;
    if (route.is_accepted) {
        check_references(arena, plan, request, &route);
    }
    if (!route.is_accepted && !plan->is_refused) {
        return uncallable(arena, plan, route.refusal);
    }
    return route;
}

static rx_route refused_tool(rx_arena *arena, const rx_plan *plan, const char *reason) {
    rx_route route = uncompiled(plan);
    route.is_accepted = false;
    RX_PUSH(arena, route.findings,
            (rx_finding){.rule = rx_rule_at(RX_RULE_REFUSED_REQUEST),
                         .severity = RX_SEVERITY_ERROR,
                         .message = rx_format(arena, "%s rejects a request with this tool",
                                              plan->server->title),
                         .reason = reason,
                         .help = "correct the tool, or leave it out"});
    return route;
}

static rx_route route_loose(rx_arena *arena, const rx_plan *plan, const rx_request *request,
                            rx_held held) {
    rx_decoded_tool decoded =
        rx_decode_tool(arena, &plan->server->requests.tools, request->schema.schema);
    if (decoded.refused) {
        return refused_tool(arena, plan, rx_why_undecodable(arena, decoded.refused));
    }
    rx_route route = unconstrained(
        arena, plan, rx_loose_tool(arena, &plan->rules, plan->body, request->tool, held));
    if (decoded.dropped.count) {
        RX_PUSH(arena, route.findings, rx_dropped_keywords(arena, plan->server, decoded.dropped));
    }
    return route;
}

static rx_route route_tool(rx_arena *arena, const rx_plan *plan, const rx_request *request) {
    const rx_call_rules *rules = &plan->rules;
    /* In a request, the plan has checked all tools. */
    const char *refusal =
        request->tool || !plan->checks_tools
            ? NULL
            : rx_tool_refusal(arena, plan->target->hosting, request->schema.schema);
    if (refusal) {
        return refused_tool(arena, plan, refusal);
    }
    rx_held held = rx_held_of(rules, plan->body, request->tool);
    if (held > RX_HOLDS_TYPED) {
        return route_loose(arena, plan, request, held);
    }
    rx_route route = route_held(arena, plan, request, held);
    if (route.is_accepted && held == RX_HOLDS_TYPED) {
        route.is_partly_held = true;
        RX_PUSH(arena, route.findings,
                rx_loose_tool(arena, rules, plan->body, request->tool, held));
    } else if (route.is_accepted &&
               (rules->calls == RX_CALLS_UNKNOWN ||
                ((route.is_in_tag || rules->calls == RX_CALLS_GRAMMAR) && rules->kind->syntax))) {
        note_syntax(arena, plan, rules->calls == RX_CALLS_UNKNOWN, &route);
    }
    return route;
}

/* Where a call is forced there is no answer to constrain, so nothing is lost. */
static rx_finding displaced(rx_arena *arena, const rx_plan *plan, const rx_body_field *field) {
    bool is_forced = plan->discards_answer && plan->rules.choice != RX_CHOICE_AUTO;
    rx_finding finding = rx_unread_field(arena, plan->server, plan->body, field);
    finding.help = "send only one of the two";
    if (plan->drops_answer) {
        finding.reason = rx_format(
            arena, "with the tool parser %s, it only shows the model a schema that is not strict",
            plan->rules.parser);
        finding.help = "leave 'strict' out, or make it true";
    } else if (is_forced) {
        finding.severity = RX_SEVERITY_NOTE;
        finding.reason = "the request forces a call to a tool";
    } else if (plan->discards_answer && plan->rules.calls == RX_CALLS_GRAMMAR) {
        finding.reason = "the grammar for the tools takes its place";
    } else if (plan->discards_answer) {
        finding.reason = "the tag for strict tools takes its place, and allows any answer";
    } else {
        finding.reason = rx_format(arena, "%s takes its place", plan->answer->name);
        /* The type json_object asks for no more than the schema within it. */
        finding.severity = field->kind == RX_CONSTRAINT_JSON_OBJECT &&
                                   rx_text_starts_with(rx_text_of(plan->answer->name), field->name)
                               ? RX_SEVERITY_NOTE
                               : finding.severity;
    }
    return finding;
}

static void note_removed_properties(rx_arena *arena, const rx_server *server,
                                    const rx_body_field *field, rx_route *route) {
    const rx_value *properties = rx_value_get(field->content, "properties");
    for (size_t i = 0; i < server->requests.removed_properties.count; i++) {
        const rx_word_list *list = &server->requests.removed_properties.items[i];
        for (size_t j = 0; strcmp(list->name, field->name) == 0 && j < list->words.count; j++) {
            if (!rx_value_is(rx_value_get(properties, list->words.items[j]), RX_VALUE_MAP)) {
                continue;
            }
            RX_PUSH(
                arena, route->findings,
                (rx_finding){
                    .rule = rx_rule_at(RX_RULE_BROKEN_KEYWORD),
                    .severity = RX_SEVERITY_ERROR,
                    .message = rx_format(arena, "%s removes the property '%s' from this schema",
                                         server->title, list->words.items[j]),
                    .reason = rx_format(arena, "in %s, it takes that for an option", field->name),
                    .help = "rename the property, or send the schema in another field",
                    .place = field->place});
        }
    }
}

static rx_route route_answer(rx_arena *arena, const rx_plan *plan, const rx_request *request) {
    const rx_body_field *field = request->member;
    if (rx_dialect_describe(plan->target)->is_backend &&
        !rx_reads_field(plan->server, plan->body, field)) {
        return unconstrained(arena, plan, rx_unread_field(arena, plan->server, plan->body, field));
    }
    if (plan->server && (plan->discards_answer || field != plan->answer)) {
        return unconstrained(arena, plan, displaced(arena, plan, field));
    }
    if (rx_value_is(field->content, RX_VALUE_UNKNOWN)) {
        return uncompiled(plan);
    }
    rx_route route = rx_route_alone(arena, plan, request, plan->tags_answer);
    if (route.is_accepted && plan->server) {
        note_removed_properties(arena, plan->server, field, &route);
    }
    const rx_parser_kind *kind = plan->rules.kind;
    if (route.is_accepted && kind && kind->doubts_answers &&
        rx_has_member(kind->unknown_tokenizers, plan->deployment.tokenizer)) {
        note_syntax(arena, plan, true, &route);
    }
    return route;
}

static rx_route route_own(rx_arena *arena, const rx_plan *plan, const rx_request *request) {
    if (request->kind == RX_CONSTRAINT_REQUEST) {
        rx_route route = uncompiled(plan);
        route.is_unconstrained = plan->findings.count > 0;
        return route;
    }
    if (request->member && plan->body) {
        return route_answer(arena, plan, request);
    }
    return plan->rules.kind && !request->member
               ? route_tool(arena, plan, request)
               : rx_route_request(arena, request, plan->target, plan->deployment);
}

rx_route rx_route_member(rx_arena *arena, const rx_plan *plan, const rx_request *request) {
    rx_request own = *request;
    own.tool = plan->body ? own.tool : NULL;
    if (own.is_of_tool && plan->deployment.level == RX_LEVEL_PARAMETER) {
        own.strict = RX_STRICT_YES;
    }
    own.has_checked_tools = !own.member && plan->checks_tools;
    rx_route route = plan->is_malformed ? uncompiled(plan) : route_own(arena, plan, &own);
    if (plan->is_refused) {
        route.runs_unconstrained = plan->runs_unconstrained;
    }
    if (plan->is_refused && route.is_accepted) {
        if (route.is_unconstrained) {
            route.findings.count = 0;
        }
        RX_PUSH(arena, route.findings, plan->refusal);
        route.is_accepted = false;
        route.is_idle = route.is_unconstrained;
        route.is_unconstrained = false;
    }
    for (size_t i = 0; i < plan->findings.count; i++) {
        RX_PUSH(arena, route.findings, plan->findings.items[i]);
    }
    bool has_tools = plan->body ? plan->body->tools.count : !request->member;
    if (has_tools && plan->rules.kind && !plan->deployment.tool_parser &&
        plan->server->requests.tools.kinds.count > 1 &&
        !rx_only_shows_tools(&plan->server->requests.tools)) {
        route.assumed_parser = plan->rules.parser;
    }
    return route;
}
