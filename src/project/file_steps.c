#include "project/file_steps.h"

#include <errno.h>
#include <string.h>

#include "extract/dispatch/grammar_file.h"
#include "project/filesystem/file_kinds.h"
#include "project/filesystem/path.h"

#define COMMAND_LINE "<command line>"
#define UNNAMED_INPUT "<stdin>"

/* Resolving a path costs a call to the system for each of its parts. */
static const char *real_path(rx_file_steps *steps, rx_arena *scratch, const rx_walk_entry *entry) {
    if (!entry->is_no_link) {
        return rx_path_real(scratch, entry->absolute);
    }
    const char *directory = rx_path_parent(scratch, entry->absolute);
    if (!steps->directory || strcmp(steps->directory, directory) != 0) {
        steps->directory = rx_text_copy(steps->project->arena, rx_text_of(directory)).data;
        steps->real_directory = rx_path_real(steps->project->arena, directory);
    }
    return steps->real_directory
               ? rx_path_join(scratch, steps->real_directory, strrchr(entry->absolute, '/') + 1)
               : NULL;
}

/* Several links to a file count as one, unless a lock or an override may treat them differently. */
static bool is_first_reading(rx_file_steps *steps, rx_project_file *file,
                             const rx_walk_entry *entry) {
    bool names_matter =
        !steps->reads_files_once && (file->lock || file->scope->config.overrides.count);
    const char *real = names_matter ? NULL : real_path(steps, &file->arena, entry);
    const void *scope = steps->reads_files_once ? NULL : file->scope;
    const char *key = rx_format(&file->arena, "%p %s", scope, real ? real : entry->absolute);
    return rx_text_map_put(steps->project->arena, &steps->files_read, rx_text_of(key), NULL);
}

static void log_errno(rx_file_steps *steps, const char *path, int error) {
    if (error) {
        rx_log_error(&steps->project->log,
                     (rx_input_error){.path = *path ? path : ".", .cause = strerror(error)});
    }
}

/* The nearest operand above `path` decides, so that `check . tests` reads the tests. */
static bool is_test(rx_file_steps *steps, const char *path, bool is_directory) {
    rx_arena scratch = {0};
    const char *start = is_directory ? path : rx_path_parent(&scratch, path);
    while (start && !rx_text_map_get(&steps->named_paths, rx_text_of(start))) {
        start = rx_path_parent(&scratch, start);
    }
    const rx_skipped_files *skipped = &steps->project->skipped;
    bool is = start != path &&
              rx_is_walked_test(skipped, start ? start : skipped->working, path, is_directory);
    rx_arena_free(&scratch);
    return is;
}

static bool skip(rx_file_step *step, rx_skipped_kind kind) {
    step->skipped_as = kind;
    return step->is_skipped = !rx_include_names(&step->file.scope->config, step->file.path, kind);
}

static bool skip_by_name(rx_file_steps *steps, rx_file_step *step, const rx_walk_entry *entry) {
    if ((is_test(steps, entry->absolute, false) && skip(step, RX_SKIPPED_TEST)) ||
        (rx_is_minified(entry->shown, (rx_text){0}) && skip(step, RX_SKIPPED_MINIFIED))) {
        rx_skip_file(&steps->project->skipped, step->skipped_as, entry->shown, step->file.lock);
        step->is_skipped = false;
        return true;
    }
    return false;
}

static void find_root(rx_file_steps *steps, rx_file_step *step) {
    const rx_project_file *file = &step->file;
    bool is_code = file->path && rx_is_code_file(file->path);
    if (!is_code && !(step->may_skip && rx_is_grammar_file(step->operand.text))) {
        return;
    }
    step->root = rx_code_root_of(&steps->project->code_roots, file->path, steps->walked);
    for (size_t i = 0; is_code && i < file->settings.targets.count; i++) {
        step->root->follows_uses |= file->settings.targets.items[i]->service != NULL;
    }
    step->follows_uses = step->root->follows_uses;
}

static void take_path(rx_file_steps *steps, rx_file_step *step, const rx_walk_entry *entry) {
    step->kind = RX_TAKE_PATH;
    step->operand.text = rx_text_copy(&step->file.arena, rx_text_of(entry->shown)).data;
    step->size = (size_t)entry->status.st_size;
    find_root(steps, step);
}

