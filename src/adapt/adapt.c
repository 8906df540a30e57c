/* The rounds: the whole input is written out and judged, each faulty schema gets one rule, and so
 * on until a round changes nothing. So what is returned has been judged as it is. */
#include "adapt/adapt.h"

#include <stdlib.h>

#include "adapt/faults.h"
#include "base/limits.h"
#include "document/document.h"
#include "document/pointer.h"
#include "extract/dispatch/file.h"
#include "server/route.h"

enum { MOST_ATTEMPTS = 4 };

typedef struct {
    rx_adapter a;
    rx_tree_store *store;
    rx_tree *document;
    rx_text_map states; /* of the constraints, by their nodes */
    unsigned round, limit;
    unsigned sweep; /* from 1; a new one judges the finished schemas again */
    unsigned turn;  /* new for each schema in each round; it marks the nodes */
    size_t bytes_in_turns;
    bool has_changed;            /* in this round */
    const rx_tree *changed_root; /* likewise, a shared one */
    bool has_shared_round;       /* since all schemas were last judged */
    rx_arena graph_arena;
    rx_schema_graph *graph; /* of the latest root */
    bool is_last;
    bool is_as_before;  /* this round judges a text that it does in every attempt */
    bool has_rewritten; /* beyond the references */
} rounds;

/* What the attempts start from. */
typedef struct {
    const rx_source_file *file;
    const rx_value *root;
    RX_VECTOR(rx_text) embedded; /* the pointers of the strings that hold schemas */
} origin;

typedef struct {
    bool has_targets, has_dropped;
    unsigned done_in; /* a sweep */
} state;

static rx_tree *node_at_pointer(rx_tree *node, rx_text pointer) {
    while (node && pointer.length) {
        rx_buffer name = {0};
        rx_take_pointer_name(&name, &pointer);
        size_t index = name.length ? strtoul(name.data, NULL, 10) : SIZE_MAX;
        node = node->kind != RX_VALUE_LIST   ? rx_tree_named(node, rx_buffer_text(&name))
               : index < node->members.count ? rx_tree_at(node, index)
                                             : NULL;
        rx_buffer_free(&name);
    }
    return node;
}

/* A schema within one that has changed may be gone, or be right now. */
static bool has_changed(const rounds *r, const rx_tree *schema) {
    for (; schema; schema = schema->parent) {
        if (schema->changed_in == r->turn) {
            return true;
        }
    }
    return false;
}

static bool removes_definition(rounds *r, rx_tree *unreached) {
    while (unreached->parent && unreached->parent->parent != r->a.root) {
        unreached = unreached->parent;
    }
    rx_tree *definitions = unreached->parent;
    if (!definitions || !rx_is_root_definitions(&r->a, definitions) || r->a.root != r->a.schema ||
        r->a.options->keeps_constraints || unreached->reached_in == r->turn) {
        return false;
    }
    /* Others that nothing refers to may refer to it. */
    for (size_t i = definitions->members.count; i-- > 0;) {
        rx_tree *next = rx_tree_at(definitions, i);
        if (next->reached_in != r->turn) {
            rx_record(&r->a, next, RX_EDIT_PRESERVES, "removed, as nothing refers to it");
            next->changed_in = r->turn;
            rx_tree_remove_at(definitions, i);
        }
    }
    return true;
}

/* Returns whether anything changed. */
static bool repair_all(rounds *r, rx_checker *checker, const rx_judgement *j, rx_stage stage) {
    rx_adapter *a = &r->a;
    a->stage = stage;
    bool has_repaired = false;
    for (size_t i = 0; i < j->faults.count && !r->is_last; i++) {
        const rx_schema_fault *fault = &j->faults.items[i];
        rx_tree *schema = fault->schema;
        if (!schema || !schema->value || has_changed(r, schema)) {
            continue;
        }
        if (stage > RX_STAGE_DROP && !fault->service) {
            continue;
        }
        const rx_tree *subject = rx_tree_named(schema, fault->keyword);
        if (a->options->keeps_constraints && rx_why_left_alone(a, subject ? subject : schema)) {
            continue;
        }
        size_t first_change = a->result->changes.count;
        rx_draft_number draft = a->draft;
        if (schema->reached_in != r->turn) {
            schema->guard = schema->counter = NULL;
            if (removes_definition(r, schema)) {
                has_repaired = true;
                continue;
            }
        }
        rx_tree *changed = rx_repair(a, checker, fault);
        if (changed) {
            changed->changed_in = a->kept_inner_schemas ? changed->changed_in : r->turn;
            rx_tree_members(changed);
            changed->value = NULL;
            RX_PUSH(a->arena, a->result->steps,
                    (rx_adapt_step){subject ? subject : schema, changed, first_change,
                                    a->result->changes.count, a->draft != draft});
            has_repaired = true;
        }
    }
    return has_repaired;
}

