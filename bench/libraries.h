/* Libraries from Debian's sources, each with a harness for libFuzzer. */
#ifndef PW_BENCH_LIBRARIES_H
#define PW_BENCH_LIBRARIES_H

#include "measure.h"

#define SOURCES "/tmp/pathwise-libraries"

enum { BUILD_SECONDS = 600 };

typedef struct library {
  const char *name;
  const char *packages; /* these three are lists of words */
  const char *files; /* patterns; one that starts with + is in SOURCES, as is a folder after -I+ */
  const char *flags;
} library;

/* Downloads its sources if need be. Exits if that fails, or there is none of this name. */
const library *library_fetch(const char *name);
/* Runs a list of words for at most `seconds`. The library's own follow, unless it is NULL. */
measurement library_run(const library *built, const char *command, double seconds);
/* Whether the arguments after the first name this library, or none at all. */
bool library_is_chosen(const char *name, int count, char **arguments);

#endif
