set(flags "${build_flags}")
if(ECBENCH_SANITIZE)
    string(APPEND flags " -fsanitize=${ECBENCH_SANITIZE}")
endif()
add_custom_target(ecbench_version
    COMMAND ${CMAKE_COMMAND} -DSOURCE_DIR=${PROJECT_SOURCE_DIR} -DOUTPUT=${CMAKE_CURRENT_BINARY_DIR}/version.cpp
        -DVERSION=${PROJECT_VERSION} "-DCOMPILER=${CMAKE_CXX_COMPILER_ID} ${CMAKE_CXX_COMPILER_VERSION}"
        "-DFLAGS=${flags}" -P ${PROJECT_SOURCE_DIR}/cmake/Version.cmake
    BYPRODUCTS ${CMAKE_CURRENT_BINARY_DIR}/version.cpp
    VERBATIM
)

file(GLOB sources CONFIGURE_DEPENDS */*.cpp)
list(FILTER sources EXCLUDE REGEX /main.cpp)
add_library(ecbench_cli STATIC ${sources} ${CMAKE_CURRENT_BINARY_DIR}/version.cpp)
# Most of the time here goes to the libraries' templates. The common headers are precompiled, and the files go in small
# groups, which share the instantiations and are still quick to rebuild after an edit.
if(NOT CMAKE_UNITY_BUILD)
    set_target_properties(ecbench_cli PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 8)
    target_precompile_headers(ecbench_cli PRIVATE <fstream> <iostream> <map> <set>
        experiment/plan.hpp record/record.hpp text/format.hpp text/table.hpp text/typed.hpp)
endif()
set_source_files_properties(commands/app.cpp ${CMAKE_CURRENT_BINARY_DIR}/version.cpp PROPERTIES
    SKIP_UNITY_BUILD_INCLUSION ON SKIP_PRECOMPILE_HEADERS ON)
# No arithmetic that is timed lies here.
target_compile_options(ecbench_cli PRIVATE $<$<CONFIG:Release>:-Og>)
set_source_files_properties(commands/app.cpp PROPERTIES COMPILE_OPTIONS $<$<CONFIG:Release>:-O0>)
file(RELATIVE_PATH data_from_bin ${CMAKE_INSTALL_FULL_BINDIR} ${CMAKE_INSTALL_FULL_DATADIR}/ecbench)
target_compile_definitions(ecbench_cli PRIVATE
    ECBENCH_DATA_FROM_BIN="${data_from_bin}"
    ECBENCH_VERSION="${PROJECT_VERSION}"
    ECBENCH_SOURCE_DIR="${PROJECT_SOURCE_DIR}"
)
target_link_libraries(ecbench_cli PUBLIC ecbench_threads ecbench_gpu JSON PRIVATE CLI11)

add_executable(ecbench commands/main.cpp)
target_link_libraries(ecbench PRIVATE ecbench_cli)
# Where scripts/bundle puts the libraries. Unlike RUNPATH, RPATH also serves the libraries that those need.
set_target_properties(ecbench PROPERTIES BUILD_RPATH $ORIGIN/../lib/ecbench INSTALL_RPATH $ORIGIN/../lib/ecbench)
target_link_options(ecbench PRIVATE LINKER:--disable-new-dtags)
