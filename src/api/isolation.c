/* Also defines base/memory.h for the library: each block is linked into the heap of its call. */
#include "api/isolation.h"

#include <locale.h>
#include <pthread.h>
#include <setjmp.h>
#include <stdint.h>
#include <stdlib.h>

#include "base/memory.h"
#include "base/workers.h"

typedef struct rx_block_header {
    _Alignas(max_align_t) struct rx_block_header *next;
    struct rx_block_header **link; /* the pointer that leads here */
} header;

typedef struct {
    rx_heap *heap;
    void (*run)(void *user);
    void *user;
    jmp_buf out_of_memory;
    bool has_returned;
} call;

/* Not _Thread_local: in a library loaded by dlopen, glibc aborts if it has no memory for one. */
static pthread_key_t current_call;
static bool has_key;

static void create_key(void) {
    has_key = pthread_key_create(&current_call, NULL) == 0;
}

_Noreturn void rx_out_of_memory(void) {
    longjmp(((call *)pthread_getspecific(current_call))->out_of_memory, 1);
}

static size_t size_with_header(size_t count, size_t size) {
    if (count > (SIZE_MAX - sizeof(header)) / size) {
        rx_out_of_memory();
    }
    return sizeof(header) + count * size;
}

/* Has its neighbours point to a block that is new, or has moved. */
static void *link_in(header *taken, bool is_new) {
    if (!taken) {
        rx_out_of_memory();
    }
    if (is_new) {
        rx_heap *heap = ((call *)pthread_getspecific(current_call))->heap;
        *taken = (header){heap->first, &heap->first};
    }
    *taken->link = taken;
    if (taken->next) {
        taken->next->link = &taken->next;
    }
    return taken + 1;
}

void *rx_calloc(size_t count, size_t size) {
    return link_in(calloc(1, size_with_header(count, size)), true);
}

void *rx_realloc(void *block, size_t count, size_t size) {
    bool is_new = !block;
    return link_in(realloc(is_new ? NULL : (header *)block - 1, size_with_header(count, size)),
                   is_new);
}

void rx_free(void *block) {
    if (block) {
        header *freed = (header *)block - 1;
        *freed->link = freed->next;
        if (freed->next) {
            freed->next->link = freed->link;
        }
        free(freed);
    }
}

int rx_open_overflow_file(void) {
    return -1;
}

void rx_heap_free(rx_heap *heap) {
    while (heap->first) {
        header *freed = heap->first;
        heap->first = freed->next;
        free(freed);
    }
}

static void run_until_out_of_memory(call *own) {
    if (setjmp(own->out_of_memory) == 0) {
        own->run(own->user);
        own->has_returned = true;
    }
}

static void *run_thread(void *own) {
    locale_t plain = newlocale(LC_ALL_MASK, "C", (locale_t)0);
    if (plain) {
        uselocale(plain);
        if (pthread_setspecific(current_call, own) == 0) {
            run_until_out_of_memory(own);
        }
        uselocale(LC_GLOBAL_LOCALE);
        freelocale(plain);
    }
    return NULL;
}

bool rx_run_isolated(rx_heap *heap, void (*run)(void *user), void *user) {
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, create_key);
    call own = {.heap = heap, .run = run, .user = user};
    pthread_t thread;
    /* Cancelled while it waits, the caller would leave the thread with a dead `own`. */
    int cancel_state = 0;
    pthread_setcancelstate(PTHREAD_CANCEL_DISABLE, &cancel_state);
    if (has_key && rx_start_thread(&thread, run_thread, &own)) {
        pthread_join(thread, NULL);
    }
    pthread_setcancelstate(cancel_state, &cancel_state);
    return own.has_returned;
}
