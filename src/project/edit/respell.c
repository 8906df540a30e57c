/* Writes a string anew, keeping the spelling of what stays. */

#include "project/edit/editor.h"

#define NO_STYLE "the new pattern cannot be written in this kind of string"

typedef struct {
    rx_arena *arena;
    const rx_respelling *request;
    rx_written_string old;
    rx_align_steps steps;
    bool may_restyle;
    bool changes_last_breaks; /* which a block has from its header */
} job;

/* The steps that fall to one literal. */
typedef struct {
    size_t first_step, end_step, first_character;
} share;

static rx_text site_part(const job *j, uint32_t start, uint32_t end) {
    return rx_text_slice(j->request->site.text, start, end);
}

static bool are_neighbours(rx_site site, rx_literal left, rx_literal right) {
    static const char tag[] = "String.raw";
    uint32_t at = rx_site_skip_layout(site, left.written.end);
    while (at < right.written.start && rx_site_has(site, at, "+()\\")) {
        at = rx_site_skip_layout(site, at + 1);
    }
    return at <= right.written.start && left.kind != RX_LITERAL_OTHER &&
           right.kind != RX_LITERAL_OTHER &&
           RX_TEXT_IS_ANY(rx_text_slice(site.text, at, right.written.start), "", tag);
}

/* What is added goes to the literal of the character before it. */
static share next_share(const job *j, size_t literal, share previous) {
    share next = {previous.end_step, previous.end_step, previous.first_character};
    for (size_t i = previous.first_step; i < previous.end_step; i++) {
        next.first_character += j->steps.items[i].kind != RX_STEP_ADD;
    }
    bool is_last = literal + 1 == j->old.literals.count;
    uint32_t end = is_last ? UINT32_MAX : j->old.literals.items[literal + 1].decoded_start;
    for (size_t character = next.first_character; next.end_step < j->steps.count; next.end_step++) {
        if (j->steps.items[next.end_step].kind != RX_STEP_ADD &&
            j->old.characters.items[character++].decoded_start >= end) {
            break;
        }
    }
    return next;
}

/* Copies the layout before a character, such as a line continuation, and the character itself if it
 * stays. Layout among characters that go, goes too. */
static void copy_spelling(const job *j, rx_buffer *out, size_t step, rx_span written,
                          rx_span *body) {
    const rx_align_step *steps = j->steps.items;
    if (written.end > body->end) {
        return; /* one of a block's last line breaks */
    }
    if (steps[step].kind == RX_STEP_KEEP) {
        rx_buffer_add(out, site_part(j, body->start, written.end));
    } else if (!step || steps[step - 1].kind != RX_STEP_DROP) {
        rx_buffer_add(out, site_part(j, body->start, written.start));
    }
    body->start = written.end;
}

/* `body` is what stands between the old delimiters. */
static bool add_body(const job *j, rx_buffer *out, const rx_style *style, share s, rx_span body) {
    rx_spelling_rules rules = {j->request->site.notation, j->request->keeps_ascii,
                               j->request->avoided};
    const rx_written_character *characters = j->old.characters.items;
    size_t character = s.first_character;
    if (style->keeps_spelling && style->kind == RX_LITERAL_BLOCK) {
        rx_buffer_add(out, site_part(j, body.start, characters->written.start));
        body.start = characters->written.start;
    }
    bool is_spelled = true;
    for (size_t i = s.first_step; i < s.end_step; i++) {
        rx_align_step step = j->steps.items[i];
        if (step.kind != RX_STEP_ADD && style->keeps_spelling) {
            copy_spelling(j, out, i, characters[character++].written, &body);
        } else if (step.kind != RX_STEP_DROP) {
            is_spelled = rx_spell(out, style, rules, step.code_point) && is_spelled;
        }
    }
    if (style->keeps_spelling) {
        rx_buffer_add(out, site_part(j, body.start, body.end));
    }
    return is_spelled;
}

static rx_text text_of_share(const job *j, share s, bool *is_changed) {
    rx_buffer text = {0};
    for (size_t i = s.first_step; i < s.end_step; i++) {
        *is_changed = *is_changed || j->steps.items[i].kind != RX_STEP_KEEP;
        if (j->steps.items[i].kind != RX_STEP_DROP) {
            rx_buffer_add_code_point(&text, j->steps.items[i].code_point);
        }
    }
    return rx_buffer_finish(&text, j->arena);
}

/* The spaces before the first text under the header of `block`. */
static size_t block_indentation(rx_text block) {
    rx_site site = {block, RX_NOTATION_YAML};
    uint32_t at = rx_site_line_end(site, 0);
    size_t spaces = 0;
    for (; rx_site_has(site, at, " " RX_BREAKS); at++) {
        spaces = block.data[at] == ' ' ? spaces + 1 : 0;
    }
    return spaces;
}

