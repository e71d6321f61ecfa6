string(TOUPPER ${CMAKE_BUILD_TYPE} build_type)
set(flags "${CMAKE_CXX_FLAGS} ${CMAKE_CXX_FLAGS_${build_type}}")
if(ECBENCH_SANITIZE)
    string(APPEND flags " -fsanitize=${ECBENCH_SANITIZE}")
endif()
add_custom_target(ecbench_version
    COMMAND ${CMAKE_COMMAND} -DSOURCE_DIR=${PROJECT_SOURCE_DIR} -DOUTPUT=${CMAKE_CURRENT_BINARY_DIR}/version.hpp
        -DVERSION=${PROJECT_VERSION} "-DCOMPILER=${CMAKE_CXX_COMPILER_ID} ${CMAKE_CXX_COMPILER_VERSION}"
        "-DFLAGS=${flags}" -P ${PROJECT_SOURCE_DIR}/cmake/Version.cmake
    BYPRODUCTS ${CMAKE_CURRENT_BINARY_DIR}/version.hpp
    VERBATIM
)

add_library(ecbench_cli STATIC
    app.cpp
    commands/compare.cpp
    commands/compute.cpp
    commands/doctor.cpp
    commands/execute.cpp
    commands/kernels.cpp
    commands/leak.cpp
    commands/list.cpp
    commands/merge.cpp
    commands/one_case.cpp
    commands/plot.cpp
    commands/report.cpp
    commands/reproduce.cpp
    commands/run.cpp
    commands/schema.cpp
    commands/submit.cpp
    commands/tune.cpp
    commands/verify.cpp
    compute/modular_questions.cpp
    compute/scalar_questions.cpp
    curves.cpp
    experiment/axis.cpp
    experiment/case.cpp
    experiment/comparisons.cpp
    experiment/experiment.cpp
    experiment/members.cpp
    experiment/plan.cpp
    experiment/presentation.cpp
    experiment/selector.cpp
    experiment/shard.cpp
    experiment/sweep.cpp
    interrupt.cpp
    json.cpp
    leak/subject.cpp
    leak/welch.cpp
    manual.cpp
    measure/build.cpp
    measure/case_wire.cpp
    measure/core_costs.cpp
    measure/cycles.cpp
    measure/device_log.cpp
    measure/estimate.cpp
    measure/floor.cpp
    measure/machine.cpp
    measure/modular_workload.cpp
    measure/operation_counter.cpp
    measure/part_workload.cpp
    measure/rounds.cpp
    measure/scalar_workload.cpp
    measure/statistics.cpp
    measure/thread_profile.cpp
    measure/timekeeper.cpp
    measure/trial.cpp
    plugin/adapters.cpp
    plugin/load.cpp
    program.cpp
    python.cpp
    registry.cpp
    reproduce/page.cpp
    reproduce/reproduction.cpp
    resources.cpp
    results/change.cpp
    results/chrome_trace.cpp
    results/claims.cpp
    results/files.cpp
    results/grid_table.cpp
    results/leaderboard_table.cpp
    results/operations_table.cpp
    results/origin.cpp
    results/quantity.cpp
    results/record.cpp
    results/report.cpp
    results/rns_table.cpp
    results/rows.cpp
    results/run.cpp
    results/shard_log.cpp
    results/store.cpp
    results/threads_table.cpp
    results/times_table.cpp
    sandbox.cpp
    text/document.cpp
    text/format.cpp
    text/input.cpp
    text/integers.cpp
    text/names.cpp
    text/table.cpp
    text/terminal.cpp
    tune/contest.cpp
    tune/race.cpp
    verify/cavp.cpp
    verify/checker.cpp
    verify/variants.cpp
)
# Nothing here is timed, and nlohmann-json is slow to compile: build it lightly, and in few pieces.
target_compile_options(ecbench_cli PRIVATE $<$<CONFIG:Release>:-O1>)
set_target_properties(ecbench_cli PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 24)
set_source_files_properties(app.cpp measure/build.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
add_dependencies(ecbench_cli ecbench_version)
target_include_directories(ecbench_cli SYSTEM PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
file(RELATIVE_PATH data_from_bin ${CMAKE_INSTALL_FULL_BINDIR} ${CMAKE_INSTALL_FULL_DATADIR}/ecbench)
target_compile_definitions(ecbench_cli PRIVATE
    ECBENCH_DATA_FROM_BIN="${data_from_bin}"
    ECBENCH_VERSION="${PROJECT_VERSION}"
    ECBENCH_SOURCE_DIR="${PROJECT_SOURCE_DIR}"
)
target_link_libraries(ecbench_cli PUBLIC ecbench_threads ecbench_gpu JSON PRIVATE CLI11)

add_executable(ecbench main.cpp)
target_link_libraries(ecbench PRIVATE ecbench_cli)
