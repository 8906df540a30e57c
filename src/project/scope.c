#include "project/scope.h"

#include "project/filesystem/path.h"
#include "project/include_check.h"

static const char *const file_names[] = {".rxcompat.yaml", ".rxcompat.yml", NULL};
/* Stands in the table for a scope that could not be made. */
static const rx_scope faulty;

static const char *default_targets(rx_dialect_finder *finder, rx_dialects *list) {
    if (!finder->pinned_server) {
        return rx_finder_find_list(finder, RX_DEFAULT_TARGETS, list);
    }
    const char *error = NULL;
    const rx_dialect *server = rx_finder_find(finder, rx_text_of(finder->pinned_server), &error);
    size_t count = 0;
    const rx_dialect *const *backends = server ? rx_server_backends(server, &count) : NULL;
    for (size_t i = 0; i < count; i++) {
        if (!backends[i]->hosting->hosted->failure) {
            RX_PUSH(finder->arena, *list, backends[i]);
        }
    }
    return error;
}

/* Returns NULL, or what is wrong. */
static const char *apply_options(rx_scope *scope, const rx_project_options *options) {
    rx_dialect_finder *finder = scope->config.finder;
    rx_settings *defaults = &scope->config.settings;
    const char *error = NULL;
    if (options->from) {
        scope->given.source = rx_finder_find(finder, rx_text_of(options->from), &error);
        if (error) {
            return rx_format(finder->arena, "--from: %s", error);
        }
    }
    if (!defaults->targets.count && !options->to.count) {
        defaults->has_default_targets = true;
        error = default_targets(finder, &defaults->targets);
    }
    for (size_t i = 0; i < options->to.count && !error; i++) {
        error = rx_finder_find_list(finder, options->to.items[i], &scope->given.targets);
    }
    if (!defaults->fail_on.is_set) {
        defaults->fail_on = (rx_level_choice){true, RX_SEVERITY_WARNING};
    }
    scope->given.auto_policy = options->auto_policy;
    scope->given.tokenizer = options->tokenizer;
    scope->given.strict_level = options->strict_level;
    scope->given.sdk = options->sdk;
    scope->given.tool_parser = options->tool_parser;
    scope->given.server_options = options->server_options;
    scope->given.all_models = (rx_choice){options->all_models, options->all_models};
    scope->given.fail_on = options->fail_on;
    return error ? rx_format(finder->arena, "--to: %s", error) : NULL;
}

/* `path` is NULL for the scope of no file. */
static const rx_scope *make_scope(rx_scopes *scopes, const char *path) {
    rx_scope *scope = RX_NEW(scopes->finder->arena, rx_scope);
    scope->config.finder = scopes->finder;
    bool valid = !path || rx_config_read(&scope->config, path, scopes->options, scopes->log);
    const char *error = valid ? apply_options(scope, scopes->options) : NULL;
    if (error) {
        rx_log_error(scopes->log, (rx_input_error){.cause = error});
    }
    scopes->failed = scopes->failed || !valid || error;
    return valid && !error ? scope : &faulty;
}

const char *rx_config_file_in(rx_arena *arena, const char *directory) {
    for (const char *const *name = file_names; *name; name++) {
        if (rx_directory_has(directory, *name)) {
            const char *path = rx_path_join(arena, directory, *name);
            const char *shorter = rx_path_below(rx_path_absolute(arena, "."), path);
            return shorter ? shorter : path;
        }
    }
    return NULL;
}

static const rx_scope *scope_in(rx_scopes *scopes, rx_arena *scratch, const char *directory) {
    if (!directory) {
        scopes->bare = scopes->bare ? scopes->bare : make_scope(scopes, NULL);
        return scopes->bare;
    }
    const rx_scope *scope = rx_text_map_get(&scopes->by_directory, rx_text_of(directory));
    if (!scope) {
        const char *file = rx_config_file_in(scratch, directory);
        scope = file ? make_scope(scopes, file)
                     : scope_in(scopes, scratch, rx_path_parent(scratch, directory));
        rx_text_map_put(scopes->finder->arena, &scopes->by_directory, rx_text_of(directory),
                        (void *)scope);
    }
    return scope;
}

static bool searches(const rx_scopes *scopes) {
    return !scopes->options->config && !scopes->options->no_config;
}

