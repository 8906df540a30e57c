#include "project/fix_file.h"

#include <stdlib.h>

#include "project/filesystem/path.h"

static bool is_outside(rx_arena *arena, const rx_source_file *file, const rx_text_map *paths) {
    if (!rx_source_file_has_path(file)) {
        return false;
    }
    const char *path = rx_path_real(arena, rx_source_file_name(file));
    while (path && !rx_text_map_get(paths, rx_text_of(path))) {
        path = rx_path_parent(arena, path);
    }
    return !path;
}

static bool fails(rx_project_file *file, const rx_fix_plan *plan, bool narrows) {
    rx_file_check check;
    rx_file_check_start(&check, file);
    bool has_failed = false;
    for (size_t i = 0; !has_failed && i < file->input.items.count; i++) {
        rx_arena scratch = {0};
        rx_outcome outcome = rx_check_file_item(&check, &scratch, i);
        has_failed = rx_level_fails(&file->settings, outcome.severity) &&
                     !rx_is_fixed_elsewhere(plan, outcome.entry, narrows);
        rx_arena_free(&scratch);
    }
    rx_findings findings = rx_file_check_findings(&check);
    for (size_t i = 0; i < findings.count; i++) {
        has_failed = has_failed || rx_level_fails(&file->settings, findings.items[i].severity);
    }
    rx_file_check_free(&check);
    return has_failed;
}

rx_file_fix rx_prove_file_fix(rx_project_file *file, const rx_fix_plan *plan, bool narrows) {
    rx_arena *arena = &file->arena;
    const rx_source_file *source = file->input.file;
    rx_edits edits = rx_planned_edits(arena, plan, narrows);
    rx_file_fix fix = {.is_outside = is_outside(arena, source, rx_named_paths(file->project))};
    if (!edits.count || fix.is_outside) {
        return fix;
    }
    fix.edits = edits;
    rx_project_file edited;
    rx_arena scratch = {0};
    rx_read_edited_file(&edited, file, rx_apply_edits(&scratch, source, fix.edits));
    if (rx_has_planned_patterns(plan, narrows, &edited.input)) {
        fix.will_fail = fails(&edited, plan, narrows);
    } else {
        fix.error = rx_format(arena, "%s: not changed, as it would not read back as intended",
                              rx_source_file_name(source));
    }
    rx_project_file_free(&edited);
    rx_arena_free(&scratch);
    return fix;
}
