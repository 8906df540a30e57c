#include "formats/proposal.h"

#include "document/json_writer.h"
#include "report/terminal.h"

static void add_evidence(rx_buffer *out, const char *opening, const rx_target_evidence *evidence) {
    rx_show_between(out, opening, evidence->path, "");
    rx_buffer_format(out, ":%zu: ", evidence->line);
    rx_show_string(out, evidence->text);
}

static void add_target(rx_buffer *out, const rx_proposed_target *target) {
    for (size_t i = 0; i < target->evidence.count; i++) {
        add_evidence(out, "  # ", &target->evidence.items[i]);
        rx_buffer_add_byte(out, '\n');
    }
    if (target->evidence.items[0].product->kind == RX_PRODUCT_HOSTED) {
        rx_buffer_format(out, "  # This follows the newest profile, today %s.\n", target->id);
    } else if (!target->is_pinned && !target->has_version) {
        rx_buffer_format(
            out, "  # No version is named, so today this is %s. Add yours, as in %s@VERSION.\n",
            target->id, target->evidence.items[0].product->name);
    } else if (target->is_nearest) {
        rx_buffer_format(out, "  # The nearest profile stands in: %s.\n", target->id);
    }
    rx_buffer_format(out, "  - %s\n", target->name);
}

rx_text rx_config_text(rx_arena *arena, const rx_proposal *proposal) {
    rx_buffer out = {0};
    rx_buffer_add_string(&out, "# Written by 'rxcompat init'; see rxcompat-config(5).\n"
                               "format_version: 1\n");
    rx_buffer_add_string(&out, proposal->targets.count
                                   ? "targets:\n"
                                   : "# Nothing points to a target, so these are the defaults.\n"
                                     "targets: [" RX_DEFAULT_TARGETS "]\n");
    for (size_t i = 0; i < proposal->targets.count; i++) {
        add_target(&out, &proposal->targets.items[i]);
    }
    if (proposal->pins) {
        rx_buffer_add_string(&out, "# The versions follow this file.\npins: ");
        rx_json_string(&out, proposal->pins);
        rx_buffer_add_byte(&out, '\n');
    }
    if (proposal->tool_parser) {
        add_evidence(&out, "# ", proposal->tool_parser);
        rx_buffer_add_string(&out, "\ntool-parser: ");
        rx_json_string(&out, proposal->tool_parser->value);
        rx_buffer_add_byte(&out, '\n');
    }
    for (size_t i = 0; i < proposal->unused.count; i++) {
        add_evidence(&out, "# Not used: ", &proposal->unused.items[i].evidence);
        rx_show_between(&out, "; ", proposal->unused.items[i].reason, "\n");
    }
    return rx_buffer_finish(&out, arena);
}

void rx_show_proposal(rx_buffer *out, const rx_proposal *proposal, rx_text config) {
    rx_buffer_add_string(out, "Wrote " RX_CONFIG_NAME ":\n\n");
    rx_show_lines(out, config);
    rx_buffer_add_byte(out, '\n');
    if (!proposal->targets.count) {
        rx_buffer_add_string(out, "Found no sign of a server, a backend or a hosted API.\n");
        rx_buffer_add_string(out, "Wrote the default targets. Put your server in their place; "
                                  "'rxcompat dialects' lists the names.\n");
    }
    rx_buffer_add_string(out, "Next: run 'rxcompat check', then 'rxcompat lock' to be told only of "
                              "new findings.\n");
}
