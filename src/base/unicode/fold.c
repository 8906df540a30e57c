#include "base/unicode/fold.h"

#include <stdlib.h>

#include "base/memory.h"
#include "base/unicode/versions.h"

typedef struct {
    uint32_t character, variant;
    uint32_t versions;
} case_pair;

/* `case_pairs` is sorted, and pairs each character with every other that folds as it does, so one
 * pass gives the closure. */
#include "base/unicode/generated/case_pairs.inc"

typedef RX_VECTOR(uint32_t) code_point_list;

/* The index of the first pair whose character is at least `character`. */
static size_t first_pair_from(uint32_t character) {
    size_t first = 0;
    for (size_t end = RX_COUNT(case_pairs); first < end;) {
        size_t middle = (first + end) / 2;
        if (case_pairs[middle].character < character) {
            first = middle + 1;
        } else {
            end = middle;
        }
    }
    return first;
}

static int compare_code_points(const void *left, const void *right) {
    uint32_t a = *(const uint32_t *)left;
    uint32_t b = *(const uint32_t *)right;
    return (a > b) - (a < b);
}

/* Sorts `members`, which may hold repeats. */
static rx_set with_members(rx_arena *arena, rx_set set, code_point_list members) {
    if (members.count == 0) {
        return set;
    }
    qsort(members.items, members.count, sizeof *members.items, compare_code_points);
    uint32_t *bounds = RX_NEW_ARRAY(arena, uint32_t, 2 * members.count);
    size_t count = 0;
    for (size_t i = 0; i < members.count; i++) {
        if (count == 0 || members.items[i] > bounds[count - 1]) {
            bounds[count] = members.items[i];
            count += 2;
        }
        bounds[count - 1] = members.items[i] + 1;
    }
    return rx_set_union(arena, set, (rx_set){bounds, count});
}

rx_set rx_fold_simple(rx_arena *arena, rx_set set, unsigned version) {
    const case_pair *const last_pair = &case_pairs[RX_COUNT(case_pairs) - 1];
    uint32_t wanted = rx_unicode_version_bit(version);
    code_point_list missing = {0};
    for (size_t i = 0; i < set.count; i += 2) {
        uint32_t start = set.bounds[i];
        uint32_t end = set.bounds[i + 1];
        for (const case_pair *pair = &case_pairs[first_pair_from(start)];
             pair <= last_pair && pair->character < end; pair++) {
            bool in_this_range = pair->variant >= start && pair->variant < end;
            if (pair->versions & wanted && !in_this_range && !rx_set_contains(set, pair->variant)) {
                RX_PUSH(arena, missing, pair->variant);
            }
        }
    }
    return with_members(arena, set, missing);
}

rx_set rx_fold_ascii(rx_arena *arena, rx_set set) {
    code_point_list missing = {0};
    for (uint32_t upper = 'A'; upper <= 'Z'; upper++) {
        uint32_t lower = upper - 'A' + 'a';
        bool has_upper = rx_set_contains(set, upper);
        if (has_upper != rx_set_contains(set, lower)) {
            RX_PUSH(arena, missing, has_upper ? lower : upper);
        }
    }
    return with_members(arena, set, missing);
}
