/* The terminals of the module `common` that backends have. */
#include "base/memory.h"
#include "grammar/lark/reader.h"

#define SIGN "[+\\-]?"
#define INTEGER "[0-9]+"
#define DECIMAL "(?:" INTEGER "\\.[0-9]*|\\." INTEGER ")"
#define EXPONENT "[Ee]" SIGN INTEGER
#define FLOAT "(?:" INTEGER EXPONENT "|" DECIMAL "(?:" EXPONENT ")?)"
#define NUMBER "(?:" INTEGER "|" DECIMAL ")(?:" EXPONENT ")?"
#define REST_OF_LINE "[^\\n]*"

static const struct {
    const char *name, *regex;
} terminals[] = {
    {"CNAME", "[A-Z_a-z][0-9A-Z_a-z]*"},
    {"CPP_COMMENT", "\\/\\/" REST_OF_LINE},
    {"CR", "\\r"},
    {"C_COMMENT", "\\/\\*(?:[^*]|\\*+[^*\\/])*\\*+\\/"},
    {"DECIMAL", DECIMAL},
    {"DIGIT", "[0-9]"},
    {"ESCAPED_STRING", "\"(?:\\\\[^\\n]|[^\\\\\"])*\""},
    {"FLOAT", FLOAT},
    {"HEXDIGIT", "[0-9A-Fa-f]"},
    {"INT", INTEGER},
    {"LCASE_LETTER", "[a-z]"},
    {"LETTER", "[A-Za-z]"},
    {"LF", "\\n"},
    {"NEWLINE", "(?:\\n|\\r\\n)+"},
    {"NUMBER", NUMBER},
    {"SH_COMMENT", "#" REST_OF_LINE},
    {"SIGNED_FLOAT", SIGN FLOAT},
    {"SIGNED_INT", SIGN INTEGER},
    {"SIGNED_NUMBER", SIGN NUMBER},
    {"SQL_COMMENT", "--" REST_OF_LINE},
    {"UCASE_LETTER", "[A-Z]"},
    {"WORD", "[A-Za-z]+"},
    {"WS", "[\\t\\n\\f\\r ]+"},
    {"WS_INLINE", "[\\t ]+"},
    {"_EXP", EXPONENT},
};

const char *rx_lark_common_regex(rx_text name) {
    for (size_t i = 0; i < RX_COUNT(terminals); i++) {
        if (rx_text_is(name, terminals[i].name)) {
            return terminals[i].regex;
        }
    }
    return NULL;
}
