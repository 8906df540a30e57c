/* A type is written in place wherever it is used, unless it has an id or is part of itself. Then it
 * is a definition. A first round finds those, and a second refers to them. */
#include "extract/javascript/zod4.h"

#include "extract/javascript/zod_intersection.h"

typedef struct {
    const rx_zod *type;
    rx_draft *schema; /* NULL until this round has written it */
    rx_draft *name;   /* of its definition, in the second round; usually NULL */
    rx_draft *sides;  /* of an intersection, before they are merged */
    bool is_open, is_recursive;
    bool transforms; /* it or a part of it does */
} node;

typedef struct {
    rx_zod_writer *w;
    const rx_zod *root;
    rx_text_map by_type;
    RX_VECTOR(node *) nodes;
    size_t transforms; /* how many have been met */
} export;

static rx_draft *schema_of(export *x, const rx_zod *type);

static node *node_of(export *x, const rx_zod *type) {
    node *found = rx_text_map_get(&x->by_type, RX_BYTES_OF(type));
    if (!found) {
        found = RX_NEW(x->w->arena, node);
        found->type = type;
        rx_text_map_put(x->w->arena, &x->by_type, RX_BYTES_OF(type), found);
        RX_PUSH(x->w->arena, x->nodes, found);
    }
    return found;
}

/* Of a wrapper, the type whose schema it has. NULL if it has none. */
static const rx_zod *shown_of(const rx_zod_writer *w, const rx_zod *type) {
    if (type->kind == RX_ZOD_LAZY) {
        return rx_zod_lazy_result(w->e, type);
    }
    bool takes_input = w->options.is_input || w->options.takes_input_of_transforms;
    if (type->kind == RX_ZOD_TRANSFORMED) {
        return takes_input ? type->inner : NULL;
    }
    return type->kind == RX_ZOD_PIPE && !takes_input ? type->other : type->inner;
}

/* RX_MAYBE where the wrapper leaves it to what it wraps. Since 4.5, the export looks through a
 * `catch` or a `preprocess` that `is_outermost`. */
static rx_answer makes_optional(const rx_zod_writer *w, const rx_zod *type, bool is_outermost) {
    bool is_input = w->options.is_input;
    bool is_lenient = is_input && rx_zod_since(type, 4) && !(is_outermost && rx_zod_since(type, 5));
    switch (type->kind) {
    case RX_ZOD_OPTIONAL:
        return RX_YES;
    case RX_ZOD_DEFAULT:
    case RX_ZOD_PREFAULT:
        return is_input ? RX_YES : RX_NO;
    case RX_ZOD_CATCH:
        return is_lenient ? RX_YES : RX_MAYBE;
    case RX_ZOD_PREPROCESSED:
        return is_lenient ? RX_YES : is_input && !rx_zod_since(type, 4) ? RX_NO : RX_MAYBE;
    default:
        return type->kind == RX_ZOD_NONOPTIONAL ? RX_NO : RX_MAYBE;
    }
}

static rx_answer is_optional(rx_zod_writer *w, const rx_zod *type, bool is_outermost) {
    if (!type || type->kind == RX_ZOD_UNKNOWN || !rx_zod_enter(w)) {
        return RX_MAYBE;
    }
    rx_answer answer = RX_NO;
    if (type->kind >= RX_ZOD_OPTIONAL || type->kind == RX_ZOD_LAZY) {
        answer = makes_optional(w, type, is_outermost);
        is_outermost =
            is_outermost && (type->kind == RX_ZOD_CATCH || type->kind == RX_ZOD_PREPROCESSED);
        answer = answer == RX_MAYBE ? is_optional(w, shown_of(w, type), is_outermost) : answer;
    }
    for (size_t i = 0;
         type->kind == RX_ZOD_UNION && answer != RX_YES && i < type->parts->members.count; i++) {
        rx_answer own = is_optional(w, rx_zod_part(w->e, type, i), false);
        answer = own == RX_NO ? answer : own;
    }
    w->depth--;
    return answer;
}

