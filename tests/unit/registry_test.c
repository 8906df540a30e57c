/* Names with a server, series of versions, pins, and the profiles of servers. */
#include <string.h>

#include "base/memory.h"
#include "dialect/catalog.h"
#include "server/route.h"
#include "unit/dialects.h"
#include "unit/unit.h"

static rx_registry *fresh_registry(void) {
    const char *error = NULL;
    return rx_registry_load(test_arena, NULL, 0, &error);
}

static void check_found(const rx_registry *registry, const char *written, const char *id,
                        const char *expected) {
    const char *message = NULL;
    const rx_dialect *found = rx_registry_find(registry, test_arena, rx_text_of(written), &message);
    CHECK(strcmp(found ? found->info.id : "", id) == 0, "%s: %s", written,
          found ? found->info.id : message);
    CHECK(expected ? message && strstr(message, expected) : !message, "%s: %s", written,
          message ? message : "no message");
}

RX_TEST(a_name_may_have_a_server) {
    static const struct {
        const char *written, *id, *message;
    } cases[] = {
        {"vllm@0.33/outlines", "vllm@0.33/outlines@0.2.14", NULL},
        {"vLLM@0.33.1/AUTO", "vllm@0.33/auto", NULL},
        {"vllm@0.33", "vllm@0.33/auto", NULL},
        {"vllm@0.11/llguidance", "vllm@0.11/guidance@0.7.30", NULL},
        {"vllm@0.11.0/guidance", "vllm@0.11/guidance@0.7.30", NULL},
        {"vllm@0.11.2/guidance", "vllm@0.11.1/guidance@1.3.0", NULL},
        {"vllm@0.30/xgrammar@0.2.9", "vllm@0.30/xgrammar@0.2.9", NULL},
        {"vllm@0.30/xgrammar", "vllm@0.30/xgrammar@0.2.3", NULL},
        {"vllm@0.34/outlines", "vllm@0.33/outlines@0.2.14", "nearest, vllm@0.33"},
        {"vllm@0.34/guidance@1.3.5", "vllm@0.33/guidance@1.3.0", "vllm@0.33, and no profile"},
        {"guidance@1.7", "guidance@1.7.6", NULL},
        {"guidance@1.7.x", "guidance@1.7.6", NULL},
        {"guidance@1.7.3", "guidance@1.7.6", "nearest"},
        {"vllm@0.35/lmfe", "", "vLLM 0.35 has no backend lmfe; it has xgrammar, guidance"},
        {"vllm/python", "", "has no backend python"},
        {"vllm/vllm", "", "has no backend vllm"},
        {"vllm/", "", "has no backend ''"},
        {"vllm/xgramar", "", "did you mean 'xgrammar'?"},
        {"vlm/auto", "", "did you mean 'vllm'?"},
        {"vllm/auto@1", "", "auto has no version"},
        {"vllm/xgrammar@new", "", "'new' is not a version of xgrammar"},
        {"vllm@/auto", "", "'' is not a version of vllm"},
        {"xgrammar/auto", "", "xgrammar is not a server"},
    };
    const rx_registry *registry = fresh_registry();
    for (size_t i = 0; i < RX_COUNT(cases); i++) {
        check_found(registry, cases[i].written, cases[i].id, cases[i].message);
    }
    CHECK_TEXT(rx_text_of(test_dialect("vllm@0.33/outlines")->info.title),
               "outlines 0.2.14 in vLLM 0.33");
}

RX_TEST(a_version_written_for_one_backend_does_not_leak_to_its_neighbours) {
    const rx_registry *registry = fresh_registry();
    const char *message = NULL;
    size_t count = 0;
    rx_registry_find(registry, test_arena, rx_text_of("vllm@0.30/xgrammar@0.2.9"), &message);
    const rx_dialect *neighbour =
        rx_registry_find(registry, test_arena, rx_text_of("vllm@0.30/guidance"), &message);
    CHECK_TEXT(rx_text_of(rx_server_backends(neighbour, &count)[0]->info.version), "0.2.3");
}

static void pin(rx_registry *registry, const char *package, const char *version) {
    rx_registry_pin(registry, rx_text_of(package), rx_text_of(version));
}

RX_TEST(pins_stand_in_where_no_version_is_written) {
    rx_registry *registry = fresh_registry();
    pin(registry, "xgrammar", "0.2.7");
    check_found(registry, "vllm@0.17/xgrammar", "vllm@0.17/xgrammar@0.2.7", NULL);
    pin(registry, "vLLM", "0.30.0+cu129");
    pin(registry, "Outlines.Core", "0.2.11");
    pin(registry, "llguidance", "1.3.2");
    pin(registry, "outlines", "1.2.0");
    pin(registry, "guidance", "0.7.30");
    pin(registry, "pydantic", "2.9.0");
    check_found(registry, "xgrammar", "xgrammar@0.2.7", NULL);
    check_found(registry, "xgrammar@0.2.8", "xgrammar@0.2.8", NULL);
    check_found(registry, "outlines", "outlines@0.2.11", NULL);
    check_found(registry, "guidance", "guidance@1.3.0", "measured on guidance 1.3.2");
    check_found(registry, "pydantic", "rust", NULL);
    check_found(registry, "vllm/xgrammar", "vllm@0.30/xgrammar@0.2.7", NULL);
    check_found(registry, "vllm", "vllm@0.30/auto", "measured on guidance 1.3.2");
    check_found(registry, "vllm@0.17/xgrammar", "vllm@0.17/xgrammar@0.1.29", NULL);
}

