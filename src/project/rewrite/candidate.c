#include "project/rewrite/candidate.h"

#include "project/edit/tree_edits.h"

#define NEW_DRAFT "it would take another draft, and so a change to the whole schema"
#define WIDENS "narrowing it may widen a schema that uses it under oneOf, not or if"
#define REFERRED "it would move or change a schema that a reference can lead to"
#define MOVED_REFERENCE "it would move a reference or a name, which may then mean something else"
#define HELD "it would change what a comment or the lock file says is to stay"

typedef RX_VECTOR(const rx_adapt_step *) steps;

static void *get_at(const rx_text_map *map, const rx_tree *node) {
    uintptr_t address = (uintptr_t)node;
    return rx_text_map_get(map, RX_BYTES_OF(address));
}

static void put_at(rx_arena *arena, rx_text_map *map, const rx_tree *node, void *value) {
    uintptr_t address = (uintptr_t)node;
    rx_text_map_put(arena, map, RX_BYTES_OF(address), value);
}

static rx_text origin_of(const rx_candidate_tree *c, const rx_tree *node) {
    return node->parts ? rx_pointer_to(c->arena, rx_own_part(node)) : rx_text_of("");
}

static void refuse(rx_candidate_tree *c, const rx_adapt_step *step, const char *reason) {
    RX_PUSH(c->arena, c->refused, (rx_refused_step){step, reason});
}

/* Returns whether there are steps at or around `place`, a node of the input. */
static bool refuse_around(rx_candidate_tree *c, const rx_tree *place, const char *reason) {
    while (place && !get_at(&c->places, place)) {
        place = place->parent;
    }
    steps *found = place ? get_at(&c->places, place) : NULL;
    for (; found && found->count; found->count--) {
        refuse(c, found->items[found->count - 1], reason);
    }
    return found;
}

static bool has_reference(const rx_tree *node) {
    bool has = false;
    for (size_t i = 0; !has && i < rx_unfolded_count(node); i++) {
        has =
            rx_is_reference_member(rx_tree_members(node)[i]) || has_reference(rx_tree_at(node, i));
    }
    return has;
}

static bool is_below(rx_text pointer, rx_text outer) {
    return pointer.length >= outer.length &&
           rx_text_equal(rx_text_slice(pointer, 0, outer.length), outer) &&
           (pointer.length == outer.length || pointer.data[outer.length] == '/');
}

/* A step can bring a backend to a definition, or a whole request to another backend. */
static void refuse_from_afar(rx_candidate_tree *c, rx_text constraint, const char *reason) {
    enum { WITH_REFERENCES, OF_CONSTRAINT, ALL };
    for (int ring = WITH_REFERENCES; ring <= ALL && !c->refused.count; ring++) {
        for (size_t i = 0; i < c->adaptation->steps.count; i++) {
            const rx_adapt_step *step = &c->adaptation->steps.items[i];
            if (ring == ALL || (is_below(origin_of(c, step->changed), constraint) &&
                                (ring == OF_CONSTRAINT || has_reference(step->changed)))) {
                refuse(c, step, reason);
            }
        }
    }
}

void rx_refuse_steps_at(rx_candidate_tree *c, rx_text pointer, const char *reason) {
    rx_text rest = pointer;
    if (!refuse_around(c, rx_follow_pointer(c->input, &rest), reason)) {
        refuse_from_afar(c, pointer, reason);
    }
}

static void place_step(rx_candidate_tree *c, const rx_adapt_step *step) {
    rx_arena *arena = c->arena;
    rx_text pointer = origin_of(c, step->changed);
    const rx_tree *place = rx_follow_pointer(c->input, &pointer);
    if (!get_at(&c->places, place)) {
        put_at(arena, &c->places, place, RX_NEW(arena, steps));
    }
    steps *list = get_at(&c->places, place);
    RX_PUSH(arena, *list, step);
    put_at(arena, &c->changed, step->changed, list);
    if (step->changes_draft) {
        refuse(c, step, NEW_DRAFT);
    }
    for (size_t i = step->first_change; i < step->end_change; i++) {
        rx_edit_effect relation = c->adaptation->changes.items[i].relation;
        if (relation != RX_EDIT_PRESERVES && (relation != RX_EDIT_NARROWS || place->guard)) {
            refuse(c, step, relation == RX_EDIT_NARROWS ? WIDENS : NULL);
        }
    }
}

/* Whether the names under member `number` of `node` are where `old` has them, and the references
 * lead where they did. `old` may be NULL. */
static bool keeps_references(rx_candidate_tree *c, const rx_tree *node, size_t number,
                             const rx_tree *old) {
    rx_tree_member member = rx_tree_members(node)[number];
    old = rx_child_like(old, node, number);
    if (rx_is_name_member(member)) {
        return rx_trees_equal(member.value, old);
    }
    if (rx_is_reference_member(member)) {
        const rx_input_part *part = rx_own_part(member.value);
        return rx_trees_equal(member.value, old) ||
               (!c->has_inner_ids && part &&
                rx_text_equal(rx_value_text(part->value), member.value->text));
    }
    bool keeps = true;
    bool is_instance = rx_holds_instances(member.key) && !has_reference(member.value);
    for (size_t i = 0; keeps && !is_instance && i < member.value->members.count; i++) {
        keeps = keeps_references(c, member.value, i, old);
    }
    return keeps;
}

