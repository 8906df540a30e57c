#include "project/lock_builder.h"

#include "base/limits.h"
#include "project/file_check.h"
#include "project/lock/drift.h"
#include "project/lock_entry.h"
#include "project/lock_path.h"
#include "project/lock_sharing.h"

static void add_target(rx_lock_builder *builder, const rx_project_file *file,
                       const rx_dialect *dialect) {
    const rx_dialect_info *info = rx_dialect_describe(dialect);
    rx_lock_target target = {.id = rx_text_of(info->id)};
    if (rx_lock_find_target(&builder->fresh, target.id)) {
        return;
    }
    const char *nearest = rx_text_map_get(&file->scope->config.finder->stand_ins, target.id);
    target.nearest = rx_text_of(nearest ? nearest : "");
    target.server = rx_text_of(info->server ? info->server : "");
    if (info->server && !rx_is_auto(dialect)) {
        target.backend = rx_text_of(
            info->version ? rx_format(builder->project->arena, "%s@%s", info->name, info->version)
                          : info->name);
    }
    RX_PUSH(builder->project->arena, builder->fresh.targets, target);
}

/* A file that several paths lead to counts once. */
static rx_lock_file *locked_file(rx_lock_builder *builder, const rx_project_file *file) {
    if (builder->current_number != file->number) {
        rx_text path = rx_lock_path_to(builder->project->arena, file->lock->directory,
                                       rx_source_file_name(file->input.file));
        builder->current_number = file->number;
        builder->current = RX_NEW(builder->project->arena, rx_lock_file);
        builder->current->path = path;
        if (rx_text_map_put(builder->project->arena, &builder->files, path, builder)) {
            RX_PUSH(builder->project->arena, builder->fresh.files, builder->current);
        }
    }
    return builder->current;
}

static bool fits(rx_lock_builder *builder, const rx_constraint *constraint,
                 const rx_lock_entry *locked) {
    if (!locked->content.data) {
        const char *cause =
            rx_format(builder->project->arena, "too large to lock: over %d bytes as JSON",
                      RX_MAX_LOCKED_BYTES);
        rx_log_error(&builder->project->log, (rx_input_error){rx_source_file_name(constraint->file),
                                                              locked->position, cause});
    }
    return locked->content.data;
}

bool rx_lock_builder_file_fits(rx_lock_builder *builder, const rx_project_file *file) {
    bool has_room = true;
    for (size_t i = 0; file->lock == builder->project->locks.home && i < file->input.items.count;
         i++) {
        rx_item item = file->input.items.items[i];
        rx_arena scratch = {0};
        has_room &= item.entry ||
                    fits(builder, item.constraint, rx_locked_constraint(&scratch, item.constraint));
        rx_arena_free(&scratch);
    }
    return has_room;
}

/* A lone pattern is recorded as an entry, and nothing is known of a model that is all unknown. */
static bool says_nothing(const rx_outcome *outcome) {
    const rx_constraint *constraint = outcome->constraint;
    bool is_unknown =
        rx_constraint_has_unknown_part(constraint) && rx_constraint_is_runtime(constraint);
    return !outcome->entry &&
           (is_unknown ? outcome->severity <= RX_SEVERITY_NOTE
                       : constraint->is_lone_pattern && !outcome->findings.count);
}

void rx_lock_builder_add_left_out(rx_lock_builder *builder, const rx_project_file *file) {
    rx_arena *arena = builder->project->arena;
    if (file->lock != builder->project->locks.home || !file->lock->lock.files.count ||
        !file->input.unsent.count) {
        return;
    }
    rx_check_options options = rx_checker_for(file).options;
    locked_file(builder, file)->left_out = rx_locked_left_out(arena, &options, &file->input);
}

