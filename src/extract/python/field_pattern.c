#include "extract/python/field_pattern.h"

#define RUST_HELP                                                                                  \
    "correct the pattern: Pydantic compiles it with Rust's regex, which like the backends has no " \
    "look-around or backreferences"

rx_entry rx_py_field_reading(rx_reading *reading, rx_py_field_pattern pattern) {
    bool is_always_python = pattern.is_compiled || pattern.is_of_pydantic_1;
    bool is_python = is_always_python || pattern.uses_python_re;
    /* A base class or a subclass in another file may choose the other engine. */
    return (rx_entry){.source =
                          rx_reading_dialect(reading, rx_text_of(is_python ? "python" : "rust"), 0),
                      .validator = {.dialect = is_python && !is_always_python ? "rust" : "python",
                                    .from_start = pattern.is_of_pydantic_1,
                                    .has_flags = pattern.has_flags},
                      .help_if_invalid = is_python ? NULL : RUST_HELP,
                      .is_model_field = true};
}
