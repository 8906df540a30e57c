#include "report/causes.h"

#include "report/fold.h"
#include "report/terminal.h"

enum { MOST_HELD_BYTES = 1024 * 1024 };

typedef struct rx_cause {
    rx_buffer text;   /* the explanation, then a line for each other place */
    rx_text *details; /* of the explanation, as `shown_detail` has them */
    size_t detail_count, margin;
    bool has_recurred;
} cause;

static bool is_list_of_places(const rx_detail *detail) {
    return strcmp(detail->label, RX_OTHER_PLACES_LABEL) == 0;
}

/* The labels count, as a line can show what differs but not what is missing, such as a fix. */
static rx_text key_of(rx_arena *arena, const rx_diagnostic *diagnostic) {
    const rx_entry *entry = diagnostic->outcome->entry;
    rx_buffer key = {0};
    rx_buffer_add(&key, rx_message_key(arena, diagnostic->message));
    for (size_t i = 0; i < diagnostic->details.count; i++) {
        const rx_detail *detail = &diagnostic->details.items[i];
        if (!detail->witness && !is_list_of_places(detail)) {
            rx_buffer_add_byte(&key, '\n');
            rx_buffer_add_string(&key, detail->label);
        }
    }
    if (entry) {
        rx_span span = diagnostic->message->findings.items[0]->span;
        uint32_t traits[] = {0, entry->context, span.start, span.end};
        rx_buffer_add(&key, RX_BYTES_OF(traits));
        rx_buffer_add(&key, entry->pattern);
    }
    return rx_buffer_finish(&key, arena);
}

static rx_text shown_detail(rx_arena *arena, const rx_detail *detail) {
    rx_buffer text = {0};
    rx_buffer_add_string(&text, detail->label);
    rx_buffer_add_string(&text, ": ");
    rx_show_detail(&text, detail);
    return rx_buffer_finish(&text, arena);
}

/* Appends the words of a help from the first to the last that `said` does not have. */
static void add_changed_words(rx_buffer *out, rx_text help, rx_text said) {
    size_t start = 0;
    size_t end = help.length;
    size_t shorter = help.length < said.length ? help.length : said.length;
    for (size_t i = 0; i < shorter && help.data[i] == said.data[i]; i++) {
        start = help.data[i] == ' ' ? i + 1 : start;
    }
    for (size_t i = 1;
         start + i <= shorter && help.data[help.length - i] == said.data[said.length - i]; i++) {
        end = help.data[help.length - i] == ' ' ? help.length - i : end;
    }
    rx_buffer_add_string(out, start > strlen("help: ") ? "help: … " : "help: ");
    rx_buffer_add(out, rx_text_slice(help, start, end));
    rx_buffer_add_string(out, end < help.length ? " …" : "");
}

/* Appends nothing if the explanation has the same detail. */
static void add_difference(rx_buffer *out, const cause *known, rx_text detail) {
    const rx_text *help = NULL;
    for (size_t i = 0; i < known->detail_count; i++) {
        if (rx_text_equal(known->details[i], detail)) {
            return;
        }
        if (!help && rx_text_starts_with(known->details[i], "help: ")) {
            help = &known->details[i];
        }
    }
    rx_buffer_add_string(out, "  = ");
    if (help && rx_text_starts_with(detail, "help: ")) {
        add_changed_words(out, detail, *help);
    } else {
        rx_buffer_add(out, detail);
    }
}

static void add_place(rx_arena *scratch, cause *known, bool color,
                      const rx_diagnostic *diagnostic) {
    rx_buffer *out = &known->text;
    if (!known->has_recurred) {
        known->has_recurred = true;
        rx_add_repeated(out, ' ', known->margin);
        rx_show_in_color(out, color, RX_INK_MARGIN, "=");
        rx_buffer_add_string(out, " the same cause:\n");
    }
    rx_add_repeated(out, ' ', known->margin + 2);
    rx_set_ink(out, color, RX_INK_BOLD);
    rx_show_string(out, diagnostic->path);
    rx_buffer_format(out, ":%zu:%zu", diagnostic->start.line, diagnostic->start.column);
    rx_set_ink(out, color, RX_INK_PLAIN);
    rx_subject subject = rx_constraint_subject(diagnostic->outcome->constraint);
    if (subject.name.length) {
        rx_buffer_format(out, ": %s '", subject.kind);
        rx_show(out, subject.name);
        rx_buffer_add_byte(out, '\'');
    }
    for (size_t i = 0; i < diagnostic->details.count; i++) {
        add_difference(out, known, shown_detail(scratch, &diagnostic->details.items[i]));
    }
    rx_buffer_add_byte(out, '\n');
}

static cause *add_cause(rx_causes *causes, const rx_diagnostic *diagnostic) {
    cause *added = RX_NEW(&causes->arena, cause);
    added->details = RX_NEW_ARRAY(&causes->arena, rx_text, diagnostic->details.count + 1);
    for (size_t i = 0; i < diagnostic->details.count; i++) {
        const rx_detail *detail = &diagnostic->details.items[i];
        if (!is_list_of_places(detail)) {
            added->details[added->detail_count++] = shown_detail(&causes->arena, detail);
        }
    }
    RX_PUSH(&causes->arena, causes->all, added);
    return added;
}

void rx_causes_add(rx_causes *causes, rx_report *report, const rx_diagnostic *diagnostic,
                   rx_explain_function *explain) {
    rx_arena scratch = {0};
    rx_text key = diagnostic->message ? key_of(&scratch, diagnostic) : (rx_text){0};
    cause *known = key.length ? rx_text_map_get(&causes->by_key, key) : NULL;
    size_t before = known ? known->text.length : 0;
    if (known) {
        add_place(&scratch, known, report->color, diagnostic);
    } else {
        known = add_cause(causes, diagnostic);
        known->margin = explain(&known->text, report->color, diagnostic);
        if (key.length) {
            rx_text_map_put(&causes->arena, &causes->by_key, key, known);
        }
        causes->held_bytes += key.length;
    }
    causes->held_bytes += known->text.length - before;
    rx_arena_free(&scratch);
    if (causes->held_bytes > MOST_HELD_BYTES) {
        rx_causes_write(causes, report);
    }
}

void rx_causes_write(rx_causes *causes, rx_report *report) {
    for (size_t i = 0; i < causes->all.count; i++) {
        rx_buffer *text = &causes->all.items[i]->text;
        rx_buffer_add(&report->out, rx_buffer_text(text));
        rx_buffer_add_byte(&report->out, '\n');
        rx_buffer_free(text);
    }
    rx_arena_free(&causes->arena);
    *causes = (rx_causes){0};
}
