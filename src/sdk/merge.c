/* Makes one object schema of the branches of an `allOf`, where that changes no answer. */
#include "base/limits.h"
#include "sdk/run.h"

typedef struct {
    rx_sdk_node *node;
    rx_parts objects;   /* the schemas that describe the object, its own first */
    rx_parts annotated; /* every schema that was met, in the order in which annotations count */
    bool has_other;     /* a branch that says something, and not only of objects */
} merging;

static bool is_object_schema(const rx_value *schema) {
    const rx_value *type = rx_value_get(schema, "type");
    if (type) {
        return rx_sdk_says(type, "object") ||
               (rx_value_count(type) == 2 && rx_sdk_has_type(schema, "object") &&
                rx_sdk_has_type(schema, "null"));
    }
    for (size_t i = 0; rx_sdk_is_map(schema) && i < rx_value_count(schema); i++) {
        if (RX_TEXT_IS_ANY(rx_value_name_at(schema, i), "properties", "required",
                           "additionalProperties", "patternProperties", "propertyNames",
                           "minProperties", "maxProperties", "dependencies")) {
            return true;
        }
    }
    return false;
}

/* Leaves out the branches that are true, or equal to an earlier one. */
static const rx_value *distinct_branches(rx_sdk_run *run, const rx_value *list) {
    rx_parts left = {0};
    for (size_t i = 0; i < rx_value_count(list) && !run->is_stopped; i++) {
        const rx_value *branch = rx_value_at(list, i);
        bool is_new = !rx_value_is_true(branch);
        for (size_t j = 0; is_new && j < left.count; j++) {
            is_new = !rx_sdk_equal(run, branch, left.items[j]);
        }
        if (is_new) {
            RX_PUSH(run->arena, left, branch);
        }
    }
    return left.count == rx_value_count(list) ? list
           : left.count                       ? rx_sdk_collection(run, RX_VALUE_LIST, list, left)
                                              : NULL;
}

/* With `is_merged`, what a reference leads to has been through the pass in any case. */
static void gather(merging *m, const rx_value *branch, rx_sdk_visitor *visit, bool is_merged) {
    rx_sdk_run *run = m->node->run;
    for (unsigned depth = 0; rx_value_get(branch, "$ref"); depth++) {
        RX_PUSH(run->arena, m->annotated, branch);
        bool goes_on = depth < RX_MAX_INSTANCE_DEPTH && rx_sdk_stands_alone(run, branch, "$ref");
        branch = goes_on ? rx_sdk_target(run, branch) : NULL;
        if (rx_sdk_is_map(branch) && (is_merged || rx_value_get(branch, "allOf"))) {
            const rx_value *visited = visit(run, branch);
            branch = visited || is_merged ? visited : branch;
        }
    }
    if (rx_sdk_is_map(branch)) {
        RX_PUSH(run->arena, m->annotated, branch);
    }
    if (branch && is_object_schema(branch)) {
        RX_PUSH(run->arena, m->objects, branch);
    } else if (!rx_sdk_is_map(branch) || !rx_sdk_stands_alone(run, branch, NULL)) {
        m->has_other = true;
    }
}

static merging gather_all(rx_sdk_node *node, const rx_value *branches, rx_sdk_visitor *visit,
                          bool is_merged) {
    merging m = {.node = node};
    if (is_object_schema(node->schema)) {
        RX_PUSH(node->run->arena, m.objects, node->schema);
    }
    for (size_t i = 0; i < rx_value_count(branches); i++) {
        gather(&m, rx_value_at(branches, i), visit, is_merged);
    }
    return m;
}

static bool is_plain(const rx_sdk_node *node, const rx_value *schema) {
    bool is_own = schema == node->schema;
    for (size_t i = 0; i < rx_value_count(schema); i++) {
        rx_text name = rx_value_name_at(schema, i);
        const rx_value *value = rx_value_at(schema, i);
        bool fits =
            rx_strings_contain(&node->run->rules->annotations, name) ||
            rx_keyword_kind_of(name) == RX_KEYWORD_DEFINITIONS ||
            (is_own && rx_text_is(name, "allOf")) ||
            (is_own && node->place == RX_SDK_AT_ROOT && RX_TEXT_IS_ANY(name, "$id", "$schema")) ||
            (rx_text_is(name, "type") && is_object_schema(schema)) ||
            (rx_text_is(name, "properties") && rx_sdk_is_map(value)) ||
            (rx_text_is(name, "required") && rx_value_is(value, RX_VALUE_LIST)) ||
            (rx_text_is(name, "additionalProperties") && rx_sdk_is_false(value));
        if (!fits) {
            return false;
        }
    }
    return true;
}

/* Whether no closed object among them leaves the name out. */
static bool is_allowed(const merging *m, rx_text name) {
    rx_sdk_run *run = m->node->run;
    for (size_t i = 0; i < m->objects.count && rx_sdk_spend(run, 1); i++) {
        const rx_value *properties = rx_value_get(m->objects.items[i], "properties");
        if (rx_value_get(m->objects.items[i], "additionalProperties") &&
            !(properties && rx_member_named(&run->lookup, properties, name))) {
            return false;
        }
    }
    return true;
}

