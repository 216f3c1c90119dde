#include "fuzz/mutation/substitution.h"

#include "fuzz/mutation/havoc.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

typedef struct finder {
  const pw_case *input;
  size_t most;
  pw_substitutions *found;
} finder;

static void find(const finder *self, pw_span sought, pw_span written) {
  size_t left = self->most;
  for (size_t k = 0; sought.size && k < self->input->fields->count; k++) {
    pw_span part = self->input->parts[k];
    for (size_t at = 0; left && at < part.size; at++, left--) {
      const uint8_t *match = memmem(part.bytes + at, part.size - at, sought.bytes, sought.size);
      if (!match) break;
      at = (size_t)(match - part.bytes);
      pw_substitution made = {k, at, sought.size, written.size, {0}};
      memcpy(made.bytes, written.bytes, written.size);
      PW_PUSH(*self->found, made);
    }
  }
}

static void find_text(const finder *self, uint64_t sought, uint64_t written, bool is_hexadecimal) {
  char texts[2][PW_MOST_OPERAND_BYTES];
  pw_span spans[2];
  for (size_t i = 0; i < 2; i++) {
    int size = snprintf(texts[i], sizeof texts[i], is_hexadecimal ? "%" PRIx64 : "%" PRIu64,
                        i ? written : sought);
    spans[i] = (pw_span){(const uint8_t *)texts[i], (size_t)size};
  }
  find(self, spans[0], spans[1]);
}

static void find_binary(const finder *self, uint64_t sought, uint64_t written, size_t size) {
  uint64_t swapped[] = {__builtin_bswap64(sought) >> (64 - 8 * size),
                        __builtin_bswap64(written) >> (64 - 8 * size)};
  find(self, (pw_span){(const uint8_t *)&sought, size}, (pw_span){(const uint8_t *)&written, size});
  if (size > 1)
    find(self, (pw_span){(const uint8_t *)swapped, size},
         (pw_span){(const uint8_t *)(swapped + 1), size});
}

/* The input may hold fewer bytes than the comparison has. */
static void find_number(const finder *self, uint64_t sought, uint64_t written, size_t size) {
  for (find_binary(self, sought, written, size); size > 1 && !((sought | written) >> 4 * size);)
    find_binary(self, sought, written, size /= 2);
  find_text(self, sought, written, false);
  if (size > 1) find_text(self, sought, written, true);
}

void pw_substitutions_find(const pw_case *input, const pw_comparison *comparison, size_t most,
                           pw_substitutions *found) {
  finder self = {input, most, found};
  for (size_t side = 0; side < 2; side++) {
    pw_span sought = {comparison->operands[side], comparison->sizes[side]};
    pw_span written = {comparison->operands[!side], comparison->sizes[!side]};
    uint64_t numbers[2] = {0};
    if (!comparison->is_number) {
      find(&self, sought, written);
      continue;
    }
    memcpy(numbers, sought.bytes, sought.size);
    memcpy(numbers + 1, written.bytes, written.size);
    find_number(&self, numbers[0], numbers[1], sought.size);
  }
}

void pw_substitution_apply(const pw_substitution *substitution, pw_mutant *mutant) {
  mutant->leader = substitution->field;
  pw_havoc_replace(&mutant->parts[substitution->field], substitution->at, substitution->removed,
                   (pw_span){substitution->bytes, substitution->size});
}