static void record_left(rounds *r, const rx_judgement *j) {
    r->a.result->is_refused |= j->is_refused;
    for (size_t i = 0; i < j->faults.count; i++) {
        const rx_schema_fault *fault = &j->faults.items[i];
        const rx_tree *holder = fault->schema ? fault->schema : r->a.schema;
        const rx_tree *subject = fault->schema ? rx_tree_named(holder, fault->keyword) : NULL;
        rx_record_left(&r->a, subject ? subject : holder, fault);
    }
}

/* What needs no list of the faults. Returns whether it changed anything. */
static bool prepare(rounds *r, state *s, rx_trees within) {
    rx_adapter *a = &r->a;
    bool has_settled = !s->has_targets && rx_settle_references(a);
    s->has_targets = true;
    if (has_settled) {
        return true;
    }
    rx_mark_reached(a, a->schema, r->turn);
    bool drops_first = a->lessons->left_alone.count && !a->options->keeps_constraints &&
                       !s->has_dropped && !r->is_last;
    s->has_dropped = true;
    /* A rewrite elsewhere may yet make a drop needless. */
    bool has_dropped = drops_first && rx_drop_left_alone(a, within);
    r->has_rewritten |= has_dropped;
    return has_dropped;
}

static bool repair(rounds *r, rx_checker *checker, const rx_judgement *j) {
    rx_adapter *a = &r->a;
    rx_arena scratch = {0};
    const rx_tree_member *members = rx_tree_members(a->schema);
    rx_tree before = *a->schema;
    before.members.items = rx_arena_copy(&scratch, members, before.members.count, sizeof *members);
    bool has_repaired = false;
    for (rx_stage stage = r->round * 2 > r->limit ? RX_STAGE_DROP : RX_STAGE_REWRITE;
         !has_repaired && stage <= RX_STAGE_SIZE; stage++) {
        has_repaired = repair_all(r, checker, j, stage);
    }
    if (rx_tree_is_false(a->schema)) {
        rx_drop_whole(a, &before);
    }
    if (!has_repaired) {
        record_left(r, j);
    }
    r->has_rewritten |= has_repaired;
    rx_arena_free(&scratch);
    return has_repaired;
}

static rx_schema_query query_for(rounds *r, const rx_constraint *constraint) {
    const rx_value *root = constraint->root ? constraint->root : constraint->value;
    if (!r->graph || r->graph->root.value != root) {
        rx_arena_free(&r->graph_arena);
        r->graph = rx_index_schemas(&r->graph_arena, root);
    }
    return (rx_schema_query){
        .schema = constraint->value,
        .root = root,
        .source = rx_source_dialect(&r->a.options->check, constraint->source, RX_CONTEXT_SCHEMA),
        .index = r->graph};
}

/* Returns whether it needs another round.
 *
 * Until an attempt rewrites something, its rounds are those of the one before. Where that found
 * faults, the schema is judged only if preparing it changes nothing. */
static bool adapt_schema(rounds *r, rx_checker *checker, const rx_item *items, size_t count,
                         state *s) {
    rx_adapter *a = &r->a;
    const rx_constraint *constraint = items->constraint;
    size_t key[] = {r->round, constraint->number};
    bool is_faulty = r->is_as_before && rx_text_map_get(&a->lessons->faulty, RX_BYTES_OF(key));
    rx_arena scratch = {0};
    rx_judgement j =
        is_faulty ? (rx_judgement){0} : rx_judge(&scratch, checker, items, count, a->root);
    bool goes_on = false;
    if (is_faulty || j.faults.count) {
        if (r->is_as_before) {
            rx_text_map_put(&a->lessons->arena, &a->lessons->faulty, RX_BYTES_OF(key), a->lessons);
        }
        rx_schema_query query = query_for(r, constraint);
        rx_inspection in = rx_open_inspection(&scratch, &scratch, &query, query.source);
        a->inspection = &in;
        a->draft = in.schema->resource->draft;
        r->turn++;
        rx_trees reached = {0};
        goes_on = (r->has_changed && a->root != a->schema &&
                   !rx_list_if_unchanged(a, &scratch, &reached)) ||
                  prepare(r, s, r->changed_root ? reached : (rx_trees){&a->root, 1, 1});
        if (!goes_on) {
            j = is_faulty ? rx_judge(&scratch, checker, items, count, a->root) : j;
            goes_on = j.is_outdated || repair(r, checker, &j);
        }
        a->inspection = NULL;
        rx_close_inspection(&in);
    }
    rx_judgement_free(&j);
    rx_arena_free(&scratch);
    return goes_on;
}

