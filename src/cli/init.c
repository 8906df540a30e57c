#include "cli/console.h"
#include "formats/proposal.h"

static rx_exit_status run_init(rx_arena *arena, const rx_options *options) {
    (void)options;
    rx_log log = {.arena = arena};
    rx_proposal proposal;
    const char *error = rx_propose_config(&log, &proposal);
    rx_text config = rx_config_text(arena, &proposal);
    error = error ? error : rx_create_config(arena, config);
    if (error) {
        return rx_print_error(error);
    }
    for (size_t i = 0; i < log.notices.count; i++) {
        rx_print_notice(log.notices.items[i]);
    }
    rx_buffer out = {0};
    rx_show_proposal(&out, &proposal, config);
    rx_print(&out);
    return RX_EXIT_CLEAN;
}

const rx_command rx_init_command = {
    .name = "init",
    .operands = "",
    .summary = "write .rxcompat.yaml with the targets that this project uses",
    .description = "Writes .rxcompat.yaml in the working directory, with the servers and backends "
                   "that its dependencies, images, command lines and client calls point to, each "
                   "with its evidence. It runs nothing, and never replaces a configuration.",
    .examples = "  rxcompat init\n",
    .options = RX_OPTIONS(RX_OPTION_HELP),
    .run = run_init,
};
