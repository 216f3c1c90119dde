// call: parse(unsigned char data[20], 20)
#include <stdlib.h>
#include <string.h>

int parse(const unsigned char *data, size_t size) {
  char name[8];
  int total = 0;
  for (size_t at = 0, chunk = 0; at + 3 <= size && chunk < 3; chunk++) {
    unsigned kind = data[at], length = data[at + 1] | data[at + 2] << 8;
    at += 3;
    if (length > size - at) return -1;
    if (kind == 'N' && chunk == 2) memcpy(name, data + at, length); // BUG out-of-bounds
    if (kind == 'S') {
      char *copy = malloc(length + 1);
      memcpy(copy, data + at, length);
      copy[length + (length == 13)] = 0; // BUG out-of-bounds
      total += copy[0];
      free(copy);
    }
    at += length;
  }
  return total;
}
