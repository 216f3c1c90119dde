/* The findings and the coverage of `bugs` on the examples. */
#include "support/recorded.h"

#include <stddef.h>

/* An argument is a pattern that picks cases by name. */
int main(int count, char **arguments) {
  return recorded_run(PW_SOURCE_FOLDER "/tests/results/expected/bugs.json",
                      count > 1 ? arguments[1] : NULL);
}
