#include "support/tuning.h"

#include "base/tunables.h"
#include "support/test.h"

#include <stdlib.h>

void tune(const char *settings) {
  const char *inherited = getenv("PATHWISE_TUNE");
  pw_error error;
  pw_tunables_reset();
  if (!pw_tunables_set(inherited ? inherited : "", &error) || !pw_tunables_set(settings, &error))
    fail_msg("%s", error.message);
}
