#include "cli/console.h"

#include <errno.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <unistd.h>
#ifdef __GLIBC__
#include <malloc.h>
#endif

#include "cli/progress.h"
#include "project/memory.h"
#include "report/terminal.h"

static rx_color_choice color_choice;

static void die_of_memory(void) {
    fputs("rxcompat: error: out of memory\n", stderr);
    _Exit(RX_EXIT_TROUBLE);
}

static _Noreturn void die_of_output(void) {
    /* A reader such as `head` that has seen enough needs no message. */
    if (errno != EPIPE) {
        fprintf(stderr, "rxcompat: error: cannot write the output: %s\n", strerror(errno));
    }
    _Exit(RX_EXIT_TROUBLE);
}

/* glibc reserves 64 MiB of addresses for the heap of each thread, which `ulimit -v` counts. */
static void share_heap_if_limited(void) {
#ifdef M_ARENA_MAX
    struct rlimit addresses;
    if (getrlimit(RLIMIT_AS, &addresses) == 0 && addresses.rlim_cur != RLIM_INFINITY) {
        mallopt(M_ARENA_MAX, 1);
    }
#endif
}

/* Each pattern takes its memory and gives it back. By default glibc hands that to the kernel each
 * time, and the next pattern pays for fresh pages. */
static void keep_freed_memory(void) {
#ifdef M_TRIM_THRESHOLD
    enum { MEGABYTE = 1024 * 1024 };
    mallopt(M_TRIM_THRESHOLD, 4 * MEGABYTE);
    mallopt(M_MMAP_THRESHOLD, 2 * MEGABYTE);
#endif
}

void rx_console_open(void) {
    keep_freed_memory();
    share_heap_if_limited();
    signal(SIGPIPE, SIG_IGN);
    signal(SIGXFSZ, SIG_IGN);
    rx_on_out_of_memory(die_of_memory);
}

void rx_console_set_color(rx_color_choice choice) {
    color_choice = choice;
}

static bool is_colored(int descriptor) {
    if (color_choice != RX_COLOR_AUTO) {
        return color_choice == RX_COLOR_ALWAYS;
    }
    const char *no_color = getenv("NO_COLOR");
    return rx_is_capable_terminal(descriptor) && !(no_color && *no_color);
}

bool rx_stdout_has_color(void) {
    return is_colored(STDOUT_FILENO);
}

bool rx_stderr_has_color(void) {
    return is_colored(STDERR_FILENO);
}

void rx_print(rx_buffer *out) {
    if (out->length) {
        rx_progress_clear();
    }
    if (out->length && fwrite(out->data, 1, out->length, stdout) != out->length) {
        die_of_output();
    }
    rx_buffer_free(out);
}

void rx_print_verbatim(rx_text text) {
    rx_buffer out = {0};
    if (isatty(STDOUT_FILENO)) {
        rx_show_lines(&out, text);
    } else {
        rx_buffer_add(&out, text);
    }
    rx_print(&out);
}

void rx_print_stderr(rx_buffer *out) {
    if (out->length) {
        rx_progress_clear();
        /* Keeps the two streams in order when they go to one place. */
        rx_console_flush();
        fputs(out->data, stderr);
    }
    rx_buffer_free(out);
}

void rx_print_progress(const char *message) {
    /* What is known so far is seen in order, and survives an interruption. */
    rx_console_flush();
    rx_progress_show(message);
}

void rx_console_flush(void) {
    if (fflush(stdout) != 0 || ferror(stdout)) {
        die_of_output();
    }
}

void rx_console_close(void) {
    rx_progress_clear();
    rx_console_flush();
    /* Some file systems report a full disk only now. */
    if (fclose(stdout) != 0 && errno != EBADF) {
        die_of_output();
    }
}

static void print_line(const char *path, rx_position position, rx_severity severity,
                       const char *message) {
    bool color = is_colored(STDERR_FILENO);
    rx_buffer line = {0};
    rx_show_place(&line, color, path, position);
    rx_show_label(&line, color, severity, NULL);
    rx_show_string(&line, message);
    rx_escape_log_commands(&line);
    rx_buffer_add_byte(&line, '\n');
    rx_print_stderr(&line);
}

void rx_print_input_error(const rx_input_error *error) {
    print_line(error->path, error->position, RX_SEVERITY_ERROR, error->cause);
}

void rx_print_notice(const char *message) {
    print_line("rxcompat", (rx_position){0}, RX_SEVERITY_NOTE, message);
}

rx_exit_status rx_print_error(const char *message) {
    print_line("rxcompat", (rx_position){0}, RX_SEVERITY_ERROR, message);
    return RX_EXIT_TROUBLE;
}

rx_exit_status rx_print_usage_error(const rx_command *command, const char *message) {
    rx_print_error(message);
    fprintf(stderr, "See 'rxcompat %s%s--help'.\n", command ? command->name : "",
            command ? " " : "");
    return RX_EXIT_TROUBLE;
}
