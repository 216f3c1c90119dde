/* What the result of every command has in common. A result is a JSON document, and each rendering
 * reads only that, so a saved result renders like a fresh one. */
#ifndef PW_REPORT_DOCUMENT_DOCUMENT_H
#define PW_REPORT_DOCUMENT_DOCUMENT_H

#include "report/document/conclusion.h"
#include "solve/solver.h"

enum { PW_MOST_SHARDS = 65536 };

/* A document with its schema, command and version, and an empty ledger. */
json_t *pw_document_new(const char *command);
/* Sets a member to a time, rounded to microseconds. */
void pw_document_set_seconds(json_t *object, const char *key, double seconds);
/* Says what was analysed. `language` and `call` may be NULL. */
void pw_document_set_program(json_t *document, const char *language, const char *const *files,
                             size_t file_count, const char *call);
void pw_document_set_solver(json_t *document, const pw_solver_counts *counts);
/* Sets the counts of literals, and the shares that follow from them. */
void pw_document_set_coverage(json_t *object, size_t candidates, size_t reached, size_t printed);
/* Adds the last of the times to the document's `seconds`, the peak of memory, and the ledger. */
void pw_document_finish(json_t *document, double compile_seconds, double total_seconds,
                        const pw_ledger *ledger);
/* Reads a saved result of this command, or of any for NULL. NULL if the file holds anything else.
 */
json_t *pw_document_read(const char *path, const char *command, pw_error *error);
/* Whether a saved result has the members that rendering needs. */
bool pw_document_check(const json_t *document, const char *path, pw_error *error);

/* Appends the path of a file that the document names. */
void pw_document_path(const json_t *document, const char *file, pw_text *path);

#endif
