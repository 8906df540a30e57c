/* libcurl, loaded only when a server is asked: no other command pays for it and the libraries
 * behind it, or needs them installed. */
#ifndef RX_VERIFY_REPLAY_LIBCURL_H
#define RX_VERIFY_REPLAY_LIBCURL_H

/* Its checks are macros around the calls by name, which are not made here. */
#define CURL_DISABLE_TYPECHECK
#include <curl/curl.h>

#include "base/text.h"

#define RX_CURL_FUNCTIONS(EACH)                                                                    \
    EACH(easy_init)                                                                                \
    EACH(easy_setopt)                                                                              \
    EACH(easy_perform)                                                                             \
    EACH(easy_getinfo)                                                                             \
    EACH(easy_strerror)                                                                            \
    EACH(easy_cleanup)                                                                             \
    EACH(slist_append)                                                                             \
    EACH(slist_free_all)                                                                           \
    EACH(url)                                                                                      \
    EACH(url_set)                                                                                  \
    EACH(url_get)                                                                                  \
    EACH(url_cleanup)                                                                              \
    EACH(free)

#define RX_CURL_MEMBER(name) __typeof__ (&curl_##name)(name);

/* Each member is the function of that name with "curl_" before it. */
typedef struct {
    RX_CURL_FUNCTIONS(RX_CURL_MEMBER)
} rx_libcurl;

/* The library stays loaded. On failure returns NULL and sets `*error`. Both live in `arena`. */
const rx_libcurl *rx_load_libcurl(rx_arena *arena, const char **error);

#endif
