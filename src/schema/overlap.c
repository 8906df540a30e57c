/* Proves that no value meets two branches of a oneOf: by their types, by their constants, or by a
 * required member whose schemas are disjoint in turn. */
#include "base/limits.h"
#include "schema/inspection.h"

enum { STEPS_PER_PAIR = 100 };

/* One way to meet some schemas, with every choice among their branches made. */
typedef struct {
    rx_types types;
    const rx_value *constant; /* may be NULL */
    rx_values schemas;        /* whose keywords for objects apply */
} form;

typedef RX_VECTOR(form) forms;

typedef struct {
    rx_inspection *in;
    rx_arena arena;
    bool as_backend;
    bool failed; /* something could not be followed, so nothing is proved */
} proof;

static forms narrow(proof *p, forms before, const rx_value *schema, bool skips_one_of);

static void add_form(proof *p, forms *list, form next) {
    p->failed |= list->count == RX_MAX_SCHEMA_FORMS;
    if (next.types && !p->failed) {
        next.schemas.capacity = next.schemas.count;
        RX_PUSH(&p->arena, *list, next);
    }
}

static void add_constant(proof *p, forms *list, form base, const rx_value *constant) {
    if (!base.constant || rx_values_equal(p->in, constant, base.constant)) {
        base.types &= rx_type_of(constant);
        base.constant = constant;
        add_form(p, list, base);
    }
}

static forms narrow_locally(proof *p, forms before, const rx_value *schema) {
    const rx_value *constant = p->in->draft > RX_DRAFT_4 || rx_value_get(schema, "type")
                                   ? rx_value_get(schema, "const")
                                   : NULL;
    const rx_value *listed = constant ? NULL : rx_value_get(schema, "enum");
    forms after = {0};
    for (size_t i = 0; i < before.count; i++) {
        form next = before.items[i];
        next.types &= rx_declared_types(schema);
        RX_PUSH(&p->arena, next.schemas, schema);
        for (size_t j = 0; listed && j < rx_value_count(listed); j++) {
            add_constant(p, &after, next, rx_value_at(listed, j));
        }
        if (constant) {
            add_constant(p, &after, next, constant);
        } else if (!listed) {
            add_form(p, &after, next);
        }
    }
    return after;
}

static forms narrow_by_choice(proof *p, forms before, const rx_value *branches) {
    forms after = {0};
    for (size_t i = 0; branches && i < rx_value_count(branches); i++) {
        forms some = narrow(p, before, rx_value_at(branches, i), false);
        for (size_t j = 0; j < some.count; j++) {
            add_form(p, &after, some.items[j]);
        }
    }
    return branches ? after : before;
}

static forms narrow(proof *p, forms before, const rx_value *schema, bool skips_one_of) {
    if (rx_value_is(schema, RX_VALUE_BOOLEAN)) {
        return rx_value_is_true(schema) ? before : (forms){0};
    }
    if (p->failed || !rx_value_is(schema, RX_VALUE_MAP) || !rx_inspection_enter(p->in)) {
        p->failed = true;
        return before;
    }
    forms after = narrow_locally(p, before, schema);
    const rx_value *reference = rx_value_get(schema, "$ref");
    const rx_value *all = rx_value_get(schema, "allOf");
    after = reference ? narrow(p, after, rx_follow(p->in, reference).schema, false) : after;
    for (size_t i = 0; all && i < rx_value_count(all); i++) {
        after = narrow(p, after, rx_value_at(all, i), false);
    }
    after = narrow_by_choice(p, after, rx_value_get(schema, "anyOf"));
    after = narrow_by_choice(p, after, skips_one_of ? NULL : rx_value_get(schema, "oneOf"));
    p->in->depth--;
    return after;
}

/* The backend looks behind a reference only when it has to merge it with something. */
static bool stays_a_reference(const proof *p, const rx_value *schema) {
    const rx_value *any = rx_value_get(schema, "anyOf");
    const rx_value *all = rx_value_get(schema, "allOf");
    const rx_value *branches = any ? any : rx_value_get(schema, "oneOf");
    branches = all && rx_value_count(all) == 1 ? all : branches;
    bool found = rx_value_get(schema, "$ref") != NULL;
    for (size_t i = 0; !found && branches && i < rx_value_count(branches); i++) {
        found = rx_value_get(rx_value_at(branches, i), "$ref") &&
                rx_count_merged(p->in, rx_value_at(branches, i)) == 1;
    }
    return found && rx_count_merged(p->in, schema) == 1;
}

static forms any_form(proof *p) {
    forms all = {0};
    add_form(p, &all, (form){.types = RX_TYPE_ANY});
    return all;
}

static forms forms_of_member(proof *p, const form *owner, const char *name) {
    forms found = any_form(p);
    size_t sources = 0;
    bool is_reference = false;
    for (size_t i = 0; i < owner->schemas.count; i++) {
        const rx_value *schema = owner->schemas.items[i];
        const rx_value *member = rx_value_get(rx_value_get(schema, "properties"), name);
        if (!member && !rx_value_get(schema, "patternProperties")) {
            member = rx_value_get(schema, "additionalProperties");
        }
        if (member && rx_count_merged(p->in, member) > 0) {
            sources++;
            is_reference = stays_a_reference(p, member);
            found = narrow(p, found, member, false);
        }
    }
    return p->as_backend && sources == 1 && is_reference ? any_form(p) : found;
}

