/* Each word is looked up once. All its mentions are then put down to what they name, so the answer
 * for one model does not depend on those asked about before. */
#include "extract/pydantic/sent.h"

#include <ctype.h>

#include "extract/model/words.h"
#include "extract/pydantic/classes.h"
#include "extract/pydantic/destination.h"
#include "extract/python/mentions.h"

/* Stand for whatever a word may name where that cannot be told. */
typedef struct {
    char attribute; /* as in `self.models.Order`, or in quotes */
    char import;    /* from a module that is not found */
    char text;      /* a string of just that word, in a file that looks nothing up by name */
    bool is_traced;
} word_keys;

/* What a word is looked up for. A common one stands in most files, of which few can mean the
 * module, function or constant. */
typedef enum { FOR_CLASS, FOR_VALUE, FOR_MODULE } purpose;

static word_keys *keys_of(rx_code_base *base, rx_text word, purpose aim, const rx_py_module *only) {
    rx_arena scratch = {0};
    rx_text key = rx_memo_key(
        &scratch, rx_format(&scratch, "Python %d %p", (int)aim, (const void *)only), word);
    word_keys *keys = rx_text_map_get(&base->memo, key);
    if (!keys) {
        keys = RX_NEW(&base->arena, word_keys);
        rx_text_map_put(&base->arena, &base->memo, key, keys);
    }
    rx_arena_free(&scratch);
    return keys;
}

static rx_definition *stand_in(rx_code_file *code, const void *key) {
    rx_definition *definition = rx_definition_of(code, key, rx_text_of(""));
    definition->is_traced = true;
    return definition;
}

static bool only_validates(rx_text attribute) {
    return rx_text_starts_with(attribute, "model_validate") ||
           rx_text_starts_with(attribute, "validate_") || rx_text_starts_with(attribute, "dump_") ||
           RX_TEXT_IS_ANY(attribute, "model_construct", "model_rebuild", "parse_obj", "parse_raw",
                          "from_orm", "__name__", "match", "fullmatch", "search");
}

static bool shows_class(rx_text attribute) {
    return rx_text_contains(attribute, "schema") ||
           RX_TEXT_IS_ANY(attribute, "model_fields", "__fields__", "__annotations__", "__dict__",
                          "__subclasses__", "__pydantic_fields__", "__signature__");
}

/* That for what the methods of a class, or of its bases, do with whichever class they are of. */
static rx_definition *subclasses_of(rx_py_module *m, const rx_py_scope *scope) {
    return rx_definition_of(m->code, scope, rx_text_of(""));
}

/* `token` ends the dotted name that starts at `start`. */
static void follow_mention(rx_definition *named, rx_py_module *m, uint32_t start, uint32_t token,
                           bool is_class) {
    if (rx_py_is(m, token + 1, "(")) {
        return;
    }
    rx_text attribute = rx_py_is(m, token + 1, ".") ? rx_py_text(m, token + 2) : rx_text_of("");
    if (is_class && attribute.length) {
        named->is_sent |= shows_class(attribute);
    } else if (!only_validates(attribute)) {
        rx_py_follow_expression(named, m, start);
    }
}

/* Whether the name is given a value or a meaning there. */
static bool is_declared(rx_py_module *m, const rx_py_statement *statement, uint32_t token) {
    uint32_t opener = rx_py_enclosing(m, token);
    bool is_parameter = statement->opens && !statement->opens->is_class && opener != UINT32_MAX &&
                        rx_py_is(m, opener, "(") && rx_py_enclosing(m, opener) == UINT32_MAX &&
                        RX_TEXT_IS_ANY(rx_py_text(m, token - 1), "(", ",", "*", "**");
    bool is_first = token == statement->range.start;
    bool is_keyword = opener != UINT32_MAX && RX_TEXT_IS_ANY(rx_py_text(m, token - 1), "(", ",");
    return is_parameter || (is_first && rx_py_is(m, token + 1, ":")) ||
           (rx_py_is(m, token + 1, "=") && (is_first || is_keyword)) ||
           RX_TEXT_IS_ANY(rx_py_text(m, token - 1), "class", "def", "type", "as", "global", "del");
}

