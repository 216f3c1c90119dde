#include "worst/growth/points.h"

#include <string.h>

void pw_cost_points_add(pw_cost_points *listed, pw_cost_point point) {
  size_t at = 0;
  while (at < listed->count && listed->items[at].size < point.size) at++;
  if (at < listed->count && listed->items[at].size == point.size) return;
  PW_PUSH(*listed, point);
  memmove(&listed->items[at + 1], &listed->items[at], (listed->count - 1 - at) * sizeof point);
  listed->items[at] = point;
}

uint64_t pw_cost_points_find(const pw_cost_points *listed, uint64_t size) {
  for (size_t i = 0; i < listed->count; i++)
    if (listed->items[i].size == size) return listed->items[i].cost;
  return PW_NO_COST;
}
