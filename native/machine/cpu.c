#include "machine/cpu.h"

#if defined(__x86_64__)
#include <cpuid.h>

static bool has_features(unsigned wanted) {
    unsigned eax, ebx, ecx, edx;
    return __get_cpuid_count(7, 0, &eax, &ebx, &ecx, &edx) && (ebx & wanted) == wanted;
}

/* The built-in also asks whether the operating system saves the 512-bit registers. */
bool cpu_has_ifma(void) {
    return has_features(bit_AVX512IFMA | bit_AVX512DQ | bit_AVX512VL) && __builtin_cpu_supports("avx512f");
}

bool cpu_has_sha(void) {
    return has_features(bit_SHA);
}
#else
bool cpu_has_ifma(void) {
    return false;
}
bool cpu_has_sha(void) {
    return false;
}
#endif
