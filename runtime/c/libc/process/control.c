/* Settings of the process that change nothing else, its children, and its log. */
#include "../threads/scheduler.h"
#include "process.h"

long getrandom(void *bytes, size_t size, unsigned flags);

int gettid(void) { return __pw_running->id; }

long syscall(long number, ...) {
  enum { SYS_GETPID = 39, SYS_GETTID = 186, SYS_GETRANDOM = 318 };
  if (number == SYS_GETPID) return PROCESS_ID;
  if (number == SYS_GETTID) return gettid();
  if (number != SYS_GETRANDOM) __pw_unsupported("call to syscall");
  va_list arguments;
  va_start(arguments, number);
  void *bytes = va_arg(arguments, void *);
  size_t size = va_arg(arguments, size_t);
  long result = getrandom(bytes, size, va_arg(arguments, unsigned));
  va_end(arguments);
  return result;
}

int prctl(int option, ...) {
  enum { SET_PDEATHSIG = 1, SET_DUMPABLE = 4, SET_NAME = 15, SET_NO_NEW_PRIVS = 38 };
  if (option != SET_PDEATHSIG && option != SET_DUMPABLE && option != SET_NAME &&
      option != SET_NO_NEW_PRIVS)
    __pw_unsupported("call to prctl");
  return 0;
}

/* Floats are rounded to the nearest. */
int fegetround(void) { return 0; }

int fesetround(int mode) {
  if (mode) __pw_unsupported("call to fesetround, for another mode than the usual");
  return 0;
}

/* ---- Niceness, which only root may lower ---- */

static int niceness;

int getpriority(int kind, unsigned id) {
  enum { PRIO_USER = 2 };
  if ((unsigned)kind > PRIO_USER) return FAIL(EINVAL);
  if (id && id != PROCESS_ID)
    __pw_unsupported("call to getpriority or setpriority, for another process");
  return niceness;
}

int setpriority(int kind, unsigned id, int wanted) {
  enum { NICEST = 19 };
  if (getpriority(kind, id) < 0) return -1;
  if (wanted < niceness) return FAIL(EACCES);
  niceness = wanted < NICEST ? wanted : NICEST;
  return 0;
}

int nice(int change) {
  if (change < 0) return FAIL(EPERM);
  setpriority(0, 0, change < INT_MAX - niceness ? niceness + change : INT_MAX);
  return niceness;
}

/* ---- There are no children, since a path ends where it would make one ---- */

int wait(UNUSED int *status) { return FAIL(ECHILD); }
int waitpid(UNUSED int id, int *status, UNUSED int options) { return wait(status); }
int wait3(int *status, UNUSED int options, UNUSED void *usage) { return wait(status); }
int wait4(UNUSED int id, int *status, int options, void *usage) {
  return wait3(status, options, usage);
}

/* ---- What is logged is discarded, as output is ---- */

void openlog(UNUSED const char *name, UNUSED int options, UNUSED int facility) {}
void closelog(void) {}

int setlogmask(int wanted) {
  static int mask = UCHAR_MAX;
  int before = mask;
  if (wanted) mask = wanted;
  return before;
}

void vsyslog(UNUSED int priority, const char *format, va_list arguments) {
  __pw_print_quietly(format, arguments);
}

void syslog(int priority, const char *format, ...) {
  FORWARD_ONLY(vsyslog(priority, format, arguments));
}

void __syslog_chk(int priority, UNUSED int level, const char *format, ...) {
  FORWARD_ONLY(vsyslog(priority, format, arguments));
}

void __vsyslog_chk(int priority, UNUSED int level, const char *format, va_list arguments) {
  vsyslog(priority, format, arguments);
}

/* A backtrace has no frames. */
int backtrace(UNUSED void **frames, UNUSED int room) { return 0; }
char **backtrace_symbols(UNUSED void *const *frames, UNUSED int count) { return malloc(0); }
void backtrace_symbols_fd(UNUSED void *const *frames, UNUSED int count, UNUSED int descriptor) {}
