# The one table of instruction sets, and the families of code that are compiled for them. It is also written to
# instruction_sets.hpp, from which algos/isa/resolver.hpp chooses at run time.
set(isa_names "")
set(isa_header "")

# NAME is the namespace of its code. ISA and ENCODING are its values of those options. NEEDS lists processor
# features, which on x86-64 are compiler flags too. VECTOR gives its 64-bit lanes, and the bits of each factor that
# its vector multiplier reads.
macro(instruction_set name)
    cmake_parse_arguments(row "" "ISA;ENCODING;ON" "NEEDS;VECTOR;FLAGS" ${ARGN})
    if(NOT row_ISA IN_LIST isa_names)
        list(APPEND isa_names ${row_ISA})
    endif()
    list(FIND isa_names ${row_ISA} value)
    set(encoding std::nullopt)
    if(row_ENCODING)
        set(encoding Encoding::${row_ENCODING})
    endif()
    list(JOIN row_NEEDS "\", \"" needs)
    string(COMPARE EQUAL "${row_ON}" aarch64 arm)
    string(APPEND isa_header "namespace ${name} { inline constexpr InstructionSet kSet"
        "{{\"${row_ISA}\", ${value}}, ${encoding}, {\"${needs}\"}, ${arm}}; }\n")
    if(row_ON STREQUAL x86_64)
        list(TRANSFORM row_NEEDS PREPEND -m)
        list(APPEND row_FLAGS ${row_NEEDS})
    endif()
    if(row_VECTOR)
        list(POP_FRONT row_VECTOR lanes bits)
        list(APPEND row_FLAGS -DECBENCH_LANES=${lanes} -DECBENCH_FACTOR_BITS=${bits})
    endif()
    set(ECBENCH_FLAGS_${name} ${row_FLAGS})
    if(NOT row_ON OR row_ON STREQUAL CMAKE_SYSTEM_PROCESSOR)
        list(APPEND ECBENCH_NATIVE_SETS ${name})
    endif()
endmacro()

# Its 512-bit vectors cross no boundary between files, so how they would be passed does not matter.
instruction_set(portable ISA portable VECTOR 8 52 FLAGS -Wno-psabi)
# Vector loads of limbs that were just stored a word at a time would stall.
instruction_set(adx ISA adx ON x86_64 NEEDS adx bmi2 FLAGS -fno-tree-vectorize -Wno-psabi)
instruction_set(sse41 ISA sse4.1 ON x86_64 NEEDS sse4.1 VECTOR 2 32 FLAGS -DECBENCH_USE_SSE41)
instruction_set(avx2 ISA avx2 ON x86_64 NEEDS avx2 VECTOR 4 32 FLAGS -mtune=skylake -DECBENCH_USE_AVX2)
instruction_set(ifma ISA avx512-ifma ON x86_64 NEEDS avx512ifma avx512vl avx512dq VECTOR 8 52
    FLAGS -mtune=icelake-server -DECBENCH_USE_IFMA)
instruction_set(pclmul_sse ISA pclmul ENCODING kSse ON x86_64 NEEDS pclmul sse4.1)
instruction_set(pclmul_avx2 ISA pclmul ENCODING kAvx2 ON x86_64 NEEDS pclmul avx2 bmi2 FLAGS -mtune=skylake)
# AVX-512 is wanted for its three-input XOR and its 32 registers. With generic tuning GCC also copies structs
# through 512-bit registers, and one such copy lowers the clock of a Skylake server by a quarter.
instruction_set(pclmul_avx512 ISA pclmul ENCODING kAvx512 ON x86_64 NEEDS pclmul avx512vl avx512bw bmi2
    FLAGS -mtune=skylake-avx512)
# Tuned for Skylake, GCC would copy structs in halves of 128 bits, and each whole load after that would stall.
instruction_set(vpclmul_avx2 ISA vpclmul ENCODING kAvx2 ON x86_64 NEEDS vpclmulqdq pclmul avx2 bmi2
    FLAGS -mtune=icelake-server)
