/* Reads the `server` of a profile, on top of the one that it extends. */
#include <string.h>

#include "dialect/loader.h"
#include "dialect/version.h"

static const char form_names[] =
    "regex schema choice json_object ebnf plain-lark lark tag-list tag-format";
const char rx_tokenizer_names[] = "other mistral tekken";

static const rx_field server_fields[] = {
    RX_FIELD(rx_server, product, STRING, NULL),
    RX_FIELD(rx_server, flag, STRING, NULL),
    RX_FIELD(rx_server, field_help, STRING, NULL),
    RX_FIELD(rx_server, ignored_fields, STRINGS, NULL),
    RX_FIELD(rx_server, special_tokens, STRINGS, NULL),
    RX_FIELD(rx_server, max_depth, NUMBER, NULL),
    RX_FIELD(rx_server, refuses_nul, FLAG, NULL),
    RX_FIELD(rx_server, refuses_nul_in_schemas, FLAG, NULL),
    RX_FIELD(rx_server, default_backend, STRING, NULL),
    RX_OTHER_FIELD("checked_keywords"),
    RX_OTHER_FIELD("tool_schemas"),
    RX_FIELD(rx_server, runs_unparsed, FLAG, NULL),
    RX_FIELD(rx_server, mixing, CHOICE, "miscompiled refused served"),
    RX_FIELD(rx_server, refused_if_empty, CHOICES, form_names),
    RX_OTHER_FIELD("fields"),
    RX_OTHER_FIELD("refusals"),
    RX_OTHER_FIELD("ignores"),
    RX_OTHER_FIELD("removed_properties"),
    RX_OTHER_FIELD("tools"),
    RX_OTHER_FIELD("options"),
    RX_OTHER_FIELD("lists"),
    RX_OTHER_FIELD("backend"),
    RX_OTHER_FIELD("backends"),
    RX_OTHER_FIELD("auto"),
    RX_OTHER_FIELD("fixed"),
    RX_OTHER_FIELD("replay"),
    RX_FIELD(rx_server, answers_need_strict, FLAG, NULL),
    RX_OTHER_FIELD("custom_tools"),
    {0},
};

static const rx_field hosted_fields[] = {
    RX_FIELD(rx_hosted, version, STRING, NULL),
    RX_FIELD(rx_hosted, option, STRING, NULL),
    RX_FIELD(rx_hosted, failure, STRING, NULL),
    RX_FIELD(rx_hosted, parser, STRING, NULL),
    RX_FIELD(rx_hosted, splits_characters, FLAG, NULL),
    RX_FIELD(rx_hosted, refuses_context, FLAG, NULL),
    RX_FIELD(rx_hosted, anchors_after, CHOICE, "possible certain"),
    RX_FIELD(rx_hosted, refuses_breaks_in_choices, FLAG, NULL),
    RX_FIELD(rx_hosted, never_forces_tags, FLAG, NULL),
    RX_FIELD(rx_hosted, loses_tag_schemas, FLAG, NULL),
    RX_FIELD(rx_hosted, fills_tag_schemas, FLAG, NULL),
    RX_FIELD(rx_hosted, refuses_token_names, FLAG, NULL),
    RX_FIELD(rx_hosted, reads_at_least_one, FLAG, NULL),
    RX_FIELD(rx_hosted, guesses_syntax, CHOICE,
             "as-written by-definition-sign by-start-rule first-that-parses"),
    RX_FIELD(rx_hosted, converts_lark, FLAG, NULL),
    {"refused_requests", RX_FIELD_CHOICES, offsetof(rx_hosted, refused_forms), form_names},
    RX_FIELD(rx_hosted, refused_tokenizers, CHOICES, rx_tokenizer_names),
    RX_FIELD(rx_hosted, blind_tokenizers, CHOICES, rx_tokenizer_names),
    RX_OTHER_FIELD("checks"),
    {0},
};

static const rx_field check_fields[] = {
    RX_FIELD(rx_schema_check, reason, STRING, NULL),
    RX_OTHER_FIELD("when"),
    {0},
};

static const rx_field tool_schema_fields[] = {
    RX_FIELD(rx_tool_schema_rules, parser, STRING, NULL),
    RX_FIELD(rx_tool_schema_rules, apis, CHOICES, rx_api_names),
    RX_OTHER_FIELD("type_names"),
    RX_OTHER_FIELD("checks"),
    {0},
};

static const rx_field step_fields[] = {
    RX_FIELD(rx_auto_step, backend, STRING, NULL),
    RX_FIELD(rx_auto_step, falls_back, FLAG, NULL),
    {"requests", RX_FIELD_CHOICES, offsetof(rx_auto_step, forms), form_names},
    RX_FIELD(rx_auto_step, tokenizers, CHOICES, rx_tokenizer_names),
    RX_OTHER_FIELD("when"),
    {0},
};