/* Neither need refuse anything to matter: the model reads one, and a validator may know the other.
 * NULL for any other member. */
static const char *note_of(rx_arena *arena, rx_tree_member member) {
    bool is_note = member.key.data && member.value->kind == RX_VALUE_STRING &&
                   RX_TEXT_IS_ANY(member.key, "description", "format");
    return is_note ? rx_format(arena, "%.*s %.*s", RX_TEXT_ARGS(member.key),
                               RX_TEXT_ARGS(member.value->text))
                   : NULL;
}

/* Those that `node` has, and those that it was made from. */
static void list_notes(rx_arena *arena, const rx_tree *node, rx_text_map *notes) {
    for (size_t i = 0; i < node->members.count; i++) {
        const char *note = note_of(arena, rx_tree_members(node)[i]);
        if (note) {
            rx_text_map_put(arena, notes, rx_text_of(note), notes);
        }
        for (const rx_input_parts *at = rx_tree_at(node, i)->parts; at; at = at->next) {
            if (rx_text_is(at->part->key, "format")) {
                rx_text_map_put(arena, notes, rx_pointer_to(arena, at->part), notes);
            }
        }
        list_notes(arena, rx_tree_at(node, i), notes);
    }
}

static void require_notes(rx_candidate_tree *c, const rx_tree *input, const rx_text_map *notes) {
    for (size_t i = 0; i < input->members.count; i++) {
        rx_tree_member member = rx_tree_members(input)[i];
        const char *note = note_of(c->arena, member);
        if (note && !rx_text_map_get(notes, rx_text_of(note)) &&
            !rx_text_map_get(notes, origin_of(c, member.value))) {
            refuse_around(c, input,
                          rx_format(c->arena, "a %.*s would be lost", RX_TEXT_ARGS(member.key)));
        }
        require_notes(c, member.value, notes);
    }
}

static rx_tree *with_own_members(rx_arena *arena, const rx_tree *node) {
    const rx_tree_member *members = rx_tree_members(node);
    rx_tree *copy = rx_arena_copy(arena, node, 1, sizeof *node);
    copy->members.capacity = node->members.count;
    if (node->members.count) {
        copy->members.items =
            rx_arena_copy(arena, members, node->members.count, sizeof(rx_tree_member));
    }
    return copy;
}

static rx_tree *combine(rx_candidate_tree *c, rx_tree *input, const rx_tree *adapted);

/* The changed schema, with the names and definitions that it had. */
static rx_tree *take_over(rx_candidate_tree *c, const rx_tree *input, const rx_tree *adapted) {
    rx_tree *result = with_own_members(c->arena, adapted);
    bool is_sound = true;
    for (size_t i = result->members.count; i-- > 0;) {
        if (rx_holds_definitions(rx_tree_members(result)[i].key)) {
            rx_tree_remove_at(result, i);
        } else {
            is_sound = is_sound && keeps_references(c, result, i, input);
        }
    }
    for (size_t i = 0; i < input->members.count; i++) {
        rx_tree_member member = rx_tree_members(input)[i];
        if (rx_is_name_member(member) || rx_holds_definitions(member.key)) {
            is_sound = is_sound && result->kind == RX_VALUE_MAP;
            rx_tree_put(c->arena, result, member.key,
                        combine(c, member.value, rx_tree_named(adapted, member.key)));
        }
    }
    if (!is_sound) {
        refuse_around(c, input, MOVED_REFERENCE);
    }
    rx_text_map notes = {0};
    list_notes(c->arena, result, &notes);
    require_notes(c, input, &notes);
    return result;
}

/* Returns whether `adapted` is or holds a schema that a step has changed. */
static bool find_holders(rx_candidate_tree *c, const rx_tree *adapted) {
    bool holds = false;
    for (size_t i = 0; i < rx_unfolded_count(adapted); i++) {
        holds |= find_holders(c, rx_tree_at(adapted, i));
    }
    if (holds) {
        put_at(c->arena, &c->holders, adapted, c->arena);
    }
    return holds || get_at(&c->changed, adapted);
}

/* `adapted` may be NULL. */
static rx_tree *combine(rx_candidate_tree *c, rx_tree *input, const rx_tree *adapted) {
    if (get_at(&c->changed, adapted)) {
        return take_over(c, input, adapted);
    }
    if (!get_at(&c->holders, adapted)) {
        return input;
    }
    rx_tree *result = with_own_members(c->arena, input);
    for (size_t i = 0; i < input->members.count; i++) {
        rx_tree_members(result)[i].value =
            combine(c, rx_tree_at(input, i), rx_child_like(adapted, input, i));
    }
    return result;
}

