#include "project/project.h"

#include "project/pins.h"
#include "project/server_names.h"

static bool open_scopes(rx_project *project) {
    const rx_project_options *options = &project->options;
    project->finder =
        (rx_dialect_finder){.arena = project->arena, .notices = &project->log.notices};
    const char *error = rx_open_finder(&project->finder, options->dialect_directories.items,
                                       options->dialect_directories.count, options->pins);
    if (error) {
        rx_log_error(&project->log, (rx_input_error){.cause = error});
        return false;
    }
    project->scopes =
        (rx_scopes){.options = options, .finder = &project->finder, .log = &project->log};
    return rx_scopes_open(&project->scopes);
}

static bool open_with_lock(rx_project *project) {
    project->log.arena = project->code_roots.arena = project->repeats.arena = project->arena;
    project->locks = (rx_locks){.scopes = &project->scopes, .use = project->lock_use};
    if (!open_scopes(project)) {
        return false;
    }
    /* The configuration may name the lock, and the lock another configuration. */
    bool is_open = rx_locks_open(&project->locks, &project->options)
                       ? open_scopes(project)
                       : !project->locks.home || !project->locks.home->is_faulty;
    if (is_open) {
        rx_skipped_files_open(&project->skipped, &project->scopes, project->locks.home);
    }
    return is_open;
}

bool rx_project_open(rx_project *project) {
    if (!open_with_lock(project)) {
        return false;
    }
    const rx_lock_site *home = project->locks.home;
    rx_name_servers(project->arena, project->options.operands, home ? &home->lock : NULL);
    return true;
}

void rx_project_close(rx_project *project) {
    rx_result_cache_free(&project->cache);
    rx_code_cache_free(&project->code);
    rx_code_roots_free(&project->code_roots);
}