void rx_lock_builder_add(rx_lock_builder *builder, const rx_project_file *file,
                         const rx_outcome *outcome) {
    const rx_constraint *constraint = outcome->constraint;
    if (file->lock != builder->project->locks.home || says_nothing(outcome)) {
        return;
    }
    rx_lock_file *into = locked_file(builder, file);
    rx_lock_entry *locked =
        outcome->entry ? rx_locked_pattern(builder->project->arena, outcome->entry, outcome->source)
                       : rx_locked_constraint(builder->project->arena, constraint);
    if (!fits(builder, constraint, locked)) {
        return;
    }
    builder->findings.arena = builder->project->arena;
    rx_lock_add_results(&builder->findings, locked, outcome);
    for (size_t i = 0; i < outcome->result_count; i++) {
        add_target(builder, file, outcome->results[i].target);
        add_target(builder, file, outcome->results[i].backend);
    }
    RX_PUSH(builder->project->arena, into->entries, locked);
}

void rx_lock_builder_take_paths(rx_lock_builder *builder) {
    const rx_project_options *options = &builder->project->options;
    const char *directory = builder->project->locks.home->directory;
    for (size_t i = 0; i < options->operands.count; i++) {
        if (rx_operand_is_path(options->operands.items[i])) {
            RX_PUSH(builder->project->arena, builder->paths,
                    rx_lock_path_to(builder->project->arena, directory,
                                    options->operands.items[i].text));
        }
    }
    if (!options->operands.count) {
        RX_PUSH(builder->project->arena, builder->paths,
                rx_lock_path_to(builder->project->arena, directory, "."));
    }
}

bool rx_lock_builder_looked_for(const rx_lock_builder *builder, rx_text path) {
    if (rx_lock_is_export(path)) {
        rx_operands operands = builder->project->options.operands;
        bool was_run = false;
        for (size_t i = 0; i < operands.count; i++) {
            was_run |= operands.items[i].exported && rx_text_is(path, operands.items[i].text);
        }
        return was_run;
    }
    const rx_lock_file *recorded = rx_lock_find_file(&builder->project->locks.home->lock, path);
    return rx_text_map_get(&builder->files, path) ||
           (!(recorded && recorded->is_skipped) &&
            (builder->is_whole || rx_lock_paths_cover(&builder->paths, path)));
}

static bool has_entry(const rx_lock_file *file, rx_text id) {
    for (size_t i = 0; i < file->entries.count; i++) {
        if (rx_text_equal(file->entries.items[i]->id, id)) {
            return true;
        }
    }
    return false;
}

/* A run over only some of the locked files can find an order dependence, but cannot rule one out.
 */
static void record_order(rx_lock_builder *builder, const rx_scope *scope,
                         rx_resolutions resolutions, rx_lock *old) {
    const rx_lock *whole = &builder->project->locks.home->lock;
    rx_settings settings = rx_scope_settings(scope, NULL);
    rx_finding usual = {.rule = rx_rule_at(RX_RULE_ORDER_DEPENDENCE),
                        .severity = RX_SEVERITY_ERROR};
    rx_apply_configured_level(&settings, &usual);
    bool reads_all = old->files.count == whole->files.count;
    for (size_t i = 0; i < resolutions.count; i++) {
        rx_lock_entry *locked =
            rx_locked_order(builder->project->arena, &resolutions.items[i], usual.severity);
        if (locked) {
            RX_PUSH(builder->project->arena, builder->fresh.order.entries, locked);
        }
    }
    for (size_t i = 0; i < whole->order.entries.count; i++) {
        rx_lock_entry *locked = whole->order.entries.items[i];
        if (reads_all || has_entry(&builder->fresh.order, locked->id)) {
            RX_PUSH(builder->project->arena, old->order.entries, locked);
        }
    }
}

static rx_text first_given(const char *option, const char *configured, rx_text recorded) {
    return option ? rx_text_of(option) : configured ? rx_text_of(configured) : recorded;
}

/* A file may have only models that are left out, and that the lock never had. */
static void drop_empty_files(rx_lock *lock) {
    size_t count = 0;
    for (size_t i = 0; i < lock->files.count; i++) {
        rx_lock_file *file = lock->files.items[i];
        if (file->entries.count || file->kept.count) {
            lock->files.items[count++] = file;
        }
    }
    lock->files.count = count;
}