static bool is_sound(const job *j, const rx_style *style, rx_text spelled, rx_text wanted) {
    rx_site site = j->request->site;
    if (style->kind == RX_LITERAL_BLOCK) {
        /* A block without text loses its last line break too. */
        rx_text lines = rx_without_last_breaks(wanted);
        /* It is read back on its own, where any indentation would do. */
        rx_text old = site_part(j, style->replaced.start, style->replaced.end);
        return !j->changes_last_breaks && (lines.length || !wanted.length) &&
               block_indentation(spelled) == block_indentation(old) &&
               rx_reads_as(j->arena, site.notation, style->kind, spelled, lines);
    }
    /* In Python, "" right before a quote would open a triple-quoted string. */
    return (wanted.length || !rx_site_has(site, style->replaced.end, "\"'")) &&
           rx_reads_as(j->arena, site.notation, style->kind, spelled, wanted);
}

static bool respell_literal(const job *j, rx_literal literal, share s, rx_edit *edit) {
    bool is_changed = false;
    rx_text wanted = text_of_share(j, s, &is_changed);
    *edit = (rx_edit){literal.written, site_part(j, literal.written.start, literal.written.end)};
    rx_styles styles = rx_styles_for(j->arena, j->request->site, literal);
    for (size_t i = 0; is_changed && i < styles.count && (j->may_restyle || !i); i++) {
        const rx_style *style = &styles.items[i];
        rx_span body = {literal.written.start + (uint32_t)styles.items[0].opening.length,
                        literal.written.end - (uint32_t)styles.items[0].closing.length};
        rx_buffer out = {0};
        rx_buffer_add(&out, style->opening);
        bool is_spelled = add_body(j, &out, style, s, body);
        rx_buffer_add(&out, style->closing);
        *edit = (rx_edit){style->replaced, rx_buffer_finish(&out, j->arena)};
        if (is_spelled && is_sound(j, style, edit->replacement, wanted)) {
            return true;
        }
    }
    return !is_changed;
}

static const char *respell_literals(const job *j, rx_edit *edit) {
    const rx_literal *literals = j->old.literals.items;
    for (size_t i = 1; i < j->old.literals.count; i++) {
        if (!are_neighbours(j->request->site, literals[i - 1], literals[i])) {
            return "the pattern is put together from constants";
        }
    }
    /* An empty block, or a key that YAML leaves out, has no place of its own. */
    if (literals->written.start == literals->written.end) {
        return NO_STYLE;
    }
    rx_buffer out = {0};
    share s = {0};
    bool is_spelled = true;
    for (size_t i = 0; is_spelled && i < j->old.literals.count; i++) {
        s = next_share(j, i, s);
        rx_edit one;
        is_spelled = respell_literal(j, literals[i], s, &one);
        rx_buffer_add(&out, site_part(j, i ? edit->span.end : one.span.start, one.span.start));
        rx_buffer_add(&out, one.replacement);
        edit->span = (rx_span){i ? edit->span.start : one.span.start, one.span.end};
    }
    edit->replacement = rx_buffer_finish(&out, j->arena);
    return is_spelled ? NULL : NO_STYLE;
}

static job start_job(rx_arena *arena, const rx_respelling *request) {
    return (job){.arena = arena,
                 .request = request,
                 .old = rx_written_string_of(arena, request->string, request->site.text)};
}

static size_t count_last_breaks(rx_text text) {
    return text.length - rx_without_last_breaks(text).length;
}

const char *rx_respell_string(rx_arena *arena, const rx_respelling *request, rx_text text,
                              rx_edit *edit) {
    job j = start_job(arena, request);
    rx_text old_text = rx_value_text(request->string);
    j.may_restyle = true;
    j.changes_last_breaks = count_last_breaks(old_text) != count_last_breaks(text);
    rx_align(arena, old_text, text, &j.steps);
    return respell_literals(&j, edit);
}

/* The bytes of the site that spell `span` of the string, which is not empty. */
static rx_span written_span(const job *j, rx_span span) {
    rx_span written = {0};
    for (size_t i = 0; i < j->old.characters.count; i++) {
        rx_written_character character = j->old.characters.items[i];
        written.start =
            character.decoded_start <= span.start ? character.written.start : written.start;
        written.end = character.decoded_start < span.end ? character.written.end : written.end;
    }
    return written;
}

const char *rx_respell_part(rx_arena *arena, const rx_respelling *request, rx_edit *edit) {
    job j = start_job(arena, request);
    rx_text old_text = rx_value_text(request->string);
    rx_span span = edit->span;
    rx_add_steps(arena, RX_STEP_KEEP, rx_text_slice(old_text, 0, span.start), &j.steps);
    rx_align(arena, rx_text_in(old_text, span), edit->replacement, &j.steps);
    rx_add_steps(arena, RX_STEP_KEEP, rx_text_slice(old_text, span.end, old_text.length), &j.steps);
    rx_edit whole = {0};
    const char *obstacle = respell_literals(&j, &whole);
    if (obstacle) {
        return obstacle;
    }
    rx_span written = written_span(&j, span);
    rx_text before = site_part(&j, whole.span.start, written.start);
    rx_text after = site_part(&j, written.end, whole.span.end);
    *edit = (rx_edit){written, rx_text_slice(whole.replacement, before.length,
                                             whole.replacement.length - after.length)};
    return NULL;
}