static void load_check(rx_loader *loader, const rx_value *map, const rx_word_lists *lists,
                       rx_schema_check *check) {
    const rx_value *when = rx_value_get(map, "when");
    rx_load_fields(loader, map, check_fields, check);
    check->condition = when ? rx_load_condition(loader, when, lists) : check->condition;
    if (!check->reason || !check->condition.count) {
        rx_load_fail(loader, map, "a check needs 'when' and 'reason'");
    }
}

static void load_checks(rx_loader *loader, const rx_value *map, const rx_word_lists *lists,
                        rx_schema_checks *checks) {
    RX_OWN(loader->arena, *checks);
    for (size_t i = 0, count = rx_load_member_count(loader, map); i < count; i++) {
        const char *name = rx_load_key(loader, map, i);
        size_t at = 0;
        RX_FIND_OR_ADD(loader->arena, *checks, rx_schema_check, name, at);
        if (rx_value_is(rx_value_at(map, i), RX_VALUE_NULL)) {
            RX_REMOVE(*checks, at);
        } else {
            load_check(loader, rx_value_at(map, i), lists, &checks->items[at]);
        }
    }
}

static void load_hosted(rx_loader *loader, const rx_value *map, const rx_word_lists *lists,
                        rx_hosted *hosted) {
    rx_load_fields(loader, map, hosted_fields, hosted);
    load_checks(loader, rx_value_get(map, "checks"), lists, &hosted->checks);
    if (rx_value_get(map, "parser")) {
        loader->expect(loader, rx_value_get(map, "parser"));
    }
    if (hosted->version && !rx_is_version(hosted->version)) {
        rx_load_fail(loader, map, "'%s' is not a version", hosted->version);
    }
    if (hosted->refuses_context && !hosted->parser) {
        rx_load_fail(loader, map, "'refuses_context' needs a 'parser'");
    }
}

static void load_tool_schemas(rx_loader *loader, const rx_value *map, rx_server *server) {
    rx_tool_schema_rules *rules = &server->tool_schemas;
    rx_load_fields(loader, map, tool_schema_fields, rules);
    rx_load_word_lists(loader, rx_value_get(map, "type_names"), &rules->type_names);
    load_checks(loader, rx_value_get(map, "checks"), &server->lists, &rules->checks);
    if (rx_value_get(map, "parser")) {
        loader->expect(loader, rx_value_get(map, "parser"));
    }
}

static void load_backends(rx_loader *loader, const rx_value *map, rx_server *server) {
    RX_OWN(loader->arena, server->backends);
    for (size_t i = 0, count = rx_load_member_count(loader, map); i < count; i++) {
        const char *name = rx_load_key(loader, map, i);
        size_t at = rx_hosted_index(server, name);
        if (at == server->backends.count) {
            RX_PUSH(loader->arena, server->backends, (rx_hosted){.name = name, .option = name});
        }
        if (rx_value_is(rx_value_at(map, i), RX_VALUE_NULL)) {
            RX_REMOVE(server->backends, at);
        } else {
            loader->expect(loader, rx_value_key_at(map, i));
            load_hosted(loader, rx_value_at(map, i), &server->lists, &server->backends.items[at]);
        }
    }
}

static void load_steps(rx_loader *loader, const rx_value *list, const rx_word_lists *lists,
                       rx_auto_steps *steps) {
    if (!list) {
        return;
    }
    *steps = (rx_auto_steps){0};
    rx_auto_step step = {.falls_back = true};
    for (size_t i = 0, count = rx_load_item_count(loader, list); i < count; i++) {
        const rx_value *map = rx_value_at(list, i);
        step = (rx_auto_step){0};
        rx_load_fields(loader, map, step_fields, &step);
        if (!step.backend) {
            rx_load_fail(loader, map, "a step needs a 'backend'");
        }
        step.condition = rx_load_condition(loader, rx_value_get(map, "when"), lists);
        RX_PUSH(loader->arena, *steps, step);
    }
    if (step.forms || step.tokenizers || step.condition.count || step.falls_back) {
        rx_load_fail(loader, list, "the last step must have a 'backend' and nothing else");
    }
}

static void check_steps(rx_loader *loader, const rx_value *map, const rx_server *server,
                        const rx_auto_steps *steps) {
    for (size_t i = 0; i < steps->count; i++) {
        if (rx_hosted_index(server, steps->items[i].backend) == server->backends.count) {
            rx_load_fail(loader, map, "a step names '%s', which is not among the 'backends'",
                         steps->items[i].backend);
        }
    }
}

