// Three operations on blocks, for each width of vector:
//
//   Or(a, b, lane, bits, out)   out = a | b, and `bits` in that lane too
//   Put(value, lane, block)     sets one lane
//   Differing(a, b)             a bit for each lane in which they differ

#ifndef HLOFUZZ_NATIVE_BLOCK_VECTORS_H_
#define HLOFUZZ_NATIVE_BLOCK_VECTORS_H_

#include "native/shared_bit_rows.h"

#ifdef __x86_64__
#include <immintrin.h>
#endif

namespace hlofuzz::native {

struct PortableVectors {
  static void Or(const Block& a, const Block& b, int lane, uint32_t bits,
                 Block& out) {
    for (int i = 0; i < Block::kLanes; ++i)
      out.lanes[i] = a.lanes[i] | b.lanes[i];
    out.lanes[lane] |= bits;
  }
  static void Put(uint32_t value, int lane, Block& block) {
    block.lanes[lane] = value;
  }
  static uint32_t Differing(const Block& a, const Block& b) {
    uint32_t mask = 0;
    for (int i = 0; i < Block::kLanes; ++i)
      mask |= uint32_t{a.lanes[i] != b.lanes[i]} << i;
    return mask;
  }
};

#ifdef __x86_64__
#define HLOFUZZ_AVX2 [[gnu::target("avx2")]]
#define HLOFUZZ_AVX512 [[gnu::target("avx512f")]]

inline int WidestVectorBits() {
  if (__builtin_cpu_supports("avx512f")) return 512;
  return __builtin_cpu_supports("avx2") ? 256 : 128;
}

// NOLINTBEGIN(portability-simd-intrinsics): std::simd is chosen when compiling.
struct Avx2Vectors {
  HLOFUZZ_AVX2 static void Or(const Block& a, const Block& b, int lane,
                              uint32_t bits, Block& out) {
    for (int half = 0; half < 2; ++half) {
      Halves(out)[half] = Halves(a)[half] | Halves(b)[half] |
                          (Only(lane, half) & _mm256_set1_epi32(bits));
    }
  }
  HLOFUZZ_AVX2 static void Put(uint32_t value, int lane, Block& block) {
    for (int half = 0; half < 2; ++half) {
      Halves(block)[half] = _mm256_blendv_epi8(
          Halves(block)[half], _mm256_set1_epi32(value), Only(lane, half));
    }
  }
  HLOFUZZ_AVX2 static uint32_t Differing(const Block& a, const Block& b) {
    uint32_t equal = 0;
    for (int half = 0; half < 2; ++half) {
      const __m256i lanes =
          _mm256_cmpeq_epi32(Halves(a)[half], Halves(b)[half]);
      equal |= _mm256_movemask_ps(_mm256_castsi256_ps(lanes)) << 8 * half;
    }
    return equal ^ 0xffff;
  }

 private:
  static __m256i* Halves(Block& block) {
    return reinterpret_cast<__m256i*>(&block);
  }
  static const __m256i* Halves(const Block& block) {
    return reinterpret_cast<const __m256i*>(&block);
  }
  HLOFUZZ_AVX2 static __m256i Only(int lane, int half) {
    return _mm256_cmpeq_epi32(_mm256_setr_epi32(0, 1, 2, 3, 4, 5, 6, 7),
                              _mm256_set1_epi32(lane - 8 * half));
  }
};

struct Avx512Vectors {
  HLOFUZZ_AVX512 static void Or(const Block& a, const Block& b, int lane,
                                uint32_t bits, Block& out) {
    _mm512_store_si512(&out, _mm512_load_si512(&a) | _mm512_load_si512(&b) |
                                 _mm512_maskz_set1_epi32(1 << lane, bits));
  }
  HLOFUZZ_AVX512 static void Put(uint32_t value, int lane, Block& block) {
    _mm512_store_si512(&block, _mm512_mask_set1_epi32(_mm512_load_si512(&block),
                                                      1 << lane, value));
  }
  HLOFUZZ_AVX512 static uint32_t Differing(const Block& a, const Block& b) {
    return _mm512_cmpneq_epi32_mask(_mm512_load_si512(&a),
                                    _mm512_load_si512(&b));
  }
};
// NOLINTEND(portability-simd-intrinsics)
#endif

}  // namespace hlofuzz::native

#endif  // HLOFUZZ_NATIVE_BLOCK_VECTORS_H_
