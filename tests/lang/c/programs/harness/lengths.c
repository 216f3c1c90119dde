/* Functions to be called by their names alone. The first four fail only on a short input. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

struct list {
  const short *items;
  size_t count;
};

int is_folder(const char *path) { return path[strlen(path) - 1] == '/'; }
int first(const char *bytes, int size) { return bytes[0]; }
int has_suffix(const char *text, const char *end) { return text[strlen(text) - strlen(end)]; }
int pairs(const struct list *list) { return list->count == 3 ? list->items[3] : 0; }

void sum(const int *a, int n, int *total) { *total = n ? a[n - 1] : 0; }
int same(const char *left, const char *right, size_t size) { return !memcmp(left, right, size); }
int middle(const int *a, size_t lo, size_t hi) { return a[(lo + hi) / 2]; }
void name(char *out, const char *unused) { strcpy(out, "abc"); }
int debugs(const int *a, int n) { return n > 2 && getenv("DEBUG") ? rand() : 0; }
