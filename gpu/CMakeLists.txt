# The kernels are compiled at run time, from text that the binary carries.
file(GLOB kernel_files CONFIGURE_DEPENDS kernels/*.cl)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${kernel_files})
set(entries "")
foreach(path IN LISTS kernel_files)
    get_filename_component(name ${path} NAME)
    file(READ ${path} text)
    string(APPEND entries "{\"${name}\", R\"kernel(${text})kernel\"},\n")
endforeach()
file(CONFIGURE OUTPUT kernel_files.cpp @ONLY CONTENT [[
#include "gpu/source.hpp"
std::span<const ecbench::KernelFile> ecbench::kernel_files() {
    static const std::vector<KernelFile> files{@entries@};
    return files;
}
]])

add_library(ecbench_gpu STATIC
    cache.cpp
    conveyor.cpp
    cuda.cpp
    curve_algorithms.cpp
    device_engine.cpp
    device_multiplier.cpp
    devices.cpp
    field_source.cpp
    inspection.cpp
    ladder_schedule.cpp
    machine_code.cpp
    modular_algorithms.cpp
    montgomery_engine.cpp
    nvrtc.cpp
    opencl.cpp
    rns_engine.cpp
    rns_ladder.cpp
    rns_source.cpp
    source.cpp
    ${CMAKE_CURRENT_BINARY_DIR}/kernel_files.cpp
)
set_target_properties(ecbench_gpu PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 10)
set_source_files_properties(${CMAKE_CURRENT_BINARY_DIR}/kernel_files.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
target_link_libraries(ecbench_gpu PUBLIC ecbench_threads ${CMAKE_DL_LIBS})
target_compile_definitions(ecbench_gpu PRIVATE
    ECBENCH_NVDISASM_PATH="${PROJECT_SOURCE_DIR}/build/nvdisasm/nvidia/cu13/bin/nvdisasm")
if(ECBENCH_OPENCL AND OPENCL_INCLUDE_DIR)
    target_include_directories(ecbench_gpu SYSTEM PRIVATE ${OPENCL_INCLUDE_DIR})
    target_compile_definitions(ecbench_gpu PRIVATE ECBENCH_HAVE_OPENCL)
endif()
if(ECBENCH_CUDA AND CUDA_INCLUDE_DIR AND NVRTC_LIBRARY)
    target_include_directories(ecbench_gpu SYSTEM PRIVATE ${CUDA_INCLUDE_DIR})
    target_compile_definitions(ecbench_gpu PRIVATE ECBENCH_HAVE_CUDA ECBENCH_NVRTC_PATH="${NVRTC_LIBRARY}")
endif()
