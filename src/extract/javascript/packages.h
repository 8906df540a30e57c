/* What a project's package.json, lock files and node_modules say of its packages. */
#ifndef RX_EXTRACT_JAVASCRIPT_PACKAGES_H
#define RX_EXTRACT_JAVASCRIPT_PACKAGES_H

#include "document/value.h"
#include "extract/model/code_base.h"

#define RX_RELEASE(major, minor, patch) ((major)*1000000U + (minor)*1000U + (patch))

/* The release of `package` that the file `from` would get, or 0 if nothing tells. Where only a
 * range is known, it is the highest that the range allows. */
unsigned rx_js_package_release(rx_code_base *base, const char *from, const char *package);
/* The directory of the project's own package `name`; NULL if it has none. */
const char *rx_js_workspace_package(rx_code_base *base, rx_text name);
/* NULL unless the file holds JSON. It is parsed once. */
const rx_value *rx_js_json_at(rx_code_base *base, const char *path);

#endif
