// call: reserve(int rows, int columns, unsigned hash, unsigned slots)
#include <limits.h>
#include <stdlib.h>

int reserve(int rows, int columns, unsigned hash, unsigned slots) {
  if (rows <= 0 || columns <= 0 || rows > INT_MAX / columns || !slots || slots > 100000) return 0;
  int *table = calloc(slots, sizeof *table);
  table[hash * 2654435761u % slots] = rows * columns;
  free(table);
  return 1;
}
