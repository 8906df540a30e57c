/* Finds its way among the tokens of a module. */
#include "extract/python/module.h"

bool rx_py_take_item(const rx_py_module *m, rx_py_range *rest, rx_py_range *item) {
    if (rest->start >= rest->end) {
        return false;
    }
    *item = (rx_py_range){rest->start, rx_py_find(m, *rest, ",")};
    rest->start = item->end + 1;
    return true;
}

rx_text rx_py_word(const rx_py_module *m, uint32_t token) {
    rx_text text = rx_py_text(m, token);
    rx_py_opening opening;
    if (rx_py_is_kind(m, token, RX_PY_STRING) && rx_py_read_opening(text, 0, &opening)) {
        return rx_text_slice(text, opening.body, text.length - opening.quote_length);
    }
    return text;
}

rx_py_range rx_py_argument(const rx_py_module *m, uint32_t opener, const char *keyword,
                           int position) {
    rx_py_range rest = rx_py_inside(m, opener);
    rx_py_range item;
    for (int index = 0; rx_py_take_item(m, &rest, &item); index++) {
        if (rx_py_is(m, item.start + 1, "=")) {
            if (rx_py_is(m, item.start, keyword)) {
                return (rx_py_range){item.start + 2, item.end};
            }
        } else if (index == position && !rx_py_is(m, item.start, "**")) {
            return item;
        }
    }
    return (rx_py_range){0, 0};
}
