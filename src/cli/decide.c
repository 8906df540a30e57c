#include "cli/console.h"
#include "cli/run.h"
#include "formats/review.h"
#include "project/lock_update.h"

static rx_exit_status run_decide(rx_arena *arena, const rx_options *given) {
    if (!given->project.operands.count || !given->decision.is_set) {
        return rx_print_usage_error(&rx_decide_command, "give a rule, and a decision with --as");
    }
    rx_options options = *given;
    options.project.operands.items++;
    options.project.operands.count--;
    rx_run run;
    if (!rx_run_open(&run, arena, &rx_decide_command, &options, RX_LOCK_AS_OUTPUT)) {
        return RX_EXIT_TROUBLE;
    }
    rx_decide_request request = {.rules = given->project.operands.items[0].text,
                                 .targets = given->decided_targets,
                                 .decision = {(rx_decision_kind)given->decision.index,
                                              rx_text_of(given->reason ? given->reason : "")},
                                 .overwrites = given->overwrite};
    rx_lock decided;
    rx_decide_counts counts;
    const char *error = rx_save_decisions(&run.project, request, &decided, &counts);
    rx_run_finish(&run);
    if (error) {
        return rx_print_error(error);
    }
    rx_buffer out = {0};
    rx_show_decided(&out, run.project.locks.home->name, &decided, request.decision, &counts);
    rx_print(&out);
    return counts.recorded || counts.unchanged ? RX_EXIT_CLEAN : RX_EXIT_FINDINGS;
}

const rx_command rx_decide_command = {
    .name = "decide",
    .operands = "RULE[:KEYWORD][,...] [PATH...]",
    .summary = "record one decision in the lock for every finding of a rule",
    .description =
        "Gives a decision to every difference of these rules in rxcompat.lock, or only to those "
        "on a KEYWORD or under a PATH. It reads nothing but the lock. A difference that has a "
        "decision, or another rule as well, is left and counted. The exit status is 1 if all were "
        "left, and 2 for bad usage or if nothing matches.",
    .examples =
        "  rxcompat lock\n"
        "  rxcompat decide ungrouped-alternation,whole-match --as moved --reason 'we validate'\n"
        "  rxcompat decide whole-match --to xgrammar --as narrows --overwrite schemas/\n",
    .options = RX_OPTIONS(RX_OPTION_AS, RX_OPTION_REASON, RX_OPTION_DECIDE_TO, RX_OPTION_OVERWRITE,
                          RX_OPTION_LOCK, RX_CONFIG_OPTIONS, RX_OPTION_HELP),
    .most_operands = SIZE_MAX,
    .run = run_decide,
};
