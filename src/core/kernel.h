/*
 * Hot loops are written once, as plain C that the compiler vectorises, and
 * compiled twice. Contraction is off, so both copies give the same bits.
 */
#ifndef DUSK_KERNEL_H
#define DUSK_KERNEL_H

typedef enum { ISA_BASELINE, ISA_AVX2 } isa_level;

#ifdef __GNUC__
#define INLINE static inline __attribute__((always_inline))
#else
#define INLINE static inline
#endif

/* Goes before a loop whose steps do not depend on one another. */
#if defined(__clang__)
#pragma clang diagnostic ignored "-Wpass-failed" /* sanitizers keep loops from vectorising */
#define VECTORISE _Pragma("clang loop vectorize(assume_safety)")
#elif defined(__GNUC__)
#define VECTORISE _Pragma("GCC ivdep")
#else
#define VECTORISE
#endif

/* The same, for a loop so short that it would be unrolled before it could be vectorised. */
#if defined(__GNUC__) && !defined(__clang__)
#define ONE_VECTOR _Pragma("GCC ivdep") _Pragma("GCC unroll 1")
#else
#define ONE_VECTOR VECTORISE
#endif

#define KERNEL_UNWRAP(...) __VA_ARGS__

/*
 * KERNEL(name, (parameters), (arguments)) { body } defines
 * `static void name(isa_level isa, parameters)`. What the body calls should be INLINE.
 */
#ifdef HAVE_AVX2_DISPATCH

#define KERNEL(name, parameters, arguments)                                                        \
    INLINE void name##_body parameters;                                                            \
    __attribute__((target("avx2,bmi,bmi2"))) static void name##_avx2 parameters                    \
    {                                                                                              \
        name##_body arguments;                                                                     \
    }                                                                                              \
    __attribute__((noinline)) static void name##_baseline parameters                               \
    {                                                                                              \
        name##_body arguments;                                                                     \
    }                                                                                              \
    static void name(isa_level isa, KERNEL_UNWRAP parameters)                                      \
    {                                                                                              \
        (isa == ISA_AVX2 ? name##_avx2 : name##_baseline)(KERNEL_UNWRAP arguments);                \
    }                                                                                              \
    INLINE void name##_body parameters

static inline isa_level best_isa(void)
{
    const bool bit_tricks = __builtin_cpu_supports("bmi") && __builtin_cpu_supports("bmi2");
    return __builtin_cpu_supports("avx2") && bit_tricks ? ISA_AVX2 : ISA_BASELINE;
}

#else

#define KERNEL(name, parameters, arguments)                                                        \
    INLINE void name##_body parameters;                                                            \
    static void name(isa_level isa, KERNEL_UNWRAP parameters)                                      \
    {                                                                                              \
        (void)isa;                                                                                 \
        name##_body arguments;                                                                     \
    }                                                                                              \
    INLINE void name##_body parameters

static inline isa_level best_isa(void)
{
    return ISA_BASELINE;
}

#endif

#endif
