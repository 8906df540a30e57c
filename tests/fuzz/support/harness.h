/* What every harness shares. */
#ifndef RX_TESTS_FUZZ_HARNESS_H
#define RX_TESTS_FUZZ_HARNESS_H

#include "dialect/profile.h"
#include "dialect/registry.h"

/* Calls fuzz_fail if `input` breaks a property. `arena` is freed afterwards. */
typedef void fuzz_harness(rx_arena *arena, rx_text input);
fuzz_harness fuzz_regex, fuzz_json, fuzz_yaml, fuzz_python, fuzz_javascript, fuzz_profile,
    fuzz_lock, fuzz_fix, fuzz_lark, fuzz_bnf, fuzz_tag, fuzz_adapt, fuzz_compare, fuzz_sdk,
    fuzz_request, fuzz_models, fuzz_answer, fuzz_config, fuzz_baseline, fuzz_pins, fuzz_init,
    fuzz_samples;

/* Defined by what runs the harness: failure.c, or the unit tests. */
_Noreturn void fuzz_fail(const char *format, ...) RX_PRINTF(1, 2);
#define REQUIRE(condition, ...) ((condition) ? (void)0 : fuzz_fail(__VA_ARGS__))

/* Takes the first byte off `input`, as a number in which '0' is 0, so that inputs stay text. */
unsigned fuzz_take_choice(rx_text *input);
/* Takes the first line off `input`, and returns it without its end. */
rx_text fuzz_take_line(rx_text *input);
/* One of `names`, which ends with NULL. */
const char *fuzz_pick(const char *const *names, unsigned choice);
bool fuzz_is_inside(rx_span span, rx_text text);

/* The built-in profiles, loaded once. */
const rx_registry *fuzz_builtins(void);
/* The built-in dialect that a user would write as `name`. */
const rx_dialect *fuzz_dialect(const char *name);

/* Stores `bytes` as the only file of a temporary directory, and returns its path, which lasts until
 * the next call. */
const char *fuzz_store(const char *name, rx_text bytes);
const char *fuzz_directory(void);

#endif
