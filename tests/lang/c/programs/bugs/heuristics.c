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

/* Two prefix codes, each decoded by copying an entry of a table. */
static int decode(unsigned char a) {
  static const struct entry {
    unsigned char bits, symbol;
  } entries[] = {{2, 1}, {3, 2},  {4, 3},  {4, 4},  {2, 5},  {3, 6},  {4, 7},  {4, 8},  {2, 9},
                 {3, 10}, {4, 11}, {4, 12}, {2, 13}, {3, 14}, {4, 15}, {4, 16}, {4, 17}, {4, 18}};
  struct entry first = entries[a % 18], second = entries[a >> first.bits & 15];
  return 1 / (first.symbol * second.symbol - 18 * 14); // BUG division-by-zero
}

static int sparse(int x) {
  switch (x) {
  case -7: return 1;
  case 2: return 2;
  case 5:
  case 30: return 1 / (x - 30); // BUG division-by-zero
  case 40: return 3;
  default: return 1 / (x == 3 ? 0 : 1); // BUG division-by-zero
  }
}

static int sealed(const unsigned char *bytes) {
  if ((bytes[2] << 8 | bytes[3]) != (bytes[0] * 251 ^ bytes[1] * 7)) return 0;
  return bytes[0] == 9 ? 1 / (bytes[1] - 9) : 0; // BUG division-by-zero
}

int main(void) {
  unsigned char bytes[4];
  int x;
  klee_make_symbolic(bytes, sizeof bytes, "bytes");
  klee_make_symbolic(&x, sizeof x, "x");
  switch (klee_range(0, 14, "case")) {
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
  case 10: return decode(bytes[0]);
  case 11: return sparse(x);
  case 12: return sealed(bytes);
  default: return bytes[0] < 3 ? grow(bytes[0]) : 0;
  }
}
