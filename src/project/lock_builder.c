#include "project/lock_builder.h"

#include "base/limits.h"
#include "project/levels.h"
#include "project/lock/decisions.h"
#include "project/lock/path.h"
#include "project/lock_entry.h"

static void add_target(rx_recorder *recorder, rx_run *run, const rx_dialect *dialect) {
    const rx_dialect_info *info = rx_dialect_describe(dialect);
    rx_lock_target target = {.id = rx_text_of(info->id)};
    if (rx_lock_find_target(&recorder->fresh, target.id)) {
        return;
    }
    const char *nearest = rx_text_map_get(&run->scope->config.finder->stand_ins, target.id);
    target.nearest = rx_text_of(nearest ? nearest : "");
    target.server = rx_text_of(info->server ? info->server : "");
    if (info->server && !rx_is_auto(dialect)) {
        target.backend = rx_text_of(
            info->version ? rx_format(run->arena, "%s@%s", info->name, info->version) : info->name);
    }
    RX_PUSH(run->arena, recorder->fresh.targets, target);
}

/* Whether its entries are to be recorded. A file that several paths lead to counts once. */
static bool enter_file(rx_recorder *recorder, rx_run *run, const rx_source_file *file) {
    if (!run->locks.home || run->locks.current != run->locks.home) {
        return false;
    }
    if (!recorder->current) {
        rx_text path =
            rx_lock_path_to(run->arena, run->locks.home->directory, rx_source_file_name(file));
        recorder->current = RX_NEW(run->arena, rx_lock_file);
        recorder->current->path = path;
        if (rx_text_map_put(run->arena, &recorder->files, path, recorder)) {
            RX_PUSH(run->arena, recorder->fresh.files, recorder->current);
        }
    }
    return true;
}

static void add_entry(rx_recorder *recorder, rx_run *run, rx_lock_entry *locked,
                      const rx_route *routes) {
    for (size_t i = 0; i < run->targets.count; i++) {
        add_target(recorder, run, run->targets.items[i]);
        add_target(recorder, run, routes[i].backend);
    }
    RX_PUSH(run->arena, recorder->current->entries, locked);
}

static bool fits(rx_run *run, const rx_constraint *constraint, const rx_lock_entry *locked) {
    if (!locked->content.data) {
        const char *cause =
            rx_format(run->arena, "too large to lock: over %d bytes as JSON", RX_MAX_LOCKED_BYTES);
        run->client.on_error(
            run, &(rx_input_error){rx_source_file_name(constraint->file), locked->position, cause});
    }
    return locked->content.data;
}

bool rx_recorder_has_room(rx_run *run, const rx_constraint *constraint) {
    rx_arena scratch = {0};
    bool has_room = run->locks.current != run->locks.home ||
                    fits(run, constraint, rx_locked_constraint(&scratch, constraint));
    rx_arena_free(&scratch);
    return has_room;
}

void rx_record_pattern(rx_recorder *recorder, rx_run *run, const rx_outcome *outcome) {
    if (enter_file(recorder, run, outcome->entry->file)) {
        rx_lock_entry *locked = rx_locked_pattern(run->arena, outcome->entry, outcome->source);
        rx_lock_add_pattern_results(run->arena, locked, outcome);
        add_entry(recorder, run, locked, outcome->routes);
    }
}

void rx_record_constraint(rx_recorder *recorder, rx_run *run,
                          const rx_constraint_outcome *outcome) {
    const rx_constraint *constraint = outcome->constraint;
    if ((constraint->is_lone_pattern && !outcome->findings.count) ||
        !enter_file(recorder, run, constraint->file)) {
        return;
    }
    rx_lock_entry *locked = rx_locked_constraint(run->arena, constraint);
    if (!fits(run, constraint, locked)) {
        return;
    }
    rx_lock_add_constraint_results(run->arena, locked, outcome);
    add_entry(recorder, run, locked, outcome->routes);
}

void rx_recorder_end_input(rx_recorder *recorder) {
    recorder->current = NULL;
}

void rx_recorder_take_paths(rx_recorder *recorder, rx_run *run) {
    const rx_options *options = run->options;
    const char *directory = run->locks.home->directory;
    for (size_t i = 0; i < options->operands.count; i++) {
        if (!options->operands.items[i].is_regex) {
            RX_PUSH(run->arena, recorder->paths,
                    rx_lock_path_to(run->arena, directory, options->operands.items[i].text));
        }
    }
    if (!options->operands.count) {
        RX_PUSH(run->arena, recorder->paths, rx_lock_path_to(run->arena, directory, "."));
    }
}

bool rx_recorder_looked_for(const rx_recorder *recorder, rx_text path) {
    return recorder->is_whole || rx_text_map_get(&recorder->files, path) ||
           rx_lock_paths_cover(&recorder->paths, path);
}

static bool has_entry(const rx_lock_file *file, rx_text id) {
    for (size_t i = 0; i < file->entries.count; i++) {
        if (rx_text_equal(file->entries.items[i]->id, id)) {
            return true;
        }
    }
    return false;
}

