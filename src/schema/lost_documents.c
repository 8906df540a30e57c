/* Finds valid values that a backend cannot emit. Each is made up for one limit of the backend, and
 * counts only once the validator takes it and the model of the backend does not. */
#include "base/limits.h"
#include "base/memory.h"
#include "schema/example_document.h"
#include "schema/place.h"

/* With more digits before its decimals, a witness would not survive a parser's doubles. */
enum { MOST_DIGITS = 8 };
enum { MOST_BASES = 12, MOST_NAMES = 200, MOST_CONTEXT_STEPS = 1000000 };

typedef enum {
    OTHER_MEMBER,
    ORDER,
    OTHER_ITEM,
    SHORT_TUPLE,
    LONG_ARRAY,
    DECIMALS,
    SPELLING,
    KINDS
} loss_kind;

typedef struct {
    rx_walk *walk;
    rx_inspection *in;
    const rx_place *place;
    const rx_schema *schema;
    const rx_treatment *treatment;
    bool is_at_root;
} site;

/* A sibling branch may emit what this schema does not, and the schemas around may forbid it. To ask
 * them for each of very many branches would take quadratic time, so past a limit they are left out.
 */
static const rx_schema *context_of(const site *s) {
    return s->walk->context_steps < MOST_CONTEXT_STEPS ? rx_top_of(s->place)->schema : s->schema;
}

/* Call it after a question about `schema`. */
static void count_steps(const site *s, const rx_inspection *in, const rx_schema *schema) {
    s->walk->context_steps += schema == s->schema ? 0 : RX_MAX_INSTANCE_STEPS - in->steps;
}

static rx_answer emitted_by(const site *s, rx_inspection *in, const rx_schema *schema,
                            const rx_value *value) {
    in->heeds_order = in->heeds_spelling = true;
    in->is_at_root = s->is_at_root;
    rx_answer answer = rx_is_emitted(rx_inspection_begin(in, 0), schema, value);
    in->heeds_order = in->heeds_spelling = in->is_at_root = false;
    count_steps(s, in, schema);
    return answer;
}

static bool is_lost_under(const site *s, const rx_schema *schema, const rx_value *value) {
    bool is_valid = rx_is_valid(rx_inspection_begin(s->in, 0), schema, value) == RX_YES;
    count_steps(s, s->in, schema);
    return is_valid && emitted_by(s, s->in, schema, value) == RX_NO;
}

static bool is_lost(const site *s, const rx_value *value) {
    const rx_schema *context = context_of(s);
    return value && is_lost_under(s, s->schema, value) &&
           (context == s->schema || is_lost_under(s, context, value));
}

static const rx_value *if_lost(const site *s, const rx_value *value) {
    return is_lost(s, value) ? value : NULL;
}

static const char *sample_text(const site *s, const rx_schema *schema) {
    rx_inspection_begin(s->in, 0);
    return rx_schema_is_object(schema) ? rx_instance_text(s->in, rx_sample_of(s->in, schema)) : "0";
}

static const rx_value *required_members(const site *s, const rx_schema *schema) {
    return rx_object_with(rx_inspection_begin(s->in, 0), schema, (rx_text){0}, NULL);
}

static void say(const site *s, rx_keyword keyword, rx_severity severity, const char *effect,
                const char *reason, const rx_value *witness) {
    rx_note_remark(s->walk, s->place, rx_schema_key(s->schema, keyword),
                   (rx_remark){RX_RULE_LOST_DOCUMENT, RX_STATUS_NARROWED, severity, effect, reason,
                               .kind = RX_WITNESS_LOST, .witness = rx_instance_text(s->in, witness),
                               .is_routine = true});
}

static rx_values objects_to_extend(const site *s) {
    rx_values objects = {0};
    rx_values all = rx_instances_for(rx_inspection_begin(s->in, 0), s->schema,
                                     &(rx_treatment){.types = RX_TYPE_OBJECT});
    for (size_t i = 0; i < all.count; i++) {
        bool is_wanted = objects.count < MOST_BASES && rx_value_is(all.items[i], RX_VALUE_MAP);
        if (is_wanted &&
            rx_is_valid(rx_inspection_begin(s->in, 0), s->schema, all.items[i]) == RX_YES) {
            RX_PUSH(s->in->arena, objects, all.items[i]);
        }
    }
    return objects;
}

/* The members of `first`, and those of `second` that it lacks. */
static const rx_value *joined(rx_inspection *in, const rx_value *first, const rx_value *second) {
    for (size_t i = 0; first && second && i < rx_value_count(second); i++) {
        rx_text name = rx_value_name_at(second, i);
        if (!rx_value_get(first, rx_text_copy(in->arena, name).data)) {
            first = rx_with_member(in, first, name, rx_instance_text(in, rx_value_at(second, i)));
        }
    }
    return second ? first : NULL;
}

