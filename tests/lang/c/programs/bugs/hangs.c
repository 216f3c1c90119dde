// call: hangs(int mode in 0..5, unsigned char step)
struct cursor {
  const char *at;
  int state;
};

static int advance(struct cursor *cursor) {
  char seen[2] = {*cursor->at};
  cursor->state = (cursor->state + 1) % 3;
  return seen[0] == 'a' ? *++cursor->at : seen[0];
}

int hangs(int mode, unsigned char step) {
  struct cursor cursor = {"aab", 0};
  unsigned turns = 0;
  if (mode == 1 && step == 9)
    while (advance(&cursor)) { // BUG hang
      for (int i = 0; i < 50; i++) turns ^= i;
    }
  if (mode == 2)
    for (unsigned char i = 0; i != 255 && step < 3; i += step) turns = i; // BUG hang
  if (mode == 3 && step == 1)
    while (cursor.state < 1000000) cursor.state++;
  if (mode == 4 && step == 1)
    for (__int128 wide = 0; wide >> 64 < 100000;) wide += (__int128)1 << 64;
  return (int)turns;
}