static rx_draft *object_schema(export *x, const rx_zod *type) {
    rx_zod_writer *w = x->w;
    rx_draft *schema = rx_zod_start_object(w, type);
    for (size_t i = 0; i < type->parts->members.count && !w->is_past_limit; i++) {
        const rx_zod *field = rx_zod_part(w->e, type, i);
        rx_answer may_lack = is_optional(w, field, true);
        rx_zod_add_field(w, schema, type->parts->members.items[i]->key, schema_of(x, field),
                         may_lack, may_lack == RX_YES && !rx_zod_is_nullable(field));
    }
    rx_zod_finish_object(schema);
    rx_draft *others = NULL;
    if (type->inner) {
        others = type->inner->kind == RX_ZOD_NEVER ? rx_draft_boolean(w->arena, false, type->place)
                                                   : schema_of(x, type->inner);
    } else if (type->other_keys >= RX_KEYS_PASSED) {
        others = type->other_keys == RX_KEYS_PASSED ? rx_zod_map(w, type->place)
                                                    : rx_draft_unknown(w->arena, type->place);
    } else if (type->other_keys == RX_KEYS_REFUSED || !w->options.is_input ||
               w->options.closes_objects) {
        others = rx_draft_boolean(w->arena, false, type->place);
    }
    if (others) {
        rx_zod_set(w, schema, "additionalProperties", others, type->place);
    }
    return schema;
}

static rx_draft *parts_of(export *x, const rx_zod *type) {
    rx_draft *list = rx_draft_new(x->w->arena, RX_VALUE_LIST, type->place);
    for (size_t i = 0; i < type->parts->members.count && !x->w->is_past_limit; i++) {
        rx_draft_append(x->w->arena, list, schema_of(x, rx_zod_part(x->w->e, type, i)));
    }
    return list;
}

static rx_draft *array_schema(export *x, const rx_zod *type) {
    rx_draft *schema = rx_zod_typed(x->w, "array", type->place);
    rx_zod_add_item_counts(x->w, schema, type);
    rx_zod_set(x->w, schema, "items", schema_of(x, type->inner), type->place);
    return schema;
}

static rx_draft *tuple_schema(export *x, const rx_zod *type) {
    rx_zod_writer *w = x->w;
    bool is_draft_7 = w->options.is_draft_7;
    const char *rest = is_draft_7 ? "additionalItems" : "items";
    rx_draft *schema = rx_zod_typed(w, "array", type->place);
    rx_draft_set(w->arena, schema, is_draft_7 ? "items" : "prefixItems", parts_of(x, type));
    if (type->checks.count || (type->inner && is_draft_7 && !rx_zod_since(type, 1))) {
        return rx_draft_unknown(w->arena, type->place);
    }
    if (type->inner) {
        rx_zod_set(w, schema, rest, schema_of(x, type->inner), type->place);
    }
    if (!rx_zod_since(type, 5)) {
        return schema;
    }
    size_t least = type->parts->members.count;
    rx_answer may_lack = RX_NO;
    while (least &&
           (may_lack = is_optional(w, rx_zod_part(w->e, type, least - 1), true)) == RX_YES) {
        least--;
    }
    if (!type->inner) {
        rx_draft_set(w->arena, schema, rest, rx_draft_boolean(w->arena, false, type->place));
    }
    if (least) {
        rx_draft_set(w->arena, schema, "minItems",
                     may_lack == RX_NO
                         ? rx_draft_integer(w->e->lasting, (int64_t)least, type->place)
                         : rx_draft_unknown(w->arena, type->place));
    }
    if (!type->inner) {
        rx_draft_set(
            w->arena, schema, "maxItems",
            rx_draft_integer(w->e->lasting, (int64_t)type->parts->members.count, type->place));
    }
    return schema;
}

/* A loose record holds only the keys that match to its values. NULL if it has no pattern. */
static rx_draft *pattern_properties(export *x, const rx_zod *type) {
    rx_zod_writer *w = x->w;
    const rx_draft *keys = rx_zod_string_schema(w, type->other);
    const rx_draft *several = rx_draft_get(keys, "allOf");
    rx_draft *properties = rx_zod_map(w, type->place);
    for (size_t i = 0; i < (several ? several->members.count : 1); i++) {
        rx_draft *pattern =
            rx_draft_get(several ? several->members.items[i].value : keys, "pattern");
        if (!rx_draft_is(pattern, RX_VALUE_STRING)) {
            return pattern;
        }
        rx_draft_put(w->arena, properties, pattern, schema_of(x, type->inner));
    }
    return properties;
}

