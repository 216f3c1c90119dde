// call: failures(char text[2])
#include <stdlib.h>
#include <string.h>

int failures(const char *text) {
  char *checked = malloc(4);
  if (!checked) return 0;
  char *copy = strdup("name");
  copy[0] = text[0]; // BUG null-dereference
  char *grown = realloc(checked, 8);
  free(grown ? grown : checked);
  if (!grown && !calloc(1, 1)) free(checked); // BUG invalid-free
  return 1;
}
