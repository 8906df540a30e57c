/* Tells the kinds of request apart as a server does. */
#ifndef RX_SERVER_FORM_H
#define RX_SERVER_FORM_H

#include "server/request.h"

/* What is not known of a grammar or a tag is taken to be of the form that most backends read. */
rx_request_form rx_form_of(const rx_request *request);
/* A plural, such as "EBNF grammars". */
const char *rx_form_name(rx_request_form form);

#endif
