/* What a backend does with each keyword. A large schema has millions of results and few wordings,
 * so each takes sixteen bytes, and is spelled out when asked for. */
#ifndef RX_SCHEMA_KEYWORD_LIST_H
#define RX_SCHEMA_KEYWORD_LIST_H

#include "document/marks.h"
#include "document/pointer.h"
#include "result/finding.h"

/* One schema object, or a list or map of them. */
typedef struct {
    const rx_value *value;
    /* As RFC 6901 has it. It starts at the query's `schema`, or if a reference led out of that, at
     * its `root`. */
    rx_text pointer;
    bool starts_at_root, holds_several;
} rx_schema_group;

typedef struct {
    rx_status status;
    const rx_value *schema;       /* the object that holds the keyword */
    const rx_schema_group *group; /* that is `schema`, or has it at `index` */
    size_t index;
    const rx_value *key; /* one of `schema`; NULL if that object as a whole is meant */
    /* `rule` is NULL where nothing is wrong. The span is empty. The one witness, if any, is a JSON
     * value for the place that `schema` describes, which the backend can emit and the keyword
     * forbids. */
    rx_finding finding;
    /* The finding has no witness only because that is too long to show. */
    bool has_long_witness;
    rx_witness_kind long_witness_kind;
    /* It is about a `pattern`, or a length beside one, so a fix of that pattern may mend it. */
    bool concerns_pattern;
    /* The backend refuses a pattern here, which the pattern's own result reports as well. */
    bool repeats_pattern_result;
} rx_keyword_result;

typedef struct {
    RX_VECTOR(void *) pages;
    size_t count, capacity;
} rx_result_pages;

/* Zeroed, it is empty. */
typedef struct {
    size_t count;

    /* Private. */
    rx_result_pages packed, worded;
    uint32_t *latest; /* worded results, from 1, by their hash */
    rx_text_map words;
} rx_keyword_list;

typedef struct {
    bool is_accepted;        /* the backend compiles it, its patterns included */
    bool is_refused_at_once; /* and not only since a grammar does not parse */
    /* In the order of the walk. Plain structure that is enforced, such as `type`, `properties` and
     * `required`, is not listed. */
    rx_keyword_list keywords;
    size_t borrowed;  /* results, listed or not, whose pointer starts at the root */
    rx_marks ignored; /* private */
} rx_keyword_support;

/* Each copies the words of `result`, and borrows its group. */
void rx_keyword_list_add(rx_arena *arena, rx_keyword_list *list, const rx_keyword_result *result);
void rx_keyword_list_set(rx_arena *arena, rx_keyword_list *list, size_t index,
                         const rx_keyword_result *result);
rx_keyword_result rx_keyword_at(const rx_keyword_list *list, size_t index);

/* Appends the pointer to the keyword. It starts where that of its group does. */
void rx_add_keyword_pointer(rx_buffer *pointer, const rx_keyword_result *result);

#endif
