/* The steps that change the members of one schema object. */
#include <string.h>

#include "base/limits.h"
#include "document/code_value.h"
#include "document/value_writer.h"
#include "sdk/run.h"

bool rx_sdk_is_map(const rx_value *value) {
    return rx_value_is(value, RX_VALUE_MAP);
}

size_t rx_sdk_count(const rx_value *value) {
    return value ? rx_value_count(value) : 0;
}

bool rx_sdk_says(const rx_value *value, const char *text) {
    return rx_value_is(value, RX_VALUE_STRING) && rx_text_is(rx_value_text(value), text);
}

bool rx_sdk_has_type(const rx_value *schema, const char *type) {
    const rx_value *types = rx_value_get(schema, "type");
    bool found = rx_sdk_says(types, type);
    for (size_t i = 0; !found && i < rx_sdk_count(types); i++) {
        found = rx_sdk_says(rx_value_at(types, i), type);
    }
    return found;
}

bool rx_sdk_is_false(const rx_value *value) {
    return rx_value_is(value, RX_VALUE_BOOLEAN) && !rx_value_is_true(value);
}

bool rx_sdk_spend(rx_sdk_run *run, size_t steps) {
    run->steps -= steps < run->steps ? steps : run->steps;
    run->is_stopped = run->is_stopped || !run->steps;
    return !run->is_stopped;
}

bool rx_sdk_equal(rx_sdk_run *run, const rx_value *a, const rx_value *b) {
    bool is_equal = b && rx_sdk_spend(run, 1) && rx_value_kind_of(a) == rx_value_kind_of(b) &&
                    rx_value_count(a) == rx_value_count(b) &&
                    rx_text_equal(rx_value_text(a), rx_value_text(b));
    for (size_t i = 0; is_equal && i < rx_value_count(a); i++) {
        is_equal =
            rx_sdk_equal(run, rx_value_at(a, i),
                         rx_sdk_is_map(a) ? rx_member_named(&run->lookup, b, rx_value_name_at(a, i))
                                          : rx_value_at(b, i));
    }
    return is_equal;
}

void rx_sdk_record(rx_sdk_node *node, rx_change_kind kind, const rx_value *key,
                   const char *reason) {
    rx_sdk_run *run = node->run;
    run->sent.raises = run->sent.raises || kind == RX_CHANGE_RAISES;
    RX_PUSH(run->arena, run->sent.changes, (rx_sdk_change){kind, node->schema, key, reason, NULL});
}

const rx_value *rx_sdk_word(rx_sdk_run *run, const char *text, const rx_value *at) {
    uint32_t start = (uint32_t)rx_value_offset(at);
    return rx_code_implied(run->arena, text, (rx_span){start, start + 1});
}

const rx_value *rx_sdk_collection(rx_sdk_run *run, rx_value_kind kind, const rx_value *at,
                                  rx_parts children) {
    rx_sdk_spend(run, children.count);
    const rx_value *made =
        rx_code_collection(run->arena, kind, rx_value_offset(at), children.items, children.count);
    return rx_value_gains_members(at) ? rx_code_sharing_members(run->arena, made) : made;
}

void rx_sdk_add_member(rx_sdk_run *run, rx_parts *map, const rx_value *key, const rx_value *value) {
    RX_PUSH(run->arena, *map, key);
    RX_PUSH(run->arena, *map, value);
}

void rx_sdk_put(rx_sdk_node *node, const char *name, const rx_value *value, const rx_value *at) {
    const rx_value *schema = node->schema;
    const rx_value *key = rx_value_key(schema, name);
    if (rx_value_get(schema, name) == value) {
        return;
    }
    rx_parts members = {0};
    for (size_t i = 0; i < rx_value_count(schema); i++) {
        const rx_value *own = rx_value_key_at(schema, i);
        if (own == key ? value != NULL : !rx_text_is(rx_value_text(own), name)) {
            rx_sdk_add_member(node->run, &members, own,
                              own == key ? value : rx_value_at(schema, i));
        }
    }
    if (!key && value) {
        rx_sdk_add_member(node->run, &members, rx_sdk_word(node->run, name, at), value);
    }
    node->schema = rx_sdk_collection(node->run, RX_VALUE_MAP, schema, members);
}

