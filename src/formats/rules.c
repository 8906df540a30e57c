#include "formats/rules.h"

#include <string.h>

#include "report/json_frame.h"
#include "report/terminal.h"

enum { GAP = 2 };

void rx_show_rule_list(rx_buffer *out) {
    size_t widest = 0;
    for (size_t i = 0; i < rx_rule_count(); i++) {
        size_t width = strlen(rx_rule_at(i)->name);
        widest = width > widest ? width : widest;
    }
    for (size_t i = 0; i < rx_rule_count(); i++) {
        rx_pad(out, rx_show_string(out, rx_rule_at(i)->name), widest + GAP);
        rx_add_wrapped(out, rx_rule_at(i)->summary, widest + GAP);
    }
    rx_buffer_add_string(out, "\n'rxcompat explain RULE' says more and gives an example.\n");
}

static void write_quoted(rx_buffer *out, const char *before, const char *word) {
    rx_buffer_format(out, "%s'", before);
    for (const char *byte = word; *byte; byte++) {
        rx_buffer_add(out, *byte == '\'' ? rx_text_of("'\\''") : (rx_text){byte, 1});
    }
    rx_buffer_add_byte(out, '\'');
}

/* As a shell reads it. In place of a context, an example may name a file of code to stand in; with
 * neither, it is an inventory. */
static void write_example(rx_buffer *out, const rx_rule *rule) {
    const char *context = rule->example.context;
    bool is_code = context && strchr(context, '.');
    rx_buffer_add_string(out, "\nExample:\n  ");
    if (is_code) {
        write_quoted(out, "echo ", rule->example.pattern);
        rx_buffer_format(out, " \\\n    > %s &&\n    ", context);
    } else if (!context) {
        write_quoted(out, "printf %s ", rule->example.pattern);
        rx_buffer_add_string(out, " |\n    ");
    }
    rx_buffer_add_string(out, "rxcompat check");
    rx_show_between(out, " --context ", is_code ? NULL : context, "");
    rx_show_between(out, " --from ", is_code ? NULL : rule->example.from, "");
    rx_show_between(out, " --to ", rule->example.to, "");
    if (is_code || !context) {
        rx_buffer_format(out, " --notes %s", is_code ? context : "/dev/stdin");
    } else {
        write_quoted(out, " --notes -e ", rule->example.pattern);
    }
    rx_buffer_add_byte(out, '\n');
}

void rx_show_rule(rx_arena *arena, rx_buffer *out, bool color, const rx_rule *rule) {
    rx_show_in_color(out, color, RX_INK_BOLD, rule->name);
    rx_buffer_format(out, ": %s\n\n", rule->summary);
    rx_add_wrapped(out, rule->explanation, 0);
    rx_buffer_add_byte(out, '\n');
    rx_add_wrapped(out, rx_format(arena, "What to do: %s.", rule->help), 0);
    if (rule->example.pattern) {
        write_example(out, rule);
    }
}

void rx_add_rules_json(rx_buffer *out, const rx_rule *only) {
    rx_buffer_add_string(out, "{\"format_version\": 1, \"rules\": [");
    for (size_t i = 0; i < (only ? 1 : rx_rule_count()); i++) {
        const rx_rule *rule = only ? only : rx_rule_at(i);
        rx_json_start_line(out, !i);
        rx_json_string_member(out, "name", rule->name);
        rx_json_string_member(out, "summary", rule->summary);
        rx_json_string_member(out, "explanation", rule->explanation);
        rx_json_string_member(out, "help", rule->help);
        rx_buffer_add_byte(out, '}');
    }
    rx_buffer_add_string(out, "\n]}\n");
}
