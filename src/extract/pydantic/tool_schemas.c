#include "extract/pydantic/tool_schemas.h"

#include "base/limits.h"

typedef struct {
    rx_arena *arena;
    rx_tool_rewriting how;
    rx_text_map definitions;
    size_t depth, steps;
    bool is_too_deep;
} rewriter;

static rx_draft *rewritten(rewriter *r, const rx_draft *schema);

static rx_draft *rewritten_each(rewriter *r, const rx_draft *schemas) {
    rx_draft *copy = rx_draft_copy(r->arena, schemas);
    for (size_t i = 0; i < copy->members.count; i++) {
        copy->members.items[i].value = rewritten(r, copy->members.items[i].value);
    }
    return copy;
}

/* The keywords beside a reference win over those of its target. */
static rx_draft *with_target(rewriter *r, const rx_draft *schema) {
    const rx_draft *reference = rx_draft_get(schema, "$ref");
    const rx_draft *target = reference ? rx_text_map_get(&r->definitions, reference->text) : NULL;
    if (!target || !(r->how.inlines || (r->how.is_strict && schema->members.count > 1))) {
        return rx_draft_copy(r->arena, schema);
    }
    rx_draft *merged = rx_draft_copy(r->arena, target);
    for (size_t i = 0; merged->kind == RX_VALUE_MAP && i < schema->members.count; i++) {
        rx_draft_member member = schema->members.items[i];
        if (member.value != reference) {
            rx_draft_put(r->arena, merged, member.key, member.value);
        }
    }
    if (merged->kind == RX_VALUE_MAP && rx_draft_get(merged, "$ref")) {
        return rx_draft_unknown(r->arena, schema->place);
    }
    return merged;
}

static void make_strict(rewriter *r, rx_draft *schema) {
    const rx_draft *properties = rx_draft_get(schema, "properties");
    if (rx_draft_is_text(rx_draft_get(schema, "type"), "object") &&
        !rx_draft_get(schema, "additionalProperties")) {
        rx_draft_set(r->arena, schema, "additionalProperties",
                     rx_draft_boolean(r->arena, false, schema->place));
    }
    if (rx_draft_is(properties, RX_VALUE_MAP)) {
        rx_draft *required = rx_draft_new(r->arena, RX_VALUE_LIST, schema->place);
        for (size_t i = 0; i < properties->members.count; i++) {
            rx_draft_append(r->arena, required, properties->members.items[i].key);
        }
        rx_draft_set(r->arena, schema, "required", required);
    }
    rx_draft *choices = rx_draft_remove(schema, "oneOf");
    if (choices) {
        rx_draft_set(r->arena, schema, "anyOf", choices);
    }
    if (rx_draft_is(rx_draft_get(schema, "default"), RX_VALUE_NULL)) {
        rx_draft_remove(schema, "default");
    }
}

static rx_draft *rewritten(rewriter *r, const rx_draft *schema) {
    r->is_too_deep |= r->depth == RX_MAX_MODEL_DEPTH || ++r->steps > RX_MAX_MODEL_VALUES;
    if (r->is_too_deep) {
        return rx_draft_unknown(r->arena, schema->place);
    }
    rx_draft *copy = with_target(r, schema);
    if (r->how.drops_titles) {
        rx_draft_remove(copy, "title");
    }
    if (r->how.inlines) {
        rx_draft_remove(copy, "$defs");
        rx_draft_remove(copy, "discriminator");
    }
    if (r->how.is_strict) {
        make_strict(r, copy);
    }
    r->depth++;
    for (size_t i = 0; copy->kind == RX_VALUE_MAP && i < copy->members.count; i++) {
        rx_draft_member *member = &copy->members.items[i];
        if (r->how.is_strict &&
            RX_TEXT_IS_ANY(member->key->text, "patternProperties", "prefixItems")) {
            continue;
        }
        if (RX_TEXT_IS_ANY(member->key->text, "properties", "patternProperties", "$defs", "anyOf",
                           "oneOf", "allOf", "prefixItems")) {
            member->value = rewritten_each(r, member->value);
        } else if (RX_TEXT_IS_ANY(member->key->text, "items", "additionalProperties",
                                  "propertyNames", "contentSchema")) {
            member->value = rewritten(r, member->value);
        }
    }
    r->depth--;
    return copy;
}

rx_draft *rx_rewrite_tool_schema(rx_arena *arena, const rx_draft *root, rx_tool_rewriting how,
                                 bool *is_recursive) {
    rewriter r = {.arena = arena, .how = how};
    const rx_draft *definitions = rx_draft_get(root, "$defs");
    for (size_t i = 0; rx_draft_is(definitions, RX_VALUE_MAP) && i < definitions->members.count;
         i++) {
        rx_draft_member member = definitions->members.items[i];
        const char *reference = rx_format(arena, "#/$defs/%.*s", RX_TEXT_ARGS(member.key->text));
        rx_text_map_put(arena, &r.definitions, rx_text_of(reference), member.value);
    }
    rx_draft *result = rewritten(&r, root);
    *is_recursive = r.is_too_deep && how.inlines;
    if (*is_recursive) {
        r.how.inlines = r.is_too_deep = false;
        r.steps = 0;
        result = rewritten(&r, root);
    }
    return result;
}
