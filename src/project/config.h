/* The configuration file: what is checked, against what, and how much each rule counts. */
#ifndef RX_PROJECT_CONFIG_H
#define RX_PROJECT_CONFIG_H

#include "project/filesystem/glob.h"
#include "project/options.h"
#include "server/route.h"

/* What is zero is not set. */
typedef struct {
    rx_dialects targets;
    bool has_default_targets; /* nobody named them */
    const rx_dialect *source;
    rx_level_choice fail_on, rules[RX_RULE_COUNT];
    rx_choice auto_policy, tokenizer, strict_level, sdk;
    rx_choice all_models; /* index 1 if also those count that reach no LLM */
    const char *tool_parser, *server_options;
} rx_settings;

static inline rx_deployment rx_deployment_of(const rx_settings *settings) {
    return (rx_deployment){(rx_auto_policy)settings->auto_policy.index,
                           (rx_tokenizer)settings->tokenizer.index,
                           settings->tool_parser,
                           settings->strict_level.is_set,
                           (rx_strict_level)settings->strict_level.index,
                           settings->server_options,
                           NULL,
                           settings->sdk.is_set,
                           (rx_sdk)settings->sdk.index};
}

/* Gives the finding the level that the settings have for its rule, if they have one. */
void rx_apply_configured_level(const rx_settings *settings, rx_finding *finding);
/* Whether a finding at that level fails the run. */
bool rx_level_fails(const rx_settings *settings, rx_severity level);

typedef struct {
    rx_globs paths;
    rx_settings settings;
} rx_override;

typedef struct {
    const char *directory;               /* absolute; where its paths start */
    rx_dialect_finder *finder;           /* replaced by its own if the file adds profiles or pins */
    const char *model, *revision, *lock; /* each may be NULL; `lock` is absolute */
    rx_globs include, exclude;
    rx_input_error include_place; /* without a cause */
    rx_settings settings;
    RX_VECTOR(rx_override) overrides;
} rx_config;

/* Fills `config`, which has its finder, from the file `path`. Logs every fault, and returns whether
 * there was none. Everything lives in the finder's arena. */
bool rx_config_read(rx_config *config, const char *path, const rx_project_options *options,
                    rx_log *log);

#endif
