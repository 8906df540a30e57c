#include "extract/python/grammars.h"

#include "base/memory.h"
#include "extract/code.h"
#include "extract/collect.h"
#include "extract/other_kinds.h"
#include "extract/python/value.h"

enum { BY_KEYWORD = -1 };

/* Many are methods of an object whose class is not seen, so a file need only name the package. */
typedef struct {
    const char *package;
    const char *owner; /* the name before the dot; NULL for any or none */
    const char *callee, *keyword;
    int position;
    rx_constraint_kind kind;
} parameter;

static const parameter parameters[] = {
    {"xgrammar", NULL, "compile_grammar", "grammar", 0, RX_CONSTRAINT_GRAMMAR},
    {"xgrammar", NULL, "compile_lark", "lark_string", 0, RX_CONSTRAINT_GRAMMAR},
    {"xgrammar", "Grammar", "from_ebnf", "ebnf_string", 0, RX_CONSTRAINT_GRAMMAR},
    {"xgrammar", "Grammar", "from_lark", "lark_string", 0, RX_CONSTRAINT_GRAMMAR},
    {"xgrammar", NULL, "GrammarFormat", "grammar", BY_KEYWORD, RX_CONSTRAINT_GRAMMAR},
    {"xgrammar", NULL, "compile_structural_tag", "structural_tag", 0, RX_CONSTRAINT_STRUCTURAL_TAG},
    {"xgrammar", "Grammar", "from_structural_tag", "structural_tag", 0,
     RX_CONSTRAINT_STRUCTURAL_TAG},
    {"llguidance", NULL, "grammar_from", "text", 1, RX_CONSTRAINT_GRAMMAR},
    {"llguidance", NULL, "grammar_from_lark", "lark", 0, RX_CONSTRAINT_GRAMMAR},
    {"guidance", "guidance", "lark", "lark_grammar", 0, RX_CONSTRAINT_GRAMMAR},
    {"llama_cpp", "LlamaGrammar", "from_string", "grammar", 0, RX_CONSTRAINT_GRAMMAR},
    {"outlines", NULL, "CFG", "definition", 0, RX_CONSTRAINT_GRAMMAR},
    {"outlines", "generate", "cfg", "cfg_str", 1, RX_CONSTRAINT_GRAMMAR},
    {"outlines", NULL, "cfg", "definition", 0, RX_CONSTRAINT_GRAMMAR},
    {"sglang", NULL, "SamplingParams", "ebnf", BY_KEYWORD, RX_CONSTRAINT_GRAMMAR},
};

static bool fits(const rx_py_module *m, uint32_t opener, const parameter *p) {
    return rx_text_is(rx_py_text(m, opener - 1), p->callee) &&
           (!p->owner || (rx_py_is(m, opener - 2, ".") && rx_py_is(m, opener - 3, p->owner))) &&
           rx_text_contains(m->source, p->package);
}

/* NULL if the call has none. */
static const rx_value *argument(rx_py_module *m, const rx_py_scope *scope, uint32_t opener,
                                const char *keyword, int position) {
    rx_py_range range = rx_py_argument(m, opener, keyword, position);
    return range.start < range.end ? rx_py_evaluate(m, scope, range).value : NULL;
}

/* llguidance's grammar_from is told what its text is. */
static void read_by_format(rx_reading *reading, const rx_value *format, const rx_value *text) {
    rx_text name = rx_value_is(format, RX_VALUE_STRING) ? rx_value_text(format) : rx_text_of("");
    if (RX_TEXT_IS_ANY(name, "lark", "gbnf", "ebnf", "cfg", "grammar")) {
        rx_read_other_kind(reading, RX_CONSTRAINT_GRAMMAR, text);
    } else if (RX_TEXT_IS_ANY(name, "json_schema", "json")) {
        rx_code_read_schema(reading, text);
    } else if (rx_text_is(name, "regex") && rx_value_is(text, RX_VALUE_STRING)) {
        rx_code_add_pattern(reading, text, RX_CONTEXT_REGEX, NULL, NULL);
    } else {
        rx_count_runtime_value(reading, text);
    }
}

void rx_py_read_grammar_call(rx_reading *reading, rx_py_module *m, const rx_py_scope *scope,
                             uint32_t opener) {
    const parameter *p = parameters;
    while (p < parameters + RX_COUNT(parameters) && !fits(m, opener, p)) {
        p++;
    }
    const rx_value *given = p < parameters + RX_COUNT(parameters)
                                ? argument(m, scope, opener, p->keyword, p->position)
                                : NULL;
    /* One that another of these calls builds is read there. */
    if (!given || rx_value_is(given, RX_VALUE_NULL) ||
        (rx_value_is(given, RX_VALUE_UNKNOWN) &&
         rx_text_contains(rx_value_text(given), "Grammar.from_"))) {
        return;
    }
    const rx_value *root = argument(m, scope, opener, "root_rule_name", BY_KEYWORD);
    reading->field = rx_field_named(rx_text_of(p->keyword), m->tokens.items[opener].span);
    if (rx_py_is(m, opener - 1, "grammar_from")) {
        read_by_format(reading, argument(m, scope, opener, "format", 0), given);
    } else if ((root && !rx_text_is(rx_value_text(root), "root")) ||
               !rx_read_other_kind(reading, p->kind, given)) {
        rx_count_runtime_value(reading, given);
    }
    reading->field = (rx_request_field){0};
}
