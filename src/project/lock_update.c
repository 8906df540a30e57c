#include "project/lock_update.h"

#include <string.h>
#include <unistd.h>

#include "base/limits.h"
#include "project/edit/atomic_file.h"
#include "project/edit/edit.h"
#include "project/filesystem/path.h"
#include "project/lock/comments.h"
#include "project/lock/format.h"
#include "project/lock_path.h"

static bool records_something_in(const rx_lock *lock, rx_text path) {
    bool found = rx_texts_have(&lock->options.paths, path);
    for (size_t i = 0; !found && i < lock->files.count; i++) {
        found = rx_lock_paths_cover(&(rx_texts){&path, 1, 1}, lock->files.items[i]->path);
    }
    return found;
}

/* The lock is no input: naming it alone is the same as naming nothing. */
static rx_operands named_paths(const rx_project *project) {
    const char *lock = rx_path_absolute(project->arena, project->locks.home->name);
    rx_operands kept = {0};
    for (size_t i = 0; i < project->options.operands.count; i++) {
        rx_operand operand = project->options.operands.items[i];
        if (!operand.exported &&
            strcmp(rx_path_absolute(project->arena, operand.text), lock) != 0) {
            RX_PUSH(project->arena, kept, operand);
        }
    }
    return kept;
}

static bool records_exports(const rx_lock *lock) {
    bool found = false;
    for (size_t i = 0; !found && i < lock->files.count; i++) {
        found = rx_lock_is_export(lock->files.items[i]->path);
    }
    return found;
}

/* A lock never runs a program, so what one has emitted is read again only if `given` has it. */
static void add_exports(rx_lock_builder *builder, rx_operands given) {
    rx_project *project = builder->project;
    const rx_lock *lock = &project->locks.home->lock;
    for (size_t i = 0; i < given.count; i++) {
        if (given.items[i].exported) {
            RX_PUSH(project->arena, project->options.operands, given.items[i]);
        }
    }
    for (size_t i = 0; i < lock->files.count; i++) {
        rx_text path = lock->files.items[i]->path;
        if (rx_lock_is_export(path) && !rx_lock_builder_looked_for(builder, path)) {
            rx_log_notice(
                &project->log, "%.*s was not checked, and keeps its entries; only %s runs it",
                RX_TEXT_ARGS(path), rx_text_starts_with(path, "<mcp") ? "--mcp" : "--import");
        }
    }
}

bool rx_choose_locked_paths(rx_lock_builder *builder) {
    rx_arena *arena = builder->project->arena;
    rx_project_options *options = &builder->project->options;
    const rx_lock_site *home = builder->project->locks.home;
    const rx_operands given = options->operands;
    bool has_exports = records_exports(&home->lock);
    for (size_t i = 0; i < given.count; i++) {
        has_exports = has_exports || given.items[i].exported;
    }
    options->operands = named_paths(builder->project);
    builder->is_whole = !options->operands.count;
    if (builder->is_whole && (home->lock.options.paths.count || has_exports)) {
        for (size_t i = 0; i < home->lock.options.paths.count; i++) {
            RX_PUSH(arena, builder->paths, home->lock.options.paths.items[i]);
        }
    } else if (builder->is_whole && !options->lock && !home->file) {
        RX_PUSH(arena, builder->paths, rx_text_of("."));
    } else {
        rx_lock_builder_take_paths(builder);
    }
    options->operands = (rx_operands){0};
    for (size_t i = 0; i < builder->paths.count; i++) {
        const char *path = rx_lock_path_from(arena, home->directory, builder->paths.items[i]);
        if (access(path, F_OK) == 0 ||
            !records_something_in(&home->lock, builder->paths.items[i])) {
            RX_PUSH(arena, options->operands,
                    (rx_operand){strcmp(path, "-") == 0 ? "./-" : path, false, NULL});
        }
    }
    add_exports(builder, given);
    return options->operands.count;
}

