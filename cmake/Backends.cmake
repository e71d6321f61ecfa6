# The instruction sets that the arithmetic is compiled for. The dispatch files in algos/ check the same ones at
# run time.
set(ECBENCH_BINARY_BACKENDS portable)
set(ECBENCH_ANY_BINARY_BACKENDS portable)
set(ECBENCH_WORD_BACKENDS portable)
set(ECBENCH_LANE_BACKENDS portable)
set(ECBENCH_PRIME_LANE_BACKENDS portable)
set(ECBENCH_BINARY_LANE_BACKENDS portable)
if(CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64")
    list(APPEND ECBENCH_BINARY_BACKENDS pclmul_sse pclmul_avx2 pclmul_avx512 vpclmul_avx512)
    list(APPEND ECBENCH_ANY_BINARY_BACKENDS pclmul_sse)
    list(APPEND ECBENCH_WORD_BACKENDS adx)
    list(APPEND ECBENCH_LANE_BACKENDS sse41 avx2 ifma)
    list(APPEND ECBENCH_PRIME_LANE_BACKENDS avx2 ifma)
    list(APPEND ECBENCH_BINARY_LANE_BACKENDS pclmul_sse vpclmul_avx512)
elseif(CMAKE_SYSTEM_PROCESSOR MATCHES "aarch64|arm64")
    list(APPEND ECBENCH_BINARY_BACKENDS pmull)
    list(APPEND ECBENCH_ANY_BINARY_BACKENDS pmull)
    list(APPEND ECBENCH_LANE_BACKENDS neon)
    list(APPEND ECBENCH_PRIME_LANE_BACKENDS neon)
    list(APPEND ECBENCH_BINARY_LANE_BACKENDS pmull)
endif()

# Its 512-bit vectors cross no boundary between files, so how they would be passed does not matter.
set(ECBENCH_FLAGS_portable -Wno-psabi)
# Vector loads of limbs that were just stored a word at a time would stall.
set(ECBENCH_FLAGS_adx -madx -mbmi2 -fno-tree-vectorize)
set(ECBENCH_FLAGS_pclmul_sse -mpclmul -msse4.1)
set(ECBENCH_FLAGS_pclmul_avx2 -mpclmul -mavx2 -mbmi2 -mtune=skylake)
# AVX-512 is wanted for its three-input XOR and its 32 registers. With generic tuning GCC also copies structs
# through 512-bit registers, and one such copy lowers the clock of a Skylake server by a quarter.
set(ECBENCH_FLAGS_pclmul_avx512 -mpclmul -mavx512vl -mavx512bw -mbmi2 -mtune=skylake-avx512)
set(ECBENCH_FLAGS_vpclmul_avx512 -mpclmul -mvpclmulqdq -mavx512vl -mavx512bw -mbmi2 -mtune=icelake-server)
set(ECBENCH_FLAGS_pmull -march=armv8-a+crypto -DECBENCH_USE_PMULL)
set(ECBENCH_FLAGS_sse41 -msse4.1 -DECBENCH_USE_SSE41)
set(ECBENCH_FLAGS_avx2 -mavx2 -mtune=skylake -DECBENCH_USE_AVX2)
set(ECBENCH_FLAGS_ifma -mavx512ifma -mavx512vl -mavx512dq -mtune=icelake-server -DECBENCH_USE_IFMA)
set(ECBENCH_FLAGS_neon -DECBENCH_USE_NEON)

# Compiles the sources for one backend, into the namespace of its name.
function(add_backend_objects target backend)
    add_library(${target} OBJECT ${ARGN})
    target_compile_definitions(${target} PRIVATE ECBENCH_BACKEND=${backend})
    target_compile_options(${target} PRIVATE ${ECBENCH_FLAGS_${backend}})
    # Optimised in every build type: otherwise the standard library's inline functions would be emitted here,
    # and the linker might give these copies to everyone. tests/isolation.py checks that none is.
    target_compile_options(${target} PRIVATE -O2)
    if(ECBENCH_SANITIZE MATCHES fuzzer)
        target_compile_options(${target} PRIVATE -g0 -fno-sanitize=all)  # No parser is here.
    elseif(ECBENCH_SANITIZE)
        # These checks take the address of every temporary in the unrolled kernels, which then take ten times as
        # long to compile. Memory errors, array bounds, shifts and overflow are still checked.
        target_compile_options(${target} PRIVATE -g0 -fno-sanitize-address-use-after-scope
            -fno-sanitize=null,alignment,pointer-overflow,object-size,vptr,returns-nonnull-attribute,nonnull-attribute)
    endif()
endfunction()

# Adds a build of `source` for each of the backends to the library. Its target is KIND_BACKEND.
function(add_backends kind source)
    foreach(backend IN LISTS ARGN)
        add_backend_objects(${kind}_${backend} ${backend} ${source})
        target_sources(ecbench_algos PRIVATE $<TARGET_OBJECTS:${kind}_${backend}>)
        if(NOT backend STREQUAL portable)
            set_property(GLOBAL APPEND PROPERTY ECBENCH_WIDER_OBJECTS $<TARGET_OBJECTS:${kind}_${backend}>)
        endif()
    endforeach()
endfunction()
