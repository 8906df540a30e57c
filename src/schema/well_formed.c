#include "schema/well_formed.h"

#include "document/marks.h"
#include "document/number.h"

typedef struct {
    rx_inspection *in;
    rx_schemas waiting;
    rx_marks seen;
    rx_malformation found;
} walk;

static void note(walk *w, const rx_value *place, bool is_invalid, const char *reason) {
    if (!w->found.reason || (is_invalid && !w->found.is_invalid)) {
        w->found = (rx_malformation){reason, place, is_invalid};
    }
}

static void add_schema(walk *w, const rx_schema *schema) {
    if (!rx_schema_is_object(schema) && !rx_value_is(schema->value, RX_VALUE_BOOLEAN)) {
        note(w, schema->value, true, "a schema must be an object, true or false");
    } else if (rx_marks_set(&w->seen, schema->value, 0)) {
        RX_PUSH(w->seen.arena, w->waiting, schema);
    }
}

static bool lists_names(const rx_value *list) {
    bool all = rx_value_is(list, RX_VALUE_LIST);
    for (size_t i = 0; all && i < rx_value_count(list); i++) {
        all = rx_value_is(rx_value_at(list, i), RX_VALUE_STRING);
    }
    return all;
}

static bool names_types(const rx_value *value) {
    bool all = rx_value_is(value, RX_VALUE_STRING) ? rx_types_named(rx_value_text(value)) != 0
                                                   : lists_names(value) && rx_value_count(value);
    for (size_t i = 0; all && i < rx_value_count(value); i++) {
        all = rx_types_named(rx_value_text(rx_value_at(value, i)));
    }
    return all;
}

static const char *unmet_number(rx_keyword keyword, const rx_value *value) {
    rx_number number;
    bool is_number = rx_number_of(value, &number);
    switch (keyword) {
    case RX_KW_MULTIPLE_OF:
        return is_number && number.sign > 0 ? NULL : "a positive number";
    case RX_KW_EXCLUSIVE_MINIMUM:
    case RX_KW_EXCLUSIVE_MAXIMUM:
        return is_number || rx_value_is(value, RX_VALUE_BOOLEAN) ? NULL : "a number";
    case RX_KW_MINIMUM:
    case RX_KW_MAXIMUM:
        return is_number ? NULL : "a number";
    default:
        return is_number && number.sign >= 0 && number.exponent >= 0 ? NULL
                                                                     : "a whole number from 0";
    }
}

/* What the value of a keyword must be and is not; NULL if it is right. */
static const char *unmet_form(const rx_schema *schema, rx_keyword keyword) {
    const rx_value *value = rx_schema_get(schema, keyword);
    bool is_list = rx_value_is(value, RX_VALUE_LIST);
    switch (keyword) {
    case RX_KW_TYPE:
        return names_types(value) ? NULL : "a type of JSON Schema, or a list of them";
    case RX_KW_CONST:
    case RX_KW_ITEMS:
        return NULL;
    case RX_KW_REQUIRED:
        return lists_names(value) ? NULL : "a list of names";
    case RX_KW_ENUM:
    case RX_KW_ALL_OF:
    case RX_KW_ANY_OF:
    case RX_KW_ONE_OF:
    case RX_KW_PREFIX_ITEMS:
        return is_list ? NULL : "a list";
    case RX_KW_REF:
    case RX_KW_DYNAMIC_REF:
    case RX_KW_RECURSIVE_REF:
    case RX_KW_PATTERN:
    case RX_KW_FORMAT:
        return rx_value_is(value, RX_VALUE_STRING) ? NULL : "a string";
    case RX_KW_UNIQUE_ITEMS:
        return rx_value_is(value, RX_VALUE_BOOLEAN) ? NULL : "true or false";
    default:
        break;
    }
    if (rx_holds_map(keyword) || keyword == RX_KW_DEPENDENT_REQUIRED) {
        return rx_value_is(value, RX_VALUE_MAP) ? NULL : "an object";
    }
    if (rx_holds_schemas(keyword)) {
        return is_list ? "a schema" : NULL;
    }
    return unmet_number(keyword, value);
}

const char *rx_unmet_form(const rx_schema *schema, rx_keyword keyword) {
    const rx_value *value = rx_schema_get(schema, keyword);
    rx_number number;
    bool is_known = !rx_value_is(value, RX_VALUE_UNKNOWN) &&
                    (!rx_value_is(value, RX_VALUE_NUMBER) || rx_number_of(value, &number));
    for (size_t i = 0; is_known && rx_value_is(value, RX_VALUE_LIST) && i < rx_value_count(value);
         i++) {
        is_known = !rx_value_is(rx_value_at(value, i), RX_VALUE_UNKNOWN);
    }
    return is_known ? unmet_form(schema, keyword) : NULL;
}

