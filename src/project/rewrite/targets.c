#include "project/rewrite/targets.h"

typedef RX_VECTOR(rx_tree *) nodes;

typedef struct {
    rx_arena *arena;
    rx_reference_targets result;
    rx_text_map named; /* the nodes of each name */
    rx_text_map bases; /* the nodes from which pointers start */
    nodes references, guarded, with_ids;
} search;

bool rx_is_name_member(rx_tree_member member) {
    return member.key.data && member.value->kind == RX_VALUE_STRING &&
           RX_TEXT_IS_ANY(member.key, "$id", "id", "$anchor", "$dynamicAnchor");
}

bool rx_is_reference_member(rx_tree_member member) {
    return member.key.data && member.value->kind == RX_VALUE_STRING &&
           RX_TEXT_IS_ANY(member.key, "$ref", "$dynamicRef", "$recursiveRef");
}

bool rx_holds_definitions(rx_text key) {
    return key.data && RX_TEXT_IS_ANY(key, "$defs", "definitions");
}

bool rx_holds_instances(rx_text key) {
    return key.data && RX_TEXT_IS_ANY(key, "const", "enum", "default", "examples", "example");
}

static void add_base(search *s, const rx_tree *node) {
    uintptr_t address = (uintptr_t)node;
    rx_text_map_put(s->arena, &s->bases, RX_BYTES_OF(address), s);
}

static bool is_base(const search *s, const rx_tree *node) {
    uintptr_t address = (uintptr_t)node;
    return rx_text_map_get(&s->bases, RX_BYTES_OF(address));
}

static void add_name(search *s, rx_tree *node, rx_text name) {
    nodes *list = rx_text_map_get(&s->named, name);
    if (!list) {
        list = RX_NEW(s->arena, nodes);
        rx_text_map_put(s->arena, &s->named, name, list);
    }
    RX_PUSH(s->arena, *list, node);
}

static rx_text fragment_of(rx_text uri) {
    size_t mark = rx_text_skip_to(uri, 0, "#");
    return rx_text_slice(uri, mark + (mark < uri.length), uri.length);
}

static void note_name(search *s, rx_tree *node, rx_tree_member member) {
    rx_text uri = member.value->text;
    bool is_id = RX_TEXT_IS_ANY(member.key, "$id", "id");
    RX_PUSH(s->arena, s->result.targets, node);
    add_name(s, node, is_id ? fragment_of(uri) : uri);
    if (is_id && rx_text_skip_to(uri, 0, "#")) {
        s->result.has_inner_ids |= !is_base(s, node);
        add_name(s, node, rx_document_name(uri));
        add_base(s, node);
        RX_PUSH(s->arena, s->with_ids, member.value);
    }
}

static bool is_guarded_under(const rx_tree *schema, rx_text key) {
    return RX_TEXT_IS_ANY(key, "oneOf", "not", "if") ||
           (rx_text_is(key, "contains") && rx_tree_get(schema, "maxContains")) ||
           (RX_TEXT_IS_ANY(key, "$ref", "allOf", "anyOf", "then", "else", "dependentSchemas") &&
            (rx_tree_get(schema, "unevaluatedProperties") ||
             rx_tree_get(schema, "unevaluatedItems")));
}

/* `key` is the node's own, if that is a keyword. In an instance it only sets parents. */
static void survey(search *s, rx_tree *node, rx_text key, bool is_instance) {
    bool has_names =
        rx_holds_definitions(key) ||
        (key.data && RX_TEXT_IS_ANY(key, "properties", "patternProperties", "schemas"));
    bool has_keywords = node->kind == RX_VALUE_MAP && !has_names && !is_instance;
    for (size_t i = 0; i < rx_unfolded_count(node); i++) {
        rx_tree_member member = rx_tree_members(node)[i];
        member.value->parent = node;
        if (has_names && !is_instance &&
            (rx_holds_definitions(key) || rx_text_is(key, "schemas"))) {
            RX_PUSH(s->arena, s->result.targets, member.value);
        } else if (has_keywords && rx_is_name_member(member)) {
            note_name(s, node, member);
        }
        if (rx_is_reference_member(member)) {
            RX_PUSH(s->arena, s->references, member.value);
        }
        if (has_keywords && is_guarded_under(node, member.key)) {
            RX_PUSH(s->arena, s->guarded, member.value);
        }
        survey(s, member.value, has_keywords ? member.key : (rx_text){0},
               is_instance || (has_keywords && rx_holds_instances(member.key)));
    }
}

