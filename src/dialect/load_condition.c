/* Reads conditions, and the lists of words that they may name. */
#include <string.h>

#include "dialect/loader.h"

static const char kind_names[] = "null boolean number whole integer string list map reference";

bool rx_load_words(rx_loader *loader, const rx_value *place, rx_text text, const char *separators,
                   const rx_word_lists *lists, rx_strings *words) {
    for (size_t start = 0, end = 0; start < text.length; start = end + 1) {
        for (end = start; end < text.length && !strchr(separators, text.data[end]); end++) {
        }
        rx_text word = rx_text_slice(text, start, end);
        if (!rx_text_starts_with(word, "@")) {
            if (word.length > 0) {
                RX_PUSH(loader->arena, *words, rx_text_copy(loader->arena, word).data);
            }
            continue;
        }
        size_t i = lists->count;
        while (i > 0 &&
               !rx_text_is(rx_text_slice(word, 1, word.length), lists->items[i - 1].name)) {
            i--;
        }
        if (i == 0) {
            return rx_load_fail(loader, place, "there is no list '%.*s'", RX_TEXT_ARGS(word));
        }
        for (size_t j = 0; j < lists->items[i - 1].words.count; j++) {
            RX_PUSH(loader->arena, *words, lists->items[i - 1].words.items[j]);
        }
    }
    return true;
}

bool rx_load_word_lists(rx_loader *loader, const rx_value *map, rx_word_lists *lists) {
    if (!rx_load_expect_map(loader, map)) {
        return false;
    }
    lists->capacity = lists->count;
    for (size_t i = 0; map && i < rx_value_count(map); i++) {
        const rx_value *value = rx_value_at(map, i);
        rx_word_list list = {
            rx_text_copy(loader->arena, rx_value_text(rx_value_key_at(map, i))).data, {0}};
        if (!rx_load_expect_scalar(loader, value) ||
            !rx_load_words(loader, value, rx_value_text(value), " \n", lists, &list.words)) {
            return false;
        }
        RX_PUSH(loader->arena, *lists, list);
    }
    return true;
}

static bool check_operands(rx_loader *loader, const rx_value *place, rx_text word,
                           const rx_test *test) {
    if (test->keywords.count == 0 || (test->kind != RX_TEST_PRESENT && test->operands.count == 0)) {
        return rx_load_fail(loader, place, "the test '%.*s' is incomplete", RX_TEXT_ARGS(word));
    }
    uint32_t index = 0;
    for (size_t i = 0;
         (test->kind == RX_TEST_KIND || test->kind == RX_TEST_HOLDS) && i < test->operands.count;
         i++) {
        if (!rx_load_choice(loader, place, rx_text_of(test->operands.items[i]), kind_names,
                            &index)) {
            return false;
        }
    }
    return true;
}

static bool load_test(rx_loader *loader, const rx_value *place, rx_text word,
                      const rx_word_lists *lists, rx_test *test) {
    static const char signs[] = "=~:><^";
    *test = (rx_test){.negated = rx_text_starts_with(word, "!")};
    size_t sign = test->negated;
    while (sign < word.length && !strchr(signs, word.data[sign])) {
        sign++;
    }
    rx_text names = rx_text_slice(word, test->negated, sign);
    rx_text operands = rx_text_slice(word, sign + (sign < word.length), word.length);
    if (sign < word.length) {
        test->kind = (rx_test_kind)(RX_TEST_VALUE + (strchr(signs, word.data[sign]) - signs));
        test->negated_operand = rx_text_ends_with(names, "!");
        names.length -= test->negated_operand;
    }
    size_t slash = rx_text_find(names, "/");
    if (slash < names.length) {
        test->parent = rx_text_copy(loader->arena, rx_text_slice(names, 0, slash)).data;
        names = rx_text_slice(names, slash + 1, names.length);
    }
    return rx_load_words(loader, place, names, "|", lists, &test->keywords) &&
           rx_load_words(loader, place, operands, "|", lists, &test->operands) &&
           check_operands(loader, place, word, test);
}

bool rx_load_condition(rx_loader *loader, const rx_value *value, const rx_word_lists *lists,
                       rx_condition *condition) {
    *condition = (rx_condition){0};
    bool is_list = rx_value_is(value, RX_VALUE_LIST);
    for (size_t i = 0; value && i < (is_list ? rx_value_count(value) : 1); i++) {
        const rx_value *alternative = is_list ? rx_value_at(value, i) : value;
        if (!rx_load_expect_scalar(loader, alternative)) {
            return false;
        }
        rx_tests tests = {0};
        rx_text rest = rx_value_text(alternative);
        for (rx_text word = rx_load_word(&rest); word.length > 0; word = rx_load_word(&rest)) {
            rx_test test;
            if (!load_test(loader, alternative, word, lists, &test)) {
                return false;
            }
            RX_PUSH(loader->arena, tests, test);
        }
        RX_PUSH(loader->arena, *condition, tests);
    }
    return true;
}
