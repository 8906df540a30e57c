#include "project/locks.h"

#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "cli/console.h"
#include "cli/run.h"
#include "project/lock/format.h"
#include "project/lock/path.h"
#include "project/path.h"

#define LOCK_NAME "rxcompat.lock"
#define NO_CONFIG "none"

static void load(rx_run *run, rx_lock_site *site) {
    rx_input_error error;
    site->file = rx_source_file_load(run->arena, site->name, &error);
    site->is_faulty = !site->file || !rx_lock_read(run->arena, site->file, &site->lock, &error);
    if (site->is_faulty) {
        run->client.on_error(run, &error);
        run->scopes.failed = true;
    }
}

static rx_lock_site *site_at(rx_run *run, const char *path) {
    rx_arena *arena = run->arena;
    const char *absolute = rx_path_absolute(arena, path);
    rx_lock_site *site = rx_text_map_get(&run->locks.by_path, rx_text_of(absolute));
    if (!site) {
        site = RX_NEW(arena, rx_lock_site);
        site->name = rx_lock_path_to(arena, rx_path_absolute(arena, "."), absolute).data;
        site->directory = rx_path_parent(arena, absolute);
        rx_text_map_put(arena, &run->locks.by_path, rx_text_of(absolute), site);
        bool must_exist = run->options->lock && run->locks.use != RX_LOCK_AS_OUTPUT;
        /* A broken link is a lock that was meant to be read. */
        if (must_exist || lstat(absolute, &(struct stat){0}) == 0) {
            load(run, site);
        }
    }
    return site;
}

static rx_lock_site *nearest(rx_run *run, const char *directory) {
    static rx_lock_site none;
    if (!directory) {
        return NULL;
    }
    rx_lock_site *site = rx_text_map_get(&run->locks.by_directory, rx_text_of(directory));
    if (!site) {
        site = rx_directory_has(directory, LOCK_NAME)
                   ? site_at(run, rx_path_join(run->arena, directory, LOCK_NAME))
                   : nearest(run, rx_path_parent(run->arena, directory));
        rx_text_map_put(run->arena, &run->locks.by_directory, rx_text_of(directory),
                        site ? site : &none);
    }
    return site == &none ? NULL : site;
}

static rx_lock_site *site_of(rx_run *run, const rx_scope *scope, const char *path) {
    const char *named = run->options->lock ? run->options->lock : scope->config.lock;
    if (named) {
        return site_at(run, named);
    }
    rx_arena scratch = {0};
    rx_lock_site *site = nearest(run, rx_path_parent(&scratch, path));
    rx_arena_free(&scratch);
    return site;
}

/* As for a file in `path`, if that is a directory. */
static rx_lock_site *site_for_operand(rx_run *run, const char *path) {
    const char *inside = rx_format(run->arena, "%s/.", path);
    const char *absolute = rx_path_absolute(run->arena, path);
    absolute = access(inside, F_OK) == 0 ? rx_path_join(run->arena, absolute, LOCK_NAME) : absolute;
    const rx_scope *scope = rx_scope_of(&run->scopes, absolute);
    return scope ? site_of(run, scope, absolute) : NULL;
}

/* NULL if no input has a place. */
static const char *first_path(const rx_options *options) {
    for (size_t i = 0; i < options->operands.count; i++) {
        rx_operand operand = options->operands.items[i];
        const char *path = strcmp(operand.text, "-") == 0 ? options->stdin_filename : operand.text;
        if (!operand.is_regex && path) {
            return path;
        }
    }
    return options->operands.count ? NULL : ".";
}

static rx_lock_site *find_home(rx_run *run) {
    rx_lock_site *site = site_for_operand(run, first_path(run->options));
    site = site ? site : site_for_operand(run, ".");
    if (site || run->locks.use != RX_LOCK_AS_OUTPUT) {
        return site;
    }
    const char *beside = run->options->config ? NULL : run->scopes.working->config.directory;
    return site_at(run, rx_path_join(run->arena, beside ? beside : ".", LOCK_NAME));
}

/* NULL if none is recorded, or if it is gone. */
static const char *recorded_path(rx_run *run, rx_text path) {
    const char *found = rx_lock_path_from(run->arena, run->locks.home->directory, path);
    if (path.length && access(found, F_OK) != 0) {
        rx_print_notice(rx_format(run->arena, "%s was made with %s, which is gone",
                                  run->locks.home->name, found));
        return NULL;
    }
    return path.length ? found : NULL;
}

/* Those that decide how a run is opened. Returns whether there was any. */
static bool complete_options(rx_run *run, rx_options *options) {
    const rx_lock_options *recorded = &run->locks.home->lock.options;
    const rx_options given = *options;
    if (!given.pins && !run->scopes.working->config.finder->has_pins) {
        options->pins = recorded_path(run, recorded->pins);
    }
    if (!given.config && !given.no_config) {
        options->no_config = rx_text_is(recorded->config, NO_CONFIG);
        options->config = options->no_config ? NULL : recorded_path(run, recorded->config);
    }
    if (!given.context_given && recorded->context.length) {
        rx_context_from_name(recorded->context, &options->context);
    }
    for (size_t i = 0; !given.dialect_directories.count && i < recorded->dialect_dirs.count; i++) {
        const char *directory = recorded_path(run, recorded->dialect_dirs.items[i]);
        if (directory) {
            RX_PUSH(run->arena, options->dialect_directories, directory);
        }
    }
    return options->pins != given.pins || options->config != given.config ||
           options->no_config != given.no_config || options->context != given.context ||
           options->dialect_directories.count != given.dialect_directories.count;
}

