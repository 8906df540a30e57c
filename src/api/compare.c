#include "api/answer.h"
#include "report/comparison.h"
#include "report/schema_comparison.h"

#define MIXED_READINGS                                                                             \
    "the patterns are validated by several engines, or with flags that a schema does not show"

static const char *on_side(rx_call *call, bool is_new, const char *error) {
    return rx_format(&call->arena, "%s: %s", is_new ? "new" : "old", error);
}

static const char *fault_at(rx_call *call, const rx_source_file *const files[2], bool is_new,
                            rx_span span, const char *reason) {
    rx_position place = rx_source_file_position(files[is_new], span.start);
    return on_side(call, is_new, rx_error_at(&call->arena, place, reason));
}

static void fill(rxc_answer *answer, rx_edit_effect effect, rx_buffer *json, rx_buffer *text) {
    answer->relation = rx_edit_effect_name(effect);
    answer->is_clean = effect == RX_EDIT_PRESERVES;
    answer->json = rx_buffer_finish(json, &answer->arena).data;
    answer->text = rx_buffer_finish(text, &answer->arena).data;
}

static const rx_dialect *source_for(const rx_call *call, const rx_dialect *named,
                                    rx_context context) {
    return rx_first_choice(rx_source_dialect(&call->options, named, context),
                           call->options.deployment);
}

static const char *compare_patterns(rxc_answer *answer, rx_call *call,
                                    const rx_source_file *const files[2]) {
    rx_context context = call->context->regex_context;
    rx_compared compared = {
        .old = {rx_source_file_text(files[0]), context, source_for(call, NULL, context)},
        .new_pattern = rx_source_file_text(files[1])};
    rx_comparison found = rx_compare_patterns(&call->arena, &compared.old, compared.new_pattern);
    if (found.effect == RX_EDIT_INVALID) {
        return fault_at(call, files, found.blames_new, found.span, found.reason);
    }
    compared.comparison = found;
    rx_buffer json = {0};
    rx_buffer text = {0};
    rx_add_comparison_json(&json, &compared);
    rx_show_comparison(&text, false, &compared);
    fill(answer, found.effect, &json, &text);
    return NULL;
}

/* A comparison reads all patterns in one dialect. */
typedef struct {
    const rx_dialect *engine; /* NULL if no pattern has one of its own */
    bool is_mixed;
} engines;

static void note_engines(engines *found, rx_call *call, const rx_input *input) {
    const rx_dialect *usual = rx_finder_default_source(call->options.finder, RX_CONTEXT_SCHEMA);
    for (size_t i = 1; i < input->items.count; i++) {
        const rx_entry *entry = input->items.items[i].entry;
        if (entry->source && entry->source != usual) {
            found->is_mixed |=
                entry->lost_flags || (found->engine && found->engine != entry->source);
            found->engine = entry->source;
        }
    }
}

static const char *compare_schemas(rxc_answer *answer, rx_call *call,
                                   const rx_source_file *const given[2]) {
    const rx_source_file *files[2];
    engines found = {0};
    for (size_t i = 0; i < 2; i++) {
        rx_input input = {0};
        const char *error = rx_read_one_schema(call, given[i], &input);
        if (error) {
            return on_side(call, i, error);
        }
        const char *name = i ? "new.json" : "old.json";
        files[i] = call->kind == RXC_EXPORT
                       ? rx_schema_as_file(call, name, &input)
                       : rx_source_file_wrap(&call->arena, name, rx_source_file_text(given[i]));
        note_engines(&found, call, &input);
        rx_input_free(&input);
    }
    const rx_dialect *source = source_for(call, found.engine, RX_CONTEXT_SCHEMA);
    rx_compared_schemas compared = {
        {files[0], files[1]}, source, {.effect = RX_EDIT_UNKNOWN, .reason = MIXED_READINGS}, {0}};
    if (!found.is_mixed) {
        compared = rx_compare_schema_files(&call->arena, files, source);
    }
    rx_schema_comparison *comparison = &compared.comparison;
    if (comparison->effect == RX_EDIT_INVALID && !found.engine) {
        return fault_at(call, files, comparison->blames_new, compared.span, comparison->reason);
    }
    /* The engine may refuse a pattern that it never gets, as that of a Decimal. */
    if (comparison->effect == RX_EDIT_INVALID) {
        comparison->effect = RX_EDIT_UNKNOWN;
    }
    rx_buffer json = {0};
    rx_buffer text = {0};
    rx_add_schema_comparison_json(&json, &compared);
    rx_show_schema_comparison(&text, false, &compared);
    fill(answer, comparison->effect, &json, &text);
    return NULL;
}

const char *rx_fill_comparison(rxc_answer *answer, rx_call *call, rx_text old_text,
                               rx_text new_text) {
    if (call->kind == RXC_GRAMMAR) {
        return "only regexes and schemas are compared";
    }
    const rx_source_file *files[2];
    for (size_t i = 0; i < 2; i++) {
        const char *error = rx_wrap_text(call, i ? new_text : old_text, &files[i]);
        if (error) {
            return on_side(call, i, error);
        }
    }
    return (call->kind == RXC_REGEX ? compare_patterns : compare_schemas)(answer, call, files);
}
