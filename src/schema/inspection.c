#include "schema/inspection.h"

#include "base/limits.h"

enum { STEPS_PER_PART = 200 };

rx_inspection rx_open_inspection(rx_arena *arena, rx_arena *lasting, const rx_schema_query *query,
                                 const rx_dialect *target) {
    static const rx_keyword_rules none;
    rx_schema_graph *graph = query->index ? query->index : rx_index_schemas(lasting, query->root);
    return (rx_inspection){.arena = arena,
                           .query = query,
                           .target = target,
                           .rules = target->keywords ? target->keywords : &none,
                           .graph = graph,
                           .schema = rx_schema_for(graph, query->schema)};
}

static void free_pool(rx_inspection *inspection) {
    if (inspection->has_pool) {
        rx_pool_free(&inspection->pool);
        inspection->pool = (rx_pool){0};
        inspection->has_pool = false;
    }
}

void rx_close_inspection(rx_inspection *inspection) {
    free_pool(inspection);
    rx_table_free(&inspection->types);
}

void rx_inspection_forget(rx_inspection *inspection) {
    free_pool(inspection);
    rx_arena_free(inspection->arena);
    inspection->texts = (rx_text_map){0};
    inspection->models = inspection->samples = inspection->treatments = (rx_text_map){0};
}

rx_inspection *rx_inspection_begin(rx_inspection *inspection, size_t parts) {
    inspection->steps = RX_MAX_INSTANCE_STEPS + (uint64_t)parts * STEPS_PER_PART;
    inspection->is_cut_off = false;
    return inspection;
}

bool rx_inspection_step(rx_inspection *inspection) {
    inspection->steps -= inspection->steps > 0;
    inspection->is_cut_off |= inspection->steps == 0;
    return inspection->steps > 0;
}

bool rx_inspection_enter(rx_inspection *inspection) {
    if (!rx_inspection_step(inspection) || inspection->depth >= RX_MAX_INSTANCE_DEPTH) {
        inspection->is_cut_off = true;
        return false;
    }
    inspection->depth++;
    return true;
}

const rx_model *rx_inspect_pattern(rx_inspection *inspection, const rx_dialect *dialect,
                                   rx_context context, rx_text pattern) {
    if (!inspection->has_pool) {
        rx_pool_init(&inspection->pool);
        inspection->has_pool = true;
    }
    rx_buffer key = {0};
    uintptr_t reading[] = {(uintptr_t)dialect, context};
    rx_buffer_add(&key, RX_BYTES_OF(reading));
    rx_buffer_add(&key, pattern);
    rx_model *model = rx_text_map_get(&inspection->models, rx_buffer_text(&key));
    if (!model) {
        model = RX_NEW(inspection->arena, rx_model);
        *model = rx_model_of(&inspection->pool, dialect, context, pattern);
        rx_text_map_put(inspection->arena, &inspection->models, rx_buffer_text(&key), model);
    }
    rx_buffer_free(&key);
    return model;
}

const rx_term *rx_pattern_values(rx_inspection *inspection, const rx_dialect *dialect,
                                 rx_text pattern) {
    const rx_model *model =
        dialect ? rx_inspect_pattern(inspection, dialect, RX_CONTEXT_SCHEMA, pattern) : NULL;
    return model &&
                   (model->status == RX_MODEL_ENFORCED ||
                    (model->status == RX_MODEL_DROPPED && model->reason)) &&
                   !model->language.opaque
               ? model->language.values.exact
               : NULL;
}

rx_evidence rx_find_text(rx_inspection *inspection, const rx_term *within, const rx_term *without,
                         rx_width lengths, rx_repertoire repertoire, uint32_t steps) {
    uint32_t key[] = {within->id, without->id, lengths.min, lengths.max, repertoire, steps};
    rx_evidence *found = rx_text_map_get(&inspection->texts, RX_BYTES_OF(key));
    if (!found) {
        rx_text_question question = {within, without, lengths, repertoire, RX_MAX_GENERATED_BYTES};
        found = RX_NEW(inspection->arena, rx_evidence);
        *found = rx_search_with_lengths(&inspection->pool, &question, steps);
        rx_text_map_put(inspection->arena, &inspection->texts, RX_BYTES_OF(key), found);
    }
    return *found;
}

