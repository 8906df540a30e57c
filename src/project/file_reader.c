/* A file is read, then rid of the models that reach no LLM, then checked. Any thread may do any of
 * that. What is learnt of one model's way bears on the next, so the second stage takes the files in
 * order. The caller's thread does for the next file whatever nobody has begun. */
#include "project/file_reader.h"

#include "base/memory.h"
#include "extract/dispatch/embedded_code.h"
#include "extract/model/words.h"
#include "project/file_check.h"
#include "project/file_steps.h"
#include "project/shared_dialects.h"
#include "project/unsent.h"

enum {
    /* The walk is always this far ahead, on any number of threads, as its log depends on that. */
    MOST_STEPS = 2048,
    /* No file is read early while those that wait hold this much, and none checked at twice it. */
    BYTES_PER_THREAD = 16 * 1024 * 1024,
    MOST_BYTES = 256 * 1024 * 1024,
    /* What a file is taken to need until it has been read, for each of its bytes. */
    BYTES_PER_BYTE = 6,
};

typedef enum { UNREAD, BUSY, UNSIFTED, UNCHECKED, READY } stage;

typedef struct {
    rx_file_step step;
    stage stage;
    atomic_bool is_next;
    rx_shared_dialects *dialects; /* NULL if only the caller's thread can work on it */
    bool has_code;                /* so it may have models */
    bool needs_turn;              /* it names a dialect that is not among those */
    rx_text unknown_dialect;
    rx_code_cache *imports; /* that its input points into; may be NULL */
    size_t bytes;
} slot;

typedef struct rx_file_queue {
    rx_file_steps steps;
    rx_work_ahead ahead;
    bool is_walked;
    slot *given; /* to the caller */
    rx_shared_dialect_sets dialects;
    rx_result_cache cache; /* only to be shared */
    size_t thread_count, room;
    rx_code_keeper *imports; /* by thread */
    rx_code_cache senders;   /* for whoever sifts; it would be dear to learn again */

    rx_workers *workers; /* their lock is over what follows, and over each slot that is not BUSY */
    slot *slots[MOST_STEPS];
    size_t first, end, next_to_read, next_to_sift; /* these only grow, but for the third */
    size_t unchecked_count, bytes;
    bool is_sifting;
} queue;

static slot *slot_at(const queue *q, size_t number) {
    return q->slots[number % MOST_STEPS];
}

static bool may_check(const queue *q, const slot *s) {
    return q->ahead == RX_AHEAD_CHECKING && s->dialects && s->step.file.input.items.count;
}

static void set_stage(queue *q, slot *s, stage next) {
    q->unchecked_count += next == UNCHECKED;
    q->unchecked_count -= s->stage == UNCHECKED;
    s->stage = next;
}

static void set_bytes(queue *q, slot *s, size_t bytes) {
    q->bytes = q->bytes - s->bytes + bytes;
    s->bytes = bytes;
}

static size_t size_of(const rx_project_file *file) {
    return rx_arena_size(&file->arena) + rx_input_size(&file->input);
}

/* Each of the next three gives the slot that is due for a stage, or NULL. */
static slot *due_for_sifting(queue *q) {
    for (; !q->is_sifting && q->next_to_sift < q->end; q->next_to_sift++) {
        slot *s = slot_at(q, q->next_to_sift);
        if (s->has_code) {
            return s->stage == UNSIFTED ? s : NULL;
        }
    }
    return NULL;
}

static slot *due_for_checking(const queue *q) {
    for (size_t i = q->first; q->unchecked_count && q->bytes < 2 * q->room && i < q->end; i++) {
        slot *s = slot_at(q, i);
        if (s->stage == UNCHECKED && !s->is_next) {
            return s;
        }
    }
    return NULL;
}

static slot *due_for_reading(queue *q) {
    for (; q->next_to_read < q->end; q->next_to_read++) {
        slot *s = slot_at(q, q->next_to_read);
        if (s->stage == UNREAD && s->dialects && !s->needs_turn && !s->is_next) {
            return !q->bytes || q->bytes + s->step.size * BYTES_PER_BYTE <= q->room ? s : NULL;
        }
    }
    return NULL;
}

/* Sifting the first model of a project has to read all its files, and can use help. */
static rx_code_root *due_for_indexing(const queue *q) {
    rx_code_root *root = q->is_sifting ? slot_at(q, q->next_to_sift)->step.root : NULL;
    return root && !root->is_indexed ? root : NULL;
}

/* Gives up the lock. */
static void offer_work(queue *q) {
    if (q->thread_count > 1 &&
        (due_for_sifting(q) || due_for_indexing(q) || due_for_checking(q) || due_for_reading(q))) {
        rx_workers_wake(q->workers);
    }
    rx_workers_unlock(q->workers);
}

/* Text that is not on disk must not get into what serves other files. */
static bool has_own_base(const queue *q, const slot *s) {
    return !q->ahead || s->step.kind != RX_TAKE_PATH;
}