static void meet_walked(rx_file_steps *steps, rx_file_step *step, rx_walk_entry *entry) {
    bool is_directory = !entry->error && S_ISDIR(entry->status.st_mode);
    /* A file that is also an operand is read as that, under the stricter rules for named files. */
    bool is_named =
        !is_directory && rx_text_map_get(&steps->named_paths, rx_text_of(entry->absolute));
    if (is_named || !rx_enter_file(&step->file, entry->absolute, is_directory) ||
        (!is_directory &&
         (skip_by_name(steps, step, entry) || !is_first_reading(steps, &step->file, entry)))) {
        return;
    }
    entry->is_only_counted = is_directory && is_test(steps, entry->absolute, true);
    if (is_directory || entry->error) {
        log_errno(steps, entry->shown,
                  is_directory ? rx_walk_enter(&steps->walk, entry) : entry->error);
        return;
    }
    step->origin = RX_INPUT_WALKED;
    step->may_skip = true;
    take_path(steps, step, entry);
}

static void meet_path(rx_file_steps *steps, rx_file_step *step, const char *path) {
    rx_walk_entry entry = {.shown = RX_TEXT_IS_ANY(rx_text_of(path), ".", "./") ? "" : path,
                           .absolute = rx_path_absolute(&step->file.arena, path)};
    if (stat(path, &entry.status) != 0) {
        rx_log_error(&steps->project->log,
                     (rx_input_error){.path = path, .cause = strerror(errno)});
        return;
    }
    if (S_ISDIR(entry.status.st_mode)) {
        steps->walked = rx_path_real(steps->project->arena, path);
        log_errno(steps, entry.shown, rx_walk_enter(&steps->walk, &entry));
        return;
    }
    const char *place = S_ISREG(entry.status.st_mode) ? entry.absolute : NULL;
    step->origin = S_ISFIFO(entry.status.st_mode) ? RX_INPUT_PIPED : RX_INPUT_NAMED;
    step->may_skip = place && steps->project->options.force_exclude;
    if (rx_enter_file(&step->file, place, false) &&
        !(step->may_skip && skip_by_name(steps, step, &entry)) &&
        (!place || is_first_reading(steps, &step->file, &entry))) {
        take_path(steps, step, &entry);
    }
}

static void meet_operand(rx_file_steps *steps, rx_file_step *step, rx_operand operand) {
    rx_project_file *file = &step->file;
    const char *name = steps->project->options.stdin_filename;
    step->operand = operand;
    if (operand.exported) {
        file->is_exported = true;
        step->kind = rx_enter_file(file, NULL, false) ? RX_TAKE_EXPORT : RX_TAKE_NOTHING;
    } else if (operand.is_regex) {
        rx_enter_file(file, NULL, false);
        step->kind = RX_TAKE_PATTERN;
    } else if (strcmp(operand.text, "-") == 0) {
        step->kind = RX_TAKE_STDIN;
        step->is_left_out =
            !rx_enter_file(file, name ? rx_path_absolute(&file->arena, name) : NULL, false);
        if (!step->is_left_out) {
            find_root(steps, step);
        }
    } else {
        meet_path(steps, step, operand.text);
    }
}

static void note_named_paths(rx_file_steps *steps, rx_operands operands) {
    rx_arena *arena = steps->project->arena;
    for (size_t i = 0; i < operands.count; i++) {
        if (rx_operand_is_path(operands.items[i])) {
            rx_text_map_put(arena, &steps->named_paths,
                            rx_text_of(rx_path_absolute(arena, operands.items[i].text)), steps);
        }
    }
}

static bool meet_next(rx_file_steps *steps, rx_file_step *step) {
    rx_operand here = {".", false, NULL};
    rx_operands operands = steps->project->options.operands;
    operands = operands.count ? operands : (rx_operands){&here, 1, 1};
    if (!steps->next_operand) {
        note_named_paths(steps, operands);
    }
    *step = (rx_file_step){.file = {.project = steps->project, .number = ++steps->step_count}};
    rx_walk_entry entry;
    if (rx_walk_next(&steps->walk, &entry)) {
        meet_walked(steps, step, &entry);
    } else if (steps->next_operand < operands.count) {
        meet_operand(steps, step, operands.items[steps->next_operand++]);
    } else {
        return false;
    }
    if (!step->kind) {
        rx_project_file_free(&step->file);
        step->file.project = steps->project;
    }
    return true;
}

