/* The native side of the generated C programs: it notes where a run fails, and goes on to the next
 * input. */
#include <setjmp.h>
#include <stdio.h>

enum { MOST_LINES = 1 << 16 };

jmp_buf next_input;
long current[4]; /* the program, and its inputs */

void run_natively(void);

void fail(unsigned line) {
  static long shown_for[MOST_LINES]; /* one more than the last program that failed at each line */
  if (shown_for[line] != current[0] + 1)
    printf("%ld %u (%ld, %ld, %ld)\n", current[0], line, current[1], current[2], current[3]);
  shown_for[line] = current[0] + 1;
  _longjmp(next_input, 1);
}

/* What clang passes first to each handler of UndefinedBehaviorSanitizer. */
struct place {
  const char *file;
  unsigned line;
};

#define HANDLE(fault) \
  void __ubsan_handle_##fault(const struct place *place) { fail(place->line); }

HANDLE(add_overflow)
HANDLE(sub_overflow)
HANDLE(mul_overflow)
HANDLE(negate_overflow)
HANDLE(divrem_overflow)
HANDLE(shift_out_of_bounds)

int main(void) {
  run_natively();
  return 0;
}
