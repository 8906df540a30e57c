#include "project/lock_guard.h"

#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "document/notebook.h"
#include "extract/dispatch/embedded_code.h"
#include "extract/dispatch/file.h"
#include "extract/dispatch/grammar_file.h"
#include "extract/dispatch/inventory_file.h"
#include "project/filesystem/path.h"
#include "project/lock_path.h"

#define UNREADABLE "it cannot be read (%s)"
#define ADVICE                                                                                     \
    "restore it, or if that is meant, delete the file or its item under 'files' in the lock"

static bool has_decision(const rx_lock_file *file) {
    for (size_t i = 0; i < file->entries.count; i++) {
        const rx_lock_entry *entry = file->entries.items[i];
        for (size_t j = 0; j < entry->results.count; j++) {
            const rx_lock_result *result = &entry->results.items[j];
            if (rx_decision_is_made(result->decision) || rx_decision_is_made(result->previous)) {
                return true;
            }
        }
    }
    return false;
}

/* A named file that holds `{}`, or an error with a title, passes for a schema. */
static bool is_bare_schema(rx_arena *arena, const rx_lock_file *file) {
    const rx_lock_entry *entry = file->entries.items[0];
    if (file->entries.count > 1 || entry->kind != RX_LOCKED_SCHEMA || entry->pointer.length ||
        entry->id.length || (entry->twin && !entry->is_edited)) {
        return false;
    }
    rx_documents schema = rx_read_json(arena, entry->content);
    for (size_t i = 0; schema.roots.count && i < rx_value_count(schema.roots.items[0]); i++) {
        if (!RX_TEXT_IS_ANY(rx_value_text(rx_value_key_at(schema.roots.items[0], i)), "title",
                            "description", "$schema")) {
            return false;
        }
    }
    return true;
}

/* It needs an explicit `[]`, as a bare key may be a file that was cut short. */
static bool is_emptied_inventory(const rx_value *root) {
    return rx_is_inventory(root) && (rx_value_is(rx_value_get(root, "regexes"), RX_VALUE_LIST) ||
                                     rx_value_is(rx_value_get(root, "schemas"), RX_VALUE_LIST));
}

/* The fault has no cause if the constraints were probably taken out on purpose. */
static rx_input_error find_fault(rx_arena *arena, const char *path, bool is_reviewed) {
    rx_input_error fault;
    const rx_source_file *file = rx_source_file_load(arena, path, &fault);
    if (!file) {
        fault.cause = rx_format(arena, UNREADABLE, fault.cause);
        return fault;
    }
    rx_notebook notebook =
        rx_is_whole_notebook(file) ? rx_read_notebook(arena, file) : (rx_notebook){0};
    if (notebook.is_broken) {
        notebook.error.cause = rx_format(arena, UNREADABLE, notebook.error.cause);
        return notebook.error;
    }
    rx_text text = rx_source_file_text(file);
    if (rx_is_code_file(path) || rx_is_grammar_file(path)) {
        bool is_blank = strspn(rx_text_copy(arena, text).data, " \t\r\n") == text.length;
        fault.cause = is_blank && is_reviewed ? "it is empty" : NULL;
        return fault;
    }
    rx_documents documents = rx_parse_file(arena, file);
    if (documents.error) {
        fault.position = rx_source_file_position(file, documents.error_offset);
        fault.cause = rx_format(arena, UNREADABLE, documents.error);
    } else if (!documents.roots.count) {
        fault.cause = "it is empty";
    } else if (is_reviewed && !is_emptied_inventory(documents.roots.items[0])) {
        fault.cause = "it holds no constraint";
    }
    return fault;
}

static bool passes(rx_arena *arena, rx_project *project, const rx_lock_file *old,
                   const rx_lock_file *now) {
    const char *path = rx_lock_path_from(arena, project->locks.home->directory, old->path);
    bool is_broken_link = access(path, F_OK) != 0 && lstat(path, &(struct stat){0}) == 0;
    bool was_read =
        rx_text_map_get(&project->locks.entered, rx_text_of(rx_path_absolute(arena, path)));
    if (now && now->entries.count ? !is_bare_schema(arena, now) : !was_read && !is_broken_link) {
        return true;
    }
    rx_input_error fault = find_fault(arena, path, has_decision(old));
    if (fault.cause) {
        fault.cause =
            rx_format(arena, "the lock has entries for this file, but %s; " ADVICE, fault.cause);
        rx_log_error(&project->log, fault);
    }
    return !fault.cause;
}

bool rx_lock_guard_passes(const rx_lock_builder *builder, const rx_lock *fresh) {
    const rx_lock *lock = &builder->project->locks.home->lock;
    bool all_pass = true;
    for (size_t i = 0; i < lock->files.count; i++) {
        const rx_lock_file *old = lock->files.items[i];
        rx_arena scratch = {0};
        if (!rx_lock_is_export(old->path) && rx_lock_builder_looked_for(builder, old->path) &&
            !passes(&scratch, builder->project, old, rx_lock_find_file(fresh, old->path))) {
            all_pass = false;
        }
        rx_arena_free(&scratch);
    }
    return all_pass;
}
