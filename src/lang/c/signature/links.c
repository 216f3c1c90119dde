#include "lang/c/signature/links.h"

#include "lang/c/ir/ir.h"
#include "lang/c/signature/types.h"

#include <fnmatch.h>
#include <llvm-c/DebugInfo.h>
#include <llvm-c/Target.h>
#include <string.h>

enum { MOST_DEPTH = 4, MOST_LINKS = 64, MOST_CHILDREN = 256, BYTE = 8 };

static const char next[] = "@next", child[] = "@child", previous[] = "@previous",
                  parent[] = "@parent";

static const char *role_by_name(const char *name) {
  static const struct {
    const char *role, *patterns[8];
  } roles[] = {{previous, {"*prev*", "back*", "before", "pred*", "blink"}},
               {parent, {"*parent*", "up", "father", "owner", "p"}},
               {NULL, {"*last*", "*tail*", "head", "root"}},
               {next, {"*next*", "*sibling*"}}};
  for (size_t i = 0; i < PW_COUNT(roles); i++)
    for (const char *const *pattern = roles[i].patterns; *pattern; pattern++)
      if (fnmatch(*pattern, name, FNM_CASEFOLD) == 0) return roles[i].role;
  return child;
}

static bool leads_on(const pw_c_node_link *link) {
  return link->role == next || link->role == child;
}

static void read_members(pw_arena *arena, pw_c_links *links, LLVMValueRef structure, uint64_t start,
                         int depth) {
  size_t count;
  LLVMValueRef *members = pw_c_type_members(arena, structure, &count);
  for (size_t i = 0; i < count && links->count < MOST_LINKS; i++) {
    LLVMValueRef type = pw_c_type_underlying(arena, members[i]);
    pw_c_node_link link = {members[i], role_by_name(pw_c_type_name(arena, members[i])), 0,
                           start +
                               LLVMDITypeGetOffsetInBits(LLVMValueAsMetadata(members[i])) / BYTE};
    pw_c_canonical_type canonical = pw_c_type_canonical(arena, type);
    if (pw_c_type_is_array(type)) {
      link.role = child;
      link.count = canonical.size / sizeof(void *);
      if (!link.count || link.count > MOST_CHILDREN) continue;
      type = pw_c_type_underlying(arena, pw_c_type_base(arena, type));
    } else if (canonical.class == PW_C_CLASS_OTHER && depth < MOST_DEPTH) {
      read_members(arena, links, type, link.offset, depth + 1);
    }
    LLVMValueRef pointee = pw_c_type_pointee(arena, type);
    bool is_holder = link.role == previous && pw_c_type_pointee(arena, pointee) == links->node;
    if (is_holder) link.role = "@holder";
    if (is_holder || pointee == links->node) links->items[links->count++] = link;
  }
}

pw_c_links pw_c_links_read(pw_arena *arena, LLVMValueRef type) {
  pw_c_links links = {.node = type};
  pw_c_canonical_type canonical = pw_c_type_canonical(arena, type);
  if (canonical.class != PW_C_CLASS_OTHER || pw_c_type_is_array(type)) return links;
  links.items = pw_arena_new(arena, MOST_LINKS + MOST_DEPTH, sizeof *links.items);
  read_members(arena, &links, type, 0, 0);
  pw_c_node_link *first = NULL, *back = NULL;
  bool has_parent = false;
  for (pw_c_node_link *link = links.items; link < links.items + links.count; link++) {
    links.forward += leads_on(link) ? PW_MAX(link->count, 1) : 0;
    has_parent |= link->role == parent;
    if (!first && leads_on(link)) first = link;
    if (!back && (link->role == previous || link->role == parent)) back = link;
  }
  links.is_bare = canonical.size == 2 * sizeof(void *) && first && back && back->role == previous;
  /* A stack, or a chain of scopes, is a list that leads backwards. */
  if (!first && back) {
    back->role = next;
    links.forward = 1;
  }
  if (first && links.forward == 1 && !has_parent) first->role = next;
  return links;
}

const pw_c_node_link *pw_c_links_find(const pw_c_links *links, LLVMValueRef member) {
  for (size_t i = 0; i < links->count; i++)
    if (links->items[i].member == member) return &links->items[i];
  return NULL;
}

/* Linking merges and renames the IR's types, so a node's is known only by its size. */
static bool points_at_link(const pw_c_links *links, size_t size, LLVMValueRef address) {
  LLVMTypeRef type = LLVMGetGEPSourceElementType(address);
  LLVMTargetDataRef layout =
      LLVMGetModuleDataLayout(LLVMGetGlobalParent(pw_c_ir_function_of(address)));
  if (LLVMGetTypeKind(type) != LLVMStructTypeKind || LLVMGetNumOperands(address) < 3 ||
      LLVMABISizeOfType(layout, type) != size)
    return false;
  unsigned field = (unsigned)LLVMConstIntGetZExtValue(LLVMGetOperand(address, 2));
  uint64_t start = LLVMOffsetOfElement(layout, type, field);
  uint64_t end = start + LLVMABISizeOfType(layout, LLVMStructGetTypeAtIndex(type, field));
  for (const pw_c_node_link *link = links->items; link < links->items + links->count; link++)
    if (leads_on(link) && link->offset >= start && link->offset < end) return true;
  return false;
}

bool pw_c_links_are_followed(pw_arena *arena, const pw_c_links *links, LLVMValueRef function) {
  size_t size = pw_c_type_canonical(arena, links->node).size;
  pw_c_ir_functions reached = {0};
  pw_c_ir_list_reached(function, &reached);
  bool is_followed = false;
  for (size_t i = 0; !is_followed && i < reached.count; i++)
    PW_C_EACH_INSTRUCTION(at, reached.items[i]) {
      is_followed |= LLVMIsAGetElementPtrInst(at) && points_at_link(links, size, at);
    }
  PW_RELEASE(reached);
  return is_followed;
}
