/* Runs the unit tests; with an argument, only the suites whose name contains it. */
#include <CUnit/Basic.h>
#include <stdlib.h>
#include <string.h>

#include "unit/unit.h"

typedef struct {
    const char *suite, *name;
    CU_TestFunc run;
} test_case;

static rx_arena per_test;
rx_arena *const test_arena = &per_test;

static rx_arena registrations;
static RX_VECTOR(test_case) tests;

void test_register(const char *file, const char *name, CU_TestFunc test) {
    const char *slash = strrchr(file, '/');
    RX_PUSH(&registrations, tests, (test_case){slash ? slash + 1 : file, name, test});
}

bool test_check(const char *file, unsigned line, bool passed, const char *condition,
                const char *format, ...) {
    if (!passed) {
        va_list arguments;
        va_start(arguments, format);
        const char *detail = rx_vformat(test_arena, format, arguments);
        va_end(arguments);
        condition = rx_format(test_arena, "%s: %s", condition, detail);
    }
    CU_assertImplementation(passed, line, condition, file, "", CU_FALSE);
    return passed;
}

bool test_check_text(const char *file, unsigned line, rx_text actual, const char *expected) {
    return test_check(file, line, rx_text_is(actual, expected), "texts are equal",
                      "got <%.*s>, expected <%s>", RX_TEXT_ARGS(actual), expected);
}

static void free_test_arena(void) {
    rx_arena_free(test_arena);
}

static bool add_test(const test_case *test) {
    CU_pSuite suite = CU_get_suite(test->suite);
    if (!suite) {
        suite =
            CU_add_suite_with_setup_and_teardown(test->suite, NULL, NULL, NULL, free_test_arena);
    }
    return suite && CU_add_test(suite, test->name, test->run);
}

int main(int argc, char **argv) {
    bool ready = CU_initialize_registry() == CUE_SUCCESS;
    for (size_t i = 0; ready && i < tests.count; i++) {
        if (argc < 2 || strstr(tests.items[i].suite, argv[1])) {
            ready = add_test(&tests.items[i]);
        }
    }
    CU_basic_set_mode(CU_BRM_NORMAL);
    /* CUnit's own status ignores failed assertions and empty runs. */
    bool passed = ready && CU_basic_run_tests() == CUE_SUCCESS &&
                  CU_get_number_of_tests_run() > 0 && CU_get_number_of_failure_records() == 0;
    CU_cleanup_registry();
    rx_arena_free(&registrations);
    return passed ? EXIT_SUCCESS : EXIT_FAILURE;
}
