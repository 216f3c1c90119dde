/* The steps are worked out without a branch. */
#include <stdlib.h>

static const char map[5][10] = {"#########", "#       #", "####### #", "#X      #", "#########"};

void run(const unsigned char *text) {
  int x = 1, y = 1;
  for (int i = 0; i < 24; i++) {
    x += (text[i] == 'r') - (text[i] == 'l');
    y += (text[i] == 'd') - (text[i] == 'u');
    if (map[y][x] == '#') return;
    if (map[y][x] == 'X') abort();
  }
}
