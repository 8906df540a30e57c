#include "cli/progress.h"

#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include "base/clock.h"
#include "base/memory.h"
#include "report/terminal.h"

#define ERASE_LINE "\r\033[K"

/* The last character shown may be spelled out, and an ellipsis follows it. */
enum { USUAL_WIDTH = 80, MARGIN = sizeof "<U+10FFFF>" + 1 };

enum { QUIET_MILLISECONDS = 500, TICK_MILLISECONDS = 100 };

static volatile sig_atomic_t is_shown;
/* In milliseconds; 0 while ticks show nothing. */
static int64_t next_tick;

bool rx_is_capable_terminal(int descriptor) {
    const char *terminal = getenv("TERM");
    return isatty(descriptor) && !(terminal && strcmp(terminal, "dumb") == 0);
}

void rx_progress_clear(void) {
    if (is_shown) {
        is_shown = write(STDERR_FILENO, ERASE_LINE, sizeof ERASE_LINE - 1) < 0;
    }
}

static void clear_and_end(int ending) {
    rx_progress_clear();
    signal(ending, SIG_DFL);
    raise(ending);
}

static void clear_on_signals(void) {
    static const int endings[] = {SIGINT, SIGTERM};
    for (size_t i = 0; i < RX_COUNT(endings); i++) {
        struct sigaction old;
        if (sigaction(endings[i], NULL, &old) == 0 && old.sa_handler == SIG_DFL) {
            sigaction(endings[i], &(struct sigaction){.sa_handler = clear_and_end}, NULL);
        }
    }
}

void rx_progress_show(const char *message) {
    if (!rx_is_capable_terminal(STDERR_FILENO)) {
        return;
    }
    struct winsize size = {0};
    bool has_width = ioctl(STDERR_FILENO, TIOCGWINSZ, &size) == 0 && size.ws_col > 0;
    size_t width = has_width ? size.ws_col : USUAL_WIDTH;
    rx_buffer line = {0};
    rx_buffer_add_string(&line, ERASE_LINE);
    rx_show_start(&line, rx_text_of(message), width > MARGIN ? width - MARGIN : 0);
    clear_on_signals();
    is_shown = true;
    fputs(line.data, stderr);
    rx_buffer_free(&line);
}

static int64_t now(void) {
    return (int64_t)(rx_seconds_now() * 1000);
}

void rx_progress_start_timer(void) {
    next_tick = rx_is_capable_terminal(STDERR_FILENO) ? now() + QUIET_MILLISECONDS : 0;
}

bool rx_progress_is_due(void) {
    bool is_due = next_tick && now() >= next_tick;
    next_tick = is_due ? now() + TICK_MILLISECONDS : next_tick;
    return is_due;
}
