#pragma once

// Bundles cost nothing only when their plumbing is inlined and falls apart into registers, which is
// more than compilers do unasked. Unoptimised builds are left alone, for their speed and debuggers.

#if defined(__GNUC__) && defined(__OPTIMIZE__)
#define PLENUM_INLINE __attribute__((always_inline))
#define PLENUM_COLD __attribute__((cold, noinline))
#else
#define PLENUM_INLINE
#define PLENUM_COLD
#endif
