/* The schemas of one document as a graph: a node for each, with typed keywords, and with edges to
 * its subschemas and to what it refers to.
 *
 *     const rx_schema *pet = rx_schema_for(rx_index_schemas(arena, document), value);
 *     for (size_t i = 0; i < rx_schema_count(pet, RX_KW_ANY_OF); i++) {
 *         const rx_schema *target = rx_schema_target(rx_schema_at(pet, RX_KW_ANY_OF, i));
 *
 * A node is made when it is first asked for, so even reading changes the graph, and one thread uses
 * it at a time. One value has one node. A YAML alias is a value of its own with the offset of its
 * anchor, and references form cycles, so a walk remembers offsets. Wherever a function takes a
 * schema, NULL stands for a missing one, which has no keywords. */
#ifndef RX_SCHEMA_GRAPH_H
#define RX_SCHEMA_GRAPH_H

#include "dialect/keywords.h"
#include "dialect/registry.h"
#include "document/pointer.h"

typedef struct rx_schema_graph rx_schema_graph;

/* The root of the document, or a schema with an `$id`: the scope of pointers and anchors. */
typedef struct {
    rx_schema_graph *graph;
    const rx_value *value;      /* NULL if no keyword leads to it */
    rx_text uri;                /* absolute, without a fragment; NULL data if it is too long */
    rx_text pointer;            /* to it, from the root */
    rx_draft_number draft;      /* the newest, unless a `$schema` here or around it names another */
    rx_text_map anchors, links; /* private */
} rx_resource;

typedef struct rx_schema {
    /* It has the spans. It need not be a schema: in source code it may be an expression. */
    const rx_value *value;
    rx_resource *resource;
    struct rx_schema *next; /* private */
    uint32_t keyword_bits;  /* private; several keywords share one */
    uint8_t types;          /* for rx_declared_types */
    /* The members that are keywords, in file order. Of repeated keys only the last is here. */
    uint8_t count;
    struct __attribute__((packed)) {
        uint8_t keyword;
        uint32_t index; /* in `value` */
    } members[];
} rx_schema;

typedef RX_VECTOR(const rx_schema *) rx_schemas;

struct rx_schema_graph {
    rx_resource root;
    rx_member_index lookup; /* for any value of the document; it has the arena */
    /* Private. */
    rx_schema **buckets;
    size_t node_count, bucket_count;
    bool is_container, has_names;
    rx_text_map by_uri, by_offset; /* links and resources, once `has_names` */
};

/* `root` is a schema, or a document that holds some, as OpenAPI's do. The graph borrows it, and
 * lives and grows in `arena`. */
rx_schema_graph *rx_index_schemas(rx_arena *arena, const rx_value *root);
/* The node of the root, or of a schema that no `$id` but the root's is around. */
const rx_schema *rx_schema_for(rx_schema_graph *graph, const rx_value *value);
/* The node of a `value` within `parent`, with no other schema between them; NULL for NULL. */
const rx_schema *rx_subschema(const rx_schema *parent, const rx_value *value);

static inline bool rx_schema_is_object(const rx_schema *schema) {
    return schema && rx_value_is(schema->value, RX_VALUE_MAP);
}
bool rx_schema_is_true(const rx_schema *schema);
bool rx_schema_is_false(const rx_schema *schema);

/* These two are private. */
static inline uint32_t rx_keyword_bit(rx_keyword keyword) {
    return (uint32_t)1 << keyword % 32;
}
const rx_value *rx_schema_find(const rx_schema *schema, rx_keyword keyword);

/* The value and the key of a keyword as it is written, whatever the draft; NULL if it is not. */
static inline const rx_value *rx_schema_get(const rx_schema *schema, rx_keyword keyword) {
    return schema && schema->keyword_bits & rx_keyword_bit(keyword)
               ? rx_schema_find(schema, keyword)
               : NULL;
}
static inline const rx_value *rx_schema_key(const rx_schema *schema, rx_keyword keyword) {
    const rx_value *value = rx_schema_get(schema, keyword);
    return value ? rx_key_before(value) : NULL;
}
/* Those that its `type` allows; all if it has none, or one that is not understood. */
static inline rx_types rx_declared_types(const rx_schema *schema) {
    return schema && schema->types ? schema->types : RX_TYPE_ANY;
}
/* Whether its `$ref` makes the other keywords mean nothing, as before draft 2019-09. */
bool rx_schema_is_only_reference(const rx_schema *schema);

/* The one schema under `keyword`; NULL if that holds a list or a map of them, or is missing. */
const rx_schema *rx_schema_child(const rx_schema *schema, rx_keyword keyword);
/* The schemas in the list or map under `keyword`; 0 if it holds neither as it should. */
size_t rx_schema_count(const rx_schema *schema, rx_keyword keyword);
const rx_schema *rx_schema_at(const rx_schema *schema, rx_keyword keyword, size_t index);
rx_text rx_schema_name_at(const rx_schema *schema, rx_keyword keyword, size_t index);
/* From the map under `keyword`, in constant time; NULL if it has no such name. */
const rx_schema *rx_schema_named(const rx_schema *schema, rx_keyword keyword, rx_text name);
/* What describes item `index` of an array, in the notation of any draft; may be NULL. */
const rx_schema *rx_schema_of_item(const rx_schema *schema, size_t index);
bool rx_schema_requires(const rx_schema *schema, rx_text name);

/* Where a reference leads. It lives in the graph. */
typedef struct {
    const rx_schema *schema; /* NULL if that is nowhere in the document */
    rx_text pointer;         /* to it, from the root */
    bool is_ambiguous;       /* several schemas have the name, and this is the last */
    bool assumes_old_draft;  /* no draft is named, and an `$id` serves as an anchor */
} rx_link;

/* What the URI `reference` means within `resource`, by the specification. */
rx_link rx_resolve(rx_resource *resource, rx_text reference);
/* That of a keyword which refers. For a dynamic reference it is where the search starts. */
rx_link rx_schema_link(const rx_schema *schema, rx_keyword keyword);
/* The schema that its `$ref` leads to; may be NULL. */
const rx_schema *rx_schema_target(const rx_schema *schema);

/* One schema of a document, as it is put to a backend. */
typedef struct {
    const rx_value *schema;
    const rx_value *root; /* against which references resolve */
    /* If it is a backend, a fault that it shares with the target is only a note. May be NULL. */
    const rx_dialect *source;
    /* The schema describes a string even without a `type`, as a field in code does. */
    bool is_string;
    bool is_wrapper; /* it was made up to hold a pattern, so its structure is nobody's */
    bool lists_only_findings;
    bool patterns_compile;  /* the target is known to accept them all */
    rx_schema_graph *index; /* of `root`, to be shared with other queries; may be NULL */
} rx_schema_query;

#endif
