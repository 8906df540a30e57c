/* The calls that do work. Each runs isolated, and leaves its result in a heap of its own. */
#include <stdlib.h>
#include <string.h>

#include "api/answer.h"
#include "api/report.h"

typedef struct {
    rxc_context *context;
    const char *const *options;
    const char *error;
} opening;

typedef struct job {
    const char *(*fill)(struct job *job);
    rx_call call;
    rx_text text, new_text;
    void *result;
    const char *error;
} job;

const char *rxc_version(void) {
    return PACKAGE_VERSION;
}

static rxc_status status_of(bool has_returned, const char *error, rxc_status bad, char **message) {
    if (message) {
        *message = has_returned && error ? strdup(error) : NULL;
    }
    if (!has_returned || (error && message && !*message)) {
        return RXC_NO_MEMORY;
    }
    return error ? bad : RXC_OK;
}

static void open_context(void *user) {
    opening *call = user;
    call->error = rx_open_context(call->context, call->options);
}

rxc_status rxc_context_new(const char *const *options, rxc_context **context, char **message) {
    opening call = {.context = calloc(1, sizeof(rxc_context)), .options = options};
    bool has_returned = call.context && rx_run_isolated(&call.context->heap, open_context, &call);
    rxc_status status = status_of(has_returned, call.error, RXC_BAD_OPTION, message);
    *context = status == RXC_OK ? call.context : NULL;
    if (status != RXC_OK) {
        rxc_context_free(call.context);
    }
    return status;
}

static void work(void *user) {
    job *own = user;
    own->call.options = rx_options_for_call(&own->call.arena, own->call.context);
    own->error = own->fill(own);
    /* After an error the whole heap is freed, once the message has been copied. */
    if (!own->error) {
        rx_arena_free(&own->call.arena);
    }
}

/* `heap` is that of the job's result; NULL if there was no memory for that. */
static rxc_status run(job *own, rx_heap *heap, char **message) {
    bool has_returned = heap && rx_run_isolated(heap, work, own);
    return status_of(has_returned, own->error, RXC_BAD_INPUT, message);
}

static const char *fill_report(job *own) {
    return rx_fill_report(own->result, &own->call, own->text);
}

rxc_status rxc_check(const rxc_context *context, rxc_input input, const char *text, size_t length,
                     rxc_report **report, char **message) {
    rxc_report *made = calloc(1, sizeof *made);
    job own = {fill_report, {.context = context, .kind = input}, {text, length}, .result = made};
    rxc_status status = run(&own, made ? &made->heap : NULL, message);
    *report = status == RXC_OK ? made : NULL;
    if (status != RXC_OK) {
        rxc_report_free(made);
    }
    return status;
}

static rxc_status make_answer(job own, rxc_answer **answer, char **message) {
    rxc_answer *made = own.result = calloc(1, sizeof *made);
    rxc_status status = run(&own, made ? &made->heap : NULL, message);
    *answer = status == RXC_OK ? made : NULL;
    if (status != RXC_OK) {
        rxc_answer_free(made);
    }
    return status;
}

static const char *fill_adaptation(job *own) {
    return rx_fill_adaptation(own->result, &own->call, own->text);
}

rxc_status rxc_adapt(const rxc_context *context, rxc_input input, const char *text, size_t length,
                     rxc_answer **answer, char **message) {
    return make_answer((job){.fill = fill_adaptation,
                             .call = {.context = context, .kind = input},
                             .text = {text, length}},
                       answer, message);
}

static const char *fill_comparison(job *own) {
    return rx_fill_comparison(own->result, &own->call, own->text, own->new_text);
}

rxc_status rxc_compare(const rxc_context *context, rxc_input input, const char *old_text,
                       size_t old_length, const char *new_text, size_t new_length,
                       rxc_answer **answer, char **message) {
    return make_answer((job){.fill = fill_comparison,
                             .call = {.context = context, .kind = input},
                             .text = {old_text, old_length},
                             .new_text = {new_text, new_length}},
                       answer, message);
}

void rxc_context_free(rxc_context *context) {
    if (context) {
        rx_heap_free(&context->heap);
        free(context);
    }
}

void rxc_report_free(rxc_report *report) {
    if (report) {
        rx_heap_free(&report->heap);
        free(report);
    }
}

void rxc_answer_free(rxc_answer *answer) {
    if (answer) {
        rx_heap_free(&answer->heap);
        free(answer);
    }
}
