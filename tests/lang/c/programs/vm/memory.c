#include "see.h"

#include <stdint.h>
#include <stdlib.h>

static int grid[5][7] = {{1, 2}, [3] = {-4, 5, 6}};
static int *corner = &grid[3][1];
static long distance = (char *)&grid[2][0] - (char *)grid;
static const char *const names[] = {"zero", "one", "two", "three"};
static const struct {
  char tag;
  short value;
  double weight;
} records[] = {{'a', -3, 0.5}, {'b', 400, 1e9}, {'c', 5, -2}, {'d', 5, 0}};
static unsigned squares[256];
static long large[40000] = {[39999] = 8};
static _Thread_local int per_thread = 11;
static long double third = 1.0L / 3;
static int constructed;

__attribute__((constructor)) static void construct(void) { constructed += 3; }

/* Every run writes these, so a later one sees whether they were restored. */
static void globals(const long *in) {
  unsigned row = (unsigned long)in[0] % 5, column = (unsigned long)in[1] % 7;
  SEE(grid[row][column]), SEE(corner[-1]), SEE(distance), SEE(constructed);
  grid[row][column] = in[2];
  for (int i = 0; i < 35; i++) SEE(grid[i / 7][i % 7]);
  SEE(large[39999]), SEE(large[100]), SEE(large[20000]), SEE(per_thread++), SEE_REAL(third * 3);
  large[39999] = in[0], large[100] += 1;
  if (in[1] & 1)
    for (int i = 0; i < 40000; i += 50) large[i] += in[1];
  SEE(large[39999]), SEE(large[20000]);
}

static void tables(const long *in) {
  SEE(strlen(names[in[0] & 3])), SEE(records[in[1] & 3].value), SEE_REAL(records[in[2] & 3].weight);
  for (unsigned round = 0; round < 2; round++) {
    for (unsigned i = 0; i < 256; i++) squares[i] += i * i + round;
    SEE(squares[(unsigned char)in[0]]), SEE((squares + 128)[(signed char)in[1]]);
    SEE(*(squares + 255 - (in[2] & 63))), SEE(squares[in[3] & 1]);
  }
  const unsigned *moving = &squares[in[0] & 31];
  for (int i = 0; i < 3; i++, moving += in[1] & 7) SEE(*moving), SEE(moving - squares);
  SEE(in[in[0] & 3]), SEE(((const char *)in)[in[1] & 31]);
}

static void pieces(const long *in) {
  unsigned char bytes[40] = {1, 2, 3};
  memcpy(bytes + 3, in, 19);
  bytes[6] = 0x80;
  memmove(bytes + 5, bytes + 1, 8 + (in[0] & 7));
  memset(bytes + 20, in[1], in[2] & 15);
  for (int i = 0; i < 32; i++) {
    struct __attribute__((packed)) {
      long whole;
    } *at = (void *)(bytes + i);
    SEE(at->whole), SEE(bytes[i]);
  }
  __int128 wide = (__int128)in[0] * in[1], copy;
  memcpy(&copy, &wide, sizeof copy);
  SEE(copy >> 37), SEE(((short *)&copy)[5]);
}

static void pointers(const long *in) {
  long *block = calloc(8, sizeof *block), *inner = block + (in[0] & 7);
  uintptr_t tagged = (uintptr_t)inner | 3, link = (uintptr_t)block ^ (uintptr_t)grid;
  *(long *)(tagged & ~(uintptr_t)7) = in[1];
  SEE(*inner), SEE(((long *)(link ^ (uintptr_t)grid))[in[0] & 7]), SEE(inner > block);
  long *one_based = block - 1;
  SEE(one_based[1 + (in[2] & 7)]), SEE(one_based < block), SEE(*((char *)0 + (uintptr_t)block));
  block = realloc(block, 4000 + (in[3] & 8));
  for (int i = 0; i < 8; i++) SEE(block[i]);
  void *aligned = aligned_alloc(256, 512);
  SEE((uintptr_t)aligned % 256);
  free(aligned), free(block), free(NULL);
}

static void variable_arrays(const long *in) {
  for (int round = 1; round < 300; round += 37) {
    int width = round + (in[0] & 3);
    short rows[2][width];
    for (int i = 0; i < width; i++) rows[0][i] = i, rows[1][i] = in[1];
    SEE(rows[in[2] & 1][width - 1]), SEE(sizeof rows);
  }
  char *scratch = __builtin_alloca(1 + (in[3] & 7));
  *scratch = in[0];
  SEE(*scratch);
}

void run(const long *in) {
  globals(in);
  tables(in);
  pieces(in);
  pointers(in);
  variable_arrays(in);
}
