#include "project/files.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

#include "dialect/profile.h"
#include "extract/dispatch/file.h"
#include "extract/dispatch/grammar_file.h"
#include "project/filesystem/file_kinds.h"
#include "project/filesystem/path.h"
#include "project/unsent.h"

#define COMMAND_LINE "<command line>"
#define UNNAMED_INPUT "<stdin>"

static void extract(rx_project_file *file, const rx_source_file *source, rx_input_origin origin) {
    rx_extract(&file->input, source,
               &(rx_extract_options){.finder = file->scope->config.finder,
                                     .default_context = file->project->options.context,
                                     .origin = origin,
                                     .is_export = file->is_exported,
                                     .has_source = file->settings.source,
                                     .base = file->base,
                                     .path = file->path});
}

static void read_source(rx_file_reader *reader, const rx_source_file *source,
                        rx_input_origin origin) {
    rx_project_file *file = &reader->file;
    if (file->path && rx_is_code_file(file->path)) {
        file->base = rx_code_base_of(&reader->project->code_bases, file->path, reader->walked);
        for (size_t i = 0; i < file->settings.targets.count; i++) {
            file->base->follows_uses |= file->settings.targets.items[i]->service != NULL;
        }
    }
    extract(file, source, origin);
    if (!file->settings.all_models.index) {
        rx_leave_out_unsent(&file->input, file->base, file->path);
    }
}

/* Gives the file its settings. `path` is absolute, or NULL for input that has no place.
 * Returns whether it is to be read. */
static bool enter(rx_project_file *file, const char *path, bool is_directory) {
    rx_project *project = file->project;
    if (path && rx_is_excluded(&project->skipped, path, is_directory)) {
        return false;
    }
    file->scope = rx_scope_of(&project->scopes, path);
    if (!file->scope || !rx_scope_includes(&project->scopes, file->scope, path, is_directory)) {
        return false;
    }
    file->settings = rx_scope_settings(file->scope, path);
    file->path = path ? rx_format(&file->arena, "%s", path) : NULL;
    bool is_entered =
        file->is_exported
            ? rx_locks_enter_home(&project->locks, file->scope, &file->settings, &file->lock)
            : rx_locks_enter(&project->locks, file->scope, path, &file->settings, &file->lock);
    return is_entered &&
           (is_directory || rx_scope_can_deploy(&project->scopes, file->scope, &file->settings));
}

/* Several links to a file count as one, unless a lock or an override may treat them differently. */
static bool is_first_reading(rx_file_reader *reader, const char *path) {
    const rx_project_file *file = &reader->file;
    bool names_matter =
        !reader->reads_files_once && (file->lock || file->scope->config.overrides.count);
    rx_arena *scratch = &reader->file.arena;
    const char *real = names_matter ? NULL : rx_path_real(scratch, path);
    const void *scope = reader->reads_files_once ? NULL : file->scope;
    const char *key = rx_format(scratch, "%p %s", scope, real ? real : path);
    return rx_text_map_put(reader->project->arena, &reader->files_read, rx_text_of(key), NULL);
}

static void log_errno(rx_file_reader *reader, const char *path, int error) {
    if (error) {
        rx_log_error(&reader->project->log,
                     (rx_input_error){.path = *path ? path : ".", .cause = strerror(error)});
    }
}

/* The nearest operand above `path` decides, so that `check . tests` reads the tests. */
static bool is_test(rx_file_reader *reader, const char *path, bool is_directory) {
    rx_arena *arena = &reader->file.arena;
    const char *start = is_directory ? path : rx_path_parent(arena, path);
    while (start && !rx_text_map_get(&reader->named_paths, rx_text_of(start))) {
        start = rx_path_parent(arena, start);
    }
    const rx_skipped_files *skipped = &reader->project->skipped;
    return start != path &&
           rx_is_walked_test(skipped, start ? start : skipped->working, path, is_directory);
}

static bool skip(rx_file_reader *reader, const rx_walk_entry *entry, rx_skipped_kind kind) {
    bool is_wanted = rx_include_names(&reader->file.scope->config, entry->absolute, kind);
    if (!is_wanted) {
        rx_skip_file(&reader->project->skipped, kind, entry->shown, reader->file.lock);
    }
    return !is_wanted;
}

static bool skip_by_name(rx_file_reader *reader, const rx_walk_entry *entry) {
    return (is_test(reader, entry->absolute, false) && skip(reader, entry, RX_SKIPPED_TEST)) ||
           (rx_is_minified(entry->shown, (rx_text){0}) && skip(reader, entry, RX_SKIPPED_MINIFIED));
}

