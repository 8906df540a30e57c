/* The calls that add a bound, a format or a pattern to a type. */
#include "base/limits.h"
#include "extract/javascript/zod_calls.h"

#define FORMATS                                                                                    \
    "email url httpUrl uuid uuidv4 uuidv6 uuidv7 guid emoji nanoid cuid cuid2 ulid xid ksuid ip "  \
    "ipv4 ipv6 cidr cidrv4 cidrv6 mac base64 base64url hex hash hostname e164 jwt date time "      \
    "datetime duration lowercase uppercase"

static const struct {
    const char *names;
    rx_zod_check_kind kind;
    const char *value; /* if it takes none */
} checks[] = {
    {"min gte minLength minSize minimum", RX_CHECK_MIN, NULL},
    {"max lte maxLength maxSize maximum", RX_CHECK_MAX, NULL},
    {"length size", RX_CHECK_LENGTH, NULL},
    {"gt", RX_CHECK_ABOVE, NULL},
    {"lt", RX_CHECK_BELOW, NULL},
    {"nonempty", RX_CHECK_MIN, "1"},
    {"nonnegative", RX_CHECK_MIN, "0"},
    {"nonpositive", RX_CHECK_MAX, "0"},
    {"positive", RX_CHECK_ABOVE, "0"},
    {"negative", RX_CHECK_BELOW, "0"},
    {"multipleOf step", RX_CHECK_MULTIPLE, NULL},
    {"int safe int32 uint32 float32 float64", RX_CHECK_RANGE, NULL},
    {"trim toLowerCase toUpperCase normalize slugify finite overwrite refine superRefine",
     RX_CHECK_UNSEEN, NULL},
    {FORMATS, RX_CHECK_FORMAT, NULL},
    {"regex", RX_CHECK_REGEX, NULL},
    {"startsWith endsWith includes", RX_CHECK_AFFIX, NULL},
};

enum { CHECK_COUNT = sizeof checks / sizeof *checks };

static size_t row_of(rx_text name) {
    size_t row = 0;
    while (row < CHECK_COUNT && !rx_js_is_among(name, checks[row].names)) {
        row++;
    }
    return row;
}

bool rx_zod_is_check(rx_text name) {
    return row_of(name) < CHECK_COUNT;
}

bool rx_zod_is_format(rx_text name) {
    return rx_js_is_among(name, FORMATS);
}

bool rx_zod_is_range(rx_text name) {
    size_t row = row_of(name);
    return row < CHECK_COUNT && checks[row].kind == RX_CHECK_RANGE;
}

rx_zod *rx_zod_copy(rx_js_evaluator *e, const rx_zod *type) {
    if (type->checks.count > RX_MAX_MODEL_DEPTH || !rx_js_can_spend(e, type->checks.count / 2)) {
        return rx_zod_new(e->arena, RX_ZOD_UNKNOWN, type->release, type->place);
    }
    rx_zod *copy = rx_arena_copy(e->arena, type, 1, sizeof *type);
    /* The next check moves them. */
    copy->checks.capacity = copy->checks.count;
    copy->parent = NULL;
    return copy;
}

bool rx_zod_add_check(const rx_zod_call *call, rx_zod *type) {
    rx_arena *arena = call->e->arena;
    size_t row = row_of(call->name);
    if (row == CHECK_COUNT) {
        return false;
    }
    rx_zod_check check = {.kind = checks[row].kind,
                          .name = call->name,
                          .place = call->place,
                          .argument = rx_js_argument(call->arguments, 0),
                          .given = rx_js_place(call->module, call->opener + 1)};
    check.value = checks[row].value ? rx_draft_scalar(arena, RX_VALUE_NUMBER,
                                                      rx_text_of(checks[row].value), call->place)
                                    : rx_js_scalar_of(check.argument, RX_VALUE_NUMBER);
    check.value = check.value ? check.value : rx_draft_unknown(arena, check.given);
    const rx_js_term *options = rx_js_argument(call->arguments, 1);
    if (rx_text_is(call->name, "includes") && options &&
        (options->kind == RX_TERM_UNKNOWN || rx_js_get(call->e, options, "position"))) {
        check.argument = NULL;
    }
    RX_PUSH(arena, type->checks, check);
    return true;
}
