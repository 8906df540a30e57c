/* For a service's limits on the size of a schema and on its names. */
#include <stdlib.h>

#include "adapt/service.h"
#include "schema/service_limits.h"

typedef struct {
    rx_arena *arena;
    rx_trees found;
} listing;

static void list_schemas(void *context, rx_tree *schema) {
    listing *l = context;
    RX_PUSH(l->arena, l->found, schema);
    rx_visit_inner_schemas(schema, list_schemas, l);
}

static bool remove_unused_definitions(rx_adapter *a) {
    bool has_removed = false;
    for (const char *const *key = RX_NAMES("$defs", "definitions"); *key; key++) {
        rx_tree *definitions = a->root == a->schema ? rx_tree_get(a->root, *key) : NULL;
        for (size_t i = rx_tree_count(definitions); i-- > 0;) {
            if (rx_tree_at(definitions, i)->reached_in != a->root->reached_in) {
                rx_record(a, rx_tree_at(definitions, i), RX_EDIT_PRESERVES,
                          "removed, as nothing refers to it");
                rx_tree_remove_at(definitions, i);
                has_removed = true;
            }
        }
    }
    return has_removed;
}

typedef struct {
    rx_tree *schema;
    size_t count, position;
} listed_enum;

static int by_falling_count(const void *first, const void *second) {
    const listed_enum *a = first;
    const listed_enum *b = second;
    return a->count != b->count ? (a->count < b->count) - (a->count > b->count)
                                : (a->position > b->position) - (a->position < b->position);
}

/* No less than the service counts for it. */
static size_t size_of_enum(const rx_tree *values, rx_limited what) {
    rx_buffer json = {0};
    if (what == RX_LIMIT_CHARACTERS) {
        rx_write_tree(&json, values, RX_TREE_COMPACT);
    }
    size_t size = what == RX_LIMIT_CHARACTERS ? json.length : values->members.count;
    rx_buffer_free(&json);
    return size;
}

static bool drop_largest_enums(rx_adapter *a, listing *all, rx_limited what, size_t excess) {
    RX_VECTOR(listed_enum) enums = {0};
    for (size_t i = 0; i < all->found.count && !a->options->keeps_constraints; i++) {
        rx_tree *schema = all->found.items[i];
        size_t count = rx_tree_count(rx_tree_get(schema, "enum"));
        if (!schema->guard && count > 1) {
            RX_PUSH(all->arena, enums, (listed_enum){schema, count, i});
        }
    }
    if (enums.count) {
        qsort(enums.items, enums.count, sizeof *enums.items, by_falling_count);
    }
    bool has_dropped = false;
    for (size_t i = 0, gone = 0; i < enums.count && gone < excess; i++) {
        rx_tree *schema = enums.items[i].schema;
        gone += size_of_enum(rx_tree_get(schema, "enum"), what);
        has_dropped |= rx_drop(a, &(rx_schema_fault){.schema = schema,
                                                     .keyword = rx_text_of("enum"),
                                                     .message = a->fault_message});
        /* Another keyword had to go first. */
        if (rx_tree_get(schema, "enum")) {
            break;
        }
    }
    return has_dropped;
}

/* The last members go first, as authors tend to declare the weightier ones early. */
static bool require_some(rx_adapter *a, rx_trees schemas, size_t excess) {
    size_t left = excess;
    for (size_t i = schemas.count; left && i-- > 0;) {
        rx_tree *schema = schemas.items[i];
        const rx_tree *declared = schema->guard ? NULL : rx_tree_get(schema, "properties");
        for (size_t j = rx_tree_count(declared); left && j-- > 0;) {
            rx_tree_member member = rx_tree_members(declared)[j];
            if (!rx_tree_is_false(member.value) && rx_require_member(a, schema, member.key)) {
                rx_record(a, member.value, RX_EDIT_NARROWS,
                          "is now required, as too many members are optional");
                left--;
            }
        }
    }
    return left < excess;
}

/* Keeps the first branch or type that is not null. Returns whether it had several. */
static bool keep_first_kind(rx_adapter *a, rx_tree *member, bool only_nullable) {
    const rx_tree *branches = rx_tree_get(member, "anyOf");
    const rx_tree *kinds = branches ? branches : rx_tree_get(member, "type");
    size_t first = SIZE_MAX;
    size_t count = 0;
    for (size_t i = rx_tree_count(kinds); i-- > 0;) {
        const rx_tree *kind = rx_tree_at(kinds, i);
        if (branches ? rx_types_of(kind) != RX_TYPE_NULL : !rx_text_is(kind->text, "null")) {
            first = i;
            count++;
        }
    }
    if (!count || (only_nullable && count > 1) || (!branches && kinds->members.count < 2)) {
        return false;
    }
    a->maker.cause = kinds->parts;
    rx_record(a, member, kinds->members.count == 1 ? RX_EDIT_PRESERVES : RX_EDIT_NARROWS,
              "%s, as too many members have a choice",
              kinds->members.count == 1 ? "became its one branch"
              : count == 1              ? "no longer takes null"
                                        : "keeps only its first branch or type");
    if (branches) {
        rx_tree *own = rx_constraints_of(a, member);
        rx_tree_remove(own, "anyOf");
        /* A reference beside a description would become an anyOf again. */
        rx_tree *kept = rx_conjoin(a, own, rx_tree_at(branches, first));
        rx_replace_constraints(a, member, rx_flattened(a, kept));
    } else {
        rx_tree_set(a->arena, member, "type", rx_tree_at(kinds, first));
        rx_simplify(a, member);
    }
    return true;
}

