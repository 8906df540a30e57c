/* The members of `$defs`. Each is built once for a file, from a queue, so that a long chain of
 * classes needs no deep stack. */
#include <stdlib.h>

#include "base/buffer.h"
#include "base/limits.h"
#include "extract/pydantic/builder.h"

/* A generic class that refers to itself with other arguments has no end of definitions. */
enum { STEPS_FOR_A_GENERIC = 20 };

void rx_py_doubt(rx_py_builder *b, rx_code_place place) {
    b->current->doubt = b->current->doubt.in ? b->current->doubt : place;
}

unsigned rx_py_package_version(rx_py_builder *b, const char *package) {
    enum { MINORS = 100 };
    const rx_code_file *code = b->reading->code;
    rx_code_base *base = code->base;
    rx_text key = rx_memo_key(b->arena, package, rx_directory_of(rx_text_of(code->path)));
    unsigned *number = rx_text_map_get(&base->memo, key);
    if (!number) {
        const char *found =
            base->python_version ? base->python_version(base->context, code->path, package) : NULL;
        rx_text version = rx_text_of(found ? found : "");
        size_t at = 0;
        number = RX_NEW(&base->arena, unsigned);
        *number = MINORS * rx_take_digits(version, &at, 10, SIZE_MAX, MINORS);
        at += at < version.length;
        *number += rx_take_digits(version, &at, 10, SIZE_MAX, MINORS - 1);
        rx_text_map_put(&base->arena, &base->memo, key, number);
    }
    return *number;
}

/* A type variable that nothing binds leaves a class as it is. */
static rx_py_expressions followed(rx_py_builder *b, rx_py_expressions arguments) {
    rx_py_expressions all = {0};
    bool is_bound = false;
    for (size_t i = 0; i < arguments.count; i++) {
        rx_py_form form = rx_py_type_form_of(arguments.items[i]);
        is_bound |= !rx_text_is(form.head.known, "TypeVar") && !rx_py_is_empty(form.whole);
        RX_PUSH(b->arena, all, form.whole);
    }
    return is_bound ? all : (rx_py_expressions){0};
}

static rx_text code_of(rx_py_expression e) {
    return rx_text_in(e.m->source, rx_py_place(e).span);
}

static rx_text key_of(rx_py_builder *b, const void *defined, rx_py_expressions arguments) {
    rx_buffer key = {0};
    rx_buffer_add(&key, RX_BYTES_OF(defined));
    for (size_t i = 0; i < arguments.count; i++) {
        rx_py_expression e = arguments.items[i];
        rx_buffer_format(&key, " %p %p %.*s", (const void *)e.m,
                         e.range.end > e.range.start + 1 ? (const void *)e.arguments : NULL,
                         RX_TEXT_ARGS(code_of(e)));
    }
    return rx_buffer_finish(&key, b->arena);
}

static void name_definition(rx_py_builder *b, rx_py_definition *definition, rx_text name,
                            rx_py_expressions arguments) {
    rx_buffer title = {0};
    rx_buffer_add(&title, name);
    for (size_t i = 0; i < arguments.count; i++) {
        rx_buffer_format(&title, "%s%.*s%s", i ? ", " : "[",
                         RX_TEXT_ARGS(code_of(arguments.items[i])),
                         i + 1 < arguments.count ? "" : "]");
    }
    definition->title = rx_buffer_finish(&title, b->arena);
    char *plain = rx_arena_copy(b->arena, definition->title.data, definition->title.length + 1, 1);
    for (char *at = plain; (at = strpbrk(at, "[](), |'\"/~%#\n\r\t"));) {
        *at = '_';
    }
    definition->name = rx_text_of(plain);
    if (rx_text_map_get(&b->by_name, definition->name)) {
        definition->name = rx_text_of(rx_format(b->arena, "%s__%zu", plain, b->definitions.count));
    }
    rx_text_map_put(b->arena, &b->by_name, definition->name, definition);
    RX_PUSH(b->arena, b->definitions, definition);
}

/* NULL unless the configuration in force changes a class or an alias that has none of its own. */
static const rx_draft *lent_config(const rx_py_builder *b) {
    const char *const *name = RX_NAMES("regex_engine", "alias_generator", "extra", "str_min_length",
                                       "str_max_length", "validate_by_alias");
    while (*name && !rx_draft_get(b->config, *name)) {
        name++;
    }
    return !*name ? NULL : b->current->outer_config ? b->current->outer_config : b->config;
}

static rx_text with_config(const rx_py_builder *b, rx_text key) {
    const void *config = lent_config(b);
    rx_buffer both = {0};
    rx_buffer_add(&both, RX_BYTES_OF(config));
    rx_buffer_add(&both, key);
    return rx_buffer_finish(&both, b->arena);
}

static bool borrows_config(const rx_py_class *of) {
    return of->kind && of->kind < RX_CLASS_ENUM && !of->is_pydantic_dataclass;
}