const rx_term *rx_own_pattern(rx_inspection *inspection, const char *pattern) {
    const rx_dialect *reader =
        rx_dialect_handlings(inspection->target, RX_CONTEXT_SCHEMA)->items[0].author;
    reader = reader ? reader : inspection->target;
    return pattern ? rx_pattern_values(inspection, reader, rx_text_of(pattern)) : NULL;
}

const rx_term *rx_own_line(rx_inspection *inspection, const char *pattern) {
    const rx_term *texts = rx_own_pattern(inspection, pattern);
    const rx_term *with_feed = texts ? rx_own_pattern(inspection, "\\n") : NULL;
    rx_pool *pool = &inspection->pool;
    return with_feed ? rx_term_and(pool, texts, rx_term_not(pool, with_feed)) : NULL;
}

bool rx_keyword_counts(const rx_inspection *inspection, const rx_schema *schema,
                       rx_keyword keyword) {
    return rx_keywords[keyword].types && rx_keywords[keyword].since <= schema->resource->draft &&
           (keyword == RX_KW_REF || inspection->merges_siblings ||
            !rx_schema_is_only_reference(schema));
}

size_t rx_count_merged(const rx_inspection *inspection, const rx_schema *schema) {
    size_t count = rx_schema_is_false(schema);
    for (size_t i = 0; rx_schema_is_object(schema) && i < rx_value_count(schema->value); i++) {
        count += !rx_strings_contain(&inspection->rules->annotations,
                                     rx_value_text(rx_value_key_at(schema->value, i)));
    }
    return rx_allows_anything(schema) ? 0 : count;
}

/* Whether each step of the pointer after the "#" is, as it is written, the key of a map. */
static bool is_plain_path(const rx_inspection *inspection, rx_text uri) {
    rx_schema_graph *graph = inspection->graph;
    const rx_value *value = graph->root.value;
    rx_text rest = rx_text_slice(uri, 1, uri.length);
    while (rest.length &&
           (rx_value_is(value, RX_VALUE_MAP) ||
            (inspection->rules->follows_indexes && rx_value_is(value, RX_VALUE_LIST)))) {
        value = rx_take_pointer_step(&graph->lookup, value, &rest);
    }
    return !rest.length && rx_text_find(uri, "~") == uri.length &&
           rx_text_find(uri, "%") == uri.length;
}

rx_link rx_backend_link(const rx_inspection *inspection, const rx_schema *schema) {
    const rx_value *reference = rx_schema_get(schema, RX_KW_REF);
    if (inspection->rules->references == RX_REFERENCES_FULL ||
        !rx_value_is(reference, RX_VALUE_STRING)) {
        rx_link link = rx_schema_link(schema, RX_KW_REF);
        return link.assumes_old_draft ? (rx_link){0} : link;
    }
    return rx_backend_link_to(inspection, rx_value_text(reference));
}

rx_link rx_backend_link_to(const rx_inspection *inspection, rx_text uri) {
    const rx_keyword_rules *rules = inspection->rules;
    rx_schema_graph *graph = inspection->graph;
    const rx_value *id = rx_schema_get(rx_schema_for(graph, graph->root.value), RX_KW_ID);
    rx_text own = rules->follows_own_id && id ? rx_value_text(id) : rx_text_of("");
    own.length = rx_text_find(own, "#");
    if (uri.length > own.length && rx_text_equal(rx_text_slice(uri, 0, own.length), own)) {
        uri = rx_text_slice(uri, own.length, uri.length);
    }
    bool has_form =
        rules->references == RX_REFERENCES_NAMES
            ? rx_text_starts_with(uri, "#/$defs/") || rx_text_starts_with(uri, "#/definitions/")
            : (rx_text_is(uri, "#") && !rules->rejects_root_reference) ||
                  rx_text_starts_with(uri, "#/");
    bool follows =
        has_form && (rules->references == RX_REFERENCES_POINTERS || is_plain_path(inspection, uri));
    return follows ? rx_resolve(&graph->root, uri) : (rx_link){0};
}
