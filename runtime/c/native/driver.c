/* The native side of a run: reads the inputs, calls the instrumented program, and says how it
 * ended. It also has the program's primitives, which pathwise renames to __pw_native_NAME. */
#include "../../../src/lang/c/native/protocol.h"
#include "sanitizer.h"

#include <signal.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

extern uint64_t __pw_cost, __pw_site;
void __pw_entry(void **inputs, long size);

enum { NULL_PAGE = 4096, STACK_MARGIN = 16 << 20, SIGNAL_STACK = 1 << 16 };

static pw_c_native_request request;
static uintptr_t stack_top;
static uint64_t heap_in_use;

/* ---- Ending ---- */

_Noreturn void __pw_native_stop(const char *end, const char *message) {
  pw_c_native_reply reply = {.cost = __pw_cost, .site = __pw_site};
  memcpy(reply.end, end, strnlen(end, sizeof reply.end - 1));
  memcpy(reply.message, message, strnlen(message, sizeof reply.message - 1));
  _exit(write(STDOUT_FILENO, &reply, sizeof reply) < 0);
}

_Noreturn void __pw_native_exit(void) {
  __pw_site = 0;
  __pw_native_stop("returned", "");
}

_Noreturn void __pw_native__exit(void) { __pw_native_exit(); }
_Noreturn void __pw_native__Exit(void) { __pw_native_exit(); }
_Noreturn void __pw_native_abort(void) { __pw_native_stop("abort", "call to abort"); }
_Noreturn void __pw_native___assert_fail(const char *text) { __pw_native_stop("assertion", text); }
_Noreturn void __pw_native___pw_unsupported(const char *what) {
  __pw_native_stop("unsupported", what);
}

void __pw_native___pw_assume(int condition) {
  if (!condition) __pw_native_stop("infeasible", "an assumption does not hold");
}

void __pw_native___pw_take_for_granted(const char *assumption) { (void)assumption; }

void __pw_native___pw_poisoned(int happened, int is_shift) {
  if (happened)
    __pw_native_stop(is_shift ? "invalid-shift" : "signed-overflow", "undefined behaviour");
}

