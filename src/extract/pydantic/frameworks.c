#include "extract/pydantic/frameworks.h"

#include "base/limits.h"

/* A file that imports several is taken for the first. */
static const rx_framework frameworks[] = {
    {RX_NAMES("fastmcp"),
     {.drops_titles = true, .inlines = true},
     .closes = true,
     .describes_by_text = true,
     .closes_and_inlines_since = 300},
    {RX_NAMES("pydantic_ai"), {.drops_titles = true}, .closes = true, .unwraps_model = true},
    {RX_NAMES("mcp"), {.drops_titles = true}, .untyped_is_string = true, .drops_titles_since = 202},
    {RX_NAMES("langchain", "langchain_core", "langgraph"),
     {.drops_titles = true, .inlines = true},
     .describes_by_text = true,
     .takes_only_limits = true,
     .cuts_recursion = true},
    {RX_NAMES("agents"), {.is_strict = true}, .describes_by_text = true},
    {0},
};

bool rx_makes_tool(rx_text name) {
    return RX_TEXT_IS_ANY(name, "tool", "tool_plain", "function_tool", "add_tool", "beta_tool",
                          "beta_async_tool", "kernel_function", "ai_function", "register_for_llm");
}

static const rx_framework *framework_in(rx_text package) {
    const rx_framework *framework = frameworks;
    while (framework->packages && !rx_text_is_among(package, framework->packages)) {
        framework++;
    }
    return framework;
}

static bool imports_from(const rx_py_module *m, const char *const *packages) {
    for (size_t i = 0; i < m->statements.count; i++) {
        uint32_t first = m->statements.items[i].range.start;
        if (RX_TEXT_IS_ANY(rx_py_text(m, first), "from", "import") &&
            rx_text_is_among(rx_py_text(m, first + 1), packages)) {
            return true;
        }
    }
    return false;
}

static const rx_framework *framework_imported_by(const rx_py_module *m) {
    const rx_framework *framework = frameworks;
    while (framework->packages && !imports_from(m, framework->packages)) {
        framework++;
    }
    return framework;
}

const rx_framework *rx_framework_of(rx_py_target called, const rx_py_module *caller) {
    if (called.package.length) {
        return framework_in(called.package);
    }
    if (called.kind != RX_PY_BOUND) {
        return framework_imported_by(caller);
    }
    /* The project's own decorator may do anything. */
    if (!called.attributes) {
        return framework_in(rx_text_of(""));
    }
    rx_py_expression owner = rx_py_assigned(called);
    rx_py_target maker = rx_py_is_empty(owner) ? called : rx_py_form_of(owner).head;
    const rx_framework *found = framework_in(maker.package);
    if (!found->packages && !maker.package.length && maker.kind == RX_PY_BOUND) {
        found = framework_imported_by(maker.m);
    }
    return found->packages || maker.package.length ? found : framework_imported_by(caller);
}
