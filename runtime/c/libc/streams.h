/* Inputs that a program asks for while it runs. Each name is a stream of bytes, and each request
 * takes the next of them. The interpreter, native runs and reproducers all provide __pw_input. */
#ifndef PW_RUNTIME_STREAMS_H
#define PW_RUNTIME_STREAMS_H

#include <stddef.h>

typedef enum pw_c_request {
  /* These fill all the bytes. */
  PW_C_REQUEST_OBJECT, /* reported as bytes */
  PW_C_REQUEST_SIGNED,
  PW_C_REQUEST_UNSIGNED,
  PW_C_REQUEST_REAL,
  /* Fills as many as are left of at most n. */
  PW_C_REQUEST_READ,
  /* Likewise, but gives 1 if there is such an argument, even an empty one, and else 0. */
  PW_C_REQUEST_ARGUMENT
} pw_c_request;

/* Gives the count of bytes filled. `unit` is the size of the numbers that they make up. */
size_t __pw_input(void *to, size_t size, const char *name, pw_c_request request, size_t unit);

/* Takes the requests for which no input of their own is left. */
#define PW_C_OTHER_STREAMS "others"

enum { PW_C_NAME_SIZE = 64 };

/* The stream's name, which also serves as a file's and as a key in JSON. */
static inline void pw_c_stream_name(const char *given, char name[PW_C_NAME_SIZE]) {
  size_t size = 0;
  if (!given || !*given) given = "unnamed";
  for (; given[size] && size < PW_C_NAME_SIZE - 1; size++) {
    name[size] = given[size];
    if (name[size] < ' ' || name[size] > '~' || name[size] == '/') name[size] = '_';
  }
  name[size] = '\0';
}

#endif
