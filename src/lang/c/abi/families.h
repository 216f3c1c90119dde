/* Who made a heap block. It must go back through the same family, as AddressSanitizer demands. */
#ifndef PW_LANG_C_ABI_FAMILIES_H
#define PW_LANG_C_ABI_FAMILIES_H

#include <stdint.h>

typedef enum pw_c_heap_family {
  PW_C_FAMILY_MALLOC,
  PW_C_FAMILY_OBJECT, /* new and delete */
  PW_C_FAMILY_ARRAY,  /* new[] and delete[] */
  PW_C_FAMILY_ALIGNED_OBJECT,
  PW_C_FAMILY_ALIGNED_ARRAY,
  PW_C_HEAP_FAMILY_COUNT
} pw_c_heap_family;

/* A block that was made for the call, and not by the program, may go back through any. */
enum { PW_C_ANY_FAMILY = PW_C_HEAP_FAMILY_COUNT };

/* What a delete that is not told the block's size passes for it. */
#define PW_C_ANY_SIZE SIZE_MAX

#endif