static rx_draft *record_schema(export *x, const rx_zod *type) {
    rx_zod_writer *w = x->w;
    rx_draft *schema = rx_zod_typed(w, "object", type->place);
    bool is_loose = rx_text_is(type->name, "looseRecord") && rx_zod_since(type, 3);
    rx_draft *properties =
        is_loose && type->other->kind == RX_ZOD_STRING ? pattern_properties(x, type) : NULL;
    if (properties) {
        rx_zod_set(w, schema, "patternProperties", properties, type->place);
        return schema;
    }
    rx_draft *keys = schema_of(x, type->other);
    rx_draft *names = rx_draft_get(keys, "enum");
    names = rx_draft_get(keys, "const")
                ? rx_zod_pair(w, rx_draft_get(keys, "const"), NULL, keys->place)
                : names;
    if (!rx_draft_is_text(rx_draft_get(keys, "type"), "string")) {
        /* Keys that are numbers or unions are rewritten, and some are required. */
        return rx_draft_unknown(w->arena, type->other->place);
    }
    rx_zod_set(w, schema, "propertyNames", keys, type->place);
    rx_zod_set(w, schema, "additionalProperties", schema_of(x, type->inner), type->place);
    rx_answer may_lack = names && w->options.is_input && rx_zod_since(type, 5)
                             ? is_optional(w, type->inner, true)
                             : RX_NO;
    if (names && may_lack != RX_YES && rx_zod_since(type, 3) &&
        !rx_text_is(type->name, "partialRecord")) {
        rx_zod_set(w, schema, "required",
                   may_lack == RX_NO ? names : rx_draft_unknown(w->arena, type->place),
                   type->place);
    }
    return schema;
}

/* Since 4.5, options that are only types become a list of types. */
static rx_draft *any_of(rx_zod_writer *w, const rx_zod *type, rx_draft *options) {
    rx_draft *types = rx_draft_new(w->arena, RX_VALUE_LIST, type->place);
    rx_text_map seen = {0};
    bool are_bare = rx_zod_since(type, 5) && options->members.count;
    for (size_t i = 0; are_bare && i < options->members.count; i++) {
        const rx_draft *option = options->members.items[i].value;
        rx_draft *own = rx_draft_get(option, "type");
        are_bare = own && option->members.count == 1 && !option->gains_members;
        for (size_t j = 0; are_bare && j < (own->kind == RX_VALUE_LIST ? own->members.count : 1);
             j++) {
            rx_zod_add_new(w, types, &seen,
                           own->kind == RX_VALUE_LIST ? own->members.items[j].value : own);
        }
    }
    return are_bare
               ? rx_zod_keyword(w, "type",
                                types->members.count == 1 ? types->members.items[0].value : types,
                                type->place)
               : rx_zod_keyword(w, "anyOf", options, type->place);
}

static rx_draft *union_schema(export *x, const rx_zod *type) {
    bool is_exclusive = rx_text_is(type->name, "xor") ||
                        (rx_text_is(type->name, "discriminatedUnion") &&
                         type->release >= RX_RELEASE(4, 1, 13) && !x->w->options.is_strict);
    rx_draft *options = parts_of(x, type);
    return is_exclusive ? rx_zod_keyword(x->w, "oneOf", options, type->place)
                        : any_of(x->w, type, options);
}

static rx_draft *intersection_schema(export *x, const rx_zod *type) {
    rx_zod_writer *w = x->w;
    rx_draft *sides = rx_draft_new(w->arena, RX_VALUE_LIST, type->place);
    for (size_t i = 0; i < 2; i++) {
        const rx_zod *side = i ? type->other : type->inner;
        rx_draft *schema = schema_of(x, side);
        const node *own = node_of(x, side);
        const rx_draft *nested = side->meta || own->name ? NULL : own->sides;
        for (size_t j = 0; j < (nested ? nested->members.count : 1) && rx_js_can_spend(w->e, 1);
             j++) {
            rx_draft_append(w->arena, sides, nested ? nested->members.items[j].value : schema);
        }
    }
    node_of(x, type)->sides = sides;
    return rx_zod_since(type, 5) ? rx_zod_merge_sides(w, sides)
                                 : rx_zod_keyword(w, "allOf", sides, type->place);
}

