#include "schema/graph.h"

#include "base/limits.h"
#include "base/memory.h"
#include "base/table.h"
#include "document/marks.h"
#include "schema/uri.h"

/* Values that lie together get buckets that do, so a walk over a large schema stays in the cache.
 */
static rx_schema **bucket_of(const rx_schema_graph *graph, const rx_value *value) {
    enum { PAGE = 4096, SPACING = 32 };
    uintptr_t address = (uintptr_t)value;
    size_t index = rx_hash_finish(rx_hash_add(0, address / PAGE)) + address % PAGE / SPACING;
    return &graph->buckets[index & (graph->bucket_count - 1)];
}

static const rx_schema *find_node(const rx_schema_graph *graph, const rx_value *value) {
    const rx_schema *node = graph->node_count ? *bucket_of(graph, value) : NULL;
    while (node && node->value != value) {
        node = node->next;
    }
    return node;
}

static void grow(rx_schema_graph *graph) {
    rx_schema **old = graph->buckets;
    size_t count = graph->bucket_count;
    graph->bucket_count = count ? count * 2 : 4;
    graph->buckets = RX_NEW_ARRAY(graph->lookup.arena, rx_schema *, graph->bucket_count);
    for (size_t i = 0; i < count; i++) {
        while (old[i]) {
            rx_schema *node = old[i];
            old[i] = node->next;
            node->next = *bucket_of(graph, node->value);
            *bucket_of(graph, node->value) = node;
        }
    }
}

/* Code may declare a required name where it is not seen, so `required` cannot be judged. */
static bool has_unseen_properties(const rx_value *schema) {
    const rx_value *properties = rx_value_get(schema, "properties");
    return rx_value_is(properties, RX_VALUE_UNKNOWN) || rx_value_gains_members(properties);
}

static rx_types types_in(const rx_value *type) {
    rx_types types = type ? rx_types_named(rx_value_text(type)) : 0;
    for (size_t i = 0; rx_value_is(type, RX_VALUE_LIST) && i < rx_value_count(type); i++) {
        rx_types named = rx_types_named(rx_value_text(rx_value_at(type, i)));
        types |= named ? named : RX_TYPE_ANY;
    }
    return types;
}

static const rx_schema *add_node(rx_resource *resource, const rx_value *value) {
    rx_schema_graph *graph = resource->graph;
    bool is_found[RX_KW_COUNT] = {[RX_KW_NONE] = true};
    rx_keyword keywords[RX_KW_COUNT];
    uint32_t indexes[RX_KW_COUNT];
    size_t count = 0;
    is_found[RX_KW_REQUIRED] = has_unseen_properties(value);
    for (size_t i = rx_value_is(value, RX_VALUE_MAP) ? rx_value_count(value) : 0; i-- > 0;) {
        rx_keyword keyword = keywords[count] =
            rx_keyword_named(rx_value_text(rx_value_key_at(value, i)));
        indexes[count] = (uint32_t)i;
        count += !is_found[keyword];
        is_found[keyword] = true;
    }
    if (graph->node_count++ == graph->bucket_count * 2) {
        grow(graph);
    }
    size_t size = offsetof(rx_schema, members[0]) + count * sizeof *graph->buckets[0]->members;
    rx_schema *node =
        rx_arena_alloc(graph->lookup.arena, 1, size < sizeof *node ? sizeof *node : size);
    node->value = value;
    node->resource = resource;
    node->next = *bucket_of(graph, value);
    node->count = (uint8_t)count;
    for (size_t i = 0; i < count; i++) {
        node->members[i].keyword = (uint8_t)keywords[count - 1 - i];
        node->members[i].index = indexes[count - 1 - i];
        node->keyword_bits |= rx_keyword_bit(keywords[count - 1 - i]);
    }
    node->types = (uint8_t)types_in(rx_schema_get(node, RX_KW_TYPE));
    return *bucket_of(graph, value) = node;
}

static rx_draft_number draft_of(const rx_value *value, rx_draft_number outer) {
    static const char *const names[] = {
        "http://json-schema.org/draft-04/schema", "http://json-schema.org/draft-06/schema",
        "http://json-schema.org/draft-07/schema", "https://json-schema.org/draft/2019-09/schema"};
    const rx_value *declared = rx_value_get(value, "$schema");
    rx_text name = declared ? rx_value_text(declared) : rx_text_of("");
    name.length -= rx_text_ends_with(name, "#");
    unsigned draft = 0;
    while (draft < RX_COUNT(names) && !rx_text_is(name, names[draft])) {
        draft++;
    }
    return declared ? (rx_draft_number)draft : outer;
}

