#include "output/check/findings.h"

#include "base/map.h"

#include <string.h>

static int compare_places(const pw_check_finding *a, const pw_check_finding *b) {
  int order = strcmp(a->base.place.file, b->base.place.file);
  if (!order)
    order = (a->base.place.line > b->base.place.line) - (a->base.place.line < b->base.place.line);
  return order ? order : strcmp(a->base.kind, b->base.kind);
}

/* The best is sure, is reached by its request alone, and has the shortest condition. */
static int compare(const void *left, const void *right) {
  const pw_check_finding *a = left, *b = right;
  int order = compare_places(a, b);
  if (!order) order = pw_check_finding_is_sure(b) - pw_check_finding_is_sure(a);
  if (!order) order = a->needs_more - b->needs_more;
  if (!order) order = (int)strlen(a->condition) - (int)strlen(b->condition);
  return order ? order : strcmp(a->request.entry, b->request.entry);
}

static int compare_suspects(const void *left, const void *right) {
  return compare_places(left, right);
}

uint64_t pw_check_finding_key(const pw_check_finding *finding) {
  uint64_t key = pw_hash_mix(pw_hash_bytes(finding->base.kind, strlen(finding->base.kind)),
                             (uintptr_t)finding->base.place.file);
  return pw_hash_mix(key,
                     (uint64_t)finding->base.place.line << 1 | pw_check_finding_is_sure(finding));
}

/* Returns how many are left. */
static size_t keep_best(pw_check_finding *items, size_t count,
                        int (*order)(const void *, const void *)) {
  if (items) qsort(items, count, sizeof *items, order);
  size_t kept = 0;
  for (size_t i = 0; i < count; i++)
    if (!kept || compare_places(&items[kept - 1], &items[i])) items[kept++] = items[i];
  return kept;
}

void pw_check_findings_keep_best(pw_check_findings *findings) {
  pw_check_finding *items = findings->decided.items, *suspects = findings->undecided.items;
  size_t count = findings->decided.count = keep_best(items, findings->decided.count, compare);
  size_t distinct = keep_best(suspects, findings->undecided.count, compare_suspects);
  findings->undecided.count = 0;
  for (size_t i = 0; i < distinct; i++)
    if (!count || !bsearch(&suspects[i], items, count, sizeof *items, compare_suspects))
      suspects[findings->undecided.count++] = suspects[i];
}

void pw_check_findings_free(pw_check_findings *findings) {
  PW_RELEASE(findings->decided);
  PW_RELEASE(findings->undecided);
  PW_RELEASE(findings->stores);
  PW_RELEASE(findings->loads);
  pw_arena_free(&findings->arena);
}
