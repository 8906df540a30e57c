/* What the helpers of the SDKs make of a schema. An input is a choice and a schema. */
#include "base/limits.h"
#include "document/document.h"
#include "document/value_writer.h"
#include "extract/dispatch/file.h"
#include "fuzz/support/checking.h"
#include "sdk/transform.h"

#define HOSTED RX_NAMES("openai", "anthropic", "gemini")

/* NULL data if JSON cannot hold it. */
static rx_text json_of(rx_arena *arena, const rx_value *value) {
    rx_buffer out = {0};
    bool is_whole = rx_json_value(&out, value, RX_MAX_SDK_BYTES);
    rx_text json = rx_buffer_finish(&out, arena);
    return is_whole ? json : (rx_text){0};
}

static void check_helper(rx_arena *arena, const rx_sdk_rules *rules, const rx_value *schema,
                         bool is_model) {
    rx_text before = json_of(arena, schema);
    rx_sent_schema sent = rx_transform_schema(
        arena, rules, &(rx_schema_query){.schema = schema, .root = schema}, is_model);
    REQUIRE(rx_text_equal(before, json_of(arena, schema)), "%s changes its input", rules->title);
    bool is_explained = false;
    for (size_t i = 0; i < sent.changes.count; i++) {
        is_explained |=
            sent.changes.items[i].kind == (sent.raises ? RX_CHANGE_RAISES : RX_CHANGE_UNKNOWN);
    }
    REQUIRE(sent.schema ? !sent.raises : is_explained, "%s sends nothing, for no reason",
            rules->title);
    rx_text after = sent.schema ? json_of(arena, sent.schema) : (rx_text){0};
    REQUIRE(!after.data || !rx_read_strict_json(arena, after).error, "%s sends %.*s", rules->title,
            RX_TEXT_ARGS(after));
}

void fuzz_sdk(rx_arena *arena, rx_text input) {
    unsigned choice = fuzz_take_choice(&input);
    const rx_value *schema = fuzz_object(arena, input);
    if (!schema) {
        return;
    }
    for (const char *const *name = HOSTED; *name; name++) {
        for (rx_sdk sdk = 0; sdk < RX_SDK_NONE; sdk++) {
            const rx_sdk_rules *rules = fuzz_dialect(*name)->sdks[sdk];
            if (rules) {
                check_helper(arena, rules, schema, choice & 8);
            }
        }
    }
    rx_check_options options = fuzz_options(arena, HOSTED, choice / 2);
    options.deployment = (rx_deployment){.has_sdk = true, .sdk = (rx_sdk)(choice % 2)};
    rx_input read;
    rx_extract(&read, fuzz_file(arena, "input.json", input),
               &(rx_extract_options){.finder = options.finder, .is_one_schema = true});
    fuzz_check_input(&read, options);
    rx_input_free(&read);
}
