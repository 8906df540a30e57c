#include "verify/replay/changes.h"

#include <string.h>

#include "base/buffer.h"
#include "base/text_map.h"

/* The ways to tell that two constraints of one file are the same one, the surest first. */
typedef enum { BY_ALL, BY_CONTENT_AND_ID, BY_CONTENT, BY_ID, BY_POINTER, WAY_COUNT } way;

typedef struct {
    RX_VECTOR(size_t) indexes;
    size_t taken;
} queue;

typedef struct {
    rx_arena *arena;
    const rx_record *before, *after;
    const rx_replayed **partners; /* for each of `after` */
    bool *is_matched;             /* for each of `before` */
    rx_record_changes changes;
} comparing;

/* Its data is NULL if the subject cannot be matched in that way. */
static rx_text key_of(rx_arena *arena, const rx_replayed *subject, way how) {
    if ((how == BY_ID && !subject->id) || (how == BY_POINTER && subject->id)) {
        return (rx_text){0};
    }
    const char *file = subject->file;
    while (strncmp(file, "./", 2) == 0) {
        file += 2;
    }
    rx_buffer key = {0};
    rx_buffer_format(&key, "%s\n%d\n%s\n%s\n", file, (int)subject->kind,
                     how != BY_CONTENT && subject->id ? subject->id : "",
                     how == BY_ALL || how == BY_POINTER ? subject->pointer : "");
    if (how <= BY_CONTENT && subject->content.data) {
        rx_buffer_add(&key, subject->content);
    }
    return rx_buffer_finish(&key, arena);
}

static void match(comparing *c, way how) {
    rx_arena scratch = {0};
    rx_text_map waiting = {0};
    for (size_t i = 0; i < c->before->subjects.count; i++) {
        rx_text key = key_of(&scratch, &c->before->subjects.items[i], how);
        if (key.data && !c->is_matched[i]) {
            queue *alike = rx_text_map_get(&waiting, key);
            alike = alike ? alike : RX_NEW(&scratch, queue);
            RX_PUSH(&scratch, alike->indexes, i);
            rx_text_map_put(&scratch, &waiting, key, alike);
        }
    }
    for (size_t i = 0; i < c->after->subjects.count; i++) {
        rx_text key = key_of(&scratch, &c->after->subjects.items[i], how);
        queue *alike = key.data && !c->partners[i] ? rx_text_map_get(&waiting, key) : NULL;
        if (alike && alike->taken < alike->indexes.count) {
            size_t found = alike->indexes.items[alike->taken++];
            c->is_matched[found] = true;
            c->partners[i] = &c->before->subjects.items[found];
        }
    }
    rx_arena_free(&scratch);
}

static bool is_served(const rx_trial *trial) {
    return trial->outcome != RX_TRIAL_NOT_RUN && trial->outcome != RX_TRIAL_RATE_LIMITED;
}

/* The trials of one subject that ran, by what they ask. */
typedef struct {
    rx_text_map by_witness[RX_ASK_COUNT];
} served_trials;

static rx_text witness_of(const rx_trial *trial) {
    return trial->ask > RX_ASK_LONG ? trial->witness : rx_text_of("");
}

/* `subject` may be NULL. */
static served_trials index_trials(rx_arena *arena, const rx_replayed *subject) {
    served_trials served = {0};
    for (size_t i = 0; subject && i < subject->trials.count; i++) {
        rx_trial *trial = &subject->trials.items[i];
        if (is_served(trial)) {
            rx_text_map_put(arena, &served.by_witness[trial->ask], witness_of(trial), trial);
        }
    }
    return served;
}

static const rx_trial *counterpart(const served_trials *served, const rx_trial *like) {
    return rx_text_map_get(&served->by_witness[like->ask], witness_of(like));
}

static bool was_sound(const rx_replayed *subject) {
    for (size_t i = 0; subject && i < subject->trials.count; i++) {
        const rx_trial *trial = &subject->trials.items[i];
        if (!is_served(trial) || rx_trial_broke_constraint(trial)) {
            return false;
        }
    }
    return subject && subject->trials.count;
}

/* Runs saved by earlier releases leave every output of a grammar unchecked. */
static bool is_passing(const rx_replayed *subject, const rx_trial *trial) {
    return trial->outcome == RX_TRIAL_OK ||
           (trial->outcome == RX_TRIAL_UNCHECKED && rx_subject_is_grammar(subject));
}

