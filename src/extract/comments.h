/* Finds the comments that speak to rxcompat. */
#ifndef RX_EXTRACT_COMMENTS_H
#define RX_EXTRACT_COMMENTS_H

#include "document/document.h"
#include "extract/reader.h"

/* Adds the bytes `span` of the file, which are a comment, if they have RX_COMMENT_MARK. */
void rx_add_comment(rx_reading *reading, rx_span span);
/* The same for one of another file. */
void rx_add_comment_of(rx_reading *reading, const rx_source_file *file, rx_span span);
/* Does that for a JSON or YAML file, and for its "$comment" members. */
void rx_add_document_comments(rx_reading *reading, const rx_documents *documents);

#endif
