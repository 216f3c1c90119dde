#include <stdlib.h>
#include <string.h>
struct e { const unsigned char *w; struct e *next; };
int intern(const unsigned char *words, int n) {
  struct e *b[256] = {0}, *pool = malloc(n * sizeof *pool); int used = 0;
  for (int i = 0; i < n; i++) {
    const unsigned char *w = words + 4 * i; unsigned h = 5381;
    for (int k = 0; k < 4; k++) h = h * 33 + w[k];
    struct e *e = b[h % 256];
    while (e && memcmp(e->w, w, 4)) e = e->next;
    if (!e) { pool[used] = (struct e){w, b[h % 256]}; b[h % 256] = &pool[used++]; }
  }
  free(pool);
  return used;
}
