/* Gives a harness its inputs from the files NAME.bin in the working folder. */
#if __has_include("streams.h") /* as it lies in a reproducer's folder */
#include "streams.h"
#else
#include "../libc/streams.h"
#endif

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_STREAMS = 64 };

static FILE *open_stream(const char *name) {
  static struct {
    char path[PW_C_NAME_SIZE + sizeof ".bin"];
    FILE *file;
  } streams[MOST_STREAMS];
  size_t i = 0;
  char path[sizeof streams->path];
  snprintf(path, sizeof path, "%s.bin", name);
  while (i < MOST_STREAMS - 1 && streams[i].file && strcmp(streams[i].path, path) != 0) i++;
  if (!streams[i].file) streams[i].file = fopen(strcpy(streams[i].path, path), "rb");
  return streams[i].file;
}

size_t __pw_input(void *to, size_t size, const char *given, pw_c_request request, size_t unit) {
  (void)request, (void)unit;
  char name[PW_C_NAME_SIZE];
  pw_c_stream_name(given, name);
  FILE *file = open_stream(name);
  if (!file) file = open_stream(PW_C_OTHER_STREAMS);
  if (file && fread(to, 1, size, file) == size) return size;
  fprintf(stderr, "%s.bin in this folder is missing or too short\n", name);
  exit(2);
}

void __pw_assume(int condition) {
  if (condition) return;
  fputs("an assumption does not hold\n", stderr);
  exit(0);
}
