// call: insert_all(unsigned keys[3])
#include <assert.h>

enum { SLOTS = 64 };
static struct {
  unsigned key;
  char is_used;
} slots[SLOTS];

static unsigned find(unsigned key) {
  unsigned at = (key ^ key >> 7) % SLOTS;
  while (slots[at].is_used && slots[at].key != key) at = (at + 1) % SLOTS;
  return at;
}

void insert_all(const unsigned *keys) {
  for (int i = 0; i < 3; i++) {
    unsigned at = find(keys[i]);
    slots[at].key = keys[i];
    slots[at].is_used = 1;
  }
  assert(slots[find(keys[1])].is_used);
}
