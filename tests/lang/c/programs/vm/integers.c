#include "see.h"

typedef unsigned __int128 wide;

#define SEE_WIDE(value) (SEE(value), SEE((wide)(value) >> 64))

#define ARITHMETIC(type, bits_type)                                                                \
  do {                                                                                             \
    type a = (type)((wide)in[0] * (wide)in[2] + in[3]), b = (type)in[1], c = a, out;               \
    bits_type x = (bits_type)a, y = (bits_type)b;                                                  \
    unsigned count = in[2] & (sizeof(type) * 8 - 1);                                               \
    SEE_WIDE((type)(x + y)), SEE_WIDE((type)(x - y)), SEE_WIDE((type)(1U * x * y));                \
    SEE_WIDE(a & b), SEE_WIDE(a | 77), SEE_WIDE(~a ^ b), SEE_WIDE((type)(5 - x));                  \
    SEE_WIDE((type)(x << count)), SEE_WIDE(a >> count), SEE_WIDE(a >> 3), SEE_WIDE(a / 7);         \
    if (b && b != (type)-1) SEE_WIDE(a / b), SEE_WIDE(a % b);                                      \
    SEE(a < b), SEE(a <= b), SEE(a > b), SEE(a >= b), SEE(a == b), SEE(a != b), SEE(!a);           \
    SEE(a < 9), SEE(a <= 1), SEE(a > 100), SEE(a >= (type)-1), SEE(3 < a), SEE(a && b);            \
    SEE(a < b ? 1 : 2), SEE(a > b ? a : b), SEE((_Bool)a), SEE((a > b) - (a < b));                 \
    SEE((signed char)a), SEE((unsigned short)a), SEE((int)a), SEE((unsigned)a);                    \
    SEE(__builtin_add_overflow(a, b, &out)), SEE_WIDE(out);                                        \
    SEE(__builtin_sub_overflow(a, b, &out)), SEE_WIDE(out);                                        \
    SEE(__builtin_mul_overflow(a, b, &out)), SEE_WIDE(out);                                        \
    c++;                                                                                           \
    SEE_WIDE(c);                                                                                   \
  } while (0)

static void bit_fields(const long *in) {
  struct __attribute__((packed)) {
    int a : 3;
    unsigned b : 17;
    char : 0;
    long c : 37;
    unsigned long d : 61;
    _Bool e : 1;
  } fields = {0};
  fields.a = in[0], fields.b = in[1], fields.c = in[2], fields.d = in[3], fields.e = in[0] & 4;
  fields.b += 5;
  SEE(fields.a), SEE(fields.b), SEE(fields.c), SEE(fields.d), SEE(fields.e);
  static struct {
    int a : 30, b : 29, c : 31;
    unsigned d : 27, e : 30, f : 25;
    int g : 21;
  } __attribute__((packed)) row = {1, -2, 3, 4, 5, 6, -7};
  SEE(row.b), SEE(row.f), SEE(row.g);
  row.c = in[0], row.e += in[1], row.g = in[2], row.a = -5;
  SEE(row.a), SEE(row.b), SEE(row.c), SEE(row.d), SEE(row.e), SEE(row.f), SEE(row.g);
  unsigned _BitInt(19) odd = in[0];
  _BitInt(71) long_odd = in[1];
  SEE(odd * odd + odd), SEE(odd >> 4), SEE_WIDE(long_odd * 33 / 5);
}

static void intrinsics(const long *in) {
  unsigned long x = in[0];
  SEE(__builtin_bswap16(x)), SEE(__builtin_bswap32(x)), SEE(__builtin_bswap64(x));
  SEE(__builtin_popcount(x)), SEE(__builtin_popcountl(x)), SEE(__builtin_parityl(x));
  SEE(__builtin_clz(x | 1)), SEE(__builtin_clzl(x | 1)), SEE(__builtin_ctzl(x | 1UL << 63));
  SEE(__builtin_ffsl(x)), SEE(__builtin_clrsb(x)), SEE(__builtin_bitreverse32(x));
  SEE(__builtin_rotateleft32(x, in[1])), SEE(__builtin_rotateright64(x, in[1]));
  SEE(__builtin_rotateleft8(x, 3)), SEE(__builtin_expect(x, 0)), SEE(__builtin_constant_p(x));
  SEE(__builtin_object_size(in, 0)), SEE(__builtin_object_size(in, 2));
  SEE(__builtin_elementwise_max(in[0], in[1])), SEE(__builtin_elementwise_min(x, 99UL));
  SEE(__builtin_elementwise_abs(in[0] / 2));
  __builtin_prefetch(in);
}

static void atomics(const long *in) {
  int value = in[0], expected = in[1];
  SEE(__atomic_fetch_add(&value, in[1], __ATOMIC_SEQ_CST));
  SEE(__atomic_nand_fetch(&value, in[2], __ATOMIC_RELAXED));
  SEE(__atomic_fetch_max(&value, (int)in[3], __ATOMIC_SEQ_CST));
  SEE(__atomic_exchange_n(&value, in[2], __ATOMIC_SEQ_CST));
  for (int i = 0; i < 2; i++)
    SEE(__atomic_compare_exchange_n(&value, &expected, 7, 0, __ATOMIC_SEQ_CST, __ATOMIC_SEQ_CST));
  __sync_synchronize();
  _Atomic long counter = value;
  counter ^= in[0];
  SEE(counter), SEE(expected);
}

void run(const long *in) {
  ARITHMETIC(signed char, unsigned char);
  ARITHMETIC(unsigned char, unsigned char);
  ARITHMETIC(short, unsigned short);
  ARITHMETIC(unsigned short, unsigned short);
  ARITHMETIC(int, unsigned);
  ARITHMETIC(unsigned, unsigned);
  ARITHMETIC(long, unsigned long);
  ARITHMETIC(unsigned long, unsigned long);
  ARITHMETIC(__int128, wide);
  ARITHMETIC(wide, wide);
  bit_fields(in);
  intrinsics(in);
  atomics(in);
  /* Signed overflow wraps where faults are not sought. */
  int hash = in[0];
  for (int i = 0; i < 20; i++) hash = hash * 1000003 + i;
  SEE(hash);
}
