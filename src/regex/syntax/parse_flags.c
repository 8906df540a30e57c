/* Inline flags: (?i), (?-i), (?i-s:…). */
#include "base/memory.h"
#include "regex/syntax/parser.h"

static void apply(rx_modes *modes, rx_flag flag, bool on) {
    bool *const switched[] = {
        [RX_FLAG_IGNORE_CASE] = &modes->ignore_case,
        [RX_FLAG_MULTILINE] = &modes->multiline,
        [RX_FLAG_DOT_ALL] = &modes->dot_all,
        [RX_FLAG_VERBOSE] = &modes->verbose,
        [RX_FLAG_NO_CAPTURE] = &modes->no_capture,
        [RX_FLAG_SWAP_GREED] = &modes->swap_greed,
        [RX_FLAG_CRLF] = &modes->crlf,
        [RX_FLAG_DUPLICATE_NAMES] = &modes->duplicate_names,
    };
    if (flag < RX_COUNT(switched) && switched[flag]) {
        *switched[flag] = on;
    } else if (flag == RX_FLAG_VERBOSE_TWICE) {
        modes->verbose = on;
        modes->blank_classes = false;
    } else if (flag == RX_FLAG_ASCII || flag == RX_FLAG_NOT_ASCII) {
        modes->ascii = flag == RX_FLAG_ASCII;
    } else if (flag == RX_FLAG_NOT_BYTES) {
        modes->ascii = modes->bytes = !on;
    }
}

/* Bit masks over rx_flag. */
typedef struct {
    unsigned on, off;
    bool negating, repeated;
} flag_list;

static bool lacks_flag(const rx_reader *reader, flag_list list) {
    switch (reader->flag_lists) {
    case RX_FLAG_LISTS_ANY:
        return false;
    case RX_FLAG_LISTS_NO_LONE_DASH:
        return list.negating && list.off == 0;
    case RX_FLAG_LISTS_NOT_EMPTY:
        return !list.negating && list.on == 0;
    default:
        return list.negating ? list.off == 0 : list.on == 0;
    }
}

static const char *refusal(const rx_parser *parser, size_t start, flag_list list, bool scoped) {
    const rx_reader *reader = parser->reader;
    const unsigned repertoires = 1U << RX_FLAG_ASCII | 1U << RX_FLAG_NOT_ASCII;
    bool lenient = reader->flag_lists >= RX_FLAG_LISTS_ANY;
    if (lacks_flag(reader, list)) {
        return "a flag is missing";
    }
    if ((!lenient && (list.on & list.off)) ||
        (list.repeated && reader->flag_lists == RX_FLAG_LISTS_DISTINCT)) {
        return "a flag is given twice";
    }
    if ((list.on & repertoires) == repertoires || (list.off & repertoires)) {
        return "the flags for ASCII and Unicode cannot be combined or turned off";
    }
    bool global = !scoped && !list.negating;
    if (reader->flag_placement == RX_FLAGS_ONLY_FIRST && (start > 0 || !global)) {
        return "flags can only open the pattern";
    }
    if (reader->flag_placement == RX_FLAGS_OVERALL && !scoped && !global) {
        return "flags without a group can only be turned on";
    }
    if (reader->flag_placement == RX_FLAGS_AT_START && !scoped &&
        (!global || parser->has_content || parser->depth > 0)) {
        return "flags without a group can only be turned on, at the start of the pattern";
    }
    return NULL;
}

static void switch_flag(rx_parser *parser, rx_modes *modes, uint32_t letter, bool on) {
    apply(modes, parser->reader->flags[letter], on);
    rx_switch_variant(parser, modes, rx_text_of(rx_format(parser->arena, "(?%c)", (char)letter)),
                      on);
}

static void reset_flags(rx_parser *parser, rx_modes *modes) {
    for (uint32_t letter = 0; letter < RX_FIRST_NON_ASCII; letter++) {
        rx_flag flag = parser->reader->flags[letter];
        if (flag == RX_FLAG_IGNORE_CASE || flag == RX_FLAG_MULTILINE || flag == RX_FLAG_DOT_ALL ||
            flag == RX_FLAG_VERBOSE || flag == RX_FLAG_VERBOSE_TWICE ||
            flag == RX_FLAG_NO_CAPTURE) {
            switch_flag(parser, modes, letter, false);
        }
    }
}

/* Takes the argument of a flag that has one. */
static bool flag_fits(rx_parser *parser, size_t start, rx_flag flag, flag_list list) {
    switch (flag) {
    case RX_FLAG_RESET:
        return list.on == 0 && !list.negating;
    case RX_FLAG_SEGMENTS:
        return !list.negating && (rx_eat_text(parser, "{g}") || rx_eat_text(parser, "{w}"));
    case RX_FLAG_OPAQUE_OVERALL:
        return !list.negating && start == 0;
    default:
        return flag != RX_FLAG_REJECT;
    }
}

static bool takes_dash(const rx_reader *reader, flag_list list) {
    return !(list.on >> RX_FLAG_RESET & 1) &&
           (!list.negating || reader->flag_lists == RX_FLAG_LISTS_NOT_EMPTY);
}

bool rx_parse_flags(rx_parser *parser, size_t start, rx_modes *modes, bool *opaque) {
    flag_list list = {0};
    uint32_t letter = rx_take(parser);
    for (; letter != ':' && letter != ')'; letter = rx_take(parser)) {
        if (letter == '-' && takes_dash(parser->reader, list)) {
            list.negating = true;
            continue;
        }
        rx_flag flag = letter < RX_FIRST_NON_ASCII ? parser->reader->flags[letter] : RX_FLAG_REJECT;
        if (!flag_fits(parser, start, flag, list)) {
            bool among_flags = list.on || list.negating;
            rx_fail(parser, start, among_flags ? RX_CONSTRUCT_FLAGS : RX_CONSTRUCT_GROUP,
                    among_flags ? "this flag is not supported"
                                : "this kind of group or flag is not supported");
            return false;
        }
        list.repeated |= (list.on | list.off) >> flag & 1;
        *(list.negating ? &list.off : &list.on) |= 1U << flag;
        *opaque |= flag == RX_FLAG_OPAQUE || flag == RX_FLAG_OPAQUE_OVERALL;
        switch_flag(parser, modes, letter, !list.negating);
        if (flag == RX_FLAG_RESET) {
            reset_flags(parser, modes);
        } else if (flag == RX_FLAG_VERBOSE_TWICE && rx_eat(parser, letter)) {
            modes->blank_classes = !list.negating;
        }
    }
    const char *reason = refusal(parser, start, list, letter == ':');
    if (reason) {
        rx_fail(parser, start, RX_CONSTRUCT_FLAGS, reason);
    }
    return letter == ':';
}
