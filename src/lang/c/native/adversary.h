/* The adversary of explore/target/adversary.h, in a native build.
 *
 * Keys are told from indexes and addresses by watching three runs. A site compares keys if both its
 * operands change with the elements' values, and with nothing else. */
#ifndef PW_LANG_C_NATIVE_ADVERSARY_H
#define PW_LANG_C_NATIVE_ADVERSARY_H

#include "lang/c/native/native.h"

/* Zeroed is one that has not been built. */
typedef struct pw_c_adversary {
  bool is_tried;
  pw_c_native *build;
  pw_text sites; /* a byte for each, which is 1 if it compares keys */
  size_t key_sites;
} pw_c_adversary;

/* These are as `find_keys` and `run_adversary` of pw_target. */
size_t pw_c_adversary_find_keys(pw_c_adversary *self, LLVMModuleRef module, const pw_inputs *first,
                                const pw_inputs *second, const pw_budget *budget);
bool pw_c_adversary_run(const pw_c_adversary *self, const pw_inputs *inputs, pw_adversary_run *run,
                        const pw_budget *budget);
void pw_c_adversary_free(pw_c_adversary *self);

#endif
