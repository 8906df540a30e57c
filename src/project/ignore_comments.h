/* The `rxcompat: ignore[RULE, ...]` comments of one file. */
#ifndef RX_PROJECT_IGNORE_COMMENTS_H
#define RX_PROJECT_IGNORE_COMMENTS_H

#include "base/text_map.h"
#include "report/report.h"

typedef struct rx_ignore_comment rx_ignore_comment;

/* Zeroed, it has none. */
typedef struct {
    rx_arena arena;
    const rx_source_file *file;
    RX_VECTOR(rx_ignore_comment *) all;
    rx_text_map by_line, by_member;
} rx_ignore_comments;

typedef RX_VECTOR(rx_ignore_comment *) rx_ignore_list;
typedef RX_VECTOR(rx_file_finding) rx_file_findings;

/* Takes a comment as rx_inventory_client.on_comment gives it. */
void rx_suppression_add(rx_ignore_comments *comments, const rx_source_file *file, rx_span span,
                        bool is_member);
/* Those that speak of `entry`. */
rx_ignore_list rx_suppression_of(rx_ignore_comments *comments, rx_arena *arena,
                                 const rx_entry *entry);
/* Those that speak of the keyword of `found`. */
rx_ignore_list rx_suppression_of_keyword(rx_ignore_comments *comments, rx_arena *arena,
                                         const rx_constraint *constraint,
                                         const rx_keyword_finding *found);
/* Whether one of them names `rule`. With `uses`, that name then counts as used. */
bool rx_suppression_names(rx_ignore_list list, const rx_rule *rule, bool uses);
/* What is wrong with the comments once every entry has been seen, in file order. */
rx_file_findings rx_suppression_faults(rx_ignore_comments *comments);
void rx_suppression_clear(rx_ignore_comments *comments);

#endif
