/* What the functions and methods of Zod make of their arguments. None gives NULL. */
#ifndef RX_EXTRACT_JAVASCRIPT_ZOD_CALLS_H
#define RX_EXTRACT_JAVASCRIPT_ZOD_CALLS_H

#include "extract/javascript/zod_type.h"

/* Those that use a schema on a value, and hand the schema to nothing. */
#define RX_ZOD_VALIDATING_METHODS                                                                  \
    "parse safeParse parseAsync safeParseAsync spa decode encode safeDecode safeEncode "           \
    "decodeAsync encodeAsync safeDecodeAsync safeEncodeAsync isOptional isNullable"

/* The functions that make a schema of schemas, and keep no other hold on them. */
#define RX_ZOD_COMPOUND_TYPES                                                                      \
    "object strictObject looseObject array tuple union xor discriminatedUnion intersection "       \
    "record partialRecord looseRecord map set lazy preprocess codec"

typedef struct {
    rx_js_evaluator *e;
    rx_text name;
    rx_code_place place; /* of that name */
    rx_js_arguments arguments;
    rx_js_module *module;
    uint32_t opener; /* of the arguments */
} rx_zod_call;

/* zod_functions.c */

rx_js_term *rx_zod_construct(const rx_zod_call *call, const rx_js_term *library);

/* zod_methods.c */

/* `owner` is a type, or unknown. */
rx_js_term *rx_zod_method(const rx_zod_call *call, rx_js_term *owner);
rx_js_term *rx_zod_property(rx_js_evaluator *e, const rx_zod *type, rx_text name,
                            rx_code_place place);
/* Whether a method of that name makes a schema of a schema. */
bool rx_zod_derives(rx_text name);

/* zod_checks.c */

/* Adds what the call checks to a type that is being made. False if it is no check. */
bool rx_zod_add_check(const rx_zod_call *call, rx_zod *type);
bool rx_zod_is_check(rx_text name);
/* Those of strings, such as `email`, and of numbers, such as `int32`. */
bool rx_zod_is_format(rx_text name);
bool rx_zod_is_range(rx_text name);
/* A copy, with checks of its own. */
rx_zod *rx_zod_copy(rx_js_evaluator *e, const rx_zod *type);

#endif
