/* The rules for references, and for the notation of older drafts. */
#include <ctype.h>

#include "adapt/rules.h"
#include "base/text_map.h"

typedef struct {
    rx_adapter *a;
    rx_arena scratch;
    rx_text_map moved; /* from a target to the reference to its copy */
    rx_trees visited, holders, with_ids;
} survey;

typedef struct {
    survey *s;
    const rx_schema *parent;
} visit;

static void resolve_within(void *context, rx_tree *node);

static void resolve(survey *s, rx_tree *node, const rx_schema *schema) {
    if (node->is_folded || node->changed_in == UINT32_MAX || s->a->depth > RX_MAX_SCHEMA_DEPTH) {
        return;
    }
    rx_tree *reference = rx_tree_get(node, "$ref");
    node->changed_in = UINT32_MAX;
    RX_PUSH(&s->scratch, s->visited, node);
    if (node != s->a->root && node->kind == RX_VALUE_MAP &&
        schema->resource->value == node->value) {
        RX_PUSH(&s->scratch, s->with_ids, node);
    }
    s->a->depth++;
    rx_visit_inner_schemas(node, resolve_within, &(visit){s, schema});
    const rx_schema *target =
        rx_tree_is(reference, RX_VALUE_STRING) ? rx_schema_target(schema) : NULL;
    if (target) {
        rx_tree *found = rx_node_for(s->a->root, target->value);
        bool is_schema = rx_tree_is(found, RX_VALUE_MAP) || rx_tree_is(found, RX_VALUE_BOOLEAN);
        reference->target = is_schema ? found : NULL;
    }
    if (target && reference->target) {
        RX_PUSH(&s->scratch, s->holders, node);
        resolve(s, reference->target, target);
    }
    s->a->depth--;
}

static void resolve_within(void *context, rx_tree *node) {
    const visit *v = context;
    if (!node->is_folded) {
        resolve(v->s, node, rx_subschema(v->parent, node->value));
    }
}

static rx_text key_in_parent(const rx_tree *node) {
    return node->parts ? node->parts->part->key : (rx_text){0};
}

/* The plain way to it, if it is the root or one of the root's definitions. Otherwise NULL. */
static const char *way_to(rx_adapter *a, const rx_tree *target) {
    const rx_tree *holder = target->parent;
    if (target == a->root) {
        return "#";
    }
    bool is_defined = holder && holder->parent == a->root && key_in_parent(target).data &&
                      RX_TEXT_IS_ANY(key_in_parent(holder), "$defs", "definitions");
    rx_text name = key_in_parent(target);
    for (size_t i = 0; is_defined && i < name.length; i++) {
        is_defined = isalnum((unsigned char)name.data[i]) || rx_byte_is_among(name.data[i], "_-.");
    }
    return is_defined ? rx_format(a->arena, "#/%.*s/%.*s", RX_TEXT_ARGS(key_in_parent(holder)),
                                  RX_TEXT_ARGS(name))
                      : NULL;
}

/* The key of the root's definitions, which are there afterwards. */
static const char *container_in(rx_adapter *a) {
    const char *container =
        rx_tree_get(a->root, "definitions") || a->draft < RX_DRAFT_2019 ? "definitions" : "$defs";
    if (!rx_tree_is(rx_tree_get(a->root, container), RX_VALUE_MAP)) {
        rx_tree_set(a->arena, a->root, container, rx_new_map(&a->maker));
    }
    return container;
}

static const char *unused_name(rx_adapter *a, const rx_tree *definitions, const char *name) {
    const char *unique = name;
    for (size_t number = definitions->members.count; rx_tree_get(definitions, unique); number++) {
        unique = rx_format(a->arena, "%s_%zu", name, number);
    }
    return unique;
}

