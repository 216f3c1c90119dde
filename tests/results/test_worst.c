/* The growth and the cost that `worst` reaches on the examples. */
#include "support/recorded.h"

#include <stddef.h>

/* An argument is a pattern that picks cases by name. */
int main(int count, char **arguments) {
  return recorded_run(PW_SOURCE_FOLDER "/tests/results/expected/worst.json",
                      count > 1 ? arguments[1] : NULL);
}