rx_py_definition *rx_py_define_class(rx_py_builder *b, rx_py_module *m, const rx_py_scope *scope,
                                     rx_py_expressions arguments) {
    arguments = followed(b, arguments);
    rx_text key = key_of(b, scope, arguments);
    rx_py_definition *definition = rx_text_map_get(&b->by_key, key);
    if (definition && borrows_config(&definition->of_class) &&
        definition->outer_config != lent_config(b)) {
        key = with_config(b, key);
        definition = rx_text_map_get(&b->by_key, key);
    }
    if (definition) {
        return definition->name.length ? definition : NULL;
    }
    uint32_t name = rx_py_header(m, scope)->range.start + 1;
    rx_class_part part = {m, scope, rx_py_class_arguments(b->arena, m, scope, arguments)};
    definition = RX_NEW(b->arena, rx_py_definition);
    definition->place = rx_py_place((rx_py_expression){m, scope, {name, name + 1}, NULL});
    const rx_py_class *of = &definition->of_class;
    definition->of_class = rx_py_class_at(b->arena, part);
    b->values.steps += of->by_fields.count + (arguments.count ? STEPS_FOR_A_GENERIC : 0);
    rx_text_map_put(b->arena, &b->by_key, key, definition);
    if (!of->kind || of->is_pydantic_1 || rx_py_makes_own_schema(of)) {
        return NULL;
    }
    definition->outer_config = borrows_config(of) ? lent_config(b) : NULL;
    name_definition(b, definition, scope->name, arguments);
    return definition;
}

rx_py_definition *rx_py_define_alias(rx_py_builder *b, rx_text name, rx_py_expression value,
                                     rx_py_expressions arguments) {
    arguments = followed(b, arguments);
    rx_text key =
        rx_py_is_empty(value) ? name : with_config(b, key_of(b, code_of(value).data, arguments));
    rx_py_definition *definition = rx_text_map_get(&b->by_key, key);
    if (!definition) {
        definition = RX_NEW(b->arena, rx_py_definition);
        *definition = (rx_py_definition){
            .place = rx_py_place(value), .of_alias = value, .outer_config = lent_config(b)};
        rx_text_map_put(b->arena, &b->by_key, key, definition);
        name_definition(b, definition, name, arguments);
    }
    return definition;
}

rx_py_type *rx_py_reference(rx_py_builder *b, const rx_py_definition *definition,
                            rx_code_place place) {
    rx_draft *schema = rx_draft_new(b->arena, RX_VALUE_MAP, place);
    rx_buffer target = {0};
    rx_buffer_add_string(&target, RX_DEFINITIONS);
    rx_buffer_add(&target, definition->name);
    rx_draft_set(
        b->arena, schema, "$ref",
        rx_draft_scalar(b->arena, RX_VALUE_STRING, rx_buffer_finish(&target, b->arena), place));
    rx_py_type *type = rx_py_new_type(b, RX_TYPE_OF_OTHER, schema);
    type->is_reference = true;
    return type;
}

/* NULL unless `schema` refers to one. */
static rx_py_definition *target_of(const rx_py_builder *b, const rx_draft *schema) {
    const rx_draft *reference = rx_draft_get(schema, "$ref");
    return reference && rx_text_starts_with(reference->text, RX_DEFINITIONS)
               ? rx_text_map_get(&b->by_name, rx_text_slice(reference->text, strlen(RX_DEFINITIONS),
                                                            reference->text.length))
               : NULL;
}

/* Returns whether the tag of this member is known. */
static bool map_tags(rx_py_builder *b, rx_draft *mapping, const rx_draft *choice,
                     const char *name) {
    const rx_py_definition *target = target_of(b, choice);
    if (!target) {
        return true;
    }
    const rx_draft *tag = rx_draft_get(rx_draft_get(target->schema, "properties"), name);
    rx_draft *one = rx_draft_get(tag, "const");
    const rx_draft *several = rx_draft_get(tag, "enum");
    for (size_t i = 0; i < (one ? 1 : several ? several->members.count : 0); i++) {
        const rx_draft *value = one ? one : several->members.items[i].value;
        rx_draft_add(b->arena, mapping,
                     rx_draft_scalar(b->arena, RX_VALUE_STRING, value->text, mapping->place),
                     rx_draft_get(choice, "$ref"));
    }
    return target->schema->kind != RX_VALUE_UNKNOWN && !rx_draft_is(tag, RX_VALUE_UNKNOWN) &&
           (tag || !target->of_class.unseen_base.in);
}

/* Whether a backend takes a oneOf depends on the tags, so without them it is unknown. */
static void add_mapping(rx_py_builder *b, rx_draft *schema) {
    rx_draft *discriminator = rx_draft_get(schema, "discriminator");
    const rx_draft *name = rx_draft_get(discriminator, "propertyName");
    const rx_draft *choices = rx_draft_get(schema, "oneOf");
    if (!name || !choices) {
        return;
    }
    rx_draft *mapping = rx_draft_new(b->arena, RX_VALUE_MAP, name->place);
    bool is_known = true;
    for (size_t i = 0; i < choices->members.count; i++) {
        is_known &= map_tags(b, mapping, choices->members.items[i].value,
                             rx_text_copy(b->arena, name->text).data);
    }
    rx_draft_set(b->arena, discriminator, "mapping", mapping);
    if (!is_known) {
        *schema = *rx_draft_unknown(b->arena, schema->place);
    }
}