static bool adapt_regex(rounds *r, rx_checker *checker, const rx_judgement *j) {
    for (size_t i = 0; i < j->faults.count && !r->is_last; i++) {
        if (j->faults.items[i].item && r->a.schema->rewrites++ == 0 &&
            rx_rewrite_pattern(&r->a, checker, &j->faults.items[i], r->a.options->narrows)) {
            r->has_rewritten = true;
            return true;
        }
    }
    record_left(r, j);
    return false;
}

static state *state_of(rounds *r, const rx_tree *node) {
    uintptr_t key = (uintptr_t)node;
    state *s = rx_text_map_get(&r->states, RX_BYTES_OF(key));
    if (!s) {
        s = RX_NEW(r->a.arena, state);
        rx_text_map_put(r->a.arena, &r->states, RX_BYTES_OF(key), s);
    }
    return s;
}

static bool can_share_round(const rounds *r, const rx_constraint *constraint, const rx_tree *node) {
    return constraint->kind == RX_CONSTRAINT_SCHEMA && !constraint->whole && !constraint->body &&
           !constraint->is_lone_pattern && constraint->root == r->changed_root->value &&
           constraint->root != constraint->value && rx_tree_is(node, RX_VALUE_MAP) &&
           node->value == constraint->value;
}

static bool adapt_constraint(rounds *r, rx_checker *checker, const rx_item *items, size_t count) {
    rx_adapter *a = &r->a;
    const rx_constraint *constraint = items->constraint;
    rx_tree *node = node_at_pointer(r->document, constraint->pointer);
    /* The text of a grammar is not edited, so the faults of its parts are left at the whole. */
    bool is_in_grammar = constraint->in_grammar.string;
    rx_tree *place =
        is_in_grammar ? node_at_pointer(r->document, constraint->whole->pointer) : node;
    a->schema = a->root = place ? place : r->document;
    if (r->changed_root && !can_share_round(r, constraint, node)) {
        return false;
    }
    state *s = state_of(r, a->schema);
    /* In a request, a change of another part can bring this one to another backend. */
    if (s->done_in == r->sweep && !constraint->body && !is_in_grammar) {
        return false;
    }
    bool is_schema = node && constraint->kind == RX_CONSTRAINT_SCHEMA &&
                     node->kind == RX_VALUE_MAP && !constraint->is_lone_pattern;
    bool is_regex = rx_tree_is(node, RX_VALUE_STRING) && constraint->is_lone_pattern;
    if (is_schema && constraint->root && constraint->root != constraint->value) {
        a->root = node_at_pointer(r->document, constraint->root_pointer);
    }
    if (is_schema || is_regex) {
        const rx_value *root = is_schema && constraint->root ? constraint->root : constraint->value;
        if (!rx_tie_to_values(a->root, root, r->store->tie)) {
            return true;
        }
        rx_read_as_originals(a, items, count);
    }
    bool has_repaired = false;
    if (is_schema && !is_in_grammar) {
        has_repaired = adapt_schema(r, checker, items, count, s);
    } else {
        rx_arena scratch = {0};
        rx_judgement j =
            rx_judge(&scratch, checker, items, count, is_schema || is_regex ? a->root : NULL);
        if (is_in_grammar) {
            record_left(r, &j);
        }
        has_repaired = j.faults.count && !is_in_grammar && adapt_regex(r, checker, &j);
        rx_judgement_free(&j);
        rx_arena_free(&scratch);
    }
    s->done_in = has_repaired ? 0 : r->sweep;
    return has_repaired;
}

static void extract(const rx_adapt_options *options, rx_input *input, const rx_source_file *file) {
    rx_extract(input, file,
               &(rx_extract_options){.finder = options->check.finder,
                                     .origin = RX_INPUT_PIPED,
                                     .has_source = options->check.source,
                                     .is_one_schema = options->is_one_schema});
}

