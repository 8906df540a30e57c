#include "schema/compare_schemas.h"

#include "schema/example_document.h"
#include "schema/search.h"
#include "schema/well_formed.h"

static bool fails(rx_solver *s, const rx_schema *schema, const rx_value *value) {
    return rx_claim_holds(s, rx_claim_of(schema, false), value) == RX_NO;
}

/* Of a choice, the one branch that is for values of this type; NULL if there are more, or none. */
static const rx_schema *only_branch(const rx_schema *schema, rx_keyword keyword, rx_types type) {
    const rx_schema *found = NULL;
    size_t count = 0;
    for (size_t i = 0; i < rx_schema_count(schema, keyword); i++) {
        const rx_schema *branch = rx_schema_at(schema, keyword, i);
        if (rx_declared_types(branch) & rx_declared_types(rx_schema_target(branch)) & type) {
            found = branch;
            count++;
        }
    }
    return count == 1 ? found : NULL;
}

/* A schema for the same value that is to blame for its failing `schema`; may be NULL. */
static const rx_schema *failed_in_place(rx_solver *s, const rx_schema *schema,
                                        const rx_value *value) {
    rx_schemas parts = {0};
    RX_PUSH(&s->arena, parts, rx_schema_target(schema));
    if (!rx_schema_is_only_reference(schema)) {
        const rx_schema *condition = rx_schema_child(schema, RX_KW_IF);
        for (size_t i = 0; i < rx_schema_count(schema, RX_KW_ALL_OF); i++) {
            RX_PUSH(&s->arena, parts, rx_schema_at(schema, RX_KW_ALL_OF, i));
        }
        RX_PUSH(&s->arena, parts, only_branch(schema, RX_KW_ANY_OF, rx_type_of(value)));
        RX_PUSH(&s->arena, parts, only_branch(schema, RX_KW_ONE_OF, rx_type_of(value)));
        if (condition && rx_keyword_counts(&s->in, schema, RX_KW_IF)) {
            RX_PUSH(&s->arena, parts,
                    rx_schema_child(schema, fails(s, condition, value) ? RX_KW_ELSE : RX_KW_THEN));
        }
    }
    for (size_t i = 0; i < parts.count; i++) {
        if (fails(s, parts.items[i], value)) {
            return parts.items[i];
        }
    }
    return NULL;
}

/* The same for a part of `*value`, to which it moves that and the pointer. */
static const rx_schema *failed_part(rx_solver *s, const rx_schema *schema, const rx_value **value,
                                    rx_buffer *pointer) {
    for (size_t i = 0; !rx_schema_is_only_reference(schema) && i < rx_value_count(*value); i++) {
        rx_schemas own = rx_schemas_of_part(&s->in, (rx_schemas){&schema, 1, 1}, *value, i);
        if (own.count && fails(s, own.items[0], rx_value_at(*value, i))) {
            rx_add_member_step(pointer, *value, i);
            *value = rx_value_at(*value, i);
            return own.items[0];
        }
    }
    return NULL;
}

static rx_text pointer_to_fault(rx_solver *s, rx_arena *arena, const rx_schema *schema,
                                const rx_value *value) {
    rx_buffer pointer = {0};
    for (size_t i = 0; rx_schema_is_object(schema) && i < RX_MAX_SCHEMA_DEPTH; i++) {
        const rx_schema *next = failed_part(s, schema, &value, &pointer);
        schema = next ? next : failed_in_place(s, schema, value);
    }
    return rx_buffer_finish(&pointer, arena);
}

static const char *reason_for(rx_arena *arena, rx_claim doubt) {
    if (doubt.keyword == RX_KW_REF) {
        return "this leads to nothing within the schema";
    }
    if (doubt.keyword == RX_KW_FORMAT) {
        return "the texts of this format are not known exactly";
    }
    return rx_format(arena, "neither a proof nor a witness was found for '%s'",
                     rx_keywords[doubt.keyword].name);
}

static void blame(rx_arena *arena, rx_schema_comparison *result, const rx_schema *const roots[2],
                  rx_claim doubt) {
    if (!doubt.schema || !doubt.keyword) {
        result->reason = "neither a proof nor a witness was found within the limits";
        result->blames_new = true;
        result->place = roots[1]->value;
        return;
    }
    const rx_value *key = rx_schema_key(doubt.schema, doubt.keyword);
    result->reason = reason_for(arena, doubt);
    result->blames_new = doubt.schema->resource->graph == roots[1]->resource->graph;
    result->place = key ? key : doubt.schema->value;
}

static void find_differences(rx_solver *s, rx_arena *arena, const rx_schema *const roots[2],
                             rx_schema_comparison *result) {
    static const rx_edit_effect effects[2][2] = {{RX_EDIT_PRESERVES, RX_EDIT_WIDENS},
                                                 {RX_EDIT_NARROWS, RX_EDIT_CHANGES}};
    bool differs[2] = {false, false};
    for (size_t side = 2; side-- > 0;) {
        rx_witness_kind kind = side ? RX_WITNESS_GAINED : RX_WITNESS_LOST;
        rx_claim claims[] = {rx_claim_of(roots[side], false), rx_claim_of(roots[!side], true)};
        s->steps = RX_MAX_COMPARISON_STEPS;
        rx_solution found = rx_solve(s, (rx_claims){claims, 2, 2});
        differs[side] = found.outcome == RX_FOUND;
        if (differs[side]) {
            s->steps = RX_MAX_COMPARISON_STEPS;
            result->pointers[kind] = pointer_to_fault(s, arena, roots[!side], found.value);
            result->witnesses.items[result->witnesses.count++] =
                (rx_witness){kind, rx_text_copy(arena, found.text)};
        } else if (found.outcome == RX_UNDECIDED) {
            blame(arena, result, roots, s->steps ? found.doubt : (rx_claim){0});
        }
    }
    result->effect = result->reason ? RX_EDIT_UNKNOWN : effects[differs[0]][differs[1]];
}

rx_schema_comparison rx_compare_schemas(rx_arena *arena, const rx_value *old_root,
                                        const rx_value *new_root, const rx_dialect *source) {
    rx_arena lasting = {0};
    rx_schema_graph *old_graph = rx_index_schemas(&lasting, old_root);
    const rx_schema *const roots[] = {
        rx_schema_for(old_graph, old_root),
        rx_schema_for(rx_index_schemas(&lasting, new_root), new_root)};
    rx_solver s;
    rx_open_solver(&s, old_graph, source);
    s.most_bytes = RX_MAX_DIFFERENCE_BYTES;
    s.compares = true;
    rx_schema_comparison result = {.effect = RX_EDIT_UNKNOWN};
    for (size_t side = 0; side < 2 && result.effect != RX_EDIT_INVALID; side++) {
        rx_malformation fault = rx_find_malformation(&s.in, roots[side]);
        if (fault.reason) {
            result = (rx_schema_comparison){
                .effect = fault.is_invalid ? RX_EDIT_INVALID : RX_EDIT_UNKNOWN,
                .reason = rx_text_copy(arena, rx_text_of(fault.reason)).data,
                .blames_new = side == 1,
                .place = fault.place};
        }
    }
    if (!result.reason) {
        find_differences(&s, arena, roots, &result);
    }
    rx_close_solver(&s);
    rx_arena_free(&lasting);
    return result;
}
