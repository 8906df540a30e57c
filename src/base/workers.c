/* For sched_getaffinity. */
#define _GNU_SOURCE /* NOLINT(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp) */
#include "base/workers.h"

#include <sched.h>
#include <signal.h>
#include <unistd.h>

#include "base/limits.h"
#include "base/memory.h"

enum { MOST_AHEAD = 2048 };

struct rx_workers {
    rx_work_finder *find;
    void *user;

    pthread_mutex_t lock; /* over all that follows, and over every task */
    pthread_cond_t has_work, has_done;
    pthread_t *threads;
    size_t most, started, numbered;
    size_t sleeping, woken; /* the second are on their way to look for work */
    bool is_stopping;

    rx_task *first, *last; /* those that nobody has taken, and some that were claimed */
    size_t added, claimed, running;
};

/* Call with the lock. Returns whether there was a task. */
static bool run_next(rx_workers *workers) {
    while (workers->first && workers->first->state != RX_TASK_WAITING) {
        workers->first = workers->first->next;
    }
    rx_task *task = workers->first;
    if (!task || task->number > workers->claimed + MOST_AHEAD) {
        return false;
    }
    task->state = RX_TASK_RUNNING;
    workers->running++;
    if (task->next) {
        rx_workers_wake(workers);
    }
    pthread_mutex_unlock(&workers->lock);
    task->run(task);
    pthread_mutex_lock(&workers->lock);
    workers->running--;
    task->state = RX_TASK_DONE;
    pthread_cond_signal(&workers->has_done);
    return true;
}

static bool find_work(rx_workers *workers, size_t thread) {
    bool has_found = workers->find(workers->user, thread);
    if (has_found) {
        pthread_cond_signal(&workers->has_done);
    }
    return has_found;
}

static void *work(void *user) {
    rx_workers *workers = user;
    pthread_mutex_lock(&workers->lock);
    size_t thread = ++workers->numbered;
    while (!workers->is_stopping) {
        if (run_next(workers) || find_work(workers, thread)) {
            continue;
        }
        workers->sleeping++;
        while (!workers->woken && !workers->is_stopping) {
            pthread_cond_wait(&workers->has_work, &workers->lock);
        }
        workers->woken -= workers->woken > 0;
    }
    pthread_mutex_unlock(&workers->lock);
    return NULL;
}

bool rx_start_thread(pthread_t *thread, void *(*run)(void *user), void *user) {
    pthread_attr_t attributes;
    if (pthread_attr_init(&attributes) != 0) {
        return false;
    }
    sigset_t all;
    sigset_t before;
    sigfillset(&all);
    pthread_sigmask(SIG_SETMASK, &all, &before);
    bool started = pthread_attr_setstacksize(&attributes, RX_STACK_BYTES) == 0 &&
                   pthread_create(thread, &attributes, run, user) == 0;
    pthread_sigmask(SIG_SETMASK, &before, NULL);
    pthread_attr_destroy(&attributes);
    return started;
}

rx_workers *rx_workers_new(size_t count, rx_work_finder *find, void *user) {
    rx_workers *workers = rx_calloc(1, sizeof *workers);
    *workers = (rx_workers){.find = find, .user = user, .most = count};
    workers->threads = rx_calloc(count, sizeof *workers->threads);
    pthread_mutex_init(&workers->lock, NULL);
    pthread_cond_init(&workers->has_work, NULL);
    pthread_cond_init(&workers->has_done, NULL);
    return workers;
}

void rx_workers_lock(rx_workers *workers) {
    pthread_mutex_lock(&workers->lock);
}

void rx_workers_unlock(rx_workers *workers) {
    pthread_mutex_unlock(&workers->lock);
}

void rx_workers_wake(rx_workers *workers) {
    if (workers->sleeping) {
        workers->sleeping--;
        workers->woken++;
        pthread_cond_signal(&workers->has_work);
    } else if (workers->started < workers->most && workers->started == workers->numbered &&
               !workers->is_stopping) {
        bool is_started = rx_start_thread(&workers->threads[workers->started], work, workers);
        workers->started += is_started;
        workers->most = is_started ? workers->most : workers->started;
    }
}

void rx_workers_wait(rx_workers *workers) {
    pthread_cond_wait(&workers->has_done, &workers->lock);
}

bool rx_workers_are_idle(rx_workers *workers) {
    pthread_mutex_lock(&workers->lock);
    bool are_idle = workers->sleeping || workers->started < workers->most;
    pthread_mutex_unlock(&workers->lock);
    return are_idle;
}

void rx_workers_add(rx_workers *workers, rx_task *task) {
    pthread_mutex_lock(&workers->lock);
    *task = (rx_task){.run = task->run, .number = workers->added++};
    *(workers->first ? &workers->last->next : &workers->first) = task;
    workers->last = task;
    if (task->number <= workers->claimed + MOST_AHEAD) {
        rx_workers_wake(workers);
    }
    pthread_mutex_unlock(&workers->lock);
}

void rx_workers_claim(rx_workers *workers, rx_task *task) {
    pthread_mutex_lock(&workers->lock);
    if (task->number > workers->claimed) {
        workers->claimed = task->number;
        if (task->number + MOST_AHEAD < workers->added) {
            rx_workers_wake(workers);
        }
    }
    while (task->state == RX_TASK_RUNNING) {
        if (!run_next(workers)) {
            pthread_cond_wait(&workers->has_done, &workers->lock);
        }
    }
    task->state = RX_TASK_DONE;
    pthread_mutex_unlock(&workers->lock);
}

void rx_workers_clear(rx_workers *workers) {
    pthread_mutex_lock(&workers->lock);
    workers->first = workers->last = NULL;
    workers->added = workers->claimed = 0;
    while (workers->running > 0) {
        pthread_cond_wait(&workers->has_done, &workers->lock);
    }
    pthread_mutex_unlock(&workers->lock);
}

void rx_workers_free(rx_workers *workers) {
    if (!workers) {
        return;
    }
    pthread_mutex_lock(&workers->lock);
    workers->is_stopping = true;
    pthread_cond_broadcast(&workers->has_work);
    pthread_mutex_unlock(&workers->lock);
    for (size_t i = 0; i < workers->started; i++) {
        pthread_join(workers->threads[i], NULL);
    }
    pthread_cond_destroy(&workers->has_done);
    pthread_cond_destroy(&workers->has_work);
    pthread_mutex_destroy(&workers->lock);
    rx_free(workers->threads);
    rx_free(workers);
}

size_t rx_count_processors(void) {
#ifdef CPU_COUNT
    cpu_set_t allowed;
    if (sched_getaffinity(0, sizeof allowed, &allowed) == 0) {
        return (size_t)CPU_COUNT(&allowed);
    }
#endif
    long count = sysconf(_SC_NPROCESSORS_ONLN);
    return count > 1 ? (size_t)count : 1;
}
