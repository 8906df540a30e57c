/* Gives the outcomes of one input to the text format, as `rxcompat check` does in no project. */
#ifndef RX_API_TEXT_OUTPUT_H
#define RX_API_TEXT_OUTPUT_H

#include "api/input.h"
#include "report/report.h"

/* Private. It borrows what it is started with. */
typedef struct {
    rx_call *call;
    rx_checker *checker;
    const rx_input *input;
    rx_report report;
    rx_migration migration;
    rx_sent_requests *sent; /* one for each target */
    rx_text_map remedied;   /* the offsets of patterns */
} rx_text_output;

typedef struct {
    const char *text;
    bool has_unjudged;
    rx_findings findings; /* on the requests together, in the call's arena */
} rx_text_ending;

void rx_text_output_start(rx_text_output *output, rx_call *call, rx_checker *checker,
                          const rx_input *input);
/* For each item in order. Afterwards its outcome is no longer valid. */
void rx_text_output_add(rx_text_output *output, rx_arena *scratch, size_t index,
                        const rx_outcome *outcome);
/* Frees `output`. The text is in `arena`. */
rx_text_ending rx_text_output_finish(rx_text_output *output, rx_arena *arena);

#endif
