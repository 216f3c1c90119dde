/* Brings control back to the driver however a run ends: by a return, an exit, a failed check, a
 * trap or the timer. */
#define _GNU_SOURCE
#include "../native/threads.h"
#include "fuzz.h"

#include <setjmp.h>
#include <signal.h>
#include <string.h>
#include <sys/time.h>
#include <ucontext.h>

enum { NULL_PAGE = 4096, STACK_REACH = 32 << 20, SIGNAL_STACK = 1 << 16, MOST_SURVIVED = 256 };

/* The program's own code lies between these, with the driver's. */
extern const char __executable_start[], etext[];

static KEPT jmp_buf back;
static KEPT pw_c_batch_run *volatile running;
static KEPT volatile uint32_t ticks, last_tick, most_cost;
static KEPT const char *stack_top, *deepest;
static const char *suspended; /* how deep the first thread was when it last gave way to another */

static unsigned survived;

uint32_t __pw_ticks(void) { return ticks; }

static bool is_on_stack(const char *address) { return (size_t)(stack_top - address) < STACK_REACH; }

void __sanitizer_start_switch_fiber(void) {
  if (is_on_stack(__builtin_frame_address(0))) suspended = __builtin_frame_address(0);
}

/* Only the first fault can be explained and confirmed. */
static void note_end(const char *end, const void *code) {
  if (running->end[0]) return;
  strncpy(running->end, end, sizeof running->end - 1);
  running->site = (uint32_t)(uintptr_t)code * 31 + (uint32_t)__pw_place;
}

void __pw_survive(const char *end, const void *code) {
  if (++survived > MOST_SURVIVED) __pw_end_run(end, code);
  note_end(end, code);
  running->has_survived = true;
}

static _Noreturn void leave(const char *end, const void *code, const void *stack) {
  note_end(end, code);
  if (*end) running->has_survived = false;
  running = NULL;
  deepest = is_on_stack(stack) || !suspended ? stack : suspended;
  _longjmp(back, 1);
}

_Noreturn void __pw_end_run(const char *end, const void *code) {
  leave(end, code, __builtin_frame_address(0));
}

_Noreturn void __pw_native_stop(const char *end, const char *message) {
  (void)message;
  __pw_end_run(end, __builtin_return_address(0));
}

_Noreturn void __pw_native_exit(void) { __pw_end_run("", NULL); }

void __pw_native___pw_leave_out(int is_rejected) { running->is_rejected = is_rejected != 0; }

static void read_registers(const ucontext_t *context, const char **code, const char **stack) {
#if defined(__x86_64__)
  *code = (const char *)context->uc_mcontext.gregs[REG_RIP];
  *stack = (const char *)context->uc_mcontext.gregs[REG_RSP];
#elif defined(__aarch64__)
  *code = (const char *)context->uc_mcontext.pc;
  *stack = (const char *)context->uc_mcontext.sp;
#else
  (void)context;
  *code = __executable_start;
  *stack = stack_top - STACK_REACH;
#endif
}

/* The system's libc may hold a lock, so a run is only ended in the executable's own code. */
static void on_tick(int number, siginfo_t *info, void *context) {
  (void)number, (void)info;
  const char *code, *stack;
  read_registers(context, &code, &stack);
  bool is_late = (int32_t)(++ticks - last_tick) > 0;
  if (!running || code < __executable_start || code >= etext ||
      !(is_late || (most_cost && __pw_counts_sum() > most_cost)))
    return;
  __pw_place = 0;
  leave("time", NULL, stack);
}

static void on_trap(int number, siginfo_t *info, void *context) {
  const char *address = info->si_addr, *code, *stack;
  if (number == SIGSEGV && __pw_snapshot_admit(info->si_addr)) return;
  if (!running) __pw_give_up("the program has damaged its driver");
  read_registers(context, &code, &stack);
  if (number == SIGFPE) leave("division-by-zero", code, stack);
  if (number != SIGSEGV && number != SIGBUS) leave("abort", code, stack);
  bool has_address = info->si_code == SEGV_MAPERR || info->si_code == SEGV_ACCERR;
  if (has_address && (uintptr_t)address < NULL_PAGE) leave("null-dereference", code, stack);
  if (!has_address || !(is_on_stack(address) || __pw_is_past_thread_stack((uintptr_t)address)))
    leave("out-of-bounds", code, stack);
  __pw_place = 0;
  leave("stack-overflow", NULL, stack);
}

/* A handler leaves by longjmp, so its signal must not be blocked meanwhile. */
static void handle(int number, void (*handler)(int, siginfo_t *, void *)) {
  struct sigaction action = {.sa_sigaction = handler,
                             .sa_flags = SA_SIGINFO | SA_ONSTACK | SA_NODEFER | SA_RESTART};
  sigaction(number, &action, NULL);
}

void __pw_runs_begin(void) {
  static KEPT char room[SIGNAL_STACK];
  static const int traps[] = {SIGSEGV, SIGBUS, SIGFPE, SIGILL, SIGTRAP, SIGABRT};
  stack_top = __builtin_frame_address(0);
  sigaltstack(&(stack_t){.ss_sp = room, .ss_size = sizeof room}, NULL);
  for (size_t i = 0; i < sizeof traps / sizeof *traps; i++) handle(traps[i], on_trap);
  handle(SIGPROF, on_tick);
  struct timeval tick = {.tv_usec = 1000000 / PW_C_TICKS_PER_SECOND};
  setitimer(ITIMER_PROF, &(struct itimerval){tick, tick}, NULL);
}

void __pw_unpoison_stack(const void *from) {
  size_t depth = (size_t)(stack_top - (const char *)from) + PAGE;
  if (is_on_stack(from)) __pw_unpoison(stack_top - (depth & ~(size_t)7), depth & ~(size_t)7);
}

void __pw_guard(void (*function)(void *), void *argument, uint32_t most, uint32_t cost,
                pw_c_batch_run *run) {
  if (_setjmp(back)) {
    __pw_unpoison_stack(deepest);
    return;
  }
  last_tick = ticks + most;
  most_cost = cost;
  running = run;
  function(argument);
  running = NULL;
}