/* Moves the target to the root's definitions, and leaves a copy. Returns the way there. */
static const char *define(survey *s, rx_tree *target) {
    rx_adapter *a = s->a;
    uintptr_t key = (uintptr_t)target;
    const char *way = rx_text_map_get(&s->moved, RX_BYTES_OF(key));
    if (way) {
        return way;
    }
    const char *container = container_in(a);
    rx_tree *definitions = rx_tree_get(a->root, container);
    rx_text written = key_in_parent(target).length ? key_in_parent(target) : rx_text_of("schema");
    char *name = (char *)rx_text_copy(a->arena, written).data;
    for (size_t i = 0; i < written.length; i++) {
        name[i] = isalnum((unsigned char)name[i]) ? name[i] : '_';
    }
    const char *unique = unused_name(a, definitions, name);
    way = rx_format(a->arena, "#/%s/%s", container, unique);
    rx_text_map_put(a->arena, &s->moved, RX_BYTES_OF(key), (void *)way);
    rx_tree *place = rx_new_map(&a->maker);
    place->target = target;
    rx_tree_set(a->arena, definitions, unique, place);
    return way;
}

/* The definitions that `define` has reserved get their content once every reference is rewritten.
 */
static void fill_definitions(rx_adapter *a, rx_tree *definitions, rx_text_map *copies) {
    for (size_t i = 0; i < rx_tree_count(definitions); i++) {
        rx_tree *place = rx_tree_at(definitions, i);
        uintptr_t key = (uintptr_t)place->target;
        if (key) {
            rx_text_map_put(a->arena, copies, RX_BYTES_OF(key), place);
            place->parts = place->target->parts;
            rx_replace_tree(place, rx_copy_tree(&a->maker, place->target));
        }
    }
}

static void follow_copies(const rx_text_map *copies, rx_tree *node) {
    uintptr_t key = (uintptr_t)node->target;
    rx_tree *copy = key ? rx_text_map_get(copies, RX_BYTES_OF(key)) : NULL;
    node->target = copy ? copy : node->target;
    for (size_t i = 0; i < rx_unfolded_count(node); i++) {
        follow_copies(copies, rx_tree_at(node, i));
    }
}

static bool silence_siblings(rx_adapter *a, rx_tree *holder) {
    size_t count = holder->members.count;
    for (size_t i = count; a->draft < RX_DRAFT_2019 && i-- > 0;) {
        rx_keyword keyword = rx_constraint_named(a, rx_tree_members(holder)[i].key);
        if (keyword && keyword != RX_KW_REF) {
            rx_record(a, rx_tree_at(holder, i), RX_EDIT_PRESERVES,
                      "removed, as in this draft it means nothing beside $ref");
            rx_tree_remove_at(holder, i);
        }
    }
    return holder->members.count < count;
}

bool rx_settle_references(rx_adapter *a) {
    survey s = {.a = a};
    resolve(&s, a->schema, a->inspection->schema);
    for (size_t i = 0; i < s.visited.count; i++) {
        s.visited.items[i]->changed_in = 0;
    }
    bool has_changed = false;
    /* Among the schemas of a larger document, each is adapted where it stands. */
    for (size_t i = 0; i < s.holders.count; i++) {
        rx_tree *reference = rx_tree_get(s.holders.items[i], "$ref");
        const char *way = a->root == a->schema ? way_to(a, reference->target) : "";
        way = way ? way : define(&s, reference->target);
        if (*way && !rx_text_is(reference->text, way)) {
            rx_record(a, reference, RX_EDIT_PRESERVES, "now leads to %s", way);
            reference->text = rx_text_of(way);
            has_changed = true;
        }
        has_changed |= silence_siblings(a, s.holders.items[i]);
    }
    for (size_t i = 0; a->root == a->schema && i < s.with_ids.count; i++) {
        rx_tree *node = s.with_ids.items[i];
        const rx_tree *id = rx_tree_remove(node, a->draft == RX_DRAFT_4 ? "id" : "$id");
        if (id) {
            rx_record(a, id, RX_EDIT_PRESERVES, "removed, as no reference needs it");
            has_changed = true;
        }
    }
    rx_text_map copies = {0};
    if (s.moved.count) {
        fill_definitions(a, rx_tree_get(a->root, "definitions"), &copies);
        fill_definitions(a, rx_tree_get(a->root, "$defs"), &copies);
        follow_copies(&copies, a->root);
    }
    rx_arena_free(&s.scratch);
    return has_changed;
}

