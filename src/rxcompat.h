/* Tells how constrained-decoding backends read a regex, a JSON Schema or a request. See
 * rxcompat(3).
 *
 * No function prints, exits, or reads a file, the environment or the locale. Contexts, reports and
 * answers never change, so threads may share them. Text is UTF-8 and ends with NUL; a name or
 * pointer that JSON escapes into something else is cut at a NUL, and keeps a lone surrogate. What
 * an accessor returns lives as long as its context, report or answer. An accessor with an index
 * returns NULL past the end. */
#ifndef RXCOMPAT_H
#define RXCOMPAT_H

#include <stdbool.h>
#include <stddef.h>

#ifdef __cplusplus
extern "C" {
#endif
#pragma GCC visibility push(default)

typedef struct rxc_context rxc_context;       /* options, and the profiles of the targets */
typedef struct rxc_report rxc_report;         /* the constraints of one input */
typedef struct rxc_constraint rxc_constraint; /* has a result for each target */
typedef struct rxc_result rxc_result;
typedef struct rxc_finding rxc_finding;
typedef struct rxc_answer rxc_answer; /* of rxc_adapt or rxc_compare */

typedef enum { RXC_OK, RXC_NO_MEMORY, RXC_BAD_OPTION, RXC_BAD_INPUT } rxc_status;
typedef enum { RXC_NONE, RXC_NOTE, RXC_WARNING, RXC_ERROR } rxc_severity;
typedef enum {
    RXC_REGEX,   /* the pattern itself */
    RXC_SCHEMA,  /* JSON */
    RXC_REQUEST, /* JSON: the body of a request, or a list of tools */
    RXC_JSON,    /* a request, tools or a tool if it looks like one, and otherwise a schema */
    RXC_EXPORT,  /* JSON: schemas, with the validator of each pattern; see rxcompat(3) */
    RXC_GRAMMAR, /* Lark, EBNF or GBNF; only for rxc_check */
} rxc_input;

const char *rxc_version(void);

/* The functions that can fail. On failure they set their result to NULL and hold on to nothing.
 * `message` may be NULL. Otherwise `*message` says what is wrong with a bad option or bad input,
 * and the caller frees it with free(); with any other status it is NULL. */

/* `options` is NULL, or pairs of a name and a value followed by NULL, as in {"to", "xgrammar",
 * NULL}. The names are "to", "from", "context", "auto-policy", "tokenizer", "tool-parser",
 * "tool-strict-level", "server-option" and "sdk", and their values are those of the flags of
 * `rxcompat check`; also "notes" and "narrow", which are "yes" or "no". They are copied. */
rxc_status rxc_context_new(const char *const *options, rxc_context **context, char **message);
/* `text` is copied, and need not end with NUL. Input is bad if any of it cannot be read, or if it
 * has no constraint. The report does not depend on the context. */
rxc_status rxc_check(const rxc_context *context, rxc_input input, const char *text, size_t length,
                     rxc_report **report, char **message);
/* As `rxcompat adapt`. A pattern alone takes a fix or stays as it is, and is bad if it is invalid.
 */
rxc_status rxc_adapt(const rxc_context *context, rxc_input input, const char *text, size_t length,
                     rxc_answer **answer, char **message);
/* As `rxcompat compare`, on two patterns, or else on two schemas. An invalid one is bad input. */
rxc_status rxc_compare(const rxc_context *context, rxc_input input, const char *old_text,
                       size_t old_length, const char *new_text, size_t new_length,
                       rxc_answer **answer, char **message);
/* These take NULL too. */
void rxc_context_free(rxc_context *context);
void rxc_report_free(rxc_report *report);
void rxc_answer_free(rxc_answer *answer);

/* Each says that a target's version has no profile, and which one stands in. */
const char *rxc_context_notice(const rxc_context *context, size_t index);

/* Whether all was judged, and no finding is more than a note. A tool that nothing constrains is not
 * judged. */
bool rxc_report_is_clean(const rxc_report *report);
/* What `rxcompat check` prints, without colour. */
const char *rxc_report_text(const rxc_report *report);
/* In the order of the input. There is at least one. */
const rxc_constraint *rxc_report_constraint(const rxc_report *report, size_t index);

/* "regex", "schema" and so on. Here and in verdicts and rules, later releases may add words. */
const char *rxc_constraint_kind(const rxc_constraint *constraint);
/* Of its tool or model; empty if it has none. */
const char *rxc_constraint_name(const rxc_constraint *constraint);
/* A JSON pointer into the input; empty for all of it. */
const char *rxc_constraint_pointer(const rxc_constraint *constraint);
/* In the order of the targets. */
const rxc_result *rxc_constraint_result(const rxc_constraint *constraint, size_t index);

/* As in "vllm@0.33/auto". */
const char *rxc_result_target(const rxc_result *result);
/* The one that gets the constraint, as in "vllm@0.33/xgrammar@0.2.8". */
const char *rxc_result_backend(const rxc_result *result);
/* Of a schema's keywords and patterns together: "same" only if all are. What was not judged is
 * "unknown". */
const char *rxc_result_verdict(const rxc_result *result);
/* The highest among its findings. */
rxc_severity rxc_result_severity(const rxc_result *result);
const rxc_finding *rxc_result_finding(const rxc_result *result, size_t index);

const char *rxc_finding_rule(const rxc_finding *finding);
rxc_severity rxc_finding_severity(const rxc_finding *finding);
/* Both count from 1; a column counts characters. */
size_t rxc_finding_line(const rxc_finding *finding);
size_t rxc_finding_column(const rxc_finding *finding);
/* The bytes of the input from `start` up to `end`, which may be none. */
size_t rxc_finding_start(const rxc_finding *finding);
size_t rxc_finding_end(const rxc_finding *finding);
/* The JSON pointer of the pattern or keyword. */
const char *rxc_finding_pointer(const rxc_finding *finding);
/* The effect, its cause, and what to do. They may quote the input; the last two may be empty. */
const char *rxc_finding_message(const rxc_finding *finding);
const char *rxc_finding_reason(const rxc_finding *finding);
const char *rxc_finding_help(const rxc_finding *finding);

/* These return NULL if there is none. Their text may hold NUL; `length` may be NULL. */

/* Text that shows the finding. `kind` is "gained", "lost" or "broken-json". */
const char *rxc_finding_witness(const rxc_finding *finding, const char *kind, size_t *length);
/* In a schema: a whole JSON document around that witness, and the JSON pointer to it there. */
const char *rxc_finding_document(const rxc_finding *finding, const char *kind, size_t *length);
const char *rxc_finding_document_pointer(const rxc_finding *finding, const char *kind,
                                         size_t *length);
/* A pattern to put in place of the whole one, proved on all the targets. It is not escaped for
 * JSON. */
const char *rxc_finding_fix(const rxc_finding *finding, size_t *length);
/* "preserves", or "narrows" if the fix gives up some texts. */
const char *rxc_finding_fix_kind(const rxc_finding *finding);

/* "preserves", "narrows", "widens", "changes" or "unknown": what the new or adapted one does to the
 * texts that the old one allows. */
const char *rxc_answer_relation(const rxc_answer *answer);
/* Whether the command would exit with 0: no check is left, or the edit preserves. */
bool rxc_answer_is_clean(const rxc_answer *answer);
/* The adapted pattern, which may hold NUL, or JSON. NULL for a comparison. `length` may be NULL. */
const char *rxc_answer_adapted(const rxc_answer *answer, size_t *length);
/* What the command prints with --format json, and what it says to people. */
const char *rxc_answer_json(const rxc_answer *answer);
const char *rxc_answer_text(const rxc_answer *answer);

#pragma GCC visibility pop
#ifdef __cplusplus
}
#endif
#endif
