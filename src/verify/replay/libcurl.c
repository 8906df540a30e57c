#include "verify/replay/libcurl.h"

#include <dlfcn.h>
#include <string.h>

static void *open_library(void) {
    static const char *const names[] = {"libcurl.so.4", "libcurl-gnutls.so.4", "libcurl.4.dylib"};
    void *library = NULL;
    for (size_t i = 0; !library && i < sizeof names / sizeof *names; i++) {
        library = dlopen(names[i], RTLD_NOW | RTLD_LOCAL);
    }
    return library;
}

const rx_libcurl *rx_load_libcurl(rx_arena *arena, const char **error) {
#define PLACE_OF(name) {"curl_" #name, offsetof(rx_libcurl, name)},
    static const struct {
        const char *name;
        size_t offset;
    } functions[] = {RX_CURL_FUNCTIONS(PLACE_OF)};
    void *library = open_library();
    if (!library) {
        *error =
            "replay needs libcurl, which cannot be loaded; on Debian and Ubuntu, install libcurl4";
        return NULL;
    }
    rx_libcurl *curl = RX_NEW(arena, rx_libcurl);
    for (size_t i = 0; i < sizeof functions / sizeof *functions; i++) {
        void *function = dlsym(library, functions[i].name);
        if (!function) {
            *error = rx_format(arena, "libcurl has no %s; version 7.62 or later is needed",
                               functions[i].name);
            return NULL;
        }
        memcpy((char *)curl + functions[i].offset, &function, sizeof function);
    }
    return curl;
}
