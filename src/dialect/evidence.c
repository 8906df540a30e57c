#include "dialect/evidence.h"

const char *rx_evidence_name(rx_basis evidence) {
    return evidence == RX_EVIDENCE_DOCUMENTS ? "documents" : "measured";
}

const char *rx_source_kind_name(const rx_source *source) {
    static const char *const names[] = {"documentation", "sdk", "report"};
    return names[source->kind];
}

static bool is_among(char byte, const char *ranges) {
    for (; *ranges; ranges++) {
        char low = *ranges;
        ranges += ranges[1] == '-' && ranges[2] ? 2 : 0;
        if (byte >= low && byte <= *ranges) {
            return true;
        }
    }
    return false;
}

bool rx_name_fits(const rx_limit *limit, rx_text name) {
    bool fits = name.length > 0 && (!limit->max || name.length <= limit->max) &&
                (!limit->first || is_among(name.data[0], limit->first));
    for (size_t i = 0; fits && limit->characters && i < name.length; i++) {
        fits = is_among(name.data[i], limit->characters);
    }
    return fits;
}

const char *rx_name_rule(rx_arena *arena, const rx_limit *limit) {
    return rx_format(arena, "%s %s%s",
                     limit->max ? rx_format(arena, "1 to %u", limit->max) : "one or more",
                     limit->characters ? rx_format(arena, "of [%s]", limit->characters) : "bytes",
                     limit->first ? rx_format(arena, ", starting with [%s]", limit->first) : "");
}