static void on_crash(int number, siginfo_t *info, void *context) {
  (void)context;
  uintptr_t address = (uintptr_t)info->si_addr;
  /* Only the build with the sanitizer notes the place of every access. */
  if (!__pw_is_sanitized()) __pw_site = 0;
  if (number == SIGFPE)
    __pw_native_stop("division-by-zero", "a division by zero, or one that overflows");
  if (number != SIGSEGV && number != SIGBUS) __pw_native_stop("abort", "a trap, or a damaged heap");
  /* For an address that the processor rejects outright, the system reports none. */
  bool has_address = info->si_code == SEGV_MAPERR || info->si_code == SEGV_ACCERR;
  if (has_address && address < NULL_PAGE) __pw_native_stop("null-dereference", "a null pointer");
  if (has_address && stack_top - address < request.stack_size + STACK_MARGIN)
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

/* ---- Memory ---- */

/* Stands just before each block, since the cost of realloc depends on the old size. */
typedef struct header {
  uint32_t size, offset;
  uint64_t mark;
} header;

static const uint64_t live_mark = 0x70617468776973ULL;

static void count_copy(size_t size) {
  if (request.counts_copies) __pw_cost += (size + 7) / 8;
}

static _Noreturn void out_of_memory(void) {
  __pw_native_stop("memory", "the heap passed its limit");
}

static void claim(size_t size) {
  if (request.counts_bytes) __pw_cost += size;
  if (size > request.heap_limit - heap_in_use) out_of_memory();
  heap_in_use += size;
}

static header *header_of(void *block) {
  header *head = (header *)block - 1;
  if (head->mark != live_mark) __pw_native_stop("invalid-free", "not a live block of the heap");
  return head;
}

/* Blocks start as zeroes, as in the interpreter, so that a run does not depend on what was freed.
 */
void *__pw_native_aligned_alloc(size_t alignment, size_t size) {
  claim(size);
  if (__pw_is_sanitized()) {
    void *block = __pw_sanitized_new(alignment, size);
    if (!block) out_of_memory();
    return block;
  }
  size_t slack = alignment > sizeof(header) ? alignment : 0;
  char *start = slack > request.heap_limit ? NULL : calloc(sizeof(header) + slack + size, 1);
  if (!start) out_of_memory();
  char *block = start + sizeof(header);
  if (slack) block += (slack - (uintptr_t)block % slack) % slack;
  ((header *)block)[-1] = (header){(uint32_t)size, (uint32_t)(block - start), live_mark};
  return block;
}

void *__pw_native_malloc(size_t size) { return __pw_native_aligned_alloc(1, size); }

void *__pw_native_calloc(size_t count, size_t size) {
  return __builtin_mul_overflow(count, size, &size) ? NULL : __pw_native_malloc(size);
}

void __pw_native_free(void *block) {
  if (!block) return;
  if (__pw_is_sanitized()) {
    heap_in_use -= __pw_sanitized_size(block);
    __pw_sanitized_free(block);
    return;
  }
  header *head = header_of(block);
  *(volatile uint64_t *)&head->mark = 0;
  heap_in_use -= head->size;
  free((char *)block - head->offset);
}

static void *move_block(void *block, size_t size) {
  size_t old_size = __pw_sanitized_size(block);
  void *moved = size ? __pw_native_malloc(size) : NULL;
  if (moved) memcpy(moved, block, size < old_size ? size : old_size);
  __pw_native_free(block);
  return moved;
}

void *__pw_native_realloc(void *block, size_t size) {
  if (!block) return __pw_native_malloc(size);
  if (__pw_is_sanitized()) return move_block(block, size);
  header head = *header_of(block);
  if (!size) {
    __pw_native_free(block);
    return NULL;
  }
  count_copy(size < head.size ? size : head.size);
  heap_in_use -= head.size;
  claim(size);
  char *start = realloc((char *)block - head.offset, head.offset + size);
  if (!start) out_of_memory();
  char *moved = start + head.offset;
  if (size > head.size) memset(moved + head.size, 0, size - head.size);
  ((header *)moved)[-1].size = (uint32_t)size;
  return moved;
}

void *__pw_native_memmove(void *to, const void *from, size_t size) {
  count_copy(size);
  return memmove(to, from, size);
}

void *__pw_native_memcpy(void *to, const void *from, size_t size) {
  return __pw_is_sanitized() ? memcpy(to, from, size) : __pw_native_memmove(to, from, size);
}

void *__pw_native_memset(void *to, int byte, size_t size) {
  count_copy(size);
  return memset(to, byte, size);
}

/* ---- Starting ---- */

static void receive(void *bytes, size_t size) {
  if (fread(bytes, 1, size, stdin) != size) _exit(1);
}

/* An input ends at a page that cannot be touched, so that running off its end is a crash. */
static void *receive_input(void) {
  uint64_t size;
  receive(&size, sizeof size);
  if (__pw_is_sanitized()) {
    void *block = __pw_native_malloc(size);
    receive(block, size);
    return block;
  }
  size_t page = (size_t)sysconf(_SC_PAGESIZE), room = (size + page - 1) / page * page;
  char *start = mmap(NULL, room + page, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  if (start == MAP_FAILED || mprotect(start + room, page, PROT_NONE) != 0) out_of_memory();
  receive(start + room - size, size);
  return start + room - size;
}

int main(void) {
  receive(&request, sizeof request);
  void *inputs[request.input_count + 1];
  for (size_t k = 0; k < request.input_count; k++) inputs[k] = receive_input();
  stack_top = (uintptr_t)__builtin_frame_address(0);
  catch_crashes();
  __pw_checks_reach = request.checks_reach;
  __pw_entry(inputs, (long)request.size);
  __pw_native_exit();
}
