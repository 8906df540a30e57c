#include "extract/javascript/scope.h"

#include "base/text_map.h"

/* Tokens of a type, or of an import, that are searched for its end. */
enum { MAX_CLAUSE_TOKENS = 64 };

typedef struct {
    uint32_t first, last;
} scope;

typedef struct declaration {
    rx_js_binding binding;
    scope scope;
    struct declaration *next; /* in the same scope; once in force, the one that it hides */
} declaration;

typedef struct {
    rx_arena *arena;
    const rx_js_tokens *tokens;
    /* For each token, the declarations whose scope starts there; once it is passed, its binding. */
    const rx_js_binding **opening;
    bool *is_pattern;
} binder;

static rx_js_token_kind kind_at(const binder *b, uint32_t index) {
    return rx_js_at(b->tokens, index)->kind;
}

static void declare(binder *b, uint32_t name, scope within, rx_js_binding binding) {
    declaration *added = RX_NEW(b->arena, declaration);
    binding.name = name;
    *added = (declaration){binding, within, (declaration *)b->opening[within.first]};
    b->opening[within.first] = &added->binding;
}

/* Declares the names in a parameter list, a destructuring pattern or the braces of an import. */
static void declare_all(binder *b, uint32_t opener, scope within, uint32_t module, size_t depth) {
    const rx_js_tokens *tokens = b->tokens;
    uint32_t closer = rx_js_at(tokens, opener)->partner;
    b->is_pattern[opener] = true;
    for (uint32_t item = opener + 1; item < closer; item = rx_js_at(tokens, item)->stop + 1) {
        uint32_t name = item + rx_js_is(tokens, item, "...");
        if (rx_js_is(tokens, opener, "{") && rx_js_is_any(tokens, item + 1, ": as")) {
            name = item + 2;
        }
        if (kind_at(b, name) == RX_JS_NAME) {
            /* In `a: Map<K, z.T>`, the comma starts no parameter. */
            if (!rx_js_is_any(tokens, name + 1, ". < >") && !rx_js_is(tokens, name, "typeof")) {
                declare(b, name, within, (rx_js_binding){.module = module, .original = item});
            }
        } else if (rx_js_is_any(tokens, name, "{ [") && depth < MAX_CLAUSE_TOKENS) {
            declare_all(b, name, within, module, depth + 1);
        }
    }
}

/* Passes the `: Type` at `index`, if there is one, up to one of `ends`. */
static uint32_t pass_annotation(const binder *b, uint32_t index, const char *ends) {
    if (!rx_js_is(b->tokens, index, ":")) {
        return index;
    }
    uint32_t at = index + 1;
    int angles = 0;
    for (size_t i = 0; i < MAX_CLAUSE_TOKENS && kind_at(b, at) != RX_JS_CLOSE; i++) {
        angles += rx_js_is(b->tokens, at, "<") - rx_js_is(b->tokens, at, ">");
        uint32_t stop = rx_js_at(b->tokens, at)->stop;
        at = rx_js_after(b->tokens, at);
        if (angles <= 0 && (at == stop || rx_js_is_any(b->tokens, at, ends))) {
            return at;
        }
    }
    return index;
}

/* For `require("m")` or `await import("m")`, perhaps in a compiler's helper, and `.name`. */
static rx_js_binding required_at(const binder *b, uint32_t value) {
    const rx_js_tokens *tokens = b->tokens;
    uint32_t call = value + rx_js_is(tokens, value, "await");
    uint32_t after = rx_js_after(tokens, call + 1);
    if (rx_js_is(tokens, call + 1, "(") && rx_js_is(tokens, call + 2, "require")) {
        call += 2;
    }
    if (!rx_js_is_any(tokens, call, "require __require import") ||
        !rx_js_is(tokens, call + 1, "(") || kind_at(b, call + 2) != RX_JS_STRING) {
        return (rx_js_binding){.value = value};
    }
    return (rx_js_binding){.module = call + 2,
                           .original = rx_js_is(tokens, after, ".") ? after + 1 : 0};
}

