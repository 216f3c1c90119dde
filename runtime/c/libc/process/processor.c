/* The processor that a program sees, whichever it runs on. See assembly/processor.h. */
#include "../libc.h"

/* As __builtin_cpu_is and __builtin_cpu_supports number them. */
enum { INTEL = 1, CORE_I7 = 3, NEHALEM = 1, UP_TO_SSE4_2 = 0x1ff };

unsigned __cpu_model[4] = {INTEL, CORE_I7, NEHALEM, UP_TO_SSE4_2};
/* The levels "x86-64" and "x86-64-v2". */
unsigned __cpu_features2[3] = {0, 1U << 31, 1};

int __cpu_indicator_init(void) {
  __pw_note_assumption("the processor has SSE4.2 and POPCNT, and no AVX, BMI, AES or PCLMUL");
  return 0;
}

/* The results are in the order of their registers' numbers: eax, ecx, edx and ebx. */
unsigned __pw_cpuid(unsigned leaf, unsigned number) {
  static const unsigned vendor[] = {7, 0x6c65746e, 0x49656e69, 0x756e6547}; /* "GenuineIntel" */
  static const unsigned features[] = {0x106a5, 0x00982201, 0x078bfbff, 0x00010800};
  static const unsigned last_extended[] = {0x80000001, 0, 0, 0};
  static const unsigned extended_features[] = {0, 1, 0x28100800, 0};
  __cpu_indicator_init();
  if (leaf == 0) return vendor[number];
  if (leaf == 1) return features[number];
  if (leaf == 0x80000000) return last_extended[number];
  return leaf == 0x80000001 ? extended_features[number] : 0;
}

/* The system saves the registers of x87 and SSE. */
uint64_t __pw_xgetbv(void) {
  __cpu_indicator_init();
  return 3;
}

uint64_t __pw_timestamp(void) {
  static uint64_t ticks;
  __pw_note_assumption("rdtsc gives 1000, and 1000 more at each reading");
  return ticks += 1000;
}

/* Castagnoli's checksum of the low bits. It has no branch, so that it is one formula. */
uint32_t __pw_crc32(uint32_t sum, uint64_t value, unsigned width) {
  for (; width; width--, value >>= 1)
    sum = sum >> 1 ^ (0x82f63b78 & -((sum ^ (uint32_t)value) & 1));
  return sum;
}
