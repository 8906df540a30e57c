#include "inventory/code.h"

void rx_read_python(rx_reading *reading, rx_arena *arena) {
    (void)reading;
    (void)arena;
}