static rx_draft *values_schema(rx_zod_writer *w, const rx_zod *type) {
    rx_draft *values = type->values;
    if (values->kind != RX_VALUE_LIST || !values->members.count) {
        return rx_draft_unknown(w->arena, values->place);
    }
    rx_draft *first = values->members.items[0].value;
    rx_draft *schema = rx_zod_typed(w, rx_zod_type_name(first), type->place);
    for (size_t i = 1; i < values->members.count; i++) {
        if (values->members.items[i].value->kind != first->kind) {
            rx_draft_remove(schema, "type");
        }
    }
    w->e->steps += values->members.count / 16;
    bool is_one = type->kind == RX_ZOD_LITERAL && values->members.count == 1;
    rx_zod_set(w, schema, is_one ? "const" : "enum", is_one ? first : values, type->place);
    return schema;
}

/* An export throws, unless it is told to take anything. */
static rx_draft *unrepresentable(rx_zod_writer *w, const rx_zod *type) {
    return w->options.allows_unrepresentable ? rx_zod_map(w, type->place)
                                             : rx_draft_unknown(w->arena, type->place);
}

/* A schema to which keywords can be added. In draft 7, those beside a reference do not count. */
static rx_draft *extensible(rx_zod_writer *w, rx_draft *schema) {
    return w->options.is_draft_7 && rx_draft_get(schema, "$ref")
               ? rx_zod_keyword(w, "allOf", rx_zod_pair(w, schema, NULL, schema->place),
                                schema->place)
               : rx_draft_copy(w->arena, schema);
}

static rx_draft *wrapper_schema(export *x, const rx_zod *type) {
    rx_zod_writer *w = x->w;
    size_t transforms = x->transforms;
    const rx_zod *shown = shown_of(w, type);
    x->transforms += type->kind == RX_ZOD_TRANSFORMED || type->kind == RX_ZOD_PREPROCESSED;
    w->needs_input |= !shown;
    if (!shown) {
        return unrepresentable(w, type);
    }
    rx_draft *inner = schema_of(x, shown);
    if (type->kind == RX_ZOD_NULLABLE) {
        return any_of(w, type,
                      rx_zod_pair(w, inner, rx_zod_typed(w, "null", type->place), type->place));
    }
    rx_draft *schema = extensible(w, inner);
    bool is_input = w->options.is_input;
    if (type->kind == RX_ZOD_READONLY) {
        rx_zod_set(w, schema, "readOnly", rx_draft_boolean(w->arena, true, type->place),
                   type->place);
    } else if (type->kind == RX_ZOD_PREFAULT
                   ? is_input
                   : (type->kind == RX_ZOD_DEFAULT || type->kind == RX_ZOD_CATCH) &&
                         !(is_input && transforms != x->transforms)) {
        rx_zod_add_default(w, schema, type);
    }
    return schema;
}

static rx_draft *new_schema(export *x, const rx_zod *type) {
    rx_zod_writer *w = x->w;
    switch (type->kind) {
    case RX_ZOD_STRING:
        return rx_zod_string_schema(w, type);
    case RX_ZOD_NUMBER:
        return rx_zod_number_schema(w, type);
    case RX_ZOD_BOOLEAN:
    case RX_ZOD_NULL:
        return rx_zod_typed(w, type->kind == RX_ZOD_NULL ? "null" : "boolean", type->place);
    case RX_ZOD_ANY:
    case RX_ZOD_ANYTHING:
        return rx_zod_map(w, type->place);
    case RX_ZOD_NEVER:
        return rx_zod_keyword(w, "not", rx_zod_map(w, type->place), type->place);
    case RX_ZOD_LITERAL:
    case RX_ZOD_ENUM:
    case RX_ZOD_NATIVE_ENUM:
        return values_schema(w, type);
    case RX_ZOD_OBJECT:
        return object_schema(x, type);
    case RX_ZOD_ARRAY:
        return array_schema(x, type);
    case RX_ZOD_TUPLE:
        return tuple_schema(x, type);
    case RX_ZOD_RECORD:
        return record_schema(x, type);
    case RX_ZOD_UNION:
        return union_schema(x, type);
    case RX_ZOD_INTERSECTION:
        return intersection_schema(x, type);
    case RX_ZOD_CHECK:
        return rx_draft_unknown(w->arena, type->place);
    default:
        return type->kind >= RX_ZOD_OPTIONAL || type->kind == RX_ZOD_LAZY
                   ? wrapper_schema(x, type)
                   : unrepresentable(w, type);
    }
}

