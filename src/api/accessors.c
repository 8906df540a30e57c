#include <string.h>

#include "api/answer.h"
#include "api/report.h"

#define ITEM_AT(vector, index) ((index) < (vector).count ? &(vector).items[index] : NULL)

_Static_assert((int)RXC_NONE == RX_SEVERITY_NONE && (int)RXC_ERROR == RX_SEVERITY_ERROR,
               "severities are converted by a cast");

bool rxc_report_is_clean(const rxc_report *report) {
    bool is_clean = !report->has_unjudged;
    for (size_t i = 0; i < report->constraints.count; i++) {
        const rxc_result *result = NULL;
        for (size_t j = 0; (result = ITEM_AT(report->constraints.items[i].results, j)); j++) {
            is_clean = is_clean && result->severity < RX_SEVERITY_WARNING &&
                       result->verdict > RX_VERDICT_UNKNOWN;
        }
    }
    return is_clean;
}

const char *rxc_report_text(const rxc_report *report) {
    return report->text;
}

const rxc_constraint *rxc_report_constraint(const rxc_report *report, size_t index) {
    return ITEM_AT(report->constraints, index);
}

const char *rxc_context_notice(const rxc_context *context, size_t index) {
    return index < context->notices.count ? context->notices.items[index] : NULL;
}

const char *rxc_constraint_kind(const rxc_constraint *constraint) {
    return constraint->kind;
}

const char *rxc_constraint_name(const rxc_constraint *constraint) {
    return constraint->name;
}

const char *rxc_constraint_pointer(const rxc_constraint *constraint) {
    return constraint->pointer;
}

const rxc_result *rxc_constraint_result(const rxc_constraint *constraint, size_t index) {
    return ITEM_AT(constraint->results, index);
}

const char *rxc_result_target(const rxc_result *result) {
    return result->target;
}

const char *rxc_result_backend(const rxc_result *result) {
    return result->backend;
}

const char *rxc_result_verdict(const rxc_result *result) {
    return rx_verdict_name(result->verdict);
}

rxc_severity rxc_result_severity(const rxc_result *result) {
    return (rxc_severity)result->severity;
}

const rxc_finding *rxc_result_finding(const rxc_result *result, size_t index) {
    return ITEM_AT(result->findings, index);
}

const char *rxc_finding_rule(const rxc_finding *finding) {
    return finding->rule;
}

rxc_severity rxc_finding_severity(const rxc_finding *finding) {
    return (rxc_severity)finding->severity;
}

size_t rxc_finding_line(const rxc_finding *finding) {
    return finding->position.line;
}

size_t rxc_finding_column(const rxc_finding *finding) {
    return finding->position.column;
}

size_t rxc_finding_start(const rxc_finding *finding) {
    return finding->start;
}

size_t rxc_finding_end(const rxc_finding *finding) {
    return finding->end;
}

const char *rxc_finding_pointer(const rxc_finding *finding) {
    return finding->pointer;
}

const char *rxc_finding_message(const rxc_finding *finding) {
    return finding->message;
}

const char *rxc_finding_reason(const rxc_finding *finding) {
    return finding->reason;
}

const char *rxc_finding_help(const rxc_finding *finding) {
    return finding->help;
}

static const char *with_length(rx_text text, size_t *length) {
    if (length) {
        *length = text.length;
    }
    return text.data;
}

/* RX_WITNESS_KIND_COUNT if there is no such kind. */
static int kind_named(const char *kind) {
    int i = 0;
    while (i < RX_WITNESS_KIND_COUNT && strcmp(rx_witness_kind_name(i), kind) != 0) {
        i++;
    }
    return i;
}

const char *rxc_finding_witness(const rxc_finding *finding, const char *kind, size_t *length) {
    int i = kind_named(kind);
    return with_length(i < RX_WITNESS_KIND_COUNT ? finding->witnesses[i] : (rx_text){0}, length);
}

static rx_witness_document document_of(const rxc_finding *finding, const char *kind) {
    int i = kind_named(kind);
    return i < RX_WITNESS_KIND_COUNT ? finding->documents[i] : (rx_witness_document){0};
}

const char *rxc_finding_document(const rxc_finding *finding, const char *kind, size_t *length) {
    return with_length(document_of(finding, kind).text, length);
}

const char *rxc_finding_document_pointer(const rxc_finding *finding, const char *kind,
                                         size_t *length) {
    return with_length(document_of(finding, kind).pointer, length);
}

const char *rxc_finding_fix(const rxc_finding *finding, size_t *length) {
    return with_length(finding->fix, length);
}

const char *rxc_finding_fix_kind(const rxc_finding *finding) {
    return rx_fix_kind_name(finding->fix_kind);
}

const char *rxc_answer_relation(const rxc_answer *answer) {
    return answer->relation;
}

const char *rxc_answer_json(const rxc_answer *answer) {
    return answer->json;
}

const char *rxc_answer_text(const rxc_answer *answer) {
    return answer->text;
}

bool rxc_answer_is_clean(const rxc_answer *answer) {
    return answer->is_clean;
}

const char *rxc_answer_adapted(const rxc_answer *answer, size_t *length) {
    return with_length(answer->adapted, length);
}
