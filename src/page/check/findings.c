#include "page/check/check.h"

#include <string.h>

static int compare_places(const pw_check_finding *a, const pw_check_finding *b) {
  int order = strcmp(a->place.file, b->place.file);
  if (!order) order = (a->place.line > b->place.line) - (a->place.line < b->place.line);
  return order ? order : strcmp(a->kind, b->kind);
}

/* The best is sure, is reached by its request alone, and has the shortest condition. */
static int compare(const void *left, const void *right) {
  const pw_check_finding *a = left, *b = right;
  int order = compare_places(a, b);
  if (!order) order = !b->undefined - !a->undefined;
  if (!order) order = a->needs_more - b->needs_more;
  if (!order) order = (int)strlen(a->condition) - (int)strlen(b->condition);
  return order ? order : strcmp(a->entry, b->entry);
}

void pw_check_findings_settle(pw_check_findings *findings) {
  pw_check_finding *items = findings->items.items;
  if (items) qsort(items, findings->items.count, sizeof *items, compare);
  size_t kept = 0;
  for (size_t i = 0; i < findings->items.count; i++)
    if (!kept || compare_places(&items[kept - 1], &items[i])) items[kept++] = items[i];
  findings->items.count = kept;
}

void pw_check_findings_free(pw_check_findings *findings) {
  PW_RELEASE(findings->items);
  pw_arena_free(&findings->arena);
}
