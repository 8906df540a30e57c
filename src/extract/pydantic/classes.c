#include "extract/pydantic/classes.h"

#include "base/limits.h"
#include "extract/python/library.h"

typedef struct {
    rx_arena *arena;
    rx_py_class *found;
    rx_class_parts *parts;
    rx_text_map seen;
    bool is_backwards;
    size_t depth;
} lineage;

static rx_py_expression header_of(rx_class_part part) {
    return (rx_py_expression){part.m, part.scope->parent, rx_py_header(part.m, part.scope)->range,
                              part.arguments};
}

rx_py_expressions rx_py_bases(rx_arena *arena, rx_class_part part) {
    rx_py_expression header = header_of(part);
    uint32_t opener = rx_py_find(part.m, header.range, "(");
    return opener < header.range.end ? rx_py_items(arena, header, opener) : (rx_py_expressions){0};
}

rx_py_form rx_py_dataclass_decorator(rx_arena *arena, rx_class_part part) {
    rx_py_expressions decorators = rx_py_decorators(arena, part.m, part.scope);
    for (size_t i = 0; i < decorators.count; i++) {
        rx_py_form form = rx_py_form_of(decorators.items[i]);
        if (rx_text_is(form.head.known, "dataclass")) {
            return form;
        }
    }
    return (rx_py_form){0};
}

typedef struct {
    rx_arena *arena;
    rx_py_expressions given;
    const rx_py_type_argument *bound;
    size_t count;
} binding;

static void bind(binding *b, rx_text parameter, const rx_py_expression *otherwise) {
    for (const rx_py_type_argument *known = b->bound; known; known = known->next) {
        if (rx_text_equal(known->parameter, parameter)) {
            return;
        }
    }
    const rx_py_expression *value =
        b->count < b->given.count ? &b->given.items[b->count] : otherwise;
    if (value && b->count++ < RX_MAX_MODEL_DEPTH) {
        rx_py_type_argument argument = {parameter, *value, b->bound};
        b->bound = rx_arena_copy(b->arena, &argument, 1, sizeof argument);
    }
}

/* As in `class A[T: int]`. */
static void bind_declared(binding *b, rx_py_expression e, uint32_t opener) {
    rx_py_expressions declared = rx_py_items(b->arena, e, opener);
    for (size_t i = 0; i < declared.count; i++) {
        rx_py_range range = declared.items[i].range;
        uint32_t equals = rx_py_find(e.m, range, "=");
        rx_py_expression otherwise =
            rx_py_part(e, equals < range.end ? equals + 1 : range.start + 2, range.end);
        bind(b, rx_py_text(e.m, range.start), &otherwise);
    }
}

static void bind_variables(binding *b, rx_py_expression e) {
    for (uint32_t at = e.range.start; at < e.range.end && b->count < b->given.count; at++) {
        if (rx_py_is_variable(e.m, at) &&
            rx_text_is(rx_py_form_of(rx_py_part(e, at, at + 1)).head.known, "TypeVar")) {
            bind(b, rx_py_text(e.m, at), NULL);
        }
    }
}

const rx_py_type_argument *rx_py_class_arguments(rx_arena *arena, rx_py_module *m,
                                                 const rx_py_scope *scope,
                                                 rx_py_expressions arguments) {
    rx_class_part part = {m, scope, NULL};
    rx_py_expression header = header_of(part);
    binding b = {.arena = arena, .given = arguments};
    if (rx_py_is(m, header.range.start + 2, "[")) {
        bind_declared(&b, header, header.range.start + 2);
    } else if (arguments.count) {
        rx_py_expressions bases = rx_py_bases(arena, part);
        for (size_t i = 0; i < bases.count; i++) {
            if (rx_text_is(rx_py_form_of(bases.items[i]).head.known, "Generic")) {
                bind_variables(&b, bases.items[i]);
            }
        }
        bind_variables(&b, rx_py_part(header, header.range.start + 2, header.range.end));
    }
    return b.bound;
}

