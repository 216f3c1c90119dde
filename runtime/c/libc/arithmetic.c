/* Integer arithmetic, byte order, and the parts of math.h that are not primitives. */
#include "libc.h"

/* Without a branch, as compilers expand abs: the sign of a number is not a path of its own. */
#define MAGNITUDE(name, type)                                                                      \
  type name(type value) {                                                                          \
    type sign = value >> (8 * sizeof value - 1);                                                   \
    return (value ^ sign) - sign;                                                                  \
  }

MAGNITUDE(abs, int)
MAGNITUDE(labs, long)
MAGNITUDE(llabs, long long)
MAGNITUDE(imaxabs, intmax_t)

#define DIVISION(name, type)                                                                       \
  struct name {                                                                                    \
    type quotient, remainder;                                                                      \
  };                                                                                               \
  struct name name(type left, type right) {                                                        \
    return (struct name){left / right, left % right};                                              \
  }

DIVISION(div, int)
DIVISION(ldiv, long)
DIVISION(lldiv, long long)
DIVISION(imaxdiv, intmax_t)

int ffsll(long long value) { return value ? __builtin_ctzll((unsigned long long)value) + 1 : 0; }
int ffsl(long value) { return ffsll(value); }
int ffs(int value) { return ffsll(value); }

uint32_t htonl(uint32_t value) { return __builtin_bswap32(value); }
uint32_t ntohl(uint32_t value) { return __builtin_bswap32(value); }
uint16_t htons(uint16_t value) { return __builtin_bswap16(value); }
uint16_t ntohs(uint16_t value) { return __builtin_bswap16(value); }

/* The number of a device has, from the top, 20 bits of its major, 24 of its minor, and then the
 * other 12 and 8. */
unsigned gnu_dev_major(uint64_t device) { return (device >> 8 & 0xfff) | (device >> 32 & ~0xfffU); }
unsigned gnu_dev_minor(uint64_t device) { return (device & 0xff) | (device >> 12 & ~0xffU); }
uint64_t gnu_dev_makedev(unsigned major, unsigned minor) {
  return (uint64_t)(major >> 12) << 44 | (uint64_t)(minor >> 8) << 20 | (major & 0xfff) << 8 |
         (minor & 0xff);
}

/* glibc's numbers for the classes of floats. */
enum { NOT_A_NUMBER, INFINITE, ZERO, SUBNORMAL, NORMAL };

#define FLOAT_FUNCTIONS(type, suffix)                                                              \
  type sin##suffix(type);                                                                          \
  type cos##suffix(type);                                                                          \
  int __fpclassify##suffix(type x) {                                                               \
    return __builtin_fpclassify(NOT_A_NUMBER, INFINITE, NORMAL, SUBNORMAL, ZERO, x);               \
  }                                                                                                \
  int __isnan##suffix(type x) { return __builtin_isnan(x); }                                       \
  int isnan##suffix(type x) { return __builtin_isnan(x); }                                         \
  int __isinf##suffix(type x) { return __builtin_isinf_sign(x); }                                  \
  int isinf##suffix(type x) { return __builtin_isinf_sign(x); }                                    \
  int __finite##suffix(type x) { return __builtin_isfinite(x); }                                   \
  int finite##suffix(type x) { return __builtin_isfinite(x); }                                     \
  int __signbit##suffix(type x) { return __builtin_signbit(x); }                                   \
  void sincos##suffix(type x, type *sine, type *cosine) {                                          \
    *sine = sin##suffix(x);                                                                        \
    *cosine = cos##suffix(x);                                                                      \
  }

FLOAT_FUNCTIONS(float, f)
FLOAT_FUNCTIONS(double, )
FLOAT_FUNCTIONS(long double, l)
