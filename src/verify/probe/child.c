#include "verify/probe/child.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <spawn.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/clock.h"
#include "base/limits.h"
#include "base/memory.h"

enum {
    CHUNK_BYTES = 16 * 1024,
    KEPT_ERROR_BYTES = 4000,
    SHOWN_ERROR_BYTES = 500,
    PAUSE_MILLISECONDS = 5,
    GRACE_SECONDS = 2
};

extern char **environ;

static void close_pipe(int *descriptor) {
    if (*descriptor >= 0) {
        close(*descriptor);
        *descriptor = -1;
    }
}

/* Moves it clear of the standard descriptors, which may have been closed when we started. */
static int set_aside(int descriptor) {
    int moved = fcntl(descriptor, F_DUPFD_CLOEXEC, RX_CHILD_STREAMS);
    close(descriptor);
    return moved;
}

/* Returns 0, or an error number. */
static int open_pipe(int stream, int *ours, int *theirs) {
    int ends[2];
    if (pipe(ends) != 0) {
        return errno;
    }
    *ours = set_aside(ends[stream == STDIN_FILENO]);
    *theirs = set_aside(ends[stream != STDIN_FILENO]);
    return *ours < 0 || *theirs < 0 || fcntl(*ours, F_SETFL, O_NONBLOCK) != 0 ? EMFILE : 0;
}

static int spawn(rx_child *child, const char *const *argv, const posix_spawnattr_t *attributes) {
    *child = (rx_child){.pipes = {-1, -1, -1}};
    int theirs[RX_CHILD_STREAMS] = {-1, -1, -1};
    posix_spawn_file_actions_t actions;
    int error = posix_spawn_file_actions_init(&actions);
    if (error) {
        return error;
    }
    for (int i = 0; i < RX_CHILD_STREAMS && !error; i++) {
        error = open_pipe(i, &child->pipes[i], &theirs[i]);
        error = error ? error : posix_spawn_file_actions_adddup2(&actions, theirs[i], i);
    }
    if (!error) {
        error =
            posix_spawnp(&child->pid, argv[0], &actions, attributes, (char *const *)argv, environ);
    }
    posix_spawn_file_actions_destroy(&actions);
    for (int i = 0; i < RX_CHILD_STREAMS; i++) {
        close_pipe(&theirs[i]);
        if (error) {
            close_pipe(&child->pipes[i]);
            child->pid = 0;
        }
    }
    return error;
}

int rx_child_start(rx_child *child, const char *const *argv) {
    return spawn(child, argv, NULL);
}

/* A terminal's signals do not reach another group, so we end it before we die of one. */
static const int endings[] = {SIGINT, SIGTERM, SIGHUP, SIGQUIT};
static struct sigaction usual_actions[RX_COUNT(endings)];
static volatile sig_atomic_t running_group;

static void end_group_and_die(int ending) {
    kill(-running_group, SIGKILL);
    signal(ending, SIG_DFL);
    raise(ending);
}

static void watch_group(pid_t group) {
    running_group = group;
    for (size_t i = 0; i < RX_COUNT(endings); i++) {
        sigaction(endings[i], NULL, &usual_actions[i]);
        if (usual_actions[i].sa_handler != SIG_IGN) {
            sigaction(endings[i], &(struct sigaction){.sa_handler = end_group_and_die}, NULL);
        }
    }
}

static void end_group(void) {
    kill(-running_group, SIGKILL);
    for (size_t i = 0; i < RX_COUNT(endings); i++) {
        sigaction(endings[i], &usual_actions[i], NULL);
    }
}

int rx_child_start_group(rx_child *child, const char *const *argv) {
    posix_spawnattr_t attributes;
    int error = posix_spawnattr_init(&attributes);
    if (error) {
        return error;
    }
    /* No signal may come between the start and the watch. The child has all as usual. */
    sigset_t all;
    sigset_t usual;
    sigset_t ignored;
    sigfillset(&all);
    sigprocmask(SIG_BLOCK, &all, &usual);
    sigemptyset(&ignored);
    sigaddset(&ignored, SIGPIPE);
    posix_spawnattr_setsigmask(&attributes, &usual);
    posix_spawnattr_setsigdefault(&attributes, &ignored);
    posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP | POSIX_SPAWN_SETSIGMASK |
                                              POSIX_SPAWN_SETSIGDEF);
    error = spawn(child, argv, &attributes);
    if (!error) {
        child->leads_group = true;
        watch_group(child->pid);
    }
    sigprocmask(SIG_SETMASK, &usual, NULL);
    posix_spawnattr_destroy(&attributes);
    return error;
}

static void drop_start(rx_buffer *buffer, size_t count) {
    buffer->length -= count;
    memmove(buffer->data, buffer->data + count, buffer->length + 1);
}

static void read_pipe(int *descriptor, rx_buffer *into) {
    char chunk[CHUNK_BYTES];
    ssize_t count = read(*descriptor, chunk, sizeof chunk);
    if (count > 0) {
        rx_buffer_add(into, (rx_text){chunk, (size_t)count});
    } else if (count == 0 || (errno != EAGAIN && errno != EINTR)) {
        close_pipe(descriptor);
    }
}