static int by_key(const void *first, const void *second) {
    rx_text a = ((const rx_draft_member *)first)->key->text;
    rx_text b = ((const rx_draft_member *)second)->key->text;
    int order = memcmp(a.data, b.data, a.length < b.length ? a.length : b.length);
    return order ? order : (a.length > b.length) - (a.length < b.length);
}

/* Most maps have two or three members, which qsort would take long over. */
static void sort_members(rx_draft *map) {
    enum { FEW = 8 };
    rx_draft_member *members = map->members.items;
    if (map->members.count > FEW) {
        qsort(members, map->members.count, sizeof *members, by_key);
        return;
    }
    for (size_t i = 1; i < map->members.count; i++) {
        rx_draft_member next = members[i];
        size_t at = i;
        for (; at && by_key(&next, &members[at - 1]) < 0; at--) {
            members[at] = members[at - 1];
        }
        members[at] = next;
    }
}

/* Pydantic sorts all maps but those of properties and defaults. */
static void sort_keys(rx_draft *draft, bool keeps_order) {
    if (draft->kind == RX_VALUE_MAP && !keeps_order) {
        sort_members(draft);
    }
    for (size_t i = 0; i < draft->members.count; i++) {
        rx_draft_member member = draft->members.items[i];
        if (member.value->members.count) {
            sort_keys(member.value, member.key && (rx_text_is(member.key->text, "properties") ||
                                                   rx_text_is(member.key->text, "default")));
        }
    }
}

static void build_all(rx_py_builder *b) {
    rx_py_definition *outer = b->current;
    size_t first = b->built;
    for (; b->built < b->definitions.count; b->built++) {
        rx_py_definition *next = b->current = b->definitions.items[b->built];
        b->config = next->outer_config;
        next->schema = b->values.steps > b->values.most_steps
                           ? rx_draft_unknown(b->arena, next->place)
                       : next->of_alias.m ? rx_py_schema_of(b, rx_py_type_of(b, next->of_alias))
                                          : rx_py_class_schema(b, next);
    }
    for (; b->tagged_unions.count; b->tagged_unions.count--) {
        add_mapping(b, b->tagged_unions.items[b->tagged_unions.count - 1]);
    }
    for (size_t i = first; i < b->built; i++) {
        sort_keys(b->definitions.items[i]->schema, false);
    }
    b->current = outer;
    b->config = NULL;
}

typedef struct {
    const rx_py_builder *b;
    rx_arena arena;
    rx_text_map seen;
    RX_VECTOR(const rx_py_definition *) all;
} reached;

static void find_references(reached *r, const rx_draft *draft) {
    const rx_py_definition *target = target_of(r->b, draft);
    if (target && rx_text_map_put(&r->arena, &r->seen, target->name, NULL)) {
        RX_PUSH(&r->arena, r->all, target);
    }
    for (size_t i = 0; i < draft->members.count; i++) {
        if (draft->members.items[i].value->members.count) {
            find_references(r, draft->members.items[i].value);
        }
    }
}

static reached reached_from(const rx_py_builder *b, const rx_draft *root) {
    reached r = {.b = b};
    find_references(&r, root);
    for (size_t i = 0; i < r.all.count; i++) {
        find_references(&r, r.all.items[i]->schema);
    }
    return r;
}

rx_draft *rx_py_finish_schema(rx_py_builder *b, rx_draft *root, rx_code_place *doubt) {
    build_all(b);
    /* A root that only refers to a class is that class, unless the class refers to itself. */
    const rx_py_definition *own = root->members.count == 1 ? target_of(b, root) : NULL;
    reached r = reached_from(b, own ? own->schema : root);
    bool is_recursive = false;
    rx_draft *definitions = rx_draft_new(b->arena, RX_VALUE_MAP, root->place);
    *doubt = own && !doubt->in ? own->doubt : *doubt;
    for (size_t i = 0; i < r.all.count; i++) {
        const rx_py_definition *next = r.all.items[i];
        is_recursive |= next == own;
        *doubt = doubt->in ? *doubt : next->doubt;
        rx_draft_add(b->arena, definitions,
                     rx_draft_scalar(b->arena, RX_VALUE_STRING, next->name, next->place),
                     next->schema);
    }
    rx_arena_free(&r.arena);
    if (!own) {
        sort_keys(root, false);
    }
    root = rx_draft_copy(b->arena, own && !is_recursive ? own->schema : root);
    if (definitions->members.count && root->kind == RX_VALUE_MAP) {
        sort_members(definitions);
        rx_draft_set(b->arena, root, "$defs", definitions);
        sort_members(root);
    }
    return root;
}