static bool run_round(rounds *r) {
    rx_arena scratch = {0};
    rx_buffer json = {0};
    rx_write_tree(&json, r->document, RX_TREE_TO_JUDGE);
    rx_text text = rx_buffer_text(&json);
    rx_input input;
    r->is_as_before = !r->has_rewritten;
    extract(r->a.options, &input, rx_source_file_wrap(&scratch, "adapted.json", text));
    rx_checker checker = {.options = r->a.options->check, .cache = r->a.options->cache};
    r->has_changed = false;
    bool must_end = false;
    for (size_t first = 0, end = 0; first < input.items.count && !must_end; first = end) {
        const rx_item *items = input.items.items;
        while (end < input.items.count && items[end].constraint == items[first].constraint) {
            end++;
        }
        bool has_changed = adapt_constraint(r, &checker, items + first, end - first);
        r->has_changed |= has_changed;
        /* The other schemas of a structural tag or of a shared root have to be judged afresh. Once
         * that has grown dear, the round goes on with those that lead to nothing that changed. */
        if (has_changed && (r->a.root != r->a.schema || items[first].constraint->whole)) {
            r->changed_root = r->a.root;
            must_end = items[first].constraint->whole || !r->a.root->value ||
                       r->bytes_in_turns < RX_MAX_BYTES_IN_TURNS;
            r->has_shared_round = true;
            rx_checker_renew_limits(&checker);
        }
    }
    if (input.errors.count) {
        r->a.schema = r->a.root = r->document;
        rx_record_left(&r->a, r->document,
                       &(rx_schema_fault){.message = input.errors.items[0].cause});
    }
    r->limit += r->changed_root != NULL;
    r->bytes_in_turns += r->changed_root ? text.length : 0;
    r->changed_root = NULL;
    r->graph = NULL;
    rx_arena_free(&r->graph_arena);
    r->store->tie++;
    rx_checker_free(&checker);
    rx_input_free(&input);
    rx_buffer_free(&json);
    rx_arena_free(&scratch);
    return r->has_changed;
}

static rx_input_error error_at(const rx_source_file *file, size_t offset, const char *cause) {
    return (rx_input_error){rx_source_file_name(file), rx_source_file_position(file, offset),
                            cause};
}

static rx_input_error read_origin(rx_arena *arena, const rx_adapt_options *options, origin *from) {
    const rx_source_file *file = from->file;
    rx_input input;
    extract(options, &input, file);
    rx_input_error error = {.path = rx_source_file_name(file)};
    if (input.errors.count) {
        error = input.errors.items[0];
        error.cause = rx_text_copy(arena, rx_text_of(error.cause)).data;
    } else if (input.is_grammar) {
        error.cause = "a grammar is not adapted; 'rxcompat fix' rewrites its regexes and schemas";
    }
    for (size_t i = 0; i < input.items.count; i++) {
        const rx_constraint *constraint = input.items.items[i].constraint;
        if (constraint->enclosing && !input.items.items[i].entry) {
            RX_PUSH(arena, from->embedded, rx_text_copy(arena, constraint->pointer));
        }
    }
    bool is_empty = !input.items.count;
    rx_input_free(&input);
    if (error.cause) {
        return error;
    }
    rx_documents documents = rx_parse_file(arena, file);
    if (documents.roots.count > 1) {
        return error_at(file, rx_value_offset(documents.roots.items[1]),
                        "a second document; give one at a time");
    }
    if (is_empty || !documents.roots.count) {
        error.cause = "there is no schema, tool or request in it";
    } else {
        from->root = documents.roots.items[0];
    }
    return error;
}

/* Fills the document, or the result's error. */
static void make_document(rounds *r, const origin *from) {
    rx_adapter *a = &r->a;
    const rx_value *fault = NULL;
    a->result->input = from->root;
    r->document =
        rx_tree_of(&a->maker, (rx_input_part){.value = from->root, .store = r->store}, &fault);
    if (fault) {
        a->result->error =
            error_at(from->file, rx_value_offset(fault),
                     a->maker.count > RX_MAX_ADAPTED_VALUES
                         ? rx_format(a->arena, "more than %d values, which is the limit",
                                     RX_MAX_ADAPTED_VALUES)
                         : "JSON has no such number");
    }
    /* A schema that the input has as a string of JSON is adapted like any other. */
    for (size_t i = 0; i < from->embedded.count; i++) {
        rx_tree *node = node_at_pointer(r->document, from->embedded.items[i]);
        if (rx_tree_is(node, RX_VALUE_STRING)) {
            rx_unpack_tree(&a->maker, node);
        }
    }
}