static bool are_disjoint(proof *p, forms a, forms b);

static bool differ_in_a_member(proof *p, const form *a, const form *b) {
    for (size_t side = 0; side < 2; side++) {
        rx_values schemas = side ? b->schemas : a->schemas;
        for (size_t i = 0; i < schemas.count; i++) {
            const rx_value *names = rx_value_get(schemas.items[i], "required");
            for (size_t j = 0; rx_value_is(names, RX_VALUE_LIST) && j < rx_value_count(names);
                 j++) {
                const char *name =
                    rx_text_copy(&p->arena, rx_value_text(rx_value_at(names, j))).data;
                bool had_failed = p->failed;
                if (are_disjoint(p, forms_of_member(p, a, name), forms_of_member(p, b, name))) {
                    return true;
                }
                p->failed = had_failed;
            }
        }
    }
    return false;
}

static bool is_plain_literal(const form *f) {
    for (size_t i = 0; i < f->schemas.count; i++) {
        if (rx_value_get(f->schemas.items[i], "pattern") ||
            rx_value_get(f->schemas.items[i], "format")) {
            return false;
        }
    }
    return f->types & (RX_TYPE_STRING | RX_TYPE_BOOLEAN);
}

static bool forms_are_disjoint(proof *p, const form *a, const form *b) {
    rx_types shared = a->types & b->types;
    if (p->as_backend && a->types & RX_TYPE_NUMBER && b->types & RX_TYPE_NUMBER) {
        return false;
    }
    if (a->constant && b->constant && shared) {
        return (!p->as_backend || (is_plain_literal(a) && is_plain_literal(b))) &&
               !rx_values_equal(p->in, a->constant, b->constant);
    }
    return !shared || (shared == RX_TYPE_OBJECT && differ_in_a_member(p, a, b));
}

static bool are_disjoint(proof *p, forms a, forms b) {
    if (p->failed || !rx_inspection_enter(p->in)) {
        return false;
    }
    bool disjoint = true;
    for (size_t i = 0; disjoint && i < a.count; i++) {
        for (size_t j = 0; disjoint && j < b.count; j++) {
            disjoint = forms_are_disjoint(p, &a.items[i], &b.items[j]);
        }
    }
    p->in->depth--;
    return disjoint;
}

bool rx_branches_are_disjoint(rx_inspection *inspection, const rx_value *schema, rx_values context,
                              bool as_backend) {
    proof p = {.in = inspection, .as_backend = as_backend};
    const rx_value *branches = rx_value_get(schema, "oneOf");
    size_t count = rx_value_count(branches);
    bool stands_alone = rx_count_merged(inspection, schema) == 1;
    forms base = narrow(&p, any_form(&p), schema, true);
    for (size_t i = 0; i < context.count; i++) {
        base = narrow_locally(&p, base, context.items[i]);
        stands_alone &= rx_count_merged(inspection, context.items[i]) == 1;
    }
    forms *each = RX_NEW_ARRAY(&p.arena, forms, count);
    bool disjoint = true;
    for (size_t i = 0; disjoint && i < count; i++) {
        const rx_value *branch = rx_value_at(branches, i);
        each[i] = as_backend && stands_alone && stays_a_reference(&p, branch)
                      ? any_form(&p)
                      : narrow(&p, base, branch, false);
        for (size_t j = 0; disjoint && j < i; j++) {
            disjoint = are_disjoint(&p, each[j], each[i]);
        }
    }
    rx_arena_free(&p.arena);
    return disjoint;
}

bool rx_is_contradictory(rx_inspection *inspection, const rx_value *schema) {
    proof p = {.in = inspection};
    bool is_empty = narrow(&p, any_form(&p), schema, false).count == 0 && !p.failed;
    rx_arena_free(&p.arena);
    return is_empty && inspection->steps > 0;
}

bool rx_patterns_overlap(rx_inspection *inspection, const rx_value *map, rx_text pair[2]) {
    rx_pool *pool = &inspection->pool;
    uint64_t stop = pool->work + RX_MAX_PROOF_STEPS;
    for (size_t i = 1; rx_value_is(map, RX_VALUE_MAP) && i < rx_value_count(map); i++) {
        for (size_t j = 0; j < i && pool->work < stop; j++) {
            pair[0] = rx_value_text(rx_value_key_at(map, j));
            pair[1] = rx_value_text(rx_value_key_at(map, i));
            const rx_term *a = rx_pattern_values(inspection, inspection->target, pair[0]);
            const rx_term *b = rx_pattern_values(inspection, inspection->target, pair[1]);
            pool->work += STEPS_PER_PAIR;
            if (a && b &&
                rx_search(pool, rx_term_and(pool, a, b), pool->nothing, RX_ALL_CHARACTERS,
                          RX_MAX_BLAME_STEPS)
                        .outcome == RX_FOUND) {
                return true;
            }
        }
    }
    return false;
}