static rx_tree *without_identity(rx_tree *schema) {
    for (const char *const *key = RX_NAMES("$defs", "definitions", "$id", "id", "$schema"); *key;
         key++) {
        rx_tree_remove(schema, *key);
    }
    return schema;
}

typedef struct unrolling {
    rx_adapter *a;
    const rx_tree *target;
    const struct unrolling *outer;
    bool *is_cut;
    bool widens; /* by a cut */
} unrolling;

static void keep_only_type(rx_adapter *a, rx_tree *schema) {
    const rx_tree *reference = rx_tree_remove(schema, "$ref");
    const rx_tree *type = rx_tree_get(reference->target, "type");
    rx_record_check(a, reference, RX_EDIT_WIDENS,
                    "replaced by its schema for a few levels, and below them by any value",
                    a->fault_message);
    if (type && !rx_tree_get(schema, "type")) {
        rx_tree_set(a->arena, schema, "type", rx_copy_tree(&a->maker, type));
    }
}

/* A schema that is met a third time on one way is cut off. */
static void unroll(void *context, rx_tree *schema) {
    const unrolling *u = context;
    rx_adapter *a = u->a;
    const rx_tree *reference = rx_tree_get(schema, "$ref");
    unrolling inner = {a, reference ? reference->target : NULL, u, u->is_cut, u->widens};
    if (!inner.target) {
        rx_visit_inner_schemas(schema, unroll, context);
        return;
    }
    size_t times = 0;
    size_t depth = 0;
    for (const unrolling *at = u; at; at = at->outer, depth++) {
        times += at->target == inner.target;
    }
    if (times > 1 || depth > RX_MAX_MERGING_DEPTH || !rx_may_grow(a)) {
        *u->is_cut = true;
        if (u->widens) {
            keep_only_type(a, schema);
        } else {
            rx_replace_tree(schema, rx_new_boolean(&a->maker, false));
        }
        return;
    }
    rx_tree *copy = without_identity(rx_copy_tree(&a->maker, inner.target));
    unroll(&inner, copy);
    rx_tree_remove(schema, "$ref");
    rx_replace_tree(schema, rx_conjoin(a, schema, copy));
}

static void simplify_all(void *context, rx_tree *schema) {
    rx_visit_inner_schemas(schema, simplify_all, context);
    rx_simplify(context, schema);
}

static void note_negation(void *context, rx_tree *schema) {
    *(bool *)context |=
        rx_tree_get(schema, "oneOf") || rx_tree_get(schema, "not") || rx_tree_get(schema, "if");
    rx_visit_inner_schemas(schema, note_negation, context);
}

typedef struct {
    rx_adapter *a;
    const rx_tree *old;
    rx_tree *new; /* NULL to make the schemas that refer to it false */
    const char *way;
} redirection;

static void redirect(void *context, rx_tree *schema) {
    const redirection *r = context;
    if (schema->is_folded) {
        return;
    }
    rx_visit_inner_schemas(schema, redirect, context);
    rx_tree *reference = rx_tree_get(schema, "$ref");
    if (reference && reference->target == r->old && r->new) {
        reference->target = r->new;
        reference->text = rx_text_of(r->way);
    } else if (reference && reference->target == r->old) {
        rx_replace_tree(schema, rx_new_boolean(&r->a->maker, false));
    }
}

