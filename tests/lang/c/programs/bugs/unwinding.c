// call: parse(char text[2])
#include <setjmp.h>
#include <stdlib.h>

static jmp_buf failure;
static char *buffer;

static void expect(char found, char wanted, int code) {
  if (found != wanted) longjmp(failure, code);
}

int parse(const char *text) {
  buffer = malloc(4);
  int code = setjmp(failure);
  if (code) {
    free(buffer); // BUG invalid-free
    return -code;
  }
  expect(text[0], '{', 1);
  free(buffer);
  expect(text[1], '}', 2);
  return 0;
}
