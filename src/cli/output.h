/* Where a command's results go. A path of "-" is standard output, which then holds nothing else. */
#ifndef PW_CLI_OUTPUT_H
#define PW_CLI_OUTPUT_H

#include "cli/console.h"
#include "cli/options.h"

typedef void pw_renderer(pw_terminal *terminal, const json_t *document);

/* Finds outputs that cannot be written, before any work is done. Makes the folder of --out. */
bool pw_output_prepare(const pw_options *options, pw_error *error);
/* False if an output would replace this file, which the analysis reads. NULL is spared. */
bool pw_output_spares(const pw_options *options, const char *path, pw_error *error);
/* The option that writes to standard output, or NULL. */
const char *pw_output_taking_standard(const pw_options *options);
/* Writes one file; on failure says why, and returns false. */
bool pw_output_write(const char *path, const pw_text *content);
/* Writes the document wherever the options ask, renders it unless `render` is NULL, and prints its
 * warnings. One output that fails does not stop the others; each failure is printed. */
bool pw_output_deliver(const pw_options *options, json_t *document, pw_renderer *render);
/* The renderer for a result of worst, bugs or output. */
pw_renderer *pw_output_renderer(const json_t *document);
/* The exit status that a delivered result calls for. */
pw_exit pw_output_status(const json_t *document);

#endif
