#include <assert.h>
#include <stdlib.h>

enum mode { PLAIN, STRICT = 4 };
typedef struct {
  short x, y;
} point;
struct buffer {
  char name[4];
  int *items;
  size_t count;
  point origin;
  struct link { point origin; } *next;
};

static int measure(struct buffer *buffer, point corner, char **out) {
  *out = buffer->name;
  if (buffer->name[1] == 'q' && buffer->next->origin.y == 5 && corner.x == 9)
    return buffer->items[buffer->count];
  free(buffer);
  return 0;
}

int closest(const point *points, int count) { return count < 2 ? 0 : 9 / (points[1].y != 3); }

void parse(int x, enum mode mode, int *length, long *rest, void *context) {
  *length = rest[2] = 1;
  assert(context || mode != STRICT || x != 12);
}

typedef struct {
  int count, cells[2];
  void *context;
} *handle;

int peek(handle stack) { return stack->cells[stack->count]; }

void tally(const unsigned char *bytes, size_t size, int *count) {
  for (size_t i = 0; i < size; i++) *count += bytes[i] == 7;
  assert(*count < 2);
}
