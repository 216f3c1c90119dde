#include "signals.h"

#include "process.h"

#define SIG_DFL ((handler *)0)
#define SIG_IGN ((handler *)1)
#define SIG_ERR ((handler *)-1)

enum { SIG_BLOCK, SIG_UNBLOCK, SIG_SETMASK };
enum { SA_SIGINFO = 4, SA_RESTART = 1 << 28, SA_NODEFER = 1 << 30, SA_RESETHAND = INT_MIN };

static const uint64_t unblockable = SIGNAL_BIT(SIGKILL) | SIGNAL_BIT(SIGSTOP);
static const uint64_t harmless =
    SIGNAL_BIT(SIGCHLD) | SIGNAL_BIT(SIGCONT) | SIGNAL_BIT(SIGURG) | SIGNAL_BIT(SIGWINCH);
static const uint64_t stopping =
    SIGNAL_BIT(SIGSTOP) | SIGNAL_BIT(SIGTSTP) | SIGNAL_BIT(SIGTTIN) | SIGNAL_BIT(SIGTTOU);
static const uint64_t crashing = SIGNAL_BIT(SIGILL) | SIGNAL_BIT(SIGTRAP) | SIGNAL_BIT(SIGABRT) |
                                 SIGNAL_BIT(SIGBUS) | SIGNAL_BIT(SIGFPE) | SIGNAL_BIT(SIGSEGV) |
                                 SIGNAL_BIT(SIGSYS);

typedef void handler(int number);

struct sigaction {
  handler *handle;
  signal_set mask;
  int flags;
  void (*restore)(void);
};

typedef struct signal_info {
  int number, error, code, padding, sender, user, rest[26];
} signal_info;

typedef struct action {
  handler *handle;
  uint64_t mask;
  int flags;
} action;

static action actions[LAST_SIGNAL + 1];
static uint64_t pending; /* for the process */
/* How many handlers are running, and the mask from before the first of them. */
static _Thread_local unsigned handlers_running;
static _Thread_local uint64_t mask_outside;

/* ---- Delivering ---- */

static bool is_ignored(int number) {
  handler *handle = actions[number].handle;
  return handle == SIG_IGN || (handle == SIG_DFL && SIGNAL_BIT(number) & harmless);
}

/* Takes the lowest of these that is pending; or gives 0. */
static int take(uint64_t wanted) {
  uint64_t *from = __pw_running->pending & wanted ? &__pw_running->pending : &pending;
  if (!(*from & wanted)) return 0;
  int number = __builtin_ctzll(*from & wanted) + 1;
  *from &= ~SIGNAL_BIT(number);
  return number;
}

static signal_info info_of(int number) {
  return (signal_info){.number = number, .sender = PROCESS_ID, .user = USER_ID};
}

/* A signal that only ends the program is no fault, as exit is none. */
static _Noreturn void die(int number) {
  if (SIGNAL_BIT(number) & stopping) __pw_unsupported("a signal that stops the process");
  if (SIGNAL_BIT(number) & crashing) abort();
  _exit(128 + number);
}

static void run_handler(int number) {
  enum { CONTEXT_WORDS = 600 }; /* more than any ucontext_t */
  action taken = actions[number];
  if (taken.handle == SIG_DFL) die(number);
  if (!(taken.flags & SA_RESTART)) __pw_running->restarts_calls = false;
  if (taken.flags & SA_RESETHAND) actions[number].handle = SIG_DFL;
  uint64_t before = __pw_running->blocked;
  if (!handlers_running++) mask_outside = before;
  __pw_running->blocked |= taken.mask | (taken.flags & SA_NODEFER ? 0 : SIGNAL_BIT(number));
  if (taken.flags & SA_SIGINFO) {
    signal_info info = info_of(number);
    ((void (*)(int, signal_info *, void *))(void *)taken.handle)(number, &info,
                                                                 (long[CONTEXT_WORDS]){0});
  } else {
    taken.handle(number);
  }
  __pw_running->blocked = before;
  handlers_running -= handlers_running > 0;
}

static void deliver(void) {
  for (int number; (number = take(~__pw_running->blocked));)
    if (!is_ignored(number)) run_handler(number);
}

static bool accepts(const thread *of, uint64_t bit) { return (~of->blocked | of->awaited) & bit; }

void __pw_post_signal(thread *to, int number) {
  if (!number) return;
  uint64_t bit = SIGNAL_BIT(number);
  thread *taker = to ? to : &__pw_first_thread;
  while (!to && !accepts(taker, bit) && taker->next != &__pw_first_thread) taker = taker->next;
  if (is_ignored(number) && !(taker->blocked & bit)) return;
  *(to ? &to->pending : &pending) |= bit;
  __pw_deliver_signals = deliver;
  if (accepts(taker, bit)) __pw_interrupt(taker);
}

/* ---- Sending ---- */

static int send(thread *to, int number) {
  if ((unsigned)number > LAST_SIGNAL) return FAIL(EINVAL);
  __pw_post_signal(to, number);
  deliver();
  return 0;
}

int raise(int number) { return send(__pw_running, number); }
int pthread_kill(thread *to, int number) {
  return (unsigned)number > LAST_SIGNAL ? EINVAL : send(to, number);
}