static bool is_lost_import(const rx_py_statement *statement, rx_text name, rx_py_target target) {
    const rx_py_binding *binding = rx_py_lookup(statement->scope, name);
    return binding ? binding->path && (!target.kind || binding->count > 1) : !target.kind;
}

static void read_name(rx_py_module *m, const rx_py_statement *statement, uint32_t token,
                      word_keys *keys) {
    uint32_t start = token;
    while (rx_py_is(m, start - 1, ".") && rx_py_is_kind(m, start - 2, RX_PY_NAME)) {
        start -= 2;
    }
    rx_py_target target = rx_py_is_variable(m, start)
                              ? rx_py_resolve(m, statement->scope, (rx_py_range){start, token + 1})
                              : (rx_py_target){0};
    bool is_attribute = rx_py_is(m, token - 1, ".");
    if (target.kind == RX_PY_BOUND && !target.attributes) {
        const rx_py_scope *scope = rx_py_class_of(target);
        follow_mention(rx_py_definition_of_name(target.m, target.scope, target.name), m, start,
                       token, scope || rx_text_is(target.name, "cls"));
        if (scope && rx_py_is(m, token + 2, "__subclasses__")) {
            subclasses_of(target.m, scope)->is_sent = true;
        }
    } else if (target.kind == RX_PY_MODULE && !rx_py_is(m, token + 1, ".")) {
        stand_in(target.m->code, target.m)->is_sent = true;
    } else if (is_attribute && target.kind != RX_PY_EXTERNAL && target.kind != RX_PY_MODULE) {
        follow_mention(stand_in(m->code, &keys->attribute), m, start, token, true);
    }
    if (is_lost_import(statement, rx_py_text(m, start), target)) {
        follow_mention(stand_in(m->code, &keys->import), m, start, token, false);
    }
}

static bool looks_up_names(rx_py_module *m) {
    const char *const *name = RX_NAMES("getattr", "globals", "locals", "vars", "attrgetter");
    while (*name && !rx_py_mentions(m, *name)) {
        name++;
    }
    return *name != NULL;
}

/* With `is_text`, the string is unlikely to name a function. */
static void read_string(rx_py_module *m, const rx_py_statement *statement, uint32_t token,
                        word_keys *keys, bool is_text) {
    uint32_t opener = rx_py_enclosing(m, token);
    if (opener != UINT32_MAX &&
        RX_TEXT_IS_ANY(rx_py_text(m, opener - 1), "import_module", "__import__")) {
        stand_in(m->code, &keys->import)->is_sent = true;
    } else if (statement->range.end > statement->range.start + 1 &&
               !(opener != UINT32_MAX && rx_py_is(m, opener - 1, "Literal"))) {
        rx_py_follow_expression(stand_in(m->code, is_text ? &keys->text : &keys->attribute), m,
                                token);
    }
}

typedef RX_VECTOR(rx_text) words;

/* Adds to `aliases` what the word is imported as. */
static void read_mentions(rx_arena *arena, rx_py_module *m, rx_text word, purpose aim,
                          words *aliases) {
    word_keys *keys = keys_of(m->code->base, word, aim, NULL);
    rx_py_token_list tokens = rx_py_mentions_of(arena, m, word);
    bool may_be_text = aim == FOR_VALUE && islower((unsigned char)*word.data) && !looks_up_names(m);
    for (size_t i = 0; i < tokens.count; i++) {
        uint32_t token = tokens.items[i];
        const rx_py_statement *statement = rx_py_statement_at(m, token);
        if (!statement) {
            continue;
        }
        if (RX_TEXT_IS_ANY(rx_py_text(m, statement->range.start), "from", "import")) {
            if (rx_py_is(m, token + 1, "as")) {
                rx_text alias = rx_py_text(m, token + 2);
                RX_PUSH(arena, *aliases, alias);
                rx_add_carrier(
                    stand_in(m->code, &keys->import),
                    stand_in(m->code, &keys_of(m->code->base, alias, aim, NULL)->import));
            }
        } else if (rx_py_is_kind(m, token, RX_PY_STRING)) {
            read_string(m, statement, token, keys,
                        may_be_text && rx_text_equal(rx_py_word(m, token), word));
        } else if (!is_declared(m, statement, token) &&
                   !(aim == FOR_MODULE && rx_py_is(m, token + 1, "."))) {
            read_name(m, statement, token, keys);
        }
    }
}

