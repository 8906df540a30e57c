/* Builds the schemas that Pydantic 2 emits for validation. Private to this directory; types and
 * classes lead to one another, so their files share this header. */
#ifndef RX_EXTRACT_PYDANTIC_BUILDER_H
#define RX_EXTRACT_PYDANTIC_BUILDER_H

#include "extract/pydantic/classes.h"
#include "extract/python/constant.h"
#include "extract/reader.h"

#define RX_DEFINITIONS "#/$defs/"

/* A class or a named alias: one member of `$defs`. */
typedef struct {
    rx_text name, title;
    rx_code_place place;
    rx_py_class of_class; /* without parts for an alias */
    rx_py_expression of_alias;
    const rx_draft *outer_config;
    rx_draft *schema;
    rx_code_place doubt;
} rx_py_definition;

/* For all the models of one file. Set the first three. */
typedef struct {
    rx_reading *reading;
    rx_arena *arena;
    rx_py_evaluation values;

    const rx_draft *config; /* in force; may be NULL */
    rx_py_definition *current;
    rx_text_map by_key, by_name;
    rx_text_map configs; /* that each class statement gives */
    rx_text_map listed;  /* the variables and functions that listed.c has looked into */
    RX_VECTOR(rx_py_definition *) definitions;
    size_t built;                        /* of those */
    RX_VECTOR(rx_draft *) tagged_unions; /* that wait for their `mapping` */
} rx_py_builder;

/* Which limits a type takes as its own. */
typedef enum {
    RX_TYPE_OF_OTHER,
    RX_TYPE_OF_STRING,
    RX_TYPE_OF_NUMBER,
    RX_TYPE_OF_DECIMAL,
    RX_TYPE_OF_TIME,
    RX_TYPE_OF_LIST,
    RX_TYPE_OF_ARRAY, /* a set or a tuple */
    RX_TYPE_OF_DICT,
    RX_TYPE_OF_NULLABLE,
    RX_TYPE_OF_UNION,
    RX_TYPE_OF_ALIAS,
} rx_py_type_kind;

typedef struct rx_py_type {
    rx_py_type_kind kind;
    rx_draft *schema;         /* of what is nullable: only the keywords beside its anyOf */
    struct rx_py_type *inner; /* of what is nullable */
    bool is_wrapped;          /* in a validator, which limits are then applied to */
    bool is_reference, is_omitted;
} rx_py_type;

/* What Field() and the items of Annotated do to a type, in order. */
typedef enum {
    RX_STEP_LIMIT,
    RX_STEP_WRAP,
    RX_STEP_REPLACE,
    RX_STEP_TAG,
    RX_STEP_OMIT
} rx_py_step_kind;

typedef struct {
    rx_py_step_kind kind;
    rx_draft *key; /* of a limit, by Pydantic's name for it */
    rx_draft *value;
} rx_py_step;

typedef struct {
    RX_VECTOR(rx_py_step) steps;
    rx_draft *notes; /* the keywords that only describe; never NULL */
    rx_draft *extra, *default_value, *alias, *discriminator, *text; /* each may be NULL */
    bool has_default;
    bool is_required, is_not_required; /* as a TypedDict says */
    bool is_class_variable, is_final;
    bool is_injected; /* by a framework, so no model writes it */
} rx_py_field;

/* definitions.c */
void rx_py_doubt(rx_py_builder *b, rx_code_place place);
/* The version of a package that the file runs with, as 100 × major + minor; 0 if it is unknown. */
unsigned rx_py_package_version(rx_py_builder *b, const char *package);
/* Its schema is built by rx_py_finish_schema. */
rx_py_definition *rx_py_define_class(rx_py_builder *b, rx_py_module *m, const rx_py_scope *scope,
                                     rx_py_expressions arguments);
rx_py_definition *rx_py_define_alias(rx_py_builder *b, rx_text name, rx_py_expression value,
                                     rx_py_expressions arguments);
rx_py_type *rx_py_reference(rx_py_builder *b, const rx_py_definition *definition,
                            rx_code_place place);
/* Gives `root` its `$defs`. Sets `*doubt` if one of them has one. */
rx_draft *rx_py_finish_schema(rx_py_builder *b, rx_draft *root, rx_code_place *doubt);

/* known_types.c */
/* NULL unless the name is of a type that needs no arguments. */
rx_py_type *rx_py_known_type(rx_py_builder *b, rx_text name, rx_code_place place);

/* types.c */
rx_py_type *rx_py_new_type(rx_py_builder *b, rx_py_type_kind kind, rx_draft *schema);
rx_py_type *rx_py_unknown_type(rx_py_builder *b, rx_py_expression e);
/* For a type without Annotated around it. */
rx_py_type *rx_py_bare_type(rx_py_builder *b, rx_py_form form);
rx_draft *rx_py_schema_of(rx_py_builder *b, const rx_py_type *type);
/* With `type` if all `values` have the same. */
rx_draft *rx_py_enum_schema(rx_py_builder *b, const char *keyword, rx_draft *values);

/* metadata.c */
rx_py_field rx_py_new_field(rx_py_builder *b, rx_code_place place);
/* Adds what Annotated, `conint` and the like say to `field`, and returns the type within. */
rx_py_form rx_py_unwrap(rx_py_builder *b, rx_py_expression annotation, rx_py_field *field);
/* Adds what follows the `=` of a field or a parameter. */
void rx_py_read_default(rx_py_builder *b, rx_py_expression written, rx_py_field *field);

/* limits.c */
rx_py_type *rx_py_apply_steps(rx_py_builder *b, rx_py_type *type, const rx_py_field *field);
/* Merges `json_schema_extra`, which may be NULL. Returns the schema, or one that is unknown. */
rx_draft *rx_py_merge_extra(rx_py_builder *b, rx_draft *schema, const rx_draft *extra);
/* For any annotation. */
rx_py_type *rx_py_type_of(rx_py_builder *b, rx_py_expression annotation);

/* members.c */
typedef struct {
    rx_py_expression name;              /* one token */
    rx_py_expression annotation, value; /* either may be empty */
    bool is_optional;                   /* unless the annotation says otherwise */
    bool is_unknown;
} rx_py_member;

typedef RX_VECTOR(rx_py_member) rx_py_members;

typedef struct {
    bool is_of_model;       /* so a constant is no field */
    bool describes_by_text; /* a string in Annotated */
    bool takes_only_limits; /* and no alias or discriminator */
    bool untyped_is_string;
} rx_py_member_rules;

/* An object with `properties`, `required` and `type`. */
rx_draft *rx_py_object_schema(rx_py_builder *b, rx_py_members members, rx_py_member_rules rules,
                              rx_code_place place);

/* config.c */
/* Never NULL. `outer` is in force for a class that has none of its own, and may be NULL. */
const rx_draft *rx_py_config_of(rx_py_builder *b, const rx_py_class *of, const rx_draft *outer);
/* The key that the configuration in force makes of a field's name. */
rx_text rx_py_generated_alias(rx_py_builder *b, rx_text name);

/* class_schema.c */
rx_draft *rx_py_class_schema(rx_py_builder *b, const rx_py_definition *definition);
/* Whether the class or a base has such a method. */
bool rx_py_has_method(const rx_py_class *of, const char *const *names);
bool rx_py_makes_own_schema(const rx_py_class *of);

#endif