/* The process is alone in its group. */
int kill(int id, int number) {
  if ((id != PROCESS_ID) & (id != -PROCESS_ID) & (id != 0))
    __pw_unsupported("call to kill, for another process");
  return send(NULL, number);
}

int killpg(int group, int number) { return group < 0 ? FAIL(EINVAL) : kill(-group, number); }

/* ---- Setting up ---- */

int sigaction(int number, const struct sigaction *wanted, struct sigaction *before) {
  bool is_reserved = number > SIGSYS && number < SIGRTMIN;
  if ((unsigned)number - 1 >= LAST_SIGNAL || is_reserved ||
      (wanted && SIGNAL_BIT(number) & unblockable))
    return FAIL(EINVAL);
  action old = actions[number];
  if (wanted) {
    actions[number] = (action){wanted->handle, wanted->mask.bits & ~unblockable, wanted->flags};
    if (wanted->handle == SIG_IGN) take(SIGNAL_BIT(number));
    if (wanted->handle != SIG_IGN && wanted->handle != SIG_DFL)
      __pw_note_assumption("no signal comes from outside, and a fault runs no handler");
  }
  if (before) *before = (struct sigaction){old.handle, {.bits = old.mask}, old.flags, NULL};
  return 0;
}

static handler *set_handler(int number, handler *handle, int flags) {
  struct sigaction before, wanted = {.handle = handle, .flags = flags};
  return sigaction(number, &wanted, &before) ? SIG_ERR : before.handle;
}

handler *signal(int number, handler *handle) { return set_handler(number, handle, SA_RESTART); }

/* What signal is in strict ISO C. */
handler *__sysv_signal(int number, handler *handle) {
  return set_handler(number, handle, SA_RESETHAND | SA_NODEFER);
}

int siginterrupt(int number, UNUSED int interrupts) { return sigaction(number, NULL, NULL); }

typedef struct signal_stack {
  void *start;
  int flags;
  size_t size;
} signal_stack;

/* It is remembered, but handlers run on the thread's own stack. */
int sigaltstack(const signal_stack *wanted, signal_stack *before) {
  enum { SS_DISABLE = 2, LEAST_SIZE = 2048 };
  static _Thread_local signal_stack own = {.flags = SS_DISABLE};
  signal_stack old = own;
  if (wanted && !(wanted->flags & SS_DISABLE) && wanted->size < LEAST_SIZE) return FAIL(ENOMEM);
  if (wanted) own = wanted->flags & SS_DISABLE ? (signal_stack){.flags = SS_DISABLE} : *wanted;
  if (before) *before = old;
  return 0;
}

/* ---- Blocking and waiting ---- */

int pthread_sigmask(int how, const signal_set *set, signal_set *before) {
  uint64_t old = __pw_running->blocked;
  if (set && (unsigned)how > SIG_SETMASK) return EINVAL;
  if (set) {
    uint64_t kept = how == SIG_SETMASK ? 0 : old;
    __pw_running->blocked =
        (how == SIG_UNBLOCK ? kept & ~set->bits : kept | set->bits) & ~unblockable;
  }
  if (before) *before = (signal_set){.bits = old};
  if (__pw_deliver_signals) __pw_deliver_signals();
  return 0;
}

int sigprocmask(int how, const signal_set *set, signal_set *before) {
  return pthread_sigmask(how, set, before) ? FAIL(EINVAL) : 0;
}

int sigpending(signal_set *set) {
  *set = (signal_set){.bits = pending | __pw_running->pending};
  return 0;
}

int pause(void) {
  __pw_wait_or_cancel(NULL, NEVER);
  return FAIL(EINTR);
}

int sigsuspend(const signal_set *mask) {
  signal_set before;
  bool is_pending = (pending | __pw_running->pending) & ~mask->bits;
  pthread_sigmask(SIG_SETMASK, mask, &before);
  if (!is_pending) pause();
  pthread_sigmask(SIG_SETMASK, &before, NULL);
  return FAIL(EINTR);
}

int sigtimedwait(const signal_set *set, signal_info *info, const struct timespec *wait) {
  moment deadline = wait ? __pw_moment_after(wait) : NEVER;
  if (deadline < 0) return FAIL(EINVAL);
  int number = take(set->bits);
  if (!number) {
    __pw_running->awaited = set->bits;
    int outcome = __pw_wait_or_cancel(NULL, deadline);
    __pw_running->awaited = 0;
    number = take(set->bits);
    if (!number) return FAIL(outcome == ETIMEDOUT ? EAGAIN : EINTR);
  }
  if (info) *info = info_of(number);
  return number;
}

int sigwaitinfo(const signal_set *set, signal_info *info) { return sigtimedwait(set, info, NULL); }

int sigwait(const signal_set *set, int *number) {
  do *number = sigwaitinfo(set, NULL);
  while (*number < 0);
  return 0;
}

_Noreturn void _longjmp(void *buffer, int value);

/* sigsetjmp saves no mask here. A jump out of a handler brings back the one from before it. */
_Noreturn void siglongjmp(void *buffer, int value) {
  if (handlers_running) __pw_running->blocked = mask_outside;
  handlers_running = 0;
  _longjmp(buffer, value);
}
