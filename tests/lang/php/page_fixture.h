/* Checks which literals a small page prints. */
#ifndef PW_TESTS_LANG_PHP_PAGE_FIXTURE_H
#define PW_TESTS_LANG_PHP_PAGE_FIXTURE_H

#include "support/command.h"
#include "support/test.h"

#include <string.h>

/* Each candidate must be printed, unless it holds "never". `other` is a name and a text, or NULL.
 */
static inline void check_page(const char *code, const char *other, const char *text) {
  scratch files = scratch_open();
  scratch_write(&files, "index.php", pw_arena_format(&files.arena, "<?php %s", code));
  if (other) scratch_write(&files, other, text);
  json_t *result =
      command_parse(PATHWISE(&files, 0, "output", ".", "--entry=index.php", "--json=-").output);
  const json_t *literals = command_field(result, "literals");
  assert_true(json_array_size(literals) > 0);
  for (size_t i = 0; i < json_array_size(literals); i++) {
    const json_t *literal = json_array_get(literals, i);
    const char *own = pw_json_string_at(literal, "text");
    if (json_is_true(json_object_get(literal, "printed")) == (strstr(own, "never") != NULL))
      fail_msg("%s is wrongly judged in %s", own, code);
  }
  json_decref(result);
  scratch_close(&files);
}

#endif
