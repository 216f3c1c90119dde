/* Inline assembly as programs write it. The native build runs it as machine code. */
#include "see.h"

#include <stdint.h>

/* Each width of an instruction, with the flags that it defines. */
#define FLAGGED(type, text, carry)                                                                 \
  do {                                                                                             \
    type value = (type)a;                                                                          \
    _Bool below, less, zero;                                                                       \
    __asm__("bt $0, %k5\n\t" text " %4, %0; setbe %2"                                              \
            : "+r"(value), "=@ccc"(below), "=q"(zero), "=@ccl"(less)                               \
            : "r"((type)b), "r"(carry));                                                           \
    SEE(value), SEE(below + 2 * less + 4 * zero);                                                  \
  } while (0)
#define SHIFTED(type, text)                                                                        \
  do {                                                                                             \
    type value = (type)a;                                                                          \
    __asm__(text " %%cl, %0; " text " $3, %0; " text " %0" : "+g"(value) : "c"((char)b) : "cc");   \
    SEE(value);                                                                                    \
  } while (0)

static void arithmetic(uint64_t a, uint64_t b, unsigned c) {
  FLAGGED(uint64_t, "add", c);
  FLAGGED(uint8_t, "adc", c);
  FLAGGED(uint64_t, "adcq", c);
  FLAGGED(uint32_t, "sbb", c);
  FLAGGED(uint16_t, "sub", c);
  FLAGGED(uint32_t, "cmpl", c);
  FLAGGED(uint32_t, "test", c);
  FLAGGED(uint64_t, "xor", c);
  SHIFTED(uint8_t, "rolb");
  SHIFTED(uint16_t, "sarw");
  SHIFTED(uint32_t, "rorl");
  SHIFTED(uint32_t, "shll");
  SHIFTED(uint64_t, "shrq");
  uint64_t low, high, quotient, remainder;
  __asm__("mulq %3" : "=a"(low), "=d"(high) : "%0"(a), "rm"(b) : "cc");
  SEE(low), SEE(high);
  __asm__("divq %4" : "=a"(quotient), "=d"(remainder) : "0"(low), "1"(high / 2), "r"(b | 1));
  SEE(quotient), SEE(remainder);
  int product, upper;
  __asm__("imull %3" : "=a"(product), "=d"(upper) : "0"((int)a), "r"((int)b));
  SEE(product), SEE(upper);
  __asm__("cltd; idivl %2" : "+a"(product), "=&d"(upper) : "r"((short)b * 4 + 2));
  SEE(product), SEE(upper);
  __asm__("shldq %b2, %1, %0; shrd $7, %1, %0; imul $-3, %0, %0" : "+&r"(low) : "r"(b), "Jc"(c));
  SEE(low);
  __asm__("cmp %2, %1\n cmovg %1, %0\n neg %0\n not %0\n dec %0" : "+&r"(low) : "r"(a), "r"(b));
  SEE(low);
  __asm__("lea -8(%1,%2,4), %0; movsbl %b0, %k0" : "=r"(low) : "r"(a), "r"(b));
  SEE(low);
}

static void bits(uint64_t a, uint64_t b) {
  uint32_t word = (uint32_t)a, index = 99;
  uint16_t half = (uint16_t)b;
  __asm__("bswap %0" : "+r"(word));
  __asm__("{bswapq %q0|bswap %0} # a comment" : "=r"(b) : "0"(b));
  __asm__("xchgb %b0, %h0" : "+Q"(half));
  __asm__("rorw $8, %w0" : "+r"(word));
  SEE(word), SEE(b), SEE(half);
  __asm__("bsrl %1, %0" : "+r"(index) : "rm"(word));
  SEE(index);
  __asm__("bsfq %1, %0" : "=r"(b) : "r"(a | 1ULL << 50));
  SEE(b);
  __asm__("popcnt %1, %0" : "=r"(b) : "m"(a));
  SEE(b);
  __asm__("crc32b %1, %0; crc32q %2, %q0" : "+&r"(word) : "rm"((uint8_t)a), "r"(a));
  SEE(word);
}

static void memory(uint64_t a, uint64_t b) {
  int cells[4] = {(int)a, (int)b, 3}, *pointer = cells, old = 5;
  double real = (double)a;
  _Bool was_set, is_swapped;
  __asm__ volatile("" : "+r"(pointer), "+x"(real), "+m"(cells) : "g"(a) : "memory");
  __asm__ volatile("mfence; pause; rep; nop; .p2align 4\n lock; addl $0, (%%rsp)" ::: "memory");
  __asm__ volatile("prefetcht0 4096(%0)" : : "r"(pointer));
  __asm__ volatile("lock; xaddl %0, %1" : "+r"(old), "+m"(cells[0]));
  __asm__ volatile("xchg %0, 8(%1)" : "+r"(old) : "r"(pointer) : "memory");
  __asm__ volatile("lock cmpxchgl %3, %1; sete %0"
                   : "=q"(is_swapped), "+m"(cells[1]), "+a"(old)
                   : "r"(77));
  __asm__ volatile("lock incl %0" : "+m"(cells[3]));
  __asm__ volatile("lock btsl %2, %1; setc %0"
                   : "=q"(was_set), "+m"(*pointer)
                   : "Ir"((int)b & 127)
                   : "memory");
  for (int i = 0; i < 4; i++) SEE(pointer[i]);
  SEE(old), SEE(was_set), SEE(is_swapped), SEE_REAL(real);
}

void run(const long *in) {
  arithmetic(in[0], in[1], (unsigned)in[2]);
  bits(in[2], in[3]);
  memory(in[0], in[3]);
}
