#include "cli/replay_compare.h"

#include "cli/console.h"
#include "report/replay.h"
#include "verify/replay/record.h"

rx_exit_status rx_compare_saved_runs(rx_arena *arena, const rx_options *options) {
    const rx_operand *files = options->project.operands.items;
    if (options->project.operands.count != 2 || files[0].is_regex || files[1].is_regex) {
        return rx_print_usage_error(&rx_replay_command,
                                    "--compare takes two saved runs: before and after");
    }
    if (options->url || options->save) {
        return rx_print_usage_error(&rx_replay_command,
                                    "--compare sends nothing, so it takes no --url and no --save");
    }
    rx_record runs[2];
    for (size_t i = 0; i < 2; i++) {
        const char *error = rx_read_record(arena, files[i].text, &runs[i]);
        if (error) {
            return rx_print_error(error);
        }
    }
    rx_record_changes changes = rx_compare_records(arena, &runs[0], &runs[1]);
    bool are_unrelated =
        !changes.unchanged &&
        changes.shifts.count == changes.counts[RX_SHIFT_ADDED] + changes.counts[RX_SHIFT_MISSING];
    if (are_unrelated) {
        RX_PUSH(arena, changes.warnings,
                "the runs have no trial in common; files are matched by the path that was given");
    }
    rx_buffer out = {0};
    if (options->format == RX_FORMAT_JSON) {
        rx_write_record_changes(&out, &changes);
    } else {
        rx_show_record_changes(&out, rx_console_has_color(), &runs[0], &runs[1], &changes);
    }
    rx_print(&out);
    rx_buffer_free(&out);
    if (changes.counts[RX_SHIFT_WORSE]) {
        return RX_EXIT_FINDINGS;
    }
    /* Then to find nothing worse proves nothing. */
    return are_unrelated || !runs[0].is_whole || !runs[1].is_whole ? RX_EXIT_TROUBLE
                                                                   : RX_EXIT_CLEAN;
}
