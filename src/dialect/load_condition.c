/* Reads conditions, and the lists of words that they may name. */
#include <string.h>

#include "dialect/loader.h"

static const rx_strings *list_named(rx_loader *loader, const rx_value *place, rx_text word,
                                    const rx_word_lists *lists) {
    for (size_t i = lists->count; i-- > 0;) {
        if (rx_text_is(rx_text_slice(word, 1, word.length), lists->items[i].name)) {
            return &lists->items[i].words;
        }
    }
    rx_load_fail(loader, place, "there is no list '%.*s'", RX_TEXT_ARGS(word));
}

static rx_strings load_words(rx_loader *loader, const rx_value *place, rx_text text,
                             const char *separators, const rx_word_lists *lists) {
    rx_strings words = {0};
    for (size_t start = 0, end = 0; start < text.length; start = end + 1) {
        end = rx_text_skip_to(text, start, separators);
        rx_text word = rx_text_slice(text, start, end);
        if (rx_text_starts_with(word, "@")) {
            const rx_strings *listed = list_named(loader, place, word, lists);
            for (size_t i = 0; i < listed->count; i++) {
                RX_PUSH(loader->arena, words, listed->items[i]);
            }
        } else if (word.length > 0) {
            RX_PUSH(loader->arena, words, rx_text_copy(loader->arena, word).data);
        }
    }
    return words;
}

rx_strings rx_load_word_list(rx_loader *loader, const rx_value *value, const rx_word_lists *lists) {
    return value ? load_words(loader, value, rx_load_text(loader, value), " \n", lists)
                 : (rx_strings){0};
}

void rx_load_word_lists(rx_loader *loader, const rx_value *map, rx_word_lists *lists) {
    lists->capacity = lists->count;
    for (size_t i = 0, count = rx_load_member_count(loader, map); i < count; i++) {
        rx_strings words = rx_load_word_list(loader, rx_value_at(map, i), lists);
        RX_PUSH(loader->arena, *lists, (rx_word_list){rx_load_key(loader, map, i), words});
    }
}

static rx_test load_test(rx_loader *loader, const rx_value *place, rx_text word,
                         const rx_word_lists *lists) {
    static const char signs[] = "=~:><^%&";
    rx_test test = {.negated = rx_text_starts_with(word, "!")};
    size_t sign = rx_text_skip_to(word, test.negated, signs);
    rx_text names = rx_text_slice(word, test.negated, sign);
    if (sign < word.length) {
        test.kind = (rx_test_kind)(RX_TEST_VALUE + (strchr(signs, word.data[sign]) - signs));
        test.negated_operand = rx_text_ends_with(names, "!");
        names.length -= test.negated_operand;
    }
    size_t slash = rx_text_find(names, "/");
    if (slash < names.length) {
        test.parent = rx_text_copy(loader->arena, rx_text_slice(names, 0, slash)).data;
        names = rx_text_slice(names, slash + 1, names.length);
    }
    test.keywords = load_words(loader, place, names, "|", lists);
    test.operands =
        load_words(loader, place, rx_text_slice(word, sign + 1, word.length), "|", lists);
    if (test.keywords.count == 0 || (test.kind != RX_TEST_PRESENT && test.operands.count == 0)) {
        rx_load_fail(loader, place, "the test '%.*s' is incomplete", RX_TEXT_ARGS(word));
    }
    bool names_kinds = test.kind == RX_TEST_KIND || test.kind == RX_TEST_HOLDS;
    for (size_t i = 0; (names_kinds || test.kind >= RX_TEST_NAMES) && i < test.operands.count;
         i++) {
        test.operand_bits |= 1U << rx_load_choice(loader, place, rx_text_of(test.operands.items[i]),
                                                  names_kinds ? RX_VALUE_KINDS : RX_TEXT_CLASSES);
    }
    rx_prepare_test(&test);
    return test;
}

rx_condition rx_load_condition(rx_loader *loader, const rx_value *value,
                               const rx_word_lists *lists) {
    rx_condition condition = {0};
    bool is_list = rx_value_is(value, RX_VALUE_LIST);
    for (size_t i = 0; value && i < (is_list ? rx_value_count(value) : 1); i++) {
        const rx_value *alternative = is_list ? rx_value_at(value, i) : value;
        rx_tests tests = {0};
        rx_text rest = rx_load_text(loader, alternative);
        for (rx_text word = rx_load_word(&rest); word.length > 0; word = rx_load_word(&rest)) {
            RX_PUSH(loader->arena, tests, load_test(loader, alternative, word, lists));
        }
        RX_PUSH(loader->arena, condition, tests);
    }
    return condition;
}
