/* The public library, through its header alone. An input is three choices and a text; what follows
 * a form feed is compared with what stands before it. */
#include <rxcompat.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { CHOICES = 3, CONTEXTS = 4 };

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static void require(bool holds, const char *property) {
    if (!holds) {
        fprintf(stderr, "broken property: %s\n", property);
        abort();
    }
}

static const rxc_context *context_for(unsigned choice) {
    static const char *const options[CONTEXTS][5] = {{"to", "guidance"},
                                                     {"to", "vllm/auto", "notes", "yes"},
                                                     {"to", "outlines", "narrow", "yes"},
                                                     {"to", "openai", "sdk", "python"}};
    static rxc_context *contexts[CONTEXTS];
    choice %= CONTEXTS;
    require(contexts[choice] || rxc_context_new(options[choice], &contexts[choice], NULL) == RXC_OK,
            "the options are taken");
    return contexts[choice];
}

/* Frees `message`, and returns whether there is a result. */
static bool has_result(rxc_status status, const void *result, char *message) {
    require(status == RXC_OK ? result && !message
                             : status == RXC_BAD_INPUT && !result && message && *message,
            "a call has a result, or says what is wrong with its input");
    free(message);
    return result;
}

static rxc_severity check_result(const rxc_result *result, size_t length) {
    rxc_severity highest = RXC_NONE;
    const rxc_finding *finding = NULL;
    for (size_t i = 0; (finding = rxc_result_finding(result, i)); i++) {
        require(*rxc_finding_rule(finding) && *rxc_finding_message(finding),
                "a finding has its words");
        require(rxc_finding_line(finding) &&
                    rxc_finding_start(finding) <= rxc_finding_end(finding) &&
                    rxc_finding_end(finding) <= length,
                "a finding lies inside the text");
        highest = rxc_finding_severity(finding) > highest ? rxc_finding_severity(finding) : highest;
    }
    require(rxc_result_severity(result) >= highest, "no finding is graver than its result");
    return highest;
}

static void check(const rxc_context *context, rxc_input kind, const char *text, size_t length) {
    rxc_report *report = NULL;
    char *message = NULL;
    rxc_status status = rxc_check(context, kind, text, length, &report, &message);
    if (!has_result(status, report, message)) {
        return;
    }
    require(rxc_report_constraint(report, 0) && *rxc_report_text(report), "a report is not empty");
    const rxc_constraint *constraint = NULL;
    for (size_t i = 0; (constraint = rxc_report_constraint(report, i)); i++) {
        rxc_severity highest = check_result(rxc_constraint_result(constraint, 0), length);
        require(highest <= RXC_NOTE || !rxc_report_is_clean(report), "a warning is not clean");
    }
    rxc_report_free(report);
}

static void adapt(const rxc_context *context, rxc_input kind, const char *text, size_t length) {
    rxc_answer *answer = NULL;
    char *message = NULL;
    rxc_status status = rxc_adapt(context, kind, text, length, &answer, &message);
    if (has_result(status, answer, message)) {
        const char *adapted = rxc_answer_adapted(answer, &length);
        require(adapted && *rxc_answer_json(answer) == '{', "an adaptation has its result");
        check(context, kind == RXC_EXPORT ? RXC_SCHEMA : kind, adapted, length);
    }
    rxc_answer_free(answer);
}

static void compare(const rxc_context *context, rxc_input kind, const char *text, size_t length) {
    const char *cut = memchr(text, '\f', length);
    const char *second = cut ? cut + 1 : text;
    rxc_answer *answer = NULL;
    char *message = NULL;
    rxc_status status = rxc_compare(context, kind, text, cut ? (size_t)(cut - text) : length,
                                    second, length - (size_t)(second - text), &answer, &message);
    if (has_result(status, answer, message) && !cut) {
        require(rxc_answer_is_clean(answer) || strcmp(rxc_answer_relation(answer), "unknown") == 0,
                "nothing differs from itself");
    }
    rxc_answer_free(answer);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    static void (*const calls[])(const rxc_context *, rxc_input, const char *,
                                 size_t) = {check, adapt, compare};
    if (size >= CHOICES) {
        /* As in the other harnesses, '0' is 0. One kind is past the last. */
        calls[data[0] % 3](context_for(data[1]), (rxc_input)(data[2] % 8),
                           (const char *)data + CHOICES, size - CHOICES);
    }
    return 0;
}