const rx_py_type_argument *rx_py_alias_arguments(rx_arena *arena, rx_py_expression value,
                                                 uint32_t name, rx_py_expressions arguments) {
    binding b = {.arena = arena, .given = arguments};
    if (name && rx_py_is(value.m, name + 1, "[")) {
        bind_declared(&b, value, name + 1);
    } else {
        bind_variables(&b, value);
    }
    return b.bound;
}

static void raise_kind(rx_py_class *found, rx_class_kind kind) {
    found->kind = kind > found->kind ? kind : found->kind;
}

static bool is_component(rx_py_target base) {
    const char *const *ending = RX_NAMES("Tool", "Toolkit", "Retriever", "ChatModel", "LLM",
                                         "Embeddings", "Embedding", "OutputParser", "Middleware",
                                         "CallbackHandler", "Chain", "MessagesState", "AgentState");
    while (*ending && !rx_text_ends_with(base.name, *ending)) {
        ending++;
    }
    return *ending &&
           (rx_text_starts_with(base.package, "langchain") ||
            RX_TEXT_IS_ANY(base.package, "langgraph", "crewai", "crewai_tools", "llama_index"));
}

static void inherit_external(rx_py_class *found, rx_py_form base, rx_py_expression written) {
    rx_text name = base.head.known;
    found->is_pydantic_1 |= base.head.is_pydantic_1;
    found->is_settings |= rx_text_is(name, "BaseSettings");
    found->is_component |= is_component(base.head);
    if (is_component(base.head) && rx_text_is(base.head.name, "BaseTool")) {
        found->tool_base = base;
    }
    found->is_string_enum |= rx_text_is(name, "StrEnum");
    if (RX_TEXT_IS_ANY(name, "BaseModel", "BaseSettings", "SQLModel", "GenericModel") ||
        base.head.is_pydantic_1) {
        raise_kind(found, RX_CLASS_MODEL);
    } else if (rx_text_is(name, "RootModel")) {
        raise_kind(found, RX_CLASS_ROOT_MODEL);
        if (base.kind == RX_PY_FORM_SUBSCRIPT) {
            found->root = rx_py_part(base.whole, base.opener + 1, base.whole.range.end - 1);
        }
    } else if (RX_TEXT_IS_ANY(name, "Enum", "StrEnum", "IntEnum", "Flag", "IntFlag")) {
        raise_kind(found, RX_CLASS_ENUM);
    } else if (RX_TEXT_IS_ANY(name, "TypedDict", "NamedTuple")) {
        raise_kind(found, *name.data == 'T' ? RX_CLASS_TYPED_DICT : RX_CLASS_NAMED_TUPLE);
    } else if (!name.length && !rx_py_is_unrelated(base.head.package) &&
               !rx_text_ends_with(base.head.name, "Error") &&
               !rx_text_ends_with(base.head.name, "Exception")) {
        found->unseen_base = rx_py_place(written);
        raise_kind(found, rx_text_ends_with(base.head.name, "BaseModel") ? RX_CLASS_MODEL
                                                                         : RX_CLASS_PLAIN);
    }
}

static void add_lineage(lineage *l, rx_class_part part);

static void inherit(lineage *l, rx_py_expression written) {
    rx_py_form base = rx_py_form_of(written);
    const rx_py_scope *parent = base.kind == RX_PY_FORM_CALL ? NULL : rx_py_class_of(base.head);
    if (!parent || l->depth == RX_MAX_MODEL_DEPTH) {
        inherit_external(l->found, base, written);
        return;
    }
    rx_py_expressions arguments = base.kind == RX_PY_FORM_SUBSCRIPT
                                      ? rx_py_items(l->arena, base.whole, base.opener)
                                      : (rx_py_expressions){0};
    l->depth++;
    add_lineage(l,
                (rx_class_part){base.head.m, parent,
                                rx_py_class_arguments(l->arena, base.head.m, parent, arguments)});
    l->depth--;
}

