/* Checks on what the functions of pathwise.h return. Each frees what it is given. */
#ifndef PW_TESTS_LIBRARY_RESULTS_H
#define PW_TESTS_LIBRARY_RESULTS_H

#include "support/command.h"
#include "support/test.h"

#include <pathwise.h>
#include <stdlib.h>
#include <string.h>

#define OPTIONS(...) (&(pathwise_options){.struct_size = sizeof(pathwise_options), __VA_ARGS__})
#define LIST(...) ((const char *const[]){__VA_ARGS__, NULL})
/* More than any test needs on a busy machine. */
#define PATIENT 900

static inline json_t *parse_and_free(char *text) {
  assert_non_null(text);
  assert_null(strchr(text, '\n'));
  json_t *document = command_parse(text);
  free(text);
  return document;
}

/* The member at `path` must be written as `expected` is. */
static inline void assert_member(char *text, const char *path, const char *expected) {
  json_t *document = parse_and_free(text);
  char *member = json_dumps(command_field(document, path), JSON_ENCODE_ANY | JSON_COMPACT);
  assert_string_equal(member, expected);
  free(member);
  json_decref(document);
}

static inline void assert_refused(const void *result, char **error, const char *part) {
  assert_null(result);
  assert_mentions(*error, part);
  free(*error);
  *error = NULL;
}

#endif
