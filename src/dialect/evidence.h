/* The documents on which the profile of a service rests, and the rules that only such a profile
 * has. See rxcompat-dialect(5) and rxcompat-keywords(5). */
#ifndef RX_DIALECT_EVIDENCE_H
#define RX_DIALECT_EVIDENCE_H

#include "dialect/reader.h"

typedef enum { RX_EVIDENCE_MEASURED, RX_EVIDENCE_DOCUMENTS } rx_basis;

typedef struct {
    const char *name, *title, *url, *date;
    enum { RX_SOURCE_DOCUMENTATION, RX_SOURCE_SDK, RX_SOURCE_REPORT } kind;
} rx_source;

typedef RX_VECTOR(rx_source) rx_sources;

/* How a schema reaches a service, as bits. With none, it is a strict answer in JSON Schema. */
typedef unsigned rx_mode;
enum { RX_MODE_TOOL = 1, RX_MODE_OPENAPI = 2, RX_MODE_LOOSE = 4, RX_MODE_COUNT = 8 };

/* `only` has two bits for each bit of a mode: one that asks for its absence, and one for it. */
static inline bool rx_applies_in(uint32_t only, rx_mode mode) {
    for (unsigned bit = 0; only; bit++, only >>= 2) {
        if (only & (mode >> bit & 1U ? 1U : 2U)) {
            return false;
        }
    }
    return true;
}

typedef enum {
    /* Sums over a schema. */
    RX_LIMIT_PROPERTIES,
    RX_LIMIT_ENUM_VALUES,
    RX_LIMIT_CHARACTERS,
    RX_LIMIT_OPTIONAL,
    RX_LIMIT_UNIONS,
    RX_LIMIT_DEPTH,
    /* Of one schema object. */
    RX_LIMIT_ENUM_CHARACTERS,
    RX_LIMIT_PROPERTY_NAME,
    RX_LIMIT_ROOT_PROPERTY_NAME,
    RX_LIMIT_RECURSION,
    RX_LIMIT_REQUIRED_RECURSION,
    RX_LIMIT_INVALID_VALUE,
    /* Of a request. */
    RX_LIMIT_TOOLS,
    RX_LIMIT_STRICT_TOOLS,
    RX_LIMIT_TOOL_NAME,
    RX_LIMIT_ANSWER_NAME,
    RX_LIMIT_REPEATED_TOOL_NAME,
} rx_limited;

typedef struct {
    const char *name;
    rx_limited of;
    uint32_t max;
    uint32_t above;                 /* an enum of no more values is exempt */
    const char *characters, *first; /* of a name, as in a-z_-; NULL for any */
    enum { RX_PER_SCHEMA, RX_PER_REQUEST } per;
    uint32_t only;
    uint32_t apis; /* of a limit on a request: a bit for each rx_api, or none for all */
    const rx_sources *sources;
} rx_limit;

typedef RX_VECTOR(rx_limit) rx_limits;

const char *rx_evidence_name(rx_basis evidence);
const char *rx_source_kind_name(const rx_source *source);
/* Whether `name` is not empty, and has the length and the characters that `limit` allows. */
bool rx_name_fits(const rx_limit *limit, rx_text name);
/* What rx_name_fits asks for, as in "1 to 64 of a-z_-". */
const char *rx_name_rule(rx_arena *arena, const rx_limit *limit);

#endif
