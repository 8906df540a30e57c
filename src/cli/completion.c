#include <string.h>

#include "base/memory.h"
#include "cli/console.h"
#include "cli/run.h"
#include "formats/completion/scripts.h"

static const struct {
    const char *name;
    void (*write)(rx_buffer *out, const rx_command_offers *commands);
} shells[] = {{"bash", rx_write_bash_completion},
              {"zsh", rx_write_zsh_completion},
              {"fish", rx_write_fish_completion}};

/* The words that are not in the table of options. */
typedef struct {
    const char *dialects, *rules;
} vocabulary;

/* Distinct words, joined by spaces. */
typedef struct {
    rx_arena *arena;
    rx_buffer text;
    rx_text_map seen;
} word_list;

static void add_word(word_list *list, const char *word) {
    if (rx_text_map_put(list->arena, &list->seen, rx_text_of(word), NULL)) {
        rx_buffer_format(&list->text, "%s%s", list->text.length ? " " : "", word);
    }
}

static const char *list_dialects(rx_arena *arena, const rx_registry *registry) {
    word_list words = {.arena = arena};
    for (size_t i = 0; i < rx_registry_count(registry); i++) {
        const rx_dialect_info *info = rx_dialect_describe(rx_registry_at(registry, i));
        add_word(&words, info->name);
        add_word(&words, info->id);
        for (size_t j = 0; j < info->aliases.count; j++) {
            add_word(&words, info->aliases.items[j]);
        }
    }
    for (size_t i = 0; i < rx_registry_server_count(registry); i++) {
        const rx_dialect_info *server = rx_registry_server_at(registry, i);
        for (size_t j = !server->has_auto; j <= server->backends.count; j++) {
            const char *backend = j ? server->backends.items[j - 1] : "auto";
            int length = (int)strcspn(backend, "@");
            add_word(&words, rx_format(arena, "%s/%.*s", server->name, length, backend));
            add_word(&words, rx_format(arena, "%s/%.*s", server->id, length, backend));
        }
    }
    return rx_buffer_finish(&words.text, arena).data;
}

static const char *list_rules(rx_arena *arena) {
    word_list words = {.arena = arena};
    for (size_t i = 0; i < rx_rule_count(); i++) {
        add_word(&words, rx_rule_at(i)->name);
    }
    return rx_buffer_finish(&words.text, arena).data;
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
                  {"SHELL", {RX_OFFER_WORD, "bash zsh fish"}},
                  {"PATH", {RX_OFFER_FILES, NULL}},
                  {"FILE", {RX_OFFER_FILES, NULL}},
                  {"OLD NEW", {RX_OFFER_FILES, NULL}}, /* with --schemas */
                  {"DIR", {RX_OFFER_DIRECTORIES, NULL}}};
    for (size_t i = 0; usage && i < RX_COUNT(offers); i++) {
        if (strstr(usage, offers[i].placeholder)) {
            return offers[i].offer;
        }
    }
    return (rx_offer){RX_OFFER_NOTHING, NULL};
}

static rx_offer offer_choices(rx_arena *arena, const char *const *choices) {
    word_list words = {.arena = arena};
    for (size_t i = 0; choices[i]; i++) {
        add_word(&words, choices[i]);
    }
    return (rx_offer){RX_OFFER_WORD, rx_buffer_finish(&words.text, arena).data};
}

static rx_command_offer offer_command(rx_arena *arena, const vocabulary *known,
                                      const rx_command *command) {
    rx_command_offer offer = {.name = command->name,
                              .summary = command->summary,
                              .operands = offer_for(known, command->operands)};
    for (int i = 0; i < RX_OPTION_COUNT; i++) {
        const rx_option_spec *spec = &rx_option_specs[i];
        if (rx_takes(command->options, (rx_option)i)) {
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
    vocabulary known = {list_dialects(arena, registry), list_rules(arena)};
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
    .options = RX_OPTIONS(RX_OPTION_HELP),
    .most_operands = 1,
    .run = run_completion,
};