static rx_draft *reference(export *x, const node *to) {
    rx_zod_writer *w = x->w;
    rx_code_place place = to->type->place;
    const char *pointer = to->name ? rx_format(w->e->lasting, "#/%s/%.*s",
                                               w->options.is_draft_7 ? "definitions" : "$defs",
                                               RX_TEXT_ARGS(to->name->text))
                                   : "#";
    return rx_zod_keyword(w, "$ref", rx_draft_string(w->arena, pointer, place), place);
}

/* A copy of a definition refers to it, and has only the keywords that differ. */
static rx_draft *beside_original(export *x, const rx_zod *type, rx_draft *schema) {
    const rx_zod *parent = type->parent;
    while (parent && !node_of(x, parent)->name && parent != x->root) {
        parent = parent->parent;
    }
    const node *original = parent ? node_of(x, parent) : NULL;
    if (!original || schema->kind != RX_VALUE_MAP) {
        return schema;
    }
    rx_draft *own = extensible(x->w, reference(x, original));
    for (size_t i = 0; type->checks.count > parent->checks.count && i < schema->members.count;
         i++) {
        rx_draft_member member = schema->members.items[i];
        const rx_draft *old =
            rx_draft_get(original->schema, rx_text_copy(x->w->arena, member.key->text).data);
        if (!old || !rx_drafts_equal(old, member.value)) {
            rx_draft_put(x->w->arena, own, member.key, member.value);
        }
    }
    return own;
}

/* The result is shared. */
static rx_draft *schema_of(export *x, const rx_zod *type) {
    rx_zod_writer *w = x->w;
    if (type->kind == RX_ZOD_UNKNOWN || !rx_zod_enter(w)) {
        return rx_draft_unknown(w->arena, type->place);
    }
    node *own = node_of(x, type);
    size_t transforms = x->transforms;
    rx_zod_note_strictness(w, type);
    own->is_recursive |= own->is_open;
    x->transforms += own->transforms;
    if (!own->schema && !own->is_open) {
        own->is_open = true;
        rx_draft *schema = new_schema(x, type);
        if (type->parent) {
            schema_of(x, type->parent);
            schema = beside_original(x, type, schema);
        }
        rx_zod_add_meta(w, schema, type);
        own->schema = schema;
        own->is_open = false;
        own->transforms = transforms != x->transforms;
    }
    w->depth--;
    return own->name || own->is_open ? reference(x, own) : own->schema;
}

/* Returns whether there are any. */
static bool name_definitions(export *x) {
    size_t count = 0;
    bool has_any = false;
    for (size_t i = 0; i < x->nodes.count; i++) {
        node *own = x->nodes.items[i];
        rx_draft *id = rx_draft_get(own->type->meta, "id");
        if (rx_draft_is(id, RX_VALUE_STRING) && (i || rx_zod_since(own->type, 5))) {
            own->name = id;
        } else if (i && own->is_recursive) {
            own->name = rx_draft_string(
                x->w->arena, rx_format(x->w->e->lasting, "__schema%zu", count++), own->type->place);
        }
        has_any = has_any || own->name;
        own->schema = NULL;
    }
    return has_any;
}

rx_draft *rx_zod4_schema(rx_zod_writer *w, const rx_zod *root) {
    export x = {.w = w, .root = root};
    rx_draft *schema = schema_of(&x, root);
    rx_draft *definitions = rx_zod_map(w, root->place);
    if (name_definitions(&x)) {
        schema = schema_of(&x, root);
    }
    for (size_t i = 0; i < x.nodes.count; i++) {
        const node *own = x.nodes.items[i];
        if (own->name && own->schema) {
            rx_draft_add(w->arena, definitions, own->name, own->schema);
        }
    }
    schema = rx_draft_copy(w->arena, schema);
    const char *draft = w->options.is_draft_7 ? "http://json-schema.org/draft-07/schema#"
                                              : "https://json-schema.org/draft/2020-12/schema";
    rx_zod_set(w, schema, "$schema", rx_draft_string(w->arena, draft, root->place), root->place);
    if (definitions->members.count) {
        rx_zod_set(w, schema, w->options.is_draft_7 ? "definitions" : "$defs", definitions,
                   root->place);
    }
    return schema;
}
