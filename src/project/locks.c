#include "project/locks.h"

#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "project/filesystem/path.h"
#include "project/lock/format.h"
#include "project/lock_path.h"

#define LOCK_NAME "rxcompat.lock"
#define NO_CONFIG "none"

static rx_arena *arena_of(const rx_locks *locks) {
    return locks->scopes->log->arena;
}

static void load(rx_locks *locks, rx_lock_site *site) {
    rx_input_error error;
    site->file = rx_source_file_load(arena_of(locks), site->name, &error);
    site->is_faulty =
        !site->file || !rx_lock_read(arena_of(locks), site->file, &site->lock, &error);
    if (site->is_faulty) {
        rx_log_error(locks->scopes->log, error);
        locks->scopes->failed = true;
    }
}

static rx_lock_site *site_at(rx_locks *locks, const char *path) {
    rx_arena *arena = arena_of(locks);
    const char *absolute = rx_path_absolute(arena, path);
    rx_lock_site *site = rx_text_map_get(&locks->by_path, rx_text_of(absolute));
    if (!site) {
        site = RX_NEW(arena, rx_lock_site);
        site->name = rx_lock_path_to(arena, rx_path_absolute(arena, "."), absolute).data;
        site->directory = rx_path_parent(arena, absolute);
        rx_text_map_put(arena, &locks->by_path, rx_text_of(absolute), site);
        bool must_exist = locks->scopes->options->lock && locks->use != RX_LOCK_AS_OUTPUT;
        /* A broken link is a lock that was meant to be read. */
        if (must_exist || lstat(absolute, &(struct stat){0}) == 0) {
            load(locks, site);
        }
    }
    return site;
}

static rx_lock_site *nearest(rx_locks *locks, const char *directory) {
    static rx_lock_site none;
    if (!directory) {
        return NULL;
    }
    rx_lock_site *site = rx_text_map_get(&locks->by_directory, rx_text_of(directory));
    if (!site) {
        site = rx_directory_has(directory, LOCK_NAME)
                   ? site_at(locks, rx_path_join(arena_of(locks), directory, LOCK_NAME))
                   : nearest(locks, rx_path_parent(arena_of(locks), directory));
        rx_text_map_put(arena_of(locks), &locks->by_directory, rx_text_of(directory),
                        site ? site : &none);
    }
    return site == &none ? NULL : site;
}

static rx_lock_site *site_of(rx_locks *locks, const rx_scope *scope, const char *path) {
    const char *named =
        locks->scopes->options->lock ? locks->scopes->options->lock : scope->config.lock;
    if (named) {
        return site_at(locks, named);
    }
    rx_arena scratch = {0};
    rx_lock_site *site = nearest(locks, rx_path_parent(&scratch, path));
    rx_arena_free(&scratch);
    return site;
}

/* As for a file in `path`, if that is a directory. */
static rx_lock_site *site_for_operand(rx_locks *locks, const char *path) {
    const char *inside = rx_format(arena_of(locks), "%s/.", path);
    const char *absolute = rx_path_absolute(arena_of(locks), path);
    absolute =
        access(inside, F_OK) == 0 ? rx_path_join(arena_of(locks), absolute, LOCK_NAME) : absolute;
    const rx_scope *scope = rx_scope_of(locks->scopes, absolute);
    return scope ? site_of(locks, scope, absolute) : NULL;
}

/* NULL if no input has a place. What a program emits has that of the working directory. */
static const char *first_path(const rx_project_options *options) {
    bool has_export = false;
    for (size_t i = 0; i < options->operands.count; i++) {
        rx_operand operand = options->operands.items[i];
        const char *path = strcmp(operand.text, "-") == 0 ? options->stdin_filename : operand.text;
        if (rx_operand_is_path(operand) && path) {
            return path;
        }
        has_export = has_export || operand.exported;
    }
    return options->operands.count && !has_export ? NULL : ".";
}

static rx_lock_site *find_home(rx_locks *locks) {
    rx_lock_site *site = site_for_operand(locks, first_path(locks->scopes->options));
    site = site ? site : site_for_operand(locks, ".");
    if (site || locks->use != RX_LOCK_AS_OUTPUT) {
        return site;
    }
    const char *beside =
        locks->scopes->options->config ? NULL : locks->scopes->working->config.directory;
    return site_at(locks, rx_path_join(arena_of(locks), beside ? beside : ".", LOCK_NAME));
}

/* NULL if none is recorded, or if it is gone. */
static const char *recorded_path(rx_locks *locks, rx_text path) {
    const char *found = rx_lock_path_from(arena_of(locks), locks->home->directory, path);
    if (path.length && access(found, F_OK) != 0) {
        rx_log_notice(locks->scopes->log, "%s was made with %s, which is gone", locks->home->name,
                      found);
        return NULL;
    }
    return path.length ? found : NULL;
}