bool rx_remove_false_definition(rx_adapter *a, const rx_tree *definition) {
    rx_tree *definitions = definition->parent;
    if (a->root != a->schema || a->options->keeps_constraints ||
        !rx_is_root_definitions(a, definitions)) {
        return false;
    }
    rx_record(a, definition, RX_EDIT_PRESERVES, "removed, as no value meets it");
    redirect(&(redirection){.a = a, .old = definition}, a->root);
    for (size_t i = definitions->members.count; i-- > 0;) {
        if (rx_tree_at(definitions, i) == definition) {
            rx_tree_remove_at(definitions, i);
        }
    }
    return true;
}

/* Some backends follow a reference only to a definition. */
static bool define_root(rx_adapter *a, const rx_tree *reference) {
    const char *container = container_in(a);
    rx_tree *definitions = rx_tree_get(a->root, container);
    const char *name = unused_name(a, definitions, "root");
    rx_tree *copy = without_identity(rx_copy_tree(&a->maker, a->root));
    const char *way = rx_format(a->arena, "#/%s/%s", container, name);
    rx_tree_set(a->arena, definitions, name, copy);
    redirect(&(redirection){a, a->root, copy, way}, a->root);
    rx_record(a, reference, RX_EDIT_PRESERVES, "now leads to a copy of the schema, at %s", way);
    a->root->changed_in = a->root->reached_in;
    return true;
}

static void find_root_reference(void *context, rx_tree *schema) {
    redirection *r = context;
    if (schema->is_folded) {
        return;
    }
    rx_tree *reference = rx_tree_get(schema, "$ref");
    r->new = reference && reference->target == r->old ? reference : r->new;
    rx_visit_inner_schemas(schema, find_root_reference, context);
}

void rx_detach_root(rx_adapter *a) {
    redirection search = {.old = a->root};
    find_root_reference(&search, a->root);
    if (search.new && a->root == a->schema) {
        define_root(a, search.new);
    }
}

typedef struct {
    rx_adapter *a;
    rx_text_map seen;
    bool may_narrow, has_changed;
} one_of_search;

/* A recursion that is cut off would widen a oneOf around it. */
static void remove_one_of(void *context, rx_tree *schema) {
    one_of_search *s = context;
    uintptr_t key = (uintptr_t)schema;
    if (!rx_text_map_put(s->a->arena, &s->seen, RX_BYTES_OF(key), schema) ||
        s->seen.count > RX_MAX_SCHEMA_FORMS) {
        return;
    }
    if (!schema->counter && rx_rewrite_one_of(s->a, schema, s->may_narrow && !schema->guard)) {
        s->has_changed = true;
        return;
    }
    const rx_tree *reference = rx_tree_get(schema, "$ref");
    if (reference && reference->target) {
        remove_one_of(s, reference->target);
    }
    rx_visit_inner_schemas(schema, remove_one_of, s);
}

bool rx_inline_reference(rx_adapter *a, rx_tree *schema, bool may_narrow) {
    const rx_tree *reference = rx_tree_get(schema, "$ref");
    if (!reference || !reference->target || schema == a->root) {
        return false;
    }
    a->maker.cause = reference->parts;
    if (reference->target == a->root && a->root == a->schema) {
        return define_root(a, reference);
    }
    bool is_cut = false;
    rx_tree *copy = rx_copy_tree(&a->maker, schema);
    unroll(&(unrolling){.a = a, .is_cut = &is_cut}, copy);
    bool has_negation = false;
    note_negation(&has_negation, copy);
    one_of_search search = {.a = a, .may_narrow = may_narrow};
    if (is_cut && may_narrow && has_negation) {
        remove_one_of(&search, reference->target);
    }
    if (search.has_changed) {
        a->root->changed_in = a->root->reached_in;
        return true;
    }
    if (is_cut) {
        simplify_all(a, copy);
    }
    if (!rx_may_grow(a) || (is_cut && (!may_narrow || has_negation || rx_tree_is_false(copy)))) {
        return false;
    }
    if (is_cut && rx_count_hosted_targets(a) && !rx_end_without_false(a, reference, copy)) {
        return false;
    }
    rx_record(a, reference, is_cut ? RX_EDIT_NARROWS : RX_EDIT_PRESERVES,
              is_cut ? "replaced by its schema, which now nests in itself only a few levels deep"
                     : "replaced by its schema");
    rx_replace_tree(schema, copy);
    return true;
}

