/* Left recursion would push frames for ever. So a call into it pushes one goal, and each call that
 * follows before any text waits there for its rule to end, as in Earley's parser. */
#include "grammar/frames.h"

typedef enum {
    FRAME_END,      /* of the output */
    FRAME_START,    /* `subject`, a node, comes next */
    FRAME_SEQUENCE, /* `count` children of the node are done */
    FRAME_REPEAT,   /* `count` rounds of the node are done */
    FRAME_GOAL,     /* the rule `subject` was called */
    FRAME_RETURN,   /* the rule `subject` ends; below is its goal, or the end if merged */
} frame_kind;

typedef struct rx_frame {
    frame_kind kind;
    uint32_t subject, count, below;
    uint32_t goal; /* the nearest, or 0 */
} frame;

enum { FRAME_KINDS = FRAME_RETURN + 1, MOST_MERGED_COUNT = 3 };

/* `node` is to be entered, or if it is RX_NO_RULE, the frame is to go on. The `new_goals` at the
 * top of the stack have been pushed since the last terminal. */
typedef struct {
    uint32_t node, frame, new_goals;
    bool is_loose; /* the way here went through what was merged */
} task;

typedef struct {
    rx_arena scratch;
    rx_arena *arena;
    rx_frames *frames;
    RX_VECTOR(task) tasks;
    uint32_t first; /* frame */
    rx_table seen;
    rx_next_terminals found;
    bool passes_terminals; /* to meet every caller in advance */
} closure;

static uint32_t push(rx_frames *frames, frame_kind kind, uint32_t subject, uint32_t count,
                     uint32_t below) {
    rx_key key = {subject * FRAME_KINDS + kind, count, below};
    uint32_t number = rx_table_get(&frames->numbers, key);
    if (!number) {
        number = (uint32_t)frames->frames.count;
        uint32_t goal = kind == FRAME_GOAL ? number : frames->frames.items[below].goal;
        RX_PUSH(&frames->compiled->shared->pool.arena, frames->frames,
                (frame){kind, subject, count, below, goal});
        rx_table_put(&frames->numbers, key, number);
    }
    return number;
}

static void add_task(closure *c, task from, uint32_t node, uint32_t stack) {
    c->found.is_loose |= from.is_loose;
    if (rx_table_put(&c->seen, (rx_key){node, stack, from.new_goals * 2 + from.is_loose}, 1)) {
        RX_PUSH(&c->scratch, c->tasks, (task){node, stack, from.new_goals, from.is_loose});
    }
}

static rx_indexes *callers_of(rx_frames *frames, uint32_t returning) {
    uint32_t list = rx_table_get(&frames->caller_lists, (rx_key){returning, 0, 0});
    if (!list) {
        RX_PUSH(&frames->compiled->shared->pool.arena, frames->callers, (rx_indexes){0});
        list = (uint32_t)frames->callers.count;
        rx_table_put(&frames->caller_lists, (rx_key){returning, 0, 0}, list);
    }
    return &frames->callers.items[list - 1];
}

static void add_caller(rx_frames *frames, uint32_t returning, uint32_t caller) {
    if (rx_table_put(&frames->known_callers, (rx_key){returning, caller, 0}, 1)) {
        rx_indexes *callers = callers_of(frames, returning);
        RX_PUSH(&frames->compiled->shared->pool.arena, *callers, caller);
    }
}

static void enter_recursion(closure *c, task t, const rx_grammar_node *call) {
    rx_frames *frames = c->frames;
    uint32_t goal = frames->frames.items[t.frame].goal;
    const uint32_t *component = frames->recursion.component;
    bool waits =
        frames->merges_recursion ||
        (t.new_goals && component[frames->frames.items[goal].subject] == component[call->rule]);
    goal = waits ? goal : push(frames, FRAME_GOAL, call->rule, 0, t.frame);
    uint32_t returning = push(frames, FRAME_RETURN, call->rule, 0, goal);
    if (waits) {
        add_caller(frames, returning, t.frame);
    }
    /* The rule may have ended before this caller came. */
    if (waits && (!call->length || c->passes_terminals)) {
        add_task(c, t, RX_NO_RULE, t.frame);
    }
    t.is_loose |= frames->merges_recursion;
    t.new_goals += !waits;
    add_task(c, t, call->children.items[0], returning);
}