/* RX_SHIFT_COUNT for none. */
static rx_shift_kind shift_between(const rx_replayed *subject, const rx_trial *before,
                                   const rx_trial *after) {
    bool passed = is_passing(subject, before), passes = is_passing(subject, after);
    if (passed != passes) {
        return passes ? RX_SHIFT_BETTER : RX_SHIFT_WORSE;
    }
    if ((before->accepted == RX_FACT_YES && after->accepted == RX_FACT_NO) ||
        (before->valid == RX_FACT_YES && after->valid != RX_FACT_YES)) {
        return RX_SHIFT_WORSE;
    }
    if (passes && after->ask == RX_ASK_LOST && before->appeared != after->appeared) {
        return after->appeared == RX_FACT_YES ? RX_SHIFT_BETTER : RX_SHIFT_WORSE;
    }
    return before->outcome == after->outcome ? RX_SHIFT_COUNT : RX_SHIFT_CHANGED;
}

static void add_shift(comparing *c, rx_shift shift) {
    if (shift.kind == RX_SHIFT_COUNT) {
        c->changes.unchanged++;
    } else {
        c->changes.counts[shift.kind]++;
        RX_PUSH(c->arena, c->changes.shifts, shift);
    }
}

/* One of the two may be NULL. */
static void compare_subjects(comparing *c, const rx_replayed *before, const rx_replayed *after) {
    const rx_replayed *subject = after ? after : before;
    bool is_edited = before && after && before->content.data && after->content.data &&
                     !rx_text_equal(before->content, after->content);
    rx_arena scratch = {0};
    served_trials earlier = index_trials(&scratch, before);
    served_trials later = index_trials(&scratch, after);
    bool has_been_sound = was_sound(before);
    for (size_t i = 0; after && i < after->trials.count; i++) {
        const rx_trial *now = &after->trials.items[i];
        const rx_trial *then = counterpart(&earlier, now);
        if (!is_served(now)) {
            continue;
        }
        /* A new backend brings new witnesses, and one that breaks out is a regression. */
        rx_shift_kind kind = then ? shift_between(after, then, now)
                             : rx_trial_broke_constraint(now) && has_been_sound ? RX_SHIFT_WORSE
                                                                                : RX_SHIFT_ADDED;
        add_shift(c, (rx_shift){kind, subject, is_edited, then, now});
    }
    for (size_t i = 0; before && i < before->trials.count; i++) {
        const rx_trial *then = &before->trials.items[i];
        if (is_served(then) && !counterpart(&later, then)) {
            add_shift(c, (rx_shift){RX_SHIFT_MISSING, subject, is_edited, then, NULL});
        }
    }
    rx_arena_free(&scratch);
}

static void compare_setting(comparing *c, const char *name, const char *before, const char *after) {
    before = before ? before : "none";
    after = after ? after : "none";
    if (strcmp(before, after) != 0) {
        RX_PUSH(
            c->arena, c->changes.warnings,
            rx_format(c->arena, "the runs differ in %s: %s before, %s after", name, before, after));
    }
}

static void compare_number(comparing *c, const char *name, double before, double after) {
    compare_setting(c, name, rx_format(c->arena, "%.15g", before),
                    rx_format(c->arena, "%.15g", after));
}

static void compare_settings(comparing *c, const rx_record *a, const rx_record *b) {
    compare_setting(c, "--model", a->model, b->model);
    compare_setting(c, "--revision", a->revision, b->revision);
    compare_setting(c, "--stream", a->streams ? "on" : "off", b->streams ? "on" : "off");
    compare_number(c, "--max-tokens", (double)a->max_tokens, (double)b->max_tokens);
    compare_number(c, "--timeout", a->seconds, b->seconds);
    compare_number(c, "their seed", (double)a->seed, (double)b->seed);
    compare_setting(c, "--validate", a->validate, b->validate);
    compare_setting(c, "--extra-body", a->extra_body, b->extra_body);
    if (!a->is_whole) {
        RX_PUSH(c->arena, c->changes.warnings, "the run before is partial");
    }
    if (!b->is_whole) {
        RX_PUSH(c->arena, c->changes.warnings, "the run after is partial");
    }
}

rx_record_changes rx_compare_records(rx_arena *arena, const rx_record *before,
                                     const rx_record *after) {
    comparing c = {.arena = arena,
                   .before = before,
                   .after = after,
                   .partners = RX_NEW_ARRAY(arena, const rx_replayed *, after->subjects.count + 1),
                   .is_matched = RX_NEW_ARRAY(arena, bool, before->subjects.count + 1)};
    compare_settings(&c, before, after);
    for (way how = 0; how < WAY_COUNT; how++) {
        match(&c, how);
    }
    for (size_t i = 0; i < after->subjects.count; i++) {
        compare_subjects(&c, c.partners[i], &after->subjects.items[i]);
    }
    for (size_t i = 0; i < before->subjects.count; i++) {
        if (!c.is_matched[i]) {
            compare_subjects(&c, &before->subjects.items[i], NULL);
        }
    }
    return c.changes;
}
