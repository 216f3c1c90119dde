#include "see.h"

#include <complex.h>
#include <stdlib.h>
#include <tgmath.h>

#define REALS(type)                                                                                \
  do {                                                                                             \
    type a = (type)in[0] / 7, b = (type)(int)in[1] / (type)(unsigned char)in[2], whole = 0;        \
    int exponent;                                                                                  \
    SEE_REAL(a + b), SEE_REAL(a - b), SEE_REAL(a *b), SEE_REAL(a / b), SEE_REAL(-a);               \
    SEE_REAL(a *b + 0.1f), SEE_REAL(1.5f - a), SEE_REAL((float)a), SEE_REAL(a * 0.1L);             \
    SEE(a < b), SEE(a <= b), SEE(a > b), SEE(a >= b), SEE(a == b), SEE(a != b), SEE(!b);           \
    SEE(islessgreater(a, b)), SEE(isunordered(a, b)), SEE(!isnan(b)), SEE(!isinf(b));              \
    SEE(!isfinite(b)), SEE(!isnormal(b)), SEE(fpclassify(b)), SEE(!signbit(a));                    \
    SEE((long)a), SEE((unsigned long)fabs(a * 8)), SEE_REAL((type)(unsigned long)in[3]);           \
    if (fabs(b) < 30000) SEE((short)b), SEE((unsigned)fabs(b)), SEE(lround(b)), SEE(ilogb(b));     \
    SEE_REAL(sqrt(a)), SEE_REAL(floor(a)), SEE_REAL(ceil(a)), SEE_REAL(trunc(b));                  \
    SEE_REAL(round(b)), SEE_REAL(fmin(a + 1, b)), SEE_REAL(fmax(b, a + 1));                        \
    SEE_REAL(copysign(b, a)), SEE_REAL(sin(a)), SEE_REAL(pow(b, (type)3)), SEE_REAL(fmod(a, b));   \
    SEE_REAL(fma(a, b, a)), SEE_REAL(ldexp(a, in[2] & 7)), SEE_REAL(atan2(a, a + 1));              \
    SEE_REAL(frexp(a, &exponent)), SEE(exponent);                                                  \
    SEE_REAL(_Generic(a, float: modff, double: modf, default: modfl)(a, &whole)), SEE_REAL(whole); \
  } while (0)

typedef struct {
  float x, y, z;
} point;

static point scaled(point p, float by) { return (point){p.x * by, p.y * by, p.z * by}; }

static float _Complex mirrored(float _Complex z) { return ~z + 1; }

typedef int four __attribute__((vector_size(16)));
typedef float four_reals __attribute__((vector_size(16)));
typedef short eight __attribute__((vector_size(16)));

static void vectors(const long *in) {
  four a = {in[0] & 255, in[1] >> 40, 3, 4}, b = a * 3 + (four){1, 2, 3, 4};
  b[in[2] & 3] = 9;
  four mixed = __builtin_shufflevector(a, b, 7, 0, 5, 2) ^ (a < b);
  four_reals halves = __builtin_convertvector(mixed, four_reals) / 2;
  for (int i = 0; i < 4; i++) SEE(mixed[i]), SEE_REAL(halves[i]), SEE(((eight)mixed)[2 * i + 1]);
}

static void text(const long *in) {
  char buffer[64], *end;
  SEE(snprintf(buffer, sizeof buffer, "%.9g|%Le", (double)in[0] / 3, (long double)in[1]));
  for (char *at = buffer; *at; at++) SEE(*at);
  SEE_REAL(strtod(buffer, &end)), SEE(end - buffer), SEE_REAL(strtof(end + 1, NULL));
}

void run(const long *in) {
  REALS(float);
  REALS(double);
  REALS(long double);
  point p = scaled((point){in[0], in[1], 0.5f}, 3);
  SEE_REAL(p.x), SEE_REAL(p.y), SEE_REAL(p.z);
  float _Complex z = mirrored(__builtin_complex(p.x, p.y));
  SEE_REAL(__real__ z), SEE_REAL(__imag__ z);
  union {
    long whole;
    double real;
    float halves[2];
  } pun = {in[3]};
  SEE_REAL(pun.real), SEE_REAL(pun.halves[1]);
  pun.halves[0] = 2.5f * (short)in[0];
  SEE(pun.whole), SEE_REAL((__int128)in[0] * in[1]), SEE((__int128)(in[0] * 1e9) >> 40);
  vectors(in);
  text(in);
}
