/* One small case for each heuristic of the machine, which can be finished without it too. */
#include <klee/klee.h>
#include <stdlib.h>
#include <string.h>

static void checksum(unsigned char a) {
  unsigned char crc = a;
  for (int i = 0; i < 4; i++) crc = crc & 1 ? crc >> 1 ^ 0x8c : crc >> 1;
  if (crc == 0x9d) abort(); // BUG abort
}

static int walk(unsigned char a, unsigned char b) {
  int seen[3] = {a, b};
  return seen[1 + (a == 'r') + (b == 'r')]; // BUG out-of-bounds
}

static int records(const unsigned char *bytes) {
  int at = bytes[0];
  if (at > 3) return 0;
  at += bytes[at];
  return at > 4 ? 0 : bytes[at]; // BUG out-of-bounds
}

static int fixed(unsigned char a, unsigned char b, int x) {
  if (x != 12 || a != 5) return 0;
  return a * 3 < b * 2 + 1 ? 100 / (b - x) : 0; // BUG division-by-zero
}

static int counted(int count) {
  char line[150];
  for (int i = 0; i < count && i <= 150; i++) line[i] = ' '; // BUG out-of-bounds
  return 0;
}

static int structures(unsigned char a, unsigned char b) {
  struct {
    int size, name;
  } slots[4] = {0};
  slots[a % 4].size = 1;
  return 1 / (1 - slots[b % 4].size); // BUG division-by-zero
}

static int words(unsigned char a, int x) {
  int cells[4] = {x, 1, 2, 3};
  if (a > 3) return 0;
  cells[a] = 0;
  return 6 / cells[2]; // BUG division-by-zero
}

static int fill(unsigned char a) {
  char line[70] = {0};
  if (a < 64 || a > 70) return 0;
  memset(line, 1, a);
  return 1 / (1 - line[69]); // BUG division-by-zero
}

static int classes(int x) {
  switch (x) {
  case 'a' ... 'f': return 1 / (x - 'f'); // BUG division-by-zero
  default: return 0;
  }
}

static int descend(int left) { return left > 0 ? descend(left - 1) + 1 : 0; }

static int grow(unsigned char a) {
  unsigned sum = 0;
  for (int i = 0; i < 140; i++)
    if ((sum = (sum ^ 1) + a) > 1000000) return 0;
  return 1;
}

int main(void) {
  unsigned char bytes[4];
  int x;
  klee_make_symbolic(bytes, sizeof bytes, "bytes");
  klee_make_symbolic(&x, sizeof x, "x");
  switch (klee_range(0, 11, "case")) {
  case 0: checksum(bytes[0]); return 0;
  case 1: return walk(bytes[0], bytes[1]);
  case 2: return records(bytes);
  case 3: return fixed(bytes[0], bytes[1], x);
  case 4: return counted(x);
  case 5: return structures(bytes[0], bytes[1]);
  case 6: return words(bytes[0], x);
  case 7: return fill(bytes[0]);
  case 8: return classes(x);
  case 9: return x > 105 ? 0 : descend(x);
  default: return bytes[0] < 3 ? grow(bytes[0]) : 0;
  }
}