static void declare_variables(binder *b, uint32_t keyword, scope within) {
    const rx_js_tokens *tokens = b->tokens;
    uint32_t at = keyword;
    do {
        uint32_t target = at + 1;
        if (rx_js_is_any(tokens, target, "const let var enum")) {
            return;
        }
        at = pass_annotation(b, rx_js_after(tokens, target), "=");
        rx_js_binding binding = {0};
        if (rx_js_is(tokens, at, "=")) {
            binding = required_at(b, at + 1);
            at = rx_js_at(tokens, at + 1)->stop;
        }
        if (kind_at(b, target) == RX_JS_NAME) {
            declare(b, target, within, binding);
        } else if (rx_js_is_any(tokens, target, "{ [")) {
            declare_all(b, target, within, binding.module, 0);
        } else {
            return;
        }
    } while (rx_js_is(tokens, at, ","));
}

static void declare_imports(binder *b, uint32_t keyword, scope within) {
    const rx_js_tokens *tokens = b->tokens;
    uint32_t module = keyword + 1;
    for (size_t i = 0; i < MAX_CLAUSE_TOKENS && kind_at(b, module) != RX_JS_STRING; i++) {
        if (rx_js_is_any(tokens, module, "( . = ; import")) {
            if (rx_js_is(tokens, module, "=")) {
                declare(b, module - 1, within, required_at(b, module + 1));
            }
            return;
        }
        module = rx_js_after(tokens, module);
    }
    if (!rx_js_is(tokens, module - 1, "from")) {
        return;
    }
    for (uint32_t at = keyword + 1; at + 1 < module; at = rx_js_after(tokens, at)) {
        if (rx_js_is(tokens, at, "{")) {
            declare_all(b, at, within, module, 0);
        } else if (kind_at(b, at) == RX_JS_NAME && rx_js_is_any(tokens, at + 1, ", from")) {
            declare(b, at, within, (rx_js_binding){.module = module});
        }
    }
}

/* The last token of the function whose parameters, a name or a group, are at `index`; 0 if they
 * are no parameters. */
static uint32_t function_end(const binder *b, uint32_t index) {
    const rx_js_tokens *tokens = b->tokens;
    bool is_group = kind_at(b, index) == RX_JS_OPEN;
    uint32_t body = is_group ? pass_annotation(b, rx_js_after(tokens, index), "{ =>") : index + 1;
    if (rx_js_is(tokens, body, "=>")) {
        return rx_js_at(tokens, body + 1)->stop;
    }
    bool has_block = is_group && rx_js_is(tokens, body, "{") &&
                     !rx_js_is_any(tokens, index - 1, "await for if switch while with");
    return has_block ? rx_js_at(tokens, body)->partner : 0;
}

/* That of a declaration in the group at `opener`, which takes in the body of a loop. */
static scope scope_of(const binder *b, uint32_t opener) {
    uint32_t closer = opener ? rx_js_at(b->tokens, opener)->partner : b->tokens->count;
    if (rx_js_is(b->tokens, opener, "(")) {
        const rx_js_token *body = rx_js_at(b->tokens, closer + 1);
        closer = rx_js_is(b->tokens, closer + 1, "{") ? body->partner : body->stop;
    }
    return (scope){opener, closer};
}

static void read_name(binder *b, uint32_t index, uint32_t opener) {
    if (rx_js_is_any(b->tokens, index, "const let var")) {
        if (!rx_js_is_any(b->tokens, index - 1, "as <")) {
            declare_variables(b, index, scope_of(b, opener));
        }
    } else if (rx_js_is(b->tokens, index, "import")) {
        declare_imports(b, index, scope_of(b, opener));
    } else if (rx_js_is_any(b->tokens, index, "function enum")) {
        uint32_t before = index - 1 - rx_js_is(b->tokens, index - 1, "async");
        if (kind_at(b, index + 1) == RX_JS_NAME &&
            !rx_js_is_any(b->tokens, before, "= ( , : ? return")) {
            declare(b, index + 1, scope_of(b, opener), (rx_js_binding){0});
        }
    } else if (function_end(b, index)) {
        declare(b, index, (scope){index, function_end(b, index)}, (rx_js_binding){0});
    }
}

