#include "extract/javascript/zod.h"

#include "base/limits.h"
#include "document/code_value.h"
#include "extract/collect.h"
#include "extract/javascript/chain.h"
#include "extract/javascript/flags.h"

/* Methods after which `min` and `max` no longer speak of the string. */
#define WRAPPERS "array or and pipe transform"

/* What the export puts into the schema of one string. */
typedef struct {
    size_t patterns;
    uint32_t min, max; /* the names of the last calls that set a length */
} string_schema;

static void note_call(const rx_js_program *program, rx_js_step s, string_schema *schema) {
    if (rx_js_calls(program, s, "min minLength length nonempty")) {
        schema->min = s.name;
    }
    if (rx_js_calls(program, s, "max maxLength length")) {
        schema->max = s.name;
    }
    schema->patterns +=
        rx_js_calls(program, s, "regex startsWith endsWith includes lowercase uppercase") ||
        (rx_js_calls(program, s, RX_ZOD_STRING_TYPES) &&
         !rx_js_calls(program, s, "string url httpUrl jwt"));
}

static void note_checks(const rx_js_program *program, uint32_t opener, string_schema *schema) {
    const rx_js_tokens *tokens = program->tokens;
    uint32_t closer = rx_js_at(tokens, opener)->partner;
    for (uint32_t at = opener + 1; at < closer; at = rx_js_at(tokens, at)->stop + 1) {
        note_call(program, rx_js_first_call(tokens, at), schema);
    }
}

static void note_chain(rx_js_program *program, uint32_t root, string_schema *schema, size_t hops) {
    uint32_t base = rx_js_base_of(program, root);
    if (base && !program->names.bindings[root]->varies && hops < RX_MAX_CONSTANT_HOPS &&
        rx_js_can_afford(program, base)) {
        note_chain(program, base, schema, hops + 1);
    }
    for (rx_js_step s = rx_js_step_at(program->tokens, root);
         s.name && !rx_js_calls(program, s, WRAPPERS); s = rx_js_next_step(program->tokens, s)) {
        if (rx_js_calls(program, s, "check")) {
            note_checks(program, s.arguments, schema);
        } else {
            note_call(program, s, schema);
        }
    }
}

/* The length keywords beside the pattern, each placed at the call that gives it. Of several
 * patterns each gets a schema of its own, under allOf. */
static const rx_value *siblings_of(rx_js_program *program, uint32_t root) {
    string_schema schema = {0};
    note_chain(program, root, &schema, 0);
    const uint32_t names[] = {schema.min, schema.max};
    const rx_value *children[4];
    size_t count = 0;
    for (size_t i = 0; i < 2 && schema.patterns == 1; i++) {
        if (names[i]) {
            rx_span span = rx_js_at(program->tokens, names[i])->span;
            children[count++] =
                rx_code_implied(program->arena, i ? "maxLength" : "minLength", span);
            children[count++] = rx_js_value_of(program, rx_js_expression(program, names[i] + 2));
        }
    }
    return rx_code_collection(program->arena, RX_VALUE_MAP,
                              rx_js_at(program->tokens, root)->span.start, children, count);
}

/* The first argument of z.record describes keys. */
static rx_context context_of(const rx_js_program *program, uint32_t root) {
    rx_js_step outer = rx_js_step_at(program->tokens, root - 2);
    if (root < 2 || !rx_js_calls(program, outer, "record partialRecord looseRecord") ||
        rx_js_at(program->tokens, root)->stop + 1 >=
            rx_js_at(program->tokens, outer.arguments)->partner) {
        return RX_CONTEXT_SCHEMA;
    }
    return rx_js_calls(program, outer, "looseRecord") ? RX_CONTEXT_PATTERN_PROPERTIES
                                                      : RX_CONTEXT_PROPERTY_NAMES;
}

/* Where the value of `pattern` starts in the options at `opener`; 0 if there is none. */
static uint32_t pattern_option(const rx_js_tokens *tokens, uint32_t opener) {
    uint32_t closer = rx_js_is(tokens, opener, "{") ? rx_js_at(tokens, opener)->partner : 0;
    for (uint32_t at = opener + 1; at < closer; at = rx_js_at(tokens, at)->stop + 1) {
        if (rx_js_is(tokens, at, "pattern")) {
            return rx_js_is(tokens, at + 1, ":") ? at + 2 : at;
        }
    }
    return 0;
}

/* Where the regex that the step is given starts; 0 if it is given none. */
static uint32_t regex_argument(rx_js_program *program, rx_js_step s) {
    const rx_js_tokens *tokens = program->tokens;
    uint32_t first = s.arguments + 1;
    if (rx_js_calls(program, s, "regex")) {
        return rx_js_at(tokens, first)->kind == RX_JS_CLOSE ? 0 : first;
    }
    if (rx_js_calls(program, s, "stringFormat")) {
        /* It may be given a function instead. */
        uint32_t second = rx_js_at(tokens, first)->stop + 1;
        uint32_t value = rx_js_resolve(program, rx_js_expression(program, second)).start;
        bool is_regex = rx_js_at(tokens, value)->kind == RX_JS_REGEX ||
                        rx_js_is_any(tokens, value, "new RegExp");
        return is_regex && second < rx_js_at(tokens, s.arguments)->partner ? second : 0;
    }
    return rx_js_calls(program, s, "email meta") ? pattern_option(tokens, first) : 0;
}