static void go_on_in_sequence(closure *c, task t, uint32_t sequence, uint32_t done) {
    const rx_indexes *children = &c->frames->compiled->nodes.items[sequence].children;
    uint32_t after = done + 1 < children->count
                         ? push(c->frames, FRAME_SEQUENCE, sequence, done + 1, t.frame)
                         : t.frame;
    add_task(c, t, children->count ? children->items[done] : RX_NO_RULE, after);
}

static void go_on_in_repeat(closure *c, task t, uint32_t repeat, uint32_t done) {
    const rx_grammar_node *all = c->frames->compiled->nodes.items;
    const rx_grammar_node *node = &all[repeat];
    uint32_t min = all[node->children.items[0]].length ? node->min : 0;
    uint32_t max = node->max;
    if (c->frames->merges_recursion && (max == RX_UNBOUNDED ? min : max) > MOST_MERGED_COUNT) {
        min = min > 0;
        max = RX_UNBOUNDED;
        t.is_loose = true;
    }
    if (done >= min) {
        add_task(c, t, RX_NO_RULE, t.frame);
    }
    if (done < max) {
        uint32_t count = max == RX_UNBOUNDED && done >= min ? min : done + 1;
        uint32_t after =
            count == max ? t.frame : push(c->frames, FRAME_REPEAT, repeat, count, t.frame);
        add_task(c, t, node->children.items[0], after);
    }
}

/* Where recursion is merged, a call at the end of a rule can return as that rule does. */
static bool needs_frame(const rx_frames *frames, const rx_grammar_node *call, uint32_t stack) {
    return frames->recursion.is_recursive[call->rule] &&
           !(frames->merges_recursion && frames->frames.items[stack].kind == FRAME_RETURN);
}

static void enter(closure *c, task t) {
    rx_shared_terms *shared = c->frames->compiled->shared;
    const rx_grammar_node *node = &c->frames->compiled->nodes.items[t.node];
    switch (node->kind) {
    case RX_GRAMMAR_NODE_TERMINAL:
        if (node->term != shared->pool.empty && node->length != RX_NO_TEXT) {
            RX_PUSH(c->arena, c->found.threads, (rx_thread){node->term, t.node, t.frame});
            c->found.has_loose_loop |= t.is_loose && t.frame == c->first;
        }
        if (node->term->accepts || c->passes_terminals) {
            add_task(c, t, RX_NO_RULE, t.frame);
        }
        break;
    case RX_GRAMMAR_NODE_SEQUENCE:
        go_on_in_sequence(c, t, t.node, 0);
        break;
    case RX_GRAMMAR_NODE_REPEAT:
        go_on_in_repeat(c, t, t.node, 0);
        break;
    default:
        if (node->kind == RX_GRAMMAR_NODE_CALL && needs_frame(c->frames, node, t.frame)) {
            enter_recursion(c, t, node);
            break;
        }
        for (size_t i = 0; i < node->children.count; i++) {
            add_task(c, t, node->children.items[i], t.frame);
        }
    }
}

static void end_rule(closure *c, task t, frame top) {
    rx_frames *frames = c->frames;
    t.is_loose |= frames->merges_recursion;
    rx_indexes callers = *callers_of(frames, t.frame);
    for (size_t i = 0; i < callers.count && !c->passes_terminals; i++) {
        add_task(c, t, RX_NO_RULE, callers.items[i]);
    }
    rx_spend_steps(frames->compiled->shared, callers.count);
    frame goal = frames->frames.items[top.below];
    if (goal.kind == FRAME_GOAL && goal.subject == top.subject) {
        t.new_goals -= t.new_goals > 0;
        add_task(c, t, RX_NO_RULE, goal.below);
    }
}

static void go_on(closure *c, task t) {
    frame top = c->frames->frames.items[t.frame];
    task below = {RX_NO_RULE, top.below, t.new_goals, t.is_loose};
    switch (top.kind) {
    case FRAME_START:
        add_task(c, t, top.subject, top.below);
        break;
    case FRAME_SEQUENCE:
        go_on_in_sequence(c, below, top.subject, top.count);
        break;
    case FRAME_REPEAT:
        go_on_in_repeat(c, below, top.subject, top.count);
        break;
    case FRAME_RETURN:
        end_rule(c, t, top);
        break;
    default:
        c->found.may_end = true;
    }
}

