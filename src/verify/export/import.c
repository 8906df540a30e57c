/* An exporter writes one JSON object to a line: an item of extract/dispatch/exports.h for each
 * schema or failure, or {"absent": WHY} if the target is not of its language; then {"done": true}.
 */
#include "verify/export/import.h"

#include <stdlib.h>
#include <unistd.h>

#include "base/clock.h"
#include "base/embedded.h"
#include "base/limits.h"
#include "document/document.h"
#include "extract/dispatch/embedded_code.h"
#include "project/filesystem/path.h"
#include "verify/probe/child.h"

/* Whatever the user's code prints goes to standard error, and the results come on their own. */
#define SHELL "/bin/sh", "-c", "exec \"$@\" 3>&1 1>&2 </dev/null", "sh"

enum { PYTHON_EXPORTER, NODE_EXPORTER };

extern const rx_embedded_file rx_exporter_files[];

typedef struct {
    rx_arena *arena;
    double seconds, deadline;
    rx_buffer items;
    const char *error;
    const char *absences; /* why no exporter so far had the target; NULL before the first */
} importer;

static const char *interpreter_in(rx_arena *arena, const char *environment) {
    const char *path = rx_format(arena, "%s/bin/python", environment);
    return access(path, X_OK) == 0 ? path : NULL;
}

/* That of the working directory, or else of the project that it lies in. */
static const char *project_interpreter(rx_arena *arena) {
    const char *here = rx_path_absolute(arena, ".");
    for (const char *at = here; at; at = rx_path_parent(arena, at)) {
        bool is_root = rx_directory_has(at, ".git");
        if (at == here || is_root || rx_directory_has(at, "pyproject.toml")) {
            const char *found = interpreter_in(arena, rx_path_join(arena, at, ".venv"));
            found = found ? found : interpreter_in(arena, rx_path_join(arena, at, "venv"));
            if (found || is_root) {
                return found;
            }
        }
    }
    return NULL;
}

static bool is_on_path(const char *program) {
    rx_arena scratch = {0};
    const char *variable = getenv("PATH");
    rx_text path = rx_text_of(variable ? variable : "");
    bool is_found = false;
    for (size_t start = 0, end = 0; !is_found && start < path.length; start = end + 1) {
        end = rx_text_skip_to(path, start, ":");
        rx_text directory = rx_text_slice(path, start, end);
        is_found =
            access(rx_format(&scratch, "%.*s/%s", RX_TEXT_ARGS(directory), program), X_OK) == 0;
    }
    rx_arena_free(&scratch);
    return is_found;
}

/* NULL if there is none. */
static const char *choose_python(rx_arena *arena, const char *given) {
    if (given) {
        const char *inside = interpreter_in(arena, given);
        return inside ? inside : given;
    }
    /* pre-commit activates the environment of the hook, which lacks the project's packages. */
    const char *active = getenv("PRE_COMMIT") ? NULL : getenv("VIRTUAL_ENV");
    const char *found = active && *active ? interpreter_in(arena, active) : NULL;
    found = found ? found : project_interpreter(arena);
    return found                   ? found
           : is_on_path("python3") ? "python3"
           : is_on_path("python")  ? "python"
                                   : NULL;
}

static void note_absence(importer *im, rx_text why) {
    im->absences = rx_format(im->arena, "%s%s%.*s", im->absences ? im->absences : "",
                             im->absences ? ", and " : "", RX_TEXT_ARGS(why));
}

/* Returns whether more is to come. */
static bool take_line(importer *im, rx_arena *scratch, rx_text line) {
    const rx_value *item = rx_read_one_json(scratch, line);
    const rx_value *absent = rx_value_get(item, "absent");
    if (absent) {
        note_absence(im, rx_value_text(absent));
    } else if (!rx_value_get(item, "done")) {
        rx_buffer_add_string(&im->items, im->items.length ? ",\n" : "{\"exports\": [");
        rx_buffer_add(&im->items, line);
    }
    if (im->items.length > RX_MAX_FILE_BYTES) {
        im->error =
            rx_format(im->arena, "gave more than %d bytes, which is the limit", RX_MAX_FILE_BYTES);
    }
    return !im->error && !rx_value_get(item, "done");
}