void rx_sdk_put_flag(rx_sdk_node *node, const char *name, bool flag, const rx_value *at) {
    rx_sdk_put(node, name,
               rx_made_scalar(node->run->arena, RX_VALUE_BOOLEAN,
                              rx_text_of(flag ? "true" : "false"), rx_value_offset(at)),
               at);
}

bool rx_sdk_selects(const rx_sdk_node *node, const rx_sdk_step *step, rx_text name) {
    if (!rx_strings_contain(&step->keywords, rx_text_of("*"))) {
        return rx_strings_contain(&step->keywords, name);
    }
    for (size_t i = 0; i < node->kept.count; i++) {
        if (rx_text_equal(node->kept.items[i], name)) {
            return false;
        }
    }
    return !rx_strings_contain(&step->spared, name);
}

void rx_sdk_bring_in(rx_sdk_node *node, const char *keyword, const rx_value *other,
                     bool overrides) {
    rx_sdk_run *run = node->run;
    if (keyword) {
        rx_sdk_put(node, keyword, NULL, NULL);
    }
    const rx_value *winner = overrides ? other : node->schema;
    const rx_value *loser = overrides ? node->schema : other;
    rx_parts members = {0};
    for (size_t i = 0; i < rx_value_count(loser); i++) {
        const rx_value *rival = rx_member_named(&run->lookup, winner, rx_value_name_at(loser, i));
        if (!rival) {
            rx_sdk_add_member(run, &members, rx_value_key_at(loser, i), rx_value_at(loser, i));
        } else if (!rx_sdk_equal(run, rx_value_at(loser, i), rival)) {
            rx_sdk_record(&(rx_sdk_node){.run = run, .schema = loser}, RX_CHANGE_DROPPED,
                          rx_value_key_at(loser, i),
                          "two schemas become one, and the other has this keyword too");
        }
    }
    for (size_t i = 0; i < rx_value_count(winner); i++) {
        rx_sdk_add_member(run, &members, rx_value_key_at(winner, i), rx_value_at(winner, i));
    }
    /* What is found about a pattern is looked up by the place of the schema that has it. */
    bool brings_pattern =
        rx_value_get(other, "pattern") && (overrides || !rx_value_get(node->schema, "pattern"));
    node->schema =
        rx_sdk_collection(run, RX_VALUE_MAP, brings_pattern ? other : node->schema, members);
}

static void add_to_description(rx_sdk_node *node, rx_text moved) {
    const rx_value *old = rx_value_get(node->schema, "description");
    rx_text text = old ? rx_value_text(old) : rx_text_of("");
    const char *whole = rx_format(node->run->arena, "%.*s%s{%.*s}", RX_TEXT_ARGS(text),
                                  text.length ? "\n\n" : "", RX_TEXT_ARGS(moved));
    rx_sdk_put(node, "description", rx_sdk_word(node->run, whole, node->schema), node->schema);
}

static void take_out(rx_sdk_node *node, const rx_sdk_step *step) {
    const rx_value *schema = node->schema;
    bool describes = step->action == RX_SDK_DESCRIBE;
    rx_parts members = {0};
    rx_buffer moved = {0};
    for (size_t i = 0; i < rx_value_count(schema); i++) {
        const rx_value *key = rx_value_key_at(schema, i);
        const rx_value *value = rx_value_at(schema, i);
        if (!rx_sdk_selects(node, step, rx_value_text(key)) ||
            (step->action == RX_SDK_DROP_NULLS && !rx_value_is(value, RX_VALUE_NULL))) {
            rx_sdk_add_member(node->run, &members, key, value);
            continue;
        }
        rx_sdk_record(node, describes ? RX_CHANGE_DESCRIBED : RX_CHANGE_DROPPED, key, step->reason);
        if (describes) {
            rx_buffer_format(&moved, "%s%.*s: ", moved.length ? ", " : "",
                             RX_TEXT_ARGS(rx_value_text(key)));
            rx_json_value(&moved, value, RX_MAX_SDK_BYTES);
        }
    }
    if (members.count < 2 * rx_value_count(schema)) {
        node->schema = rx_sdk_collection(node->run, RX_VALUE_MAP, schema, members);
    }
    if (moved.length && rx_sdk_spend(node->run, moved.length / sizeof(rx_text))) {
        add_to_description(node, rx_buffer_text(&moved));
    }
    rx_buffer_free(&moved);
}

