/* What the rows of the tables are made of. A row is known by its line.
 *
 * Built natively, the program runs each row in a process of its own, and prints "[LINE] = DIGEST,"
 * for those that survive. Under pathwise, a row that comes to that same digest aborts. */
#define _GNU_SOURCE
#include <arpa/inet.h>
#include <assert.h>
#include <ctype.h>
#include <errno.h>
#include <getopt.h>
#include <inttypes.h>
#include <limits.h>
#include <locale.h>
#include <malloc.h>
#include <math.h>
#include <pthread.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

enum { MOST_LINES = 400 };

static unsigned long digest;
static void run_row(int row);

static void see(long value) { digest = (digest + (unsigned long)value + 1) * 0x100000001b3; }
static void see_bytes(const void *bytes, size_t size) {
  for (size_t i = 0; i < size; i++) see(((const char *)bytes)[i]);
}
static void see_text(const char *text) { text ? see_bytes(text, strlen(text)) : see(-1); }
static void see_real(double value) { see_bytes(&value, sizeof value); }
static void see_at(const void *at, const void *start) { see(at ? (char *)at - (char *)start : -1); }

/* Blocks with nothing after them: of these bytes and no NUL, of a string, and of zeroes. */
#define BYTES(literal) ((char *)memcpy(malloc(sizeof literal - 1), literal, sizeof literal - 1))
#define TEXT(literal) BYTES(literal "\0")
#define ROOM(size) ((char *)calloc(size, 1))

static char *freed(void) {
  char *block = TEXT("gone");
  free(block);
  return block;
}

/* Standard input is empty but for this. */
static void feed(const char *bytes, size_t size) {
  if (getchar() != EOF) exit(0);
  clearerr(stdin);
  while (size) ungetc((unsigned char)bytes[--size], stdin);
}
#define FEED(literal) feed(literal, sizeof literal - 1)

#define VALID(...)                                                                                 \
  case __LINE__: {                                                                                 \
    __VA_ARGS__;                                                                                   \
    see(errno);                                                                                    \
    FINISH;                                                                                        \
  } break;
#define INVALID VALID

#ifdef NATIVE
#define FINISH dprintf(results, "[%d] = %lu,\n", __LINE__, digest)
static int results;

/* Like BYTES, for a function whose accesses the sanitizer does not see: the processor does. */
#define EDGE(literal) at_edge(literal, sizeof literal - 1)
static char *at_edge(const char *bytes, size_t size) {
  size_t page = (size_t)getpagesize();
  char *start = mmap(NULL, 2 * page, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  mprotect(start + page, page, PROT_NONE);
  return memcpy(start + page - size, bytes, size);
}

const char *__asan_default_options(void) { return "handle_segv=0:handle_sigfpe=0:allocator_may_return_null=1"; }
void __asan_on_error(void) { _exit(1); }

/* The arguments are the lines. */
int main(int count, char **lines) {
  environ = (char *[]){NULL};
  results = dup(STDOUT_FILENO);
  if (!freopen("/dev/null", "r", stdin) || !freopen("/dev/null", "w", stdout)) return 1;
  for (int i = 1; i < count; i++) {
    if (fork() == 0) {
      int row = atoi(lines[i]);
      errno = 0;
      run_row(row);
      _exit(0);
    }
    wait(NULL);
  }
  _exit(0);
}
#else
#define FINISH if (digest == digests[__LINE__]) abort()
#define EDGE BYTES
static const unsigned long digests[MOST_LINES] = {
#include "digests.h"
};

void run(int row) {
  int line = 0;
  while (line < row && line < MOST_LINES) line++;
  run_row(line);
}
#endif