static void add_paths(rx_arena *arena, rx_paths *all, rx_paths more) {
    for (size_t i = 0; i < more.count; i++) {
        RX_PUSH(arena, *all, more.items[i]);
    }
}

static rx_paths files_for(rx_code_base *base, rx_arena *arena, rx_text word, purpose aim) {
    if (aim == FOR_CLASS) {
        return rx_files_with_word(base, arena, word);
    }
    rx_paths paths = rx_files_with_use(base, arena, word, RX_WORD_IMPORTED);
    if (aim == FOR_VALUE) {
        add_paths(arena, &paths, rx_files_with_use(base, arena, word, RX_WORD_ATTRIBUTE));
        add_paths(arena, &paths, rx_files_with_use(base, arena, rx_text_of("*"), RX_WORD_IMPORTED));
    }
    return paths;
}

/* In `own`, and if `is_global`, in all other files. */
static void trace_word(rx_py_module *own, rx_text word, purpose aim, bool is_global) {
    rx_code_base *base = own->code->base;
    rx_arena scratch = {0};
    words pending = {0};
    word_keys *in_own = keys_of(base, word, aim, own);
    if (!in_own->is_traced) {
        in_own->is_traced = true;
        read_mentions(&scratch, own, word, aim, &pending);
    }
    if (is_global) {
        RX_PUSH(&scratch, pending, word);
    }
    while (pending.count) {
        word = pending.items[--pending.count];
        word_keys *keys = keys_of(base, word, aim, NULL);
        rx_paths paths = keys->is_traced ? (rx_paths){0} : files_for(base, &scratch, word, aim);
        keys->is_traced = true;
        for (size_t i = 0; i < paths.count; i++) {
            rx_code_file *code =
                rx_py_is_source(paths.items[i]) ? rx_code_file_at(base, paths.items[i]) : NULL;
            if (code) {
                read_mentions(&scratch, rx_py_module_of(code), word, aim, &pending);
            }
        }
    }
    rx_arena_free(&scratch);
}

static bool has_tokens(const rx_py_module *m, rx_py_range range, const char *const *texts) {
    for (uint32_t at = range.start; at < range.end; at++) {
        uint32_t matched = 0;
        while (texts[matched] && rx_py_is(m, at + matched, texts[matched])) {
            matched++;
        }
        if (!texts[matched]) {
            return true;
        }
    }
    return false;
}

/* A module that is used as a value gives away all that it defines. */
static bool is_module_sent(rx_py_module *m) {
    rx_code_base *base = m->code->base;
    rx_definition *whole = stand_in(m->code, m);
    rx_text path = rx_text_of(m->code->path);
    path = rx_text_ends_with(path, "/__init__.py") ? rx_directory_of(path) : path;
    size_t start = rx_directory_of(path).length + 1;
    rx_text name = rx_text_slice(path, start, rx_text_skip_to(path, start, "."));
    if (!whole->owner) {
        whole->owner = m;
        rx_py_range all = {0, (uint32_t)m->tokens.count};
        whole->is_sent |= has_tokens(m, all, RX_NAMES("globals", "(")) ||
                          has_tokens(m, all, RX_NAMES("modules", "[", "__name__"));
        trace_word(m, name, FOR_MODULE, true);
        whole->is_sent |=
            stand_in(m->code, &keys_of(base, name, FOR_MODULE, NULL)->import)->is_sent;
    }
    return whole->is_sent;
}

static bool has_unseen_base(rx_py_module *m, const rx_py_scope *scope) {
    rx_arena scratch = {0};
    bool has = rx_py_class_at(&scratch, (rx_class_part){m, scope, NULL}).unseen_base.in;
    rx_arena_free(&scratch);
    return has;
}

