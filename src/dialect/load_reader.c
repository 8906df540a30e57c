/* Reads one entry of a profile's `readers`. */
#include "base/unicode/property.h"
#include "dialect/loader.h"

#define FIELD(name, type) RX_FIELD(rx_reader, name, type, NULL)
#define CHOICE(name, choices) RX_FIELD(rx_reader, name, CHOICE, choices)

static const rx_field fields[] = {
    RX_OTHER_FIELD("like"),
    FIELD(unicode, NUMBER),
    FIELD(utf16, FLAG),
    FIELD(max_depth, NUMBER),
    FIELD(max_group_depth, NUMBER),
    RX_OTHER_FIELD("rewrite"),
    RX_OTHER_FIELD("sets"),
    CHOICE(translation, "none unchecked checked"),
    FIELD(lone_bracket, FLAG),
    FIELD(lone_brace, FLAG),
    FIELD(ends_at_nul, FLAG),
    CHOICE(empty_branch, "anywhere last-in-group"),
    CHOICE(caret, rx_assertion_names),
    CHOICE(dollar, rx_assertion_names),
    CHOICE(multiline_caret, rx_assertion_names),
    CHOICE(multiline_dollar, rx_assertion_names),
    RX_OTHER_FIELD("escapes"),
    RX_OTHER_FIELD("class_escapes"),
    CHOICE(surrogates, "keep join reject"),
    FIELD(beyond_unicode, FLAG),
    FIELD(narrow_hex, FLAG),
    FIELD(max_octal, NUMBER),
    FIELD(max_code_point, NUMBER),
    FIELD(byte_escapes, FLAG),
    FIELD(loose_properties, FLAG),
    FIELD(prefixed_properties, FLAG),
    FIELD(short_properties, FLAG),
    FIELD(keyed_properties, FLAG),
    FIELD(keyed_scripts_only, FLAG),
    CHOICE(property_names, "any short-categories one-each"),
    FIELD(caret_properties, FLAG),
    CHOICE(unequal_properties, "reject negate as-equal"),
    CHOICE(bare_scripts, "reject script extensions"),
    FIELD(extensions_keep_script, FLAG),
    FIELD(binary_properties, FLAG),
    FIELD(posix_properties, FLAG),
    FIELD(missing_properties, STRINGS),
    FIELD(opaque_properties, STRINGS),
    CHOICE(empty_class, "bracket empty reject only-negated"),
    FIELD(nested_classes, FLAG),
    FIELD(respelled_classes, FLAG),
    FIELD(verbose_classes, FLAG),
    FIELD(class_operators, STRINGS),
    CHOICE(posix_classes, "none known strict delimited"),
    FIELD(posix_extras, FLAG),
    FIELD(short_ranges, FLAG),
    CHOICE(dash_after_set, "reject joined separate"),
    FIELD(dash_before_set, FLAG),
    FIELD(literal_braces, FLAG),
    CHOICE(brace_spaces, "none around-numbers anywhere"),
    CHOICE(no_minimum, "never with-maximum always"),
    FIELD(max_count, NUMBER),
    FIELD(max_count_product, NUMBER),
    FIELD(tidy_counts, FLAG),
    FIELD(reversed_counts, FLAG),
    FIELD(plain_counts, FLAG),
    FIELD(detached_modifiers, FLAG),
    FIELD(possessive, FLAG),
    FIELD(stacked_quantifiers, FLAG),
    FIELD(quantifier_slots, FLAG),
    FIELD(empty_braces, FLAG),
    FIELD(repeat_anchors, FLAG),
    FIELD(repeat_ahead, FLAG),
    FIELD(repeat_behind, FLAG),
    FIELD(repeat_past_flags, FLAG),
    FIELD(repeat_sees_into_groups, FLAG),
    RX_OTHER_FIELD("groups"),
    FIELD(empty_names, FLAG),
    FIELD(duplicate_names, FLAG),
    FIELD(comment_escapes, FLAG),
    FIELD(max_name_bytes, NUMBER),
    FIELD(numbered_calls, FLAG),
    FIELD(names_hide_numbers, FLAG),
    FIELD(reference_levels, FLAG),
    FIELD(checks_recursion, FLAG),
    CHOICE(look_behind, "any fixed fixed-branches backward"),
    FIELD(max_behind, NUMBER),
    RX_OTHER_FIELD("flags"),
    CHOICE(flag_placement, "anywhere start only-first overall"),
    CHOICE(flag_lists, "distinct consistent any no-lone-dash not-empty"),
    FIELD(flags_open_group, FLAG),
    CHOICE(fold, "simple ascii"),
    FIELD(fold_sets, FLAG),
    FIELD(also_fold, STRINGS),
    FIELD(fold_classes, FLAG),
    RX_OTHER_FIELD("long_folds"),
    RX_OTHER_FIELD("unsound_repeats"),
    RX_OTHER_FIELD("faults"),
    FIELD(unrolled_counts, NUMBER),
    CHOICE(size_unit, "bytecode byte-ranges states"),
    FIELD(max_size, NUMBER),
    {0},
};

typedef void member_loader(rx_loader *loader, const rx_value *key, const rx_value *value,
                           rx_reader *reader);

static void load_opener(rx_loader *loader, const rx_value *key, const rx_value *value,
                        rx_reader *reader) {
    static const char kinds[] = "reject plain named atomic ahead not-ahead behind not-behind flags "
                                "comment skip backreference conditional opaque opaque-body "
                                "branch-reset any-backreference call test-conditional "
                                "free-conditional fail verb callout setting opaque-setting";
    if (!rx_text_starts_with(rx_value_text(key), "(") || rx_value_text(key).length < 2) {
        rx_load_fail(loader, key, "expected '(' and what follows it, such as '(?:'");
    }
    uint32_t kind = rx_load_choice(loader, value, rx_value_text(value), kinds);
    RX_PUSH(loader->arena, reader->openers, (rx_opener){rx_value_text(key), (rx_opener_kind)kind});
}

