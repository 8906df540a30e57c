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
    rx_tree *document;
    rx_text_map states; /* of the constraints, by their nodes */
    unsigned round, limit;
    bool is_last;
} rounds;

typedef struct {
    bool has_targets, has_dropped, is_done;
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
        if (schema->changed_in == r->round) {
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
    if (!rx_is_root_definitions(&r->a, definitions) || r->a.root != r->a.schema ||
        r->a.options->keeps_constraints || unreached->reached_in == r->round) {
        return false;
    }
    /* Others that nothing refers to may refer to it. */
    for (size_t i = definitions->members.count; i-- > 0;) {
        rx_tree *next = rx_tree_at(definitions, i);
        if (next->reached_in != r->round) {
            rx_record(&r->a, next, RX_EDIT_PRESERVES, "removed, as nothing refers to it");
            next->changed_in = r->round;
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
        if (schema->reached_in != r->round) {
            schema->guard = schema->counter = NULL;
            if (removes_definition(r, schema)) {
                has_repaired = true;
                continue;
            }
        }
        rx_tree *changed = rx_repair(a, checker, fault);
        if (changed) {
            changed->changed_in = a->kept_inner_schemas ? changed->changed_in : r->round;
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

static bool adapt_schema(rounds *r, rx_checker *checker, const rx_constraint *constraint,
                         const rx_judgement *j, state *s) {
    rx_adapter *a = &r->a;
    rx_arena scratch = {0};
    rx_schema_query query = {.schema = constraint->value,
                             .root = constraint->root ? constraint->root : constraint->value,
                             .source = j->source};
    rx_inspection in = rx_open_inspection(&scratch, &scratch, &query, j->source);
    a->inspection = &in;
    a->draft = in.schema->resource->draft;
    bool has_repaired = !s->has_targets && rx_settle_references(a);
    s->has_targets = true;
    if (!has_repaired) {
        rx_tree before = *a->schema;
        before.members.items = rx_arena_copy(&scratch, before.members.items, before.members.count,
                                             sizeof *before.members.items);
        rx_mark_reached(a, a->schema, r->round);
        bool drops_first = a->left_alone->count && !a->options->keeps_constraints &&
                           !s->has_dropped && !r->is_last;
        s->has_dropped = true;
        /* A rewrite elsewhere may yet make a drop needless. */
        has_repaired = drops_first && rx_drop_left_alone(a);
        for (rx_stage stage = r->round * 2 > r->limit ? RX_STAGE_DROP : RX_STAGE_REWRITE;
             !has_repaired && stage <= RX_STAGE_SIZE; stage++) {
            has_repaired = repair_all(r, checker, j, stage);
        }
        if (rx_tree_is_false(a->schema)) {
            rx_drop_whole(a, &before);
        }
    }
    if (!has_repaired) {
        record_left(r, j);
    }
    a->inspection = NULL;
    rx_close_inspection(&in);
    rx_arena_free(&scratch);
    return has_repaired;
}

static bool adapt_regex(rounds *r, rx_checker *checker, const rx_judgement *j) {
    for (size_t i = 0; i < j->faults.count && !r->is_last; i++) {
        if (j->faults.items[i].item && r->a.schema->rewrites++ == 0 &&
            rx_rewrite_pattern(&r->a, checker, &j->faults.items[i], r->a.options->narrows)) {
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

static bool adapt_constraint(rounds *r, rx_checker *checker, const rx_item *items, size_t count) {
    rx_adapter *a = &r->a;
    const rx_constraint *constraint = items->constraint;
    rx_tree *node = node_at_pointer(r->document, constraint->pointer);
    /* The text of a grammar is not edited, so the faults of its parts are left at the whole. */
    bool is_in_grammar = constraint->in_grammar.string;
    rx_tree *place =
        is_in_grammar ? node_at_pointer(r->document, constraint->whole->pointer) : node;
    a->schema = a->root = place ? place : r->document;
    state *s = state_of(r, a->schema);
    /* In a request, a change of another part can bring this one to another backend. */
    if (s->is_done && !constraint->body && !is_in_grammar) {
        return false;
    }
    bool is_schema = node && constraint->kind == RX_CONSTRAINT_SCHEMA &&
                     node->kind == RX_VALUE_MAP && !constraint->is_lone_pattern;
    bool is_regex = rx_tree_is(node, RX_VALUE_STRING) && constraint->is_lone_pattern;
    if (is_schema && constraint->root && constraint->root != constraint->value) {
        a->root = node_at_pointer(r->document, constraint->root_pointer);
    }
    if (is_schema || is_regex) {
        rx_tie_to_values(a->root,
                         is_schema && constraint->root ? constraint->root : constraint->value);
        rx_read_as_originals(a, items, count);
    }
    rx_arena scratch = {0};
    rx_judgement j =
        rx_judge(&scratch, checker, items, count, is_schema || is_regex ? a->root : NULL);
    if (is_in_grammar) {
        record_left(r, &j);
    }
    bool has_repaired =
        j.faults.count && !is_in_grammar &&
        (is_schema ? adapt_schema(r, checker, constraint, &j, s) : adapt_regex(r, checker, &j));
    s->is_done = !has_repaired;
    rx_arena_free(&scratch);
    return has_repaired;
}

static void extract(const rounds *r, rx_input *input, const rx_source_file *file) {
    const rx_adapt_options *options = r->a.options;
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
    extract(r, &input, rx_source_file_wrap(&scratch, "adapted.json", text));
    rx_checker checker = {.options = r->a.options->check, .cache = r->a.options->cache};
    bool has_repaired = false;
    rx_tree *shared = NULL;
    for (size_t first = 0, end = 0; first < input.items.count && !shared; first = end) {
        const rx_item *items = input.items.items;
        while (end < input.items.count && items[end].constraint == items[first].constraint) {
            end++;
        }
        bool has_changed = adapt_constraint(r, &checker, items + first, end - first);
        has_repaired |= has_changed;
        /* The other schemas of a shared root, or of a structural tag, have to be judged afresh. */
        shared = has_changed && (r->a.root != r->a.schema || items[first].constraint->whole)
                     ? r->a.root
                     : NULL;
    }
    if (input.errors.count) {
        r->a.schema = r->a.root = r->document;
        rx_record_left(&r->a, r->document,
                       &(rx_schema_fault){.message = input.errors.items[0].cause});
    }
    r->limit += shared != NULL;
    rx_checker_free(&checker);
    rx_input_free(&input);
    rx_buffer_free(&json);
    rx_arena_free(&scratch);
    return has_repaired;
}

/* A schema that the input has as a string of JSON is adapted like any other. */
static void unpack_strings(rounds *r, const rx_input *input) {
    for (size_t i = 0; i < input->items.count; i++) {
        const rx_constraint *constraint = input->items.items[i].constraint;
        rx_tree *node = constraint->enclosing && !input->items.items[i].entry
                            ? node_at_pointer(r->document, constraint->pointer)
                            : NULL;
        const rx_value *value =
            rx_tree_is(node, RX_VALUE_STRING) ? rx_read_one_json(r->a.arena, node->text) : NULL;
        const rx_value *fault = NULL;
        if (value) {
            rx_input_part part = *node->parts->part;
            part.value = value;
            const rx_tree *unpacked = rx_tree_of(
                &r->a.maker, value, rx_arena_copy(r->a.arena, &part, 1, sizeof part), &fault);
            *node = unpacked ? *unpacked : *node;
            node->is_embedded = unpacked;
        }
    }
}

static rx_input_error error_at(const rx_source_file *file, size_t offset, const char *cause) {
    return (rx_input_error){rx_source_file_name(file), rx_source_file_position(file, offset),
                            cause};
}

/* Fills the document, or the result's error. */
static void read_input(rounds *r, const rx_source_file *file) {
    rx_adaptation *result = r->a.result;
    rx_arena *arena = r->a.arena;
    rx_input input;
    extract(r, &input, file);
    rx_documents documents =
        input.errors.count || input.is_grammar ? (rx_documents){0} : rx_parse_file(arena, file);
    const rx_value *fault = NULL;
    if (input.errors.count) {
        result->error = input.errors.items[0];
        result->error.cause = rx_text_copy(arena, rx_text_of(result->error.cause)).data;
    } else if (input.is_grammar) {
        result->error = (rx_input_error){
            .path = rx_source_file_name(file),
            .cause = "a grammar is not adapted; 'rxcompat fix' rewrites its regexes and schemas"};
    } else if (documents.roots.count > 1) {
        result->error = error_at(file, rx_value_offset(documents.roots.items[1]),
                                 "a second document; give one at a time");
    } else if (!input.items.count || !documents.roots.count) {
        result->error = (rx_input_error){.path = rx_source_file_name(file),
                                         .cause = "there is no schema, tool or request in it"};
    } else {
        rx_input_part *part = RX_NEW(arena, rx_input_part);
        result->input = part->value = documents.roots.items[0];
        r->document = rx_tree_of(&r->a.maker, part->value, part, &fault);
    }
    if (fault) {
        result->error = error_at(
            file, rx_value_offset(fault),
            r->a.maker.count > RX_MAX_ADAPTED_VALUES
                ? rx_format(arena, "more than %d values, which is the limit", RX_MAX_ADAPTED_VALUES)
                : "JSON has no such number");
    } else if (r->document) {
        unpack_strings(r, &input);
    }
    rx_input_free(&input);
}

static rounds adapt(rx_arena *arena, const rx_source_file *file, const rx_adapt_options *options,
                    const rx_text_map *left_alone) {
    rounds r = {.a = {.arena = arena,
                      .options = options,
                      .maker.arena = arena,
                      .left_alone = left_alone,
                      .result = RX_NEW(arena, rx_adaptation)},
                .limit = RX_MAX_ADAPT_ROUNDS};
    read_input(&r, file);
    r.a.most_nodes = r.a.maker.count * RX_MAX_ADAPT_GROWTH + RX_ADAPT_ALLOWANCE;
    for (bool goes_on = r.document; goes_on;) {
        r.is_last = ++r.round >= r.limit;
        goes_on = run_round(&r) && !r.is_last;
    }
    r.a.result->adapted = r.document;
    return r;
}

/* Returns whether any of the dropped keywords is new there. */
static bool leave_alone(const rx_adapter *a, rx_text_map *left_alone, bool only_spelled_out) {
    bool has_new = false;
    for (size_t i = 0; i < a->dropped.count; i++) {
        rx_text pointer = rx_pointer_to(a->arena, a->dropped.items[i].keyword);
        const char *reason = only_spelled_out ? rx_text_map_get(&a->spelled_out, pointer)
                                              : a->dropped.items[i].reason;
        has_new |= a->dropped.items[i].is_removed && reason &&
                   rx_text_map_put(a->arena, left_alone, pointer, (void *)reason);
    }
    return has_new;
}

/* The rules that led up to a drop were in vain, or counted on what is gone. The cases of a keyword
 * go first, as the other drops may only follow from them. */
static bool starts_again(const rx_adapter *a, rx_text_map *left_alone) {
    return leave_alone(a, left_alone, true) ||
           ((a->has_late_drops || a->options->keeps_constraints) &&
            leave_alone(a, left_alone, false));
}

rx_adaptation rx_adapt(rx_arena *arena, const rx_source_file *file,
                       const rx_adapt_options *options) {
    rx_text_map left_alone = {0};
    rounds r = adapt(arena, file, options, &left_alone);
    for (size_t i = 0;
         i < RX_MAX_ADAPT_ROUNDS && (i < MOST_ATTEMPTS || options->keeps_constraints) &&
         starts_again(&r.a, &left_alone);
         i++) {
        r = adapt(arena, file, options, &left_alone);
    }
    if (r.a.result->error.cause) {
        return (rx_adaptation){.error = r.a.result->error};
    }
    rx_finish_records(&r.a);
    return *r.a.result;
}