/* A step at or within `node` keeps its meaning. One around it may put something else there. */
static void require_in_place(rx_candidate_tree *c, const rx_tree *node, const char *reason) {
    const rx_tree *around = node;
    for (bool is_found = false; around && !is_found;) {
        bool is_apart = rx_holds_definitions(around->parts->part->key) && around->parent &&
                        !rx_text_is(around->parent->parts->part->key, "properties");
        around = around->parent;
        is_found = !is_apart && get_at(&c->places, around);
    }
    if (around && !rx_trees_equal(node, rx_tree_at_pointer(c->wanted, origin_of(c, node)))) {
        refuse_around(c, around, reason);
    }
}

rx_candidate_tree rx_make_candidate(rx_arena *arena, const rx_project_file *file,
                                    const rx_adaptation *adaptation, const rx_standing *before,
                                    const rx_referrers *referrers) {
    rx_candidate_tree c = {.adaptation = adaptation,
                           .input = rx_tree_like(arena, adaptation->input, adaptation->adapted),
                           .arena = arena};
    rx_reference_targets found = rx_find_reference_targets(arena, c.input, file, referrers);
    c.has_inner_ids = found.has_inner_ids;
    for (size_t i = 0; i < adaptation->steps.count; i++) {
        place_step(&c, &adaptation->steps.items[i]);
    }
    if (c.refused.count) {
        return c;
    }
    find_holders(&c, adaptation->adapted);
    c.wanted = combine(&c, c.input, adaptation->adapted);
    rx_text_map seen = {0};
    for (size_t i = 0; i < found.targets.count; i++) {
        if (!get_at(&seen, found.targets.items[i])) {
            put_at(arena, &seen, found.targets.items[i], arena);
            require_in_place(&c, found.targets.items[i], REFERRED);
        }
    }
    for (size_t i = 0; i < before->held.count; i++) {
        rx_text pointer = before->held.items[i];
        require_in_place(&c, rx_follow_pointer(c.input, &pointer), HELD);
    }
    return c;
}

/* Of the old findings at one pointer, those that no new one stands for yet. */
typedef struct unclaimed {
    const rx_open_finding *finding;
    struct unclaimed *next;
} unclaimed;

/* Uses up the mildest old finding at `pointer` that is at least as bad. */
static bool was_at(const rx_text_map *old, const rx_open_finding *finding, rx_text pointer) {
    unclaimed *best = NULL;
    for (unclaimed *at = rx_text_map_get(old, pointer); at; at = at->next) {
        const rx_open_finding *known = at->finding;
        if (known && known->rule == finding->rule && known->column == finding->column &&
            known->severity >= finding->severity &&
            (!best || known->severity < best->finding->severity)) {
            best = at;
        }
    }
    if (best) {
        best->finding = NULL;
    }
    return best;
}

/* It may have moved with its keyword. */
static bool has_moved(rx_candidate_tree *c, const rx_text_map *old,
                      const rx_open_finding *finding) {
    rx_arena *arena = c->arena;
    const rx_tree *node = rx_tree_at_pointer(c->wanted, finding->pointer);
    const rx_input_parts *at = node ? node->parts : NULL;
    while (at && !was_at(old, finding, rx_pointer_to(arena, at->part))) {
        at = at->next;
    }
    return at;
}

static const char *reason_for(rx_arena *arena, const rx_open_finding *finding) {
    return rx_format(arena, "the new form would have a finding of its own (%s)",
                     rx_rule_at(finding->rule)->name);
}

void rx_refuse_new_findings(rx_candidate_tree *c, const rx_standing *before,
                            const rx_standing *after) {
    rx_arena *arena = c->arena;
    rx_text_map old = {0};
    RX_VECTOR(const rx_open_finding *) unmatched = {0};
    for (size_t i = 0; i < before->open.count; i++) {
        const rx_open_finding *finding = &before->open.items[i];
        unclaimed next = {finding, rx_text_map_get(&old, finding->pointer)};
        rx_text_map_put(arena, &old, finding->pointer, rx_arena_copy(arena, &next, 1, sizeof next));
    }
    for (size_t i = 0; i < after->open.count; i++) {
        if (!was_at(&old, &after->open.items[i], after->open.items[i].pointer)) {
            RX_PUSH(arena, unmatched, &after->open.items[i]);
        }
    }
    const rx_open_finding *unexplained = NULL;
    for (size_t i = 0; i < unmatched.count; i++) {
        rx_text pointer = unmatched.items[i]->pointer;
        if (!has_moved(c, &old, unmatched.items[i]) &&
            !refuse_around(c, rx_follow_pointer(c->input, &pointer),
                           reason_for(arena, unmatched.items[i]))) {
            unexplained = unmatched.items[i];
        }
    }
    if (unexplained) {
        refuse_from_afar(c, unexplained->constraint, reason_for(arena, unexplained));
    } else if (after->faulty_comments > before->faulty_comments) {
        refuse_from_afar(c, rx_text_of(""), HELD);
    }
}
