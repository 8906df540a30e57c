#include "extract/python/imports.h"

#include "base/buffer.h"
#include "base/limits.h"
#include "extract/python/import_roots.h"

enum { MOST_PARTS = 32, MOST_STEPS = 2000 };

typedef struct {
    rx_text items[MOST_PARTS];
    size_t count;
} parts;

typedef struct {
    size_t steps, depth;
    bool has_met_current;
} search;

static void add_part(parts *all, rx_text part) {
    all->items[all->count - (all->count == MOST_PARTS)] = part;
    all->count += all->count < MOST_PARTS;
}

static bool is_built_in(rx_text name) {
    return RX_TEXT_IS_ANY(name, "str", "int", "float", "bool", "bytes", "list", "dict", "set",
                          "frozenset", "tuple", "object", "type", "complex", "classmethod",
                          "staticmethod", "property", "isinstance", "issubclass", "print", "len");
}

static bool is_known_package(rx_text package) {
    return RX_TEXT_IS_ANY(package, "typing", "pydantic", "typing_extensions", "enum", "datetime",
                          "dataclasses", "collections", "annotated_types", "uuid", "decimal",
                          "pathlib", "ipaddress", "re", "abc", "builtins", "fractions", "zoneinfo",
                          "functools", "contextlib", "math", "pydantic_core", "pydantic_settings",
                          "sqlmodel", "strenum");
}

static rx_py_target external(const parts *all) {
    rx_py_target target = {.kind = RX_PY_EXTERNAL,
                           .name = all->items[all->count - 1],
                           .package = all->items[0],
                           .known = rx_text_of("")};
    for (size_t i = 0; i < all->count; i++) {
        target.is_pydantic_1 |=
            rx_text_is(all->items[i], "pydantic_v1") ||
            (rx_text_is(all->items[i], "v1") && i == 1 && rx_text_is(target.package, "pydantic"));
    }
    if (is_known_package(target.package) && !target.is_pydantic_1) {
        target.known = target.name;
    }
    return target;
}

static rx_py_target unresolved(const parts *all) {
    return (rx_py_target){
        .name = all->items[all->count - 1], .package = rx_text_of(""), .known = rx_text_of("")};
}

static rx_py_target follow_import(search *s, rx_py_module *m, const char *path, const parts *all,
                                  size_t first);

/* `binding` is that of part `first`. */
static rx_py_target follow_binding(search *s, rx_py_module *m, const rx_py_scope *scope,
                                   rx_py_binding *binding, uint32_t token, const parts *all,
                                   size_t first) {
    const char *path = rx_py_imported_path(binding, token);
    if (path) {
        return follow_import(s, m, path, all, first + 1);
    }
    const rx_py_scope *owner = binding->defines;
    rx_py_binding *member =
        owner && owner->is_class && binding->count == 1 && first + 1 < all->count
            ? rx_text_map_get(&owner->bindings, all->items[first + 1])
            : NULL;
    if (member) {
        return follow_binding(s, m, owner, member, UINT32_MAX, all, first + 1);
    }
    rx_py_target target = unresolved(all);
    target.kind = RX_PY_BOUND;
    target.m = m;
    target.scope = scope;
    target.binding = binding;
    target.attributes = all->count - first - 1;
    return target;
}

static rx_py_target follow_stars(search *s, rx_py_module *m, const parts *all, size_t first) {
    rx_py_target found = unresolved(all);
    for (size_t i = m->star_imports.count; i-- > 0 && found.kind < RX_PY_MODULE;) {
        rx_py_target next = follow_import(s, m, m->star_imports.items[i], all, first);
        if (next.kind >= RX_PY_MODULE || (next.kind && !found.known.length)) {
            found = next;
        }
    }
    return found;
}

static rx_py_target follow_member(search *s, rx_py_module *m, const parts *all, size_t first) {
    if (first == all->count) {
        rx_py_target target = unresolved(all);
        target.kind = RX_PY_MODULE;
        target.m = m;
        return target;
    }
    rx_py_binding *binding = rx_text_map_get(&m->top.bindings, all->items[first]);
    return binding ? follow_binding(s, m, &m->top, binding, UINT32_MAX, all, first)
                   : follow_stars(s, m, all, first);
}

/* That of the first `count` parts; NULL if there is none. */
static rx_py_module *module_at(search *s, rx_code_base *base, rx_text directory, const parts *all,
                               size_t count) {
    rx_buffer path = {0};
    rx_buffer_add(&path, directory);
    for (size_t i = 0; i < count; i++) {
        rx_buffer_add_byte(&path, '/');
        rx_buffer_add(&path, all->items[i]);
    }
    size_t stem = path.length;
    rx_buffer_add_string(&path, "/__init__.py");
    rx_code_file *code = rx_code_file_at(base, path.data);
    if (!code && count) {
        path.length = stem;
        rx_buffer_add_string(&path, ".py");
        code = rx_code_file_at(base, path.data);
    }
    rx_buffer_free(&path);
    s->has_met_current |= code && code == base->current;
    return code ? rx_py_module_of(code) : NULL;
}

/* After `from .order import order` in a package, that name is no longer the submodule. */
static bool hides_submodule(const rx_py_module *package, rx_text name) {
    const rx_py_binding *binding = rx_text_map_get(&package->top.bindings, name);
    rx_arena scratch = {0};
    bool hides = binding && binding->path &&
                 rx_text_ends_with(
                     rx_text_of(binding->path),
                     rx_format(&scratch, ".%.*s.%.*s", RX_TEXT_ARGS(name), RX_TEXT_ARGS(name)));
    rx_arena_free(&scratch);
    return hides;
}

