/* Under libFuzzer, a broken property is a crash. */
#include <stdio.h>
#include <stdlib.h>

#include "fuzz/support/harness.h"

void fuzz_fail(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    fputs("broken property: ", stderr);
    vfprintf(stderr, format, arguments);
    fputc('\n', stderr);
    va_end(arguments);
    abort();
}
