#include "server/plan.h"

#include "base/limits.h"
#include "server/fields.h"
#include "server/route.h"
#include "server/service.h"
#include "server/shared_references.h"
#include "server/tool_checks.h"
#include "server/tool_types.h"

static rx_request request_in(const rx_body_field *field) {
    const rx_value *content = field->content;
    bool is_text = field->kind == RX_CONSTRAINT_REGEX || field->kind == RX_CONSTRAINT_GRAMMAR;
    return (rx_request){
        .kind = field->kind,
        .field = rx_text_of(""),
        .text = is_text ? rx_value_text(content) : (rx_text){0},
        .grammar.value =
            field->kind == RX_CONSTRAINT_GRAMMAR && rx_value_is(content, RX_VALUE_STRING) ? content
                                                                                          : NULL,
        .schema = {.schema = content, .root = content, .lists_only_findings = true}};
}

static rx_request request_of(const rx_plan *plan, const rx_value *schema) {
    rx_request request =
        request_in(&(rx_body_field){.kind = RX_CONSTRAINT_SCHEMA, .content = schema});
    request.has_checked_tools = plan->checks_tools;
    return request;
}

static bool is_known(const rx_value *value) {
    return value && !rx_value_is(value, RX_VALUE_UNKNOWN);
}

/* Whether the backend of tags would take the answer's constraint by itself. */
static bool fits_in_tag(const rx_plan *plan) {
    const rx_body_field *answer = plan->answer;
    if (answer->is_broken || !is_known(answer->content)) {
        return !answer->is_broken && !is_known(answer->value);
    }
    rx_arena scratch = {0};
    rx_request request = request_in(answer);
    const rx_dialect *backend = rx_tag_backend(plan->target);
    bool fits = rx_route_request(&scratch, &request, backend, plan->deployment).is_accepted;
    rx_arena_free(&scratch);
    return fits;
}

static void settle_answer(rx_plan *plan) {
    rx_call_rules *rules = &plan->rules;
    if (!plan->answer || !rules->kind) {
        return;
    }
    if (rules->kind->drops_answer_when.count &&
        rx_condition_holds(&rules->kind->drops_answer_when, plan->body->by_name, NULL, NULL)) {
        plan->drops_answer = true;
        plan->answer = NULL;
        return;
    }
    plan->tags_answer = rules->kind->tags_answers;
    if (rules->choice == RX_CHOICE_UNKNOWN ||
        (rules->calls != RX_CALLS_TAG && rules->calls != RX_CALLS_SCHEMA &&
         rules->calls != RX_CALLS_GRAMMAR)) {
        return;
    }
    if (rules->calls == RX_CALLS_SCHEMA || rules->choice != RX_CHOICE_AUTO ||
        !plan->server->requests.tools.tags_keep_answers) {
        plan->discards_answer = true;
    } else if (rules->calls == RX_CALLS_GRAMMAR) {
        return;
    } else if (plan->tags_answer || fits_in_tag(plan)) {
        plan->tags_answer = true;
    } else {
        rules->calls = RX_CALLS_FREE;
        rules->why_free = "the constraint on the answer cannot go into one tag with them";
    }
}

static void refuse(rx_arena *arena, rx_plan *plan, const char *reason, const char *help) {
    const rx_rule *rule = rx_rule_at(RX_RULE_REFUSED_REQUEST);
    plan->is_refused = true;
    plan->refusal =
        (rx_finding){.rule = rule,
                     .severity = RX_SEVERITY_ERROR,
                     .message = rx_format(arena, "%s rejects this request", plan->server->title),
                     .reason = rx_format(arena, "%s", reason),
                     .help = help ? help : rule->help,
                     .status = RX_STATUS_REJECTED,
                     .place = plan->body->tools_place};
}

static void blame(rx_arena *arena, rx_plan *plan, const rx_tool *tool) {
    refuse(arena, plan,
           rx_format(arena, "all its tools are compiled together, and '%.*s' is refused",
                     RX_TEXT_ARGS(tool->name)),
           "correct that tool, or leave it out");
}

rx_request rx_held_part(rx_arena *arena, rx_request request, rx_held held) {
    if (held == RX_HOLDS_TYPED) {
        const rx_value *typed = rx_typed_arguments(arena, request.schema.schema);
        request.schema.schema = request.schema.root = typed;
        request.schema.index = NULL;
    }
    return request;
}

