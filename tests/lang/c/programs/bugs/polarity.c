// call: polarity(int mode in 0..3, int x)
#include <assert.h>
#include <stdbool.h>

static int is_zero(int x) { return x == 0; }
static int is_set(int x) { return x != 0; }

void polarity(int mode, int x) {
  bool is_seven = x == 7;
  if (mode == 0 && !is_zero(x)) assert(x != 3);                  // BUG assertion
  if (mode == 1 && !__builtin_expect(x == 0, 0)) assert(x != 3); // BUG assertion
  if (mode == 2 && !is_seven) assert(x != 3);                    // BUG assertion
  if (mode == 3 && is_set(x) == 0) assert(x == 0);
}
