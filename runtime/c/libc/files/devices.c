/* The devices in /dev. */
#include "nodes.h"

static long read_nothing(UNUSED node *file, UNUSED void *to, UNUSED size_t size, UNUSED int flags) {
  return 0;
}

static long read_zeroes(UNUSED node *file, void *to, size_t size, UNUSED int flags) {
  memset(to, 0, size);
  return (long)size;
}

/* The high bytes of a linear congruential generator, with Knuth's constants. */
static long read_random(node *file, void *to, size_t size, UNUSED int flags) {
  __pw_note_assumption("/dev/random and /dev/urandom give one fixed sequence");
  for (size_t i = 0; i < size; i++) {
    file->taken = file->taken * 6364136223846793005U + 1442695040888963407U;
    ((unsigned char *)to)[i] = (unsigned char)(file->taken >> 56);
  }
  return (long)size;
}

static long refuse(UNUSED node *file, UNUSED const void *from, UNUSED size_t size,
                   UNUSED int flags) {
  return FAIL(ENOSPC);
}

const device *__pw_given_device(pw_c_given_kind kind) {
  static const device devices[] = {{read_nothing, .discards = true, .number = 0x103},
                                   {read_zeroes, .discards = true, .number = 0x105},
                                   {read_zeroes, refuse, .number = 0x107},
                                   {read_random, .discards = true, .number = 0x109}};
  return &devices[kind - PW_C_GIVEN_NULL];
}
