/* Reads what a profile says of the vendor's SDKs. */
#include "base/memory.h"
#include "dialect/loader.h"
#include "dialect/sdk_rules.h"

static const rx_field language_fields[] = {
    RX_OTHER_FIELD("lists"),
    RX_OTHER_FIELD("python"),
    RX_OTHER_FIELD("typescript"),
    {0},
};

static const rx_field sdk_fields[] = {
    RX_FIELD(rx_sdk_rules, package, STRING, NULL),
    RX_FIELD(rx_sdk_rules, version, STRING, NULL),
    RX_FIELD(rx_sdk_rules, helper, STRING, NULL),
    RX_FIELD(rx_sdk_rules, changes_tools, FLAG, NULL),
    RX_FIELD(rx_sdk_rules, writes_openapi, FLAG, NULL),
    RX_OTHER_FIELD("annotations"),
    RX_OTHER_FIELD("passes"),
    {0},
};

static const rx_field step_fields[] = {
    RX_OTHER_FIELD("if"),
    RX_OTHER_FIELD("unless"),
    RX_OTHER_FIELD("keys"),
    RX_OTHER_FIELD("but"),
    {"at", RX_FIELD_CHOICES, offsetof(rx_sdk_step, places), "root part target"},
    {"when", RX_FIELD_CHOICE, offsetof(rx_sdk_step, fact),
     "always of-model holds-collection undeclared-required optional-not-null branches-of-type "
     "annotated-null tagged-union broken-reference no-plain-path no-definition into-branch"},
    {"do", RX_FIELD_CHOICE, offsetof(rx_sdk_step, action),
     "nothing raise doubt cancel again enter keep drop describe drop-nulls rename set add-empty "
     "wrap unwrap close require-all list-names lift drop-false nullable-pair nullable-branches "
     "split-types inline expand merge"},
    {"last", RX_FIELD_FLAG, offsetof(rx_sdk_step, is_last), NULL},
    RX_FIELD(rx_sdk_step, follows, FLAG, NULL),
    RX_FIELD(rx_sdk_step, to, STRING, NULL),
    RX_FIELD(rx_sdk_step, reason, STRING, NULL),
    RX_FIELD(rx_sdk_step, help, STRING, NULL),
    RX_FIELD(rx_sdk_step, others, CHOICE, "raise skip spread"),
    RX_FIELD(rx_sdk_step, overrides, FLAG, NULL),
    {0},
};

static rx_sdk_step load_step(rx_loader *loader, const rx_value *map, const rx_word_lists *lists) {
    rx_sdk_step step = {0};
    rx_load_fields(loader, map, step_fields, &step);
    step.condition = rx_load_condition(loader, rx_value_get(map, "if"), lists);
    step.exception = rx_load_condition(loader, rx_value_get(map, "unless"), lists);
    step.keywords = rx_load_word_list(loader, rx_value_get(map, "keys"), lists);
    step.spared = rx_load_word_list(loader, rx_value_get(map, "but"), lists);
    rx_sdk_action action = step.action;
    if ((action == RX_SDK_RAISE || action == RX_SDK_DOUBT) && !step.reason) {
        rx_load_fail(loader, map, "this step needs a 'reason'");
    }
    bool converts = action == RX_SDK_RENAME || action == RX_SDK_SET || action == RX_SDK_WRAP;
    if (!step.to &&
        (converts || action == RX_SDK_LIST_NAMES || step.fact == RX_SDK_BRANCHES_OF_TYPE)) {
        rx_load_fail(loader, map, "this step needs 'to'");
    }
    if (step.keywords.count != 1 && (converts || action == RX_SDK_ADD_EMPTY ||
                                     action == RX_SDK_UNWRAP || action == RX_SDK_LIFT)) {
        rx_load_fail(loader, map, "this step needs one word in 'keys'");
    }
    return step;
}

static const rx_sdk_rules *load_sdk(rx_loader *loader, const rx_value *map, const char *language,
                                    const rx_word_lists *lists) {
    rx_sdk_rules *rules = RX_NEW(loader->arena, rx_sdk_rules);
    rx_load_fields(loader, map, sdk_fields, rules);
    const rx_value *passes = rx_value_get(map, "passes");
    if (!rules->package || !rules->version || !rules->helper || !passes) {
        rx_load_fail(loader, map, "an SDK needs 'package', 'version', 'helper' and 'passes'");
    }
    rules->title =
        rx_format(loader->arena, "%s %s for %s", rules->package, rules->version, language);
    rules->annotations = rx_load_word_list(loader, rx_value_get(map, "annotations"), lists);
    for (size_t i = 0, count = rx_load_member_count(loader, passes); i < count; i++) {
        const rx_value *steps = rx_value_at(passes, i);
        rx_sdk_pass pass = {0};
        for (size_t j = 0, length = rx_load_item_count(loader, steps); j < length; j++) {
            RX_PUSH(loader->arena, pass, load_step(loader, rx_value_at(steps, j), lists));
        }
        RX_PUSH(loader->arena, rules->passes, pass);
    }
    return rules;
}

void rx_load_sdks(rx_loader *loader, const rx_value *map, rx_dialect *dialect) {
    static const char *const names[][2] = {
        [RX_SDK_PYTHON] = {"python", "Python"}, [RX_SDK_TYPESCRIPT] = {"typescript", "TypeScript"}};
    if (!map) {
        return;
    }
    rx_word_lists lists = {0};
    rx_load_fields(loader, map, language_fields, dialect);
    rx_load_word_lists(loader, rx_value_get(map, "lists"), &lists);
    for (size_t i = 0; i < RX_COUNT(names); i++) {
        const rx_value *own = rx_value_get(map, names[i][0]);
        if (own) {
            dialect->sdks[i] =
                rx_value_is(own, RX_VALUE_NULL) ? NULL : load_sdk(loader, own, names[i][1], &lists);
        }
    }
}
