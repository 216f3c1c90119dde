/* What the result of every command has in common. A result is a JSON document, and each rendering
 * reads only that, so a saved result renders like a fresh one. */
#ifndef PW_REPORT_DOCUMENT_H
#define PW_REPORT_DOCUMENT_H

#include "report/json.h"
#include "solve/solver.h"

/* A document with its schema, command and version, and no warnings. */
json_t *pw_document_new(const char *command);
void pw_document_add_warnings(json_t *document, const pw_warnings *warnings);
/* Sets a member to a time, rounded to microseconds. */
void pw_document_set_seconds(json_t *object, const char *key, double seconds);
/* Says what was analysed. `language` and `call` may be NULL. */
void pw_document_set_program(json_t *document, const char *language, const char *const *files,
                             size_t file_count, const char *call);
void pw_document_set_solver(json_t *document, const pw_solver_counts *counts);
/* Adds the last of the times to the document's `seconds`, the peak of memory, and the warnings. */
void pw_document_finish(json_t *document, double compile_seconds, double total_seconds,
                        const pw_warnings *warnings);
/* Reads a saved result of this command. NULL if the file holds anything else. */
json_t *pw_document_read(const char *path, const char *command, pw_error *error);

#endif
