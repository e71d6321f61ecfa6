cmake_minimum_required(VERSION 3.21)
project(ecbench VERSION 0.1.0 LANGUAGES CXX)

option(ECBENCH_TESTS "Build the tests" OFF)
option(ECBENCH_WERROR "Treat warnings as errors" OFF)
option(ECBENCH_CUDA "Use the CUDA Toolkit, if it is installed" ON)
option(ECBENCH_OPENCL "Use OpenCL's headers, if they are installed" ON)
set(ECBENCH_SANITIZE "" CACHE STRING "Sanitizers, as for -fsanitize=; also asserts the bounds of field elements")

if(NOT CMAKE_BUILD_TYPE)
    set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()
# -O3 takes longer to build, and the kernels unroll their own loops.
string(REPLACE "-O3" "-O2" CMAKE_CXX_FLAGS_RELEASE "${CMAKE_CXX_FLAGS_RELEASE}")
string(TOUPPER ${CMAKE_BUILD_TYPE} build_type)
set(build_flags "${CMAKE_CXX_FLAGS} ${CMAKE_CXX_FLAGS_${build_type}}")
set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})

include(GNUInstallDirs)
include(cmake/Dependencies.cmake)

# Gives the target a function that returns the text of the files that match, for code that is compiled at run time.
function(embed target function base pattern)
    file(GLOB_RECURSE files CONFIGURE_DEPENDS RELATIVE ${base} ${base}/${pattern})
    list(TRANSFORM files PREPEND ${base}/ OUTPUT_VARIABLE paths)
    set(output ${CMAKE_CURRENT_BINARY_DIR}/${function}.cpp)
    set(script ${PROJECT_SOURCE_DIR}/cmake/Embed.cmake)
    add_custom_command(OUTPUT ${output} DEPENDS ${paths} ${script} VERBATIM
        COMMAND ${CMAKE_COMMAND} -DOUTPUT=${output} -DFUNCTION=${function} -DBASE=${base} "-DFILES=${files}" -P ${script})
    # A library of its own, or every target that links this one would wait for it before compiling.
    add_library(${function} OBJECT ${output})
    target_sources(${target} PRIVATE $<TARGET_OBJECTS:${function}>)
endfunction()

include_directories(${PROJECT_SOURCE_DIR})
add_compile_options(-Wall -Wextra -Wshadow $<$<BOOL:${ECBENCH_WERROR}>:-Werror>)
# Clang 19 reports the deprecated call inside libstdc++ 12's own stable_sort.
add_compile_options($<$<COMPILE_LANG_AND_ID:CXX,Clang>:-Wno-deprecated-declarations>)
if(ECBENCH_SANITIZE)
    add_compile_options(-fsanitize=${ECBENCH_SANITIZE} -fno-sanitize-recover=all -fno-omit-frame-pointer)
    add_link_options(-fsanitize=${ECBENCH_SANITIZE})
    add_compile_definitions(ECBENCH_CHECKED)
endif()

add_subdirectory(algos)
add_subdirectory(gpu)
add_subdirectory(threads)
add_subdirectory(cli)
include(cmake/Install.cmake)
if(ECBENCH_TESTS)
    enable_testing()
    add_subdirectory(tests)
endif()
