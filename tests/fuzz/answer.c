/* What a server sends to replay, and the extra body of its requests. An input is two choices and
 * the bytes. Nothing is contacted. */
#include "verify/replay/answer.h"

#include "fuzz/support/harness.h"
#include "verify/replay/chat.h"

#define KEY "sk-Zq81xV07pL3m"

static void check_key_is_hidden(rx_arena *arena, rx_text text) {
    rx_secrets secrets = {0};
    rx_add_secret(arena, &secrets, KEY);
    rx_text shown = rx_hide_secrets(arena, &secrets, text);
    REQUIRE(!rx_text_contains(shown, KEY), "the key is left in %.*s", RX_TEXT_ARGS(shown));
}

void fuzz_answer(rx_arena *arena, rx_text input) {
    static const long statuses[] = {200, 400, 500, 302, 0};
    unsigned manner = fuzz_take_choice(&input);
    unsigned ending = fuzz_take_choice(&input);
    rx_hosted_api api = {.protocol = (rx_protocol)(manner % 4 % 3), .path = "/"};
    const rx_hosted_api *service = manner % 4 ? &api : NULL;
    bool calls_tool = manner & 4;
    rx_http_reply reply = {.end = (rx_http_end)(ending / 5 % 4),
                           .status = statuses[ending % 5],
                           .body = rx_text_copy(arena, input)};
    reply.cause = reply.end == RX_HTTP_WHOLE ? NULL : "it was cut";
    rx_exchange whole = rx_read_answer(arena, &reply, service, calls_tool);
    REQUIRE(whole.end == RX_TRIAL_OK ? reply.status == 200 && whole.is_accepted : !!whole.message,
            "an answer passes that was not accepted, or fails for no reason");
    if (whole.message) {
        check_key_is_hidden(arena, rx_text_of(whole.message));
        rx_without_echo(arena, whole.message, whole.output.data ? whole.output : rx_text_of(""),
                        "");
    }
    check_key_is_hidden(arena, reply.body);

    rx_http_reply cut = {RX_HTTP_BROKEN, "it was cut", reply.status,
                         rx_text_copy(arena, rx_text_slice(input, 0, input.length / 2))};
    rx_exchange start = rx_read_answer(arena, &cut, service, calls_tool);
    REQUIRE(start.end != RX_TRIAL_OK || start.finish_reason,
            "an answer passes that broke off before its end");

    rx_extra_body extra = {0};
    rx_read_extra_body(arena, reply.body.data, calls_tool, &extra);
}
