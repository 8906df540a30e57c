/* Dialects for tests: the built-in ones, and profiles that a test writes itself. */
#ifndef RX_TESTS_DIALECTS_H
#define RX_TESTS_DIALECTS_H

#include "dialect/finder.h"
#include "extract/input.h"

/* The built-in profiles, loaded once. */
const rx_registry *test_builtins(void);
/* The built-in dialect NAME[@VERSION]. Ends the program if there is none. */
const rx_dialect *test_dialect(const char *name);
/* Loads `profiles`, a list that ends with NULL, from the files 1.yaml, 2.yaml… of a temporary
 * directory, which `*error` leaves out of its paths. The registry lives in the test's arena. */
const rx_registry *test_load_profiles(const char *const *profiles, const char **error);
/* Of the built-in profiles, in the test's arena. */
rx_dialect_finder *test_finder(void);
/* What a file of that name and text holds. The caller frees it. */
rx_input test_extract(const char *name, const char *text);

#endif
