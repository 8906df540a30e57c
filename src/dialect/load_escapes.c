/* Reads the tables that say what each escape means, such as "x: [hex 2 2, literal]". */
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

static bool load_set_name(rx_loader *loader, const rx_value *place, const rx_reader *reader,
                          rx_text name, uint32_t *index) {
    const rx_named_set *set = rx_reader_set(reader, name);
    if (!set) {
        return rx_load_fail(loader, place, "the reader has no set named '%.*s'",
                            RX_TEXT_ARGS(name));
    }
    *index = (uint32_t)(set - reader->sets.items);
    return true;
}

static bool load_arguments(rx_loader *loader, const rx_value *place, const rx_reader *reader,
                           rx_text *rest, rx_form *form) {
    switch (form->kind) {
    case RX_FORM_CHAR: {
        rx_text word = rx_load_word(rest);
        return (rx_load_code_point(&word, &form->first) && word.length == 0) ||
               rx_load_fail(loader, place, "expected a character, such as U+000A");
    }
    case RX_FORM_SET:
    case RX_FORM_NOT_SET:
    case RX_FORM_CONTROL:
    case RX_FORM_CONTROL_TOGGLE:
    case RX_FORM_NOT_BEFORE:
    case RX_FORM_LITERAL_BEFORE:
    case RX_FORM_LITERAL_OUTSIDE:
    case RX_FORM_LINE_BREAK:
        return load_set_name(loader, place, reader, rx_load_word(rest), &form->first);
    case RX_FORM_TEXT:
    case RX_FORM_NAMED_BACKREFERENCE:
    case RX_FORM_REFERENCE:
    case RX_FORM_CALL:
        form->text = rx_load_word(rest);
        return form->text.length > 0 || rx_load_fail(loader, place, "expected a text");
    case RX_FORM_ASSERT:
        return rx_load_choice(loader, place, rx_load_word(rest), rx_assertion_names, &form->first);
    case RX_FORM_BACKREFERENCE:
        return rx_load_choice(loader, place, rx_load_word(rest),
                              "any closed small-or-opened one-digit-or-opened", &form->first);
    case RX_FORM_KEEP:
        return rx_load_choice(loader, place, rx_load_word(rest), "anywhere outside-look-around",
                              &form->first);
    case RX_FORM_CODE_POINTS:
        return rx_load_choice(loader, place, rx_load_word(rest), "hex octal", &form->first);
    case RX_FORM_HEX:
    case RX_FORM_OCTAL:
        return rx_load_number(loader, place, rx_load_word(rest), &form->first) &&
               rx_load_number(loader, place, rx_load_word(rest), &form->second);
    case RX_FORM_HEX_BRACES:
    case RX_FORM_NEEDS:
        return rx_load_number(loader, place, rx_load_word(rest), &form->first);
    default:
        return true;
    }
}

static bool load_form(rx_loader *loader, const rx_value *value, const rx_reader *reader,
                      rx_form *form) {
    rx_text rest = rx_value_text(value);
    uint32_t kind = 0;
    if (!rx_load_expect_scalar(loader, value) ||
        !rx_load_choice(loader, value, rx_load_word(&rest), form_names, &kind)) {
        return false;
    }
    form->kind = (rx_form_kind)kind;
    if (!load_arguments(loader, value, reader, &rest, form)) {
        return false;
    }
    rx_text extra = rx_load_word(&rest);
    return extra.length == 0 ||
           rx_load_fail(loader, value, "unexpected '%.*s'", RX_TEXT_ARGS(extra));
}

static const rx_form *load_forms(rx_loader *loader, const rx_value *value,
                                 const rx_reader *reader) {
    size_t count = rx_value_kind_of(value) == RX_VALUE_LIST ? rx_value_count(value) : 0;
    rx_form *forms = RX_NEW_ARRAY(loader->arena, rx_form, count + 1);
    if (count == 0) {
        return load_form(loader, value, reader, forms) ? forms : NULL;
    }
    for (size_t i = 0; i < count; i++) {
        if (!load_form(loader, rx_value_at(value, i), reader, &forms[i])) {
            return NULL;
        }
        forms[i].next = i + 1 < count ? &forms[i + 1] : NULL;
    }
    return forms;
}

static void fill(rx_escape_table table, size_t first, size_t last, const rx_form *forms) {
    for (size_t i = first; i <= last; i++) {
        table[i] = forms;
    }
}

/* A key lists characters and ranges, as "a-zA-Z_" does. */
static bool assign(rx_loader *loader, const rx_value *key, const rx_form *forms,
                   rx_escape_table table) {
    rx_text text = rx_value_text(key);
    if (rx_text_is(text, "all") || rx_text_is(text, "non-ascii")) {
        fill(table, rx_text_is(text, "all") ? 0 : RX_FIRST_NON_ASCII, RX_FIRST_NON_ASCII, forms);
        return true;
    }
    for (size_t i = 0; i < text.length; i++) {
        unsigned char first = (unsigned char)text.data[i];
        if (i + 2 < text.length && text.data[i + 1] == '-') {
            i += 2;
        }
        unsigned char last = (unsigned char)text.data[i];
        if (last >= RX_FIRST_NON_ASCII || last < first) {
            return rx_load_fail(loader, key, "expected ASCII characters or rising ranges of them");
        }
        fill(table, first, last, forms);
    }
    return true;
}

bool rx_load_escapes(rx_loader *loader, const rx_value *map, const rx_reader *reader,
                     rx_escape_table table) {
    if (!rx_load_expect_map(loader, map)) {
        return false;
    }
    for (size_t i = 0; map && i < rx_value_count(map); i++) {
        const rx_form *forms = load_forms(loader, rx_value_at(map, i), reader);
        if (!forms || !assign(loader, rx_value_key_at(map, i), forms, table)) {
            return false;
        }
    }
    return true;
}
