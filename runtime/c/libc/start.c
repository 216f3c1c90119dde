/* Starts a program at its main, or at libFuzzer's entry. */
#include "process/process.h"
#include "streams.h"

enum { FIRST_ROOM = 64 };

typedef int fuzzer(const unsigned char *data, size_t size);
typedef int initializer(int *count, char ***arguments);
typedef int program(int count, char **arguments, char **variables);

void __pw_leave_out(int is_rejected);

static char program_name[] = "program";
char *program_invocation_name = program_name, *program_invocation_short_name = program_name;
extern char *__progname_full __attribute__((alias("program_invocation_name")));
extern char *__progname __attribute__((alias("program_invocation_short_name")));
/* C++ counts references without atomics while this is set. Threads here run one at a time. */
char __libc_single_threaded = 1;

int __pw_call_fuzzer(fuzzer *test, initializer *initialize, unsigned char *data, size_t size) {
  static char *list[2] = {program_name}, **arguments = list;
  static int count = 1;
  if (initialize) initialize(&count, &arguments);
  return test(data, size);
}

/* The data ends where its block does. */
int __pw_run_fuzzer(fuzzer *test, initializer *initialize) {
  size_t size = 0;
  char *bytes = NULL;
  for (size_t room = FIRST_ROOM, got;; room *= 2) {
    bytes = __pw_allocate(bytes, size + room);
    size += got = __pw_input(bytes + size, room, "data", PW_C_REQUEST_READ, 1);
    if (got < room) break;
  }
  unsigned char *data = memcpy(__pw_allocate(NULL, size), bytes, size);
  free(bytes);
  int result = __pw_call_fuzzer(test, initialize, data, size);
  __pw_leave_out(result == -1);
  return result;
}

/* With up to `most` arguments, each of up to `size` bytes. */
int __pw_run_main(program *start, int most, size_t size) {
  char name[] = "arg0", **arguments = __pw_allocate(NULL, 2 * sizeof *arguments);
  int count = 1;
  for (arguments[0] = program_name; count <= most; count++) {
    char *text = __pw_allocate(NULL, size + 1);
    name[3]++;
    if (!__pw_input(text, size, name, PW_C_REQUEST_ARGUMENT, 1)) break;
    text[size] = '\0';
    arguments = __pw_allocate(arguments, ((size_t)count + 2) * sizeof *arguments);
    arguments[count] = text;
  }
  arguments[count] = NULL;
  return start(count, arguments, environ);
}