/* Those that decide how a run is opened. Returns whether there was any. */
static bool complete_options(rx_locks *locks, rx_project_options *options) {
    const rx_lock_options *recorded = &locks->home->lock.options;
    const rx_project_options given = *options;
    if (!given.pins && !locks->scopes->working->config.finder->has_pins) {
        options->pins = recorded_path(locks, recorded->pins);
    }
    if (!given.config && !given.no_config) {
        options->no_config = rx_text_is(recorded->config, NO_CONFIG);
        options->config = options->no_config ? NULL : recorded_path(locks, recorded->config);
    }
    if (!given.context_given && recorded->context.length) {
        rx_context_from_name(recorded->context, &options->context);
    }
    for (size_t i = 0; !given.dialect_directories.count && i < recorded->dialect_dirs.count; i++) {
        const char *directory = recorded_path(locks, recorded->dialect_dirs.items[i]);
        if (directory) {
            RX_PUSH(arena_of(locks), options->dialect_directories, directory);
        }
    }
    return options->pins != given.pins || options->config != given.config ||
           options->no_config != given.no_config || options->context != given.context ||
           options->dialect_directories.count != given.dialect_directories.count;
}

bool rx_locks_open(rx_locks *locks, rx_project_options *options) {
    if (options->no_lock || !first_path(options)) {
        locks->use = RX_LOCK_UNUSED;
    }
    locks->home = locks->use ? find_home(locks) : NULL;
    return locks->home && !locks->scopes->failed && complete_options(locks, options);
}

static void complete_choice(rx_choice *choice, const char *const *names, rx_text recorded) {
    *choice = choice->is_set ? *choice : rx_choice_named(names, recorded);
}

/* Returns NULL, or what is wrong. */
static const char *complete_settings(const rx_scope *scope, const rx_lock_options *recorded,
                                     rx_settings *settings) {
    rx_dialect_finder *finder = scope->config.finder;
    const char *error = NULL;
    complete_choice(&settings->auto_policy, rx_auto_policy_choices, recorded->auto_policy);
    complete_choice(&settings->tokenizer, rx_tokenizer_choices, recorded->tokenizer);
    complete_choice(&settings->strict_level, rx_strict_level_choices, recorded->strict_level);
    complete_choice(&settings->sdk, rx_sdk_choices, recorded->sdk);
    if (!settings->all_models.is_set && recorded->all_models) {
        settings->all_models = (rx_choice){true, true};
    }
    if (!settings->tool_parser && recorded->tool_parser.length) {
        settings->tool_parser = recorded->tool_parser.data;
    }
    if (!settings->server_options && recorded->server_options.length) {
        settings->server_options = recorded->server_options.data;
    }
    if (!settings->source && recorded->from.length) {
        settings->source = rx_finder_find(finder, recorded->from, &error);
    }
    /* Pins choose the versions that the names leave open. */
    const rx_texts *names =
        recorded->resolved.count && !finder->has_pins ? &recorded->resolved : &recorded->to;
    if (settings->has_default_targets && names->count) {
        settings->targets = (rx_dialects){0};
        for (size_t i = 0; !error && i < names->count; i++) {
            error = rx_finder_find_list(finder, names->items[i].data, &settings->targets);
        }
    }
    return error;
}

static bool is_left_out(rx_locks *locks, rx_lock_site *site, const char *path) {
    if (site != locks->home && !site->is_announced && site->file) {
        rx_log_notice(locks->scopes->log, "left out the files that belong to %s", site->name);
        site->is_announced = true;
    }
    return site != locks->home || rx_text_map_get(&locks->by_path, rx_text_of(path));
}

/* Returns whether the lock, which may be NULL, is sound. */
static bool take_settings(rx_locks *locks, rx_lock_site *site, const rx_scope *scope,
                          rx_settings *settings) {
    const char *error =
        !site || site->is_faulty ? NULL : complete_settings(scope, &site->lock.options, settings);
    if (error) {
        rx_log_error(locks->scopes->log, (rx_input_error){.path = site->name, .cause = error});
        site->is_faulty = locks->scopes->failed = true;
    }
    return !site || !site->is_faulty;
}

bool rx_locks_enter_home(rx_locks *locks, const rx_scope *scope, rx_settings *settings,
                         rx_lock_site **found) {
    *found = locks->home;
    return take_settings(locks, locks->home, scope, settings);
}

