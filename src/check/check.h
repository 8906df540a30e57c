/* Takes the items of an input through the route and analyse stages. It works on memory alone, and
 * knows nothing of a project's policy. */
#ifndef RX_CHECK_CHECK_H
#define RX_CHECK_CHECK_H

#include "check/result_cache.h"
#include "check/routing.h"
#include "document/marks.h"

/* The words for options, in the order of their enums, and ending with NULL. */
extern const char *const rx_context_choices[];
extern const char *const rx_auto_policy_choices[];
extern const char *const rx_sdk_choices[];
extern const char *const rx_strict_level_choices[];
extern const char *const rx_tokenizer_choices[];

typedef struct {
    rx_dialect_finder *finder; /* for the default sources */
    rx_dialects targets;
    const rx_dialect *source; /* of what names none; may be NULL, or an `auto` */
    rx_deployment deployment;
    bool judges_by_author; /* a source that is a backend is passed over */
    bool lists_keywords;   /* in each result, also those with which nothing is wrong */
} rx_check_options;

/* One pass over one input. Set the first two; the rest starts zeroed. */
typedef struct {
    rx_check_options options;
    rx_result_cache *cache; /* may serve many passes */

    /* Private. */
    rx_router router;
    rx_arena arena;
    rx_marks said;               /* the findings so far, by their place and kind */
    rx_text_map said_kinds;      /* their flags */
    rx_text_map length_troubles; /* of find_fix.c, by backend */
} rx_checker;

/* Give it the items in their order; any may be left out. The outcome lives in `arena`. It borrows
 * from the input, and until the next call from the checker and the cache. */
rx_outcome rx_check(rx_checker *checker, rx_arena *arena, rx_item item);
/* The same with only the source and the backends, for commands that try a pattern themselves. */
rx_outcome rx_route_item(rx_checker *checker, rx_arena *arena, rx_item item);
/* Lets the next constraints reach as many keywords in one another as those of a new input may. */
void rx_checker_renew_limits(rx_checker *checker);
/* Frees what it has of the first constraint of its input, before any other is given. That is routed
 * anew when it is next needed. */
void rx_checker_forget_first(rx_checker *checker);
void rx_checker_free(rx_checker *checker);

/* The dialect that a pattern is written in; `named` is that which its file names, or NULL. */
const rx_dialect *rx_source_dialect(const rx_check_options *options, const rx_dialect *named,
                                    rx_context context);
/* For the outcome of a pattern. */
rx_query rx_outcome_query(const rx_outcome *outcome);

#endif
