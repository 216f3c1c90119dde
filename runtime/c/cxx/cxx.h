/* What the system's C++ library has only as machine code: what its files share.
 *
 * It is written in C against the Itanium C++ ABI and the layouts in libstdc++'s headers, and is
 * linked and interpreted as part of the libc. A function takes `this` as its first parameter. */
#ifndef PW_RUNTIME_CXX_H
#define PW_RUNTIME_CXX_H

#include "../libc/libc.h"

/* Gives a declaration its mangled name. */
#define SYMBOL(name) __asm__(name)

/* Starts the definition of a function that has a mangled name. */
#define DEFINE(result, name, parameters, symbol)                                                   \
  result name parameters SYMBOL(symbol);                                                           \
  result name parameters

/* The start of every std::type_info. */
typedef struct type {
  const void *const *methods;
  const char *name;
} type;

/* That of a class with one base, which is public and not virtual. */
typedef struct derived_type {
  type type;
  const type *base;
} derived_type;

/* An object points past the first two entries of its class's table of methods. */
enum { FIRST_METHOD = 2 };

extern const void *const plain_class_methods[] SYMBOL("_ZTVN10__cxxabiv117__class_type_infoE");
extern const void *const derived_class_methods[] SYMBOL("_ZTVN10__cxxabiv120__si_class_type_infoE");
extern const type exception_type SYMBOL("_ZTISt9exception");

/* The start of a std::string. */
typedef struct string {
  char *bytes;
  size_t size;
} string;

/* Whether a handler for `wanted` takes the object, and then the pointer that it is given. */
bool __pw_catches(const type *wanted, const type *thrown, void *object, void **caught);
/* What a std::exception says of itself, as far as that takes no formatting. */
const char *__pw_summarise_exception(void *exception);

void *__cxa_allocate_exception(size_t size);
/* Whatever throws returns as usual. The loader has each caller go on to unwind. */
void __cxa_throw(void *object, const type *kind, void (*destroy)(void *));
void throw_bad_alloc(void) SYMBOL("_ZSt17__throw_bad_allocv");
void delete_object(void *block) SYMBOL("_ZdlPv");

/* Primitives of the machine; see abi/primitives.h. */
_Noreturn void __pw_terminate(const char *why, const char *type_name, const char *detail);
void __pw_set_family(void *block, int family);
void __pw_require_family(void *block, int family, size_t size);

#endif
