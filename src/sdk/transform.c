/* Runs each pass of an SDK's rules over the schema. */
#include "sdk/transform.h"

#include "base/limits.h"
#include "sdk/run.h"

static const rx_value *visit(rx_sdk_run *run, const rx_value *schema, rx_sdk_place place);

static bool is_followed(const rx_sdk_run *run, const rx_value *value) {
    for (size_t i = 0; i < run->followed.count; i++) {
        if (rx_value_offset(run->followed.items[i]) == rx_value_offset(value)) {
            return true;
        }
    }
    return false;
}

static const rx_value *visit_target(rx_sdk_run *run, const rx_value *target) {
    if (is_followed(run, target)) {
        return NULL;
    }
    RX_PUSH(run->arena, run->followed, target);
    const rx_value *visited = visit(run, target, RX_SDK_AT_TARGET);
    run->followed.count--;
    return visited;
}

/* A list as a map of its indexes, and a scalar as an empty map. */
static const rx_value *spread(rx_sdk_run *run, const rx_value *value) {
    rx_parts members = {0};
    for (size_t i = 0; i < rx_value_count(value); i++) {
        const rx_value *item = rx_value_at(value, i);
        rx_sdk_add_member(run, &members, rx_sdk_word(run, rx_format(run->arena, "%zu", i), item),
                          item);
    }
    return rx_sdk_collection(run, RX_VALUE_MAP, value, members);
}

static const rx_value *enter_one(rx_sdk_node *node, const rx_sdk_step *step, const rx_value *key,
                                 const rx_value *value) {
    if (rx_sdk_is_map(value)) {
        return visit(node->run, value, RX_SDK_AT_PART);
    }
    if (rx_value_is(value, RX_VALUE_UNKNOWN) || step->others == RX_OTHERS_SKIPPED) {
        return value;
    }
    if (step->others == RX_OTHERS_SPREAD) {
        return spread(node->run, value);
    }
    rx_sdk_record(node, RX_CHANGE_RAISES, key,
                  rx_format(node->run->arena, "it takes only an object for a schema, and finds %s",
                            rx_value_kind_name(rx_value_kind_of(value))));
    return value;
}

static const rx_value *enter_member(rx_sdk_node *node, const rx_sdk_step *step, const rx_value *key,
                                    const rx_value *value) {
    rx_text name = rx_value_text(key);
    bool is_map = rx_holds_map(rx_keyword_named(name));
    if (!is_map && !RX_TEXT_IS_ANY(name, "allOf", "anyOf", "oneOf", "prefixItems")) {
        return enter_one(node, step, key, value);
    }
    if (!rx_value_is(value, is_map ? RX_VALUE_MAP : RX_VALUE_LIST)) {
        return is_map || !rx_sdk_is_map(value) ? enter_one(node, step, key, value) : value;
    }
    rx_parts children = {0};
    bool changes = false;
    for (size_t i = 0; i < rx_value_count(value); i++) {
        const rx_value *child = enter_one(node, step, key, rx_value_at(value, i));
        if (is_map) {
            RX_PUSH(node->run->arena, children, rx_value_key_at(value, i));
        }
        RX_PUSH(node->run->arena, children, child);
        changes = changes || child != rx_value_at(value, i);
    }
    return changes ? rx_sdk_collection(node->run, rx_value_kind_of(value), value, children) : value;
}

static void enter(rx_sdk_node *node, const rx_sdk_step *step) {
    for (size_t i = 0; i < step->keywords.count; i++) {
        const char *name = step->keywords.items[i];
        const rx_value *key = rx_value_key(node->schema, name);
        if (key) {
            rx_sdk_put(node, name, enter_member(node, step, key, rx_value_get(node->schema, name)),
                       NULL);
        }
    }
}

/* The target comes as the pass has left it so far. It counts as followed until the node is done. */
static void inline_reference(rx_sdk_node *node, const rx_sdk_step *step) {
    rx_sdk_run *run = node->run;
    const rx_value *key = rx_value_key(node->schema, "$ref");
    const rx_value *target = rx_sdk_target(run, node->schema);
    if (!rx_sdk_is_map(target)) {
        rx_sdk_put(node, "$ref", NULL, NULL);
        return;
    }
    if (is_followed(run, key)) {
        rx_sdk_record(node, RX_CHANGE_RAISES, key,
                      "it writes out this reference, which leads back to itself, without end");
        run->is_stopped = true;
        return;
    }
    RX_PUSH(run->arena, run->followed, key);
    uintptr_t address = (uintptr_t)target;
    const rx_value **finished =
        (const rx_value **)rx_text_map_get(&run->finished, RX_BYTES_OF(address));
    rx_sdk_bring_in(node, "$ref", finished ? *finished : target, step->overrides);
}

/* The name is what follows the last "defs/", and is looked up in the `$defs` of the root. */
static void expand_definition(rx_sdk_node *node) {
    rx_sdk_run *run = node->run;
    const rx_value *key = rx_value_key(node->schema, "$ref");
    rx_text name = key ? rx_value_text(rx_value_get(node->schema, "$ref")) : rx_text_of("");
    for (size_t at; (at = rx_text_find(name, "defs/")) < name.length;) {
        name = rx_text_slice(name, at + sizeof "defs/" - 1, name.length);
    }
    const rx_value *definitions = rx_value_get(run->root, "$defs");
    const rx_value *target =
        rx_sdk_is_map(definitions) ? rx_member_named(&run->lookup, definitions, name) : NULL;
    const rx_value *expanded = rx_sdk_is_map(target) ? visit_target(run, target) : NULL;
    if (expanded) {
        rx_sdk_bring_in(node, "$ref", expanded, true);
        return;
    }
    if (rx_sdk_is_map(target)) {
        rx_sdk_record(node, RX_CHANGE_CUT, key, NULL);
    } else if (!rx_value_is(target, RX_VALUE_UNKNOWN)) {
        rx_sdk_record(node, RX_CHANGE_RAISES, key,
                      "it follows only a reference to an object in the $defs of the root");
    }
    rx_sdk_put(node, "$ref", NULL, NULL);
}

