/* Tells lists and trees from other structures, by the members that point to their own type. */
#ifndef PW_LANG_C_SIGNATURE_LINKS_H
#define PW_LANG_C_SIGNATURE_LINKS_H

#include "base/vector.h"
#include "lang/c/signature/signature.h"

#include <stdint.h>

typedef struct pw_c_node_link {
  LLVMValueRef member;
  const char *role; /* as a call writes it: "@next"; NULL if it is left null */
  size_t count;     /* of an array of links; else 0 */
  uint64_t offset;
} pw_c_node_link;

typedef struct pw_c_links {
  LLVMValueRef node;     /* the structure */
  pw_c_node_link *items; /* in the arena */
  size_t count;
  size_t forward; /* how many lead on: 1 in a list, more in a tree, and else 0 */
  bool is_bare; /* it has only a next and a previous, as the rings that are kept inside others do */
} pw_c_links;

/* Looks into the structures that it holds, too. The type may be any, or NULL. */
pw_c_links pw_c_links_read(pw_arena *arena, LLVMValueRef type);
/* NULL if the member is not one. */
const pw_c_node_link *pw_c_links_find(const pw_c_links *links, LLVMValueRef member);
/* Whether the function, or any that it may call, seems to use a link that leads on. */
bool pw_c_links_are_followed(pw_arena *arena, const pw_c_links *links, LLVMValueRef function);

#endif
