/* Proves that no value meets two branches of a oneOf: by their types, by their constants, or by a
 * required member whose schemas are disjoint in turn. */
#include "base/limits.h"
#include "document/number.h"
#include "schema/inspection.h"

enum { STEPS_PER_PAIR = 100 };

/* Forms share the ends of their lists. */
typedef struct schema_list {
    const rx_schema *schema;
    const struct schema_list *next;
} schema_list;

/* One way to meet some schemas, with every choice among their branches made. */
typedef struct {
    rx_types types;
    const rx_value *constant;   /* may be NULL */
    const schema_list *schemas; /* whose keywords for objects and strings apply */
} form;

typedef RX_VECTOR(form) forms;

typedef struct {
    rx_inspection *in;
    rx_arena arena;
    bool as_backend;
    bool failed; /* something could not be followed, so nothing is proved */
    rx_text tag; /* the member that last told two objects apart; NULL data if none has */
} proof;

static forms narrow(proof *p, forms before, const rx_schema *schema, bool skips_one_of);

static void add_form(proof *p, forms *list, form next) {
    p->in->is_cut_off |= list->count == RX_MAX_SCHEMA_FORMS;
    p->failed |= list->count == RX_MAX_SCHEMA_FORMS || !rx_inspection_step(p->in);
    if (next.types && !p->failed) {
        RX_PUSH(&p->arena, *list, next);
    }
}

/* Adds `base` as `constant`, or else as each of `listed`. */
static void add_constants(proof *p, forms *list, form base, const rx_value *constant,
                          const rx_value *listed) {
    for (size_t i = 0; i < (constant ? 1 : rx_value_count(listed)) && !p->failed; i++) {
        const rx_value *value = constant ? constant : rx_value_at(listed, i);
        add_form(p, list, (form){base.types & rx_type_of(value), value, base.schemas});
    }
}

/* Whether `value` equals `constant`, or else one of `listed`. A comparison that is cut off tells
 * nothing apart. */
static bool may_be_among(proof *p, const rx_value *value, const rx_value *constant,
                         const rx_value *listed) {
    bool was_cut_off = p->in->is_cut_off;
    p->in->is_cut_off = false;
    bool is_found =
        constant ? rx_values_equal(p->in, constant, value) : rx_is_in_enum(p->in, value, listed);
    is_found |= p->in->is_cut_off;
    p->in->is_cut_off |= was_cut_off;
    return is_found;
}

static bool tells_forms_apart(const rx_schema *schema) {
    return rx_schema_get(schema, RX_KW_PROPERTIES) ||
           rx_schema_get(schema, RX_KW_ADDITIONAL_PROPERTIES) ||
           rx_schema_get(schema, RX_KW_REQUIRED) || rx_schema_get(schema, RX_KW_PATTERN) ||
           rx_schema_get(schema, RX_KW_FORMAT);
}

static forms narrow_locally(proof *p, forms before, const rx_schema *schema) {
    const rx_value *constant = rx_constant_of(schema);
    const rx_value *listed = constant ? NULL : rx_schema_get(schema, RX_KW_ENUM);
    bool is_kept = tells_forms_apart(schema);
    bool narrows = is_kept || constant || listed || rx_schema_get(schema, RX_KW_TYPE);
    if (!narrows || !rx_keyword_counts(p->in, schema, RX_KW_TYPE)) {
        return before;
    }
    forms after = {0};
    for (size_t i = 0; i < before.count && !p->failed; i++) {
        form next = before.items[i];
        next.types &= rx_declared_types(schema);
        if (is_kept) {
            next.schemas = rx_arena_copy(&p->arena, &(schema_list){schema, next.schemas}, 1,
                                         sizeof(schema_list));
        }
        if (!constant && !listed) {
            add_form(p, &after, next);
        } else if (next.constant) {
            if (may_be_among(p, next.constant, constant, listed)) {
                add_form(p, &after, next);
            }
        } else {
            add_constants(p, &after, next, constant, listed);
        }
    }
    return after;
}

