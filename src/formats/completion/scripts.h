/* Completion scripts, written from the tables of commands, options, dialects and rules. */
#ifndef RX_FORMATS_COMPLETION_SCRIPTS_H
#define RX_FORMATS_COMPLETION_SCRIPTS_H

#include "base/buffer.h"

typedef struct {
    const char *name;
    char letter;
    const char *argument; /* NULL for a flag */
    /* The values allowed, ending with NULL, in the order of their enum; NULL if any is. */
    const char *const *choices;
    const char *help;
} rx_option_spec;

typedef enum {
    RX_OFFER_NOTHING,
    RX_OFFER_FILES,
    RX_OFFER_DIRECTORIES,
    RX_OFFER_WORD,
    RX_OFFER_WORD_LIST, /* joined by commas */
} rx_offer_kind;

/* What can stand in one place of a command line. */
typedef struct {
    rx_offer_kind kind;
    const char *words; /* joined by spaces; none needs quoting */
} rx_offer;

typedef struct {
    const rx_option_spec *spec;
    rx_offer value;
} rx_option_offer;

typedef struct {
    const char *name, *summary;
    RX_VECTOR(rx_option_offer) options;
    rx_offer operands;
} rx_command_offer;

typedef RX_VECTOR(rx_command_offer) rx_command_offers;

void rx_write_bash_completion(rx_buffer *out, const rx_command_offers *commands);
void rx_write_zsh_completion(rx_buffer *out, const rx_command_offers *commands);
void rx_write_fish_completion(rx_buffer *out, const rx_command_offers *commands);

#endif