static rx_code_base *own_base(const queue *q, const slot *s) {
    rx_code_base *base = rx_code_base_in(&q->steps.project->code, s->step.root);
    base->follows_uses = s->step.follows_uses;
    base->has_changing_files = !q->ahead;
    return base;
}

/* Returns whether it has models that are still to be sifted. */
static bool read_slot(queue *q, slot *s, size_t thread, rx_dialect_finder *finder) {
    rx_project_file *file = &s->step.file;
    bool is_kept = s->step.root && !has_own_base(q, s);
    rx_code_base *base = s->step.root && !is_kept ? own_base(q, s) : NULL;
    if (is_kept) {
        base = rx_code_keeper_open(&q->imports[thread], s->step.root);
        base->follows_uses = s->step.follows_uses;
    }
    rx_read_step(&q->steps, &s->step, finder, base);
    if (s->step.kind == RX_TAKE_STDIN && base && file->path && file->input.file) {
        const rx_source_file *piped = file->input.file;
        rx_code_base_keep(base, &(rx_code_file){.path = file->path,
                                                .file = piped,
                                                .text = rx_source_file_text(piped),
                                                .allows_jsx = rx_code_allows_jsx(piped)});
    }
    bool is_empty = rx_input_free_if_empty(&file->input);
    if (is_kept) {
        s->imports = is_empty ? NULL : rx_code_cache_hold(q->imports[thread].cache);
        rx_code_keeper_close(&q->imports[thread], base);
    }
    if (file->settings.all_models.index) {
        return false;
    }
    bool is_deferred = is_kept && file->base && rx_has_models(&file->input);
    if (!is_deferred) {
        rx_leave_out_unsent(&file->input, file->base, file->path);
    }
    return is_deferred;
}

/* This and the next three are called with the lock, and give it up while they work. */
static void do_reading(queue *q, slot *s, size_t thread) {
    bool is_in_turn = s->is_next;
    rx_arena *arena = &s->step.file.arena;
    rx_dialect_finder shared =
        is_in_turn ? (rx_dialect_finder){0} : rx_shared_finder(s->dialects, arena);
    set_stage(q, s, BUSY);
    set_bytes(q, s, s->step.size * BYTES_PER_BYTE);
    offer_work(q);
    const rx_scope *scope = s->step.file.scope;
    bool has_models = read_slot(q, s, thread, is_in_turn && scope ? scope->config.finder : &shared);
    if (shared.unknown.data) {
        rx_arena scratch = {0};
        rx_text name = rx_text_copy(&scratch, shared.unknown);
        rx_unread_step(&s->step);
        rx_code_cache_release(s->imports);
        s->imports = NULL;
        s->unknown_dialect = rx_text_copy(arena, name);
        rx_arena_free(&scratch);
    }
    rx_workers_lock(q->workers);
    s->needs_turn = shared.unknown.data;
    s->has_code = s->has_code && (has_models || s->needs_turn);
    set_bytes(q, s, size_of(&s->step.file));
    set_stage(q, s,
              s->needs_turn     ? UNREAD
              : has_models      ? UNSIFTED
              : may_check(q, s) ? UNCHECKED
                                : READY);
}

static void do_sifting(queue *q, slot *s) {
    rx_project_file *file = &s->step.file;
    q->is_sifting = true;
    set_stage(q, s, BUSY);
    offer_work(q);
    rx_leave_out_unsent(&file->input, rx_code_base_in(&q->senders, s->step.root), file->path);
    rx_workers_lock(q->workers);
    q->is_sifting = s->has_code = false;
    set_stage(q, s, may_check(q, s) ? UNCHECKED : READY);
}

static void do_indexing(queue *q, rx_code_root *root, size_t thread) {
    offer_work(q);
    rx_code_base *base = rx_code_keeper_open(&q->imports[thread], root);
    rx_help_index_words(base);
    rx_code_keeper_close(&q->imports[thread], base);
    rx_workers_lock(q->workers);
    root->is_indexed = true;
}

static void do_checking(queue *q, slot *s, size_t thread) {
    rx_project_file *file = &s->step.file;
    rx_dialect_finder shared = rx_shared_finder(s->dialects, &file->arena);
    set_stage(q, s, BUSY);
    offer_work(q);
    file->base = file->base ? rx_code_keeper_open(&q->imports[thread], s->step.root) : NULL;
    size_t bytes =
        rx_check_ahead(file, shared, rx_result_cache_share(&q->cache), q->room, &s->is_next);
    if (file->base) {
        rx_code_keeper_close(&q->imports[thread], file->base);
    }
    rx_workers_lock(q->workers);
    set_bytes(q, s, size_of(file) + bytes);
    set_stage(q, s, READY);
}

static bool find_work(void *user, size_t thread) {
    queue *q = user;
    slot *s = due_for_sifting(q);
    if (s) {
        do_sifting(q, s);
    } else if ((s = due_for_checking(q))) {
        do_checking(q, s, thread);
    } else if ((s = due_for_reading(q))) {
        do_reading(q, s, thread);
    } else if (due_for_indexing(q)) {
        do_indexing(q, due_for_indexing(q), thread);
    } else {
        return false;
    }
    return true;
}

