#include "extract/dispatch/reach.h"

#include "extract/dispatch/embedded_code.h"
#include "extract/javascript/reach.h"
#include "extract/model/llm_calls.h"
#include "extract/pydantic/sent.h"

bool rx_reaches_llm(rx_reach *reach, size_t offset) {
    rx_code_base *base = reach->base;
    if (!reach->is_started) {
        reach->is_started = true;
        rx_code_file given = {
            .path = reach->path, .file = reach->file, .text = rx_source_file_text(reach->file)};
        /* Those who use a file that walks pass over are likely passed over too. */
        rx_code_file *kept = rx_code_base_keep(base, &given);
        reach->kept =
            rx_code_base_lists(base, reach->path) && rx_shows_llm_call(base) ? kept : NULL;
    }
    bool is_python = rx_code_language_of(reach->path) == RX_LANGUAGE_PYTHON;
    return !reach->kept || (is_python ? rx_py_is_sent : rx_js_is_sent)(reach->kept, offset);
}
