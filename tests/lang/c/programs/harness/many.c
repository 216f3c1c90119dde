#include <stdio.h>

int main(void) {
  char name[8], bytes[40];
  for (int i = 0; i < 40; i++) {
    sprintf(name, "b%d", i);
    klee_make_symbolic(&bytes[i], 1, name);
  }
  klee_assume(bytes[3] == 9);
  return 100 / (bytes[38] != bytes[3]);
}
