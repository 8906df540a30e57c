/* The flags of re.compile, which stay behind when only the text of a pattern is sent on. */
#ifndef RX_EXTRACT_PYTHON_FLAGS_H
#define RX_EXTRACT_PYTHON_FLAGS_H

#include "extract/entry.h"
#include "extract/python/module.h"

/* NULL if `pattern` has no flags, or only those that cannot change what it matches. */
const rx_lost_flags *rx_py_lost_flags(const rx_py_module *m, rx_py_result pattern);
/* The same for flags that are given by their short names, as in "IM"; "?" is any other. */
const rx_lost_flags *rx_py_lost_flag_letters(rx_arena *arena, rx_text pattern, rx_text letters);

#endif
