/* A file that the build has put in the binary. A list of them ends with a zeroed entry. */
#ifndef PW_BASE_EMBEDDED_H
#define PW_BASE_EMBEDDED_H

#include <stddef.h>

typedef struct pw_embedded {
  const char *name;
  const unsigned char *bytes;
  size_t size;
} pw_embedded;

#endif