/* What `meta` is given goes into the schema as it is. */
static void emit_text(rx_reading *reading, rx_js_program *program, rx_entry entry, uint32_t value) {
    const rx_value *text = rx_js_value_of(program, rx_js_expression(program, value));
    if (rx_value_is(text, RX_VALUE_STRING) || rx_value_is(text, RX_VALUE_UNKNOWN)) {
        rx_add_pattern(reading, entry, text);
    }
}

void rx_js_apply_flags(rx_arena *arena, rx_entry *entry, rx_js_regex regex, rx_text code) {
    rx_text flags = regex.flags ? rx_value_text(regex.flags) : rx_text_of("");
    rx_lost_flags *lost_flags =
        rx_js_lost_flags(arena, entry->source, rx_value_text(regex.source), flags);
    if (lost_flags && flags.length && code.length) {
        lost_flags->place =
            rx_value_locate(regex.flags, code, (rx_span){0, (uint32_t)flags.length});
    }
    entry->lost_flags = lost_flags;
    if (!rx_text_contains(flags, "u")) {
        entry->validator = (rx_own_validator){.dialect = "ecma", .in_code_units = true};
    }
}

static void emit_regex(rx_reading *reading, rx_js_program *program, rx_entry entry,
                       uint32_t value) {
    rx_js_regex regex = rx_js_regex_of(program, rx_js_expression(program, value));
    if (rx_value_is(regex.source, RX_VALUE_STRING)) {
        rx_js_apply_flags(program->arena, &entry, regex, program->tokens->text);
    }
    rx_add_pattern(reading, entry, regex.source);
}

/* That of the constant or the member whose value starts at `root`; otherwise empty. */
static rx_text name_before(const rx_js_tokens *tokens, uint32_t root) {
    bool is_named = rx_js_is(tokens, root - 1, "=")
                        ? rx_js_is_any(tokens, root - 3, "const let var")
                        : rx_js_is(tokens, root - 1, ":") && rx_js_is_any(tokens, root - 3, "{ ,");
    return is_named && rx_js_at(tokens, root - 2)->kind == RX_JS_NAME ? rx_js_text(tokens, root - 2)
                                                                      : rx_text_of("");
}

rx_subject rx_js_declared_subject(const rx_js_program *program, uint32_t at, uint32_t *stop) {
    const rx_js_tokens *tokens = program->tokens;
    if (rx_js_is(tokens, at + 1, "(") && rx_js_is_any(tokens, at, "tool registerTool")) {
        *stop = rx_js_after(tokens, at + 1);
        return (rx_subject){"tool", rx_js_at(tokens, at + 2)->kind == RX_JS_STRING
                                        ? rx_js_word(tokens, at + 2)
                                        : name_before(tokens, at)};
    }
    *stop = rx_js_at(tokens, at)->stop;
    return rx_js_is(tokens, at - 1, "=") && rx_js_is_zod(program, at)
               ? (rx_subject){"model", name_before(tokens, at)}
               : (rx_subject){0};
}

void rx_js_read_zod_chain(rx_reading *reading, rx_js_program *program, rx_js_chain chain) {
    const rx_js_tokens *tokens = program->tokens;
    rx_entry entry = {.is_model_field = true};
    for (rx_js_step s = rx_js_step_at(tokens, chain.root); s.name; s = rx_js_next_step(tokens, s)) {
        uint32_t argument = s.arguments ? regex_argument(program, s) : 0;
        if (argument && !entry.source) {
            if (!rx_js_is_zod(program, chain.root) &&
                !rx_js_is_on_wrapped_zod(program, chain.root, s)) {
                return;
            }
            /* In schema.check(z.regex(...)), the outer chain is the string's. */
            bool is_check = chain.outer && s.name == rx_js_first_call(tokens, chain.root).name &&
                            rx_js_calls(program, s, "regex");
            uint32_t owner = is_check ? chain.outer : chain.root;
            entry.source = rx_reading_dialect(reading, rx_text_of("ecma"),
                                              rx_js_at(tokens, argument)->span.start);
            entry.context = context_of(program, owner);
            entry.schema = entry.context == RX_CONTEXT_SCHEMA && rx_js_can_afford(program, owner)
                               ? siblings_of(program, owner)
                               : NULL;
        }
        if (argument && entry.source && rx_js_calls(program, s, "meta")) {
            program->is_built[s.arguments + 1] = true;
            emit_text(reading, program, entry, argument);
        } else if (argument && entry.source) {
            emit_regex(reading, program, entry, argument);
        }
    }
}
