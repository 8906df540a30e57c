/* Reads what a profile says of schema keywords. */
#include <string.h>

#include "dialect/loader.h"

static const rx_field rule_fields[] = {
    RX_OTHER_FIELD("lists"),
    RX_OTHER_FIELD("cases"),
    RX_OTHER_FIELD("limits"),
    RX_OTHER_FIELD("source"),
    RX_FIELD(rx_keyword_rules, checks_definitions, FLAG, NULL),
    RX_FIELD(rx_keyword_rules, boolean_schemas, CHOICE, "read reject"),
    RX_FIELD(rx_keyword_rules, unsatisfiable, CHOICE, "reject reject-if-required accept"),
    RX_FIELD(rx_keyword_rules, references, CHOICE, "full pointers paths names"),
    RX_FIELD(rx_keyword_rules, ignores_other_references, FLAG, NULL),
    RX_FIELD(rx_keyword_rules, rejects_circular_siblings, FLAG, NULL),
    RX_FIELD(rx_keyword_rules, rejects_overlaps, FLAG, NULL),
    RX_FIELD(rx_keyword_rules, fails_lazily, FLAG, NULL),
    RX_FIELD(rx_keyword_rules, follows_own_id, FLAG, NULL),
    RX_FIELD(rx_keyword_rules, rejects_empty_ranges, FLAG, NULL),
    RX_FIELD(rx_keyword_rules, has_early_tuples, FLAG, NULL),
    RX_FIELD(rx_keyword_rules, enum_is_regex, FLAG, NULL),
    RX_FIELD(rx_keyword_rules, pastes_names, FLAG, NULL),
    RX_FIELD(rx_keyword_rules, member_order, CHOICE, "any declared required-first"),
    RX_FIELD(rx_keyword_rules, all_of, CHOICE, "whole members members-or-enums members-or-one"),
    RX_FIELD(rx_keyword_rules, rule_names, CHOICE, "unique pointer last-step"),
    RX_FIELD(rx_keyword_rules, built_in_rules, STRINGS, NULL),
    RX_FIELD(rx_keyword_rules, looks_up_first, FLAG, NULL),
    RX_FIELD(rx_keyword_rules, follows_indexes, FLAG, NULL),
    RX_FIELD(rx_keyword_rules, rejects_root_reference, FLAG, NULL),
    RX_FIELD(rx_keyword_rules, rounds_bounds, FLAG, NULL),
    RX_FIELD(rx_keyword_rules, integer_bits, NUMBER, NULL),
    RX_FIELD(rx_keyword_rules, max_size, NUMBER, NULL),
    RX_FIELD(rx_keyword_rules, max_properties, NUMBER, NULL),
    RX_FIELD(rx_keyword_rules, grammar_room, NUMBER, NULL),
    RX_FIELD(rx_keyword_rules, grammar_room_per_byte, NUMBER, NULL),
    RX_FIELD(rx_keyword_rules, most_grammar_room, NUMBER, NULL),
    RX_FIELD(rx_keyword_rules, max_string_steps, NUMBER, NULL),
    RX_FIELD(rx_keyword_rules, annotations, STRINGS, NULL),
    RX_FIELD(rx_keyword_rules, max_reference_depth, NUMBER, NULL),
    {0},
};

static const rx_field case_fields[] = {
    RX_OTHER_FIELD("if"),
    RX_OTHER_FIELD("before"),
    RX_OTHER_FIELD("enforces"),
    RX_OTHER_FIELD("partly"),
    RX_OTHER_FIELD("parses"),
    RX_OTHER_FIELD("rejects"),
    RX_OTHER_FIELD("rejects_all_but"),
    RX_OTHER_FIELD("source"),
    RX_FIELD(rx_keyword_case, at, CHOICE, "any root root-target below"),
    RX_FIELD(rx_keyword_case, only, CHOICES, rx_mode_names),
    RX_OTHER_FIELD("shadowed"),
    RX_OTHER_FIELD("respelled"),
    {"type", RX_FIELD_STRING, offsetof(rx_keyword_case, type), NULL},
    {"closed", RX_FIELD_FLAG, offsetof(rx_keyword_case, closed), NULL},
    {"last", RX_FIELD_FLAG, offsetof(rx_keyword_case, is_last), NULL},
    {"under", RX_FIELD_STRINGS, offsetof(rx_keyword_case, under), NULL},
    {"fault", RX_FIELD_CHOICE, offsetof(rx_keyword_case, fault),
     "none rejected malformed unparsed unsatisfiable broken-json narrowed crashes slow widened"},
    {"reason", RX_FIELD_STRING, offsetof(rx_keyword_case, reason), NULL},
    {"witness", RX_FIELD_STRING, offsetof(rx_keyword_case, witness), NULL},
    RX_FIELD(rx_keyword_case, level, CHOICE, "usual note warning error"),
    RX_FIELD(rx_keyword_case, emits, STRING, NULL),
    RX_FIELD(rx_keyword_case, matching, STRING, NULL),
    RX_FIELD(rx_keyword_case, help, STRING, NULL),
    RX_FIELD(rx_keyword_case, once, STRING, NULL),
    RX_FIELD(rx_keyword_case, shadowed_by_patterns, FLAG, NULL),
    RX_FIELD(rx_keyword_case, respelled_past_patterns, FLAG, NULL),
    RX_FIELD(rx_keyword_case, repeats_names, FLAG, NULL),
    RX_FIELD(rx_keyword_case, only_empty, FLAG, NULL),
    RX_FIELD(rx_keyword_case, takes_whole_bound, FLAG, NULL),
    RX_FIELD(rx_keyword_case, whole_tuple, FLAG, NULL),
    RX_FIELD(rx_keyword_case, plain_numbers, FLAG, NULL),
    RX_FIELD(rx_keyword_case, max_decimals, NUMBER, NULL),
    RX_FIELD(rx_keyword_case, max_items, NUMBER, NULL),
    {0},
};

