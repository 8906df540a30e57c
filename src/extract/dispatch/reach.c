#include "extract/dispatch/reach.h"

#include "extract/dispatch/embedded_code.h"
#include "extract/javascript/reach.h"
#include "extract/model/llm_calls.h"
#include "extract/pydantic/run_time_picks.h"
#include "extract/pydantic/sent.h"

bool rx_reaches_llm(rx_reach *reach, size_t offset) {
    rx_code_base *base = reach->base;
    bool is_python = rx_code_language_of(reach->path) == RX_LANGUAGE_PYTHON;
    if (!reach->is_started) {
        reach->is_started = true;
        rx_code_file given = {
            .path = reach->path, .file = reach->file, .text = rx_source_file_text(reach->file)};
        /* The text of a file on disk can wait until it is needed. */
        if (!rx_source_file_has_path(reach->file) || base->has_changing_files) {
            rx_code_base_keep(base, &given);
        }
        /* Those who use a file that walks pass over are likely passed over too. */
        bool is_followed = rx_code_base_lists(base, reach->path) && rx_shows_llm_call(base) &&
                           !(is_python && rx_py_picks_models_at_run_time(base));
        reach->kept = is_followed ? rx_code_base_keep(base, &given) : NULL;
    }
    return !reach->kept || (is_python ? rx_py_is_sent : rx_js_is_sent)(reach->kept, offset);
}