bool rx_inline_loosely(rx_adapter *a, rx_tree *schema) {
    const rx_tree *reference = rx_tree_get(schema, "$ref");
    if (!reference->target || !rx_may_grow(a)) {
        return false;
    }
    bool is_cut = false;
    one_of_search search = {.a = a};
    remove_one_of(&search, reference->target);
    if (search.has_changed) {
        a->root->changed_in = a->root->reached_in;
        return true;
    }
    rx_tree *copy = rx_copy_tree(&a->maker, schema);
    unroll(&(unrolling){.a = a, .is_cut = &is_cut, .widens = true}, copy);
    rx_replace_tree(schema, copy);
    return true;
}

static void lift(void *context, rx_tree *schema) {
    rx_adapter *a = context;
    rx_visit_inner_schemas(schema, lift, a);
    for (size_t i = schema->kind == RX_VALUE_MAP ? schema->members.count : 0; i-- > 0;) {
        rx_keyword keyword = rx_keyword_named(rx_tree_members(schema)[i].key);
        if (rx_keywords[keyword].types && rx_keywords[keyword].since > a->draft) {
            rx_tree_remove_at(schema, i);
        }
    }
    rx_tree *items = rx_tree_get(schema, "items");
    rx_tree *rest = rx_tree_remove(schema, "additionalItems");
    if (rx_tree_is(items, RX_VALUE_LIST)) {
        rx_tree_exchange(a->arena, schema, "items", "prefixItems", items);
        if (rest) {
            rx_tree_set(a->arena, schema, "items", rest);
        }
    }
    const char *const keys[][2] = {{"minimum", "exclusiveMinimum"},
                                   {"maximum", "exclusiveMaximum"}};
    for (size_t i = 0; i < 2; i++) {
        rx_tree *bound = rx_tree_get(schema, keys[i][0]);
        if (rx_tree_is(rx_tree_get(schema, keys[i][1]), RX_VALUE_BOOLEAN) &&
            !rx_tree_is_false(rx_tree_remove(schema, keys[i][1])) && bound) {
            rx_tree_exchange(a->arena, schema, keys[i][0], keys[i][1], bound);
        }
    }
    /* The newest draft has two keywords in place of this one. */
    const rx_tree *dependencies = rx_tree_remove(schema, "dependencies");
    for (size_t i = 0; rx_tree_is(dependencies, RX_VALUE_MAP) && i < dependencies->members.count;
         i++) {
        rx_tree_member member = rx_tree_members(dependencies)[i];
        const char *key =
            member.value->kind == RX_VALUE_LIST ? "dependentRequired" : "dependentSchemas";
        if (!rx_tree_get(schema, key)) {
            rx_tree_set(a->arena, schema, key, rx_new_map(&a->maker));
            rx_tree_get(schema, key)->parts = dependencies->parts;
        }
        rx_tree_put(a->arena, rx_tree_get(schema, key), member.key, member.value);
    }
}

bool rx_lift_draft(rx_adapter *a) {
    if (a->root != a->schema) {
        return false;
    }
    lift(a, a->root);
    if (rx_tree_get(a->root, "$schema")) {
        rx_tree_set(a->arena, a->root, "$schema",
                    rx_new_string(&a->maker, "https://json-schema.org/draft/2020-12/schema"));
    }
    rx_record(a, a->root, RX_EDIT_PRESERVES, "written in the notation of draft 2020-12");
    a->draft = RX_DRAFT_2020;
    a->root->changed_in = a->root->reached_in;
    return true;
}