static void find_declarations(binder *b) {
    RX_VECTOR(uint32_t) openers = {0};
    RX_PUSH(b->arena, openers, 0);
    for (uint32_t i = 0; i < b->tokens->count; i++) {
        if (kind_at(b, i) == RX_JS_NAME) {
            read_name(b, i, openers.items[openers.count - 1]);
        } else if (kind_at(b, i) == RX_JS_CLOSE) {
            openers.count--;
        } else if (kind_at(b, i) == RX_JS_OPEN) {
            RX_PUSH(b->arena, openers, i);
            uint32_t end = rx_js_is(b->tokens, i, "(") ? function_end(b, i) : 0;
            if (end) {
                declare_all(b, i, (scope){i, end}, 0, 0);
            }
        }
    }
}

/* `names` leads from a name to its latest declaration, which may have ended. */
static declaration *in_force(binder *b, rx_text_map *names, uint32_t name, uint32_t at) {
    rx_text text = rx_js_text(b->tokens, name);
    declaration *latest = rx_text_map_get(names, text);
    declaration *found = latest;
    while (found && found->scope.last < at) {
        found = found->next;
    }
    if (found != latest) {
        rx_text_map_put(b->arena, names, text, found);
    }
    return found;
}

static void open_scopes(binder *b, rx_text_map *names, uint32_t at) {
    while (b->opening[at]) {
        declaration *opened = (declaration *)b->opening[at];
        b->opening[at] = opened->next ? &opened->next->binding : NULL;
        opened->next = in_force(b, names, opened->binding.name, at);
        if (opened->next && opened->next->scope.first == at) {
            opened->binding.varies = true;
        }
        rx_text_map_put(b->arena, names, rx_js_text(b->tokens, opened->binding.name), opened);
    }
}

/* Whether the name, or a member of it, gets a new value. A type may share the name. */
static bool is_assigned(const binder *b, uint32_t name) {
    uint32_t after = name + 1;
    while (kind_at(b, after + 1) == RX_JS_PROPERTY || rx_js_is(b->tokens, after, "[")) {
        after = rx_js_is(b->tokens, after, "[") ? rx_js_after(b->tokens, after) : after + 2;
    }
    /* The tokenizer splits operators such as *= and **=. */
    uint32_t equals = after + 1 + rx_js_is(b->tokens, after + 1, "*");
    bool is_updated =
        rx_js_is_any(b->tokens, after, "++ --") || rx_js_is_any(b->tokens, name - 1, "++ --") ||
        (rx_js_is_any(b->tokens, after, "- * / % | & ^ <<") && rx_js_is(b->tokens, equals, "="));
    return (is_updated || rx_js_is_any(b->tokens, after, "= += &&= ||= ?\?=")) &&
           !rx_js_is(b->tokens, after - 1, "lastIndex") &&
           !(rx_js_is_any(b->tokens, name - 1, "type :") && rx_js_is(b->tokens, after, "="));
}

rx_js_names rx_js_bind_names(rx_arena *arena, const rx_js_tokens *tokens) {
    binder b = {arena, tokens, RX_NEW_ARRAY(arena, const rx_js_binding *, tokens->count),
                RX_NEW_ARRAY(arena, bool, tokens->count)};
    rx_text_map names = {0};
    find_declarations(&b);
    for (uint32_t i = 0; i < tokens->count; i++) {
        open_scopes(&b, &names, i);
        declaration *found = kind_at(&b, i) == RX_JS_NAME ? in_force(&b, &names, i, i) : NULL;
        b.opening[i] = found ? &found->binding : NULL;
        if (found && i != found->binding.name && is_assigned(&b, i)) {
            found->binding.varies = true;
        }
    }
    return (rx_js_names){b.opening, b.is_pattern};
}
