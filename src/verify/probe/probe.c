#include "verify/probe/probe.h"

#include <string.h>
#include <sys/stat.h>

#include "base/embedded.h"
#include "base/utf8.h"
#include "document/document.h"
#include "document/json_writer.h"

#define LAUNCHER "launch.py"
#define GREETING "{\"python\": "
#define ANSWER "{\"status\": "

/* The probe gives up on an engine first: see START_SECONDS and WAIT_FACTOR in probe.py. */
enum { ENGINE_START_SECONDS = 130, WAIT_FACTOR = 10, GREETING_SECONDS = 5 };

extern const rx_embedded_file rx_probe_files[];
extern const rx_embedded_file rx_probe_engine_files[];

const char *rx_probe_status_name(rx_probe_status status) {
    static const char *const names[RX_PROBE_STATUS_COUNT] = {
        "ok", "rejected", "crashed", "timeout", "missing", "bad-request", "probe-failed"};
    return names[status];
}

const char *rx_probe_string(rx_arena *arena, const rx_value *fields, const char *name) {
    const rx_value *value = rx_value_get(fields, name);
    return value ? rx_text_copy(arena, rx_value_text(value)).data : "";
}

/* Frees the request. Returns NULL, or what the probe did instead of answering; it is then gone. */
static const char *exchange(rx_probe *probe, rx_arena *arena, rx_buffer *request,
                            const char *prefix, double seconds, const rx_value **answer) {
    rx_text line = {"", 0};
    rx_buffer_add_string(request, "}\n");
    rx_child_reply reply =
        rx_child_exchange(&probe->child, arena, rx_buffer_text(request), prefix, seconds, &line);
    rx_buffer_free(request);
    bool is_text = reply == RX_CHILD_ANSWERED && rx_utf8_valid_length(line) == line.length;
    *answer = is_text ? rx_read_one_json(arena, line) : NULL;
    if (*answer) {
        return NULL;
    }
    const char *end = rx_child_stop(&probe->child, arena);
    if (reply == RX_CHILD_SILENT) {
        return rx_format(arena, "gave no answer in %g s", seconds);
    }
    return reply == RX_CHILD_ENDED ? end : "printed something that is no answer";
}

static const char *interpreter_of(const rx_probe *probe) {
    if (!probe->python) {
        return "python3";
    }
    struct stat status;
    const char *within = rx_format(probe->arena, "%s/bin/python", probe->python);
    return stat(within, &status) == 0 ? within : probe->python;
}

static void add_launcher(rx_buffer *input) {
    for (const rx_embedded_file *file = rx_probe_files; file->name; file++) {
        if (strcmp(file->name, LAUNCHER) == 0) {
            rx_buffer_add(input, file->text);
        }
    }
}

/* As a JSON object that is still open. */
static void add_package(rx_buffer *input, rx_arena *arena) {
    rx_buffer_add_byte(input, '{');
    for (const rx_embedded_file *file = rx_probe_files; file->name; file++) {
        rx_json_text_member(input, file->name, file->text);
    }
    for (const rx_embedded_file *file = rx_probe_engine_files; file->name; file++) {
        rx_json_text_member(input, rx_format(arena, "engines/%s", file->name), file->text);
    }
}

bool rx_probe_start(rx_probe *probe) {
    rx_arena *arena = probe->arena;
    rx_buffer files = {0};
    add_launcher(&files);
    const char *argv[] = {
        interpreter_of(probe), "-c",
        rx_format(arena, "import sys; exec(sys.stdin.buffer.read(%zu))", files.length),
        rx_format(arena, "--seconds=%g", probe->seconds), NULL};
    add_package(&files, arena);
    int error = rx_child_start(&probe->child, argv);
    if (error) {
        rx_buffer_free(&files);
        probe->failure = rx_format(arena, "cannot run '%s': %s", argv[0], strerror(error));
        return false;
    }
    const rx_value *greeting = NULL;
    const char *fault =
        exchange(probe, arena, &files, GREETING, GREETING_SECONDS + 2 * probe->seconds, &greeting);
    if (fault) {
        probe->failure = rx_format(arena, "'%s' did not start the probe: it %s", argv[0], fault);
        return false;
    }
    probe->version = rx_probe_string(arena, greeting, "python");
    probe->executable = rx_probe_string(arena, greeting, "executable");
    return true;
}

rx_probe_answer rx_probe_ask(rx_probe *probe, rx_arena *arena, rx_buffer *request) {
    rx_probe_answer answer = {.status = RX_PROBE_BROKEN};
    if (probe->failure || (!probe->child.pid && !rx_probe_start(probe))) {
        rx_buffer_free(request);
        answer.error = probe->failure;
        return answer;
    }
    const char *fault =
        exchange(probe, arena, request, ANSWER, ENGINE_START_SECONDS + WAIT_FACTOR * probe->seconds,
                 &answer.fields);
    answer.error = fault ? rx_format(arena, "the probe %s", fault)
                         : rx_probe_string(arena, answer.fields, "error");
    const char *status = rx_probe_string(arena, answer.fields, "status");
    for (int i = 0; i < RX_PROBE_STATUS_COUNT; i++) {
        if (strcmp(status, rx_probe_status_name((rx_probe_status)i)) == 0) {
            answer.status = (rx_probe_status)i;
        }
    }
    return answer;
}

rx_probe_answer rx_probe_ask_each(rx_probe *probe, rx_arena *arena, rx_buffer *request,
                                  const char *field, size_t count) {
    rx_probe_answer answer = rx_probe_ask(probe, arena, request);
    const rx_value *list = rx_value_get(answer.fields, field);
    if (answer.status == RX_PROBE_OK &&
        (!rx_value_is(list, RX_VALUE_LIST) || rx_value_count(list) != count)) {
        return (rx_probe_answer){RX_PROBE_BROKEN, "the probe left out an answer", NULL};
    }
    return answer;
}

rx_buffer rx_probe_request(const char *engine) {
    rx_buffer request = {0};
    rx_buffer_add_byte(&request, '{');
    rx_json_string_member(&request, "engine", engine);
    return request;
}

rx_probe_answer rx_probe_ask_version(rx_probe *probe, rx_arena *arena, const char *engine) {
    rx_buffer request = rx_probe_request(engine);
    rx_json_boolean_member(&request, "version", true);
    return rx_probe_ask(probe, arena, &request);
}

void rx_probe_stop(rx_probe *probe) {
    if (probe->child.pid) {
        rx_child_stop(&probe->child, probe->arena);
    }
}