/* Some of the files can show an order dependence, but not that there is none. */
static void record_order(rx_recorder *recorder, rx_run *run, const rx_scope *scope, rx_lock *old) {
    const rx_lock *whole = &run->locks.home->lock;
    rx_settings settings = rx_scope_settings(scope, NULL);
    rx_severity level =
        rx_configured_level(&settings, &(rx_finding){.rule = rx_rule_at(RX_RULE_ORDER_DEPENDENCE),
                                                     .severity = RX_SEVERITY_ERROR});
    bool reads_all = old->files.count == whole->files.count;
    for (size_t i = 0; i < run->report.resolutions.count; i++) {
        rx_lock_entry *locked =
            rx_locked_order(run->arena, &run->report.resolutions.items[i], level);
        if (locked) {
            RX_PUSH(run->arena, recorder->fresh.order.entries, locked);
        }
    }
    for (size_t i = 0; i < whole->order.entries.count; i++) {
        rx_lock_entry *locked = whole->order.entries.items[i];
        if (reads_all || has_entry(&recorder->fresh.order, locked->id)) {
            RX_PUSH(run->arena, old->order.entries, locked);
        }
    }
}

static rx_text first_given(const char *option, const char *configured, rx_text recorded) {
    return option ? rx_text_of(option) : configured ? rx_text_of(configured) : recorded;
}

rx_review rx_recorder_review(rx_recorder *recorder, rx_run *run, const rx_scope *scope) {
    const rx_lock_site *home = run->locks.home;
    rx_lock *fresh = &recorder->fresh;
    rx_lock old = {.model = home->lock.model,
                   .revision = home->lock.revision,
                   .options = home->lock.options,
                   .targets = home->lock.targets};
    for (size_t i = 0; i < home->lock.files.count; i++) {
        if (rx_recorder_looked_for(recorder, home->lock.files.items[i]->path)) {
            RX_PUSH(run->arena, old.files, home->lock.files.items[i]);
        }
    }
    record_order(recorder, run, scope, &old);
    fresh->profiles = rx_text_of("rxcompat " PACKAGE_VERSION);
    fresh->model = first_given(run->options->model, scope->config.model, old.model);
    fresh->revision = first_given(run->options->revision, scope->config.revision, old.revision);
    fresh->options = rx_locks_options(run, scope);
    rx_lock_sort(fresh);
    bool explains = run->locks.use == RX_LOCK_AS_OUTPUT;
    rx_drifts drifts = rx_lock_reconcile(run->arena, &old, fresh, explains);
    return (rx_review){.name = home->name,
                       .directory = home->directory,
                       .recorded = &home->lock,
                       .fresh = fresh,
                       .drifts = drifts,
                       .dropped = rx_lock_list_dropped(run->arena, &old)};
}

static void keep_target(rx_arena *arena, rx_lock *merged, const rx_lock *old, rx_text id) {
    const rx_lock_target *target = rx_lock_find_target(old, id);
    if (target && !rx_lock_find_target(merged, id)) {
        RX_PUSH(arena, merged->targets, *target);
    }
}

static void keep_file(rx_arena *arena, rx_lock *merged, const rx_lock *old, rx_lock_file *file) {
    RX_PUSH(arena, merged->files, file);
    for (size_t i = 0; i < file->entries.count; i++) {
        const rx_lock_entry *entry = file->entries.items[i];
        for (size_t j = 0; j < entry->results.count; j++) {
            keep_target(arena, merged, old, entry->results.items[j].target);
            keep_target(arena, merged, old, entry->results.items[j].backend);
        }
    }
}

rx_lock rx_recorder_merge(rx_recorder *recorder, rx_run *run, const rx_review *review) {
    rx_arena *arena = run->arena;
    const rx_lock *old = review->recorded;
    const rx_lock *fresh = review->fresh;
    rx_lock merged = {fresh->profiles, fresh->model, fresh->revision, .options = fresh->options};
    for (size_t i = 0; i < fresh->files.count; i++) {
        keep_file(arena, &merged, fresh, fresh->files.items[i]);
    }
    for (size_t i = 0; i < old->files.count; i++) {
        if (!rx_recorder_looked_for(recorder, old->files.items[i]->path)) {
            keep_file(arena, &merged, old, old->files.items[i]);
        }
    }
    for (size_t i = 0; i < fresh->order.entries.count; i++) {
        RX_PUSH(arena, merged.order.entries, fresh->order.entries.items[i]);
    }
    for (size_t i = 0; merged.files.count > fresh->files.count && i < old->order.entries.count;
         i++) {
        if (!has_entry(&fresh->order, old->order.entries.items[i]->id)) {
            RX_PUSH(arena, merged.order.entries, old->order.entries.items[i]);
        }
    }
    rx_texts paths = recorder->paths;
    for (size_t i = 0; i < old->options.paths.count; i++) {
        RX_PUSH(arena, paths, old->options.paths.items[i]);
    }
    merged.options.paths = rx_lock_fewest_paths(arena, review->directory, &paths);
    rx_lock_sort(&merged);
    return merged;
}
