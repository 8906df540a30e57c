/* YAML's merge key, `<<`. */
#include "base/limits.h"
#include "base/text_map.h"
#include "document/yaml_parts.h"

typedef struct {
    rx_value_builder *builder;
    rx_collection result;
    rx_arena scratch;
    rx_text_map keys;
    size_t merged;
} merger;

static bool is_merge_key(const rx_value *key) {
    return rx_is_plain(key->style) && rx_text_is(rx_value_text(key), "<<");
}

static bool has_merge_key(const rx_value *map) {
    for (size_t i = 0; i < rx_value_count(map); i++) {
        if (is_merge_key(rx_value_key_at(map, i))) {
            return true;
        }
    }
    return false;
}

static bool claim_key(merger *m, const rx_value *map, size_t index) {
    return rx_text_map_put(&m->scratch, &m->keys, rx_value_name_at(map, index), NULL);
}

static void keep_member(merger *m, const rx_value *map, size_t index) {
    rx_collection_add(m->builder, &m->result, *rx_value_key_at(map, index));
    rx_collection_add(m->builder, &m->result, *rx_value_at(map, index));
}

static bool merge_map(merger *m, const rx_value *key, const rx_value *source) {
    if (!rx_value_is(source, RX_VALUE_MAP)) {
        return rx_builder_fail(m->builder, key->offset,
                               "invalid YAML: '<<' takes a map or a list of maps, not %s",
                               rx_value_kind_name(rx_value_kind_of(source)));
    }
    /* Merging an empty map is work too. */
    m->merged += rx_value_count(source) ? rx_value_count(source) : 1;
    if (m->merged > RX_MAX_MERGED_MEMBERS) {
        m->builder->documents.is_past_limit = true;
        return rx_builder_fail(m->builder, key->offset,
                               "merge keys bring in more than %d members, which is the limit",
                               RX_MAX_MERGED_MEMBERS);
    }
    for (size_t i = 0; i < rx_value_count(source); i++) {
        if (claim_key(m, source, i)) {
            keep_member(m, source, i);
        }
    }
    return true;
}

static bool merge_sources(merger *m, const rx_value *key, const rx_value *sources) {
    if (!rx_value_is(sources, RX_VALUE_LIST)) {
        return merge_map(m, key, sources);
    }
    bool ok = true;
    for (size_t i = 0; ok && i < rx_value_count(sources); i++) {
        ok = merge_map(m, key, rx_value_at(sources, i));
    }
    return ok;
}

bool rx_yaml_merge(rx_value_builder *builder, rx_value *map, size_t *merged) {
    if (!has_merge_key(map)) {
        return true;
    }
    merger m = {.builder = builder,
                .result = rx_collection_open(builder, RX_VALUE_MAP, map->offset),
                .merged = *merged};
    for (size_t i = 0; i < rx_value_count(map); i++) {
        claim_key(&m, map, i);
    }
    bool ok = true;
    for (size_t i = 0; ok && i < rx_value_count(map); i++) {
        const rx_value *key = rx_value_key_at(map, i);
        if (is_merge_key(key)) {
            ok = merge_sources(&m, key, rx_value_at(map, i));
        } else {
            keep_member(&m, map, i);
        }
    }
    rx_arena_free(&m.scratch);
    *map = rx_collection_close(builder, &m.result);
    map->style = RX_STYLE_SHARES_MEMBERS;
    *merged = m.merged;
    return ok;
}
