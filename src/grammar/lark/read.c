#include "dialect/grammar_rules.h"
#include "dialect/profile.h"
#include "grammar/lark/reader.h"
#include "grammar/readers.h"

static const rx_lark_rules as_meant = {
    .takes_compact_ranges = true,
    .takes_zero_in_braces = true,
    .takes_hex_escapes = true,
    .takes_delete = true,
    .regex_flags = "imsux",
    .takes_repeated_flags = true,
    .takes_leading_flags = true,
    .takes_set_operators = true,
    .takes_parameters = true,
    .takes_token_wildcards = true,
    .takes_substring_words = true,
    .limits_any_rule = true,
    .skips_zero_limit = true,
    .ignores_at_end = true,
    .ignores_before_schemas = true,
};

static const rx_span nowhere = {0, 0};

static void read_until_fault(rx_lark_reader *in) {
    if (!setjmp(in->failed)) {
        rx_lark_split(in);
        rx_lark_document *document = rx_lark_parse_document(in, nowhere);
        rx_arena_free(&in->token_arena);
        rx_lark_build(in, document);
    }
}

rx_grammar_reading rx_read_lark(rx_arena *arena, const rx_value *string,
                                const rx_dialect *backend) {
    rx_grammar_reading reading = {.status = RX_GRAMMAR_READ};
    rx_arena scratch = {0};
    rx_lark_reader in = {.arena = arena,
                         .scratch = &scratch,
                         .value = string,
                         .text = rx_value_text(string),
                         .rules = backend ? backend->grammars->lark : &as_meant,
                         .is_meant = !backend,
                         .parse_nested = rx_lark_parse_document,
                         .reading = &reading};
    read_until_fault(&in);
    rx_arena_free(&in.token_arena);
    rx_arena_free(&scratch);
    return reading;
}
