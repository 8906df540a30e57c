/* A child process that takes and gives lines. No shell is involved. SIGPIPE must be ignored. */
#ifndef RX_VERIFY_PROBE_CHILD_H
#define RX_VERIFY_PROBE_CHILD_H

#include <sys/types.h>

#include "base/buffer.h"

enum { RX_CHILD_STREAMS = 3 };

/* A zeroed one is not running. */
typedef struct {
    pid_t pid;
    int pipes[RX_CHILD_STREAMS]; /* by the child's descriptor; -1 once closed */
    rx_buffer output, errors;
    bool leads_group;
} rx_child;

typedef enum {
    RX_CHILD_ANSWERED,
    RX_CHILD_ENDED,
    RX_CHILD_SILENT,
    RX_CHILD_FLOODED
} rx_child_reply;

/* Looks for argv[0] on the PATH. Returns 0, or an error number. */
int rx_child_start(rx_child *child, const char *const *argv);
/* The same in a process group of its own, all of which rx_child_stop ends, as does a signal that
 * ends us. Only one such child may run at a time, and no other thread. */
int rx_child_start_group(rx_child *child, const char *const *argv);
/* Writes `request` and reads a line that starts with `prefix` into `arena`, within `seconds`.
 * Other lines are dropped. */
rx_child_reply rx_child_exchange(rx_child *child, rx_arena *arena, rx_text request,
                                 const char *prefix, double seconds, rx_text *line);
/* Closes its pipes, and kills it if that does not end it soon. Returns how it ended, with its last
 * line of standard error, in `arena`. */
const char *rx_child_stop(rx_child *child, rx_arena *arena);
/* Words a status from waitpid, with the last line of `printed` if that has any. */
const char *rx_describe_exit(rx_arena *arena, int status, rx_text printed);

#endif