rx_route rx_route_alone(rx_arena *arena, const rx_plan *plan, const rx_request *request,
                        bool in_tag) {
    if (!in_tag) {
        return rx_route_request(arena, request, plan->target, plan->deployment);
    }
    rx_route tag = rx_route_tag(arena, plan->rules.tag_form, plan->target, plan->deployment);
    return tag.is_accepted ? rx_route_in_tag(arena, request, &tag) : tag;
}

static void note_unforced_call(rx_arena *arena, rx_plan *plan) {
    const rx_body_field *field = rx_body_field_named(plan->body, rx_text_of("tool_choice"));
    const rx_hosted *hosted = plan->backend->hosting->hosted;
    bool is_named = plan->rules.choice == RX_CHOICE_NAMED;
    bool allows_text = hosted->never_forces_tags && plan->rules.tag_form != RX_FORM_EBNF &&
                       (is_named || plan->rules.choice == RX_CHOICE_REQUIRED);
    if (!field || !(allows_text || (is_named && plan->rules.kind->lists_all_tools &&
                                    plan->body->tools.count > 1))) {
        return;
    }
    RX_PUSH(arena, plan->findings,
            (rx_finding){
                .rule = rx_rule_at(RX_RULE_IGNORED_FIELD),
                .severity = RX_SEVERITY_WARNING,
                .message = rx_format(arena, "%s does not enforce tool_choice",
                                     allows_text ? plan->backend->info.title : plan->server->title),
                .reason = rx_format(
                    arena, "with the tool parser %s, the model may %s", plan->rules.parser,
                    allows_text ? "answer without a call" : "call any of the tools"),
                .help = allows_text ? "use another backend" : "send only the tool that is named",
                .status = RX_STATUS_IGNORED,
                .place = field->place,
                .keyword = rx_text_of(field->name)});
}

/* Refuses the request for the first tool that is refused in `tag`, or alone if that is NULL.
 * Returns the first tool whose grammar does not parse in a server that runs it; may be NULL. */
static const rx_tool *try_tools(rx_arena *arena, rx_plan *plan, const rx_route *tag) {
    const rx_tool *unparsed = NULL;
    for (size_t i = 0; !plan->is_refused && i < plan->body->tools.count; i++) {
        const rx_tool *tool = &plan->body->tools.items[i];
        rx_held held = rx_held_of(&plan->rules, plan->body, tool);
        if (held <= RX_HOLDS_TYPED && is_known(tool->schema)) {
            rx_arena scratch = {0};
            rx_request request = rx_held_part(&scratch, request_of(plan, tool->schema), held);
            rx_route route = tag ? rx_route_in_tag(&scratch, &request, tag)
                                 : rx_route_alone(&scratch, plan, &request, false);
            if (!tag && route.runs_unconstrained) {
                unparsed = unparsed ? unparsed : tool;
            } else if (!route.is_accepted) {
                blame(arena, plan, tool);
            }
            rx_arena_free(&scratch);
        }
    }
    return unparsed;
}

static void plan_tag(rx_arena *arena, rx_plan *plan) {
    rx_route tag = rx_route_tag(arena, plan->rules.tag_form, plan->target, plan->deployment);
    plan->backend = tag.backend;
    plan->fallback_reason = tag.fallback_reason;
    if (!tag.is_accepted) {
        refuse(arena, plan,
               rx_format(arena, "the tool parser %s makes a %s of its tools, and %s",
                         plan->rules.parser,
                         plan->rules.tag_form == RX_FORM_EBNF ? "grammar" : "structural tag",
                         tag.refusal),
               "use another backend");
        plan->is_malformed = true;
    }
    try_tools(arena, plan, &tag);
    if (!plan->is_refused) {
        note_unforced_call(arena, plan);
    }
}

static void note_shared_definition(rx_arena *arena, rx_plan *plan) {
    rx_arena scratch = {0};
    rx_shared_references shared = {0};
    rx_finding clash = {0};
    for (size_t i = 0; !clash.rule && i < plan->body->tools.count; i++) {
        const rx_tool *tool = &plan->body->tools.items[i];
        if (is_known(tool->schema)) {
            clash = rx_share_references(arena, &scratch, &shared, plan->server, tool->name,
                                        tool->schema);
        }
    }
    rx_arena_free(&scratch);
    if (clash.rule) {
        clash.place = plan->body->tools_place;
        RX_PUSH(arena, plan->findings, clash);
    }
}

