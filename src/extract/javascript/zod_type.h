/* A Zod schema, as the calls that make it leave it. Types do not change, and their identity counts:
 * an export refers back to one that it meets again. */
#ifndef RX_EXTRACT_JAVASCRIPT_ZOD_TYPE_H
#define RX_EXTRACT_JAVASCRIPT_ZOD_TYPE_H

#include "extract/javascript/packages.h"
#include "extract/javascript/terms.h"

typedef enum {
    RX_ZOD_UNKNOWN,
    RX_ZOD_STRING,
    RX_ZOD_NUMBER,
    RX_ZOD_BOOLEAN,
    RX_ZOD_NULL,
    RX_ZOD_ANY,
    RX_ZOD_ANYTHING, /* z.unknown() */
    RX_ZOD_NEVER,
    RX_ZOD_UNDEFINED,
    RX_ZOD_DATE,
    RX_ZOD_BIGINT,
    RX_ZOD_CUSTOM,
    RX_ZOD_LITERAL,
    RX_ZOD_ENUM,
    RX_ZOD_NATIVE_ENUM,
    RX_ZOD_OBJECT,
    RX_ZOD_ARRAY,
    RX_ZOD_SET,
    RX_ZOD_TUPLE,
    RX_ZOD_RECORD,
    RX_ZOD_UNION,
    RX_ZOD_INTERSECTION,
    RX_ZOD_LAZY,
    RX_ZOD_CHECK, /* such as z.minLength(1), for `check` */
    /* From here on, each wraps `inner`. */
    RX_ZOD_OPTIONAL,
    RX_ZOD_NONOPTIONAL,
    RX_ZOD_NULLABLE,
    RX_ZOD_DEFAULT,
    RX_ZOD_PREFAULT,
    RX_ZOD_CATCH,
    RX_ZOD_READONLY,
    RX_ZOD_BRANDED, /* only in Zod 3, as is the next */
    RX_ZOD_REFINED,
    RX_ZOD_TRANSFORMED,
    RX_ZOD_PREPROCESSED,
    RX_ZOD_PIPE,
} rx_zod_kind;

typedef enum {
    RX_CHECK_UNSEEN, /* no export shows it, but Zod 3's minds that there is one */
    RX_CHECK_MIN,
    RX_CHECK_MAX,
    RX_CHECK_LENGTH,
    RX_CHECK_ABOVE,
    RX_CHECK_BELOW,
    RX_CHECK_MULTIPLE,
    RX_CHECK_RANGE,  /* int, int32 and their like */
    RX_CHECK_FORMAT, /* email, uuid and their like */
    RX_CHECK_REGEX,
    RX_CHECK_AFFIX, /* startsWith, endsWith and includes */
} rx_zod_check_kind;

typedef struct {
    rx_zod_check_kind kind;
    rx_text name;
    rx_code_place place;
    rx_draft *value;      /* a bound, which may be unknown */
    rx_js_term *argument; /* may be NULL */
    rx_code_place given;  /* where the argument is written */
} rx_zod_check;

typedef enum {
    RX_KEYS_STRIPPED,
    RX_KEYS_REFUSED,
    RX_KEYS_PASSED,
    RX_KEYS_UNKNOWN,
} rx_zod_other_keys;

typedef struct rx_zod {
    rx_zod_kind kind;
    unsigned release;
    rx_code_place place;
    rx_text name; /* of the function that has made it */
    /* What it wraps or holds. Of an object or a tuple, the type of all else; may be NULL. */
    const struct rx_zod *inner;
    /* The keys of a record, the end of a pipe, or the right side of an intersection. */
    const struct rx_zod *other;
    const struct rx_zod *parent; /* that it is a copy of, with more checks or annotations */
    /* The fields of an object, a list of types, the function of z.lazy, or a default value. */
    rx_js_term *parts;
    rx_draft *values; /* of a literal or an enum: a list, or unknown */
    rx_draft *meta;   /* its description and what `meta` gives; may be NULL */
    RX_VECTOR(rx_zod_check) checks;
    rx_zod_other_keys other_keys;
    bool coerces;
} rx_zod;

static inline bool rx_zod_is_third(const rx_zod *type) {
    return type->release < RX_RELEASE(4, 0, 0);
}

/* Whether its release is 4.`minor` or later. */
static inline bool rx_zod_since(const rx_zod *type, unsigned minor) {
    return type->release >= RX_RELEASE(4, minor, 0);
}

rx_zod *rx_zod_new(rx_arena *arena, rx_zod_kind kind, unsigned release, rx_code_place place);
rx_zod *rx_zod_wrap(rx_arena *arena, rx_zod_kind kind, const rx_zod *inner, rx_code_place place);
/* An object of the fields `shape`, which may be unknown. */
rx_zod *rx_zod_object(rx_js_evaluator *e, rx_js_term *shape, unsigned release, rx_code_place place);
rx_js_term *rx_zod_term(rx_arena *arena, const rx_zod *type);
/* An unknown type unless `term`, which may be NULL, is a type. */
const rx_zod *rx_zod_of(rx_arena *arena, const rx_js_term *term, rx_code_place place);
/* The field, the option or the item `index` of its `parts`. */
const rx_zod *rx_zod_part(rx_js_evaluator *e, const rx_zod *type, size_t index);
/* What the function of z.lazy returns. */
const rx_zod *rx_zod_lazy_result(rx_js_evaluator *e, const rx_zod *lazy);
/* The first type among the values of `term`; NULL if it has none, has a value that is surely none,
 * or is no object. */
const rx_zod *rx_zod_first_field(rx_js_evaluator *e, const rx_js_term *term);

#endif
