/* Natively, SEE writes a value to standard error. In pathwise it asserts that the value is the next
 * of those. */
#include <assert.h>
#include <stdio.h>
#include <string.h>

void run(const long *in);

#ifdef NATIVE
static void see(unsigned long value) { fwrite(&value, sizeof value, 1, stderr); }
#define SEE(value) see((unsigned long)(value))

int main(void) {
  long in[4];
  if (fread(in, sizeof in, 1, stdin) != 1) return 1;
  run(in);
  return 0;
}
#else
#define SEE(value) assert((unsigned long)(value) == *next_expected++)

static const unsigned long *next_expected;

void check(const long *in, const unsigned long *expected, long count) {
  next_expected = expected;
  run(in);
  assert(next_expected == expected + count);
}
#endif

/* NaNs differ in their payloads. */
static unsigned long bits_of(double real) {
  unsigned long bits = 1;
  if (real == real) memcpy(&bits, &real, sizeof bits);
  return bits;
}

#define SEE_REAL(value) SEE(bits_of(value))