RX_TEST(a_built_in_profile_is_parsed_only_when_it_is_needed) {
    const rx_registry *registry = fresh_registry();
    check_found(registry, "py", "python", NULL);
    for (size_t i = 0; i < registry->catalog->profiles.count; i++) {
        const rx_profile *profile = &registry->catalog->profiles.items[i];
        CHECK((profile->root != NULL) == (strcmp(profile->id, "python") == 0), "%s", profile->id);
    }
}

RX_TEST(each_built_in_profile_is_what_its_first_lines_say) {
    const rx_catalog *catalog = test_builtins()->catalog;
    for (size_t i = 0; i < catalog->profiles.count; i++) {
        const rx_profile *profile = &catalog->profiles.items[i];
        const rx_dialect_info *info = &profile->dialect->info;
        CHECK_TEXT(rx_text_of(profile->id), info->id);
        CHECK(profile->is_server == (profile->dialect->server != NULL), "%s", info->id);
        const rx_value *aliases = rx_value_get(profile->root, "aliases");
        CHECK(profile->aliases.count == (aliases ? rx_value_count(aliases) : 0), "%s", info->id);
        for (size_t j = 0; j < profile->aliases.count; j++) {
            CHECK_TEXT(rx_text_of(profile->aliases.items[j]), info->aliases.items[j]);
        }
    }
}

RX_TEST(every_server_is_listed_with_backends_that_can_be_found) {
    const rx_registry *registry = test_builtins();
    CU_ASSERT(rx_registry_server_count(registry) > 0);
    for (size_t i = 0; i < rx_registry_server_count(registry); i++) {
        const rx_dialect_info *server = rx_registry_server_at(registry, i);
        for (size_t j = 0; j < server->backends.count; j++) {
            const char *written =
                rx_format(test_arena, "%s/%s", server->id, server->backends.items[j]);
            const char *message = NULL;
            const rx_dialect *found =
                rx_registry_find(registry, test_arena, rx_text_of(written), &message);
            CHECK(found && strcmp(found->info.server, server->id) == 0, "%s", written);
        }
    }
}

#define FORK "format_version: 1\nname: fork\nkind: server\nextends: vllm@0.33\n"

RX_TEST(a_user_can_build_on_a_server_and_leaves_it_alone) {
    const char *error = NULL;
    const rx_registry *registry = test_load_profiles(
        (const char *[]){FORK "server:\n  product: Fork\n  auto: [{backend: guidance}]\n"
                              "  backends: {lmfe: null, xgrammar: {checks: {multiple: null}}}\n",
                         NULL},
        &error);
    CU_ASSERT_FATAL(registry != NULL);
    const rx_dialect *fork = rx_registry_find(registry, test_arena, rx_text_of("fork"), &error);
    const rx_dialect *base =
        rx_registry_find(registry, test_arena, rx_text_of("vllm@0.33"), &error);
    CHECK_TEXT(rx_text_of(rx_first_choice(fork, (rx_deployment){0})->info.title),
               "guidance 1.7.6 in Fork");
    CU_ASSERT(fork->hosting->server->backends.items[0].checks.count + 1 ==
              base->hosting->server->backends.items[0].checks.count);
    check_found(registry, "fork/lmfe", "", "Fork has no backend lmfe");
    check_found(registry, "vllm@0.33/lmfe", "vllm@0.33/lmfe@0.11.3", NULL);
}

RX_TEST(a_bad_server_profile_is_refused_at_once_with_its_place) {
    static const struct {
        const char *profile, *error;
    } cases[] = {
        {FORK "server: {backends: {nope: {}}}", "1.yaml:5:21: no dialect is named 'nope'"},
        {FORK "server: {backends: {vllm: {}}}", "no dialect is named 'vllm'"},
        {FORK "server: {backends: {lmfe: {parser: nope}}}", "no dialect is named 'nope'"},
        {FORK "server: {backends: {lmfe: {refuses_context: true}}}", "needs a 'parser'"},
        {FORK "server: {backends: {lmfe: {version: new}}}", "'new' is not a version"},
        {FORK "server: {backends: {guidance: null}}", "a step names 'guidance'"},
        {FORK "server: {backends: {lmfe: {refused_requests: [xml]}}}", "'xml' is not one of"},
        {FORK "server: {backends: {lmfe: {checks: {a: {when: b}}}}}", "needs 'when' and 'reason'"},
        {FORK "server: {auto: []}", "the last step"},
        {FORK "server: {auto: [{backend: lmfe, falls_back: true}]}", "the last step"},
        {FORK "server: {auto: [{}]}", "a step needs a 'backend'"},
        {FORK "server: {max_dept: 1}", "did you mean 'max_depth'?"},
        {FORK "contexts: {}", "'contexts' has no meaning"},
        {"format_version: 1\nname: a\nkind: server", "needs 'flag' and 'auto'"},
        {"format_version: 1\nname: a\nextends: vllm@0.33", "'kind: server'"},
        {"format_version: 1\nname: a\nextends: python\nserver: {}", "'server' has no meaning"},
        {"format_version: 1\nname: a\nextends: python\nreaders: {b: {like: vllm@0.33/c}}",
         "no reader named 'c'"},
    };
    for (size_t i = 0; i < RX_COUNT(cases); i++) {
        const char *error = "";
        bool loaded = test_load_profiles((const char *[]){cases[i].profile, NULL}, &error) != NULL;
        CHECK(!loaded && strstr(error, cases[i].error), "%s: %s", cases[i].profile, error);
    }
}