/* The place of this `allOf`, or of its key, is that of no other collection any more. */
static const rx_value *free_place(const merging *m, rx_value_kind kind) {
    return (kind == RX_VALUE_MAP ? rx_value_get : rx_value_key)(m->node->schema, "allOf");
}

/* Joins what the objects have under `keyword` in `*merged`. False if a member is defined in two
 * ways, or if a required one is not allowed. */
static bool join(const merging *m, const char *keyword, rx_sdk_node *merged) {
    rx_sdk_run *run = merged->run;
    rx_parts parts = {0};
    rx_text_map seen = {0};
    const rx_value *first = NULL;
    for (size_t i = 0; i < m->objects.count; i++) {
        const rx_value *own = rx_value_get(m->objects.items[i], keyword);
        bool is_map = rx_sdk_is_map(own);
        first = first || !own ? first : m->objects.items[i];
        for (size_t j = 0; j < rx_sdk_count(own); j++) {
            const rx_value *value = rx_value_at(own, j);
            rx_text name = is_map ? rx_value_name_at(own, j) : rx_value_text(value);
            const rx_value **earlier = (const rx_value **)rx_text_map_get(&seen, name);
            bool allowed = is_allowed(m, name);
            if (allowed ? earlier && !rx_sdk_equal(run, value, *earlier) : !is_map) {
                return false;
            }
            if (!allowed || earlier) {
                continue;
            }
            rx_text_map_put(run->arena, &seen, name,
                            rx_arena_copy(run->arena, (const void *)&value, 1, sizeof(rx_value *)));
            if (is_map) {
                RX_PUSH(run->arena, parts, rx_value_key_at(own, j));
            }
            RX_PUSH(run->arena, parts, value);
        }
    }
    if (first) {
        rx_value_kind kind = rx_value_kind_of(rx_value_get(first, keyword));
        const rx_value *at = free_place(m, kind);
        rx_sdk_put(merged, keyword, rx_sdk_collection(run, kind, at, parts),
                   rx_value_key(first, keyword));
    }
    return true;
}

static void add_annotations(const merging *m, rx_sdk_node *merged) {
    const rx_strings *names = &merged->run->rules->annotations;
    for (size_t i = 0; i < m->annotated.count; i++) {
        for (size_t j = 0; j < names->count; j++) {
            const rx_value *key = rx_value_key(m->annotated.items[i], names->items[j]);
            if (key && !rx_value_get(merged->schema, names->items[j])) {
                rx_sdk_put(merged, names->items[j],
                           rx_value_get(m->annotated.items[i], names->items[j]), key);
            }
        }
    }
}

/* NULL if they cannot be merged. */
static const rx_value *merged_object(const merging *m) {
    rx_sdk_node merged = {.run = m->node->run, .schema = m->node->schema};
    const rx_value *type = NULL;
    const rx_value *closure = NULL;
    bool fits = !m->has_other && is_plain(m->node, m->node->schema);
    for (size_t i = 0; fits && i < m->objects.count; i++) {
        const rx_value *own = rx_value_get(m->objects.items[i], "type");
        fits = is_plain(m->node, m->objects.items[i]);
        type = own && !rx_sdk_says(type, "object") ? own : type;
        closure = closure ? closure : rx_value_get(m->objects.items[i], "additionalProperties");
    }
    if (!fits) {
        return NULL;
    }
    rx_sdk_put(&merged, "allOf", NULL, NULL);
    add_annotations(m, &merged);
    if (join(m, "required", &merged)) {
        rx_sdk_put(&merged, "type", type, type);
        rx_sdk_put(&merged, "additionalProperties", closure, closure);
        return join(m, "properties", &merged) ? merged.schema : NULL;
    }
    if (!rx_value_is(type, RX_VALUE_LIST)) {
        return NULL;
    }
    /* No object can meet them all, which leaves null. */
    rx_sdk_put(&merged, "properties", NULL, NULL);
    rx_sdk_put(&merged, "required", NULL, NULL);
    rx_sdk_put(&merged, "additionalProperties", NULL, NULL);
    rx_sdk_put(&merged, "type", rx_sdk_word(merged.run, "null", type), type);
    return merged.schema;
}

void rx_sdk_merge(rx_sdk_node *node, rx_sdk_visitor *visit) {
    const rx_value *branches = rx_value_get(node->schema, "allOf");
    if (!rx_value_is(branches, RX_VALUE_LIST) || !rx_value_count(branches)) {
        return;
    }
    branches = distinct_branches(node->run, branches);
    rx_sdk_put(node, "allOf", branches, NULL);
    if (!branches || (!is_object_schema(node->schema) &&
                      (rx_value_count(branches) == 1 ||
                       !gather_all(node, branches, visit, false).objects.count))) {
        return;
    }
    merging m = gather_all(node, branches, visit, true);
    const rx_value *merged = merged_object(&m);
    if (merged) {
        node->schema = merged;
    } else {
        rx_sdk_record(node, RX_CHANGE_RAISES, rx_value_key(node->schema, "allOf"),
                      "it cannot merge these branches into one object");
    }
}
