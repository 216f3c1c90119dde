/* Run-time type information: the descriptions of the fundamental types, dynamic_cast, and which
 * handler takes which exception. After linking, each type has one description. */
#include "cxx.h"

typedef struct base {
  const type *type;
  long offset_and_flags;
} base;

enum { IS_VIRTUAL = 1, IS_PUBLIC = 2, OFFSET_SHIFT = 8 };

/* A class with any other bases than one that is public and not virtual. */
typedef struct general_type {
  type type;
  unsigned flags, count;
  base bases[];
} general_type;

typedef struct pointer_type {
  type type;
  unsigned flags;
  const type *pointee;
} pointer_type;

enum { IS_CONST = 1, QUALIFIERS = 7 };

/* Only the address of each table matters: it tells what kind of description an object is. */
#define KIND(name, symbol) const void *const name[FIRST_METHOD + 1] SYMBOL(symbol) = {0}
KIND(plain_class_methods, "_ZTVN10__cxxabiv117__class_type_infoE");
KIND(derived_class_methods, "_ZTVN10__cxxabiv120__si_class_type_infoE");
KIND(general_class_methods, "_ZTVN10__cxxabiv121__vmi_class_type_infoE");
KIND(fundamental_methods, "_ZTVN10__cxxabiv123__fundamental_type_infoE");
KIND(pointer_methods, "_ZTVN10__cxxabiv119__pointer_type_infoE");
KIND(member_methods, "_ZTVN10__cxxabiv129__pointer_to_member_type_infoE");
KIND(function_methods, "_ZTVN10__cxxabiv120__function_type_infoE");
KIND(array_methods, "_ZTVN10__cxxabiv117__array_type_infoE");
KIND(enum_methods, "_ZTVN10__cxxabiv116__enum_type_infoE");

#define IS(kind, described) ((described)->methods == kind##_methods + FIRST_METHOD)

// clang-format off
#define FUNDAMENTAL(code)                                                                          \
  const type type_##code SYMBOL("_ZTI" #code) = {fundamental_methods + FIRST_METHOD, #code};       \
  const pointer_type pointer_##code SYMBOL("_ZTIP" #code) =                                        \
      {{pointer_methods + FIRST_METHOD, "P" #code}, 0, &type_##code};                              \
  const pointer_type const_pointer_##code SYMBOL("_ZTIPK" #code) =                                 \
      {{pointer_methods + FIRST_METHOD, "PK" #code}, IS_CONST, &type_##code};

FUNDAMENTAL(v) FUNDAMENTAL(b) FUNDAMENTAL(c) FUNDAMENTAL(a) FUNDAMENTAL(h) FUNDAMENTAL(s)
FUNDAMENTAL(t) FUNDAMENTAL(i) FUNDAMENTAL(j) FUNDAMENTAL(l) FUNDAMENTAL(m) FUNDAMENTAL(x)
FUNDAMENTAL(y) FUNDAMENTAL(n) FUNDAMENTAL(o) FUNDAMENTAL(f) FUNDAMENTAL(d) FUNDAMENTAL(e)
FUNDAMENTAL(w) FUNDAMENTAL(Dn) FUNDAMENTAL(Ds) FUNDAMENTAL(Di) FUNDAMENTAL(Du)

/* A search of an object for its parts of one type. */
typedef struct search {
  const type *wanted;
  const char *at;             /* if set, only the part at this address counts */
  const struct search *holds; /* if set, only a part that has this one counts */
  char *found;
  bool is_found, is_ambiguous, is_public;
} search;
// clang-format on

static void visit(search *self, const type *described, char *object, bool is_public);

static void meet(search *self, char *part, bool is_public) {
  if (self->at && self->at != part) return;
  if (self->holds) {
    search inner = *self->holds;
    visit(&inner, self->wanted, part, true);
    if (!inner.is_found) return;
    is_public = inner.is_public;
  }
  self->is_ambiguous |= self->is_found && self->found != part;
  self->is_public |= is_public;
  self->is_found = true;
  self->found = part;
}

/* The parts of a null pointer's object are null too. */
static void visit(search *self, const type *described, char *object, bool is_public) {
  while (described != self->wanted && IS(derived_class, described))
    described = ((const derived_type *)described)->base;
  if (described == self->wanted) {
    meet(self, object, is_public);
    return;
  }
  if (!IS(general_class, described)) return;
  const general_type *general = (const general_type *)described;
  for (const base *at = general->bases; at < general->bases + general->count; at++) {
    long offset = object ? at->offset_and_flags >> OFFSET_SHIFT : 0;
    if (object && at->offset_and_flags & IS_VIRTUAL) offset = *(long *)(*(char **)object + offset);
    visit(self, at->type, object + offset, is_public && at->offset_and_flags & IS_PUBLIC);
  }
}

static bool finds_one(search *self, const type *described, void *object) {
  visit(self, described, object, true);
  return self->is_public && !self->is_ambiguous;
}

/* Tries a cast down from the part, and then one across the whole object. */
void *__dynamic_cast(char *part, const type *from, const type *to, UNUSED ptrdiff_t hint) {
  void *const *methods = *(void *const **)part;
  char *whole = part + (ptrdiff_t)methods[-2];
  const type *described = methods[-1];
  search source = {.wanted = from, .at = part};
  search down = {.wanted = to, .holds = &source}, across = {.wanted = to};
  if (finds_one(&down, described, whole)) return down.found;
  return finds_one(&source, described, whole) && finds_one(&across, described, whole) ? across.found
                                                                                      : NULL;
}

static bool is_base(const type *wanted, const type *thrown, void **object) {
  search part = {.wanted = wanted};
  if (!finds_one(&part, thrown, *object)) return false;
  *object = part.found;
  return true;
}

/* A conversion may add qualifiers, but below the first level only under const. */
static bool converts(const pointer_type *wanted, const pointer_type *thrown, void **pointer) {
  for (bool is_first = true;; is_first = false) {
    if (thrown->flags & ~wanted->flags & QUALIFIERS) return false;
    if (wanted->pointee == thrown->pointee) return true;
    if (is_first && wanted->pointee == &type_v) return !IS(function, thrown->pointee);
    if (!IS(pointer, wanted->pointee) || !IS(pointer, thrown->pointee))
      return is_first && is_base(wanted->pointee, thrown->pointee, pointer);
    if (!(wanted->flags & IS_CONST)) return false;
    wanted = (const pointer_type *)wanted->pointee;
    thrown = (const pointer_type *)thrown->pointee;
  }
}

bool __pw_catches(const type *wanted, const type *thrown, void *object, void **caught) {
  *caught = IS(pointer, thrown) ? *(void **)object : object;
  if (!wanted || wanted == thrown) return true;
  if (IS(member, wanted) && (IS(member, thrown) || thrown == &type_Dn))
    __pw_unsupported("a handler that converts a pointer to a member");
  if (!IS(pointer, wanted)) return is_base(wanted, thrown, caught);
  if (IS(pointer, thrown))
    return converts((const pointer_type *)wanted, (const pointer_type *)thrown, caught);
  *caught = NULL;
  return thrown == &type_Dn;
}
