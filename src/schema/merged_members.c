/* llama.cpp reads an `allOf` as one closed object with the declared members of its branches, all of
 * them required. Whatever else the branches say is lost. */
#include "base/limits.h"
#include "schema/inspection.h"

const rx_schema *rx_merged_part(const rx_inspection *in, const rx_schema *branch) {
    for (size_t hops = 0; rx_schema_get(branch, RX_KW_REF) && hops < RX_MAX_INSTANCE_DEPTH;
         hops++) {
        const rx_schema *target = rx_backend_link(in, branch).schema;
        if (!target) {
            break;
        }
        branch = target;
    }
    return branch;
}

static bool has_alternatives(const rx_schema *branch) {
    return rx_schema_get(branch, RX_KW_ANY_OF) || rx_schema_get(branch, RX_KW_ONE_OF);
}

static bool is_object_like(const rx_schema *part) {
    return rx_schema_get(part, RX_KW_PROPERTIES) ||
           rx_schema_get(part, RX_KW_ADDITIONAL_PROPERTIES) ||
           (rx_declared_types(part) == RX_TYPE_OBJECT && !rx_schema_get(part, RX_KW_ALL_OF) &&
            !has_alternatives(part));
}

bool rx_merges_members(const rx_inspection *in, const rx_schema *schema) {
    size_t count = rx_schema_count(schema, RX_KW_ALL_OF);
    unsigned kept = in->rules->all_of;
    if (kept == RX_ALL_OF_WHOLE || kept == RX_ALL_OF_MEMBERS) {
        return kept == RX_ALL_OF_MEMBERS;
    }
    bool are_enums = count > 0;
    bool are_numbers = count > 0 && kept == RX_ALL_OF_MEMBERS_OR_ONE;
    for (size_t i = 0; (are_enums || are_numbers) && i < count; i++) {
        const rx_schema *part = rx_merged_part(in, rx_schema_at(schema, RX_KW_ALL_OF, i));
        are_numbers &= rx_value_is(rx_schema_get(part, RX_KW_TYPE), RX_VALUE_STRING) &&
                       !(rx_declared_types(part) & ~RX_TYPE_NUMBER) && !has_alternatives(part) &&
                       !rx_schema_get(part, RX_KW_ENUM) && !rx_schema_get(part, RX_KW_CONST);
        are_enums &= rx_schema_get(part, RX_KW_ENUM) && !rx_schema_get(part, RX_KW_PROPERTIES) &&
                     !rx_value_is(rx_schema_get(part, RX_KW_TYPE), RX_VALUE_LIST);
    }
    const rx_schema *only = count == 1 ? rx_schema_at(schema, RX_KW_ALL_OF, 0) : NULL;
    bool stands_alone =
        kept == RX_ALL_OF_MEMBERS_OR_ONE && rx_schema_is_object(only) && !has_alternatives(only) &&
        !rx_value_is(rx_schema_get(only, RX_KW_TYPE), RX_VALUE_LIST) &&
        !is_object_like(rx_merged_part(in, only)) && !rx_allows_anything(rx_merged_part(in, only));
    return !are_enums && !are_numbers && !stands_alone;
}

/* Whether an object of just the `names` meets all of `part` but its `properties`. */
static bool is_met_by_names(const rx_inspection *in, const rx_schema *part,
                            const rx_text_map *names) {
    bool is_met = rx_schema_is_object(part) && rx_declared_types(part) & RX_TYPE_OBJECT;
    for (size_t i = 0; is_met && i < part->count; i++) {
        rx_keyword keyword = part->members[i].keyword;
        const rx_value *value = rx_schema_get(part, keyword);
        if (keyword == RX_KW_REQUIRED) {
            for (size_t j = 0; is_met && j < rx_value_count(value); j++) {
                is_met = rx_text_map_get(names, rx_value_text(rx_value_at(value, j))) != NULL;
            }
        } else if (keyword == RX_KW_ADDITIONAL_PROPERTIES && !rx_asserts_nothing(part, keyword)) {
            is_met = rx_schema_count(part, RX_KW_PROPERTIES) == names->count;
        } else if (rx_keyword_counts(in, part, keyword) &&
                   rx_keywords[keyword].types & RX_TYPE_OBJECT) {
            is_met = RX_KEYWORD_IS_ANY(keyword, RX_KW_TYPE, RX_KW_PROPERTIES) ||
                     rx_asserts_nothing(part, keyword);
        }
    }
    return is_met;
}

