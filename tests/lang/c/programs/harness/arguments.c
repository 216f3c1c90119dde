#include <string.h>

int main(int argc, char **argv) {
  if (argc > 1 && !strcmp(argv[1], "-o")) return argv[2][0];
  return 0;
}