static void load_flag(rx_loader *loader, const rx_value *key, const rx_value *value,
                      rx_reader *reader) {
    static const char meanings[] = "reject ignore-case multiline dot-all verbose swap-greed crlf "
                                   "ascii not-ascii not-bytes duplicate-names no-effect opaque "
                                   "opaque-overall verbose-twice no-capture reset segments";
    rx_text letter = rx_value_text(key);
    if (letter.length != 1) {
        rx_load_fail(loader, key, "a flag is one ASCII character");
    }
    uint32_t meaning = rx_load_choice(loader, value, rx_value_text(value), meanings);
    reader->flags[(unsigned char)letter.data[0]] = (rx_flag)meaning;
}

static void load_rewrite(rx_loader *loader, const rx_value *key, const rx_value *value,
                         rx_reader *reader) {
    if (rx_value_text(key).length == 0) {
        rx_load_fail(loader, key, "the text to rewrite is empty");
    }
    RX_PUSH(loader->arena, reader->rewrites,
            (rx_rewrite){rx_value_text(key), rx_value_text(value)});
}

static void load_long_fold(rx_loader *loader, const rx_value *key, const rx_value *value,
                           rx_reader *reader) {
    rx_text text = rx_value_text(key);
    if (rx_utf8_count(text) < 2) {
        rx_load_fail(loader, key, "expected two or more characters");
    }
    RX_PUSH(loader->arena, reader->long_folds, (rx_rewrite){text, rx_value_text(value)});
}

/* Keeps one entry for each follower. */
static void load_unsound_repeat(rx_loader *loader, const rx_value *key, const rx_value *value,
                                rx_reader *reader) {
    rx_text rest = rx_value_text(value);
    for (rx_text word = rx_load_word(&rest); word.length > 0; word = rx_load_word(&rest)) {
        RX_PUSH(loader->arena, reader->unsound_repeats, (rx_rewrite){rx_value_text(key), word});
    }
}

static void load_members(rx_loader *loader, const rx_value *map, member_loader *load,
                         rx_reader *reader) {
    for (size_t i = 0, count = rx_load_member_count(loader, map); i < count; i++) {
        rx_load_text(loader, rx_value_at(map, i));
        load(loader, rx_value_key_at(map, i), rx_value_at(map, i), reader);
    }
}

static void load_faults(rx_loader *loader, const rx_value *list, rx_reader *reader) {
    static const char names[] =
        "first-ahead case-pairs empty-rounds skipped-branches dropped-groups line-breaks "
        "cut-behind failure-behind optional-behind empty-at-end leading-dot unit-search "
        "byte-search wide-members merged-negations surrogate-gap cut-ranges byte-negation "
        "byte-classes cut-sets crossed-branches inlined-branches partial-rounds padded-ahead "
        "possessive-captures empty-loops enclosed-ahead listed-characters unsplit-characters";
    rx_faults named =
        list ? rx_load_choices(loader, list, names) : reader->faults >> RX_FAULT_FIRST_AHEAD;
    reader->faults = named << RX_FAULT_FIRST_AHEAD |
                     rx_fault_if(reader->long_folds.count, RX_FAULT_LONG_FOLDS) |
                     rx_fault_if(reader->unsound_repeats.count, RX_FAULT_UNSOUND_REPEATS) |
                     rx_fault_if(reader->respelled_classes, RX_FAULT_RESPELLED_CLASSES) |
                     rx_fault_if(reader->translation, RX_FAULT_TRANSLATION);
}

void rx_load_reader(rx_loader *loader, const rx_value *map, rx_reader *reader) {
    RX_OWN(loader->arena, reader->rewrites);
    RX_OWN(loader->arena, reader->long_folds);
    RX_OWN(loader->arena, reader->unsound_repeats);
    RX_OWN(loader->arena, reader->sets);
    RX_OWN(loader->arena, reader->openers);
    uint32_t old_unicode = reader->unicode;
    rx_load_fields(loader, map, fields, reader);
    if (reader->unicode < RX_OLDEST_UNICODE || reader->unicode > RX_NEWEST_UNICODE) {
        const rx_value *version = rx_value_get(map, "unicode");
        rx_load_fail(loader, version ? version : map, "'unicode' must be from %d to %d",
                     RX_OLDEST_UNICODE, RX_NEWEST_UNICODE);
    }
    if (rx_value_get(map, "class_operators")) {
        rx_load_choices(loader, rx_value_get(map, "class_operators"), "&& -- ~~");
    }
    rx_load_sets(loader, map, reader, reader->unicode != old_unicode);
    rx_load_escapes(loader, rx_value_get(map, "escapes"), reader, reader->escapes);
    rx_load_escapes(loader, rx_value_get(map, "escapes"), reader, reader->class_escapes);
    rx_load_escapes(loader, rx_value_get(map, "class_escapes"), reader, reader->class_escapes);
    load_members(loader, rx_value_get(map, "groups"), load_opener, reader);
    load_members(loader, rx_value_get(map, "flags"), load_flag, reader);
    load_members(loader, rx_value_get(map, "long_folds"), load_long_fold, reader);
    load_members(loader, rx_value_get(map, "unsound_repeats"), load_unsound_repeat, reader);
    load_members(loader, rx_value_get(map, "rewrite"), load_rewrite, reader);
    load_faults(loader, rx_value_get(map, "faults"), reader);
}