/* The list is at the place of the key of `properties`, where no other collection is. */
static void list_names(rx_sdk_node *node, const char *keyword) {
    const rx_value *key = rx_value_key(node->schema, "properties");
    const rx_value *properties = rx_value_get(node->schema, "properties");
    if (!rx_sdk_is_map(properties)) {
        return;
    }
    rx_parts names = {0};
    for (size_t i = 0; i < rx_value_count(properties); i++) {
        RX_PUSH(node->run->arena, names, rx_value_key_at(properties, i));
    }
    rx_sdk_put(node, keyword, rx_sdk_collection(node->run, RX_VALUE_LIST, key, names), key);
}

static void require_all(rx_sdk_node *node) {
    const rx_value *properties = rx_value_get(node->schema, "properties");
    const rx_value *required = rx_value_get(node->schema, "required");
    if (!rx_sdk_is_map(properties)) {
        return;
    }
    rx_member_index *lookup = &node->run->lookup;
    for (size_t i = 0; i < rx_sdk_count(required); i++) {
        if (!rx_member_named(lookup, properties, rx_value_text(rx_value_at(required, i)))) {
            rx_sdk_record(node, RX_CHANGE_DROPPED, rx_value_key(node->schema, "required"),
                          "it is replaced by the names that 'properties' declares");
            break;
        }
    }
    rx_sdk_record(node, RX_CHANGE_REQUIRED, rx_value_key(node->schema, "properties"), NULL);
    list_names(node, "required");
}

static void close_object(rx_sdk_node *node) {
    if (!rx_sdk_is_false(rx_value_get(node->schema, "additionalProperties"))) {
        rx_sdk_record(node, RX_CHANGE_CLOSED, rx_value_key(node->schema, "additionalProperties"),
                      NULL);
        rx_sdk_put_flag(node, "additionalProperties", false, node->schema);
    }
}

static bool is_null_branch(const rx_value *branch) {
    return rx_sdk_says(rx_value_get(branch, "type"), "null");
}

/* Returns whether any went. */
static bool filter_branches(rx_sdk_node *node, bool (*goes)(const rx_value *), bool may_empty) {
    const rx_value *branches = rx_value_get(node->schema, "anyOf");
    rx_parts left = {0};
    for (size_t i = 0; rx_value_is(branches, RX_VALUE_LIST) && i < rx_value_count(branches); i++) {
        if (!goes(rx_value_at(branches, i))) {
            RX_PUSH(node->run->arena, left, rx_value_at(branches, i));
        }
    }
    bool changes = rx_value_is(branches, RX_VALUE_LIST) && left.count < rx_value_count(branches) &&
                   (left.count || may_empty);
    if (changes) {
        rx_sdk_put(node, "anyOf", rx_sdk_collection(node->run, RX_VALUE_LIST, branches, left),
                   NULL);
    }
    return changes;
}

static void take_nullable_pair(rx_sdk_node *node) {
    const rx_value *pair = rx_value_get(node->schema, "anyOf");
    if (rx_sdk_count(pair) == 2) {
        const rx_value *other = rx_value_at(pair, is_null_branch(rx_value_at(pair, 0)));
        rx_sdk_put_flag(node, "nullable", true, pair);
        if (rx_sdk_is_map(other)) {
            rx_sdk_bring_in(node, "anyOf", other, true);
        } else if (!rx_value_is(other, RX_VALUE_UNKNOWN)) {
            rx_sdk_put(node, "anyOf", NULL, NULL);
        }
    }
}

static void split_types(rx_sdk_node *node) {
    rx_sdk_run *run = node->run;
    const rx_value *key = rx_value_key(node->schema, "type");
    const rx_value *types = rx_value_get(node->schema, "type");
    if (!rx_value_is(types, RX_VALUE_LIST)) {
        return;
    }
    rx_parts branches = {0};
    for (size_t i = 0; i < rx_value_count(types); i++) {
        const rx_value *type = rx_value_at(types, i);
        rx_parts branch = {0};
        if (rx_sdk_says(type, "null")) {
            rx_sdk_put_flag(node, "nullable", true, type);
        } else {
            rx_sdk_add_member(run, &branch, key, type);
            RX_PUSH(run->arena, branches, rx_sdk_collection(run, RX_VALUE_MAP, type, branch));
        }
    }
    rx_sdk_put(node, "type", branches.count == 1 ? rx_value_at(branches.items[0], 0) : NULL, NULL);
    if (branches.count != 1 && !rx_value_get(node->schema, "anyOf")) {
        rx_sdk_put(node, "anyOf", rx_sdk_collection(run, RX_VALUE_LIST, types, branches), key);
    }
}