static rounds attempt(rx_arena *arena, const origin *from, const rx_adapt_options *options,
                      rx_lessons *lessons) {
    rounds r = {.a = {.arena = arena,
                      .options = options,
                      .maker.arena = arena,
                      .words.arena = arena,
                      .lessons = lessons,
                      .result = RX_NEW(arena, rx_adaptation)},
                .store = RX_NEW(arena, rx_tree_store),
                .limit = RX_MAX_ADAPT_ROUNDS,
                .sweep = 1};
    *r.store = (rx_tree_store){arena, 1};
    make_document(&r, from);
    r.a.input_values = r.a.maker.count;
    for (bool goes_on = r.document; goes_on;) {
        r.is_last = ++r.round >= r.limit;
        goes_on = run_round(&r) && !r.is_last;
        /* A schema that was found sound may lead to one that was changed afterwards. */
        if (!goes_on && r.has_shared_round) {
            r.has_shared_round = false;
            r.sweep++;
            r.limit = r.sweep > MOST_ATTEMPTS ? r.round : r.limit;
            goes_on = !r.is_last;
        }
    }
    r.a.result->adapted = r.document;
    return r;
}

static void note_holders(rx_lessons *lessons, rx_text pointer) {
    for (bool is_new = true; is_new && pointer.length;) {
        while (pointer.data[--pointer.length] != '/') {
        }
        is_new = rx_text_map_put(&lessons->arena, &lessons->around, pointer, lessons);
    }
}

/* Returns whether any of the dropped keywords is new there. */
static bool leave_alone(const rx_adapter *a, bool only_spelled_out) {
    rx_lessons *lessons = a->lessons;
    bool has_new = false;
    for (size_t i = 0; i < a->dropped.count; i++) {
        const rx_dropped *dropped = &a->dropped.items[i];
        if (!dropped->is_removed || (only_spelled_out && !a->spelled_out.count)) {
            continue;
        }
        rx_arena scratch = {0};
        rx_text pointer = rx_pointer_to(&scratch, dropped->keyword);
        const char *reason =
            only_spelled_out ? rx_text_map_get(&a->spelled_out, pointer) : dropped->reason;
        if (reason) {
            reason = rx_keep_words(&lessons->words, rx_text_of(reason)).data;
            has_new |=
                rx_text_map_put(&lessons->arena, &lessons->left_alone, pointer, (void *)reason);
            if (!a->options->keeps_constraints) {
                note_holders(lessons, pointer);
            }
        }
        rx_arena_free(&scratch);
    }
    return has_new;
}

/* The rules that led up to a drop were in vain, or counted on what is gone. The cases of a keyword
 * go first, as the other drops may only follow from them. */
static bool starts_again(const rx_adapter *a) {
    return leave_alone(a, true) ||
           ((a->has_late_drops || a->options->keeps_constraints) && leave_alone(a, false));
}

rx_adaptation rx_adapt(rx_arena *arena, const rx_source_file *file,
                       const rx_adapt_options *options) {
    origin from = {.file = file};
    rx_input_error error = read_origin(arena, options, &from);
    if (error.cause) {
        return (rx_adaptation){.error = error};
    }
    rx_lessons lessons = {.words.arena = &lessons.arena};
    const rx_arena before = *arena;
    rounds r = attempt(arena, &from, options, &lessons);
    for (size_t i = 0; i < RX_MAX_ADAPT_ROUNDS &&
                       (i < MOST_ATTEMPTS || options->keeps_constraints) && starts_again(&r.a);
         i++) {
        rx_arena_rewind(arena, before);
        r = attempt(arena, &from, options, &lessons);
    }
    rx_arena_free(&lessons.arena);
    if (r.a.result->error.cause) {
        return (rx_adaptation){.error = r.a.result->error};
    }
    rx_finish_records(&r.a);
    return *r.a.result;
}

bool rx_is_too_large_to_adapt(const rx_source_file *file) {
    /* In JSON each value but the first follows a mark. Aliases are found out later. */
    if (rx_source_file_text(file).length < 2 * (size_t)RX_MAX_ADAPTED_VALUES) {
        return false;
    }
    rx_arena scratch = {0};
    rx_documents documents = rx_parse_file(&scratch, file);
    rx_tree_maker maker = {.arena = &scratch};
    rx_tree_store store = {.arena = &scratch};
    const rx_value *fault = NULL;
    if (documents.roots.count) {
        rx_tree_of(&maker, (rx_input_part){.value = documents.roots.items[0], .store = &store},
                   &fault);
    }
    rx_arena_free(&scratch);
    return maker.count > RX_MAX_ADAPTED_VALUES;
}