/* Returns NULL, or why `bytes` would not open as the lock that `plain` spells. */
static const char *read_back(rx_arena *arena, rx_text bytes, rx_text plain) {
    if (bytes.length > RX_MAX_FILE_BYTES) {
        return rx_format(arena, "it would have more than %d bytes; give each part its own lock",
                         RX_MAX_FILE_BYTES);
    }
    rx_arena scratch = {0};
    rx_lock lock = {0};
    rx_input_error error = {0};
    rx_text text = rx_decode_file(&scratch, bytes, &(rx_encoding){0}, &error.cause);
    if (!error.cause &&
        rx_lock_read(&scratch, rx_source_file_wrap(&scratch, "", text), &lock, &error) &&
        rx_lock_length(&lock, &(bool){false}) != plain.length) {
        error.cause = "a comment would become part of a value";
    }
    const char *cause =
        error.cause ? rx_format(arena, "it could not be read back: %s", error.cause) : NULL;
    rx_arena_free(&scratch);
    return cause;
}

/* `*rest` gets NULL data at the first difference. */
static void take_expected(void *context, rx_text piece) {
    rx_text *rest = context;
    bool is_next = rest->data && piece.length <= rest->length &&
                   rx_text_equal(rx_text_slice(*rest, 0, piece.length), piece);
    *rest = is_next ? rx_text_slice(*rest, piece.length, rest->length) : (rx_text){0};
}

static bool is_written_as(const rx_lock *lock, rx_text text) {
    rx_lock_write_to(take_expected, &text, lock);
    return text.data && !text.length;
}

static void give_lock(const void *lock, rx_text_sink *sink, void *context) {
    rx_lock_write_to(sink, context, lock);
}

const char *rx_save_lock(rx_arena *arena, const rx_lock_site *site, const rx_lock *lock,
                         rx_drifts *dropped, bool *is_written) {
    /* A first lock holds nothing of the user's, so it needs no reading back while it is safe. */
    bool is_safe = false;
    if (!site->file && rx_lock_length(lock, &is_safe) && is_safe) {
        *is_written = true;
        return rx_create_atomically(arena, site->name, give_lock, lock);
    }
    if (site->file && is_written_as(lock, rx_source_file_text(site->file))) {
        return NULL;
    }
    rx_text plain = rx_lock_write(arena, lock);
    if (site->file && is_written_as(&site->lock, plain)) {
        return NULL;
    }
    rx_text before = {0};
    rx_text after = plain;
    const char *error = NULL;
    if (site->file && plain.length <= RX_MAX_FILE_BYTES) {
        rx_text old = rx_source_file_text(site->file);
        rx_edit whole = {{0, (uint32_t)old.length}, plain};
        if (!is_written_as(&site->lock, old)) {
            whole.replacement =
                rx_lock_keep_comments(arena, site->file, &site->lock, lock, plain, dropped);
        }
        error = rx_encode_edited(arena, site->file, (rx_edits){0}, &before);
        error =
            error ? error : rx_encode_edited(arena, site->file, (rx_edits){&whole, 1, 1}, &after);
    }
    error = error ? error : read_back(arena, after, plain);
    *is_written = true;
    return error ? error
                 : rx_write_atomically(arena, site->name, after, site->file ? &before : NULL);
}

const char *rx_save_decisions(rx_project *project, rx_decide_request request, rx_lock *decided,
                              rx_decide_counts *counts) {
    rx_arena *arena = project->arena;
    const rx_lock_site *home = project->locks.home;
    if (!home || !home->file) {
        return rx_format(arena, "%s: no such lock; 'rxcompat lock' makes it",
                         home ? home->name : "-");
    }
    rx_operands operands = named_paths(project);
    for (size_t i = 0; i < operands.count; i++) {
        /* What a program exported has a name in place of a path. */
        rx_text written = rx_text_of(operands.items[i].text);
        bool is_name = access(written.data, F_OK) != 0 && rx_lock_find_file(&home->lock, written);
        RX_PUSH(arena, request.paths,
                is_name ? written : rx_lock_path_to(arena, home->directory, written.data));
    }
    const char *error =
        rx_lock_decide(arena, project->finder.registry, &home->lock, &request, decided, counts);
    if (error) {
        return error;
    }
    error = rx_save_lock(arena, home, decided, &(rx_drifts){0}, &(bool){false});
    return error ? rx_format(arena, "%s: not written: %s", home->name, error) : NULL;
}