/* The inner ones go first, since to keep a branch copies it. */
static bool remove_unions(rx_adapter *a, rx_trees schemas, size_t excess, bool only_nullable) {
    size_t left = excess;
    for (size_t i = schemas.count; left && i-- > 0;) {
        const rx_tree *declared = rx_tree_get(schemas.items[i], "properties");
        for (size_t j = rx_tree_count(declared); left && j-- > 0;) {
            rx_tree *member = rx_tree_at(declared, j);
            left -= !member->guard && keep_first_kind(a, member, only_nullable);
        }
    }
    return left < excess;
}

static bool shrink(rx_adapter *a, rx_limited what, size_t excess) {
    rx_arena scratch = {0};
    listing all = {.arena = &scratch};
    list_schemas(&all, a->schema);
    bool has_shrunk = what == RX_LIMIT_ENUM_VALUES || what == RX_LIMIT_CHARACTERS
                          ? drop_largest_enums(a, &all, what, excess)
                      : what == RX_LIMIT_OPTIONAL
                          ? require_some(a, all.found, excess)
                          : what == RX_LIMIT_UNIONS && (remove_unions(a, all.found, excess, true) ||
                                                        remove_unions(a, all.found, excess, false));
    rx_arena_free(&scratch);
    return has_shrunk;
}

static rx_mending mend_sums(rx_adapter *a, const rx_limits *limits) {
    if (!rx_may_force(a, RX_STAGE_SIZE)) {
        return RX_MENDED_LATER;
    }
    if (!a->options->keeps_constraints && remove_unused_definitions(a)) {
        return RX_MENDED;
    }
    rx_schema_sums sums = rx_sum_schema(a->inspection->schema);
    for (size_t i = 0; i < limits->count; i++) {
        const rx_limit *limit = &limits->items[i];
        if (limit->of <= RX_LIMIT_DEPTH && sums.of[limit->of] > limit->max &&
            shrink(a, limit->of, sums.of[limit->of] - limit->max)) {
            return RX_MENDED;
        }
    }
    return RX_MENDED_LATER;
}

/* NULL data if none was found. */
static rx_text fitting_name(rx_adapter *a, const rx_limit *limit, const rx_tree *declared,
                            rx_text name) {
    enum { ROOM_FOR_NUMBER = 4 };
    rx_buffer stem = {0};
    for (size_t i = 0; i < name.length && i + ROOM_FOR_NUMBER < limit->max; i++) {
        rx_buffer_add_byte(&stem, name.data[i]);
        if (!rx_name_fits(limit, rx_buffer_text(&stem))) {
            stem.data[i] = '_';
        }
    }
    rx_text start = rx_buffer_finish(&stem, a->arena);
    rx_text found = start;
    for (size_t i = 2; !found.length || rx_tree_named(declared, found); i++) {
        found = rx_text_of(rx_format(a->arena, "%.*s_%zu", RX_TEXT_ARGS(start), i));
    }
    return rx_name_fits(limit, found) ? found : (rx_text){0};
}

static bool rename_members(rx_adapter *a, rx_tree *schema, const rx_limit *limit) {
    rx_tree *declared = rx_tree_get(schema, "properties");
    rx_tree *required = rx_keyword_of(a, schema, RX_KW_REQUIRED);
    bool has_renamed = false;
    for (size_t i = 0; i < rx_tree_count(declared); i++) {
        rx_text old = rx_tree_members(declared)[i].key;
        rx_text new =
            rx_name_fits(limit, old) ? (rx_text){0} : fitting_name(a, limit, declared, old);
        if (!new.data) {
            continue;
        }
        rx_tree_rename(declared, i, new);
        for (size_t j = 0; j < rx_tree_count(required); j++) {
            if (rx_text_equal(rx_tree_at(required, j)->text, old)) {
                rx_tree_rename(required, j, new);
            }
        }
        rx_record_check(a, rx_tree_at(declared, i), RX_EDIT_CHANGES,
                        rx_format(a->arena, "is now named '%.*s'", RX_TEXT_ARGS(new)),
                        rx_format(a->arena, "give the member '%.*s' its name back: '%.*s'",
                                  RX_TEXT_ARGS(new), RX_TEXT_ARGS(old)));
        has_renamed = true;
    }
    return has_renamed;
}

rx_mending rx_mend_limit(rx_adapter *a, const rx_schema_fault *fault, const rx_keyword_case *step) {
    const rx_limits *limits = &fault->service->keywords->limits;
    if (!step && !fault->keyword.length && fault->schema == a->schema) {
        return mend_sums(a, limits);
    }
    rx_mending mending = RX_NOT_ITS_FAULT;
    for (size_t i = 0; !step && rx_text_is(fault->keyword, "properties") && i < limits->count;
         i++) {
        const rx_limit *limit = &limits->items[i];
        if (limit->of == RX_LIMIT_PROPERTY_NAME ||
            (limit->of == RX_LIMIT_ROOT_PROPERTY_NAME && fault->schema == a->schema)) {
            if (rx_may_leave_check(a, RX_STAGE_SIZE) && rename_members(a, fault->schema, limit)) {
                return RX_MENDED;
            }
            mending = RX_MENDED_LATER;
        }
    }
    return mending;
}
