/* Running the pathwise binary, or any program, from a test. */
#ifndef PW_TESTS_SUPPORT_COMMAND_H
#define PW_TESTS_SUPPORT_COMMAND_H

#include "report/text/json.h"
#include "support/scratch.h"

/* The texts live as long as the scratch folder. */
typedef struct printed {
  const char *output, *errors;
} printed;

/* Runs a program in the scratch folder, and fails the test unless it exits with `status`. */
printed command_run(scratch *files, int status, const char *const *arguments);
#define RUN(files, status, ...) command_run(files, status, (const char *const[]){__VA_ARGS__, NULL})
#define PATHWISE(files, status, ...) RUN(files, status, PW_BINARY, __VA_ARGS__)

/* The document, which must be all that the text holds. */
json_t *command_parse(const char *text);
/* The value at a path such as "cost.measured" or "findings.0.line", which must exist. */
json_t *command_field(const json_t *document, const char *path);
/* The result's first finding on this line, which must exist. */
const json_t *command_finding_on(const json_t *result, json_int_t line);

#endif
