#include "support/needs.h"

#include "base/os/process.h"
#include "support/test.h"

#include <stdlib.h>

void needs_unmet(const char *what) {
  const char *ci = getenv("CI");
  if (ci && *ci) fail_msg("missing, and CI skips no test: %s", what);
  print_message("Skipped for want of %s\n", what);
  skip();
}

void needs_program(const char *name) {
  char *path = pw_process_find(name);
  if (!path) needs_unmet(name);
  free(path);
}
