// call: choose(int which, int at, string text[6])
#include <stdlib.h>
#include <string.h>

int choose(int which, int at, const char *text) {
  char small[4] = "abc", large[40] = "", *heap = calloc(300, 1);
  char *buffers[] = {large, heap, small, NULL};
  if (which < 0 || which > 3 || at < 0 || at > 20) return 0;
  char *cursor = buffers[which];
  if (which == 3 && at) return 0;
  if (which == 3) return *cursor; // BUG null-dereference
  cursor += at;
  *cursor = 'x'; // BUG out-of-bounds
  if (heap[17] == 'x' && strchr(text, '!')) free(cursor); // BUG invalid-free
  free(heap);
  return 0;
}
