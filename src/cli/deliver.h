/* Where a command's results go. A path of "-" is standard output, which then holds nothing else. */
#ifndef PW_CLI_DELIVER_H
#define PW_CLI_DELIVER_H

#include "cli/console.h"
#include "cli/options.h"
#include "report/terminal/result.h"

typedef void pw_renderer(pw_terminal *terminal, const json_t *document);

/* Finds outputs that cannot be written, before any work is done. Makes the folder of --out. */
bool pw_deliver_prepare(const pw_cli_options *options, pw_error *error);
/* False if an output would replace this file, which the analysis reads. True for NULL. */
bool pw_deliver_spares(const pw_cli_options *options, const char *path, pw_error *error);
/* Writes one file; on failure says why, and returns false. */
bool pw_deliver_file(const char *path, const pw_text *content);
/* Writes the document wherever the options ask, renders it unless `render` is NULL, and prints its
 * warnings. One output that fails does not stop the others; each failure is printed. */
bool pw_deliver_document(const pw_cli_options *options, json_t *document, pw_renderer *render);
/* The exit status that a delivered result calls for. */
pw_exit pw_deliver_status(const pw_cli_options *options, const json_t *document);

#endif
