/* Signals, which come only from the program itself and from its timers. */
#ifndef PW_RUNTIME_SIGNALS_H
#define PW_RUNTIME_SIGNALS_H

#include "../threads/scheduler.h"

// clang-format off
enum {
  SIGHUP = 1, SIGINT, SIGQUIT, SIGILL, SIGTRAP, SIGABRT, SIGBUS, SIGFPE, SIGKILL, SIGUSR1, SIGSEGV,
  SIGUSR2, SIGPIPE, SIGALRM, SIGTERM, SIGSTKFLT, SIGCHLD, SIGCONT, SIGSTOP, SIGTSTP, SIGTTIN,
  SIGTTOU, SIGURG, SIGXCPU, SIGXFSZ, SIGVTALRM, SIGPROF, SIGWINCH, SIGIO, SIGPWR, SIGSYS,
  SIGRTMIN = 34, LAST_SIGNAL = 64
};
// clang-format on

#define SIGNAL_BIT(number) ((uint64_t)1 << ((number)-1))

/* Only the first word is used. */
typedef struct signal_set {
  uint64_t bits, unused[15];
} signal_set;

/* Makes the signal pending for a thread, or for the process if that is NULL. 0 is no signal. */
void __pw_post_signal(thread *to, int number);
int raise(int number);

#endif
