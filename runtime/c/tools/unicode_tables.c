/* Run by the build: writes the classes, widths and cases that the system's C.UTF-8 gives every
 * character, as the tables that libc/wide/classes.c includes.
 *
 * They are a trie of three levels, whose leaves number the distinct kinds of character. So a lookup
 * does not branch, and a character that depends on the inputs adds no paths. */
#define _GNU_SOURCE
#include <locale.h>
#include <stdio.h>
#include <string.h>
#include <wchar.h>
#include <wctype.h>

enum { CHARACTERS = 0x110000, LEAF = 16, BRANCH = 64, MOST_CELLS = 1 << 16 };

/* Rows of one length, each of them once. */
typedef struct table {
  int length, count;
  int cells[MOST_CELLS];
} table;

static int add(table *to, const int *row) {
  size_t size = (size_t)to->length * sizeof *row;
  for (int i = 0; i < to->count; i++)
    if (!memcmp(to->cells + i * to->length, row, size)) return i;
  memcpy(to->cells + to->count * to->length, row, size);
  return to->count++;
}

static table kinds = {.length = 4}, leaves = {.length = LEAF}, branches = {.length = BRANCH};

/* The classes are by their bits in libc/classes.h. */
static int kind_of(wint_t c) {
  static int (*const tests[])(wint_t) = {
      iswblank, iswcntrl, iswpunct,  iswalnum, [8] = iswupper, iswlower,
      iswalpha, iswdigit, iswxdigit, iswspace, iswprint,       iswgraph};
  int classes = 0;
  for (size_t bit = 0; bit < sizeof tests / sizeof *tests; bit++)
    if (tests[bit] && tests[bit](c)) classes |= 1 << bit;
  return add(&kinds, (int[]){classes, wcwidth((wchar_t)c), (int)towlower(c) - (int)c,
                             (int)towupper(c) - (int)c});
}

static int branch_at(wint_t c) {
  int branch[BRANCH], leaf[LEAF];
  for (int i = 0; i < BRANCH; i++) {
    for (int k = 0; k < LEAF; k++) leaf[k] = kind_of(c++);
    branch[i] = add(&leaves, leaf);
  }
  return add(&branches, branch);
}

static void write_table(FILE *to, const char *type, const char *name, const table *from) {
  fprintf(to, "static const %s %s[] = {", type, name);
  for (int i = 0; i < from->count * from->length; i++)
    fprintf(to, "%s%d,", i % LEAF ? "" : "\n", from->cells[i]);
  fprintf(to, "};\n");
}

int main(int count, char **arguments) {
  static table root = {.length = 1};
  if (!setlocale(LC_CTYPE, "C.UTF-8")) {
    fprintf(stderr, "the build needs the locale C.UTF-8; on Debian it is in libc-bin\n");
    return 1;
  }
  FILE *to = count == 2 ? fopen(arguments[1], "w") : NULL;
  if (!to) return 1;
  for (wint_t c = 0; c < CHARACTERS; c += LEAF * BRANCH) root.cells[root.count++] = branch_at(c);
  fprintf(to, "enum { CHARACTERS = %d, LEAF = %d, BRANCH = %d };\n", CHARACTERS, LEAF, BRANCH);
  write_table(to, "unsigned char", "root", &root);
  write_table(to, "unsigned short", "branches", &branches);
  write_table(to, "unsigned short", "leaves", &leaves);
  write_table(to, "int", "kinds", &kinds);
  return fclose(to) != 0;
}