bool rx_run_open_with_lock(rx_run *run, rx_arena *arena, const rx_command *command,
                           const rx_options *options, rx_lock_use use) {
    rx_options *completed = rx_arena_copy(arena, options, 1, sizeof *options);
    if (!rx_run_open(run, arena, command, completed)) {
        return false;
    }
    if (options->no_lock || !first_path(options)) {
        return true;
    }
    run->locks.use = use;
    run->locks.home = find_home(run);
    if (run->locks.home && run->locks.home->is_faulty) {
        return false;
    }
    if (!run->locks.home || run->scopes.failed || !complete_options(run, completed)) {
        return true;
    }
    rx_locks locks = run->locks;
    bool is_open = rx_run_open(run, arena, command, completed);
    run->locks = locks;
    return is_open;
}

static void complete_choice(rx_choice *choice, rx_option option, rx_text recorded) {
    const char *const *names = rx_option_describe(option)->choices;
    for (size_t i = 0; !choice->is_set && names[i]; i++) {
        if (rx_text_is(recorded, names[i])) {
            *choice = (rx_choice){true, i};
        }
    }
}

/* Returns NULL, or what is wrong. */
static const char *complete_settings(const rx_scope *scope, const rx_lock_options *recorded,
                                     rx_settings *settings) {
    rx_dialect_finder *finder = scope->config.finder;
    const char *error = NULL;
    complete_choice(&settings->auto_policy, RX_OPTION_AUTO_POLICY, recorded->auto_policy);
    complete_choice(&settings->tokenizer, RX_OPTION_TOKENIZER, recorded->tokenizer);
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

static bool is_left_out(rx_run *run, rx_lock_site *site, const char *path) {
    if (site != run->locks.home && !site->is_announced && site->file) {
        rx_print_notice(rx_format(run->arena, "left out the files that belong to %s", site->name));
        site->is_announced = true;
    }
    return site != run->locks.home || rx_text_map_get(&run->locks.by_path, rx_text_of(path));
}

bool rx_locks_enter(rx_run *run, const rx_scope *scope, const char *path, rx_settings *settings) {
    rx_locks *locks = &run->locks;
    rx_lock_site *site = path && locks->use ? site_of(run, scope, path) : NULL;
    site = locks->current = site || !path ? site : locks->home;
    if (!site) {
        return true;
    }
    const char *error =
        site->is_faulty ? NULL : complete_settings(scope, &site->lock.options, settings);
    if (error) {
        run->client.on_error(run, &(rx_input_error){.path = site->name, .cause = error});
        site->is_faulty = run->scopes.failed = true;
    }
    if (site->is_faulty || locks->use != RX_LOCK_AS_OUTPUT) {
        return !site->is_faulty;
    }
    if (is_left_out(run, site, path)) {
        return false;
    }
    rx_text_map_put(run->arena, &locks->entered, rx_text_of(path), site);
    return true;
}

const rx_scope *rx_locks_home_scope(rx_run *run) {
    return rx_scope_of(&run->scopes, rx_path_absolute(run->arena, run->locks.home->name));
}

static rx_text path_to_record(rx_run *run, const char *path) {
    return path && !rx_lock_is_stream(path)
               ? rx_lock_path_to(run->arena, run->locks.home->directory, path)
               : rx_text_of("");
}

static rx_text choice_to_record(rx_choice choice, rx_option option, rx_text recorded) {
    return choice.is_set ? rx_text_of(rx_option_describe(option)->choices[choice.index]) : recorded;
}

static void record_targets(rx_run *run, const rx_scope *scope, rx_lock_options *recorded) {
    const rx_options *options = run->options;
    const rx_dialect_finder *finder = scope->config.finder;
    rx_settings settings = rx_scope_settings(scope, NULL);
    bool is_exact = !complete_settings(scope, recorded, &settings) &&
                    (options->to.count || settings.has_default_targets);
    if (!settings.has_default_targets) {
        recorded->to = (rx_texts){0};
    }
    for (size_t i = 0; i < options->to.count; i++) {
        RX_PUSH(run->arena, recorded->to, rx_text_of(options->to.items[i]));
    }
    rx_texts resolved = {0};
    for (size_t i = 0; i < settings.targets.count; i++) {
        rx_text id = rx_text_of(rx_dialect_describe(settings.targets.items[i])->id);
        is_exact = is_exact && !rx_text_map_get(&finder->stand_ins, id);
        RX_PUSH(run->arena, resolved, id);
    }
    recorded->resolved = is_exact ? resolved : (rx_texts){0};
}

rx_lock_options rx_locks_options(rx_run *run, const rx_scope *scope) {
    const rx_options *options = run->options;
    rx_lock_options recorded = run->locks.home->lock.options;
    record_targets(run, scope, &recorded);
    recorded.from = options->from ? rx_text_of(options->from) : recorded.from;
    recorded.context =
        rx_text_of(options->context == RX_CONTEXT_REGEX
                       ? ""
                       : rx_option_describe(RX_OPTION_CONTEXT)->choices[options->context]);
    recorded.auto_policy =
        choice_to_record(options->auto_policy, RX_OPTION_AUTO_POLICY, recorded.auto_policy);
    recorded.tokenizer =
        choice_to_record(options->tokenizer, RX_OPTION_TOKENIZER, recorded.tokenizer);
    recorded.pins = path_to_record(run, options->pins);
    recorded.config =
        options->no_config ? rx_text_of(NO_CONFIG) : path_to_record(run, options->config);
    recorded.dialect_dirs = (rx_texts){0};
    for (size_t i = 0; i < options->dialect_directories.count; i++) {
        RX_PUSH(run->arena, recorded.dialect_dirs,
                path_to_record(run, options->dialect_directories.items[i]));
    }
    return recorded;
}
