/* Each function is slow only on one shape of input, which a repeated unit is not. */
#include <stdlib.h>
#include <string.h>

/* Options such as "abc;", of which none may come twice. */
int options(const char *s) {
  static const char *seen[1 << 14];
  int count = 0;
  for (const char *end; count < 1 << 14 && (end = strchr(s, ';')); s = end + 1) {
    if (end - s != 3) return -1;
    for (int i = 0; i < count; i++)
      if (seen[i][0] == s[0] && seen[i][1] == s[1] && seen[i][2] == s[2]) return -2;
    seen[count++] = s;
  }
  return count;
}

/* A run of ticks looks for a later one of the same length. */
int ticks(const char *s) {
  int spans = 0;
  for (size_t run; *s; s += run ? run : 1) {
    run = strspn(s, "`");
    size_t other = 0;
    for (const char *at = s + run; run && *at && other != run; at += other ? other : 1)
      for (other = 0; at[other] == '`';) other++;
    spans += run && other == run;
  }
  return spans;
}

static int weigh(const char *from, const char *to) {
  return from == to ? 1 : weigh(from + 1, to - 1) + weigh(from + 1, to - 1);
}

/* Only "((x))" and its like are weighed, up to 100 deep. */
int nested(const char *s, int n) {
  int depth = 0;
  while (depth < n && s[depth] == '(') depth++;
  if (2 * depth >= n || depth > 100 || s[depth] != 'x') return 0;
  for (int i = 1; i <= depth; i++)
    if (s[depth + i] != ')') return 0;
  return weigh(s, s + 2 * depth);
}

/* The first line is a macro, and each $ after it is a use. */
unsigned macro(const char *s) {
  const char *end = strchr(s, '\n');
  unsigned sum = 0;
  for (const char *at = end; at && *at; at++)
    for (const char *body = s; *at == '$' && body < end; body++) sum += *body;
  return sum;
}

/* Each row names a node and its parent, and walks up to the root. */
long depths(int (*rows)[2], int n) {
  int *parents = calloc(n + 1, sizeof *parents);
  long sum = 0;
  for (int i = 0; i < n; i++) {
    if (rows[i][1] < rows[i][0]) parents[rows[i][0]] = rows[i][1];
    for (int node = rows[i][0]; node; node = parents[node]) sum++;
  }
  free(parents);
  return sum;
}

/* 1 appends and 2 drops. The array halves as soon as it is half empty. */
long vector(const int *operations, int n) {
  long moved = 0;
  for (int i = 0, count = 0, room = 8; i < n; i++) {
    int before = room;
    if (operations[i] == 1 && count++ == room) room *= 2;
    if (operations[i] == 2 && count && --count <= room / 2 && room > 8) room /= 2;
    for (int k = 0; room != before && k < count; k++) moved++;
  }
  return moved;
}

/* Words are hashed into a table with linear probing, which is never near full. */
int vocabulary(const char *s) {
  static unsigned table[4096];
  int count = 0;
  for (; *s && count < 2048; s += *s != 0) {
    unsigned hash = 1;
    for (; *s >= 'a' && *s <= 'z'; s++) hash = hash * 131 + *s;
    unsigned slot = hash % 61 * 64;
    while (table[slot] && table[slot] != hash) slot = (slot + 1) % 4096;
    count += !table[slot];
    table[slot] = hash;
  }
  return count;
}

/* Each bracket looks at all the open ones, of which there are at most 900. */
long brackets(const char *s) {
  long work = 0;
  for (int depth = 0; *s; s++) {
    if (*s != '[' || depth == 900) continue;
    depth++;
    for (int i = 0; i < depth; i++) work++;
  }
  return work;
}

/* Real allocators grow such a block in place. */
char *copy(const char *s, int n) {
  char *kept = NULL;
  for (int i = 0; i < n; i++) (kept = realloc(kept, i + 1))[i] = s[i];
  return kept;
}
