#include "cli/console.h"
#include "formats/rules.h"

static rx_exit_status run_explain(rx_arena *arena, const rx_options *options) {
    const char *name =
        options->project.operands.count ? options->project.operands.items[0].text : NULL;
    const rx_rule *rule = name ? rx_rule_find(rx_text_of(name)) : NULL;
    if (name && !rule) {
        return rx_print_error(rx_unknown_rule_message(arena, rx_text_of(name)));
    }
    rx_buffer out = {0};
    if (options->format == RX_FORMAT_JSON) {
        rx_add_rules_json(&out, rule);
    } else if (rule) {
        rx_show_rule(arena, &out, rx_stdout_has_color(), rule);
    } else {
        rx_show_rule_list(&out);
    }
    rx_print(&out);
    return RX_EXIT_CLEAN;
}

const rx_command rx_explain_command = {
    .name = "explain",
    .operands = "[RULE]",
    .summary = "explain a rule, or list them all",
    .description = "Says what the rule named in a finding means and what to do about it, and "
                   "gives a command that shows it. Without RULE, lists every rule.",
    .examples = "  rxcompat explain\n"
                "  rxcompat explain ungrouped-alternation\n",
    .options = RX_OPTIONS(RX_OPTION_FORMAT, RX_OPTION_COLOR, RX_OPTION_HELP),
    .most_operands = 1,
    .run = run_explain,
};