/* What a server has whether or not its backends are others. `parent` may be NULL. */
static rx_server *load_common(rx_loader *loader, const rx_value *map, const rx_server *parent,
                              rx_dialect_info *info) {
    rx_server *server = RX_NEW(loader->arena, rx_server);
    *server = parent ? *parent : (rx_server){.product = info->name};
    server->version = info->version;
    rx_load_fields(loader, map, server_fields, server);
    rx_load_word_lists(loader, rx_value_get(map, "lists"), &server->lists);
    rx_load_request_rules(loader, map, server);
    rx_load_replay_rules(loader, rx_value_get(map, "replay"), info->name, server);
    const rx_value *checked = rx_value_get(map, "checked_keywords");
    server->checked_keywords =
        checked ? rx_load_word_list(loader, checked, &server->lists) : server->checked_keywords;
    info->title = server->title =
        info->version ? rx_format(loader->arena, "%s %s", server->product, info->version)
                      : server->product;
    return server;
}

void rx_load_own_server(rx_loader *loader, const rx_value *root, rx_dialect *dialect) {
    const rx_value *map = rx_value_get(root, "server");
    const rx_hosting *parent = dialect->hosting;
    if (!map && !parent) {
        return;
    }
    rx_refuse_keys(
        loader, map,
        RX_NAMES("backends", "auto", "fixed", "flag", "mixing", "default_backend", "tool_schemas"));
    rx_server *server = load_common(loader, map, parent ? parent->server : NULL, &dialect->info);
    const rx_value *custom = rx_value_get(map, "custom_tools");
    if (custom) {
        server->custom_tools = loader->find(loader, custom, rx_load_text(loader, custom));
        if (server->custom_tools->kind != RX_PROFILE_BACKEND || server->custom_tools->hosting) {
            rx_load_fail(loader, custom, "expected a backend that is no server");
        }
    }
    if (dialect->info.evidence == RX_EVIDENCE_DOCUMENTS) {
        rx_refuse_keys(loader, map, RX_NAMES("fields", "refusals", "ignores", "tools", "backend"));
    }
    rx_hosted hosted = parent ? *parent->hosted : (rx_hosted){0};
    hosted.name = hosted.option = dialect->info.name;
    load_hosted(loader, rx_value_get(map, "backend"), &server->lists, &hosted);
    server->backends.items = rx_arena_copy(loader->arena, &hosted, 1, sizeof hosted);
    server->backends.count = server->backends.capacity = 1;
    server->steps = (rx_auto_steps){0};
    RX_PUSH(loader->arena, server->steps, (rx_auto_step){.backend = hosted.name});
    const rx_dialect **backends = RX_NEW(loader->arena, const rx_dialect *);
    *backends = dialect;
    rx_hosting hosting = {server, server->backends.items, NULL, backends, false, NULL};
    dialect->hosting = rx_arena_copy(loader->arena, &hosting, 1, sizeof hosting);
    dialect->info.is_own_server = true;
}

void rx_load_server(rx_loader *loader, const rx_value *root, rx_dialect *dialect) {
    const rx_value *map = rx_value_get(root, "server");
    rx_dialect_info *info = &dialect->info;
    rx_refuse_keys(loader, map, RX_NAMES("backend"));
    rx_server *server = load_common(loader, map, dialect->server, info);
    dialect->server = server;
    load_backends(loader, rx_value_get(map, "backends"), server);
    load_steps(loader, rx_value_get(map, "auto"), &server->lists, &server->steps);
    load_steps(loader, rx_value_get(map, "fixed"), &server->lists, &server->fixed_steps);
    load_tool_schemas(loader, rx_value_get(map, "tool_schemas"), server);
    if (rx_value_get(map, "default_backend")) {
        rx_refuse_keys(loader, map, RX_NAMES("auto", "fixed"));
        server->steps = server->fixed_steps = (rx_auto_steps){0};
        RX_PUSH(loader->arena, server->steps, (rx_auto_step){.backend = server->default_backend});
    } else if (rx_value_get(map, "auto")) {
        server->default_backend = NULL;
    }
    info->has_auto = !server->default_backend;
    check_steps(loader, map, server, &server->steps);
    check_steps(loader, map, server, &server->fixed_steps);
    if (!server->flag || server->steps.count == 0) {
        rx_load_fail(loader, map ? map : root,
                     "'server' needs 'flag' and 'auto' or 'default_backend'");
    }
    for (size_t i = 0; i < server->backends.count; i++) {
        const rx_hosted *hosted = &server->backends.items[i];
        RX_PUSH(loader->arena, info->backends,
                hosted->version ? rx_format(loader->arena, "%s@%s", hosted->name, hosted->version)
                                : hosted->name);
    }
}
