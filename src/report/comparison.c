#include "report/comparison.h"

#include "report/diagnostic.h"
#include "report/json_frame.h"
#include "report/snippet.h"

enum { MARGIN = 4 };

static const char *blamed_name(const rx_comparison *comparison) {
    return comparison->blames_new ? "new" : "old";
}

static void show_fault(rx_buffer *out, bool color, rx_arena *scratch, const rx_compared *compared) {
    const rx_comparison *comparison = &compared->comparison;
    bool is_invalid = comparison->effect == RX_EDIT_INVALID;
    rx_severity severity = is_invalid ? RX_SEVERITY_ERROR : RX_SEVERITY_WARNING;
    const char *name = rx_format(scratch, "<%s pattern>", blamed_name(comparison));
    const rx_source_file *file = rx_source_file_wrap(
        scratch, name, comparison->blames_new ? compared->new_pattern : compared->old.pattern);
    rx_show_place(out, color, name, rx_source_file_position(file, comparison->span.start));
    rx_show_label(out, color, severity, NULL);
    rx_buffer_add_string(out, is_invalid ? "not valid in " : "the two cannot be compared in ");
    rx_show_string(out, rx_dialect_describe(compared->old.source)->title);
    rx_buffer_add_byte(out, '\n');
    rx_show_snippet(out, color,
                    &(rx_snippet){file, comparison->span, severity, comparison->reason});
}

static const char *label_of(const rx_comparison *comparison, rx_witness_kind kind) {
    if (kind != RX_WITNESS_LOST) {
        return kind == RX_WITNESS_GAINED ? "gained" : "gained, as broken JSON";
    }
    return comparison->effect == RX_EDIT_PRESERVES ? "lost, which is only a note" : "lost";
}

void rx_show_comparison(rx_buffer *out, bool color, const rx_compared *compared) {
    const rx_comparison *comparison = &compared->comparison;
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
        RX_PUSH(&scratch, details, (rx_detail){label_of(comparison, witness->kind), "", witness});
    }
    rx_show_details(out, color, MARGIN, &details);
    if (comparison->reason) {
        show_fault(out, color, &scratch, compared);
    }
    rx_arena_free(&scratch);
}

void rx_add_comparison_json(rx_buffer *out, const rx_compared *compared) {
    const rx_comparison *comparison = &compared->comparison;
    rx_buffer_add_byte(out, '{');
    rx_json_number_member(out, "format_version", 1);
    rx_json_text_member(out, "old", compared->old.pattern);
    rx_json_text_member(out, "new", compared->new_pattern);
    rx_json_reading_members(out, compared->old.context, compared->old.source);
    rx_json_string_member(out, "verdict", rx_edit_effect_name(comparison->effect));
    rx_json_witnesses_member(out, &comparison->witnesses);
    if (comparison->reason) {
        rx_json_string_member(out, "reason", comparison->reason);
        rx_json_string_member(out, "in", blamed_name(comparison));
        rx_json_span_member(out, comparison->span);
    }
    rx_buffer_add_string(out, "}\n");
}
