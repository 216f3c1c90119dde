// call: reserve(int count, int at, unsigned char mode)
#include <assert.h>
#include <stdlib.h>
#include <string.h>

int reserve(int count, int at, unsigned char mode) {
  if (count < 1 || count > 100000 || at < 0 || at > count) return 0;
  int *cells = malloc(count * sizeof *cells), result = 0;
  memset(cells, 0xff, count * sizeof *cells);
  cells[count - 1] = 7;
  if (mode == 1 && count == 700) result = cells[700];       // BUG out-of-bounds
  if (mode == 2 && count > 5000) cells[at] = 1;             // BUG out-of-bounds
  if (mode == 3 && at == 31337) assert(cells[at - 1] != 7); // BUG assertion
  if (mode == 4 && at < count - 1) assert(cells[at] == -1);
  if (mode == 5) {
    cells = realloc(cells, (count + 3) * sizeof *cells);
    assert(cells[count - 1] == 7);
    if (count == 9) result = cells[12]; // BUG out-of-bounds
  }
  free(cells);
  return result;
}
