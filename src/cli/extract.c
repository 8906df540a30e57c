/* Prints what is found as an inventory file. */
#include "cli/console.h"
#include "cli/run.h"
#include "formats/inventory.h"

static rx_exit_status run_extract(rx_arena *arena, const rx_options *options) {
    rx_run run;
    if (!rx_run_open(&run, arena, &rx_extract_command, options, RX_LOCK_UNUSED)) {
        return RX_EXIT_TROUBLE;
    }
    run.reader.ahead = RX_AHEAD_READING;
    rx_inventory_writer writer = {.report = &run.report, .registry = run.project.finder.registry};
    for (rx_project_file *file; (file = rx_run_next_file(&run));) {
        rx_inventory_add(&writer, &file->input);
    }
    rx_inventory_finish(&writer, &run.project.log);
    rx_run_finish(&run);
    return rx_run_has_errors(&run) ? RX_EXIT_TROUBLE : RX_EXIT_CLEAN;
}

const rx_command rx_extract_command = {
    .name = "extract",
    .operands = "[PATH...]",
    .summary = "print the schemas and regexes that are found, as an inventory file",
    .description =
        "Reads the paths as check does, judges nothing, and prints an inventory in JSON. A model "
        "or a tool function in source code is printed as the schema that its library emits. The "
        "exit status is 0, or 2 for bad usage or unreadable input.",
    .examples = "  rxcompat extract order.ts\n"
                "  rxcompat extract schemas/ > inventory.json\n",
    .options = RX_OPTIONS(RX_CONFIG_OPTIONS, RX_OPTION_EXCLUDE, RX_OPTION_STDIN_FILENAME,
                          RX_OPTION_DIALECT_DIR, RX_OPTION_JOBS, RX_OPTION_HELP, RX_EXPORT_OPTIONS),
    .most_operands = SIZE_MAX,
    .run = run_extract,
};
