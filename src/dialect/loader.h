/* What the files that load a profile share. The first fault ends the loading, by a jump out of
 * them all, so they allocate from the arena alone. */
#ifndef RX_DIALECT_LOADER_H
#define RX_DIALECT_LOADER_H

#include <setjmp.h>

#include "dialect/grammar_rules.h"
#include "dialect/keyword_rules.h"
#include "dialect/profile.h"
#include "dialect/server.h"
#include "document/source_file.h"
#include "document/value.h"

typedef struct rx_loader {
    rx_arena *arena;
    const rx_source_file *file;
    const char **error;
    jmp_buf failed; /* where to go once `*error` is set */
    /* The profile that `reference` names, loaded first if need be. */
    const rx_dialect *(*find)(struct rx_loader *loader, const rx_value *reference, rx_text id);
    /* Requires a dialect of that name, and does not load it. */
    void (*expect)(struct rx_loader *loader, const rx_value *name);
    void *owner;
} rx_loader;

typedef enum {
    RX_FIELD_FLAG,    /* bool */
    RX_FIELD_NUMBER,  /* uint32_t */
    RX_FIELD_CHOICE,  /* an enum, whose members are named by `choices` */
    RX_FIELD_CHOICES, /* uint32_t, with a bit for each of `choices` that is listed */
    RX_FIELD_STRING,  /* const char * */
    RX_FIELD_STRINGS, /* rx_strings */
    RX_FIELD_OTHER,   /* known, and read by the caller */
} rx_field_type;

typedef struct {
    const char *key;
    rx_field_type type;
    size_t offset;
    const char *choices; /* separated by spaces */
} rx_field;