static void trace_subclasses(rx_definition *subclasses) {
    rx_py_module *m = rx_py_module_of(subclasses->in);
    const rx_py_scope *scope = subclasses->key;
    trace_word(m, scope->name, FOR_CLASS, true);
    for (size_t i = scope->header + 1, end = rx_py_body_end(m, scope); i < end; i++) {
        const rx_py_statement *statement = &m->statements.items[i];
        rx_definition *parameter =
            statement->opens ? rx_py_definition_of_name(m, statement->opens, rx_text_of("cls"))
                             : NULL;
        if (parameter) {
            rx_add_carrier(subclasses, parameter);
        }
        subclasses->is_sent |=
            has_tokens(m, statement->range, RX_NAMES("type", "(", "self")) ||
            has_tokens(m, statement->range, RX_NAMES("__orig_bases__")) ||
            has_tokens(m, statement->range, RX_NAMES("__orig_class__")) ||
            has_tokens(m, statement->range, RX_NAMES("get_original_bases")) ||
            has_tokens(m, statement->range, RX_NAMES("self", ".", "model_json_schema")) ||
            (has_tokens(m, statement->range, RX_NAMES("__class__")) &&
             !has_tokens(m, statement->range, RX_NAMES("__class__", ".", "__name__")));
    }
}

static void trace_class(rx_definition *definition, rx_py_module *m, const rx_py_scope *scope) {
    rx_arena scratch = {0};
    rx_py_class of = rx_py_class_at(&scratch, (rx_class_part){m, scope, NULL});
    definition->is_sent |= of.unseen_base.in != NULL;
    for (size_t i = 0; i < of.by_fields.count; i++) {
        rx_class_part part = of.by_fields.items[i];
        rx_add_carrier(definition, subclasses_of(part.m, part.scope));
        definition->is_sent |=
            has_tokens(part.m, rx_py_header(part.m, part.scope)->range, RX_NAMES("metaclass", "="));
    }
    rx_arena_free(&scratch);
}

static void trace(rx_definition *definition) {
    if (!definition->owner) {
        trace_subclasses(definition);
        return;
    }
    rx_py_module *m = rx_py_module_of(definition->in);
    rx_code_base *base = m->code->base;
    const rx_py_binding *binding = definition->key;
    const rx_py_scope *owner = definition->owner;
    const rx_py_scope *defined = binding->defines;
    if (defined) {
        definition->is_sent |= binding->count > 1 || rx_py_is_handed_to_decorator(m, defined) ||
                               (owner->is_class && has_unseen_base(m, owner));
    }
    if (defined && defined->is_class) {
        trace_class(definition, m, defined);
    }
    /* Most models that are sent are so in their own file. */
    purpose aim = defined && defined->is_class ? FOR_CLASS : FOR_VALUE;
    trace_word(m, definition->name, aim, false);
    word_keys *keys = keys_of(base, definition->name, aim, NULL);
    if (!definition->is_sent && (!owner->parent || owner->is_class || aim == FOR_CLASS)) {
        trace_word(m, definition->name, aim, true);
        rx_add_carrier(definition, stand_in(m->code, &keys->import));
        if (defined || isupper((unsigned char)*definition->name.data)) {
            rx_add_carrier(definition, stand_in(m->code, &keys->attribute));
        }
        if (defined && looks_up_names(m)) {
            rx_add_carrier(definition, stand_in(m->code, &keys->text));
        }
        definition->is_sent = definition->is_sent || (!owner->parent && is_module_sent(m));
    }
}

bool rx_py_is_sent(rx_code_file *code, size_t offset) {
    rx_py_module *m = rx_py_module_of(code);
    uint32_t token = rx_py_token_at(m, offset);
    const rx_py_statement *statement = rx_py_statement_at(m, token);
    if (statement && statement->opens && token == statement->range.start + 1) {
        return rx_is_sent(rx_py_definition_of_name(m, statement->scope, statement->opens->name),
                          trace);
    }
    rx_definition *value = stand_in(code, RX_NEW(&code->base->arena, char));
    rx_py_follow_expression(value, m, token);
    return rx_is_sent(value, trace);
}