static bool is_foreign_grammar(rx_file_reader *reader, const rx_walk_entry *entry, rx_text text) {
    return rx_is_grammar_file(entry->shown) &&
           rx_is_foreign_grammar(
               entry->shown, text,
               rx_code_base_of(&reader->project->code_bases, entry->absolute, reader->walked));
}

/* This and the next functions return whether they have filled the reader's file. */
static bool load(rx_file_reader *reader, const rx_walk_entry *entry, rx_input_origin origin,
                 bool may_skip) {
    rx_project_file *file = &reader->file;
    const char *path = entry->shown;
    rx_input_error error;
    rx_text salvage = {0};
    const rx_source_file *source = rx_source_file_salvage(&file->arena, path, &error, &salvage);
    rx_text text = source ? rx_source_file_text(source) : salvage;
    if (may_skip && ((rx_is_minified(path, text) && skip(reader, entry, RX_SKIPPED_MINIFIED)) ||
                     (text.data && is_foreign_grammar(reader, entry, text) &&
                      skip(reader, entry, RX_SKIPPED_FOREIGN_GRAMMAR)))) {
        return false;
    }
    if (source) {
        read_source(reader, source, origin);
    } else if (salvage.data && origin != RX_INPUT_PIPED &&
               !rx_may_hold_constraints(path, salvage)) {
        file->input.skipped = error;
    } else {
        rx_log_error(&reader->project->log, error);
        return false;
    }
    return true;
}

static bool read_walked(rx_file_reader *reader, rx_walk_entry *entry) {
    bool is_directory = !entry->error && S_ISDIR(entry->status.st_mode);
    /* A file that is also an operand is read as that, under the stricter rules for named files. */
    bool is_named =
        !is_directory && rx_text_map_get(&reader->named_paths, rx_text_of(entry->absolute));
    if (is_named || !enter(&reader->file, entry->absolute, is_directory) ||
        (!is_directory &&
         (skip_by_name(reader, entry) || !is_first_reading(reader, entry->absolute)))) {
        return false;
    }
    entry->is_only_counted = is_directory && is_test(reader, entry->absolute, true);
    if (is_directory || entry->error) {
        log_errno(reader, entry->shown,
                  is_directory ? rx_walk_enter(&reader->walk, entry) : entry->error);
        return false;
    }
    return load(reader, entry, RX_INPUT_WALKED, true);
}

static bool read_path(rx_file_reader *reader, const char *path) {
    rx_walk_entry entry = {.shown = RX_TEXT_IS_ANY(rx_text_of(path), ".", "./") ? "" : path,
                           .absolute = rx_path_absolute(&reader->file.arena, path)};
    if (stat(path, &entry.status) != 0) {
        rx_log_error(&reader->project->log,
                     (rx_input_error){.path = path, .cause = strerror(errno)});
        return false;
    }
    if (S_ISDIR(entry.status.st_mode)) {
        reader->walked = rx_path_real(reader->project->arena, path);
        log_errno(reader, entry.shown, rx_walk_enter(&reader->walk, &entry));
        return false;
    }
    const char *place = S_ISREG(entry.status.st_mode) ? entry.absolute : NULL;
    bool may_skip = place && reader->project->options.force_exclude;
    return enter(&reader->file, place, false) && !(may_skip && skip_by_name(reader, &entry)) &&
           (!place || is_first_reading(reader, place)) &&
           load(reader, &entry, S_ISFIFO(entry.status.st_mode) ? RX_INPUT_PIPED : RX_INPUT_NAMED,
                may_skip);
}

static bool read_stdin(rx_file_reader *reader) {
    rx_project_file *file = &reader->file;
    const char *name = reader->project->options.stdin_filename;
    rx_input_error error;
    const rx_source_file *source =
        reader->piped
            ? reader->piped
            : rx_source_file_from_stdin(&file->arena, name ? name : UNNAMED_INPUT, &error);
    if (!source) {
        rx_log_error(&reader->project->log, error);
        return false;
    }
    if (!enter(&reader->file, name ? rx_path_absolute(&file->arena, name) : NULL, false)) {
        return false;
    }
    read_source(reader, source, name ? RX_INPUT_NAMED : RX_INPUT_PIPED);
    return true;
}

static bool read_pattern(rx_file_reader *reader, const char *pattern) {
    rx_project_file *file = &reader->file;
    enter(&reader->file, NULL, false);
    rx_input_of_pattern(&file->input,
                        rx_source_file_wrap(&file->arena, COMMAND_LINE, rx_text_of(pattern)),
                        file->project->options.context,
                        rx_text_of(rx_format(&file->arena, "e%zu", ++reader->pattern_count)));
    return true;
}