/* Whether it reported that the member, which `owner` describes by `described`, cannot appear. */
static bool check_member(const site *s, const rx_schema *owner, rx_text name,
                         const rx_schema *described) {
    const rx_schema *context = context_of(s);
    bool may_appear =
        !name.data || rx_may_have_member(rx_inspection_begin(s->in, 0), context, name);
    count_steps(s, s->in, name.data ? context : s->schema);
    if (may_appear) {
        return false;
    }
    const char *value = sample_text(s, described);
    const rx_value *own = value ? rx_object_with(s->in, owner, name, value) : NULL;
    const rx_value *witness = if_lost(s, joined(s->in, required_members(s, s->schema), own));
    rx_values bases = witness || !own ? (rx_values){0} : objects_to_extend(s);
    for (size_t i = 0; !witness && i < bases.count; i++) {
        witness = if_lost(s, joined(s->in, bases.items[i], own));
    }
    if (witness) {
        say(s, RX_KW_NONE, RX_SEVERITY_WARNING,
            rx_format(s->in->arena, "can never emit the member '%.*s'", RX_TEXT_ARGS(name)),
            "it does not read the keyword that describes this member, and emits no others",
            witness);
    }
    return witness;
}

static bool drops_a_description(const site *s) {
    for (size_t i = 0; i < s->schema->count; i++) {
        rx_keyword keyword = s->schema->members[i].keyword;
        if (RX_KEYWORD_IS_ANY(keyword, RX_KW_PROPERTIES, RX_KW_PATTERN_PROPERTIES, RX_KW_REF,
                              RX_KW_ALL_OF, RX_KW_ANY_OF, RX_KW_ONE_OF) &&
            !rx_enforced_value(s->treatment, s->schema, keyword)) {
            return true;
        }
    }
    return false;
}

static bool check_described_members(const site *s) {
    rx_schemas owners = {0};
    size_t tried = 0;
    if (rx_declared_types(s->schema) & RX_TYPE_OBJECT && drops_a_description(s)) {
        RX_PUSH(s->in->arena, owners, s->schema);
        owners = rx_schemas_in_place(s->in, owners, NULL);
    }
    for (size_t i = 0; i < 2 * owners.count; i++) {
        const rx_schema *owner = owners.items[i / 2];
        rx_keyword keyword = i % 2 ? RX_KW_PATTERN_PROPERTIES : RX_KW_PROPERTIES;
        bool is_read = owner == s->schema && rx_enforced_value(s->treatment, owner, keyword);
        size_t count = !is_read && rx_keyword_counts(s->in, owner, keyword)
                           ? rx_schema_count(owner, keyword)
                           : 0;
        for (size_t j = 0; j < count && tried++ < MOST_NAMES; j++) {
            rx_text name = rx_schema_name_at(owner, keyword, j);
            if (check_member(s, owner, i % 2 ? rx_text_matching(s->in, name, 1) : name,
                             rx_schema_at(owner, keyword, j))) {
                return true;
            }
        }
    }
    return false;
}

static const rx_value *with_other_member(const site *s) {
    static const char *const names[] = {"other", "a", "0", "?"};
    const rx_schema *others = rx_schema_child(s->schema, RX_KW_ADDITIONAL_PROPERTIES);
    const rx_value *base = required_members(s, s->schema);
    const rx_value *found = NULL;
    for (size_t i = 0; !found && i < RX_COUNT(names); i++) {
        if (!rx_schema_named(s->schema, RX_KW_PROPERTIES, rx_text_of(names[i]))) {
            found = if_lost(
                s, rx_with_member(s->in, base, rx_text_of(names[i]), sample_text(s, others)));
        }
    }
    return found;
}

/* The first two members that can be had, swapped, and then the required ones. */
static const rx_value *out_of_order(const site *s) {
    const rx_value *pair = rx_instance_of(s->in, "{}");
    for (size_t i = 0; pair && rx_value_count(pair) < 2 && i < MOST_BASES &&
                       i < rx_schema_count(s->schema, RX_KW_PROPERTIES);
         i++) {
        const rx_schema *member = rx_schema_at(s->schema, RX_KW_PROPERTIES, i);
        const rx_value *one = rx_with_member(
            s->in, rx_instance_of(s->in, "{}"), rx_schema_name_at(s->schema, RX_KW_PROPERTIES, i),
            rx_schema_is_false(member) ? NULL : sample_text(s, member));
        pair = one ? joined(s->in, one, pair) : pair;
    }
    const rx_value *found = if_lost(s, joined(s->in, pair, required_members(s, s->schema)));
    if (found || !pair || rx_value_count(pair) != 1) {
        return found;
    }
    const rx_schema *others = rx_schema_child(s->schema, RX_KW_ADDITIONAL_PROPERTIES);
    const rx_value *first = rx_with_member(s->in, rx_instance_of(s->in, "{}"), rx_text_of("other"),
                                           sample_text(s, others));
    return s->treatment->closed ? NULL : if_lost(s, joined(s->in, first, pair));
}

