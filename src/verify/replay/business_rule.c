#include "verify/replay/business_rule.h"

#include "verify/probe/child.h"
#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

enum { PAUSES_PER_SECOND = 200, TAIL_BYTES = 400, NOT_STARTED = 127 };

static _Noreturn void become_command(const rx_business_rule *rule, int input, int printed) {
    setpgid(0, 0);
    signal(SIGPIPE, SIG_DFL);
    if (dup2(input, STDIN_FILENO) >= 0 && dup2(printed, STDOUT_FILENO) >= 0 &&
        dup2(printed, STDERR_FILENO) >= 0 && setenv("RXCOMPAT_ID", rule->id, 1) == 0 &&
        setenv("RXCOMPAT_TRIAL", rule->trial, 1) == 0) {
        execl("/bin/sh", "sh", "-c", rule->command, (char *)NULL);
    }
    _exit(NOT_STARTED);
}

static bool ends_in_time(const rx_business_rule *rule, pid_t child, int *status) {
    const struct timespec pause = {.tv_nsec = 1000000000 / PAUSES_PER_SECOND};
    for (size_t i = 0; (double)i <= rule->seconds * PAUSES_PER_SECOND && !*rule->cancelled; i++) {
        if (waitpid(child, status, WNOHANG) == child) {
            return true;
        }
        nanosleep(&pause, NULL);
    }
    kill(-child, SIGKILL);
    waitpid(child, status, 0);
    return false;
}

static const char *cannot_run(rx_arena *arena) {
    return rx_format(arena, "could not be run: %s", strerror(errno));
}

static const char *run_command(rx_arena *arena, const rx_business_rule *rule, int input,
                               int printed) {
    pid_t child = fork();
    if (child < 0) {
        return cannot_run(arena);
    }
    if (child == 0) {
        become_command(rule, input, printed);
    }
    setpgid(child, child);
    int status = 0;
    if (!ends_in_time(rule, child, &status)) {
        return rx_format(arena, "did not end within %g s", rule->seconds);
    }
    if (status == 0) {
        return NULL;
    }
    char tail[TAIL_BYTES];
    off_t size = lseek(printed, 0, SEEK_END);
    ssize_t count = pread(printed, tail, sizeof tail, size > TAIL_BYTES ? size - TAIL_BYTES : 0);
    return rx_describe_exit(arena, status,
                            (rx_text){tail, rule->quotes && count > 0 ? (size_t)count : 0});
}

/* Files without a name, unlike pipes, cannot block either side. */
const char *rx_check_business_rule(rx_arena *arena, const rx_business_rule *rule, rx_text output) {
    FILE *input = tmpfile();
    FILE *printed = input ? tmpfile() : NULL;
    bool is_ready = printed && fwrite(output.data, 1, output.length, input) == output.length &&
                    fflush(input) == 0 && lseek(fileno(input), 0, SEEK_SET) == 0;
    const char *end =
        is_ready ? run_command(arena, rule, fileno(input), fileno(printed)) : cannot_run(arena);
    if (input) {
        fclose(input);
    }
    if (printed) {
        fclose(printed);
    }
    return end ? rx_format(arena, "the --validate command %s", end) : NULL;
}
