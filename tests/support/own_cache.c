/* Tests share a cache in the build folder, and leave the user's alone. */
#include <stdlib.h>

__attribute__((constructor)) static void use_own_cache(void) {
  setenv("PATHWISE_CACHE", PW_TEST_CACHE, 1);
}
