/* RE2 matches in linear time and within a memory budget of its own, so it needs no limit of ours.
 * No exception leaves this file. */
#include <cstring>
#include <new>

#include <re2/re2.h>

extern "C" {
#include "base/memory.h"
#include "verify/engines/library.h"
}

/* RE2 has no call for its version. configure passes on what pkg-config says. */
#ifndef RX_RE2_VERSION
#define RX_RE2_VERSION "0.0.0"
#endif

static const char *start() {
    static const char version[] = RX_RE2_VERSION;
    return std::strcmp(version, "0.0.0") == 0 ? nullptr : version;
}

static void release(void *compiled) {
    delete static_cast<RE2 *>(compiled);
}

static void *compile(rx_arena *arena, rx_text pattern, const char **error) try {
    RE2 *regex = new RE2(re2::StringPiece(pattern.data, pattern.length), RE2::Quiet);
    if (regex->ok()) {
        return regex;
    }
    *error = rx_format(arena, "%s", regex->error().c_str());
    release(regex);
    return nullptr;
} catch (const std::bad_alloc &) {
    rx_out_of_memory();
}

static rx_match_outcome match(void *compiled, rx_text text, rx_match_mode mode) try {
    const RE2::Anchor anchor = mode == RX_MATCH_WHOLE ? RE2::ANCHOR_BOTH : RE2::UNANCHORED;
    const re2::StringPiece piece(text.data, text.length);
    return static_cast<RE2 *>(compiled)->Match(piece, 0, text.length, anchor, nullptr, 0)
               ? RX_OUTCOME_MATCH
               : RX_OUTCOME_NO_MATCH;
} catch (const std::bad_alloc &) {
    rx_out_of_memory();
}

const rx_library rx_re2_library = {"re2", start, compile, match, release};
