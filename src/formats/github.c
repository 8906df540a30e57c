/* --format github: workflow commands, which GitHub Actions turns into annotations. */
#include <string.h>

#include "formats/formats.h"
#include "project/filesystem/path.h"
#include "report/check_output.h"
#include "report/terminal.h"

#define SPECIAL_IN_MESSAGE "%\n"
#define SPECIAL_IN_PROPERTY "%\n:,"

/* Empties `shown`, whose only control character is the newline. */
static void add_escaped(rx_buffer *out, rx_buffer *shown, const char *special) {
    for (size_t i = 0; i < shown->length; i++) {
        char byte = shown->data[i];
        if (strchr(special, byte)) {
            rx_buffer_format(out, "%%%02X", byte);
        } else {
            rx_buffer_add_byte(out, byte);
        }
    }
    rx_buffer_free(shown);
}

static void add_place(rx_buffer *out, const char *path, rx_position start, rx_position end) {
    /* Such as "<command line>", which no repository has. */
    if (*path == '<') {
        return;
    }
    rx_arena scratch = {0};
    rx_buffer shown = {0};
    rx_show_string(&shown, rx_portable_path(&scratch, path));
    rx_arena_free(&scratch);
    rx_buffer_add_string(out, ",file=");
    add_escaped(out, &shown, SPECIAL_IN_PROPERTY);
    if (start.line) {
        rx_buffer_format(out, ",line=%zu,endLine=%zu", start.line, end.line);
    }
    /* GitHub takes columns only within one line. */
    if (start.line && start.line == end.line) {
        rx_buffer_format(out, ",col=%zu,endColumn=%zu", start.column, end.column);
    }
}

static void end_command(rx_buffer *out, rx_buffer *message) {
    rx_buffer_add_string(out, "::");
    add_escaped(out, message, SPECIAL_IN_MESSAGE);
    rx_buffer_add_byte(out, '\n');
}

static void write_message(rx_report *report, const rx_diagnostic *diagnostic) {
    const char *level = diagnostic->severity == RX_SEVERITY_NOTE
                            ? "notice"
                            : rx_severity_name(diagnostic->severity);
    rx_buffer_format(&report->out, "::%s title=rxcompat (%s)", level, diagnostic->rule->name);
    add_place(&report->out, diagnostic->path, diagnostic->start, diagnostic->end);
    /* The log shows the message without its properties. */
    rx_buffer message = {0};
    rx_show_place(&message, false, diagnostic->path, diagnostic->start);
    rx_show_diagnostic(&message, diagnostic);
    end_command(&report->out, &message);
}

static void add_error(rx_report *report, const rx_input_error *error) {
    rx_buffer_add_string(&report->out, "::error title=rxcompat (unreadable input)");
    add_place(&report->out, error->path, error->position, error->position);
    rx_buffer message = {0};
    rx_show_place(&message, false, error->path, error->position);
    rx_show_string(&message, error->cause);
    end_command(&report->out, &message);
}

const rx_report_format rx_github_format = {
    .state_size = sizeof(rx_check_output),
    RX_CHECK_OUTPUT,
    .writes_log_commands = true,
    .write_diagnostic = write_message,
    .add_error = add_error,
    .finish = rx_check_output_finish,
};