/* The actions on the one keyword of the step. */
static void convert(rx_sdk_node *node, const rx_sdk_step *step) {
    rx_sdk_run *run = node->run;
    const char *name = step->keywords.items[0];
    const rx_value *key = rx_value_key(node->schema, name);
    const rx_value *value = rx_value_get(node->schema, name);
    const rx_value *only = rx_value_is(value, RX_VALUE_LIST) && rx_value_count(value) == 1
                               ? rx_value_at(value, 0)
                               : NULL;
    if (step->action == RX_SDK_SET && strcmp(step->to, "true") == 0) {
        rx_sdk_put_flag(node, name, true, node->schema);
    } else if (step->action == RX_SDK_SET) {
        rx_sdk_put(node, name, rx_sdk_word(run, step->to, value ? value : node->schema),
                   node->schema);
    } else if (step->action == RX_SDK_ADD_EMPTY && !value) {
        const rx_value *at = rx_value_count(node->schema) ? rx_value_key_at(node->schema, 0) : NULL;
        at = at ? at : node->schema;
        rx_sdk_put(node, name, rx_sdk_collection(run, RX_VALUE_MAP, at, (rx_parts){0}), at);
    } else if (value && (step->action == RX_SDK_RENAME || step->action == RX_SDK_WRAP)) {
        rx_parts item = {.items = &value, .count = 1};
        rx_sdk_put(node, name, NULL, NULL);
        rx_sdk_put(node, step->to,
                   step->action == RX_SDK_WRAP ? rx_sdk_collection(run, RX_VALUE_LIST, key, item)
                                               : value,
                   key);
    } else if (only && step->action == RX_SDK_UNWRAP) {
        rx_sdk_put(node, name, only, NULL);
    } else if (rx_sdk_is_map(only) && step->action == RX_SDK_LIFT) {
        rx_sdk_bring_in(node, name, only, step->overrides);
    }
}

static void keep(rx_sdk_node *node, const rx_sdk_step *step) {
    for (size_t i = 0; i < step->keywords.count; i++) {
        RX_PUSH(node->run->arena, node->kept, rx_text_of(step->keywords.items[i]));
    }
}

void rx_sdk_edit(rx_sdk_node *node, const rx_sdk_step *step) {
    switch (step->action) {
    case RX_SDK_KEEP:
        keep(node, step);
        break;
    case RX_SDK_DROP:
    case RX_SDK_DESCRIBE:
    case RX_SDK_DROP_NULLS:
        take_out(node, step);
        break;
    case RX_SDK_RENAME:
        if (step->reason && rx_value_key(node->schema, step->keywords.items[0])) {
            rx_sdk_record(node, RX_CHANGE_RENAMED,
                          rx_value_key(node->schema, step->keywords.items[0]), step->reason);
        }
        convert(node, step);
        break;
    case RX_SDK_SET:
    case RX_SDK_ADD_EMPTY:
    case RX_SDK_WRAP:
    case RX_SDK_UNWRAP:
    case RX_SDK_LIFT:
        convert(node, step);
        break;
    case RX_SDK_CLOSE:
        close_object(node);
        break;
    case RX_SDK_REQUIRE_ALL:
        require_all(node);
        break;
    case RX_SDK_LIST_NAMES:
        list_names(node, step->to);
        break;
    case RX_SDK_DROP_FALSE:
        filter_branches(node, rx_sdk_is_false, false);
        break;
    case RX_SDK_NULLABLE_PAIR:
        take_nullable_pair(node);
        break;
    case RX_SDK_NULLABLE_BRANCHES:
        if (filter_branches(node, is_null_branch, true)) {
            rx_sdk_put_flag(node, "nullable", true, node->schema);
        }
        break;
    case RX_SDK_SPLIT_TYPES:
        split_types(node);
        break;
    default:
        break;
    }
}
