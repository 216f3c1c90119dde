/* Which operator made each block of C++, in a run that replays a fault. */
#include "../../../src/lang/c/abi/families.h"
#include "driver.h"

#include <search.h>
#include <stdlib.h>

typedef struct record {
  uintptr_t block;
  int family;
} record;

static void *records;

static int by_block(const void *left, const void *right) {
  uintptr_t a = ((const record *)left)->block, b = ((const record *)right)->block;
  return (a > b) - (a < b);
}

void __pw_native___pw_set_family(void *block, int family) {
  if (!__pw_request.is_replay) return;
  record *made = malloc(sizeof *made);
  if (made) *made = (record){(uintptr_t)block, family};
  if (!made || !tsearch(made, &records, by_block)) __pw_out_of_memory();
}

void __pw_native___pw_require_family(void *block, int family, size_t size) {
  if (!block || !__pw_request.is_replay) return;
  record **found = tfind(&(record){.block = (uintptr_t)block}, &records, by_block);
  record *own = found ? *found : NULL;
  int maker = own ? own->family : PW_C_FAMILY_MALLOC;
  if (maker != PW_C_ANY_FAMILY &&
      (maker != family || (size != PW_C_ANY_SIZE && size != __pw_block_size(block))))
    __pw_native_stop("invalid-free", "the block was not made for this kind of release");
  if (!own) return;
  tdelete(own, &records, by_block);
  free(own);
}
