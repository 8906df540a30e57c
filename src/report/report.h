/* The report stage: turns outcomes into output, one at a time. Each format is a file that defines
 * an rx_report_format: text.c here, and those that only the program has in formats. */
#ifndef RX_REPORT_REPORT_H
#define RX_REPORT_REPORT_H

#include "base/buffer.h"
#include "check/migration.h"
#include "check/remedy.h"
#include "report/deployment.h"
#include "report/omission.h"
#include "report/rewrite.h"
#include "report/spool.h"
#include "report/unjudged.h"

/* An outcome, and what a later stage has added to it. A format keeps none of it. */
typedef struct {
    const rx_outcome *outcome;
    const rx_remedy *remedy;                   /* NULL unless a fix was looked for */
    const struct rx_matrix *matrix;            /* only in `match` */
    const struct rx_cross_check *cross_checks; /* in `verify`, of a pattern or grammar, by target */
    const struct rx_schema_cross_check *cross_check; /* likewise, of a schema */
} rx_report_item;

typedef struct {
    const rx_dialect *from, *to;
    size_t counts[RX_MOVE_KIND_COUNT];
} rx_move_totals;

typedef struct rx_report rx_report;
struct rx_diagnostic;

typedef struct {
    /* `state` is this many bytes, zeroed. */
    size_t state_size;
    void (*add_item)(rx_report *report, const rx_report_item *item);
    bool takes_only_patterns;
    /* For one about a file or the run. May be NULL. Also gets notes, whatever `show_notes`. */
    void (*add_finding)(rx_report *report, const rx_finding *finding);
    bool takes_suppressed; /* such findings */
    /* Only for the formats of `fix`. */
    void (*add_rewrite)(rx_report *report, const rx_schema_rewrite *rewrite);
    /* May be NULL. */
    void (*add_omission)(rx_report *report, const rx_omission *omission);
    /* May be NULL: errors also go to standard error. */
    void (*add_error)(rx_report *report, const rx_input_error *error);
    /* Appends to the report's `moves`, which `finish` drains. NULL if the format has none. */
    void (*write_move)(rx_report *report, const rx_move *move);
    void (*finish)(rx_report *report);
    /* Only for the formats of `check`; see check_output.h. */
    void (*write_diagnostic)(rx_report *report, const struct rx_diagnostic *diagnostic);
    bool folds; /* messages on a constraint that differ only in their place are written once */
    bool writes_log_commands;
} rx_report_format;

extern const rx_report_format rx_text_format;

struct rx_report {
    /* Set by the caller; the rest starts zeroed. */
    const rx_report_format *format;
    /* Prints and empties a buffer. Without it, all output stays in `out`. */
    void (*print)(rx_buffer *text);
    bool color, show_notes, show_all;
    bool has_fixes;                             /* the command looks for them */
    bool is_fixing, is_dry_run;                 /* only in `fix` */
    bool findings_remain;                       /* likewise; set before the end */
    const struct rx_installation *installation; /* only in `verify` */
    rx_resolutions resolutions;                 /* set before the end */
    rx_backend_ranking ranking;                 /* likewise; only in `audit` */
    const struct rx_review *review;             /* likewise; NULL without a lock */

    /* Every target so far, for summaries and columns. The configuration can change them per path,
     * so this is never an index into an outcome's results: see rx_column_of. */
    rx_dialects targets;
    /* What is ready to be printed. The caller may empty it between calls. */
    rx_buffer out;
    size_t entry_count, file_count, error_count;
    size_t schema_count, other_count; /* of the constraints that are counted */
    size_t judged_schema_count, judged_other_count;
    size_t held_count; /* of the findings that a lock holds */
    rx_unjudged unjudged;
    rx_spool moves;
    rx_spool omissions[RX_OMISSION_KIND_COUNT]; /* for the format to fill and drain */
    RX_VECTOR(rx_move_totals) move_totals;
    size_t hidden_move_count;
    bool is_cut_short; /* a spool could not be read back */

    rx_arena arena;
    void *state;
};

void rx_report_start(rx_report *report);
/* Those of outcomes are added by themselves. */
void rx_report_add_target(rx_report *report, const rx_dialect *target);
void rx_report_add_item(rx_report *report, const rx_report_item *item);
void rx_report_add_finding(rx_report *report, const rx_finding *finding);
void rx_report_add_rewrite(rx_report *report, const rx_schema_rewrite *rewrite);
void rx_report_add_move(rx_report *report, const rx_move *move);
/* Counts a file, and what it holds that is no item. */
void rx_report_count_input(rx_report *report, const rx_input *input);
void rx_report_add_error(rx_report *report, const rx_input_error *error);
/* Adds the closing output. */
void rx_report_finish(rx_report *report);
void rx_report_free(rx_report *report);

/* Prints most of `out` if that is long. Call only between items. */
void rx_report_flush(rx_report *report);
/* Appends the next `length` bytes of `spool`. */
void rx_report_add_spooled(rx_report *report, rx_spool *spool, size_t length);
/* Appends all of it, and frees it. */
void rx_report_drain(rx_report *report, rx_spool *spool);

/* Appends a line with the entry's place, context and pattern. */
void rx_report_add_pattern_line(rx_report *report, const rx_entry *entry);
/* For summaries: ends the line with ": 2 WORDS, 1 WORDS.", the last first, without zeros. */
void rx_report_add_tally(rx_report *report, const size_t *counts, const char *const *words,
                         size_t kinds);
/* For text: appends the lists in `omissions`, each under its title. */
void rx_report_add_omissions(rx_report *report);
/* For summaries: appends "3 patterns and 1 schema in 2 files". */
void rx_report_add_scope(rx_report *report);
/* The same without what is only listed: grammars, and what is built at run time. */
void rx_report_add_judged_scope(rx_report *report);
/* For summaries: appends the lines of rx_describe_deployment. */
void rx_report_add_conclusions(rx_report *report);
/* For summaries: appends a line if some input could not be read. */
void rx_report_add_error_count(rx_report *report);
/* Whether it has neither entries nor constraints. */
bool rx_report_is_empty(const rx_report *report);
/* The whole summary of such a report. */
void rx_report_add_nothing_found(rx_report *report);

#endif