static void record_fault(rx_sdk_node *node, const rx_sdk_step *step, const rx_value *key,
                         rx_text name) {
    rx_sdk_run *run = node->run;
    rx_sdk_record(node, step->action == RX_SDK_RAISE ? RX_CHANGE_RAISES : RX_CHANGE_UNKNOWN, key,
                  name.data ? rx_format(run->arena, "'%.*s' %s", RX_TEXT_ARGS(name), step->reason)
                            : step->reason);
    run->sent.changes.items[run->sent.changes.count - 1].help = step->help;
    run->is_stopped = run->is_stopped || step->action == RX_SDK_DOUBT;
}

static void find_faults(rx_sdk_node *node, const rx_sdk_step *step, const rx_value *blamed,
                        rx_text name) {
    /* What seems to be missing may be among the members that are not seen. */
    if (!step->keywords.count && (blamed || !rx_value_gains_members(node->schema))) {
        record_fault(node, step, blamed, name);
    }
    for (size_t i = 0; i < rx_value_count(node->schema); i++) {
        const rx_value *key = rx_value_key_at(node->schema, i);
        if (rx_sdk_selects(node, step, rx_value_text(key))) {
            record_fault(node, step, key, rx_value_text(key));
        }
    }
}

/* Returns whether the step applies. */
static bool take_step(rx_sdk_node *node, const rx_sdk_step *step) {
    const rx_value *blamed = NULL;
    rx_text name = {0};
    if ((step->places && !(step->places >> node->place & 1U)) ||
        !rx_condition_holds(&step->condition, node->schema, NULL, &blamed) ||
        (step->exception.count && rx_condition_holds(&step->exception, node->schema, NULL, NULL)) ||
        !rx_sdk_fact_holds(node, step, &blamed, &name)) {
        return false;
    }
    if (step->action == RX_SDK_RAISE || step->action == RX_SDK_DOUBT) {
        find_faults(node, step, blamed, name);
    } else if (step->action == RX_SDK_CANCEL) {
        node->run->is_cancelled = true;
    } else if (step->action == RX_SDK_ENTER) {
        enter(node, step);
    } else if (step->action == RX_SDK_INLINE) {
        inline_reference(node, step);
    } else if (step->action == RX_SDK_EXPAND) {
        expand_definition(node);
    } else if (step->action == RX_SDK_MERGE) {
        rx_sdk_merge(node, visit_target);
    } else {
        rx_sdk_edit(node, step);
    }
    return true;
}

static const rx_value *visit(rx_sdk_run *run, const rx_value *schema, rx_sdk_place place) {
    rx_sdk_node node = {.run = run, .schema = schema, .place = place};
    size_t followed = run->followed.count;
    if (++run->depth > RX_MAX_SDK_DEPTH) {
        rx_sdk_spend(run, run->steps);
    }
    bool has_applied = false;
    for (size_t i = 0; i < run->pass->count && !run->is_cancelled && rx_sdk_spend(run, 1);) {
        const rx_sdk_step *step = &run->pass->items[i++];
        bool applies = (has_applied || !step->follows) && take_step(&node, step);
        has_applied = step->follows ? has_applied : applies;
        if (applies && step->is_last) {
            break;
        }
        i = applies && step->action == RX_SDK_AGAIN ? 0 : i;
    }
    run->depth--;
    run->followed.count = followed;
    uintptr_t address = (uintptr_t)schema;
    rx_text_map_put(run->arena, &run->finished, RX_BYTES_OF(address),
                    rx_arena_copy(run->arena, (const void *)&node.schema, 1, sizeof(rx_value *)));
    return node.schema;
}

rx_sent_schema rx_transform_schema(rx_arena *arena, const rx_sdk_rules *rules,
                                   const rx_schema_query *query, bool is_model) {
    rx_sdk_run run = {.arena = arena,
                      .rules = rules,
                      .is_model = is_model,
                      .steps = RX_MAX_SDK_STEPS,
                      .sent = {.rules = rules, .is_untouched = true}};
    const rx_value *schema = query->schema;
    bool is_root = !query->root || query->root == schema;
    rx_sdk_node whole = {.run = &run, .schema = schema};
    if (!rx_sdk_is_map(schema)) {
        rx_sdk_record(&whole, RX_CHANGE_RAISES, NULL, "it takes only an object for a schema");
    }
    for (size_t i = 0; i < rules->passes.count && !run.is_stopped && !run.sent.raises; i++) {
        size_t known = run.sent.changes.count;
        run.pass = &rules->passes.items[i];
        run.root = is_root ? schema : query->root;
        run.finished = (rx_text_map){0};
        run.lookup = (rx_member_index){.arena = arena};
        run.is_cancelled = false;
        const rx_value *changed =
            visit(&run, schema, query->is_wrapper ? RX_SDK_AT_PART : RX_SDK_AT_ROOT);
        schema = run.is_cancelled ? schema : changed;
        run.sent.changes.count = run.is_cancelled ? known : run.sent.changes.count;
        run.sent.is_untouched = run.sent.is_untouched && run.is_cancelled;
    }
    if (!run.steps && !run.sent.raises) {
        rx_sdk_record(&whole, RX_CHANGE_UNKNOWN, NULL, "it is too large or too deep");
    }
    run.sent.schema = run.is_stopped || run.sent.raises ? NULL : schema;
    return run.sent;
}