/* NULL data if it has none that counts. */
static rx_text id_of(const rx_value *value, rx_draft_number draft) {
    const rx_value *id = rx_value_get(value, draft == RX_DRAFT_4 ? "id" : "$id");
    bool counts = rx_value_is(id, RX_VALUE_STRING) &&
                  (draft >= RX_DRAFT_2019 || !rx_value_get(value, "$ref"));
    return counts ? rx_value_text(id) : (rx_text){0};
}

/* Before 2019-09, an id that is only a fragment is an anchor. */
static bool starts_resource(const rx_value *value, rx_draft_number outer) {
    if (!rx_value_key(value, "$id") && !rx_value_key(value, "id")) {
        return false;
    }
    rx_draft_number draft = draft_of(value, outer);
    rx_text id = id_of(value, draft);
    return id.data && (draft >= RX_DRAFT_2019 || rx_text_find(id, "#") > 0);
}

static rx_text absolute(rx_arena *arena, rx_text base, rx_text reference) {
    bool fits = base.data && base.length + reference.length <= RX_MAX_URI_BYTES;
    return fits ? rx_uri_resolve(arena, base, reference) : (rx_text){0};
}

static void add_name(rx_text_map *names, rx_text name, rx_resource *resource, const rx_value *value,
                     rx_text pointer) {
    rx_arena *arena = resource->graph->lookup.arena;
    const rx_link *known = name.length ? rx_text_map_get(names, name) : NULL;
    if (name.length && (!known || known->schema->value != value)) {
        const rx_schema *node = find_node(resource->graph, value);
        rx_link link = {node ? node : add_node(resource, value), rx_text_copy(arena, pointer),
                        known != NULL, false};
        rx_text_map_put(arena, names, name, rx_arena_copy(arena, &link, 1, sizeof link));
    }
}

/* Returns the resource of the schema `value`. */
static rx_resource *add_names(rx_resource *resource, const rx_value *value, rx_text pointer) {
    rx_schema_graph *graph = resource->graph;
    rx_arena *arena = graph->lookup.arena;
    if (value != resource->value && starts_resource(value, resource->draft)) {
        rx_draft_number draft = draft_of(value, resource->draft);
        rx_text id = id_of(value, draft);
        rx_resource inner = {.graph = graph,
                             .value = value,
                             .uri = absolute(arena, resource->uri, id),
                             .pointer = rx_text_copy(arena, pointer),
                             .draft = draft};
        size_t offset = rx_value_offset(value);
        rx_resource *outer = resource;
        resource = rx_arena_copy(arena, &inner, 1, sizeof inner);
        rx_text_map_put(arena, &graph->by_offset, RX_BYTES_OF(offset), resource);
        if (rx_text_find(id, "#") > 0) {
            add_name(&graph->by_uri, inner.uri, resource, value, pointer);
        } else if (!rx_value_get(graph->root.value, "$schema")) {
            add_name(&outer->anchors, rx_uri_fragment(arena, id), resource, value, pointer);
        }
    }
    bool is_old = resource->draft < RX_DRAFT_2019;
    rx_text id = is_old ? id_of(value, resource->draft) : (rx_text){0};
    add_name(&resource->anchors, id.data ? rx_uri_fragment(arena, id) : id, resource, value,
             pointer);
    for (size_t i = 0; !is_old && i < 2; i++) {
        const rx_value *name = rx_value_get(value, i ? "$dynamicAnchor" : "$anchor");
        add_name(&resource->anchors, name ? rx_value_text(name) : id, resource, value, pointer);
    }
    return resource;
}

/* `value` is a schema, or if `holds_several`, a list or a map of them. This makes no nodes but
 * those that have a name. */
static void gather_names(rx_resource *resource, const rx_value *value, bool holds_several,
                         rx_buffer *pointer, rx_marks *seen) {
    holds_several |= rx_value_is(value, RX_VALUE_LIST);
    if (!rx_marks_set(seen, value, holds_several)) {
        return;
    }
    resource = holds_several ? resource : add_names(resource, value, rx_buffer_text(pointer));
    size_t length = pointer->length;
    for (size_t i = 0; i < rx_value_count(value); i++) {
        rx_keyword keyword = holds_several
                                 ? RX_KW_ITEMS
                                 : rx_keyword_named(rx_value_text(rx_value_key_at(value, i)));
        bool is_known = keyword && (keyword != RX_KW_DEFS || resource->draft >= RX_DRAFT_2019);
        if (rx_value_count(rx_value_at(value, i)) &&
            (is_known ? rx_holds_schemas(keyword) : resource->graph->is_container)) {
            rx_add_member_step(pointer, value, i);
            gather_names(resource, rx_value_at(value, i), rx_holds_map(keyword), pointer, seen);
            pointer->length = length;
        }
    }
}