static rx_next_terminals close_over(closure *c, uint32_t stack) {
    enum { STEPS_PER_TASK = 4 };
    c->first = stack;
    add_task(c, (task){0}, RX_NO_RULE, stack);
    while (c->tasks.count && rx_spend_steps(c->frames->compiled->shared, STEPS_PER_TASK)) {
        task t = c->tasks.items[--c->tasks.count];
        (t.node == RX_NO_RULE ? go_on : enter)(c, t);
    }
    rx_table_free(&c->seen);
    rx_arena_free(&c->scratch);
    return c->found;
}

rx_next_terminals rx_terminals_after(rx_arena *arena, rx_frames *frames, uint32_t frame) {
    closure c = {.arena = arena, .frames = frames};
    return close_over(&c, frame);
}

static void list_calls(rx_arena *arena, const rx_compiled_grammar *compiled, uint32_t index,
                       bool only_first, rx_indexes *rules) {
    const rx_grammar_node *node = &compiled->nodes.items[index];
    if (node->kind == RX_GRAMMAR_NODE_CALL) {
        RX_PUSH(arena, *rules, node->rule);
        return;
    }
    for (size_t i = 0; i < node->children.count; i++) {
        uint32_t child = node->children.items[i];
        list_calls(arena, compiled, child, only_first, rules);
        if (only_first && node->kind == RX_GRAMMAR_NODE_SEQUENCE &&
            compiled->nodes.items[child].length) {
            break;
        }
    }
}

void rx_open_frames(rx_frames *frames, rx_compiled_grammar *compiled, bool merges_recursion) {
    rx_arena *arena = &compiled->shared->pool.arena;
    rx_arena scratch = {0};
    size_t count = compiled->grammar->rules.count;
    rx_indexes *calls = RX_NEW_ARRAY(&scratch, rx_indexes, count);
    for (size_t i = 0; i < count; i++) {
        if (compiled->bodies[i] != RX_NO_RULE) {
            list_calls(&scratch, compiled, compiled->bodies[i], !merges_recursion, &calls[i]);
        }
    }
    *frames = (rx_frames){.compiled = compiled,
                          .merges_recursion = merges_recursion,
                          .recursion = rx_find_components(arena, calls, count)};
    RX_PUSH(arena, frames->frames, (frame){.kind = FRAME_END});
    push(frames, FRAME_START, compiled->start, 0, 0);
    if (merges_recursion) {
        closure c = {.arena = &scratch, .frames = frames, .passes_terminals = true};
        close_over(&c, RX_FIRST_FRAME);
    }
    rx_arena_free(&scratch);
}

void rx_close_frames(rx_frames *frames) {
    rx_table_free(&frames->numbers);
    rx_table_free(&frames->caller_lists);
    rx_table_free(&frames->known_callers);
}

/* The first caller of a rule came from nearer to the goal, so following those leads there. */
static uint32_t frame_after_return(rx_frames *frames, uint32_t returning) {
    frame top = frames->frames.items[returning];
    frame goal = frames->frames.items[top.below];
    return goal.subject == top.subject ? goal.below : callers_of(frames, returning)->items[0];
}

bool rx_add_text_of_frame(rx_frames *frames, uint32_t frame, rx_characters *text) {
    rx_compiled_grammar *compiled = frames->compiled;
    bool fits = true;
    while (fits && frame) {
        struct rx_frame top = frames->frames.items[frame];
        fits = rx_spend_steps(compiled->shared, 1);
        if (top.kind == FRAME_RETURN) {
            frame = frame_after_return(frames, frame);
            continue;
        }
        const rx_grammar_node *node = &compiled->nodes.items[top.subject];
        bool is_sequence = top.kind == FRAME_SEQUENCE;
        size_t end = is_sequence ? node->children.count : top.kind == FRAME_START ? 1 : node->min;
        for (size_t i = top.count; fits && i < end; i++) {
            fits = rx_add_text_of_node(compiled, node->children.items[is_sequence ? i : 0], text);
        }
        frame = top.below;
    }
    return fits;
}