static void add_lineage(lineage *l, rx_class_part part) {
    uintptr_t key = (uintptr_t)part.scope;
    if (!rx_text_map_put(l->arena, &l->seen, RX_BYTES_OF(key), NULL)) {
        return;
    }
    rx_py_expressions bases = rx_py_bases(l->arena, part);
    for (size_t i = 0; i < bases.count; i++) {
        rx_py_expression base = bases.items[l->is_backwards ? bases.count - 1 - i : i];
        if (!rx_py_is_empty(base) && !rx_py_is(part.m, base.range.start + 1, "=")) {
            inherit(l, base);
        }
    }
    rx_py_form decorator = rx_py_dataclass_decorator(l->arena, part);
    if (decorator.kind) {
        raise_kind(l->found, RX_CLASS_DATACLASS);
        l->found->is_pydantic_dataclass = rx_text_is(decorator.head.package, "pydantic");
    }
    RX_PUSH(l->arena, *l->parts, part);
}

rx_py_class rx_py_class_at(rx_arena *arena, rx_class_part part) {
    rx_py_class found = {0};
    add_lineage(&(lineage){arena, &found, &found.by_fields, .is_backwards = true}, part);
    found.by_config = found.by_fields;
    if (found.by_fields.count > 2) {
        found.by_config = (rx_class_parts){0};
        add_lineage(&(lineage){.arena = arena, .found = &found, .parts = &found.by_config}, part);
    }
    /* Beside a base that is not seen, Pydantic's Field or a model_config gives a model away. */
    for (size_t i = 0; !found.kind && found.unseen_base.in && i < found.by_fields.count; i++) {
        rx_py_prepare_values(found.by_fields.items[i].m);
        found.kind = found.by_fields.items[i].scope->is_model ? RX_CLASS_MODEL : RX_CLASS_PLAIN;
    }
    return found;
}

typedef enum { TAKEN, PERHAPS_TAKEN, NOT_TAKEN } branch_state;

typedef struct {
    size_t indent;
    branch_state own, within; /* the second counts the branches around it too */
} branch;

static branch_state state_of(const rx_py_module *m, rx_py_range header, branch_state before) {
    if (rx_py_is(m, header.start, "else")) {
        return before == PERHAPS_TAKEN ? before : before == TAKEN ? NOT_TAKEN : TAKEN;
    }
    bool is_negated = rx_py_is(m, header.start + 1, "not");
    rx_text name = rx_py_text(m, header.end - 1);
    bool holds = rx_text_ends_with(name, "PYDANTIC_V2");
    if (!rx_py_is(m, header.start, "if") ||
        rx_py_dotted_end(m, header.start + 1 + is_negated) != header.end ||
        !(holds || rx_text_ends_with(name, "PYDANTIC_V1") || rx_text_is(name, "TYPE_CHECKING"))) {
        return PERHAPS_TAKEN;
    }
    return holds != is_negated ? TAKEN : NOT_TAKEN;
}

static rx_class_statements find_body(rx_arena *arena, rx_class_part part) {
    const rx_py_module *m = part.m;
    rx_class_statements body = {0};
    RX_VECTOR(branch) open = {0};
    for (size_t i = part.scope->header + 1, end = rx_py_body_end(m, part.scope); i < end; i++) {
        const rx_py_statement *statement = &m->statements.items[i];
        if (statement->scope != part.scope) {
            continue;
        }
        branch_state before = PERHAPS_TAKEN;
        while (open.count && open.items[open.count - 1].indent >= statement->indent) {
            before = open.items[--open.count].own;
        }
        branch_state around = open.count ? open.items[open.count - 1].within : TAKEN;
        if (!statement->opens && rx_py_is(m, statement->range.end, ":")) {
            branch_state own = state_of(m, statement->range, before);
            RX_PUSH(arena, open, (branch){statement->indent, own, own > around ? own : around});
        } else if (around != NOT_TAKEN) {
            RX_PUSH(arena, body, (rx_class_statement){statement, around == PERHAPS_TAKEN});
        }
    }
    return body;
}

rx_class_statements rx_py_class_body(rx_class_part part) {
    rx_py_scope *scope = rx_py_header(part.m, part.scope)->opens;
    if (!scope->body) {
        rx_arena scratch = {0};
        rx_class_statements body = find_body(&scratch, part);
        body.items = rx_arena_copy(part.m->arena, body.items, body.count, sizeof *body.items);
        body.capacity = body.count;
        scope->body = rx_arena_copy(part.m->arena, &body, 1, sizeof body);
        rx_arena_free(&scratch);
    }
    return *scope->body;
}