static bool read_operand(rx_file_reader *reader, rx_operand operand) {
    if (operand.exported) {
        reader->file.is_exported = true;
        bool is_wanted = enter(&reader->file, NULL, false);
        if (is_wanted) {
            extract(&reader->file, operand.exported, RX_INPUT_PIPED);
        }
        return is_wanted;
    }
    if (operand.is_regex) {
        return read_pattern(reader, operand.text);
    }
    return strcmp(operand.text, "-") == 0 ? read_stdin(reader) : read_path(reader, operand.text);
}

static void note_named_paths(rx_file_reader *reader, rx_operands operands) {
    rx_arena *arena = reader->project->arena;
    for (size_t i = 0; i < operands.count; i++) {
        if (rx_operand_is_path(operands.items[i])) {
            rx_text_map_put(arena, &reader->named_paths,
                            rx_text_of(rx_path_absolute(arena, operands.items[i].text)), reader);
        }
    }
}

bool rx_read_next(rx_file_reader *reader, rx_project_file **file) {
    rx_operand here = {".", false, NULL};
    rx_operands operands = reader->project->options.operands;
    operands = operands.count ? operands : (rx_operands){&here, 1, 1};
    if (!reader->next_operand) {
        note_named_paths(reader, operands);
    }
    rx_result_cache_settle(&reader->project->cache);
    rx_project_file_free(&reader->file);
    reader->file.project = reader->project;
    reader->file.number = ++reader->step_count;
    *file = NULL;
    rx_walk_entry entry;
    bool is_walking = rx_walk_next(&reader->walk, &entry);
    if (!is_walking && reader->next_operand == operands.count) {
        return false;
    }
    if (is_walking ? read_walked(reader, &entry)
                   : read_operand(reader, operands.items[reader->next_operand++])) {
        *file = &reader->file;
    }
    return true;
}

void rx_read_edited_file(rx_project_file *copy, const rx_project_file *file, rx_text text) {
    *copy = (rx_project_file){.project = file->project,
                              .scope = file->scope,
                              .settings = file->settings,
                              .lock = file->lock,
                              .path = file->path,
                              .base = file->base};
    const rx_source_file *source =
        rx_source_file_wrap(&copy->arena, rx_source_file_name(file->input.file), text);
    if (file->input.is_pattern) {
        rx_input_of_pattern(&copy->input, source, file->project->options.context, rx_text_of(""));
    } else {
        extract(copy, source, RX_INPUT_NAMED);
        rx_leave_out_as_in(&copy->input, &file->input);
    }
}

bool rx_read_other_file(rx_project_file *other, const rx_project_file *file,
                        const rx_source_file *source, bool all_models) {
    *other =
        (rx_project_file){.project = file->project, .base = file->base, .prefetched = SIZE_MAX};
    if (!enter(other, rx_path_absolute(&other->arena, rx_source_file_name(source)), false)) {
        return false;
    }
    extract(other, source, RX_INPUT_WALKED);
    if (!all_models && !other->settings.all_models.index) {
        rx_leave_out_unsent(&other->input, other->base, other->path);
    }
    return true;
}

const rx_text_map *rx_named_paths(rx_project *project) {
    rx_operand here = {".", false, NULL};
    rx_operands operands = project->options.operands;
    operands = operands.count ? operands : (rx_operands){&here, 1, 1};
    for (size_t i = 0; !project->has_real_paths && i < operands.count; i++) {
        const char *real = rx_operand_is_path(operands.items[i])
                               ? rx_path_real(project->arena, operands.items[i].text)
                               : NULL;
        if (real) {
            rx_text_map_put(project->arena, &project->real_paths, rx_text_of(real), project);
        }
    }
    project->has_real_paths = true;
    return &project->real_paths;
}

bool rx_is_in_run(const rx_project_file *file, const rx_source_file *source) {
    rx_arena scratch = {0};
    const rx_text_map *named = rx_named_paths(file->project);
    const char *real = rx_path_real(&scratch, rx_source_file_name(source));
    const char *start = real;
    while (start && !rx_text_map_get(named, rx_text_of(start))) {
        start = rx_path_parent(&scratch, start);
    }
    bool is_read = start && ((start == real && !file->project->options.force_exclude) ||
                             rx_code_base_lists(file->base, real));
    rx_arena_free(&scratch);
    return is_read;
}

void rx_project_file_free(rx_project_file *file) {
    rx_input_free(&file->input);
    rx_arena_free(&file->arena);
    *file = (rx_project_file){0};
}
