#include "extract/model/draft.h"

#include <inttypes.h>

#include "base/limits.h"
#include "document/document.h"

rx_draft *rx_draft_scalar(rx_arena *arena, rx_value_kind kind, rx_text text, rx_code_place place) {
    rx_draft *draft = RX_NEW(arena, rx_draft);
    *draft = (rx_draft){.kind = kind, .text = text, .place = place};
    return draft;
}

rx_draft *rx_draft_new(rx_arena *arena, rx_value_kind kind, rx_code_place place) {
    return rx_draft_scalar(arena, kind, rx_text_of(kind == RX_VALUE_NULL ? "null" : ""), place);
}

rx_draft *rx_draft_string(rx_arena *arena, const char *text, rx_code_place place) {
    return rx_draft_scalar(arena, RX_VALUE_STRING, rx_text_of(text), place);
}

rx_draft *rx_draft_boolean(rx_arena *arena, bool value, rx_code_place place) {
    return rx_draft_scalar(arena, RX_VALUE_BOOLEAN, rx_text_of(value ? "true" : "false"), place);
}

rx_draft *rx_draft_integer(rx_arena *arena, int64_t value, rx_code_place place) {
    return rx_draft_scalar(arena, RX_VALUE_NUMBER, rx_text_of(rx_format(arena, "%" PRId64, value)),
                           place);
}

rx_draft *rx_draft_unknown(rx_arena *arena, rx_code_place place) {
    return rx_draft_scalar(arena, RX_VALUE_UNKNOWN, rx_text_in(place.in->text, place.span), place);
}

static rx_draft *draft_of(rx_arena *arena, const rx_value *value, rx_code_place place) {
    rx_draft *draft = rx_draft_scalar(arena, rx_value_kind_of(value), rx_value_text(value), place);
    for (size_t i = 0; i < rx_value_count(value); i++) {
        rx_draft_add(arena, draft,
                     draft->kind == RX_VALUE_MAP ? draft_of(arena, rx_value_key_at(value, i), place)
                                                 : NULL,
                     draft_of(arena, rx_value_at(value, i), place));
    }
    return draft;
}

rx_draft *rx_draft_json(rx_arena *arena, const char *json, rx_code_place place) {
    return draft_of(arena, rx_read_one_json(arena, rx_text_of(json)), place);
}

rx_draft *rx_draft_copy(rx_arena *arena, const rx_draft *draft) {
    rx_draft *copy = rx_arena_copy(arena, draft, 1, sizeof *draft);
    copy->members.capacity = copy->members.count;
    if (draft->members.count) {
        copy->members.items = rx_arena_copy(arena, draft->members.items, draft->members.count,
                                            sizeof *draft->members.items);
    }
    return copy;
}

void rx_draft_add(rx_arena *arena, rx_draft *map, rx_draft *key, rx_draft *value) {
    RX_PUSH(arena, map->members, (rx_draft_member){key, value});
}

void rx_draft_append(rx_arena *arena, rx_draft *list, rx_draft *item) {
    rx_draft_add(arena, list, NULL, item);
}

static rx_draft_member *member_named(const rx_draft *map, rx_text key) {
    for (size_t i = 0; rx_draft_is(map, RX_VALUE_MAP) && i < map->members.count; i++) {
        if (rx_text_equal(map->members.items[i].key->text, key)) {
            return &map->members.items[i];
        }
    }
    return NULL;
}

rx_draft *rx_draft_get(const rx_draft *map, const char *key) {
    const rx_draft_member *member = member_named(map, rx_text_of(key));
    return member ? member->value : NULL;
}

void rx_draft_put(rx_arena *arena, rx_draft *map, rx_draft *key, rx_draft *value) {
    rx_draft_member *member = member_named(map, key->text);
    if (member) {
        *member = (rx_draft_member){key, value};
    } else {
        rx_draft_add(arena, map, key, value);
    }
}

void rx_draft_set(rx_arena *arena, rx_draft *map, const char *key, rx_draft *value) {
    rx_draft_put(arena, map, rx_draft_string(arena, key, value->place), value);
}

rx_draft *rx_draft_remove(rx_draft *map, const char *key) {
    rx_draft_member *member = member_named(map, rx_text_of(key));
    if (!member) {
        return NULL;
    }
    rx_draft *value = member->value;
    size_t after = --map->members.count - (size_t)(member - map->members.items);
    memmove(member, member + 1, after * sizeof *member);
    return value;
}

bool rx_draft_is(const rx_draft *draft, rx_value_kind kind) {
    return draft && draft->kind == kind;
}

bool rx_draft_is_text(const rx_draft *draft, const char *text) {
    return rx_draft_is(draft, RX_VALUE_STRING) && rx_text_is(draft->text, text);
}

/* Shared drafts make a small one a huge tree, so the comparison has a budget. */
static bool are_equal(const rx_draft *a, const rx_draft *b, size_t depth, size_t *steps) {
    bool equal = a->kind == b->kind && a->kind != RX_VALUE_UNKNOWN && !a->gains_members &&
                 !b->gains_members && a->members.count == b->members.count &&
                 rx_text_equal(a->text, b->text) && depth < RX_MAX_DOCUMENT_DEPTH &&
                 ++*steps < RX_MAX_MODEL_VALUES;
    for (size_t i = 0; equal && i < a->members.count; i++) {
        rx_draft_member own = a->members.items[i];
        const rx_draft_member *other = &b->members.items[i];
        if (own.key && !rx_text_equal(own.key->text, other->key->text)) {
            *steps += b->members.count;
            other = member_named(b, own.key->text);
        }
        equal = other && are_equal(own.value, other->value, depth + 1, steps);
    }
    return equal;
}

bool rx_drafts_equal(const rx_draft *a, const rx_draft *b) {
    return are_equal(a, b, 0, &(size_t){0});
}