/* Waits for any pipe, so that the child never blocks on one that we are not serving. */
static void pump(rx_child *child, rx_text *unsent, int milliseconds) {
    int *pipes = child->pipes;
    struct pollfd watched[RX_CHILD_STREAMS] = {
        {.fd = unsent->length ? pipes[STDIN_FILENO] : -1, .events = POLLOUT},
        {.fd = pipes[STDOUT_FILENO], .events = POLLIN},
        {.fd = pipes[STDERR_FILENO], .events = POLLIN},
    };
    poll(watched, RX_CHILD_STREAMS, milliseconds);
    if (watched[STDIN_FILENO].revents) {
        ssize_t count = write(pipes[STDIN_FILENO], unsent->data, unsent->length);
        if (count >= 0) {
            *unsent = rx_text_slice(*unsent, (size_t)count, unsent->length);
        } else if (errno != EAGAIN && errno != EINTR) {
            close_pipe(&pipes[STDIN_FILENO]);
        }
    }
    if (watched[STDOUT_FILENO].revents) {
        read_pipe(&pipes[STDOUT_FILENO], &child->output);
    }
    if (watched[STDERR_FILENO].revents) {
        read_pipe(&pipes[STDERR_FILENO], &child->errors);
    }
    if (child->errors.length > KEPT_ERROR_BYTES) {
        drop_start(&child->errors, child->errors.length - KEPT_ERROR_BYTES);
    }
}

/* Adds what it passes over to `*dropped`. */
static bool take_line(rx_buffer *output, rx_arena *arena, const char *prefix, rx_text *line,
                      size_t *dropped) {
    bool found = false;
    size_t start = 0;
    while (!found && start < output->length) {
        const char *end = memchr(output->data + start, '\n', output->length - start);
        if (!end) {
            break;
        }
        rx_text next = rx_text_slice(rx_buffer_text(output), start, (size_t)(end - output->data));
        start += next.length + 1;
        found = rx_text_starts_with(next, prefix);
        *line = found ? rx_text_copy(arena, next) : *line;
    }
    if (start) {
        drop_start(output, start);
    }
    *dropped += start;
    return found;
}

rx_child_reply rx_child_exchange(rx_child *child, rx_arena *arena, rx_text request,
                                 const char *prefix, double seconds, rx_text *line) {
    double deadline = rx_seconds_now() + seconds;
    size_t dropped = 0;
    /* A line that is already waiting must not keep the request from being sent. */
    while (
        (request.length && child->pipes[STDIN_FILENO] >= 0 && child->pipes[STDOUT_FILENO] >= 0) ||
        !take_line(&child->output, arena, prefix, line, &dropped)) {
        if (child->pipes[STDOUT_FILENO] < 0) {
            return RX_CHILD_ENDED;
        }
        if (dropped + child->output.length > RX_MAX_PROBE_ANSWER_BYTES) {
            return RX_CHILD_FLOODED;
        }
        if (rx_seconds_now() > deadline) {
            return RX_CHILD_SILENT;
        }
        pump(child, &request, 100);
    }
    return RX_CHILD_ANSWERED;
}

static bool ends_soon(rx_child *child, int *status) {
    rx_text nothing = {"", 0};
    for (double deadline = rx_seconds_now() + GRACE_SECONDS; rx_seconds_now() < deadline;) {
        pid_t ended = waitpid(child->pid, status, WNOHANG);
        pump(child, &nothing, ended ? 0 : PAUSE_MILLISECONDS);
        if (ended) {
            return true;
        }
    }
    return false;
}

static rx_text last_line(rx_text text) {
    while (text.length && strchr(" \r\n", text.data[text.length - 1])) {
        text.length--;
    }
    size_t start = text.length;
    while (start && text.data[start - 1] != '\n') {
        start--;
    }
    return rx_text_slice(text, start, text.length);
}

/* Node ends with a stack and its own version, which say nothing of the cause. */
static rx_text line_with_cause(rx_text text) {
    rx_text last = last_line(text);
    for (rx_text line = last; rx_text_starts_with(last, "Node.js v") && line.length;
         line = last_line((rx_text){text.data, (size_t)(line.data - text.data)})) {
        if (line.data[0] != ' ' && rx_text_contains(line, "Error")) {
            return line;
        }
    }
    return last;
}

const char *rx_describe_exit(rx_arena *arena, int status, rx_text printed) {
    const char *end = WIFSIGNALED(status)
                          ? rx_format(arena, "died (%s)", strsignal(WTERMSIG(status)))
                          : rx_format(arena, "exited with status %d", WEXITSTATUS(status));
    rx_text words = line_with_cause(printed);
    if (words.length > SHOWN_ERROR_BYTES) {
        words = rx_text_slice(words, words.length - SHOWN_ERROR_BYTES, words.length);
    }
    return words.length ? rx_format(arena, "%s: %.*s", end, RX_TEXT_ARGS(words)) : end;
}

const char *rx_child_stop(rx_child *child, rx_arena *arena) {
    int status = 0;
    close_pipe(&child->pipes[STDIN_FILENO]);
    close_pipe(&child->pipes[STDOUT_FILENO]);
    if (!ends_soon(child, &status)) {
        kill(child->pid, SIGKILL);
        waitpid(child->pid, &status, 0);
    }
    if (child->leads_group) {
        end_group();
    }

    const char *end = rx_describe_exit(arena, status, rx_buffer_text(&child->errors));
    close_pipe(&child->pipes[STDERR_FILENO]);
    rx_buffer_free(&child->output);
    rx_buffer_free(&child->errors);
    *child = (rx_child){0};
    return end;
}
