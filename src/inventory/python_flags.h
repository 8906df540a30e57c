/* The flags of re.compile, which stay behind when only the text of a pattern is sent on. */
#ifndef RX_INVENTORY_PYTHON_FLAGS_H
#define RX_INVENTORY_PYTHON_FLAGS_H

#include "inventory/entry.h"
#include "inventory/python_module.h"

/* NULL if `pattern` has no flags, or only those that cannot change what it matches. */
const rx_remark *rx_py_lost_flags(const rx_py_module *m, rx_py_result pattern);

#endif