bool rx_locks_enter(rx_locks *locks, const rx_scope *scope, const char *path, rx_settings *settings,
                    rx_lock_site **found) {
    rx_lock_site *site = path && locks->use ? site_of(locks, scope, path) : NULL;
    site = *found = site || !path ? site : locks->home;
    bool is_sound = take_settings(locks, site, scope, settings);
    if (!site || !is_sound || locks->use != RX_LOCK_AS_OUTPUT) {
        return is_sound;
    }
    if (is_left_out(locks, site, path)) {
        return false;
    }
    rx_text_map_put(arena_of(locks), &locks->entered, rx_text_of(path), site);
    return true;
}

const rx_scope *rx_locks_home_scope(rx_locks *locks) {
    return rx_scope_of(locks->scopes, rx_path_absolute(arena_of(locks), locks->home->name));
}

static rx_text path_to_record(rx_locks *locks, const char *path) {
    return path && !rx_lock_is_stream(path)
               ? rx_lock_path_to(arena_of(locks), locks->home->directory, path)
               : rx_text_of("");
}

static rx_text choice_to_record(rx_choice choice, const char *const *names, rx_text recorded) {
    return choice.is_set ? rx_text_of(names[choice.index]) : recorded;
}

static void record_targets(rx_locks *locks, const rx_scope *scope, rx_lock_options *recorded) {
    const rx_project_options *options = locks->scopes->options;
    const rx_dialect_finder *finder = scope->config.finder;
    rx_settings settings = rx_scope_settings(scope, NULL);
    bool is_exact = !complete_settings(scope, recorded, &settings) &&
                    (options->to.count || settings.has_default_targets);
    if (!settings.has_default_targets) {
        recorded->to = (rx_texts){0};
    }
    for (size_t i = 0; i < options->to.count; i++) {
        RX_PUSH(arena_of(locks), recorded->to, rx_text_of(options->to.items[i]));
    }
    rx_texts resolved = {0};
    for (size_t i = 0; i < settings.targets.count; i++) {
        rx_text id = rx_text_of(rx_dialect_describe(settings.targets.items[i])->id);
        is_exact = is_exact && !rx_text_map_get(&finder->stand_ins, id);
        RX_PUSH(arena_of(locks), resolved, id);
    }
    recorded->resolved = is_exact ? resolved : (rx_texts){0};
}

/* A glob with a slash inside starts at the working directory, and in the lock at the lock's. */
static rx_text glob_to_record(rx_locks *locks, const char *written) {
    rx_arena *arena = arena_of(locks);
    rx_globs parsed = {0};
    rx_globs_add_path(arena, &parsed, rx_text_of(written));
    const rx_glob *glob = parsed.items;
    if (!parsed.count || !glob->anchored ||
        strcmp(rx_path_absolute(arena, "."), locks->home->directory) == 0) {
        return rx_text_of(written);
    }
    return rx_text_of(rx_format(arena, "%s/%s%s", glob->negated ? "!" : "",
                                rx_lock_path_to(arena, locks->home->directory, glob->text).data,
                                glob->only_directories ? "/" : ""));
}

rx_lock_options rx_locks_options(rx_locks *locks, const rx_scope *scope) {
    const rx_project_options *options = locks->scopes->options;
    rx_lock_options recorded = locks->home->lock.options;
    record_targets(locks, scope, &recorded);
    recorded.from = options->from ? rx_text_of(options->from) : recorded.from;
    recorded.context = rx_text_of(
        options->context == RX_CONTEXT_REGEX ? "" : rx_context_choices[options->context]);
    recorded.auto_policy =
        choice_to_record(options->auto_policy, rx_auto_policy_choices, recorded.auto_policy);
    recorded.tokenizer =
        choice_to_record(options->tokenizer, rx_tokenizer_choices, recorded.tokenizer);
    recorded.strict_level =
        choice_to_record(options->strict_level, rx_strict_level_choices, recorded.strict_level);
    recorded.sdk = choice_to_record(options->sdk, rx_sdk_choices, recorded.sdk);
    recorded.tool_parser =
        options->tool_parser ? rx_text_of(options->tool_parser) : recorded.tool_parser;
    recorded.server_options =
        options->server_options ? rx_text_of(options->server_options) : recorded.server_options;
    recorded.all_models |= options->all_models;
    recorded.pins = path_to_record(locks, options->pins);
    recorded.config =
        options->no_config ? rx_text_of(NO_CONFIG) : path_to_record(locks, options->config);
    recorded.exclude = options->exclude.count ? (rx_texts){0} : recorded.exclude;
    for (size_t i = 0; i < options->exclude.count; i++) {
        RX_PUSH(arena_of(locks), recorded.exclude,
                glob_to_record(locks, options->exclude.items[i]));
    }
    recorded.dialect_dirs = (rx_texts){0};
    for (size_t i = 0; i < options->dialect_directories.count; i++) {
        RX_PUSH(arena_of(locks), recorded.dialect_dirs,
                path_to_record(locks, options->dialect_directories.items[i]));
    }
    return recorded;
}