static void blame_unparsed(rx_arena *arena, rx_plan *plan, const char *culprit) {
    refuse(arena, plan, rx_format(arena, "the grammar of %s does not parse", culprit), NULL);
    plan->refusal.rule = rx_rule_at(RX_RULE_UNPARSED_GRAMMAR);
    plan->refusal.help = "correct that one, or leave it out";
    plan->refusal.message =
        rx_format(arena, "%s runs this request with no constraint", plan->server->title);
    plan->runs_unconstrained = true;
}

/* A refusal comes before any grammar is parsed. */
static void plan_grammar(rx_arena *arena, rx_plan *plan) {
    const rx_tool *unparsed = try_tools(arena, plan, NULL);
    if (unparsed && !plan->is_refused) {
        blame_unparsed(arena, plan,
                       rx_format(arena, "the tool '%.*s'", RX_TEXT_ARGS(unparsed->name)));
    }
    if (!plan->is_refused && plan->server->requests.tools.shares_definitions) {
        note_shared_definition(arena, plan);
    }
}

static rx_route past_the_limit(rx_arena *arena, const rx_dialect *backend) {
    rx_route route = {.backend = backend, .is_accepted = true, .support.is_accepted = true};
    RX_PUSH(
        arena, route.findings,
        (rx_finding){.rule = rx_rule_at(RX_RULE_UNPROVED),
                     .severity = RX_SEVERITY_WARNING,
                     .message = "the keywords of this tool are not judged",
                     .reason = "the tools have too many references to one another's definitions",
                     .help = "give each tool the definitions that it refers to"});
    return route;
}

rx_route rx_route_listed(rx_arena *arena, const rx_plan *plan, rx_request request,
                         const rx_dialect *backend) {
    rx_route route = rx_route_request(arena, &request, backend, plan->deployment);
    if (route.is_accepted || !plan->definitions) {
        return route;
    }
    if (*plan->borrowed > RX_MAX_BORROWED_KEYWORDS) {
        return past_the_limit(arena, backend);
    }
    request.schema.root = plan->list.definitions;
    request.schema.index = plan->definitions;
    rx_route shared = rx_route_request(arena, &request, backend, plan->deployment);
    *plan->borrowed += shared.support.borrowed;
    return shared.is_accepted ? shared : route;
}

static bool is_refused_in_list(const rx_plan *plan, const rx_tool *tool,
                               const rx_dialect *backend) {
    if (!is_known(tool->schema) || !rx_value_count(tool->schema) ||
        rx_held_of(&plan->rules, plan->body, tool) != RX_HOLDS_ALL) {
        return false;
    }
    rx_arena scratch = {0};
    bool is_refused =
        !rx_route_listed(&scratch, plan, request_of(plan, tool->schema), backend).is_accepted;
    rx_arena_free(&scratch);
    return is_refused;
}

static const rx_tool *first_refused(const rx_plan *plan, const rx_dialect *backend) {
    for (size_t i = 0; i < plan->body->tools.count; i++) {
        if (is_refused_in_list(plan, &plan->body->tools.items[i], backend)) {
            return &plan->body->tools.items[i];
        }
    }
    return NULL;
}

/* A backend that drops what nothing satisfies is then left with no call at all. */
static bool refuses_every_tool(const rx_plan *plan) {
    bool refuses = !plan->body->has_unknown_tools;
    for (size_t i = 0; refuses && i < plan->body->tools.count; i++) {
        const rx_tool *tool = &plan->body->tools.items[i];
        refuses = !tool->is_function ||
                  rx_held_of(&plan->rules, plan->body, tool) != RX_HOLDS_ALL ||
                  is_refused_in_list(plan, tool, plan->backend);
    }
    return refuses;
}

/* The reason that a tool gives by itself names a place that its author can find. */
static const char *rerouted_by(rx_arena *arena, const rx_plan *plan, const char *otherwise) {
    const rx_tool *tool = first_refused(plan, rx_first_choice(plan->target, plan->deployment));
    rx_arena scratch = {0};
    rx_request request = request_of(plan, tool ? tool->schema : NULL);
    const char *own =
        tool ? rx_route_request(&scratch, &request, plan->target, plan->deployment).fallback_reason
             : NULL;
    const char *reason =
        own ? rx_format(arena, "in the tool '%.*s', %s", RX_TEXT_ARGS(tool->name), own)
            : rx_format(arena, "%s", otherwise);
    rx_arena_free(&scratch);
    return reason;
}

