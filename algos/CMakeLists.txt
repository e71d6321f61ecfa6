add_library(ecbench_algos STATIC
    counting/counting.cpp
    curve/built_in_curves.cpp
    curve/curve.cpp
    curve/dispatch.cpp
    curve/group.cpp
    curve/lane_dispatch.cpp
    field/binary/any_field.cpp
    field/prime/safegcd.cpp
    modular/barrett.cpp
    modular/classic.cpp
    modular/dispatch.cpp
    modular/division.cpp
    modular/modulus.cpp
    modular/montgomery.cpp
    modular/montgomery_ring.cpp
    modular/options.cpp
    modular/power.cpp
    modular/ring_engine.cpp
    multiplier.cpp
    option.cpp
    parts/algorithms.cpp
    parts/part.cpp
    peers/crypto_mb.cpp
    peers/crypto_mb_curves.cpp
    peers/gmp.cpp
    peers/gmp_modular.cpp
    peers/ntl.cpp
    peers/ntl_modular.cpp
    peers/openssl.cpp
    processor.cpp
    reference/binary.cpp
    reference/curve_check.cpp
    reference/modular.cpp
    reference/parts.cpp
    reference/prime.cpp
    reference/problems.cpp
    reference/reference.cpp
    rns/bases.cpp
    rns/constants.cpp
    rns/plan.cpp
    scalar/batch_window.cpp
    scalar/double_and_add.cpp
    scalar/halve_and_add.cpp
    scalar/ladder.cpp
    scalar/lane_jacobian.cpp
    scalar/lane_ladder.cpp
    scalar/left_to_right.cpp
    scalar/odd_windows.cpp
    scalar/recoder.cpp
    scalar/recoding.cpp
    scalar/right_to_left.cpp
)
target_link_libraries(ecbench_algos PUBLIC GMP NTL Threads::Threads)
if(OpenSSL_FOUND)
    target_sources(ecbench_algos PRIVATE peers/openssl_modular.cpp)
    target_link_libraries(ecbench_algos PUBLIC OpenSSL::Crypto)
    target_compile_definitions(ecbench_algos PUBLIC ECBENCH_HAVE_OPENSSL)
endif()
if(CRYPTO_MB_LIBRARY AND CRYPTO_MB_INCLUDE_DIR)
    target_link_libraries(ecbench_algos PUBLIC ${CRYPTO_MB_LIBRARY} OpenSSL::Crypto)
    target_include_directories(ecbench_algos SYSTEM PRIVATE ${CRYPTO_MB_INCLUDE_DIR})
    target_compile_definitions(ecbench_algos PRIVATE ECBENCH_HAVE_CRYPTO_MB)
endif()

add_backends(binary curve/binary/backend.cpp ${ECBENCH_BINARY_BACKENDS})
add_backends(prime curve/prime/backend.cpp ${ECBENCH_WORD_BACKENDS})
add_backends(octet curve/prime/lane_backend.cpp ${ECBENCH_PRIME_LANE_BACKENDS})
add_backends(quad curve/binary/lane_backend.cpp ${ECBENCH_BINARY_LANE_BACKENDS})
add_backends(anybinary curve/binary/any_backend.cpp ${ECBENCH_ANY_BINARY_BACKENDS})
add_backends(anyprime curve/prime/any_backend.cpp ${ECBENCH_WORD_BACKENDS})
add_backends(anyoctet curve/prime/any_lane_backend.cpp ${ECBENCH_PRIME_LANE_BACKENDS})
add_backends(anyquad curve/binary/any_lane_backend.cpp ${ECBENCH_BINARY_LANE_BACKENDS})
add_backends(word modular/kernels/word_backend.cpp ${ECBENCH_WORD_BACKENDS})
add_backends(lane modular/kernels/lane_backend.cpp ${ECBENCH_LANE_BACKENDS})
