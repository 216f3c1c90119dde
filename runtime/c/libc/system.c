/* The program's surroundings, which are the same in every run: no variables, the C locale, and a
 * clock that stands at zero. Also allocators in terms of the machine's own. */
#include "libc.h"

char *getenv(const char *name) {
  (void)strlen(name);
  __pw_note_assumption("no environment variable is set");
  return NULL;
}

char *secure_getenv(const char *name) { return getenv(name); }

char *setlocale(UNUSED int category, const char *name) {
  if (!name || !strcmp(name, "C") || !strcmp(name, "POSIX")) return "C";
  __pw_note_assumption("there is no locale but C");
  return *name ? NULL : "C";
}

long clock(void) {
  __pw_note_assumption("time and clock give 0");
  return 0;
}

long time(long *seconds) {
  if (seconds) *seconds = 0;
  return clock();
}

void *__pw_allocate(void *block, size_t size) {
  return block ? realloc(block, size) : malloc(size);
}

void *reallocarray(void *block, size_t count, size_t size) {
  if (!size || count <= SIZE_MAX / size) return realloc(block, count * size);
  errno = ENOMEM;
  return NULL;
}

void *memalign(size_t alignment, size_t size) { return aligned_alloc(alignment, size); }

int posix_memalign(void **block, size_t alignment, size_t size) {
  if (alignment < sizeof(void *) || (alignment & (alignment - 1))) return EINVAL;
  void *made = aligned_alloc(alignment, size);
  if (!made) return ENOMEM;
  *block = made;
  return 0;
}
