/* The types of unquoted YAML scalars. Private to this directory. */
#ifndef RX_DOCUMENT_YAML_SCALAR_H
#define RX_DOCUMENT_YAML_SCALAR_H

#include "document/value.h"

/* What the core schema of YAML 1.2 makes of a plain scalar. */
rx_value_kind rx_yaml_plain_kind(rx_text text);

#endif