static forms narrow_by_choice(proof *p, forms before, const rx_schema *schema, rx_keyword keyword) {
    forms after = {0};
    for (size_t i = 0; i < rx_schema_count(schema, keyword) && !p->failed; i++) {
        forms some = narrow(p, before, rx_schema_at(schema, keyword, i), false);
        for (size_t j = 0; j < some.count; j++) {
            add_form(p, &after, some.items[j]);
        }
    }
    return rx_schema_get(schema, keyword) ? after : before;
}

static forms narrow(proof *p, forms before, const rx_schema *schema, bool skips_one_of) {
    if (rx_schema_is_true(schema) || rx_schema_is_false(schema)) {
        return rx_schema_is_true(schema) ? before : (forms){0};
    }
    if (p->failed || !rx_schema_is_object(schema) || !rx_inspection_enter(p->in)) {
        p->failed = true;
        return before;
    }
    forms after = narrow_locally(p, before, schema);
    after = rx_schema_get(schema, RX_KW_REF) ? narrow(p, after, rx_schema_target(schema), false)
                                             : after;
    if (rx_keyword_counts(p->in, schema, RX_KW_ALL_OF)) {
        for (size_t i = 0; i < rx_schema_count(schema, RX_KW_ALL_OF) && !p->failed; i++) {
            after = narrow(p, after, rx_schema_at(schema, RX_KW_ALL_OF, i), false);
        }
        after = narrow_by_choice(p, after, schema, RX_KW_ANY_OF);
        after = skips_one_of ? after : narrow_by_choice(p, after, schema, RX_KW_ONE_OF);
    }
    p->in->depth--;
    return after;
}

/* The backend looks behind a reference only when it has to merge it with something. */
static bool stays_a_reference(const proof *p, const rx_schema *schema) {
    rx_keyword list = rx_schema_get(schema, RX_KW_ANY_OF) ? RX_KW_ANY_OF : RX_KW_ONE_OF;
    list = rx_schema_count(schema, RX_KW_ALL_OF) == 1 ? RX_KW_ALL_OF : list;
    bool found = rx_schema_get(schema, RX_KW_REF) != NULL;
    for (size_t i = 0; !found && i < rx_schema_count(schema, list); i++) {
        const rx_schema *branch = rx_schema_at(schema, list, i);
        found = rx_schema_get(branch, RX_KW_REF) && rx_count_merged(p->in, branch) == 1;
    }
    return found && rx_count_merged(p->in, schema) == 1;
}

static forms any_form(proof *p) {
    forms all = {0};
    add_form(p, &all, (form){.types = RX_TYPE_ANY});
    return all;
}

