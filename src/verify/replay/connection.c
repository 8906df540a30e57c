#include "verify/replay/connection.h"

#include <stdlib.h>
#include <string.h>

#include "dialect/server.h"

#define OWN_KEY_VARIABLE "RXCOMPAT_API_KEY"
#define MODEL_BYTES "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789._-"

/* The configuration does not count: it lists every target, whichever of them --url is. */
static const char *choose_service(rx_connection *connection, const rx_project *project) {
    rx_dialects targets = project->scopes.working->given.targets;
    for (size_t i = 0; project->options.to.count && i < targets.count; i++) {
        const rx_server *server = rx_server_of(targets.items[i]);
        if (server && server->replay.service.path) {
            if (targets.count > 1) {
                return rx_format(
                    project->arena,
                    "--to %s chooses the API and its key, so it must be the only target",
                    server->name);
            }
            connection->server = (rx_live_server){
                .name = server->name, .product = server->product, .rules = server->replay};
        }
    }
    return NULL;
}

static const char *read_key(rx_connection *connection, rx_arena *arena) {
    const rx_hosted_api *service = rx_hosted_api_of(&connection->server);
    const char *const *names = service ? service->key_variables.items : RX_NAMES(OWN_KEY_VARIABLE);
    connection->key_variable = names[0];
    for (size_t i = 0; i < (service ? service->key_variables.count : 1); i++) {
        const char *key = getenv(names[i]);
        if (key && *key) {
            connection->key_variable = names[i];
            return rx_format(arena, "%s", key);
        }
    }
    return NULL;
}

static void forget_keys_of(const rx_dialect *profile) {
    const rx_server *server = rx_server_of(profile);
    for (size_t i = 0; server && i < server->replay.service.key_variables.count; i++) {
        unsetenv(server->replay.service.key_variables.items[i]);
    }
}

static void forget_keys(const rx_registry *registry) {
    unsetenv(OWN_KEY_VARIABLE);
    for (size_t i = 0; i < rx_registry_count(registry); i++) {
        forget_keys_of(rx_registry_at(registry, i));
    }
    for (size_t i = 0; i < rx_registry_server_count(registry); i++) {
        forget_keys_of(rx_registry_server_profile(registry, i));
    }
}

static const char *take_hosted_model(rx_connection *connection, const rx_project *project) {
    const char *model = project->options.model;
    if (!model || !*model) {
        return "name the model of a hosted API with --model";
    }
    if (strstr(connection->server.rules.service.path, "$model")) {
        model += rx_text_starts_with(rx_text_of(model), "models/") ? strlen("models/") : 0;
        if (model[strspn(model, MODEL_BYTES)] || !model[strspn(model, ".")]) {
            return "--model goes into the path, so it may hold only ASCII letters, digits and . _ "
                   "-";
        }
    }
    connection->raw_model = model;
    connection->raw_revision = project->options.revision;
    return NULL;
}

static const char *choose_model(rx_connection *connection, const rx_project *project,
                                const rx_server_facts *facts) {
    const rx_config *config = &project->scopes.working->config;
    const char *model = project->options.model ? project->options.model : config->model;
    /* The configured revision is that of the configured model. */
    bool is_other = model && config->model && strcmp(model, config->model) != 0;
    connection->raw_revision =
        project->options.revision || is_other ? project->options.revision : config->revision;
    connection->raw_model =
        !model && facts->raw_models.count == 1 ? facts->raw_models.items[0] : model;
    if (connection->raw_model) {
        return NULL;
    }
    rx_buffer message = {0};
    rx_buffer_add_string(&message, "name a model with --model; the server lists");
    for (size_t i = 0; i < facts->raw_models.count; i++) {
        rx_buffer_format(&message, "%s %s", i ? "," : "",
                         rx_endpoint_hide_string(connection->endpoint, project->arena,
                                                 facts->raw_models.items[i]));
    }
    rx_buffer_add_string(&message, facts->raw_models.count ? "" : " none");
    return rx_buffer_finish(&message, project->arena).data;
}

const char *rx_connect(rx_connection *connection, const rx_project *project) {
    rx_arena *arena = project->arena;
    const char *error = choose_service(connection, project);
    if (error) {
        return error;
    }
    const rx_hosted_api *service = rx_hosted_api_of(&connection->server);
    const char *key = read_key(connection, arena);
    forget_keys(project->finder.registry);
    forget_keys(project->scopes.working->config.finder->registry);
    connection->endpoint = rx_endpoint_open(arena, connection->url, service, key,
                                            connection->seconds, connection->cancelled, &error);
    if (!connection->endpoint) {
        return error;
    }
    if (service) {
        return take_hosted_model(connection, project);
    }
    rx_server_facts facts = rx_endpoint_describe(connection->endpoint, arena);
    if (facts.failure) {
        return rx_format(arena, "%s%s", facts.failure,
                         facts.wants_key ? "; the key is read from " OWN_KEY_VARIABLE
                                           ", and that of a hosted API only if --to names it"
                                         : "");
    }
    connection->server =
        rx_recognise_server(connection->endpoint, arena, project->finder.registry, facts.raw_owner);
    connection->owner = facts.owner;
    return choose_model(connection, project, &facts);
}