static void check_pattern(walk *w, const rx_value *pattern) {
    const rx_dialect *source = w->in->query->source;
    const rx_model *model =
        rx_inspect_pattern(w->in, source, RX_CONTEXT_SCHEMA, rx_value_text(pattern));
    if (model->status == RX_MODEL_REFUSED) {
        note(w, pattern, true,
             rx_format(w->in->arena, "this pattern is not valid in %s: %s", source->info.title,
                       model->reason));
    }
}

static void check_entry(walk *w, const rx_schema *schema, rx_keyword keyword, size_t index) {
    const rx_value *map = rx_schema_get(schema, keyword);
    const rx_value *key = rx_value_key_at(map, index);
    const rx_value *value = rx_value_at(map, index);
    if (keyword != RX_KW_PROPERTIES &&
        rx_member_named(&w->in->graph->lookup, map, rx_value_text(key)) != value) {
        note(w, key, false, "this name comes twice");
    }
    if (keyword == RX_KW_PATTERN_PROPERTIES) {
        check_pattern(w, key);
    }
    if (keyword != RX_KW_DEPENDENT_REQUIRED &&
        (keyword != RX_KW_DEPENDENCIES || !rx_value_is(value, RX_VALUE_LIST))) {
        add_schema(w, rx_subschema(schema, value));
    } else if (!lists_names(value)) {
        note(w, key, true, "this must have a list of names");
    }
}

static void check_keyword(walk *w, const rx_schema *schema, rx_keyword keyword) {
    const rx_value *key = rx_schema_key(schema, keyword);
    const rx_value *value = rx_schema_get(schema, keyword);
    const char *form = unmet_form(schema, keyword);
    if (form) {
        note(w, key, true,
             rx_format(w->in->arena, "'%s' must be %s", rx_keywords[keyword].name, form));
    } else if (keyword == RX_KW_PATTERN) {
        check_pattern(w, value);
    } else if (keyword == RX_KW_REF && rx_schema_target(schema)) {
        add_schema(w, rx_schema_target(schema));
        if (rx_schema_link(schema, keyword).is_ambiguous) {
            note(w, key, false, "several schemas have this name");
        }
    } else if (rx_holds_map(keyword) || keyword == RX_KW_DEPENDENT_REQUIRED) {
        for (size_t i = 0; i < rx_value_count(value); i++) {
            check_entry(w, schema, keyword, i);
        }
    } else if (rx_holds_schemas(keyword) && rx_schema_child(schema, keyword)) {
        add_schema(w, rx_schema_child(schema, keyword));
    } else if (rx_holds_schemas(keyword)) {
        for (size_t i = 0; i < rx_value_count(value); i++) {
            add_schema(w, rx_schema_at(schema, keyword, i));
        }
    }
    if (keyword == RX_KW_PREFIX_ITEMS &&
        (schema->resource->draft == RX_DRAFT_2019 ||
         rx_value_is(rx_schema_get(schema, RX_KW_ITEMS), RX_VALUE_LIST))) {
        note(w, key, false, "this mixes the tuples of two drafts");
    }
}

/* A tool or a request would pass for a schema that allows everything. */
static void check_root(walk *w, const rx_schema *root) {
    const rx_value *draft = rx_schema_get(root, RX_KW_SCHEMA);
    if (draft && rx_text_contains(rx_value_text(draft), "draft-03")) {
        w->found = (rx_malformation){"draft 3 is not understood", draft, false};
        return;
    }
    for (size_t i = 0; rx_allows_anything(root) && i < rx_value_count(root->value); i++) {
        rx_text name = rx_value_name_at(root->value, i);
        if (!rx_keyword_named(name) && !rx_text_starts_with(name, "x-") &&
            rx_value_count(rx_value_at(root->value, i))) {
            note(w, rx_value_key_at(root->value, i), true,
                 "this is no keyword, and none stands beside it; give the schema alone");
        }
    }
    add_schema(w, root);
}

rx_malformation rx_find_malformation(rx_inspection *inspection, const rx_schema *root) {
    rx_arena scratch = {0};
    walk w = {.in = inspection, .seen = {.arena = &scratch}};
    check_root(&w, root);
    for (size_t next = 0; next < w.waiting.count && !w.found.is_invalid; next++) {
        const rx_schema *schema = w.waiting.items[next];
        for (size_t i = 0; i < schema->count; i++) {
            if (rx_keyword_counts(inspection, schema, schema->members[i].keyword)) {
                check_keyword(&w, schema, schema->members[i].keyword);
            }
        }
    }
    rx_arena_free(&scratch);
    return w.found;
}