/* Returns whether the target is of its language, or may be. */
static bool run_exporter(importer *im, const char *program, const char *const *argv) {
    rx_child child;
    int failure = rx_child_start_group(&child, argv);
    if (failure) {
        im->error = rx_format(im->arena, "%s could not be started: %s", program, strerror(failure));
        return true;
    }
    const char *absences = im->absences;
    rx_child_reply reply = RX_CHILD_ANSWERED;
    for (bool goes_on = true; goes_on;) {
        rx_arena scratch = {0};
        rx_text line;
        reply = rx_child_exchange(&child, &scratch, rx_text_of(""), "{",
                                  im->deadline - rx_seconds_now(), &line);
        goes_on = reply == RX_CHILD_ANSWERED && take_line(im, &scratch, line);
        rx_arena_free(&scratch);
    }
    const char *end = rx_child_stop(&child, im->arena);
    if (reply == RX_CHILD_SILENT) {
        im->error = rx_format(im->arena, "%s did not finish within %g seconds; see --timeout",
                              program, im->seconds);
    } else if (reply == RX_CHILD_FLOODED) {
        im->error = rx_format(im->arena, "a schema has more than %d bytes, which is the limit",
                              RX_MAX_PROBE_ANSWER_BYTES);
    } else if (reply == RX_CHILD_ENDED) {
        im->error = rx_format(im->arena, "%s did not finish, but %s", program, end);
    }
    return im->error || im->absences == absences;
}

static bool try_python(importer *im, const char *python, const char *target, const char *name) {
    if (!python) {
        note_absence(im, rx_text_of("there is no python3 on the PATH"));
        return false;
    }
    /* Without -B, cached bytecode could hide an edit that is made within the same second. */
    return run_exporter(im, python,
                        RX_NAMES(SHELL, python, "-B", "-c",
                                 rx_exporter_files[PYTHON_EXPORTER].text.data, target, name));
}

static bool try_node(importer *im, const char *target, const char *name) {
    if (!is_on_path("node")) {
        note_absence(im, rx_text_of("there is no node on the PATH"));
        return false;
    }
    return run_exporter(im, "node",
                        RX_NAMES(SHELL, "node", "--input-type=module", "-e",
                                 rx_exporter_files[NODE_EXPORTER].text.data, "--", target, name));
}

const rx_source_file *rx_import_schemas(rx_arena *arena, const char *wanted, const char *python,
                                        double seconds, const char **error) {
    importer im = {.arena = arena, .seconds = seconds, .deadline = rx_seconds_now() + seconds};
    const char *colon = strrchr(wanted, ':');
    const char *name = colon ? colon + 1 : "";
    const char *target = colon ? rx_format(arena, "%.*s", (int)(colon - wanted), wanted) : wanted;
    bool is_script =
        rx_code_language_of(target) == RX_LANGUAGE_JAVASCRIPT && access(target, F_OK) == 0;
    if (!*target || (colon && !*name)) {
        im.error = "expected PACKAGE, PACKAGE.MODULE or a path, perhaps followed by :NAME";
    } else if ((is_script || !try_python(&im, choose_python(arena, python), target, name)) &&
               !try_node(&im, target, name)) {
        im.error = im.absences;
    } else if (!im.error && !im.items.length) {
        im.error = "it has no Pydantic model, exported Zod schema or tool";
    }
    rx_buffer_add_string(&im.items, "]}\n");
    rx_text text = rx_buffer_finish(&im.items, arena);
    *error = im.error;
    wanted += rx_text_starts_with(rx_text_of(wanted), "./") && wanted[2] ? 2 : 0;
    return im.error ? NULL
                    : rx_source_file_wrap(arena, rx_format(arena, "<import %s>", wanted), text);
}