static uint32_t load_classes(rx_loader *loader, const rx_value *value, const rx_word_lists *lists) {
    rx_strings names = rx_load_word_list(loader, value, lists);
    uint32_t classes = 0;
    for (size_t i = 0; i < names.count; i++) {
        classes |=
            1U << rx_load_choice(loader, value, rx_text_of(names.items[i]), RX_CHARACTER_CLASSES);
    }
    return classes;
}

static void load_enforcement(rx_loader *loader, const rx_value *value, const rx_word_lists *lists,
                             rx_enforcement enforcement, rx_keyword_case *step) {
    rx_strings names = rx_load_word_list(loader, value, lists);
    for (size_t i = 0; i < names.count; i++) {
        step->enforcements[rx_keyword_named(rx_text_of(names.items[i]))] = (uint8_t)enforcement;
    }
    step->enforcements[RX_KW_NONE] = RX_UNREAD;
}

static void load_case(rx_loader *loader, const rx_value *map, const rx_word_lists *lists,
                      rx_keyword_case *step) {
    step->max_decimals = step->max_items = UINT32_MAX;
    rx_load_fields(loader, map, case_fields, step);
    step->shadowed = load_classes(loader, rx_value_get(map, "shadowed"), lists);
    step->respelled = load_classes(loader, rx_value_get(map, "respelled"), lists);
    step->condition = rx_load_condition(loader, rx_value_get(map, "if"), lists);
    step->needs = rx_needs_of(&step->condition);
    load_enforcement(loader, rx_value_get(map, "enforces"), lists, RX_ENFORCED, step);
    load_enforcement(loader, rx_value_get(map, "parses"), lists, RX_PARSED, step);
    load_enforcement(loader, rx_value_get(map, "partly"), lists, RX_PARTLY_ENFORCED, step);
    step->refused = rx_load_word_list(loader, rx_value_get(map, "rejects"), lists);
    step->allowed = rx_load_word_list(loader, rx_value_get(map, "rejects_all_but"), lists);
    if (step->type) {
        rx_load_choice(loader, map, rx_text_of(step->type),
                       "own null boolean integer number string array object");
    }
    if (step->fault != RX_CASE_SOUND && !step->reason) {
        rx_load_fail(loader, map, "a 'fault' needs a 'reason'");
    }
}

static size_t place_of(const rx_keyword_rules *rules, rx_text name) {
    size_t i = 0;
    while (i < rules->cases.count && !rx_text_is(name, rules->cases.items[i].name)) {
        i++;
    }
    return i;
}

/* A case takes the place of its namesake, or else goes last. Null only removes the namesake. */
static void change_case(rx_loader *loader, const rx_value *key, const rx_value *map,
                        const rx_dialect_info *info, rx_keyword_rules *rules) {
    size_t place = place_of(rules, rx_value_text(key));
    if (place < rules->cases.count) {
        rx_keyword_case *old = &rules->cases.items[place];
        memmove(old, old + 1, (--rules->cases.count - place) * sizeof *old);
    } else if (rx_value_is(map, RX_VALUE_NULL)) {
        rx_load_fail(loader, key, "there is no such case to remove");
    }
    if (rx_value_is(map, RX_VALUE_NULL)) {
        return;
    }
    const rx_value *before = rx_value_get(map, "before");
    place = before ? place_of(rules, rx_value_text(before)) : place;
    if (before && place == rules->cases.count) {
        rx_load_fail(loader, before, "there is no such case");
    }
    rx_keyword_case step = {.name = rx_text_copy(loader->arena, rx_value_text(key)).data};
    load_case(loader, map, &rules->lists, &step);
    step.sources = rx_load_citation(loader, map, info);
    if (info->evidence != RX_EVIDENCE_DOCUMENTS) {
        rx_refuse_keys(loader, map, RX_NAMES("only"));
    }
    RX_PUSH(loader->arena, rules->cases, step);
    rx_keyword_case *slot = &rules->cases.items[place];
    memmove(slot + 1, slot, (rules->cases.count - 1 - place) * sizeof *slot);
    *slot = step;
}

void rx_load_keywords(rx_loader *loader, const rx_value *map, const rx_dialect_info *info,
                      const rx_keyword_rules **rules) {
    if (!map) {
        return;
    }
    rx_keyword_rules *own = RX_NEW(loader->arena, rx_keyword_rules);
    if (*rules) {
        *own = **rules;
        RX_OWN(loader->arena, own->cases);
    }
    *rules = own;
    const rx_value *cases = rx_value_get(map, "cases");
    rx_load_fields(loader, map, rule_fields, own);
    rx_load_word_lists(loader, rx_value_get(map, "lists"), &own->lists);
    for (size_t i = 0, count = rx_load_member_count(loader, cases); i < count; i++) {
        change_case(loader, rx_value_key_at(cases, i), rx_value_at(cases, i), info, own);
    }
    rx_load_limits(loader, rx_value_get(map, "limits"), info, &own->limits);
    if (!own->sources || rx_value_get(map, "source")) {
        own->sources = rx_load_citation(loader, map, info);
    }
}
