/* Sets of signals, and their names. */
#include "signals.h"

/* glibc keeps those between the two ranges for itself. */
static bool is_public(int number) {
  return ((unsigned)number - 1 < SIGSYS) | ((unsigned)number - SIGRTMIN <= LAST_SIGNAL - SIGRTMIN);
}

static int assign(signal_set *set, uint64_t bits) {
  if (!set) return FAIL(EINVAL);
  *set = (signal_set){.bits = bits};
  return 0;
}

int sigemptyset(signal_set *set) { return assign(set, 0); }
int sigfillset(signal_set *set) {
  return assign(set, ~(SIGNAL_BIT(SIGSYS + 1) | SIGNAL_BIT(SIGSYS + 2)));
}

int sigaddset(signal_set *set, int number) {
  return set && is_public(number) ? assign(set, set->bits | SIGNAL_BIT(number)) : FAIL(EINVAL);
}

int sigdelset(signal_set *set, int number) {
  return set && is_public(number) ? assign(set, set->bits & ~SIGNAL_BIT(number)) : FAIL(EINVAL);
}

int sigismember(const signal_set *set, int number) {
  if (!set || (unsigned)number - 1 >= LAST_SIGNAL) return FAIL(EINVAL);
  return (set->bits & SIGNAL_BIT(number)) != 0;
}

int sigisemptyset(const signal_set *set) { return !set->bits; }

int __libc_current_sigrtmin(void) { return SIGRTMIN; }
int __libc_current_sigrtmax(void) { return LAST_SIGNAL; }

// clang-format off
static const char *const names[SIGSYS][2] = {
    {"HUP", "Hangup"}, {"INT", "Interrupt"}, {"QUIT", "Quit"}, {"ILL", "Illegal instruction"},
    {"TRAP", "Trace/breakpoint trap"}, {"ABRT", "Aborted"}, {"BUS", "Bus error"},
    {"FPE", "Floating point exception"}, {"KILL", "Killed"}, {"USR1", "User defined signal 1"},
    {"SEGV", "Segmentation fault"}, {"USR2", "User defined signal 2"}, {"PIPE", "Broken pipe"},
    {"ALRM", "Alarm clock"}, {"TERM", "Terminated"}, {"STKFLT", "Stack fault"},
    {"CHLD", "Child exited"}, {"CONT", "Continued"}, {"STOP", "Stopped (signal)"},
    {"TSTP", "Stopped"}, {"TTIN", "Stopped (tty input)"}, {"TTOU", "Stopped (tty output)"},
    {"URG", "Urgent I/O condition"}, {"XCPU", "CPU time limit exceeded"},
    {"XFSZ", "File size limit exceeded"}, {"VTALRM", "Virtual timer expired"},
    {"PROF", "Profiling timer expired"}, {"WINCH", "Window changed"}, {"POLL", "I/O possible"},
    {"PWR", "Power failure"}, {"SYS", "Bad system call"}};
// clang-format on

const char *sigabbrev_np(int number) {
  return (unsigned)number - 1 < SIGSYS ? names[number - 1][0] : NULL;
}

const char *sigdescr_np(int number) {
  return (unsigned)number - 1 < SIGSYS ? names[number - 1][1] : NULL;
}

char *strsignal(int number) {
  static char other[sizeof "Unknown signal -2147483648"];
  if (sigdescr_np(number)) return (char *)sigdescr_np(number);
  if (is_public(number))
    snprintf(other, sizeof other, "Real-time signal %d", number - SIGRTMIN);
  else
    snprintf(other, sizeof other, "Unknown signal %d", number);
  return other;
}
