#include "server/deployment.h"

#include "base/buffer.h"
#include "base/suggest.h"

/* Takes the next name from `*list`; empty at its end. */
static rx_text take_name(rx_text *list) {
    size_t start = rx_text_skip(*list, 0, ", ");
    size_t end = rx_text_skip_to(*list, start, ", ");
    rx_text name = rx_text_slice(*list, start, end);
    *list = rx_text_slice(*list, end, list->length);
    return name;
}

static rx_text options_of(rx_deployment deployment) {
    return rx_text_of(deployment.options ? deployment.options : "");
}

static const rx_server_option *option_named(const rx_server *server, rx_text name) {
    for (size_t i = 0; i < server->options.count; i++) {
        if (rx_text_is(name, server->options.items[i].name)) {
            return &server->options.items[i];
        }
    }
    return NULL;
}

static const char *parser_fault(rx_arena *arena, const rx_server *server, const char *parser) {
    const rx_tool_rules *rules = &server->requests.tools;
    if (!parser || !rules->default_parser || rx_kind_of_parser(rules, parser)) {
        return NULL;
    }
    rx_suggestion suggestion = {.wanted = rx_text_of(parser)};
    rx_buffer all = {0};
    for (size_t i = 0; i < rules->kinds.count; i++) {
        const rx_strings *parsers = &rules->kinds.items[i].parsers;
        for (size_t j = 0; j < parsers->count; j++) {
            rx_suggest(&suggestion, parsers->items[j]);
            rx_buffer_format(&all, "%s%s", all.length ? ", " : "; it has ", parsers->items[j]);
        }
    }
    const char *listed = rx_buffer_finish(&all, arena).data;
    return rx_format(arena, "%s has no tool parser '%s'%s", server->title, parser,
                     suggestion.best ? rx_suggestion_hint(arena, &suggestion) : listed);
}

/* `hosting` is NULL if any backend will do. */
static const char *option_fault(rx_arena *arena, const rx_server *server, const rx_hosting *hosting,
                                rx_text name) {
    const rx_server_option *option = option_named(server, name);
    if (!option) {
        rx_suggestion suggestion = {.wanted = name};
        for (size_t i = 0; i < server->options.count; i++) {
            rx_suggest(&suggestion, server->options.items[i].name);
        }
        return rx_format(arena, "%s has no option '%.*s'%s", server->title, RX_TEXT_ARGS(name),
                         rx_suggestion_hint(arena, &suggestion));
    }
    const char *backend = !hosting ? NULL : hosting->is_auto ? "auto" : hosting->hosted->name;
    return backend && !rx_strings_contain(&option->backends, rx_text_of(backend))
               ? rx_format(arena, "%s does not start with %s when its backend is %s", server->title,
                           option->name, backend)
               : NULL;
}

static const char *fault_on(rx_arena *arena, const rx_server *server, const rx_hosting *hosting,
                            rx_deployment deployment) {
    /* Nobody starts a hosted API, so the switches are meant for another target. */
    if (hosting && hosting->backends[0]->service) {
        return NULL;
    }
    const char *fault = parser_fault(arena, server, deployment.tool_parser);
    rx_text rest = options_of(deployment);
    for (rx_text name; !fault && (name = take_name(&rest)).length;) {
        fault = option_fault(arena, server, hosting, name);
    }
    if (!fault && deployment.level != RX_LEVEL_AUTO && !server->requests.tools.has_levels) {
        return rx_format(arena, "%s has no strict levels for tools", server->title);
    }
    return fault;
}

static const char *fault_on_any(rx_arena *arena, const rx_registry *registry,
                                rx_deployment deployment) {
    const char *newest = NULL;
    for (size_t i = rx_registry_server_count(registry); i-- > 0;) {
        const char *notice = NULL;
        const rx_dialect *found = rx_registry_find(
            registry, arena, rx_text_of(rx_registry_server_at(registry, i)->id), &notice);
        const char *fault =
            found ? fault_on(arena, found->hosting->server, NULL, deployment) : NULL;
        if (found && !fault) {
            return NULL;
        }
        newest = newest ? newest : fault;
    }
    return newest;
}

const char *rx_deployment_fault(rx_arena *arena, const rx_registry *registry, rx_dialects targets,
                                rx_deployment deployment) {
    if (!deployment.tool_parser && !deployment.options && !deployment.has_level) {
        return NULL;
    }
    bool has_server = false;
    for (size_t i = 0; i < targets.count; i++) {
        const rx_hosting *hosting = targets.items[i]->hosting;
        if (hosting && hosting->server->requests.tools.takes_any_parser) {
            continue; /* the settings are those of another server */
        }
        const char *fault = hosting ? fault_on(arena, hosting->server, hosting, deployment) : NULL;
        if (fault) {
            return fault;
        }
        has_server = has_server || hosting;
    }
    return has_server ? NULL : fault_on_any(arena, registry, deployment);
}

const char *rx_tool_parser_of(const rx_server *server, rx_deployment deployment) {
    const rx_tool_rules *rules = &server->requests.tools;
    return deployment.tool_parser && rx_kind_of_parser(rules, deployment.tool_parser)
               ? deployment.tool_parser
               : rules->default_parser;
}

const char *rx_closing_option(const rx_dialect *backend, rx_deployment deployment) {
    const rx_hosting *hosting = backend->hosting;
    rx_text rest = options_of(deployment);
    for (rx_text name; hosting && (name = take_name(&rest)).length;) {
        const rx_server_option *option = option_named(hosting->server, name);
        if (option && option->effect == RX_OPTION_CLOSES_OBJECTS &&
            rx_strings_contain(&option->backends, rx_text_of(hosting->hosted->name))) {
            return option->name;
        }
    }
    return NULL;
}