bool rx_scopes_open(rx_scopes *scopes) {
    rx_arena *arena = scopes->finder->arena;
    scopes->working = searches(scopes) ? scope_in(scopes, arena, rx_path_absolute(arena, "."))
                                       : make_scope(scopes, scopes->options->config);
    return !scopes->failed;
}

const rx_scope *rx_scope_of(rx_scopes *scopes, const char *path) {
    if (!path || !searches(scopes)) {
        return scopes->working;
    }
    rx_arena scratch = {0};
    const rx_scope *scope = scope_in(scopes, &scratch, rx_path_parent(&scratch, path));
    rx_arena_free(&scratch);
    return scope == &faulty ? NULL : scope;
}

/* NULL if no list of paths can speak of `path`. */
static const char *relative_path(const rx_scope *scope, const char *path) {
    return path && scope->config.directory ? rx_path_below(scope->config.directory, path) : NULL;
}

/* Once for each configuration, and only when its `include` leaves out a file. */
static void check_include(rx_scopes *scopes, const rx_config *config) {
    rx_arena *arena = scopes->finder->arena;
    rx_input_error error = config->include_place;
    if (rx_text_map_put(arena, &scopes->checked_includes, rx_text_of(config->directory), NULL) &&
        (error.cause = rx_include_fault(arena, config))) {
        scopes->failed = true;
        rx_log_error(scopes->log, error);
    }
}

bool rx_scope_includes(rx_scopes *scopes, const rx_scope *scope, const char *path,
                       bool is_directory) {
    const rx_config *config = &scope->config;
    const char *relative = relative_path(scope, path);
    if (!relative || (is_directory && rx_globs_have_negation(&config->exclude))) {
        return true;
    }
    if (rx_globs_cover(&config->exclude, relative, is_directory)) {
        return false;
    }
    bool is_included =
        is_directory || !config->include.count || rx_globs_cover(&config->include, relative, false);
    if (!is_included) {
        check_include(scopes, config);
    }
    return is_included;
}

static void overlay(rx_settings *settings, const rx_settings *later) {
    settings->has_default_targets = settings->has_default_targets && !later->targets.count;
    settings->targets = later->targets.count ? later->targets : settings->targets;
    settings->source = later->source ? later->source : settings->source;
    settings->fail_on = later->fail_on.is_set ? later->fail_on : settings->fail_on;
    settings->auto_policy = later->auto_policy.is_set ? later->auto_policy : settings->auto_policy;
    settings->tokenizer = later->tokenizer.is_set ? later->tokenizer : settings->tokenizer;
    settings->strict_level =
        later->strict_level.is_set ? later->strict_level : settings->strict_level;
    settings->sdk = later->sdk.is_set ? later->sdk : settings->sdk;
    settings->all_models = later->all_models.is_set ? later->all_models : settings->all_models;
    settings->tool_parser = later->tool_parser ? later->tool_parser : settings->tool_parser;
    settings->server_options =
        later->server_options ? later->server_options : settings->server_options;
    for (size_t i = 0; i < RX_RULE_COUNT; i++) {
        settings->rules[i] = later->rules[i].is_set ? later->rules[i] : settings->rules[i];
    }
}

bool rx_scope_can_deploy(rx_scopes *scopes, const rx_scope *scope, const rx_settings *settings) {
    rx_arena scratch = {0};
    const char *fault = rx_deployment_fault(&scratch, scope->config.finder->registry,
                                            settings->targets, rx_deployment_of(settings));
    if (fault &&
        rx_text_map_put(scopes->finder->arena, &scopes->told_faults, rx_text_of(fault), NULL)) {
        rx_log_error(scopes->log, (rx_input_error){.cause = fault});
    }
    scopes->failed = scopes->failed || fault;
    rx_arena_free(&scratch);
    return !fault;
}

rx_settings rx_scope_settings(const rx_scope *scope, const char *path) {
    rx_settings settings = scope->config.settings;
    const char *relative = relative_path(scope, path);
    for (size_t i = 0; relative && i < scope->config.overrides.count; i++) {
        const rx_override *override = &scope->config.overrides.items[i];
        if (rx_globs_cover(&override->paths, relative, false)) {
            overlay(&settings, &override->settings);
        }
    }
    overlay(&settings, &scope->given);
    return settings;
}