bool rx_next_file_step(rx_file_steps *steps, rx_file_step *step) {
    rx_log *log = &steps->project->log;
    rx_log before = *log;
    *log = (rx_log){.arena = before.arena};
    bool has_step = meet_next(steps, step);
    while (has_step && !step->kind && !log->notices.count && !log->errors.count) {
        has_step = meet_next(steps, step);
    }
    step->notices = log->notices;
    step->errors = log->errors;
    *log = before;
    return has_step;
}

static void extract(rx_file_step *step, const rx_source_file *source, rx_dialect_finder *finder,
                    rx_code_base *base) {
    rx_project_file *file = &step->file;
    file->base = base && rx_is_code_file(file->path) ? base : NULL;
    rx_extract_file(file, source, step->origin, finder);
    step->has_input = true;
}

static void read_path(rx_file_step *step, rx_dialect_finder *finder, rx_code_base *base) {
    const char *path = step->operand.text;
    rx_input_error error;
    rx_text salvage = {0};
    const rx_source_file *source =
        rx_source_file_salvage(&step->file.arena, path, &error, &salvage);
    rx_text text = source ? rx_source_file_text(source) : salvage;
    if (step->may_skip &&
        ((rx_is_minified(path, text) && skip(step, RX_SKIPPED_MINIFIED)) ||
         (text.data && rx_is_grammar_file(path) && rx_is_foreign_grammar(path, text, base) &&
          skip(step, RX_SKIPPED_FOREIGN_GRAMMAR)))) {
        return;
    }
    if (source) {
        extract(step, source, finder, base);
    } else if (salvage.data && step->origin != RX_INPUT_PIPED &&
               !rx_may_hold_constraints(path, salvage)) {
        step->file.input.skipped = error;
        step->has_input = true;
    } else {
        step->error = error;
    }
}

static void read_stdin(rx_file_steps *steps, rx_file_step *step, rx_dialect_finder *finder,
                       rx_code_base *base) {
    const char *name = steps->project->options.stdin_filename;
    rx_input_error error;
    const rx_source_file *source =
        steps->piped
            ? steps->piped
            : rx_source_file_from_stdin(&step->file.arena, name ? name : UNNAMED_INPUT, &error);
    step->origin = name ? RX_INPUT_NAMED : RX_INPUT_PIPED;
    if (!source) {
        step->error = error;
    } else if (!step->is_left_out) {
        extract(step, source, finder, base);
    }
}

void rx_read_step(rx_file_steps *steps, rx_file_step *step, rx_dialect_finder *finder,
                  rx_code_base *base) {
    rx_project_file *file = &step->file;
    if (step->kind == RX_TAKE_PATH) {
        read_path(step, finder, base);
    } else if (step->kind == RX_TAKE_STDIN) {
        read_stdin(steps, step, finder, base);
    } else if (step->kind == RX_TAKE_EXPORT) {
        step->origin = RX_INPUT_PIPED;
        extract(step, step->operand.exported, finder, NULL);
    } else if (step->kind == RX_TAKE_PATTERN) {
        rx_input_of_pattern(
            &file->input,
            rx_source_file_wrap(&file->arena, COMMAND_LINE, rx_text_of(step->operand.text)),
            file->project->options.context,
            rx_text_of(rx_format(&file->arena, "e%zu", ++steps->pattern_count)));
        step->has_input = true;
    }
}

void rx_unread_step(rx_file_step *step) {
    rx_project_file *file = &step->file;
    rx_arena read = file->arena;
    file->arena = (rx_arena){0};
    file->path = rx_text_copy(&file->arena, rx_text_of(file->path)).data;
    step->operand.text = rx_text_copy(&file->arena, rx_text_of(step->operand.text)).data;
    rx_input_free(&file->input);
    rx_arena_free(&read);
    step->has_input = false;
}

void rx_log_way_to_step(const rx_file_step *step) {
    rx_log *log = &step->file.project->log;
    for (size_t i = 0; i < step->notices.count; i++) {
        RX_PUSH(log->arena, log->notices, step->notices.items[i]);
    }
    for (size_t i = 0; i < step->errors.count; i++) {
        RX_PUSH(log->arena, log->errors, step->errors.items[i]);
    }
}

void rx_log_reading_of_step(const rx_file_step *step) {
    rx_project *project = step->file.project;
    if (step->is_skipped) {
        rx_skip_file(&project->skipped, step->skipped_as, step->operand.text, step->file.lock);
    } else if (step->error.cause) {
        rx_log_error(&project->log, step->error);
    }
}
