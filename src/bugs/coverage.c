#include "bugs/coverage.h"

#include <string.h>

int pw_place_compare(pw_place left, pw_place right) {
  if (!left.file != !right.file) return left.file ? -1 : 1;
  int order = left.file == right.file ? 0 : strcmp(left.file, right.file);
  return order ? order : (left.line > right.line) - (left.line < right.line);
}

static int compare_lines(const void *left, const void *right) {
  return pw_place_compare(((const pw_line_hit *)left)->place, ((const pw_line_hit *)right)->place);
}

static void merge_repeats(pw_line_hits *lines) {
  if (!lines->count) return;
  qsort(lines->items, lines->count, sizeof *lines->items, compare_lines);
  size_t last = 0;
  for (size_t i = 1; i < lines->count; i++) {
    if (compare_lines(&lines->items[last], &lines->items[i]) == 0)
      lines->items[last].hit |= lines->items[i].hit;
    else
      lines->items[++last] = lines->items[i];
  }
  lines->count = last + 1;
}

pw_place pw_coverage_add(pw_coverage *coverage, const pw_target *target, pw_machine *machine) {
  pw_place first_new = {0};
  if (!target->cover) return first_new;
  pw_line_hits lines = {0};
  target->cover(machine, &lines);
  for (size_t i = 0; i < lines.count; i++) {
    pw_line_hit line = lines.items[i];
    if (!line.place.file || !line.place.line) continue;
    uint32_t file = pw_names_intern(&coverage->files, line.place.file, strlen(line.place.file));
    line.place.file = pw_names_text(&coverage->files, file, NULL);
    PW_PUSH(coverage->lines, line);
    uint64_t point = pw_hash_mix((uint64_t)file << 32 | line.place.line, line.point);
    if (line.hit && !(*pw_map_at(&coverage->points, point))++ && !first_new.file)
      first_new = line.place;
  }
  PW_RELEASE(lines);
  merge_repeats(&coverage->lines);
  return first_new;
}

void pw_coverage_free(pw_coverage *coverage) {
  PW_RELEASE(coverage->lines);
  pw_map_free(&coverage->points);
  pw_names_free(&coverage->files);
}
