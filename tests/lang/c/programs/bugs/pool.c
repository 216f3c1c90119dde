// call: share(unsigned char steps[4])
#include <stdlib.h>

struct entry {
  int users;
  char *name;
};

void share(const unsigned char *steps) {
  struct entry pool[2] = {{0}};
  for (int i = 0; i < 4; i++) {
    struct entry *one = &pool[steps[i] >> 4 & 1], *other = &pool[steps[i] >> 2 & 1];
    switch (steps[i] & 3) {
    case 0: if (!one->users++) one->name = malloc(4); break;
    case 1: if (one->users && !--one->users) free(one->name); break; // BUG invalid-free
    case 2: if (!one->users) *one = *other; break;
    }
  }
}
