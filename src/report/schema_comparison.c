#include "report/schema_comparison.h"

#include "extract/dispatch/file.h"
#include "report/diagnostic.h"
#include "report/json_frame.h"
#include "report/snippet.h"

enum { MARGIN = 4 };

rx_compared_schemas rx_compare_schema_files(rx_arena *arena, const rx_source_file *const files[2],
                                            const rx_dialect *source) {
    rx_compared_schemas compared = {.files = {files[0], files[1]}, .source = source};
    const rx_value *roots[2];
    for (size_t i = 0; i < 2; i++) {
        rx_documents read = rx_parse_file(arena, files[i]);
        if (read.error || read.roots.count != 1) {
            size_t at = read.error         ? read.error_offset
                        : read.roots.count ? rx_value_offset(read.roots.items[1])
                                           : 0;
            compared.span = (rx_span){(uint32_t)at, (uint32_t)at};
            compared.comparison = (rx_schema_comparison){
                .effect = RX_EDIT_INVALID,
                .reason = read.error ? read.error : "the file must hold one schema",
                .blames_new = i == 1};
            return compared;
        }
        roots[i] = read.roots.items[0];
    }
    rx_schema_comparison found = rx_compare_schemas(arena, roots[0], roots[1], source);
    if (found.place) {
        compared.span = rx_value_locate(found.place, rx_source_file_text(files[found.blames_new]),
                                        (rx_span){0, (uint32_t)rx_value_text(found.place).length});
    }
    compared.comparison = found;
    return compared;
}

static void show_fault(rx_buffer *out, bool color, const rx_compared_schemas *compared) {
    const rx_schema_comparison *comparison = &compared->comparison;
    const rx_source_file *file = compared->files[comparison->blames_new];
    bool is_invalid = comparison->effect == RX_EDIT_INVALID;
    rx_severity severity = is_invalid ? RX_SEVERITY_ERROR : RX_SEVERITY_WARNING;
    rx_show_place(out, color, rx_source_file_name(file),
                  rx_source_file_position(file, compared->span.start));
    rx_show_label(out, color, severity, NULL);
    rx_buffer_add_string(out, is_invalid ? "not a valid schema\n"
                                         : "the two cannot be compared in full\n");
    rx_show_snippet(out, color, &(rx_snippet){file, compared->span, severity, comparison->reason});
}

void rx_show_schema_comparison(rx_buffer *out, bool color, const rx_compared_schemas *compared) {
    const rx_schema_comparison *comparison = &compared->comparison;
    rx_arena scratch = {0};
    if (comparison->effect != RX_EDIT_INVALID) {
        rx_show_in_color(out, color,
                         comparison->effect == RX_EDIT_PRESERVES ? RX_INK_GOOD : RX_INK_WARNING,
                         rx_edit_effect_name(comparison->effect));
        rx_buffer_add_byte(out, '\n');
    }
    rx_details details = {0};
    for (size_t i = 0; i < comparison->witnesses.count; i++) {
        const rx_witness *witness = &comparison->witnesses.items[i];
        rx_text pointer = comparison->pointers[witness->kind];
        /* Given as plain text, a long document is not shortened. */
        RX_PUSH(&scratch, details,
                (rx_detail){rx_witness_kind_name(witness->kind), witness->text.data, NULL});
        if (pointer.length) {
            RX_PUSH(&scratch, details, (rx_detail){"at", pointer.data, NULL});
        }
    }
    rx_show_details(out, color, MARGIN, &details);
    if (comparison->reason) {
        show_fault(out, color, compared);
    }
    rx_arena_free(&scratch);
}

void rx_add_schema_comparison_json(rx_buffer *out, const rx_compared_schemas *compared) {
    const rx_schema_comparison *comparison = &compared->comparison;
    rx_buffer_add_byte(out, '{');
    rx_json_number_member(out, "format_version", 1);
    rx_json_string_member(out, "old", rx_source_file_name(compared->files[0]));
    rx_json_string_member(out, "new", rx_source_file_name(compared->files[1]));
    rx_json_reading_members(out, RX_CONTEXT_SCHEMA, compared->source);
    rx_json_string_member(out, "verdict", rx_edit_effect_name(comparison->effect));
    rx_json_list_member(out, "witnesses");
    for (size_t i = 0; i < comparison->witnesses.count; i++) {
        rx_witness witness = comparison->witnesses.items[i];
        rx_json_witness(out, witness,
                        (rx_witness_document){witness.text, comparison->pointers[witness.kind]});
    }
    rx_buffer_add_byte(out, ']');
    if (comparison->reason) {
        rx_json_string_member(out, "reason", comparison->reason);
        rx_json_string_member(out, "in", comparison->blames_new ? "new" : "old");
        rx_json_span_member(out, compared->span);
    }
    rx_buffer_add_string(out, "}\n");
}