static const rx_value *array_of(const site *s, size_t count) {
    const char *item = sample_text(s, rx_schema_child(s->schema, RX_KW_ITEMS));
    return if_lost(s, rx_array_of(s->in, s->schema, item, count));
}

/* A valid number of the schema, with `ending` written after it. */
static const rx_value *number_with(const site *s, const char *ending) {
    rx_values tried = rx_instances_for(rx_inspection_begin(s->in, 0), s->schema, s->treatment);
    const rx_value *found = NULL;
    for (size_t i = 0; !found && i < tried.count; i++) {
        rx_text text = rx_value_text(tried.items[i]);
        if (rx_value_is(tried.items[i], RX_VALUE_NUMBER) && text.length <= MOST_DIGITS &&
            !rx_text_is(text, "-0")) {
            const char *rest = ending + (*ending == '.' && rx_text_find(text, ".") < text.length);
            found = if_lost(s, rx_instance_of(s->in, rx_format(s->in->arena, "%.*s%s",
                                                               RX_TEXT_ARGS(text), rest)));
        }
    }
    return found;
}

static bool has_limit(const rx_inspection *in, const rx_schema *schema, const rx_treatment *t,
                      loss_kind kind) {
    bool is_object = t->types == RX_TYPE_OBJECT;
    bool is_array = t->types == RX_TYPE_ARRAY;
    switch (kind) {
    case OTHER_MEMBER:
        return is_object && t->closed &&
               !rx_schema_is_false(rx_schema_child(schema, RX_KW_ADDITIONAL_PROPERTIES));
    case ORDER:
        return is_object && in->rules->member_order &&
               rx_enforced_value(t, schema, RX_KW_PROPERTIES);
    case OTHER_ITEM:
        return is_array && t->closed && !rx_has_further_items(t, schema);
    case SHORT_TUPLE:
        return is_array && t->whole_tuple && rx_tuple_length(t, schema);
    case LONG_ARRAY:
        return is_array && rx_max_items(t) != UINT32_MAX;
    case DECIMALS:
        return t->types == RX_TYPE_NUMBER && rx_max_decimals(in, t) != UINT32_MAX;
    default:
        return t->plain_numbers;
    }
}

typedef struct {
    const rx_value *witness; /* may be NULL */
    const char *reason;
    rx_keyword keyword;
    bool is_total; /* nothing is left but an empty object or array, or the integers */
} loss;

static loss find_loss(const site *s, loss_kind kind) {
    size_t tuple = s->treatment->whole_tuple ? rx_tuple_length(s->treatment, s->schema)
                                             : rx_schema_count(s->schema, RX_KW_PREFIX_ITEMS);
    s->in->is_at_root = s->is_at_root;
    uint32_t decimals = rx_max_decimals(s->in, s->treatment);
    s->in->is_at_root = false;
    switch (kind) {
    case OTHER_MEMBER: {
        /* At the root, that is how a tool says that it has no parameters. */
        bool is_declared = s->is_at_root && rx_schema_get(s->schema, RX_KW_PROPERTIES) &&
                           !rx_schema_get(s->schema, RX_KW_ADDITIONAL_PROPERTIES);
        is_declared |= rx_schema_count(s->schema, RX_KW_PROPERTIES) ||
                       rx_schema_count(s->schema, RX_KW_PATTERN_PROPERTIES);
        return (loss){with_other_member(s), "it emits only the members that the schema describes",
                      RX_KW_NONE, !is_declared};
    }
    case ORDER:
        return (loss){out_of_order(s),
                      s->in->rules->member_order == RX_ORDER_DECLARED
                          ? "it emits the declared members first, and in their order"
                          : "it emits the required members first, and each kind in its order",
                      RX_KW_PROPERTIES, false};
    case OTHER_ITEM:
        return (loss){array_of(s, tuple + 1), "it emits only the items that the schema describes",
                      RX_KW_NONE, !tuple};
    case SHORT_TUPLE:
        return (loss){array_of(s, tuple - 1), "it always emits all the items of a tuple",
                      RX_KW_PREFIX_ITEMS, false};
    case LONG_ARRAY:
        return (loss){array_of(s, (size_t)rx_max_items(s->treatment) + 1),
                      rx_format(s->in->arena, "without 'maxItems' it emits at most %u items",
                                rx_max_items(s->treatment)),
                      RX_KW_NONE, false};
    case DECIMALS:
        return (loss){
            number_with(s, rx_format(s->in->arena, ".%0*d", (int)decimals + 1, 5)),
            decimals ? rx_format(s->in->arena, "such a number has at most %u decimals", decimals)
                     : "it stops once the whole document is an integer",
            RX_KW_NONE, !decimals};
    default:
        return (loss){number_with(s, s->treatment->types == RX_TYPE_INTEGER ? ".0" : "e0"),
                      "it has only the plainest spelling of such a number", RX_KW_TYPE, false};
    }
}

