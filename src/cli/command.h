/* A subcommand: what it takes, what its help says, and what it does. */
#ifndef RX_CLI_COMMAND_H
#define RX_CLI_COMMAND_H

#include "cli/options.h"

typedef enum {
    RX_EXIT_CLEAN,
    RX_EXIT_FINDINGS,
    RX_EXIT_TROUBLE, /* bad usage, unreadable input or failed output */
} rx_exit_status;

typedef struct {
    const char *name;
    const char *operands; /* for the usage line */
    const char *summary;  /* one line */
    const char *description;
    const char *examples; /* indented lines */
    rx_option_set options;
    size_t most_operands;
    rx_exit_status (*run)(rx_arena *arena, const rx_options *options);
} rx_command;

extern const rx_command rx_init_command;
extern const rx_command rx_check_command;
extern const rx_command rx_fix_command;
extern const rx_command rx_adapt_command;
extern const rx_command rx_compare_command;
extern const rx_command rx_audit_command;
extern const rx_command rx_extract_command;
extern const rx_command rx_lock_command;
extern const rx_command rx_decide_command;
extern const rx_command rx_replay_command;
extern const rx_command rx_match_command;
extern const rx_command rx_verify_command;
extern const rx_command rx_dialects_command;
extern const rx_command rx_explain_command;
extern const rx_command rx_completion_command;

/* All of them, ending with NULL. */
extern const rx_command *const rx_commands[];

#endif
