#include "cli/completion.h"

#include <string.h>

#include "base/memory.h"
#include "cli/console.h"
#include "cli/run.h"

static const struct {
    const char *name;
    void (*write)(rx_buffer *out, const rx_command_offers *commands);
} shells[] = {{"bash", rx_write_bash_completion},
              {"zsh", rx_write_zsh_completion},
              {"fish", rx_write_fish_completion}};

/* The words that are not in the table of options. */
typedef struct {
    const char *dialects, *rules, *shells;
} vocabulary;

static void add_word(rx_buffer *words, const char *word) {
    rx_buffer_format(words, "%s%s", words->length ? " " : "", word);
}

static void add_server_words(rx_arena *arena, rx_buffer *words, rx_text_map *seen,
                             const rx_dialect_info *server) {
    for (size_t i = 0; i <= server->backends.count; i++) {
        const char *backend = i ? server->backends.items[i - 1] : "auto";
        const char *prefixes[] = {server->name, server->id};
        for (size_t j = 0; j < RX_COUNT(prefixes); j++) {
            const char *word =
                rx_format(arena, "%s/%.*s", prefixes[j], (int)strcspn(backend, "@"), backend);
            if (rx_text_map_put(arena, seen, rx_text_of(word), NULL)) {
                add_word(words, word);
            }
        }
    }
}

static const char *list_dialects(rx_arena *arena, const rx_registry *registry) {
    rx_buffer words = {0};
    rx_text_map seen = {0};
    for (size_t i = 0; i < rx_registry_count(registry); i++) {
        const rx_dialect_info *info = rx_dialect_describe(rx_registry_at(registry, i));
        for (size_t j = 0; j < info->aliases.count + 2; j++) {
            const char *own[] = {info->name, info->id};
            const char *word = j < 2 ? own[j] : info->aliases.items[j - 2];
            if (rx_text_map_put(arena, &seen, rx_text_of(word), NULL)) {
                add_word(&words, word);
            }
        }
    }
    for (size_t i = 0; i < rx_registry_server_count(registry); i++) {
        add_server_words(arena, &words, &seen, rx_registry_server_at(registry, i));
    }
    return rx_buffer_finish(&words, arena).data;
}

static vocabulary gather_words(rx_arena *arena, const rx_registry *registry) {
    vocabulary known = {.dialects = list_dialects(arena, registry)};
    rx_buffer words = {0};
    for (size_t i = 0; i < rx_rule_count(); i++) {
        add_word(&words, rx_rule_at(i)->name);
    }
    known.rules = rx_buffer_finish(&words, arena).data;
    for (size_t i = 0; i < RX_COUNT(shells); i++) {
        add_word(&words, shells[i].name);
    }
    known.shells = rx_buffer_finish(&words, arena).data;
    return known;
}

/* `usage` is how the help names the value, such as "DIALECT,...". */
static rx_offer offer_for(const vocabulary *known, const char *usage) {
    const struct {
        const char *placeholder;
        rx_offer offer;
    } offers[] = {{"DIALECT,", {RX_OFFER_WORD_LIST, known->dialects}},
                  {"DIALECT", {RX_OFFER_WORD, known->dialects}},
                  {"RULE,", {RX_OFFER_WORD_LIST, known->rules}},
                  {"RULE", {RX_OFFER_WORD, known->rules}},
                  {"SHELL", {RX_OFFER_WORD, known->shells}},
                  {"PATH", {RX_OFFER_FILES, NULL}},
                  {"FILE", {RX_OFFER_FILES, NULL}},
                  {"DIR", {RX_OFFER_DIRECTORIES, NULL}}};
    for (size_t i = 0; usage && i < RX_COUNT(offers); i++) {
        if (strstr(usage, offers[i].placeholder)) {
            return offers[i].offer;
        }
    }
    return (rx_offer){RX_OFFER_NOTHING, NULL};
}

static rx_offer offer_choices(rx_arena *arena, const char *const *choices) {
    rx_buffer words = {0};
    for (size_t i = 0; choices[i]; i++) {
        add_word(&words, choices[i]);
    }
    return (rx_offer){RX_OFFER_WORD, rx_buffer_finish(&words, arena).data};
}

static rx_command_offer offer_command(rx_arena *arena, const vocabulary *known,
                                      const rx_command *command) {
    rx_command_offer offer = {.name = command->name,
                              .summary = command->summary,
                              .operands = offer_for(known, command->operands)};
    for (int i = 0; i < RX_OPTION_COUNT; i++) {
        const rx_option_spec *spec = rx_option_describe((rx_option)i);
        if (command->options & RX_TAKES(i)) {
            rx_offer value = spec->choices ? offer_choices(arena, spec->choices)
                                           : offer_for(known, spec->argument);
            RX_PUSH(arena, offer.options, (rx_option_offer){spec, value});
        }
    }
    return offer;
}

static rx_exit_status run_completion(rx_arena *arena, const rx_options *options) {
    const char *name =
        options->project.operands.count ? options->project.operands.items[0].text : "";
    size_t shell = 0;
    while (shell < RX_COUNT(shells) && strcmp(shells[shell].name, name) != 0) {
        shell++;
    }
    if (shell == RX_COUNT(shells)) {
        return rx_print_usage_error(&rx_completion_command, "name a shell: bash, zsh or fish");
    }
    const rx_registry *registry = rx_load_profiles(arena, options);
    if (!registry) {
        return RX_EXIT_TROUBLE;
    }
    vocabulary known = gather_words(arena, registry);
    rx_command_offers commands = {0};
    for (size_t i = 0; rx_commands[i]; i++) {
        RX_PUSH(arena, commands, offer_command(arena, &known, rx_commands[i]));
    }
    rx_buffer out = {0};
    shells[shell].write(&out, &commands);
    rx_print(&out);
    return RX_EXIT_CLEAN;
}

const rx_command rx_completion_command = {
    .name = "completion",
    .operands = "SHELL",
    .summary = "print a completion script for bash, zsh or fish",
    .description = "Prints a script that completes commands, options, dialects, contexts, formats "
                   "and rules. 'make install' installs all three; otherwise load one from your "
                   "shell's start-up file, in zsh after compinit.",
    .examples = "  eval \"$(rxcompat completion bash)\"\n"
                "  eval \"$(rxcompat completion zsh)\"\n"
                "  rxcompat completion fish | source\n",
    .options = RX_TAKES(RX_OPTION_HELP),
    .most_operands = 1,
    .run = run_completion,
};
