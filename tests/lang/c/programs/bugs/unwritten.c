// call: unwritten(int mode in 0..16, unsigned char at in 0..7, unsigned char size in 1..100)
#include <math.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

struct record {
  unsigned low : 3, high : 5;
  char *name;
  int (*visit)(int);
};

static struct record kept;
static const int table[8] = {1, 2, 3};

static int first(int count, ...) {
  va_list list;
  va_start(list, count);
  int value = va_arg(list, int);
  va_end(list);
  return value;
}

static int again(int turns) {
  int total = 0;
  for (int i = 0; i < turns; i++) {
    int fresh, cells[2];
    if (!i) fresh = cells[1] = 1;
    if (i == 1 && turns == 2 && fresh) total++;    // BUG uninitialised
    if (i == 2 && turns == 3 && cells[1]) total++; // BUG uninitialised
  }
  return total;
}

int unwritten(int mode, unsigned char at, unsigned char size) {
  struct record record, *made = malloc(sizeof *made);
  int once, cells[8];
  double real;
  char *text = malloc(size), *grown = realloc(calloc(1, 4), 8);
  if (at) once = 1;
  record.low = 1;
  kept = record;
  memset(cells, 0, 7 * sizeof *cells);
  text[0] = 'a';
  switch (mode) {
  case 0: if (once) return 1; break;                   // BUG uninitialised
  case 1: if (kept.high) return 1; break;              // BUG uninitialised
  case 2: free(made->name); break;                     // BUG uninitialised
  case 3: return made->visit(1);                       // BUG uninitialised
  case 4: return table[cells[at] & 7];                 // BUG uninitialised
  case 5: return size > 1 ? (int)strlen(text) : 0;     // BUG uninitialised
  case 6: if (grown[at]) return 1; break;              // BUG uninitialised
  case 7: if (first(1, once) > 0) return 1; break;     // BUG uninitialised
  case 8: if (sqrt(real) > 1) return 1; break;         // BUG uninitialised
  case 9: return 100 / once;                           // BUG uninitialised
  case 10: memset(text, 0, once & 1); break;           // BUG uninitialised
  case 11: switch (record.high) { case 1: return 1; }  // BUG uninitialised
  case 12: return again(at);
  case 13:
    cells[at] = 5;
    if (cells[7] == 5) return 1; // BUG uninitialised
    break;
  case 15: return once > 1 ? 3 : 4;                    // BUG uninitialised
  case 14: if (at < size && text[at] == 'a') return 1; // BUG uninitialised
  }
  return 0;
}
