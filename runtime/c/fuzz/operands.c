/* Logs the operands of comparisons that fail. A comparison of numbers stores its latest operands
 * itself, and one of memory calls __pw_check_operands. */
#include "fuzz.h"

#include <string.h>

enum { MOST_LOGGED = 96, MOST_OF_ONE_SITE = 24 };

extern uint64_t __pw_operands[][2];
extern const uint32_t __pw_operand_count;

static KEPT const uint32_t *watched;
static KEPT size_t watched_count, logged_count;
static KEPT bool logs_all;
static KEPT pw_c_batch_comparison logged[MOST_LOGGED];

void __pw_operands_watch(const uint32_t *sites, size_t count, bool all) {
  watched = sites;
  watched_count = count;
  logs_all = all;
  logged_count = 0;
  if (all) memset(__pw_operands, 0, __pw_operand_count * sizeof *__pw_operands);
  for (size_t i = 0; i < count; i++)
    if (sites[i] < __pw_operand_count) __pw_operands[sites[i]][0] = __pw_operands[sites[i]][1];
}

static bool is_watched(uint32_t site) {
  for (size_t i = 0; i < watched_count; i++)
    if (watched[i] == site) return true;
  return logs_all;
}

/* As far as the bytes are valid, since the comparison may stop before they end. */
static uint8_t copy_operand(uint8_t *to, const uint8_t *from, size_t most, bool is_string) {
  uint8_t size = 0;
  for (; size < most && size < PW_C_OPERAND_BYTES; size++) {
    int8_t valid = (int8_t)*__pw_shadow_of(from + size);
    if ((valid && (int8_t)((uintptr_t)(from + size) % 8) >= valid) || (is_string && !from[size]))
      break;
    to[size] = from[size];
  }
  return size;
}

static __attribute__((noinline)) void log_operands(uint32_t site, pw_c_operands kind,
                                                   const uint8_t *left, const uint8_t *right,
                                                   size_t most) {
  if (!is_watched(site) || logged_count == MOST_LOGGED || !left || !right) return;
  pw_c_batch_comparison made = {.site = site};
  made.sizes[0] =
      kind == PW_C_SEARCHED ? 0 : copy_operand(made.operands[0], left, most, kind == PW_C_STRINGS);
  made.sizes[1] = copy_operand(made.operands[1], right, most, kind != PW_C_BLOCKS);
  if (!memcmp(made.operands[0], made.operands[1], PW_C_OPERAND_BYTES)) return;
  size_t alike = 0;
  for (size_t i = 0; i < logged_count; i++) {
    if (logged[i].site != site) continue;
    if (++alike == MOST_OF_ONE_SITE ||
        !memcmp(logged[i].operands, made.operands, sizeof made.operands))
      return;
  }
  logged[logged_count++] = made;
}

void __pw_check_operands(uint32_t site, pw_c_operands kind, const uint8_t *left,
                         const uint8_t *right, size_t most) {
  if (logs_all || watched_count) log_operands(site, kind, left, right, most);
}

/* A count in a bucket of its own for each length, up to 8, of the beginning that the operands
 * share. The comparison itself reads at least as far. */
uint32_t __pw_check_prefix(pw_c_operands kind, const uint8_t *left, const uint8_t *right,
                           size_t most) {
  static const uint8_t counts[] = {0, 1, 2, 3, 4, 8, 16, 32, 128};
  size_t size = 0;
  while (size < most && size + 1 < sizeof counts && left[size] == right[size] &&
         (left[size] || kind == PW_C_BLOCKS))
    size++;
  return counts[size];
}

static bool send_numbers(uint32_t site) {
  if (site >= __pw_operand_count || __pw_operands[site][0] == __pw_operands[site][1]) return false;
  pw_c_batch_comparison made = {site, {sizeof(uint64_t), sizeof(uint64_t)}, {{0}}};
  for (size_t side = 0; side < 2; side++)
    memcpy(made.operands[side], &__pw_operands[site][side], sizeof(uint64_t));
  memcpy(__pw_reply_room(sizeof made), &made, sizeof made);
  return true;
}

uint32_t __pw_operands_send(void) {
  uint32_t count = (uint32_t)logged_count;
  if (count) memcpy(__pw_reply_room(count * sizeof *logged), logged, count * sizeof *logged);
  for (uint32_t i = 0; i < (logs_all ? __pw_operand_count : watched_count); i++)
    count += send_numbers(logs_all ? i : watched[i]);
  return count;
}
