/* What every unit test file shares. RX_TEST(name) { … } defines a CUnit test and registers it in
 * the suite named after its file. */
#ifndef RX_TESTS_UNIT_H
#define RX_TESTS_UNIT_H

#include <CUnit/CUnit.h>

#include "base/text.h"

/* Emptied after every test. */
extern rx_arena *const test_arena;

#define RX_TEST(name)                                                                              \
    static void name(void);                                                                        \
    __attribute__((constructor)) static void register_##name(void) {                               \
        test_register(__FILE__, #name, name);                                                      \
    }                                                                                              \
    static void name(void)

/* Asserts `condition`. The printf-style rest says which case of a table failed. */
#define CHECK(condition, ...) test_check(__FILE__, __LINE__, (condition), #condition, __VA_ARGS__)
/* Asserts that an rx_text equals a string. */
#define CHECK_TEXT(actual, expected) test_check_text(__FILE__, __LINE__, actual, expected)

void test_register(const char *file, const char *name, CU_TestFunc test);
bool test_check(const char *file, unsigned line, bool passed, const char *condition,
                const char *format, ...) RX_PRINTF(5, 6);
bool test_check_text(const char *file, unsigned line, rx_text actual, const char *expected);

#endif
