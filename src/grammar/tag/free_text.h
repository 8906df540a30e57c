/* The text around the tags, which goes on until it spells a trigger. */
#ifndef RX_GRAMMAR_TAG_FREE_TEXT_H
#define RX_GRAMMAR_TAG_FREE_TEXT_H

#include "grammar/tag/word_search.h"

/* The expressions refer to terminals that are added to the reader's grammar. */
typedef struct {
    rx_expression *plain;  /* in which no trigger fires */
    rx_expression **heads; /* for each trigger, the texts at whose end it fires */
    /* For each trigger that never fires, the word that is in its way; NULL for the others. */
    const rx_value **obstacles;
} rx_free_text;

/* By the reader's `search`. Where that gives the texts that are meant, the trees are the same. */
rx_free_text rx_make_free_text(rx_tag_reader *r, const rx_free_text_query *query);

#endif