static rx_text without_percents(rx_arena *arena, rx_text text) {
    rx_buffer out = {0};
    for (size_t i = 0; i < text.length; i++) {
        int high = rx_hex_digit((unsigned char)rx_byte_at(text, i + 1));
        int low = rx_hex_digit((unsigned char)rx_byte_at(text, i + 2));
        bool is_escape = text.data[i] == '%' && high >= 0 && low >= 0;
        rx_buffer_add_byte(&out, is_escape ? (char)(high * 16 + low) : text.data[i]);
        i += is_escape ? 2 : 0;
    }
    return rx_buffer_finish(&out, arena);
}

static void add_target(search *s, rx_tree *node, bool is_guarded) {
    if (node && is_guarded) {
        RX_PUSH(s->arena, s->guarded, node);
    } else if (node) {
        RX_PUSH(s->arena, s->result.targets, node);
    }
}

static void follow_fragment(search *s, rx_tree *base, rx_text fragment, bool is_guarded) {
    fragment = without_percents(s->arena, fragment);
    if (!fragment.length || fragment.data[0] == '/') {
        add_target(s, rx_tree_at_pointer(base, fragment), is_guarded);
        return;
    }
    const nodes *named = rx_text_map_get(&s->named, fragment);
    for (size_t i = 0; named && i < named->count; i++) {
        add_target(s, named->items[i], is_guarded);
    }
}

static void follow_reference(search *s, const rx_tree *reference, bool is_guarded) {
    rx_text uri = reference->text;
    if (rx_text_skip_to(uri, 0, "#")) {
        const nodes *named = rx_text_map_get(&s->named, rx_document_name(uri));
        for (size_t i = 0; named && i < named->count; i++) {
            follow_fragment(s, named->items[i], fragment_of(uri), is_guarded);
        }
        return;
    }
    for (rx_tree *base = reference->parent; base; base = base->parent) {
        if (is_base(s, base)) {
            follow_fragment(s, base, fragment_of(uri), is_guarded);
        }
    }
}

static void follow_referrals(search *s, rx_tree *base, const rx_referrers *referrers, rx_text uri) {
    const rx_referral *at = rx_referrals_to(referrers, rx_document_name(uri));
    for (; at; at = at->next) {
        follow_fragment(s, base, at->fragment, false);
        if (rx_may_be_negated(at)) {
            follow_fragment(s, base, at->fragment, true);
        }
    }
}

static void spread_guards(search *s) {
    while (s->guarded.count) {
        rx_tree *node = s->guarded.items[--s->guarded.count];
        if (node->guard) {
            continue;
        }
        node->guard = node;
        if (rx_is_reference_member((rx_tree_member){node->parts->part->key, node})) {
            follow_reference(s, node, true);
        }
        for (size_t i = 0; i < node->members.count; i++) {
            RX_PUSH(s->arena, s->guarded, rx_tree_at(node, i));
        }
    }
}

rx_reference_targets rx_find_reference_targets(rx_arena *arena, rx_tree *root,
                                               const rx_project_file *file,
                                               const rx_referrers *referrers) {
    search s = {.arena = arena};
    rx_text name = rx_text_of(rx_source_file_name(file->input.file));
    add_base(&s, root);
    add_name(&s, root, rx_document_name(name));
    for (size_t i = 0; i < file->input.items.count; i++) {
        const rx_constraint *constraint = file->input.items.items[i].constraint;
        bool has_own_root = !constraint->root || constraint->root == constraint->value;
        add_base(&s, rx_tree_at_pointer(root, has_own_root ? constraint->pointer
                                                           : constraint->root_pointer));
    }
    survey(&s, root, (rx_text){0}, false);
    for (size_t i = 0; i < s.references.count; i++) {
        follow_reference(&s, s.references.items[i], false);
    }
    follow_referrals(&s, root, referrers, name);
    for (size_t i = 0; i < s.with_ids.count; i++) {
        follow_referrals(&s, s.with_ids.items[i]->parent, referrers, s.with_ids.items[i]->text);
    }
    spread_guards(&s);
    return s.result;
}