/* The first `imported` parts stand in the import statement. */
static rx_py_target follow_path(search *s, rx_py_module *m, rx_text directory, const parts *all,
                                size_t imported, size_t fewest) {
    rx_code_base *base = m->code->base;
    for (size_t count = all->count + 1; count-- > fewest;) {
        rx_py_module *found = module_at(s, base, directory, all, count);
        rx_py_module *package = found && count == imported && count > fewest
                                    ? module_at(s, base, directory, all, count - 1)
                                    : NULL;
        if (found &&
            !(package && package != m && hides_submodule(package, all->items[count - 1]))) {
            return follow_member(s, found, all, count);
        }
    }
    return unresolved(all);
}

/* Where several directories could be meant, none is taken. */
static rx_py_target follow_absolute(search *s, rx_py_module *m, const parts *all, size_t imported) {
    rx_py_target target = external(all);
    if (is_known_package(target.package) || target.is_pydantic_1) {
        return target;
    }
    rx_py_roots roots = rx_py_import_roots(m->code, target.package);
    size_t hits = 0;
    for (size_t i = 0; i < roots.directories.count && ++s->steps < MOST_STEPS; i++) {
        rx_py_target found =
            follow_path(s, m, rx_text_of(roots.directories.items[i]), all, imported, 1);
        hits += found.kind != RX_PY_UNRESOLVED;
        target = found.kind ? found : target;
    }
    if (hits > 1 || s->steps >= MOST_STEPS || (!hits && roots.directories.count)) {
        target = unresolved(all);
        target.package = all->items[0];
    }
    return target;
}

/* The parts from `first` on follow `path`. */
static rx_py_target follow_import(search *s, rx_py_module *m, const char *path, const parts *all,
                                  size_t first) {
    rx_text text = rx_text_of(path);
    size_t dots = rx_text_skip(text, 0, ".");
    parts joined;
    joined.count = 0;
    for (size_t start = dots, end = 0; start < text.length; start = end + 1) {
        end = rx_text_skip_to(text, start, ".");
        add_part(&joined, rx_text_slice(text, start, end));
    }
    size_t imported = joined.count;
    for (size_t i = first; i < all->count; i++) {
        add_part(&joined, all->items[i]);
    }
    if (!joined.count || ++s->steps >= MOST_STEPS || s->depth == RX_MAX_CONSTANT_HOPS) {
        return unresolved(all);
    }
    rx_text directory = rx_text_of(m->code->path);
    for (size_t i = 0; i < dots; i++) {
        directory = rx_directory_of(directory);
    }
    s->depth++;
    rx_py_target target = dots ? follow_path(s, m, directory, &joined, imported, 0)
                               : follow_absolute(s, m, &joined, imported);
    s->depth--;
    return target;
}

static bool is_visible(const rx_py_binding *binding, const rx_py_scope *in,
                       const rx_py_scope *from) {
    return !in->is_class ||
           (in == from && !binding->is_field && (!binding->defines || binding->defines->is_class));
}

/* Most names are imported ones, and are asked about many times. The file being read stands in for
 * its kept copy, so a way through either is remembered only where it makes no difference. */
static rx_py_target follow_name(rx_py_module *m, rx_py_binding *binding, const parts *all) {
    const rx_code_base *base = m->code->base;
    const rx_py_target *known = binding->followed;
    bool is_own = m->code == base->current;
    if (known && (is_own || (!base->is_current_edited &&
                             !(known->m && known->m->code == base->kept_current)))) {
        return *known;
    }
    search s = {0};
    rx_py_target target = follow_import(&s, m, binding->path, all, 1);
    if (is_own || (!s.has_met_current && !base->is_current_edited)) {
        binding->followed = rx_arena_copy(m->arena, &target, 1, sizeof target);
    }
    return target;
}

rx_py_target rx_py_resolve(rx_py_module *m, const rx_py_scope *scope, rx_py_range dotted) {
    parts all;
    all.items[0] = rx_py_text(m, dotted.start);
    all.count = 1;
    for (uint32_t at = dotted.start + 2; at < dotted.end; at += 2) {
        add_part(&all, rx_py_text(m, at));
    }
    search s = {0};
    for (const rx_py_scope *in = scope; in; in = in->parent) {
        rx_py_binding *binding = rx_text_map_get(&in->bindings, all.items[0]);
        if (binding && is_visible(binding, in, scope)) {
            return all.count == 1 && binding->path && dotted.start >= binding->since
                       ? follow_name(m, binding, &all)
                       : follow_binding(&s, m, in, binding, dotted.start, &all, 0);
        }
    }
    if (all.count == 1 && is_built_in(all.items[0])) {
        return (rx_py_target){.kind = RX_PY_EXTERNAL,
                              .name = all.items[0],
                              .package = rx_text_of("builtins"),
                              .known = all.items[0]};
    }
    return follow_stars(&s, m, &all, 0);
}

static const rx_py_scope *defined_by(rx_py_target target, bool is_class) {
    const rx_py_scope *defined =
        target.kind == RX_PY_BOUND && !target.attributes && target.binding->count == 1
            ? target.binding->defines
            : NULL;
    return defined && defined->is_class == is_class ? defined : NULL;
}

const rx_py_scope *rx_py_class_of(rx_py_target target) {
    return defined_by(target, true);
}

const rx_py_scope *rx_py_function_of(rx_py_target target) {
    return defined_by(target, false);
}
