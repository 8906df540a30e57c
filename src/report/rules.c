#include "report/rules.h"

#include <string.h>

#include "document/json_writer.h"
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

static void write_option(rx_buffer *out, const char *option, const char *value) {
    if (value) {
        rx_buffer_format(out, " %s %s", option, value);
    }
}

static void write_quoted(rx_buffer *out, const char *word) {
    rx_buffer_add_byte(out, '\'');
    for (const char *byte = word; *byte; byte++) {
        rx_buffer_add(out, *byte == '\'' ? rx_text_of("'\\''") : (rx_text){byte, 1});
    }
    rx_buffer_add_byte(out, '\'');
}

static void write_code_example(rx_buffer *out, const rx_rule *rule) {
    const char *file = rule->example.context;
    rx_buffer_add_string(out, "\nExample:\n  echo ");
    write_quoted(out, rule->example.pattern);
    rx_buffer_format(out, " \\\n    > %s &&\n    rxcompat check", file);
    write_option(out, "--to", rule->example.to);
    rx_buffer_format(out, " --notes %s\n", file);
}

/* As a shell reads it. */
static void write_example(rx_buffer *out, const rx_rule *rule) {
    if (rule->example.context && strchr(rule->example.context, '.')) {
        write_code_example(out, rule);
        return;
    }
    bool is_inventory = !rule->example.context;
    rx_buffer_add_string(out, "\nExample:\n  ");
    if (is_inventory) {
        rx_buffer_add_string(out, "printf %s ");
        write_quoted(out, rule->example.pattern);
        rx_buffer_add_string(out, " |\n    ");
    }
    rx_buffer_add_string(out, "rxcompat check");
    write_option(out, "--context", rule->example.context);
    write_option(out, "--from", rule->example.from);
    write_option(out, "--to", rule->example.to);
    rx_buffer_add_string(out, is_inventory ? " --notes /dev/stdin" : " --notes -e ");
    if (!is_inventory) {
        write_quoted(out, rule->example.pattern);
    }
    rx_buffer_add_byte(out, '\n');
}

void rx_show_rule(rx_arena *arena, rx_buffer *out, bool color, const rx_rule *rule) {
    rx_set_ink(out, color, RX_INK_BOLD);
    rx_buffer_add_string(out, rule->name);
    rx_set_ink(out, color, RX_INK_PLAIN);
    rx_buffer_format(out, ": %s\n\n", rule->summary);
    rx_add_wrapped(out, rule->explanation, 0);
    rx_buffer_add_byte(out, '\n');
    rx_add_wrapped(out, rx_format(arena, "What to do: %s.", rule->help), 0);
    if (rule->example.pattern) {
        write_example(out, rule);
    }
}

/* Every rule if `only` is NULL. */
void rx_add_rules_json(rx_buffer *out, const rx_rule *only) {
    rx_buffer_add_string(out, "{\"format_version\": 1, \"rules\": [");
    for (size_t i = 0; i < (only ? 1 : rx_rule_count()); i++) {
        const rx_rule *rule = only ? only : rx_rule_at(i);
        rx_buffer_add_string(out, i ? ",\n  {" : "\n  {");
        rx_json_string_member(out, "name", rule->name);
        rx_json_string_member(out, "summary", rule->summary);
        rx_json_string_member(out, "explanation", rule->explanation);
        rx_json_string_member(out, "help", rule->help);
        rx_buffer_add_byte(out, '}');
    }
    rx_buffer_add_string(out, "\n]}\n");
}
