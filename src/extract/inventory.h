/* Finds the patterns in files and directories, and hands them over one at a time, in file order.
 * Only one file is in memory at once. */
#ifndef RX_EXTRACT_INVENTORY_H
#define RX_EXTRACT_INVENTORY_H

#include "extract/entry.h"

/* A model in source code. Only its patterns and lengths are read, so the rest is not judged. */
typedef struct {
    const rx_source_file *file;
    rx_span span; /* where it is defined */
    rx_text name; /* may be empty */
} rx_partial_model;

/* What a callback is given is valid only during the call. */
typedef struct {
    void *user;
    void (*on_entry)(void *user, const rx_entry *entry);
    /* Reading goes on with whatever the error leaves readable. May be NULL. */
    void (*on_error)(void *user, const rx_input_error *error);
    /* Told of each file after its entries. `skipped` is NULL, or the fault of a file that does not
     * parse and shows no sign of a constraint. May be NULL. */
    void (*on_file)(void *user, bool recognised, const rx_input_error *skipped);
    /* The dialect that a file names, or NULL with `*error` set to why. */
    const rx_dialect *(*find_dialect)(void *user, rx_text name, const char **error);
    /* For the regexes of an inventory file that name none. */
    rx_context default_context;
    /* Asked before a file is read, or a directory that a walk meets is entered. `path` is absolute,
     * or NULL for a pipe. May itself be NULL. */
    bool (*wants)(void *user, const char *path, bool is_directory);
    /* Told, before a file's entries, of its comments that have RX_COMMENT_MARK. `is_member` is for
     * the text of a "$comment". `file` lasts until on_file returns. May be NULL. */
    void (*on_comment)(void *user, const rx_source_file *file, rx_span span, bool is_member);
    /* Told of each whole constraint before its entries. In code, where several names may lead to
     * one, it is told once. May be NULL. */
    void (*on_constraint)(void *user, const rx_constraint *constraint);
    /* Told once of each model. May be NULL. */
    void (*on_partial_model)(void *user, const rx_partial_model *model);
    /* Told once of each schema, grammar or choice that code sends but builds at run time, unless
     * on_constraint is. May be NULL. */
    void (*on_runtime_constraint)(void *user);
} rx_inventory_client;

#define RX_COMMENT_MARK "rxcompat:"

/* Reads a file, or those of known kinds under a directory: sorted by name, and each directory once
 * however many links lead to it. A walk leaves out hidden names, what git ignores, and installed
 * packages. */
void rx_inventory_read(const rx_inventory_client *client, const char *path);
/* Reads standard input as if it were the file `name`, which may be NULL. */
void rx_inventory_read_stdin(const rx_inventory_client *client, const char *name);
/* Reads a file that is already in memory. Its name decides between JSON and YAML. */
void rx_inventory_read_source(const rx_inventory_client *client, const rx_source_file *file);
/* The same for the file that `constraint` is from, while that is being read. A document is not
 * parsed twice. */
void rx_inventory_read_again(const rx_inventory_client *client, const rx_constraint *constraint);

#endif