rx_review rx_lock_builder_review(rx_lock_builder *builder, const rx_scope *scope,
                                 rx_resolutions resolutions) {
    const rx_lock_site *home = builder->project->locks.home;
    rx_lock *fresh = &builder->fresh;
    rx_lock old = {.model = home->lock.model,
                   .revision = home->lock.revision,
                   .options = home->lock.options,
                   .targets = home->lock.targets};
    for (size_t i = 0; i < home->lock.files.count; i++) {
        if (rx_lock_builder_looked_for(builder, home->lock.files.items[i]->path)) {
            RX_PUSH(builder->project->arena, old.files, home->lock.files.items[i]);
        }
    }
    record_order(builder, scope, resolutions, &old);
    fresh->profiles = rx_text_of("rxcompat " PACKAGE_VERSION);
    fresh->model = first_given(builder->project->options.model, scope->config.model, old.model);
    fresh->revision =
        first_given(builder->project->options.revision, scope->config.revision, old.revision);
    fresh->options = rx_locks_options(&builder->project->locks, scope);
    rx_lock_sort(fresh);
    bool explains = builder->project->locks.use == RX_LOCK_AS_OUTPUT;
    rx_drifts drifts = rx_lock_reconcile(builder->project->arena, &old, fresh, explains);
    rx_share_decisions(home, fresh);
    drop_empty_files(fresh);
    return (rx_review){.name = home->name,
                       .directory = home->directory,
                       .recorded = &home->lock,
                       .fresh = fresh,
                       .drifts = drifts,
                       .dropped = rx_lock_list_dropped(builder->project->arena, &old)};
}

static void keep_target(rx_arena *arena, rx_lock *merged, const rx_lock *old, rx_text id) {
    const rx_lock_target *target = rx_lock_find_target(old, id);
    if (target && !rx_lock_find_target(merged, id)) {
        RX_PUSH(arena, merged->targets, *target);
    }
}

static void keep_entries(rx_arena *arena, rx_lock *merged, const rx_lock *old,
                         const rx_lock_entries *entries) {
    rx_lock_append_entries(arena, &merged->files.items[merged->files.count - 1]->entries, entries);
    for (size_t i = 0; i < entries->count; i++) {
        const rx_lock_entry *entry = entries->items[i];
        for (size_t j = 0; j < entry->results.count; j++) {
            keep_target(arena, merged, old, entry->results.items[j].finding->target);
            keep_target(arena, merged, old, entry->results.items[j].finding->backend);
        }
    }
}

static void keep_file(rx_arena *arena, rx_lock *merged, const rx_lock *from,
                      const rx_lock_file *file) {
    rx_lock_file *copy = RX_NEW(arena, rx_lock_file);
    *copy = (rx_lock_file){.path = file->path, .written = file->written};
    RX_PUSH(arena, merged->files, copy);
    keep_entries(arena, merged, from, &file->entries);
}

rx_lock rx_lock_builder_merge(rx_lock_builder *builder, const rx_review *review) {
    rx_arena *arena = builder->project->arena;
    const rx_lock *old = review->recorded;
    const rx_lock *fresh = review->fresh;
    rx_lock merged = {fresh->profiles, fresh->model, fresh->revision, .options = fresh->options};
    for (size_t i = 0; i < fresh->targets.count; i++) {
        RX_PUSH(arena, merged.targets, fresh->targets.items[i]);
    }
    for (size_t i = 0; i < fresh->files.count; i++) {
        keep_file(arena, &merged, fresh, fresh->files.items[i]);
        keep_entries(arena, &merged, old, &fresh->files.items[i]->kept);
    }
    for (size_t i = 0; i < old->files.count; i++) {
        if (!rx_lock_builder_looked_for(builder, old->files.items[i]->path)) {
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
    rx_texts paths = builder->paths;
    for (size_t i = 0; i < old->options.paths.count; i++) {
        RX_PUSH(arena, paths, old->options.paths.items[i]);
    }
    merged.options.paths = rx_lock_fewest_paths(arena, review->directory, &paths);
    rx_lock_sort(&merged);
    return merged;
}
