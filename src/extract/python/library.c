#include "extract/python/library.h"

#include <string.h>

static bool is_pydantic(rx_text package) {
    return RX_TEXT_IS_ANY(package, "pydantic", "pydantic_settings", "sqlmodel");
}

/* Their classes have annotated attributes, or they have a Field of their own. */
bool rx_py_is_unrelated(rx_text package) {
    return RX_TEXT_IS_ANY(package, "abc", "argparse", "ast", "asyncio", "attr", "attrs", "builtins",
                          "collections", "contextlib", "ctypes", "dataclasses", "django", "enum",
                          "graphene", "http", "httpx", "io", "json", "logging", "marshmallow",
                          "mongoengine", "msgspec", "pandera", "peewee", "rest_framework", "scrapy",
                          "sqlalchemy", "strawberry", "threading", "torch", "tortoise",
                          "transformers", "typing", "typing_extensions", "unittest", "wtforms");
}

static rx_py_library library_at(rx_text path) {
    rx_text package = rx_text_slice(path, 0, rx_text_find(path, "."));
    if (is_pydantic(package) || strstr(path.data, "pydantic_v1.")) {
        return RX_PY_PYDANTIC;
    }
    return !path.length || rx_py_is_unrelated(package) ? RX_PY_OTHER : RX_PY_UNSEEN;
}

rx_py_library rx_py_library_of(const rx_py_module *m, rx_py_origin origin) {
    if (!origin.is_unbound) {
        return library_at(origin.path);
    }
    rx_py_library found = RX_PY_OTHER;
    bool is_built_in = RX_TEXT_IS_ANY(origin.path, "object", "dict", "list", "tuple", "set", "str",
                                      "int", "float", "type", "Generic", "Protocol", "TypedDict",
                                      "NamedTuple", "Enum", "Exception");
    for (size_t i = 0; !is_built_in && found != RX_PY_PYDANTIC && i < m->star_imports.count; i++) {
        rx_py_library library = library_at(rx_text_of(m->star_imports.items[i]));
        found = library ? library : found;
    }
    return found;
}