instruction_set(vpclmul_avx512 ISA vpclmul ENCODING kAvx512 ON x86_64 NEEDS vpclmulqdq pclmul avx512vl avx512bw bmi2
    FLAGS -mtune=icelake-server)
instruction_set(neon ISA neon ON aarch64 NEEDS neon VECTOR 2 32 FLAGS -DECBENCH_USE_NEON)
instruction_set(pmull ISA pmull ON aarch64 NEEDS pmull FLAGS -march=armv8-a+crypto -DECBENCH_USE_PMULL)

# algos/backends/NAME.cpp is compiled for each of the sets, slowest first, and exports a TYPE. Families of one
# UNIT have templates in common, and are compiled together.
macro(family name type unit)
    set(builds "")
    foreach(set IN ITEMS ${ARGN})
        set(code nullptr)
        if(set IN_LIST ECBENCH_NATIVE_SETS AND (NOT ECBENCH_SETS OR set IN_LIST ECBENCH_SETS))
            set(code &${set}::${name})
            string(APPEND isa_header "namespace ${set} { extern const ${type} ${name}; }\n")
            list(APPEND ECBENCH_BUILDS ${name}.${set})
            list(APPEND ECBENCH_UNITS ${unit}.${set})
            list(APPEND ECBENCH_SOURCES_${unit}.${set} backends/${name}.cpp)
        endif()
        string(APPEND builds "Build{&${set}::kSet, ${code}}, ")
    endforeach()
    string(APPEND isa_header "namespace family { inline constexpr std::array ${name}_builds{${builds}};\n"
        "inline constexpr Family<${type}> ${name}{${name}_builds}; }\n")
endmacro()

family(binary CurveCode binary portable pclmul_sse pclmul_avx2 pclmul_avx512 vpclmul_avx2 vpclmul_avx512 pmull)
family(prime CurveCode words portable adx)
family(generic_binary CurveCode binary portable pclmul_sse pmull)
family(binary_lanes LaneCode binary portable pclmul_sse pclmul_avx2 pclmul_avx512 vpclmul_avx2 vpclmul_avx512
    pmull)
family(prime_lanes LaneCode lanes portable avx2 ifma neon)
family(prime_lane_ladder LaneCode lanes portable avx2 ifma)
family(word_kernels WordKernels words portable adx)
family(lane_kernels LaneKernels lanes portable sse41 avx2 neon ifma)
family(narrow_kernels NarrowKernels lanes portable sse41 avx2 neon)

file(CONFIGURE OUTPUT ${PROJECT_BINARY_DIR}/generated/instruction_sets.hpp @ONLY CONTENT [[
#pragma once
#include "algos/backends/code.hpp"
#include "algos/isa/resolver.hpp"
namespace ecbench {
@isa_header@}
]])

# Compiles the sources for one instruction set, into the namespace of its name.
function(add_backend_objects target set)
    add_library(${target} OBJECT ${ARGN})
    target_compile_definitions(${target} PRIVATE ECBENCH_BACKEND=${set})
    # Optimised in every build type: otherwise the standard library's inline functions would be emitted here,
    # and the linker might give these copies to everyone. tests/isolation.py checks that none is.
    target_compile_options(${target} PRIVATE ${ECBENCH_FLAGS_${set}} -O2 -fno-exceptions)
    set_target_properties(${target} PROPERTIES UNITY_BUILD ON)
    if(ECBENCH_SANITIZE MATCHES fuzzer)
        target_compile_options(${target} PRIVATE -g0 -fno-sanitize=all)  # No parser is here.
    elseif(ECBENCH_SANITIZE)
        # These checks take the address of every temporary in the unrolled kernels, which then take ten times as
        # long to compile. Memory errors, array bounds, shifts and overflow are still checked.
        target_compile_options(${target} PRIVATE -g0 -fno-sanitize-address-use-after-scope
            -fno-sanitize=null,alignment,pointer-overflow,object-size,vptr,returns-nonnull-attribute,nonnull-attribute)
    endif()
endfunction()
