/* Follows references as the standard does, and says which of them a backend can follow. */
#include <string.h>

#include "schema/inspection.h"

rx_schema_index *rx_index_schemas(rx_arena *arena, const rx_value *root) {
    rx_schema_index index = {.resolver = rx_resolver_for(arena, root), .draft = rx_draft_of(root)};
    return rx_arena_copy(arena, &index, 1, sizeof index);
}

/* The last part of a URI, by which a relative reference and an id are taken to meet. */
static rx_text last_part(rx_text uri) {
    uri.length -= rx_text_ends_with(uri, "#");
    size_t start = rx_text_find(uri, "#");
    if (start == uri.length) {
        while (start > 0 && uri.data[start - 1] != '/') {
            start--;
        }
    }
    return rx_text_slice(uri, start, uri.length);
}

static void add_name(rx_schema_index *index, const char *prefix, const rx_value *name,
                     const rx_value *schema, const rx_buffer *pointer) {
    rx_arena *arena = index->resolver.arena;
    if (rx_value_is(name, RX_VALUE_STRING)) {
        rx_link *link = RX_NEW(arena, rx_link);
        *link = (rx_link){schema, rx_text_copy(arena, rx_buffer_text(pointer))};
        const char *key =
            rx_format(arena, "%s%.*s", prefix, RX_TEXT_ARGS(last_part(rx_value_text(name))));
        rx_text_map_put(arena, &index->names, rx_text_of(key), link);
    }
}

static void gather_names(rx_schema_index *index, const rx_value *value, rx_buffer *pointer,
                         rx_marks *seen) {
    if (!rx_value_count(value) || !rx_marks_set(seen, value, rx_value_kind_of(value))) {
        return;
    }
    add_name(index, "", rx_value_get(value, index->draft == RX_DRAFT_4 ? "id" : "$id"), value,
             pointer);
    add_name(index, "#", rx_value_get(value, "$anchor"), value, pointer);
    size_t length = pointer->length;
    for (size_t i = 0; i < rx_value_count(value); i++) {
        if (rx_value_count(rx_value_at(value, i))) {
            rx_add_member_step(pointer, value, i);
            gather_names(index, rx_value_at(value, i), pointer, seen);
            pointer->length = length;
        }
    }
}

static rx_link find_named(rx_schema_index *index, rx_text uri) {
    if (!index->has_names) {
        rx_buffer pointer = {0};
        rx_arena scratch = {0};
        gather_names(index, index->resolver.root, &pointer, &(rx_marks){.arena = &scratch});
        rx_arena_free(&scratch);
        rx_buffer_free(&pointer);
        index->has_names = true;
    }
    const rx_link *link = rx_text_map_get(&index->names, last_part(uri));
    return link ? *link : (rx_link){0};
}

static const rx_value *resolve_within(rx_resolver *resolver, const rx_value *root,
                                      rx_text fragment) {
    const rx_value *outer = resolver->root;
    resolver->root = root;
    const rx_value *found = rx_resolve(resolver, fragment);
    resolver->root = outer;
    return found;
}

rx_link rx_follow(rx_inspection *in, const rx_value *reference) {
    if (!rx_value_is(reference, RX_VALUE_STRING)) {
        return (rx_link){0};
    }
    rx_text uri = rx_value_text(reference);
    size_t hash = rx_text_find(uri, "#/");
    rx_text pointer = rx_text_slice(uri, hash + (hash < uri.length), uri.length);
    pointer = rx_percent_decoded(in->arena, pointer);
    const rx_value *schema = rx_resolve(&in->index->resolver, uri);
    if (schema || hash == 0) {
        return (rx_link){schema, pointer};
    }
    rx_link base = find_named(in->index, rx_text_slice(uri, 0, hash));
    if (!base.schema || hash == uri.length) {
        return base;
    }
    return (rx_link){
        resolve_within(&in->index->resolver, base.schema, rx_text_slice(uri, hash, uri.length)),
        rx_text_of(
            rx_format(in->arena, "%.*s%.*s", RX_TEXT_ARGS(base.pointer), RX_TEXT_ARGS(pointer)))};
}

/* Whether each step of `pointer` is, as it is written, the key of a map. */
static bool is_plain_path(const rx_inspection *in, rx_text pointer) {
    rx_resolver *resolver = &in->index->resolver;
    bool is_plain =
        !memchr(pointer.data, '~', pointer.length) && !memchr(pointer.data, '%', pointer.length);
    for (size_t end = 1; is_plain && end < pointer.length; end++) {
        bool opens_number = pointer.data[end] == '/' && end + 1 < pointer.length &&
                            pointer.data[end + 1] >= '0' && pointer.data[end + 1] <= '9';
        is_plain = !opens_number ||
                   rx_value_is(rx_resolve(resolver, rx_text_slice(pointer, 0, end)), RX_VALUE_MAP);
    }
    return is_plain;
}

bool rx_backend_follows(const rx_inspection *in, const rx_value *reference, rx_link link) {
    rx_text uri = rx_value_text(reference);
    rx_text own = in->index->resolver.base;
    if (in->rules->follows_own_id && uri.length > own.length &&
        rx_value_get(in->query->root, "$id") &&
        rx_text_equal(rx_text_slice(uri, 0, own.length), own)) {
        uri = rx_text_slice(uri, own.length, uri.length);
    }
    bool is_pointer = rx_text_is(uri, "#") || rx_text_starts_with(uri, "#/");
    if (!link.schema || in->rules->references == RX_REFERENCES_FULL) {
        return link.schema != NULL;
    }
    if (in->rules->references == RX_REFERENCES_NAMES) {
        return (rx_text_starts_with(uri, "#/$defs/") ||
                rx_text_starts_with(uri, "#/definitions/")) &&
               is_plain_path(in, uri);
    }
    return is_pointer &&
           (in->rules->references == RX_REFERENCES_POINTERS || is_plain_path(in, uri));
}
