/* The native side of a run: reads the inputs, calls the instrumented program, and says how it
 * ended. pathwise renames the program's primitives to __pw_native_NAME. */
#include "driver.h"
#include "adversary.h"
#include "leaks.h"
#include "sanitizer.h"
#include "threads.h"

#include <signal.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/time.h>
#include <time.h>
#include <unistd.h>

void __pw_entry(void **inputs, long size);

enum { NULL_PAGE = 4096, STACK_MARGIN = 16 << 20, SIGNAL_STACK = 1 << 16 };

pw_c_native_request __pw_request;
static uintptr_t stack_top;
static uint64_t start_time;

static uint64_t cpu_nanoseconds(void) {
  struct timespec now;
  clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
  return (uint64_t)now.tv_sec * 1000000000 + (uint64_t)now.tv_nsec;
}

/* ---- Ending ---- */

static void send_reply(const char *end, const char *message) {
  pw_c_native_reply reply = {.cost = __pw_cost, .place_number = __pw_place};
  memcpy(reply.end, end, strnlen(end, sizeof reply.end - 1));
  memcpy(reply.message, message, strnlen(message, sizeof reply.message - 1));
  if (write(STDOUT_FILENO, &reply, sizeof reply) < 0) _exit(1);
}

_Noreturn void __pw_native_stop(const char *end, const char *message) {
  send_reply(end, message);
  _exit(0);
}

_Noreturn void __pw_native_exit(void) {
  if (__pw_request.counts_time) __pw_cost = cpu_nanoseconds() - start_time;
  __pw_place = 0;
  send_reply("returned", "");
  if (__pw_request.seeks_leaks) __pw_leaks_send();
  if (__pw_request.order.site_count) __pw_adversary_send();
  _exit(0);
}

void __pw_native___pw_leave_out(int is_rejected) { (void)is_rejected; }

static void on_timer(int number) {
  (void)number;
  __pw_native_stop("hang", "its time is up");
}

static void start_timer(void) {
  signal(SIGPROF, on_timer);
  setitimer(ITIMER_PROF, &(struct itimerval){.it_value.tv_sec = (time_t)__pw_request.seconds},
            NULL);
}

static void on_crash(int number, siginfo_t *info, void *context) {
  (void)context;
  uintptr_t address = (uintptr_t)info->si_addr;
  /* Only the build with the sanitizer notes the place of every access. */
  if (!__pw_is_sanitized()) __pw_place = 0;
  if (number == SIGFPE)
    __pw_native_stop("division-by-zero", "a division by zero, or one that overflows");
  if (number != SIGSEGV && number != SIGBUS) __pw_native_stop("abort", "a trap, or a damaged heap");
  /* For an address that the processor rejects outright, the system reports none. */
  bool has_address = info->si_code == SEGV_MAPERR || info->si_code == SEGV_ACCERR;
  if (has_address && address < NULL_PAGE) __pw_native_stop("null-dereference", "a null pointer");
  if (has_address && (stack_top - address < __pw_request.stack_size + STACK_MARGIN ||
                      __pw_is_past_thread_stack(address)))
    __pw_native_stop("stack-overflow", "the stack is full");
  __pw_native_stop("out-of-bounds", "an access to invalid memory");
}

static void catch_crashes(void) {
  static char room[SIGNAL_STACK];
  static const int numbers[] = {SIGSEGV, SIGBUS, SIGFPE, SIGILL, SIGTRAP, SIGABRT};
  sigaltstack(&(stack_t){.ss_sp = room, .ss_size = sizeof room}, NULL);
  struct sigaction action = {.sa_sigaction = on_crash, .sa_flags = SA_SIGINFO | SA_ONSTACK};
  for (size_t i = 0; i < sizeof numbers / sizeof *numbers; i++)
    sigaction(numbers[i], &action, NULL);
}

/* ---- Starting ---- */

static void receive(void *bytes, size_t size) {
  if (fread(bytes, 1, size, stdin) != size) _exit(1);
}

/* An input ends at a page that cannot be touched, so that running off its end is a crash. */
static void *receive_input(void) {
  uint64_t size;
  receive(&size, sizeof size);
  /* A search for faults lets the program free its inputs. */
  if (__pw_request.is_replay) {
    __pw_is_harness = true;
    void *block = __pw_native_malloc(size);
    receive(block, size);
    return block;
  }
  size_t page = (size_t)sysconf(_SC_PAGESIZE), room = (size + page - 1) / page * page;
  char *start = mmap(NULL, room + page, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  if (start == MAP_FAILED || mprotect(start + room, page, PROT_NONE) != 0) __pw_out_of_memory();
  receive(start + room - size, size);
  return start + room - size;
}

int main(void) {
  __pw_trust_driver();
  receive(&__pw_request, sizeof __pw_request);
  void *inputs[__pw_request.input_count + 1];
  for (size_t k = 0; k < __pw_request.input_count; k++) inputs[k] = receive_input();
  if (__pw_request.order.site_count) __pw_adversary_start(receive_input());
  stack_top = (uintptr_t)__builtin_frame_address(0);
  catch_crashes();
  __pw_checks_reach = __pw_request.checks_reach;
  start_timer();
  start_time = cpu_nanoseconds();
  __pw_entry(inputs, (long)__pw_request.size);
  __pw_native_exit();
}
