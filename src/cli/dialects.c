#include "formats/dialects.h"
#include "cli/console.h"
#include "cli/run.h"

static rx_exit_status run_dialects(rx_arena *arena, const rx_options *options) {
    const rx_registry *registry = rx_load_profiles(arena, options);
    if (!registry) {
        return RX_EXIT_TROUBLE;
    }
    rx_buffer out = {0};
    if (options->format == RX_FORMAT_JSON) {
        rx_add_dialects_json(&out, registry);
    } else {
        rx_show_dialects(&out, rx_stdout_has_color(), registry);
    }
    rx_print(&out);
    return RX_EXIT_CLEAN;
}

const rx_command rx_dialects_command = {
    .name = "dialects",
    .operands = "",
    .summary = "list the dialects and servers that --from and --to take",
    .description =
        "Lists the known dialects and servers, and what each profile was measured on. With "
        "--dialect-dir it also validates your own profiles; see rxcompat-dialect(5).",
    .examples = "  rxcompat dialects\n"
                "  rxcompat dialects --dialect-dir profiles/\n",
    .options = RX_OPTIONS(RX_OPTION_FORMAT, RX_OPTION_COLOR, RX_OPTION_DIALECT_DIR, RX_OPTION_HELP),
    .run = run_dialects,
};