rx_impact rx_impact_of_merging(rx_inspection *in, const rx_schema *schema) {
    size_t count = rx_schema_count(schema, RX_KW_ALL_OF);
    rx_arena scratch = {0};
    rx_text_map names = {0};
    bool is_met = true;
    bool is_empty = true;
    for (size_t i = 0; i < count; i++) {
        const rx_schema *branch = rx_schema_at(schema, RX_KW_ALL_OF, i);
        const rx_schema *part = rx_merged_part(in, branch);
        is_empty &= !has_alternatives(branch) && !rx_schema_count(part, RX_KW_PROPERTIES) &&
                    (in->rules->all_of != RX_ALL_OF_MEMBERS_OR_ONE || is_object_like(part));
        is_met &= part == branch || rx_count_merged(in, branch) == 1;
        for (size_t j = 0; j < rx_schema_count(part, RX_KW_PROPERTIES); j++) {
            /* A name that two branches declare is written twice, and the last value counts. */
            is_met &=
                rx_text_map_put(&scratch, &names, rx_schema_name_at(part, RX_KW_PROPERTIES, j), in);
        }
    }
    for (size_t i = 0; is_met && i < count; i++) {
        is_met =
            is_met_by_names(in, rx_merged_part(in, rx_schema_at(schema, RX_KW_ALL_OF, i)), &names);
    }
    is_met &= (rx_declared_types(schema) & RX_TYPE_OBJECT) != 0;
    rx_arena_free(&scratch);
    const rx_value *empty = rx_instance_of(rx_inspection_begin(in, count), "{}");
    if (is_empty && rx_is_valid(in, schema, empty) == RX_NO) {
        return (rx_impact){RX_SEVERITY_ERROR, empty};
    }
    return (rx_impact){is_met ? RX_SEVERITY_NONE : RX_SEVERITY_WARNING, NULL};
}

rx_answer rx_is_emitted_as_merged(rx_inspection *in, const rx_schema *schema,
                                  const rx_value *instance) {
    if (!rx_value_is(instance, RX_VALUE_MAP)) {
        return in->rules->all_of == RX_ALL_OF_MEMBERS_OR_ONE ? RX_UNSURE : RX_NO;
    }
    rx_answer answer = RX_YES;
    size_t declared = 0;
    for (size_t i = 0; answer != RX_NO && i < rx_schema_count(schema, RX_KW_ALL_OF); i++) {
        const rx_schema *branch = rx_schema_at(schema, RX_KW_ALL_OF, i);
        const rx_schema *part = rx_merged_part(in, branch);
        if (has_alternatives(branch) ||
            (in->rules->all_of == RX_ALL_OF_MEMBERS_OR_ONE && !is_object_like(part))) {
            return RX_UNSURE;
        }
        for (size_t j = 0; answer != RX_NO && j < rx_schema_count(part, RX_KW_PROPERTIES); j++) {
            const rx_value *member = rx_value_get(
                instance,
                rx_text_copy(in->arena, rx_schema_name_at(part, RX_KW_PROPERTIES, j)).data);
            rx_answer own =
                member ? rx_is_emitted(in, rx_schema_at(part, RX_KW_PROPERTIES, j), member) : RX_NO;
            answer = own < answer ? own : answer;
            declared++;
        }
    }
    return declared < rx_value_count(instance)                       ? RX_NO
           : declared > rx_value_count(instance) && answer == RX_YES ? RX_UNSURE
                                                                     : answer;
}
