/* The intrinsics of SSE and AVX2, and vectors in general. */
#include "see.h"

#include <immintrin.h>

#define AVX2 __attribute__((target("avx2")))
#define SEE_128(value) see_128((__m128i)(value))
#define SEE_256(value) see_256((__m256i)(value))

static void see_128(__m128i value) { SEE(value[0]), SEE(value[1]); }
AVX2 static void see_256(__m256i value) {
  for (int i = 0; i < 4; i++) SEE(value[i]);
}

/* The wider form has the narrower in each half. */
#define BOTH(name) SEE_128(_mm_##name(a, b)), SEE_256(_mm256_##name(wide, other))
#define NARROW(name) SEE_128(_mm_##name(a, b))

AVX2 static void integers(__m128i a, __m128i b) {
  __m256i wide = _mm256_set_m128i(b, a), other = _mm256_set_m128i(a ^ b, b);
  BOTH(packs_epi16), BOTH(packus_epi32), BOTH(shuffle_epi8), BOTH(hadds_epi16), BOTH(hsub_epi32);
  NARROW(packs_epi32), NARROW(packus_epi16), NARROW(avg_epu8), NARROW(avg_epu16);
  NARROW(mulhi_epi16), NARROW(mulhi_epu16), NARROW(mulhrs_epi16), NARROW(mul_epu32);
  NARROW(madd_epi16), NARROW(maddubs_epi16), NARROW(sad_epu8), NARROW(sign_epi8);
  NARROW(adds_epi8), NARROW(subs_epu8), NARROW(min_epu8), NARROW(cmpgt_epi8);
  NARROW(unpackhi_epi8), NARROW(sll_epi16), NARROW(sra_epi32), NARROW(srlv_epi32);
  __m128i count = b & _mm_set_epi64x(0, 31);
  SEE_128(_mm_srl_epi16(a, count)), SEE_128(_mm_sll_epi64(a, count));
  SEE_128(_mm_srai_epi16(a, (int)b[0] & 31)), SEE_128(_mm_srli_epi64(a, 9));
  SEE_128(_mm_slli_epi32(a, 40)), SEE_128(_mm_alignr_epi8(a, b, 5));
  SEE_128(_mm_minpos_epu16(a)), SEE_128(_mm_blendv_epi8(a, b, a ^ b));
  SEE_128(_mm_lddqu_si128(&a)), SEE_256(_mm256_permutevar8x32_epi32(wide, other));
  SEE(_mm_movemask_epi8(_mm_cmpeq_epi8(a, b))), SEE(_mm256_movemask_epi8(wide));
  SEE(_mm_movemask_ps((__m128)a)), SEE(_mm_movemask_pd((__m128d)b));
  SEE(_mm_testz_si128(a, b)), SEE(_mm_testc_si128(a, b)), SEE(_mm_testnzc_si128(a, b));
  SEE(_mm_crc32_u8((unsigned)a[0], (char)b[0])), SEE(_mm_crc32_u64(a[0], b[1]));
  _mm_pause(), _mm_mfence();
}

#define STRINGS(mode)                                                                              \
  SEE(_mm_cmpistri(a, b, mode)), SEE_128(_mm_cmpestrm(a, first, b, second, mode))

AVX2 static void strings(__m128i a, __m128i b, int first, int second) {
  STRINGS(0x00), STRINGS(0x46), STRINGS(0x18), STRINGS(0x3c), STRINGS(0x75);
  SEE(_mm_cmpistra(a, b, 9)), SEE(_mm_cmpistrc(a, b, 9)), SEE(_mm_cmpistro(a, b, 9));
  SEE(_mm_cmpestrs(a, first, b, second, 9)), SEE(_mm_cmpestrz(a, first, b, second, 9));
}

AVX2 static void floats(__m128 a, __m128 b) {
  __m128d wide = _mm_cvtps_pd(a);
  SEE_128(_mm_min_ps(a, b)), SEE_128(_mm_max_ss(a, b)), SEE_128(_mm_cmpnle_ss(a, b));
  SEE_128(_mm_sqrt_ps(a * a)), SEE_128(_mm_floor_ps(a)), SEE_128(_mm_round_ss(a, b, 0));
  SEE_128(_mm_cvtps_epi32(a)), SEE_128(_mm_cvttpd_epi32(wide)), SEE(_mm_cvtsd_si64(wide));
  SEE_128(_mm_cvtpd_ps(wide)), SEE_128(_mm_cvtsd_ss(b, wide)), SEE(_mm_comilt_ss(a, b));
  SEE_128(_mm_blendv_ps(a, b, a - b));
}

void run(const long *in) {
  __m128i a = _mm_loadu_si128((const __m128i *)in), b = _mm_set_epi64x(in[2], in[3]);
  __m128i few = _mm_set1_epi8((char)0x83), text = a * 0x9e3779b97f4a7c15 + b;
  integers(a, b);
  strings(a & few, text & few, (int)in[1] % 20, (int)in[2] % 20);
  strings(text >> 16, text, 3, 16);
  floats(_mm_cvtepi32_ps(a) / 8, _mm_cvtepi32_ps(b) / 4);
}