static void plan_list(rx_arena *arena, rx_plan *plan) {
    rx_call_list *list = &plan->list;
    *list = rx_list_of_calls(arena, plan->body, plan->rules.kind->nests_schemas);
    if (list->clash) {
        refuse(arena, plan,
               rx_format(arena,
                         "it merges the $defs of all tools, and '%.*s' and '%.*s' define '%.*s' "
                         "differently",
                         RX_TEXT_ARGS(list->clashing[0]->name),
                         RX_TEXT_ARGS(list->clashing[1]->name),
                         RX_TEXT_ARGS(rx_value_text(list->clash))),
               "rename one of the two definitions");
        plan->is_malformed = true;
        return;
    }
    plan->borrowed = RX_NEW(arena, size_t);
    plan->definitions = list->definitions ? rx_index_schemas(arena, list->definitions) : NULL;
    rx_arena scratch = {0};
    rx_request request = request_of(plan, list->schema);
    rx_route whole = rx_route_request(&scratch, &request, plan->target, plan->deployment);
    plan->backend = whole.backend;
    plan->fallback_reason =
        whole.fallback_reason ? rerouted_by(arena, plan, whole.fallback_reason) : NULL;
    const rx_tool *culprit =
        whole.is_accepted && !refuses_every_tool(plan) ? NULL : first_refused(plan, whole.backend);
    if (culprit) {
        blame(arena, plan, culprit);
    } else if (!whole.is_accepted) {
        refuse(arena, plan,
               rx_format(&scratch, "it makes one schema of all its tools, and %s", whole.refusal),
               "write out what the references of its tools lead to");
    }
    rx_arena_free(&scratch);
}

/* Whether the one constraint that is compiled by itself is refused. */
static bool refuses_the_only(const rx_plan *plan, bool *runs_unconstrained) {
    const rx_tool *tool = plan->rules.calls == RX_CALLS_SCHEMA ? plan->body->named : NULL;
    const rx_body_field *answer = plan->discards_answer ? NULL : plan->answer;
    if (!tool && answer && answer->is_broken) {
        return true;
    }
    if (tool ? !is_known(tool->schema) : !answer || !is_known(answer->content)) {
        return false;
    }
    rx_arena scratch = {0};
    rx_request request = tool ? request_of(plan, tool->schema) : request_in(answer);
    rx_route route = rx_route_alone(&scratch, plan, &request, !tool && plan->tags_answer);
    *runs_unconstrained = route.runs_unconstrained;
    rx_arena_free(&scratch);
    return !route.is_accepted;
}

static bool has_several_members(const rx_body *body) {
    size_t count = body->tools.count;
    for (size_t i = 0; i < body->fields.count; i++) {
        count += body->fields.items[i].role == RX_FIELD_CONSTRAINS;
    }
    return count > 1;
}

static void plan_constraint(rx_arena *arena, rx_plan *plan) {
    rx_calls calls = plan->rules.choice == RX_CHOICE_UNKNOWN ? RX_CALLS_FREE : plan->rules.calls;
    if (calls == RX_CALLS_TAG) {
        plan_tag(arena, plan);
    } else if (calls == RX_CALLS_GRAMMAR) {
        plan_grammar(arena, plan);
    } else if (calls == RX_CALLS_SCHEMA &&
               (plan->rules.choice != RX_CHOICE_NAMED || plan->rules.kind->nests_schemas)) {
        plan_list(arena, plan);
    }
    bool runs_unconstrained = false;
    if (plan->is_refused || plan->list.schema || !plan->server ||
        !has_several_members(plan->body) || !refuses_the_only(plan, &runs_unconstrained)) {
        return;
    }
    const rx_tool *tool = calls == RX_CALLS_SCHEMA ? plan->body->named : NULL;
    if (tool) {
        refuse(arena, plan,
               rx_format(arena, "the tool '%.*s' is refused", RX_TEXT_ARGS(tool->name)), NULL);
    } else if (plan->answer && runs_unconstrained) {
        blame_unparsed(arena, plan, plan->answer->name);
    } else if (plan->answer) {
        refuse(arena, plan, rx_format(arena, "its %s is refused", plan->answer->name), NULL);
    }
}

