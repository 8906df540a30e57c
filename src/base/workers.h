/* Threads that work ahead of the one thread that owns them. They are started as work turns up, and
 * take no signals. */
#ifndef RX_BASE_WORKERS_H
#define RX_BASE_WORKERS_H

#include <pthread.h>
#include <stdbool.h>
#include <stddef.h>

typedef struct rx_workers rx_workers;

/* For work other than tasks, which come first. It is called with the lock, which it gives up while
 * it works, and returns whether it found any. `thread` counts from 1. */
typedef bool rx_work_finder(void *user, size_t thread);

/* Up to `count` threads, as far as the system allows; perhaps none. */
rx_workers *rx_workers_new(size_t count, rx_work_finder *find, void *user);
/* Waits for what has begun. `workers` may be NULL. */
void rx_workers_free(rx_workers *workers);

/* A list of tasks, which only the owner may use. */

/* The first member of the owner's own struct, which must last until rx_workers_clear. */
typedef struct rx_task {
    void (*run)(struct rx_task *task);

    /* Private. */
    struct rx_task *next;
    size_t number;
    enum { RX_TASK_WAITING, RX_TASK_RUNNING, RX_TASK_DONE } state;
} rx_task;

/* Whether some thread has nothing to do just now. */
bool rx_workers_are_idle(rx_workers *workers);
void rx_workers_add(rx_workers *workers, rx_task *task);
/* Waits for the task if it has begun, and otherwise sees to it that it never will. The threads get
 * only so far ahead of the last task that was claimed, which bounds what they hold. */
void rx_workers_claim(rx_workers *workers, rx_task *task);
/* Waits for the tasks that have begun, and forgets all. */
void rx_workers_clear(rx_workers *workers);

/* For what the finder looks at. */
void rx_workers_lock(rx_workers *workers);
void rx_workers_unlock(rx_workers *workers);
/* With the lock: has one more thread look for work. */
void rx_workers_wake(rx_workers *workers);
/* With the lock, for the owner: waits until some work has been done. */
void rx_workers_wait(rx_workers *workers);

/* How many threads can run at once; at least 1. */
size_t rx_count_processors(void);

/* Starts a thread that has a stack of RX_STACK_BYTES, and takes none of the process's signals. */
bool rx_start_thread(pthread_t *thread, void *(*run)(void *user), void *user);

#endif