static forms forms_of_member(proof *p, const form *owner, rx_text name) {
    forms found = any_form(p);
    size_t sources = 0;
    bool is_reference = false;
    for (const schema_list *at = owner->schemas; at && rx_inspection_step(p->in); at = at->next) {
        const rx_schema *schema = at->schema;
        const rx_schema *member = rx_schema_named(schema, RX_KW_PROPERTIES, name);
        if (!member && !rx_schema_get(schema, RX_KW_PATTERN_PROPERTIES)) {
            member = rx_schema_child(schema, RX_KW_ADDITIONAL_PROPERTIES);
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

static bool differ_in(proof *p, const form *a, const form *b, rx_text name) {
    bool had_failed = p->failed;
    bool differ = are_disjoint(p, forms_of_member(p, a, name), forms_of_member(p, b, name));
    p->failed = had_failed;
    p->tag = differ ? name : p->tag;
    return differ;
}

static bool differ_in_a_member(proof *p, const form *a, const form *b) {
    for (size_t side = 0; side < 2; side++) {
        for (const schema_list *at = side ? b->schemas : a->schemas; at; at = at->next) {
            const rx_value *names = rx_schema_get(at->schema, RX_KW_REQUIRED);
            for (size_t i = 0;
                 rx_value_is(names, RX_VALUE_LIST) && i < rx_value_count(names) && p->in->steps;
                 i++) {
                if (differ_in(p, a, b, rx_value_text(rx_value_at(names, i)))) {
                    return true;
                }
            }
        }
    }
    return false;
}

static bool is_plain_literal(const form *f) {
    for (const schema_list *at = f->schemas; at; at = at->next) {
        if (rx_schema_get(at->schema, RX_KW_PATTERN) || rx_schema_get(at->schema, RX_KW_FORMAT)) {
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
               !may_be_among(p, a->constant, b->constant, NULL);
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
            disjoint = rx_inspection_step(p->in) && forms_are_disjoint(p, &a.items[i], &b.items[j]);
        }
    }
    p->in->depth--;
    return disjoint;
}

/* The forms of the branches so far. Those with different labels are disjoint, so that a long list
 * of constants or of tagged objects is not compared pair by pair. */
typedef struct {
    rx_text tag; /* the member by which objects are labelled; NULL data for none */
    forms all, unlabelled;
    rx_text_map labelled; /* forms by label */
} form_index;

static bool requires(const form *f, rx_text name) {
    const schema_list *at = f->schemas;
    while (at && !rx_schema_requires(at->schema, name)) {
        at = at->next;
    }
    return at != NULL;
}

/* The constants that the form, or its tag, can be. Empty unless each can serve as a label. */
static forms labels_of(proof *p, const form_index *index, form *f) {
    forms labels = {f, 1, 1};
    if (!f->constant && f->types == RX_TYPE_OBJECT && index->tag.data && requires(f, index->tag)) {
        bool had_failed = p->failed;
        labels = forms_of_member(p, f, index->tag);
        labels.count = p->failed ? 0 : labels.count;
        p->failed = had_failed;
    }
    for (size_t i = 0; i < labels.count; i++) {
        const form *label = &labels.items[i];
        rx_number number;
        bool is_fit = rx_value_is(label->constant, RX_VALUE_STRING)
                          ? !p->as_backend || is_plain_literal(label)
                          : !p->as_backend && rx_number_of(label->constant, &number);
        labels.count = is_fit ? labels.count : 0;
    }
    return labels;
}

static forms *forms_labelled(proof *p, form_index *index, const rx_value *label) {
    rx_number number;
    rx_text key =
        rx_number_of(label, &number)
            ? (rx_text){(const char *)&number, offsetof(rx_number, digits) + (size_t)number.length}
            : rx_value_text(label);
    forms *found = rx_text_map_get(&index->labelled, key);
    if (!found) {
        found = RX_NEW(&p->arena, forms);
        rx_text_map_put(&p->arena, &index->labelled, key, found);
    }
    return found;
}

static void add_to_index(proof *p, form_index *index, forms added) {
    for (size_t i = 0; i < added.count; i++) {
        forms labels = labels_of(p, index, &added.items[i]);
        RX_PUSH(&p->arena, index->all, added.items[i]);
        if (!labels.count) {
            RX_PUSH(&p->arena, index->unlabelled, added.items[i]);
        }
        for (size_t j = 0; j < labels.count; j++) {
            forms *alike = forms_labelled(p, index, labels.items[j].constant);
            RX_PUSH(&p->arena, *alike, added.items[i]);
        }
    }
}

static bool is_apart_from(proof *p, form_index *index, form *f) {
    forms one = {f, 1, 1};
    forms labels = labels_of(p, index, f);
    bool is_apart = are_disjoint(p, labels.count ? index->unlabelled : index->all, one);
    for (size_t i = 0; is_apart && i < labels.count; i++) {
        is_apart = are_disjoint(p, *forms_labelled(p, index, labels.items[i].constant), one);
    }
    return is_apart;
}

static bool is_opaque(const proof *p, const rx_schema *branch, bool stands_alone) {
    return p->as_backend && stands_alone && stays_a_reference(p, branch);
}

static bool differ_in_type(proof *p, const rx_schema *schema, bool stands_alone) {
    rx_types taken = 0;
    for (size_t i = 0; i < rx_schema_count(schema, RX_KW_ONE_OF); i++) {
        const rx_schema *branch = rx_schema_at(schema, RX_KW_ONE_OF, i);
        rx_types own = is_opaque(p, branch, stands_alone)
                           ? RX_TYPE_ANY
                           : rx_types_allowed_by(p->in, branch).possible;
        if (own & taken) {
            return false;
        }
        taken |= own | (own & RX_TYPE_NUMBER ? RX_TYPE_NUMBER : 0);
    }
    return true;
}

bool rx_branches_are_disjoint(rx_inspection *inspection, const rx_schema *schema,
                              rx_schemas context, bool as_backend) {
    proof p = {.in = inspection, .as_backend = as_backend};

    bool stands_alone = rx_count_merged(inspection, schema) == 1;
    for (size_t i = 0; i < context.count; i++) {
        stands_alone &= rx_count_merged(inspection, context.items[i]) == 1;
    }
    if (differ_in_type(&p, schema, stands_alone)) {
        return true;
    }
    rx_inspection_begin(inspection, rx_schema_count(schema, RX_KW_ONE_OF));
    forms base = narrow(&p, any_form(&p), schema, true);
    for (size_t i = 0; i < context.count; i++) {
        base = narrow_locally(&p, base, context.items[i]);
    }
    form_index index = {0};
    bool disjoint = true;
    for (size_t i = 0; disjoint && i < rx_schema_count(schema, RX_KW_ONE_OF); i++) {
        const rx_schema *branch = rx_schema_at(schema, RX_KW_ONE_OF, i);
        forms own =
            is_opaque(&p, branch, stands_alone) ? any_form(&p) : narrow(&p, base, branch, false);
        disjoint = !p.failed;
        for (size_t j = 0; disjoint && j < own.count; j++) {
            disjoint = is_apart_from(&p, &index, &own.items[j]);
        }
        if (!index.tag.data && p.tag.data) {
            forms earlier = index.all;
            index = (form_index){.tag = p.tag};
            add_to_index(&p, &index, earlier);
        }
        add_to_index(&p, &index, own);
    }
    rx_arena_free(&p.arena);
    return disjoint && inspection->steps > 0;
}

bool rx_is_contradictory(rx_inspection *inspection, const rx_schema *schema) {
    rx_inspection_begin(inspection, rx_schema_count(schema, RX_KW_ALL_OF));
    rx_allowed_types types = rx_types_allowed_by(inspection, schema);
    if (types.certain || !types.possible) {
        return !types.possible;
    }
    /* Only where constants meet constants do their values matter. */
    proof p = {.in = inspection};
    bool is_empty = narrow(&p, any_form(&p), schema, false).count == 0 && !p.failed;
    rx_arena_free(&p.arena);
    return is_empty && !inspection->is_cut_off;
}

bool rx_patterns_overlap(rx_inspection *inspection, const rx_schema *schema, rx_text pair[2]) {
    rx_pool *pool = &inspection->pool;
    uint64_t stop = pool->work + RX_MAX_PROOF_STEPS;
    for (size_t i = 1; i < rx_schema_count(schema, RX_KW_PATTERN_PROPERTIES); i++) {
        for (size_t j = 0; j < i; j++) {
            if (pool->work >= stop) {
                inspection->is_cut_off = true;
                return false;
            }
            pair[0] = rx_schema_name_at(schema, RX_KW_PATTERN_PROPERTIES, j);
            pair[1] = rx_schema_name_at(schema, RX_KW_PATTERN_PROPERTIES, i);
            const rx_term *a = rx_pattern_values(inspection, inspection->target, pair[0]);
            const rx_term *b = rx_pattern_values(inspection, inspection->target, pair[1]);
            pool->work += STEPS_PER_PAIR;
            rx_presence shared = a && b ? rx_search(pool, rx_term_and(pool, a, b), pool->nothing,
                                                    RX_ALL_CHARACTERS, RX_MAX_BLAME_STEPS)
                                              .outcome
                                        : RX_ABSENT;
            inspection->is_cut_off |= shared == RX_UNDECIDED;
            if (shared == RX_FOUND) {
                return true;
            }
        }
    }
    return false;
}
