#include "adapt/adapt.h"

#include "api/answer.h"
#include "report/adaptation.h"

/* The rounds take a plain schema, so they are told who validates each of its patterns. */
static rx_adaptation adapt_export(rx_arena *arena, rx_call *call, const rx_source_file *file,
                                  rx_adapt_options options) {
    rx_input input = {0};
    const char *error = rx_read_one_schema(call, file, &input);
    if (error) {
        return (rx_adaptation){.error.cause = error};
    }
    const rx_constraint *constraint = input.items.items[0].constraint;
    rx_text_map originals = {0};
    for (size_t i = 1; i < input.items.count; i++) {
        const rx_entry *entry = input.items.items[i].entry;
        rx_text_map_put(arena, &originals, entry->pattern, (void *)entry);
    }
    options.originals = &originals;
    options.is_one_schema = true;
    options.check.source = constraint->source ? constraint->source : options.check.source;
    rx_adaptation adaptation =
        rx_adapt(arena, rx_schema_as_file(call, "schema.json", &input), &options);
    rx_input_free(&input);
    return adaptation;
}

static rx_adaptation adapt_json(rx_arena *arena, rx_call *call, const rx_source_file *file,
                                rx_adapt_options options) {
    options.is_one_schema = call->kind == RXC_SCHEMA;
    rx_adaptation adaptation = rx_adapt(arena, file, &options);
    if (adaptation.error.cause && call->kind == RXC_JSON) {
        rx_input input = {0};
        options.is_one_schema =
            !rx_read_input(call, file, &input) && !input.items.items[0].constraint->pointer.length;
        rx_input_free(&input);
        return options.is_one_schema ? rx_adapt(arena, file, &options) : adaptation;
    }
    return adaptation;
}

const char *rx_fill_adaptation(rxc_answer *answer, rx_call *call, rx_text text) {
    const rx_source_file *file = NULL;
    const char *error = call->kind == RXC_GRAMMAR
                            ? "a grammar is not adapted; checking it gives the fixes of its regexes"
                            : rx_wrap_text(call, text, &file);
    if (error) {
        return error;
    }
    rx_arena arena = {0};
    rx_result_cache cache = {0};
    rx_adapt_options options = {
        .check = call->options, .cache = &cache, .narrows = call->context->narrows};
    rx_adaptation adaptation =
        call->kind == RXC_REGEX
            ? rx_adapt_pattern(&arena, file, call->context->regex_context, &options)
        : call->kind == RXC_EXPORT ? adapt_export(&arena, call, file, options)
                                   : adapt_json(&arena, call, file, options);
    if (adaptation.error.cause) {
        return rx_error_at(&call->arena, adaptation.error.position, adaptation.error.cause);
    }
    rx_buffer out = {0};
    rx_write_adaptation(&out, &adaptation);
    answer->json = rx_buffer_finish(&out, &answer->arena).data;
    rx_show_adaptation(&out, false, &adaptation);
    answer->text = rx_buffer_finish(&out, &answer->arena).data;
    rx_write_tree(&out, adaptation.adapted, RX_TREE_COMPACT);
    answer->adapted = call->kind == RXC_REGEX
                          ? rx_text_copy(&answer->arena, adaptation.adapted->text)
                          : rx_buffer_finish(&out, &answer->arena);
    rx_buffer_free(&out);
    answer->relation = rx_edit_effect_name(adaptation.relation);
    answer->is_clean = !adaptation.unenforced.count;
    rx_result_cache_free(&cache);
    rx_arena_free(&arena);
    return NULL;
}