static void check_body(rx_arena *arena, rx_plan *plan) {
    rx_finding refusal = rx_check_fields(arena, plan->server, plan->body, plan->rules.calls);
    if (refusal.rule) {
        plan->refusal = refusal;
        plan->is_refused = true;
    } else if (plan->rules.calls == RX_CALLS_REFUSED) {
        refuse(arena, plan,
               rx_format(arena, "with the tool parser %s, %s takes no such request with tools",
                         plan->rules.parser, plan->server->product),
               "start the server with another tool parser");
    }
    for (size_t i = 0; !plan->is_refused && i < plan->body->tools.count; i++) {
        const rx_tool *tool = &plan->body->tools.items[i];
        const rx_value *part =
            rx_decode_tool(arena, &plan->server->requests.tools, tool->schema).refused;
        const char *reason = part ? rx_why_undecodable(arena, part)
                             : plan->checks_tools
                                 ? rx_tool_refusal(arena, plan->target->hosting, tool->schema)
                                 : NULL;
        if (reason) {
            refuse(arena, plan,
                   rx_format(arena, "in the tool '%.*s', %s", RX_TEXT_ARGS(tool->name), reason),
                   "correct that tool, or leave it out");
        }
    }
    plan->is_malformed = plan->is_refused;
}

/* A field that holds a constraint has this said in the route of that constraint. */
static void note_unread_fields(rx_arena *arena, rx_plan *plan) {
    for (size_t i = 0; i < plan->body->fields.count; i++) {
        const rx_body_field *field = &plan->body->fields.items[i];
        if (!field->content && !rx_reads_field(plan->server, plan->body, field)) {
            RX_PUSH(arena, plan->findings, rx_unread_field(arena, plan->server, plan->body, field));
        }
    }
}

static bool has_api(const rx_server *server, rx_api api) {
    return server && server->requests.fields[api].count;
}

static const rx_body *in_api(rx_arena *arena, const rx_body *body, rx_api api) {
    rx_body *copy = rx_arena_copy(arena, body, 1, sizeof *body);
    copy->api = api;
    return copy;
}

/* The request in the API in which `server` gets it; NULL if it gets none. One in an API that it
 * lacks is meant for another server, unless the application moves from `earlier`, which has it. */
static const rx_body *as_received(rx_arena *arena, const rx_body *body, const rx_server *server,
                                  const rx_server *earlier) {
    if (body && body->api == RX_API_GENERATE && !has_api(server, RX_API_GENERATE)) {
        return server && has_api(earlier, RX_API_GENERATE) ? in_api(arena, body, RX_API_COMPLETIONS)
                                                           : NULL;
    }
    if (!body || body->api == RX_API_GENERATE || !body->may_be_native) {
        return body;
    }
    if (has_api(server, RX_API_NATIVE)) {
        return in_api(arena, body, RX_API_NATIVE);
    }
    return !body->is_native || (server && has_api(earlier, RX_API_NATIVE)) ? body : NULL;
}

const rx_plan *rx_plan_request(rx_arena *arena, const rx_body *body, const rx_dialect *target,
                               rx_deployment deployment) {
    const rx_server *server = target->service ? NULL : rx_server_of(target);
    rx_plan *plan = RX_NEW(arena, rx_plan);
    body = as_received(arena, body, server, deployment.earlier);
    *plan = (rx_plan){.body = body, .target = target, .server = server, .deployment = deployment};
    plan->checks_tools = server && (!body || !server->tool_schemas.apis ||
                                    rx_has_member(server->tool_schemas.apis, body->api));
    plan->answer = server && body ? rx_answer_field(server, body) : NULL;
    if (server && server->requests.tools.default_parser) {
        plan->rules = rx_decide_calls(arena, server, body, plan->answer, deployment);
    }
    if (server && body) {
        settle_answer(plan);
        check_body(arena, plan);
    }
    if (target->service && body) {
        plan->refusal = rx_check_service_request(arena, body, target);
        plan->is_refused = plan->refusal.rule != NULL;
    }
    if (body && !plan->is_refused && rx_dialect_describe(target)->is_backend) {
        note_unread_fields(arena, plan);
        plan_constraint(arena, plan);
    }
    return plan;
}
