#include "verify/engines/re2_wrapper.h"

#include <new>
#include <re2/re2.h>

struct rx_re2 : RE2 {
    using RE2::RE2;
};

rx_re2 *rx_re2_new(const char *pattern, size_t length) {
    try {
        return new rx_re2(re2::StringPiece(pattern, length), RE2::Quiet);
    } catch (const std::bad_alloc &) {
        return nullptr;
    }
}

const char *rx_re2_error(const rx_re2 *regex) {
    return regex->ok() ? nullptr : regex->error().c_str();
}

rx_re2_result rx_re2_match(const rx_re2 *regex, const char *text, size_t length, bool whole) {
    try {
        const RE2::Anchor anchor = whole ? RE2::ANCHOR_BOTH : RE2::UNANCHORED;
        return regex->Match(re2::StringPiece(text, length), 0, length, anchor, nullptr, 0)
                   ? RX_RE2_MATCH
                   : RX_RE2_NO_MATCH;
    } catch (const std::bad_alloc &) {
        return RX_RE2_OUT_OF_MEMORY;
    }
}

void rx_re2_delete(rx_re2 *regex) {
    delete regex;
}
