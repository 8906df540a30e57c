#include "api/answer.h"
#include "report/comparison.h"

static const char *const sides[] = {"old", "new"};

static const char *compare_patterns(rxc_answer *answer, rx_call *call,
                                    const rx_source_file *const files[2]) {
    rx_context context = call->context->regex_context;
    const rx_dialect *source = rx_source_dialect(&call->options, NULL, context);
    rx_compared compared = {.old = {rx_source_file_text(files[0]), context,
                                    rx_first_choice(source, call->options.deployment)},
                            .new_pattern = rx_source_file_text(files[1])};
    rx_comparison found = rx_compare_patterns(&call->arena, &compared.old, compared.new_pattern);
    if (found.effect == RX_EDIT_INVALID) {
        rx_position place = rx_source_file_position(files[found.blames_new], found.span.start);
        return rx_format(&call->arena, "%s: %s", sides[found.blames_new],
                         rx_error_at(&call->arena, place, found.reason));
    }
    compared.comparison = found;
    rx_buffer json = {0};
    rx_buffer text = {0};
    rx_add_comparison_json(&json, &compared);
    rx_show_comparison(&text, false, &compared);
    answer->relation = rx_edit_effect_name(found.effect);
    answer->is_clean = found.effect == RX_EDIT_PRESERVES;
    answer->json = rx_buffer_finish(&json, &answer->arena).data;
    answer->text = rx_buffer_finish(&text, &answer->arena).data;
    return NULL;
}

const char *rx_fill_comparison(rxc_answer *answer, rx_call *call, rx_text old_text,
                               rx_text new_text) {
    const rx_source_file *files[2];
    for (size_t i = 0; i < 2; i++) {
        const char *error = rx_wrap_text(call, i ? new_text : old_text, &files[i]);
        if (error) {
            return rx_format(&call->arena, "%s: %s", sides[i], error);
        }
    }
    return call->kind == RXC_REGEX ? compare_patterns(answer, call, files)
                                   : "only patterns can be compared";
}