/* Whether the source has the same limit on some reading of the schema. */
static bool was_limited(const site *s, loss_kind kind) {
    rx_inspection *before = s->walk->before;
    rx_arena scratch = {0};
    rx_treatments treatments = rx_treat(before, &scratch, s->schema, NULL);
    bool found = false;
    before->is_at_root = s->is_at_root;
    for (size_t i = 0; i < treatments.count; i++) {
        found |= has_limit(before, s->schema, &treatments.items[i], kind);
    }
    rx_arena_free(&scratch);
    return found;
}

/* A large or intricate object has no witness, though nothing in it forbids the loss. */
static bool is_plainly_lost(const site *s, loss_kind kind) {
    size_t declared = rx_schema_count(s->schema, RX_KW_PROPERTIES);
    bool is_plain = !rx_schema_get(s->schema, RX_KW_MAX_PROPERTIES) &&
                    !rx_schema_get(s->schema, RX_KW_PROPERTY_NAMES) &&
                    !rx_schema_get(s->schema, RX_KW_UNEVALUATED_PROPERTIES) &&
                    !rx_value_is(rx_schema_get(s->schema, RX_KW_PROPERTIES), RX_VALUE_UNKNOWN);
    if (!is_plain || !declared || kind > ORDER || (kind == ORDER && declared < 2)) {
        return false;
    }
    const rx_value *base = required_members(s, s->schema);
    return !base || rx_is_valid(s->in, s->schema, base) != RX_YES;
}

static void check_limit(const site *s, loss_kind kind) {
    rx_walk *walk = s->walk;
    bool is_bare = kind == DECIMALS ? s->is_at_root
                   : kind == OTHER_ITEM
                       ? !rx_schema_get(s->schema, RX_KW_PREFIX_ITEMS)
                       : kind == OTHER_MEMBER && !rx_schema_count(s->schema, RX_KW_PROPERTIES);
    bool may_be_new = walk->before && kind != SPELLING && !(walk->losses_warned >> kind & 1) &&
                      !was_limited(s, kind);
    if (walk->has_loss_note && !is_bare && !may_be_new) {
        return;
    }
    loss found = find_loss(s, kind);
    if (!found.witness && !is_plainly_lost(s, kind)) {
        return;
    }
    const char *effect = "cannot emit some documents that the schema allows";
    if (found.witness && found.is_total) {
        say(s, found.keyword, RX_SEVERITY_WARNING,
            kind == DECIMALS ? "can emit only integers here"
                             : rx_format(s->in->arena, "can emit only %s here",
                                         kind == OTHER_ITEM ? "[]" : "{}"),
            found.reason, found.witness);
    } else if (may_be_new && (!found.witness ||
                              emitted_by(s, walk->before, context_of(s), found.witness) != RX_NO)) {
        walk->losses_warned |= 1U << kind;
        say(s, found.keyword, RX_SEVERITY_WARNING,
            rx_format(s->in->arena, "cannot emit some documents that %s could",
                      walk->before->target->info.title),
            found.reason, found.witness);
    } else if (!walk->has_loss_note) {
        walk->has_loss_note = true;
        say(s, found.keyword, RX_SEVERITY_NOTE, effect, found.reason, found.witness);
    }
}

void rx_find_lost_documents(rx_walk *walk, const rx_place *place, const rx_treatment *treatment) {
    site s = {walk, &walk->inspection, place, place->schema, treatment, !rx_top_of(place)->caller};
    s.in->is_at_root = false;
    bool has_lost_member = check_described_members(&s);
    if (!(treatment->types & (RX_TYPE_NUMBER | RX_TYPE_ARRAY | RX_TYPE_OBJECT)) &&
        !treatment->plain_numbers) {
        return;
    }
    for (loss_kind kind = has_lost_member ? ORDER : OTHER_MEMBER; kind < KINDS; kind++) {
        s.in->is_at_root = s.is_at_root;
        if (has_limit(s.in, s.schema, treatment, kind)) {
            s.in->is_at_root = false;
            check_limit(&s, kind);
        }
    }
}
