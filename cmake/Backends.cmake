# The instruction sets that the arithmetic is compiled for. algos/curve/dispatch.cpp checks the same ones at
# run time.
set(ECBENCH_BINARY_BACKENDS portable)
set(ECBENCH_PRIME_BACKENDS portable)
if(CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64")
    list(APPEND ECBENCH_BINARY_BACKENDS pclmul_sse pclmul_avx2 pclmul_avx512 vpclmul_avx512)
    list(APPEND ECBENCH_PRIME_BACKENDS adx)
endif()

# Vector loads of limbs that were just stored a word at a time would stall.
set(ECBENCH_FLAGS_adx -madx -mbmi2 -fno-tree-vectorize)
set(ECBENCH_FLAGS_pclmul_sse -mpclmul -msse4.1)
set(ECBENCH_FLAGS_pclmul_avx2 -mpclmul -mavx2 -mbmi2 -mtune=skylake)
# AVX-512 is wanted for its three-input XOR and its 32 registers. With generic tuning GCC also copies structs
# through 512-bit registers, and one such copy lowers the clock of a Skylake server by a quarter.
set(ECBENCH_FLAGS_pclmul_avx512 -mpclmul -mavx512vl -mavx512bw -mbmi2 -mtune=skylake-avx512)
set(ECBENCH_FLAGS_vpclmul_avx512 -mpclmul -mvpclmulqdq -mavx512vl -mavx512bw -mbmi2 -mtune=icelake-server)

# Compiles the sources for one backend, into the namespace of its name.
function(add_backend_objects target backend)
    add_library(${target} OBJECT ${ARGN})
    target_compile_definitions(${target} PRIVATE ECBENCH_BACKEND=${backend})
    target_compile_options(${target} PRIVATE ${ECBENCH_FLAGS_${backend}})
    # Optimised in every build type: otherwise the standard library's inline functions would be emitted here,
    # and the linker might give these copies to everyone. tests/isolation.py checks that none is.
    target_compile_options(${target} PRIVATE -O2)
    if(ECBENCH_SANITIZE)
        # These checks take the address of every temporary in the unrolled kernels, which then take ten times as
        # long to compile. Memory errors, array bounds, shifts and overflow are still checked.
        target_compile_options(${target} PRIVATE -g0 -fno-sanitize-address-use-after-scope
            -fno-sanitize=null,alignment,pointer-overflow,object-size,vptr,returns-nonnull-attribute,nonnull-attribute)
    endif()
endfunction()