/* Most documents never need this. */
static void find_names(rx_schema_graph *graph) {
    if (!graph->has_names) {
        rx_arena scratch = {0};
        rx_buffer pointer = {0};
        rx_resource *root = &graph->root;
        graph->has_names = true;
        add_name(&graph->by_uri, root->uri, root, root->value, root->pointer);
        gather_names(root, root->value, false, &pointer, &(rx_marks){.arena = &scratch});
        rx_buffer_free(&pointer);
        rx_arena_free(&scratch);
    }
}

static const rx_schema *node_of(rx_resource *outer, const rx_value *value) {
    rx_schema_graph *graph = outer->graph;
    const rx_schema *node = value ? find_node(graph, value) : NULL;
    if (value && !node && value != outer->value && starts_resource(value, outer->draft)) {
        size_t offset = rx_value_offset(value);
        find_names(graph);
        rx_resource *own = rx_text_map_get(&graph->by_offset, RX_BYTES_OF(offset));
        /* Under an unknown keyword an id changes the base, but no reference can name it. */
        rx_resource unnamed = {.graph = graph, .uri = outer->uri, .draft = outer->draft};
        outer = own ? own : rx_arena_copy(graph->lookup.arena, &unnamed, 1, sizeof unnamed);
        node = find_node(graph, value);
    }
    return node || !value ? node : add_node(outer, value);
}

rx_schema_graph *rx_index_schemas(rx_arena *arena, const rx_value *root) {
    rx_schema_graph *graph = RX_NEW(arena, rx_schema_graph);
    rx_draft_number draft = draft_of(root, RX_DRAFT_2020);
    rx_text base = rx_text_of("schema:///"); /* the specification leaves this to each reader */
    rx_text id = id_of(root, draft);
    graph->lookup.arena = arena;
    graph->root = (rx_resource){.graph = graph,
                                .value = root,
                                .uri = id.data ? absolute(arena, base, id) : base,
                                .pointer = {"", 0},
                                .draft = draft};
    graph->is_container = true;
    const rx_schema *node = add_node(&graph->root, root);
    for (size_t i = 0; i < node->count; i++) {
        graph->is_container &= !rx_keywords[node->members[i].keyword].types;
    }
    return graph;
}

const rx_schema *rx_schema_for(rx_schema_graph *graph, const rx_value *value) {
    return node_of(&graph->root, value);
}

const rx_schema *rx_subschema(const rx_schema *parent, const rx_value *value) {
    return value ? node_of(parent->resource, value) : NULL;
}

static rx_link follow_pointer(rx_resource *resource, rx_text pointer) {
    rx_member_index *lookup = &resource->graph->lookup;
    const rx_schema *node = node_of(resource, resource->value);
    for (rx_text rest = pointer; node && rest.length;) {
        node = rx_subschema(node, rx_take_pointer_step(lookup, node->value, &rest));
    }
    rx_buffer whole = {0};
    rx_buffer_add(&whole, resource->pointer);
    rx_buffer_add(&whole, pointer);
    return (rx_link){node, rx_buffer_finish(&whole, lookup->arena), false, false};
}

static rx_link find_link(rx_arena *scratch, rx_resource *resource, rx_text reference) {
    rx_schema_graph *graph = resource->graph;
    rx_text fragment = rx_uri_fragment(scratch, reference);
    bool is_local = rx_text_find(reference, "#") == 0;
    bool is_anchor = fragment.length && fragment.data[0] != '/';
    if (!is_local || is_anchor) {
        find_names(graph);
    }
    const rx_link *base = NULL;
    if (!is_local) {
        rx_text uri = absolute(scratch, resource->uri, reference);
        base = uri.data ? rx_text_map_get(&graph->by_uri, uri) : NULL;
        if (!base) {
            return (rx_link){0};
        }
        resource = base->schema->resource;
    }
    const rx_link *anchor = is_anchor ? rx_text_map_get(&resource->anchors, fragment) : NULL;
    rx_link link = anchor ? *anchor : is_anchor ? (rx_link){0} : follow_pointer(resource, fragment);
    link.assumes_old_draft = anchor && anchor->schema->resource != resource;
    link.is_ambiguous |= base && base->is_ambiguous;
    /* Schemas that share a file point at one another from its root, even from under an id. */
    bool tries_root = !link.schema && is_local && graph->is_container && resource != &graph->root;
    return tries_root ? rx_resolve(&graph->root, reference) : link;
}

rx_link rx_resolve(rx_resource *resource, rx_text reference) {
    rx_arena *arena = resource->graph->lookup.arena;
    rx_link *link = rx_text_map_get(&resource->links, reference);
    if (!link) {
        rx_arena scratch = {0};
        link = RX_NEW(arena, rx_link);
        *link = find_link(&scratch, resource, reference);
        rx_text_map_put(arena, &resource->links, reference, link);
        rx_arena_free(&scratch);
    }
    return *link;
}
