/* Threads that work through a list of tasks ahead of the one thread that owns the list. */
#ifndef RX_BASE_WORKERS_H
#define RX_BASE_WORKERS_H

#include <pthread.h>
#include <stdbool.h>
#include <stddef.h>

typedef struct rx_workers rx_workers;

/* The first member of the owner's own struct, which must last until rx_workers_clear. */
typedef struct rx_task {
    /* Private. */
    struct rx_task *next;
    size_t number;
    enum { RX_TASK_WAITING, RX_TASK_RUNNING, RX_TASK_DONE } state;
} rx_task;

typedef void rx_task_runner(rx_task *task);

/* Starts as many of `count` threads as the system allows, perhaps none. They take no signals. */
rx_workers *rx_workers_start(size_t count, rx_task_runner *run);
void rx_workers_add(rx_workers *workers, rx_task *task);
/* Waits for the task if it has begun, and otherwise sees to it that it never will. The threads get
 * only so far ahead of the last task that was claimed, which bounds what they hold. */
void rx_workers_claim(rx_workers *workers, rx_task *task);
/* Waits for the tasks that have begun, and forgets all. */
void rx_workers_clear(rx_workers *workers);
/* `workers` may be NULL. */
void rx_workers_stop(rx_workers *workers);

/* How many threads can run at once; at least 1. */
size_t rx_count_processors(void);

/* Starts a thread that has a stack of RX_STACK_BYTES, and takes none of the process's signals. */
bool rx_start_thread(pthread_t *thread, void *(*run)(void *user), void *user);

#endif
