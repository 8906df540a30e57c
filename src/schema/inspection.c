#include "schema/inspection.h"

#include "base/limits.h"

enum { STEPS_PER_PART = 200 };

void rx_inspection_forget(rx_inspection *inspection) {
    if (inspection->has_pool) {
        rx_pool_free(&inspection->pool);
        inspection->pool = (rx_pool){0};
        inspection->has_pool = false;
    }
    rx_arena_free(inspection->arena);
    inspection->models = inspection->samples = (rx_text_map){0};
}

void rx_inspection_begin(rx_inspection *inspection, size_t parts) {
    inspection->steps = RX_MAX_SPECIMEN_STEPS + (uint64_t)parts * STEPS_PER_PART;
    inspection->is_cut_off = false;
}

bool rx_inspection_step(rx_inspection *inspection) {
    inspection->steps -= inspection->steps > 0;
    inspection->is_cut_off |= inspection->steps == 0;
    return inspection->steps > 0;
}

bool rx_inspection_enter(rx_inspection *inspection) {
    if (!rx_inspection_step(inspection) || inspection->depth >= RX_MAX_SPECIMEN_DEPTH) {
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
    rx_buffer_format(&key, "%d%d", dialect == inspection->target, context);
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
    return model && model->status == RX_MODEL_ENFORCED && !model->language.opaque
               ? model->language.values.exact
               : NULL;
}

const rx_value *rx_declaration_of(rx_inspection *inspection, const rx_value *schema, rx_text name) {
    return rx_member_named(&inspection->index->resolver, rx_value_get(schema, "properties"), name);
}

bool rx_is_required(rx_inspection *inspection, const rx_value *schema, rx_text name) {
    return rx_item_spelled(&inspection->index->resolver, rx_value_get(schema, "required"), name);
}

const rx_value *rx_constant_of(const rx_inspection *inspection, const rx_value *schema) {
    return inspection->draft > RX_DRAFT_4 || rx_value_get(schema, "type")
               ? rx_value_get(schema, "const")
               : NULL;
}

size_t rx_count_merged(const rx_inspection *inspection, const rx_value *schema) {
    size_t count = rx_value_is(schema, RX_VALUE_BOOLEAN);
    for (size_t i = 0; rx_value_is(schema, RX_VALUE_MAP) && i < rx_value_count(schema); i++) {
        count += !rx_strings_contain(&inspection->rules->annotations,
                                     rx_value_text(rx_value_key_at(schema, i)));
    }
    return rx_allows_anything(schema) ? 0 : count;
}
