#include "dialect/version.h"

#include <stdlib.h>
#include <string.h>

enum { MAX_PARTS = 4, MAX_PART = 99999999 };

typedef struct {
    long parts[MAX_PARTS];
    int count;
    const char *suffix;
} version;

bool rx_is_version(const char *text) {
    text += *text == 'b';
    return *text >= '0' && *text <= '9';
}

static version parse(const char *text) {
    version result = {.suffix = text ? text + (*text == 'b' && rx_is_version(text)) : ""};
    while (result.count < MAX_PARTS && *result.suffix >= '0' && *result.suffix <= '9') {
        char *end = NULL;
        long part = strtol(result.suffix, &end, 10);
        result.parts[result.count++] = part < MAX_PART ? part : MAX_PART;
        result.suffix = end + (*end == '.');
    }
    return result;
}

int rx_version_compare(const char *a, const char *b) {
    if (!a || !b) {
        return (a != NULL) - (b != NULL);
    }
    version left = parse(a);
    version right = parse(b);
    for (int i = 0; i < MAX_PARTS; i++) {
        if (left.parts[i] != right.parts[i]) {
            return left.parts[i] < right.parts[i] ? -1 : 1;
        }
    }
    return strcmp(left.suffix, right.suffix);
}

bool rx_version_is_nearer(const char *wanted, const char *a, const char *b) {
    if (rx_version_compare(wanted, a) == 0 || rx_version_compare(wanted, b) == 0) {
        return rx_version_compare(wanted, b) != 0;
    }
    version goal = parse(wanted);
    version left = parse(a);
    version right = parse(b);
    for (int i = 0; i < goal.count; i++) {
        long left_gap = left.parts[i] - goal.parts[i];
        long right_gap = right.parts[i] - goal.parts[i];
        if (labs(left_gap) != labs(right_gap)) {
            return labs(left_gap) < labs(right_gap);
        }
        if (left_gap != 0) {
            /* Between two releases the older still holds; on one side, the innermost. */
            int order = rx_version_compare(a, b);
            return left_gap != right_gap ? left_gap < 0 : (left_gap > 0) == (order < 0);
        }
    }
    return false;
}

bool rx_version_is_in_series(const char *text, const char *series) {
    version member = parse(text);
    version prefix = parse(series);
    return text && prefix.count > 0 && strspn(prefix.suffix, "xX*.") == strlen(prefix.suffix) &&
           memcmp(member.parts, prefix.parts, (size_t)prefix.count * sizeof *prefix.parts) == 0;
}

bool rx_version_names_series(const char *text) {
    return parse(text).count == 2;
}
