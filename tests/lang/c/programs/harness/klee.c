#include <klee/klee.h>

int main(int argc, char **argv) {
  int parts[2];
  char tag[3];
  for (int i = 0; i < 2; i++) klee_make_symbolic(&parts[i], sizeof(int), "part");
  klee_make_symbolic(tag, sizeof tag, "a/tag");
  int k = klee_range(5, 9, "k");
  klee_assume(parts[0] == 258);
  if (argc != 1 || !argv[0] || k < 5 || k > 8) klee_abort();
  if (tag[1] == 'x' && k == 7) klee_assert(parts[1] != -2);
  return 0;
}
