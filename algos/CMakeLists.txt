add_library(ecbench_algos STATIC
    counting/counting.cpp
    curve/curve.cpp
    curve/dispatch.cpp
    curve/group.cpp
    field/prime/safegcd.cpp
    multiplier.cpp
    option.cpp
    parts/algorithms.cpp
    parts/part.cpp
    peers/gmp.cpp
    peers/ntl.cpp
    peers/openssl.cpp
    processor.cpp
    reference/binary.cpp
    reference/parts.cpp
    reference/prime.cpp
    reference/problems.cpp
    reference/reference.cpp
    scalar/double_and_add.cpp
    scalar/halve_and_add.cpp
    scalar/ladder.cpp
    scalar/left_to_right.cpp
    scalar/recoder.cpp
    scalar/recoding.cpp
    scalar/right_to_left.cpp
)
target_link_libraries(ecbench_algos PUBLIC GMP NTL Threads::Threads)
if(OpenSSL_FOUND)
    target_link_libraries(ecbench_algos PUBLIC OpenSSL::Crypto)
    target_compile_definitions(ecbench_algos PUBLIC ECBENCH_HAVE_OPENSSL)
endif()

foreach(backend IN LISTS ECBENCH_BINARY_BACKENDS)
    add_backend_objects(binary_${backend} ${backend} curve/binary/backend.cpp)
    target_sources(ecbench_algos PRIVATE $<TARGET_OBJECTS:binary_${backend}>)
endforeach()
foreach(backend IN LISTS ECBENCH_PRIME_BACKENDS)
    add_backend_objects(prime_${backend} ${backend} curve/prime/backend.cpp)
    target_sources(ecbench_algos PRIVATE $<TARGET_OBJECTS:prime_${backend}>)
endforeach()
