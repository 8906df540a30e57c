#include "project/files.h"

#include "project/filesystem/path.h"
#include "project/unsent.h"

void rx_extract_file(rx_project_file *file, const rx_source_file *source, rx_input_origin origin,
                     rx_dialect_finder *finder) {
    rx_extract(&file->input, source,
               &(rx_extract_options){.finder = finder,
                                     .default_context = file->project->options.context,
                                     .origin = origin,
                                     .is_export = file->is_exported,
                                     .has_source = file->settings.source,
                                     .base = file->base,
                                     .path = file->path});
}

bool rx_enter_file(rx_project_file *file, const char *path, bool is_directory) {
    rx_project *project = file->project;
    if (path && rx_is_excluded(&project->skipped, path, is_directory)) {
        return false;
    }
    file->scope = rx_scope_of(&project->scopes, path);
    if (!file->scope || !rx_scope_includes(&project->scopes, file->scope, path, is_directory)) {
        return false;
    }
    file->settings = rx_scope_settings(file->scope, path);
    file->path = rx_string_copy(&file->arena, path);
    bool is_entered =
        file->is_exported
            ? rx_locks_enter_home(&project->locks, file->scope, &file->settings, &file->lock)
            : rx_locks_enter(&project->locks, file->scope, path, &file->settings, &file->lock);
    return is_entered &&
           (is_directory || rx_scope_can_deploy(&project->scopes, file->scope, &file->settings));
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
        rx_extract_file(copy, source, RX_INPUT_NAMED, copy->scope->config.finder);
        rx_leave_out_as_in(&copy->input, &file->input);
    }
}

bool rx_read_other_file(rx_project_file *other, const rx_project_file *file,
                        const rx_source_file *source, bool all_models) {
    *other =
        (rx_project_file){.project = file->project, .base = file->base, .prefetched = SIZE_MAX};
    if (!rx_enter_file(other, rx_path_absolute(&other->arena, rx_source_file_name(source)),
                       false)) {
        return false;
    }
    rx_extract_file(other, source, RX_INPUT_WALKED, other->scope->config.finder);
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
