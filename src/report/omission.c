#include "report/omission.h"

#include "base/utf8.h"
#include "report/terminal.h"

enum { LONGEST_CODE = 60 };

const char *const rx_omission_titles[] = {
    [RX_OMITTED_PART] = "Not fully judged",
    [RX_OMITTED_UNSENT] = "Left out",
};

static const char *name_of(rx_arena *arena, const rx_constraint *constraint) {
    rx_subject subject = rx_constraint_subject(constraint);
    const char *lone = constraint->is_lone_pattern ? "pattern" : NULL;
    if (!subject.name.length) {
        return rx_format(arena, "this %s", lone ? lone : subject.kind);
    }
    return rx_format(arena, "%s%s '%.*s'", lone ? "this pattern of " : "", subject.kind,
                     RX_TEXT_ARGS(subject.name));
}

static const char *why_partial(rx_arena *arena, const rx_constraint *constraint) {
    if (constraint->made && constraint->made->is_past_limit) {
        return "it is too large to be worked out from source";
    }
    rx_value_origin part = constraint->unknown_part;
    rx_text code = rx_text_in(rx_source_file_text(part.file), part.span);
    size_t shown = rx_text_skip_to(code, 0, "\r\n");
    shown =
        rx_utf8_valid_length(rx_text_slice(code, 0, shown < LONGEST_CODE ? shown : LONGEST_CODE));
    return rx_format(arena, "'%.*s%s' at %s cannot be worked out without running the program",
                     (int)shown, code.data, shown < code.length ? "…" : "",
                     rx_place_within(arena, constraint->file, part.file, part.span.start));
}

rx_omission rx_omission_of(rx_arena *arena, rx_omission_kind kind,
                           const rx_constraint *constraint) {
    const char *name = name_of(arena, constraint);
    return (rx_omission){kind, constraint, rx_source_file_name(constraint->file),
                         rx_constraint_position(constraint),
                         kind == RX_OMITTED_UNSENT
                             ? rx_format(arena, "%s reaches no LLM", name)
                             : rx_format(arena, "%s: %s", name, why_partial(arena, constraint))};
}

void rx_show_omission(rx_buffer *out, bool color, const rx_omission *omission) {
    rx_show_place(out, color, omission->path, omission->position);
    rx_show_between(out, "", omission->message, "\n");
}