#define RX_FIELD(owner, name, type, choices)                                                       \
    { #name, RX_FIELD_##type, offsetof(owner, name), choices }
#define RX_OTHER_FIELD(key)                                                                        \
    { key, RX_FIELD_OTHER, 0, NULL }

/* Gives a vector items of its own, so that a change leaves the parent profile alone. */
#define RX_OWN(arena, vector)                                                                      \
    ((vector).capacity = (vector).count,                                                           \
     (vector).items =                                                                              \
         rx_arena_copy(arena, (vector).items, (vector).count, sizeof *(vector).items))

#define RX_REMOVE(vector, index)                                                                   \
    memmove((vector).items + (index), (vector).items + (index) + 1,                                \
            (--(vector).count - (index)) * sizeof *(vector).items)

/* Sets `at` to the index of the item whose `name` is `wanted`, and adds one if there is none. */
#define RX_FIND_OR_ADD(arena, vector, type, wanted, at)                                            \
    do {                                                                                           \
        for ((at) = 0; (at) < (vector).count && strcmp((vector).items[at].name, wanted) != 0;) {   \
            (at)++;                                                                                \
        }                                                                                          \
        if ((at) == (vector).count) {                                                              \
            RX_PUSH(arena, vector, (type){.name = (wanted)});                                      \
        }                                                                                          \
    } while (0)

extern const char rx_assertion_names[];
extern const char rx_tokenizer_names[];
extern const char rx_api_names[];
extern const char rx_mode_names[];

/* Sets the error, and does not return. */
__attribute__((noreturn)) void rx_load_stop(rx_loader *loader, const char *error);
__attribute__((noreturn)) void rx_load_fail(rx_loader *loader, const rx_value *place,
                                            const char *format, ...) RX_PRINTF(3, 4);

/* Each of the rest fails unless its value has the shape that it asks for. */

/* The size of a map in which no key stands twice; 0 for NULL. */
size_t rx_load_member_count(rx_loader *loader, const rx_value *map);
size_t rx_load_item_count(rx_loader *loader, const rx_value *list);
/* The text of a scalar other than null. */
rx_text rx_load_text(rx_loader *loader, const rx_value *value);
/* A copy of the key of member `index`. */
const char *rx_load_key(rx_loader *loader, const rx_value *map, size_t index);
/* Takes the next word from `*text`; empty at its end. */
rx_text rx_load_word(rx_text *text);
/* The index of `word` among `choices`. */
uint32_t rx_load_choice(rx_loader *loader, const rx_value *place, rx_text word,
                        const char *choices);
/* A bit for each of `choices` that is in `list`. */
uint32_t rx_load_choices(rx_loader *loader, const rx_value *list, const char *choices);
uint32_t rx_load_number(rx_loader *loader, const rx_value *place, rx_text word);
/* Stores each member of `map` in `target`. `fields` ends with a NULL key. */
void rx_load_fields(rx_loader *loader, const rx_value *map, const rx_field *fields, void *target);

/* Reads U+XXXX or a character from the start of `*word`, and moves past it. False if empty. */
bool rx_load_code_point(rx_text *word, uint32_t *code_point);
/* Adds the `sets` of `reader_map`. With `redo_all`, computes the old ones anew. */
void rx_load_sets(rx_loader *loader, const rx_value *reader_map, rx_reader *reader, bool redo_all);
void rx_load_escapes(rx_loader *loader, const rx_value *map, const rx_reader *reader,
                     rx_escape_table table);
/* Applies `map` on top of what `reader` already says. */
void rx_load_reader(rx_loader *loader, const rx_value *map, rx_reader *reader);
/* NULL if the profile has no reader of that name so far. */
rx_reader *rx_find_reader(const rx_dialect *dialect, rx_text name);
void rx_load_contexts(rx_loader *loader, const rx_value *root, rx_dialect *dialect);

/* Changes `contexts`, which has an item for each, by the `loose_contexts` of `root`. */
void rx_load_loose_contexts(rx_loader *loader, const rx_value *root, const rx_dialect *dialect,
                            rx_handlings *contexts);

/* Each `map` may be NULL, and is applied on top of a copy. */
void rx_load_sources(rx_loader *loader, const rx_value *map, rx_dialect_info *info);
void rx_load_limits(rx_loader *loader, const rx_value *map, const rx_dialect_info *info,
                    rx_limits *limits);
/* What the `source` of `map` names. NULL if it has none, which only a measured profile may. */
const rx_sources *rx_load_citation(rx_loader *loader, const rx_value *map,
                                   const rx_dialect_info *info);
/* Gives a profile that rests on documents its `service`. Call it last, as it copies `dialect`. */
void rx_load_modes(rx_loader *loader, const rx_value *root, rx_dialect *dialect);

/* The words of `value`, which may be NULL, with those of a list in place of each @NAME. */
rx_strings rx_load_word_list(rx_loader *loader, const rx_value *value, const rx_word_lists *lists);
/* Adds the lists of `map`, which may be NULL, leaving any copy of `*lists` as it is. */
void rx_load_word_lists(rx_loader *loader, const rx_value *map, rx_word_lists *lists);
/* `value` is a string, a list of alternatives, or NULL for a condition that always holds. */
rx_condition rx_load_condition(rx_loader *loader, const rx_value *value,
                               const rx_word_lists *lists);
/* Applies `map`, which may be NULL, on top of a copy of `*rules`. */
void rx_load_keywords(rx_loader *loader, const rx_value *map, const rx_dialect_info *info,
                      const rx_keyword_rules **rules);
/* The same for grammars. Each of the rest applies `map` on top of `inherited`, which may be NULL.
 */
void rx_load_grammars(rx_loader *loader, const rx_value *map, const rx_grammar_rules **loaded);
const struct rx_lark_rules *rx_load_lark_rules(rx_loader *loader, const rx_value *map,
                                               const struct rx_lark_rules *inherited);
const struct rx_bnf_rules *rx_load_bnf_rules(rx_loader *loader, const rx_value *map,
                                             const struct rx_bnf_rules *inherited);
const struct rx_tag_rules *rx_load_tag_rules(rx_loader *loader, const rx_value *map,
                                             const struct rx_tag_rules *inherited);

/* Each language of `map`, which may be NULL, replaces what `dialect` has for it. */
void rx_load_sdks(rx_loader *loader, const rx_value *map, rx_dialect *dialect);

/* Applies what `map`, the `server` of a profile, says of whole requests. */
void rx_load_request_rules(rx_loader *loader, const rx_value *map, rx_server *server);
/* Applies `map`, which may be NULL, to a copy of the parent's server, and gives it `name`. */
void rx_load_replay_rules(rx_loader *loader, const rx_value *map, const char *name,
                          rx_server *server);
/* Applies the `server` of `root`, if any, on top of a copy of the one in `dialect`. */
void rx_refuse_keys(rx_loader *loader, const rx_value *root, const char *const *keys);
/* Gives a backend that is its own server its `hosting`. Does nothing to any other. */
void rx_load_own_server(rx_loader *loader, const rx_value *root, rx_dialect *dialect);
void rx_load_server(rx_loader *loader, const rx_value *root, rx_dialect *dialect);

/* `dialect` is zeroed but for the name, version and id that rx_load_identity gave it. */
void rx_load_identity(rx_loader *loader, const rx_value *root, rx_dialect *dialect);
void rx_load_profile(rx_loader *loader, const rx_value *root, rx_dialect *dialect);

#endif
