/* Reads the tables that say what each escape means, such as "x: [hex 2 2, literal]". */
#include "base/memory.h"
#include "dialect/loader.h"

const char rx_assertion_names[] =
    "start end end-or-final-newline line-start line-start-not-end line-end crlf-line-start "
    "crlf-line-end boundary not-boundary not-boundary-in-text word-start word-end no-word-before "
    "no-word-after ignored";

static const char form_names[] =
    "reject literal backslash ignore char set not-set text assert named-boundary hex hex-braces "
    "octal octal-byte octal-braces control character-name property not-property backreference "
    "named-backreference literal-without-names quote line-break opaque needs not-before "
    "literal-before no-lone-brace hex-name code-points control-toggle control-meta reference "
    "signed-reference call keep opaque-assertion literal-outside";

static uint32_t index_of_set(rx_loader *loader, const rx_value *place, const rx_reader *reader,
                             rx_text name) {
    const rx_named_set *set = rx_reader_set(reader, name);
    if (!set) {
        rx_load_fail(loader, place, "the reader has no set named '%.*s'", RX_TEXT_ARGS(name));
    }
    return (uint32_t)(set - reader->sets.items);
}

static void load_arguments(rx_loader *loader, const rx_value *place, const rx_reader *reader,
                           rx_text *rest, rx_escape_form *form) {
    static const char *const choices[] = {[RX_ESCAPE_ASSERT] = rx_assertion_names,
                                          [RX_ESCAPE_BACKREFERENCE] =
                                              "any closed small-or-opened one-digit-or-opened",
                                          [RX_ESCAPE_CODE_POINTS] = "hex octal",
                                          [RX_ESCAPE_KEEP] = "anywhere outside-look-around"};
    switch (form->kind) {
    case RX_ESCAPE_CHAR: {
        rx_text word = rx_load_word(rest);
        if (!rx_load_code_point(&word, &form->first) || word.length > 0) {
            rx_load_fail(loader, place, "expected a character, such as U+000A");
        }
        break;
    }
    case RX_ESCAPE_SET:
    case RX_ESCAPE_NOT_SET:
    case RX_ESCAPE_CONTROL:
    case RX_ESCAPE_CONTROL_TOGGLE:
    case RX_ESCAPE_NOT_BEFORE:
    case RX_ESCAPE_LITERAL_BEFORE:
    case RX_ESCAPE_LITERAL_OUTSIDE:
    case RX_ESCAPE_LINE_BREAK:
        form->first = index_of_set(loader, place, reader, rx_load_word(rest));
        break;
    case RX_ESCAPE_TEXT:
    case RX_ESCAPE_NAMED_BACKREFERENCE:
    case RX_ESCAPE_REFERENCE:
    case RX_ESCAPE_CALL:
        form->text = rx_load_word(rest);
        if (form->text.length == 0) {
            rx_load_fail(loader, place, "expected a text");
        }
        break;
    case RX_ESCAPE_HEX:
    case RX_ESCAPE_OCTAL:
        form->first = rx_load_number(loader, place, rx_load_word(rest));
        form->second = rx_load_number(loader, place, rx_load_word(rest));
        break;
    case RX_ESCAPE_HEX_BRACES:
    case RX_ESCAPE_NEEDS:
        form->first = rx_load_number(loader, place, rx_load_word(rest));
        break;
    default:
        if (form->kind < RX_COUNT(choices) && choices[form->kind]) {
            form->first = rx_load_choice(loader, place, rx_load_word(rest), choices[form->kind]);
        }
    }
}

static rx_escape_form load_form(rx_loader *loader, const rx_value *value, const rx_reader *reader) {
    rx_text rest = rx_load_text(loader, value);
    rx_escape_form form = {.kind = rx_load_choice(loader, value, rx_load_word(&rest), form_names)};
    load_arguments(loader, value, reader, &rest, &form);
    rx_text extra = rx_load_word(&rest);
    if (extra.length > 0) {
        rx_load_fail(loader, value, "unexpected '%.*s'", RX_TEXT_ARGS(extra));
    }
    return form;
}

static const rx_escape_form *load_forms(rx_loader *loader, const rx_value *value,
                                        const rx_reader *reader) {
    size_t listed = rx_value_is(value, RX_VALUE_LIST) ? rx_value_count(value) : 0;
    rx_escape_form *forms = RX_NEW_ARRAY(loader->arena, rx_escape_form, listed + 1);
    for (size_t i = 0; i < (listed ? listed : 1); i++) {
        forms[i] = load_form(loader, listed ? rx_value_at(value, i) : value, reader);
        forms[i].next = i + 1 < listed ? &forms[i + 1] : NULL;
    }
    return forms;
}

static void fill(rx_escape_table table, size_t first, size_t last, const rx_escape_form *forms) {
    for (size_t i = first; i <= last; i++) {
        table[i] = forms;
    }
}

/* A key lists characters and ranges, as "a-zA-Z_" does. */
static void assign(rx_loader *loader, const rx_value *key, const rx_escape_form *forms,
                   rx_escape_table table) {
    rx_text text = rx_value_text(key);
    if (rx_text_is(text, "all") || rx_text_is(text, "non-ascii")) {
        fill(table, rx_text_is(text, "all") ? 0 : RX_FIRST_NON_ASCII, RX_FIRST_NON_ASCII, forms);
        return;
    }
    for (size_t i = 0; i < text.length; i++) {
        unsigned char first = (unsigned char)text.data[i];
        if (i + 2 < text.length && text.data[i + 1] == '-') {
            i += 2;
        }
        unsigned char last = (unsigned char)text.data[i];
        if (last >= RX_FIRST_NON_ASCII || last < first) {
            rx_load_fail(loader, key, "expected ASCII characters or rising ranges of them");
        }
        fill(table, first, last, forms);
    }
}

void rx_load_escapes(rx_loader *loader, const rx_value *map, const rx_reader *reader,
                     rx_escape_table table) {
    for (size_t i = 0, count = rx_load_member_count(loader, map); i < count; i++) {
        const rx_escape_form *forms = load_forms(loader, rx_value_at(map, i), reader);
        assign(loader, rx_value_key_at(map, i), forms, table);
    }
}
