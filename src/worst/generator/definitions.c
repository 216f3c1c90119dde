#include "worst/generator/definitions.h"

enum { PAGE_NAMES = 64, DIGIT_BITS = 7, HAS_MORE = 1 << DIGIT_BITS };

/* Zigzag order makes a small number of either sign short. */
static void pack(pw_definitions *self, int64_t number) {
  uint64_t rest = (uint64_t)number << 1 ^ (number < 0 ? UINT64_MAX : 0);
  for (; rest >= HAS_MORE; rest >>= DIGIT_BITS) PW_PUSH(self->holes, (uint8_t)(rest | HAS_MORE));
  PW_PUSH(self->holes, (uint8_t)rest);
}

void pw_definitions_add(pw_definitions *self, uint32_t input, uint64_t name, size_t predicate,
                        const int64_t *holes, unsigned count) {
  uint64_t *page = pw_map_at(&self->pages[input], name / PAGE_NAMES);
  if (!*page) {
    *page = self->numbers.count + 1;
    for (unsigned i = 0; i < PAGE_NAMES; i++) PW_PUSH(self->numbers, 0);
  }
  PW_PUSH(self->all, (pw_definition){.point = self->holes.count, .predicate = (uint16_t)predicate});
  self->numbers.items[*page - 1 + name % PAGE_NAMES] = (uint32_t)self->all.count;
  for (unsigned i = 0; i < count; i++) pack(self, holes[i]);
}

pw_definition *pw_definitions_find(const pw_definitions *self, uint32_t input, uint64_t name) {
  const uint64_t *page = pw_map_find(&self->pages[input], name / PAGE_NAMES);
  uint32_t number = page ? self->numbers.items[*page - 1 + name % PAGE_NAMES] : 0;
  return number ? &self->all.items[number - 1] : NULL;
}

void pw_definitions_read_point(const pw_definitions *self, const pw_definition *definition,
                               int64_t *holes, unsigned count) {
  const uint8_t *next = self->holes.items + definition->point;
  for (unsigned i = 0; i < count; i++) {
    uint64_t packed = 0;
    unsigned shift = 0;
    do packed |= (uint64_t)(*next % HAS_MORE) << shift;
    while (shift += DIGIT_BITS, *next++ >= HAS_MORE);
    holes[i] = (int64_t)(packed >> 1 ^ (packed & 1 ? UINT64_MAX : 0));
  }
}

void pw_definitions_free(pw_definitions *self) {
  PW_RELEASE(self->all);
  PW_RELEASE(self->holes);
  PW_RELEASE(self->numbers);
  for (size_t i = 0; i < PW_MAX_INPUTS; i++) pw_map_free(&self->pages[i]);
}
