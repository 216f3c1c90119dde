/* The program's surroundings, which are the same in every run: no variables, the C locale, and a
 * clock that stands at zero. Also errno, and allocators in terms of the machine's own. */
#include "libc.h"

int *__errno_location(void) {
  static int number;
  return &number;
}

char *strerror(int number) {
  switch (number) {
  case 0: return "Success";
  case ENOMEM: return "Cannot allocate memory";
  case EINVAL: return "Invalid argument";
  case ERANGE: return "Numerical result out of range";
  default: return "Unknown error";
  }
}

char *getenv(UNUSED const char *name) { return NULL; }
char *secure_getenv(UNUSED const char *name) { return NULL; }

char *setlocale(UNUSED int category, const char *name) {
  return !name || !*name || (name[0] == 'C' && !name[1]) ? "C" : NULL;
}

long clock(void) { return 0; }

long time(long *seconds) {
  if (seconds) *seconds = 0;
  return 0;
}

void *reallocarray(void *block, size_t count, size_t size) {
  if (!size || count <= SIZE_MAX / size) return realloc(block, count * size);
  errno = ENOMEM;
  return NULL;
}

void *memalign(size_t alignment, size_t size) { return aligned_alloc(alignment, size); }

int posix_memalign(void **block, size_t alignment, size_t size) {
  if (alignment < sizeof(void *) || (alignment & (alignment - 1))) return EINVAL;
  *block = aligned_alloc(alignment, size);
  return *block ? 0 : ENOMEM;
}