static queue *open_queue(const rx_file_reader *reader) {
    rx_project *project = reader->project;
    queue *q = rx_calloc(1, sizeof *q);
    q->steps = (rx_file_steps){
        .project = project, .piped = reader->piped, .reads_files_once = reader->reads_files_once};
    /* Piped text stands in for a file on disk, so all files need the one code base that has it. */
    q->ahead = project->options.stdin_filename ? RX_AHEAD_NOTHING : reader->ahead;
    q->dialects.arena = project->arena;
    q->cache = rx_result_cache_share(&project->cache);
    q->thread_count = project->options.jobs ? project->options.jobs : 1;
    q->room = q->thread_count < MOST_BYTES / BYTES_PER_THREAD ? q->thread_count * BYTES_PER_THREAD
                                                              : MOST_BYTES;
    q->imports = rx_calloc(q->thread_count, sizeof *q->imports);
    q->workers = rx_workers_new(q->thread_count - 1, find_work, q);
    project->cache.workers = q->thread_count > 1 ? q->workers : NULL;
    /* A new thread may take milliseconds to get a processor of its own, so one starts now. */
    rx_workers_lock(q->workers);
    rx_workers_wake(q->workers);
    rx_workers_unlock(q->workers);
    return q;
}

static void walk_ahead(queue *q) {
    while (!q->is_walked && q->end - q->first < (q->ahead ? MOST_STEPS : 1)) {
        slot *s = rx_calloc(1, sizeof *s);
        q->is_walked = !rx_next_file_step(&q->steps, &s->step);
        if (q->is_walked) {
            rx_free(s);
            return;
        }
        const rx_project_file *file = &s->step.file;
        bool is_regular = s->step.kind == RX_TAKE_PATH && file->path;
        s->has_code = is_regular && s->step.root;
        if (is_regular && q->thread_count > 1 && q->end > q->first) {
            s->dialects = rx_share_dialects(&q->dialects, file->scope->config.finder);
        }
        rx_workers_lock(q->workers);
        q->slots[q->end++ % MOST_STEPS] = s;
        offer_work(q);
    }
}

static void free_slot(slot *s) {
    if (s) {
        rx_forget_checked_ahead(&s->step.file);
        rx_project_file_free(&s->step.file);
        rx_code_cache_release(s->imports);
        rx_free(s);
    }
}

/* With the lock, once the file has been read in its turn. Others may have lacked the same. */
static void share_unknown_dialect(queue *q, const slot *s) {
    if (s->unknown_dialect.data && rx_share_dialect(s->dialects, s->unknown_dialect)) {
        for (size_t i = q->first; i < q->end; i++) {
            slot_at(q, i)->needs_turn = false;
        }
        q->next_to_read = q->first;
    }
}

static slot *take_first(queue *q) {
    slot *s = slot_at(q, q->first);
    rx_log_way_to_step(&s->step);
    rx_workers_lock(q->workers);
    s->is_next = true;
    while (s->stage < UNCHECKED) {
        if (s->stage == UNREAD) {
            do_reading(q, s, 0);
            share_unknown_dialect(q, s);
        } else if (!find_work(q, 0)) {
            rx_workers_wait(q->workers);
        }
    }
    set_stage(q, s, READY);
    set_bytes(q, s, 0);
    q->first++;
    q->next_to_read += q->next_to_read < q->first;
    q->next_to_sift += q->next_to_sift < q->first;
    offer_work(q);
    rx_log_reading_of_step(&s->step);
    s->step.file.base = s->step.file.base ? own_base(q, s) : NULL;
    return s;
}

bool rx_read_next(rx_file_reader *reader, rx_project_file **file) {
    queue *q = reader->queue = reader->queue ? reader->queue : open_queue(reader);
    rx_result_cache_settle(&reader->project->cache);
    free_slot(q->given);
    walk_ahead(q);
    q->given = q->first < q->end ? take_first(q) : NULL;
    *file = q->given && q->given->step.has_input ? &q->given->step.file : NULL;
    return q->given;
}

void rx_file_reader_close(rx_file_reader *reader) {
    queue *q = reader->queue;
    if (!q) {
        return;
    }
    rx_result_cache_settle(&reader->project->cache);
    reader->project->cache.workers = NULL;
    rx_workers_free(q->workers);
    free_slot(q->given);
    for (size_t i = q->first; i < q->end; i++) {
        free_slot(slot_at(q, i));
    }
    for (size_t i = 0; i < q->thread_count; i++) {
        rx_code_cache_release(q->imports[i].cache);
    }
    rx_code_cache_free(&q->senders);
    rx_result_cache_free(&q->cache);
    rx_free(q->imports);
    rx_free(q);
    reader->queue = NULL;
}
