/* RE2 for C callers. No exception leaves these functions. */
#ifndef RX_VERIFY_ENGINES_RE2_WRAPPER_H
#define RX_VERIFY_ENGINES_RE2_WRAPPER_H

#include <stdbool.h>
#include <stddef.h>

#ifdef __cplusplus
extern "C" {
#endif

struct rx_re2;

enum rx_re2_result { RX_RE2_NO_MATCH, RX_RE2_MATCH, RX_RE2_OUT_OF_MEMORY };

/* NULL only if memory runs out: a refused pattern has an error. */
struct rx_re2 *rx_re2_new(const char *pattern, size_t length);
/* NULL if the pattern compiled. The message lives as long as `regex`. */
const char *rx_re2_error(const struct rx_re2 *regex);
enum rx_re2_result rx_re2_match(const struct rx_re2 *regex, const char *text, size_t length,
                                bool whole);
void rx_re2_delete(struct rx_re2 *regex);

#ifdef __cplusplus
}
#endif

#endif
