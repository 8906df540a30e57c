/* Finds code that may change a class after its body is read. */
#ifndef RX_EXTRACT_PYDANTIC_ALTERATIONS_H
#define RX_EXTRACT_PYDANTIC_ALTERATIONS_H

#include "extract/pydantic/classes.h"

/* A decorator, a metaclass or a hook of the class or a base, or a statement in its file that
 * rebuilds it. Without a file if there is none. */
rx_code_place rx_py_alteration_of(rx_arena *arena, const rx_py_class *of);

#endif
