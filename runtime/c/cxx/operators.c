/* operator new and operator delete, in all their forms. */
#include "../../../src/lang/c/abi/families.h"
#include "cxx.h"

typedef void new_handler(void);

static new_handler *on_exhaustion;

DEFINE(new_handler *, get_new_handler, (void), "_ZSt15get_new_handlerv") { return on_exhaustion; }

DEFINE(new_handler *, set_new_handler, (new_handler * handler), "_ZSt15set_new_handlerPFvvE") {
  new_handler *old = on_exhaustion;
  on_exhaustion = handler;
  return old;
}

const char nothrow SYMBOL("_ZSt7nothrow") = 0;

/* The alignment is 0 where the program gives none. No block is as large as half of the addresses.
 */
static void *__pw_new(size_t size, size_t alignment, int family, bool throws) {
  for (;;) {
    void *block = size > PTRDIFF_MAX ? NULL
                  : alignment        ? aligned_alloc(alignment, size)
                                     : malloc(size);
    if (block) {
      __pw_set_family(block, family);
      return block;
    }
    if (!on_exhaustion || !throws) break;
    on_exhaustion();
  }
  if (throws) throw_bad_alloc();
  return NULL;
}

#define DELETE(name, symbol, family, size, ...)                                                    \
  DEFINE(void, name, (__VA_ARGS__), symbol) {                                                      \
    __pw_require_family(block, family, size);                                                      \
    free(block);                                                                                   \
  }

/* The forms of one pair of operators. The tag of std::nothrow comes last, and is not read. */
#define OPERATORS(name, new, delete, family, aligned)                                              \
  DEFINE(void *, new_##name, (size_t size), new "m") { return __pw_new(size, 0, family, true); }   \
  DEFINE(void *, try_new_##name, (size_t size, UNUSED void *tag), new "mRKSt9nothrow_t") {         \
    return __pw_new(size, 0, family, false);                                                       \
  }                                                                                                \
  DEFINE(void *, new_aligned_##name, (size_t size, size_t alignment), new "mSt11align_val_t") {    \
    return __pw_new(size, alignment, aligned, true);                                               \
  }                                                                                                \
  DEFINE(void *, try_new_aligned_##name, (size_t size, size_t alignment, UNUSED void *tag),        \
         new "mSt11align_val_tRKSt9nothrow_t") {                                                   \
    return __pw_new(size, alignment, aligned, false);                                              \
  }                                                                                                \
  DELETE(delete_##name, delete "Pv", family, PW_C_ANY_SIZE, void *block)                           \
  DELETE(delete_sized_##name, delete "Pvm", family, size, void *block, size_t size)                \
  DELETE(delete_tried_##name, delete "PvRKSt9nothrow_t", family, PW_C_ANY_SIZE, void *block,       \
         UNUSED void *tag)                                                                         \
  DELETE(delete_aligned_##name, delete "PvSt11align_val_t", aligned, PW_C_ANY_SIZE, void *block,   \
         UNUSED size_t alignment)                                                                  \
  DELETE(delete_sized_aligned_##name, delete "PvmSt11align_val_t", aligned, size, void *block,     \
         size_t size, UNUSED size_t alignment)                                                     \
  DELETE(delete_tried_aligned_##name, delete "PvSt11align_val_tRKSt9nothrow_t", aligned,           \
         PW_C_ANY_SIZE, void *block, UNUSED size_t alignment, UNUSED void *tag)

OPERATORS(object, "_Znw", "_Zdl", PW_C_FAMILY_OBJECT, PW_C_FAMILY_ALIGNED_OBJECT)
OPERATORS(array, "_Zna", "_Zda", PW_C_FAMILY_ARRAY, PW_C_FAMILY_ALIGNED_ARRAY)
